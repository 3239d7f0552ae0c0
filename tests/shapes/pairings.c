/* Every kind of shape against every kind, in every family of hard input. */
#include "tests/shapes/checks.h"
#include "tests/shapes/draw.h"
#include "tests/support/oracle.h"
#include "tests/support/unit.h"

static int dimension_of_kind(int kind) {
    return kind < OV2_TRIANGLE ? kind - 1 : 2;
}

/* For shapes that are not flat, and a <= b. */
static bool is_possible(int a, int b, int relation) {
    switch (relation) {
    case OV2_TOUCHING:
        return b != OV2_POINT;
    case OV2_OVERLAPPING:
        return a != OV2_POINT;
    case OV2_CONTAINS:
        return a != OV2_POINT && dimension_of_kind(a) == dimension_of_kind(b);
    case OV2_WITHIN:
        return b != OV2_POINT;
    case OV2_EQUAL:
        return a == b || (a == OV2_CIRCLE && b == OV2_ELLIPSE) || a == OV2_CAPSULE ||
               ((a == OV2_TRIANGLE || a == OV2_BOX) && b == OV2_POLYGON);
    default:
        return true;
    }
}

static void check_pairing(rng *random, int a_kind, int b_kind) {
    int seen[OV2_EQUAL + 1] = {0};
    for (int round = 0; round < rounds(540); round++) {
        setting scene = draw_setting(random, (family)(round % FAMILY_COUNT));
        figure a, b;
        if (round % 2) {
            a = draw_figure(&scene, (ov2_shape_kind)a_kind, NULL);
            b = draw_figure(&scene, (ov2_shape_kind)b_kind, &a);
        } else {
            b = draw_figure(&scene, (ov2_shape_kind)b_kind, NULL);
            a = draw_figure(&scene, (ov2_shape_kind)a_kind, &b);
        }
        ov2_relation relation = check_against_oracle(&a, &b);
        seen[relation] += dimension_of(&a) == dimension_of_kind(a_kind) &&
                          dimension_of(&b) == dimension_of_kind(b_kind);
        free_figure(&a);
        free_figure(&b);
    }
    for (int relation = 0; relation <= OV2_EQUAL; relation++) {
        if (is_possible(a_kind, b_kind, relation) && seen[relation] == 0) {
            fail_msg("kinds %d and %d are never %s", a_kind, b_kind,
                     ov2_relation_name((ov2_relation)relation));
        }
    }
}

TEST(all_pairings_match_the_oracle) {
    rng random = {49};
    for (int a = OV2_POINT; a <= OV2_POLYGON; a++) {
        for (int b = a; b <= OV2_POLYGON; b++) {
            check_pairing(&random, a, b);
        }
    }
    for (int b = OV2_CAPSULE; b <= OV2_ROUNDED_BOX; b++) {
        for (int a = OV2_POINT; a <= b; a++) {
            /* No oracle is exact for an ellipse, so ovals.c has other tests of that. */
            if (a != OV2_ELLIPSE) {
                check_pairing(&random, a, b);
            }
        }
    }
}

/* Touching rings and shared edges need more cases than an even share. */
TEST(lattice_polygons_match_the_oracle) {
    static const ov2_shape_kind kinds[] = {OV2_POLYGON,  OV2_SEGMENT, OV2_POLYGON,
                                           OV2_TRIANGLE, OV2_CAPSULE, OV2_ROUNDED_BOX};
    rng random = {50};
    for (int round = 0; round < rounds(400); round++) {
        setting scene = draw_setting(&random, FAMILY_LATTICE);
        figure a = draw_figure(&scene, OV2_POLYGON, NULL);
        for (size_t i = 0; i < COUNT_OF(kinds); i++) {
            figure b = draw_figure(&scene, kinds[i], &a);
            check_against_oracle(&a, &b);
            free_figure(&b);
        }
        free_figure(&a);
    }
}

TEST(points_are_located_in_every_kind) {
    rng random = {51};
    for (int kind = OV2_POINT; kind <= OV2_ROUNDED_BOX; kind++) {
        int seen[3] = {0};
        for (int round = 0; round < rounds(90); round++) {
            setting scene = draw_setting(&random, (family)(round % FAMILY_COUNT));
            figure shape = draw_figure(&scene, (ov2_shape_kind)kind, NULL);
            ov2_vec2 points[19];
            for (size_t i = 0; i < COUNT_OF(points); i++) {
                points[i] = i % 2 ? draw_point(&scene) : draw_boundary_point(&scene, &shape);
            }
            check_locations(&shape, points, COUNT_OF(points), seen);
            free_figure(&shape);
        }
        assert_true(seen[OV2_OUTSIDE] > 50 && seen[OV2_INSIDE] > 50);
        assert_true(kind == OV2_POINT || seen[OV2_ON_BOUNDARY] > 50);
    }
}

TEST(a_batch_of_indexed_floats_is_located) {
    const float vertices[][3] = {{3, 9, 4}, {0, 9, 0}, {3, 9, 4.0000005f}};
    const uint32_t indices[] = {2, 0, 1, 0};
    const uint8_t expected[] = {OV2_OUTSIDE, OV2_ON_BOUNDARY, OV2_INSIDE, OV2_ON_BOUNDARY};
    ov2_batch batch = {OV2_POINT,       OV2_FLOAT,        4,       &vertices[0][0],
                       &vertices[0][2], sizeof *vertices, indices, 3};
    rings outline = one_ring((ov2_vec2[]){{6, 0}, {0, 8}, {-6, -6}}, 3);
    figure shapes[] = {figure_of(ov2_circle((ov2_vec2){0, 0}, 5)),
                       polygon_figure(&outline, (ov2_vec2){0, 0}, 0)};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        uint8_t locations[4];
        assert_int_equal(ov2_batch_locate(&shapes[i].shape, &batch, locations, NULL), OV2_OK);
        assert_memory_equal(locations, expected, sizeof expected);
        free_figure(&shapes[i]);
    }
    free_rings(&outline);
}

