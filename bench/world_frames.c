/* How a frame's cost follows what moved: one mover among pinned tiles, and then ever more movers
 * among 10,000 bodies, beside Box2D. */
#include "bench/race.h"
#include "bench/world_scenes.h"

enum {
    TILE_ROWS = 10,
    WALK_FRAMES = 200, /* there and back */
    FRAMES = 60,
    RUNS = 3 /* a frame's time is the least of so many identical runs */
};

typedef enum frame_call {
    CAST,
    UPDATE,
    STEP,
    FOLLOW,
    FRAME_CALLS
} frame_call;

typedef struct level {
    ov2_world *world;
    ov2_body mover;
    frame_call call;
    size_t frame;
} level;

static level levels[2];

static void update_contacts(ov2_world *world) {
    const ov2_contact *contacts;
    size_t count;
    require(ov2_world_update(world, &contacts, &count) == OV2_OK && count > 0, "no contacts");
}

/* The mover walks along the floor, pressed a little into it. */
static void walk(const void *setting) {
    level *own = &levels[(const level *)setting - levels];
    double along = fabs((double)(own->frame++ % WALK_FRAMES) - WALK_FRAMES / 2.0);
    ov2_vec2 at = {20 + 0.13 * along, 0.95};
    (own->call == FOLLOW ? ov2_body_set_home : ov2_body_move)(own->world, own->mover, at);
    if (own->call == CAST) {
        require(cast_ray(own->world, plus(at, (ov2_vec2){1, 0}), (ov2_vec2){1, -1}, 50) > 0,
                "the ray missed the floor");
    } else if (own->call == UPDATE) {
        update_contacts(own->world);
    } else {
        require((own->call == STEP ? ov2_world_step : ov2_world_follow)(own->world, NULL, NULL,
                                                                        NULL) == OV2_OK,
                "the push failed");
    }
}

static void race_levels(frame_call call) {
    static const char *const names[] = {"cast", "update", "step", "follow"};
    entrant entrants[2];
    for (int i = 0; i < 2; i++) {
        levels[i] = (level){new_world(), .call = call};
        for (int tile = 0; tile < (i ? BODIES : BODIES / 10); tile++) {
            int column = tile / TILE_ROWS, row = tile % TILE_ROWS;
            add_body(levels[i].world, (bench_body){{column, -row}, .size = {1, 1}}, true);
        }
        levels[i].mover = add_body(levels[i].world, (bench_body){{33, 1}, .size = {1, 1}}, false);
        entrants[i] = (entrant){names[call], walk, .setting = &levels[i]};
        walk(&levels[i]);
    }
    race(entrants, 2);
    printf("  %-8s %9.2f %9.2f %6.2f\n", names[call], 1e6 * entrants[0].seconds,
           1e6 * entrants[1].seconds, entrants[1].seconds / entrants[0].seconds);
    ov2_world_free(levels[0].world);
    ov2_world_free(levels[1].world);
}

typedef struct crowd {
    const char *name;
    size_t movers;
    double speed; /* the most along each axis; infinite for teleports */
} crowd;

typedef enum crowd_call {
    OUR_RAY,
    PEER_RAY,
    OUR_UPDATE,
    CROWD_CALLS
} crowd_call;

static double cpu_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

/* Frames 0 and 1 take in the new bodies. */
static void play(const crowd *kind, crowd_call call, double times[FRAMES]) {
    static bench_body bodies[BODIES];
    static ov2_body handles[BODIES];
    lay_out(UPRIGHT, bodies);
    ov2_world *world = new_world();
    peer_world *peer = call == PEER_RAY ? peer_create(bodies, BODIES, 0.25) : NULL;
    for (size_t i = 0; i < BODIES && !peer; i++) {
        handles[i] = add_body(world, bodies[i], false);
    }
    rng jumps = {4};
    for (int frame = 0; frame < FRAMES; frame++) {
        rng velocities = {5};
        for (size_t i = 0; i < kind->movers; i++) {
            ov2_vec2 way = minus(scaled(random_place(&velocities, UPRIGHT), 2 / GROUND_SIDE),
                                 (ov2_vec2){1, 1});
            bodies[i].position = isinf(kind->speed)
                                     ? random_place(&jumps, UPRIGHT)
                                     : plus(bodies[i].position, scaled(way, kind->speed));
        }
        double start = cpu_milliseconds();
        for (size_t i = 0; i < kind->movers; i++) {
            if (peer) {
                peer_move(peer, i, bodies[i].position);
            } else {
                ov2_body_move(world, handles[i], bodies[i].position);
            }
        }
        if (peer) {
            peer_cast(peer, (ov2_vec2){90, 90}, (ov2_vec2){120, 130});
        } else if (call == OUR_RAY) {
            cast_ray(world, (ov2_vec2){90, 90}, (ov2_vec2){3, 4}, 50);
        } else {
            update_contacts(world);
        }
        times[frame] = lesser(times[frame], cpu_milliseconds() - start);
    }
    ov2_world_free(world);
    peer_free(peer);
}

static void report_crowd(const crowd *kind) {
    printf("  %-20s", kind->name);
    for (crowd_call call = 0; call < CROWD_CALLS; call++) {
        double times[FRAMES], mean = 0, worst = 0;
        for (int frame = 0; frame < FRAMES; frame++) {
            times[frame] = INFINITY;
        }
        /* Box2D's teleports take long, and vary little. */
        for (int run = 0; run < (call == PEER_RAY && isinf(kind->speed) ? 1 : RUNS); run++) {
            play(kind, call, times);
        }
        for (int frame = 2; frame < FRAMES; frame++) {
            mean += times[frame] / (FRAMES - 2);
            worst = greater(worst, times[frame]);
        }
        printf(" %8.3f %7.3f", mean, worst);
    }
    puts("");
}

int main(void) {
    static const crowd crowds[] = {{"100 walk", 100, 0.07},
                                   {"1,000 walk", 1000, 0.07},
                                   {"all walk", BODIES, 0.07},
                                   {"1,000 teleport", 1000, INFINITY},
                                   {"all teleport", BODIES, INFINITY}};
    puts("One mover among pinned tiles: microseconds among 1,000 and 10,000, and their ratio");
    for (frame_call call = 0; call < FRAME_CALLS; call++) {
        race_levels(call);
    }
    puts("10,000 boxes, mean and worst milliseconds: moves and a ray; in Box2D; moves and update");
    for (size_t i = 0; i < sizeof crowds / sizeof *crowds; i++) {
        report_crowd(&crowds[i]);
    }
    return 0;
}
