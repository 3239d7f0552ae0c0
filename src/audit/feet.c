#include "audit/feet.h"

#include "audit/layers.h"

enum {
    MOST_CROSSINGS = 64, /* of one walk; a foot with more is halved */
    MOST_HALVINGS = 24,
    FEW_CROSSINGS = 4 /* may be loose sheets, whose backs are no sign of a solid */
};

typedef struct foot_search {
    bvh_visitor base;
    const region_side *from;
    foot_visitor *visit;
    void *context;
    double level; /* above the larger triangle, at which faces are cut */
    bool ended;
} foot_search;

typedef struct crossing {
    double distance;
    bool is_back;
} crossing;

/* A ray along a foot. */
typedef struct walk {
    bvh_visitor base;
    const region_side *from;
    vec3 origin, direction;
    crossing crossings[MOST_CROSSINGS]; /* nearest first */
    size_t count;
} walk;

static bool stands_on(const region_side *from, const placed_triangle *wall) {
    return fabs(dot3(wall->normal, from->up)) < from->state->placed->min_cosine;
}

static bool add_crossing(bvh_visitor *self, uint32_t index) {
    walk *line = (walk *)self;
    const placed_triangle *wall = &line->from->state->placed->triangles[index];
    double distance = distance_to_triangle(wall, line->origin, line->direction);
    if (distance > 0 && distance < self->reach && stands_on(line->from, wall) &&
        can_hide(line->from, wall)) {
        size_t at = line->count++;
        for (; at > 0 && line->crossings[at - 1].distance > distance; at--) {
            line->crossings[at] = line->crossings[at - 1];
        }
        line->crossings[at] = (crossing){distance, dot3(wall->normal, line->direction) > 0};
    }
    return can_afford(line->from->state, 1) && line->count < MOST_CROSSINGS;
}

/* A stretch that begins at a front or ends at a back is inside a solid. */
static bool visit_stretches(const foot_search *search, const walk *line, ov2_vec2 start,
                            ov2_vec2 end) {
    double length = line->base.reach, least = least_opening(search->from->state->placed);
    for (size_t i = 0; i <= line->count; i++) {
        crossing before = i > 0 ? line->crossings[i - 1] : (crossing){0, true};
        crossing after = i < line->count ? line->crossings[i] : (crossing){length, false};
        bool is_outside = line->count <= FEW_CROSSINGS || (before.is_back && !after.is_back);
        if (is_outside && (line->count == 0 || after.distance - before.distance > least) &&
            search->visit(search->context, search->from,
                          between(start, end, before.distance / length),
                          between(start, end, after.distance / length))) {
            return true;
        }
    }
    return false;
}

static bool walk_along(const foot_search *search, ov2_vec2 start, ov2_vec2 end, int halvings) {
    const region_side *from = search->from;
    const frame *axes = &from->found->axes;
    ov2_vec2 way = unit(minus(end, start));
    walk line;
    line.base = (bvh_visitor){add_crossing, length_of(minus(end, start)), from->state->meter};
    line.from = from;
    line.origin = plus3(out_of_frame(axes, start), scaled3(from->up, search->level));
    line.direction = plus3(scaled3(axes->across, way.x), scaled3(axes->up, way.y));
    line.count = 0;
    if (!(line.base.reach > 0) || !can_afford(from->state, 1)) {
        return false;
    }
    ov2_bvh_cast_ray(from->state->tree, line.origin, line.direction, &line.base);
    if (line.count < MOST_CROSSINGS || halvings == MOST_HALVINGS) {
        return visit_stretches(search, &line, start, end);
    }
    ov2_vec2 middle = between(start, end, 0.5);
    return walk_along(search, start, middle, halvings + 1) ||
           walk_along(search, middle, end, halvings + 1);
}

/* False if the wall does not cross the level, or does so only with a tip. */
static bool find_foot(const foot_search *search, const placed_triangle *wall, ov2_vec2 ends[2]) {
    const region_side *from = search->from;
    const frame *axes = &from->found->axes;
    double heights[3];
    for (int c = 0; c < 3; c++) {
        heights[c] = dot3(minus3(wall->corners[c], axes->origin), from->up) - search->level;
    }
    if ((heights[0] > 0) == (heights[1] > 0) && (heights[0] > 0) == (heights[2] > 0)) {
        return false;
    }
    ov2_vec2 corners[3];
    for (int c = 0; c < 3; c++) {
        corners[c] = into_frame(axes, wall->corners[c]);
    }
    for (int c = 0, count = 0; c < 3; c++) {
        double low = heights[c], high = heights[(c + 1) % 3];
        if ((low > 0) != (high > 0)) {
            ends[count++] = between(corners[c], corners[(c + 1) % 3], low / (low - high));
        }
    }
    ov2_vec2 front =
        unit((ov2_vec2){dot3(wall->normal, axes->across), dot3(wall->normal, axes->up)});
    double least = least_opening(from->state->placed), length = length_of(minus(ends[1], ends[0]));
    double margin = greater(least, 0x1p-30 * length);
    ends[0] = plus(ends[0], scaled(front, margin));
    ends[1] = plus(ends[1], scaled(front, margin));
    return length > lesser(least, width_across(corners, 3, front) / 16);
}

static bool clip_segment(const convex_polygon *region, ov2_vec2 ends[2]) {
    double turn = ring_area(region->corners, region->count) > 0 ? 1 : -1;
    for (size_t c = 0; c < region->count; c++) {
        linear_function edge =
            left_of(region->corners[c], region->corners[(c + 1) % region->count]);
        double first = turn * value_at(&edge, ends[0]), last = turn * value_at(&edge, ends[1]);
        if (first < 0 && last < 0) {
            return false;
        }
        if (first < 0 || last < 0) {
            ends[last < 0] = between(ends[0], ends[1], first / (first - last));
        }
    }
    return true;
}

static bool try_wall(bvh_visitor *self, uint32_t index) {
    foot_search *search = (foot_search *)self;
    const region_side *from = search->from;
    const placed_triangle *wall = &from->state->placed->triangles[index];
    ov2_vec2 ends[2] = {{0, 0}, {0, 0}};
    if (stands_on(from, wall) && find_foot(search, wall, ends) &&
        clip_segment(&from->found->region, ends)) {
        search->ended = walk_along(search, ends[0], ends[1], 0);
    }
    return !search->ended && can_afford(from->state, 1);
}

bool ov2_visit_feet(const region_side *from, foot_visitor *visit, void *context) {
    const contest *found = from->found;
    const surface *placed = from->state->placed;
    double level = top_at(from, middle_of(found->region.corners, found->region.count)) +
                   greater(2 * placed->base_gap, 0x1p-30 * sqrt(found->area));
    foot_search search = {
        {.visit = try_wall, .meter = from->state->meter}, from, visit, context, .level = level};
    aabb box = ov2_box_of_region(found, level + least_opening(placed));
    ov2_bvh_query_aabb(from->state->tree, &box, &search.base);
    return search.ended;
}
