/* Collects findings, and hands them to the caller. */
#include "audit/audit.h"
#include "base/sort.h"

/* One list for each material among faces of one mesh or instance. */
static bool add_lists(audit *run, ov2_finding *finding, uint64_t *keys, size_t count) {
    ov2_report *report = run->report;
    uint32_t instance = finding->uv_set == OV2_NONE ? key_group(keys[0]) : OV2_NONE;
    uint32_t mesh = instance == OV2_NONE ? key_group(keys[0]) : run->scene.instances[instance].mesh;
    FOR_EACH_METERED (i, count, run->meter, LIGHT_WORK) {
        uint32_t face = key_member(keys[i]);
        keys[i] = make_key(material_of(&run->scene.meshes[mesh], face), face);
    }
    key_list faces = {keys, count, count};
    if (!sort_keys(run, &faces) ||
        !RESERVE(run->allocator, &report->faces, report->faces.count + count)) {
        return false;
    }
    for (size_t start = 0, end; start < count; start = end) {
        end = group_end(&faces, start);
        ov2_face_list list = {mesh, instance, key_group(keys[start]), NULL, end - start};
        if (!keep_going(run->meter, MEDIUM_WORK) || !PUSH(run->allocator, &report->lists, list)) {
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
           PUSH(run->allocator, &run->report->findings, finding);
}

/* Areas of different kinds cannot be compared, so kinds keep together, the most visible first. */
static int compare_findings(const void *first, const void *second) {
    static const int ranks[] = {
        [OV2_FINDING_ZFIGHT] = 0,       [OV2_FINDING_UV_OVERLAP] = 1, [OV2_FINDING_UV_FOLD] = 2,
        [OV2_FINDING_BACK_TO_BACK] = 3, [OV2_FINDING_UV_MISSING] = 4, [OV2_FINDING_UV_STACK] = 5,
        [OV2_FINDING_UV_PADDING] = 6,   [OV2_FINDING_UV_RANGE] = 7,   [OV2_FINDING_UV_FLIPPED] = 8,
        [OV2_FINDING_UV_DEGENERATE] = 9};
    const ov2_finding *a = first, *b = second;
    if (a->severity != b->severity) {
        return a->severity > b->severity ? -1 : 1;
    }
    if (a->kind != b->kind) {
        return ranks[a->kind] - ranks[b->kind];
    }
    if (a->area != b->area) {
        return a->area > b->area ? -1 : 1;
    }
    if (a->face_count != b->face_count) {
        return a->face_count > b->face_count ? -1 : 1;
    }
    return (a->lists > b->lists) - (a->lists < b->lists);
}

bool ov2_finish_report(const audit *run) {
    ov2_report *report = run->report;
    size_t used = 0;
    FOR_EACH_METERED (i, report->lists.count, run->meter, LIGHT_WORK) {
        report->lists.items[i].faces = report->faces.items + used;
        used += report->lists.items[i].face_count;
    }
    used = 0;
    size_t corners_used = 0;
    FOR_EACH_METERED (i, report->findings.count, run->meter, MEDIUM_WORK) {
        ov2_finding *finding = &report->findings.items[i];
        finding->lists = report->lists.items + used;
        used += finding->list_count;
        finding->triangles =
            finding->triangle_count ? report->corners.items[corners_used].at : NULL;
        corners_used += 3 * finding->triangle_count;
        report->summary.errors += finding->severity == OV2_SEVERITY_ERROR;
        report->summary.warnings += finding->severity == OV2_SEVERITY_WARNING;
        report->summary.notes += finding->severity == OV2_SEVERITY_NOTE;
    }
    return ov2_sort(report->findings.items, report->findings.count, sizeof(ov2_finding),
                    compare_findings, run->meter);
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
        ov2_release(&allocator, report->groups.items);
        ov2_release(&allocator, report->corners.items);
        ov2_release(&allocator, report);
    }
}

const char *ov2_finding_kind_name(ov2_finding_kind kind) {
    static const char *const names[] = {"uv-overlap", "uv-fold",   "uv-stack",     "uv-degenerate",
                                        "uv-missing", "zfight",    "back-to-back", "uv-padding",
                                        "uv-range",   "uv-flipped"};
    return (unsigned)kind <= OV2_FINDING_UV_FLIPPED ? names[kind] : "unknown";
}

const char *ov2_severity_name(ov2_severity severity) {
    static const char *const names[] = {"note", "warning", "error"};
    return (unsigned)severity <= OV2_SEVERITY_ERROR ? names[severity] : "unknown";
}

const char *ov2_reason_name(ov2_reason reason) {
    static const char *const names[] = {"none",         "tiny",   "tiled",    "untextured",
                                        "double-sided", "buried", "generated"};
    return (unsigned)reason <= OV2_REASON_GENERATED ? names[reason] : "unknown";
}
