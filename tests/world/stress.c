/* Random sequences of every call, judged after each. `test_world_stress FIRST COUNT` runs more. */
#include "tests/support/unit.h"
#include "tests/world/scene.h"

#include <stdlib.h>

enum {
    MOST_ACTORS = 40,
    ACTS = 6,
    MOST_CALLS = 3000,
    FIRST_ROUNDED_SEED = 1000000 /* from this on, most boxes have rounded corners */
};

static uint64_t first_seed = 0, seed_count = 12;

typedef struct play {
    scene *stage;
    rng random;
    push_call *push;
    double start;        /* x and y of the low corner of the square that bodies start in */
    double side;         /* of that square */
    double size_range;   /* in powers of ten */
    double weight_range; /* likewise */
    bool mixed, layered, rounded;
    ov2_vec2 homes[MOST_ACTORS];
    ov2_polygon *twins[MOST_ACTORS]; /* scaled outlines, for the judge */
} play;

static bool one_in(play *run, int count) {
    return random_int(&run->random, 1, count) == 1;
}

static double any_power(play *run, double range) {
    return pow(10, -range * random_real(&run->random, 0, 1));
}

static ov2_vec2 any_place(play *run) {
    double x = run->start + random_real(&run->random, -0.1, 1.1) * run->side;
    return (ov2_vec2){x, run->start + random_real(&run->random, -0.1, 1.1) * run->side};
}

/* The world gets a scaled and turned outline. The judge gets the same set, made another way. */
static void draw_polygon(play *run, size_t index, ov2_vec2 size, ov2_body_settings *settings) {
    size_t outline = (size_t)random_int(&run->random, 0, OUTLINES - 1);
    settings->shape = ov2_polygon_at(run->stage->outlines[outline], (ov2_vec2){0, 0}, 0);
    settings->scale = (ov2_vec2){size.x / (one_in(run, 2) ? 3 : -3), size.y / 3};
    ov2_polygon_free(run->twins[index]);
    run->twins[index] = new_outline(outline, settings->scale);
    run->stage->given[index].shape =
        ov2_polygon_at(run->twins[index], (ov2_vec2){0, 0}, settings->degrees);
}

/* Returns the settings for the world, and leaves the judge's in the scene. */
static ov2_body_settings draw_body(play *run, size_t index, ov2_vec2 position) {
    double scale = any_power(run, run->size_range);
    ov2_vec2 size = {scale * random_real(&run->random, 1, 4), 0}, center = {0, 0};
    size.y = scale * (one_in(run, 8) ? 0.02 : random_real(&run->random, 1, 3));
    center.x = one_in(run, 5) ? 5 * scale : 0;
    double degrees = random_real(&run->random, 0, 360);
    ov2_shape shapes[] = {ov2_box(center, size.x, size.y, 0),
                          ov2_box(center, 2 * size.x, size.y, degrees), ov2_circle(center, scale),
                          ov2_ellipse(center, size.x / 2, size.y / 2, degrees),
                          ov2_triangle(center, (ov2_vec2){-size.x, 0}, (ov2_vec2){0, size.y})};
    if (run->rounded && !one_in(run, 6)) {
        double radius = scale * random_real(&run->random, 0.01, 1);
        shapes[0] = ov2_rounded_box(center, size.x, size.y, radius, one_in(run, 3) ? 90 : 0);
        shapes[1] = ov2_rounded_box(center, 2 * size.x, size.y, radius, degrees);
        shapes[2] = ov2_capsule(center, size, radius);
    }
    int kind = run->mixed ? random_int(&run->random, 0, 7) : 0;
    ov2_body_settings settings = body_at(shapes[kind % 5], position.x, position.y);
    settings.weight = any_power(run, run->weight_range);
    settings.pace = one_in(run, 4) ? 2 : 1;
    settings.pinned = one_in(run, 7);
    settings.sensor = one_in(run, 20);
    settings.layer = run->layered ? (uint32_t)random_int(&run->random, 1, 3) : 1;
    settings.mask = run->layered ? (uint32_t)random_int(&run->random, 1, 3) : 1;
    run->stage->given[index] = settings;
    if (kind >= 5) {
        settings.degrees = one_in(run, 2) ? degrees : 0;
        draw_polygon(run, index, size, &settings);
    }
    return settings;
}

