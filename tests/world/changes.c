/* A world that is changed in every way, a little or a lot, answers as trying every body would. */
#include "tests/support/hooks.h"
#include "tests/support/unit.h"
#include "tests/world/scene.h"

#include <stdlib.h>
#include <string.h>

enum {
    SLOTS = 400 /* enough for trees of four levels */
};

typedef struct terrain {
    double origin, unit; /* of the coordinates */
    double side;         /* in units */
    bool on_grid;        /* so that bodies and probes touch, and rays run along seams */
    bool mixed_sizes;
} terrain;

/* `given` is the truth, and a body of 0 is absent. */
typedef struct trial {
    scene *stage;
    terrain land;
    rng random;
    ov2_body met[SLOTS][SLOTS][2]; /* at the last update */
    size_t found, hits, stays, ends;
} trial;

static double any_length(trial *run, double low, double high) {
    double length = random_real(&run->random, low, high);
    return run->land.unit * (run->land.on_grid ? round(length) : length);
}

static ov2_vec2 any_place(trial *run) {
    double x = any_length(run, 0, run->land.side), y = any_length(run, 0, run->land.side);
    return (ov2_vec2){run->land.origin + x, y - run->land.origin};
}

static ov2_shape any_solid(trial *run) {
    double width = any_length(run, 0.6, 2.4), height = any_length(run, 0.6, 2.4);
    if (run->land.mixed_sizes) {
        width *= pow(10, random_int(&run->random, -3, 0) + 3 * !random_int(&run->random, 0, 20));
        height = random_int(&run->random, 0, 3) ? width : height;
    }
    double degrees = run->land.on_grid ? 45 : random_real(&run->random, 0, 360);
    ov2_vec2 centre = {0, 0};
    switch (random_int(&run->random, 0, 12)) {
    case 8:
    case 9:
        return ov2_rounded_box(centre, width, height, any_length(run, 0.1, 2) / 2,
                               random_int(&run->random, 0, 1) * degrees);
    case 10:
    case 11:
        return ov2_capsule(centre, (ov2_vec2){width, any_length(run, -2, 2)}, height / 2);
    case 12:
        return ov2_ellipse(centre, width, height, degrees);
    case 0:
        return ov2_circle(centre, height);
    case 1:
        return ov2_triangle(centre, (ov2_vec2){width, 0}, (ov2_vec2){-width, height});
    case 2:
        return run->land.unit == 1 ? ov2_polygon_at(run->stage->outlines[0], centre, degrees)
                                   : ov2_circle(centre, width);
    case 3:
    case 4:
        return ov2_box(centre, width, height, degrees);
    default:
        return ov2_box(centre, width, height, 0);
    }
}

static void renew(trial *run, size_t i) {
    ov2_body_settings *given = &run->stage->given[i];
    ov2_vec2 at = run->stage->bodies[i] ? given->position : any_place(run);
    *given = body_at(any_solid(run), at.x, at.y);
    given->pinned = random_int(&run->random, 0, 2) == 0;
    given->sensor = random_int(&run->random, 0, 9) == 0;
    given->layer = (uint32_t)random_int(&run->random, 0, 7);
    given->mask = (uint32_t)random_int(&run->random, 1, 7);
    given->user = i;
    if (given->pinned && random_int(&run->random, 0, 7) == 0) {
        given->shape =
            ov2_segment((ov2_vec2){0, 0}, (ov2_vec2){any_length(run, -2, 2), 2 * run->land.unit});
    }
    ov2_body *body = &run->stage->bodies[i];
    assert_int_equal(*body ? ov2_body_set(run->stage->world, *body, given, NULL)
                           : ov2_body_add(run->stage->world, given, body, NULL),
                     OV2_OK);
}

typedef enum change {
    NUDGE,
    TELEPORT,
    RENEW,
    REMOVE,
    CHANGES
} change;

