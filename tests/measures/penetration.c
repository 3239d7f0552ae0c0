/* The exact relation, which has an oracle of its own, judges the moves. */
#include "tests/measures/specimen.h"
#include "tests/support/unit.h"

static ov2_penetration penetration_of(ov2_shape a, ov2_shape b) {
    ov2_penetration found;
    assert_int_equal(ov2_penetration_of(&a, &b, &found), OV2_OK);
    return found;
}

static bool parts(const ov2_shape *a, const ov2_shape *b, double x, double y) {
    ov2_shape moved = ov2_shape_moved(a, (ov2_vec2){x, y});
    bool meet;
    assert_int_equal(ov2_interiors_meet(&moved, b, &meet), OV2_OK);
    return !meet;
}

/* Tries a spiral of moves, a third of them at the full length. */
static bool any_parts_within(const ov2_shape *a, const ov2_shape *b, double length, int tries) {
    for (int i = 0; i < tries; i++) {
        double reach = length * fmin(sqrt(1.5 * i / tries), 1);
        if (parts(a, b, reach * cos(2.399963 * i), reach * sin(2.399963 * i))) {
            return true;
        }
    }
    return false;
}

static bool check_pair(const specimen *a, const specimen *b) {
    ov2_penetration found = penetration_of(a->shape, b->shape);
    if (parts(&a->shape, &b->shape, 0, 0)) {
        assert_memory_equal(&found, &(ov2_penetration){0}, sizeof found);
        return false;
    }
    assert_true(found.depth > 0);
    assert_true(parts(&a->shape, &b->shape, found.move.x, found.move.y));
    assert_near(hypot(found.direction.x, found.direction.y), 1, 1e-15);
    assert_near(found.direction.x * found.depth, found.move.x, 1e-15);
    assert_near(found.direction.y * found.depth, found.move.y, 1e-15);
    for (double more = 1e-13; a->convex && b->convex && more < 10; more *= 100) {
        assert_true(parts(&a->shape, &b->shape, found.move.x + more * found.direction.x,
                          found.move.y + more * found.direction.y));
    }
    if (found.depth > 1e-11) {
        double less = found.depth - 1e-11;
        assert_false(
            parts(&a->shape, &b->shape, less * found.direction.x, less * found.direction.y));
        assert_false(any_parts_within(&a->shape, &b->shape, less, 300));
    }
    return true;
}

TEST(the_move_parts_every_pairing_and_no_shorter_one_does) {
    rng random = {3};
    static specimen a, b;
    for (int pairing = 0; pairing < KINDS * KINDS; pairing++) {
        for (int overlapping = 0, round = 0; overlapping < 40; round++) {
            assert_true(round < 100000);
            draw_specimen(&random, pairing % KINDS + 1, 0.7, round % 3 == 0, &a);
            draw_specimen(&random, pairing / KINDS + 1, 0.7, round % 3 == 0, &b);
            overlapping += check_pair(&a, &b);
            ov2_polygon_free(a.polygon);
            ov2_polygon_free(b.polygon);
        }
    }
}

TEST(shapes_that_coincide_are_parted) {
    rng random = {4};
    static specimen one;
    for (int round = 0; round < KINDS * 20; round++) {
        draw_specimen(&random, round % KINDS + 1, round % 2, round % 3 == 0, &one);
        assert_true(check_pair(&one, &one));
        ov2_polygon_free(one.polygon);
    }
}

TEST(plain_cases_give_plain_numbers) {
    ov2_vec2 origin = {0, 0};
    ov2_penetration found =
        penetration_of(ov2_box((ov2_vec2){0.5, 2}, 4, 2, 0), ov2_box(origin, 4, 4, 0));
    assert_true(found.move.x == 0 && found.move.y == 1 && found.depth == 1);
    assert_true(penetration_of(ov2_circle(origin, 1), ov2_circle(origin, 3)).depth == 4);
    assert_near(penetration_of(ov2_ellipse(origin, 5, 1, 30), ov2_ellipse(origin, 3, 2, 30)).depth,
                3, 1e-13);
    assert_near(
        penetration_of(ov2_ellipse(origin, 1, 1 + 1e-7, 0), ov2_ellipse(origin, 1, 1 + 1e-7, 90))
            .depth,
        2 + 1e-7, 1e-13);
}

/* A row of columns of whole heights, hanging or standing. */
static ov2_polygon *draw_skyline(rng *random, double up) {
    ov2_vec2 corners[18];
    size_t columns = (size_t)random_int(random, 1, 8);
    for (size_t i = 0; i < columns; i++) {
        double height = up * random_int(random, 1, 5);
        corners[2 * i] = (ov2_vec2){2.0 * (double)i, height};
        corners[2 * i + 1] = (ov2_vec2){2.0 * (double)i + 2, height};
    }
    corners[2 * columns] = (ov2_vec2){2.0 * (double)columns, 0};
    corners[2 * columns + 1] = (ov2_vec2){0, 0};
    return polygon_of(corners, 2 * columns + 2);
}

/* Among shapes with upright edges on a lattice, the shortest move is on it too. Slots fit exactly.
 */
TEST(teeth_find_the_slots_that_fit_them) {
    rng random = {5};
    for (int round = 0; round < 300; round++) {
        ov2_polygon *top = draw_skyline(&random, -1), *bottom = draw_skyline(&random, 1);
        ov2_shape a = ov2_polygon_at(
            top, (ov2_vec2){random_int(&random, -2, 6), random_int(&random, 2, 7)}, 0);
        ov2_shape b = ov2_polygon_at(bottom, (ov2_vec2){0, 0}, 0);
        double least = INFINITY;
        for (int i = 0; i < 19 * 19; i++) {
            int x = i % 19 - 9, y = i / 19 - 9;
            least = hypot(x, y) < least && parts(&a, &b, x, y) ? hypot(x, y) : least;
        }
        ov2_penetration found = penetration_of(a, b);
        assert_near(found.depth, least, 1e-11);
        assert_true(parts(&a, &b, found.move.x, found.move.y));
        ov2_polygon_free(top);
        ov2_polygon_free(bottom);
    }
}

TEST(large_concave_polygons_are_parted_nearly_as_well) {
    rng random = {6};
    for (int round = 0; round < 4; round++) {
        ov2_polygon *stars[2] = {draw_star(&random, 600, round % 2 ? 0.5 : 0.02),
                                 draw_star(&random, 600, 0.1)};
        ov2_shape a = ov2_polygon_at(stars[0], (ov2_vec2){0.5 * round, 0.1}, 10);
        ov2_shape b = ov2_polygon_at(stars[1], (ov2_vec2){0, 0}, 0);
        ov2_penetration found = penetration_of(a, b);
        assert_true(parts(&a, &b, found.move.x, found.move.y));
        assert_false(any_parts_within(&a, &b, 0.95 * found.depth, 1000));
        ov2_polygon_free(stars[0]);
        ov2_polygon_free(stars[1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_move_parts_every_pairing_and_no_shorter_one_does),
        cmocka_unit_test(shapes_that_coincide_are_parted),
        cmocka_unit_test(plain_cases_give_plain_numbers),
        cmocka_unit_test(teeth_find_the_slots_that_fit_them),
        cmocka_unit_test(large_concave_polygons_are_parted_nearly_as_well),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
