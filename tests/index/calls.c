/* The public index's errors, buffers and use of memory. */
#include "overlap2d/index.h"
#include "tests/support/crowds.h"
#include "tests/support/hooks.h"
#include "tests/support/unit.h"

#include <string.h>

enum {
    SLIVERS = 240
};

static ov2_shape shapes[SLIVERS + 1];

/* Enough to need the search, and a circle apart from them. */
static void make_slivers(void) {
    for (size_t i = 0; i < SLIVERS; i++) {
        shapes[i] = ov2_triangle(crowd_corner(CROWD_SLIVERS, SLIVERS, i, 0),
                                 crowd_corner(CROWD_SLIVERS, SLIVERS, i, 1),
                                 crowd_corner(CROWD_SLIVERS, SLIVERS, i, 2));
    }
    shapes[SLIVERS] = ov2_circle((ov2_vec2){9, 9}, 1);
}

static ov2_status count_pairs(ov2_index *index, const ov2_index *other, size_t *count) {
    const ov2_pair *pairs;
    return ov2_index_pairs(index, other, OV2_ANY_POINT, &pairs, count, NULL);
}

static size_t count_at(const ov2_index *index, ov2_vec2 at) {
    ov2_shape point = ov2_point(at);
    size_t count;
    assert_int_equal(ov2_index_query(index, &point, OV2_ANY_POINT, NULL, 0, &count, NULL), OV2_OK);
    return count;
}

TEST(a_bad_shape_is_named_and_empties_the_index) {
    const ov2_vec2 origin = {0, 0};
    const struct {
        ov2_shape shape;
        ov2_status status;
    } cases[] = {{ov2_triangle(origin, (ov2_vec2){NAN, 0}, origin), OV2_ERROR_NOT_FINITE},
                 {ov2_segment(origin, (ov2_vec2){0, INFINITY}), OV2_ERROR_NOT_FINITE},
                 {ov2_circle(origin, -1), OV2_ERROR_SHAPE},
                 {ov2_polygon_at(NULL, origin, 0), OV2_ERROR_ARGUMENT},
                 {{0}, OV2_ERROR_ARGUMENT}};
    ov2_index *index;
    assert_int_equal(ov2_index_create(NULL, &index), OV2_OK);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ov2_shape three[] = {ov2_point(origin), ov2_point(origin), cases[i].shape};
        ov2_error error, cause;
        size_t count;
        ov2_shape_check(&three[2], &cause);
        assert_int_equal(ov2_index_set(index, three, 2, NULL), OV2_OK);
        assert_int_equal(count_at(index, origin), 2);
        assert_int_equal(ov2_index_query(index, &three[2], OV2_ANY_POINT, NULL, 0, &count, &error),
                         cases[i].status);
        assert_string_equal(error.message, cause.message);
        assert_int_equal(ov2_index_set(index, three, 3, &error), cases[i].status);
        assert_memory_equal(error.message, "shape 2: ", 9);
        assert_string_equal(error.message + 9, cause.message);
        assert_int_equal(count_at(index, origin), 0);
        assert_int_equal(count_pairs(index, NULL, &count), OV2_OK);
        assert_int_equal(count, 0);
    }
    ov2_index_free(index);
}

