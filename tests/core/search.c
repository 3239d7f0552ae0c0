/* The pair search, against trying every pair. */
#include "base/union_find.h"
#include "index/triangles.h"
#include "tests/support/crowds.h"
#include "tests/support/hooks.h"
#include "tests/support/inputs.h"
#include "tests/support/unit.h"

#include <stdlib.h>

enum {
    MOST = 40000
};

static meter unwatched;
static const host plain_host = {.meter = &unwatched};
static ov2_vec2 corners[3 * MOST];
static aabb boxes[MOST];
static uint32_t labels[MOST];

static void set_box(size_t i) {
    boxes[i] = aabb_of_rect(rect_around(corners + 3 * i, 3));
}

static void make_crowd(crowd_kind kind, size_t first, size_t count, double scale) {
    for (size_t i = 0; i < count; i++) {
        for (size_t c = 0; c < 3; c++) {
            corners[3 * (first + i) + c] = scaled(crowd_corner(kind, count, i, c), scale);
        }
        set_box(first + i);
    }
}

static key_list try_every_pair(size_t count, const uint32_t *by) {
    key_list pairs = {0};
    static uint8_t meets[MOST];
    for (uint32_t a = 0; a < count; a++) {
        const ov2_vec2 *at = corners + 3 * (size_t)a;
        ov2_batch one = {OV2_TRIANGLE, OV2_DOUBLE, 1, &at->x, &at->y, .stride = sizeof *at},
                  rest = one;
        rest.count = count - a;
        assert_int_equal(ov2_batch_interiors_meet(&one, &rest, meets, NULL), OV2_OK);
        for (uint32_t b = a + 1; b < count; b++) {
            if (meets[b - a] && (!by || by[a] != by[b])) {
                assert_true(PUSH(&plain_host.allocator, &pairs, make_key(a, b)));
            }
        }
    }
    return pairs;
}

static key_list search(const host *lent, search_query query) {
    search_items items = ov2_triangle_items(corners, boxes);
    key_list pairs = {0};
    assert_true(ov2_search(lent, &items, &query, &pairs));
    return pairs;
}

static void assert_same_pairs(key_list a, key_list b) {
    assert_int_equal(a.count, b.count);
    assert_memory_equal(a.items, b.items, a.count * sizeof *a.items);
}

static uint32_t *components_of(key_list pairs, size_t count) {
    uint32_t *sets = sets_create(&plain_host.allocator, count);
    for (size_t i = 0; i < pairs.count; i++) {
        sets_join(sets, key_group(pairs.items[i]), key_member(pairs.items[i]));
    }
    sets_number(sets, count);
    return sets;
}

static void check_against_every_pair(size_t count, const uint32_t *by) {
    key_list expected = try_every_pair(count, by);
    key_list every = search(&plain_host, (search_query){NULL, count, by, true});
    key_list enough = search(&plain_host, (search_query){NULL, count, by, false});
    assert_same_pairs(every, expected);
    size_t matched = 0;
    for (size_t i = 0; i < expected.count && matched < enough.count; i++) {
        matched += expected.items[i] == enough.items[matched];
    }
    assert_int_equal(matched, enough.count);
    uint32_t *wanted = components_of(expected, count), *found = components_of(enough, count);
    assert_memory_equal(found, wanted, count * sizeof *found);
    free(wanted);
    free(found);
    free(expected.items);
    free(every.items);
    free(enough.items);
}

TEST(each_crowd_under_each_other) {
    rng random = {9};
    for (crowd_kind under = 0; under < CROWD_KINDS; under++) {
        for (crowd_kind over = 0; over < CROWD_KINDS; over++) {
            size_t lower = (size_t)random_int(&random, 300, 600);
            size_t upper = (size_t)random_int(&random, 3, 400);
            make_crowd(under, 0, lower, 1);
            make_crowd(over, lower, upper, random_real(&random, 0.2, 1));
            int scheme = random_int(&random, 0, 2);
            for (size_t i = 0; i < lower + upper; i++) {
                labels[i] = scheme == 0 ? i < lower : scheme == 1 ? (uint32_t)i % 3 : i % 50 == 0;
            }
            check_against_every_pair(lower + upper, NULL);
            check_against_every_pair(lower + upper, labels);
        }
    }
}

TEST(numbers_beyond_the_boxes_floats) {
    rng random = {10};
    for (family kind = 0; kind < FAMILY_COUNT; kind++) {
        size_t count = 0;
        while (count < 200) {
            const ov2_vec2 *at = corners + 3 * count;
            int side;
            draw_points(&random, kind, OV2_DOUBLE, corners + 3 * count, 3);
            assert_int_equal(ov2_orient(at[0], at[1], at[2], &side), OV2_OK);
            set_box(count);
            count += side != 0;
        }
        check_against_every_pair(count, NULL);
    }
}

static size_t tests_made;

static size_t count_tests(const void *context, const item_pair *pairs, size_t count,
                          uint8_t *meets) {
    tests_made += count;
    return ov2_triangle_items(corners, boxes).test(context, pairs, count, meets);
}

/* Trying every pair would be 20,000 tests for each triangle. */
TEST(no_crowd_costs_n_squared_tests) {
    for (crowd_kind kind = 0; kind < CROWD_KINDS; kind++) {
        make_crowd(kind, 0, MOST, 1);
        search_items items = ov2_triangle_items(corners, boxes);
        items.test = count_tests;
        key_list pairs = {0};
        tests_made = 0;
        assert_true(ov2_search(&plain_host, &items, &(search_query){.count = MOST}, &pairs));
        print_message("%s: %zu tests a triangle\n", crowd_name(kind), tests_made / MOST);
        assert_true(tests_made < 200 * (size_t)MOST);
        assert_int_equal(pairs.count == 0, kind <= CROWD_SLIVERS);
        free(pairs.items);
    }
}

TEST(the_order_of_tasks_changes_nothing) {
    make_crowd(CROWD_MIXED, 0, 6000, 1);
    size_t tasks = 0;
    host lent = {.scheduler = backwards_scheduler(&tasks), .meter = &unwatched};
    key_list forwards = search(&plain_host, (search_query){.count = 6000});
    key_list backwards = search(&lent, (search_query){.count = 6000});
    assert_true(tasks > 1 && forwards.count > 0);
    assert_same_pairs(forwards, backwards);
    free(forwards.items);
    free(backwards.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_crowd_under_each_other),
        cmocka_unit_test(numbers_beyond_the_boxes_floats),
        cmocka_unit_test(no_crowd_costs_n_squared_tests),
        cmocka_unit_test(the_order_of_tasks_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
