/* The public index: the rect index is its broad phase, and the shapes' exact tests its narrow
 * phase. */
#include "base/error.h"
#include "index/block_pool.h"
#include "index/shape_set.h"
#include "shapes/shape.h"

struct ov2_index {
    ov2_allocator allocator;
    LIST(rect) boxes;
    LIST(uint8_t) forms;
    LIST(corner_trio) corners;
    LIST(figure) figures;
    bool all_corners;
    rect_index rects;
    pair_list pairs;
    block_pool scratch;
};

/* Work, in steps of the sweep, beyond which boxes are not telling the shapes apart. */
enum {
    WORK_OF_A_TEST = 4,
    WORK_FOR_A_SHAPE = 128,
    WORK_FOR_A_PAIR = 32
};

ov2_status ov2_index_create(const ov2_allocator *allocator, ov2_index **index) {
    if (!index) {
        return OV2_ERROR_ARGUMENT;
    }
    ov2_allocator chosen = allocator ? *allocator : (ov2_allocator){0};
    *index = ALLOCATE_ZEROED(&chosen, ov2_index, 1);
    if (!*index) {
        return OV2_ERROR_MEMORY;
    }
    (*index)->allocator = chosen;
    (*index)->scratch.source = &(*index)->allocator;
    return OV2_OK;
}

void ov2_index_free(ov2_index *index) {
    if (!index) {
        return;
    }
    ov2_allocator allocator = index->allocator;
    ov2_release(&allocator, index->boxes.items);
    ov2_release(&allocator, index->forms.items);
    ov2_release(&allocator, index->corners.items);
    ov2_release(&allocator, index->figures.items);
    ov2_release(&allocator, index->pairs.items);
    ov2_rects_free(&allocator, &index->rects);
    ov2_block_pool_free(&index->scratch);
    ov2_release(&allocator, index);
}

static shape_set shapes_of(const ov2_index *index) {
    return (shape_set){index->rects.count,   index->boxes.items,   index->forms.items,
                       index->corners.items, index->figures.items, index->all_corners};
}

ALWAYS_INLINE bool store_as_rect(const ov2_shape *shape, shape_set set, size_t which) {
    if (shape->kind != OV2_BOX || shape->as.box.degrees != 0) {
        return false;
    }
    ov2_vec2 center = shape->as.box.center, half = scaled(shape->as.box.size, 0.5);
    rect box = {minus(center, half), plus(center, half)};
    ov2_vec2 size = minus(box.high, box.low);
    set.forms[which] = AS_RECT;
    set.boxes[which] = box;
    return size.x > 0 && size.y > 0 && size.x + size.y < INFINITY;
}

/* False if the shape is not valid. */
ALWAYS_INLINE bool store(const ov2_shape *shape, shape_set set, size_t which) {
    set.forms[which] = is_simplex_kind(shape->kind) ? AS_CORNERS : AS_FIGURE;
    if (!is_simplex_kind(shape->kind)) {
        if (ov2_figure(shape, &set.figures[which], NULL) != OV2_OK) {
            return false;
        }
        set.boxes[which] = set.figures[which].box;
        return true;
    }
    const ov2_vec2 *given = shape->as.corners;
    ov2_vec2 a = given[0], b = given[shape->kind > OV2_POINT], c = given[shape->kind - 1];
    set.corners[which] = (corner_trio){{a, b, c}};
    set.boxes[which] = rect_with(rect_with((rect){a, a}, b), c);
    ov2_vec2 zero_if_finite = plus(plus(scaled(a, 0), scaled(b, 0)), scaled(c, 0));
    return zero_if_finite.x == zero_if_finite.y;
}

ov2_status ov2_index_set(ov2_index *index, const ov2_shape *shapes, size_t count,
                         ov2_error *error) {
    if (!index) {
        return FAIL(error, OV2_ERROR_ARGUMENT, "the index is NULL");
    }
    const ov2_allocator *allocator = &index->allocator;
    ov2_rects_set(allocator, &index->rects, NULL, 0);
    if (count > 0 && !shapes) {
        return FAIL(error, OV2_ERROR_ARGUMENT, "the array of shapes is NULL");
    }
    if (count > MOST_RECTS) {
        return FAIL(error, OV2_ERROR_LIMIT, "%zu shapes are more than an index holds, which is %zu",
                    count, (size_t)MOST_RECTS);
    }
    if (!RESERVE(allocator, &index->boxes, count) || !RESERVE(allocator, &index->forms, count)) {
        return fail_for_memory(error);
    }
    shape_set set = shapes_of(index);
    bool all_corners = true;
    for (size_t i = 0; i < count; i++) {
        bool has_corners = is_simplex_kind(shapes[i].kind);
        all_corners &= has_corners;
        if (store_as_rect(&shapes[i], set, i)) {
            continue;
        }
        if (has_corners ? !RESERVE(allocator, &index->corners, count)
                        : !RESERVE(allocator, &index->figures, count)) {
            return fail_for_memory(error);
        }
        set.corners = index->corners.items;
        set.figures = index->figures.items;
        if (!store(&shapes[i], set, i)) {
            ov2_error cause = {0};
            ov2_status status = ov2_shape_check(&shapes[i], &cause);
            return FAIL(error, status, "shape %zu: %s", i, cause.message);
        }
    }
    index->all_corners = all_corners;
    bool built = ov2_rects_set(allocator, &index->rects, index->boxes.items, count);
    return built ? OV2_OK : fail_for_memory(error);
}

