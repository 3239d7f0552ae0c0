/* What only solve promises: the best layout on an axis, order, reach, and heaps of any size. */
#include "tests/support/unit.h"
#include "tests/world/layouts.h"
#include "tests/world/scene.h"

static const ov2_vec2 ORIGIN = {0, 0}, NOWHERE = {INFINITY, INFINITY};

static void solve(scene *stage) {
    push_once(stage, ov2_world_solve);
    assert_true(stage->result.settled);
    assert_clear(stage);
}

static ov2_vec2 move_of(const scene *stage, size_t index) {
    ov2_vec2 at = position_of(stage, index), home = stage->given[index].position;
    return (ov2_vec2){at.x - home.x, at.y - home.y};
}

static double rms_move(const scene *stage) {
    double squares = 0;
    for (size_t i = 0; i < stage->count; i++) {
        squares += pow(move_of(stage, i).x, 2) + pow(move_of(stage, i).y, 2);
    }
    return sqrt(squares / (double)stage->count);
}

static void remove_bounds(scene *stage) {
    stage->options.low = (ov2_vec2){-INFINITY, -INFINITY};
    stage->options.high = NOWHERE;
}

/* The best place of one of a column's equal boxes, by the max-min formula of isotonic regression.
 */
static double best_in_column(const scene *stage, size_t index, double pitch) {
    double best = -INFINITY;
    for (size_t first = 0; first <= index; first++) {
        double least = INFINITY, sum = 0, weight = 0;
        for (size_t last = first; last < stage->count; last++) {
            const ov2_body_settings *one = &stage->given[last];
            sum += one->weight * (one->position.y - pitch * (double)last);
            weight += one->weight;
            least = last >= index ? fmin(least, sum / weight) : least;
        }
        best = fmax(best, least);
    }
    return best + pitch * (double)index;
}

TEST(a_column_gets_the_least_squares_of_its_own_order) {
    for (uint64_t seed = 0; seed < 8; seed++) {
        rng random = {seed};
        scene *stage = new_scene(NULL);
        stage->options.keep_order = seed % 2;
        stage->options.axes = OV2_Y_ONLY;
        stage->options.gap = 1;
        for (double y = 0; stage->count < 10 + 15 * seed; y += random_real(&random, 0.1, 28)) {
            double width = random_real(&random, 50, 95);
            ov2_body_settings label = box_at(width / 2, y, width, 14);
            /* With equal weights, no other order is better. */
            label.weight = stage->options.keep_order ? random_real(&random, 1, 9) : 1;
            add_body(stage, label);
        }
        solve(stage);
        for (size_t i = 0; i < stage->count; i++) {
            assert_near(position_of(stage, i).y, best_in_column(stage, i, 15), 0.02);
        }
        free_scene(stage);
    }
}

static void assert_order_kept(const scene *stage, bool along_y) {
    for (size_t i = 0; i < stage->count; i++) {
        for (size_t k = 0; k < stage->count; k++) {
            const ov2_body_settings *a = &stage->given[i], *b = &stage->given[k];
            ov2_shape first = shape_of(stage, i), second = shape_of(stage, k);
            ov2_vec2 low[2], high[2], moves[] = {move_of(stage, i), move_of(stage, k)};
            ov2_shape_bounds(&first, &low[0], &high[0]);
            ov2_shape_bounds(&second, &low[1], &high[1]);
            double shared = along_y ? fmin(high[0].x, high[1].x) - fmax(low[0].x, low[1].x)
                                    : fmin(high[0].y, high[1].y) - fmax(low[0].y, low[1].y);
            double now = along_y ? (low[0].y + high[0].y - low[1].y - high[1].y) / 2
                                 : (low[0].x + high[0].x - low[1].x - high[1].x) / 2;
            double at_home = now - (along_y ? moves[0].y - moves[1].y : moves[0].x - moves[1].x);
            bool counts = !is_unplaced(stage, i) && !is_unplaced(stage, k) &&
                          !(a->pinned && b->pinned) && (a->layer & b->mask);
            assert_false(counts && shared > 1e-6 && at_home > 1e-6 && now < -1e-6);
        }
    }
}

