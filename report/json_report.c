/* docs/command.md lists the keys. */
#include "report/json_report.h"

#include "model/extent.h"
#include "model/sections.h"
#include "model/warnings.h"
#include "report/members.h"
#include "report/writer.h"

enum {
    DIGITS = 9,
    SHARE_DIGITS = 6
};

void put_json_named(json_writer *json, const char *key, const char *name, uint32_t index) {
    char index_key[32];
    format_text(index_key, sizeof index_key, "%s_index", key);
    put_json_text(json, key, name);
    if (index == OV2_NONE) {
        put_json_null(json, index_key);
    } else {
        put_json_whole(json, index_key, index);
    }
}

static void put_faces(json_writer *json, const ov2_face_list *part, const uint8_t *sides) {
    open_json_array(json, "faces");
    for (size_t i = 0; i < part->face_count; i++) {
        put_json_whole(json, NULL, part->faces[i]);
    }
    close_json_array(json);
    if (sides) {
        open_json_array(json, "sides");
        for (size_t i = 0; i < part->face_count; i++) {
            put_json_whole(json, NULL, sides[i]);
        }
        close_json_array(json);
    }
}

/* An OBJ's groups, each with how many of the part's faces come next and are in it. */
static void put_sections(json_writer *json, const ov2_model *loaded, const ov2_face_list *part) {
    open_json_array(json, "groups");
    for (size_t first = 0, end; first < part->face_count; first = end) {
        const char *name = section_name_of_face(loaded, part->mesh, part->faces[first]);
        end = first + 1;
        while (end < part->face_count &&
               section_name_of_face(loaded, part->mesh, part->faces[end]) == name) {
            end++;
        }
        open_json_object(json, NULL);
        put_json_text(json, "name", name);
        put_json_whole(json, "face_count", end - first);
        close_json_object(json);
    }
    close_json_array(json);
}

static void put_part_names(json_writer *json, const ov2_verdict *result,
                           const ov2_face_list *part) {
    const ov2_model *loaded = result->loaded;
    if (loaded->members) {
        put_json_text(json, "file", member_at(loaded, member_of_mesh(loaded, part->mesh))->name);
    }
    put_json_named(json, "mesh", name_at(loaded->names.meshes, part->mesh), part->mesh);
    put_json_text(json, "node", node_name(result, part));
    if (part->instance != OV2_NONE) {
        put_json_named(json, "instance", instance_name(loaded, part->instance), part->instance);
    }
    put_json_named(json, "material", name_at(loaded->names.materials, part->material),
                   part->material);
    if (section_names_of(loaded, part->mesh)) {
        put_sections(json, loaded, part);
    }
}

static void put_uv_set(json_writer *json, const ov2_model *loaded, uint32_t set) {
    put_json_whole(json, "uv_set", set);
    if (uv_set_name(loaded, set)) {
        put_json_text(json, "uv_set_name", uv_set_name(loaded, set));
    }
}

static void put_contest(json_writer *json, const ov2_verdict *result, const ov2_finding *finding) {
    bool contests = is_contest(finding->kind);
    if (finding->cause != OV2_CONTEST_NONE) {
        put_json_text(json, "cause", ov2_contest_cause_name(finding->cause));
    }
    put_json_number(json, "area", finding->area, DIGITS);
    if (contests) {
        put_json_number(json, "visibility", finding->visibility, DIGITS);
        put_json_number(json, "distance", finding->distance, DIGITS);
    }
    put_json_vector(json, "position", finding->place, 3, DIGITS);
    if (contests) {
        put_json_vector(json, "normal", finding->normal, 3, DIGITS);
    }
    put_json_vector(json, "low", finding->low, 3, DIGITS);
    put_json_vector(json, "high", finding->high, 3, DIGITS);
    if (contests && result->options.camera.near_plane > 0) {
        put_json_number(json, "flickers_from", finding->flickers_from, DIGITS);
        put_json_number(json, "cure", finding->cure, DIGITS);
    }
}

