/* A glTF mesh, with its primitives merged. */
#ifndef FORMATS_GLTF_MESH_H
#define FORMATS_GLTF_MESH_H

#include "formats/gltf/nodes.h"
#include "formats/gltf/primitive.h"
#include "overlap2d/audit.h"

/* Its fields point at one another, so it must not be moved. */
typedef struct gltf_mesh {
    field object, primitive_list;
    gltf_primitive *primitives; /* those with faces */
    size_t primitive_count;
    size_t target_count;
    const double *weights;           /* of the morph targets; NULL if all are zero */
    const double *morphed_positions; /* at those weights, once a node has asked */
    bool is_morphed;                 /* by its own weights or by some node's */
    const gltf_node *skin_nodes;     /* all the nodes, if one of them skins it; or NULL */
    size_t skinned_node;             /* the last that does */
    ov2_mesh *merged;
} gltf_mesh;

bool gltf_mesh_read(gltf_document *document, size_t index, gltf_mesh *mesh, ov2_mesh *merged);

bool gltf_mesh_read_uv_sets(gltf_document *document, const gltf_mesh *mesh);

/* The mesh's indices, with OV2_NONE in the primitives that lack an attribute. */
const uint32_t *gltf_mesh_indices_with_gaps(gltf_document *document, const gltf_mesh *mesh,
                                            const char *name);

/* The morph weights that a mesh or a node gives; NULL if all are zero, or on failure. */
const double *gltf_mesh_read_weights(gltf_document *document, const gltf_mesh *mesh,
                                     const field *owner);

/* A copy of the mesh's positions, morphed by the weights if there are any. NULL on failure. */
double *gltf_mesh_morph(gltf_document *document, const gltf_mesh *mesh, const double *weights);

#endif
