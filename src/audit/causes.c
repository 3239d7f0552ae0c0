#include "audit/causes.h"

#include "audit/layers.h"
#include "audit/rays.h"

enum {
    MOST_CORNERS_TRIED = 96, /* of a decal, for faces that are joined to it */
    RAYS_FROM_A_SIDE = 4
};

/* Areas that are within this share of each other are the same. */
static const double SAME_AREA = 0.01;
/* A side with less than this many times the patch's area lies mostly on it. */
static const double MOSTLY_COVERED = 1.5;

static double area_on_side(const judge *state, const uint8_t *sides, uint8_t side) {
    double area = 0;
    FOR_EACH_METERED (i, state->own->triangle_count, state->meter, MEDIUM_WORK) {
        area += !sides || sides[i] == side ? triangle_of(state, i)->area : 0;
    }
    return area;
}

bool ov2_layers_coincide(const judge *state) {
    return fabs(area_on_side(state, NULL, 0) - 2 * state->own->area) < SAME_AREA * state->own->area;
}

static bool is_same_point(vec3 a, vec3 b) {
    return a.at[0] == b.at[0] && a.at[1] == b.at[1] && a.at[2] == b.at[2];
}

static int count_shared_corners(const placed_triangle *a, const placed_triangle *b) {
    int shared = 0;
    for (int i = 0; i < 9; i++) {
        shared += is_same_point(a->corners[i / 3], b->corners[i % 3]);
    }
    return shared;
}

/* One face on itself, or two triangles that are hinged on an edge, as a concave quad is when it is
 * cut along the wrong diagonal. */
static bool is_folded(const judge *state) {
    size_t count = state->own->triangle_count;
    const placed_triangle *first = triangle_of(state, 0), *last = triangle_of(state, count - 1);
    return first->face == last->face || (count == 2 && !state->map->same_facing &&
                                         key_group(first->face) == key_group(last->face) &&
                                         count_shared_corners(first, last) == 2);
}

/* Whether the first and last placements on the patch have as many triangles, in the same box. */
static bool has_copied_object(const judge *state) {
    uint32_t first = key_group(triangle_of(state, 0)->face);
    uint32_t last = key_group(triangle_of(state, state->own->triangle_count - 1)->face);
    const instance_bounds *a = &state->bounds[first], *b = &state->bounds[last];
    bool same = first != last && a->triangle_count == b->triangle_count;
    for (int axis = 0; axis < 3; axis++) {
        double gap = triangle_of(state, 0)->gap;
        same &= fabs(a->low.at[axis] - b->low.at[axis]) <= gap &&
                fabs(a->high.at[axis] - b->high.at[axis]) <= gap;
    }
    return same;
}

/* Inner faces have a solid behind one of them at least. A sheet with two sides has none. */
static bool is_open_on_both_sides(judge *state) {
    contest found;
    find_region(state->map, state->own->largest, &found);
    ov2_vec2 middle = middle_of(found.region.corners, found.region.count);
    region_side front = side_of(state, &found, 1), back = side_of(state, &found, -1);
    /* Glass and cut-outs make solids too. */
    state->all_opaque = true;
    bool is_open = ov2_is_open_at(&front, middle, 0, RAYS_FROM_A_SIDE) &&
                   ov2_is_open_at(&back, middle, 0, RAYS_FROM_A_SIDE);
    state->all_opaque = false;
    return is_open;
}

typedef struct joint_search {
    bvh_visitor base;
    judge *state;
    const placed_triangle *one;
    bool is_joined;
} joint_search;

static bool try_joint(bvh_visitor *self, uint32_t index) {
    joint_search *search = (joint_search *)self;
    const placed_triangle *other = &search->state->placed->triangles[index];
    search->is_joined = key_group(other->face) == key_group(search->one->face) &&
                        count_shared_corners(search->one, other) >= 2 &&
                        ov2_place_in_patch(search->state->own, index) == OV2_NONE;
    return !search->is_joined && can_afford(search->state, 1);
}

/* A decal is a loose sheet, most of which lies on the surface that is kept. The face of a part that
 * is merely flush has others joined to it. */
static bool is_decal(judge *state, const uint8_t *sides) {
    if (area_on_side(state, sides, 1) > MOSTLY_COVERED * state->own->area) {
        return false;
    }
    joint_search search = {{.visit = try_joint, .meter = state->meter}, .state = state};
    state->budget = 1 << 16;
    size_t tried = 0;
    for (size_t i = 0; i < state->own->triangle_count && tried < MOST_CORNERS_TRIED; i++) {
        search.one = triangle_of(state, i);
        /* Each edge has one of the first two corners. */
        for (int c = 0; sides[i] && c < 2; c++, tried++) {
            aabb box = aabb_around(search.one->corners[c], search.one->corners[c], 0);
            ov2_bvh_query_aabb(state->tree, &box, &search.base);
            if (search.is_joined) {
                return false;
            }
        }
    }
    return true;
}

/* Whether the side to move goes all round, over little more surface than its own: a copy of a solid
 * part, whose corners were rounded differently. */
static bool is_copied_shell(const judge *state, const uint8_t *sides) {
    vec3 facing = {{0, 0, 0}};
    FOR_EACH_METERED (i, state->own->triangle_count, state->meter, MEDIUM_WORK) {
        const placed_triangle *one = triangle_of(state, i);
        facing = plus3(facing, scaled3(one->normal, sides[i] * one->area));
    }
    double area = state->own->area;
    return sqrt(dot3(facing, facing)) < area / 4 &&
           area_on_side(state, sides, 0) < MOSTLY_COVERED * area;
}

ov2_contest_cause ov2_find_cause(judge *state, const uint8_t *sides, bool are_twins) {
    /* The ground's triangle comes last. */
    if (is_ground(triangle_of(state, state->own->triangle_count - 1))) {
        return OV2_CONTEST_GROUND;
    }
    if (is_folded(state)) {
        return OV2_CONTEST_FOLDED;
    }
    bool has_tree = state->tree->primitives, coincide = are_twins || ov2_layers_coincide(state);
    if (!state->map->same_facing) {
        return coincide && has_tree && is_open_on_both_sides(state) ? OV2_CONTEST_DOUBLED_BACKS
                                                                    : OV2_CONTEST_INNER_FACES;
    }
    if (coincide || is_copied_shell(state, sides)) {
        return has_copied_object(state) ? OV2_CONTEST_DUPLICATE_OBJECT
                                        : OV2_CONTEST_DUPLICATE_FACES;
    }
    return has_tree && is_decal(state, sides) ? OV2_CONTEST_DECAL : OV2_CONTEST_COPLANAR_PARTS;
}
