/* Contact points, shared areas and sweeps, against the exact predicates and plain geometry. */
#include "tests/measures/specimen.h"
#include "tests/support/unit.h"

#include <stdlib.h>

#define AT(x, y) ((ov2_vec2){x, y})

static const double PI = 3.141592653589793;

/* Seeded pairs of every two kinds, half of them on the lattice. */
static void for_each_pair(uint64_t seed, int rounds, double spread,
                          void (*check)(rng *, specimen *, specimen *, bool lattice)) {
    static specimen a, b;
    const char *more = getenv("OV2_ROUNDS");
    rounds = more ? (int)strtol(more, NULL, 10) : rounds;
    rng random = {seed};
    for (int i = 0; i < rounds * KINDS * KINDS; i++) {
        bool lattice = i / (KINDS * KINDS) % 2;
        draw_specimen(&random, (ov2_shape_kind)(1 + i % KINDS), spread, lattice, &a);
        draw_specimen(&random, (ov2_shape_kind)(1 + i / KINDS % KINDS), spread, lattice, &b);
        check(&random, &a, &b, lattice);
        ov2_polygon_free(a.polygon);
        ov2_polygon_free(b.polygon);
    }
}

static void assert_at(ov2_vec2 point, double x, double y, double tolerance) {
    assert_near(point.x, x, tolerance);
    assert_near(point.y, y, tolerance);
}

static ov2_manifold manifold_of(ov2_shape a, ov2_shape b) {
    ov2_manifold found;
    assert_int_equal(ov2_manifold_of(&a, &b, &found), OV2_OK);
    return found;
}

TEST(a_box_on_a_ledge_has_the_ends_of_what_they_share) {
    ov2_shape ledge = ov2_box(AT(0, -1), 4, 2, 0);
    for (int sunk = 0; sunk < 2; sunk++) {
        ov2_manifold found = manifold_of(ov2_box(AT(2, 1 - sunk * 0.25), 2, 2, 0), ledge);
        assert_int_equal(found.count, 2);
        assert_at(found.normal, 0, 1, 0);
        assert_near(fmin(found.points[0].on_b.x, found.points[1].on_b.x), 1, 0);
        assert_near(fmax(found.points[0].on_b.x, found.points[1].on_b.x), 2, 0);
        for (int i = 0; i < 2; i++) {
            assert_at(found.points[i].on_a, found.points[i].on_b.x, -sunk * 0.25, 0);
            assert_near(found.points[i].depth, sunk * 0.25, 1e-13);
        }
    }
}

TEST(a_tilted_edge_has_a_second_point_only_if_that_is_in_too) {
    ov2_shape ground = ov2_box(AT(0, -5), 40, 10, 0);
    ov2_manifold both = manifold_of(ov2_triangle(AT(0, -0.5), AT(4, -0.25), AT(2, 3)), ground);
    assert_int_equal(both.count, 2);
    assert_at(both.points[0].on_a, 0, -0.5, 1e-13);
    assert_at(both.points[1].on_a, 4, -0.25, 1e-13);
    assert_near(both.points[1].depth, 0.25, 1e-13);
    assert_int_equal(manifold_of(ov2_triangle(AT(0, -0.5), AT(4, 0.25), AT(2, 3)), ground).count,
                     1);
}

TEST(an_edge_that_is_straight_but_for_rounding_is_one_edge) {
    static const ov2_vec2 slab[] = {{-9, -1}, {9, -1}, {9, 0}, {3, 1e-16}, {-3, 1e-16}, {-9, 0}};
    ov2_polygon *ground = polygon_of(slab, COUNT_OF(slab));
    for (int x = -7; x <= 7; x += 2) {
        ov2_manifold found =
            manifold_of(ov2_box(AT(x, 0.75), 2, 2, 0), ov2_polygon_at(ground, AT(0, 0), 0));
        assert_int_equal(found.count, 2);
        assert_near(found.points[0].on_b.x + found.points[1].on_b.x, 2 * x, 1e-12);
    }
    ov2_polygon_free(ground);
}

TEST(a_table_stands_on_its_outer_corners) {
    static const ov2_vec2 legs[] = {{0, 0}, {1, 0}, {1, 2}, {5, 2}, {5, 0}, {6, 0}, {6, 3}, {0, 3}};
    ov2_polygon *table = polygon_of(legs, COUNT_OF(legs));
    for (int sunk = 0; sunk < 2; sunk++) {
        ov2_manifold found = manifold_of(ov2_polygon_at(table, AT(0, -0.25 * sunk), 0),
                                         ov2_box(AT(0, -5), 40, 10, 0));
        assert_int_equal(found.count, 2);
        assert_at(found.normal, 0, 1, 1e-12);
        assert_near(fabs(found.points[0].on_b.x - found.points[1].on_b.x), 6, 1e-12);
    }
    ov2_polygon_free(table);
}

