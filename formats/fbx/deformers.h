/* Blend shapes at the weights that the file gives them, and skins where their bones are. */
#ifndef FORMATS_FBX_DEFORMERS_H
#define FORMATS_FBX_DEFORMERS_H

#include "formats/fbx/geometry.h"
#include "formats/fbx/nodes.h"

/* blend_shapes.c. Sets `morphed`. */
bool fbx_morph(fbx_document *doc, fbx_geometry *geometry);

/* skins.c. If the geometry has a skin, gives an instance its positions, and changes its transform,
 * which was that of the geometry on the node. */
bool fbx_pose(fbx_document *doc, const fbx_geometry *geometry, const fbx_node *nodes,
              const fbx_node *node, affine *transform, ov2_vectors *positions);

#endif