static ov2_status check_meeting(ov2_meeting meeting, question *asked, ov2_error *error) {
    *asked = meeting == OV2_INTERIORS ? ASK_INTERIORS_MEET : ASK_INTERSECTS;
    if ((unsigned)meeting > OV2_INTERIORS) {
        return FAIL(error, OV2_ERROR_ARGUMENT,
                    "the meeting must be OV2_ANY_POINT or OV2_INTERIORS");
    }
    return OV2_OK;
}

static void look_around(const rect_index *among, const shape_set *set, size_t which,
                        rect_cursor *cursor) {
    const ov2_vec2 *at = set->forms[which] == AS_CORNERS ? set->corners[which].at : NULL;
    if (at && same_point(at[1], at[2])) {
        ov2_rects_along(among, at[0], at[1], cursor);
    } else {
        ov2_rects_in(among, set->boxes[which], cursor);
    }
}

/* Proposes pairs: by a sweep within one index, or by a query for each shape of the smaller. */
typedef struct proposer {
    const rect_index *among;
    const shape_set *seekers; /* NULL for a sweep */
    bool seekers_are_b;
    size_t started;
    rect_cursor cursor;
    rect_sweep sweep;
    bool over;
} proposer;

static size_t propose(proposer *from, ov2_pair pairs[RECT_BATCH]) {
    if (!from->seekers) {
        size_t count = ov2_sweep_next(from->among, &from->sweep, pairs);
        from->over = sweep_is_over(from->among, &from->sweep);
        return count;
    }
    uint32_t found[RECT_BATCH];
    size_t count;
    while ((count = ov2_cursor_next(&from->cursor, found)) == 0 &&
           from->started < from->seekers->count) {
        look_around(from->among, from->seekers, from->started++, &from->cursor);
    }
    uint32_t seeker = (uint32_t)from->started - 1;
    for (size_t i = 0; i < count; i++) {
        pairs[i] =
            from->seekers_are_b ? (ov2_pair){found[i], seeker} : (ov2_pair){seeker, found[i]};
    }
    from->over = count == 0;
    return count;
}

static bool find_pairs(ov2_index *index, const ov2_index *other, question asked) {
    shape_set a = shapes_of(index), b = shapes_of(other ? other : index);
    inquiry about = {&a, &b, asked};
    proposer from = {.among = &index->rects, .seekers = other ? &b : NULL, .seekers_are_b = true};
    if (other && a.count < b.count) {
        from = (proposer){.among = &other->rects, .seekers = &a};
    }
    pair_list *pairs = &index->pairs;
    pairs->count = 0;
    uint64_t tests = 0, allowed = (uint64_t)WORK_FOR_A_SHAPE * (a.count + (other ? b.count : 0));
    while (!from.over) {
        if (from.sweep.steps + WORK_OF_A_TEST * tests >
            allowed + WORK_FOR_A_PAIR * (uint64_t)pairs->count) {
            ov2_allocator scratch = ov2_pool_allocator(&index->scratch);
            return ov2_search_shapes(&scratch, &about, !other, &index->allocator, pairs);
        }
        if (!RESERVE(&index->allocator, pairs, pairs->count + PAIRS_AT_ONCE)) {
            return false;
        }
        size_t count = 0;
        for (int batch = 0; batch < PAIRS_AT_ONCE / RECT_BATCH && !from.over; batch++) {
            count += propose(&from, pairs->items + pairs->count + count);
        }
        pairs->count += ov2_keep_meeting(&about, pairs->items + pairs->count, count);
        tests += count;
    }
    return true;
}

ov2_status ov2_index_pairs(ov2_index *index, const ov2_index *other, ov2_meeting meeting,
                           const ov2_pair **pairs, size_t *count, ov2_error *error) {
    if (!index || !pairs || !count) {
        return FAIL(error, OV2_ERROR_ARGUMENT, "the index, or a place for the answer, is NULL");
    }
    *pairs = NULL;
    *count = 0;
    question asked;
    ov2_status status = check_meeting(meeting, &asked, error);
    if (status != OV2_OK) {
        return status;
    }
    if (!find_pairs(index, other, asked)) {
        return fail_for_memory(error);
    }
    *pairs = index->pairs.items;
    *count = index->pairs.count;
    return OV2_OK;
}

ov2_status ov2_index_query(const ov2_index *index, const ov2_shape *shape, ov2_meeting meeting,
                           uint32_t *found, size_t capacity, size_t *count, ov2_error *error) {
    if (!index || !shape || !count || (capacity > 0 && !found)) {
        return FAIL(error, OV2_ERROR_ARGUMENT,
                    "the index, the shape or a place for the answer is NULL");
    }
    *count = 0;
    rect box;
    uint8_t form;
    corner_trio corners;
    figure whole;
    shape_set all = shapes_of(index),
              one = {1, &box, &form, &corners, &whole, is_simplex_kind(shape->kind)};
    inquiry about = {.a = &all, .b = &one};
    ov2_status status = check_meeting(meeting, &about.asked, error);
    if (status != OV2_OK) {
        return status;
    }
    if (!store_as_rect(shape, one, 0) && !store(shape, one, 0)) {
        return ov2_shape_check(shape, error);
    }
    for (proposer from = {&index->rects, &one, .seekers_are_b = true}; !from.over;) {
        ov2_pair pairs[RECT_BATCH];
        size_t kept = ov2_keep_meeting(&about, pairs, propose(&from, pairs));
        for (size_t i = 0; i < kept && *count + i < capacity; i++) {
            found[*count + i] = pairs[i].a;
        }
        *count += kept;
    }
    return OV2_OK;
}
