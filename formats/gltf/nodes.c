#include "formats/gltf/nodes.h"

static bool link_children(gltf_document *document, size_t parent, gltf_node *nodes) {
    field node = field_object_at(&document->nodes, parent);
    field children = field_array(&node, "children");
    for (size_t i = 0; i < field_length(&children); i++) {
        field item = field_item(&children, i);
        size_t child = field_as_index(&item, &document->nodes);
        if (child == FIELD_ABSENT) {
            return false;
        }
        if (nodes[child].parent != FIELD_ABSENT) {
            return field_fail(&item,
                              "nodes[%zu] is already a child of nodes[%zu]; a node can have "
                              "neither two parents nor a cycle",
                              child, nodes[child].parent);
        }
        nodes[child].parent = parent;
    }
    return field_ok(&node);
}

static bool read_local_transform(const field *node, affine *out) {
    affine_parts parts = AFFINE_IDENTITY_PARTS;
    bool has_parts = field_numbers(node, "translation", parts.translation, 3);
    has_parts |= field_numbers(node, "rotation", parts.rotation, 4);
    has_parts |= field_numbers(node, "scale", parts.scale, 3);
    double columns[16];
    if (!field_numbers(node, "matrix", columns, 16)) {
        return affine_from_parts(&parts, out) ? field_ok(node)
                                              : field_fail(node, "its rotation is all zeros");
    }
    if (has_parts) {
        return field_fail(node, "has both a matrix and a translation, rotation or scale");
    }
    return affine_from_columns(columns, out) ||
           field_fail(node, "the last row of its matrix is not 0 0 0 1");
}

static bool is_hidden(const field *node) {
    field extensions = field_object(node, "extensions");
    field visibility = field_object(&extensions, "KHR_node_visibility");
    return field_member(&visibility, "visible").json && !field_flag(&visibility, "visible");
}

static bool place_node(gltf_document *document, size_t index, gltf_node *nodes) {
    field object = field_object_at(&document->nodes, index);
    gltf_node *node = &nodes[index];
    if (!read_local_transform(&object, &node->world)) {
        return false;
    }
    if (node->parent != FIELD_ABSENT) {
        node->world = affine_multiply(&nodes[node->parent].world, &node->world);
        node->in_scene = nodes[node->parent].in_scene;
    }
    node->in_scene &= !is_hidden(&object);
    node->progress = NODE_PLACED;
    return affine_is_finite(&node->world) || field_fail(&object, "its world transform overflows");
}

/* Climbs to a node that is placed, then comes back down. No recursion: a chain can be long. */
static bool place_with_ancestors(gltf_document *document, size_t index, gltf_node *nodes,
                                 size_t *path) {
    size_t depth = 0;
    for (; index != FIELD_ABSENT && nodes[index].progress != NODE_PLACED;
         index = nodes[index].parent) {
        if (nodes[index].progress == NODE_ON_PATH) {
            field object = field_item(&document->nodes, index);
            return field_fail(&object, "is its own ancestor: the nodes form a cycle");
        }
        nodes[index].progress = NODE_ON_PATH;
        path[depth++] = index;
    }
    while (depth > 0) {
        if (!place_node(document, path[--depth], nodes)) {
            return false;
        }
    }
    return true;
}

static bool mark_scene_roots(gltf_document *document, gltf_node *nodes) {
    const ov2_model_options *options = &document->request->options;
    size_t count = field_length(&document->scenes);
    size_t chosen = options->has_scene ? options->scene
                                       : field_index(&document->root, "scene", &document->scenes);
    if (options->has_scene && chosen > 0 && chosen >= count) {
        return field_fail(&document->root, "there is no scene %zu: the last is scene %zu", chosen,
                          count - (count > 0));
    }
    field scene = field_object_at(&document->scenes, chosen == FIELD_ABSENT ? 0 : chosen);
    for (size_t i = 0; !scene.json && i < field_length(&document->nodes); i++) {
        nodes[i].in_scene = true;
    }
    field roots = field_array(&scene, "nodes");
    for (size_t i = 0; i < field_length(&roots); i++) {
        field item = field_item(&roots, i);
        size_t root = field_as_index(&item, &document->nodes);
        if (root == FIELD_ABSENT) {
            return false;
        }
        if (nodes[root].parent != FIELD_ABSENT) {
            return field_fail(&item, "nodes[%zu] is not a root: it has a parent, or is in a cycle",
                              root);
        }
        if (nodes[root].in_scene) {
            return field_fail(&item, "nodes[%zu] is listed twice", root);
        }
        nodes[root].in_scene = true;
    }
    return field_ok(&scene);
}

const gltf_node *gltf_nodes_read(gltf_document *document) {
    size_t count = field_length(&document->nodes);
    gltf_node *nodes = gltf_borrow(document, &document->nodes, count, sizeof *nodes);
    size_t *path = gltf_borrow(document, &document->nodes, count, sizeof *path);
    bool read = nodes && path;
    for (size_t i = 0; read && i < count; i++) {
        nodes[i].parent = FIELD_ABSENT;
    }
    for (size_t i = 0; read && i < count; i++) {
        read = link_children(document, i, nodes);
    }
    read = read && mark_scene_roots(document, nodes);
    for (size_t i = 0; read && i < count; i++) {
        read = place_with_ancestors(document, i, nodes, path);
    }
    return read ? nodes : NULL;
}
