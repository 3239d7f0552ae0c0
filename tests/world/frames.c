/* What a program does from frame to frame must not upset pushing. */
#include "tests/support/hooks.h"
#include "tests/support/unit.h"
#include "tests/world/scene.h"

TEST(adding_bodies_leaves_the_unplaced_array_alone) {
    ledger book = {0};
    ov2_allocator allocator = counting_allocator(&book);
    scene *stage = new_scene(&allocator);
    ov2_body wide = add_body(stage, box_at(0, 0, 9, 1));
    stage->options.low.x = 0;
    stage->options.high.x = 5;
    push_once(stage, ov2_world_solve);
    for (int i = 0; i < 1000; i++) {
        add_body(stage, box_at(0, 0, 1, 1));
    }
    assert_true(stage->result.unplaced_count == 1 && stage->result.unplaced[0] == wide);
    free_scene(stage);
}

TEST(setting_what_is_already_so_changes_nothing) {
    FOR_EACH_PUSH() {
        add_crowd(stage, &(rng){1}, 24, 0.4, true);
        push_until_settled(stage, *push, 500);
        for (size_t i = 0; i < stage->count; i++) {
            ov2_body_settings settings = {.size = sizeof settings};
            assert_int_equal(ov2_body_get(stage->world, stage->bodies[i], &settings), OV2_OK);
            settings.user++;
            assert_int_equal(ov2_body_set(stage->world, stage->bodies[i], &settings, NULL), OV2_OK);
        }
        assert_int_equal(push_until_settled(stage, *push, 1), 1);
        assert_clear(stage);
    }
}

/* Between the pins there is no way out but through one of them. */
TEST(writing_a_position_back_does_not_keep_a_body_stuck) {
    scene *stage = new_scene(NULL);
    for (int side = -1; side < 2; side += 2) {
        ov2_body_settings pin = box_at(6 * side, 0, 10, 30);
        pin.pinned = true;
        add_body(stage, pin);
    }
    ov2_body body = add_body(stage, box_at(0, 0, 4, 4));
    for (int frame = 0; !stage->result.settled; frame++) {
        assert_true(frame < 100);
        push_once(stage, ov2_world_step);
        assert_int_equal(ov2_body_move(stage->world, body, position_of(stage, 2)), OV2_OK);
    }
    assert_clear(stage);
    free_scene(stage);
}

TEST(a_moving_sensor_does_not_wake_the_rest) {
    FOR_EACH_PUSH() {
        add_crowd(stage, &(rng){2}, 20, 1.2, false);
        ov2_body_settings cursor = box_at(0, 0, 1, 1);
        cursor.sensor = true;
        ov2_body body = add_body(stage, cursor);
        push_until_settled(stage, *push, 500);
        assert_int_equal(ov2_body_move(stage->world, body, (ov2_vec2){3, 4}), OV2_OK);
        push_until_settled(stage, *push, 1);
        assert_int_equal(ov2_body_set_home(stage->world, body, (ov2_vec2){5.5, 4}), OV2_OK);
        push_until_settled(stage, *push, 3);
        assert_true(position_of(stage, 20).x == (*push == ov2_world_follow ? 5.5 : 3));
    }
}

/* Markers at the edge of the screen, for things beyond it. */
TEST(homes_that_move_outside_the_bounds_leave_bodies_at_the_edge) {
    scene *stage = new_scene(NULL);
    stage->options.low.x = 0;
    stage->options.max_step = 50;
    for (int i = 0; i < 4; i++) {
        add_body(stage, box_at(-1000, 19 * i, 20, 20));
    }
    push_until_settled(stage, ov2_world_follow, 100);
    for (int x = -1000; x < 0; x += 8) {
        for (size_t i = 0; i < stage->count; i++) {
            ov2_body_set_home(stage->world, stage->bodies[i], (ov2_vec2){x, 19 * (double)i});
        }
        push_once(stage, ov2_world_follow);
        for (size_t i = 0; i < stage->count; i++) {
            assert_near(position_of(stage, i).x, 10, 0.1);
        }
    }
    free_scene(stage);
}

/* A point near a camera's plane is projected as far off as this. */
TEST(a_body_far_off_does_not_coarsen_the_rest) {
    for (int bounded = 0; bounded < 2; bounded++) {
        FOR_EACH_PUSH() {
            add_body(stage, box_at(0, 0, 80, 20));
            add_body(stage, box_at(0, 16, 80, 20));
            add_body(stage, box_at(1e20, 0, 80, 20));
            stage->options.high.x = bounded ? 500 : INFINITY;
            stage->options.max_step = INFINITY;
            push_until_settled(stage, *push, 100);
            assert_clear(stage);
            assert_near(position_of(stage, 0).y, -2, 0.4);
            assert_near(position_of(stage, 1).y, 18, 0.4);
            assert_near(position_of(stage, 2).x, bounded ? 460 : 1e20, 0.4);
        }
    }
}

TEST(step_gives_up_a_hopeless_heap_promptly) {
    scene *stage = new_scene(NULL);
    for (int i = 0; i < 200; i++) {
        add_body(stage, box_at(0, 0, 8, 8));
    }
    stage->options.low = (ov2_vec2){-21, -21};
    stage->options.high = (ov2_vec2){21, 21};
    stage->options.max_step = 4;
    push_once(stage, ov2_world_step);
    /* 25 fit. No more than that stay in the heap, and no more are sent to spots around it. */
    assert_true(stage->result.unplaced_count >= 200 - 2 * 25);
    push_until_settled(stage, ov2_world_step, 300);
    assert_clear(stage);
    free_scene(stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(adding_bodies_leaves_the_unplaced_array_alone),
        cmocka_unit_test(setting_what_is_already_so_changes_nothing),
        cmocka_unit_test(writing_a_position_back_does_not_keep_a_body_stuck),
        cmocka_unit_test(a_moving_sensor_does_not_wake_the_rest),
        cmocka_unit_test(homes_that_move_outside_the_bounds_leave_bodies_at_the_edge),
        cmocka_unit_test(a_body_far_off_does_not_coarsen_the_rest),
        cmocka_unit_test(step_gives_up_a_hopeless_heap_promptly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
