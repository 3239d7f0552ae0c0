#include "cli/text/finding.h"

#include "cli/text/words.h"

#include <math.h>
#include <string.h>

enum {
    MOST_PARTS = 3,
    MOST_RANGES = 5
};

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
        put_length(out, finding->distance);
        fputs(" apart", out);
    }
}

static void describe_uv_fault(FILE *out, const ov2_finding *finding) {
    size_t faces = finding->face_count, islands = finding->island_count;
    const char *first = faces > 1 ? ", one" : "";
    switch (finding->kind) {
    case OV2_FINDING_UV_OVERLAP:
        fprintf(out, islands > 1 ? "%zu islands share " : "%zu island covers twice ", islands);
        break;
    case OV2_FINDING_UV_FOLD:
        fprintf(out, islands > 1 ? "%zu islands fold over " : "%zu island folds over ", islands);
        break;
    case OV2_FINDING_UV_STACK:
        fprintf(out, islands > 1 ? "%zu islands coincide on " : "%zu island is mirrored on ",
                islands);
        break;
    case OV2_FINDING_UV_PADDING:
        fprintf(out, "%zu islands are too close, and ", islands);
        if (finding->distance > 0) {
            fprintf(out, "only %.3g texels apart", finding->distance);
        } else {
            fputs("touch", out);
        }
        return;
    case OV2_FINDING_UV_RANGE:
        fprintf(out, "%zu face%s outside the 0-1 square or %s UDIM tile%s", faces, plural(faces),
                faces > 1 ? "their" : "its", first);
        return;
    case OV2_FINDING_UV_FLIPPED:
        fprintf(out, "%zu mirrored face%s%s", faces, plural(faces), first);
        return;
    default:
        fprintf(out, "%zu face%s with no UV area%s", faces, plural(faces), first);
        return;
    }
    put_texels(out, finding->area);
}

void describe_finding(FILE *out, const model *loaded, const ov2_finding *finding) {
    if (finding->uv_set == OV2_NONE) {
        describe_contest(out, finding);
    } else if (finding->kind == OV2_FINDING_UV_MISSING) {
        fprintf(out, "%zu face%s with no UVs", finding->face_count, plural(finding->face_count));
        put_uv_set(out, loaded, finding->uv_set);
    } else {
        describe_uv_fault(out, finding);
        fprintf(out, " at UV (%.5g, %.5g)", tidy(finding->place[0]), tidy(finding->place[1]));
        put_uv_set(out, loaded, finding->uv_set);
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
    fputs(INDENT, out);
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

/* Two digits, and never less than is needed. */
static double rounded_up(double length) {
    double step = length > 0 ? pow(10, floor(log10(length)) - 1) : 1;
    return ceil(length / step) * step;
}

void describe_flicker(FILE *out, const ov2_camera *camera, const ov2_finding *finding) {
    if (finding->flickers_from <= camera->near_plane) {
        fputs("Flickers at any distance", out);
    } else {
        fputs("Flickers from ", out);
        put_size(out, finding->flickers_from, "m away");
    }
    fputs("; a gap of ", out);
    put_length(out, rounded_up(finding->cure));
    fputs(" cures it.", out);
}

void put_label(FILE *out, const ov2_finding *finding, text_style style) {
    static const char *const colours[] = {"36", "1;33", "1;31"};
    const char *severity = ov2_severity_name(finding->severity);
    fputs("  ", out);
    put_coloured(out, style, colours[finding->severity], severity);
    fprintf(out, "%*s%s: ", 9 - (int)strlen(severity), "", ov2_finding_kind_name(finding->kind));
}

void put_finding(FILE *out, const file_result *result, size_t number, text_style style) {
    const ov2_finding *finding = ov2_report_finding(result->report, number);
    put_label(out, finding, style);
    describe_finding(out, &result->loaded, finding);
    fputs(is_accepted(result, number) ? " (accepted)\n" : "\n", out);
    size_t faces_left = finding->face_count;
    for (size_t i = 0; i < finding->list_count; i++) {
        if (i == MOST_PARTS && finding->list_count > i + 1 && !style.every_finding) {
            fprintf(out, INDENT "and %zu faces in %zu more parts\n", faces_left,
                    finding->list_count - i);
            break;
        }
        put_part(out, &result->loaded, &finding->lists[i]);
        faces_left -= finding->lists[i].face_count;
    }
    const ov2_camera *camera = &result->options->camera;
    if (camera->near_plane > 0 && finding->uv_set == OV2_NONE &&
        finding->severity > OV2_SEVERITY_NOTE) {
        fputs(INDENT, out);
        describe_flicker(out, camera, finding);
        fputc('\n', out);
    }
    if (finding->kind == OV2_FINDING_UV_PADDING && finding->passing_resolution > 0) {
        fprintf(out, INDENT "The margin would be enough at %u px.\n",
                (unsigned)finding->passing_resolution);
    }
}
