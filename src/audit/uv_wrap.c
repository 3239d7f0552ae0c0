/* Repeats the texture: copies each triangle into the unit square from every tile that it may reach.
 * Rounding only ever adds copies, and whether two meet is decided on the stored numbers. */
#include "audit/uv_group.h"
#include "audit/uv_sampling.h"
#include "base/error.h"

enum {
    COPIES_PER_TRIANGLE = 8, /* on average, with the spare ones on top */
    SPARE_COPIES = 1 << 17
};

static const double FARTHEST_TILE = 0x1p29;

/* A circle of this radius holds the tile under its centre, and the next one. */
static const double COVERING_RADIUS = 3;

typedef struct copier {
    const ov2_allocator *allocator;
    meter *meter;
    const uv_group *group;
    size_t most_each;
    LIST(uv_copy) copies;
    bool cut_short;
} copier;

/* How far a rounded UV of the triangle may be from the true one. */
static double rounding_of(const uv_group *group, size_t triangle) {
    const double *m = group->to_uv.m;
    if (m[0] == 1 && m[1] == 0 && m[2] == 0 && m[3] == 0 && m[4] == 1 && m[5] == 0 &&
        group->divisor == 1) {
        return 0;
    }
    double largest = rect_magnitude(rect_around(group->corners + 3 * triangle, 3));
    return 0x1p-48 * ((fabs(m[0]) + fabs(m[1]) + fabs(m[3]) + fabs(m[4])) * largest + fabs(m[2]) +
                      fabs(m[5]) + 1);
}

static rect reach_of(const uv_group *group, size_t triangle) {
    return rect_grown(uv_box_of(group, triangle), rounding_of(group, triangle));
}

static bool add_copy(copier *state, uint32_t triangle, int32_t column, int32_t row) {
    return keep_going(state->meter, 2 * LIGHT_WORK) &&
           PUSH_METERED(state->allocator, state->meter, &state->copies,
                        (uv_copy){triangle, {column, row}});
}

/* False unless the triangle covers that tile and the one to its right. */
static bool find_covered_tile(const ov2_vec2 *corners, ov2_vec2 *tile) {
    ov2_vec2 centre = {0, 0};
    double perimeter = 0;
    for (int c = 0; c < 3; c++) {
        double across = length_of(minus(corners[(c + 1) % 3], corners[(c + 2) % 3]));
        centre = plus(centre, scaled(corners[c], across));
        perimeter += across;
    }
    *tile = (ov2_vec2){floor(centre.x / perimeter), floor(centre.y / perimeter)};
    return 2 * fabs(ring_area(corners, 3)) > COVERING_RADIUS * perimeter;
}

static rect part_in_row(const ov2_vec2 *corners, double row, double slack) {
    convex_polygon whole = {3, {corners[0], corners[1], corners[2]}}, above, part;
    clip_convex(&whole, (linear_function){{0, row}, {0, 1}, slack}, &above);
    clip_convex(&above, (linear_function){{0, row + 1}, {0, -1}, slack}, &part);
    return rect_grown(rect_around(part.corners, part.count), slack);
}

static bool copy_triangle(copier *state, uint32_t triangle) {
    const uv_group *group = state->group;
    ov2_vec2 tile, corners[3] = {uv_of(group, triangle, 0), uv_of(group, triangle, 1),
                                 uv_of(group, triangle, 2)};
    /* A copy that covers a whole tile overlaps all that any other could. A second one shows that
     * the triangle overlaps itself. */
    bool clamps_u = group->wraps[0] == OV2_WRAP_CLAMP, clamps_v = group->wraps[1] == OV2_WRAP_CLAMP;
    if (!clamps_u && !clamps_v && find_covered_tile(corners, &tile)) {
        return add_copy(state, triangle, (int32_t)tile.x, (int32_t)tile.y) &&
               add_copy(state, triangle, (int32_t)tile.x + 1, (int32_t)tile.y);
    }
    rect box = reach_of(group, triangle);
    double slack = 2 * rounding_of(group, triangle) + 0x1p-46 * (rect_magnitude(box) + 1);
    /* Tile numbers must fit an int32_t. */
    assert(rect_magnitude(box) < FARTHEST_TILE);
    size_t first = state->copies.count;
    double top = clamps_v ? 1 : box.high.y;
    for (int32_t row = clamps_v ? 0 : (int32_t)floor(box.low.y); row < top; row++) {
        if (!keep_going(state->meter, 2 * MEDIUM_WORK)) {
            return false;
        }
        rect part = clamps_v ? box : rect_common(box, part_in_row(corners, row, slack));
        double left = clamps_u ? 0 : lesser(part.low.x, box.high.x);
        double right = clamps_u ? 1 : part.high.x;
        for (int32_t column = (int32_t)floor(left); column < right; column++) {
            if (state->copies.count - first == state->most_each) {
                state->cut_short = true;
                return true;
            }
            if (!add_copy(state, triangle, column, row)) {
                return false;
            }
        }
    }
    return true;
}

