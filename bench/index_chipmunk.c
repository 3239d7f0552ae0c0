/* Chipmunk's three spatial indexes, without the rest of a cpSpace. */
#include "bench/index_peers.h"

#include <chipmunk/chipmunk.h>

static cpSpatialIndex *space;
static const moving_box *first_box;
static double frames_a_second;

static cpBB bounds_of(void *object) {
    const moving_box *box = object;
    return cpBBNew(box->low.x, box->low.y, box->high.x, box->high.y);
}

static cpVect velocity_of(void *object) {
    const moving_box *box = object;
    return cpv(box->velocity.x * frames_a_second, box->velocity.y * frames_a_second);
}

static void fill(const moving_box *boxes, size_t count) {
    first_box = boxes;
    for (size_t i = 0; i < count; i++) {
        cpSpatialIndexInsert(space, (void *)(boxes + i), i);
    }
}

/* The tree stretches boxes by a tenth of a second's travel. */
static void start_tree(const moving_box *boxes, size_t count, double setting) {
    frames_a_second = setting;
    space = cpBBTreeNew(bounds_of, NULL);
    cpBBTreeSetVelocityFunc(space, velocity_of);
    fill(boxes, count);
}

static void start_hash(const moving_box *boxes, size_t count, double cell_side) {
    space = cpSpaceHashNew(cell_side, 10 * (int)count, bounds_of, NULL);
    fill(boxes, count);
}

static void start_small_hash(const moving_box *boxes, size_t count, double cell_side) {
    space = cpSpaceHashNew(cell_side, (int)count, bounds_of, NULL);
    fill(boxes, count);
}

static void start_sweep(const moving_box *boxes, size_t count, double setting) {
    (void)setting;
    space = cpSweep1DNew(bounds_of, NULL);
    fill(boxes, count);
}

static cpCollisionID on_pair(void *first, void *second, cpCollisionID id, void *digest) {
    const moving_box *a = first, *b = second;
    if (boxes_meet(a, b)) {
        digest_pair(digest, a - first_box, b - first_box);
    }
    return id;
}

static pair_digest frame(void) {
    pair_digest found = {0};
    cpSpatialIndexReindexQuery(space, on_pair, &found);
    return found;
}

static void stop(void) {
    cpSpatialIndexFree(space);
}

const box_peer chipmunk_tree = {"Chipmunk tree", start_tree, frame, stop, {30, 60, 120, 240}};
const box_peer chipmunk_hash = {"Chipmunk hash", start_hash, frame, stop, {1.5, 2, 3, 5}};
const box_peer chipmunk_small_hash = {
    "  smaller table", start_small_hash, frame, stop, {1.5, 2, 3, 5}};
const box_peer chipmunk_sweep = {"Chipmunk sweep", start_sweep, frame, stop, {1}};
