#include "audit/layers.h"

enum {
    /* The pairs that may be tried: for any patch, and for each triangle so far. */
    LEAST_PAIRS = 1 << 15,
    PAIRS_FOR_A_TRIANGLE = 64,
    VISITS_FOR_A_PAIR = 16,
    STRETCHES_KEPT = 32
};

uint32_t ov2_place_in_patch(const patch *own, uint32_t triangle) {
    size_t low = 0;
    for (size_t count = own->triangle_count; count > 1; count -= count / 2) {
        low += key_member(own->triangles[low + count / 2]) <= triangle ? count / 2 : 0;
    }
    return key_member(own->triangles[low]) == triangle ? (uint32_t)low : OV2_NONE;
}

static bool face_as_the_patch(const judge *state, const placed_triangle *a,
                              const placed_triangle *b) {
    double alignment = dot3(a->normal, b->normal);
    return may_be_parallel(state->placed, a, b, state->map->same_facing ? alignment : -alignment) &&
           drawn_together(state->placed, a, b);
}

bool ov2_find_overlap(const judge *state, item_pair pair, contest *found) {
    const surface *placed = state->placed;
    if (!face_as_the_patch(state, &placed->triangles[pair.a], &placed->triangles[pair.b])) {
        return false;
    }
    found->area = 0;
    ov2_find_contest(placed, pair, found);
    /* Neighbours overlap by rounding, in a strip that is thin and a tiny part of either. */
    return found->area > 0 && (found->area > found->smaller->area / 1024 ||
                               found->area > placed->base_gap * perimeter_of(&found->region) / 8);
}

typedef struct overlap_search {
    bvh_visitor base;
    judge *state;
    overlap_visitor *visit;
    void *context;
    uint32_t place; /* of the triangle in hand */
    long long visits_left;
    bool going;
} overlap_search;

/* Each pair is tried from its smaller triangle, whose box meets fewer. */
static bool try_partner(bvh_visitor *self, uint32_t partner) {
    overlap_search *search = (overlap_search *)self;
    judge *state = search->state;
    uint32_t index = key_member(state->own->triangles[search->place]);
    const placed_triangle *one = &state->placed->triangles[index];
    const placed_triangle *other = &state->placed->triangles[partner];
    search->visits_left--;
    if ((other->area > one->area || (other->area == one->area && partner < index)) &&
        face_as_the_patch(state, one, other)) {
        uint32_t place = ov2_place_in_patch(state->own, partner);
        contest found;
        search->visits_left -= place == OV2_NONE ? 0 : VISITS_FOR_A_PAIR;
        search->going =
            keep_going(state->meter, HEAVY_WORK) &&
            (place == OV2_NONE || !ov2_find_overlap(state, (item_pair){partner, index}, &found) ||
             search->visit(search->context, &found, (item_pair){place, search->place}));
    }
    return search->going = search->going && search->visits_left >= 0;
}

static aabb aabb_of_triangle(const placed_triangle *one, double reach) {
    vec3 low, high;
    for (int axis = 0; axis < 3; axis++) {
        low.at[axis] = span_of_triangle(one, axis).x;
        high.at[axis] = span_of_triangle(one, axis).y;
    }
    return aabb_around(low, high, reach);
}

static bool visit_regions(judge *state, overlap_visitor *visit, void *context) {
    const patch *own = state->own;
    FOR_EACH_METERED (i, own->count, state->meter, 2 * HEAVY_WORK) {
        item_pair pair = pair_from(state->map->pairs.items[key_member(own->regions[i])]);
        contest found;
        if (!ov2_find_overlap(state, pair, &found)) {
            continue;
        }
        const placed_triangle *triangles = state->placed->triangles;
        item_pair places = {ov2_place_in_patch(own, (uint32_t)(found.larger - triangles)),
                            ov2_place_in_patch(own, (uint32_t)(found.smaller - triangles))};
        if (!visit(context, &found, places)) {
            return false;
        }
    }
    return !has_stopped(state->meter);
}

