/* Linear blend skinning, with the joints where their nodes are. */
#ifndef FORMATS_GLTF_SKIN_H
#define FORMATS_GLTF_SKIN_H

#include "formats/gltf/mesh.h"
#include "formats/gltf/nodes.h"

/* Takes a copy of the mesh's positions to world space. A vertex that no joint moves is placed by
 * `unskinned`. */
bool gltf_skin_apply(gltf_document *document, const field *skin, const gltf_node *nodes,
                     const gltf_mesh *mesh, const affine *unskinned, double *positions);

/* Makes the normals of a skinned mesh suit its skinned positions. */
bool gltf_skin_turn_normals(gltf_document *document, const gltf_mesh *mesh);

#endif
