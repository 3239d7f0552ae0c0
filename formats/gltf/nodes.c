#include "formats/gltf/nodes.h"

#include "formats/gltf/flaws.h"

#include <math.h>

/* Exporters write transforms as floats, often with six digits. */
static const double TRANSFORM_ROUNDING = 1e-5;

static bool link_children(gltf_document *document, size_t parent, gltf_node *nodes) {
    field node = field_object_at(&document->nodes, parent);
    field children = field_array(&node, "children");
    for (size_t i = 0; i < field_length(&children); i++) {
        field item = field_item(&children, i);
        size_t child = field_as_index(&item, &document->nodes);
        if (child == FIELD_ABSENT) {
            return false;
        }
        if (nodes[child].parent == parent) {
            if (!gltf_warn(document, "%s: children lists nodes[%zu] twice, and it is placed once",
                           gltf_label(&node).text, child)) {
                return false;
            }
        } else if (nodes[child].parent != FIELD_ABSENT) {
            return field_fail(&item,
                              "nodes[%zu] is already a child of nodes[%zu]; a node can have "
                              "neither two parents nor a cycle",
                              child, nodes[child].parent);
        }
        nodes[child].parent = parent;
    }
    return field_ok(&node);
}

static bool are_alike(const affine *a, const affine *b) {
    for (int i = 0; i < 12; i++) {
        if (!(fabs(a->m[i] - b->m[i]) <= TRANSFORM_ROUNDING * fmax(1, fabs(a->m[i])))) {
            return false;
        }
    }
    return true;
}

/* The usual formula makes no turn of a quaternion of zeros, so viewers make none. */
static bool compose(gltf_document *document, const field *node, affine_parts parts, affine *out) {
    if (affine_from_parts(&parts, out)) {
        return field_ok(node);
    }
    parts.rotation[3] = 1;
    return affine_from_parts(&parts, out) &&
           gltf_warn(document, "%s: its rotation is all zeros, and is taken for none",
                     gltf_label(node).text);
}

static bool read_local_transform(gltf_document *document, const field *node, affine *out) {
    affine_parts parts = AFFINE_IDENTITY_PARTS;
    bool has_parts = field_numbers(node, "translation", parts.translation, 3);
    has_parts |= field_numbers(node, "rotation", parts.rotation, 4);
    has_parts |= field_numbers(node, "scale", parts.scale, 3);
    double columns[16];
    if (!compose(document, node, parts, out)) {
        return field_fail(node, "its rotation cannot be normalised");
    }
    if (!field_numbers(node, "matrix", columns, 16)) {
        return field_ok(node);
    }
    affine composed = *out;
    if (!affine_from_columns(columns, out)) {
        return field_fail(node, "the last row of its matrix is not 0 0 0 1");
    }
    if (has_parts && !are_alike(&composed, out) && !are_alike(&composed, &AFFINE_IDENTITY)) {
        return field_fail(node, "has both a matrix and a translation, rotation or scale");
    }
    return !has_parts ||
           gltf_warn(document,
                     "%s: has a translation, rotation or scale that adds nothing to its "
                     "matrix, which is used",
                     gltf_label(node).text);
}

static bool is_hidden(const field *node) {
    field extensions = field_object(node, "extensions");
    field visibility = field_object(&extensions, "KHR_node_visibility");
    return field_member(&visibility, "visible").json && !field_flag(&visibility, "visible");
}

/* A viewer starts from the scene's list, so it sees a parent only if that is in the scene too. */
static bool settle_listed_child(gltf_document *document, const field *object, gltf_node *nodes) {
    gltf_node *node = &nodes[object->index];
    size_t parent = node->parent;
    bool stays_child = nodes[parent].is_reached;
    node->parent = stays_child ? parent : FIELD_ABSENT;
    return gltf_warn(
        document,
        "%s: a root of the scene is also a child of nodes[%zu], and is placed once, as %s",
        gltf_label(object).text, parent, stays_child ? "that child" : "a root");
}

static bool place_node(gltf_document *document, size_t index, gltf_node *nodes) {
    field object = field_object_at(&document->nodes, index);
    gltf_node *node = &nodes[index];
    if (!read_local_transform(document, &object, &node->world) ||
        (node->is_listed && node->parent != FIELD_ABSENT &&
         !settle_listed_child(document, &object, nodes))) {
        return false;
    }
    node->in_scene = node->is_reached;
    if (node->parent != FIELD_ABSENT) {
        node->world = affine_multiply(&nodes[node->parent].world, &node->world);
        node->is_reached = nodes[node->parent].is_reached;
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
        nodes[i].is_reached = true;
    }
    field roots = field_array(&scene, "nodes");
    for (size_t i = 0; i < field_length(&roots); i++) {
        field item = field_item(&roots, i);
        size_t root = field_as_index(&item, &document->nodes);
        if (root == FIELD_ABSENT) {
            return false;
        }
        field node = field_item(&document->nodes, root);
        if (nodes[root].is_listed &&
            !gltf_warn(document, "%s: the scene lists it twice, and it is placed once",
                       gltf_label(&node).text)) {
            return false;
        }
        nodes[root].is_listed = nodes[root].is_reached = true;
    }
    return field_ok(&scene);
}

/* MSFT_lod. A lower level is in no scene, and is drawn in the place of the node that lists it.
 * Nodes that share their lower levels are one object. */
static bool link_levels(gltf_document *document, size_t index, gltf_node *nodes) {
    field node = field_item(&document->nodes, index);
    const json_value *ids =
        value_member(value_member(value_member(node.json, "extensions"), "MSFT_lod"), "ids");
    gltf_node *highest = &nodes[index];
    for (size_t i = 0; i < value_length(ids); i++) {
        size_t id = gltf_index_into(value_item(ids, i), &document->nodes);
        if (id == FIELD_ABSENT || id == index) {
            return gltf_warn(document,
                             "%s: MSFT_lod lists what is no other node, so its levels end there",
                             gltf_label(&node).text);
        }
        gltf_node *lower = &nodes[id];
        if (highest->level.object == 0) {
            highest->level.object = lower->level.object ? lower->level.object : (uint32_t)index + 1;
        }
        if (lower->level.object != 0) {
            continue;
        }
        lower->level = (ov2_variant){highest->level.object, highest->level.level + (uint32_t)i + 1};
        if (lower->parent == FIELD_ABSENT && !lower->is_listed) {
            lower->parent =
                highest->is_listed || highest->parent == id ? FIELD_ABSENT : highest->parent;
            lower->is_reached = highest->is_reached;
        }
    }
    return true;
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
        read = link_levels(document, i, nodes);
    }
    for (size_t i = 0; read && i < count; i++) {
        read = place_with_ancestors(document, i, nodes, path);
    }
    return read ? nodes : NULL;
}