static void change_body(trial *run, size_t i, change how) {
    ov2_body *body = &run->stage->bodies[i];
    ov2_vec2 *at = &run->stage->given[i].position;
    if (how == RENEW || (how == TELEPORT && !*body)) {
        renew(run, i);
    } else if (*body && how == REMOVE) {
        assert_int_equal(ov2_body_remove(run->stage->world, *body), OV2_OK);
        *body = 0;
    } else if (*body) {
        at->x += any_length(run, -0.7, 0.7);
        *at = how == NUDGE ? *at : any_place(run);
        assert_int_equal(ov2_body_move(run->stage->world, *body, *at), OV2_OK);
    }
}

static ov2_shape placed_shape(const trial *run, size_t i) {
    return ov2_shape_moved(&run->stage->given[i].shape, run->stage->given[i].position);
}

static bool is_wanted(const trial *run, size_t i, uint32_t mask) {
    return run->stage->bodies[i] && (run->stage->given[i].layer & mask);
}

static ov2_shape any_probe(trial *run) {
    ov2_vec2 at = any_place(run);
    double width = any_length(run, 0, 5), height = any_length(run, 0, 5);
    ov2_shape solid = any_solid(run);
    switch (random_int(&run->random, 0, 9)) {
    case 0:
        return ov2_point(at);
    case 1:
    case 2:
        return ov2_circle(at, width);
    case 3:
        return ov2_box(at, 20 * width, 20 * height, 0);
    case 4:
        return ov2_shape_moved(&solid, at);
    case 5:
        return ov2_segment(at, any_place(run));
    default:
        return ov2_box(at, width, height, 0);
    }
}

static void check_query(trial *run, const ov2_shape *probe, uint32_t mask) {
    const ov2_body *found;
    size_t count, expected = 0;
    assert_int_equal(ov2_world_query(run->stage->world, probe, mask, &found, &count), OV2_OK);
    for (size_t i = 0; i < SLOTS; i++) {
        ov2_shape shape = placed_shape(run, i);
        bool meets = false;
        if (is_wanted(run, i, mask) && ov2_intersects(&shape, probe, &meets) == OV2_OK && meets) {
            size_t at = 0;
            while (at < count && found[at] != run->stage->bodies[i]) {
                at++;
            }
            assert_true(at < count);
            expected++;
        }
    }
    assert_int_equal(count, expected);
    run->found += count;
}

/* The low half of a handle is its slot, which breaks ties. */
static void check_cast(trial *run, uint32_t mask) {
    ov2_vec2 from = any_place(run), direction = {any_length(run, -2, 2), any_length(run, -2, 2)};
    direction.x += direction.x == 0 && direction.y == 0;
    double limit = random_int(&run->random, 0, 1) ? INFINITY : any_length(run, 0, 3);
    ov2_body body, expected = 0;
    ov2_hit hit, best = {0};
    for (size_t i = 0; i < SLOTS; i++) {
        ov2_shape shape = placed_shape(run, i);
        if (is_wanted(run, i, mask) && ov2_cast_ray(&shape, from, direction, &hit) == OV2_OK &&
            hit.found && hit.distance <= limit &&
            (!expected || hit.distance < best.distance ||
             (hit.distance == best.distance &&
              (uint32_t)run->stage->bodies[i] < (uint32_t)expected))) {
            best = hit;
            expected = run->stage->bodies[i];
        }
    }
    assert_int_equal(ov2_world_cast(run->stage->world, from, direction, limit, mask, &body, &hit),
                     OV2_OK);
    assert_int_equal(body, expected);
    assert_true(hit.found == best.found && hit.distance == best.distance);
    assert_true(hit.point.x == best.point.x && hit.point.y == best.point.y);
    assert_true(hit.normal.x == best.normal.x && hit.normal.y == best.normal.y);
    run->hits += hit.distance > 0;
}

