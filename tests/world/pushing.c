/* What all three ways to push must do. */
#include "tests/support/unit.h"
#include "tests/world/scene.h"

#include <string.h>

static void settle_all(scene *stage, push_call *push) {
    push_until_settled(stage, push, 3000);
    assert_clear(stage);
    assert_int_equal(stage->result.unplaced_count, 0);
}

/* The least of a^2 + 3 b^2 with a + b = 4 has a = 3 and b = 1. */
TEST(two_boxes_share_the_shortest_move_by_weight) {
    FOR_EACH_PUSH() {
        ov2_body_settings heavy = box_at(0, 17, 80, 20);
        heavy.weight = 3;
        add_body(stage, box_at(0, 0, 80, 20));
        add_body(stage, heavy);
        stage->options.gap = 1;
        stage->options.max_step = 0.3;
        settle_all(stage, *push);
        double tolerance = *push == ov2_world_solve ? 0 : 0.1;
        assert_near(position_of(stage, 0).y, -3, tolerance);
        assert_near(position_of(stage, 1).y, 18, tolerance);
        assert_true(position_of(stage, 0).x == 0 && position_of(stage, 1).x == 0);
    }
}

TEST(bodies_that_only_touch_are_left_alone) {
    FOR_EACH_PUSH() {
        for (int i = 0; i < 12; i++) {
            int row = i / 4;
            add_body(stage, box_at(i % 4 * 0.25, row * 0.1, 0.25, 0.1));
        }
        add_body(stage, body_at(ov2_circle((ov2_vec2){0, 0}, 2), 10, 0));
        add_body(stage, body_at(ov2_circle((ov2_vec2){0, 0}, 3), 13, 4));
        ov2_shape ell = ov2_polygon_at(stage->outlines[0], (ov2_vec2){0, 0}, 0);
        add_body(stage, body_at(ell, 20, 20));
        add_body(stage, body_at(ell, 21, 21));
        /* Cards: side by side, corner to corner on the slant, and with their boxes overlapping. */
        ov2_shape card = ov2_rounded_box((ov2_vec2){0, 0}, 20, 16, 5, 0);
        add_body(stage, body_at(card, 100, 100));
        add_body(stage, body_at(card, 80, 100));
        add_body(stage, body_at(card, 116, 114));
        add_body(stage, body_at(card, 118, 86));
        bool meet;
        ov2_shape lower = shape_of(stage, 4), upper = shape_of(stage, 8);
        assert_true(ov2_interiors_meet(&lower, &upper, &meet) == OV2_OK && !meet);
        push_once(stage, *push);
        assert_true(stage->result.moved_count == 0 && stage->result.settled);
    }
}

/* Their corners' centers are 3 and 4 apart, and must be 10 apart. */
TEST(rounded_corners_part_on_the_slant) {
    scene *stage = new_scene(NULL);
    ov2_shape card = ov2_rounded_box((ov2_vec2){0, 0}, 20, 16, 5, 0);
    add_body(stage, body_at(card, 0, 0));
    add_body(stage, body_at(card, 13, 10));
    const ov2_contact *contacts;
    size_t count;
    assert_int_equal(ov2_world_update(stage->world, &contacts, &count), OV2_OK);
    assert_int_equal(count, 1);
    assert_near(contacts->depth, 5, 1e-12);
    assert_near(contacts->normal.x, -0.6, 1e-12);
    settle_all(stage, ov2_world_solve);
    assert_near(position_of(stage, 0).x, -1.5, 0.02);
    assert_near(position_of(stage, 0).y, -2, 0.02);
    free_scene(stage);
}

TEST(bodies_on_one_spot_part) {
    for (int mixed = 0; mixed < 2; mixed++) {
        FOR_EACH_PUSH() {
            ov2_vec2 origin = {0, 0};
            for (int i = 0; i < 24; i++) {
                ov2_shape shapes[] = {ov2_box(origin, 4, 1, 0), ov2_circle(origin, 1),
                                      ov2_polygon_at(stage->outlines[1], origin, 0)};
                add_body(stage, body_at(shapes[mixed * i % 3], 5, 5));
            }
            stage->options.max_step = 0.1;
            settle_all(stage, *push);
            for (size_t i = 0; i < stage->count; i++) {
                /* One column would reach 11.5 or more each way. */
                assert_near(position_of(stage, i).y, 5, 10.5);
            }
        }
    }
}

