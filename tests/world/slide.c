/* Sweeps through a world, move-and-slide, and the measures of two bodies. */
#include "tests/support/unit.h"
#include "tests/world/scene.h"

#include <stdlib.h>

#define AT(x, y) ((ov2_vec2){x, y})

static const ov2_touch *touches;
static size_t touch_count;

/* The walker is body 0. */
static scene *stage_with(ov2_shape walker, double x, double y) {
    scene *stage = new_scene(NULL);
    add_body(stage, body_at(walker, x, y));
    return stage;
}

static ov2_body add_wall(scene *stage, ov2_shape shape) {
    ov2_body_settings wall = body_at(shape, 0, 0);
    wall.pinned = true;
    return add_body(stage, wall);
}

static ov2_vec2 slide(scene *stage, ov2_vec2 move) {
    assert_int_equal(ov2_body_slide(stage->world, stage->bodies[0], move, &touches, &touch_count),
                     OV2_OK);
    return position_of(stage, 0);
}

static double walker_depth(const scene *stage) {
    ov2_shape walker = shape_of(stage, 0);
    double deepest = 0;
    for (size_t i = 1; i < stage->count; i++) {
        ov2_shape other = shape_of(stage, i);
        ov2_penetration way_out;
        assert_int_equal(ov2_penetration_of(&walker, &other, &way_out), OV2_OK);
        deepest = fmax(deepest, way_out.depth);
    }
    return deepest;
}

static ov2_vec2 turn(ov2_vec2 point, double degrees) {
    double radians = degrees * 3.141592653589793 / 180;
    double c = degrees == 0 ? 1 : cos(radians), s = sin(radians);
    return AT(c * point.x - s * point.y, s * point.x + c * point.y);
}

/* Each is 1 high. */
static ov2_shape walker_of(int kind, double degrees) {
    return kind == 0   ? ov2_box(AT(0, 0), 1, 1, degrees)
           : kind == 1 ? ov2_circle(AT(0, 0), 0.5)
           : kind == 2 ? ov2_capsule(turn(AT(0, -0.2), degrees), turn(AT(0, 0.2), degrees), 0.3)
           : kind == 3 ? ov2_rounded_box(AT(0, 0), 2, 1, 0.1, degrees)
                       : ov2_ellipse(AT(0, 0), 0.3, 0.5, degrees);
}

TEST(a_touch_is_where_the_body_lands) {
    for (int kind = 0; kind < 5; kind++) {
        scene *stage = stage_with(walker_of(kind, 0), 0, 1.5);
        add_wall(stage, ov2_box(AT(0, -1), 20, 2, 0));
        slide(stage, AT(3, -3));
        assert_int_equal(touch_count, 1);
        assert_near(touches[0].point.x, 1, 1e-6);
        assert_near(touches[0].point.y, 0, 1e-12);
        free_scene(stage);
    }
}

TEST(a_floor_of_tiles_snags_nothing) {
    static const ov2_vec2 moves[] = {{0.25, -0.25}, {0.1, -1e-4}, {0.013, -0.4}, {1, -1}, {0.2, 0}};
    rng random = {1};
    for (int round = 0; round < 5 * 5 * 4; round++) {
        int form = round / 25;
        double degrees = form == 1 ? 23 : 0, unevenness = form == 2 ? 5e-4 : 0;
        ov2_vec2 move = moves[round % 5], start = turn(AT(0, 1), degrees), at = start;
        scene *stage = stage_with(walker_of(round / 5 % 5, degrees), start.x, start.y);
        /* Last first, so that a tie goes to a hidden side. */
        for (int i = 45; i >= -1; i--) {
            ov2_vec2 center = turn(AT(i, random_real(&random, -unevenness, 0)), degrees);
            add_wall(stage, form == 3 ? ov2_segment(AT(i - 0.5, 0.5), AT(i + 0.5, 0.5))
                                      : ov2_box(center, 1, 1, degrees));
        }
        for (int frame = 0; frame < 40; frame++) {
            ov2_vec2 before = at;
            at = slide(stage, turn(move, degrees));
            ov2_vec2 step = turn(AT(at.x - before.x, at.y - before.y), -degrees);
            /* A round walker rides over the top of an uneven seam, which costs a little. */
            assert_near(step.x, move.x, unevenness > 0 ? 0.1 * hypot(move.x, move.y) : 1e-7);
            assert_near(turn(at, -degrees).y, 1, unevenness > 0 ? 1e-2 : 1e-9);
            assert_near(walker_depth(stage), 0, 0);
            assert_true(touch_count > 0 || move.y == 0 || unevenness > 0);
            for (size_t i = 0; i < touch_count; i++) {
                assert_true(turn(touches[i].normal, -degrees).y > 0.99);
            }
        }
        free_scene(stage);
    }
}

