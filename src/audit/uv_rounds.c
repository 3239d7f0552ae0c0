/* Shares the groups of a UV set among threads. A large group is shared out in chunks, as it is
 * reviewed. Small ones are measured in rounds, each in a task, and then reported in their order. */
#include "audit/uv_review.h"

/* A round's groups are all in memory at once. */
enum {
    MOST_GROUPS_IN_A_ROUND = 1024,
    MOST_FACES_IN_A_ROUND = 4 * UV_CHUNK
};

typedef struct measured_group {
    uv_review review;
    ov2_error refusal;
    bool is_measured;
} measured_group;

typedef struct group_round {
    audit *run;
    uv_shared *shared;
    double share_of_a_face;
    listed_group *groups;
    size_t count, face_count;
    size_t largest; /* of their face counts */
    measured_group *measured;
} group_round;

static uv_review start_review(const group_round *work, size_t index) {
    return (uv_review){work->run, work->shared->marks, &work->shared->images,
                       .facts = work->groups[index].facts};
}

static void take_share(const group_round *work, size_t face_count) {
    work->run->share = work->share_of_a_face * (double)face_count;
}

static bool report_group(uv_review *review, listed_group *group) {
    group->number = (uint32_t)review->run->report->groups.count;
    group->totals = review->totals;
    return ov2_report_group(review);
}

static bool review_in_turn(const group_round *work) {
    bool ok = true;
    for (size_t i = 0; ok && i < work->count; i++) {
        listed_group *group = &work->groups[i];
        uv_review review = start_review(work, i);
        take_share(work, group->faces.face_count);
        ok =
            ov2_measure_group(&review, &group->faces, work->shared) && report_group(&review, group);
        ov2_free_review(&review);
    }
    return ok;
}

/* A task sees the audit with its own meter, and no scheduler. */
static void measure_in_task(void *context, size_t index, meter *own) {
    const group_round *work = context;
    audit alone = *work->run;
    alone.lent.scheduler = alone.options.scheduler = (ov2_scheduler){0};
    alone.lent.meter = alone.meter = own;
    uv_review review = start_review(work, index);
    review.run = &alone;
    review.is_in_task = true;
    bool ok = ov2_measure_group(&review, &work->groups[index].faces, work->shared);
    review.run = work->run;
    work->measured[index] = (measured_group){review, alone.refusal, ok};
}

static bool review_at_once(group_round *work) {
    audit *run = work->run;
    if (!(work->measured = ALLOCATE_ZEROED(run->allocator, measured_group, work->count))) {
        return false;
    }
    take_share(work, work->face_count);
    begin_stage(run, MEASURING_SHARE, 3 * work->face_count);
    bool ok = run_tasks(&run->lent, work->count, measure_in_task, work);
    for (size_t i = 0; i < work->count; i++) {
        measured_group *own = &work->measured[i];
        if (ok && !own->is_measured) {
            run->refusal = own->refusal;
            ok = false;
        }
        take_share(work, work->groups[i].faces.face_count);
        ok = ok && report_group(&own->review, &work->groups[i]);
        if (own->review.run) { /* A cancel keeps tasks from starting. */
            ov2_free_review(&own->review);
        }
    }
    ov2_release(run->allocator, work->measured);
    return ok;
}

/* Takes the first of so many groups, and as many small ones after a small one as fit. */
static void fill_round(group_round *work, size_t most) {
    work->count = 1;
    work->face_count = work->largest = work->groups[0].faces.face_count;
    for (; work->count < fewer(most, MOST_GROUPS_IN_A_ROUND); work->count++) {
        size_t faces = work->groups[work->count].faces.face_count;
        size_t largest = faces > work->largest ? faces : work->largest;
        if (largest > UV_CHUNK || work->face_count + faces > MOST_FACES_IN_A_ROUND) {
            return;
        }
        work->face_count += faces;
        work->largest = largest;
    }
}

/* A group that is most of its round gains more from threads in its own search. One that is wrapped
 * may have far more copies than faces, so that a round of them would not fit in memory. */
static bool is_worth_sharing(const group_round *work) {
    const audit *run = work->run;
    return run->lent.scheduler.run && !run->options.wrap &&
           work->largest <= 3 * (work->face_count - work->largest);
}

bool ov2_review_groups(audit *run, listed_group *groups, size_t count, uv_shared *shared,
                       double share_of_a_face) {
    bool ok = true;
    for (size_t done = 0; ok && done < count;) {
        group_round work = {run, shared, share_of_a_face, .groups = groups + done};
        fill_round(&work, count - done);
        ok = is_worth_sharing(&work) ? review_at_once(&work) : review_in_turn(&work);
        done += work.count;
    }
    return ok;
}