static void add_actor(play *run) {
    scene *stage = run->stage;
    size_t index = stage->count++;
    run->homes[index] = index > 0 && one_in(run, 6) ? run->homes[index - 1] : any_place(run);
    ov2_body_settings settings = draw_body(run, index, run->homes[index]);
    assert_int_equal(ov2_body_add(stage->world, &settings, &stage->bodies[index], NULL), OV2_OK);
}

static void remove_actor(play *run, size_t index) {
    scene *stage = run->stage;
    assert_int_equal(ov2_body_remove(stage->world, stage->bodies[index]), OV2_OK);
    size_t last = --stage->count;
    ov2_polygon *spare = run->twins[index];
    stage->bodies[index] = stage->bodies[last];
    stage->given[index] = stage->given[last];
    run->homes[index] = run->homes[last];
    run->twins[index] = run->twins[last];
    run->twins[last] = spare;
}

static void set_home(play *run, size_t index, ov2_vec2 home) {
    run->homes[index] = home;
    assert_int_equal(ov2_body_set_home(run->stage->world, run->stage->bodies[index], home), OV2_OK);
}

static void change_a_body(play *run) {
    scene *stage = run->stage;
    if (stage->count == 0 || (one_in(run, 5) && stage->count < MOST_ACTORS)) {
        add_actor(run);
        return;
    }
    size_t index = (size_t)random_int(&run->random, 0, (int)stage->count - 1);
    ov2_body body = stage->bodies[index];
    int change = random_int(&run->random, 0, 3);
    if (change == 0) {
        remove_actor(run, index);
    } else if (change == 1) {
        ov2_body_settings settings = draw_body(run, index, position_of(stage, index));
        assert_int_equal(ov2_body_set(stage->world, body, &settings, NULL), OV2_OK);
    } else if (change == 2) {
        run->homes[index] = any_place(run);
        assert_int_equal(ov2_body_move(stage->world, body, run->homes[index]), OV2_OK);
    } else {
        set_home(run, index, any_place(run));
    }
}

static void pan_camera(play *run, double distance) {
    for (size_t i = 0; i < run->stage->count; i++) {
        set_home(run, i, (ov2_vec2){run->homes[i].x + distance, run->homes[i].y});
    }
}

static void draw_rules(play *run) {
    ov2_push_options *options = &run->stage->options;
    ov2_push_defaults(options, sizeof *options);
    run->push = pushes[random_int(&run->random, 0, PUSHES - 1)];
    options->gap = one_in(run, 2) ? 0 : 5 * any_power(run, 3);
    options->axes = one_in(run, 4) ? (ov2_axes)random_int(&run->random, 1, 2) : OV2_BOTH_AXES;
    options->max_step = (double[]){0.1, 0.3, 1, 1e9, INFINITY}[random_int(&run->random, 0, 4)];
    if (one_in(run, 2)) {
        options->low = (ov2_vec2){run->start, one_in(run, 5) ? -INFINITY : run->start};
        double end = run->start + run->side;
        options->high = (ov2_vec2){one_in(run, 5) ? INFINITY : end, end};
    }
}

/* In follow mode, a body moves along a locked axis with its home. */
static void expect_places(play *run) {
    for (size_t i = 0; i < run->stage->count; i++) {
        ov2_body_settings *given = &run->stage->given[i];
        bool follows = run->push == ov2_world_follow && !given->pinned;
        given->position = follows ? run->homes[i] : position_of(run->stage, i);
    }
}

/* Whether a pin lies each way along the one free axis. A step takes no body through a pin. */
static bool is_shut_in(const scene *stage, size_t index) {
    ov2_shape own = shape_of(stage, index);
    ov2_vec2 far = {1e4 * (stage->options.axes == OV2_X_ONLY),
                    1e4 * (stage->options.axes == OV2_Y_ONLY)};
    ov2_vec2 low, high;
    assert_int_equal(ov2_shape_bounds(&own, &low, &high), OV2_OK);
    ov2_vec2 size = {high.x - low.x + 2 * stage->options.gap,
                     high.y - low.y + 2 * stage->options.gap};
    int ways = 0;
    for (int way = -1; way <= 1; way += 2) {
        ov2_vec2 middle = {(low.x + high.x + way * far.x) / 2, (low.y + high.y + way * far.y) / 2};
        ov2_shape lane =
            ov2_box(middle, far.x != 0 ? far.x : size.x, far.y != 0 ? far.y : size.y, 0);
        bool meets = false;
        for (size_t i = 0; i < stage->count && !meets; i++) {
            ov2_shape pin = shape_of(stage, i);
            if (stage->given[i].pinned && !stage->given[i].sensor) {
                assert_int_equal(ov2_intersects(&lane, &pin, &meets), OV2_OK);
            }
        }
        ways += meets;
    }
    return ways == 2 && stage->options.axes != OV2_BOTH_AXES;
}

