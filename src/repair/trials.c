#include "repair/trials.h"

#include "base/error.h"

/* Of the progress that is left. Most plans take two or three audits. */
static const double SHARE_OF_AN_AUDIT = 0.4;

static bool report_repair_progress(void *user, double done) {
    const repair_progress *watched = user;
    return watched->hook.report(
        watched->hook.user,
        lesser(watched->from + (watched->to - watched->from) * done, watched->to));
}

ov2_progress ov2_hook_for(repair_progress *watched) {
    return (ov2_progress){watched->hook.report ? report_repair_progress : NULL, watched};
}

static bool audit_for_repair(repair *job, const ov2_scene *scene, ov2_check check,
                             ov2_report **report) {
    ov2_audit_options options = job->given.options;
    repair_progress *watched = options.progress.user;
    options.checks = check;
    watched->to = watched->from + SHARE_OF_AN_AUDIT * (1 - watched->from);
    ov2_status status = ov2_audit(scene, &options, report, &job->given.refusal);
    watched->from = watched->to;
    job->given.refusal.status = status;
    return status == OV2_OK;
}

bool ov2_run_trial(repair *job, const ov2_scene *scene, const ov2_report *known, trial *out) {
    *out = (trial){0};
    if (!known && !audit_for_repair(job, scene, OV2_CHECK_ZFIGHT, &out->own_report)) {
        return false;
    }
    out->report = known ? known : out->own_report;
    if (!(out->fails = ALLOCATE(job->allocator, bool, out->report->findings.count))) {
        return false;
    }
    const ov2_finding *findings = out->report->findings.items;
    size_t count = out->report->findings.count;
    for (size_t i = 0; i < count; i++) {
        out->fails[i] = findings[i].severity == OV2_SEVERITY_ERROR;
    }
    const ov2_repair_filter *filter = &job->options.filter;
    if (filter->choose && !filter->choose(filter->user, scene, out->report, out->fails)) {
        ov2_set_error(&job->given.refusal, OV2_ERROR_CANCELLED, "%s",
                      ov2_status_text(OV2_ERROR_CANCELLED));
        return false;
    }
    /* No move mends a surface that is too thin to check. */
    for (size_t i = 0; i < count; i++) {
        out->fails[i] &= findings[i].cause != OV2_CONTEST_NONE;
    }
    return count_pass(job->meter, count, LIGHT_WORK);
}

void ov2_free_trial(const repair *job, trial *own) {
    ov2_report_free(own->own_report);
    ov2_release(job->allocator, own->fails);
    *own = (trial){0};
}

static bool list_faces_in_uv_errors(repair *job, const ov2_scene *scene, key_list *faces) {
    ov2_report *report = NULL;
    bool ok = audit_for_repair(job, scene, OV2_CHECK_UV, &report);
    for (size_t i = 0; ok && i < report->summary.errors; i++) {
        const ov2_finding *finding = &report->findings.items[i];
        for (size_t n = 0; ok && n < finding->list_count; n++) {
            const ov2_face_list *list = &finding->lists[n];
            for (size_t f = 0; ok && f < list->face_count; f++) {
                ok = keep_going(job->meter, LIGHT_WORK) &&
                     PUSH_METERED(job->allocator, job->meter, faces,
                                  make_key(list->mesh, list->faces[f]));
            }
        }
    }
    ov2_report_free(report);
    return ok && sort_keys(&job->given, faces);
}

bool ov2_spoils_uvs(repair *job, uv_errors *before, const draft *work, bool *spoils) {
    key_list after = {0};
    *spoils = false;
    bool ok =
        job->given.scene.uv_set_count == 0 || list_faces_in_uv_errors(job, &work->scene, &after);
    for (size_t i = 0; ok && i < after.count && keep_going(job->meter, MEDIUM_WORK); i++) {
        /* A face that is deleted has no UV area. */
        if (!is_deleted_face(work, key_group(after.items[i]), key_member(after.items[i]))) {
            ok = before->are_listed || list_faces_in_uv_errors(job, before->given, &before->faces);
            before->are_listed = true;
            *spoils |= ok && !has_key(&before->faces, after.items[i]);
        }
    }
    ov2_release(job->allocator, after.items);
    return ok && !has_stopped(job->meter);
}
