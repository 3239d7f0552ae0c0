/* Tells which findings were mended. Only the audit of the new bytes is believed, and its findings
 * are traced to the old ones by where they are. */
#include "report/fix/fix.h"

#include <math.h>

size_t count_failures(const ov2_verdict *result) {
    size_t count = 0;
    for (size_t i = 0; i < count_findings(result); i++) {
        count += fails_verdict(result, i);
    }
    return count;
}

/* Squared; infinite if they are of different kinds, or their boxes are more than `reach` apart. */
static double distance_between(const ov2_finding *a, const ov2_finding *b, double reach) {
    double sum = a->kind == b->kind ? 0 : INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        bool are_apart =
            a->low[axis] > b->high[axis] + reach || b->low[axis] > a->high[axis] + reach;
        double step = a->place[axis] - b->place[axis];
        sum += are_apart ? INFINITY : step * step;
    }
    return sum;
}

/* One that the planner gave up comes before any other. */
static uint32_t find_origin(const ov2_fix *fix, const ov2_finding *after, double reach) {
    uint32_t best[2] = {OV2_NONE, OV2_NONE};
    double least[2] = {INFINITY, INFINITY};
    for (uint32_t i = 0, seen = 0; seen < fix->failed_count && least[1] > 0; i++) {
        if (fix->fates[i].failed) {
            double distance =
                distance_between(after, ov2_report_finding(fix->before->report, i), reach);
            bool was_given_up = fix->fates[i].leftover;
            best[was_given_up] = distance < least[was_given_up] ? i : best[was_given_up];
            least[was_given_up] = fmin(least[was_given_up], distance);
            seen++;
        }
    }
    return best[best[1] != OV2_NONE];
}

bool trace_findings(ov2_fix *fix) {
    const ov2_verdict *after = fix->done.verdict;
    const ov2_plan *plan = fix->done.plan;
    size_t count = count_findings(fix->before);
    fix->fates = pool_allocate(fix->memory, count, sizeof *fix->fates);
    fix->origins = pool_allocate(fix->memory, count_findings(after), sizeof *fix->origins);
    if (!fix->fates || !fix->origins) {
        return false;
    }
    fix->failed_count = count_failures(fix->before);
    fix->left_count = count_failures(after);
    for (size_t i = 0; i < count; i++) {
        fix->fates[i].failed = fails_verdict(fix->before, i);
    }
    const ov2_leftover *leftover;
    for (size_t i = 0; plan && (leftover = ov2_plan_leftover(plan, i)); i++) {
        fix->fates[leftover->finding].leftover = leftover;
        fix->fates[leftover->finding].is_left = fix->left_count > 0;
    }
    double reach = plan ? ov2_plan_summary_of(plan)->largest_move : 0;
    for (size_t i = 0; i < count_findings(after); i++) {
        uint32_t origin = fix->origins[i] =
            fails_verdict(after, i) ? find_origin(fix, ov2_report_finding(after->report, i), reach)
                                    : OV2_NONE;
        if (origin != OV2_NONE) {
            fix->fates[origin].is_left = true;
        }
    }
    for (size_t i = 0; i < count; i++) {
        fix->mended_count += fix->fates[i].failed && !fix->fates[i].is_left;
    }
    return true;
}

const ov2_leftover *leftover_of(const ov2_fix *fix, size_t number) {
    uint32_t origin = fix->origins[number];
    return origin == OV2_NONE ? NULL : fix->fates[origin].leftover;
}
