/* Step among pinned bodies. `test_world_step_walls FIRST COUNT` runs more random scenes. */
#include "tests/support/unit.h"
#include "tests/world/scene.h"

#include <stdlib.h>

static uint64_t first_seed = 0, seed_count = 24;

static const ov2_vec2 ORIGIN = {0, 0};

static ov2_body add_pin(scene *stage, ov2_body_settings settings) {
    settings.pinned = true;
    return add_body(stage, settings);
}

static ov2_body add_segment(scene *stage, ov2_vec2 from, ov2_vec2 to) {
    return add_pin(stage, body_at(ov2_segment(from, to), 0, 0));
}

static void move_to(scene *stage, size_t index, double x, double y) {
    assert_int_equal(ov2_body_move(stage->world, stage->bodies[index], (ov2_vec2){x, y}), OV2_OK);
    stage->given[index].position = (ov2_vec2){x, y};
}

static void move_by(scene *stage, size_t index, double x, double y) {
    ov2_vec2 at = position_of(stage, index);
    move_to(stage, index, at.x + x, at.y + y);
}

TEST(only_a_pinned_body_may_be_a_segment) {
    scene *stage = new_scene(NULL);
    ov2_body_settings settings = body_at(ov2_segment(ORIGIN, (ov2_vec2){4, 0}), 0, 0);
    ov2_body body;
    assert_int_equal(ov2_body_add(stage->world, &settings, &body, NULL), OV2_ERROR_SHAPE);
    body = add_pin(stage, settings);
    assert_int_equal(ov2_body_set(stage->world, body, &settings, NULL), OV2_ERROR_SHAPE);
    settings = body_at(ov2_segment(ORIGIN, ORIGIN), 0, 0);
    settings.pinned = true;
    assert_int_equal(ov2_body_add(stage->world, &settings, &body, NULL), OV2_ERROR_SHAPE);
    free_scene(stage);
}

/* The segment is a quarter of a unit inside the box's lower side. */
TEST(a_segment_is_met_found_hit_and_pushed_off) {
    FOR_EACH_PUSH() {
        ov2_body wall = add_segment(stage, (ov2_vec2){-9, 0}, (ov2_vec2){9, 0}), body;
        add_body(stage, box_at(0, 0.75, 2, 2));
        const ov2_contact *contacts;
        const ov2_body *found;
        size_t count;
        assert_int_equal(ov2_world_update(stage->world, &contacts, &count), OV2_OK);
        assert_true(count == 1 && contacts[0].a == wall && contacts[0].normal.y == -1);
        assert_near(contacts[0].depth, 0.25, 1e-12);
        ov2_shape probe = ov2_circle((ov2_vec2){5, 0.5}, 1);
        assert_int_equal(ov2_world_query(stage->world, &probe, 1, &found, &count), OV2_OK);
        assert_true(count == 1 && found[0] == wall);
        ov2_hit hit;
        assert_int_equal(
            ov2_world_cast(stage->world, (ov2_vec2){5, 3}, (ov2_vec2){0, -1}, 9, 1, &body, &hit),
            OV2_OK);
        assert_true(body == wall && hit.distance == 3);
        push_until_settled(stage, *push, 100);
        assert_clear(stage);
        assert_near(position_of(stage, 1).y, 1, 0.05);
    }
}

/* A plunger as tall as the wall leaves the cards no way out. The wall's face is at x = 300. */
TEST(cards_crushed_against_a_wall_stay_on_their_side) {
    static const double steps[] = {1, 12, INFINITY};
    for (int i = 0; i < 9; i++) {
        scene *stage = new_scene(NULL);
        double thickness = floor(i / 3.0) * 20;
        stage->options.max_step = steps[i % 3];
        stage->options.low.y = -150;
        stage->options.high.y = 150;
        add_pin(stage, box_at(300 + thickness / 2, 0, thickness, 300));
        add_pin(stage, box_at(-250, 0, 600, 300));
        for (int k = 0; k < 6; k++) {
            add_body(stage, box_at(100 + k % 3 * 62, k < 3 ? -50 : 50, 60, 90));
        }
        for (int frame = 0; frame < 400; frame++) {
            move_by(stage, 1, frame < 240 ? 1 : 0, 0);
            push_once(stage, ov2_world_step);
            for (size_t k = 2; k < stage->count; k++) {
                assert_true(position_of(stage, k).x < 270.001);
            }
        }
        move_to(stage, 1, -250, 0);
        push_until_settled(stage, ov2_world_step, 1000);
        assert_clear(stage);
        assert_int_equal(stage->result.unplaced_count, 0);
        free_scene(stage);
    }
}