static void assert_axes_kept(const scene *stage) {
    static const ov2_vec2 ways[] = {[OV2_PLUS_X] = {1, 0},
                                    [OV2_MINUS_X] = {-1, 0},
                                    [OV2_PLUS_Y] = {0, 1},
                                    [OV2_MINUS_Y] = {0, -1}};
    ov2_vec2 way = ways[stage->options.axes];
    for (size_t i = 0; i < stage->count; i++) {
        ov2_vec2 move = move_of(stage, i);
        assert_true(move.x * way.x + move.y * way.y >= 0 && move.x * way.y == move.y * way.x);
        assert_true(hypot(move.x, move.y) <= stage->given[i].reach);
    }
}

static void store_given(scene *stage) {
    for (size_t i = 0; i < stage->count; i++) {
        assert_int_equal(ov2_body_set(stage->world, stage->bodies[i], &stage->given[i], NULL),
                         OV2_OK);
    }
}

/* Every option meets every other over the seeds. Returns whether there is surely room for all. */
static bool draw_scene(scene *stage, uint64_t seed) {
    rng random = {seed};
    ov2_push_options *options = &stage->options;
    bool has_pins = random_int(&random, 0, 1), has_reach = random_int(&random, 0, 2) == 0;
    bool has_bounds = random_int(&random, 0, 2) == 0, has_layers = random_int(&random, 0, 3) == 0;
    options->axes = (ov2_axes)(seed % 7);
    options->keep_order = random_int(&random, 0, 1);
    options->gap = 0.15 * random_int(&random, 0, 1);
    add_crowd(stage, &random, 16, 0.45, seed % 3 == 0);
    if (!has_bounds) {
        remove_bounds(stage);
    }
    for (size_t i = 0; i < stage->count; i++) {
        ov2_body_settings *given = &stage->given[i];
        given->pinned = has_pins && i % 5 == 0;
        given->weight = random_int(&random, 1, 3);
        given->reach = has_reach ? random_real(&random, 0, 2) : INFINITY;
        given->layer = given->mask = has_layers ? (uint32_t)random_int(&random, 1, 3) : 1;
    }
    store_given(stage);
    return !has_bounds && !has_reach && !(has_pins && options->keep_order && seed % 7);
}

TEST(axes_order_and_reach_hold_together) {
    for (uint64_t seed = 0; seed < 70; seed++) {
        scene *stage = new_scene(NULL);
        bool has_room = draw_scene(stage, seed);
        ov2_axes axes = stage->options.axes;
        solve(stage);
        assert_axes_kept(stage);
        assert_true(stage->result.unplaced_count == 0 || !has_room);
        if (stage->options.keep_order && axes != OV2_BOTH_AXES) {
            assert_order_kept(stage, axes == OV2_Y_ONLY || axes >= OV2_PLUS_Y);
        }
        free_scene(stage);
    }
}

TEST(the_order_of_adding_changes_no_bit) {
    for (uint64_t seed = 0; seed < 14; seed++) {
        scene *stage = new_scene(NULL), *twin = new_scene(NULL);
        draw_scene(stage, seed);
        twin->options = stage->options;
        size_t count = stage->count;
        for (size_t i = count; i-- > 0;) {
            add_body(twin, stage->given[i]);
        }
        solve(stage);
        solve(twin);
        for (size_t i = 0; i < count; i++) {
            ov2_vec2 a = position_of(stage, i), b = position_of(twin, count - 1 - i);
            assert_memory_equal(&a, &b, sizeof a);
            assert_int_equal(is_unplaced(stage, i), is_unplaced(twin, count - 1 - i));
        }
        free_scene(twin);
        free_scene(stage);
    }
}

/* The nearest free place is at (0.6, 0.8) * 5, which a square of half-side 4.9 would hold. */
TEST(reach_is_a_distance) {
    for (int enough = 0; enough < 2; enough++) {
        scene *stage = new_scene(NULL);
        ov2_body_settings pin = body_at(ov2_circle(ORIGIN, 9), 0, 0);
        ov2_body_settings coin = body_at(ov2_circle(ORIGIN, 1), 3, 4);
        pin.pinned = true;
        coin.reach = enough ? 5.01 : 4.9;
        add_body(stage, pin);
        add_body(stage, coin);
        solve(stage);
        assert_int_equal(is_unplaced(stage, 1), !enough);
        assert_near(move_of(stage, 1).y, 4 * enough, 0.1);
        free_scene(stage);
    }
}

