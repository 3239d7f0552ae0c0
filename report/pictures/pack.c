#include "report/pictures/pack.h"

#include "model/sections.h"
#include "report/json_report.h"
#include "report/pictures/labels.h"
#include "report/pictures/packer.h"

#include <stdlib.h>

static void put_offset(packer *state, const char *key, const double *point, drawn_point origin) {
    double offset[3];
    for (size_t axis = 0; axis < 3; axis++) {
        offset[axis] = nearest_float(point[axis] - origin.at[axis]);
    }
    put_json_vector(state->json, key, offset, 3, FLT_DECIMAL_DIG);
}

static void put_faces_to_change(packer *state, const ov2_face_list *part, const uint8_t *sides) {
    size_t count = 0;
    for (size_t i = 0; i < part->face_count; i++) {
        count += sides[i];
    }
    if (count == 0) {
        return;
    }
    put_json_whole(state->json, "toChange", begin_stream(&state->streams, count, 1));
    for (size_t i = 0; i < part->face_count; i++) {
        if (sides[i]) {
            stream_whole(&state->streams, part->faces[i]);
        }
    }
}

/* The OBJ groups that its faces are in. Its label has only the first few. */
static void put_groups(json_writer *json, const ov2_model *loaded, const ov2_face_list *part) {
    const char *last = NULL;
    open_json_array(json, "groups");
    for (size_t i = 0; i < part->face_count; i++) {
        const char *name = section_name_of_face(loaded, part->mesh, part->faces[i]);
        if (name && name != last) {
            put_json_text(json, NULL, last = name);
        }
    }
    close_json_array(json);
}

/* `sides` has one for each face of the part, or is NULL. */
static void put_part(packer *state, const ov2_face_list *part, const uint8_t *sides) {
    json_writer *json = state->json;
    const ov2_model *loaded = state->result->loaded;
    open_json_object(json, NULL);
    put_json_whole(json, "mesh", part->mesh);
    if (part->instance != OV2_NONE) {
        put_json_whole(json, "instance", part->instance);
    }
    put_json_text(json, "name", part_label(loaded, part).text);
    put_json_text(json, "nodeName", node_name(state->result, part));
    put_json_text(json, "meshName", name_at(loaded->names.meshes, part->mesh));
    put_json_text(json, "material", name_at(loaded->names.materials, part->material));
    if (section_names_of(loaded, part->mesh)) {
        put_groups(json, loaded, part);
    }
    put_json_whole(json, "faces", stream_array(&state->streams, part->faces, part->face_count));
    if (sides) {
        put_faces_to_change(state, part, sides);
    }
    close_json_object(json);
}

static void put_contest(packer *state, const ov2_finding *finding) {
    put_offset(state, "normal", finding->normal, (drawn_point){{0}});
    put_json_number(state->json, "gap", finding->distance, 3);
    if (finding->visibility > 0) {
        open_json_object(state->json, "visibility");
        put_json_number(state->json, "area", finding->visibility, FLT_DECIMAL_DIG);
        put_json_text(state->json, "text", area_label(finding->visibility).text);
        close_json_object(state->json);
    }
    put_json_whole(state->json, "regions",
                   begin_stream(&state->streams, 3 * finding->triangle_count, 3));
    for (size_t i = 0; i < 9 * finding->triangle_count; i++) {
        stream_float(&state->streams, finding->triangles[i] - state->origin.at[i % 3]);
    }
}

