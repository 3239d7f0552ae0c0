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

static int row_of_kind(ov2_finding_kind kind) {
    switch (kind) {
    case OV2_FINDING_UV_OVERLAP:
        break;
    case OV2_FINDING_UV_FOLD:
        return 1;
    case OV2_FINDING_UV_STACK:
        return 2;
    case OV2_FINDING_UV_DEGENERATE:
    case OV2_FINDING_UV_MISSING:
    case OV2_FINDING_UV_PADDING:
    case OV2_FINDING_UV_RANGE:
    case OV2_FINDING_UV_FLIPPED:
    case OV2_FINDING_ZFIGHT:
    case OV2_FINDING_BACK_TO_BACK:
    case OV2_FINDING_TOO_THIN:
        assert(false && "only overlaps, folds and stacks are graded here");
    }
    return 0;
}

typedef struct grade {
    ov2_severity severity;
    int column; /* in `gathered` */
} grade;

static grade grade_for(const audit *run, ov2_finding_kind kind, ov2_reason reason) {
    switch (reason) {
    case OV2_REASON_NONE:
        break;
    case OV2_REASON_TINY:
        return (grade){OV2_SEVERITY_NOTE, 1};
    case OV2_REASON_TILED:
        return (grade){OV2_SEVERITY_WARNING, 2};
    case OV2_REASON_UNTEXTURED:
        return (grade){OV2_SEVERITY_WARNING, 3};
    case OV2_REASON_DOUBLE_SIDED:
    case OV2_REASON_BURIED:
    case OV2_REASON_GENERATED:
    case OV2_REASON_SAME_LOOK:
    case OV2_REASON_UNDERSIDE:
    case OV2_REASON_SPECK:
    case OV2_REASON_PALETTE:
    case OV2_REASON_UNUSED:
    case OV2_REASON_BAKED:
        assert(false && "that is no reason for an overlap");
    }
    return (grade){usual_severity(run, kind), 0};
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
    grade given = grade_for(review->run, kind, reason);
    assert(row_of_kind(kind) < GRADED_KINDS && given.column < GRADING_REASONS);
    gathered_finding *all = &grader->gathered[row_of_kind(kind)][given.column];
    if (all->triangles.count == 0 || size.area > all->finding.area) {
        all->finding = (ov2_finding){kind, given.severity, reason, .area = size.area,
                                     .place = {size.place.x, size.place.y}};
    }
    add_fixed_point(&all->area, size.area);
    FOR_EACH_METERED (i, items->count, review->run->meter, 2 * LIGHT_WORK) {
        uint32_t triangle = triangle_of(&review->group, key_member(items->items[i]));
        if (!PUSH(review->run->allocator, &all->triangles, triangle)) {
            return false;
        }
    }
    return given.severity != OV2_SEVERITY_ERROR || review->facts.looks_shared ||
           report(review, all);
}

bool ov2_report_gathered(uv_grader *grader) {
    bool ok = true;
    for (int row = 0; row < GRADED_KINDS; row++) {
        for (int column = 0; ok && column < GRADING_REASONS; column++) {
            ok = report(grader->review, &grader->gathered[row][column]);
        }
    }
    return ok;
}

void ov2_free_grader(uv_grader *grader) {
    for (int row = 0; row < GRADED_KINDS; row++) {
        for (int column = 0; column < GRADING_REASONS; column++) {
            ov2_release(grader->review->run->allocator,
                        grader->gathered[row][column].triangles.items);
        }
    }
}
