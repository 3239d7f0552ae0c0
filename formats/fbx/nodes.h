/* The tree of nodes. */
#ifndef FORMATS_FBX_NODES_H
#define FORMATS_FBX_NODES_H

#include "formats/fbx/objects.h"
#include "formats/fbx/transform.h"

typedef struct fbx_node {
    const fbx_object *object;
    fbx_frame frame;
    affine geometric;
    bool is_hidden;
    uint32_t child_count;
} fbx_node;

/* Numbers the nodes depth first, and gives the model their names and levels. NULL on failure. */
const fbx_node *fbx_read_nodes(fbx_document *doc, const fbx_objects *objects);

#endif
