/* What was done and what was left, in the words of the text report and the page. */
#include "report/fix/fix.h"

#include <math.h>
#include <stdlib.h>

static int compare_numbers(uint32_t a, uint32_t b) {
    return (a > b) - (a < b);
}

static int compare_subjects(const ov2_edit *a, const ov2_edit *b) {
    return a->mesh != b->mesh           ? compare_numbers(a->mesh, b->mesh)
           : a->instance != b->instance ? compare_numbers(a->instance, b->instance)
           : a->kind != b->kind         ? compare_numbers(a->kind, b->kind)
                                        : compare_numbers(a->reason, b->reason);
}

static int compare_by_subject(const void *first, const void *second) {
    const ov2_edit *a = first, *b = second;
    return compare_subjects(a, b) ? compare_subjects(a, b)
                                  : compare_numbers(a->finding, b->finding);
}

static int compare_by_finding(const void *first, const void *second) {
    const ov2_edit *a = first, *b = second;
    return a->finding != b->finding ? compare_numbers(a->finding, b->finding)
                                    : compare_subjects(a, b);
}

/* A split shows only as the move that follows it. */
bool sum_up_edits(const ov2_fix *fix, bool by_finding, list *sums) {
    const ov2_edit *edit;
    for (size_t i = 0; fix->done.plan && (edit = ov2_plan_edit(fix->done.plan, i)); i++) {
        if (edit->kind != OV2_EDIT_SPLIT_VERTICES) {
            ov2_edit *copy = list_push(sums, sizeof *copy);
            if (!copy) {
                return false;
            }
            *copy = *edit;
        }
    }
    if (sums->count == 0) {
        return true;
    }
    ov2_edit *all = sums->items, *last = all;
    qsort(all, sums->count, sizeof *all, compare_by_subject);
    for (const ov2_edit *next = all + 1; next < all + sums->count; next++) {
        if (compare_subjects(last, next) || (by_finding && last->finding != next->finding)) {
            *++last = *next;
        } else {
            last->count += next->count;
            last->largest_move = fmax(last->largest_move, next->largest_move);
        }
    }
    sums->count = (size_t)(last - all) + 1;
    qsort(all, sums->count, sizeof *all, compare_by_finding);
    return true;
}

static const char *words_for_reason(ov2_edit_reason reason) {
    switch (reason) {
    case OV2_EDIT_DUPLICATE:
        return "which other faces duplicate";
    case OV2_EDIT_INNER:
        return "between parts that touch";
    case OV2_EDIT_DECAL:
        return "so that the decal wins";
    case OV2_EDIT_LESSER:
        return "as the lesser surface";
    case OV2_EDIT_MAKES_WAY:
        break;
    }
    return "to make way";
}

static void put_vertices(output *out, size_t count) {
    out_format(out, "%zu %s", count, count == 1 ? "vertex" : "vertices");
}

void describe_edit(output *out, const ov2_fix *fix, const ov2_edit *edit) {
    bool deletes = edit->kind == OV2_EDIT_DELETE_FACES;
    out_text(out, deletes ? "deleted " : edit->reason == OV2_EDIT_DECAL ? "lifted " : "moved ");
    if (deletes) {
        out_format(out, "%zu face%s of ", edit->count, plural(edit->count));
    } else if (edit->kind == OV2_EDIT_MOVE_VERTICES) {
        put_vertices(out, edit->count);
        out_text(out, " of ");
    }
    const char *node = instance_name(fix->model, edit->instance);
    const char *mesh = name_at(fix->model->names.meshes, edit->mesh);
    if (edit->kind == OV2_EDIT_MOVE_INSTANCE) {
        put_name(out, "node", node, node_of_instance(fix->model, edit->instance));
    } else {
        put_name(out, "mesh", mesh, edit->mesh);
    }
    if (!deletes) {
        out_text(out, " by ");
        put_length(out, edit->largest_move);
    }
    out_format(out, ", %s", words_for_reason(edit->reason));
}

void describe_plan(output *out, const ov2_fix *fix) {
    const ov2_plan_summary *sum = ov2_plan_summary_of(fix->done.plan);
    bool moves = sum->moved_instances + sum->moved_vertices > 0;
    out_text(out, moves ? "Moved " : "");
    if (sum->moved_instances > 0) {
        out_format(out, "%zu placement%s%s", sum->moved_instances, plural(sum->moved_instances),
                   sum->moved_vertices > 0 ? " and " : "");
    }
    if (sum->moved_vertices > 0) {
        put_vertices(out, sum->moved_vertices);
    }
    if (sum->deleted_faces > 0) {
        out_format(out, "%s %zu face%s", moves ? ", and deleted" : "Deleted", sum->deleted_faces,
                   plural(sum->deleted_faces));
    }
    if (moves) {
        out_text(out, ". The largest move is ");
        put_length(out, sum->largest_move);
        out_text(out, ", of ");
        put_length(out, sum->max_move);
        out_text(out, " allowed");
    }
    out_text(out, moves ? "." : ". Nothing moved.");
}

static const char *words_for_obstacle(ov2_obstacle obstacle, text_style style) {
    switch (obstacle) {
    case OV2_OBSTACLE_FIXED:
        return "this file lets none of its surfaces be changed";
    case OV2_OBSTACLE_TOO_FAR:
        return style.names_flags ? "it needs a larger move than --max-move allows"
                                 : "it needs a larger move than is allowed";
    case OV2_OBSTACLE_TOO_COARSE:
        return "its positions are stored in steps that are too coarse, or at the end of their "
               "range";
    case OV2_OBSTACLE_JOINED:
        return "its surfaces are joined, and moving one would open a crack";
    case OV2_OBSTACLE_CROWDED:
        break;
    }
    return "each move that was tried made another fault";
}

void describe_obstacle(output *out, const ov2_fix *fix, size_t number, text_style style) {
    const ov2_leftover *leftover = leftover_of(fix, number);
    out_format(out, "Left, because %s.",
               leftover ? words_for_obstacle(leftover->obstacle, style)
               : !is_contest(ov2_report_finding(fix->done.verdict->report, number)->kind)
                   ? "it is not a z-fight"
                   : "it showed only when the mended file was read again");
}
