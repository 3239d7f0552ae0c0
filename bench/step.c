/* The worst frame of ov2_world_step, and how far a drag takes a crowd. `bench_step ROW` prints the
 * paths of that row's drag instead, as frame, body, x and y; the dragged card is the last body. */
#include "bench/require.h"
#include "tests/world/desks.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    MOST_BODIES = 1000,
    MOST_CALLS = 3000, /* of one phase */
    MOST_FRAMES = 2 * MOST_CALLS + DRAG_FRAMES,
    REPEATS = 2, /* each call's time is its least, since the same calls do the same work */
    SEEDS = 3
};

typedef struct desk {
    size_t count;
    double fill;
    bool mixed, heaped;
    bool pinned; /* one body in twelve is */
} desk;

static const desk desks[] = {{50, .fill = 0.3},          {50, .fill = 0.65},
                             {50, .fill = 0.75},         {50, .fill = 1.5},
                             {50, 0.35, .mixed = true},  {50, 0.55, .mixed = true},
                             {50, 0.7, .mixed = true},   {50, 0.5, .mixed = true, .pinned = true},
                             {200, 0.65, .mixed = true}, {200, 0.4, .mixed = true, .heaped = true},
                             {1000, 0.4, .heaped = true}};

typedef struct outcome {
    double seconds[MOST_FRAMES];
    size_t frames, drop_frames, unplaced;
    double farthest;
} outcome;

static void must(ov2_status status) {
    require(status == OV2_OK, ov2_status_text(status));
}

static double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static ov2_push_result timed_step(ov2_world *world, outcome *seen) {
    ov2_push_options options = desk_options();
    ov2_push_result result;
    double start = cpu_seconds();
    must(ov2_world_step(world, &options, &result, NULL));
    double seconds = cpu_seconds() - start, *least = &seen->seconds[seen->frames++];
    *least = *least > 0 ? fmin(*least, seconds) : seconds;
    return result;
}

static size_t settle(ov2_world *world, outcome *seen) {
    ov2_push_result result = {0};
    for (int call = 0; !result.settled; call++) {
        require(call < MOST_CALLS, "step settles");
        result = timed_step(world, seen);
    }
    return result.unplaced_count;
}

static void play(const desk *kind, uint64_t seed, outcome *seen, bool print_paths) {
    static ov2_body bodies[MOST_BODIES + 1];
    static ov2_vec2 before[MOST_BODIES], now[MOST_BODIES + 1];
    size_t count = kind->count;
    rng random = {seed};
    ov2_polygon *outline = new_desk_outline(count, kind->fill);
    ov2_world *world;
    must(ov2_world_create(NULL, &world));
    for (size_t i = 0; i < count; i++) {
        ov2_body_settings settings =
            desk_body(&random, kind->mixed ? i % DESK_KINDS : 0, count, kind->fill, outline);
        settings.position =
            kind->heaped ? (ov2_vec2){DESK_WIDTH / 2.0, DESK_HEIGHT / 2.0} : settings.position;
        settings.pinned = kind->pinned && i % 12 == 9;
        must(ov2_body_add(world, &settings, &bodies[i], NULL));
    }
    seen->frames = 0;
    seen->unplaced = settle(world, seen);
    seen->drop_frames = seen->frames;
    must(ov2_world_positions(world, bodies, before, count));
    ov2_body_settings hand = desk_hand();
    must(ov2_body_add(world, &hand, &bodies[count], NULL));
    for (int frame = 0; frame < DRAG_FRAMES; frame++) {
        must(ov2_body_move(world, bodies[count], hand.position = hand_at(frame)));
        timed_step(world, seen);
        must(ov2_world_positions(world, bodies, now, count + 1));
        for (size_t i = 0; i < count; i++) {
            seen->farthest =
                fmax(seen->farthest, hypot(now[i].x - before[i].x, now[i].y - before[i].y));
        }
        for (size_t i = 0; i <= count && print_paths; i++) {
            printf("%d %zu %.2f %.2f\n", frame, i, now[i].x, now[i].y);
        }
    }
    hand.pinned = false;
    must(ov2_body_set(world, bodies[count], &hand, NULL));
    settle(world, seen);
    ov2_world_free(world);
    ov2_polygon_free(outline);
}

static int rising(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

/* An ordinary moving frame is the median of the drag among as many such bodies, 35% full. */
static double ordinary_seconds(const desk *kind) {
    static outcome seen;
    seen = (outcome){0};
    for (int i = 0; i < REPEATS; i++) {
        play(&(desk){kind->count, 0.35, .mixed = kind->mixed}, 1, &seen, false);
    }
    qsort(seen.seconds + seen.drop_frames, DRAG_FRAMES, sizeof *seen.seconds, rising);
    return seen.seconds[seen.drop_frames + DRAG_FRAMES / 2];
}

static void print_row(const desk *kind) {
    static outcome seen;
    double ordinary = ordinary_seconds(kind), slowest = 0, farthest = 0, calls = 0, unplaced = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        seen = (outcome){0};
        for (int i = 0; i < REPEATS; i++) {
            play(kind, seed, &seen, false);
        }
        for (size_t i = 0; i < seen.frames; i++) {
            slowest = fmax(slowest, seen.seconds[i]);
        }
        farthest = fmax(farthest, seen.farthest);
        calls += (double)seen.drop_frames / SEEDS;
        unplaced += (double)seen.unplaced / SEEDS;
    }
    printf("%4zu %-5s %3.0f%% %-6s %11.3f %10.3f %5.1f %12.0f %8.1f %8.0f\n", kind->count,
           kind->mixed ? "mixed" : "cards", 100 * kind->fill,
           kind->heaped   ? "heaped"
           : kind->pinned ? "pins"
                          : "",
           1e3 * ordinary, 1e3 * slowest, slowest / ordinary, calls, unplaced, farthest);
    fflush(stdout);
}

int main(int count, char **arguments) {
    size_t rows = sizeof desks / sizeof *desks;
    if (count > 1) {
        static outcome seen;
        size_t row = strtoul(arguments[1], NULL, 10);
        require(row < rows, "the row exists");
        play(&desks[row], 1, &seen, true);
        return 0;
    }
    puts("scene                  ordinary ms slowest ms ratio calls to rest unplaced farthest");
    for (size_t row = 0; row < rows; row++) {
        print_row(&desks[row]);
    }
    return 0;
}
