/* Each pair of convex pieces rules out a convex set of moves. What is not yet ruled out is kept as
 * convex regions. The shortest move in any of them is tried: if some pair of pieces still overlaps
 * there, that pair's set is cut out of the region. The first move that works is the shortest. */
#include "measures/way_out.h"

#include "base/angle.h"

enum {
    MOST_REGIONS = 96,
    REGION_CORNERS = 14,
    MOST_FENCES = 32,
    USUAL_FENCES = 12,
    PAIRS_COMPARED = 6,
    DIRECTIONS = 64
};

typedef struct region {
    ov2_vec2 corners[REGION_CORNERS], nearest;
    int count;
    double distance;
} region;

typedef struct escape {
    walk base; /* its shift is the move being tried */
    const figure *a, *b;
    placed_tree trees[2];
    double margin;
    size_t tried;

    int overlaps_wanted;
    convex_pair blocker; /* the deepest overlap found */
    parting deepest;

    ov2_vec2 best;
    double best_length;
    region regions[MOST_REGIONS];
    int region_count;
    double dropped; /* the least distance of a region that was given up */
} escape;

/* An overlap must be this deep to count, so that cutting it out is a real gain. */
static double least_depth(const escape *state) {
    return fabs(state->margin) / 2 - state->margin;
}

static bool try_pieces(walk *self, item_run a, item_run b) {
    escape *state = (escape *)self;
    convex_pair pair = {ov2_piece(state->a, a.begin), ov2_piece(state->b, b.begin), self->shift,
                        fabs(state->margin) / 8};
    parting found = ov2_part(&pair, state->deepest.depth);
    state->tried++;
    if (found.depth > state->deepest.depth) {
        state->deepest = found;
        state->blocker = pair;
    }
    return state->deepest.depth <= least_depth(state) || --state->overlaps_wanted > 0;
}

static bool is_blocked(escape *state, ov2_vec2 move, int overlaps_wanted) {
    state->base = (walk){try_pieces, greater(state->margin, 0), .shift = move};
    state->deepest.depth = least_depth(state);
    state->overlaps_wanted = overlaps_wanted;
    ov2_walk(&state->base, &state->trees[0], &state->trees[1]);
    return state->deepest.depth > least_depth(state);
}

/* A side of a polygon within the blocker's set: from `start` to the next fence's. */
typedef struct fence {
    ov2_vec2 probed, start, normal;
    double height; /* above the move being tried */
    bool final;    /* the set does not bulge past it */
} fence;

static void aim_fence(fence *side, const fence *next, double noise) {
    ov2_vec2 along = minus(next->start, side->start);
    side->final = largest_part(along) <= noise;
    side->normal = side->final ? unit(plus(side->probed, next->probed))
                               : unit((ov2_vec2){along.y, 0 - along.x});
    side->height = dot(side->normal, side->start);
}

/* Refines the lowest sides first. Returns their number, or 0 if the move cannot be enclosed. */
static int enclose(const escape *state, fence *sides) {
    double noise = fabs(state->margin) / 4;
    ov2_vec2 normal = state->deepest.normal;
    int count = 4;
    for (int i = 0; i < count; i++, normal = perpendicular(normal)) {
        sides[i] = (fence){normal, .start = ov2_clearing_move(&state->blocker, normal)};
    }
    for (int i = 0; i < count; i++) {
        aim_fence(&sides[i], &sides[(i + 1) % count], noise);
    }
    for (;;) {
        int low = -1;
        for (int i = 0; i < count; i++) {
            low = !sides[i].final && (low < 0 || sides[i].height < sides[low].height) ? i : low;
        }
        if (low < 0 || (count >= USUAL_FENCES &&
                        sides[low].height > state->deepest.depth -
                                                fabs(state->deepest.depth + state->margin) / 2)) {
            return count;
        }
        if (count == MOST_FENCES) {
            return 0;
        }
        fence added = {sides[low].normal,
                       .start = ov2_clearing_move(&state->blocker, sides[low].normal)};
        if (dot(added.start, added.probed) <= sides[low].height + noise) {
            sides[low].final = true;
            continue;
        }
        memmove(sides + low + 2, sides + low + 1, (count++ - low - 1) * sizeof *sides);
        sides[low + 1] = added;
        aim_fence(&sides[low], &sides[low + 1], noise);
        aim_fence(&sides[low + 1], &sides[(low + 2) % count], noise);
    }
}

/* The part where dot(normal, move) >= height. If it has too many corners, it loses one. */
static region clipped(const region *whole, ov2_vec2 normal, double height) {
    region part;
    part.count = 0;
    for (int i = 0; i < whole->count; i++) {
        ov2_vec2 from = whole->corners[i], to = whole->corners[i + 1 < whole->count ? i + 1 : 0];
        double above = dot(normal, from) - height, next_above = dot(normal, to) - height;
        if (above >= 0 && part.count < REGION_CORNERS) {
            part.corners[part.count++] = from;
        }
        if ((above >= 0) != (next_above >= 0) && part.count < REGION_CORNERS) {
            part.corners[part.count++] = between(from, to, above / (above - next_above));
        }
    }
    return part;
}