TEST(bad_arguments) {
    ov2_index *index;
    ov2_shape point = ov2_point((ov2_vec2){0, 0});
    const ov2_pair *pairs;
    size_t count;
    assert_int_equal(ov2_index_create(NULL, &index), OV2_OK);
    const ov2_status refused[] = {
        ov2_index_create(NULL, NULL),
        ov2_index_set(NULL, &point, 1, NULL),
        ov2_index_set(index, NULL, 1, NULL),
        ov2_index_pairs(NULL, NULL, OV2_ANY_POINT, &pairs, &count, NULL),
        ov2_index_pairs(index, NULL, OV2_ANY_POINT, NULL, &count, NULL),
        ov2_index_pairs(index, NULL, OV2_ANY_POINT, &pairs, NULL, NULL),
        ov2_index_pairs(index, NULL, (ov2_meeting)2, &pairs, &count, NULL),
        ov2_index_query(NULL, &point, OV2_ANY_POINT, NULL, 0, &count, NULL),
        ov2_index_query(index, NULL, OV2_ANY_POINT, NULL, 0, &count, NULL),
        ov2_index_query(index, &point, OV2_ANY_POINT, NULL, 1, &count, NULL),
        ov2_index_query(index, &point, OV2_ANY_POINT, NULL, 0, NULL, NULL),
        ov2_index_query(index, &point, (ov2_meeting)2, NULL, 0, &count, NULL)};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        assert_int_equal(refused[i], OV2_ERROR_ARGUMENT);
    }
    assert_int_equal(ov2_index_set(index, &point, ((size_t)1 << 30) + 1, NULL), OV2_ERROR_LIMIT);
    assert_int_equal(ov2_index_set(index, NULL, 0, NULL), OV2_OK);
    ov2_index_free(index);
    ov2_index_free(NULL);
}

TEST(a_short_buffer_gets_the_first_answers_and_the_whole_count) {
    make_slivers();
    ov2_index *index;
    assert_int_equal(ov2_index_create(NULL, &index), OV2_OK);
    assert_int_equal(ov2_index_set(index, shapes, SLIVERS + 1, NULL), OV2_OK);
    ov2_shape around = ov2_circle((ov2_vec2){0, 0}, 2);
    uint32_t all[SLIVERS], some[201] = {[200] = OV2_NONE};
    size_t count;
    assert_int_equal(ov2_index_query(index, &around, OV2_INTERIORS, all, SLIVERS, &count, NULL),
                     OV2_OK);
    assert_int_equal(ov2_index_query(index, &around, OV2_INTERIORS, some, 200, &count, NULL),
                     OV2_OK);
    assert_int_equal(count, SLIVERS);
    assert_memory_equal(some, all, 200 * sizeof *some);
    assert_int_equal(some[200], OV2_NONE);
    ov2_index_free(index);
}

/* In a strip, each sliver touches the next two. Against itself, an index gives each pair both ways
 * round, and each shape with itself. */
static ov2_status play_frame(ov2_index *index) {
    size_t within = 0, between = 0;
    ov2_status status = ov2_index_set(index, shapes, SLIVERS + 1, NULL);
    if (status == OV2_OK && (status = count_pairs(index, NULL, &within)) == OV2_OK &&
        (status = count_pairs(index, index, &between)) == OV2_OK) {
        assert_int_equal(within, 2 * SLIVERS - 3);
        assert_int_equal(between, 2 * within + SLIVERS + 1);
    }
    return status;
}

TEST(each_allocation_may_fail_and_a_warm_index_makes_none) {
    make_slivers();
    for (size_t fail_at = 1;; fail_at++) {
        ledger book = {.fail_at = fail_at};
        ov2_allocator allocator = counting_allocator(&book);
        ov2_index *index;
        ov2_status status = ov2_index_create(&allocator, &index);
        status = index ? play_frame(index) : status;
        bool refused = book.requests >= fail_at;
        assert_int_equal(status, refused ? OV2_ERROR_MEMORY : OV2_OK);
        size_t requests = book.requests;
        if (index) {
            assert_int_equal(play_frame(index), OV2_OK);
        }
        ov2_index_free(index);
        assert_int_equal(book.live_blocks, 0);
        if (!refused) {
            assert_int_equal(book.requests, requests);
            return;
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_shape_is_named_and_empties_the_index),
        cmocka_unit_test(bad_arguments),
        cmocka_unit_test(a_short_buffer_gets_the_first_answers_and_the_whole_count),
        cmocka_unit_test(each_allocation_may_fail_and_a_warm_index_makes_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
