/* The rect index, against trying every pair. */
#include "index/rects.h"
#include "exact/orient.h"
#include "tests/support/hooks.h"
#include "tests/support/inputs.h"
#include "tests/support/unit.h"

#include <stdlib.h>

enum {
    CHECKED = 700,
    MOST = 40000
};

typedef enum layout {
    ALIKE,
    SPREAD,
    FEW_HUGE,
    FAR_CLUSTERS,
    STRAYS,
    ROW,
    COLUMN,
    DIAGONAL,
    TINY,
    VAST,
    SPARSE_LAYOUTS,
    LATTICE = SPARSE_LAYOUTS, /* points and lines that touch */
    ONE_SPOT,
    INFINITE,
    LAYOUTS
} layout;

static const ov2_allocator plain;
static rect rects[MOST];

static rect draw_rect(rng *random, layout kind, size_t i, size_t count) {
    double side = sqrt((double)count) * (kind == SPREAD ? 40 : 1.3), size = 1, unit = 1;
    ov2_vec2 at;
    at.x = random_real(random, -side / 2, side / 2);
    at.y = random_real(random, -side / 2, side / 2);
    switch (kind) {
    case SPREAD:
        size = pow(100, random_real(random, 0, 1));
        break;
    case FEW_HUGE:
        size = i < 4 ? side : 1;
        break;
    case FAR_CLUSTERS:
        at = plus(at, scaled((ov2_vec2){1e14, -1e13}, (double)(i % 3)));
        break;
    case STRAYS:
        at = scaled(at, i % 50 ? 1 : 1e200);
        break;
    case ROW:
    case COLUMN:
    case DIAGONAL:
        at = scaled((ov2_vec2){kind != COLUMN, kind != ROW}, at.x * side);
        break;
    case TINY:
    case VAST:
        unit = kind == TINY ? 0x1p-1065 : 0x1.8p1023 / (side / 2 + 2);
        break;
    case LATTICE:
        at = (ov2_vec2){floor(at.x / 2), floor(at.y / 2)};
        return (rect){at, plus(at, (ov2_vec2){i % 3 == 0, i % 4 == 0})};
    case ONE_SPOT:
        return (rect){{3, -0.0}, {3, 0}};
    case INFINITE:
        return (rect){{i % 5 ? at.x : -INFINITY, at.y}, {at.x + 1, i % 7 ? at.y + 1 : INFINITY}};
    default:
        break;
    }
    ov2_vec2 extent;
    extent.x = size * random_real(random, 0.5, 1.5);
    extent.y = size * random_real(random, 0.5, 1.5);
    return (rect){scaled(at, unit), scaled(plus(at, extent), unit)};
}

static void draw_rects(rng *random, layout kind, size_t count) {
    for (size_t i = 0; i < count; i++) {
        rects[i] = draw_rect(random, kind, i, count);
    }
}

static bool overlap(rect a, rect b) {
    return !(a.high.x < b.low.x || b.high.x < a.low.x || a.high.y < b.low.y || b.high.y < a.low.y);
}

static bool segment_meets(ov2_vec2 from, ov2_vec2 to, rect box) {
    if (!overlap(box, rect_with((rect){from, from}, to))) {
        return false;
    }
    int sides = orient(from, to, box.low) + orient(from, to, box.high) +
                orient(from, to, (ov2_vec2){box.low.x, box.high.y}) +
                orient(from, to, (ov2_vec2){box.high.x, box.low.y});
    return abs(sides) < 4;
}

static void check_pairs(const rect_index *index) {
    static bool given[CHECKED][CHECKED];
    memset(given, 0, index->count * sizeof given[0]);
    pair_list pairs = {0};
    assert_true(ov2_rects_pairs(&plain, index, &pairs));
    for (size_t i = 0; i < pairs.count; i++) {
        given[pairs.items[i].a][pairs.items[i].b] = true;
    }
    size_t expected = 0, missed = 0;
    for (size_t a = 0; a < index->count; a++) {
        for (size_t b = a + 1; b < index->count; b++) {
            bool meet = overlap(rects[a], rects[b]);
            expected += meet;
            missed += meet && !given[a][b];
        }
    }
    assert_int_equal(missed, 0);
    assert_int_equal(pairs.count, expected);
    free(pairs.items);
}

static size_t drain(rect_cursor *cursor, bool given[MOST]) {
    memset(given, 0, cursor->index->count);
    uint32_t found[RECT_BATCH];
    size_t total = 0;
    for (size_t count; (count = ov2_cursor_next(cursor, found)) > 0; total += count) {
        for (size_t i = 0; i < count; i++) {
            assert_false(given[found[i]]);
            given[found[i]] = true;
        }
    }
    return total;
}

