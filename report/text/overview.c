#include "report/text/overview.h"

#include "model/warnings.h"
#include "support/json_writer.h"

enum {
    MOST_GROUPS = 3,
    MOST_NAMES = 3
};

static void put_group(output *out, const ov2_model *loaded, const ov2_uv_group *group) {
    if (group->material != OV2_NONE) {
        put_name(out, "material", name_at(loaded->names.materials, group->material),
                 group->material);
    } else if (group->mesh != OV2_NONE) {
        put_name(out, "mesh", name_at(loaded->names.meshes, group->mesh), group->mesh);
    } else {
        out_text(out, group->baked_image == OV2_NONE ? "whole layout" : "one baked image");
    }
    put_uv_set(out, loaded, group->uv_set);
    if (group->material_variant > 0) {
        out_format(out, " under material variant %u", (unsigned)group->material_variant - 1);
    }
}

static void put_resolution(output *out, const ov2_report *report) {
    uint32_t least = UINT32_MAX, most = 0;
    const ov2_uv_group *group;
    for (size_t i = 0; (group = ov2_report_uv_group(report, i)); i++) {
        for (int axis = 0; axis < 2; axis++) {
            least = group->resolution[axis] < least ? group->resolution[axis] : least;
            most = group->resolution[axis] > most ? group->resolution[axis] : most;
        }
    }
    if (least < most) {
        out_format(out, " at %u to %u px", (unsigned)least, (unsigned)most);
    } else if (least == most) {
        out_format(out, " at %u px", (unsigned)most);
    }
}

static void put_share(output *out, const ov2_model *loaded, const ov2_uv_group *group) {
    double percent = 100 * share_covered_twice(group);
    if (percent < 0.01) {
        out_text(out, "under 0.01% of ");
    } else {
        out_format(out, percent < 10 ? "%.2g%% of " : "%.0f%% of ", percent);
    }
    put_group(out, loaded, group);
}

/* Keeps the groups with the largest shares, largest first. */
static void rank_group(const ov2_uv_group **worst, const ov2_uv_group *group) {
    for (size_t i = 0; group && i < MOST_GROUPS; i++) {
        if (!worst[i] || share_covered_twice(group) > share_covered_twice(worst[i])) {
            const ov2_uv_group *displaced = worst[i];
            worst[i] = group;
            group = displaced;
        }
    }
}

static void put_shares(output *out, const ov2_verdict *result, text_style style) {
    const ov2_uv_group *worst[MOST_GROUPS] = {0}, *group;
    size_t count = 0;
    for (size_t i = 0; (group = ov2_report_uv_group(result->report, i)); i++) {
        if (group->covered_twice > 0 && style.every_finding) {
            out_text(out, "  Texels used twice: ");
            put_share(out, result->loaded, group);
            out_char(out, '\n');
        } else if (group->covered_twice > 0) {
            rank_group(worst, group);
            count++;
        }
    }
    for (size_t i = 0; i < MOST_GROUPS && worst[i]; i++) {
        out_text(out, i ? ", " : "  Texels used twice: ");
        put_share(out, result->loaded, worst[i]);
    }
    if (count > MOST_GROUPS) {
        out_format(out, " and %zu more", count - MOST_GROUPS);
    }
    out_text(out, count > 0 ? "\n" : "");
}

void put_header_unit(output *out, const ov2_model *loaded, text_style style) {
    if (loaded->header_unit > 0 && loaded->header_unit != 1) {
        out_text(out, "  One unit is ");
        put_length(out, loaded->header_unit);
        out_format(out, ", as the file's header says%s\n",
                   style.names_flags ? "; --unit gives another" : "");
    }
}

void put_measures(output *out, const ov2_verdict *result, text_style style) {
    const ov2_summary *sum = ov2_report_summary(result->report);
    const ov2_audit_options *options = &result->options;
    out_format(out, "  %zu face%s", sum->faces, plural(sum->faces));
    if (options->checks & OV2_CHECK_UV) {
        out_text(out, "; UV");
        if (options->profile == OV2_PROFILE_RENDER) {
            out_text(out, " for rendering");
        } else if (options->profile != OV2_PROFILE_DEFAULT) {
            out_format(out, " for a %s", profile_name((int)options->profile));
        }
        put_resolution(out, result->report);
        out_format(out, ": %zu overlapping, %zu with no area", sum->uv_overlapping_faces,
                   sum->uv_degenerate_faces);
    }
    if (options->checks & OV2_CHECK_ZFIGHT) {
        out_text(out, "; 3D");
        if (options->camera.near_plane > 0) {
            out_text(out, " within ");
            put_length(out, sum->gap);
        }
        out_format(out, ": %zu z-fighting, %zu back to back", sum->zfight_faces,
                   sum->back_to_back_faces);
    }
    out_char(out, '\n');
    put_header_unit(out, result->loaded, style);
    put_shares(out, result, style);
}

void put_file_warnings(output *out, const ov2_model *loaded) {
    for (const model_warning *one = loaded->warnings; one; one = one->next) {
        out_text(out, "  Warning: ");
        put_for_terminal(out, one->message, SIZE_MAX);
        if (one->more > 0) {
            out_format(out, " (and %zu more like it)", one->more);
        }
        out_char(out, '\n');
    }
}

static void put_omitted(output *out, const ov2_model *loaded, omission_reason reason,
                        const char *why, size_t most) {
    size_t shown = 0, others = 0;
    for (size_t i = 0; i < loaded->omission_count; i++) {
        const omission *one = &loaded->omissions[i];
        if (one->reason != reason) {
            continue;
        }
        if (shown + others == 0) {
            out_format(out, "  Left out %s: ", why);
        }
        if (one->name && shown < most) {
            out_text(out, shown++ ? ", " : "");
            put_quoted(out, one->name);
        } else {
            others++;
        }
    }
    if (others > 0) {
        out_format(out, shown ? " and %zu more" : "%zu with no name", others);
    }
    out_text(out, shown + others > 0 ? "\n" : "");
}