/* For a region that does not have (0, 0) inside it. */
static void find_nearest(region *part) {
    double least = INFINITY;
    for (int i = 0; i < part->count; i++) {
        ov2_vec2 near = nearest_on_segment((ov2_vec2){0, 0}, part->corners[i],
                                           part->corners[i + 1 < part->count ? i + 1 : 0]);
        if (dot(near, near) < least) {
            least = dot(near, near);
            part->nearest = near;
        }
    }
    part->distance = sqrt(least);
}

/* By distance, times a sign. */
static region *least_region(escape *state, double sign) {
    region *least = state->regions;
    for (int i = 1; i < state->region_count; i++) {
        least =
            sign * state->regions[i].distance < sign * least->distance ? &state->regions[i] : least;
    }
    return least;
}

static void keep_region(escape *state, region part) {
    find_nearest(&part);
    if (part.count == 0 || part.distance >= state->best_length - fabs(state->margin)) {
        return;
    }
    if (state->region_count < MOST_REGIONS) {
        state->regions[state->region_count++] = part;
        return;
    }
    region *farthest = least_region(state, -1);
    state->dropped = lesser(state->dropped, greater(farthest->distance, part.distance));
    *farthest = part.distance < farthest->distance ? part : *farthest;
}

static void cut_out_blocker(escape *state, region rest) {
    fence sides[MOST_FENCES];
    int count = enclose(state, sides);
    ov2_vec2 move = rest.nearest;
    state->dropped = count ? state->dropped : lesser(state->dropped, rest.distance);
    while (count > 0 && rest.count > 0) {
        fence *low = sides;
        for (int i = 1; i < count; i++) {
            low = sides[i].height < low->height ? &sides[i] : low;
        }
        double height = low->height + state->margin + dot(low->normal, move);
        keep_region(state, clipped(&rest, low->normal, height));
        rest = clipped(&rest, opposite(low->normal), -height);
        *low = sides[--count];
    }
}

static void try_move(escape *state, ov2_vec2 move) {
    if (length_of(move) < state->best_length && !is_blocked(state, move, 1)) {
        state->best = move;
        state->best_length = length_of(move);
    }
}

/* Returns a length that no working move is shorter than. */
static double search_regions(escape *state, size_t effort) {
    double side = state->best_length;
    state->regions[0] =
        (region){{{-side, -side}, {side, -side}, {side, side}, {-side, side}}, .count = 4};
    state->region_count = 1;
    state->dropped = INFINITY;
    while (state->region_count > 0) {
        region *slot = least_region(state, 1), next = *slot;
        /* Round a corner that is at a circle's center, all moves tie, and the proof would not end.
         */
        bool nearly_done = next.distance > state->best_length * (1 - 0x1p-14);
        if (state->tried++ > (nearly_done ? effort / 16 : effort) ||
            next.distance >= state->best_length - fabs(state->margin)) {
            return lesser(next.distance, state->dropped);
        }
        *slot = state->regions[--state->region_count];
        if (!is_blocked(state, next.nearest, PAIRS_COMPARED)) {
            state->best = next.nearest;
            state->best_length = next.distance;
            break;
        }
        parting blocked = state->deepest;
        cut_out_blocker(state, next);
        try_move(state, plus(next.nearest, scaled(blocked.normal, blocked.depth + state->margin)));
    }
    return lesser(state->best_length, state->dropped);
}

/* Looks along a unit vector for a working move that beats the best, and shortens it by halving. */
static void march(escape *state, ov2_vec2 direction, double from) {
    double blocked = from, clear = state->best_length * 0.995;
    for (int step = 1; step <= 4; step++) {
        double length = from + (clear - from) * step / 4;
        if (!is_blocked(state, scaled(direction, length), 1)) {
            while (length - blocked > 0.001 * length) {
                double middle = (blocked + length) / 2;
                *(is_blocked(state, scaled(direction, middle), 1) ? &blocked : &length) = middle;
            }
            state->best = scaled(direction, length);
            state->best_length = length;
            return;
        }
        blocked = length;
    }
}

/* All round, and then ever closer around the best. */
static void sample_directions(escape *state, double least) {
    least = greater(least, fabs(state->margin));
    for (int i = 0; i < DIRECTIONS && least < 0.99 * state->best_length; i++) {
        march(state, ov2_direction(i * 25 * 360.0 / DIRECTIONS), least);
    }
    for (int i = 0; i < 10 && least < 0.99 * state->best_length; i++) {
        double degrees = (i % 2 ? 180.0 : -180.0) / DIRECTIONS / (1 << i / 2);
        march(state, turned(unit(state->best), ov2_direction(degrees)), least);
    }
}

ov2_vec2 ov2_way_out(const figure *a, const figure *b, way_out_query query) {
    escape state;
    state.a = a;
    state.b = b;
    state.trees[0] = ov2_piece_tree(a);
    state.trees[1] = ov2_piece_tree(b);

    state.margin = query.margin;
    state.tried = 0;
    convex_pair hulls = hulls_of(a, b, fabs(query.margin) / 8);
    parting outside = ov2_part(&hulls, -INFINITY);
    state.best_length = greater(outside.depth + query.margin, 0);
    state.best = scaled(outside.normal, state.best_length);
    sample_directions(&state, search_regions(&state, query.effort));
    return state.best;
}
