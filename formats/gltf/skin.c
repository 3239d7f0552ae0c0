#include "formats/gltf/skin.h"

#include "formats/gltf/flaws.h"
#include "model/attributes.h"

#include <math.h>

typedef struct joint_table {
    const field *skin;
    affine *matrices; /* from the mesh to the world */
    size_t count;
    bool is_for_normals; /* the positions have had the warnings */
} joint_table;

typedef struct influence_set {
    gltf_accessor joints, weights;
    bool has_nan; /* a weight that is, and counts as 0 */
} influence_set;

static bool apply_inverse_binds(gltf_document *document, joint_table *table) {
    gltf_accessor binds;
    if (!gltf_accessor_open(document, table->skin, "inverseBindMatrices", GLTF_MAT4, FIELD_ABSENT,
                            &binds)) {
        return false;
    }
    if (binds.count < table->count) {
        return field_fail(table->skin, "has %zu joints and only %zu inverseBindMatrices",
                          table->count, binds.count);
    }
    for (size_t i = 0; i < table->count; i++) {
        double columns[16];
        affine bind;
        if (!gltf_accessor_value(&binds, i, columns) || !affine_from_columns(columns, &bind)) {
            return field_fail(&binds.object, "the last row of matrix %zu is not 0 0 0 1", i);
        }
        table->matrices[i] = affine_multiply(&table->matrices[i], &bind);
    }
    return true;
}

static bool read_joints(gltf_document *document, const gltf_node *nodes, joint_table *table) {
    field_require(table->skin, "joints");
    field joints = field_array(table->skin, "joints");
    table->count = field_length(&joints);
    table->matrices = gltf_borrow(document, table->skin, table->count, sizeof(affine));
    if (!table->matrices) {
        return false;
    }
    for (size_t i = 0; i < table->count; i++) {
        field item = field_item(&joints, i);
        size_t node = field_as_index(&item, &document->nodes);
        if (node == FIELD_ABSENT) {
            return false;
        }
        table->matrices[i] = nodes[node].world;
    }
    return !field_member(table->skin, "inverseBindMatrices").json ||
           apply_inverse_binds(document, table);
}

static bool open_influences(gltf_document *document, const gltf_primitive *primitive, size_t set,
                            influence_set *out) {
    out->has_nan = false;
    return gltf_primitive_attribute(document, primitive, gltf_name_set("JOINTS_", set).text,
                                    GLTF_VEC4, &out->joints) &&
           gltf_accessor_check_unsigned(&out->joints) &&
           gltf_primitive_attribute(document, primitive, gltf_name_set("WEIGHTS_", set).text,
                                    GLTF_VEC4, &out->weights) &&
           gltf_spend(document, &primitive->object, primitive->vertex_count, GLTF_VEC4);
}

/* Adds to a sum of weighted points, whose fourth number is the sum of the weights. */
static bool add_influences(const joint_table *table, influence_set *set, size_t element,
                           const double position[3], double sum[4]) {
    double joints[4], weights[4];
    if (!gltf_accessor_raw(&set->joints, element, joints)) {
        return false;
    }
    gltf_accessor_unchecked(&set->weights, element, weights);
    for (int i = 0; i < 4; i++) {
        set->has_nan |= isnan(weights[i]);
        if (weights[i] == 0 || isnan(weights[i])) {
            continue;
        }
        if (isinf(weights[i])) {
            return gltf_accessor_fail_not_finite(&set->weights, element);
        }
        if (joints[i] >= (double)table->count) {
            return field_fail(&set->joints.object,
                              "element %zu names joint %.0f; skins[%zu] has %zu", element,
                              joints[i], table->skin->index, table->count);
        }
        double moved[4] = {position[0], position[1], position[2], 1};
        affine_apply(&table->matrices[(size_t)joints[i]], moved);
        for (int axis = 0; axis < 4; axis++) {
            sum[axis] += weights[i] * moved[axis];
        }
    }
    return true;
}

static bool skin_primitive(gltf_document *document, const joint_table *table,
                           const gltf_primitive *primitive, const affine *unskinned,
                           double *mesh_positions) {
    influence_set sets[GLTF_MOST_SETS];
    size_t joint_sets = gltf_primitive_set_count(primitive, "JOINTS_");
    size_t weight_sets = gltf_primitive_set_count(primitive, "WEIGHTS_");
    size_t set_count = joint_sets > weight_sets ? joint_sets : weight_sets;
    bool read = gltf_spend(document, &primitive->object,
                           value_key_count(primitive->attributes.json), sizeof(field));
    for (size_t i = 0; read && i < set_count; i++) {
        read = open_influences(document, primitive, i, &sets[i]);
    }
    for (size_t vertex = 0; read && vertex < primitive->vertex_count; vertex++) {
        double *position = mesh_positions + 3 * (primitive->first_vertex + vertex);
        double sum[4] = {0};
        for (size_t i = 0; read && i < set_count; i++) {
            read = add_influences(table, &sets[i], gltf_primitive_element(primitive, vertex),
                                  position, sum);
        }
        if (sum[3] == 0) {
            affine_apply(unskinned, position);
            continue;
        }
        /* Rounded weights miss 1, by an error that would grow with distance from the origin. */
        for (int axis = 0; axis < 3; axis++) {
            position[axis] = sum[axis] / sum[3];
        }
    }
    for (size_t i = 0; read && !table->is_for_normals && i < set_count; i++) {
        read = !sets[i].has_nan ||
               gltf_warn(document, "%s, primitive %zu: WEIGHTS_%zu has NaN, which is taken for 0",
                         gltf_primitive_mesh_label(primitive).text, primitive->object.index, i);
    }
    return read;
}

static bool skin_mesh(gltf_document *document, const joint_table *table, const gltf_mesh *mesh,
                      const affine *unskinned, double *vectors) {
    bool read = true;
    for (size_t i = 0; read && i < mesh->primitive_count; i++) {
        read = skin_primitive(document, table, &mesh->primitives[i], unskinned, vectors);
    }
    return read;
}

bool gltf_skin_apply(gltf_document *document, const field *skin, const gltf_node *nodes,
                     const gltf_mesh *mesh, const affine *unskinned, double *positions) {
    joint_table table = {.skin = skin};
    return read_joints(document, nodes, &table) &&
           skin_mesh(document, &table, mesh, unskinned, positions);
}

bool gltf_skin_turn_normals(gltf_document *document, const gltf_mesh *mesh) {
    const ov2_attribute *normals = &mesh->merged->normals;
    field node = field_object_at(&document->nodes, mesh->skinned_node);
    field skin = field_follow(&node, "skin", &document->skins);
    joint_table table = {.skin = &skin, .is_for_normals = true};
    double *turned = read_joints(document, mesh->skin_nodes, &table)
                         ? gltf_borrow(document, &skin, normals->values.count, sizeof(double[3]))
                         : NULL;
    if (!turned) {
        return false;
    }
    for (size_t i = 0; i < table.count; i++) {
        table.matrices[i] = affine_without_move(table.matrices[i]);
    }
    affine unskinned = affine_without_move(mesh->skin_nodes[mesh->skinned_node].world);
    attribute_widen(normals, turned);
    bool read = skin_mesh(document, &table, mesh, &unskinned, turned);
    affine_keep_winding(&unskinned, turned, normals->values.count);
    attribute_overwrite(normals, turned);
    pool_release(document->scratch, turned);
    return read;
}
