/* Handles, settings, contacts and queries. */
#include "tests/support/hooks.h"
#include "tests/support/unit.h"
#include "tests/world/scene.h"

#include <string.h>

static const ov2_contact *update(scene *stage, size_t expected) {
    const ov2_contact *contacts;
    size_t count;
    assert_int_equal(ov2_world_update(stage->world, &contacts, &count), OV2_OK);
    assert_int_equal(count, expected);
    return contacts;
}

TEST(a_stale_handle_is_never_another_body) {
    scene *stage = new_scene(NULL);
    ov2_body old = add_body(stage, box_at(0, 0, 1, 1));
    assert_int_equal(ov2_body_remove(stage->world, old), OV2_OK);
    ov2_body_settings settings = box_at(5, 5, 1, 1);
    ov2_vec2 at;
    assert_int_equal(ov2_body_position(stage->world, old + ((ov2_body)1 << 32), &at),
                     OV2_ERROR_STALE);
    assert_true(add_body(stage, settings) != old);
    ov2_body bad[] = {old, 0, 12345, UINT64_MAX};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_int_equal(ov2_body_position(stage->world, bad[i], &at), OV2_ERROR_STALE);
        assert_int_equal(ov2_body_move(stage->world, bad[i], (ov2_vec2){0, 0}), OV2_ERROR_STALE);
        assert_int_equal(ov2_body_set_home(stage->world, bad[i], (ov2_vec2){0, 0}),
                         OV2_ERROR_STALE);
        assert_int_equal(ov2_body_get(stage->world, bad[i], &settings), OV2_ERROR_STALE);
        assert_int_equal(ov2_body_set(stage->world, bad[i], &settings, NULL), OV2_ERROR_STALE);
        assert_int_equal(ov2_body_remove(stage->world, bad[i]), OV2_ERROR_STALE);
    }
    assert_true(position_of(stage, 1).x == 5);
    free_scene(stage);
}

static void assert_refused(scene *stage, ov2_body_settings settings, ov2_status status,
                           const char *words) {
    ov2_error error;
    ov2_body body;
    assert_int_equal(ov2_body_add(stage->world, &settings, &body, &error), status);
    assert_non_null(strstr(error.message, words));
    assert_int_equal(ov2_body_set(stage->world, stage->bodies[0], &settings, NULL), status);
    assert_true(position_of(stage, 0).x == 7);
}

TEST(bad_settings_are_refused_and_change_nothing) {
    scene *stage = new_scene(NULL);
    add_body(stage, box_at(7, 0, 1, 1));
    assert_refused(stage, box_at(NAN, 0, 1, 1), OV2_ERROR_NOT_FINITE, "position");
    assert_refused(stage, box_at(0, 1e31, 1, 1), OV2_ERROR_LIMIT, "position");
    assert_refused(stage, box_at(0, 0, 1e40, 1), OV2_ERROR_LIMIT, "1e30");
    assert_refused(stage, box_at(0, 0, 1, -1), OV2_ERROR_SHAPE, "height is negative");
    assert_refused(stage, box_at(0, 0, 0, 1), OV2_ERROR_SHAPE, "no area");
    ov2_body_settings settings =
        body_at(ov2_polygon_at(stage->outlines[0], (ov2_vec2){0, 0}, 30), 0, 0);
    settings.scale.x = 2;
    assert_refused(stage, settings, OV2_ERROR_ARGUMENT, "unevenly");
    settings.scale = (ov2_vec2){0, 0};
    assert_refused(stage, settings, OV2_ERROR_SHAPE, "no area");
    settings.weight = 0;
    assert_refused(stage, settings, OV2_ERROR_ARGUMENT, "weight");
    settings.size = 0;
    assert_refused(stage, settings, OV2_ERROR_ARGUMENT, "ov2_body_defaults");
    ov2_error error;
    stage->options.gap = -1;
    assert_int_equal(ov2_world_solve(stage->world, &stage->options, NULL, &error),
                     OV2_ERROR_ARGUMENT);
    assert_non_null(strstr(error.message, "gap"));
    free_scene(stage);
}

