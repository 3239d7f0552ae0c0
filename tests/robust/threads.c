/* Does on several threads all that the headers allow, and compares with one thread's answers.
 * scripts/check-platforms runs it under ThreadSanitizer. */
#include "overlap2d/geometry.h"
#include "overlap2d/index.h"
#include "overlap2d/measures.h"
#include "tests/robust/town.h"
#include "tests/robust/workloads.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

enum {
    THREADS = 4,
    SHAPES = 700
};

typedef struct share {
    size_t first, count;
    ov2_task *task;
    void *context;
} share;

static void *run_share(void *argument) {
    const share *own = argument;
    for (size_t i = own->first; i < own->count; i += THREADS) {
        own->task(own->context, i);
    }
    return NULL;
}

/* Shares are fixed, so that neighbouring tasks are on different threads however busy the CPU is. */
static void run_on_threads(void *user, size_t count, ov2_task *task, void *context) {
    *(size_t *)user += count;
    pthread_t threads[THREADS];
    share shares[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        shares[i] = (share){i, count, task, context};
        require(pthread_create(&threads[i], NULL, run_share, &shares[i]) == 0, "a thread starts");
    }
    for (size_t i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
    }
}

typedef struct commons {
    ov2_shape shapes[SHAPES];
    ov2_index *index;
    trial runs[THREADS + 1];
} commons;

static void use_commons(void *context, size_t thread) {
    commons *shared = context;
    trial *run = &shared->runs[thread];
    ov2_index *own;
    const ov2_pair *pairs;
    size_t count;
    MUST(run, ov2_index_create(NULL, &own));
    MUST(run, ov2_index_set(own, shared->shapes, SHAPES, NULL));
    MUST(run, ov2_index_pairs(own, shared->index, OV2_INTERIORS, &pairs, &count, NULL));
    for (size_t i = 0; i < count; i += 16) {
        ov2_penetration deep;
        MUST(run,
             ov2_penetration_of(&shared->shapes[pairs[i].a], &shared->shapes[pairs[i].b], &deep));
        mix(run, deep.depth);
    }
    for (size_t i = 0; i < SHAPES; i++) {
        uint32_t first;
        MUST(run, ov2_index_query(shared->index, &shared->shapes[i], OV2_ANY_POINT, &first, 1,
                                  &count, NULL));
        MIX(run, first, (double)count);
    }
    ov2_index_free(own);
    push_by_steps(run);
}

static void share_a_polygon_and_an_index(void) {
    static commons shared;
    trial *alone = &shared.runs[THREADS];
    ov2_polygon *comb = new_comb(alone);
    rng random = {7};
    for (int i = 0; i < SHAPES; i++) {
        shared.shapes[i] = any_shape(&random, 40, OV2_POINT + i % KINDS, comb);
    }
    MUST(alone, ov2_index_create(NULL, &shared.index));
    MUST(alone, ov2_index_set(shared.index, shared.shapes, SHAPES, NULL));
    /* The threads go first, so that they meet anything that is prepared on first use. */
    run_on_threads(&(size_t){0}, THREADS, use_commons, &shared);
    use_commons(&shared, THREADS);
    for (size_t i = 0; i < THREADS; i++) {
        require(shared.runs[i].hash == alone->hash, "threads that share get the same answers");
    }
    ov2_index_free(shared.index);
    ov2_polygon_free(comb);
}

typedef struct watch {
    atomic_size_t calls;
    size_t cancel_at;
} watch;

static _Thread_local double done_on_this_thread;

static bool report(void *user, double done) {
    watch *seen = user;
    require(done >= done_on_this_thread && done <= 1, "progress never goes back on one thread");
    done_on_this_thread = done;
    return ++seen->calls != seen->cancel_at;
}

/* Returns how often the hook was called. */
static size_t watch_city(size_t cancel_at) {
    watch seen = {.cancel_at = cancel_at};
    ov2_audit_options options;
    ov2_audit_defaults(&options, sizeof options);
    options.scheduler = (ov2_scheduler){run_on_threads, &(size_t){0}};
    options.progress = (ov2_progress){report, &seen};
    done_on_this_thread = 0;
    ov2_report *result;
    ov2_status status = ov2_audit(build_town(LARGEST_TOWN), &options, &result, NULL);
    require(status == (cancel_at ? OV2_ERROR_CANCELLED : OV2_OK) && !result == (cancel_at > 0),
            "one refusal, on any thread, cancels the audit");
    ov2_report_free(result);
    return seen.calls;
}

static void cancel_on_threads(void) {
    size_t calls = watch_city(0);
    for (size_t eighths = 1; eighths < 8; eighths += 2) {
        watch_city(1 + calls * eighths / 8);
    }
}

int main(void) {
    cancel_on_threads();
    share_a_polygon_and_an_index();
    size_t tasks = 0;
    trial alone = {0}, together = {.scheduler = {run_on_threads, &tasks}};
    for (int i = 0; i < 2; i++) {
        /* Its UV groups are small, and so are measured at once. */
        audit_lightmaps(i ? &alone : &together);
        audit_city_uvs(i ? &alone : &together);
        audit_city_surfaces(i ? &alone : &together);
        audit_sheet(i ? &alone : &together);
    }
    require(tasks > 0 && together.hash == alone.hash, "threads change no answer of the audit");
    printf("%zu tasks on %d threads gave one thread's answers\n", tasks, THREADS);
    return 0;
}
