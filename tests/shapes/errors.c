/* What is refused, and what the message says. */
#include "tests/shapes/checks.h"
#include "tests/support/unit.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

static const ov2_vec2 origin = {0, 0};

/* "x y x y ... / x y ...", with a slash between rings. */
static rings parse_rings(const char *text) {
    rings outline = {0};
    for (char *end;; text = end + 2) {
        ov2_vec2 corners[16];
        size_t size = 0;
        do {
            corners[size].x = strtod(text, &end);
            corners[size++].y = strtod(end, &end);
            text = end;
        } while (*end && end[1] != '/');
        add_ring(&outline, corners, size);
        if (!*end) {
            break;
        }
    }
    return outline;
}

#define SQUARE "0 0 9 0 9 9 0 9"

TEST(faulty_rings_are_refused_by_name) {
    static const struct {
        const char *text, *mentions[4];
    } cases[] = {
        {"0 0 4 4 4 0 0 4", {"ring 0", "edge 0", "edge 2"}},
        /* Repeated and collinear corners keep their numbers. */
        {"0 0 0 0 0 0 1 1 4 4 4 2 4 0 4 0 0 4", {"ring 0", "edge 3", "edge 7"}},
        {"0 4 4 0 4 0 4 4 0 0", {"ring 0", "edge 0", "edge 3"}},
        {SQUARE " / 1 1 2 1 1 2 / 4 4 6 6 6 4 4 6", {"ring 2", "edge 0", "edge 2"}},
        /* Crossing at a corner. */
        {"0 0 2 2 4 4 4 0 2 2 0 4", {"ring 0"}},
        {"0 0 4 4 4 0 2 2 0 4", {"ring 0"}},
        {SQUARE " / 7 4 9 3 11 4 9 5", {"ring 1", "corner"}},
        {SQUARE " / 1 1 5 1 5 5 1 5 / 3 3 5 1 7 3 5 5", {"ring 2", "corner"}},
        {SQUARE " / 4 4 12 4 4 6", {"ring 0", "ring 1", "edge 1"}},
        /* Shared stretches and spikes. */
        {SQUARE " / 4 4 3 9 5 9", {"ring 0", "ring 1", "edge 2", "edge 1"}},
        {SQUARE " / 1 1 4 1 4 4 / 6 2 4 2 4 3", {"ring 1", "ring 2", "edge 1"}},
        {SQUARE " / " SQUARE, {"ring 0", "ring 1"}},
        {"0 0 9 0 9 9 12 12 9 9 0 9", {"ring 0", "edge 2", "edge 3"}},
        {"0 0 12 0 9 0 9 9", {"ring 0", "edge 0", "edge 1"}},
        {SQUARE " " SQUARE, {"ring 0"}},
        /* Holes out of place. */
        {SQUARE " / 1 1 2 1 1 2 / 11 1 12 1 11 2", {"ring 2", "outside"}},
        {SQUARE " / 9 4 12 1 12 7", {"ring 1", "outside"}},
        {"1 1 2 1 1 2 / " SQUARE, {"ring 1", "outside"}},
        {"3 0 9 3 0 9 / 3 0 9 0 9 3 11 -2", {"ring 1"}},
        {SQUARE " / 1 1 8 1 8 8 1 8 / 3 3 4 3 3 4", {"ring 2", "inside"}},
        {SQUARE " / 4 1 8 4 1 4 / 1 1 8 1 8 8 1 8", {"ring 1", "inside"}},
        /* Too little to be a ring. */
        {"0 0 1 1", {"ring 0"}},
        {SQUARE " / 1 1 2 2", {"ring 1"}},
        {SQUARE " / 1 1 2 2 3 3", {"ring 1"}},
        {SQUARE " / 1 1 1 1 1 1", {"ring 1"}},
        {"0 0 5 5 9 9 / 1 1 2 1 1 2", {"ring 0"}},
        {"0 0 9 0 nan 9", {"ring 0", "corner 2"}},
        {SQUARE " / 1 1 1 1 2 1 1 -inf", {"ring 1", "corner 3"}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rings outline = parse_rings(cases[i].text);
        ov2_status expected = strchr(cases[i].text, 'n') ? OV2_ERROR_NOT_FINITE : OV2_ERROR_SHAPE;
        ov2_error error = {0};
        ov2_polygon *polygon = (ov2_polygon *)&error;
        bool right = create_polygon(&outline, &polygon, &error) == expected && !polygon &&
                     error.status == expected;
        for (size_t k = 0; k < COUNT_OF(cases[i].mentions) && cases[i].mentions[k]; k++) {
            right = right && strstr(error.message, cases[i].mentions[k]);
        }
        if (!right) {
            fail_msg("%s gives \"%s\"", cases[i].text, error.message);
        }
        assert_int_equal(create_polygon(&outline, &polygon, NULL), expected);
        free_rings(&outline);
    }
}

static figure parse_polygon(const char *text) {
    rings outline = parse_rings(text);
    figure made = polygon_figure(&outline, origin, 0);
    free_rings(&outline);
    return made;
}

TEST(rings_that_only_touch_are_accepted_and_mean_what_they_enclose) {
    static const struct {
        const char *a, *b;
        ov2_relation expected;
    } cases[] = {
        {SQUARE " 0 0", "0 9 9 9 9 9 9 4 9 0 0 0", OV2_EQUAL},
        {"0 0 4 0 2 3 6 3 4 0 9 0 9 9 0 9", SQUARE " / 4 0 2 3 6 3", OV2_EQUAL},
        {"0 0 9 0 9 9 4 0 0 9", "0 0 4 0 0 9", OV2_CONTAINS},
        {SQUARE " / 4 0 9 4 4 9 0 4", "0 0 4 0 0 4", OV2_CONTAINS},
        {SQUARE " / 4 0 9 4 4 9 0 4", "4 0 9 4 4 9 0 4", OV2_TOUCHING},
        {SQUARE " / 4 4 2 1 1 2 4 4 7 8 8 7", SQUARE " / 4 4 2 1 1 2 / 4 4 7 8 8 7", OV2_EQUAL},
        {SQUARE " / 1 1 7 1 4 4 / 1 4 7 4 4 7", "2 4 4 4 3 3", OV2_CONTAINS},
        {"1 1 5 5 3 3 0 0", "0 0 5 5 5 5", OV2_EQUAL},
        {"9 3 9 3 9 3", SQUARE, OV2_TOUCHING},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        check_known(parse_polygon(cases[i].a), parse_polygon(cases[i].b), cases[i].expected);
    }
}

static void check_refused(ov2_shape bad, ov2_status expected) {
    const ov2_shape good = ov2_circle(origin, 1);
    ov2_batch points = {OV2_POINT, OV2_DOUBLE, 1, &origin.x, &origin.y, .stride = sizeof origin};
    ov2_relation relation = OV2_WITHIN;
    ov2_location location;
    ov2_vec2 low, high;
    ov2_error error = {0};
    uint8_t byte;
    bool answer;
    assert_int_equal(ov2_relate(&bad, &good, &relation), expected);
    assert_int_equal(ov2_relate(&good, &bad, &relation), expected);
    assert_int_equal(relation, OV2_WITHIN);
    assert_int_equal(ov2_intersects(&good, &bad, &answer), expected);
    assert_int_equal(ov2_interiors_meet(&bad, &good, &answer), expected);
    assert_int_equal(ov2_locate(&bad, origin, &location), expected);
    assert_int_equal(ov2_batch_locate(&bad, &points, &byte, NULL), expected);
    assert_int_equal(ov2_shape_bounds(&bad, &low, &high), expected);
    assert_int_equal(ov2_shape_check(&bad, &error), expected);
    assert_true(error.status == expected && error.message[0]);
}

TEST(numbers_that_are_not_finite_are_refused_in_every_field) {
    figure square = parse_polygon(SQUARE);
    const double bad_numbers[] = {NAN, INFINITY, -INFINITY};
    const struct {
        ov2_shape shape;
        int number_count;
    } good[] = {{ov2_point(origin), 2},
                {ov2_segment(origin, (ov2_vec2){1, 1}), 4},
                {ov2_box(origin, 1, 2, 3), 5},
                {ov2_circle(origin, 1), 3},
                {square.shape, 3},
                {ov2_ellipse(origin, 1, 2, 3), 5},
                {ov2_box(origin, 0, 0, 0), 5},
                {ov2_capsule(origin, origin, 1), 5},
                {ov2_rounded_box(origin, 4, 2, 1, 3), 6},
                {ov2_ellipse(origin, 1, 1, 3), 5}};
    for (size_t k = 0; k < COUNT_OF(good); k++) {
        for (int i = 0; i < 3 * good[k].number_count; i++) {
            ov2_shape bad = good[k].shape;
            ov2_vec2 *pair = &bad.as.corners[i / 6];
            *(i / 3 % 2 ? &pair->y : &pair->x) = bad_numbers[i % 3];
            check_refused(bad, OV2_ERROR_NOT_FINITE);
        }
        ov2_vec2 points[3] = {origin, origin, {0, bad_numbers[k % 3]}};
        ov2_batch batch = {OV2_POINT,  OV2_DOUBLE, 3,
                           &points->x, &points->y, .stride = sizeof origin};
        ov2_location location;
        ov2_error error;
        uint8_t bytes[3];
        assert_int_equal(ov2_locate(&good[k].shape, points[2], &location), OV2_ERROR_NOT_FINITE);
        assert_int_equal(ov2_batch_locate(&good[k].shape, &batch, bytes, &error),
                         OV2_ERROR_NOT_FINITE);
        assert_non_null(strstr(error.message, " 2"));
    }
    free_figure(&square);
}

TEST(negative_sizes_and_corners_that_overflow_are_refused) {
    check_refused(ov2_box(origin, -1, 1, 0), OV2_ERROR_SHAPE);
    check_refused(ov2_box(origin, 1, -DBL_TRUE_MIN, 0), OV2_ERROR_SHAPE);
    check_refused(ov2_circle(origin, -1), OV2_ERROR_SHAPE);
    check_refused(ov2_ellipse(origin, -1, -1, 0), OV2_ERROR_SHAPE);
    check_refused(ov2_ellipse(origin, 0, -1, 0), OV2_ERROR_SHAPE);
    check_refused(ov2_capsule(origin, origin, -1), OV2_ERROR_SHAPE);
    check_refused(ov2_rounded_box(origin, 0, 0, -1, 0), OV2_ERROR_SHAPE);
    check_refused(ov2_rounded_box(origin, 1, -1, 0, 0), OV2_ERROR_SHAPE);
    check_known(figure_of(ov2_circle(origin, -0.0)), figure_of(ov2_point(origin)), OV2_EQUAL);

    ov2_vec2 far = {1e308, 0};
    figure huge = parse_polygon("0 0 1.5e308 0 1.5e308 1.5e308");
    check_refused(ov2_box(far, DBL_MAX, 1, 0), OV2_ERROR_LIMIT);
    check_refused(ov2_rounded_box(far, DBL_MAX, 4, 1, 0), OV2_ERROR_LIMIT);
    check_refused(ov2_ellipse(far, 1e308, 0, 0), OV2_ERROR_LIMIT);
    check_refused(ov2_polygon_at(huge.polygon, far, 0), OV2_ERROR_LIMIT);
    check_refused(ov2_polygon_at(huge.polygon, origin, 45), OV2_ERROR_LIMIT);
    free_figure(&huge);
}

TEST(a_turned_polygon_is_not_refused_for_the_overflow_of_its_box) {
    rings diamond = parse_rings("1.5e308 0 0 1.5e308 -1.5e308 0 0 -1.5e308");
    check_known(polygon_figure(&diamond, origin, 45), figure_of(ov2_circle(origin, 1e308)),
                OV2_CONTAINS);
    free_rings(&diamond);
}

TEST(null_pointers_and_unknown_kinds_are_refused) {
    check_refused(ov2_polygon_at(NULL, origin, 0), OV2_ERROR_ARGUMENT);
    check_refused((ov2_shape){.kind = (ov2_shape_kind)(OV2_ROUNDED_BOX + 1)}, OV2_ERROR_ARGUMENT);
    const ov2_vec2 at[3] = {{0, 0}, {1, 0}, {0, 1}};
    const size_t size = 3;
    ov2_polygon *polygon;
    assert_int_equal(ov2_polygon_create(NULL, &size, 1, NULL, &polygon, NULL), OV2_ERROR_ARGUMENT);
    assert_int_equal(ov2_polygon_create(at, NULL, 1, NULL, &polygon, NULL), OV2_ERROR_ARGUMENT);
    assert_int_equal(ov2_polygon_create(at, &size, 1, NULL, NULL, NULL), OV2_ERROR_ARGUMENT);
    assert_int_not_equal(ov2_polygon_create(at, &size, 0, NULL, &polygon, NULL), OV2_OK);

    ov2_shape circle = ov2_circle(origin, 1);
    ov2_batch points = {OV2_POINT, OV2_DOUBLE, 1, &at->x, &at->y, .stride = sizeof *at};
    ov2_location location;
    uint8_t byte;
    assert_int_equal(ov2_shape_check(NULL, NULL), OV2_ERROR_ARGUMENT);
    assert_int_equal(ov2_locate(NULL, origin, &location), OV2_ERROR_ARGUMENT);
    assert_int_equal(ov2_locate(&circle, origin, NULL), OV2_ERROR_ARGUMENT);
    assert_int_equal(ov2_batch_locate(NULL, &points, &byte, NULL), OV2_ERROR_ARGUMENT);
    assert_int_equal(ov2_batch_locate(&circle, NULL, &byte, NULL), OV2_ERROR_ARGUMENT);
    assert_int_equal(ov2_batch_locate(&circle, &points, NULL, NULL), OV2_ERROR_ARGUMENT);
    points.kind = OV2_TRIANGLE;
    assert_int_equal(ov2_batch_locate(&circle, &points, &byte, NULL), OV2_ERROR_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faulty_rings_are_refused_by_name),
        cmocka_unit_test(rings_that_only_touch_are_accepted_and_mean_what_they_enclose),
        cmocka_unit_test(numbers_that_are_not_finite_are_refused_in_every_field),
        cmocka_unit_test(negative_sizes_and_corners_that_overflow_are_refused),
        cmocka_unit_test(a_turned_polygon_is_not_refused_for_the_overflow_of_its_box),
        cmocka_unit_test(null_pointers_and_unknown_kinds_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
