/* Mends and audits in rounds, and keeps the best draft in which nothing new fails.
 *
 * A series of rounds starts from the given scene. If it ends with a new fault, the findings that
 * its faults come from are given up, and another series leaves those alone. */
#include "repair/search.h"

#include "repair/attempt.h"
#include "repair/origins.h"

enum {
    MOST_SERIES = 5,
    MOST_ROUNDS = 12,
    MOST_WITHOUT_GAIN = 4 /* rounds in a row that leave no fewer faults than the best so far */
};

typedef struct plan_search {
    repair *job;
    uv_errors uvs;
    const trial *first;
    ov2_plan *plan;
    origin_index origins;
    bool *remains; /* by finding of the given scene */
    bool deletes;

    /* Of the series in hand. */
    draft work;
    fault_list faults;
    size_t remaining;
    bool has_new_fault;
} plan_search;

static bool list_open_faults(plan_search *search, const trial *latest) {
    repair *job = search->job;
    memset(search->remains, 0, search->first->report->findings.count);
    search->faults.count = search->remaining = 0;
    search->has_new_fault = false;
    FOR_EACH_METERED (i, latest->report->findings.count, job->meter, MEDIUM_WORK) {
        const ov2_finding *finding = &latest->report->findings.items[i];
        if (!latest->fails[i]) {
            continue;
        }
        uint32_t origin =
            latest == search->first ? (uint32_t)i : ov2_find_origin(&search->origins, finding);
        bool is_new = origin == OV2_NONE;
        if (is_new) {
            search->has_new_fault = true;
            origin = ov2_find_culprit(&search->origins, &search->work, finding);
        } else {
            search->remaining += !search->remains[origin];
            search->remains[origin] = true;
        }
        if ((is_new || !search->job->given_up[origin]) &&
            !PUSH(job->allocator, &search->faults,
                  (open_fault){finding, origin, is_new, latest != search->first})) {
            return false;
        }
    }
    return !has_stopped(job->meter);
}

static bool list_leftovers(const plan_search *search) {
    const index_list *failing = &search->origins.failing;
    search->plan->leftovers.count = 0;
    FOR_EACH_METERED (i, failing->count, search->job->meter, LIGHT_WORK) {
        if (search->remains[failing->items[i]] &&
            !PUSH(search->job->allocator, &search->plan->leftovers,
                  (ov2_leftover){.finding = failing->items[i]})) {
            return false;
        }
    }
    return !has_stopped(search->job->meter);
}

/* Takes the draft as the plan, if it is safe and better. Where it spoils the UVs, it has the next
 * series do without deletions, which can leave half of a stack of islands. */
static bool keep_if_best(plan_search *search, bool *spoils_uvs) {
    if (search->has_new_fault || search->remaining >= search->plan->leftovers.count) {
        return true;
    }
    return (!search->work.may_change_islands ||
            ov2_spoils_uvs(search->job, &search->uvs, &search->work, spoils_uvs)) &&
           (*spoils_uvs || (ov2_list_edits(&search->work, search->plan) && list_leftovers(search)));
}

/* A shared mesh is first edited for the faults inside it, while those between its placements wait.
 * Then its instances move. If that fails, it is edited for those faults too. */
static tactics tactics_in(const plan_search *search, size_t round_number) {
    return (tactics){search->deletes, round_number % 2 == 0, round_number % 4 == 2};
}

/* Which kinds of round can do anything for the faults in hand. */
typedef struct fault_census {
    bool has_shared_mesh;
    bool all_need_shared_edits; /* each lies inside one placement of a shared mesh */
} fault_census;

static fault_census take_census(const plan_search *search) {
    fault_census found = {false, true};
    FOR_EACH_METERED (i, search->faults.count, search->job->meter, MEDIUM_WORK) {
        const ov2_finding *finding = search->faults.items[i].finding;
        for (size_t n = 0; n < finding->list_count; n++) {
            bool is_shared = placement_count(search->job, finding->lists[n].mesh) > 1;
            found.has_shared_mesh |= is_shared;
            found.all_need_shared_edits &= is_shared && finding->cause != OV2_CONTEST_GROUND &&
                                           finding->lists[n].instance == finding->lists->instance;
        }
    }
    return found;
}

static bool run_series(plan_search *search, bool *spoils_uvs) {
    repair *job = search->job;
    trial latest = {0};
    bool ok = ov2_start_draft(job, &search->work) && list_open_faults(search, search->first);
    size_t fewest = search->faults.count, without_gain = 0, idle = 0;
    for (size_t n = 0; ok && search->faults.count > 0 && n < MOST_ROUNDS &&
                       without_gain < MOST_WITHOUT_GAIN && !*spoils_uvs;
         n++) {
        fault_census census = take_census(search);
        tactics allowed = tactics_in(search, n);
        if (idle >= (census.has_shared_mesh ? 3u : 1u)) {
            break;
        }
        bool has_edited = false;
        ok = (census.all_need_shared_edits && !allowed.edits_shared_meshes) ||
             ov2_attempt_mends(job, &search->work, &search->faults, allowed, &has_edited);
        idle = has_edited ? 0 : idle + 1;
        if (ok && has_edited) {
            ov2_free_trial(job, &latest);
            ok = ov2_publish_draft(&search->work) &&
                 ov2_run_trial(job, &search->work.scene, NULL, &latest) &&
                 list_open_faults(search, &latest) && keep_if_best(search, spoils_uvs);
            without_gain = search->faults.count < fewest ? 0 : without_gain + 1;
            fewest = fewer(fewest, search->faults.count);
        }
    }
    ov2_free_trial(job, &latest);
    ov2_free_draft(&search->work);
    return ok;
}

/* False if that changes nothing. */
static bool give_up_faults(plan_search *search) {
    bool has_changed = false;
    for (size_t i = 0; i < search->faults.count; i++) {
        has_changed |= !search->job->given_up[search->faults.items[i].origin];
        search->job->given_up[search->faults.items[i].origin] = true;
    }
    return has_changed;
}

bool ov2_search_for_plan(repair *job, const ov2_scene *given, const trial *first, ov2_plan *plan) {
    size_t count = first->report->findings.count;
    plan_search search = {job,
                          {.given = given},
                          first,
                          plan,
                          .remains = ALLOCATE(job->allocator, bool, count),
                          .deletes = true};
    bool ok = ov2_index_origins(job, first->report, first->fails, &search.origins) &&
              search.remains && list_open_faults(&search, first) && list_leftovers(&search);
    for (size_t n = 0; ok && n < MOST_SERIES && plan->leftovers.count > 0; n++) {
        bool spoils_uvs = false;
        ok = run_series(&search, &spoils_uvs);
        if (spoils_uvs ? !search.deletes : !search.has_new_fault || !give_up_faults(&search)) {
            break;
        }
        search.deletes &= !spoils_uvs;
    }
    for (size_t i = 0; ok && i < plan->leftovers.count; i++) {
        ov2_leftover *own = &plan->leftovers.items[i];
        own->obstacle = (ov2_obstacle)job->obstacles[own->finding];
    }
    plan->summary.left = plan->leftovers.count;
    plan->summary.mended = search.origins.failing.count - plan->leftovers.count;
    ov2_free_origins(&search.origins);
    ov2_release(job->allocator, search.uvs.faces.items);
    ov2_release(job->allocator, search.remains);
    ov2_release(job->allocator, search.faults.items);
    return ok;
}
