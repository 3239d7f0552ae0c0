/* Rays, box queries, sweeps and single moves among 10,000 bodies, beside Box2D. An argument chooses
 * one scene by its number. */
#include "bench/race.h"
#include "bench/world_scenes.h"

enum {
    PROBES = 4096,
    TURN = 256, /* probes in one call of an entrant */
    PEERS = 3,
    CHURNS = 4 /* times that each body is put somewhere else, before the last rays and queries */
};

static const double RAY_LENGTH = 50, QUERY_SIDE = 3, NUDGE = 0.1, SWEPT_SIDE = 0.5;
static const double PEER_SCALES[PEERS] = {0.25, 1, 8};

typedef enum call {
    RAY,
    BOX,
    NUDGE_AND_BOX,
    JUMP_AND_BOX,
    SHORT_SWEEP,
    LONG_SWEEP,
    NEAREST
} call;

/* Ours if it has no peer. */
typedef struct side {
    ov2_world *world;
    peer_world *peer;
    ov2_vec2 positions[BODIES];
    rng random;
    size_t next;
} side;

static scene kind;
static call racing;
static ov2_body handles[BODIES];
static ov2_vec2 starts[PROBES], headings[PROBES], centres[PROBES], clearings[PROBES];
static side sides[1 + PEERS];
static volatile double sink;

static double cast_probe(side *own, size_t i) {
    return own->peer
               ? peer_cast(own->peer, starts[i], plus(starts[i], scaled(headings[i], RAY_LENGTH)))
               : cast_ray(own->world, starts[i], headings[i], RAY_LENGTH);
}

static size_t query_at(side *own, ov2_vec2 centre) {
    return own->peer ? peer_query(own->peer, centre, QUERY_SIDE)
                     : query_square(own->world, centre, QUERY_SIDE);
}

static double sweep_probe(side *own, size_t i, double length) {
    ov2_vec2 move = scaled(headings[i], length);
    if (own->peer) {
        return length * peer_sweep(own->peer, clearings[i], SWEPT_SIDE, move);
    }
    ov2_shape square = ov2_box(clearings[i], SWEPT_SIDE, SWEPT_SIDE, 0);
    ov2_body body;
    ov2_impact impact;
    require(ov2_world_sweep(own->world, &square, move, UINT32_MAX, 0, &body, &impact) == OV2_OK,
            "the sweep failed");
    return length * impact.fraction;
}

static void put_body(side *own, size_t body, ov2_vec2 at) {
    own->positions[body] = at;
    if (own->peer) {
        peer_move(own->peer, body, at);
    } else {
        ov2_body_move(own->world, handles[body], at);
    }
}

/* Walls and the floor stay. */
static void move_one(side *own, bool jumps, size_t probe) {
    size_t body = (size_t)random_int(&own->random, LONG_WALLS, BODIES - 1);
    put_body(own, body,
             jumps ? random_place(&own->random, kind)
                   : plus(own->positions[body], scaled(headings[probe], NUDGE)));
}

static double nearest_to(side *own, ov2_vec2 at) {
    ov2_shape point = ov2_point(at);
    ov2_body body;
    ov2_distance distance;
    require(ov2_world_nearest(own->world, &point, INFINITY, UINT32_MAX, 0, &body, &distance) ==
                OV2_OK,
            "no nearest body");
    return distance.length;
}

static void take_turn(const void *setting) {
    side *own = &sides[(const side *)setting - sides];
    for (int n = 0; n < TURN; n++) {
        size_t i = own->next++ % PROBES;
        if (racing == NUDGE_AND_BOX || racing == JUMP_AND_BOX) {
            move_one(own, racing == JUMP_AND_BOX, i);
        }
        sink = racing == RAY           ? cast_probe(own, i)
               : racing == SHORT_SWEEP ? sweep_probe(own, i, 1)
               : racing == LONG_SWEEP  ? sweep_probe(own, i, 10)
               : racing == NEAREST     ? nearest_to(own, starts[i])
                                       : (double)query_at(own, centres[i]);
    }
}

