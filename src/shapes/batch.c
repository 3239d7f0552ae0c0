/* Runs batches through a kernel, a block at a time, and decides exactly the pairs that its filter
 * leaves undecided. */
#include "base/error.h"
#include "shapes/figure.h"
#include "shapes/kernel.h"
#include "shapes/shape.h"

/* A multiple of every kernel's lanes, and small enough for the stack of a worker thread. */
enum {
    BLOCK = 64,       /* and the bits in a word */
    LONG_BLOCK = 1024 /* where nothing is copied */
};

typedef struct job {
    const kernel *chosen;
    const ov2_batch *batches[2];
    question asked;
    uint8_t *answers;
    ov2_error *error;
} job;

static const char *const batch_names[2] = {"A", "B"};

static ov2_status check_batch(const ov2_batch *batch, const char *name, ov2_error *error) {
    if (!batch || (batch->count > 0 && (!batch->x || !batch->y))) {
        return FAIL(error, OV2_ERROR_ARGUMENT, "batch %s, or its x or y, is NULL", name);
    }
    if (!is_simplex_kind(batch->kind) || (unsigned)batch->type > OV2_FLOAT) {
        return FAIL(error, OV2_ERROR_ARGUMENT,
                    "batch %s must hold points, segments or triangles, of floats or doubles", name);
    }
    if (batch->stride < number_size(batch->type)) {
        return FAIL(error, OV2_ERROR_ARGUMENT,
                    "batch %s: a stride of %zu bytes is less than one number", name, batch->stride);
    }
    for (size_t i = 0; batch->indices && i < batch->count * batch->kind; i++) {
        if (batch->indices[i] >= batch->vertex_count) {
            return FAIL(error, OV2_ERROR_ARGUMENT,
                        "batch %s, shape %zu: index %zu is not below the vertex count, %zu", name,
                        i / batch->kind, (size_t)batch->indices[i], batch->vertex_count);
        }
    }
    return OV2_OK;
}

ALWAYS_INLINE ov2_vec2 load_vertex(const ov2_batch *batch, size_t corner) {
    size_t offset = (batch->indices ? batch->indices[corner] : corner) * batch->stride;
    return (ov2_vec2){load_number((const char *)batch->x + offset, batch->type),
                      load_number((const char *)batch->y + offset, batch->type)};
}

static void load_shape(const ov2_batch *batch, size_t shape, ov2_vec2 *corners) {
    size_t first = batch->count == 1 ? 0 : shape * batch->kind;
    for (size_t c = 0; c < (size_t)batch->kind; c++) {
        corners[c] = load_vertex(batch, first + c);
    }
}

static ov2_status settle(const job *work, size_t pair) {
    simplex shapes[2];
    for (int side = 0; side < 2; side++) {
        const ov2_batch *batch = work->batches[side];
        ov2_shape shape = {.kind = batch->kind};
        load_shape(batch, pair, shape.as.corners);
        if (check_simplex(&shape) != OV2_OK) {
            return FAIL(work->error, OV2_ERROR_NOT_FINITE,
                        "batch %s, shape %zu: a coordinate is NaN or infinite", batch_names[side],
                        batch->count == 1 ? 0 : pair);
        }
        shapes[side] = ov2_simplex(shape.as.corners, (int)shape.kind);
    }
    work->answers[pair] = answer_from(ov2_simplex_relation(&shapes[0], &shapes[1]), work->asked);
    return OV2_OK;
}

static bool lies_ready(const ov2_batch *batch, ov2_number_type type) {
    return !batch->indices && batch->type == type;
}

/* The triangles where they lie if a filter for `type` can read them there, else copied. */
static triangle_run run_of(const ov2_batch *batch, size_t first, size_t count, ov2_number_type type,
                           ov2_vec2 *copies) {
    if (lies_ready(batch, type)) {
        size_t step = batch->count == 1 ? 0 : 3 * batch->stride;
        return (triangle_run){(const char *)batch->x + first * step,
                              (const char *)batch->y + first * step, batch->stride, step};
    }
    for (size_t i = 0; i < count; i++) {
        load_shape(batch, first + i, copies + 3 * i);
    }
    return packed_run(copies);
}