TEST(mixed_shapes_with_pins_fill_half_the_bounds) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        FOR_EACH_PUSH() {
            add_crowd(stage, &(rng){seed}, 30 + 25 * seed, 0.5, true);
            stage->options.max_step = 0.2;
            settle_all(stage, *push);
        }
    }
}

TEST(the_gap_and_the_lock_are_kept) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        FOR_EACH_PUSH() {
            add_crowd(stage, &(rng){seed}, 36, 0.35, seed % 2);
            stage->options.gap = 0.15;
            stage->options.axes = (ov2_axes)(seed % 3);
            if (seed % 3) {
                stage->options.low = (ov2_vec2){-INFINITY, -INFINITY};
                stage->options.high = (ov2_vec2){INFINITY, INFINITY};
            }
            settle_all(stage, *push);
        }
    }
}

TEST(sensors_and_other_layers_are_not_pushed) {
    FOR_EACH_PUSH() {
        ov2_body_settings sensor = box_at(0, 0, 9, 9), apart = box_at(1, 0, 9, 9);
        sensor.sensor = true;
        apart.mask = apart.layer = 2;
        add_body(stage, sensor);
        add_body(stage, apart);
        add_body(stage, box_at(0, 1, 9, 9));
        push_once(stage, *push);
        assert_true(stage->result.moved_count == 0 && stage->result.settled);
    }
}

/* The boxes are alike, so any that is placed could give its place to a heavier one. */
TEST(with_no_room_the_lightest_are_given_up) {
    FOR_EACH_PUSH() {
        rng random = {7};
        for (int i = 0; i < 60; i++) {
            double x = random_real(&random, 0, 12);
            ov2_body_settings settings = box_at(x, random_real(&random, 0, 7), 2, 1);
            settings.weight = 1 + i * 7 % 60;
            add_body(stage, settings);
        }
        stage->options.low = (ov2_vec2){0, 0};
        stage->options.high = (ov2_vec2){12.5, 7.5};
        push_until_settled(stage, *push, 3000);
        assert_clear(stage);
        size_t unplaced = stage->result.unplaced_count;
        assert_in_range(unplaced, 60 - 42, 60 - 28);
        for (size_t i = 0; i < stage->count; i++) {
            assert_int_equal(is_unplaced(stage, i), stage->given[i].weight <= (double)unplaced);
        }
    }
}

TEST(an_overfull_mix_ends_and_names_the_unplaced) {
    FOR_EACH_PUSH() {
        add_crowd(stage, &(rng){8}, 30, 1.5, true);
        add_body(stage, box_at(0, 0, 100, 1));
        push_until_settled(stage, *push, 3000);
        assert_clear(stage);
        assert_true(is_unplaced(stage, 30) && position_of(stage, 30).x == 0);
        assert_in_range(stage->result.unplaced_count, 8, 22);
    }
}

TEST(a_body_gets_a_place_once_there_is_room) {
    FOR_EACH_PUSH() {
        stage->options.low = (ov2_vec2){0, 0};
        stage->options.high = (ov2_vec2){3, 3};
        add_body(stage, box_at(1, 1, 2, 2));
        add_body(stage, box_at(2, 2, 2, 2));
        push_until_settled(stage, *push, 200);
        assert_int_equal(stage->result.unplaced_count, 1);
        stage->options.high.x = 5;
        settle_all(stage, *push);
    }
}

TEST(solve_fills_bounds_that_fit_exactly) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        rng random = {seed};
        ov2_shape card = seed < 10 ? ov2_box((ov2_vec2){0, 0}, 100, 20, 0)
                                   : ov2_rounded_box((ov2_vec2){0, 0}, 100, 20, 4, 0);
        scene *stage = new_scene(NULL);
        stage->options.low = (ov2_vec2){0, 0};
        stage->options.high = (ov2_vec2){seed % 2 ? 100 : 200, 60};
        for (int i = 0; i < (seed % 2 ? 3 : 6); i++) {
            double x = random_real(&random, 0, 200);
            add_body(stage, body_at(card, x, random_real(&random, 0, 60)));
        }
        settle_all(stage, ov2_world_solve);
        free_scene(stage);
    }
}

