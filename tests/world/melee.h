/* Nameplates over units that close in, fight and then breathe, and measures of how calm they are.
 * For the tests and the benchmark. Lengths are in pixels times `unit`, at 60 frames a second. */
#ifndef TESTS_WORLD_MELEE_H
#define TESTS_WORLD_MELEE_H

#include "overlap2d/world.h"
#include "tests/support/random.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_FIGHTERS = 1000,
    PLATE_HEIGHT = 22,
    ACT_FRAMES = 240
};

typedef enum act {
    CHARGE,
    FIGHT, /* three units a second die, and others take their places */
    BREATHE,
    ACTS_IN_ALL
} act;

typedef struct fighter {
    ov2_vec2 at, aim, offset, move;
    double width;
    int age;
    bool hidden;
} fighter;

typedef struct melee {
    ov2_world *world;
    ov2_push_options options;
    ov2_push_result result;
    rng random;
    size_t count;
    double unit, reach;
    bool round; /* the plates are ellipses */
    fighter fighters[MOST_FIGHTERS];
    ov2_body bodies[MOST_FIGHTERS];
    ov2_vec2 homes[MOST_FIGHTERS], places[MOST_FIGHTERS];
} melee;

/* Sums over plates and frames. Moves are against the plate's own unit. */
typedef struct calmness {
    double plates, travel, reversals, squares, farthest, covered, hidden, blinks;
} calmness;

static inline void insist(ov2_status status) {
    if (status != OV2_OK) {
        abort();
    }
}

/* In a square with 40 x 40 pixels for each unit. */
static inline ov2_vec2 spot_in_melee(melee *game) {
    double half = 20 * sqrt((double)game->count), x = random_real(&game->random, -half, half);
    return (ov2_vec2){x, random_real(&game->random, -half, half)};
}

static inline void add_plate(melee *game, size_t i) {
    fighter *one = &game->fighters[i];
    double width = one->width * game->unit, height = PLATE_HEIGHT * game->unit;
    ov2_body_settings plate;
    ov2_body_defaults(&plate, sizeof plate);
    plate.shape = game->round ? ov2_ellipse((ov2_vec2){0, 0}, width / 2, height / 2, 0)
                              : ov2_box((ov2_vec2){0, 0}, width, height, 0);
    plate.position = (ov2_vec2){one->at.x * game->unit, one->at.y * game->unit};
    plate.reach = game->reach * game->unit;
    insist(ov2_body_add(game->world, &plate, &game->bodies[i], NULL));
    one->age = 0;
}

/* Set `random`, `count`, `unit`, `reach` and `round` first. */
static inline void start_melee(melee *game) {
    insist(ov2_world_create(NULL, &game->world));
    ov2_push_defaults(&game->options, sizeof game->options);
    game->options.gap = 2 * game->unit;
    game->options.max_step = 8 * game->unit;
    game->options.ride = true;
    for (size_t i = 0; i < game->count; i++) {
        ov2_vec2 from = spot_in_melee(game), aim = spot_in_melee(game);
        game->fighters[i] =
            (fighter){{3 * from.x, 3 * from.y}, aim, .width = random_real(&game->random, 70, 140)};
        add_plate(game, i);
    }
}

static inline void move_fighters(melee *game, act now, int frame) {
    if (now == FIGHT && frame % 20 == 0) {
        size_t i = (size_t)random_int(&game->random, 0, (int)game->count - 1);
        insist(ov2_body_remove(game->world, game->bodies[i]));
        game->fighters[i].at = game->fighters[i].aim = spot_in_melee(game);
        add_plate(game, i);
    }
    for (size_t i = 0; i < game->count; i++) {
        fighter *one = &game->fighters[i];
        ov2_vec2 way = {one->aim.x - one->at.x, one->aim.y - one->at.y};
        double speed = (double[]){4, 0.5, 0}[now], left = sqrt(way.x * way.x + way.y * way.y);
        if (left > speed) {
            one->at =
                (ov2_vec2){one->at.x + way.x * speed / left, one->at.y + way.y * speed / left};
        } else if (random_int(&game->random, 1, 50) == 1) {
            one->aim.x += random_real(&game->random, -20, 20);
            one->aim.y += random_real(&game->random, -20, 20);
        }
        double breath = now == BREATHE ? fabs((double)((frame + 7 * i) % 120) - 60) / 30 - 1 : 0;
        game->homes[i] = (ov2_vec2){one->at.x * game->unit, (one->at.y + breath) * game->unit};
    }
}

static inline void follow_fighters(melee *game) {
    insist(ov2_world_set_homes(game->world, game->bodies, game->homes, game->count));
    insist(ov2_world_follow(game->world, &game->options, &game->result, NULL));
    insist(ov2_world_positions(game->world, game->bodies, game->places, game->count));
}

/* Whether other plates' boxes hide more than a tenth of its own. */
static inline bool is_covered(const melee *game, size_t i) {
    double area = 0, width = game->fighters[i].width;
    for (size_t j = 0; j < game->count; j++) {
        double up = PLATE_HEIGHT - fabs(game->places[i].y - game->places[j].y) / game->unit;
        if (up > 0 && j != i && !game->fighters[j].hidden) {
            double other = game->fighters[j].width;
            double across =
                (width + other) / 2 - fabs(game->places[i].x - game->places[j].x) / game->unit;
            area += up * fmax(fmin(across, fmin(width, other)), 0);
        }
    }
    return area > 0.1 * width * PLATE_HEIGHT;
}

static inline void measure_calmness(melee *game, calmness *sums) {
    for (size_t i = 0; i < game->count; i++) {
        fighter *one = &game->fighters[i];
        bool hidden = false;
        for (size_t k = 0; k < game->result.unplaced_count; k++) {
            hidden |= game->result.unplaced[k] == game->bodies[i];
        }
        sums->blinks += one->hidden && !hidden;
        sums->hidden += one->hidden = hidden;
    }
    for (size_t i = 0; i < game->count; i++) {
        fighter *one = &game->fighters[i];
        ov2_vec2 offset = {(game->places[i].x - game->homes[i].x) / game->unit,
                           (game->places[i].y - game->homes[i].y) / game->unit};
        ov2_vec2 move = {offset.x - one->offset.x, offset.y - one->offset.y};
        move = one->age++ && !one->hidden ? move : (ov2_vec2){0, 0};
        double length = hypot(move.x, move.y), away = one->hidden ? 0 : hypot(offset.x, offset.y);
        sums->plates++;
        sums->travel += length;
        sums->reversals += length > 0.5 && hypot(one->move.x, one->move.y) > 0.5 &&
                           move.x * one->move.x + move.y * one->move.y < 0;
        sums->squares += away * away;
        sums->farthest = fmax(sums->farthest, away);
        sums->covered += !one->hidden && is_covered(game, i);
        one->offset = offset;
        one->move = move;
    }
}

/* For one plate. */
static inline double each_second(const calmness *sums, double total) {
    return 60 * total / sums->plates;
}

#endif
