/* Ear clipping (Meisters, "Polygons Have Ears", 1975) on exact predicates. */
#include "shapes/triangulate.h"

#include "base/sort.h"
#include "exact/orient.h"

typedef struct ring_node {
    uint32_t previous, next; /* OV2_NONE once clipped */
} ring_node;

/* A corner in the k-d tree, which finds those that lie within an ear. */
typedef struct obstacle {
    ov2_vec2 at;
    uint32_t corner;
} obstacle;

typedef struct clipper {
    const ov2_vec2 *ring;
    int winding;
    ring_node *nodes;
    obstacle *obstacles; /* a k-d tree in place: each range has its median in the middle */
    size_t obstacle_count;
    meter *meter;
} clipper;

typedef struct ear {
    uint32_t corners[3];
    ov2_vec2 at[3];
    rect box;
} ear;

static int turn_at(const ov2_vec2 *ring, size_t count, size_t corner) {
    return orient(ring[corner ? corner - 1 : count - 1], ring[corner],
                  ring[corner + 1 < count ? corner + 1 : 0]);
}

static bool is_strictly_convex(const ov2_vec2 *ring, size_t count) {
    int first = turn_at(ring, count, 0);
    for (size_t corner = 1; corner < count; corner++) {
        if (turn_at(ring, count, corner) != first) {
            return false;
        }
    }
    return first != 0;
}

/* The turn at the lowest corner is exact; the area serves where that corner is a spike. */
static int winding_of(const ov2_vec2 *ring, size_t count) {
    size_t lowest = 0, visits = 0;
    for (size_t i = 0; i < count; i++) {
        lowest = comes_before(ring[i], ring[lowest]) ? i : lowest;
    }
    for (size_t i = 0; i < count; i++) {
        visits += same_point(ring[i], ring[lowest]);
    }
    int turn = visits == 1 ? turn_at(ring, count, lowest) : 0;
    return turn ? turn : ring_area(ring, count) < 0 ? -1 : 1;
}

static int compare_x(const void *a, const void *b) {
    return sign_of(((const obstacle *)a)->at.x - ((const obstacle *)b)->at.x);
}

static int compare_y(const void *a, const void *b) {
    return sign_of(((const obstacle *)a)->at.y - ((const obstacle *)b)->at.y);
}

static void build_tree(obstacle *range, size_t count, bool by_y, meter *own) {
    if (count > 1 && ov2_sort(range, count, sizeof *range, by_y ? compare_y : compare_x, own)) {
        build_tree(range, count / 2, !by_y, own);
        build_tree(range + count / 2 + 1, count - count / 2 - 1, !by_y, own);
    }
}

static int side_of(const clipper *state, const ear *tip, int edge, ov2_vec2 point) {
    return state->winding * orient(tip->at[edge], tip->at[(edge + 1) % 3], point);
}

/* Whether a step from a point on the ear's rim towards another point goes inside. */
static bool leads_inside(const clipper *state, const ear *tip, const int sides[3], ov2_vec2 to) {
    for (int edge = 0; edge < 3; edge++) {
        if (sides[edge] == 0 && side_of(state, tip, edge, to) <= 0) {
            return false;
        }
    }
    return true;
}

static bool blocks(const clipper *state, const ear *tip, uint32_t corner) {
    ring_node around = state->nodes[corner];
    if (around.next == OV2_NONE || corner == tip->corners[0] || corner == tip->corners[1] ||
        corner == tip->corners[2]) {
        return false;
    }
    keep_going(state->meter, 2 * MEDIUM_WORK);
    ov2_vec2 at = state->ring[corner];
    int sides[3];
    for (int edge = 0; edge < 3; edge++) {
        if ((sides[edge] = side_of(state, tip, edge, at)) < 0) {
            return false;
        }
    }
    bool on_new_edge = sides[2] == 0 && sides[0] > 0 && sides[1] > 0;
    return on_new_edge || leads_inside(state, tip, sides, state->ring[around.previous]) ||
           leads_inside(state, tip, sides, state->ring[around.next]);
}

static bool any_blocks(const clipper *state, const ear *tip, const obstacle *range, size_t count,
                       bool by_y) {
    if (count == 0 || !keep_going(state->meter, MEDIUM_WORK / 2)) {
        return false;
    }
    const obstacle *median = range + count / 2;
    bool below = by_y ? tip->box.low.y <= median->at.y : tip->box.low.x <= median->at.x;
    bool above = by_y ? tip->box.high.y >= median->at.y : tip->box.high.x >= median->at.x;
    return (below && above && blocks(state, tip, median->corner)) ||
           (below && any_blocks(state, tip, range, count / 2, !by_y)) ||
           (above && any_blocks(state, tip, median + 1, count - count / 2 - 1, !by_y));
}