static filter choose_filter(const job *work, size_t count, ov2_number_type *type) {
    const ov2_batch *a = work->batches[0], *b = work->batches[1];
    const kernel *chosen = work->chosen;
    bool plain_floats = a->type == OV2_FLOAT && b->type == OV2_FLOAT && !a->indices && !b->indices;
    if (plain_floats && chosen->on_floats.run && count >= chosen->on_floats.lanes) {
        *type = OV2_FLOAT;
        return chosen->on_floats;
    }
    *type = OV2_DOUBLE;
    return count >= chosen->on_doubles.lanes ? chosen->on_doubles : ov2_kernel_portable.on_doubles;
}

/* Filters as many of the pairs as fill whole vectors, and sets the count to that number. Returns
 * whether any is left open. */
static bool filter_block(const job *work, size_t first, size_t *count) {
    if (work->batches[0]->kind != OV2_TRIANGLE || work->batches[1]->kind != OV2_TRIANGLE) {
        memset(work->answers + first, UNDECIDED, *count);
        return true;
    }
    ov2_number_type type;
    filter chosen = choose_filter(work, *count, &type);
    bool in_place = lies_ready(work->batches[0], type) && lies_ready(work->batches[1], type);
    *count = fewer(*count, in_place ? LONG_BLOCK : BLOCK) & ~(chosen.lanes - 1);
    assert(*count > 0 && *count % chosen.lanes == 0);
    ov2_vec2 copies[2][3 * BLOCK];
    triangle_run a = run_of(work->batches[0], first, *count, type, copies[0]);
    triangle_run b = run_of(work->batches[1], first, *count, type, copies[1]);
    return chosen.run(&a, &b, *count, work->asked, work->answers + first);
}

/* Adds to `settled` the number of pairs that the filters left open. */
static ov2_status run_job(const job *work, size_t pairs, size_t *settled) {
    for (size_t first = 0, count; first < pairs; first += count) {
        count = fewer(pairs - first, LONG_BLOCK);
        if (!filter_block(work, first, &count)) {
            continue;
        }
        for (size_t pair = first; pair < first + count; pair++) {
            if (!(work->answers[pair] & UNDECIDED)) {
                continue;
            }
            ++*settled;
            ov2_status status = settle(work, pair);
            if (status != OV2_OK) {
                return status;
            }
        }
    }
    return OV2_OK;
}

ov2_status ov2_batch_ask(const kernel *chosen, const ov2_batch *a, const ov2_batch *b,
                         question asked, uint8_t *answers, ov2_error *error) {
    ov2_status status = check_batch(a, batch_names[0], error);
    if (status != OV2_OK || (status = check_batch(b, batch_names[1], error)) != OV2_OK) {
        return status;
    }
    if (a->count != b->count && a->count != 1 && b->count != 1) {
        return FAIL(error, OV2_ERROR_ARGUMENT, "batch A has %zu shapes but batch B has %zu",
                    a->count, b->count);
    }
    size_t pairs = a->count == 1 ? b->count : a->count;
    if (pairs > 0 && !answers) {
        return FAIL(error, OV2_ERROR_ARGUMENT, "the array for the answers is NULL");
    }
    return run_job(&(job){chosen, {a, b}, asked, answers, error}, pairs, &(size_t){0});
}

/* With no branch on the points. Returns a bit for each that is near an edge or not finite. */
ALWAYS_INLINE uint64_t read_cells(const placed_polygon *placed, bool is_turned,
                                  const ov2_batch *points, size_t first, size_t count,
                                  uint8_t *restrict states) {
    const raster *cells = &placed->outline->cells;
    uint64_t open = 0;
    for (size_t i = first + count; i-- > first;) {
        ov2_vec2 point = load_vertex(points, i);
        size_t cell = is_turned ? cell_under(placed, point)
                                : cell_at(cells, minus(point, placed->place.origin));
        uint8_t state = states[i] = cells->states[cell];
        open = 2 * open + ((state & CELL_HAS_EDGE) | !(fabs(point.x + point.y) < INFINITY));
    }
    return open;
}