/* Returns the body, for a second search to ignore. */
static ov2_body check_nearest(trial *run, const ov2_shape *probe, uint32_t mask, ov2_body ignored) {
    double limit = random_int(&run->random, 0, 2) ? INFINITY : any_length(run, 0, 1);
    double least = INFINITY, own = INFINITY;
    double slack = 1e-12 * (run->land.origin + 100 * run->land.unit);
    ov2_body body;
    ov2_distance found, each;
    assert_int_equal(
        ov2_world_nearest(run->stage->world, probe, limit, mask, ignored, &body, &found), OV2_OK);
    for (size_t i = 0; i < SLOTS; i++) {
        ov2_shape shape = placed_shape(run, i);
        if (is_wanted(run, i, mask) && run->stage->bodies[i] != ignored) {
            assert_int_equal(ov2_distance_of(probe, &shape, &each), OV2_OK);
            least = fmin(least, each.length);
            own = run->stage->bodies[i] == body ? each.length : own;
        }
    }
    if (body) {
        assert_true(found.length <= limit && (found.length == 0) == (least == 0));
        assert_near(found.length, least, slack);
        assert_near(own, least, slack);
        assert_near(hypot(found.on_a.x - found.on_b.x, found.on_a.y - found.on_b.y), least, slack);
    } else {
        assert_true(least > 0 && (least > limit - slack || least == INFINITY));
    }
    return body;
}

static bool overlap(const trial *run, const ov2_shape *shapes, size_t a, size_t b) {
    const ov2_body_settings *given = run->stage->given;
    ov2_relation relation;
    return is_wanted(run, a, given[b].mask) && is_wanted(run, b, given[a].mask) &&
           ov2_relate(&shapes[a], &shapes[b], &relation) == OV2_OK && relation >= OV2_OVERLAPPING;
}

static void check_contact(trial *run, const ov2_contact *one, const ov2_shape *shapes) {
    size_t a = one->user_a, b = one->user_b;
    ov2_body *before = run->met[a][b];
    bool met = before[0] == one->a && before[1] == one->b;
    bool meet = run->stage->bodies[a] == one->a && run->stage->bodies[b] == one->b &&
                overlap(run, shapes, a, b);
    assert_true(met || meet);
    assert_int_equal(one->phase, !meet ? OV2_END : met ? OV2_STAY : OV2_BEGIN);
    run->stays += one->phase == OV2_STAY;
    run->ends += one->phase == OV2_END;
    if (meet && shapes[a].kind != OV2_POLYGON && shapes[b].kind != OV2_POLYGON) {
        ov2_penetration expected;
        assert_int_equal(ov2_penetration_of(&shapes[a], &shapes[b], &expected), OV2_OK);
        assert_near(one->depth, expected.depth, 1e-6 * run->land.unit + 1e-12 * run->land.origin);
    }
}

/* Returns how many contacts there are now. */
static size_t check_update(trial *run, size_t before) {
    static ov2_shape shapes[SLOTS];
    static ov2_vec2 low[SLOTS], high[SLOTS];
    size_t expected = 0, count, phases[3] = {0};
    for (size_t a = 0; a < SLOTS; a++) {
        shapes[a] = placed_shape(run, a);
        ov2_shape_bounds(&shapes[a], &low[a], &high[a]);
        for (size_t b = 0; b < a; b++) {
            expected += low[a].x <= high[b].x && low[b].x <= high[a].x && low[a].y <= high[b].y &&
                        low[b].y <= high[a].y && overlap(run, shapes, a, b);
        }
    }
    const ov2_contact *contacts;
    uint64_t last = 0;
    assert_int_equal(ov2_world_update(run->stage->world, &contacts, &count), OV2_OK);
    for (size_t i = 0; i < count; i++) {
        uint64_t slots = contacts[i].a << 32 | (uint32_t)contacts[i].b;
        assert_true(slots > last || (slots == last && contacts[i - 1].phase == OV2_END));
        last = slots;
        check_contact(run, &contacts[i], shapes);
        phases[contacts[i].phase]++;
    }
    assert_int_equal(phases[OV2_BEGIN] + phases[OV2_STAY], expected);
    assert_int_equal(phases[OV2_END] + phases[OV2_STAY], before);
    for (const ov2_contact *one = contacts; one < contacts + count; one++) {
        ov2_body *met = run->met[one->user_a][one->user_b];
        if (one->phase != OV2_END || (met[0] == one->a && met[1] == one->b)) {
            met[0] = one->phase == OV2_END ? 0 : one->a;
            met[1] = one->b;
        }
    }
    return expected;
}

