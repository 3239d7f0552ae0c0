#include "tests/support/unit.h"
#include "tests/world/scene.h"

#include <stdio.h>
#include <stdlib.h>

TEST(a_body_passes_a_neighbour_and_comes_home) {
    scene *stage = new_scene(NULL);
    ov2_body walker = add_body(stage, box_at(-150, 0, 80, 20));
    add_body(stage, box_at(0, 0, 80, 20));
    stage->options.max_step = 5;
    for (int x = -150; x <= 150; x++) {
        assert_int_equal(ov2_body_set_home(stage->world, walker, (ov2_vec2){x, 0}), OV2_OK);
        push_once(stage, ov2_world_follow);
        assert_near(position_of(stage, 0).x, x, 40);
    }
    push_until_settled(stage, ov2_world_follow, 100);
    ov2_vec2 ends[2] = {position_of(stage, 0), position_of(stage, 1)};
    assert_true(ends[0].x == 150 && ends[0].y == 0 && ends[1].x == 0 && ends[1].y == 0);
    free_scene(stage);
}

/* What moves elsewhere must not shake those at rest. */
TEST(a_crowd_with_still_homes_is_still) {
    scene *stage = new_scene(NULL);
    add_crowd(stage, &(rng){1}, 80, 0.55, false);
    stage->options.high.x += 100;
    ov2_body walker = add_body(stage, box_at(60, 5, 1, 1));
    size_t late_moves = 0;
    for (int frame = 0; frame < 300; frame++) {
        ov2_body_set_home(stage->world, walker, (ov2_vec2){60 + 0.1 * frame, 5});
        push_once(stage, ov2_world_follow);
        late_moves += frame >= 200 ? stage->result.moved_count : 0;
    }
    assert_int_equal(late_moves, 100);
    free_scene(stage);
}

/* This crowd jams while it comes to rest, with no free spot for the body that is given up. */
TEST(a_crowd_that_nearly_fits_is_laid_out_afresh) {
    scene *stage = new_scene(NULL);
    add_crowd(stage, &(rng){50}, 30, 0.55, true);
    push_until_settled(stage, ov2_world_follow, 500);
    assert_clear(stage);
    assert_int_equal(stage->result.unplaced_count, 0);
    free_scene(stage);
}

static double overlapped_area(const scene *stage, const ov2_vec2 *at) {
    double total = 0;
    for (size_t i = 0; i < stage->count; i++) {
        for (size_t j = 0; j < i; j++) {
            ov2_vec2 a = stage->given[i].shape.as.box.size, b = stage->given[j].shape.as.box.size;
            double across = fmin((a.x + b.x) / 2 - fabs(at[i].x - at[j].x), fmin(a.x, b.x));
            double up = fmin((a.y + b.y) / 2 - fabs(at[i].y - at[j].y), fmin(a.y, b.y));
            total += across > 0 && up > 0 ? across * up : 0;
        }
    }
    return total;
}

static scene *read_labels(void) {
    FILE *file = fopen(SHARED_DIR "/layouts/labels_100_d60.csv", "r");
    if (!file) {
        print_message("the layouts are absent; set OV2_SHARED_DIR to the public data's folder\n");
        return NULL;
    }
    scene *stage = new_scene(NULL);
    double x, y, width, height;
    for (char line[200]; fgets(line, sizeof line, file);) {
        if (sscanf(line, "%*d,%lf,%lf,%lf,%lf", &x, &y, &width, &height) == 4) {
            add_body(stage, box_at(x, y, width, height));
        }
    }
    fclose(file);
    return stage;
}

/* Each label's home goes round a circle at one pixel a frame. The step is half the lowest label. */
TEST(moving_labels_stay_near_home_and_mostly_clear) {
    scene *stage = read_labels();
    if (!stage) {
        skip();
        return;
    }
    assert_int_equal(stage->count, 100);
    stage->options.max_step = 8;
    double squares = 0, shown = 0, at_home = 0;
    for (int frame = 1; frame <= 300; frame++) {
        ov2_vec2 homes[100], places[100];
        for (int i = 0; i < 100; i++) {
            double phase = 2.399963 * i, radius = (60 + 15 * (i % 7)) * (i % 2 ? 1 : -1);
            ov2_vec2 start = stage->given[i].position;
            homes[i] = (ov2_vec2){start.x + radius * (cos(phase + frame / radius) - cos(phase)),
                                  start.y + radius * (sin(phase + frame / radius) - sin(phase))};
            ov2_body_set_home(stage->world, stage->bodies[i], homes[i]);
        }
        push_once(stage, ov2_world_follow);
        for (int i = 0; i < 100; i++) {
            places[i] = position_of(stage, i);
            squares += pow(places[i].x - homes[i].x, 2) + pow(places[i].y - homes[i].y, 2);
        }
        shown += overlapped_area(stage, places);
        at_home += overlapped_area(stage, homes);
    }
    int calls = push_until_settled(stage, ov2_world_follow, 100);
    print_message("RMS %.1f, %.1f%% shown, at rest after %d calls\n", sqrt(squares / 30000),
                  100 * shown / at_home, calls);
    assert_true(sqrt(squares / 30000) < 35 && shown < 0.05 * at_home);
    assert_clear(stage);
    free_scene(stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_passes_a_neighbour_and_comes_home),
        cmocka_unit_test(a_crowd_with_still_homes_is_still),
        cmocka_unit_test(a_crowd_that_nearly_fits_is_laid_out_afresh),
        cmocka_unit_test(moving_labels_stay_near_home_and_mostly_clear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