/* Locates what it can of up to BLOCK points, and returns a bit for each that is left. */
static uint64_t locate_by_cells(const figure *shape, const ov2_batch *points, size_t first,
                                size_t count, uint8_t *restrict locations) {
    assert(count >= 1 && count <= BLOCK);
    if (shape->kind != FIGURE_POLYGON || !shape->polygon.has_cells) {
        return UINT64_MAX >> (BLOCK - count);
    }
    /* Each call is compiled for what is known at it. */
    if (points->indices || !same_point(shape->polygon.place.axis, (ov2_vec2){1, 0})) {
        return read_cells(&shape->polygon, true, points, first, count, locations);
    }
    if (points->type == OV2_FLOAT) {
        return read_cells(&shape->polygon, false, points, first, count, locations);
    }
    return read_cells(&shape->polygon, false, points, first, count, locations);
}

ov2_status ov2_batch_locate(const ov2_shape *shape, const ov2_batch *points, uint8_t *locations,
                            ov2_error *error) {
    figure made;
    ov2_status status = ov2_figure(shape, &made, error);
    if (status != OV2_OK || (status = check_batch(points, "of points", error)) != OV2_OK) {
        return status;
    }
    if (points->kind != OV2_POINT || (points->count > 0 && !locations)) {
        return FAIL(error, OV2_ERROR_ARGUMENT,
                    "the batch must hold points, and the array for the answers must not be NULL");
    }
    bool plain = is_plainly_placed(shape, 0);
    for (size_t first = 0; first < points->count; first += BLOCK) {
        size_t count = fewer(points->count - first, BLOCK);
        for (uint64_t open = locate_by_cells(&made, points, first, count, locations); open;
             open &= open - 1) {
            size_t i = first + (size_t)__builtin_ctzll(open);
            ov2_vec2 point = load_vertex(points, i);
            if (!is_finite_point(point)) {
                return FAIL(error, OV2_ERROR_NOT_FINITE, "point %zu is NaN or infinite", i);
            }
            locations[i] = (uint8_t)(plain ? ov2_locate_plainly(shape, point.x, point.y)
                                           : ov2_figure_locate(&made, point));
        }
    }
    return OV2_OK;
}

size_t ov2_packed_interiors_meet(const ov2_vec2 *a, const ov2_vec2 *b, size_t count,
                                 uint8_t *answers) {
    ov2_batch first = {OV2_TRIANGLE, OV2_DOUBLE, count, &a->x, &a->y, sizeof *a, NULL, 0};
    ov2_batch second = {OV2_TRIANGLE, OV2_DOUBLE, count, &b->x, &b->y, sizeof *b, NULL, 0};
    size_t settled = 0;
    run_job(&(job){ov2_usable_kernel(0), {&first, &second}, ASK_INTERIORS_MEET, answers, NULL},
            count, &settled);
    return settled;
}

ov2_status ov2_batch_relate(const ov2_batch *a, const ov2_batch *b, uint8_t *relations,
                            ov2_error *error) {
    return ov2_batch_ask(ov2_usable_kernel(0), a, b, ASK_RELATION, relations, error);
}

ov2_status ov2_batch_intersects(const ov2_batch *a, const ov2_batch *b, uint8_t *answers,
                                ov2_error *error) {
    return ov2_batch_ask(ov2_usable_kernel(0), a, b, ASK_INTERSECTS, answers, error);
}

ov2_status ov2_batch_interiors_meet(const ov2_batch *a, const ov2_batch *b, uint8_t *answers,
                                    ov2_error *error) {
    return ov2_batch_ask(ov2_usable_kernel(0), a, b, ASK_INTERIORS_MEET, answers, error);
}