static void put_uv_measures(json_writer *json, const ov2_verdict *result,
                            const ov2_finding *finding) {
    put_uv_set(json, result->loaded, finding->uv_set);
    if (finding->uv_group != OV2_NONE) {
        put_json_whole(json, "uv_group", finding->uv_group);
    }
    if (finding->island_count > 0) {
        put_json_whole(json, "island_count", finding->island_count);
    }
    if (is_sized_by_area(finding->kind)) {
        put_json_number(json, "texels", finding->area, DIGITS);
    }
    if (finding->kind == OV2_FINDING_UV_PADDING) {
        put_json_number(json, "distance", finding->distance, DIGITS);
        if (finding->passing_resolution) {
            put_json_whole(json, "passing_resolution", finding->passing_resolution);
        } else {
            put_json_null(json, "passing_resolution");
        }
    }
    if (finding->kind != OV2_FINDING_UV_MISSING) {
        put_json_vector(json, "uv", finding->place, 2, DIGITS);
        put_json_vector(json, "low", finding->low, 2, DIGITS);
        put_json_vector(json, "high", finding->high, 2, DIGITS);
    }
}

static void put_rule(json_writer *json, const rule_note *rule) {
    open_json_object(json, "rule");
    put_json_whole(json, "number", rule->number);
    put_json_whole(json, "line", rule->line);
    if (rule->why) {
        put_json_text(json, "why", rule->why);
    }
    close_json_object(json);
}

void put_finding_keys(json_writer *json, const ov2_verdict *result, size_t number,
                      bool with_faces) {
    const ov2_finding *finding = ov2_report_finding(result->report, number);
    put_json_text(json, "kind", ov2_finding_kind_name(finding->kind));
    put_json_text(json, "severity", ov2_severity_name(finding->severity));
    if (finding->reason != OV2_REASON_NONE) {
        put_json_text(json, "reason", ov2_reason_name(finding->reason));
    }
    if (finding->material_variant > 0) {
        put_json_named(json, "material_variant", material_variant_name(result->loaded, finding),
                       finding->material_variant - 1);
    }
    if (is_accepted(result, number)) {
        put_json_flag(json, "accepted", true);
    }
    if (rule_for(result, number)) {
        put_rule(json, rule_for(result, number));
    }
    (is_uv_kind(finding->kind) ? put_uv_measures : put_contest)(json, result, finding);
    put_json_text(json, "advice", finding->advice);
    put_json_whole(json, "face_count", finding->face_count);
    open_json_array(json, "parts");
    const uint8_t *sides = finding->sides;
    for (size_t i = 0; i < finding->list_count; i++) {
        open_json_object(json, NULL);
        put_part_names(json, result, &finding->lists[i]);
        if (with_faces) {
            put_faces(json, &finding->lists[i], sides);
        }
        close_json_object(json);
        sides = sides ? sides + finding->lists[i].face_count : NULL;
    }
    close_json_array(json);
}

static void put_group(json_writer *json, const ov2_model *loaded, const ov2_uv_group *group) {
    open_json_object(json, NULL);
    put_uv_set(json, loaded, group->uv_set);
    put_json_named(json, "mesh", name_at(loaded->names.meshes, group->mesh), group->mesh);
    put_json_named(json, "material", name_at(loaded->names.materials, group->material),
                   group->material);
    open_json_array(json, "resolution");
    put_json_whole(json, NULL, group->resolution[0]);
    put_json_whole(json, NULL, group->resolution[1]);
    close_json_array(json);
    put_json_whole(json, "face_count", group->face_count);
    put_json_whole(json, "island_count", group->island_count);
    put_json_number(json, "texels", group->covered, DIGITS);
    put_json_number(json, "texels_twice", group->covered_twice, DIGITS);
    put_json_number(json, "share_twice", share_covered_twice(group), SHARE_DIGITS);
    put_json_flag(json, "looks_shared", group->looks_shared);
    if (group->material_variant > 0) {
        put_json_whole(json, "material_variant_index", group->material_variant - 1);
    }
    if (group->baked_image != OV2_NONE) {
        put_json_flag(json, "baked", true);
    }
    close_json_object(json);
}

