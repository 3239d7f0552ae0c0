#ifndef BENCH_TIMING_H
#define BENCH_TIMING_H

#include <time.h>

/* CPU seconds for one call: the least of several tries, each of enough calls to be timed well. */
static inline double best_time(void (*work)(void)) {
    double best = 1e300;
    for (int attempt = 0; attempt < 7; attempt++) {
        clock_t start = clock(), now;
        long calls = 0;
        for (long burst = 1; (now = clock()) - start < CLOCKS_PER_SEC / 50; burst *= 2) {
            for (long i = 0; i < burst; i++, calls++) {
                work();
            }
        }
        double each = (double)(now - start) / CLOCKS_PER_SEC / (double)calls;
        best = each < best ? each : best;
    }
    return best;
}

#endif
