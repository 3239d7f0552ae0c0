/* How calm follow is, and what its frames cost, on the nameplates of tests/world/melee.h. */
#include "tests/world/melee.h"

#include <stdio.h>
#include <time.h>

enum {
    FRAMES = ACTS_IN_ALL * ACT_FRAMES,
    RUNS = 2 /* a frame's time is the least of so many identical runs */
};

typedef struct variant {
    const char *name;
    size_t count;
    int seeds;
    double reach, half_side;
    ov2_axes axes;
    bool glides, round, keep_order;
} variant;

static double cpu_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void play(const variant *kind, int seed, double *times, calmness *sums) {
    static melee game;
    game = (melee){
        .random = {seed}, kind->count, 1, kind->reach > 0 ? kind->reach : INFINITY, kind->round};
    start_melee(&game);
    game.options.ride = !kind->glides;
    game.options.axes = kind->axes;
    game.options.keep_order = kind->keep_order;
    if (kind->half_side > 0) {
        game.options.low = (ov2_vec2){-kind->half_side, -kind->half_side};
        game.options.high = (ov2_vec2){kind->half_side, kind->half_side};
    }
    for (int frame = 0; frame < FRAMES; frame++) {
        move_fighters(&game, (act)(frame / ACT_FRAMES), frame);
        double start = cpu_milliseconds();
        follow_fighters(&game);
        times[frame] = fmin(times[frame], cpu_milliseconds() - start);
        if (sums) {
            measure_calmness(&game, &sums[frame / ACT_FRAMES]);
        }
    }
    ov2_world_free(game.world);
}

static void report(const variant *kind, int most_seeds) {
    calmness sums[ACTS_IN_ALL] = {{0}};
    int seeds = kind->seeds < most_seeds ? kind->seeds : most_seeds;
    double median = 0, worst = 0, times[FRAMES];
    for (int seed = 1; seed <= seeds; seed++) {
        for (int frame = 0; frame < FRAMES; frame++) {
            times[frame] = INFINITY;
        }
        for (int run = 0; run < RUNS; run++) {
            play(kind, seed, times, run ? NULL : sums);
        }
        for (int frame = 0; frame < FRAMES; frame++) {
            worst = fmax(worst, times[frame]);
        }
        qsort(times, BREATHE * (size_t)ACT_FRAMES, sizeof *times, compare_times);
        median += times[ACT_FRAMES] / seeds;
    }
    const calmness *fight = &sums[FIGHT];
    printf("%-22s %6.1f %9.2f %6.1f %7.1f %5.0f %6.1f %6.2f %9.3f %8.3f\n", kind->name,
           each_second(fight, fight->travel), each_second(fight, fight->reversals),
           each_second(&sums[BREATHE], sums[BREATHE].travel), 100 * fight->covered / fight->plates,
           sqrt(fight->squares / fight->plates), 100 * fight->hidden / fight->plates,
           each_second(fight, fight->blinks), median, worst);
}

/* An argument limits the number of seeds. */
int main(int count, char **arguments) {
    static const variant variants[] = {
        {"100 plates", 100, .seeds = 10},
        {"without ride", 100, 10, .glides = true},
        {"reach 60", 100, 10, .reach = 60},
        {"overfull bounds", 100, 10, .half_side = 200},
        {"30 stacked up in order", 30, 10, .axes = OV2_PLUS_Y, .keep_order = true},
        {"50 ellipses", 50, 2, .round = true},
        {"400 plates", 400, .seeds = 1}};
    puts("scene                  travel reversals   idle covered   rms hidden blinks median_ms "
         "worst_ms");
    for (size_t i = 0; i < sizeof variants / sizeof *variants; i++) {
        report(&variants[i], count > 1 ? (int)fmax(strtod(arguments[1], NULL), 1) : 10);
    }
    return 0;
}