void put_file_warnings_key(json_writer *json, const ov2_model *loaded) {
    if (!loaded->warnings) {
        return;
    }
    open_json_array(json, "file_warnings");
    for (const model_warning *one = loaded->warnings; one; one = one->next) {
        open_json_object(json, NULL);
        put_json_text(json, "message", one->message);
        put_json_whole(json, "more", one->more);
        close_json_object(json);
    }
    close_json_array(json);
}

static const char *omission_name(omission_reason reason) {
    switch (reason) {
    case OMITTED_COLLISION:
        return "collision";
    case OMITTED_NOT_DRAWN:
        return "not-drawn";
    case OMITTED_BY_PATTERN:
        break;
    }
    return "pattern";
}

static void put_omissions(json_writer *json, const ov2_model *loaded, line_breaks breaks) {
    if (loaded->warnings) {
        put_json_gap(json, breaks.key);
        put_file_warnings_key(json, loaded);
    }
    if (loaded->omission_count > 0) {
        put_json_gap(json, breaks.key);
        open_json_array(json, "left_out");
        for (size_t i = 0; i < loaded->omission_count; i++) {
            const omission *one = &loaded->omissions[i];
            open_json_object(json, NULL);
            put_json_text(json, "name", one->name);
            put_json_text(json, "reason", omission_name(one->reason));
            close_json_object(json);
        }
        close_json_array(json);
    }
    if (loaded->objects_with_levels > 0) {
        put_json_gap(json, breaks.key);
        put_json_whole(json, "objects_with_levels", loaded->objects_with_levels);
    }
    if (loaded->header_unit > 0) {
        put_json_gap(json, breaks.key);
        put_json_number(json, "header_unit", loaded->header_unit, DIGITS);
    }
    if (loaded->other_scenes > 0) {
        put_json_gap(json, breaks.key);
        put_json_whole(json, "other_scenes", loaded->other_scenes);
    }
    if (loaded->hidden_nodes > 0) {
        put_json_gap(json, breaks.key);
        put_json_whole(json, "hidden_nodes", loaded->hidden_nodes);
    }
}

static void put_counts(json_writer *json, const ov2_summary *summary, uint32_t checks) {
    put_json_whole(json, "faces", summary->faces);
    if (checks & OV2_CHECK_UV) {
        put_json_whole(json, "uv_overlapping_faces", summary->uv_overlapping_faces);
        put_json_whole(json, "uv_degenerate_faces", summary->uv_degenerate_faces);
    }
    if (checks & OV2_CHECK_ZFIGHT) {
        put_json_whole(json, "zfight_faces", summary->zfight_faces);
        put_json_whole(json, "back_to_back_faces", summary->back_to_back_faces);
    }
    put_json_whole(json, "errors", summary->errors);
    put_json_whole(json, "warnings", summary->warnings);
    put_json_whole(json, "notes", summary->notes);
}

static void put_sources(json_writer *json, const ov2_verdict *result, line_breaks breaks) {
    if (result->loaded->members) {
        put_json_gap(json, breaks.key);
        open_json_array(json, "together");
        for (size_t i = 0; i < count_members(result->loaded); i++) {
            put_json_text(json, NULL, member_at(result->loaded, i)->name);
        }
        close_json_array(json);
    }
    if (result->settings_file) {
        put_json_gap(json, breaks.key);
        open_json_object(json, "settings");
        put_json_text(json, "path", result->settings_file);
        put_json_whole(json, "accepted", result->ruled_count);
        close_json_object(json);
    }
}

