/* A ray from the region is closed if it first meets the back of an opaque face. If it first meets a
 * front, it is open, unless that face is itself inside a solid: flush against a back, or poking
 * into one that has no room for a camera. */
#include "audit/burial.h"

#include "base/angle.h"

enum {
    RAYS_FROM_A_POINT = 4,
    RAYS_ALL_ROUND = 32,
    MOST_FEET = 48
};

static const double ROOM_FOR_A_CAMERA = 2; /* metres */

/* Looks for an open ray from one side of a contested region. */
typedef struct visibility_test {
    const surface *placed;
    const bvh *tree;
    meter *meter;
    const contest *found;
    double side, inset;
    vec3 up;
    size_t rays, feet;
    exposure *seen;
    bool open;
} visibility_test;

typedef struct traced_ray {
    bvh_visitor base;
    const visibility_test *from;
    vec3 origin, direction;
    bool counting; /* every crossing, and not just the first */
    double first_back, first_front;
    double slack; /* the gap, along the ray at the first crossing */
    long depth;   /* backs less fronts */
} traced_ray;

bool ov2_is_drawn_from(const surface *placed, const contest *found, double side) {
    assert(side == 1 || side == -1);
    bool alike = dot3(found->larger->normal, found->smaller->normal) > 0;
    return (side > 0 || is_double_sided(placed, found->larger)) &&
           ((side > 0) == alike || is_double_sided(placed, found->smaller));
}

static bool can_hide(const visibility_test *from, const placed_triangle *one) {
    return !is_see_through(from->placed, one) &&
           drawn_together(from->placed, one, from->found->larger) &&
           drawn_together(from->placed, one, from->found->smaller);
}

/* Möller and Trumbore, "Fast, Minimum Storage Ray/Triangle Intersection" (1997). */
static bool cross_triangle(bvh_visitor *self, uint32_t index) {
    traced_ray *line = (traced_ray *)self;
    const visibility_test *from = line->from;
    const placed_triangle *one = &from->placed->triangles[index];
    vec3 offset = minus3(line->origin, one->corners[0]), twist = cross3(offset, line->direction);
    double lean = dot3(one->normal, line->direction), scale = 1 / (-2 * one->area * lean);
    double u = dot3(minus3(one->corners[2], one->corners[0]), twist) * scale;
    double v = -dot3(minus3(one->corners[1], one->corners[0]), twist) * scale;
    double distance = -dot3(offset, one->normal) / lean;
    if (!(u >= 0 && v >= 0 && u + v <= 1 && distance > 0 && distance <= self->reach) ||
        !can_hide(from, one)) {
        return true;
    }
    /* A third triangle that lies in the contested plane hides nothing. */
    double gap = from->found->gap;
    vec3 hit =
        plus3(minus3(line->origin, from->found->axes.origin), scaled3(line->direction, distance));
    if (fabs(dot3(one->normal, from->up)) >= from->placed->min_cosine &&
        dot3(hit, from->up) <= 2 * gap && dot3(line->direction, from->up) > 0) {
        return true;
    }
    line->depth += lean > 0 ? 1 : -1;
    if (!line->counting && distance < lesser(line->first_back, line->first_front)) {
        line->slack = gap / fabs(lean);
        self->reach = distance + line->slack;
    }
    double *first = lean > 0 ? &line->first_back : &line->first_front;
    *first = lesser(*first, distance);
    return true;
}

/* The nth point of a low-discrepancy sequence in the unit square. */
static ov2_vec2 evenly(size_t n) {
    double x = 0.31 + 0.7548776662466927 * (double)n, y = 0.17 + 0.5698402909980532 * (double)n;
    return (ov2_vec2){x - floor(x), y - floor(y)};
}

/* Rays keep ten degrees clear of the surface: flatter ones only find cracks. */
static vec3 direction_of(const visibility_test *from, size_t n) {
    const frame *axes = &from->found->axes;
    ov2_vec2 choice = evenly(n),
             aside = scaled(ov2_direction(360 * choice.x), sqrt(0.97 * choice.y));
    return plus3(plus3(scaled3(axes->across, aside.x), scaled3(axes->up, aside.y)),
                 scaled3(from->up, sqrt(1 - dot(aside, aside))));
}

static traced_ray trace(const visibility_test *from, vec3 origin, vec3 direction, bool counting) {
    traced_ray line = {{cross_triangle, INFINITY, from->meter},
                       from,
                       origin,
                       direction,
                       counting,
                       INFINITY,
                       INFINITY,
                       0,
                       0};
    ov2_bvh_cast_ray(from->tree, origin, direction, &line.base);
    return line;
}

/* Whether rays in all directions end nearby, and a good part of them on back faces. A larger space
 * may be a room, or a sky, whose faces point outwards. */
static bool is_in_small_solid(const visibility_test *from, vec3 point) {
    size_t backs = 0;
    for (size_t i = 0; i < RAYS_ALL_ROUND; i++) {
        traced_ray line =
            trace(from, point, scaled3(direction_of(from, i / 2), i % 2 ? -1 : 1), false);
        if (lesser(line.first_back, line.first_front) > ROOM_FOR_A_CAMERA) {
            return false;
        }
        backs += line.first_back <= line.first_front + (i % 2 ? line.slack : -line.slack);
    }
    return 8 * backs >= RAYS_ALL_ROUND;
}

static bool is_closed(const visibility_test *from, vec3 origin, vec3 direction) {
    traced_ray line = trace(from, origin, direction, false);
    if (line.first_front == INFINITY || line.first_back < line.first_front - line.slack) {
        return line.first_back < INFINITY;
    }
    /* A front and a back together are two solids that touch, or a sheet with two sides. */
    if (line.first_back <= line.first_front + line.slack &&
        trace(from, origin, direction, true).depth > 0) {
        return true;
    }
    return is_in_small_solid(from, plus3(origin, scaled3(direction, line.first_front / 2)));
}