void put_omissions(output *out, const ov2_model *loaded, text_style style) {
    size_t most = style.every_finding ? SIZE_MAX : MOST_NAMES;
    put_omitted(out, loaded, OMITTED_COLLISION, "as collision meshes", most);
    put_omitted(out, loaded, OMITTED_NOT_DRAWN, "since Godot would not draw them", most);
    put_omitted(out, loaded, OMITTED_BY_PATTERN,
                style.names_flags ? "by --include or --exclude" : "by a pattern", most);
    if (loaded->objects_with_levels > 0) {
        out_format(out, "  Not compared with each other: the levels of detail of %zu object%s\n",
                   loaded->objects_with_levels, plural(loaded->objects_with_levels));
    }
    if (loaded->other_scenes > 0) {
        out_format(out, "  Not checked for z-fighting: %zu other scene%s%s\n", loaded->other_scenes,
                   plural(loaded->other_scenes),
                   style.names_flags ? "; --scene N chooses one" : "");
    }
    if (loaded->hidden_nodes > 0) {
        out_format(out, "  Not checked for z-fighting: %zu hidden node%s\n", loaded->hidden_nodes,
                   plural(loaded->hidden_nodes));
    }
}

/* The rule of the least number past `after` that has accepted something, and how many. */
static const rule_note *next_rule(const ov2_verdict *result, size_t after, size_t *count) {
    const rule_note *next = NULL;
    for (size_t i = 0, end = count_findings(result); result->ruled_count > 0 && i < end; i++) {
        const rule_note *rule = rule_for(result, i);
        if (rule && rule->number > after && (!next || rule->number <= next->number)) {
            *count = rule == next ? *count + 1 : 1;
            next = rule;
        }
    }
    return next;
}

void put_settings(output *out, const ov2_verdict *result) {
    if (!result->settings_file) {
        return;
    }
    out_text(out, "  Settings: ");
    put_for_terminal(out, result->settings_file, SIZE_MAX);
    size_t count = 0;
    for (const rule_note *rule = next_rule(result, 0, &count); rule;
         rule = next_rule(result, rule->number, &count)) {
        out_format(out, "; rule %zu (line %zu", rule->number, rule->line);
        if (rule->why) {
            out_text(out, ", ");
            put_quoted(out, rule->why);
        }
        out_format(out, ") accepts %zu", count);
    }
    out_char(out, '\n');
}

void put_strict_hint(output *out, size_t count, text_style style) {
    out_format(out, "%s would make %zu warning%s %s.\n",
               style.names_flags ? "--strict" : "A strict check", count, plural(count),
               count == 1 ? "an error" : "errors");
}

/* A joined model's rule would need the name without its file's. */
static void put_accepting_rule(output *out, const ov2_model *loaded, const ov2_uv_group *group) {
    json_writer json = {.out = out};
    open_json_object(&json, NULL);
    if (group->material != OV2_NONE && !loaded->members) {
        const char *name = name_at(loaded->names.materials, group->material);
        put_json_text(&json, "material", name ? name : "");
    } else if (group->mesh != OV2_NONE && !loaded->members) {
        const char *name = name_at(loaded->names.meshes, group->mesh);
        put_json_text(&json, "mesh", name ? name : "");
    }
    put_json_whole(&json, "uv_set", group->uv_set);
    put_json_flag(&json, "accept", true);
    close_json_object(&json);
    out_char(out, '\n');
}

/* For a bake or a lightmap, shared texels are a fault however they came about. */
bool looks_shared_on_purpose(const ov2_verdict *result, size_t number) {
    const ov2_finding *finding = ov2_report_finding(result->report, number);
    const ov2_uv_group *group = ov2_report_uv_group(result->report, finding->uv_group);
    return result->options.profile == OV2_PROFILE_DEFAULT && group && group->looks_shared &&
           finding->severity == OV2_SEVERITY_ERROR && is_sized_by_area(finding->kind) &&
           !is_accepted(result, number);
}

void put_sharing_hint(output *out, const ov2_verdict *result, text_style style) {
    const ov2_uv_group *first = NULL;
    uint32_t kinds = 0;
    const ov2_finding *finding;
    for (size_t i = 0; (finding = ov2_report_finding(result->report, i)); i++) {
        if (looks_shared_on_purpose(result, i)) {
            first = first ? first : ov2_report_uv_group(result->report, finding->uv_group);
            kinds |= 1u << finding->kind;
        }
    }
    if (first) {
        put_group_sharing_hint(out, result->loaded, first, kinds, style);
    }
}

void put_group_sharing_hint(output *out, const ov2_model *loaded, const ov2_uv_group *group,
                            uint32_t kinds, text_style style) {
    out_text(out, "  The ");
    put_group(out, loaded, group);
    out_text(out, " looks like a palette or trim sheet. To accept that,");
    const char *joint = style.names_flags ? " pass --ignore " : " ignore ";
    for (int kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        if (kinds >> kind & 1) {
            out_format(out, "%s%s", joint, ov2_finding_kind_name((ov2_finding_kind)kind));
            joint = style.names_flags ? " --ignore " : " and ";
        }
    }
    out_text(out, style.names_flags ? " or --write-baseline FILE," : " or use a baseline,");
    out_text(out, " or add a rule to overlap2d.json, which leaves other sets checked:\n    ");
    put_accepting_rule(out, loaded, group);
}
