/* Step in crowds: drags, the bound on its work, reach, order and one-way axes. */
#include "tests/support/unit.h"
#include "tests/world/desks.h"
#include "tests/world/scene.h"
#include "world/world.h"

static scene *new_desk(uint64_t seed, size_t count, double fill, bool mixed, bool heaped) {
    scene *stage = new_scene(NULL);
    rng random = {seed};
    stage->options = desk_options();
    ov2_polygon_free(stage->outlines[0]);
    stage->outlines[0] = new_desk_outline(count, fill);
    for (size_t i = 0; i < count; i++) {
        ov2_body_settings settings =
            desk_body(&random, mixed ? i % DESK_KINDS : 0, count, fill, stage->outlines[0]);
        settings.position = heaped ? (ov2_vec2){640, 360} : settings.position;
        add_body(stage, settings);
    }
    return stage;
}

static double distance_between(ov2_vec2 a, ov2_vec2 b) {
    return hypot(a.x - b.x, a.y - b.y);
}

/* The card is dragged 1,200 pixels. One in its way has at most 104 to go aside, and the way back is
 * up to 120 lower. */
TEST(a_dragged_card_parts_a_crowd) {
    for (uint64_t seed = 0; seed < 10; seed++) {
        scene *stage = new_desk(seed, 50, 0.3, false, false);
        ov2_vec2 before[50];
        push_until_settled(stage, ov2_world_step, 300);
        assert_int_equal(ov2_world_positions(stage->world, stage->bodies, before, 50), OV2_OK);
        ov2_body hand = add_body(stage, desk_hand());
        for (int frame = 0; frame < DRAG_FRAMES; frame++) {
            assert_int_equal(ov2_body_move(stage->world, hand, hand_at(frame)), OV2_OK);
            push_once(stage, ov2_world_step);
            assert_int_equal(stage->result.unplaced_count, 0);
            for (size_t i = 0; i < 50; i++) {
                assert_true(distance_between(position_of(stage, i), before[i]) <= 300);
            }
        }
        free_scene(stage);
    }
}

TEST(a_lift_does_not_shed_a_rider_that_the_program_steers) {
    scene *stage = new_scene(NULL);
    ov2_body_settings settings = box_at(0, -5, 60, 10);
    settings.pinned = true;
    ov2_body lift = add_body(stage, settings), rider = add_body(stage, box_at(20, 15, 20, 30));
    stage->options.max_step = INFINITY;
    push_once(stage, ov2_world_step);
    for (int frame = 1; frame <= 50; frame++) {
        ov2_vec2 at = position_of(stage, 1);
        ov2_body_move(stage->world, lift, (ov2_vec2){0, 2 * frame - 5});
        ov2_body_move(stage->world, rider, (ov2_vec2){at.x, at.y - 4});
        push_once(stage, ov2_world_step);
        assert_near(position_of(stage, 1).x, 20, 1e-9);
        assert_near(position_of(stage, 1).y, 15 + 2 * frame, 0.01);
    }
    free_scene(stage);
}

/* The pairs that the last step listed, and the pairs of pieces and the spots that it tried. */
static size_t work_of_step(scene *stage) {
    push_once(stage, ov2_world_step);
    const layout *solver = &stage->world->solver;
    return solver->near.count + solver->constraint_work + solver->spot_work;
}

static size_t most_work_to_settle(scene *stage, int *calls) {
    size_t most = 0;
    for (*calls = 0; !stage->result.settled; ++*calls) {
        size_t work = work_of_step(stage);
        most = work > most ? work : most;
        assert_true(*calls < 3000);
    }
    assert_clear(stage);
    return most;
}

/* An ordinary frame handles each body once, which the counts leave out, and its pairs. */
static size_t ordinary_work(size_t count, bool mixed) {
    scene *stage = new_desk(1, count, 0.35, mixed, false);
    push_until_settled(stage, ov2_world_step, 300);
    ov2_body hand = add_body(stage, desk_hand());
    size_t total = 0;
    for (int frame = 0; frame < 100; frame++) {
        ov2_body_move(stage->world, hand, hand_at(frame));
        total += work_of_step(stage);
    }
    free_scene(stage);
    return count + total / 100;
}

TEST(no_call_does_ten_times_the_work_of_an_ordinary_one) {
    static const struct {
        size_t count;
        double fill;
        bool mixed, heaped;
    } desks[] = {{50, 0.8, false, false}, {50, 3, false, true},   {400, 0.4, false, true},
                 {50, 0.72, true, false}, {30, 1.5, true, false}, {100, 0.4, true, true}};
    for (size_t i = 0; i < COUNT_OF(desks); i++) {
        scene *stage = new_desk(i, desks[i].count, desks[i].fill, desks[i].mixed, desks[i].heaped);
        int calls;
        assert_in_range(most_work_to_settle(stage, &calls), 1,
                        10 * ordinary_work(desks[i].count, desks[i].mixed));
        assert_int_equal(stage->result.unplaced_count > 0, desks[i].fill > 0.7);
        free_scene(stage);
    }
}

TEST(more_effort_takes_fewer_calls) {
    static const double efforts[] = {1e-9, 1, INFINITY};
    int calls[3];
    for (size_t i = 0; i < 3; i++) {
        scene *stage = new_desk(0, 8, 1.2, false, false);
        stage->options.effort = efforts[i];
        most_work_to_settle(stage, &calls[i]);
        free_scene(stage);
    }
    assert_true(calls[0] > calls[1] && calls[1] > calls[2]);
}