TEST(capsules_and_rounded_boxes_are_the_sets_that_the_manual_says) {
    const ov2_vec2 origin = {0, 0}, left = {-3, 0}, right = {3, 0};
    const ov2_shape card = ov2_rounded_box(origin, 20, 16, 5, 0),
                    pill = ov2_capsule(left, right, 5);
    const struct {
        ov2_shape a, b;
        ov2_relation expected;
    } cases[] = {
        {ov2_capsule(left, right, 0), ov2_segment(right, left), OV2_EQUAL},
        {ov2_capsule(left, left, 2), ov2_circle(left, 2), OV2_EQUAL},
        {ov2_capsule(left, left, 0), ov2_point(left), OV2_EQUAL},
        {ov2_rounded_box(left, 4, 2, 0, 33), ov2_box(left, 4, 2, 33), OV2_EQUAL},
        {ov2_rounded_box(left, 4, 4, 9, 33), ov2_ellipse(left, 2, 2, 10), OV2_EQUAL},
        {ov2_rounded_box(origin, 6, 0, 1, 0), ov2_segment(left, right), OV2_EQUAL},
        {ov2_rounded_box(origin, 10, 16, 1e300, 90), pill, OV2_EQUAL},
        {card, ov2_box(origin, 20, 16, 0), OV2_WITHIN},
        {card, ov2_rounded_box(origin, 20, 16, 4, 0), OV2_WITHIN},
        {card, ov2_rounded_box(origin, 20, 16, 6, 0), OV2_CONTAINS},
        {card, ov2_box(origin, 16, 14, 0), OV2_CONTAINS},
        {card, ov2_box(origin, 16, 14 + 0x1p-49, 0), OV2_OVERLAPPING},
        {card, ov2_point((ov2_vec2){8, 7}), OV2_TOUCHING},
        {card, ov2_rounded_box((ov2_vec2){16, 14}, 20, 16, 5, 0), OV2_TOUCHING},
        {card, ov2_rounded_box((ov2_vec2){20, 3}, 20, 16, 1, 0), OV2_TOUCHING},
        {card, ov2_circle(origin, 8), OV2_CONTAINS},
        {pill, ov2_circle(origin, 8), OV2_WITHIN},
        {pill, ov2_segment((ov2_vec2){2, 7}, (ov2_vec2){10, 1}), OV2_TOUCHING},
        {pill, ov2_capsule((ov2_vec2){0, -50}, (ov2_vec2){0, 50}, 1), OV2_OVERLAPPING},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        check_known(figure_of(cases[i].a), figure_of(cases[i].b), cases[i].expected);
    }
    /* A frame, with a tooth in its hole that reaches (8, 7). */
    rings frame = one_ring((ov2_vec2[]){{-30, -30}, {30, -30}, {30, 30}, {-30, 30}}, 4);
    add_ring(&frame, (ov2_vec2[]){{-10, -8}, {10, -8}, {10, 7}, {8, 7}, {8, 8}, {-10, 8}}, 6);
    check_known(polygon_figure(&frame, origin, 0), figure_of(card), OV2_TOUCHING);
    check_known(polygon_figure(&frame, (ov2_vec2){-20, 0}, 0), figure_of(card), OV2_CONTAINS);
    check_known(polygon_figure(&frame, origin, 0), figure_of(ov2_rounded_box(origin, 50, 50, 5, 0)),
                OV2_OVERLAPPING);
    free_rings(&frame);

    ov2_vec2 low, high;
    assert_int_equal(ov2_shape_bounds(&card, &low, &high), OV2_OK);
    assert_true(low.x == -10 && low.y == -8 && high.x == 10 && high.y == 8);
    ov2_shape needle = ov2_capsule(left, right, 1e-30);
    assert_int_equal(ov2_shape_bounds(&needle, &low, &high), OV2_OK);
    assert_true(low.x < -3 && high.x > 3 && high.x < 3 + 1e-14 && high.y == 1e-30);
}

TEST(the_slab_oracle_agrees_with_the_clipping_oracle) {
    rng random = {52};
    for (int round = 0; round < rounds(900); round++) {
        ov2_vec2 at[6];
        draw_points(&random, (family)(round % FAMILY_COUNT), OV2_DOUBLE, at, 6);
        figure a = figure_of(shape_of_corners(at, random_int(&random, 1, 3)));
        figure b = figure_of(shape_of_corners(at + 3, random_int(&random, 2, 3)));
        check_known(a, b, oracle_relate(&a.shape, &b.shape));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_pairings_match_the_oracle),
        cmocka_unit_test(lattice_polygons_match_the_oracle),
        cmocka_unit_test(points_are_located_in_every_kind),
        cmocka_unit_test(a_batch_of_indexed_floats_is_located),
        cmocka_unit_test(capsules_and_rounded_boxes_are_the_sets_that_the_manual_says),
        cmocka_unit_test(the_slab_oracle_agrees_with_the_clipping_oracle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