static void play_changes(trial *run, int rounds) {
    size_t contacts = 0;
    for (int round = 0; round < rounds; round++) {
        int count = round == 0 ? 3 * SLOTS : 1 << random_int(&run->random, 0, round % 4 ? 5 : 10);
        change how = round ? (change)random_int(&run->random, 0, CHANGES) : TELEPORT;
        for (int i = 0; i < count; i++) {
            change_body(run, (size_t)random_int(&run->random, 0, SLOTS - 1),
                        how == CHANGES ? (change)random_int(&run->random, 0, REMOVE) : how);
        }
        uint32_t mask = (uint32_t)random_int(&run->random, 1, 7);
        for (int i = random_int(&run->random, 0, 5); i > 0; i--) {
            ov2_shape probe = any_probe(run);
            check_query(run, &probe, mask);
            check_cast(run, mask);
            if (i == 2) {
                check_nearest(run, &probe, mask, check_nearest(run, &probe, mask, 0));
            }
        }
        contacts = round % 3 ? contacts : check_update(run, contacts);
    }
}

/* OV2_ROUNDS asks for a longer run. */
TEST(answers_agree_with_trying_every_body_after_any_changes) {
    static const terrain lands[] = {{0, 1, .side = 50},
                                    {0, 1, 40, .on_grid = true},
                                    {0, 0.1, 40, .on_grid = true},
                                    {0, 1, 200, .mixed_sizes = true},
                                    {1e12, 1, .side = 50},
                                    {0, 1e-20, .side = 50},
                                    {0, 1e20, 40, .on_grid = true}};
    const char *asked = getenv("OV2_ROUNDS");
    static trial run;
    for (size_t i = 0; i < COUNT_OF(lands); i++) {
        memset(&run, 0, sizeof run);
        run.stage = new_scene(NULL);
        run.land = lands[i];
        run.random = (rng){i + 1};
        play_changes(&run, asked ? (int)strtol(asked, NULL, 10) : 150);
        assert_true(run.found > 100 && run.hits > 10 && run.stays > 100 && run.ends > 10);
        free_scene(run.stage);
    }
}

/* The probe is brought to within rounding of the body, or a little farther, either side. */
TEST(a_query_that_all_but_touches_a_body_is_exact) {
    static trial run = {.land = {0, 1, .side = 20}, .random = {11}};
    run.stage = new_scene(NULL);
    for (int round = 0; round < 3000; round++) {
        renew(&run, 0);
        ov2_shape body = placed_shape(&run, 0), probe = any_solid(&run);
        probe = round % 2 ? ov2_shape_moved(&probe, any_place(&run)) : any_probe(&run);
        ov2_distance apart;
        assert_int_equal(ov2_distance_of(&probe, &body, &apart), OV2_OK);
        double share =
            1 + random_real(&run.random, -1, 1) * pow(10, -random_int(&run.random, 11, 18));
        probe = ov2_shape_moved(&probe, (ov2_vec2){share * (apart.on_b.x - apart.on_a.x),
                                                   share * (apart.on_b.y - apart.on_a.y)});
        check_query(&run, &probe, UINT32_MAX);
    }
    assert_in_range(run.found, 1000, 2000);
    free_scene(run.stage);
}

static size_t count_at(scene *stage, ov2_shape probe) {
    const ov2_body *found;
    size_t count;
    assert_int_equal(ov2_world_query(stage->world, &probe, 1, &found, &count), OV2_OK);
    return count;
}

