/* The report for people: a verdict, then the worst few findings of each kind. */
#include "cli/escape.h"
#include "cli/report.h"

#include <math.h>
#include <string.h>

enum {
    MOST_FINDINGS = 8,
    MOST_OF_A_KIND = 3, /* of errors; of the rest, one */
    MOST_PARTS = 3,
    MOST_RANGES = 5,
    LONGEST_NAME = 64
};

static const char indent[] = "           ";

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

static void put_coloured(FILE *out, text_style style, const char *colour, const char *text) {
    if (style.colour) {
        fprintf(out, "\033[%sm%s\033[0m", colour, text);
    } else {
        fputs(text, out);
    }
}

/* Three digits, but never an exponent for a large number. */
static void put_size(FILE *out, double size, const char *unit) {
    fprintf(out, size >= 100 && size < 1e15 ? "%.0f %s" : "%.3g %s", size, unit);
}

static void put_area(FILE *out, double square_metres) {
    if (square_metres >= 0.01) {
        put_size(out, square_metres, "m²");
    } else if (square_metres >= 1e-4) {
        put_size(out, square_metres * 1e4, "cm²");
    } else {
        put_size(out, square_metres * 1e6, "mm²");
    }
}

/* Rounding noise would print as 1e-17. */
static double tidy(double coordinate) {
    return round(coordinate * 1e6) / 1e6 + 0.0;
}

static void describe_contest(FILE *out, const ov2_finding *finding) {
    const double *place = finding->place;
    put_area(out, finding->area);
    fprintf(out, " at (%.6g, %.6g, %.6g), ", tidy(place[0]), tidy(place[1]), tidy(place[2]));
    if (finding->distance < 1e-9) {
        fputs("in one plane", out);
    } else {
        put_size(out, finding->distance * 1000, "mm apart");
    }
}

static void describe(FILE *out, const ov2_finding *finding) {
    size_t faces = finding->face_count, islands = finding->island_count;
    switch (finding->kind) {
    case OV2_FINDING_ZFIGHT:
    case OV2_FINDING_BACK_TO_BACK:
        describe_contest(out, finding);
        return;
    case OV2_FINDING_UV_MISSING:
        fprintf(out, "%zu face%s with no UVs in set %u", faces, plural(faces),
                (unsigned)finding->uv_set);
        return;
    case OV2_FINDING_UV_DEGENERATE:
        fprintf(out, "%zu face%s with no UV area%s", faces, plural(faces),
                faces > 1 ? ", the first" : "");
        break;
    case OV2_FINDING_UV_PADDING:
    case OV2_FINDING_UV_RANGE:
    case OV2_FINDING_UV_FLIPPED:
        fprintf(out, "%zu face%s", faces, plural(faces));
        break;
    case OV2_FINDING_UV_OVERLAP:
        fprintf(out, "%zu islands share ", islands);
        break;
    case OV2_FINDING_UV_FOLD:
        fprintf(out, islands > 1 ? "%zu stacked islands each fold over " : "%zu island folds over ",
                islands);
        break;
    case OV2_FINDING_UV_STACK:
        fprintf(out, islands > 1 ? "%zu islands coincide on " : "%zu island is mirrored on ",
                islands);
        break;
    }
    if (islands > 0) {
        put_size(out, finding->area, "texels");
    }
    fprintf(out, " at UV (%.5g, %.5g)", tidy(finding->place[0]), tidy(finding->place[1]));
    if (finding->uv_set > 0) {
        fprintf(out, " in set %u", (unsigned)finding->uv_set);
    }
}