static bool put_scene(json_writer *json, const ov2_scene *scene, line_breaks breaks) {
    scene_extent extent;
    if (!extent_of_scene(scene, &extent)) {
        return false;
    }
    put_json_gap(json, breaks.key);
    open_json_object(json, "scene");
    put_json_whole(json, "placed_faces", extent.placed_faces);
    put_json_vector(json, "low", extent.low, 3, 0);
    put_json_vector(json, "high", extent.high, 3, 0);
    close_json_object(json);
    return true;
}

static bool put_checked(json_writer *json, const ov2_verdict *result, line_breaks breaks) {
    put_sources(json, result, breaks);
    put_json_gap(json, breaks.key);
    open_json_object(json, "summary");
    put_counts(json, ov2_report_summary(result->report), result->options.checks);
    close_json_object(json);
    if ((result->options.checks & OV2_CHECK_ZFIGHT) &&
        !put_scene(json, &result->loaded->scene, breaks)) {
        return false;
    }
    if (result->accepted) {
        put_json_gap(json, breaks.key);
        open_json_object(json, "baseline");
        put_json_whole(json, "accepted", result->accepted_count);
        put_json_whole(json, "unmatched", result->unmatched_count);
        close_json_object(json);
    }
    put_omissions(json, result->loaded, breaks);
    if (result->options.checks & OV2_CHECK_UV) {
        put_json_gap(json, breaks.key);
        open_json_array(json, "uv_groups");
        const ov2_uv_group *group;
        for (size_t i = 0; (group = ov2_report_uv_group(result->report, i)); i++) {
            put_json_gap(json, breaks.item);
            put_group(json, result->loaded, group);
        }
        close_json_array(json);
    }
    put_json_gap(json, breaks.key);
    open_json_array(json, "findings");
    for (size_t i = 0; ov2_report_finding(result->report, i); i++) {
        put_json_gap(json, breaks.item);
        open_json_object(json, NULL);
        put_finding_keys(json, result, i, true);
        close_json_object(json);
    }
    close_json_array(json);
    return true;
}

static void put_unchecked(json_writer *json, const ov2_verdict *result) {
    put_json_text(json, result->status == OV2_OUTCOME_SKIPPED ? "reason" : "error",
                  result->why_unchecked);
    open_json_object(json, "summary");
    close_json_object(json);
    open_json_array(json, "findings");
    close_json_array(json);
}

bool put_model_keys(json_writer *json, const ov2_verdict *result, line_breaks breaks) {
    put_json_text(json, "path", result->path);
    put_json_text(json, "status", outcome_name(result->status));
    if (!result->report) {
        put_unchecked(json, result);
    } else if (!put_checked(json, result, breaks)) {
        return false;
    }
    return true;
}

static bool put_model(json_writer *json, const ov2_verdict *result, line_breaks breaks) {
    open_json_object(json, NULL);
    bool whole = put_model_keys(json, result, breaks);
    close_json_object(json);
    return whole;
}

void open_json_document(json_writer *json) {
    open_json_object(json, NULL);
    put_json_whole(json, "schema_version", 1);
    put_json_gap(json, "\n ");
    open_json_array(json, "files");
}

static void begin_document(ov2_writer *writer) {
    open_json_document(&writer->json);
}

static bool add_to_document(ov2_writer *writer, const ov2_verdict *result) {
    put_json_gap(&writer->json, "\n  ");
    return put_model(&writer->json, result, DOCUMENT_BREAKS);
}

static bool end_document(ov2_writer *writer) {
    close_json_array(&writer->json);
    close_json_object(&writer->json);
    out_char(&writer->out, '\n');
    return true;
}

static bool add_line(ov2_writer *writer, const ov2_verdict *result) {
    bool whole = put_model(&(json_writer){.out = &writer->out}, result, ONE_LINE_BREAKS);
    out_char(&writer->out, '\n');
    return whole;
}

const report_format json_format = {
    .name = "JSON", .begin = begin_document, .add = add_to_document, .end = end_document};
const report_format json_lines_format = {.name = "JSON Lines", .add = add_line};
