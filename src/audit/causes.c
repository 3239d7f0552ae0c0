#include "audit/causes.h"

#include "audit/layers.h"
#include "audit/rays.h"

enum {
    OUTWARD_WAYS = 8,
    VISITS_FOR_JOINTS = 1 << 16,
    RAYS_FROM_A_SIDE = 4
};

/* Areas that are within this share of each other are the same. */
static const double SAME_AREA = 0.01;
/* A side with less than this many times the patch's area lies mostly on it. */
static const double MOSTLY_COVERED = 1.5;
/* The share of a decal that may seem to lie off its surface, where that is curved. */
static const double OVERHANG = 0.05;
/* A surface runs on over an edge that bends it by less than 45 degrees. */
static const double SMOOTH_COSINE = 0.71;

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
    /* Far from the origin, the gap may be as wide as the objects. */
    vec3 diagonal = minus3(a->high, a->low);
    double gap = lesser(triangle_of(state, 0)->gap, SAME_AREA * sqrt(dot3(diagonal, diagonal)));
    for (int axis = 0; axis < 3; axis++) {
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

/* What is joined to one side of a patch, beyond it. */
typedef struct joints {
    bool runs_on; /* the same surface */
    bool has_any; /* that, or a face at an angle */
} joints;

typedef struct joint_search {
    bvh_visitor base;
    judge *state;
    const placed_triangle *one;
    vec3 corner;
    joints found;
} joint_search;

static bool is_same_layer(const judge *state, const placed_triangle *a, const placed_triangle *b) {
    return key_group(a->face) == key_group(b->face) &&
           material_on(state->placed, a) == material_on(state->placed, b);
}

/* A surface of another material that has this corner too is what the side lies on. */
static bool try_joint(bvh_visitor *self, uint32_t index) {
    joint_search *search = (joint_search *)self;
    const placed_triangle *one = search->one, *other = &search->state->placed->triangles[index];
    bool has_corner = false;
    for (int c = 0; c < 3; c++) {
        has_corner |= is_same_point(other->corners[c], search->corner);
    }
    if (has_corner && key_group(other->face) == key_group(one->face) &&
        ov2_place_in_patch(search->state->own, index) == OV2_NONE) {
        bool is_smooth = dot3(one->normal, other->normal) > SMOOTH_COSINE;
        search->found.runs_on |= is_smooth && is_same_layer(search->state, one, other);
        search->found.has_any |= !is_smooth || search->found.runs_on;
    }
    return !search->found.runs_on && can_afford(search->state, 1);
}

/* Tries the side's outermost corners, which are the same however it is cut. The directions are
 * askew, so that there are no ties. */
static joints joints_of(judge *state, const uint8_t *sides, uint8_t side) {
    static const vec3 ways[OUTWARD_WAYS / 2] = {
        {{1, 0.83, 0.71}}, {{-1, 0.83, 0.71}}, {{1, -0.83, 0.71}}, {{1, 0.83, -0.71}}};
    const placed_triangle *owners[OUTWARD_WAYS] = {0};
    vec3 corners[OUTWARD_WAYS] = {0};
    double farthest[OUTWARD_WAYS] = {0};
    FOR_EACH_METERED (i, state->own->triangle_count, state->meter, 2 * MEDIUM_WORK) {
        const placed_triangle *one = triangle_of(state, i);
        for (int n = 0; sides[i] == side && n < 3 * OUTWARD_WAYS; n++) {
            int way = n / 3;
            double reach = (way % 2 ? -1 : 1) * dot3(one->corners[n % 3], ways[way / 2]);
            if (!owners[way] || reach > farthest[way]) {
                owners[way] = one;
                corners[way] = one->corners[n % 3];
                farthest[way] = reach;
            }
        }
    }
    joint_search search = {{.visit = try_joint, .meter = state->meter}, .state = state};
    state->budget = VISITS_FOR_JOINTS;
    for (int way = 0; way < OUTWARD_WAYS && owners[way] && !search.found.runs_on; way++) {
        bool is_new = true;
        for (int before = 0; before < way; before++) {
            is_new &= !is_same_point(corners[before], corners[way]);
        }
        search.one = owners[way];
        search.corner = corners[way];
        aabb box = aabb_around(search.corner, search.corner, 0);
        if (is_new) {
            ov2_bvh_query_aabb(state->tree, &box, &search.base);
        }
    }
    return search.found;
}

/* A decal is a loose sheet that lies wholly on the surface that is kept. The face of a part that is
 * merely flush has others joined to it. */
static bool is_decal(judge *state, const uint8_t *sides) {
    return area_on_side(state, sides, 1) < (1 + OVERHANG) * state->own->area &&
           !joints_of(state, sides, 1).has_any;
}

static bool is_one_layer(const judge *state) {
    bool same = true;
    FOR_EACH_METERED (i, state->own->triangle_count, state->meter, MEDIUM_WORK) {
        same &= is_same_layer(state, triangle_of(state, 0), triangle_of(state, i));
    }
    return same;
}

/* A sheet's outline may happen to follow the edges of a larger surface, which makes it no copy.
 * If only one of the two runs on, that is the one to keep. */
static bool is_on_larger_surface(judge *state, uint8_t *sides) {
    if (!state->tree->primitives || is_one_layer(state)) {
        return false;
    }
    if (joints_of(state, sides, 0).runs_on) {
        return true;
    }
    bool runs_on = joints_of(state, sides, 1).runs_on;
    bool swaps = runs_on && ov2_layers_coincide(state);
    FOR_EACH_METERED (i, swaps ? state->own->triangle_count : 0, state->meter, LIGHT_WORK) {
        sides[i] = !sides[i];
    }
    return runs_on;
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

ov2_contest_cause ov2_find_cause(judge *state, uint8_t *sides, bool are_twins) {
    /* The ground's triangle comes last. */
    if (is_ground(triangle_of(state, state->own->triangle_count - 1))) {
        return OV2_CONTEST_GROUND;
    }
    if (is_folded(state)) {
        return OV2_CONTEST_FOLDED;
    }
    bool has_tree = state->tree->primitives, coincide = are_twins || ov2_layers_coincide(state);
    if (!state->map->same_facing) {
        return coincide && has_tree && is_open_on_both_sides(state) &&
                       !is_on_larger_surface(state, sides)
                   ? OV2_CONTEST_DOUBLED_BACKS
                   : OV2_CONTEST_INNER_FACES;
    }
    if (coincide || is_copied_shell(state, sides)) {
        if (has_copied_object(state)) {
            return OV2_CONTEST_DUPLICATE_OBJECT;
        }
        if (!is_on_larger_surface(state, sides)) {
            return OV2_CONTEST_DUPLICATE_FACES;
        }
    }
    return has_tree && is_decal(state, sides) ? OV2_CONTEST_DECAL : OV2_CONTEST_COPLANAR_PARTS;
}
