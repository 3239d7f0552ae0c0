#include "audit/uv_grading.h"

static ov2_reason find_reason(const uv_review *review, ov2_finding_kind kind, double area,
                              const key_list *items) {
    const audit *run = review->run;
    if (usual_severity(run, kind) == OV2_SEVERITY_NOTE) {
        return OV2_REASON_NONE;
    }
    if (area < run->options.min_area) {
        return OV2_REASON_TINY;
    }
    if (run->options.profile != OV2_PROFILE_DEFAULT || review->group.set != 0) {
        return OV2_REASON_NONE;
    }
    bool tiled = review->tiles, untextured = true;
    FOR_EACH_METERED (i, items->count, run->meter, MEDIUM_WORK) {
        uint32_t triangle = triangle_of(&review->group, key_member(items->items[i]));
        const ov2_material *material = material_at(run, &review->group, triangle);
        untextured &= material && material->untextured;
        tiled |= spans_tiles(review->islands.boxes[review->islands.island_of[triangle]]);
    }
    return untextured ? OV2_REASON_UNTEXTURED : tiled ? OV2_REASON_TILED : OV2_REASON_NONE;
}

static bool report(const uv_review *review, gathered_finding *all) {
    ov2_finding finding = all->finding;
    /* The stacks and folds of different islands may lie on the same texels. */
    finding.area = greater(finding.area, lesser(total_of(all->area), review->facts.covered_twice));
    bool ok = ov2_add_uv_finding(review, finding, &all->triangles);
    all->triangles.count = 0;
    all->area = (fixed_point_sum){0};
    return ok;
}

bool ov2_grade_overlap(uv_grader *grader, ov2_finding_kind kind, covered size,
                       const key_list *items) {
    const uv_review *review = grader->review;
    ov2_reason reason = find_reason(review, kind, size.area, items);
    ov2_severity severity = reason == OV2_REASON_NONE   ? usual_severity(review->run, kind)
                            : reason == OV2_REASON_TINY ? OV2_SEVERITY_NOTE
                                                        : OV2_SEVERITY_WARNING;
    gathered_finding *all = &grader->gathered[kind][reason];
    if (all->triangles.count == 0 || size.area > all->finding.area) {
        all->finding = (ov2_finding){kind, severity, reason, .area = size.area,
                                     .place = {size.place.x, size.place.y}};
    }
    add_fixed_point(&all->area, size.area);
    FOR_EACH_METERED (i, items->count, review->run->meter, 2 * LIGHT_WORK) {
        uint32_t triangle = triangle_of(&review->group, key_member(items->items[i]));
        if (!PUSH(review->run->allocator, &all->triangles, triangle)) {
            return false;
        }
    }
    return severity != OV2_SEVERITY_ERROR || review->facts.looks_shared || report(review, all);
}

bool ov2_report_gathered(uv_grader *grader) {
    bool ok = true;
    for (int kind = 0; kind <= OV2_FINDING_UV_STACK; kind++) {
        for (int reason = 0; ok && reason <= OV2_REASON_UNTEXTURED; reason++) {
            ok = report(grader->review, &grader->gathered[kind][reason]);
        }
    }
    return ok;
}

void ov2_free_grader(uv_grader *grader) {
    for (int kind = 0; kind <= OV2_FINDING_UV_STACK; kind++) {
        for (int reason = 0; reason <= OV2_REASON_UNTEXTURED; reason++) {
            ov2_release(grader->review->run->allocator,
                        grader->gathered[kind][reason].triangles.items);
        }
    }
}
