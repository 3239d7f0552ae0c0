#include "tests/world/scene.h"

#include "tests/support/unit.h"

#include <stdlib.h>

/* An L, a cup and a star, with their areas. */
static const struct {
    size_t count;
    double area;
    ov2_vec2 corners[8];
} outlines[OUTLINES] = {
    {6, 5, {{-1, -1}, {2, -1}, {2, 0}, {0, 0}, {0, 2}, {-1, 2}}},
    {8,
     4.5,
     {{-1.5, -1}, {1.5, -1}, {1.5, 1}, {0.75, 1}, {0.75, 0}, {-0.75, 0}, {-0.75, 1}, {-1.5, 1}}},
    {8, 4, {{2, 0}, {0.5, 0.5}, {0, 2}, {-0.5, 0.5}, {-2, 0}, {-0.5, -0.5}, {0, -2}, {0.5, -0.5}}}};

push_call *const pushes[PUSHES] = {ov2_world_step, ov2_world_solve, ov2_world_follow};

ov2_polygon *new_outline(size_t index, ov2_vec2 scale) {
    ov2_vec2 corners[8];
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        ov2_vec2 corner = outlines[index].corners[i];
        corners[i] = (ov2_vec2){corner.x * scale.x, corner.y * scale.y};
    }
    ov2_polygon *made;
    assert_int_equal(ov2_polygon_create(corners, &outlines[index].count, 1, NULL, &made, NULL),
                     OV2_OK);
    return made;
}

scene *new_scene(const ov2_allocator *allocator) {
    scene *stage = calloc(1, sizeof *stage);
    assert_int_equal(ov2_world_create(allocator, &stage->world), OV2_OK);
    ov2_push_defaults(&stage->options, sizeof stage->options);
    for (size_t i = 0; i < OUTLINES; i++) {
        stage->outlines[i] = new_outline(i, (ov2_vec2){1, 1});
    }
    return stage;
}

void free_scene(scene *stage) {
    ov2_world_free(stage->world);
    for (size_t i = 0; i < OUTLINES; i++) {
        ov2_polygon_free(stage->outlines[i]);
    }
    free(stage);
}

ov2_body_settings body_at(ov2_shape shape, double x, double y) {
    ov2_body_settings settings;
    ov2_body_defaults(&settings, sizeof settings);
    settings.shape = shape;
    settings.position = (ov2_vec2){x, y};
    return settings;
}

ov2_body_settings box_at(double x, double y, double width, double height) {
    return body_at(ov2_box((ov2_vec2){0, 0}, width, height, 0), x, y);
}

ov2_body add_body(scene *stage, ov2_body_settings settings) {
    settings.user = stage->count;
    stage->given[stage->count] = settings;
    assert_int_equal(ov2_body_add(stage->world, &settings, &stage->bodies[stage->count], NULL),
                     OV2_OK);
    return stage->bodies[stage->count++];
}

static ov2_shape draw_shape(const scene *stage, rng *random, bool mixed, double *area) {
    ov2_vec2 origin = {0, 0};
    double width = random_real(random, 1.5, 4.5), height = random_real(random, 0.8, 2);
    double degrees = random_real(random, 0, 360);
    int kind = mixed ? random_int(random, 0, 7) : 0;
    *area = kind >= 5 ? outlines[kind - 5].area
                      : (double[]){width, width, width / 2, 0.7854 * width,
                                   3.1416 * height * 0.49}[kind] *
                            height;
    switch (kind) {
    case 0:
    case 1:
        return ov2_box(origin, width, height, kind * degrees);
    case 2:
        return ov2_triangle(origin, (ov2_vec2){width, 0}, (ov2_vec2){1, height});
    case 3:
        return ov2_ellipse(origin, width / 2, height / 2, degrees);
    case 4:
        return ov2_circle(origin, 0.7 * height);
    default:
        return ov2_polygon_at(stage->outlines[kind - 5], origin, degrees);
    }
}

void add_crowd(scene *stage, rng *random, size_t count, double fill, bool mixed) {
    ov2_shape *shapes = calloc(count, sizeof *shapes);
    double total = 0, area;
    for (size_t i = 0; i < count; i++) {
        shapes[i] = draw_shape(stage, random, mixed, &area);
        total += area;
    }
    double side = sqrt(total / fill);
    stage->options.low = (ov2_vec2){0, 0};
    stage->options.high = (ov2_vec2){side, side};
    for (size_t i = 0; i < count; i++) {
        double x = random_real(random, 0, side);
        ov2_body_settings settings = body_at(shapes[i], x, random_real(random, 0, side));
        settings.pinned = i % 12 == 11;
        add_body(stage, settings);
    }
    free(shapes);
}

ov2_vec2 position_of(const scene *stage, size_t index) {
    ov2_vec2 position;
    assert_int_equal(ov2_body_position(stage->world, stage->bodies[index], &position), OV2_OK);
    return position;
}

ov2_shape shape_of(const scene *stage, size_t index) {
    return ov2_shape_moved(&stage->given[index].shape, position_of(stage, index));
}

bool is_unplaced(const scene *stage, size_t index) {
    for (size_t i = 0; i < stage->result.unplaced_count; i++) {
        if (stage->result.unplaced[i] == stage->bodies[index]) {
            return true;
        }
    }
    return false;
}