/* Allows each triangle fewer copies until all of them fit. */
static bool copy_all(copier *state) {
    const uv_group *group = state->group;
    size_t most = fewer(COPIES_PER_TRIANGLE * group->count + SPARE_COPIES, MOST_FACES);
    for (state->most_each = most;; state->most_each /= 2) {
        state->copies.count = 0;
        state->cut_short = false;
        for (uint32_t i = 0; i < group->count && state->copies.count <= most; i++) {
            if (group->windings[i] != 0 && !copy_triangle(state, i)) {
                return false;
            }
        }
        if (state->copies.count <= most) {
            return true;
        }
    }
}

static aabb box_of_copy(const uv_group *group, uint32_t item) {
    rect box = reach_of(group, triangle_of(group, item));
    box = rect_grown(shown_box(group, box, tile_of(group, item)), 0x1p-50);
    return aabb_of_rect(rect_common(box, wrapped_window(group, (ov2_vec2){1, 1})));
}

/* Along each axis, the mode of all the textures that sample the set. Where they differ it repeats.
 */
static void find_wraps(const audit *run, uv_group *group) {
    bool is_first = true;
    const ov2_material *last = NULL;
    FOR_EACH_METERED (i, group->count, run->meter, LIGHT_WORK) {
        const ov2_material *material = material_at(run, group, i);
        size_t count = material && material != last ? material->texture_count : 0;
        for (size_t t = 0; t < count && keep_going(run->meter, LIGHT_WORK); t++) {
            const ov2_texture *texture = &material->textures[t];
            for (int axis = 0; texture->uv_set == group->set && axis < 2; axis++) {
                ov2_wrap own = known_wrap(axis ? texture->wrap_v : texture->wrap_u);
                group->wraps[axis] = is_first || own == group->wraps[axis] ? own : OV2_WRAP_REPEAT;
            }
            is_first &= texture->uv_set != group->set;
        }
        last = material;
    }
}

bool ov2_wrap_group(audit *run, uv_group *group) {
    find_wraps(run, group);
    rect all = EMPTY_RECT;
    FOR_EACH_METERED (i, group->count, run->meter, MEDIUM_WORK / 2) {
        all = group->windings[i] ? rect_union(all, reach_of(group, i)) : all;
    }
    if (has_stopped(run->meter)) {
        return false;
    }
    const double *m = group->transform.m;
    bool collapses = m[0] * m[4] == m[1] * m[3];
    bool is_clamped = group->wraps[0] == OV2_WRAP_CLAMP && group->wraps[1] == OV2_WRAP_CLAMP;
    if (collapses || is_clamped ||
        (all.low.x >= 0 && all.low.y >= 0 && all.high.x <= 1 && all.high.y <= 1)) {
        return true;
    }
    if (!(rect_magnitude(all) < FARTHEST_TILE)) {
        ov2_set_error(&run->refusal, OV2_ERROR_LIMIT, "UVs beyond 2^29 tiles cannot be wrapped");
        return false;
    }
    copier state = {run->allocator, run->meter, .group = group};
    bool ok = copy_all(&state);
    group->copies = state.copies.items;
    group->item_count = state.copies.count;
    group->lacks_copies = state.cut_short;
    ov2_release(run->allocator, group->boxes);
    group->boxes = ALLOCATE(run->allocator, aabb, group->item_count);
    FOR_EACH_METERED (item, group->boxes ? group->item_count : 0, run->meter, MEDIUM_WORK) {
        group->boxes[item] = box_of_copy(group, (uint32_t)item);
    }
    return ok && group->boxes && !has_stopped(run->meter);
}
