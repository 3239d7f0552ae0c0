/* Follow among moving homes, and its options. */
#include "tests/support/unit.h"
#include "tests/world/melee.h"
#include "tests/world/scene.h"

#include <stddef.h>
#include <string.h>

static void play_melee(melee *game, bool ride, calmness sums[ACTS_IN_ALL]) {
    start_melee(game);
    game->options.ride = ride;
    for (int frame = 0; frame < ACTS_IN_ALL * ACT_FRAMES; frame++) {
        move_fighters(game, (act)(frame / ACT_FRAMES), frame);
        follow_fighters(game);
        measure_calmness(game, &sums[frame / ACT_FRAMES]);
    }
    ov2_world_free(game->world);
}

/* The first release travelled 200 pixels a second, and turned back ten times. */
TEST(a_melee_is_calm_in_pixels_and_in_metres) {
    static melee game;
    for (int i = 0; i < 2; i++) {
        calmness sums[ACTS_IN_ALL] = {{0}}, *fight = &sums[FIGHT];
        game = (melee){.random = {i}, 60, i ? 0.01 : 1, INFINITY};
        play_melee(&game, i == 0, sums);
        assert_true(each_second(fight, fight->travel) < 45);
        assert_true(each_second(fight, fight->reversals) < 0.5);
        assert_true(each_second(&sums[BREATHE], sums[BREATHE].travel) < 8);
        assert_true(fight->covered < 0.1 * fight->plates && fight->hidden == 0);
        assert_true(sqrt(fight->squares / fight->plates) < 90);
    }
}

TEST(plates_stay_within_reach_and_do_not_blink) {
    static melee game;
    calmness sums[ACTS_IN_ALL] = {{0}}, *fight = &sums[FIGHT];
    game = (melee){.random = {3}, 60, 1, 50};
    play_melee(&game, true, sums);
    assert_true(fight->farthest <= 50 + 1e-9);
    assert_true(fight->hidden > 0.05 * fight->plates && fight->hidden < 0.6 * fight->plates);
    assert_true(each_second(fight, fight->blinks) < 0.2);
    assert_true(each_second(&sums[BREATHE], sums[BREATHE].blinks) < 0.05);
}

static scene *new_open_crowd(bool mixed) {
    scene *stage = new_scene(NULL);
    add_crowd(stage, &(rng){5}, 40, 0.9, mixed);
    ov2_push_defaults(&stage->options, sizeof stage->options);
    return stage;
}

static ov2_vec2 target_of(const scene *stage, size_t index) {
    ov2_vec2 target;
    assert_int_equal(ov2_body_target(stage->world, stage->bodies[index], &target), OV2_OK);
    return target;
}

TEST(homes_that_move_together_or_by_noise_move_nothing_against_them) {
    static const double pans[] = {1e-5, 30, 0}, noises[] = {0, 0, 1e-4};
    for (int kind = 0; kind < 6; kind++) {
        scene *stage = new_open_crowd(kind % 2);
        push_until_settled(stage, ov2_world_follow, 500);
        ov2_vec2 rest[40];
        assert_int_equal(ov2_world_positions(stage->world, stage->bodies, rest, 40), OV2_OK);
        stage->options.ride = true;
        rng random = {1};
        for (int frame = 1; frame <= 60; frame++) {
            double pan = pans[kind / 2] * frame, noise = noises[kind / 2];
            for (size_t i = 0; i < stage->count; i++) {
                ov2_vec2 home = stage->given[i].position;
                home.x += pan;
                home.y += random_real(&random, -1, 1) * noise;
                (stage->given[i].pinned ? ov2_body_move
                                        : ov2_body_set_home)(stage->world, stage->bodies[i], home);
            }
            assert_int_equal(ov2_world_follow(stage->world, &stage->options, NULL, NULL), OV2_OK);
            for (size_t i = 0; i < stage->count; i++) {
                assert_near(position_of(stage, i).x - pan, rest[i].x, 1e-9 + 100 * noise);
                assert_near(position_of(stage, i).y, rest[i].y, 1e-9 + 100 * noise);
            }
        }
        free_scene(stage);
    }
}

TEST(the_order_of_adding_does_not_matter) {
    for (int mixed = 0; mixed < 2; mixed++) {
        scene *stages[] = {new_open_crowd(mixed), new_scene(NULL)};
        for (size_t i = 40; i-- > 0;) {
            add_body(stages[1], stages[0]->given[i]);
        }
        for (int frame = 0; frame < 60; frame++) {
            for (int k = 0; k < 2; k++) {
                for (size_t i = 0; i < 40; i++) {
                    ov2_vec2 home = stages[k]->given[i].position;
                    home.x += 0.02 * frame * sin(9 * home.y);
                    ov2_body_set_home(stages[k]->world, stages[k]->bodies[i], home);
                }
                push_once(stages[k], ov2_world_follow);
            }
        }
        for (size_t i = 0; i < 40; i++) {
            ov2_vec2 a = position_of(stages[0], i), b = position_of(stages[1], 39 - i);
            assert_true(a.x == b.x && a.y == b.y);
        }
        free_scene(stages[1]);
        free_scene(stages[0]);
    }
}