TEST(contacts_begin_stay_and_end) {
    scene *stage = new_scene(NULL);
    ov2_body small = add_body(stage, box_at(6, 0, 2, 2)),
             large = add_body(stage, box_at(0, 0, 10, 20));
    update(stage, 0);
    ov2_body_move(stage->world, small, (ov2_vec2){1, 0});
    const ov2_contact *contact = update(stage, 1);
    assert_true(contact->phase == OV2_BEGIN && contact->a == small && contact->b == large);
    assert_true(contact->normal.x == 1 && contact->normal.y == 0 && contact->depth == 5);
    assert_int_equal(update(stage, 1)->phase, OV2_STAY);

    /* Its slot is used again before the next update. */
    ov2_body_remove(stage->world, small);
    ov2_body round = add_body(stage, body_at(ov2_circle((ov2_vec2){0, 0}, 1), 0, 10));
    contact = update(stage, 2);
    assert_true(contact[0].phase == OV2_END && contact[0].a == small && contact[0].user_a == 0);
    assert_true(contact[1].phase == OV2_BEGIN && contact[1].a == round && contact[1].user_a == 2);
    assert_true(contact[1].normal.y == 1 && contact[1].depth == 1);

    ov2_body_settings settings = {.size = sizeof settings};
    assert_int_equal(ov2_body_get(stage->world, large, &settings), OV2_OK);
    settings.scale.y = 0.5;
    assert_int_equal(ov2_body_set(stage->world, large, &settings, NULL), OV2_OK);
    assert_int_equal(update(stage, 1)->phase, OV2_END);
    update(stage, 0);
    free_scene(stage);
}

static void check_contacts(scene *stage) {
    const ov2_contact *contacts;
    size_t count, seen = 0;
    assert_int_equal(ov2_world_update(stage->world, &contacts, &count), OV2_OK);
    for (size_t i = 0; i < stage->count; i++) {
        for (size_t j = i + 1; j < stage->count; j++) {
            ov2_shape a = shape_of(stage, i), b = shape_of(stage, j);
            ov2_penetration expected;
            assert_int_equal(ov2_penetration_of(&a, &b, &expected), OV2_OK);
            if (expected.depth > 0 && (stage->given[i].layer & stage->given[j].mask) &&
                (stage->given[j].layer & stage->given[i].mask)) {
                assert_true(seen < count && contacts[seen].user_a == i &&
                            contacts[seen].user_b == j);
                assert_near(contacts[seen++].depth, expected.depth, 1e-4);
            }
        }
    }
    assert_true(seen == count && count > 30);
}

static void check_queries(scene *stage, rng *random) {
    ov2_vec2 from = {random_real(random, -5, 30), random_real(random, 0, 25)};
    ov2_vec2 direction = {random_real(random, -1, 1), random_real(random, -1, 1)};
    ov2_shape probe = ov2_circle(from, random_int(random, 0, 3));
    double limit = random_int(random, 0, 1) ? INFINITY : 2, nearest = INFINITY;
    size_t expected = 0, count;
    for (size_t i = 0; i < stage->count; i++) {
        ov2_shape shape = shape_of(stage, i);
        bool meets, wanted = stage->given[i].layer & 1;
        ov2_hit hit;
        assert_int_equal(ov2_intersects(&shape, &probe, &meets), OV2_OK);
        assert_int_equal(ov2_cast_ray(&shape, from, direction, &hit), OV2_OK);
        expected += wanted && meets;
        nearest =
            wanted && hit.found && hit.distance <= limit ? fmin(nearest, hit.distance) : nearest;
    }
    const ov2_body *found;
    assert_int_equal(ov2_world_query(stage->world, &probe, 1, &found, &count), OV2_OK);
    assert_int_equal(count, expected);
    ov2_body body;
    ov2_hit hit;
    assert_int_equal(ov2_world_cast(stage->world, from, direction, limit, 1, &body, &hit), OV2_OK);
    assert_true(body ? hit.distance == nearest : nearest == INFINITY);
}