static void put_finding(packer *state, size_t index) {
    json_writer *json = state->json;
    const ov2_verdict *result = state->result;
    const ov2_finding *finding = ov2_report_finding(result->report, index);
    bool in_space = !is_uv_kind(finding->kind);
    open_json_object(json, NULL);
    put_json_whole(json, "faces", finding->face_count);
    put_json_text(json, "kind", ov2_finding_kind_name(finding->kind));
    put_json_text(json, "severity", ov2_severity_name(finding->severity));
    put_json_text(json, "grade", grade_of(result, index));
    if (is_accepted(result, index)) {
        put_json_text(json, "acceptance", acceptance_label(result, index).text);
    }
    put_json_text(json, "reason",
                  finding->reason == OV2_REASON_NONE ? NULL : ov2_reason_name(finding->reason));
    put_json_text(json, "cause",
                  finding->cause == OV2_CONTEST_NONE ? NULL
                                                     : ov2_contest_cause_name(finding->cause));
    put_json_text(json, "where", parts_label(result->loaded, finding).text);
    put_json_text(json, "measures", measures_label(result, finding).text);
    put_json_text(json, "advice", advice_label(result, finding).text);
    put_offset(state, "place", finding->place, in_space ? state->origin : (drawn_point){{0}});
    if (is_contest(finding->kind)) {
        put_contest(state, finding);
    }
    open_json_array(json, "parts");
    for (size_t i = 0, first = 0; i < finding->list_count;
         first += finding->lists[i++].face_count) {
        put_part(state, &finding->lists[i], finding->sides ? finding->sides + first : NULL);
    }
    close_json_array(json);
    close_json_object(json);
}

static void put_counts(json_writer *json, const ov2_verdict *result) {
    const ov2_summary *sum = ov2_report_summary(result->report);
    open_json_object(json, "counts");
    put_json_whole(json, "faces", sum->faces);
    if (result->options.checks & OV2_CHECK_UV) {
        put_json_whole(json, "overlapping in UV", sum->uv_overlapping_faces);
        put_json_whole(json, "with no UV area", sum->uv_degenerate_faces);
    }
    if (result->options.checks & OV2_CHECK_ZFIGHT) {
        put_json_whole(json, "z-fighting", sum->zfight_faces);
        put_json_whole(json, "back to back", sum->back_to_back_faces);
    }
    close_json_object(json);
}

/* A UV finding is of a mesh wherever it is placed, so the name of any of its nodes should find it.
 */
static void put_placing_nodes(json_writer *json, const ov2_model *loaded) {
    open_json_array(json, "nodes");
    for (size_t i = 0; i < loaded->scene.instance_count; i++) {
        const char *name = instance_name(loaded, i);
        if (name) {
            open_json_array(json, NULL);
            put_json_whole(json, NULL, loaded->scene.instances[i].mesh);
            put_json_text(json, NULL, name);
            close_json_array(json);
        }
    }
    close_json_array(json);
}

static bool put_report(packer *state) {
    put_counts(state->json, state->result);
    put_file_warnings_key(state->json, state->result->loaded);
    if (!pack_remarks(state) || !find_materials_at_fault(state) || !pack_scene(state) ||
        !pack_layouts(state) || !pack_materials(state) || !pack_images(state)) {
        return false;
    }
    put_placing_nodes(state->json, state->result->loaded);
    open_json_array(state->json, "findings");
    for (size_t i = 0; ov2_report_finding(state->result->report, i); i++) {
        put_finding(state, i);
    }
    close_json_array(state->json);
    return true;
}

bool pack_for_viewer(output *out, const ov2_verdict *result, pack_origin *origin,
                     image_shelf *shelf) {
    output text = {0};
    json_writer json = {&text, .compact = true};
    packer state = {result,
                    .streams.out = out,
                    .json = &json,
                    .origin = origin->point,
                    .has_origin = origin->is_set,
                    .shelf = shelf};
    open_json_object(&json, NULL);
    put_json_whole(&json, "version", 1);
    put_json_text(&json, "path", result->path);
    put_json_text(&json, "status", outcome_name(result->status));
    put_json_text(&json, "error", result->report ? NULL : result->why_unchecked);
    bool ok = !result->report || put_report(&state);
    close_json_object(&json);
    ok &= !text.out_of_memory;
    if (ok) {
        out_char(out, '\0');
        out_bytes(out, text.held.items, text.held.count);
    }
    free(text.held.items);
    free_drawing(&state.drawn);
    free(state.material_uses);
    free(state.wanted_images.items);
    shelf->pack_count++;
    *origin = (pack_origin){state.origin, state.has_origin};
    return ok;
}

static bool add_packed(ov2_writer *writer, const ov2_verdict *result) {
    return pack_for_viewer(&writer->out, result, &(pack_origin){0}, &writer->shelf);
}

const report_format viewer_format = {
    .name = "viewer's", .add = add_packed, .holds_one = true, .shows_regions = true};