static bool is_along_x(ov2_axes axes) {
    return axes == OV2_X_ONLY || axes == OV2_PLUS_X || axes == OV2_MINUS_X;
}

void push_once(scene *stage, push_call *push) {
    static ov2_vec2 before[MOST_BODIES];
    size_t count = stage->count, moved = 0;
    for (size_t i = 0; i < count; i++) {
        before[i] = position_of(stage, i);
    }
    assert_int_equal(push(stage->world, &stage->options, &stage->result, NULL), OV2_OK);
    for (size_t i = 0; i < count; i++) {
        ov2_vec2 after = position_of(stage, i);
        double length = hypot(after.x - before[i].x, after.y - before[i].y);
        assert_true(push == ov2_world_solve ||
                    length <= stage->options.max_step * stage->given[i].pace);
        assert_true(length == 0 || !stage->given[i].pinned);
        assert_true(
            push == ov2_world_follow || stage->options.axes == OV2_BOTH_AXES ||
            (is_along_x(stage->options.axes) ? after.y == before[i].y : after.x == before[i].x));
        moved += length > 0;
    }
    assert_int_equal(stage->result.moved_count, moved);
}

int push_until_settled(scene *stage, push_call *push, int most) {
    int calls = 0;
    do {
        assert_true(calls++ < most);
        push_once(stage, push);
    } while (!stage->result.settled);
    for (int i = 0; i < 3; i++) {
        push_once(stage, push);
        assert_true(stage->result.settled && stage->result.moved_count == 0);
    }
    return calls;
}

static bool can_meet(const ov2_body_settings *a, const ov2_body_settings *b) {
    return (a->layer & b->mask) && (b->layer & a->mask);
}

static void assert_pair_clear(const scene *stage, const ov2_shape *a, const ov2_shape *b) {
    bool meet;
    assert_int_equal(ov2_interiors_meet(a, b, &meet), OV2_OK);
    assert_false(meet);
    ov2_distance apart;
    if (stage->options.gap > 0) {
        assert_int_equal(ov2_distance_of(a, b, &apart), OV2_OK);
        assert_true(apart.length >= stage->options.gap - 1e-12);
    }
}

void assert_clear(const scene *stage) {
    static ov2_shape shapes[MOST_BODIES];
    static bool counts[MOST_BODIES];
    static ov2_vec2 lows[MOST_BODIES], highs[MOST_BODIES];
    const ov2_push_options *options = &stage->options;
    for (size_t i = 0; i < stage->count; i++) {
        const ov2_body_settings *given = &stage->given[i];
        ov2_vec2 at = position_of(stage, i), low, high;
        shapes[i] = shape_of(stage, i);
        counts[i] = !given->sensor && !is_unplaced(stage, i);
        assert_true(at.x == given->position.x || !(given->pinned || options->axes == OV2_Y_ONLY));
        assert_true(at.y == given->position.y || !(given->pinned || options->axes == OV2_X_ONLY));
        assert_int_equal(ov2_shape_bounds(&shapes[i], &low, &high), OV2_OK);
        lows[i] = low;
        highs[i] = high;
        if (counts[i] && !given->pinned) {
            assert_true(low.x >= options->low.x && low.y >= options->low.y);
            assert_true(high.x <= options->high.x && high.y <= options->high.y);
        }
        for (size_t j = 0; j < i && counts[i]; j++) {
            const ov2_body_settings *other = &stage->given[j];
            bool near = fmax(fmax(low.x - highs[j].x, lows[j].x - high.x),
                             fmax(low.y - highs[j].y, lows[j].y - high.y)) <= options->gap;
            if (near && counts[j] && !(given->pinned && other->pinned) && can_meet(given, other)) {
                assert_pair_clear(stage, &shapes[i], &shapes[j]);
            }
        }
    }
}

static bool is_home_free(const scene *stage, size_t index) {
    const ov2_body_settings *given = &stage->given[index];
    const ov2_push_options *options = &stage->options;
    ov2_shape shape = ov2_shape_moved(&given->shape, given->position);
    ov2_vec2 low, high;
    assert_int_equal(ov2_shape_bounds(&shape, &low, &high), OV2_OK);
    double spare = 0.02 * hypot(high.x - low.x, high.y - low.y);
    bool clear = fmin(fmin(low.x - options->low.x, low.y - options->low.y),
                      fmin(options->high.x - high.x, options->high.y - high.y)) > spare;
    for (size_t i = 0; i < stage->count && clear; i++) {
        if (i != index && !stage->given[i].sensor && !is_unplaced(stage, i) &&
            can_meet(given, &stage->given[i])) {
            ov2_shape other = shape_of(stage, i);
            ov2_distance apart;
            assert_int_equal(ov2_distance_of(&shape, &other, &apart), OV2_OK);
            clear = apart.length > options->gap + spare;
        }
    }
    return clear;
}

void assert_none_could_be_home(const scene *stage) {
    for (size_t i = 0; i < stage->count; i++) {
        ov2_vec2 at = position_of(stage, i), home = stage->given[i].position;
        bool away = at.x != home.x || at.y != home.y || is_unplaced(stage, i);
        assert_false(away && is_home_free(stage, i));
    }
}
