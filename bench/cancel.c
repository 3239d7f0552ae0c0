/* How steadily the audit calls its progress hook, and how soon it returns after a cancel, in CPU
 * time on one thread. Usage: bench_cancel [SCALE [PART OF A SCENE'S NAME]] */
#include "bench/require.h"
#include "tests/audit/hard_scenes.h"

#include <math.h>
#include <string.h>
#include <time.h>

enum {
    CANCELS = 3,     /* for each scene, spread evenly over its calls */
    LONGEST_RUN = 20 /* seconds, after which an audit is cancelled */
};

typedef struct watch {
    size_t calls, cancel_at;
    double start, last, longest_gap; /* seconds */
    double done, done_at_gap;
    bool cancelled;
} watch;

static double now(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static void note_gap(watch *seen) {
    double time = now();
    if (time - seen->last > seen->longest_gap) {
        seen->longest_gap = time - seen->last;
        seen->done_at_gap = seen->done;
    }
    seen->last = time;
}

static bool report(void *user, double done) {
    watch *seen = user;
    require(!seen->cancelled, "the hook was called after a cancel");
    note_gap(seen);
    seen->done = done;
    seen->cancelled = ++seen->calls == seen->cancel_at || seen->last - seen->start > LONGEST_RUN;
    return !seen->cancelled;
}

/* Raises `slowest_return` to the time from a cancel to the return, if there was one. */
static watch watch_audit(hard_scene *hard, size_t cancel_at, double *slowest_return) {
    watch seen = {.cancel_at = cancel_at};
    hard->options.progress = (ov2_progress){report, &seen};
    ov2_report *result;
    seen.start = seen.last = now();
    ov2_status status = ov2_audit(&hard->scene, &hard->options, &result, NULL);
    if (seen.cancelled) {
        *slowest_return = fmax(*slowest_return, now() - seen.last);
    } else {
        note_gap(&seen);
    }
    require(status == (seen.cancelled ? OV2_ERROR_CANCELLED : OV2_OK), "the status is wrong");
    hard->options.progress = (ov2_progress){0};
    ov2_report_free(result);
    return seen;
}

static void measure(hard_scene *hard) {
    double slowest_return = 0;
    watch whole = watch_audit(hard, 0, &slowest_return);
    for (size_t i = 0; i < CANCELS; i++) {
        watch_audit(hard, 1 + whole.calls * (2 * i + 1) / (2 * (size_t)CANCELS), &slowest_return);
    }
    double seconds = whole.last - whole.start;
    printf("  %8zu %-27s %c%5.2f s %7.0f %8.1f ms %6.2f %8.1f ms\n", hard->size, hard->name,
           whole.cancelled ? '>' : ' ', seconds, (double)whole.calls / seconds,
           1000 * whole.longest_gap, whole.done_at_gap, 1000 * slowest_return);
    fflush(stdout);
}

int main(int argc, char **argv) {
    double scale = argc > 1 ? strtod(argv[1], NULL) : 1;
    require(scale > 0, "the scale must be more than 0");
    printf("\n  %-36s %8s %7s %11s %6s %11s\n", "progress hook", "audit", "calls/s", "longest gap",
           "after", "to return");
    for (size_t i = 0; i < hard_scene_count(); i++) {
        if (argc < 3 || strstr(build_hard_scene(i, 0).name, argv[2])) {
            hard_scene hard = build_hard_scene(i, scale);
            measure(&hard);
        }
    }
    free_hard_scene();
    return 0;
}