static void race_call(const char *name, call chosen) {
    entrant entrants[1 + PEERS];
    for (int i = 0; i <= PEERS; i++) {
        entrants[i] = (entrant){name, take_turn, .setting = &sides[i]};
    }
    racing = chosen;
    race(entrants, chosen == NEAREST ? 1 : 1 + PEERS);
    double ours = entrants[0].seconds * 1e9 / TURN, best = INFINITY;
    printf("  %-28s %5.0f ns", name, ours);
    for (int i = 1; i <= PEERS && chosen != NEAREST; i++) {
        best = lesser(best, entrants[i].seconds * 1e9 / TURN);
    }
    printf(chosen == NEAREST ? "\n" : ", Box2D %6.0f ns, %5.1fx\n", best, best / ours);
}

/* Rays and sweeps start outside all bodies, since Box2D passes over one that they start in. */
static void choose_probes(void) {
    rng random = {2};
    size_t unlike = 0, unlike_sweeps = 0;
    for (size_t i = 0; i < PROBES; i++) {
        double angle = random_real(&random, 0, 6.283185307179586);
        headings[i] = (ov2_vec2){cos(angle), sin(angle)};
        centres[i] = random_place(&random, kind);
        do {
            starts[i] = random_place(&random, kind);
        } while (query_square(sides[0].world, starts[i], 0) > 0);
        do {
            clearings[i] = random_place(&random, kind);
        } while (query_square(sides[0].world, clearings[i], 1.1 * SWEPT_SIDE) > 0);
        unlike_sweeps += fabs(sweep_probe(&sides[0], i, 10) - sweep_probe(&sides[3], i, 10)) > 0.05;
        unlike += fabs(cast_probe(&sides[0], i) - cast_probe(&sides[2], i)) > 0.05;
        require(query_at(&sides[0], centres[i]) <= query_at(&sides[2], centres[i]),
                "a query found more than Box2D's");
    }
    require(kind >= CARDS || unlike < PROBES / 200,
            "more rays differ than Box2D's floats can explain");
    require(kind >= CARDS || unlike_sweeps < PROBES / 50,
            "more sweeps differ than Box2D's skins can explain");
}

static void set_up(void) {
    static bench_body bodies[BODIES];
    lay_out(kind, bodies);
    for (int i = 0; i <= PEERS; i++) {
        sides[i].random = (rng){3};
        sides[i].peer = i > 0 ? peer_create(bodies, BODIES, PEER_SCALES[i - 1]) : NULL;
        for (size_t body = 0; body < BODIES; body++) {
            sides[i].positions[body] = bodies[body].position;
        }
    }
    sides[0].world = new_world();
    for (size_t body = 0; body < BODIES; body++) {
        handles[body] = add_body(sides[0].world, bodies[body], false);
    }
    choose_probes();
}

/* The same for every side, whatever the races have moved. */
static void churn(void) {
    for (int i = 0; i <= PEERS; i++) {
        rng random = {4};
        for (int n = 0; n < CHURNS * BODIES; n++) {
            put_body(&sides[i], n % BODIES, random_place(&random, kind));
            if (i == 0) {
                query_square(sides[0].world, centres[0], 0);
            }
        }
    }
}

int main(int count, char **arguments) {
    static const char *const names[] = {"upright boxes",
                                        "turned boxes",
                                        "circles",
                                        "boxes of mixed sizes, long walls and a floor",
                                        "boxes in 10 far clusters",
                                        "upright rounded boxes",
                                        "turned capsules"};
    for (kind = 0; kind < SCENES; kind++) {
        if (count > 1 && strtol(arguments[1], NULL, 10) != (long)kind) {
            continue;
        }
        printf("%d %s\n", BODIES, names[kind]);
        set_up();
        race_call("a ray", RAY);
        race_call("a box query", BOX);
        race_call("the nearest to a point", NEAREST);
        race_call("sweep a square by 1", SHORT_SWEEP);
        race_call("sweep a square by 10", LONG_SWEEP);
        race_call("nudge one, then query", NUDGE_AND_BOX);
        race_call("teleport one, then query", JUMP_AND_BOX);
        if (kind == UPRIGHT) {
            churn();
            choose_probes();
            race_call("a ray, after many teleports", RAY);
            race_call("a box query, after them", BOX);
        }
        ov2_world_free(sides[0].world);
        for (int i = 1; i <= PEERS; i++) {
            peer_free(sides[i].peer);
        }
    }
    return 0;
}
