/* Linear blend skinning. */
#include "formats/fbx/deformers.h"

#include "model/warnings.h"

#include <math.h>

/* The bones' transforms of one vertex, each times its weight. */
typedef struct influence {
    affine sum;
    double weight;
} influence;

typedef struct skinning {
    fbx_document *doc;
    const fbx_geometry *geometry;
    influence *influences; /* for each vertex */
    bool drops_weights;
} skinning;

/* A cluster's Transform goes from the mesh's node to the bone, as they were when it was bound. */
static bool find_bone_transform(const skinning *skin, const fbx_object *cluster,
                                const fbx_node *bone, const fbx_node *node, affine *out) {
    fbx_document *doc = skin->doc;
    fbx_array columns =
        fbx_read_array(doc, doc->scratch, fbx_find(doc, cluster->record, "Transform"), FBX_DOUBLES);
    affine bound;
    if (columns.count != 16 || !affine_from_columns(columns.items, &bound)) {
        return fbx_fail(doc, cluster->record->key,
                        "mesh \"%s\", bone \"%.*s\": Transform is not an affine 4 by 4 matrix",
                        skin->geometry->name, FBX_NAME(bone->object));
    }
    pool_release(doc->scratch, columns.items);
    bound = affine_multiply(&bound, &node->geometric);
    *out = affine_multiply(&bone->frame.world, &bound);
    return affine_is_finite(out) ||
           fbx_fail(doc, cluster->record->key,
                    "mesh \"%s\", bone \"%.*s\": its transform is NaN or infinite",
                    skin->geometry->name, FBX_NAME(bone->object));
}

static void add_cluster(skinning *skin, const fbx_object *cluster, const fbx_node *bone,
                        const fbx_node *node) {
    fbx_document *doc = skin->doc;
    fbx_array vertices =
        fbx_read_array(doc, doc->scratch, fbx_find(doc, cluster->record, "Indexes"), FBX_INTEGERS);
    fbx_array weights =
        fbx_read_array(doc, doc->scratch, fbx_find(doc, cluster->record, "Weights"), FBX_DOUBLES);
    if (vertices.count != weights.count) {
        fbx_fail(doc, cluster->record->key,
                 "mesh \"%s\", bone \"%.*s\": there are %zu Indexes and %zu Weights",
                 skin->geometry->name, FBX_NAME(bone->object), vertices.count, weights.count);
        return;
    }
    affine transform = AFFINE_IDENTITY;
    bool moves = vertices.count > 0 && find_bone_transform(skin, cluster, bone, node, &transform);
    for (size_t i = 0; moves && i < vertices.count; i++) {
        size_t vertex = ((const uint32_t *)vertices.items)[i];
        double weight = ((const double *)weights.items)[i];
        if (vertex >= skin->geometry->mesh->positions.count || !isfinite(weight)) {
            skin->drops_weights = true;
            continue;
        }
        influence *own = &skin->influences[vertex];
        own->weight += weight;
        for (int k = 0; k < 12; k++) {
            own->sum.m[k] += weight * transform.m[k];
        }
    }
    pool_release(doc->scratch, weights.items);
    pool_release(doc->scratch, vertices.items);
}

/* A vertex with no weight stays with the node. */
static void normalise(influence *own, const affine *unskinned) {
    for (int k = 0; k < 12; k++) {
        own->sum.m[k] = own->weight > 0 ? own->sum.m[k] / own->weight : unskinned->m[k];
    }
}

/* Vertices that shared a normal may now differ, so each corner gets its own. */
static void turn_normals(const skinning *skin, bool mirrors) {
    ov2_mesh *mesh = skin->geometry->mesh;
    size_t count = skin->geometry->corner_count;
    float *turned = fbx_keep(skin->doc, count, sizeof(float[3]));
    uint32_t *indices = (uint32_t *)mesh->normals.indices;
    for (size_t corner = 0; turned && corner < count; corner++) {
        if (indices[corner] == OV2_NONE) {
            continue;
        }
        const float *stored =
            (const float *)mesh->normals.values.data + (size_t)3 * indices[corner];
        double normal[3] = {stored[0], stored[1], stored[2]};
        affine turn = affine_without_move(skin->influences[mesh->indices[corner]].sum);
        affine_apply(&turn, normal);
        for (size_t axis = 0; axis < 3; axis++) {
            turned[3 * corner + axis] = (float)(mirrors && axis == 0 ? -normal[0] : normal[axis]);
        }
        indices[corner] = (uint32_t)corner;
    }
    mesh->normals.values = (ov2_vectors){turned, count, 0, OV2_FLOAT};
}

static void warn(const skinning *skin, const fbx_object *object) {
    ov2_model *out = skin->doc->out;
    const char *name = skin->geometry->name;
    fbx_value type = fbx_field(skin->doc, object->record, "SkinningType");
    bool is_dual = fbx_is_text(type, "DualQuaternion") || fbx_is_text(type, "Blend");
    if ((is_dual &&
         !model_warn(out, "mesh \"%s\": its dual-quaternion skin was posed as a linear one",
                     name)) ||
        (skin->drops_weights &&
         !model_warn(out, "mesh \"%s\": skin weights that are NaN, or of no vertex, were dropped",
                     name))) {
        fbx_fail_memory(skin->doc);
    }
}

bool fbx_pose(fbx_document *doc, const fbx_geometry *geometry, const fbx_node *nodes,
              const fbx_node *node, affine *transform, ov2_vectors *positions) {
    const fbx_object *object = fbx_first_held(doc, geometry->object, FBX_SKIN);
    if (!object) {
        return !doc->failed;
    }
    const ov2_vectors *stored = &geometry->mesh->positions;
    skinning skin = {doc, geometry, fbx_borrow(doc, stored->count, sizeof(influence)), false};
    double *posed = fbx_keep(doc, stored->count, sizeof(double[3]));
    if (!skin.influences || !posed) {
        return false;
    }
    for (const fbx_link *at = NULL; (at = fbx_next_link(doc, object, at, FBX_CLUSTER));) {
        const fbx_object *bone = fbx_first_held(doc, at->object, FBX_NODE);
        if (bone) {
            add_cluster(&skin, at->object, &nodes[bone->number], node);
        }
    }
    memcpy(posed, geometry->morphed ? geometry->morphed : stored->data,
           stored->count * sizeof(double[3]));
    for (size_t i = 0; i < stored->count; i++) {
        normalise(&skin.influences[i], transform);
        affine_apply(&skin.influences[i].sum, &posed[3 * i]);
    }
    /* Once it is placed again, attributes_settle makes the normals unknown. */
    if (!geometry->is_placed) {
        if (geometry->mesh->normals.values.data) {
            turn_normals(&skin, affine_mirrors(transform));
        }
        warn(&skin, object);
    }
    pool_release(doc->scratch, skin.influences);
    *transform = affine_keep_winding(transform, posed, stored->count);
    *positions = (ov2_vectors){posed, stored->count, 0, OV2_DOUBLE};
    return !doc->failed;
}