static const char *advice_on(const ov2_finding *finding) {
    switch (finding->reason) {
    case OV2_REASON_TINY:
        return "Too small to see.";
    case OV2_REASON_TILED:
        return "An island spans several tiles: fine for a tiling texture, not for a bake.";
    case OV2_REASON_UNTEXTURED:
        return "The material has no texture: this matters once it gets one, or a bake.";
    case OV2_REASON_DOUBLE_SIDED:
        return "Double-sided, so this flickers if it can be seen: cull back faces, or delete one.";
    case OV2_REASON_BURIED:
        return "Buried inside solids, where no camera goes.";
    case OV2_REASON_GENERATED:
        return "There is no second UV set, so the engine may generate its own.";
    case OV2_REASON_NONE:
        break;
    }
    static const char *const usual[] = {
        [OV2_FINDING_UV_OVERLAP] = "Move the islands apart, or repack.",
        [OV2_FINDING_UV_FOLD] = "Relax the island, or cut a seam and unwrap again.",
        [OV2_FINDING_UV_STACK] = "Usually deliberate. Move the copies by one tile before baking.",
        [OV2_FINDING_UV_DEGENERATE] = "Fine for a flat colour; a texture will streak.",
        [OV2_FINDING_UV_MISSING] = "Unwrap them, or check that the export includes UVs.",
        [OV2_FINDING_UV_PADDING] = "Repack with more margin, or raise the resolution.",
        [OV2_FINDING_UV_RANGE] = "Fine for a tiling texture, not for a bake.",
        [OV2_FINDING_UV_FLIPPED] = "Usually deliberate. Text will read backwards.",
        [OV2_FINDING_ZFIGHT] = "This flickers if it can be seen: delete one surface, or part them.",
        [OV2_FINDING_BACK_TO_BACK] = "Harmless while back faces are culled."};
    return usual[finding->kind];
}

static void put_name(FILE *out, const char *what, const char *name, uint32_t index) {
    if (name && *name) {
        fprintf(out, "%s \"", what);
        put_for_terminal(out, name, LONGEST_NAME);
        fputc('"', out);
    } else {
        fprintf(out, "%s %u", what, (unsigned)index);
    }
}

static void put_faces(FILE *out, const ov2_face_list *list) {
    fprintf(out, ": face%s ", plural(list->face_count));
    size_t at = 0;
    for (int ranges = 0; at < list->face_count && ranges < MOST_RANGES; ranges++, at++) {
        uint32_t first = list->faces[at];
        while (at + 1 < list->face_count && list->faces[at + 1] == list->faces[at] + 1) {
            at++;
        }
        fprintf(out, ranges ? ", %u" : "%u", (unsigned)first);
        if (list->faces[at] > first) {
            fprintf(out, "-%u", (unsigned)list->faces[at]);
        }
    }
    if (at < list->face_count) {
        fprintf(out, " and %zu more", list->face_count - at);
    }
}

/* A mesh with no name is easier to find by a node that places it. */
static uint32_t instance_to_name(const model *loaded, const ov2_face_list *list) {
    const char *mesh = name_at(loaded->mesh_names, list->mesh);
    if (list->instance != OV2_NONE) {
        const char *name = name_at(loaded->instance_names, list->instance);
        bool few_instances = loaded->scene.instance_count <= loaded->scene.mesh_count;
        bool says_nothing = name ? mesh && !strcmp(mesh, name) : few_instances;
        return says_nothing ? OV2_NONE : list->instance;
    }
    for (uint32_t i = 0; !mesh && i < loaded->scene.instance_count; i++) {
        if (loaded->scene.instances[i].mesh == list->mesh && name_at(loaded->instance_names, i)) {
            return i;
        }
    }
    return OV2_NONE;
}

static void put_part(FILE *out, const model *loaded, const ov2_face_list *list) {
    uint32_t instance = instance_to_name(loaded, list);
    fputs(indent, out);
    put_name(out, "mesh", name_at(loaded->mesh_names, list->mesh), list->mesh);
    if (instance != OV2_NONE) {
        put_name(out, " in node", name_at(loaded->instance_names, instance), instance);
    }
    if (list->material != OV2_NONE) {
        put_name(out, ", material", name_at(loaded->material_names, list->material),
                 list->material);
    }
    put_faces(out, list);
    fputc('\n', out);
}

