/* Calls the host's progress hook at a steady pace, and carries a cancel to every thread.
 *
 * The core has no clock, so loops count their work on a meter. Once the hook has returned false,
 * every meter says so from then on, and each step fails as it would without memory. */
#ifndef OV2_BASE_PROGRESS_H
#define OV2_BASE_PROGRESS_H

#include "base/scalar.h"

#include <stdatomic.h>

/* Work is counted in rough nanoseconds. An estimate may be forty times too low before a cancel is
 * late, and five times too high before the hook is called too often. bench/cancel.c shows both. */
enum {
    LIGHT_WORK = 4,   /* a few instructions, on memory that is read in order */
    MEDIUM_WORK = 32, /* a cache miss, or some geometry */
    HEAVY_WORK = 256, /* clipping a polygon, or several allocations */
    WORK_BETWEEN_REPORTS = 1 << 20,
    METER_CREDIT = 1 << 16, /* the work that a thread does before it touches shared memory */
    METERED_BLOCK = 1024    /* turns of a FOR_EACH_METERED that are counted at once */
};

/* What all threads of one call share. Zero it and set the hook. */
typedef struct progress {
    ov2_progress hook;
    /* The stage in hand takes `done` from one share to another. These change only between tasks. */
    double from, to, expected_work;
    atomic_uint work;    /* wraps around */
    atomic_uint reports; /* in this stage */
    atomic_bool cancelled;
} progress;

/* Counts one thread's work. Zeroed, it reports to nobody and never stops. */
typedef struct meter {
    progress *shared;
    long long credit; /* stays negative after a cancel */
} meter;

static inline meter meter_on(progress *shared) {
    return (meter){shared, METER_CREDIT};
}

/* Adds the meter's work to the shared count, and calls the hook if that is due. False after a
 * cancel, on any thread. */
bool ov2_flush_meter(meter *own);

/* Calls the hook at once, at the start or the end of a call. False after a cancel. */
bool ov2_report_now(meter *own, double done);

/* Ends the stage in hand. The next is this share of the whole call. Not for use in a task. */
void ov2_begin_stage(const meter *own, double share, double expected_work);

/* Counts work. False after a cancel. */
ALWAYS_INLINE bool keep_going(meter *own, size_t work) {
    return __builtin_expect((own->credit -= (long long)work) >= 0, 1) || ov2_flush_meter(own);
}

/* Counts a pass over some items. False after a cancel. */
ALWAYS_INLINE bool count_pass(meter *own, size_t items, unsigned work_each) {
    return (own->credit -= (long long)items * work_each) >= 0 || ov2_flush_meter(own);
}

/* Whether this meter has met a cancel, so that a loop on it may have ended early. */
static inline bool has_stopped(const meter *own) {
    return own->credit < 0;
}

ALWAYS_INLINE bool next_metered_block(meter *own, size_t *end, size_t count, unsigned work_each) {
    size_t length = fewer(count - *end, METERED_BLOCK);
    *end += length;
    return length > 0 && count_pass(own, length, work_each);
}

/* Loops over the numbers below a count, at no cost for each turn. A cancel ends it early, so ask
 * has_stopped before relying on what it did. It is two loops: leave it by `return`, not `break`. */
#define FOR_EACH_METERED(i, count, own, work_each)                                            \
    for (size_t i = 0, block_end = 0; next_metered_block(own, &block_end, count, work_each);) \
        for (; (i) < block_end; (i)++)

#endif