TEST(a_heap_on_one_spot_is_found_whole_as_it_leaves) {
    scene *stage = new_scene(NULL);
    for (int i = 0; i < 1000; i++) {
        add_body(stage, box_at(0, 0, 1, 1));
    }
    for (size_t i = 0; i < 1000; i++) {
        assert_int_equal(count_at(stage, ov2_point((ov2_vec2){0.5, 0.5})), 1000 - i);
        /* Each is farther than all before, which would unbalance a tree cut at midpoints. */
        ov2_body_move(stage->world, stage->bodies[i], (ov2_vec2){3 * pow(1.06, (double)i), 0});
        assert_int_equal(count_at(stage, ov2_box((ov2_vec2){0, 0}, 1e308, 1e308, 0)), 1000);
    }
    free_scene(stage);
}

TEST(nearest_gives_the_points_on_the_shape_and_on_the_body) {
    scene *stage = new_scene(NULL);
    ov2_shape point = ov2_point((ov2_vec2){0, 0}), far = ov2_point((ov2_vec2){1e31, 0});
    ov2_body body = 1;
    ov2_distance found;
    assert_int_equal(ov2_world_nearest(stage->world, &point, INFINITY, 1, 0, &body, &found),
                     OV2_OK);
    assert_true(body == 0 && found.length == 0);
    ov2_body box = add_body(stage, box_at(4, 5, 2, 2));
    ov2_world_nearest(stage->world, &point, 5, 1, 0, &body, &found);
    assert_true(body == box && found.length == 5 && found.on_a.x == 0 && found.on_b.x == 3);
    ov2_world_nearest(stage->world, &point, 4.999, 1, 0, &body, &found);
    assert_int_equal(body, 0);
    assert_int_equal(ov2_world_nearest(stage->world, &point, NAN, 1, 0, &body, &found),
                     OV2_ERROR_ARGUMENT);
    assert_int_equal(ov2_world_nearest(stage->world, NULL, 1, 1, 0, &body, &found),
                     OV2_ERROR_ARGUMENT);
    assert_int_equal(ov2_world_nearest(NULL, &point, 1, 1, 0, &body, &found), OV2_ERROR_ARGUMENT);
    assert_int_equal(ov2_world_nearest(stage->world, &far, 1, 1, 0, &body, &found),
                     OV2_ERROR_LIMIT);
    free_scene(stage);
}

/* The last body is free, and stands on tile 5. */
static scene *new_floor(const ov2_allocator *allocator, int tiles) {
    scene *stage = new_scene(allocator);
    for (int i = 0; i < tiles; i++) {
        ov2_body_settings tile = box_at(i, 0, 1, 1);
        tile.pinned = true;
        add_body(stage, tile);
    }
    add_body(stage, box_at(5, 1, 0.5, 1));
    stage->options.max_step = INFINITY;
    push_until_settled(stage, ov2_world_step, 2);
    return stage;
}

/* Presses the free body down for one frame, and returns how far it sank. */
static double sinking_of(scene *stage, ov2_body body) {
    ov2_vec2 at;
    ov2_body_move(stage->world, body, (ov2_vec2){5, 1});
    assert_int_equal(ov2_world_step(stage->world, &stage->options, NULL, NULL), OV2_OK);
    ov2_body_move(stage->world, body, (ov2_vec2){5, 0.75});
    assert_int_equal(ov2_world_step(stage->world, &stage->options, NULL, NULL), OV2_OK);
    ov2_body_position(stage->world, body, &at);
    return 1 - at.y;
}

