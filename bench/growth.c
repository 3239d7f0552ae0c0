/* How the z-fight check's time grows on hard scenes, from a tenth of their size. */
#include "bench/require.h"
#include "tests/audit/hard_scenes.h"

#include <math.h>
#include <string.h>
#include <time.h>

enum {
    RUNS = 3
};

static double least_time(hard_scene hard) {
    hard.options.checks = OV2_CHECK_ZFIGHT;
    hard.options.evidence = OV2_ALL_EVIDENCE;
    double least = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        ov2_report *report;
        clock_t start = clock();
        require(ov2_audit(&hard.scene, &hard.options, &report, NULL) == OV2_OK, "an audit failed");
        least = fmin(least, (double)(clock() - start) / CLOCKS_PER_SEC);
        ov2_report_free(report);
    }
    return least;
}

static bool is_named(const char *name, char *const *names) {
    while (*names && strcmp(name, *names) != 0) {
        names++;
    }
    return *names != NULL;
}

int main(int argc, char **argv) {
    require(argc > 1, "name some scenes of tests/audit/hard_scenes.c");
    puts("\nzfight on one thread: CPU time, and its growth from a tenth of the size");
    for (size_t i = 0; i < hard_scene_count(); i++) {
        if (is_named(build_hard_scene(i, 0).name, argv + 1)) {
            double small = least_time(build_hard_scene(i, 0.1));
            hard_scene whole = build_hard_scene(i, 1);
            double large = least_time(whole);
            printf("  %8zu %-28s %7.3f s %5.1fx\n", whole.size, whole.name, large, large / small);
        }
    }
    free_hard_scene();
    return 0;
}