/* The height from which rays start: just above both surfaces. */
static double lift_at(const visibility_test *from, ov2_vec2 place) {
    return greater(from->side * value_at(&from->found->height, place), 0) +
           lesser(from->found->gap / 2, from->inset / 16);
}

static void look_from(visibility_test *from, ov2_vec2 place) {
    const frame *axes = &from->found->axes;
    vec3 origin = plus3(out_of_frame(axes, place), scaled3(from->up, lift_at(from, place)));
    for (int i = 0; i < RAYS_FROM_A_POINT && !from->open; i++) {
        if (!is_closed(from, origin, direction_of(from, from->rays++))) {
            from->open = true;
            *from->seen = (exposure){place, from->up};
        }
    }
}

/* The region shrunk by the inset, which it lessens for a narrow region. */
static convex_polygon inner_part(const convex_polygon *region, double *inset) {
    double turn = ring_area(region->corners, region->count), rim = 0;
    for (size_t i = 0; i < region->count; i++) {
        rim += length_of(minus(region->corners[(i + 1) % region->count], region->corners[i]));
    }
    *inset = lesser(*inset, fabs(turn) / rim / 2);
    convex_polygon parts[2] = {*region};
    for (size_t i = 0; i < region->count; i++) {
        linear_function edge =
            left_of(region->corners[i], region->corners[(i + 1) % region->count]);
        edge = turn > 0 ? edge : reversed(edge);
        double length = length_of(edge.slope);
        edge.base = length > *inset / 1024 ? -*inset * length : 0;
        edge.slope = length > *inset / 1024 ? edge.slope : (ov2_vec2){0, 0};
        clip_convex(&parts[i % 2], edge, &parts[!(i % 2)]);
    }
    return parts[region->count % 2].count >= 3 ? parts[region->count % 2] : *region;
}

typedef struct foot_search {
    bvh_visitor base;
    visibility_test *from;
    const convex_polygon *inner;
} foot_search;

/* The faces that stand on a region bound what is exposed of it. So this casts rays from just in
 * front of where one meets the region: its foot. */
static bool look_from_foot(bvh_visitor *self, uint32_t index) {
    const foot_search *search = (foot_search *)self;
    visibility_test *from = search->from;
    const frame *axes = &from->found->axes;
    const placed_triangle *wall = &from->placed->triangles[index];
    convex_polygon feet[2] = {{0}};
    for (int c = 0; c < 3; c++) {
        vec3 a = wall->corners[c], b = wall->corners[(c + 1) % 3];
        double low = dot3(minus3(a, axes->origin), from->up) - 2 * from->found->gap;
        double high = dot3(minus3(b, axes->origin), from->up) - 2 * from->found->gap;
        if ((low > 0) != (high > 0)) {
            ov2_vec2 front =
                unit((ov2_vec2){dot3(wall->normal, axes->across), dot3(wall->normal, axes->up)});
            feet[0].corners[feet[0].count++] =
                plus(between(into_frame(axes, a), into_frame(axes, b), low / (low - high)),
                     scaled(front, from->inset));
        }
    }
    const convex_polygon *inner = search->inner;
    double turn = ring_area(inner->corners, inner->count);
    for (size_t i = 0; i < inner->count; i++) {
        linear_function edge = left_of(inner->corners[i], inner->corners[(i + 1) % inner->count]);
        clip_convex(&feet[i % 2], turn > 0 ? edge : reversed(edge), &feet[!(i % 2)]);
    }
    const convex_polygon *foot = &feet[inner->count % 2];
    if (foot->count > 0) {
        rect ends = rect_around(foot->corners, foot->count);
        look_from(from, rect_center(ends));
        from->feet++;
    }
    return !from->open && from->feet < MOST_FEET;
}

static void look_all_over(visibility_test *from, size_t points) {
    const contest *found = from->found;
    convex_polygon inner = inner_part(&found->region, &from->inset);
    ov2_vec2 middle = middle_of(inner.corners, inner.count);
    look_from(from, middle);
    for (size_t i = 0; i < points && inner.count > 0 && !from->open; i++) {
        ov2_vec2 choice = i < inner.count ? (ov2_vec2){0, 1} : evenly(i);
        ov2_vec2 rim =
            between(inner.corners[i % inner.count], inner.corners[(i + 1) % inner.count], choice.x);
        look_from(from, between(middle, rim, sqrt(choice.y)));
    }
    if (!from->open) {
        aabb box = ov2_box_of_region(found, 3 * found->gap);
        ov2_bvh_query_aabb(
            from->tree, &box,
            &(foot_search){{.visit = look_from_foot, .meter = from->meter}, from, &inner}.base);
    }
}

bool ov2_find_exposure(const ray_scene *scene, const contest *found, size_t points,
                       exposure *seen) {
    const surface *placed = scene->placed;
    for (int side = 1; side >= -1; side -= 2) {
        /* What is exposed by less than the least width does not count. */
        double inset = greater(min_width_at(placed, found->gap), 0x1p-12 * sqrt(found->area));
        visibility_test from = {placed,
                                scene->tree,
                                scene->meter,
                                found,
                                side,
                                inset,
                                scaled3(found->larger->normal, side),
                                .seen = seen};
        if (ov2_is_drawn_from(placed, found, side)) {
            look_all_over(&from, points);
        }
        if (from.open) {
            return true;
        }
    }
    return false;
}