static void play_act(play *run) {
    scene *stage = run->stage;
    double max_step = stage->options.max_step, pan = one_in(run, 4) ? 0.2 : 0;
    pan_camera(run, one_in(run, 8) ? -run->side : 0);
    for (int frames = random_int(&run->random, 0, 20); frames > 0; frames--) {
        if (one_in(run, 2)) {
            change_a_body(run);
        }
        if (one_in(run, 20)) {
            draw_rules(run);
            max_step = stage->options.max_step;
        }
        pan_camera(run, pan);
        stage->options.max_step =
            one_in(run, 8) ? 1e-20 * random_int(&run->random, 0, 1) : max_step;
        push_once(stage, run->push);
    }
    stage->options.max_step = max_step;
    expect_places(run);
    push_until_settled(stage, run->push, MOST_CALLS);
    assert_clear(stage);
    for (size_t i = 0; i < stage->count && !isfinite(stage->options.low.x); i++) {
        assert_true(!is_unplaced(stage, i) ||
                    (run->push == ov2_world_step && is_shut_in(stage, i)));
    }
    if (run->push == ov2_world_follow) {
        assert_none_could_be_home(stage);
    }
}

static void play_seed(uint64_t seed) {
    play run = {new_scene(NULL), .random = {seed}};
    run.side = random_real(&run.random, 8, 25);
    run.start = one_in(&run, 4) ? -1000 : 0;
    run.size_range = one_in(&run, 3) ? 3 : 0;
    run.weight_range = one_in(&run, 3) ? 6 : 0;
    run.mixed = one_in(&run, 2);
    run.rounded = seed >= FIRST_ROUNDED_SEED;
    run.layered = one_in(&run, 4);
    for (int count = random_int(&run.random, 0, 25); count > 0; count--) {
        add_actor(&run);
    }
    for (int act = 0; act < ACTS; act++) {
        if (act == 0 || one_in(&run, 2)) {
            draw_rules(&run);
        }
        play_act(&run);
    }
    free_scene(run.stage);
    for (size_t i = 0; i < MOST_ACTORS; i++) {
        ov2_polygon_free(run.twins[i]);
    }
}

TEST(any_sequence_of_calls_keeps_the_promises) {
    for (uint64_t seed = first_seed; seed < first_seed + seed_count; seed++) {
        play_seed(seed);
    }
}

TEST(rounded_bodies_keep_the_promises) {
    for (uint64_t seed = 0; seed < 8; seed++) {
        play_seed(FIRST_ROUNDED_SEED + seed);
    }
}

TEST(step_ends_a_jam_that_forms_again) {
    play_seed(1207);
}

TEST(a_body_asleep_just_off_its_free_home_goes_there) {
    play_seed(1220);
}

/* The pins leave 8.02, and the body and its gaps need 8.43. */
TEST(a_body_between_two_pins_on_its_axis_may_have_no_room) {
    play_seed(1000042);
}

int main(int count, char **arguments) {
    if (count == 3) {
        first_seed = strtoull(arguments[1], NULL, 10);
        seed_count = strtoull(arguments[2], NULL, 10);
        cmocka_set_test_filter("any_sequence_*");
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_sequence_of_calls_keeps_the_promises),
        cmocka_unit_test(rounded_bodies_keep_the_promises),
        cmocka_unit_test(step_ends_a_jam_that_forms_again),
        cmocka_unit_test(a_body_asleep_just_off_its_free_home_goes_there),
        cmocka_unit_test(a_body_between_two_pins_on_its_axis_may_have_no_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