static bool is_ear(const clipper *state, uint32_t corner) {
    ring_node around = state->nodes[corner];
    ear tip = {.corners = {around.previous, corner, around.next},
               .at = {state->ring[around.previous], state->ring[corner], state->ring[around.next]}};
    int turn = side_of(state, &tip, 0, tip.at[2]);
    if (turn <= 0) {
        return false;
    }
    tip.box = rect_around(tip.at, 3);
    return !any_blocks(state, &tip, state->obstacles, state->obstacle_count, false);
}

/* A repeated corner or the tip of a spike: clipping it changes nothing that is covered. */
static bool is_redundant(const clipper *state, uint32_t corner) {
    ring_node around = state->nodes[corner];
    ov2_vec2 before = state->ring[around.previous], at = state->ring[corner];
    ov2_vec2 after = state->ring[around.next];
    return same_point(before, at) || same_point(at, after) ||
           (orient(before, at, after) == 0 && comes_before(before, at) == comes_before(after, at));
}

static ring_node clip(clipper *state, uint32_t corner, uint32_t **triangles) {
    ring_node around = state->nodes[corner];
    assert(state->nodes[around.previous].next == corner &&
           state->nodes[around.next].previous == corner);
    *(*triangles)++ = around.previous;
    *(*triangles)++ = corner;
    *(*triangles)++ = around.next;
    state->nodes[around.previous].next = around.next;
    state->nodes[around.next].previous = around.previous;
    state->nodes[corner] = (ring_node){OV2_NONE, OV2_NONE};
    return around;
}

/* Looks at `steps` corners from this one on, and again wherever a clip changes a neighbour. Returns
 * a corner that remains. */
static uint32_t clip_redundant(clipper *state, uint32_t corner, size_t steps, size_t *left,
                               uint32_t **triangles) {
    while (steps > 0 && *left > 2 && keep_going(state->meter, MEDIUM_WORK)) {
        if (is_redundant(state, corner)) {
            corner = clip(state, corner, triangles).previous;
            --*left;
            steps = steps < 2 ? 2 : steps + 1;
        } else {
            corner = state->nodes[corner].next;
            steps--;
        }
    }
    return corner;
}

static void clip_all(clipper *state, size_t left, uint32_t *triangles) {
    uint32_t corner = clip_redundant(state, 0, left, &left, &triangles);
    size_t misses = 0;
    while (left > 2 && keep_going(state->meter, MEDIUM_WORK / 2)) {
        /* After a whole round with no ear the ring crosses itself, and any corner will do. */
        if (misses > left || is_ear(state, corner)) {
            misses = misses > left ? misses : 0;
            left--;
            corner = clip(state, corner, &triangles).previous;
            /* This also steps past the next corner, which avoids fans of slivers. */
            corner = clip_redundant(state, corner, 2, &left, &triangles);
        } else {
            corner = state->nodes[corner].next;
            misses++;
        }
    }
}

bool ov2_triangulate(const ov2_allocator *allocator, meter *own, const ov2_vec2 *ring, size_t count,
                     uint32_t *triangles) {
    assert(count >= 3);
    if (!count_pass(own, count, MEDIUM_WORK / 2)) {
        return false;
    }
    if (count == 3 || is_strictly_convex(ring, count)) {
        for (uint32_t corner = 2; corner < count; corner++) {
            *triangles++ = 0;
            *triangles++ = corner - 1;
            *triangles++ = corner;
        }
        return true;
    }
    clipper state = {ring,
                     winding_of(ring, count),
                     ALLOCATE(allocator, ring_node, count),
                     ALLOCATE(allocator, obstacle, count),
                     0,
                     own};
    bool ok = state.nodes && state.obstacles;
    if (ok) {
        for (uint32_t corner = 0; corner < count; corner++) {
            state.nodes[corner] = (ring_node){corner ? corner - 1 : (uint32_t)count - 1,
                                              corner + 1 < count ? corner + 1 : 0};
            state.obstacles[state.obstacle_count++] = (obstacle){ring[corner], corner};
        }
        build_tree(state.obstacles, state.obstacle_count, false, own);
        clip_all(&state, count, triangles);
    }
    ov2_release(allocator, state.nodes);
    ov2_release(allocator, state.obstacles);
    return ok && !has_stopped(own);
}