TEST(contacts_and_queries_agree_with_trying_every_body) {
    rng random = {1};
    scene *stage = new_scene(NULL);
    add_crowd(stage, &random, 120, 0.7, true);
    for (size_t i = 0; i < stage->count; i += 2) {
        ov2_body_settings *settings = &stage->given[i];
        settings->layer = (uint32_t)random_int(&random, 1, 3);
        settings->mask = (uint32_t)random_int(&random, 1, 3);
        settings->sensor = i % 3 == 0;
        assert_int_equal(ov2_body_set(stage->world, stage->bodies[i], settings, NULL), OV2_OK);
    }
    check_contacts(stage);
    for (int round = 0; round < 300; round++) {
        check_queries(stage, &random);
    }
    free_scene(stage);
}

/* A point is in the body exactly when, taken back through the body's placement, it is in the shape.
 */
TEST(bodies_are_scaled_then_turned_then_moved) {
    rng random = {2};
    scene *stage = new_scene(NULL);
    ov2_vec2 aside = {0.5, -0.25};
    size_t inside = 0;
    for (int round = 0; round < 300; round++) {
        bool even = round / 3 % 2;
        double own = even ? 25 : 90 * random_int(&random, 0, 3),
               turn = random_real(&random, 0, 6.28);
        ov2_shape shapes[] = {ov2_box(aside, 3, 1, 25), ov2_ellipse(aside, 2, 0.7, own),
                              ov2_polygon_at(stage->outlines[0], aside, own)};
        ov2_body_settings settings = body_at(shapes[round % 3], 10, 20);
        settings.degrees = turn * 57.29577951308232;
        settings.scale = (ov2_vec2){random_int(&random, 0, 1) ? 2 : -2,
                                    (even ? 2 : 0.5) * (random_int(&random, 0, 1) ? 1 : -1)};
        ov2_body body = add_body(stage, settings);
        for (int i = 0; i < 40; i++) {
            ov2_vec2 local = {random_real(&random, -2.5, 2.5), random_real(&random, -2.5, 2.5)};
            double x = local.x * settings.scale.x, y = local.y * settings.scale.y;
            ov2_vec2 at = {10 + x * cos(turn) - y * sin(turn), 20 + x * sin(turn) + y * cos(turn)};
            ov2_shape probe = i % 2 ? ov2_point(at) : ov2_box(at, 1e-9, 1e-9, 0);
            ov2_location expected;
            const ov2_body *found;
            size_t count;
            assert_int_equal(ov2_locate(&settings.shape, local, &expected), OV2_OK);
            assert_int_equal(ov2_world_query(stage->world, &probe, 1, &found, &count), OV2_OK);
            assert_int_equal(count, expected == OV2_INSIDE);
            inside += count;
        }
        ov2_body_remove(stage->world, body);
    }
    assert_true(inside > 1000);
    free_scene(stage);
}

