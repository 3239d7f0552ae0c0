/* A ray from a region is closed if it first meets the back of an opaque face. If it first meets a
 * front, it is open, unless that face is itself inside a solid: flush against a back, or poking
 * into one that has no room for a camera. All that is under the ground is one solid. */
#include "audit/rays.h"

#include "base/angle.h"

#include <stdlib.h>

enum {
    RAYS_ALL_ROUND = 32,
    RAYS_FOR_DEPTH = 6,
    DEEP = 4 /* solids; a sky, a building and a room that all face outwards are three */
};

static const double ROOM_FOR_A_CAMERA = 2; /* metres */

typedef struct traced_ray {
    bvh_visitor base;
    const region_side *from;
    vec3 origin, direction;
    bool counting; /* every crossing within reach, and not just the first */
    double first_back, first_front;
    double slack; /* the base gap, along the ray at the first crossing */
    long depth;   /* backs less fronts */
} traced_ray;

/* A third triangle in the contested plane hides nothing. Nor does the back of one that is within a
 * widened gap, as that may be the layer that shows. */
static bool is_a_layer(const traced_ray *line, const placed_triangle *one, double distance) {
    const region_side *from = line->from;
    const surface *placed = from->state->placed;
    double alignment = dot3(one->normal, from->up);
    if (fabs(alignment) < placed->min_cosine || dot3(line->direction, from->up) <= 0) {
        return false;
    }
    vec3 hit =
        plus3(minus3(line->origin, from->found->axes.origin), scaled3(line->direction, distance));
    return dot3(hit, from->up) <= 2 * (alignment > 0 ? from->found->gap : placed->base_gap);
}

static void add_crossing(traced_ray *line, double distance, double lean) {
    if (!line->counting && distance < lesser(line->first_back, line->first_front)) {
        line->slack = line->from->state->placed->base_gap / fabs(lean);
        line->base.reach = distance + line->slack;
    }
    double *first = lean > 0 ? &line->first_back : &line->first_front;
    *first = lesser(*first, distance);
}

static bool cross_triangle(bvh_visitor *self, uint32_t index) {
    traced_ray *line = (traced_ray *)self;
    judge *state = line->from->state;
    const placed_triangle *one = &state->placed->triangles[index];
    double distance = distance_to_triangle(one, line->origin, line->direction);
    state->budget--;
    if (distance > 0 && distance <= self->reach && !is_a_layer(line, one, distance) &&
        can_hide(line->from, one)) {
        double lean = dot3(one->normal, line->direction);
        line->depth += lean > 0 ? 1 : -1;
        add_crossing(line, distance, lean);
    }
    return true;
}

/* A face that lies on the ground and looks down has the ground's solid before it. */
static bool is_underground(const region_side *from, vec3 point) {
    const surface *placed = from->state->placed;
    const ov2_audit_options *options = &from->state->run->options;
    double margin = from->up.at[1] <= -placed->min_cosine ? placed->base_gap : 0;
    return options->has_ground && point.at[1] < options->ground + margin;
}

static traced_ray trace(const region_side *from, vec3 origin, vec3 direction, double reach,
                        bool counting) {
    traced_ray line = {{cross_triangle, reach, from->state->meter},
                       from,
                       origin,
                       direction,
                       counting,
                       .first_back = INFINITY,
                       .first_front = INFINITY};
    const ov2_audit_options *options = &from->state->run->options;
    double lean = direction.at[1];
    bool below = is_underground(from, origin);
    if (options->has_ground && (below ? lean > 0 : lean < 0)) {
        double distance = greater((options->ground - origin.at[1]) / lean, 0);
        if (distance <= reach) {
            add_crossing(&line, distance, lean);
        }
    }
    line.depth = below;
    from->state->budget--;
    ov2_bvh_cast_ray(from->state->tree, origin, direction, &line.base);
    return line;
}

/* Rays keep ten degrees clear of the surface: flatter ones only find cracks. They depend on the
 * normal alone, and not on how the surface is cut. */