typedef enum floor_kind {
    FLOOR_OF_BOXES,
    FLOOR_OF_SEGMENTS,
    FLOOR_OF_TRIANGLES,
    FLOOR_OF_UNEVEN_BOXES,
    FLOOR_KINDS
} floor_kind;

/* Its top is at y = 0. */
static void add_floor(scene *stage, floor_kind kind) {
    for (int i = -2; i < 40; i++) {
        ov2_vec2 left = {32 * i, 0}, right = {32 * i + 32, 0};
        ov2_shape shapes[] = {ov2_box((ov2_vec2){32 * i + 16, -16}, 32, 32, 0),
                              ov2_segment(left, right),
                              ov2_triangle(left, right, (ov2_vec2){32 * i, -32}),
                              ov2_box((ov2_vec2){32 * i + 16, i % 3 * 0.002 - 16}, 32, 32, 0)};
        add_pin(stage, body_at(shapes[kind], 0, 0));
    }
}

/* Each stands at y = 15. */
static ov2_shape walker(int kind) {
    return kind == 0   ? ov2_box(ORIGIN, 20, 30, 0)
           : kind == 1 ? ov2_circle(ORIGIN, 15)
                       : ov2_ellipse(ORIGIN, 8, 15, 0);
}

TEST(a_walker_crosses_seams_at_full_speed) {
    static const ov2_vec2 strides[] = {{3, -4}, {0.1, -8}, {17, -25}};
    for (int i = 0; i < 2 * 9 * FLOOR_KINDS; i++) {
        scene *stage = new_scene(NULL);
        ov2_vec2 stride = strides[i % 3];
        stage->options.gap = i % 2;
        stage->options.max_step = INFINITY;
        add_body(stage, body_at(walker(i / 3 % 3), 19, 15 + stage->options.gap));
        add_floor(stage, (floor_kind)(i / 9 % FLOOR_KINDS));
        push_once(stage, ov2_world_step);
        for (int frame = 1; frame <= 40; frame++) {
            move_by(stage, 0, stride.x, stride.y);
            push_once(stage, ov2_world_step);
            assert_near(position_of(stage, 0).x, 19 + frame * stride.x, 0.01);
            assert_near(position_of(stage, 0).y, 15 + stage->options.gap, 0.01);
        }
        free_scene(stage);
    }
}

/* Each frame it moves by the part of (3, -4) that lies along the slope, which rises 1 in 4. */
TEST(a_walker_slides_along_a_sloping_polyline) {
    for (int kind = 0; kind < 3; kind++) {
        scene *stage = new_scene(NULL);
        stage->options.max_step = 12;
        add_body(stage, body_at(walker(kind), 0, 20));
        for (int i = -3; i < 20; i++) {
            add_segment(stage, (ov2_vec2){10.4 * i, 2.6 * i},
                        (ov2_vec2){10.4 * (i + 1), 2.6 * (i + 1)});
        }
        for (int frame = 0; frame < 60; frame++) {
            ov2_vec2 before = position_of(stage, 0);
            move_by(stage, 0, 3, -4);
            push_once(stage, ov2_world_step);
            assert_true(frame < 3 || fabs(position_of(stage, 0).x - before.x - 32.0 / 17) < 0.01);
            assert_true(frame < 3 || fabs(position_of(stage, 0).y - before.y - 8.0 / 17) < 0.01);
        }
        free_scene(stage);
    }
}

/* The ceiling leaves the crates no other way. */
TEST(crates_are_pushed_over_seams) {
    for (int kind = 0; kind < FLOOR_KINDS; kind++) {
        scene *stage = new_scene(NULL);
        stage->options.max_step = 12;
        stage->options.high.y = 30.5;
        add_pin(stage, box_at(0, 15, 20, 30));
        add_body(stage, box_at(20, 15, 20, 30));
        add_body(stage, box_at(40, 15, 20, 30));
        add_floor(stage, (floor_kind)kind);
        for (int frame = 1; frame <= 100; frame++) {
            move_by(stage, 0, 3, 0);
            push_once(stage, ov2_world_step);
            /* A lip may hold a crate up for one frame, while it is lifted. */
            double lag = kind == FLOOR_OF_UNEVEN_BOXES ? 3.1 : 0.1;
            assert_near(position_of(stage, 1).x, 20 + 3 * frame, lag);
            assert_near(position_of(stage, 2).x, 40 + 3 * frame, lag);
        }
        free_scene(stage);
    }
}

