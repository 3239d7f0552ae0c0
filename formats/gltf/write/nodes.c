/* Moves nodes, and the copies of EXT_mesh_gpu_instancing. A node's children are moved back by as
 * much, so that they stay where they are in the world. */
#include "formats/gltf/write/array.h"

#include <math.h>

/* Of its length, to which a node's move is rounded for the sake of a short number. */
#define MOVE_TOLERANCE 1e-6

enum {
    MATRIX_SIZE = 16,
    MATRIX_TRANSLATION = 12
};

static bool shift_node(gltf_writer *writer, size_t index, const double shift[3]) {
    splicer *text = &writer->text;
    const json_value *node = value_item(writer->document.nodes.json, index);
    bool has_matrix = value_member(node, "matrix");
    const char *key = has_matrix ? "matrix" : "translation";
    size_t first = has_matrix ? MATRIX_TRANSLATION : 0;
    json_span listed = json_find(text, writer->nodes[index], key);
    const json_span *numbers =
        json_items(text, listed, has_matrix ? MATRIX_SIZE : 3, writer->memory);
    if (!numbers) {
        return gltf_writer_fail_memory(writer);
    }
    double tolerance = MOVE_TOLERANCE * fmax(fabs(shift[0]), fmax(fabs(shift[1]), fabs(shift[2])));
    number_text moved[3];
    for (size_t axis = 0; axis < 3; axis++) {
        double old = value_number(value_item(value_member(node, key), first + axis));
        moved[axis] = format_moved(old + shift[axis], old, tolerance);
        if (listed.end && fabs(shift[axis]) > tolerance) {
            out_text(json_replace(text, numbers[first + axis]), moved[axis].text);
        }
    }
    if (!listed.end && !has_matrix) {
        out_format(json_set(text, writer->nodes[index], key), "[%s,%s,%s]", moved[0].text,
                   moved[1].text, moved[2].text);
    }
    return true;
}

static bool move_copies(gltf_writer *writer, size_t index, const affine *world,
                        const double *const *moves, size_t count) {
    gltf_document *document = &writer->document;
    field node = field_object_at(&document->nodes, index);
    field attributes = {gltf_copies_of(node.json), &node, "attributes", 0, node.error};
    gltf_accessor origin;
    gltf_array translations = {ARRAY_OF_INSTANCES, TYPE_FLOAT, GLTF_VEC3, .count = count};
    if (field_member(&attributes, "TRANSLATION").json
            ? !gltf_accessor_open(document, &attributes, "TRANSLATION", GLTF_VEC3, count,
                                  &origin) ||
                  !gltf_array_take(writer, &origin, ARRAY_OF_INSTANCES, NULL, 0, &translations)
            : !gltf_array_allocate(writer, &translations)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        double shift[3];
        bool moved = moves[i] && affine_undo_move(world, moves[i], shift);
        for (size_t axis = 0, at = 3 * i; moved && axis < 3; axis++, at++) {
            gltf_array_set(&translations, at, gltf_array_number(&translations, at) + shift[axis]);
        }
    }
    splicer *text = &writer->text;
    json_span extensions = json_find(text, writer->nodes[index], "extensions");
    json_span instancing = json_find(text, extensions, "EXT_mesh_gpu_instancing");
    return gltf_array_put(writer, &translations, json_find(text, instancing, "attributes"),
                          "TRANSLATION");
}

/* A node's instances are numbered together. */
static bool sort_moves(gltf_writer *writer, const gltf_node *nodes, const double *const *moves,
                       const double **node_moves) {
    const ov2_model *model = writer->model;
    for (size_t first = 0, end = 0; first < model->scene.instance_count; first = end) {
        uint32_t node = node_of_instance(model, first);
        bool any = false;
        for (; end < model->scene.instance_count && node_of_instance(model, end) == node; end++) {
            any |= moves[end] != NULL;
        }
        if (!any || node == OV2_NONE) {
            continue;
        }
        if (!value_key_count(gltf_copies_of(value_item(writer->document.nodes.json, node)))) {
            node_moves[node] = moves[first];
        } else if (!move_copies(writer, node, &nodes[node].world, moves + first, end - first)) {
            return false;
        }
    }
    return true;
}

bool gltf_patch_nodes(gltf_writer *writer, const double *const *instance_moves) {
    size_t count = field_length(&writer->document.nodes);
    const gltf_node *nodes = gltf_nodes_read(&writer->document);
    const double **moves = gltf_writer_allocate(writer, count, sizeof *moves);
    bool ok = nodes && moves && sort_moves(writer, nodes, instance_moves, moves);
    for (size_t i = 0; ok && i < count; i++) {
        size_t parent = nodes[i].parent;
        const double *inherited = parent == FIELD_ABSENT ? NULL : moves[parent];
        double own[3], shift[3];
        for (int axis = 0; axis < 3; axis++) {
            own[axis] = (moves[i] ? moves[i][axis] : 0) - (inherited ? inherited[axis] : 0);
        }
        if ((own[0] != 0 || own[1] != 0 || own[2] != 0) &&
            affine_undo_move(parent == FIELD_ABSENT ? &AFFINE_IDENTITY : &nodes[parent].world, own,
                             shift)) {
            ok = shift_node(writer, i, shift);
        }
    }
    return ok;
}