static vec3 direction_of(const region_side *from, size_t n) {
    static const vec3 askew[2] = {{{0.8, 0.36, 0.48}}, {{-0.6, 0.48, 0.64}}};
    vec3 across = unit3(cross3(from->up, askew[fabs(dot3(from->up, askew[0])) > 0.9]));
    ov2_vec2 choice = evenly(n),
             aside = scaled(ov2_direction(360 * choice.x), sqrt(0.97 * choice.y));
    return plus3(plus3(scaled3(across, aside.x), scaled3(cross3(from->up, across), aside.y)),
                 scaled3(from->up, sqrt(1 - dot(aside, aside))));
}

/* Whether rays in all directions end nearby, and either a good part of them end on back faces or
 * the ray `onwards` leaves a solid nearby. A larger space may be a room, or a sky, whose faces
 * point outwards. */
static bool is_in_small_solid(const region_side *from, vec3 point, vec3 onwards) {
    size_t backs = 0;
    for (size_t i = 0; i < RAYS_ALL_ROUND; i++) {
        vec3 direction = scaled3(direction_of(from, i / 2), i % 2 ? -1 : 1);
        traced_ray line = trace(from, point, direction, ROOM_FOR_A_CAMERA, false);
        if (lesser(line.first_back, line.first_front) > ROOM_FOR_A_CAMERA) {
            return false;
        }
        backs += line.first_back <= line.first_front + (i % 2 ? line.slack : -line.slack);
    }
    return 8 * backs >= RAYS_ALL_ROUND ||
           (backs > 0 && trace(from, point, onwards, ROOM_FOR_A_CAMERA, true).depth > 0);
}

/* Counts crossings ever farther out, so that in a pile of solids it meets only the nearest few. */
static bool is_deep_along(const region_side *from, vec3 origin, vec3 direction, double first) {
    for (double reach = greater(4 * first, 0x1p-20);; reach *= 3) {
        long depth = trace(from, origin, direction, lesser(reach, ROOM_FOR_A_CAMERA), true).depth;
        if (labs(depth) >= DEEP || reach >= ROOM_FOR_A_CAMERA) {
            return depth >= DEEP;
        }
    }
}

static bool is_closed(const region_side *from, vec3 origin, vec3 direction) {
    traced_ray line = trace(from, origin, direction, INFINITY, false);
    if (line.first_front == INFINITY || line.first_back < line.first_front - line.slack) {
        return line.first_back < INFINITY || is_underground(from, origin);
    }
    /* A front and a back together are two solids that touch, or a sheet with two sides. */
    if (line.first_back <= line.first_front + line.slack &&
        trace(from, origin, direction, INFINITY, true).depth > 0) {
        return true;
    }
    return is_in_small_solid(from, plus3(origin, scaled3(direction, line.first_front / 2)),
                             direction);
}

/* Just above both surfaces. */
static vec3 origin_at(const region_side *from, ov2_vec2 place) {
    const contest *found = from->found;
    vec3 point = out_of_frame(&found->axes, place);
    double rounding = 0x1p-48 * (fabs(point.at[longest_axis(point)]) + largest_part(place));
    double lift =
        lesser(from->state->placed->base_gap / 2, least_opening(from->state->placed) / 16);
    return plus3(point, scaled3(from->up, top_at(from, place) + greater(lift, rounding)));
}

bool ov2_is_open_at(const region_side *from, ov2_vec2 place, size_t first, size_t rays) {
    vec3 origin = origin_at(from, place);
    for (size_t i = 0; i < rays; i++) {
        if (!is_closed(from, origin, direction_of(from, first + i))) {
            return true;
        }
    }
    return false;
}

/* A ray that leads further into a pile tells nothing, so others are tried. */
bool ov2_is_deep_at(const region_side *from, ov2_vec2 place, size_t ray, bool is_deep_behind) {
    vec3 origin = origin_at(from, place);
    for (size_t i = 0; i < RAYS_FOR_DEPTH; i++) {
        vec3 direction = direction_of(from, ray + i);
        traced_ray line = trace(from, origin, direction, ROOM_FOR_A_CAMERA, false);
        double first = lesser(line.first_back, line.first_front);
        if (first > ROOM_FOR_A_CAMERA) {
            return false;
        }
        if (is_deep_behind || is_deep_along(from, origin, direction, first)) {
            return true;
        }
    }
    return false;
}
