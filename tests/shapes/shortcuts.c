/* The raster's sole edges and the fronts of a pair, where their margins matter, on polygons that
 * are turned, mirrored and scaled as a world places them. */
#include "shapes/figure.h"
#include "tests/support/inputs.h"
#include "tests/support/polygon_oracle.h"
#include "tests/support/unit.h"

#include <stdlib.h>

typedef struct specimen {
    ov2_polygon *polygon;
    figure placed;
    rings corners; /* where they are placed */
} specimen;

/* The scale, a power of two, undoes the size at which the polygon is prepared. */
static specimen place_rings(rings outline, placement place) {
    specimen made = {.corners = outline};
    for (size_t i = 0; i < outline.corner_count; i++) {
        outline.corners[i].x /= fabs(place.scale.x);
        outline.corners[i].y /= fabs(place.scale.y);
    }
    assert_int_equal(create_polygon(&outline, &made.polygon, NULL), OV2_OK);
    assert_int_equal(ov2_polygon_figure(made.polygon, &place, &made.placed), OV2_OK);
    for (size_t i = 0; i < outline.corner_count; i++) {
        outline.corners[i] = placed_point(&place, outline.corners[i]);
    }
    return made;
}

static void free_specimen(specimen *made) {
    ov2_polygon_free(made->polygon);
    free_rings(&made->corners);
}

static ov2_vec2 draw_vector(rng *random, double size) {
    ov2_vec2 drawn;
    draw_points(random, FAMILY_RANDOM, OV2_DOUBLE, &drawn, 1);
    return scaled(drawn, size);
}

static placement draw_placement(rng *random, ov2_vec2 origin, double size) {
    int power = random_int(random, 0, 1) ? 0 : random_int(random, -900, 900);
    /* The prepared corners must stay normal numbers. */
    double scale = size > 0x1p-60 && size < 0x1p60 ? ldexp(1, power) : 1;
    ov2_vec2 axis = unit(draw_vector(random, random_int(random, 0, 3)));
    return (placement){origin, axis, {random_int(random, 0, 1) ? scale : -scale, scale}};
}

static ov2_vec2 nudged_point(rng *random, ov2_vec2 point) {
    point.x = nudged(random, point.x, OV2_DOUBLE);
    point.y = nudged(random, point.y, OV2_DOUBLE);
    return point;
}

/* Of a raster of 64 cells to the unit: on a line between cells, or a margin or two from it. */
static double near_line(rng *random, int line) {
    return line / 64.0 + random_int(random, -2, 2) * 0x1p-14;
}

/* The unit square less a notch, which may be much thinner than a cell. A blunt one has so many
 * edges across its end that its two sides get the same tag. */
static rings draw_notched_square(rng *random, bool blunt) {
    double width = ldexp(1, blunt ? random_int(random, -7, -5) : random_int(random, -20, -3));
    double mouth = near_line(random, random_int(random, 8, 48));
    ov2_vec2 tip, corners[8 + EDGE_TAGS] = {
                      {mouth, 1}, {0, 1}, {0, 0}, {0.5, 0}, {1, 0}, {1, 1}, {mouth + width, 1}};
    tip.x = near_line(random, random_int(random, 8, 56));
    tip.y = near_line(random, random_int(random, 8, 56));
    size_t count = 7;
    for (int left = blunt ? EDGE_TAGS - 1 : 0; left >= 0; left--) {
        corners[count++] =
            nudged_point(random, (ov2_vec2){tip.x + width * left / EDGE_TAGS, tip.y});
    }
    return one_ring(corners, count);
}

TEST(points_around_a_thin_notch_match_the_oracle) {
    rng random = {801};
    int seen[3] = {0};
    for (int round = 0; round < 150; round++) {
        placement place = draw_placement(&random, draw_vector(&random, round % 3 * 100), 1);
        specimen notched = place_rings(draw_notched_square(&random, round % 4 == 0), place);
        assert_true(notched.placed.polygon.has_cells);
        for (int i = 0; i < 30; i++) {
            const ov2_vec2 *at = notched.corners.corners;
            span side =
                i % 2 ? (span){at[7], at[6]} : (span){at[notched.corners.corner_count - 1], at[0]};
            double share = i % 3 ? random_real(&random, 0, 1) : 0;
            double blur = i % 5 ? ldexp(1, random_int(&random, -22, -5)) : 0;
            ov2_vec2 point = plus(between(side.from, side.to, share), draw_vector(&random, blur));
            ov2_relation relation =
                oracle_relate_rings(&notched.corners, &(rings){&point, (size_t[]){1}, 1, 1});
            ov2_location expected = relation == OV2_CONTAINS ? OV2_INSIDE : (ov2_location)relation;
            assert_int_equal(ov2_figure_locate(&notched.placed, point), expected);
            seen[expected]++;
        }
        free_specimen(&notched);
    }
    assert_true(seen[OV2_OUTSIDE] > 300 && seen[OV2_ON_BOUNDARY] > 100 && seen[OV2_INSIDE] > 300);
}

static int compare_corners(const void *a, const void *b) {
    const sorted_corner *first = a, *second = b;
    return same_point(first->at, second->at)     ? (first->corner > second->corner ? 1 : -1)
           : comes_before(first->at, second->at) ? -1
                                                 : 1;
}