/* The floor is three tiles deep, and its top is nearer than its underside. */
TEST(a_body_dropped_into_tiles_comes_straight_up) {
    for (int i = 0; i < 12; i++) {
        scene *stage = new_scene(NULL);
        double x = 96 + i % 3 * 4.5, depth = 5 + floor(i / 3.0) * 18;
        stage->options.max_step = 4;
        add_body(stage, box_at(x, 15 - depth, 20, 30));
        for (int k = 0; k < 3 * 12; k++) {
            add_pin(stage, box_at(floor(k / 3.0) * 32 - 80, -16 - k % 3 * 32, 32, 32));
        }
        push_until_settled(stage, ov2_world_step, 60);
        assert_clear(stage);
        assert_near(position_of(stage, 0).y, 15, 0.3);
        assert_near(position_of(stage, 0).x, x, 10.3);
        free_scene(stage);
    }
}

TEST(a_thin_paddle_keeps_a_small_ball_ahead) {
    scene *stage = new_scene(NULL);
    stage->options.max_step = 20;
    add_segment(stage, (ov2_vec2){0, -200}, (ov2_vec2){0, 200});
    add_body(stage, body_at(ov2_circle(ORIGIN, 4), 17, 0));
    for (int frame = 0; frame < 30; frame++) {
        move_to(stage, 0, 10 * frame, 0);
        push_once(stage, ov2_world_step);
        assert_true(position_of(stage, 1).x >= 10 * frame + 4);
    }
    assert_near(position_of(stage, 1).y, 0, 1e-6);
    free_scene(stage);
}

TEST(a_body_put_beyond_a_wall_stays_there) {
    scene *stage = new_scene(NULL);
    add_segment(stage, (ov2_vec2){0, -200}, (ov2_vec2){0, 200});
    add_body(stage, box_at(-6, 0, 10, 10));
    push_until_settled(stage, ov2_world_step, 1);
    move_to(stage, 1, 6, 0);
    push_until_settled(stage, ov2_world_step, 1);
    assert_true(position_of(stage, 1).x == 6);
    /* From afar it comes from no side, and takes the shortest way out. */
    move_to(stage, 1, -4, 150);
    push_until_settled(stage, ov2_world_step, 5);
    assert_near(position_of(stage, 1).x, -5, 0.1);
    free_scene(stage);
}

TEST(a_heap_too_large_for_its_pen_stays_in_it) {
    scene *stage = new_scene(NULL);
    ov2_vec2 corners[] = {{-21, -21}, {21, -21}, {21, 21}, {-21, 21}};
    stage->options.max_step = INFINITY;
    for (int i = 0; i < 4; i++) {
        add_segment(stage, corners[i], corners[(i + 1) % 4]);
    }
    for (int i = 0; i < 100; i++) {
        add_body(stage, box_at(0, 0, 8, 8));
    }
    push_until_settled(stage, ov2_world_step, 2000);
    assert_clear(stage);
    for (size_t i = 4; i < stage->count; i++) {
        assert_true(fmax(fabs(position_of(stage, i).x), fabs(position_of(stage, i).y)) < 17.001);
    }
    /* Five rows of five fit, and a loose packing has four of four. */
    assert_in_range(100 - stage->result.unplaced_count, 16, 25);
    free_scene(stage);
}

enum {
    WALLS = 8,
    LOOSE = 22,
    SAMPLES_A_UNIT = 8 /* finer than any body is thin */
};

static double depth_at(const scene *stage, size_t body, ov2_vec2 at, size_t wall) {
    ov2_shape own = ov2_shape_moved(&stage->given[body].shape, at), other = shape_of(stage, wall);
    bool meet;
    ov2_penetration found = {0};
    assert_int_equal(ov2_interiors_meet(&own, &other, &meet), OV2_OK);
    assert_true(!meet || ov2_penetration_of(&own, &other, &found) == OV2_OK);
    return found.depth;
}

/* Walks the straight line of each move, past each wall that the body was clear of before it. */
static void step_past_no_wall(scene *stage) {
    ov2_vec2 before[LOOSE];
    for (size_t i = 0; i < LOOSE; i++) {
        before[i] = position_of(stage, i);
    }
    push_once(stage, ov2_world_step);
    for (size_t i = 0; i < LOOSE; i++) {
        ov2_vec2 from = before[i], to = position_of(stage, i);
        int samples = (int)ceil(SAMPLES_A_UNIT * hypot(to.x - from.x, to.y - from.y));
        for (size_t wall = LOOSE; wall < LOOSE + WALLS && samples > 0; wall++) {
            bool was_clear = depth_at(stage, i, from, wall) == 0;
            for (int k = 1; k <= samples && was_clear; k++) {
                double share = (double)k / samples;
                ov2_vec2 at = {from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)};
                assert_true(depth_at(stage, i, at, wall) < 1e-4);
            }
        }
    }
}

