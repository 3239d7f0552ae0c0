/* Collects findings, and hands them to the caller. */
#include "audit/advice.h"
#include "audit/audit.h"
#include "base/sort.h"

/* A UV finding is about the faces of meshes, and any other about those of instances. */
static bool is_uv_kind(ov2_finding_kind kind) {
    switch (kind) {
    case OV2_FINDING_UV_OVERLAP:
    case OV2_FINDING_UV_FOLD:
    case OV2_FINDING_UV_STACK:
    case OV2_FINDING_UV_DEGENERATE:
    case OV2_FINDING_UV_MISSING:
    case OV2_FINDING_UV_PADDING:
    case OV2_FINDING_UV_RANGE:
    case OV2_FINDING_UV_FLIPPED:
        return true;
    case OV2_FINDING_ZFIGHT:
    case OV2_FINDING_BACK_TO_BACK:
    case OV2_FINDING_TOO_THIN:
        break;
    }
    return false;
}

/* One list for each material among faces of one mesh or instance. */
static bool add_lists(audit *run, ov2_finding *finding, uint64_t *keys, size_t count) {
    ov2_report *report = run->report;
    uint32_t instance = is_uv_kind(finding->kind) ? OV2_NONE : key_group(keys[0]);
    uint32_t mesh = instance == OV2_NONE ? key_group(keys[0]) : run->scene.instances[instance].mesh;
    FOR_EACH_METERED (i, count, run->meter, LIGHT_WORK) {
        uint32_t face = key_member(keys[i]);
        uint32_t material = instance == OV2_NONE ? material_of(&run->scene.meshes[mesh], face)
                                                 : placed_material_of(&run->scene, instance, face);
        keys[i] = make_key(material, face);
    }
    key_list faces = {keys, count, count};
    if (!sort_keys(run, &faces) ||
        !RESERVE_METERED(run->allocator, run->meter, &report->faces, report->faces.count + count)) {
        return false;
    }
    for (size_t start = 0, end; start < count; start = end) {
        end = group_end(&faces, start);
        ov2_face_list list = {mesh, instance, key_group(keys[start]), NULL, end - start};
        if (!keep_going(run->meter, MEDIUM_WORK) ||
            !PUSH_METERED(run->allocator, run->meter, &report->lists, list)) {
            return false;
        }
        for (size_t i = start; i < end; i++) {
            report->faces.items[report->faces.count++] = key_member(keys[i]);
        }
        finding->list_count++;
    }
    return true;
}

bool ov2_add_finding(audit *run, ov2_finding finding, key_list *faces) {
    assert(faces->count > 0 || has_stopped(run->meter));
    assert(is_uv_kind(finding.kind) == (finding.uv_set != OV2_NONE));
    if (!is_wanted_kind(run, finding.kind)) {
        faces->count = 0;
        return true;
    }
    bool ok = sort_keys(run, faces);
    for (size_t start = 0, end; ok && start < faces->count; start = end) {
        end = group_end(faces, start);
        ok = add_lists(run, &finding, faces->items + start, end - start);
    }
    finding.face_count = faces->count;
    faces->count = 0;
    return ok && keep_going(run->meter, HEAVY_WORK) &&
           PUSH_METERED(run->allocator, run->meter, &run->report->findings, finding);
}

bool ov2_add_contest(audit *run, ov2_finding finding, key_list *faces, key_list *moved) {
    assert(finding.cause != OV2_CONTEST_NONE);
    ov2_report *report = run->report;
    size_t list = report->lists.count, face = report->faces.count;
    bool ok = ov2_add_finding(run, finding, faces) &&
              RESERVE_METERED(run->allocator, run->meter, &report->sides,
                              report->sides.count + report->faces.count - face);
    for (; ok && list < report->lists.count; list++) {
        const ov2_face_list *own = &report->lists.items[list];
        FOR_EACH_METERED (i, own->face_count, run->meter, MEDIUM_WORK) {
            report->sides.items[report->sides.count++] =
                has_key(moved, make_key(own->instance, report->faces.items[face++]));
        }
        ok = !has_stopped(run->meter);
    }
    moved->count = 0;
    return ok;
}

