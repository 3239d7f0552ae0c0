/* docs/command.md lists the keys. */
#include "cli/escape.h"
#include "cli/report.h"

static void put_named(FILE *out, const char *key, const char *const *names, uint32_t index) {
    fprintf(out, "\"%s\": ", key);
    put_json_string(out, name_at(names, index));
    if (index == OV2_NONE) {
        fprintf(out, ", \"%s_index\": null, ", key);
    } else {
        fprintf(out, ", \"%s_index\": %u, ", key, (unsigned)index);
    }
}

static void put_part(FILE *out, const model *loaded, const ov2_face_list *list) {
    fputc('{', out);
    put_named(out, "mesh", loaded->mesh_names, list->mesh);
    if (list->instance != OV2_NONE) {
        put_named(out, "instance", loaded->instance_names, list->instance);
    }
    put_named(out, "material", loaded->material_names, list->material);
    fputs("\"faces\": [", out);
    for (size_t i = 0; i < list->face_count; i++) {
        fprintf(out, i ? ", %u" : "%u", (unsigned)list->faces[i]);
    }
    fputs("]}", out);
}

static void put_measures(FILE *out, const ov2_finding *finding) {
    const double *place = finding->place;
    if (finding->uv_set == OV2_NONE) {
        fprintf(out, ", \"area\": %.9g, \"distance\": %.9g, \"position\": [%.9g, %.9g, %.9g]",
                finding->area, finding->distance, place[0], place[1], place[2]);
        return;
    }
    fprintf(out, ", \"uv_set\": %u", (unsigned)finding->uv_set);
    if (finding->island_count > 0) {
        fprintf(out, ", \"islands\": %zu, \"texels\": %.9g", finding->island_count, finding->area);
    }
    if (finding->kind != OV2_FINDING_UV_MISSING) {
        fprintf(out, ", \"uv\": [%.9g, %.9g]", place[0], place[1]);
    }
}

static void put_finding(FILE *out, const model *loaded, const ov2_finding *finding) {
    fprintf(out, "{\"kind\": \"%s\", \"severity\": \"%s\"", ov2_finding_kind_name(finding->kind),
            ov2_severity_name(finding->severity));
    if (finding->reason != OV2_REASON_NONE) {
        fprintf(out, ", \"reason\": \"%s\"", ov2_reason_name(finding->reason));
    }
    put_measures(out, finding);
    fprintf(out, ", \"face_count\": %zu, \"parts\": [", finding->face_count);
    for (size_t i = 0; i < finding->list_count; i++) {
        fputs(i ? ", " : "", out);
        put_part(out, loaded, &finding->lists[i]);
    }
    fputs("]}", out);
}

static void put_summary(FILE *out, const ov2_summary *summary, uint32_t checks) {
    fprintf(out, "{\"faces\": %zu", summary->faces);
    if (checks & OV2_CHECK_UV) {
        fprintf(out, ", \"uv_overlapping_faces\": %zu, \"uv_degenerate_faces\": %zu",
                summary->uv_overlapping_faces, summary->uv_degenerate_faces);
    }
    if (checks & OV2_CHECK_ZFIGHT) {
        fprintf(out, ", \"zfight_faces\": %zu, \"back_to_back_faces\": %zu", summary->zfight_faces,
                summary->back_to_back_faces);
    }
    fprintf(out, ", \"errors\": %zu, \"warnings\": %zu, \"notes\": %zu}", summary->errors,
            summary->warnings, summary->notes);
}

void print_json_report(FILE *out, const file_result *result, bool one_line) {
    fputs("{\"path\": ", out);
    put_json_string(out, result->path);
    if (!result->report) {
        fputs(", \"status\": \"unreadable\", \"error\": ", out);
        put_json_string(out, result->error.message);
        fputs(", \"summary\": {}, \"findings\": []}", out);
        return;
    }
    const char *next_key = one_line ? ", " : ",\n   ";
    const ov2_summary *summary = ov2_report_summary(result->report);
    fprintf(out, ", \"status\": \"%s\"%s\"summary\": ",
            result->status == FILE_FAILED ? "failed" : "passed", next_key);
    put_summary(out, summary, result->options->checks);
    fprintf(out, "%s\"findings\": [", next_key);
    const ov2_finding *finding;
    for (size_t i = 0; (finding = ov2_report_finding(result->report, i)); i++) {
        fprintf(out, "%s%s", i ? "," : "", one_line ? "" : "\n    ");
        put_finding(out, &result->loaded, finding);
    }
    fputs("]}", out);
}
