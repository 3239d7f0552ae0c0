#include "formats/fbx/deformers.h"

#include "model/attributes.h"

#include <math.h>

enum {
    FULL_PERCENT = 100
};

/* `mask` counts only if it has a percentage for each of the shape's vertices. */
static void add_shape(fbx_document *doc, fbx_geometry *geometry, const fbx_record *shape,
                      double weight, fbx_array mask) {
    if (weight == 0) {
        return;
    }
    const ov2_vectors *stored = &geometry->mesh->positions;
    double *positions = (double *)geometry->morphed;
    if (!positions && (positions = fbx_keep(doc, stored->count, sizeof(double[3])))) {
        geometry->morphed = memcpy(positions, stored->data, stored->count * sizeof(double[3]));
    }
    fbx_array vertices =
        fbx_read_array(doc, doc->scratch, fbx_find(doc, shape, "Indexes"), FBX_INTEGERS);
    fbx_array moves =
        fbx_read_array(doc, doc->scratch, fbx_find(doc, shape, "Vertices"), FBX_DOUBLES);
    if (moves.count / 3 != vertices.count) {
        fbx_fail(doc, shape->key, "mesh \"%s\": a shape has %zu Indexes and %zu Vertices",
                 geometry->name, vertices.count, moves.count / 3);
    }
    for (size_t i = 0; positions && !doc->failed && i < vertices.count; i++) {
        size_t vertex = ((const uint32_t *)vertices.items)[i];
        double own =
            mask.count == vertices.count ? ((const double *)mask.items)[i] / FULL_PERCENT : 1;
        for (size_t axis = 0; vertex < stored->count && axis < 3; axis++) {
            double *number = &positions[3 * vertex + axis];
            *number += weight * own * ((const double *)moves.items)[3 * i + axis];
            if (!isfinite(*number)) {
                fbx_fail(doc, shape->key, "mesh \"%s\": a shape makes vertex %zu NaN or infinite",
                         geometry->name, vertex);
            }
        }
    }
    pool_release(doc->scratch, moves.items);
    pool_release(doc->scratch, vertices.items);
}

/* A shape that a channel shows in full at some percentage. The geometry itself, at 0, has none. */
typedef struct shape_key {
    double percent;
    const fbx_record *shape;
} shape_key;

/* Keeps the two keys that are nearest on one side of a percentage; the nearer is first. */
static void keep_nearest(shape_key nearest[2], shape_key key, double percent) {
    double distance = fabs(key.percent - percent);
    if (distance < fabs(nearest[0].percent - percent)) {
        nearest[1] = nearest[0];
        nearest[0] = key;
    } else if (distance < fabs(nearest[1].percent - percent) && key.percent != nearest[0].percent) {
        nearest[1] = key;
    }
}

/* A channel goes straight from each of its shapes to the next, and on past the last. */
static void add_channel(fbx_document *doc, fbx_geometry *geometry, const fbx_object *channel) {
    double percent = fbx_field(doc, channel->record, "DeformPercent").number;
    fbx_get_numbers(doc, fbx_properties_of(doc, channel->record), "DeformPercent", &percent, 1);
    if (percent == 0) {
        return;
    }
    if (!isfinite(percent)) {
        fbx_fail(doc, channel->record->key, "mesh \"%s\": DeformPercent is NaN or infinite",
                 geometry->name);
    }
    size_t count = 0;
    for (const fbx_link *at = NULL; (at = fbx_next_link(doc, channel, at, FBX_SHAPE));) {
        count++;
    }
    /* For each shape, the percentage at which it is whole. Blender puts a vertex group there. */
    fbx_array full = fbx_read_array(doc, doc->scratch,
                                    fbx_find(doc, channel->record, "FullWeights"), FBX_DOUBLES);
    const double *percents = full.count == count ? full.items : NULL;
    fbx_array mask = percents ? (fbx_array){0} : full;
    const shape_key none = {INFINITY, NULL};
    shape_key below[2] = {none, none}, above[2] = {none, none};
    keep_nearest(percent > 0 ? below : above, (shape_key){0, NULL}, percent);
    for (const fbx_link *at = NULL; (at = fbx_next_link(doc, channel, at, FBX_SHAPE));) {
        shape_key key = {percents ? *percents++ : FULL_PERCENT, at->object->record};
        keep_nearest(key.percent <= percent ? below : above, key, percent);
    }
    shape_key from = isfinite(below[0].percent) ? below[0] : above[1];
    shape_key to = isfinite(above[0].percent) ? above[0] : below[1];
    if (!isfinite(from.percent) || !isfinite(to.percent)) {
        return;
    }
    double share = (percent - from.percent) / (to.percent - from.percent);
    if (from.shape) {
        add_shape(doc, geometry, from.shape, 1 - share, mask);
    }
    if (to.shape) {
        add_shape(doc, geometry, to.shape, share, mask);
    }
}

/* In old files the geometry holds its shapes, and has a property named after each. */
static void add_own_shapes(fbx_document *doc, fbx_geometry *geometry) {
    const fbx_record *record = geometry->object->record;
    const fbx_record *properties = fbx_properties_of(doc, record);
    for (const fbx_record *at = NULL; (at = fbx_find_next(doc, record, at, "Shape"));) {
        fbx_property slider = fbx_find_property(doc, properties, fbx_first_value(doc, at));
        add_shape(doc, geometry, at, fbx_next_value(&slider.values).number / FULL_PERCENT,
                  (fbx_array){0});
    }
}

bool fbx_morph(fbx_document *doc, fbx_geometry *geometry) {
    for (const fbx_link *blend = NULL;
         (blend = fbx_next_link(doc, geometry->object, blend, FBX_BLEND_SHAPE));) {
        for (const fbx_link *at = NULL;
             (at = fbx_next_link(doc, blend->object, at, FBX_CHANNEL));) {
            add_channel(doc, geometry, at->object);
        }
    }
    add_own_shapes(doc, geometry);
    /* Engines work out the normals of a shape for themselves. */
    if (geometry->morphed && geometry->mesh->normals.values.count > 0) {
        geometry->mesh->normals = attribute_unknown();
    }
    return !doc->failed;
}
