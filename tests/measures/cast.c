/* The exact relation of a segment to the shape, which has an oracle of its own, judges the hits. */
#include "tests/measures/specimen.h"
#include "tests/support/unit.h"

static const double TOLERANCE = 1e-13;

static ov2_vec2 ahead(ov2_vec2 from, ov2_vec2 direction, double times) {
    return (ov2_vec2){from.x + times * direction.x, from.y + times * direction.y};
}

static bool meets(const ov2_shape *shape, ov2_vec2 from, ov2_vec2 to) {
    ov2_shape track = ov2_segment(from, to);
    return relation_of(shape, &track) != OV2_DISJOINT;
}

static void check_hit(const specimen *target, ov2_vec2 from, ov2_vec2 direction, double times,
                      ov2_hit hit) {
    const ov2_shape *shape = &target->shape;
    assert_int_equal(hit.found, meets(shape, from, ahead(from, direction, times)));
    if (!hit.found || meets(shape, from, from)) {
        assert_true(hit.distance == 0 && hit.normal.x == 0 && hit.normal.y == 0);
        return;
    }
    double length = hypot(direction.x, direction.y);
    ov2_vec2 reached = ahead(from, direction, hit.distance / length);
    assert_near(hypot(reached.x - hit.point.x, reached.y - hit.point.y), 0, TOLERANCE);
    assert_true(is_near(shape, hit.point, TOLERANCE));
    /* A multiple of a power of two, so that a track on the lattice stays on its line. */
    assert_false(meets(
        shape, from, ahead(from, direction, floor(hit.distance / length * 0x1p20 - 0.5) / 0x1p20)));
    assert_near(hypot(hit.normal.x, hit.normal.y), 1, 1e-15);
    assert_true(hit.normal.x * direction.x + hit.normal.y * direction.y <= TOLERANCE);
    for (size_t i = 0; target->convex && i < target->edge_count; i++) {
        ov2_vec2 corner = ahead(target->edges[i][0], hit.point, -1);
        bool grazes =
            hit.normal.x * direction.x + hit.normal.y * direction.y < -length * (1 - 1e-15);
        assert_true(grazes || corner.x * hit.normal.x + corner.y * hit.normal.y <= TOLERANCE);
    }
}

TEST(rays_and_segments_stop_at_the_first_point_of_every_shape) {
    rng random = {7};
    static specimen target;
    size_t hits[KINDS] = {0};
    for (int round = 0; round < KINDS * 3000; round++) {
        bool lattice = round % 2;
        draw_specimen(&random, round % KINDS + 1, 1, lattice, &target);
        double grid = lattice ? 1 : 0x1p20;
        ov2_vec2 ends[2];
        for (int i = 0; i < 2; i++) {
            ends[i] = (ov2_vec2){floor(random_real(&random, -2.5, 3) * grid) / grid,
                                 floor(random_real(&random, -2.5, 3) * grid) / grid};
        }
        ov2_vec2 direction = ahead(ends[1], ends[0], -1);
        ov2_hit hit;
        assert_int_equal(ov2_cast_segment(&target.shape, ends[0], ends[1], &hit), OV2_OK);
        check_hit(&target, ends[0], direction, 1, hit);
        hits[round % KINDS] += hit.distance > 0;
        bool aimed = direction.x != 0 || direction.y != 0;
        assert_int_equal(ov2_cast_ray(&target.shape, ends[0], direction, &hit),
                         aimed ? OV2_OK : OV2_ERROR_ARGUMENT);
        if (aimed) {
            check_hit(&target, ends[0], direction, 0x1p24, hit);
        }
        ov2_polygon_free(target.polygon);
    }
    for (size_t i = 0; i < COUNT_OF(hits); i++) {
        assert_true(hits[i] > 10);
    }
}

