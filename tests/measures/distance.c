#include "tests/measures/specimen.h"
#include "tests/support/unit.h"

static const double TOLERANCE = 1e-13;

static ov2_distance distance_of(ov2_shape a, ov2_shape b) {
    ov2_distance found;
    assert_int_equal(ov2_distance_of(&a, &b, &found), OV2_OK);
    return found;
}

static double gap_to_outline(const specimen *corners, const specimen *edges) {
    double least = INFINITY;
    for (size_t i = 0; i < corners->edge_count; i++) {
        for (size_t j = 0; j < edges->edge_count; j++) {
            least = fmin(least, gap_to_edge(corners->edges[i][0], edges->edges[j]));
        }
    }
    return least;
}

/* The points show that the distance is no more, and the outlines that it is no less. */
static bool check_pair(const specimen *a, const specimen *b) {
    ov2_distance found = distance_of(a->shape, b->shape);
    bool apart = relation_of(&a->shape, &b->shape) == OV2_DISJOINT;
    assert_int_equal(found.length > 0, apart);
    assert_true(is_near(&a->shape, found.on_a, TOLERANCE));
    assert_true(is_near(&b->shape, found.on_b, TOLERANCE));
    assert_near(hypot(found.on_a.x - found.on_b.x, found.on_a.y - found.on_b.y), found.length,
                TOLERANCE);
    if (apart) {
        assert_true(found.length <= fmin(gap_to_outline(a, b), gap_to_outline(b, a)) + TOLERANCE);
    }
    return apart;
}

TEST(every_pairing_agrees_with_its_outlines) {
    rng random = {1};
    static specimen a, b;
    size_t apart = 0, count = 0;
    for (int round = 0; round < KINDS * KINDS * 60; round++, count++) {
        bool lattice = round / (KINDS * KINDS) % 3 == 0;
        draw_specimen(&random, round % KINDS + 1, 1.5, lattice, &a);
        draw_specimen(&random, round / KINDS % KINDS + 1, 1.5, lattice, &b);
        apart += check_pair(&a, &b);
        ov2_polygon_free(a.polygon);
        ov2_polygon_free(b.polygon);
    }
    assert_in_range(apart, count / 5, count - count / 5);
}

/* A circle about a point on an ellipse's normal is nearest at the foot of that normal. */
TEST(ellipses_are_measured_to_the_last_digits) {
    rng random = {2};
    for (int round = 0; round < 2000; round++) {
        double wide = random_real(&random, 0.5, 2),
               high = wide * pow(10, random_real(&random, -6, 0));
        double angle = random_real(&random, 0, 6.3), gap = pow(10, random_real(&random, -9, 0));
        double x = high * cos(angle), y = wide * sin(angle), reach = (gap + 0.25) / hypot(x, y);
        ov2_vec2 center = {wide * cos(angle) + reach * x, high * sin(angle) + reach * y};
        ov2_distance found =
            distance_of(ov2_ellipse((ov2_vec2){0, 0}, wide, high, 0), ov2_circle(center, 0.25));
        assert_near(found.length, gap, TOLERANCE);
    }
}

TEST(the_least_gap_is_not_zero) {
    ov2_shape floor = ov2_segment((ov2_vec2){-1, 0}, (ov2_vec2){1, 0});
    assert_true(distance_of(floor, ov2_circle((ov2_vec2){0, 1 + 0x1p-52}, 1)).length > 0);
    assert_true(distance_of(floor, ov2_point((ov2_vec2){0.5, 5e-324})).length > 0);
    assert_true(distance_of(floor, ov2_circle((ov2_vec2){0, 1}, 1)).length == 0);
}

TEST(what_cannot_be_measured_is_refused) {
    ov2_shape origin = ov2_point((ov2_vec2){0, 0}), huge = ov2_circle((ov2_vec2){0, 0}, 1e80);
    ov2_shape tiny = ov2_point((ov2_vec2){1e-80, 0}), bad = ov2_circle((ov2_vec2){0, 0}, -1);
    ov2_distance found;
    assert_int_equal(ov2_distance_of(&origin, &huge, &found), OV2_ERROR_LIMIT);
    assert_int_equal(ov2_distance_of(&origin, &tiny, &found), OV2_ERROR_LIMIT);
    assert_int_equal(ov2_distance_of(&origin, &bad, &found), OV2_ERROR_SHAPE);
    assert_int_equal(ov2_distance_of(&origin, &origin, NULL), OV2_ERROR_ARGUMENT);
    assert_near(distance_of(origin, ov2_circle((ov2_vec2){3e70, 4e70}, 1e70)).length, 4e70, 1e56);
    assert_near(distance_of(origin, ov2_circle((ov2_vec2){3e-70, 4e-70}, 1e-70)).length, 4e-70,
                1e-84);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pairing_agrees_with_its_outlines),
        cmocka_unit_test(ellipses_are_measured_to_the_last_digits),
        cmocka_unit_test(the_least_gap_is_not_zero),
        cmocka_unit_test(what_cannot_be_measured_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
