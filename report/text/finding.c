#include "report/text/finding.h"

#include "model/sections.h"

#include <math.h>
#include <string.h>

enum {
    MOST_PARTS = 3,
    MOST_RANGES = 5,
    MOST_SECTIONS = 3
};

/* In metres. Less would need an exponent, and tells an artist nothing. */
static const double LEAST_PRINTED_GAP = 1e-6;

/* Rounding noise would print as 1e-17. */
static double tidy(double coordinate) {
    return round(coordinate * 1e6) / 1e6 + 0.0;
}

/* Six digits, or more where survey coordinates need them to show centimetres. */
static void put_place(output *out, const double *place) {
    for (int axis = 0; axis < 3; axis++) {
        out_format(out, "%s", axis == 0 ? " at (" : ", ");
        bool is_far = fabs(place[axis]) >= 1e4 && fabs(place[axis]) < 1e12;
        out_format(out, is_far ? "%.2f" : "%.6g", tidy(place[axis]));
    }
    out_format(out, ")");
}

static void describe_contest(output *out, const ov2_finding *finding) {
    bool is_ground = finding->cause == OV2_CONTEST_GROUND;
    put_area(out, finding->area);
    put_place(out, finding->place);
    out_text(out, ", ");
    if (finding->distance < 1e-9) {
        out_text(out, is_ground ? "in the plane of the ground" : "in one plane");
    } else {
        out_text(out, finding->distance < LEAST_PRINTED_GAP ? "under " : "");
        put_length(out, fmax(finding->distance, LEAST_PRINTED_GAP));
        out_text(out, is_ground ? " from the ground" : " apart");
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
        out_format(out, "%zu face%s too thin to check for z-fighting, ", faces, plural(faces));
        put_area(out, finding->area);
        out_format(out, " in all%s", first);
        put_place(out, finding->place);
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
    if (is_uv_kind(finding->kind) && finding->kind != OV2_FINDING_UV_MISSING) {
        out_format(out, " at UV (%.5g, %.5g)", tidy(finding->place[0]), tidy(finding->place[1]));
    }
    if (is_uv_kind(finding->kind)) {
        put_uv_set(out, loaded, finding->uv_set);
    }
    if (finding->material_variant > 0) {
        put_name(out, " under material variant", material_variant_name(loaded, finding),
                 finding->material_variant - 1);
    }
}

/* The words that JSON has for them. The ground has been named already. */
static void put_cause_and_reason(output *out, const ov2_finding *finding) {
    bool has_cause = finding->cause != OV2_CONTEST_NONE && finding->cause != OV2_CONTEST_GROUND;
    bool has_reason = finding->reason != OV2_REASON_NONE;
    if (has_cause || has_reason) {
        out_format(out, " (%s%s%s)", has_cause ? ov2_contest_cause_name(finding->cause) : "",
                   has_cause && has_reason ? ", " : "",
                   has_reason ? ov2_reason_name(finding->reason) : "");
    }
}

/* As a share of the area, which is beside it. */
static void put_visibility(output *out, const ov2_finding *finding) {
    if (finding->visibility > 0 && finding->area > 0) {
        double percent = fmin(100 * finding->visibility / finding->area, 100);
        out_format(out, ", visibility %s%.0f%%", percent < 1 ? "under " : "", fmax(percent, 1));
    }
}

/* An OBJ's groups, but for one with the mesh's own name. */
static void put_sections(output *out, const ov2_model *loaded, const ov2_face_list *part,
                         const uint8_t *sides, uint8_t side) {
    const char *mesh = name_at(loaded->names.meshes, part->mesh), *names[MOST_SECTIONS + 1];
    size_t count = 0;
    for (size_t at = 0; at < part->face_count && count <= MOST_SECTIONS; at++) {
        const char *name = section_name_of_face(loaded, part->mesh, part->faces[at]);
        bool is_new = name && (!sides || sides[at] == side) && !(mesh && !strcmp(mesh, name));
        for (size_t i = 0; i < count; i++) {
            is_new &= names[i] != name;
        }
        names[count] = name;
        count += is_new;
    }
    for (size_t i = 0; i < count && i < MOST_SECTIONS; i++) {
        out_text(out, i > 0 ? ", " : count > 1 ? " in groups " : " in group ");
        put_quoted(out, names[i]);
    }
    out_text(out, count > MOST_SECTIONS ? " and others" : "");
}

/* With `sides`, only those on that side. */
static void put_faces(output *out, const ov2_model *loaded, const ov2_face_list *part,
                      const uint8_t *sides, uint8_t side) {
    size_t left = 0;
    for (size_t at = 0; at < part->face_count; at++) {
        left += !sides || sides[at] == side;
    }
    out_format(out, "face%s ", plural(left));
    int ranges = 0;
    for (size_t at = 0; at < part->face_count && ranges < MOST_RANGES; at++) {
        if (sides && sides[at] != side) {
            continue;
        }
        size_t first = at;
        while (at + 1 < part->face_count && part->faces[at + 1] == part->faces[at] + 1 &&
               (!sides || sides[at + 1] == side)) {
            at++;
        }
        out_format(out, ranges++ ? ", %u" : "%u", (unsigned)part->faces[first]);
        if (at > first) {
            out_format(out, "-%u", (unsigned)part->faces[at]);
        }
        left -= at - first + 1;
    }
    if (left > 0) {
        out_format(out, " and %zu more", left);
    }
    if (section_names_of(loaded, part->mesh)) {
        put_sections(out, loaded, part, sides, side);
    }
}

static void put_sides(output *out, const ov2_model *loaded, const ov2_face_list *part,
                      const uint8_t *sides) {
    static const char *const labels[] = {" (to keep)", " (to mend)"};
    const char *joint = "";
    for (uint8_t side = 0; side < 2; side++) {
        if (memchr(sides, side, part->face_count)) {
            out_text(out, joint);
            put_faces(out, loaded, part, sides, side);
            out_text(out, labels[side]);
            joint = "; ";
        }
    }
}

/* A node is left unsaid if it has the mesh's own name, or if its number would tell nothing. */
static void put_node(output *out, const ov2_verdict *result, const ov2_face_list *part) {
    const ov2_scene *scene = &result->loaded->scene;
    const char *mesh = name_at(result->loaded->names.meshes, part->mesh);
    const char *node = node_name(result, part);
    if (node && *node ? !mesh || strcmp(mesh, node) != 0
                      : part->instance != OV2_NONE && scene->instance_count > scene->mesh_count) {
        put_name(out, " in node", node, part->instance);
    }
}

static void put_part(output *out, const ov2_verdict *result, const ov2_face_list *part,
                     const uint8_t *sides) {
    const ov2_scene_names *names = &result->loaded->names;
    put_name(out, "mesh", name_at(names->meshes, part->mesh), part->mesh);
    put_node(out, result, part);
    if (part->material != OV2_NONE) {
        put_name(out, ", material", name_at(names->materials, part->material), part->material);
    }
    out_text(out, ": ");
    if (sides) {
        put_sides(out, result->loaded, part, sides);
    } else {
        put_faces(out, result->loaded, part, NULL, 0);
    }
    out_char(out, '\n');
}

/* The first few, and always one that is to be mended. */
static void put_parts(output *out, const ov2_verdict *result, const ov2_finding *finding,
                      const char *indent, bool every_one) {
    size_t most = every_one || finding->list_count <= MOST_PARTS + 1 ? SIZE_MAX : MOST_PARTS;
    size_t to_mend = find_part_to_mend(finding), shown = 0, shown_faces = 0, done = 0;
    for (size_t i = 0; i < finding->list_count; done += finding->lists[i++].face_count) {
        if (i == to_mend || shown + (i < to_mend) < most) {
            out_text(out, indent);
            put_part(out, result, &finding->lists[i],
                     finding->sides ? finding->sides + done : NULL);
            shown++;
            shown_faces += finding->lists[i].face_count;
        }
    }
    if (shown < finding->list_count) {
        out_format(out, "%sand %zu faces in %zu more parts\n", indent,
                   finding->face_count - shown_faces, finding->list_count - shown);
    }
}

bool can_flicker(const ov2_finding *finding) {
    return is_contest(finding->kind) && finding->severity > OV2_SEVERITY_NOTE &&
           finding->reason != OV2_REASON_SAME_LOOK;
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

void describe_acceptance(output *out, const ov2_verdict *result, size_t number) {
    const rule_note *rule = rule_for(result, number);
    if (!rule) {
        out_text(out, "accepted by the baseline");
        return;
    }
    out_format(out, "accepted by rule %zu of ", rule->number);
    put_for_terminal(out, result->settings_file, SIZE_MAX);
    if (rule->why) {
        out_text(out, ": ");
        put_for_terminal(out, rule->why, SIZE_MAX);
    }
}

static void put_remedies(output *out, const ov2_verdict *result, const ov2_finding *finding,
                         const char *indent) {
    const ov2_camera *camera = &result->options.camera;
    if (camera->near_plane > 0 && can_flicker(finding)) {
        out_text(out, indent);
        describe_flicker(out, camera, finding);
        out_char(out, '\n');
    }
    if (finding->kind == OV2_FINDING_UV_PADDING && finding->passing_resolution > 0) {
        out_format(out, "%sThe margin would be enough at %u px.\n", indent,
                   (unsigned)finding->passing_resolution);
    }
}

void put_finding(output *out, const ov2_verdict *result, size_t number, text_style style) {
    const ov2_finding *finding = ov2_report_finding(result->report, number);
    put_label(out, finding, style);
    describe_finding(out, result->loaded, finding);
    put_visibility(out, finding);
    put_cause_and_reason(out, finding);

    if (rule_for(result, number)) {
        out_format(out, " (accepted by rule %zu)", rule_for(result, number)->number);
    } else if (is_accepted(result, number)) {
        out_text(out, " (accepted)");
    }
    out_char(out, '\n');
    put_parts(out, result, finding, INDENT, style.every_finding);
    put_remedies(out, result, finding, INDENT);
}

void put_paragraph(output *out, const ov2_verdict *result, const ov2_finding *finding) {
    describe_finding(out, result->loaded, finding);
    put_visibility(out, finding);
    put_cause_and_reason(out, finding);
    out_text(out, ".\n");
    put_parts(out, result, finding, "", false);
    put_remedies(out, result, finding, "");
    out_text(out, finding->advice);
}