/* Tracks that all but lie along a straight side, from before it or beside it. */
TEST(a_track_that_grazes_a_capsule_hits_it_on_the_track) {
    rng random = {8};
    int hits = 0;
    for (int round = 0; round < 4000; round++) {
        double angle = random_real(&random, 0, 6.3), radius = pow(10, -(round % 20));
        ov2_vec2 along = {cos(angle), sin(angle)}, out = {-along.y, along.x}, start = {0.3, 0.7};
        ov2_shape capsule = ov2_capsule(start, ahead(start, along, 1), radius);
        ov2_vec2 ends[2];
        for (int i = 0; i < 2; i++) {
            double height = radius + 1e-16 * random_int(&random, -3, 3);
            ends[i] = ahead(ahead(start, out, height), along, random_real(&random, -0.5, 1.5));
        }
        ov2_hit hit;
        assert_int_equal(ov2_cast_segment(&capsule, ends[0], ends[1], &hit), OV2_OK);
        assert_int_equal(hit.found, meets(&capsule, ends[0], ends[1]));
        if (hit.found) {
            assert_true(is_near(&capsule, hit.point, TOLERANCE));
            assert_near(gap_to_edge(hit.point, ends), 0, TOLERANCE);
            assert_near(hypot(hit.point.x - ends[0].x, hit.point.y - ends[0].y), hit.distance,
                        TOLERANCE);
            hits += hit.distance > 0;
        }
    }
    assert_true(hits > 400);
}

/* At the ends of a side, where the quick test must give way, and from within rounding of the rim.
 */
TEST(a_ray_at_the_end_of_a_rounded_side_hits_there) {
    rng random = {9};
    for (int round = 0; round < 4000; round++) {
        double angle = random_real(&random, 0, 6.3), radius = pow(10, -(round % 10));
        ov2_vec2 along = {cos(angle), sin(angle)}, out = {-along.y, along.x}, start = {0.3, 0.7};
        ov2_shape capsule = ov2_capsule(start, ahead(start, along, 1), radius);
        double past = random_real(&random, 0, 1) * pow(10, -random_int(&random, 0, 17));
        ov2_vec2 aim = ahead(ahead(start, out, radius), along, past);
        ov2_vec2 back = ahead(out, along, random_real(&random, -3, 3));
        double times = pow(10, -random_int(&random, 0, 17));
        ov2_vec2 from = ahead(aim, back, times);
        ov2_hit hit;
        assert_int_equal(ov2_cast_ray(&capsule, from, (ov2_vec2){-back.x, -back.y}, &hit), OV2_OK);
        assert_true(hit.found);
        assert_near(hit.distance, times * hypot(back.x, back.y), TOLERANCE);
        assert_int_equal(hit.normal.x == 0 && hit.normal.y == 0, meets(&capsule, from, from));
        if (!meets(&capsule, from, from)) {
            /* The corner's arc is within rounding of the side over such an angle. */
            assert_near(hypot(hit.normal.x - out.x, hit.normal.y - out.y), 0,
                        sqrt(TOLERANCE / radius));
        }
    }
}

TEST(the_length_of_the_direction_does_not_matter) {
    ov2_shape circle = ov2_circle((ov2_vec2){10, 3}, 5);
    for (int power = -1074; power < 1024; power += 233) {
        ov2_hit hit;
        assert_int_equal(
            ov2_cast_ray(&circle, (ov2_vec2){0, 0}, (ov2_vec2){ldexp(1, power), 0}, &hit), OV2_OK);
        assert_near(hit.distance, 6, 1e-14);
        assert_near(hit.normal.x, -0.8, 1e-15);
        assert_near(hit.normal.y, -0.6, 1e-15);
    }
    ov2_hit hit;
    assert_int_equal(ov2_cast_ray(&circle, (ov2_vec2){0, 0}, (ov2_vec2){NAN, 0}, &hit),
                     OV2_ERROR_NOT_FINITE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_and_segments_stop_at_the_first_point_of_every_shape),
        cmocka_unit_test(a_track_that_grazes_a_capsule_hits_it_on_the_track),
        cmocka_unit_test(a_ray_at_the_end_of_a_rounded_side_hits_there),
        cmocka_unit_test(the_length_of_the_direction_does_not_matter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