/* Of any kind, and clear of the bodies, which the scene's first steps have spread. */
static void add_any_wall(scene *stage, rng *random) {
    for (bool clear = false; !clear; stage->count -= !clear) {
        double side = stage->options.high.x, degrees = random_real(random, 0, 360);
        double length = random_real(random, 1, side), x = random_real(random, 0, side);
        ov2_shape shapes[] = {ov2_box(ORIGIN, length, 0, degrees), ov2_box(ORIGIN, 0.1, length, 0),
                              ov2_box(ORIGIN, length, 0.2, degrees),
                              ov2_ellipse(ORIGIN, length / 4, 0.3, degrees),
                              ov2_polygon_at(stage->outlines[1], ORIGIN, degrees)};
        ov2_shape shape = shapes[random_int(random, 0, 4)];
        ov2_body wall = add_pin(stage, body_at(shape, x, random_real(random, 0, side)));
        clear = true;
        for (size_t i = 0; i < LOOSE && clear; i++) {
            clear = depth_at(stage, i, position_of(stage, i), stage->count - 1) == 0;
        }
        assert_true(clear || ov2_body_remove(stage->world, wall) == OV2_OK);
    }
}

/* Heaps, a dragged card and shrinking bounds all press bodies on the walls. */
static void press_on_walls(uint64_t seed) {
    rng random = {seed};
    scene *stage = new_scene(NULL);
    add_crowd(stage, &random, LOOSE, random_real(&random, 0.2, 0.5), seed % 2);
    double side = stage->options.high.x;
    for (size_t i = 0; i < LOOSE; i++) {
        stage->given[i].pinned = false;
        stage->given[i].weight = seed % 5 ? 1 : random_real(&random, 1, 100);
        assert_int_equal(ov2_body_set(stage->world, stage->bodies[i], &stage->given[i], NULL),
                         OV2_OK);
        move_to(stage, i, side * (0.25 + 0.25 * (double)(i % 3)), side * (i % 2 ? 0.3 : 0.7));
    }
    for (int i = 0; i < WALLS; i++) {
        add_any_wall(stage, &random);
    }
    add_pin(stage, box_at(0, random_real(&random, 0, side), 3, 5));
    stage->options.max_step = (double[]){0.3, 2, INFINITY}[seed % 3];
    stage->options.gap = seed % 4 ? 0 : 0.1;
    for (int frame = 0; frame < 60; frame++) {
        move_by(stage, LOOSE + WALLS, side / 50, 0);
        stage->options.high.y -= seed % 7 ? 0 : side / 200;
        step_past_no_wall(stage);
    }
    for (int call = 0; !stage->result.settled; call++) {
        assert_true(call < 3000);
        step_past_no_wall(stage);
    }
    assert_clear(stage);
    free_scene(stage);
}

TEST(nothing_passes_through_a_wall) {
    for (uint64_t seed = first_seed; seed < first_seed + seed_count; seed++) {
        press_on_walls(seed);
    }
}

int main(int count, char **arguments) {
    if (count == 3) {
        first_seed = strtoull(arguments[1], NULL, 10);
        seed_count = strtoull(arguments[2], NULL, 10);
        cmocka_set_test_filter("nothing_passes_*");
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_pinned_body_may_be_a_segment),
        cmocka_unit_test(a_segment_is_met_found_hit_and_pushed_off),
        cmocka_unit_test(cards_crushed_against_a_wall_stay_on_their_side),
        cmocka_unit_test(a_walker_crosses_seams_at_full_speed),
        cmocka_unit_test(a_walker_slides_along_a_sloping_polyline),
        cmocka_unit_test(crates_are_pushed_over_seams),
        cmocka_unit_test(a_body_dropped_into_tiles_comes_straight_up),
        cmocka_unit_test(a_thin_paddle_keeps_a_small_ball_ahead),
        cmocka_unit_test(a_body_put_beyond_a_wall_stays_there),
        cmocka_unit_test(a_heap_too_large_for_its_pen_stays_in_it),
        cmocka_unit_test(nothing_passes_through_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
