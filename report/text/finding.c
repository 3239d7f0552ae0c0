#include "report/text/finding.h"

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

static void describe_contest(output *out, const ov2_finding *finding) {
    const double *place = finding->place;
    put_area(out, finding->area);
    out_format(out, " at (%.6g, %.6g, %.6g), ", tidy(place[0]), tidy(place[1]), tidy(place[2]));
    if (finding->distance < 1e-9) {
        out_text(out, "in one plane");
    } else {
        put_length(out, finding->distance);
        out_text(out, " apart");
    }
}

static void describe_fault(output *out, const ov2_finding *finding) {
    size_t faces = finding->face_count, islands = finding->island_count;
    const char *first = faces > 1 ? ", one" : "";
    switch (finding->kind) {
    case OV2_FINDING_UV_OVERLAP:
        out_format(out, islands > 1 ? "%zu islands share " : "%zu island covers twice ", islands);
        break;
    case OV2_FINDING_UV_FOLD:
        out_format(out, islands > 1 ? "%zu islands fold over " : "%zu island folds over ", islands);
        break;
    case OV2_FINDING_UV_STACK:
        out_format(out, islands > 1 ? "%zu islands coincide on " : "%zu island is mirrored on ",
                   islands);
        break;
    case OV2_FINDING_UV_PADDING:
        out_format(out, "%zu islands are too close, and ", islands);
        if (finding->distance > 0) {
            out_format(out, "only %.3g texels apart", finding->distance);
        } else {
            out_text(out, "touch");
        }
        return;
    case OV2_FINDING_UV_RANGE:
        out_format(out, "%zu face%s outside the 0-1 square or %s UDIM tile%s", faces, plural(faces),
                   faces > 1 ? "their" : "its", first);
        return;
    case OV2_FINDING_UV_FLIPPED:
        out_format(out, "%zu mirrored face%s%s", faces, plural(faces), first);
        return;
    case OV2_FINDING_UV_DEGENERATE:
        out_format(out, "%zu face%s with no UV area%s", faces, plural(faces), first);
        return;
    case OV2_FINDING_UV_MISSING:
        out_format(out, "%zu face%s with no UVs", faces, plural(faces));
        return;
    case OV2_FINDING_TOO_THIN:
        out_format(out, "%zu face%s too thin to check for z-fighting", faces, plural(faces));
        return;
    case OV2_FINDING_ZFIGHT:
    case OV2_FINDING_BACK_TO_BACK:
        describe_contest(out, finding);
        return;
    }
    put_texels(out, finding->area);
}

void describe_finding(output *out, const ov2_model *loaded, const ov2_finding *finding) {
    describe_fault(out, finding);
    if (!is_uv_kind(finding->kind)) {
        return;
    }
    if (finding->kind != OV2_FINDING_UV_MISSING) {
        out_format(out, " at UV (%.5g, %.5g)", tidy(finding->place[0]), tidy(finding->place[1]));
    }
    put_uv_set(out, loaded, finding->uv_set);
}

static void put_faces(output *out, const ov2_face_list *part) {
    out_format(out, ": face%s ", plural(part->face_count));
    size_t at = 0;
    for (int ranges = 0; at < part->face_count && ranges < MOST_RANGES; ranges++, at++) {
        uint32_t first = part->faces[at];
        while (at + 1 < part->face_count && part->faces[at + 1] == part->faces[at] + 1) {
            at++;
        }
        out_format(out, ranges ? ", %u" : "%u", (unsigned)first);
        if (part->faces[at] > first) {
            out_format(out, "-%u", (unsigned)part->faces[at]);
        }
    }
    if (at < part->face_count) {
        out_format(out, " and %zu more", part->face_count - at);
    }
}

/* A mesh with no name is easier to find by a node that places it. */
static uint32_t instance_to_name(const ov2_model *loaded, const ov2_face_list *part) {
    const char *mesh = name_at(loaded->names.meshes, part->mesh);
    if (part->instance != OV2_NONE) {
        const char *name = instance_name(loaded, part->instance);
        bool few_instances = loaded->scene.instance_count <= loaded->scene.mesh_count;
        bool says_nothing = name ? mesh && !strcmp(mesh, name) : few_instances;
        return says_nothing ? OV2_NONE : part->instance;
    }
    for (uint32_t i = 0; !mesh && i < loaded->scene.instance_count; i++) {
        if (loaded->scene.instances[i].mesh == part->mesh && instance_name(loaded, i)) {
            return i;
        }
    }
    return OV2_NONE;
}

static void put_part(output *out, const ov2_model *loaded, const ov2_face_list *part) {
    uint32_t instance = instance_to_name(loaded, part);
    out_text(out, INDENT);
    put_name(out, "mesh", name_at(loaded->names.meshes, part->mesh), part->mesh);
    if (instance != OV2_NONE) {
        put_name(out, " in node", instance_name(loaded, instance), instance);
    }
    if (part->material != OV2_NONE) {
        put_name(out, ", material", name_at(loaded->names.materials, part->material),
                 part->material);
    }
    put_faces(out, part);
    out_char(out, '\n');
}

/* Two digits, and never less than is needed. */
static double rounded_up(double length) {
    double step = length > 0 ? pow(10, floor(log10(length)) - 1) : 1;
    return ceil(length / step) * step;
}

void describe_flicker(output *out, const ov2_camera *camera, const ov2_finding *finding) {
    if (finding->flickers_from <= camera->near_plane) {
        out_text(out, "Flickers at any distance");
    } else {
        out_text(out, "Flickers from ");
        put_size(out, finding->flickers_from, "m away");
    }
    out_text(out, "; a gap of ");
    put_length(out, rounded_up(finding->cure));
    out_text(out, " cures it.");
}

void put_label(output *out, const ov2_finding *finding, text_style style) {
    static const char *const colours[] = {"36", "1;33", "1;31"};
    const char *severity = ov2_severity_name(finding->severity);
    out_text(out, "  ");
    put_coloured(out, style, colours[finding->severity], severity);
    out_format(out, "%*s%s: ", 9 - (int)strlen(severity), "", ov2_finding_kind_name(finding->kind));
}

void put_finding(output *out, const ov2_verdict *result, size_t number, text_style style) {
    const ov2_finding *finding = ov2_report_finding(result->report, number);
    put_label(out, finding, style);
    describe_finding(out, result->loaded, finding);
    out_text(out, is_accepted(result, number) ? " (accepted)\n" : "\n");
    size_t faces_left = finding->face_count;
    for (size_t i = 0; i < finding->list_count; i++) {
        if (i == MOST_PARTS && finding->list_count > i + 1 && !style.every_finding) {
            out_format(out, INDENT "and %zu faces in %zu more parts\n", faces_left,
                       finding->list_count - i);
            break;
        }
        put_part(out, result->loaded, &finding->lists[i]);
        faces_left -= finding->lists[i].face_count;
    }
    const ov2_camera *camera = &result->options.camera;
    if (camera->near_plane > 0 && finding->uv_set == OV2_NONE &&
        finding->severity > OV2_SEVERITY_NOTE) {
        out_text(out, INDENT);
        describe_flicker(out, camera, finding);
        out_char(out, '\n');
    }
    if (finding->kind == OV2_FINDING_UV_PADDING && finding->passing_resolution > 0) {
        out_format(out, INDENT "The margin would be enough at %u px.\n",
                   (unsigned)finding->passing_resolution);
    }
}
