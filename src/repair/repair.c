/* The entry point: options, the first audit, and the status. */
#include "base/error.h"
#include "repair/search.h"

/* The default max_move. Either leaves room for a stack of layers, and neither can be seen. */
static const double MOST_BASE_GAPS = 50, MOST_CURES = 5;

static const char *fault_in_mesh_limits(const ov2_mesh_limits *limits) {
    if (limits->size != sizeof *limits) {
        return "size is not its sizeof";
    }
    for (int axis = 0; axis < 3; axis++) {
        if (!(limits->step[axis] >= 0 && limits->step[axis] <= LARGEST_COORDINATE)) {
            return "step must be 0 or more";
        }
        if (limits->has_range && !(limits->low[axis] <= limits->high[axis])) {
            return "low must not be above high";
        }
    }
    return NULL;
}

static const char *fault_in_instance_limits(const repair *job, size_t index) {
    const ov2_instance_limits *limits = &job->options.instances[index];
    const ov2_instance *instance = &job->given.scene.instances[index];
    if (limits->size != sizeof *limits) {
        return "size is not its sizeof";
    }
    FOR_EACH_METERED (
        i, limits->skinning && instance->positions.data ? 9 * instance->positions.count : 0,
        job->meter, LIGHT_WORK) {
        if (!(fabs(limits->skinning[i]) <= LARGEST_COORDINATE)) {
            return "skinning has NaN, or a number beyond 3.4e38";
        }
    }
    return NULL;
}

static bool check_limits(repair *job) {
    const checked_scene *scene = &job->given.scene;
    FOR_EACH_METERED (i, job->options.meshes ? scene->mesh_count : 0, job->meter, MEDIUM_WORK) {
        const char *fault = fault_in_mesh_limits(&job->options.meshes[i]);
        if (fault) {
            ov2_set_error(&job->given.refusal, OV2_ERROR_ARGUMENT, "limits of mesh %zu: %s", i,
                          fault);
            return false;
        }
    }
    FOR_EACH_METERED (i, job->options.instances ? scene->instance_count : 0, job->meter,
                      MEDIUM_WORK) {
        const char *fault = fault_in_instance_limits(job, i);
        if (fault) {
            ov2_set_error(&job->given.refusal, OV2_ERROR_ARGUMENT, "limits of instance %zu: %s", i,
                          fault);
            return false;
        }
    }
    return !has_stopped(job->meter);
}

static bool is_in_scene(const repair *job, const ov2_face_list *list) {
    const checked_scene *scene = &job->given.scene;
    bool is_in = list->instance < scene->instance_count &&
                 scene->instances[list->instance].mesh == list->mesh;
    FOR_EACH_METERED (i, list->face_count, job->meter, LIGHT_WORK) {
        is_in = is_in && list->faces[i] < placed_face_count(scene, list->instance);
    }
    return is_in;
}

/* That of another scene would lead out of this one's arrays. */
static bool check_lent_report(repair *job) {
    const ov2_report *report = job->options.before;
    FOR_EACH_METERED (i, report ? report->findings.count : 0, job->meter, MEDIUM_WORK) {
        const ov2_finding *finding = &report->findings.items[i];
        for (size_t n = 0; finding->cause != OV2_CONTEST_NONE && n < finding->list_count; n++) {
            if (!is_in_scene(job, &finding->lists[n])) {
                ov2_set_error(&job->given.refusal, OV2_ERROR_ARGUMENT,
                              "before: finding %zu has faces that this scene does not place", i);
                return false;
            }
        }
    }
    return !has_stopped(job->meter);
}

static bool list_placements(repair *job) {
    const checked_scene *scene = &job->given.scene;
    if (!RESERVE(job->allocator, &job->placements, scene->instance_count) ||
        !(job->first_placement = ALLOCATE(job->allocator, uint32_t, scene->mesh_count + 1))) {
        return false;
    }
    FOR_EACH_METERED (i, scene->instance_count, job->meter, LIGHT_WORK) {
        job->placements.items[job->placements.count++] =
            make_key(scene->instances[i].mesh, (uint32_t)i);
    }
    bool ok = sort_keys(&job->given, &job->placements);
    FOR_EACH_METERED (i, ok ? scene->mesh_count + 1 : 0, job->meter, MEDIUM_WORK) {
        job->first_placement[i] = (uint32_t)group_start(&job->placements, (uint32_t)i);
    }
    return ok && !has_stopped(job->meter);
}

