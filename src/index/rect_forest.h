/* A broad phase for rects of any sizes that change a few at a time. One long wall among small rects
 * would stretch every node above it, so each band of sizes has a tree of its own. */
#ifndef OV2_INDEX_RECT_FOREST_H
#define OV2_INDEX_RECT_FOREST_H

#include "index/rect_tree.h"

enum {
    SIZE_BANDS = 4
};

typedef struct size_band {
    rect_tree tree;
    int64_t members, octaves; /* the second is the sum of theirs */
} size_band;

typedef struct band_member {
    int16_t octave; /* of its size, when it joined */
    uint8_t band;   /* SIZE_BANDS for none */
} band_member;

/* Zeroed, it is empty. */
typedef struct rect_forest {
    size_band bands[SIZE_BANDS];
    size_t band_count;         /* that have been used */
    LIST(band_member) members; /* by item */
    tree_store store;
    index_list branches; /* room for ov2_tree_find */
    key_list marks;      /* a bit for each item, all clear between calls */
} rect_forest;

void ov2_forest_free(const ov2_allocator *allocator, rect_forest *forest);

/* Adds or moves each entry's item, or removes it if the entry has no layers. Items are numbered
 * below `limit`, and none comes twice. It shuffles the entries. After false, for want of memory,
 * they must all be given again before a search. */
bool ov2_forest_update(const ov2_allocator *allocator, rect_forest *forest, size_t limit,
                       tree_entry *entries, size_t count);

/* Appends the items that meet an area and a mask, in no fixed order. The list must have room. */
void ov2_forest_find(rect_forest *forest, rect area, uint32_t mask, index_list *items);

/* Sorts distinct numbers below the last update's limit. */
void ov2_forest_sort(rect_forest *forest, index_list *list);

#endif
