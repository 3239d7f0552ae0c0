/* Finds, exactly, which of many shapes meet each other or a given shape. docs/index.md has more.
 *
 * Shapes are known by their place in the array last given to ov2_index_set. Answers come in no
 * useful order, but the same shapes give the same order on every run and platform. */
#ifndef OVERLAP2D_INDEX_H
#define OVERLAP2D_INDEX_H

#include "shapes.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ov2_index ov2_index;

/* What counts as meeting: the answer of ov2_intersects, or that of ov2_interiors_meet. */
typedef enum ov2_meeting {
    OV2_ANY_POINT = 0,
    OV2_INTERIORS = 1
} ov2_meeting;

typedef struct ov2_pair {
    uint32_t a, b;
} ov2_pair;

/* An empty index. The allocator may be NULL. *index is NULL after a failure. */
OV2_API ov2_status ov2_index_create(const ov2_allocator *allocator, ov2_index **index);

/* Accepts NULL. */
OV2_API void ov2_index_free(ov2_index *index);

/* Replaces the contents with copies of at most 2^30 shapes, in the memory that the index already
 * has if that is enough. Polygons are not copied. After a failure the index is empty. */
OV2_API ov2_status ov2_index_set(ov2_index *index, const ov2_shape *shapes, size_t count,
                                 ov2_error *error);

/* Each pair that meets, once. If `other` is NULL, both are shapes of the index and a < b; otherwise
 * b is a shape of `other`. The index owns *pairs until it is next set or asked for pairs. */
OV2_API ov2_status ov2_index_pairs(ov2_index *index, const ov2_index *other, ov2_meeting meeting,
                                   const ov2_pair **pairs, size_t *count, ov2_error *error);

/* Counts the shapes that meet a shape, and writes the first `capacity` of them to `found`. It does
 * not allocate, and any number of threads may query at once. */
OV2_API ov2_status ov2_index_query(const ov2_index *index, const ov2_shape *shape,
                                   ov2_meeting meeting, uint32_t *found, size_t capacity,
                                   size_t *count, ov2_error *error);

#ifdef __cplusplus
}
#endif
#endif
