/* Presents shape sets to ov2_search. The second set's items are numbered after the first's. */
#include "exact/orient.h"
#include "index/search.h"
#include "index/shape_set.h"

_Static_assert((int)SEARCH_BATCH <= (int)RECT_BATCH, "a batch of the search is answered at once");

typedef struct searched_sets {
    const inquiry *about;
    uint32_t offset; /* of the second set; 0 if it is the first */
} searched_sets;

static const shape_set *set_of(const searched_sets *all, uint32_t *item) {
    if (*item < all->offset) {
        return all->about->a;
    }
    *item -= all->offset;
    return all->about->b;
}

static size_t test_shapes(const void *context, const item_pair *pairs, size_t count,
                          uint8_t *meets) {
    const searched_sets *all = context;
    ov2_pair ordered[SEARCH_BATCH];
    for (size_t i = 0; i < count; i++) {
        uint32_t a = pairs[i].a, b = pairs[i].b;
        ordered[i] = (ov2_pair){a < b ? a : b, (a < b ? b : a) - all->offset};
    }
    ov2_answer_pairs(all->about, ordered, count, meets);
    return 0;
}

/* Corners whose hull is the shape, or failing that its box. Returns how many. */
static size_t hull_of(const searched_sets *all, uint32_t item, ov2_vec2 corners[4]) {
    const shape_set *set = set_of(all, &item);
    if (set->forms[item] == AS_CORNERS) {
        memcpy(corners, set->corners[item].at, sizeof(corner_trio));
        return 3;
    }
    if (set->forms[item] == AS_FIGURE && set->figures[item].kind == FIGURE_SMALL) {
        const simplex *small = &set->figures[item].small;
        memcpy(corners, small->corners, sizeof small->corners);
        return small->count;
    }
    corners_of_rect(set->boxes[item], corners);
    return 4;
}

/* The line itself belongs to the left. A shape that reaches to the right of it, and only touches
 * it, has no interior there. */
static uint8_t sides_of(const searched_sets *all, uint32_t item, ov2_vec2 from, ov2_vec2 to) {
    ov2_vec2 corners[4];
    size_t count = hull_of(all, item, corners);
    bool left = false, on = false, right = false;
    for (size_t c = 0; c < count; c++) {
        bool at_end = same_point(corners[c], from) || same_point(corners[c], to);
        int side = at_end ? 0 : orient(from, to, corners[c]);
        left |= side > 0;
        on |= side == 0;
        right |= side < 0;
    }
    bool touching_counts = all->about->asked == ASK_INTERSECTS || !right;
    return (left || (on && touching_counts) ? SIDE_LEFT : 0) | (right ? SIDE_RIGHT : 0);
}

static size_t cut_shapes(const void *context, uint32_t model, size_t choice, const uint32_t *items,
                         size_t count, uint8_t *sides) {
    ov2_vec2 corners[4];
    size_t corner_count = hull_of(context, model, corners);
    ov2_vec2 from = corners[choice % corner_count], to = corners[(choice + 1) % corner_count];
    for (size_t i = 0; i < count; i++) {
        sides[i] = sides_of(context, items[i], from, to);
    }
    return 0;
}

/* The search takes AABBs that only touch as apart, so these are made slightly larger. */
static aabb widened(rect box) {
    ov2_vec2 margin = {FLT_MIN + 0x1p-40 * fabs(box.high.x), FLT_MIN + 0x1p-40 * fabs(box.high.y)};
    return aabb_of_rect((rect){box.low, plus(box.high, margin)});
}

bool ov2_search_shapes(const ov2_allocator *scratch, const inquiry *about, bool within,
                       const ov2_allocator *allocator, pair_list *pairs) {
    assert(!within || about->a->boxes == about->b->boxes);
    searched_sets all = {about, within ? 0 : (uint32_t)about->a->count};
    size_t count = all.offset + about->b->count;
    aabb *boxes = ALLOCATE(scratch, aabb, count);
    uint32_t *labels = within ? NULL : ALLOCATE(scratch, uint32_t, count);
    bool done = boxes && (within || labels);
    for (uint32_t item = 0; done && item < count; item++) {
        uint32_t which = item;
        const shape_set *set = set_of(&all, &which);
        boxes[item] = widened(set->boxes[which]);
        if (labels) {
            labels[item] = item >= all.offset;
        }
    }
    key_list keys = {0};
    done =
        done &&
        ov2_search(&(host){.allocator = *scratch, .meter = &(meter){0}},
                   &(search_items){boxes, &all, test_shapes, cut_shapes},
                   &(search_query){.count = count, .labels = labels, .every_pair = true}, &keys) &&
        RESERVE(allocator, pairs, keys.count);
    pairs->count = done ? keys.count : 0;
    for (size_t i = 0; i < pairs->count; i++) {
        uint64_t key = keys.items[i];
        pairs->items[i] = (ov2_pair){key_group(key), key_member(key) - all.offset};
    }
    ov2_release(scratch, keys.items);
    ov2_release(scratch, labels);
    ov2_release(scratch, boxes);
    return done;
}
