/* The node hierarchy. */
#ifndef FORMATS_GLTF_NODES_H
#define FORMATS_GLTF_NODES_H

#include "formats/gltf/document.h"
#include "model/affine.h"

typedef struct gltf_node {
    affine world;
    size_t parent;     /* FIELD_ABSENT for a root */
    bool is_listed;    /* by the scene, as a root */
    bool is_reached;   /* from such a root */
    bool in_scene;     /* and visible */
    ov2_variant level; /* by MSFT_lod */
    enum {
        NODE_WAITING,
        NODE_ON_PATH,
        NODE_PLACED
    } progress;
} gltf_node;

/* One for each of the document's nodes; NULL on failure. */
const gltf_node *gltf_nodes_read(gltf_document *document);

#endif
