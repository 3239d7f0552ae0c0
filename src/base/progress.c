#include "base/progress.h"

#include <limits.h>

/* No other memory is published through the atomics, so relaxed order is enough. */
static bool is_cancelled(progress *shared) {
    return atomic_load_explicit(&shared->cancelled, memory_order_relaxed);
}

static void call_hook(progress *shared, double done) {
    assert(done >= 0 && done <= 1);
    if (!is_cancelled(shared) && !shared->hook.report(shared->hook.user, done)) {
        atomic_store_explicit(&shared->cancelled, true, memory_order_relaxed);
    }
}

/* A stage's true cost is not known ahead, so this nears the stage's end without reaching it, and is
 * three quarters there after the expected work. Rounding cannot make it fall as reports grow. */
static double share_done(const progress *shared, unsigned reports) {
    double third = shared->expected_work / 3 + 1;
    double left = third / (third + (double)reports * WORK_BETWEEN_REPORTS);
    return lesser(shared->from + (shared->to - shared->from) * (1 - left), shared->to);
}

bool ov2_flush_meter(meter *own) {
    progress *shared = own->shared;
    if (!shared) {
        own->credit = LLONG_MAX;
        return true;
    }
    long long spent = METER_CREDIT - own->credit;
    unsigned work = spent < WORK_BETWEEN_REPORTS ? (unsigned)spent : WORK_BETWEEN_REPORTS;
    unsigned before = atomic_fetch_add_explicit(&shared->work, work, memory_order_relaxed);
    if (before % WORK_BETWEEN_REPORTS + work >= WORK_BETWEEN_REPORTS) {
        unsigned reports = atomic_fetch_add_explicit(&shared->reports, 1, memory_order_relaxed);
        call_hook(shared, share_done(shared, reports + 1));
    }
    own->credit = is_cancelled(shared) ? -1 : METER_CREDIT;
    return !has_stopped(own);
}

bool ov2_report_now(meter *own, double done) {
    if (own->shared) {
        call_hook(own->shared, done);
        own->credit = is_cancelled(own->shared) ? -1 : own->credit;
    }
    return !has_stopped(own);
}

void ov2_begin_stage(const meter *own, double share, double expected_work) {
    assert(share >= 0 && expected_work >= 0);
    progress *shared = own->shared;
    if (shared) {
        shared->from = shared->to;
        shared->to = lesser(shared->to + share, 1);
        shared->expected_work = expected_work;
        atomic_store_explicit(&shared->reports, 0, memory_order_relaxed);
    }
}