static double usual_max_move(const trial *first) {
    double most = MOST_BASE_GAPS * first->report->usual_gap;
    for (size_t i = 0; i < first->report->findings.count; i++) {
        most = first->fails[i] ? greater(most, MOST_CURES * first->report->findings.items[i].cure)
                               : most;
    }
    return most;
}

static bool make_plan(repair *job, const ov2_scene *scene, ov2_plan *plan) {
    audit *given = &job->given;
    ov2_status status = ov2_check_scene(&given->lent, scene, &given->scene, &given->refusal);
    trial first = {0};
    bool ok =
        status == OV2_OK && check_limits(job) && check_lent_report(job) && list_placements(job) &&
        ov2_run_trial(job, scene, job->options.before, &first) &&
        (job->given_up = ALLOCATE_ZEROED(job->allocator, bool, first.report->findings.count)) &&
        (job->obstacles = ov2_allocate_filled(job->allocator, first.report->findings.count, 1,
                                              OV2_OBSTACLE_CROWDED));
    if (ok) {
        job->has_instances = scene->instances;
        job->max_move = job->options.max_move > 0 ? job->options.max_move : usual_max_move(&first);
        ok = ov2_search_for_plan(job, scene, &first, plan);
        plan->summary.max_move = job->max_move;
    }
    plan->before = first.report;
    plan->own_report = first.own_report;
    ov2_release(job->allocator, first.fails);
    ov2_release(job->allocator, job->obstacles);
    ov2_release(job->allocator, job->given_up);
    ov2_release(job->allocator, job->placements.items);
    ov2_release(job->allocator, job->first_placement);
    ov2_free_scene(job->allocator, &given->scene);
    return ok;
}

static const char *take_repair_options(ov2_repair_options *own, const ov2_repair_options *given) {
    if (given && !copy_sized(own, sizeof *own, given)) {
        return "size is not its sizeof";
    }
    return own->max_move >= 0 && own->max_move <= LARGEST_COORDINATE ? NULL
                                                                     : "max_move must be 0 or more";
}

ov2_status ov2_repair_plan(const ov2_scene *scene, const ov2_audit_options *audit_options,
                           const ov2_repair_options *options, ov2_plan **plan, ov2_error *error) {
    if (!plan) {
        return FAIL(error, OV2_ERROR_ARGUMENT, "the pointer for the plan is NULL");
    }
    *plan = NULL;
    repair job = {0};
    ov2_audit_options *own_options = &job.given.options;
    const char *fault = ov2_take_audit_options(own_options, audit_options);
    if (fault) {
        return FAIL(error, OV2_ERROR_ARGUMENT, "options: %s", fault);
    }
    fault = take_repair_options(&job.options, options);
    if (fault) {
        return FAIL(error, OV2_ERROR_ARGUMENT, "repair options: %s", fault);
    }
    repair_progress shares = {.hook = own_options->progress};
    own_options->progress = ov2_hook_for(&shares);
    progress watched = {.hook = own_options->progress};
    meter own = meter_on(watched.hook.report ? &watched : NULL);
    job.given.lent = (host){own_options->allocator, own_options->scheduler, &own};
    job.given.meter = job.meter = &own;
    job.given.allocator = job.allocator = &job.given.lent.allocator;

    ov2_plan *made = ALLOCATE_ZEROED(job.allocator, ov2_plan, 1);
    if (!made) {
        return fail_for_memory(error);
    }
    made->allocator = *job.allocator;
    bool ok = ov2_report_now(&own, 0) && make_plan(&job, scene, made);
    shares.from = shares.to = 1;
    if (ok && ov2_report_now(&own, 1)) {
        *plan = made;
        return OV2_OK;
    }
    ov2_plan_free(made);
    const ov2_error *refusal = &job.given.refusal;
    /* A step that was cancelled fails as if memory had run out. */
    ov2_status status = has_stopped(&own) || atomic_load(&watched.cancelled) ? OV2_ERROR_CANCELLED
                        : refusal->status != OV2_OK                          ? refusal->status
                                                                             : OV2_ERROR_MEMORY;
    return FAIL(error, status, "%s",
                status == refusal->status ? refusal->message : ov2_status_text(status));
}
