#include "audit/material_variants.h"

/* Where a finding's items start in the lists of a report that is not finished. */
typedef struct report_place {
    size_t list, face, side, corner;
} report_place;

static report_place place_after(report_place at, const ov2_finding *finding) {
    return (report_place){at.list + finding->list_count, at.face + finding->face_count,
                          at.side + (finding->cause != OV2_CONTEST_NONE ? finding->face_count : 0),
                          at.corner + 3 * finding->triangle_count};
}

/* Of its kind, set and faces. It is a sum, since other materials put the faces in another order. */
static uint64_t digest_of(const audit *run, const ov2_report *report, const ov2_finding *finding,
                          report_place at) {
    uint64_t sum = hash_step(hash_step(1, finding->kind), finding->uv_set);
    for (size_t i = 0; i < finding->list_count; i++) {
        const ov2_face_list *list = &report->lists.items[at.list + i];
        uint64_t owner = hash_step(1, make_key(list->mesh, list->instance));
        FOR_EACH_METERED (j, list->face_count, run->meter, LIGHT_WORK) {
            sum += hash_step(hash_step(owner, report->faces.items[at.face + j]), 1);
        }
        at.face += list->face_count;
    }
    return sum;
}

/* A fault is known at its own severity and at every milder one. */
static bool list_known(const audit *run, key_list *known) {
    const ov2_report *report = run->report;
    report_place at = {0};
    known->count = 0;
    FOR_EACH_METERED (i, report->findings.count, run->meter, MEDIUM_WORK) {
        const ov2_finding *finding = &report->findings.items[i];
        uint64_t digest = digest_of(run, report, finding, at);
        for (unsigned severity = OV2_SEVERITY_WARNING; severity <= finding->severity; severity++) {
            if (!PUSH(run->allocator, known, digest + severity)) {
                return false;
            }
        }
        at = place_after(at, finding);
    }
    return sort_keys(run, known);
}

static bool copy_items(const audit *run, const ov2_report *from, report_place at,
                       report_place end) {
    ov2_report *to = run->report;
    bool ok = true;
    for (; ok && at.list < end.list; at.list++) {
        ok = PUSH_METERED(run->allocator, run->meter, &to->lists, from->lists.items[at.list]);
    }
    for (; ok && at.face < end.face; at.face++) {
        ok = keep_going(run->meter, LIGHT_WORK) &&
             PUSH_METERED(run->allocator, run->meter, &to->faces, from->faces.items[at.face]);
    }
    for (; ok && at.side < end.side; at.side++) {
        ok = keep_going(run->meter, LIGHT_WORK) &&
             PUSH_METERED(run->allocator, run->meter, &to->sides, from->sides.items[at.side]);
    }
    for (; ok && at.corner < end.corner; at.corner++) {
        ok = keep_going(run->meter, LIGHT_WORK) &&
             PUSH_METERED(run->allocator, run->meter, &to->corners, from->corners.items[at.corner]);
    }
    return ok;
}

/* `new_numbers` has one for each of the variant's groups, and OV2_NONE until it is copied. */
static bool copy_finding(const audit *run, const ov2_report *from, ov2_finding finding,
                         uint32_t *new_numbers) {
    ov2_report *to = run->report;
    if (finding.uv_group < from->groups.count && finding.uv_set != OV2_NONE) {
        uint32_t *number = &new_numbers[finding.uv_group];
        if (*number == OV2_NONE) {
            ov2_uv_group group = from->groups.items[finding.uv_group];
            group.material_variant = finding.material_variant;
            *number = (uint32_t)to->groups.count;
            if (!PUSH_METERED(run->allocator, run->meter, &to->groups, group)) {
                return false;
            }
        }
        finding.uv_group = *number;
    }
    return PUSH_METERED(run->allocator, run->meter, &to->findings, finding);
}

static void raise_count(size_t *count, size_t other) {
    *count = other > *count ? other : *count;
}

static bool add_new_faults(const audit *run, const ov2_report *from, uint32_t variant) {
    key_list known = {0};
    uint32_t *new_numbers = PAGED_NONES(run->allocator, run->meter, from->groups.count);
    bool ok = new_numbers && list_known(run, &known);
    report_place at = {0};
    for (size_t i = 0; ok && i < from->findings.count; i++) {
        ov2_finding finding = from->findings.items[i];
        report_place end = place_after(at, &finding);
        finding.material_variant = variant;
        bool is_new = finding.severity > OV2_SEVERITY_NOTE &&
                      !has_key(&known, digest_of(run, from, &finding, at) + finding.severity);
        ok = keep_going(run->meter, MEDIUM_WORK) &&
             (!is_new ||
              (copy_items(run, from, at, end) && copy_finding(run, from, finding, new_numbers)));
        at = end;
    }
    ov2_summary *sum = &run->report->summary;
    raise_count(&sum->uv_overlapping_faces, from->summary.uv_overlapping_faces);
    raise_count(&sum->uv_degenerate_faces, from->summary.uv_degenerate_faces);
    ov2_release(run->allocator, known.items);
    ov2_release(run->allocator, new_numbers);
    return ok;
}

/* False if it changes no mesh. */
static bool wear_variant(audit *run, size_t variant) {
    bool differs = false;
    FOR_EACH_METERED (i, run->scene.mesh_count, run->meter, LIGHT_WORK) {
        scene_mesh *mesh = &run->scene.meshes[i];
        const uint32_t *other = variant > 0 && variant <= mesh->given.material_variant_count
                                    ? mesh->given.material_variants[variant - 1]
                                    : NULL;
        mesh->given.face_materials = other ? other : mesh->own_materials;
        differs |= other != NULL;
    }
    return differs;
}

/* Materials change how a contest is graded, but never whether there is one. */
static bool has_contests(const audit *run) {
    FOR_EACH_METERED (i, run->report->findings.count, run->meter, LIGHT_WORK) {
        if (run->report->findings.items[i].cause != OV2_CONTEST_NONE) {
            return true;
        }
    }
    return false;
}

static bool audit_variant(audit *run, uint32_t variant, bool with_zfight) {
    ov2_report *whole = run->report;
    ov2_report *own = PAGED_ZEROED(run->allocator, run->meter, ov2_report, 1);
    if (!own) {
        return false;
    }
    own->allocator = *run->allocator;
    run->report = own;
    bool ok = (!(run->options.checks & OV2_CHECK_UV) || ov2_audit_uv(run)) &&
              (!with_zfight || ov2_audit_zfight(run));
    run->report = whole;
    ok = ok && add_new_faults(run, own, variant);
    ov2_report_free(own);
    return ok;
}

bool ov2_audit_material_variants(audit *run) {
    size_t count = run->scene.material_variant_count;
    if (count == 0) {
        return true;
    }
    bool with_zfight = has_contests(run), ok = true;
    for (uint32_t variant = 1; ok && variant <= count; variant++) {
        ok = (!wear_variant(run, variant) || audit_variant(run, variant, with_zfight)) &&
             !has_stopped(run->meter);
    }
    wear_variant(run, 0);
    return ok;
}