/* Between corners of the rects themselves, so that much only touches. */
static void check_queries(const rect_index *index, rng *random, bool finite) {
    static bool given[MOST];
    for (int round = 0; round < 6; round++) {
        ov2_vec2 from = rects[random_below(&random->state, index->count)].low;
        ov2_vec2 to = round == 0 ? from : rects[random_below(&random->state, index->count)].high;
        rect area = rect_with((rect){from, from}, to);
        rect_cursor cursor;
        ov2_rects_in(index, area, &cursor);
        drain(&cursor, given);
        size_t wrong = 0;
        for (size_t i = 0; i < index->count; i++) {
            wrong += given[i] != overlap(area, rects[i]);
        }
        if (finite) {
            ov2_rects_along(index, from, to, &cursor);
            drain(&cursor, given);
            for (size_t i = 0; i < index->count; i++) {
                wrong += !given[i] && segment_meets(from, to, rects[i]);
            }
        }
        assert_int_equal(wrong, 0);
    }
}

TEST(every_layout_at_every_size) {
    static const size_t counts[] = {CHECKED, 1, 2, 3, 4, 5, 8, 12, 13, 17, 40, 64, 150};
    rng random = {1};
    rect_index index = {0};
    for (layout kind = 0; kind < LAYOUTS; kind++) {
        for (size_t i = 0; i < COUNT_OF(counts); i++) {
            draw_rects(&random, kind, counts[i]);
            assert_true(ov2_rects_set(&plain, &index, rects, counts[i]));
            check_pairs(&index);
            check_queries(&index, &random, kind != INFINITE);
        }
    }
    ov2_rects_free(&plain, &index);
}

TEST(numbers_that_defeat_floating_point) {
    rng random = {2};
    rect_index index = {0};
    for (family kind = 0; kind < FAMILY_COUNT; kind++) {
        for (size_t i = 0; i < 200; i++) {
            ov2_vec2 ends[2];
            draw_points(&random, kind, OV2_DOUBLE, ends, 2);
            rects[i] = rect_around(ends, i % 8 ? 1 : 2);
        }
        assert_true(ov2_rects_set(&plain, &index, rects, 200));
        check_pairs(&index);
        check_queries(&index, &random, true);
    }
    ov2_rects_free(&plain, &index);
}

TEST(sparse_layouts_take_few_steps) {
    rng random = {3};
    rect_index index = {0};
    for (layout kind = 0; kind < SPARSE_LAYOUTS; kind++) {
        draw_rects(&random, kind, MOST);
        assert_true(ov2_rects_set(&plain, &index, rects, MOST));
        rect_sweep sweep = {0};
        while (!sweep_is_over(&index, &sweep)) {
            ov2_pair pairs[RECT_BATCH];
            ov2_sweep_next(&index, &sweep, pairs);
        }
        assert_in_range(sweep.steps / MOST, 1, kind == COLUMN ? 20 : 6);
    }
    ov2_rects_free(&plain, &index);
}

TEST(a_diagonal_segment_finds_little_of_its_box) {
    static bool given[MOST];
    rect_index index = {0};
    draw_rects(&(rng){4}, ALIKE, MOST);
    assert_true(ov2_rects_set(&plain, &index, rects, MOST));
    rect_cursor cursor;
    ov2_rects_along(&index, (ov2_vec2){130, -130}, (ov2_vec2){-130, 130}, &cursor);
    assert_in_range(drain(&cursor, given), 200, MOST / 20);
    ov2_rects_free(&plain, &index);
}

TEST(as_many_rects_again_need_no_more_memory) {
    ledger book = {0};
    ov2_allocator counted = counting_allocator(&book);
    rect_index index = {0};
    size_t warm = 0;
    for (layout kind = 0; kind < LAYOUTS; kind++) {
        draw_rects(&(rng){5}, kind, CHECKED);
        assert_true(ov2_rects_set(&counted, &index, rects, CHECKED));
        warm = kind == 0 ? book.requests : warm;
    }
    assert_int_equal(book.requests, warm);
    ov2_rects_free(&counted, &index);
    assert_int_equal(book.live_blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layout_at_every_size),
        cmocka_unit_test(numbers_that_defeat_floating_point),
        cmocka_unit_test(sparse_layouts_take_few_steps),
        cmocka_unit_test(a_diagonal_segment_finds_little_of_its_box),
        cmocka_unit_test(as_many_rects_again_need_no_more_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