bool ov2_visit_overlaps(judge *state, overlap_visitor *visit, void *context) {
    const patch *own = state->own;
    if (!own->lacks_pairs) {
        return visit_regions(state, visit, context);
    }
    overlap_search search = {{.visit = try_partner, .meter = state->meter},
                             state,
                             visit,
                             context,
                             .visits_left = (long long)LEAST_PAIRS * VISITS_FOR_A_PAIR,
                             .going = true};
    double gap = 0;
    FOR_EACH_METERED (i, own->triangle_count, state->meter, MEDIUM_WORK) {
        gap = greater(gap, triangle_of(state, i)->gap);
    }
    bool few = own->triangle_count <= FEW_TRIANGLES;
    for (; search.going && search.place < own->triangle_count; search.place++) {
        search.visits_left += (long long)PAIRS_FOR_A_TRIANGLE * VISITS_FOR_A_PAIR;
        for (size_t i = 0; few && search.going && i < own->triangle_count; i++) {
            try_partner(&search.base, key_member(own->triangles[i]));
        }
        if (!few) {
            aabb box = aabb_of_triangle(triangle_of(state, search.place), gap);
            ov2_bvh_query_aabb(state->tree, &box, &search.base);
        }
        search.going = search.going && !has_stopped(state->meter);
    }
    return search.going;
}

/* The part of a segment that a triangle covers, as shares of its length. */
typedef struct stretch {
    uint32_t triangle;
    double start, end;
} stretch;

typedef struct cover_search {
    bvh_visitor base;
    judge *state;
    const contest *near;
    ov2_vec2 from, to;
    stretch stretches[STRETCHES_KEPT]; /* the longest so far */
    size_t count;
    contest *found;
    double share; /* at which it is covered twice; negative until then */
} cover_search;

static stretch stretch_under(const cover_search *search, uint32_t index) {
    const placed_triangle *one = &search->state->placed->triangles[index];
    ov2_vec2 corners[3];
    for (int c = 0; c < 3; c++) {
        corners[c] = into_frame(&search->near->axes, one->corners[c]);
    }
    double turn = ring_area(corners, 3) > 0 ? 1 : -1;
    stretch part = {index, 0, 1};
    for (int c = 0; c < 3; c++) {
        linear_function edge = left_of(corners[c], corners[(c + 1) % 3]);
        double first = turn * value_at(&edge, search->from);
        double last = turn * value_at(&edge, search->to);
        if (first < 0) {
            part.start = greater(part.start, last > 0 ? first / (first - last) : 1);
        } else if (last < 0) {
            part.end = lesser(part.end, first / (first - last));
        }
    }
    return part;
}

static bool add_stretch(bvh_visitor *self, uint32_t index) {
    cover_search *search = (cover_search *)self;
    if (!can_afford(search->state, 1)) {
        return false;
    }
    stretch part = stretch_under(search, index), *shortest = search->stretches;
    if (part.start >= part.end || ov2_place_in_patch(search->state->own, index) == OV2_NONE) {
        return true;
    }
    for (stretch *other = search->stretches; other < search->stretches + search->count; other++) {
        double start = greater(part.start, other->start), end = lesser(part.end, other->end);
        if (start < end && can_afford(search->state, 4) &&
            ov2_find_overlap(search->state, (item_pair){other->triangle, index}, search->found)) {
            search->share = (start + end) / 2;
            return false;
        }
        shortest = other->end - other->start < shortest->end - shortest->start ? other : shortest;
    }
    *(search->count < STRETCHES_KEPT ? &search->stretches[search->count++] : shortest) = part;
    return true;
}

bool ov2_find_covered_twice(judge *state, const contest *near, ov2_vec2 from, ov2_vec2 to,
                            contest *found, vec3 *point) {
    cover_search search = {{.visit = add_stretch, .meter = state->meter},
                           state,
                           near,
                           from,
                           to,
                           .found = found,
                           .share = -1};
    aabb box = aabb_around(out_of_frame(&near->axes, from), out_of_frame(&near->axes, to),
                           2 * near->gap + 0x1p-30 * sqrt(near->larger->area));
    ov2_bvh_query_aabb(state->tree, &box, &search.base);
    *point = out_of_frame(&near->axes, between(from, to, search.share));
    return search.share >= 0;
}