/* On a lattice many only touch, by their sides or corners; tenths put them a rounding apart. */
TEST(contacts_of_cards_are_their_penetrations) {
    rng random = {13};
    size_t found = 0;
    for (int round = 0; round < 40; round++) {
        scene *stage = new_scene(NULL);
        double unit = round % 2 ? 1 : 0.1;
        for (int i = 0; i < 16; i++) {
            double v[5];
            for (int k = 0; k < 5; k++) {
                v[k] = unit * random_int(&random, k < 3 ? 1 : 0, k == 2 ? 4 : 12);
            }
            ov2_shape card = ov2_rounded_box((ov2_vec2){0, 0}, 2 * v[0], 2 * v[1], v[2] - unit, 0);
            add_body(stage, body_at(card, 3 * v[3], 3 * v[4]));
        }
        const ov2_contact *contacts;
        size_t count, expected = 0;
        assert_int_equal(ov2_world_update(stage->world, &contacts, &count), OV2_OK);
        for (size_t i = 0; i < stage->count * stage->count; i++) {
            ov2_shape a = shape_of(stage, i / stage->count), b = shape_of(stage, i % stage->count);
            bool meet;
            assert_int_equal(ov2_interiors_meet(&a, &b, &meet), OV2_OK);
            expected += meet && i / stage->count < i % stage->count;
        }
        assert_int_equal(count, expected);
        for (const ov2_contact *one = contacts; one < contacts + count; one++) {
            ov2_shape a = shape_of(stage, one->user_a), b = shape_of(stage, one->user_b);
            ov2_penetration way_out;
            assert_int_equal(ov2_penetration_of(&a, &b, &way_out), OV2_OK);
            assert_near(one->depth, way_out.depth, 1e-13 * 48 * unit); /* coordinates reach 48 */
        }
        found += count;
        free_scene(stage);
    }
    assert_true(found > 500);
}

static bool holds_point(ov2_world *world, ov2_vec2 at) {
    ov2_shape probe = ov2_point(at);
    const ov2_body *found;
    size_t count;
    assert_int_equal(ov2_world_query(world, &probe, 1, &found, &count), OV2_OK);
    return count > 0;
}

TEST(a_scaled_body_keeps_its_corners_circular) {
    const ov2_vec2 aside = {1, -0.5}, there = {12, 19.75}, turned = {10.25, 22};
    const struct {
        ov2_shape shape;
        ov2_vec2 scale;
        double degrees;
        ov2_shape expected;
    } cases[] = {
        {ov2_rounded_box(aside, 3, 8, 1, 0), {2, 0.5}, 0, ov2_rounded_box(there, 6, 4, 0.5, 0)},
        {ov2_rounded_box(aside, 8, 3, 1, 90), {2, 0.5}, 90, ov2_rounded_box(turned, 4, 6, 0.5, 0)},
        {ov2_rounded_box(aside, 3, 3, 9, 0), {2, 0.5}, 0, ov2_rounded_box(there, 6, 1.5, 0.75, 0)},
        {ov2_rounded_box(aside, 3, 2, 0.5, 25),
         {-2, 2},
         0,
         ov2_rounded_box((ov2_vec2){8, 19}, 6, 4, 1, -25)},
        {ov2_capsule((ov2_vec2){0, 0}, aside, 4),
         {2, 0.5},
         90,
         ov2_capsule((ov2_vec2){10, 20}, turned, 2)},
        {ov2_capsule(aside, aside, 4), {-2, 0.5}, 0, ov2_circle((ov2_vec2){8, 19.75}, 2)},
    };
    rng random = {12};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scene *stage = new_scene(NULL);
        ov2_body_settings settings = body_at(cases[i].shape, 10, 20);
        settings.scale = cases[i].scale;
        settings.degrees = cases[i].degrees;
        add_body(stage, settings);
        for (int k = 0; k < 3000; k++) {
            ov2_vec2 at = {random_real(&random, 4, 16), 0};
            at.y = random_real(&random, 15, 26);
            ov2_location expected;
            assert_int_equal(ov2_locate(&cases[i].expected, at, &expected), OV2_OK);
            assert_int_equal(holds_point(stage->world, at), expected != OV2_OUTSIDE);
        }
        free_scene(stage);
    }
}

/* A square on its corner, stretched along x, is the rhombus |x| / 4 + |y| / 3 <= sqrt 2. */
TEST(a_sheared_rounded_box_keeps_its_sides) {
    scene *stage = new_scene(NULL);
    ov2_body_settings settings = body_at(ov2_rounded_box((ov2_vec2){0, 0}, 2, 2, 0.2, 45), 0, 0);
    settings.scale = (ov2_vec2){-4, 3};
    add_body(stage, settings);
    const double root = sqrt(2), radius = 0.6;
    const ov2_vec2 rim[] = {{2 * root, 1.5 * root},
                            {-2 * root, 1.5 * root},
                            {4 * root - radius / 0.6 + radius, 0},
                            {0, 3 * root - radius / 0.8 + radius}};
    for (size_t i = 0; i < 2 * COUNT_OF(rim); i++) {
        double share = i % 2 ? 1 - 1e-12 : 1 + 1e-12;
        ov2_vec2 at = {share * rim[i / 2].x, share * rim[i / 2].y};
        assert_int_equal(holds_point(stage->world, at), i % 2);
    }
    free_scene(stage);
}

