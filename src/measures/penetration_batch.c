/* Sorts each block of a batch by pairing, for the vector kernels. What they leave, and every other
 * kind of shape, gets a call of its own. */
#include "base/error.h"
#include "measures/pairs/pairs.h"

enum {
    /* A place in it fits a byte, and its shapes stay in the first cache between passes. */
    PAIRS_IN_A_BLOCK = 256,
    PAIRS_IN_A_WORD = 64,
    BOX_PAIRINGS = CIRCLE_AND_CIRCLE + 1
};

typedef struct sorted_block {
    size_t counts[BOX_PAIRINGS + 1];
    uint8_t places[BOX_PAIRINGS + 1][PAIRS_IN_A_BLOCK + MOST_LANES]; /* the last list is the rest */
} sorted_block;

/* For up to a word of shapes, a bit for each that is of the kind. */
static uint64_t find_kind(const ov2_shape *shapes, size_t count, ov2_shape_kind kind) {
    uint64_t found = 0;
    for (size_t i = count; i-- > 0;) {
        found = 2 * found + (shapes[i].kind == kind);
    }
    return found;
}

/* The same for the circles of a whole word, in fewer steps. False unless all the others are boxes.
 */
static bool find_circles_among_boxes(const ov2_shape *shapes, uint64_t *circles) {
    uint64_t found = 0, all = 0;
#pragma GCC unroll 16
    for (size_t i = PAIRS_IN_A_WORD; i-- > 0;) {
        unsigned is_circle = (unsigned)shapes[i].kind - OV2_BOX;
        found = 2 * found + is_circle;
        all |= is_circle;
    }
    *circles = found;
    return all <= 1;
}

typedef struct kind_bits {
    uint64_t boxes, circles;
} kind_bits;

static kind_bits find_kinds(const ov2_shape *shapes, size_t count) {
    uint64_t circles;
    return count == PAIRS_IN_A_WORD && find_circles_among_boxes(shapes, &circles)
               ? (kind_bits){~circles, circles}
               : (kind_bits){find_kind(shapes, count, OV2_BOX),
                             find_kind(shapes, count, OV2_CIRCLE)};
}

static void sort_block(const ov2_shape *a, const ov2_shape *b, size_t count, sorted_block *block) {
    memset(block->counts, 0, sizeof block->counts);
    for (size_t first = 0; first < count; first += PAIRS_IN_A_WORD) {
        size_t length = fewer(count - first, PAIRS_IN_A_WORD);
        kind_bits of_a = find_kinds(a + first, length), of_b = find_kinds(b + first, length);
        uint64_t known = (of_a.boxes | of_a.circles) & (of_b.boxes | of_b.circles);
        const uint64_t members[] = {of_a.boxes & of_b.boxes, of_a.boxes & of_b.circles,
                                    of_a.circles & of_b.boxes, of_a.circles & of_b.circles,
                                    ~known & UINT64_MAX >> (PAIRS_IN_A_WORD - length)};
        for (size_t list = 0; list <= BOX_PAIRINGS; list++) {
            uint8_t *end = block->places[list] + block->counts[list];
            for (uint64_t left = members[list]; left; left &= left - 1) {
                *end++ = (uint8_t)(first + (size_t)__builtin_ctzll(left));
            }
            block->counts[list] = (size_t)(end - block->places[list]);
        }
    }
}

/* Adds the pairs that are left undecided to the rest. */
static void run_kernel(const pair_kernel *chosen, box_list list, box_pairing kinds,
                       sorted_block *block) {
    uint8_t *places = block->places[kinds];
    size_t count = block->counts[kinds];
    if (count > 0) {
        memset(places + count, places[count - 1], MOST_LANES);
    }
    for (size_t first = 0; first < count; first += MOST_LISTED) {
        list.places = places + first;
        list.count = fewer(count - first, MOST_LISTED);
        uint32_t open = ~chosen->on_boxes(&list, kinds) & UINT32_MAX >> (MOST_LISTED - list.count);
        for (; open; open &= open - 1) {
            block->places[BOX_PAIRINGS][block->counts[BOX_PAIRINGS]++] =
                list.places[__builtin_ctz(open)];
        }
    }
}

/* The pairs of a block are not taken in order, so this looks for the first that is refused. */
static ov2_status fail_for_pair(const ov2_shape *a, const ov2_shape *b, size_t pair,
                                ov2_error *error) {
    ov2_status status;
    while ((status = ov2_penetration_of(&a[pair], &b[pair], &(ov2_penetration){0})) == OV2_OK) {
        pair++;
    }
    ov2_error cause;
    bool is_a = ov2_shape_check(&a[pair], &cause) != OV2_OK;
    if (is_a || ov2_shape_check(&b[pair], &cause) != OV2_OK) {
        return FAIL(error, status, "shape %s of pair %zu: %s", is_a ? "A" : "B", pair,
                    cause.message);
    }
    return FAIL(error, status, "pair %zu reaches beyond 1e75, or lies within 1e-75 of (0, 0)",
                pair);
}

ov2_status ov2_batch_penetration_on(const pair_kernel *chosen, const ov2_shape *a,
                                    const ov2_shape *b, size_t count, ov2_penetration *penetrations,
                                    ov2_error *error) {
    if (count > 0 && !(a && b && penetrations)) {
        return FAIL(error, OV2_ERROR_ARGUMENT, "the array for %s is NULL",
                    !a   ? "A"
                    : !b ? "B"
                         : "the answers");
    }
    for (size_t first = 0; first < count; first += PAIRS_IN_A_BLOCK) {
        sorted_block block;
        sort_block(a + first, b + first, fewer(count - first, PAIRS_IN_A_BLOCK), &block);
        for (int kinds = 0; kinds < BOX_PAIRINGS; kinds++) {
            run_kernel(chosen,
                       (box_list){a + first, b + first, .penetrations = penetrations + first},
                       (box_pairing)kinds, &block);
        }
        for (size_t k = 0; k < block.counts[BOX_PAIRINGS]; k++) {
            size_t i = first + block.places[BOX_PAIRINGS][k];
            if (ov2_penetration_of(&a[i], &b[i], &penetrations[i]) != OV2_OK) {
                return fail_for_pair(a, b, first, error);
            }
        }
    }
    return OV2_OK;
}

ov2_status ov2_batch_penetration(const ov2_shape *a, const ov2_shape *b, size_t count,
                                 ov2_penetration *penetrations, ov2_error *error) {
    return ov2_batch_penetration_on(fastest_pair_kernel(), a, b, count, penetrations, error);
}