static void check_manifold(rng *random, specimen *a, specimen *b, bool lattice) {
    (void)random;
    (void)lattice;
    ov2_manifold found = manifold_of(a->shape, b->shape);
    assert_int_equal(found.count == 0, relation_of(&a->shape, &b->shape) == OV2_DISJOINT);
    ov2_penetration way_out;
    assert_int_equal(ov2_penetration_of(&a->shape, &b->shape, &way_out), OV2_OK);
    for (size_t i = 0; i < found.count; i++) {
        ov2_contact_point one = found.points[i];
        assert_true(is_near(&a->shape, one.on_a, 1e-11) && is_near(&b->shape, one.on_b, 1e-11));
        assert_true(i ? one.depth >= 0 && one.depth <= way_out.depth : one.depth == way_out.depth);
        assert_at(one.on_b, one.on_a.x + one.depth * found.normal.x,
                  one.on_a.y + one.depth * found.normal.y, 1e-4);
        assert_near(hypot(found.normal.x, found.normal.y), 1, 1e-14);
    }
}

TEST(contact_points_lie_on_their_shapes_a_depth_apart) {
    for_each_pair(1, 12, 1, check_manifold);
}

static double shared_area(ov2_shape a, ov2_shape b) {
    double area;
    assert_int_equal(ov2_shared_area_of(&a, &b, &area), OV2_OK);
    return area;
}

TEST(shared_areas_match_the_formulas) {
    ov2_shape disc = ov2_circle(AT(0, 0), 1), egg = ov2_ellipse(AT(3, 4), 5, 2, 17);
    assert_near(shared_area(ov2_box(AT(0, 0), 4, 2, 0), ov2_box(AT(2, 1), 2, 1, 0)), 0.5, 0);
    assert_near(shared_area(ov2_box(AT(0, 0), 2, 2, 0), ov2_box(AT(0, 0), 2, 2, 45)),
                8 * (sqrt(2) - 1), 1e-14);
    assert_near(shared_area(disc, disc), PI, 1e-14);
    ov2_shape pill = ov2_capsule(AT(1, 1), AT(4, 5), 1),
              card = ov2_rounded_box(AT(0, 0), 4, 3, 1, 30);
    assert_near(shared_area(pill, pill), 10 + PI, 1e-13);
    assert_near(shared_area(card, ov2_circle(AT(0, 1), 9)), 8 + PI, 1e-13);
    assert_near(shared_area(egg, egg), 10 * PI, 1e-13);
    assert_near(shared_area(disc, ov2_box(AT(5, 5), 10, 10, 0)), PI / 4, 1e-14);
    for (int degrees = 0; degrees < 360; degrees += 15) {
        ov2_vec2 way = {cos(degrees * PI / 180), sin(degrees * PI / 180)};
        assert_near(shared_area(disc, ov2_circle(way, 1)), 2 * PI / 3 - sqrt(3) / 2, 1e-13);
        /* Two ellipses that cross at right angles share 4ab atan(b / a). */
        for (int thinness = 0; thinness < 6; thinness++) {
            double b = 0.5 * pow(0.1, thinness);
            assert_near(
                shared_area(ov2_ellipse(way, 1, b, degrees), ov2_ellipse(way, b, 1, degrees)) /
                    (4 * b * atan(b)),
                1, 1e-9);
        }
    }
    for (int power = -70; power <= 70; power += 35) {
        double size = pow(10, power);
        assert_near(shared_area(ov2_circle(AT(0, 0), size), ov2_circle(AT(0, size), size)) / size /
                        size,
                    2 * PI / 3 - sqrt(3) / 2, 1e-13);
    }
}

/* Where an upright line crosses the outline, in order. */
static size_t crossings_at(const specimen *one, double x, double *heights) {
    size_t count = 0;
    for (size_t i = 0; i < one->edge_count; i++) {
        ov2_vec2 p = one->edges[i][0], q = one->edges[i][1];
        if ((p.x < x) != (q.x < x)) {
            size_t place = count++;
            double y = p.y + (q.y - p.y) * (x - p.x) / (q.x - p.x);
            for (; place > 0 && heights[place - 1] > y; place--) {
                heights[place] = heights[place - 1];
            }
            heights[place] = y;
        }
    }
    return count;
}