/* Homes are 1 apart and plates 10 high, so the stack is solid from the lowest home up. Then the
 * homes turn over. */
TEST(a_tall_stack_goes_one_way_in_the_order_of_its_homes) {
    scene *stage = new_scene(NULL);
    for (int i = 0; i < 50; i++) {
        add_body(stage, box_at(i % 5, i, 60, 10));
    }
    stage->options.axes = OV2_PLUS_Y;
    stage->options.keep_order = true;
    stage->options.max_step = 20;
    for (int turned = 0; turned < 2; turned++) {
        push_until_settled(stage, ov2_world_follow, 400);
        assert_int_equal(stage->result.unplaced_count, 0);
        for (int i = 0; i < 50; i++) {
            int rank = turned ? 49 - i : i;
            assert_true(position_of(stage, i).x == i % 5 && position_of(stage, i).y >= rank);
            assert_near(position_of(stage, i).y, 10 * rank, 10);
            ov2_body_set_home(stage->world, stage->bodies[i], (ov2_vec2){i % 5, 49 - i});
        }
    }
    free_scene(stage);
}

/* Within 12 of one spot there is room for two plates that are 20 high, and not for three. */
TEST(the_lightest_is_out_of_reach_until_there_is_room) {
    scene *stage = new_scene(NULL);
    for (int i = 0; i < 3; i++) {
        ov2_body_settings plate = box_at(0, i, 100, 20);
        plate.weight = i == 1 ? 1 : 2;
        plate.reach = 12;
        add_body(stage, plate);
    }
    push_until_settled(stage, ov2_world_follow, 200);
    assert_clear(stage);
    assert_true(stage->result.unplaced_count == 1 && is_unplaced(stage, 1));
    ov2_body_set_home(stage->world, stage->bodies[1], (ov2_vec2){0, 25});
    push_until_settled(stage, ov2_world_follow, 200);
    assert_int_equal(stage->result.unplaced_count, 0);
    free_scene(stage);
}

static double squared_moves(const scene *stage) {
    double total = 0;
    for (size_t i = 0; i < stage->count; i++) {
        ov2_vec2 at = position_of(stage, i), home = stage->given[i].position;
        total += pow(at.x - home.x, 2) + pow(at.y - home.y, 2);
    }
    return total;
}

TEST(effort_spreads_a_layout_over_calls_and_it_is_nearly_as_good_as_solves) {
    static const double efforts[] = {INFINITY, 1, 0.1};
    scene *solved = new_open_crowd(false);
    push_once(solved, ov2_world_solve);
    int last = 0;
    for (size_t i = 0; i < COUNT_OF(efforts); i++) {
        scene *stage = new_open_crowd(false);
        stage->options.effort = efforts[i];
        stage->options.max_step = INFINITY;
        int calls = push_until_settled(stage, ov2_world_follow, 1000);
        assert_true(i == 0 ? calls == 1 : calls > last);
        assert_clear(stage);
        assert_true(sqrt(squared_moves(stage) / squared_moves(solved)) < 1.2);
        last = calls;
        free_scene(stage);
    }
    free_scene(solved);
}

TEST(a_heap_too_dense_to_list_parts) {
    scene *stage = new_scene(NULL);
    for (int i = 0; i < 200; i++) {
        add_body(stage, box_at(0, 0, 1, 1));
    }
    push_until_settled(stage, ov2_world_follow, 600);
    assert_clear(stage);
    assert_int_equal(stage->result.unplaced_count, 0);
    /* A full disc has a mean square of n / (2 pi). */
    assert_true(squared_moves(stage) / 200 < 1.5 * 200 / 6.283);
    free_scene(stage);
}

TEST(a_target_is_known_before_the_body_arrives) {
    scene *stage = new_scene(NULL);
    ov2_body body = add_body(stage, box_at(1, 2, 4, 4));
    assert_true(target_of(stage, 0).x == 1 && target_of(stage, 0).y == 2);
    ov2_body_set_home(stage->world, body, (ov2_vec2){11, 2});
    push_once(stage, ov2_world_follow);
    assert_true(position_of(stage, 0).x == 2 && target_of(stage, 0).x == 11);
    assert_int_equal(ov2_body_target(stage->world, body, NULL), OV2_ERROR_ARGUMENT);
    ov2_body_remove(stage->world, body);
    assert_int_equal(ov2_body_target(stage->world, body, &(ov2_vec2){0}), OV2_ERROR_STALE);
    free_scene(stage);
}