/* Homes go round in a small circle, so that the scene repeats. */
static ov2_status run_frame(scene *stage, push_call *push, int frame) {
    for (size_t i = 0; i < stage->count; i++) {
        double angle = 0.6283185307179586 * (frame % 10) + (double)i;
        ov2_vec2 at = {stage->given[i].position.x + 0.2 * cos(angle),
                       stage->given[i].position.y + 0.2 * sin(angle)};
        (push == ov2_world_follow ? ov2_body_set_home : ov2_body_move)(stage->world,
                                                                       stage->bodies[i], at);
    }
    const ov2_contact *contacts;
    size_t count;
    ov2_status status = push(stage->world, &stage->options, NULL, NULL);
    return status == OV2_OK ? ov2_world_update(stage->world, &contacts, &count) : status;
}

TEST(a_steady_frame_allocates_nothing) {
    for (size_t mode = 0; mode < PUSHES; mode++) {
        ledger book = {0};
        ov2_allocator allocator = counting_allocator(&book);
        scene *stage = new_scene(&allocator);
        add_crowd(stage, &(rng){3}, 60, 0.4, pushes[mode] != ov2_world_solve);
        size_t requests = 0;
        for (int frame = 0; frame < 60; frame++) {
            requests = frame == 40 ? book.requests : requests;
            assert_int_equal(run_frame(stage, pushes[mode], frame), OV2_OK);
        }
        assert_int_equal(book.requests, requests);
        free_scene(stage);
        assert_int_equal(book.live_blocks, 0);
    }
}

TEST(a_failed_allocation_is_an_error_and_the_world_goes_on) {
    for (size_t mode = 0; mode < PUSHES; mode++) {
        for (size_t refused = 1, failures = 1; failures > 0; refused++) {
            ledger book = {0};
            ov2_allocator allocator = counting_allocator(&book);
            scene *stage = new_scene(&allocator);
            add_crowd(stage, &(rng){4}, 20, 1.2, false);
            book.fail_at = book.requests + refused;
            failures = 0;
            for (int frame = 0; frame < 3; frame++) {
                ov2_status status = run_frame(stage, pushes[mode], frame);
                assert_true(status == OV2_OK || status == OV2_ERROR_MEMORY);
                failures += status != OV2_OK;
            }
            assert_int_equal(failures, book.requests >= book.fail_at);
            book.fail_at = 0;
            for (size_t i = 0; i < stage->count; i++) {
                ov2_body_move(stage->world, stage->bodies[i], stage->given[i].position);
            }
            push_until_settled(stage, pushes[mode], 2000);
            assert_clear(stage);
            free_scene(stage);
            assert_int_equal(book.live_blocks, 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stale_handle_is_never_another_body),
        cmocka_unit_test(bad_settings_are_refused_and_change_nothing),
        cmocka_unit_test(contacts_begin_stay_and_end),
        cmocka_unit_test(contacts_and_queries_agree_with_trying_every_body),
        cmocka_unit_test(bodies_are_scaled_then_turned_then_moved),
        cmocka_unit_test(contacts_of_cards_are_their_penetrations),
        cmocka_unit_test(a_scaled_body_keeps_its_corners_circular),
        cmocka_unit_test(a_sheared_rounded_box_keeps_its_sides),
        cmocka_unit_test(a_steady_frame_allocates_nothing),
        cmocka_unit_test(a_failed_allocation_is_an_error_and_the_world_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
