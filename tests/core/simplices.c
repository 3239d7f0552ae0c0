/* One pair of points, segments or triangles at a time. */
#include "tests/support/inputs.h"
#include "tests/support/oracle.h"
#include "tests/support/unit.h"

#include <float.h>

static void draw_pair(rng *random, int round, ov2_shape *a, ov2_shape *b) {
    ov2_vec2 at[6];
    draw_points(random, (family)(round % FAMILY_COUNT), OV2_DOUBLE, at, 6);
    *a = shape_of_corners(at, random_int(random, 0, 1) ? 3 : random_int(random, 1, 3));
    *b = shape_of_corners(round % 50 ? at + 3 : at,
                          random_int(random, 0, 1) ? 3 : random_int(random, 1, 3));
}

TEST(relations_match_the_oracle) {
    rng random = {4};
    int seen[OV2_EQUAL + 1] = {0};
    for (int round = 0; round < 45000; round++) {
        ov2_shape a, b;
        draw_pair(&random, round, &a, &b);
        ov2_relation expected = oracle_relate(&a, &b), relation;
        bool intersects, interiors_meet;
        assert_int_equal(ov2_relate(&a, &b, &relation), OV2_OK);
        assert_int_equal(ov2_intersects(&a, &b, &intersects), OV2_OK);
        assert_int_equal(ov2_interiors_meet(&a, &b, &interiors_meet), OV2_OK);
        assert_int_equal(relation, expected);
        assert_int_equal(intersects, expected != OV2_DISJOINT);
        assert_int_equal(interiors_meet, expected != OV2_DISJOINT && expected != OV2_TOUCHING);
        seen[expected]++;
    }
    for (int relation = 0; relation <= OV2_EQUAL; relation++) {
        assert_true(seen[relation] > 200);
    }
}

static bool within_an_ulp(double a, double b) {
    return a == b || nextafter(a, b) == b;
}

/* Whether the corners are the same ring, read from some start in this direction. */
static bool same_ring(const ov2_intersection *a, const ov2_intersection *b, size_t step) {
    for (size_t start = 0; start < a->count; start++) {
        size_t matched = 0;
        for (size_t i = 0; i < a->count; i++) {
            ov2_vec2 mine = a->corners[i], theirs = b->corners[(start + i * step) % a->count];
            matched += within_an_ulp(mine.x, theirs.x) && within_an_ulp(mine.y, theirs.y);
        }
        if (matched == a->count) {
            return true;
        }
    }
    return a->count == 0;
}

TEST(intersections_match_the_oracle) {
    rng random = {5};
    int seen[7] = {0};
    for (int round = 0; round < 18000; round++) {
        ov2_shape a, b;
        draw_pair(&random, round, &a, &b);
        ov2_intersection expected = oracle_intersection(&a, &b), common;
        assert_int_equal(ov2_intersection_of(&a, &b, &common), OV2_OK);
        assert_int_equal(common.count, expected.count);
        seen[common.count]++;
        /* The oracle's polygon is wound as A is. */
        const ov2_vec2 *at = a.as.corners;
        bool backwards = common.count > 2 && oracle_orient(at[0], at[1], at[2]) < 0;
        assert_true(same_ring(&common, &expected, backwards ? common.count - 1 : 1));
        double across = 0, up = 0;
        for (size_t i = 0; i < common.count; i++) {
            across = fmax(across, fabs(common.corners[i].x));
            up = fmax(up, fabs(common.corners[i].y));
        }
        double slack = 0x1p-48 * across * up + 4 * DBL_TRUE_MIN * fmax(1, fmax(across, up));
        assert_true(expected.area > DBL_MAX / 4 || fabs(common.area - expected.area) <= slack);
    }
    for (int count = 0; count <= 6; count++) {
        assert_true(seen[count] > 10);
    }
}

TEST(a_crossing_that_is_a_double_comes_back_exactly) {
    ov2_shape rising = ov2_segment((ov2_vec2){-1e300, -1e300}, (ov2_vec2){3e299, 3e299});
    ov2_shape level = ov2_segment((ov2_vec2){-7, 0.1}, (ov2_vec2){9, 0.1});
    ov2_intersection common;
    assert_int_equal(ov2_intersection_of(&rising, &level, &common), OV2_OK);
    assert_int_equal(common.count, 1);
    assert_true(common.corners[0].x == 0.1 && common.corners[0].y == 0.1);
}

TEST(bad_shapes_are_errors_and_leave_the_answer_alone) {
    const ov2_shape good = ov2_triangle((ov2_vec2){0, 0}, (ov2_vec2){1, 0}, (ov2_vec2){0, 1});
    const double bad_numbers[] = {NAN, INFINITY, -INFINITY};
    ov2_relation relation = OV2_WITHIN;
    ov2_intersection common;
    bool answer;
    int side;
    for (int i = 0; i < 18; i++) {
        ov2_shape bad = good;
        ov2_vec2 *at = bad.as.corners;
        *(i % 2 ? &at[i / 2 % 3].x : &at[i / 2 % 3].y) = bad_numbers[i / 6];
        assert_int_equal(ov2_relate(&bad, &good, &relation), OV2_ERROR_NOT_FINITE);
        assert_int_equal(ov2_intersects(&good, &bad, &answer), OV2_ERROR_NOT_FINITE);
        assert_int_equal(ov2_interiors_meet(&bad, &bad, &answer), OV2_ERROR_NOT_FINITE);
        assert_int_equal(ov2_intersection_of(&good, &bad, &common), OV2_ERROR_NOT_FINITE);
        assert_int_equal(ov2_orient(at[0], at[1], at[2], &side), OV2_ERROR_NOT_FINITE);
    }
    assert_int_equal(ov2_relate(&good, &(ov2_shape){0}, &relation), OV2_ERROR_ARGUMENT);
    assert_int_equal(ov2_relate(NULL, &good, &relation), OV2_ERROR_ARGUMENT);
    assert_int_equal(ov2_relate(&good, &good, NULL), OV2_ERROR_ARGUMENT);
    assert_int_equal(relation, OV2_WITHIN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(relations_match_the_oracle),
        cmocka_unit_test(intersections_match_the_oracle),
        cmocka_unit_test(a_crossing_that_is_a_double_comes_back_exactly),
        cmocka_unit_test(bad_shapes_are_errors_and_leave_the_answer_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
