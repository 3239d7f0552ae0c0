/* The z-fight report of the mended model, with what was done under "fix". docs/fix.md lists the
 * keys. */
#include "report/fix/fix.h"
#include "report/json_report.h"

enum {
    DIGITS = 9
};

static void put_numbers(json_writer *json, const char *key, const uint32_t *numbers, size_t count) {
    if (numbers) {
        open_json_array(json, key);
        for (size_t i = 0; i < count; i++) {
            put_json_whole(json, NULL, numbers[i]);
        }
        close_json_array(json);
    }
}

static void put_edit(json_writer *json, const ov2_model *model, const ov2_edit *edit) {
    open_json_object(json, NULL);
    put_json_text(json, "kind", ov2_edit_kind_name(edit->kind));
    put_json_text(json, "reason", ov2_edit_reason_name(edit->reason));
    put_json_whole(json, "finding", edit->finding);
    put_json_named(json, "mesh", name_at(model->names.meshes, edit->mesh), edit->mesh);
    if (edit->kind == OV2_EDIT_MOVE_INSTANCE) {
        put_json_named(json, "instance", instance_name(model, edit->instance), edit->instance);
        put_json_vector(json, "move", edit->move, 3, DIGITS);
    }
    put_numbers(json, "faces", edit->faces, edit->count);
    if (edit->vertices) {
        put_json_whole(json, "vertex_count", edit->count);
    }
    put_json_number(json, "largest_move", edit->largest_move, DIGITS);
    close_json_object(json);
}

static void put_findings(json_writer *json, const ov2_fix *fix, line_breaks breaks) {
    put_json_gap(json, breaks.key);
    open_json_array(json, "findings");
    for (size_t i = 0; i < count_findings(fix->before); i++) {
        const fate *one = &fix->fates[i];
        if (one->failed) {
            put_json_gap(json, breaks.item);
            open_json_object(json, NULL);
            put_json_whole(json, "number", i);
            put_json_flag(json, "mended", !one->is_left);
            if (one->is_left && one->leftover) {
                put_json_text(json, "obstacle", ov2_obstacle_name(one->leftover->obstacle));
            }
            put_finding_keys(json, fix->before, i, false);
            close_json_object(json);
        }
    }
    close_json_array(json);
}

static void put_files(json_writer *json, const ov2_fix *fix) {
    const list *stranded = &fix->done.files.stranded;
    open_json_array(json, "outputs");
    for (size_t i = 0; i < fix->output_count; i++) {
        put_json_text(json, NULL, fix->outputs[i].path);
    }
    close_json_array(json);
    if (stranded->count > 0) {
        open_json_array(json, "stranded");
        for (size_t i = 0; i < stranded->count; i++) {
            put_json_text(json, NULL, ((const char **)stranded->items)[i]);
        }
        close_json_array(json);
    }
}

static void put_fix(json_writer *json, const ov2_fix *fix, line_breaks breaks) {
    const ov2_plan *plan = fix->done.plan;
    ov2_plan_summary sum = plan ? *ov2_plan_summary_of(plan) : (ov2_plan_summary){0};
    put_json_gap(json, breaks.key);
    open_json_object(json, "fix");
    put_json_text(json, "model", fix->before->path);
    put_json_flag(json, "dry_run", fix->dry_run);
    put_files(json, fix);
    put_json_gap(json, breaks.key);
    put_json_whole(json, "mended", fix->mended_count);
    put_json_whole(json, "left", fix->left_count);
    put_json_whole(json, "moved_vertices", sum.moved_vertices);
    put_json_whole(json, "moved_instances", sum.moved_instances);
    put_json_whole(json, "deleted_faces", sum.deleted_faces);
    put_json_number(json, "largest_move", sum.largest_move, DIGITS);
    if (plan) {
        put_json_number(json, "max_move", sum.max_move, DIGITS);
    }
    put_findings(json, fix, breaks);
    put_json_gap(json, breaks.key);
    open_json_array(json, "edits");
    for (size_t i = 0; i < sum.edits; i++) {
        put_json_gap(json, breaks.item);
        put_edit(json, fix->model, ov2_plan_edit(plan, i));
    }
    close_json_array(json);
    close_json_object(json);
}

bool put_fix_json(output *out, const ov2_fix *fix, bool on_one_line) {
    json_writer json = {.out = out};
    line_breaks breaks = on_one_line ? ONE_LINE_BREAKS : DOCUMENT_BREAKS;
    if (!on_one_line) {
        open_json_document(&json);
        put_json_gap(&json, "\n  ");
    }
    open_json_object(&json, NULL);
    if (!put_model_keys(&json, fix->done.verdict, breaks)) {
        return false;
    }
    put_fix(&json, fix, breaks);
    close_json_object(&json);
    if (!on_one_line) {
        close_json_array(&json);
        close_json_object(&json);
    }
    out_char(out, '\n');
    return true;
}
