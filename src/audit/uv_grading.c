#include "audit/uv_grading.h"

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

static int column_of(grade given) {
    switch (given.reason) {
    case OV2_REASON_NONE:
        break;
    case OV2_REASON_TINY:
        return 1;
    case OV2_REASON_TILED:
        return 2;
    case OV2_REASON_UNTEXTURED:
        return 3;
    case OV2_REASON_SPECK:
        return 4;
    case OV2_REASON_PALETTE:
        return 5;
    case OV2_REASON_UNUSED:
        return 6;
    case OV2_REASON_BAKED:
        return given.severity == OV2_SEVERITY_ERROR ? 7 : 8;
    case OV2_REASON_DOUBLE_SIDED:
    case OV2_REASON_BURIED:
    case OV2_REASON_GENERATED:
    case OV2_REASON_SAME_LOOK:
    case OV2_REASON_UNDERSIDE:
        assert(false && "that is no reason for an overlap");
    }
    return 0;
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

static bool gather(uv_grader *grader, ov2_finding_kind kind, covered size, const key_list *items,
                   grade given) {
    const uv_review *review = grader->review;
    assert(row_of_kind(kind) < GRADED_KINDS && column_of(given) < GRADING_REASONS);
    gathered_finding *all = &grader->gathered[row_of_kind(kind)][column_of(given)];
    if (all->triangles.count == 0 || size.area > all->finding.area) {
        all->finding = (ov2_finding){kind, given.severity, given.reason, .area = size.area,
                                     .place = {size.place.x, size.place.y}};
    }
    add_fixed_point(&all->area, size.area);
    FOR_EACH_METERED (i, items->count, review->run->meter, 2 * LIGHT_WORK) {
        uint32_t triangle = triangle_of(&review->group, key_member(items->items[i]));
        if (!PUSH(review->run->allocator, &all->triangles, triangle)) {
            return false;
        }
    }
    return true;
}

static bool hold_speck(uv_grader *grader, ov2_finding_kind kind, covered size,
                       const key_list *items) {
    const audit *run = grader->review->run;
    held_speck speck = {kind, size, grader->speck_items.count, items->count};
    add_fixed_point(&grader->speck_area, size.area);
    return PUSH_METERED(run->allocator, run->meter, &grader->specks, speck) &&
           append_keys(run->allocator, run->meter, &grader->speck_items, items);
}

bool ov2_grade_overlap(uv_grader *grader, ov2_finding_kind kind, covered size,
                       const key_list *items) {
    const uv_review *review = grader->review;
    grade given;
    if (!ov2_find_grade(review, kind, size.area, size.area, items, &given)) {
        return false;
    }
    if (given.reason == OV2_REASON_SPECK) {
        return hold_speck(grader, kind, size, items);
    }
    return gather(grader, kind, size, items, given) &&
           (given.severity != OV2_SEVERITY_ERROR || review->facts.looks_shared ||
            report(review, &grader->gathered[row_of_kind(kind)][column_of(given)]));
}

/* Those that turn out errors stay gathered, since it is their number that is the fault. */
static bool grade_specks(uv_grader *grader) {
    const uv_review *review = grader->review;
    double together = lesser(total_of(grader->speck_area), review->facts.covered_twice);
    bool ok = true;
    for (size_t i = 0; ok && i < grader->specks.count; i++) {
        const held_speck *speck = &grader->specks.items[i];
        key_list items = {grader->speck_items.items + speck->first_item,
                          .count = speck->item_count};
        grade given;
        ok = keep_going(review->run->meter, MEDIUM_WORK) &&
             ov2_find_grade(review, speck->kind, speck->size.area, together, &items, &given) &&
             gather(grader, speck->kind, speck->size, &items, given);
    }
    return ok;
}

bool ov2_report_gathered(uv_grader *grader) {
    bool ok = grade_specks(grader);
    for (int row = 0; row < GRADED_KINDS; row++) {
        for (int column = 0; ok && column < GRADING_REASONS; column++) {
            gathered_finding *all = &grader->gathered[row][column];
            ok = all->triangles.count == 0 || report(grader->review, all);
        }
    }
    return ok;
}

void ov2_free_grader(uv_grader *grader) {
    ov2_release(grader->review->run->allocator, grader->specks.items);
    ov2_release(grader->review->run->allocator, grader->speck_items.items);
    for (int row = 0; row < GRADED_KINDS; row++) {
        for (int column = 0; column < GRADING_REASONS; column++) {
            ov2_release(grader->review->run->allocator,
                        grader->gathered[row][column].triangles.items);
        }
    }
}