TEST(a_step_heeds_every_change_to_a_wall) {
    scene *stage = new_floor(NULL, 100);
    ov2_body walker = stage->bodies[100], tile = stage->bodies[5];
    ov2_body_settings gone[4] = {stage->given[5], stage->given[5], stage->given[5],
                                 stage->given[5]};
    gone[0].sensor = true;
    gone[1].mask = 2;
    gone[2].position.y = -50;
    gone[3].scale.y = 0.25;
    for (size_t i = 0; i < COUNT_OF(gone); i++) {
        ov2_body_set(stage->world, tile, &gone[i], NULL);
        assert_near(sinking_of(stage, walker), 0.25, 0);
        ov2_body_set(stage->world, tile, &stage->given[5], NULL);
        assert_near(sinking_of(stage, walker), 0, 0.01);
    }
    gone[0] = stage->given[5];
    gone[0].pinned = false;
    ov2_body_set(stage->world, tile, &gone[0], NULL);
    assert_near(sinking_of(stage, walker), 0.125, 0.01);
    ov2_body_remove(stage->world, tile);
    assert_near(sinking_of(stage, walker), 0.25, 0);
    ov2_body_add(stage->world, &stage->given[5], &tile, NULL);
    assert_near(sinking_of(stage, walker), 0, 0.01);

    /* A wall so large coarsens every clearance, but only while it is there. */
    gone[0] = box_at(0, -1e20, 1e19, 1e19);
    gone[0].pinned = true;
    ov2_body_add(stage->world, &gone[0], &tile, NULL);
    sinking_of(stage, walker);
    ov2_body_remove(stage->world, tile);
    assert_near(sinking_of(stage, walker), 0, 0.01);
    free_scene(stage);
}

/* A slab of tiles, 20 by 10, with a niche at (3, -2). */
static scene *new_slab(bool backwards) {
    scene *stage = new_scene(NULL);
    for (int n = 0; n < 200; n++) {
        int i = backwards ? 199 - n : n, column = i / 10;
        ov2_body_settings tile = box_at(column, -(i % 10), 1, 1);
        tile.pinned = true;
        tile.position.y = i == 32 ? -10 : tile.position.y;
        add_body(stage, tile);
    }
    stage->options.max_step = INFINITY;
    return stage;
}

static void assert_follows_to(scene *stage, size_t index, double x, double y) {
    push_until_settled(stage, ov2_world_follow, 400);
    assert_near(position_of(stage, index).x, x, 0.02);
    assert_near(position_of(stage, index).y, y, 0.02);
}

/* With so many, follow takes in only those that a body looks near. */
TEST(follow_heeds_every_one_of_many_walls) {
    scene *stage = new_slab(false);
    ov2_body body = add_body(stage, box_at(0, 0.5, 0.5, 0.5));
    for (int i = 0; i < 150; i++) {
        ov2_body_set_home(stage->world, body, (ov2_vec2){0.1 * i, 0.7});
        push_once(stage, ov2_world_follow);
        assert_true(position_of(stage, 200).y >= 0.75 && position_of(stage, 200).y < 1);
    }
    ov2_body_set_home(stage->world, body, (ov2_vec2){10, -2});
    assert_follows_to(stage, 200, 10, 0.75);
    ov2_body_set_home(stage->world, body, (ov2_vec2){4, -2});
    assert_follows_to(stage, 200, 3.25, -2);

    /* A far tile fills the niche, and then the one at home goes. */
    stage->given[199].position = (ov2_vec2){3, -2};
    ov2_body_move(stage->world, stage->bodies[199], stage->given[199].position);
    push_until_settled(stage, ov2_world_follow, 400);
    assert_clear(stage);
    ov2_body_remove(stage->world, stage->bodies[42]);
    for (int i = 0; i < 400; i++) {
        ov2_world_follow(stage->world, &stage->options, NULL, NULL);
    }
    ov2_body_move(stage->world, body, (ov2_vec2){4, -2});
    ov2_body_settings cursor = box_at(0, 0, 1, 1);
    cursor.sensor = true;
    ov2_body_set_home(stage->world, add_body(stage, cursor), (ov2_vec2){7, -7});
    ov2_world_follow(stage->world, &stage->options, NULL, NULL);
    assert_true(position_of(stage, 200).x == 4 && position_of(stage, 200).y == -2);
    assert_true(position_of(stage, 201).x == 7 && position_of(stage, 201).y == -7);
    free_scene(stage);
}

