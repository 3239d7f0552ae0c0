/* The shapes of a public index, and the exact tests between them. */
#ifndef OV2_INDEX_SHAPE_SET_H
#define OV2_INDEX_SHAPE_SET_H

#include "index/rects.h"
#include "shapes/figure.h"

typedef struct corner_trio {
    ov2_vec2 at[3]; /* a point or a segment repeats its last */
} corner_trio;

enum {
    PAIRS_AT_ONCE = 8 * RECT_BATCH
};

/* How a shape is kept. */
enum {
    AS_FIGURE = 0,
    AS_CORNERS = 1, /* a point, a segment or a triangle, as the vector kernels read them */
    AS_RECT = 2     /* an upright box with area, which is its own bounds */
};

/* Each array has a place for every shape, but may be NULL if none needs it. */
typedef struct shape_set {
    size_t count;
    rect *boxes;
    uint8_t *forms;
    corner_trio *corners;
    figure *figures;
    bool all_corners;
} shape_set;

/* A question about a shape of one set and a shape of another, or of the same. */
typedef struct inquiry {
    const shape_set *a, *b;
    question asked;
} inquiry;

/* For at most RECT_BATCH pairs. */
void ov2_answer_pairs(const inquiry *about, const ov2_pair *pairs, size_t count, uint8_t *meets);

/* Moves those that meet, of at most PAIRS_AT_ONCE, to the front, and returns how many they are. */
size_t ov2_keep_meeting(const inquiry *about, ov2_pair *pairs, size_t count);

/* Moves the pairs that have a corner in common to the front, and returns how many they are. */
size_t ov2_sift_shared_corners(const corner_trio *first, const corner_trio *second, ov2_pair *pairs,
                               size_t count, ov2_pair *others);

/* For shapes whose AABBs overlap far more often than they do: replaces `pairs` with all that meet,
 * by way of ov2_search. If `within`, the two sets are one, and a < b. False when out of memory. */
bool ov2_search_shapes(const ov2_allocator *scratch, const inquiry *about, bool within,
                       const ov2_allocator *allocator, pair_list *pairs);

#endif