TEST(a_bulk_call_that_fails_changes_nothing) {
    scene *stage = new_scene(NULL);
    ov2_world *world = stage->world;
    ov2_body first = add_body(stage, box_at(0, 0, 1, 1)), bodies[] = {first, 0};
    ov2_vec2 points[] = {{5, 6}, {NAN, 0}};
    assert_int_equal(ov2_world_set_homes(world, bodies, points, 2), OV2_ERROR_STALE);
    assert_int_equal(ov2_world_positions(world, bodies, points, 2), OV2_ERROR_STALE);
    bodies[1] = add_body(stage, box_at(9, 0, 1, 1));
    assert_int_equal(ov2_world_set_homes(world, bodies, points, 2), OV2_ERROR_NOT_FINITE);
    assert_int_equal(ov2_world_set_homes(world, NULL, points, 2), OV2_ERROR_ARGUMENT);
    assert_int_equal(ov2_world_positions(world, NULL, NULL, 0), OV2_OK);
    push_once(stage, ov2_world_follow);
    assert_true(stage->result.moved_count == 0 && points[0].x == 5);
    assert_int_equal(ov2_world_set_homes(world, bodies, points, 1), OV2_OK);
    push_until_settled(stage, ov2_world_follow, 10);
    assert_int_equal(ov2_world_positions(world, bodies, points, 2), OV2_OK);
    assert_true(points[0].x == 5 && points[0].y == 6 && points[1].x == 9 && points[1].y == 0);
    free_scene(stage);
}

TEST(bad_options_are_named) {
    scene *stage = new_scene(NULL);
    ov2_error error;
    for (int i = 0; i < 4; i++) {
        ov2_push_options options = stage->options;
        options.effort = (double[]){0, -1, NAN, 1}[i];
        options.axes = i == 3 ? (ov2_axes)(OV2_MINUS_Y + 1) : OV2_MINUS_Y;
        assert_int_equal(ov2_world_follow(stage->world, &options, NULL, &error),
                         OV2_ERROR_ARGUMENT);
        assert_non_null(strstr(error.message, i == 3 ? "axes" : "effort"));
        ov2_body_settings plate = box_at(0, 0, 1, 1);
        plate.reach = i % 2 ? -1 : NAN;
        assert_int_equal(ov2_body_add(stage->world, &plate, &(ov2_body){0}, &error),
                         OV2_ERROR_ARGUMENT);
        assert_non_null(strstr(error.message, "reach"));
    }
    free_scene(stage);
}

TEST(get_fills_the_first_releases_struct_and_no_more) {
    scene *stage = new_scene(NULL);
    add_body(stage, box_at(0, 0, 1, 1));
    ov2_body_settings got = {.size = offsetof(ov2_body_settings, reach), .reach = 77};
    assert_int_equal(ov2_body_get(stage->world, add_body(stage, box_at(3, 0, 1, 1)), &got), OV2_OK);
    assert_true(got.position.x == 3 && got.user == 1 && got.reach == 77);
    assert_int_equal(got.size, offsetof(ov2_body_settings, reach));
    free_scene(stage);
}

static ov2_vec2 any_place(rng *random) {
    ov2_vec2 place;
    place.x = random_real(random, 100, 500);
    place.y = random_real(random, 0, 400);
    return place;
}

/* Two steep walls can each push a body into the other. */
TEST(locked_bodies_come_to_rest_among_sloping_walls) {
    for (int seed = 0; seed < 400; seed++) {
        rng random = {(uint64_t)seed};
        scene *stage = new_scene(NULL);
        ov2_vec2 corner = any_place(&random);
        for (int i = 0; i < 3; i++) {
            ov2_vec2 next = any_place(&random);
            ov2_body_settings wall = body_at(ov2_segment(corner, next), 0, 0);
            wall.pinned = true;
            add_body(stage, wall);
            corner = next;
        }
        for (int i = 0; i < 6; i++) {
            ov2_vec2 home = any_place(&random);
            add_body(stage, box_at(home.x, home.y, 60 + 10 * i, 28));
        }
        stage->options.gap = 3;
        stage->options.max_step = 7;
        stage->options.low = (ov2_vec2){0, -20};
        stage->options.high = (ov2_vec2){600, 420};
        stage->options.axes = (ov2_axes)(OV2_X_ONLY + seed % 6);
        push_until_settled(stage, ov2_world_follow, 2000);
        assert_clear(stage);
        free_scene(stage);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_melee_is_calm_in_pixels_and_in_metres),
        cmocka_unit_test(plates_stay_within_reach_and_do_not_blink),
        cmocka_unit_test(homes_that_move_together_or_by_noise_move_nothing_against_them),
        cmocka_unit_test(the_order_of_adding_does_not_matter),
        cmocka_unit_test(a_tall_stack_goes_one_way_in_the_order_of_its_homes),
        cmocka_unit_test(the_lightest_is_out_of_reach_until_there_is_room),
        cmocka_unit_test(effort_spreads_a_layout_over_calls_and_it_is_nearly_as_good_as_solves),
        cmocka_unit_test(locked_bodies_come_to_rest_among_sloping_walls),
        cmocka_unit_test(a_heap_too_dense_to_list_parts),
        cmocka_unit_test(a_target_is_known_before_the_body_arrives),
        cmocka_unit_test(a_bulk_call_that_fails_changes_nothing),
        cmocka_unit_test(bad_options_are_named),
        cmocka_unit_test(get_fills_the_first_releases_struct_and_no_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
