/* Grades overlaps, folds and stacks. Each error is a finding, to be mended on its own. A group's
 * warnings and notes are gathered into one finding for each kind and reason, as they mostly have
 * one cause. */
#ifndef OV2_AUDIT_UV_GRADING_H
#define OV2_AUDIT_UV_GRADING_H

#include "audit/uv_review.h"

enum {
    GRADED_KINDS = 3,   /* see row_of_kind */
    GRADING_REASONS = 9 /* see column_of */
};

typedef struct gathered_finding {
    ov2_finding finding; /* the largest so far */
    fixed_point_sum area;
    key_list triangles;
} gathered_finding;

/* A fault that is a speck by itself. */
typedef struct held_speck {
    ov2_finding_kind kind;
    covered size;
    size_t first_item, item_count;
} held_speck;

/* Zero it and set the review. */
typedef struct uv_grader {
    const uv_review *review;
    gathered_finding gathered[GRADED_KINDS][GRADING_REASONS];
    /* Specks add up, so they wait until all are known. */
    LIST(held_speck) specks;
    key_list speck_items;
    fixed_point_sum speck_area;
} uv_grader;

typedef struct grade {
    ov2_severity severity;
    ov2_reason reason;
} grade;

/* In both, the items are keys of (layer, item). The first is in uv_reasons.c; it takes the fault
 * for a speck only if `speck_area`, its own or that of all the group's specks, is small. */
bool ov2_find_grade(const uv_review *review, ov2_finding_kind kind, double area, double speck_area,
                    const key_list *items, grade *given);
bool ov2_grade_overlap(uv_grader *grader, ov2_finding_kind kind, covered size,
                       const key_list *items);

bool ov2_report_gathered(uv_grader *grader);
void ov2_free_grader(uv_grader *grader);

#endif