static void put_finding(FILE *out, const model *loaded, const ov2_finding *finding,
                        text_style style) {
    static const char *const colours[] = {"36", "1;33", "1;31"};
    const char *severity = ov2_severity_name(finding->severity);
    fputs("  ", out);
    put_coloured(out, style, colours[finding->severity], severity);
    fprintf(out, "%*s%s: ", 9 - (int)strlen(severity), "", ov2_finding_kind_name(finding->kind));
    describe(out, finding);
    fputc('\n', out);
    size_t faces_left = finding->face_count;
    for (size_t i = 0; i < finding->list_count; i++) {
        if (i == MOST_PARTS && finding->list_count > i + 1 && !style.every_finding) {
            fprintf(out, "%sand %zu faces in %zu more parts\n", indent, faces_left,
                    finding->list_count - i);
            break;
        }
        put_part(out, loaded, &finding->lists[i]);
        faces_left -= finding->lists[i].face_count;
    }
}

static void put_verdict(FILE *out, const file_result *result, text_style style) {
    const ov2_summary *sum = ov2_report_summary(result->report);
    put_for_terminal(out, result->path, SIZE_MAX);
    fputs(": ", out);
    bool failed = result->status == FILE_FAILED;
    put_coloured(out, style, failed ? "1;31" : "1;32", failed ? "FAILED" : "passed");
    fprintf(out, ", %zu error%s, %zu warning%s, %zu note%s\n", sum->errors, plural(sum->errors),
            sum->warnings, plural(sum->warnings), sum->notes, plural(sum->notes));
    fprintf(out, "  %zu face%s", sum->faces, plural(sum->faces));
    if (result->options->checks & OV2_CHECK_UV) {
        fprintf(out, "; UV at %u px: %zu overlapping, %zu with no area",
                (unsigned)result->options->resolution, sum->uv_overlapping_faces,
                sum->uv_degenerate_faces);
    }
    if (result->options->checks & OV2_CHECK_ZFIGHT) {
        fprintf(out, "; 3D: %zu z-fighting, %zu back to back", sum->zfight_faces,
                sum->back_to_back_faces);
    }
    fputc('\n', out);
}

/* Findings from `first` on that share its severity and kind end here. */
static size_t end_of_kind(const ov2_report *report, size_t first) {
    const ov2_finding *lead = ov2_report_finding(report, first), *next;
    size_t end = first + 1;
    while ((next = ov2_report_finding(report, end)) && next->kind == lead->kind &&
           next->severity == lead->severity) {
        end++;
    }
    return end;
}

/* Returns how many it showed. */
static size_t put_kind(FILE *out, const file_result *result, text_style style, size_t first,
                       size_t count, size_t most) {
    const ov2_finding *lead = ov2_report_finding(result->report, first);
    size_t shown = 0;
    for (const char *advised = NULL; shown < count && shown < most; shown++) {
        const ov2_finding *finding = ov2_report_finding(result->report, first + shown);
        put_finding(out, &result->loaded, finding, style);
        if (advice_on(finding) != advised) {
            advised = advice_on(finding);
            fputs(indent, out);
            put_coloured(out, style, "2", advised);
            fputc('\n', out);
        }
    }
    if (shown < count) {
        fprintf(out, "  ...      %zu %s%s %s%s\n", count - shown, shown ? "more " : "",
                ov2_finding_kind_name(lead->kind), ov2_severity_name(lead->severity),
                plural(count - shown));
    }
    return shown;
}

void print_text_report(FILE *out, const file_result *result, text_style style) {
    put_verdict(out, result, style);
    size_t shown = 0, first = 0;
    for (const ov2_finding *lead; (lead = ov2_report_finding(result->report, first));) {
        size_t end = end_of_kind(result->report, first);
        size_t most = lead->severity == OV2_SEVERITY_ERROR ? MOST_OF_A_KIND : 1;
        most = most + shown > MOST_FINDINGS ? MOST_FINDINGS - shown : most;
        fputs(first == 0 ? "\n" : "", out);
        shown +=
            put_kind(out, result, style, first, end - first, style.every_finding ? SIZE_MAX : most);
        first = end;
    }
    if (shown < first) {
        fputs("  --all lists every finding, and --json every face.\n", out);
    }
}
