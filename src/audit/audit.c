/* The entry point: options, the checks in turn, and the status. */
#include "audit/audit.h"

#include "audit/camera.h"
#include "audit/material_variants.h"
#include "base/error.h"

/* Of the progress that is reported. The checks divide the rest evenly. */
static const double SCENE_SHARE = 0.02, SORTING_SHARE = 0.01;

void ov2_audit_defaults(ov2_audit_options *options, size_t size) {
    ov2_audit_options defaults = {.size = size,
                                  .checks = OV2_CHECK_UV | OV2_CHECK_ZFIGHT,
                                  .uv_set = OV2_NONE,
                                  .texels_per_unit = 40,
                                  .padding = OV2_AUTOMATIC,
                                  .min_area = USUAL_MIN_AREA,
                                  .gap = OV2_AUTOMATIC,
                                  .min_width = OV2_AUTOMATIC,
                                  .max_angle = 1,
                                  .camera.depth_bits = 24};
    if (options) {
        memcpy(options, &defaults, fewer(size, sizeof defaults));
    }
}

static bool is_size(double value) {
    return value >= 0 && value <= LARGEST_COORDINATE;
}

static const char *fault_in(const ov2_audit_options *options) {
    if (options->checks == 0 || options->checks > (OV2_CHECK_UV | OV2_CHECK_ZFIGHT)) {
        return "checks must be OV2_CHECK_UV, OV2_CHECK_ZFIGHT or both";
    }
    if ((unsigned)options->scope > OV2_SCOPE_FILE) {
        return "scope is not an ov2_scope";
    }
    if ((unsigned)options->profile > OV2_PROFILE_RENDER) {
        return "profile is not an ov2_profile";
    }
    if (!is_size(options->texels_per_unit) || options->texels_per_unit == 0) {
        return "texels_per_unit must be more than 0";
    }
    if (!is_size(options->padding) && options->padding != OV2_AUTOMATIC) {
        return "padding must be 0 or more, or OV2_AUTOMATIC";
    }
    if (!is_size(options->min_area)) {
        return "min_area must be 0 or more";
    }
    if (!is_size(options->gap) && options->gap != OV2_AUTOMATIC) {
        return "gap must be 0 or more, or OV2_AUTOMATIC";
    }
    if (!is_size(options->min_width) && options->min_width != OV2_AUTOMATIC) {
        return "min_width must be 0 or more, or OV2_AUTOMATIC";
    }
    if (options->has_ground && !is_size(fabs(options->ground))) {
        return "ground must be a number within 3.4e38 of 0";
    }
    return options->max_angle >= 0 && options->max_angle <= 30 ? fault_in_camera(&options->camera)
                                                               : "max_angle must be from 0 to 30";
}

static bool copy_options(ov2_audit_options *to, const ov2_audit_options *from) {
    return copy_grown(to, sizeof *to, offsetof(ov2_audit_options, progress),
                      _Alignof(ov2_audit_options), from);
}

const char *ov2_take_audit_options(ov2_audit_options *own, const ov2_audit_options *given) {
    ov2_audit_defaults(own, sizeof *own);
    return given && !copy_options(own, given) ? "size is wrong; start from ov2_audit_defaults"
                                              : fault_in(own);
}

static ov2_status run_checks(audit *run) {
    run->report = PAGED_ZEROED(run->allocator, run->meter, ov2_report, 1);
    if (!run->report) {
        return OV2_ERROR_MEMORY;
    }
    run->report->allocator = *run->allocator;
    run->report->summary.faces = run->scene.face_count;
    bool uv = run->options.checks & OV2_CHECK_UV, zfight = run->options.checks & OV2_CHECK_ZFIGHT;
    run->share =
        (1 - SCENE_SHARE - SORTING_SHARE) / (uv && zfight && run->scene.uv_set_count > 0 ? 2 : 1);
    run->share /= 1 + (double)run->scene.material_variant_count;
    if ((uv && !ov2_audit_uv(run)) || (zfight && !ov2_audit_zfight(run)) ||
        !ov2_audit_material_variants(run)) {
        return run->refusal.status != OV2_OK ? run->refusal.status : OV2_ERROR_MEMORY;
    }
    ov2_begin_stage(run->meter, SORTING_SHARE, (double)run->report->findings.count * HEAVY_WORK);
    return ov2_finish_report(run) ? OV2_OK : OV2_ERROR_CANCELLED;
}

static ov2_status audit_scene(audit *run, const ov2_scene *scene) {
    if (!ov2_report_now(run->meter, 0)) {
        return OV2_ERROR_CANCELLED;
    }
    /* The scene's size is not known until it has been checked. */
    ov2_begin_stage(run->meter, SCENE_SHARE, 16.0 * WORK_BETWEEN_REPORTS);
    ov2_status status = ov2_check_scene(&run->lent, scene, &run->scene, &run->refusal);
    status = status == OV2_OK ? run_checks(run) : status;
    ov2_free_scene(run->allocator, &run->scene);
    if (status == OV2_OK) {
        ov2_report_now(run->meter, 1);
    }
    /* A step that was cancelled fails as if memory had run out. */
    return has_stopped(run->meter) ? OV2_ERROR_CANCELLED : status;
}

ov2_status ov2_audit(const ov2_scene *scene, const ov2_audit_options *options, ov2_report **report,
                     ov2_error *error) {
    if (!report) {
        return FAIL(error, OV2_ERROR_ARGUMENT, "the pointer for the report is NULL");
    }
    *report = NULL;
    audit run = {0};
    const char *fault = ov2_take_audit_options(&run.options, options);
    if (fault) {
        return FAIL(error, OV2_ERROR_ARGUMENT, "options: %s", fault);
    }
    progress watched = {.hook = run.options.progress};
    meter own = meter_on(watched.hook.report ? &watched : NULL);
    run.lent = (host){run.options.allocator, run.options.scheduler, &own};
    run.meter = &own;
    run.allocator = &run.lent.allocator;

    ov2_status status = audit_scene(&run, scene);
    if (status != OV2_OK) {
        ov2_report_free(run.report);
        return FAIL(error, status, "%s",
                    status == run.refusal.status ? run.refusal.message : ov2_status_text(status));
    }
    *report = run.report;
    return OV2_OK;
}
