/* Asks one question of each element of broadcast arrays. */
#include "bindings/python/native/native.h"
#include "overlap2d/geometry.h"

#include <math.h>

static ov2_status relate(const ov2_shape *a, const ov2_shape *b, uint8_t *out) {
    ov2_relation relation = OV2_DISJOINT;
    ov2_status status = ov2_relate(a, b, &relation);
    *out = (uint8_t)relation;
    return status;
}

static ov2_status move(const ov2_shape *shape, ov2_vec2 by, ov2_shape *out) {
    *out = ov2_shape_moved(shape, by);
    return isfinite(by.x) && isfinite(by.y) ? OV2_OK : OV2_ERROR_NOT_FINITE;
}

static ov2_vec2 vector_at(const void *place) {
    return *(const ov2_vec2 *)place;
}

static ov2_status answer(ov2_py_question question, const void *a, const void *b, const void *c,
                         void *out) {
    switch (question) {
    case OV2_PY_RELATE:
        return relate(a, b, out);
    case OV2_PY_INTERSECTS:
        return ov2_intersects(a, b, out);
    case OV2_PY_INTERIORS_MEET:
        return ov2_interiors_meet(a, b, out);
    case OV2_PY_DISTANCE:
        return ov2_distance_of(a, b, out);
    case OV2_PY_PENETRATION:
        return ov2_penetration_of(a, b, out);
    case OV2_PY_SHARED_AREA:
        return ov2_shared_area_of(a, b, out);
    case OV2_PY_MANIFOLD:
        return ov2_manifold_of(a, b, out);
    case OV2_PY_IMPACT:
        return ov2_impact_of(a, vector_at(c), b, out);
    case OV2_PY_CAST:
        return ov2_cast_ray(a, vector_at(b), vector_at(c), out);
    case OV2_PY_MOVED:
        return move(a, vector_at(b), out);
    case OV2_PY_BOUNDS:
        return ov2_shape_bounds(a, out, (ov2_vec2 *)out + 1);
    }
    return OV2_ERROR_ARGUMENT;
}

/* Counts like an odometer, with the last axis fastest. */
static void advance(const ov2_py_loop *loop, size_t *places, ptrdiff_t *offsets) {
    for (size_t axis = loop->axes; axis-- > 0;) {
        bool wraps = ++places[axis] == loop->lengths[axis];
        ptrdiff_t steps = wraps ? 1 - (ptrdiff_t)loop->lengths[axis] : 1;
        for (int i = 0; i < OV2_PY_OPERANDS; i++) {
            offsets[i] += steps * loop->strides[i][axis];
        }
        if (!wraps) {
            return;
        }
        places[axis] = 0;
    }
}

ov2_status ov2_py_answer(ov2_py_question question, const ov2_py_loop *loop, ov2_py_job *job,
                         size_t *done) {
    size_t places[OV2_PY_MOST_AXES] = {0};
    ptrdiff_t offsets[OV2_PY_OPERANDS] = {0};
    const char *const *operands = loop->operands;
    for (size_t i = 0; i < loop->count; i++) {
        ov2_status status =
            goes_on(job) ? answer(question, operands[0] + offsets[0], operands[1] + offsets[1],
                                  operands[2] + offsets[2], loop->answers + i * loop->answer_size)
                         : OV2_ERROR_CANCELLED;
        if (status != OV2_OK) {
            *done = i;
            return status;
        }
        advance(loop, places, offsets);
    }
    *done = loop->count;
    return OV2_OK;
}