/* By the midpoint rule, on strips whose edges include the lattice's lines. */
static double area_by_strips(const specimen *a, const specimen *b) {
    double area = 0, width = 1.0 / 128, in_a[RIM_EDGES], in_b[RIM_EDGES];
    for (int strip = -400; strip < 400; strip++) {
        size_t a_count = crossings_at(a, (strip + 0.5) * width, in_a);
        size_t b_count = a_count ? crossings_at(b, (strip + 0.5) * width, in_b) : 0;
        for (size_t i = 0; i + 1 < a_count; i += 2) {
            for (size_t k = 0; k + 1 < b_count; k += 2) {
                area += width * fmax(fmin(in_a[i + 1], in_b[k + 1]) - fmax(in_a[i], in_b[k]), 0);
            }
        }
    }
    return area;
}

static void check_area(rng *random, specimen *a, specimen *b, bool lattice) {
    double area = shared_area(a->shape, b->shape);
    assert_near(area, area_by_strips(a, b), lattice ? 3e-3 : 2e-2);
    assert_near(shared_area(b->shape, a->shape), area, 1e-12);
    assert_true(area == 0 || relation_of(&a->shape, &b->shape) >= OV2_OVERLAPPING);
    /* What lies on the two sides of any line adds up to the whole. */
    double degrees = random_real(random, 0, 360), radians = degrees * PI / 180;
    ov2_vec2 out = {10 * cos(radians), 10 * sin(radians)};
    assert_near(shared_area(a->shape, ov2_box(out, 20, 20, degrees)) +
                    shared_area(a->shape, ov2_box(AT(-out.x, -out.y), 20, 20, degrees)),
                shared_area(a->shape, a->shape), 1e-12);
}

TEST(shared_areas_match_a_sum_of_strips) {
    for_each_pair(2, 6, 0.7, check_area);
}

static ov2_impact impact_of(ov2_shape a, ov2_vec2 move, ov2_shape b) {
    ov2_impact found;
    assert_int_equal(ov2_impact_of(&a, move, &b, &found), OV2_OK);
    return found;
}

TEST(a_sweep_ends_at_the_touch_that_blocks_it) {
    ov2_shape box = ov2_box(AT(0, 1), 2, 2, 0), wall = ov2_box(AT(5, 2), 2, 2, 0);
    ov2_impact hit = impact_of(box, AT(12, 0), wall);
    assert_true(hit.found && hit.fraction == 0.25);
    assert_at(hit.move, 3, 0, 0);
    assert_at(hit.normal, -1, 0, 0);
    assert_at(hit.point, 4, 1.5, 1e-12);
    assert_false(impact_of(box, AT(3, 0), wall).found);
    assert_at(impact_of(box, AT(1e20, 0), wall).move, 3, 0, 0);

    hit = impact_of(ov2_circle(AT(0, 3), 2), AT(20, 0), ov2_circle(AT(10, 0), 3));
    assert_at(hit.move, 6, 0, 1e-12);
    assert_at(hit.normal, -0.8, 0.6, 1e-12);
    assert_at(hit.point, 7.6, 1.8, 1e-12);
}

TEST(a_shape_that_touches_may_slide_or_leave_but_not_enter) {
    ov2_shape box = ov2_box(AT(0, 1), 2, 2, 0), ground = ov2_box(AT(0, -1), 20, 2, 0);
    assert_false(impact_of(box, AT(50, 0), ground).found);
    assert_false(impact_of(box, AT(1, 1), ground).found);
    assert_false(impact_of(box, AT(0, 0), ground).found);
    assert_false(impact_of(box, AT(50, 0), ov2_box(AT(20, -1), 20, 2, 0)).found);
    ov2_impact hit = impact_of(box, AT(1, -1e-3), ground);
    assert_true(hit.found && hit.fraction == 0);
    assert_at(hit.normal, 0, 1, 0);
    hit = impact_of(ground, AT(1, 1), ground);
    assert_true(hit.found && hit.fraction == 0);
    assert_at(hit.normal, 0, 0, 0);
}

TEST(a_point_never_slips_through_a_segment) {
    ov2_shape wall = ov2_segment(AT(1, -3), AT(2.1, 4)), bullet = ov2_point(AT(0, 0.1));
    for (int frame = 0; frame < 4; frame++) {
        ov2_impact hit = impact_of(bullet, AT(1000, 3), wall);
        assert_true(hit.found && hit.normal.x < -0.9);
        bullet = ov2_shape_moved(&bullet, hit.move);
    }
    assert_false(impact_of(bullet, AT(-1, 0), wall).found);
}