TEST(a_box_lands_on_the_very_number_and_fits_a_gap_of_its_own_height) {
    scene *stage = stage_with(walker_of(0, 0), 0.3, 7.77);
    for (int i = -3; i < 20; i++) {
        add_wall(stage, ov2_box(AT(i, 0), 1, 1, 0));
        add_wall(stage, ov2_box(AT(i + 8, 2), 1, 1, 0));
    }
    ov2_body end = add_wall(stage, ov2_box(AT(15, 1), 1, 1, 0));
    assert_near(slide(stage, AT(0.71, -9.3)).y, 1, 0);
    for (int frame = 0; frame < 60; frame++) {
        assert_near(slide(stage, AT(0.31, -0.17)).y, 1, 0);
    }
    assert_near(position_of(stage, 0).x, 14, 0);
    bool walled = false, floored = false;
    for (size_t i = 0; i < touch_count; i++) {
        walled |= touches[i].body == end && touches[i].normal.x == -1;
        floored |= touches[i].normal.y == 1;
    }
    assert_true(walled && floored);
    free_scene(stage);
}

TEST(a_ramp_is_climbed_and_a_wedge_holds_still) {
    scene *stage = stage_with(walker_of(0, 0), 0, 0.5);
    add_wall(stage, ov2_segment(AT(-5, 0), AT(2.5, 0)));
    add_wall(stage, ov2_triangle(AT(2.5, 0), AT(12.5, 0), AT(12.5, 10)));
    ov2_vec2 at = slide(stage, AT(6, 0));
    assert_near(at.x, 4, 1e-9);
    assert_near(at.y, 2.5, 1e-9);
    free_scene(stage);

    for (int fast = 0; fast < 2; fast++) {
        stage = stage_with(walker_of(1, 0), 0, fast ? 9 : 2.55);
        add_wall(stage, ov2_segment(AT(0, 0), AT(-2, 10)));
        add_wall(stage, ov2_segment(AT(0, 0), AT(2, 10)));
        for (int frame = 0; frame < 40; frame++) {
            at = slide(stage, fast ? AT(0.05, -0.7) : AT(0, -1e-3));
            assert_near(walker_depth(stage), 0, 0);
            assert_true(frame < 20 || hypot(at.x, at.y - 0.5 * sqrt(26)) < 1e-9);
        }
        free_scene(stage);
    }
}

TEST(a_body_that_starts_in_the_floor_is_lifted_out) {
    scene *stage = stage_with(walker_of(0, 0), 0.01, 0.8);
    for (int i = -3; i < 9; i++) {
        add_wall(stage, ov2_box(AT(i, 0), 1, 1, 0));
    }
    ov2_vec2 at = slide(stage, AT(4, -1));
    assert_near(at.x, 4.01, 1e-12);
    assert_near(at.y, 1, 0);
    free_scene(stage);
}

TEST(sensors_and_other_layers_stop_no_slide) {
    scene *stage = stage_with(walker_of(0, 0), 0, 0);
    for (int i = 1; i <= 3; i++) {
        ov2_body_settings other = box_at(3 * i, 0, 1, 5);
        other.sensor = i == 1;
        other.mask = i == 2 ? 2 : 1;
        add_body(stage, other);
    }
    assert_near(slide(stage, AT(1e9, 0)).x, 8, 0);
    assert_true(touch_count == 1 && touches[0].body == stage->bodies[3]);
    assert_near(touches[0].point.x, 8.5, 0);
    free_scene(stage);
}

TEST(no_move_leaves_a_room_of_thin_walls) {
    const char *more = getenv("OV2_ROUNDS");
    rng random = {2};
    long rounds = more ? strtol(more, NULL, 10) : 12, squeezed = 0;
    for (long round = 0; round < rounds; round++) {
        scene *stage = new_scene(NULL);
        int kind = (int)(round % 6);
        double far = round % 5 == 2 ? 1e6 : 0;
        ov2_polygon *outline = new_outline((size_t)(round / 6 % OUTLINES), AT(1, 1));
        ov2_shape walker = kind < 5 ? walker_of(kind, random_real(&random, 0, 90))
                                    : ov2_polygon_at(outline, AT(0, 0), 10);
        add_body(stage, body_at(walker, far, 0));
        for (int i = 0; i < 36; i++) {
            ov2_vec2 from = turn(AT(12, 0), 10 * i), to = turn(AT(12, 0), 10 * (i + 1));
            ov2_vec2 post = turn(AT(random_real(&random, 5, 11), 0), 10 * i);
            add_wall(stage, ov2_segment(AT(far + from.x, from.y), AT(far + to.x, to.y)));
            post.x += far;
            add_wall(stage, i % 4 == 0   ? ov2_circle(post, 0.7)
                            : i % 4 == 1 ? ov2_polygon_at(outline, post, 31 * i)
                                         : ov2_box(post, 1.5, 1e-3, 47 * i));
        }
        ov2_vec2 at = {far, 0}, move = {0, 0};
        double travel = 0;
        for (int frame = 0; frame < 200; frame++) {
            move = frame % 10 ? move
                              : turn(AT(pow(10, random_real(&random, -3, 3)), 0),
                                     random_real(&random, 0, 360));
            ov2_vec2 before = at;
            at = slide(stage, move);
            double step = hypot(at.x - before.x, at.y - before.y);
            assert_true(hypot(at.x - far, at.y) < 12 && step <= hypot(move.x, move.y) + 0.02);
            double depth = walker_depth(stage);
            assert_true(depth < 0.01);
            squeezed += depth > 0;
            travel += step;
        }
        assert_true(travel > 10);
        free_scene(stage);
        ov2_polygon_free(outline);
    }
    /* Only in a gap that is narrower than the walker by less than its slop, which is rare. */
    assert_true(squeezed <= rounds);
}

