/* The pair search: a broad phase for items of any size, shape and density, with their exact test as
 * its narrow phase.
 *
 * A bucket of items is divided until it is small: by a uniform grid while AABBs tell the items
 * apart, and by BSP cuts along the items' own edges where they do not (slivers, fans). A heap,
 * where most pairs meet, is flood-filled instead, which yields just enough pairs to connect it.
 * docs/architecture.md has more. */
#ifndef OV2_INDEX_SEARCH_H
#define OV2_INDEX_SEARCH_H

#include "base/keys.h"
#include "base/tasks.h"
#include "base/vector.h"
#include "overlap2d/index.h"

#include <float.h>

/* An axis-aligned bounding box, rounded outwards. Items can meet only if theirs more than touch. */
typedef struct aabb {
    float low[3], high[3];
} aabb;

/* The next float up, for a value whose bits are not those of -0 or the largest float. */
static inline float float_above(float value) {
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits += bits < 0 ? -1 : 1;
    memcpy(&value, &bits, sizeof bits);
    return value;
}

/* Adding zero rids it of -0, and keeps GCC 12's vectoriser from dropping the rounding. */
static inline float round_up(double value) {
    if (!(fabs(value) < FLT_MAX)) {
        return value < 0 ? -FLT_MAX : INFINITY;
    }
    float nearest = (float)value + 0.0f, above = float_above(nearest);
    return nearest < value ? above : nearest;
}

static inline float round_down(double value) {
    return -round_up(-value);
}

static inline aabb aabb_of_rect(rect box) {
    return (aabb){{round_down(box.low.x), round_down(box.low.y), 0},
                  {round_up(box.high.x), round_up(box.high.y), 1}};
}

/* Around two points, and this far beyond. */
static inline aabb aabb_around(vec3 a, vec3 b, double reach) {
    aabb box;
    for (int axis = 0; axis < 3; axis++) {
        box.low[axis] = round_down(lesser(a.at[axis], b.at[axis]) - reach);
        box.high[axis] = round_up(greater(a.at[axis], b.at[axis]) + reach);
    }
    return box;
}

static inline bool aabbs_overlap(const aabb *a, const aabb *b) {
    return (a->low[0] < b->high[0]) & (b->low[0] < a->high[0]) & (a->low[1] < b->high[1]) &
           (b->low[1] < a->high[1]) & (a->low[2] < b->high[2]) & (b->low[2] < a->high[2]);
}

typedef ov2_pair item_pair;

enum {
    SEARCH_BATCH = 128,               /* the most pairs in one test */
    EXACT_PAIR_WORK = 3 * HEAVY_WORK, /* for two triangles that no filter can decide */
    SIDE_LEFT = 1,
    SIDE_RIGHT = 2
};

/* What the search needs to know about its items. Both functions may run on several threads. They
 * return the work that they spent on exact arithmetic, which no estimate can foresee. */
typedef struct search_items {
    const aabb *boxes; /* by item */
    const void *context;
    /* Says of each pair whether it meets. NULL if boxes are enough. */
    size_t (*test)(const void *context, const item_pair *pairs, size_t count, uint8_t *meets);
    /* Cuts space in a way that one item, the model, and a random choice suggest, and gives each
     * item its SIDE bits. Items that meet must share one. May be NULL. */
    size_t (*cut)(const void *context, uint32_t model, size_t choice, const uint32_t *items,
                  size_t count, uint8_t *sides);
} search_items;

typedef struct search_query {
    const uint32_t *items; /* each below 2^31; NULL for 0, 1, 2... */
    size_t count;
    const uint32_t *labels; /* by item, each below 2^31; pairs with one label are not wanted */
    bool every_pair;        /* also in heaps */
} search_query;

/* Replaces `pairs` with sorted keys of (lesser item, greater item). Unless every pair is asked for,
 * some in heaps are left out, but those given connect the same items as all would. The result does
 * not depend on the scheduler. False when out of memory or cancelled. */
bool ov2_search(const host *lent, const search_items *items, const search_query *query,
                key_list *pairs);

/* The same, but any connected set that may lack pairs also has a key of (item, item). With every
 * pair, it gives up soon after finding `most_pairs`, and adds such a key; 0 is no limit. */
bool ov2_search_marking_gaps(const host *lent, const search_items *items, const search_query *query,
                             size_t most_pairs, key_list *pairs);

#endif