/* Once the bounds widen, three boxes fit in a row, but no gap beside the two is wide enough. */
TEST(a_replan_makes_room_that_no_single_spot_has) {
    scene *stage = new_scene(NULL);
    stage->options.low = (ov2_vec2){0, 0};
    stage->options.high = (ov2_vec2){25, 11};
    add_body(stage, box_at(7, 5.5, 10, 10));
    add_body(stage, box_at(19, 5.5, 10, 10));
    add_body(stage, box_at(19, 5.5, 10, 10));
    push_until_settled(stage, ov2_world_step, 2000);
    assert_int_equal(stage->result.unplaced_count, 1);
    stage->options.high.x = 31;
    for (int call = 0; call == 0 || !stage->result.settled; call++) {
        assert_true(call < 2000);
        push_once(stage, ov2_world_step);
        /* Setting what is already so must not disturb a replan. */
        ov2_body_settings settings = {.size = sizeof settings};
        assert_int_equal(ov2_body_get(stage->world, stage->bodies[call % 3], &settings), OV2_OK);
        assert_int_equal(ov2_body_set(stage->world, stage->bodies[call % 3], &settings, NULL),
                         OV2_OK);
    }
    assert_clear(stage);
    assert_int_equal(stage->result.unplaced_count, 0);
    free_scene(stage);
}

TEST(reach_is_from_home_however_many_steps_are_taken) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        scene *stage = new_desk(seed, 30, 0.5, seed % 2, false);
        for (size_t i = 0; i < 30; i++) {
            stage->given[i].reach = 40;
            ov2_body_set(stage->world, stage->bodies[i], &stage->given[i], NULL);
        }
        ov2_body hand = add_body(stage, desk_hand());
        for (int frame = 0; frame < 100 || !stage->result.settled; frame++) {
            assert_true(frame < 3000);
            stage->given[30].position = hand_at(frame < 100 ? frame : 100);
            ov2_body_move(stage->world, hand, stage->given[30].position);
            push_once(stage, ov2_world_step);
            for (size_t i = 0; i < 30; i++) {
                assert_true(distance_between(position_of(stage, i), stage->given[i].position) <=
                            40);
            }
        }
        assert_clear(stage);
        assert_in_range(stage->result.unplaced_count, 1, 15);
        free_scene(stage);
    }
}

TEST(a_home_that_leaves_takes_a_body_along_by_its_reach) {
    scene *stage = new_scene(NULL);
    ov2_body_settings settings = box_at(0, 0, 2, 2);
    settings.reach = 3;
    ov2_body body = add_body(stage, settings);
    push_until_settled(stage, ov2_world_step, 1);
    assert_int_equal(ov2_body_set_home(stage->world, body, (ov2_vec2){6, 8}), OV2_OK);
    push_until_settled(stage, ov2_world_step, 9);
    assert_near(distance_between(position_of(stage, 0), (ov2_vec2){4.2, 5.6}), 0, 1e-6);
    free_scene(stage);
}

/* Not with push_once, which knows only the two-way locks. */
static void step_until_settled(scene *stage, int most) {
    for (int call = 0; call == 0 || !stage->result.settled; call++) {
        assert_true(call < most);
        assert_int_equal(ov2_world_step(stage->world, &stage->options, &stage->result, NULL),
                         OV2_OK);
    }
    assert_clear(stage);
    assert_int_equal(stage->result.unplaced_count, 0);
}

/* The shortest way off the pin is down. Six labels 10 high then need 60 above its top, at y = 7. */
TEST(a_one_way_axis_stacks_from_home) {
    scene *stage = new_scene(NULL);
    stage->options.axes = OV2_PLUS_Y;
    for (int i = 0; i < 7; i++) {
        ov2_body_settings settings = box_at(i, i < 6 ? 0 : 2, 40, 10);
        settings.pinned = i == 6;
        add_body(stage, settings);
    }
    step_until_settled(stage, 500);
    for (size_t i = 0; i < 6; i++) {
        assert_true(position_of(stage, i).x == (double)i);
        assert_true(position_of(stage, i).y >= 12 && position_of(stage, i).y < 63);
    }
    free_scene(stage);
}

/* Heights and weights differ, and shapes lie off their positions, so pushing alone would swap some.
 */
TEST(labels_keep_the_order_of_their_homes) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        rng random = {seed};
        scene *stage = new_scene(NULL);
        stage->options.axes = seed % 2 ? OV2_Y_ONLY : OV2_PLUS_Y;
        stage->options.keep_order = true;
        stage->options.max_step = seed % 3 ? 2 : INFINITY;
        for (int i = 0; i < 20; i++) {
            ov2_vec2 center = {0, random_real(&random, -1, 1)};
            ov2_body_settings settings =
                body_at(ov2_box(center, 40, random_real(&random, 4, 30), 0), 0, i * 7 % 20);
            settings.weight = random_real(&random, 1, 10);
            add_body(stage, settings);
        }
        step_until_settled(stage, 2000);
        for (size_t i = 0; i < stage->count * stage->count; i++) {
            size_t a = i / stage->count, b = i % stage->count;
            assert_int_equal(position_of(stage, a).y < position_of(stage, b).y,
                             stage->given[a].position.y < stage->given[b].position.y);
        }
        free_scene(stage);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dragged_card_parts_a_crowd),
        cmocka_unit_test(a_lift_does_not_shed_a_rider_that_the_program_steers),
        cmocka_unit_test(no_call_does_ten_times_the_work_of_an_ordinary_one),
        cmocka_unit_test(more_effort_takes_fewer_calls),
        cmocka_unit_test(a_replan_makes_room_that_no_single_spot_has),
        cmocka_unit_test(reach_is_from_home_however_many_steps_are_taken),
        cmocka_unit_test(a_home_that_leaves_takes_a_body_along_by_its_reach),
        cmocka_unit_test(a_one_way_axis_stacks_from_home),
        cmocka_unit_test(labels_keep_the_order_of_their_homes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
