/* What the Python package needs besides the public headers: loops that would be slow in Python,
 * and hooks that must run without its lock. Only the package calls these, so they may change. */
#ifndef PYTHON_NATIVE_H
#define PYTHON_NATIVE_H

#include "overlap2d/audit.h"
#include "overlap2d/index.h"
#include "overlap2d/world.h"

#include <stdatomic.h>

/* Shared with the thread that waits for a long call. */
typedef struct ov2_py_job {
    atomic_long spare_cores;
    atomic_int cancelled;
    atomic_int millionths; /* of the work */
} ov2_py_job;

OV2_API void ov2_py_lend_hooks(ov2_py_job *job, ov2_scheduler *scheduler, ov2_progress *progress);

/* The top row comes first. The caller frees the pixels with ov2_py_free. */
OV2_API bool ov2_py_decode_image(const uint8_t *bytes, size_t size, ov2_image *image);
OV2_API void ov2_py_free(void *block);

typedef enum ov2_py_question {
    OV2_PY_RELATE = 0,
    OV2_PY_INTERSECTS = 1,
    OV2_PY_INTERIORS_MEET = 2,
    OV2_PY_DISTANCE = 3,
    OV2_PY_PENETRATION = 4,
    OV2_PY_SHARED_AREA = 5,
    OV2_PY_MANIFOLD = 6,
    OV2_PY_IMPACT = 7, /* its third operand is the move */
    OV2_PY_CAST = 8,   /* a shape, a start and a direction */
    OV2_PY_MOVED = 9,  /* a shape and a move */
    OV2_PY_BOUNDS = 10
} ov2_py_question;

enum {
    OV2_PY_OPERANDS = 3,
    OV2_PY_MOST_AXES = 64 /* as in NumPy */
};

/* Arrays that have been broadcast to one shape, of at least one axis. The answers are packed. */
typedef struct ov2_py_loop {
    const char *operands[OV2_PY_OPERANDS];
    ptrdiff_t strides[OV2_PY_OPERANDS][OV2_PY_MOST_AXES];
    size_t lengths[OV2_PY_MOST_AXES];
    size_t axes, count;
    char *answers;
    size_t answer_size;
} ov2_py_loop;

/* In these, *done is how many went well, and so the number of one that failed. */
OV2_API ov2_status ov2_py_answer(ov2_py_question question, const ov2_py_loop *loop, ov2_py_job *job,
                                 size_t *done);

/* Rings follow one another in `corners`, and polygons in `ring_sizes`. */
OV2_API ov2_status ov2_py_make_polygons(const ov2_vec2 *corners, const size_t *ring_sizes,
                                        const size_t *ring_counts, size_t count, ov2_shape *shapes,
                                        ov2_py_job *job, size_t *done, ov2_error *error);

/* The caller frees *pairs with ov2_py_free, after a failure too. */
OV2_API ov2_status ov2_py_query(const ov2_index *index, const ov2_shape *shapes, size_t count,
                                ov2_meeting meeting, ov2_pair **pairs, size_t *pair_count,
                                ov2_py_job *job, size_t *done, ov2_error *error);

/* False if the text is no shape. */
OV2_API bool ov2_py_parse_wkt(const char *text, ov2_shape *shape, ov2_error *error);

/* Frees the outlines of those that are polygons. */
OV2_API void ov2_py_free_outlines(const ov2_shape *shapes, size_t count);

typedef struct ov2_py_body {
    ov2_shape shape; /* it is moved in place */
    ov2_vec2 move;
    double weight, reach;
    bool pinned, unplaced;
} ov2_py_body;

/* *done is `count` if the fault is in no one body. */
OV2_API ov2_status ov2_py_separate(ov2_py_body *bodies, size_t count,
                                   const ov2_push_options *options, size_t *done, ov2_error *error);

static inline bool goes_on(ov2_py_job *job) {
    return !atomic_load_explicit(&job->cancelled, memory_order_relaxed);
}

#endif
