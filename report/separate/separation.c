/* Puts a layout through the collision world. */
#include "report/separate/separation.h"

#include "overlap2d/geometry.h"
#include "report/svg.h"

#include <math.h>
#include <stdlib.h>

static bool check(ov2_status status, read_error *error) {
    return status == OV2_OK || read_fail(error, "%s", ov2_status_text(status));
}

/* Exact at quarter turns, so that shapes that touch are not shown as overlapping. */
static ov2_vec2 turned(ov2_vec2 point, double degrees) {
    double radians = fmod(degrees, 360) * (PI / 180), cosine = cos(radians), sine = sin(radians);
    if (fmod(degrees, 90) == 0) {
        cosine = round(cosine);
        sine = round(sine);
    }
    return (ov2_vec2){point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
}

wkt_shape placed_figure(const layout_item *item, moment when) {
    wkt_shape figure = item->figure;
    ov2_shape *shape = &figure.shape;
    switch (shape->kind) {
    case OV2_BOX:
        shape->as.box.center = turned(shape->as.box.center, item->degrees);
        shape->as.box.degrees += item->degrees;
        break;
    case OV2_CIRCLE:
        shape->as.circle.center = turned(shape->as.circle.center, item->degrees);
        break;
    case OV2_ELLIPSE:
        shape->as.ellipse.center = turned(shape->as.ellipse.center, item->degrees);
        shape->as.ellipse.degrees += item->degrees;
        break;
    case OV2_CAPSULE:
        shape->as.capsule.from = turned(shape->as.capsule.from, item->degrees);
        shape->as.capsule.to = turned(shape->as.capsule.to, item->degrees);
        break;
    case OV2_ROUNDED_BOX:
        shape->as.rounded_box.center = turned(shape->as.rounded_box.center, item->degrees);
        shape->as.rounded_box.degrees += item->degrees;
        break;
    case OV2_POLYGON:
        shape->as.polygon.degrees = item->degrees;
        break;
    case OV2_POINT:
    case OV2_SEGMENT:
    case OV2_TRIANGLE:
        for (int i = 0; i < 3; i++) {
            shape->as.corners[i] = turned(shape->as.corners[i], item->degrees);
        }
        break;
    }
    *shape = ov2_shape_moved(shape, when == BEFORE ? item->home : item->position);
    return figure;
}

static bool add_bodies(const separation *job, ov2_world *world, ov2_body *bodies,
                       read_error *error) {
    for (size_t i = 0; i < job->shapes.count; i++) {
        const layout_item *item = &job->shapes.items[i];
        ov2_body_settings settings;
        ov2_body_defaults(&settings, sizeof settings);
        settings.shape = item->figure.shape;
        settings.position = item->home;
        settings.degrees = item->degrees;
        settings.weight = item->weight;
        settings.pinned = item->pinned;
        settings.reach = job->reach;
        settings.user = i;
        ov2_error fault;
        if (ov2_body_add(world, &settings, &bodies[i], &fault) != OV2_OK) {
            return read_fail(error, "line %zu: %s", item->line, fault.message);
        }
    }
    return true;
}

static size_t index_of(const ov2_world *world, ov2_body body) {
    ov2_body_settings settings = {.size = sizeof settings};
    ov2_body_get(world, body, &settings);
    return (size_t)settings.user;
}

static bool takes_part(const separation *job, size_t index, moment when) {
    return when == BEFORE || !job->fates[index].unplaced;
}

/* A heap of n shapes has n * n contacts. Asking only about shapes that are not yet marked finds the
 * whole heap in one query. */
static bool mark_overlaps(separation *job, ov2_world *world, moment when, read_error *error) {
    for (size_t i = 0; job->for_picture && i < job->shapes.count; i++) {
        if (job->fates[i].overlaps[when] || !takes_part(job, i, when)) {
            continue;
        }
        ov2_shape shape = placed_figure(&job->shapes.items[i], when).shape;
        const ov2_body *near;
        size_t count;
        if (!check(ov2_world_query(world, &shape, UINT32_MAX, &near, &count), error)) {
            return false;
        }
        for (size_t k = 0; k < count; k++) {
            size_t other = index_of(world, near[k]);
            ov2_shape other_shape = placed_figure(&job->shapes.items[other], when).shape;
            bool meet = false;
            if (other != i && takes_part(job, other, when) &&
                ov2_interiors_meet(&shape, &other_shape, &meet) == OV2_OK && meet) {
                job->fates[i].overlaps[when] = job->fates[other].overlaps[when] = true;
            }
        }
    }
    return true;
}

static bool push(separation *job, ov2_world *world, read_error *error) {
    ov2_push_result result;
    do {
        ov2_error fault;
        if ((job->most_steps ? ov2_world_step : ov2_world_solve)(world, &job->options, &result,
                                                                 &fault) != OV2_OK) {
            return read_fail(error, "%s", fault.message);
        }
    } while (job->most_steps && ++job->steps_taken < job->most_steps && !result.settled);
    job->settled = result.settled;
    job->unplaced_count = result.unplaced_count;
    for (size_t i = 0; i < result.unplaced_count; i++) {
        job->fates[index_of(world, result.unplaced[i])].unplaced = true;
    }
    return true;
}

static void take_positions(separation *job, const ov2_world *world, const ov2_body *bodies) {
    double squares = 0;
    for (size_t i = 0; i < job->shapes.count; i++) {
        layout_item *item = &job->shapes.items[i];
        ov2_body_position(world, bodies[i], &item->position);
        double move = hypot(item->position.x - item->home.x, item->position.y - item->home.y);
        job->moved_count += move > 0;
        job->largest_move = fmax(job->largest_move, move);
        squares += move * move;
    }
    job->rms_move = job->moved_count ? sqrt(squares / (double)job->shapes.count) : 0;
}

static bool separate_in(separation *job, ov2_world *world, ov2_body *bodies, read_error *error) {
    if (!add_bodies(job, world, bodies, error) || !mark_overlaps(job, world, BEFORE, error) ||
        !push(job, world, error)) {
        return false;
    }
    take_positions(job, world, bodies);
    return job->settled || mark_overlaps(job, world, AFTER, error);
}

bool separate(separation *job, read_error *error) {
    job->fates = calloc(job->shapes.count + 1, sizeof *job->fates);
    ov2_body *bodies = calloc(job->shapes.count + 1, sizeof *bodies);
    ov2_world *world = NULL;
    bool ok = job->fates && bodies && ov2_world_create(NULL, &world) == OV2_OK
                  ? separate_in(job, world, bodies, error)
                  : read_fail_memory(error);
    ov2_world_free(world);
    free(bodies);
    return ok;
}