TEST(corners_are_sorted_by_place_and_then_by_number) {
    rng random = {803};
    for (int round = 0; round < 300; round++) {
        sorted_corner corners[400], expected[400];
        size_t count = (size_t)random_int(&random, 1, 400);
        int x = 0, heading = 1;
        for (uint32_t i = 0; i < count; i++) {
            heading = random_int(&random, 0, round % 40) ? heading : -heading;
            x += heading * random_int(&random, round % 2, 2);
            expected[i] = corners[i] = (sorted_corner){{x, random_int(&random, 0, 1)}, i};
        }
        qsort(expected, count, sizeof *expected, compare_corners);
        assert_true(ov2_sort_corners(&(ov2_allocator){0}, corners, count));
        for (size_t i = 0; i < count; i++) {
            assert_int_equal(corners[i].corner, expected[i].corner);
        }
    }
}

/* Of a raster of 64 cells to the unit: through the centres of cells, or on or near their lines. */
static double on_grid(rng *random, int line) {
    return near_line(random, line) + random_int(random, 0, 1) / 128.0;
}

/* Its edges are level or upright to within an ulp or two, so that their slopes are huge or tiny. */
TEST(points_around_a_nearly_upright_step_match_the_oracle) {
    rng random = {804};
    int seen[3] = {0};
    for (int round = 0; round < 100; round++) {
        double x = on_grid(&random, random_int(&random, 8, 56));
        double y = on_grid(&random, random_int(&random, 8, 56));
        ov2_vec2 corners[] = {{0, 0}, {0.5, 0}, {1, 0}, {1, y}, {x, y}, {x, 1}, {0, 1}, {0, 0.5}};
        corners[4] = nudged_point(&random, corners[4]);
        specimen step = place_rings(one_ring(corners, 8), (placement){{0, 0}, {1, 0}, {1, 1}});
        for (int i = 0; i < 60; i++) {
            ov2_vec2 point = corners[4];
            point.x = i % 3 == 0 ? point.x : on_grid(&random, i % 2 ? (int)(64 * x) : i + 2);
            point.y = i % 5 == 0 ? point.y : on_grid(&random, i % 2 ? i + 2 : (int)(64 * y));
            ov2_relation relation =
                oracle_relate_rings(&step.corners, &(rings){&point, (size_t[]){1}, 1, 1});
            ov2_location expected = relation == OV2_CONTAINS ? OV2_INSIDE : (ov2_location)relation;
            assert_int_equal(ov2_figure_locate(&step.placed, point), expected);
            seen[expected]++;
        }
        free_specimen(&step);
    }
    assert_true(seen[OV2_OUTSIDE] > 300 && seen[OV2_ON_BOUNDARY] > 100 && seen[OV2_INSIDE] > 300);
}

static void check_pair(const specimen *a, const specimen *b, int seen[OV2_EQUAL + 1]) {
    ov2_relation expected = oracle_relate_rings(&a->corners, &b->corners);
    for (question asked = ASK_RELATION; asked <= ASK_INTERIORS_MEET; asked++) {
        assert_int_equal(ov2_figure_answer(&a->placed, &b->placed, asked),
                         answer_from(expected, asked));
        assert_int_equal(ov2_figure_answer(&b->placed, &a->placed, asked),
                         answer_from(converse(expected), asked));
    }
    seen[expected]++;
}

/* A dart points at a spike of a star, from the way that it faces, so only their tips can meet. */
TEST(tips_that_all_but_touch_match_the_oracle) {
    rng random = {802};
    int seen[OV2_EQUAL + 1] = {0};
    for (int round = 0; round < 400; round++) {
        double size = ldexp(1, round % 2 ? 0 : random_int(&random, -1040, 1000));
        rings star = spiky_star(&random, 2 * (size_t)random_int(&random, 3, 9));
        for (size_t i = 0; i < star.corner_count; i++) {
            star.corners[i] = scaled(star.corners[i], size);
        }
        ov2_vec2 origin = draw_vector(&random, ldexp(size, random_int(&random, -4, 20)));
        specimen a = place_rings(star, draw_placement(&random, origin, size));
        ov2_vec2 tip = a.corners.corners[2 * random_int(&random, 0, 2)];
        placement place = draw_placement(&random, nudged_point(&random, tip), size);
        place.axis = unit(minus(origin, tip));
        place.axis = place.scale.x > 0 ? place.axis : opposite(place.axis);
        ov2_vec2 dart[] = {{0, 0}, {-size, size / 4}, {-size / 2, 0}, {-size, -size / 4}};
        specimen b = place_rings(one_ring(dart, 4), place);
        check_pair(&a, &b, seen);
        free_specimen(&a);
        free_specimen(&b);
    }
    assert_true(seen[OV2_DISJOINT] > 20 && seen[OV2_TOUCHING] > 20 && seen[OV2_OVERLAPPING] > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_around_a_thin_notch_match_the_oracle),
        cmocka_unit_test(corners_are_sorted_by_place_and_then_by_number),
        cmocka_unit_test(points_around_a_nearly_upright_step_match_the_oracle),
        cmocka_unit_test(tips_that_all_but_touch_match_the_oracle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
