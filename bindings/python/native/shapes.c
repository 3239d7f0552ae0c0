/* Makes, finds and separates many shapes in one call. */
#include "bindings/python/native/native.h"
#include "formats/wkt/wkt.h"
#include "support/list.h"
#include "support/output.h"

#include <stdlib.h>

enum {
    FEW_POLYGONS = 100 /* in a larger array, each is seldom tested against many points */
};

ov2_status ov2_py_make_polygons(const ov2_vec2 *corners, const size_t *ring_sizes,
                                const size_t *ring_counts, size_t count, ov2_shape *shapes,
                                ov2_py_job *job, size_t *done, ov2_error *error) {
    for (*done = 0; *done < count; ++*done) {
        ov2_polygon *outline = NULL;
        size_t rings = ring_counts[*done];
        ov2_status status =
            goes_on(job) ? (count > FEW_POLYGONS ? ov2_polygon_create_compact : ov2_polygon_create)(
                               corners, ring_sizes, rings, NULL, &outline, error)
                         : OV2_ERROR_CANCELLED;
        if (status != OV2_OK) {
            return status;
        }
        shapes[*done] = ov2_polygon_at(outline, (ov2_vec2){0, 0}, 0);
        while (rings-- > 0) {
            corners += *ring_sizes++;
        }
    }
    return OV2_OK;
}

bool ov2_py_parse_wkt(const char *text, ov2_shape *shape, ov2_error *error) {
    wkt_shape parsed;
    read_error fault;
    if (!wkt_parse(text, &parsed, &fault)) {
        format_text(error->message, sizeof error->message, "%s", fault.message);
        return false;
    }
    *shape = parsed.shape;
    parsed.outline = NULL;
    wkt_free(&parsed);
    return true;
}

void ov2_py_free_outlines(const ov2_shape *shapes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (shapes[i].kind == OV2_POLYGON) {
            ov2_polygon_free((ov2_polygon *)shapes[i].as.polygon.outline);
        }
    }
}

static ov2_status query_all(const ov2_index *index, const ov2_shape *shape, ov2_meeting meeting,
                            list *found, ov2_error *error) {
    for (size_t wanted = 64;;) {
        found->count = 0;
        if (!list_reserve(found, wanted, sizeof(uint32_t))) {
            return OV2_ERROR_MEMORY;
        }
        ov2_status status =
            ov2_index_query(index, shape, meeting, found->items, found->capacity, &wanted, error);
        if (status != OV2_OK || wanted <= found->capacity) {
            found->count = status == OV2_OK ? wanted : 0;
            return status;
        }
    }
}

ov2_status ov2_py_query(const ov2_index *index, const ov2_shape *shapes, size_t count,
                        ov2_meeting meeting, ov2_pair **pairs, size_t *pair_count, ov2_py_job *job,
                        size_t *done, ov2_error *error) {
    list found = {0}, all = {0};
    ov2_status status = OV2_OK;
    for (*done = 0; *done < count; ++*done) {
        status = goes_on(job) ? query_all(index, &shapes[*done], meeting, &found, error)
                              : OV2_ERROR_CANCELLED;
        if (status == OV2_OK && !list_reserve(&all, found.count + 1, sizeof **pairs)) {
            status = OV2_ERROR_MEMORY;
        }
        if (status != OV2_OK) {
            break;
        }
        for (size_t i = 0; i < found.count; i++) {
            ((ov2_pair *)all.items)[all.count++] =
                (ov2_pair){(uint32_t)*done, ((uint32_t *)found.items)[i]};
        }
    }
    free(found.items);
    *pairs = all.items;
    *pair_count = all.count;
    return status;
}

/* A body's position is its shape's centre where it has one, as in the command's tables. */
static ov2_vec2 anchor_of(const ov2_shape *shape) {
    bool has_centre = shape->kind > OV2_TRIANGLE && shape->kind != OV2_CAPSULE;
    return has_centre ? shape->as.corners[0] : (ov2_vec2){0, 0};
}

static ov2_status add_body(ov2_world *world, ov2_py_body *body, size_t number, ov2_body *handle,
                           ov2_error *error) {
    ov2_body_settings settings;
    ov2_body_defaults(&settings, sizeof settings);
    settings.position = anchor_of(&body->shape);
    body->move = (ov2_vec2){-settings.position.x, -settings.position.y};
    settings.shape = body->shape = ov2_shape_moved(&body->shape, body->move);
    settings.weight = body->weight;
    settings.reach = body->reach;
    settings.pinned = body->pinned;
    settings.user = number;
    return ov2_body_add(world, &settings, handle, error);
}

static void read_results(const ov2_world *world, const ov2_body *handles,
                         const ov2_push_result *result, ov2_py_body *bodies, size_t count) {
    for (size_t i = 0; i < count; i++) {
        ov2_vec2 position;
        ov2_body_position(world, handles[i], &position);
        bodies[i].shape = ov2_shape_moved(&bodies[i].shape, position);
        bodies[i].move.x += position.x;
        bodies[i].move.y += position.y;
    }
    for (size_t i = 0; i < result->unplaced_count; i++) {
        ov2_body_settings settings = {.size = sizeof settings};
        ov2_body_get(world, result->unplaced[i], &settings);
        bodies[settings.user].unplaced = true;
    }
}

ov2_status ov2_py_separate(ov2_py_body *bodies, size_t count, const ov2_push_options *options,
                           size_t *done, ov2_error *error) {
    ov2_world *world = NULL;
    ov2_body *handles = calloc(count + 1, sizeof *handles);
    ov2_status status = handles ? ov2_world_create(NULL, &world) : OV2_ERROR_MEMORY;
    for (*done = 0; status == OV2_OK && *done < count; *done += status == OV2_OK) {
        status = add_body(world, &bodies[*done], *done, &handles[*done], error);
    }
    ov2_push_result result;
    if (status == OV2_OK && (status = ov2_world_solve(world, options, &result, error)) == OV2_OK) {
        read_results(world, handles, &result, bodies, count);
    }
    ov2_world_free(world);
    free(handles);
    return status;
}