/* The crowd grows until follow takes in every wall, and a step comes between. */
TEST(a_crowd_among_many_walls_follows_alike_in_whatever_order_they_were_added) {
    scene *stages[2] = {new_slab(false), new_slab(true)};
    for (int i = 0; i < 2; i++) {
        rng random = {9};
        for (int wave = 0; wave < 3; wave++) {
            for (int n = 0; n < 50; n++) {
                double x = random_real(&random, -5, 25), y = random_real(&random, -4, 4);
                add_body(stages[i], box_at(x, y, 0.9, 0.6));
            }
            push_until_settled(stages[i], ov2_world_follow, 1000);
            assert_int_equal(stages[i]->result.unplaced_count, 0);
            assert_clear(stages[i]);
            assert_int_equal(push_until_settled(stages[i], ov2_world_step, 1), 1);
        }
    }
    for (size_t i = 200; i < stages[0]->count; i++) {
        assert_true(position_of(stages[0], i).x == position_of(stages[1], i).x);
    }
    free_scene(stages[0]);
    free_scene(stages[1]);
}

/* Queries change when the trees take in moves, and so their shape. */
TEST(asking_changes_no_push) {
    scene *stages[2];
    for (int asks = 0; asks < 2; asks++) {
        scene *stage = stages[asks] = new_scene(NULL);
        rng random = {7};
        add_crowd(stage, &random, 150, 0.5, false);
        for (size_t i = 0; i < stage->count; i += 2) {
            stage->given[i].pinned = true;
            ov2_body_set(stage->world, stage->bodies[i], &stage->given[i], NULL);
        }
        for (int move = 0; move < 1200; move++) {
            size_t i = (size_t)random_int(&random, 0, 149);
            ov2_vec2 at = position_of(stage, i);
            at = (ov2_vec2){round(at.x) + random_int(&random, -1, 1), round(at.y)};
            ov2_body_move(stage->world, stage->bodies[i], at);
            if (asks) {
                count_at(stage, ov2_point(at));
            }
            if (move % 60 == 0) {
                assert_int_equal(ov2_world_step(stage->world, &stage->options, NULL, NULL), OV2_OK);
            }
        }
    }
    for (size_t i = 0; i < 150; i++) {
        assert_true(position_of(stages[0], i).x == position_of(stages[1], i).x);
        assert_true(position_of(stages[0], i).y == position_of(stages[1], i).y);
    }
    free_scene(stages[0]);
    free_scene(stages[1]);
}

TEST(moving_bodies_about_allocates_nothing_more) {
    ledger book = {0};
    ov2_allocator allocator = counting_allocator(&book);
    scene *stage = new_floor(&allocator, 500);
    count_at(stage, ov2_point((ov2_vec2){0, 0}));
    size_t requests = book.requests;
    rng random = {8};
    for (int move = 0; move < 5000; move++) {
        ov2_vec2 at = {random_real(&random, 0, 100), move};
        ov2_body_move(stage->world, stage->bodies[random_int(&random, 0, 500)], at);
        if (move % 1000 < 500) {
            assert_true(count_at(stage, ov2_point(at)) > 0);
        }
    }
    assert_int_equal(book.requests, requests);
    free_scene(stage);
    assert_int_equal(book.live_blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(answers_agree_with_trying_every_body_after_any_changes),
        cmocka_unit_test(a_query_that_all_but_touches_a_body_is_exact),
        cmocka_unit_test(a_heap_on_one_spot_is_found_whole_as_it_leaves),
        cmocka_unit_test(nearest_gives_the_points_on_the_shape_and_on_the_body),
        cmocka_unit_test(a_step_heeds_every_change_to_a_wall),
        cmocka_unit_test(follow_heeds_every_one_of_many_walls),
        cmocka_unit_test(a_crowd_among_many_walls_follows_alike_in_whatever_order_they_were_added),
        cmocka_unit_test(asking_changes_no_push),
        cmocka_unit_test(moving_bodies_about_allocates_nothing_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