TEST(a_ledge_does_not_slip_between_the_pieces_of_a_polygon) {
    static const ov2_vec2 tee[] = {{-3, 1}, {-3, 0}, {-1, 0}, {-1, -2},
                                   {1, -2}, {1, 0},  {3, 0},  {3, 1}};
    ov2_polygon *outline = polygon_of(tee, COUNT_OF(tee));
    static const ov2_vec2 ways[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (int turn = 0; turn < 4; turn++) {
        ov2_vec2 way = ways[turn];
        ov2_shape ledge = ov2_segment(AT(5 * way.x, 5 * way.y), AT(6 * way.x, 6 * way.y));
        ov2_impact hit = impact_of(ov2_polygon_at(outline, AT(0, 0), 90 * turn),
                                   AT(20 * way.x, 20 * way.y), ledge);
        assert_at(hit.move, 4 * way.x, 4 * way.y, 1e-12);
    }
    ov2_polygon_free(outline);
}

static bool overlaps_after(const specimen *a, ov2_vec2 move, double share, const specimen *b) {
    ov2_shape moved = ov2_shape_moved(&a->shape, AT(move.x * share, move.y * share));
    return relation_of(&moved, &b->shape) >= OV2_OVERLAPPING;
}

static void check_sweep(rng *random, specimen *a, specimen *b, bool lattice) {
    ov2_vec2 move = lattice ? AT(4.0 * random_int(random, -1, 1), 4.0 * random_int(random, -1, 1))
                            : AT(random_real(random, -6, 6), random_real(random, -6, 6));
    ov2_impact hit = impact_of(a->shape, move, b->shape);
    if (overlaps_after(a, move, 0, b)) {
        assert_true(hit.found && hit.fraction == 0);
        return;
    }
    assert_false(overlaps_after(a, hit.move, 1, b));
    for (int i = 1; i < 64 * hit.fraction - 1e-6; i++) {
        assert_false(overlaps_after(a, move, i / 64.0, b));
    }
    assert_at(hit.move, move.x * hit.fraction, move.y * hit.fraction, 1e-14);
    if (!hit.found) {
        assert_true(hit.fraction == 1);
        return;
    }
    ov2_shape moved = ov2_shape_moved(&a->shape, hit.move);
    ov2_distance gap;
    assert_int_equal(ov2_distance_of(&moved, &b->shape, &gap), OV2_OK);
    assert_near(gap.length, 0, 1e-12);
    if (hit.normal.x != 0 || hit.normal.y != 0) {
        assert_true(is_near(&moved, hit.point, 1e-6) && is_near(&b->shape, hit.point, 1e-11));
        assert_true(hit.normal.x * move.x + hit.normal.y * move.y < 0);
    }
    if (shared_area(a->shape, a->shape) > 0) {
        assert_true(overlaps_after(a, move, hit.fraction + 1e-7, b));
    }
}

TEST(a_sweep_is_clear_all_the_way_and_blocked_just_beyond) {
    for_each_pair(3, 40, 2, check_sweep);
}

TEST(bad_arguments_are_refused) {
    ov2_shape box = ov2_box(AT(0, 0), 1, 1, 0), bad = ov2_circle(AT(0, 0), -1);
    ov2_impact hit;
    ov2_manifold manifold;
    double area;
    assert_int_equal(ov2_impact_of(&box, AT(NAN, 0), &box, &hit), OV2_ERROR_NOT_FINITE);
    assert_int_equal(ov2_impact_of(&box, AT(1e80, 0), &box, &hit), OV2_ERROR_LIMIT);
    assert_int_equal(ov2_impact_of(&box, AT(1, 0), &box, NULL), OV2_ERROR_ARGUMENT);
    assert_int_equal(ov2_impact_of(&box, AT(1, 0), &bad, &hit), OV2_ERROR_SHAPE);
    assert_int_equal(ov2_manifold_of(&bad, &box, &manifold), OV2_ERROR_SHAPE);
    assert_int_equal(ov2_manifold_of(&box, &box, NULL), OV2_ERROR_ARGUMENT);
    assert_int_equal(ov2_shared_area_of(&box, &bad, &area), OV2_ERROR_SHAPE);
    assert_int_equal(ov2_shared_area_of(&box, &box, NULL), OV2_ERROR_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_on_a_ledge_has_the_ends_of_what_they_share),
        cmocka_unit_test(a_tilted_edge_has_a_second_point_only_if_that_is_in_too),
        cmocka_unit_test(an_edge_that_is_straight_but_for_rounding_is_one_edge),
        cmocka_unit_test(a_table_stands_on_its_outer_corners),
        cmocka_unit_test(contact_points_lie_on_their_shapes_a_depth_apart),
        cmocka_unit_test(shared_areas_match_the_formulas),
        cmocka_unit_test(shared_areas_match_a_sum_of_strips),
        cmocka_unit_test(a_sweep_ends_at_the_touch_that_blocks_it),
        cmocka_unit_test(a_shape_that_touches_may_slide_or_leave_but_not_enter),
        cmocka_unit_test(a_point_never_slips_through_a_segment),
        cmocka_unit_test(a_ledge_does_not_slip_between_the_pieces_of_a_polygon),
        cmocka_unit_test(a_sweep_is_clear_all_the_way_and_blocked_just_beyond),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