/* Boxes 10 high that may rise by 30 fill four rows exactly. */
TEST(beyond_reach_the_lightest_are_given_up) {
    for (int keep_order = 0; keep_order < 2; keep_order++) {
        scene *stage = new_scene(NULL);
        for (int i = 0; i < 11; i++) {
            ov2_body_settings label = box_at(i, 0, 40, 10);
            label.weight = 1 + i * 4 % 11;
            label.reach = 30;
            add_body(stage, label);
        }
        stage->options.axes = OV2_PLUS_Y;
        stage->options.keep_order = keep_order;
        solve(stage);
        for (size_t i = 0; i < stage->count; i++) {
            assert_int_equal(is_unplaced(stage, i), stage->given[i].weight <= 7);
        }
        free_scene(stage);
    }
}

TEST(a_heap_with_a_short_reach_keeps_its_heaviest) {
    scene *stage = new_scene(NULL);
    for (int i = 0; i < 400; i++) {
        ov2_body_settings tile = box_at(0, 0, 1, 1);
        tile.weight = 1 + i * 7 % 400;
        tile.reach = 5;
        add_body(stage, tile);
    }
    solve(stage);
    assert_axes_kept(stage);
    /* A lattice has 81 points that near. */
    assert_true(stage->result.unplaced_count <= 400 - 65);
    for (size_t i = 0; i < stage->count; i++) {
        assert_int_equal(is_unplaced(stage, i),
                         stage->given[i].weight <= (double)stage->result.unplaced_count);
    }
    free_scene(stage);
}

/* A full disc of area A has a mean square radius of A / (2 pi). */
TEST(heaps_end_as_dense_discs) {
    for (int concave = 0; concave < 2; concave++) {
        rng random = {1};
        scene *stage = new_scene(NULL);
        size_t count = concave ? 80 : 2000;
        while (stage->count < count) {
            ov2_body_settings body =
                body_at(ov2_polygon_at(stage->outlines[stage->count % OUTLINES], ORIGIN,
                                       random_real(&random, 0, 360)),
                        0, 0);
            if (!concave) {
                draw_label(&random, &body);
            }
            add_body(stage, body);
        }
        solve(stage);
        double area = (double)count * (concave ? 4.5 : 80 * 22);
        assert_int_equal(stage->result.unplaced_count, 0);
        assert_true(area / 6.283 / pow(rms_move(stage), 2) > (concave ? 0.5 : 0.8));
        free_scene(stage);
    }
}

/* A full band of height H has an RMS height of H / sqrt(12). */
TEST(a_timeline_ends_as_a_dense_band) {
    for (int keep_order = 0; keep_order < 2; keep_order++) {
        rng random = {2};
        scene *stage = new_scene(NULL);
        for (ov2_body_settings label = box_at(0, 0, 1, 1); stage->count < 2000;) {
            draw_event(&random, 2000, 40, &label);
            add_body(stage, label);
        }
        stage->options.axes = OV2_Y_ONLY;
        stage->options.keep_order = keep_order;
        solve(stage);
        assert_int_equal(stage->result.unplaced_count, 0);
        assert_true(rms_move(stage) < 1.35 * 40 * 22 / sqrt(12));
        free_scene(stage);
    }
}

TEST(detailed_outlines_part_by_less_than_their_width) {
    rng random = {3};
    scene *stage = new_scene(NULL);
    ov2_polygon *islands[6];
    for (size_t i = 0; i < COUNT_OF(islands); i++) {
        ov2_body_settings body = box_at(0, 0, 1, 1);
        draw_island(&random, 2, islands[i] = new_island(i, 400), &body);
        add_body(stage, body);
    }
    solve(stage);
    assert_int_equal(stage->result.unplaced_count, 0);
    assert_true(rms_move(stage) > 0 && rms_move(stage) < 200);
    free_scene(stage);
    for (size_t i = 0; i < COUNT_OF(islands); i++) {
        ov2_polygon_free(islands[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_column_gets_the_least_squares_of_its_own_order),
        cmocka_unit_test(axes_order_and_reach_hold_together),
        cmocka_unit_test(the_order_of_adding_changes_no_bit),
        cmocka_unit_test(reach_is_a_distance),
        cmocka_unit_test(beyond_reach_the_lightest_are_given_up),
        cmocka_unit_test(a_heap_with_a_short_reach_keeps_its_heaviest),
        cmocka_unit_test(heaps_end_as_dense_discs),
        cmocka_unit_test(a_timeline_ends_as_a_dense_band),
        cmocka_unit_test(detailed_outlines_part_by_less_than_their_width),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