TEST(a_sweep_finds_the_first_of_all_the_pairs) {
    rng random = {3};
    scene *stage = new_scene(NULL);
    add_crowd(stage, &random, 120, 0.1, true);
    int hits = 0;
    for (int round = 0; round < 200; round++) {
        size_t own = (size_t)random_int(&random, 0, (int)stage->count - 1);
        ov2_shape shape = round % 5 ? shape_of(stage, own) : ov2_point(position_of(stage, own));
        ov2_vec2 to = position_of(stage, (own + 1) % stage->count), from = position_of(stage, own);
        ov2_vec2 move = {to.x - from.x, to.y - from.y};
        double first = 1;
        ov2_impact hit, one;
        ov2_body body;
        assert_int_equal(ov2_world_sweep(stage->world, &shape, move, UINT32_MAX, stage->bodies[own],
                                         &body, &hit),
                         OV2_OK);
        assert_int_equal(hit.found, body != 0);
        for (size_t i = 0; i < stage->count; i++) {
            ov2_shape other = shape_of(stage, i);
            assert_int_equal(ov2_impact_of(&shape, move, &other, &one), OV2_OK);
            first = i == own ? first : fmin(first, one.fraction);
            assert_true(stage->bodies[i] != body || fabs(one.fraction - hit.fraction) < 1e-9);
        }
        assert_near(hit.fraction, first, 1e-9);
        hits += hit.fraction > 0 && hit.fraction < 1;
        assert_int_equal(ov2_world_sweep(stage->world, &shape, move, 0, 0, &body, &hit), OV2_OK);
        assert_true(!hit.found && body == 0 && hit.fraction == 1);
    }
    assert_true(hits > 80);
    free_scene(stage);
}

TEST(bodies_are_measured_as_they_are_scaled) {
    scene *stage = new_scene(NULL);
    ov2_body_settings wide = body_at(ov2_circle(AT(0, 0), 1), 0, 0);
    wide.scale = AT(-3, 2);
    ov2_body egg = add_body(stage, wide), slab = add_body(stage, box_at(0, -5, 20, 10));
    double area;
    ov2_manifold manifold;
    assert_int_equal(ov2_body_shared_area(stage->world, egg, slab, &area), OV2_OK);
    assert_near(area, 3 * 3.141592653589793, 1e-12);
    assert_int_equal(ov2_body_manifold(stage->world, egg, slab, &manifold), OV2_OK);
    assert_true(manifold.count == 1 && manifold.normal.y == 1);
    assert_near(manifold.points[0].on_a.y, -2, 1e-12);
    assert_int_equal(ov2_body_remove(stage->world, slab), OV2_OK);
    assert_int_equal(ov2_body_shared_area(stage->world, egg, slab, &area), OV2_ERROR_STALE);
    assert_int_equal(ov2_body_manifold(stage->world, slab, egg, &manifold), OV2_ERROR_STALE);
    free_scene(stage);
}

TEST(a_bad_slide_moves_nothing) {
    scene *stage = stage_with(walker_of(0, 0), 0, 0);
    ov2_body line = add_wall(stage, ov2_segment(AT(5, 0), AT(6, 0))), walker = stage->bodies[0];
    ov2_world *world = stage->world;
    assert_int_equal(ov2_body_slide(world, line, AT(1, 0), &touches, &touch_count),
                     OV2_ERROR_SHAPE);
    assert_int_equal(ov2_body_slide(world, 0, AT(1, 0), &touches, &touch_count), OV2_ERROR_STALE);
    assert_int_equal(ov2_body_slide(world, walker, AT(NAN, 0), &touches, &touch_count),
                     OV2_ERROR_NOT_FINITE);
    assert_int_equal(ov2_body_slide(world, walker, AT(0, 1e31), &touches, &touch_count),
                     OV2_ERROR_LIMIT);
    assert_int_equal(ov2_body_slide(world, walker, AT(1, 0), NULL, NULL), OV2_ERROR_ARGUMENT);
    assert_near(position_of(stage, 0).x, 0, 0);
    free_scene(stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_touch_is_where_the_body_lands),
        cmocka_unit_test(a_floor_of_tiles_snags_nothing),
        cmocka_unit_test(a_box_lands_on_the_very_number_and_fits_a_gap_of_its_own_height),
        cmocka_unit_test(a_ramp_is_climbed_and_a_wedge_holds_still),
        cmocka_unit_test(a_body_that_starts_in_the_floor_is_lifted_out),
        cmocka_unit_test(sensors_and_other_layers_stop_no_slide),
        cmocka_unit_test(no_move_leaves_a_room_of_thin_walls),
        cmocka_unit_test(a_sweep_finds_the_first_of_all_the_pairs),
        cmocka_unit_test(bodies_are_measured_as_they_are_scaled),
        cmocka_unit_test(a_bad_slide_moves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