TEST(solve_works_at_any_scale_and_far_off) {
    static const double scales[][2] = {{1e-12, 0}, {1e12, 0}, {1, 1e9}, {1, 1e14}};
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        rng random = {i};
        scene *stage = new_scene(NULL);
        double size = scales[i][0];
        for (int k = 0; k < 20; k++) {
            double x = scales[i][1] + size * random_real(&random, 0, 5);
            ov2_shape shape = k % 3 ? ov2_box((ov2_vec2){0, 0}, 2 * size, size, k % 2 * 30)
                                    : ov2_circle((ov2_vec2){0, 0}, size);
            add_body(stage, body_at(shape, x, size * random_real(&random, 0, 5)));
        }
        settle_all(stage, ov2_world_solve);
        free_scene(stage);
    }
}

TEST(solve_spreads_a_heap_too_large_to_list) {
    scene *stage = new_scene(NULL);
    for (int i = 0; i < 1000; i++) {
        add_body(stage, box_at(0, 0, 1, 1));
    }
    settle_all(stage, ov2_world_solve);
    double total = 0;
    for (size_t i = 0; i < stage->count; i++) {
        ov2_vec2 at = position_of(stage, i);
        total += at.x * at.x + at.y * at.y;
    }
    /* A full disc has a mean square of n / (2 pi). */
    assert_true(total / 1000 < 1.3 * 1000 / 6.283);
    free_scene(stage);
}

TEST(the_same_calls_give_the_same_bits) {
    FOR_EACH_PUSH() {
        scene *twin = new_scene(NULL);
        for (int i = 0; i < 2; i++) {
            add_crowd(i ? twin : stage, &(rng){9}, 30, 0.5, true);
            push_until_settled(i ? twin : stage, *push, 3000);
        }
        for (size_t i = 0; i < stage->count; i++) {
            ov2_vec2 a = position_of(stage, i), b = position_of(twin, i);
            assert_memory_equal(&a, &b, sizeof a);
        }
        free_scene(twin);
    }
}

TEST(step_gives_each_body_its_own_pace) {
    scene *stage = new_scene(NULL);
    ov2_body_settings wall = box_at(0, 0, 100, 100), quick = box_at(45, 0, 10, 10);
    wall.pinned = true;
    quick.pace = 2;
    add_body(stage, wall);
    add_body(stage, quick);
    add_body(stage, box_at(-45, 0, 10, 10));
    stage->options.max_step = 1.1;
    push_once(stage, ov2_world_step);
    assert_near(position_of(stage, 1).x, 47.2, 1e-9);
    assert_near(position_of(stage, 2).x, -46.1, 1e-9);
    /* 10 is just over nine steps. */
    assert_int_equal(push_until_settled(stage, ov2_world_step, 100), 9);
    free_scene(stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_boxes_share_the_shortest_move_by_weight),
        cmocka_unit_test(bodies_that_only_touch_are_left_alone),
        cmocka_unit_test(rounded_corners_part_on_the_slant),
        cmocka_unit_test(bodies_on_one_spot_part),
        cmocka_unit_test(mixed_shapes_with_pins_fill_half_the_bounds),
        cmocka_unit_test(the_gap_and_the_lock_are_kept),
        cmocka_unit_test(sensors_and_other_layers_are_not_pushed),
        cmocka_unit_test(with_no_room_the_lightest_are_given_up),
        cmocka_unit_test(an_overfull_mix_ends_and_names_the_unplaced),
        cmocka_unit_test(a_body_gets_a_place_once_there_is_room),
        cmocka_unit_test(solve_fills_bounds_that_fit_exactly),
        cmocka_unit_test(solve_works_at_any_scale_and_far_off),
        cmocka_unit_test(solve_spreads_a_heap_too_large_to_list),
        cmocka_unit_test(the_same_calls_give_the_same_bits),
        cmocka_unit_test(step_gives_each_body_its_own_pace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