/* Areas of different kinds cannot be compared, so kinds keep together, the most visible first. */
static int rank_of(ov2_finding_kind kind) {
    switch (kind) {
    case OV2_FINDING_ZFIGHT:
        return 0;
    case OV2_FINDING_UV_OVERLAP:
        return 1;
    case OV2_FINDING_UV_FOLD:
        return 2;
    case OV2_FINDING_BACK_TO_BACK:
        return 3;
    case OV2_FINDING_UV_MISSING:
        return 4;
    case OV2_FINDING_UV_STACK:
        return 5;
    case OV2_FINDING_UV_PADDING:
        return 6;
    case OV2_FINDING_UV_RANGE:
        return 7;
    case OV2_FINDING_UV_FLIPPED:
        return 8;
    case OV2_FINDING_UV_DEGENERATE:
        return 9;
    case OV2_FINDING_TOO_THIN:
        break;
    }
    return 10;
}

static int compare_findings(const void *first, const void *second) {
    const ov2_finding *a = first, *b = second;
    if (a->severity != b->severity) {
        return a->severity > b->severity ? -1 : 1;
    }
    if (a->kind != b->kind) {
        return rank_of(a->kind) - rank_of(b->kind);
    }
    if (a->area != b->area) {
        return a->area > b->area ? -1 : 1;
    }
    if (a->face_count != b->face_count) {
        return a->face_count > b->face_count ? -1 : 1;
    }
    return (a->lists > b->lists) - (a->lists < b->lists);
}

static int compare_by_visibility(const void *first, const void *second) {
    const ov2_finding *a = first, *b = second;
    if (a->severity == b->severity && a->kind == b->kind && a->visibility != b->visibility) {
        return a->visibility > b->visibility ? -1 : 1;
    }
    return compare_findings(first, second);
}

bool ov2_finish_report(const audit *run) {
    ov2_report *report = run->report;
    size_t used = 0;
    FOR_EACH_METERED (i, report->lists.count, run->meter, LIGHT_WORK) {
        report->lists.items[i].faces = report->faces.items + used;
        used += report->lists.items[i].face_count;
    }
    used = 0;
    size_t corners_used = 0, sides_used = 0;
    FOR_EACH_METERED (i, report->findings.count, run->meter, MEDIUM_WORK) {
        ov2_finding *finding = &report->findings.items[i];
        finding->lists = report->lists.items + used;
        used += finding->list_count;
        finding->triangles =
            finding->triangle_count ? report->corners.items[corners_used].at : NULL;
        corners_used += 3 * finding->triangle_count;
        if (finding->cause != OV2_CONTEST_NONE) {
            finding->sides = report->sides.items + sides_used;
            sides_used += finding->face_count;
        }
        if (!finding->advice) {
            finding->advice = ov2_advice_on(finding, run->options.profile);
        }
        report->summary.errors += finding->severity == OV2_SEVERITY_ERROR;
        report->summary.warnings += finding->severity == OV2_SEVERITY_WARNING;
        report->summary.notes += finding->severity == OV2_SEVERITY_NOTE;
    }
    assert(has_stopped(run->meter) ||
           (used == report->lists.count && corners_used == report->corners.count));
    return ov2_sort(report->findings.items, report->findings.count, sizeof(ov2_finding),
                    run->options.evidence ? compare_by_visibility : compare_findings, run->meter);
}

const ov2_summary *ov2_report_summary(const ov2_report *report) {
    return report ? &report->summary : NULL;
}

const ov2_finding *ov2_report_finding(const ov2_report *report, size_t index) {
    return report && index < report->findings.count ? &report->findings.items[index] : NULL;
}

const ov2_uv_group *ov2_report_uv_group(const ov2_report *report, size_t index) {
    return report && index < report->groups.count ? &report->groups.items[index] : NULL;
}

void ov2_report_free(ov2_report *report) {
    if (report) {
        ov2_allocator allocator = report->allocator;
        ov2_release(&allocator, report->findings.items);
        ov2_release(&allocator, report->lists.items);
        ov2_release(&allocator, report->faces.items);
        ov2_release(&allocator, report->sides.items);
        ov2_release(&allocator, report->groups.items);
        ov2_release(&allocator, report->corners.items);
        ov2_release(&allocator, report);
    }
}
