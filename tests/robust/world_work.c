#include "overlap2d/world.h"
#include "tests/robust/workloads.h"

enum {
    BODIES = 16,
    REACH = 6,
    FRAMES = 40
};

typedef struct crowd {
    ov2_polygon *dart;
    ov2_world *world;
    ov2_body bodies[BODIES];
} crowd;

static crowd new_crowd(trial *run, rng *random) {
    static const ov2_vec2 dart[] = {{0, 0}, {2, 0.1}, {0.6, 0.6}, {0.1, 2}};
    crowd made;
    MUST(run, ov2_polygon_create(dart, (size_t[]){4}, 1, &run->allocator, &made.dart, NULL));
    MUST(run, ov2_world_create(&run->allocator, &made.world));
    for (int i = 0; i < BODIES; i++) {
        ov2_body_settings settings;
        ov2_body_defaults(&settings, sizeof settings);
        settings.shape = any_shape(random, 1, OV2_TRIANGLE + i % (KINDS - 2), made.dart);
        settings.position = any_point(random, REACH - 2);
        settings.weight = 1 + i % 3;
        settings.pinned = i == 6;
        MUST(run, ov2_body_add(made.world, &settings, &made.bodies[i], NULL));
    }
    return made;
}

static void free_crowd(crowd *all) {
    ov2_world_free(all->world);
    ov2_polygon_free(all->dart);
}

static void mix_queries(trial *run, ov2_world *world, ov2_vec2 at) {
    ov2_shape probe = ov2_circle(at, 1);
    const ov2_body *found;
    size_t count;
    MUST(run, ov2_world_query(world, &probe, UINT32_MAX, &found, &count));
    for (size_t i = 0; i < count; i++) {
        mix(run, (double)found[i]);
    }
}

static void mix_cast(trial *run, ov2_world *world, ov2_vec2 direction) {
    ov2_body body;
    ov2_hit hit;
    MUST(run, ov2_world_cast(world, (ov2_vec2){0, 0}, direction, 100, UINT32_MAX, &body, &hit));
    MIX(run, (double)body, hit.distance);
}

static void mix_sweep_and_slide(trial *run, ov2_world *world, ov2_body body, ov2_vec2 move) {
    ov2_shape probe = ov2_circle((ov2_vec2){-2, -2}, 1);
    ov2_body met;
    ov2_impact impact;
    const ov2_touch *touches;
    size_t count;
    MUST(run, ov2_world_sweep(world, &probe, move, UINT32_MAX, 0, &met, &impact));
    MUST(run, ov2_body_slide(world, body, move, &touches, &count));
    MUST(run, ov2_body_position(world, body, &move));
    MIX(run, (double)met, impact.fraction, (double)count, move.x, move.y);
}

/* Each of the three calls is the first, and so builds the index, in one world. */
void find_contacts(trial *run) {
    rng random = {4};
    for (int first = 0; first < 3; first++) {
        crowd all = new_crowd(run, &random);
        for (int call = first; call < first + 6; call++) {
            ov2_vec2 at = any_point(&random, REACH);
            const ov2_contact *contacts = NULL;
            size_t count = 0;
            MUST(run, ov2_body_move(all.world, all.bodies[call], at));
            if (call % 3 == 0) {
                MUST(run, ov2_world_update(all.world, &contacts, &count));
                require(count > 0, "some bodies meet");
            } else {
                (call % 3 == 1 ? mix_queries : mix_cast)(run, all.world, at);
            }
            for (const ov2_contact *one = contacts; count--; one++) {
                MIX(run, (double)one->a, (double)one->b, one->phase, one->depth, one->normal.x);
            }
        }
        mix_sweep_and_slide(run, all.world, all.bodies[first], any_point(&random, REACH));
        free_crowd(&all);
    }
}

typedef ov2_status push_call(ov2_world *, const ov2_push_options *, ov2_push_result *, ov2_error *);

static void mix_frames(trial *run, push_call *push, int frames) {
    rng random = {5};
    crowd all = new_crowd(run, &random);
    ov2_push_options options;
    ov2_push_defaults(&options, sizeof options);
    options.gap = 0.05;
    options.max_step = 0.1;
    options.low = (ov2_vec2){0, 0};
    options.high = (ov2_vec2){REACH + 1, REACH + 1};
    for (int frame = 0; frame < frames; frame++) {
        ov2_vec2 at = any_point(&random, REACH);
        ov2_push_result result;
        MUST(run, ov2_body_set_home(all.world, all.bodies[frame % BODIES], at));
        MUST(run, push(all.world, &options, &result, NULL));
        require(frame > 0 || result.moved_count > 0, "some bodies move");
        MIX(run, (double)result.unplaced_count, result.settled);
        for (int i = 0; i < BODIES; i++) {
            MUST(run, ov2_body_position(all.world, all.bodies[i], &at));
            MIX(run, at.x, at.y);
        }
    }
    free_crowd(&all);
}

void push_by_steps(trial *run) {
    mix_frames(run, ov2_world_step, FRAMES);
}

void push_to_solution(trial *run) {
    mix_frames(run, ov2_world_solve, 1);
}

void push_towards_homes(trial *run) {
    mix_frames(run, ov2_world_follow, FRAMES);
}
