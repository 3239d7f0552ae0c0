#include "cli/text/overview.h"

#include "cli/text/words.h"

enum {
    MOST_GROUPS = 3,
    MOST_NAMES = 3
};

static void put_group(FILE *out, const model *loaded, const ov2_uv_group *group) {
    if (group->material != OV2_NONE) {
        put_name(out, "material", name_at(loaded->material_names, group->material),
                 group->material);
    } else if (group->mesh != OV2_NONE) {
        put_name(out, "mesh", name_at(loaded->mesh_names, group->mesh), group->mesh);
    } else {
        fputs("whole layout", out);
    }
    put_uv_set(out, loaded, group->uv_set);
}

static void put_resolution(FILE *out, const ov2_report *report) {
    uint32_t least = UINT32_MAX, most = 0;
    const ov2_uv_group *group;
    for (size_t i = 0; (group = ov2_report_uv_group(report, i)); i++) {
        for (int axis = 0; axis < 2; axis++) {
            least = group->resolution[axis] < least ? group->resolution[axis] : least;
            most = group->resolution[axis] > most ? group->resolution[axis] : most;
        }
    }
    if (least < most) {
        fprintf(out, " at %u to %u px", (unsigned)least, (unsigned)most);
    } else if (least == most) {
        fprintf(out, " at %u px", (unsigned)most);
    }
}

static void put_share(FILE *out, const model *loaded, const ov2_uv_group *group) {
    double percent = 100 * share_covered_twice(group);
    if (percent < 0.01) {
        fputs("under 0.01% of ", out);
    } else {
        fprintf(out, percent < 10 ? "%.2g%% of " : "%.0f%% of ", percent);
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

static void put_shares(FILE *out, const file_result *result, text_style style) {
    const ov2_uv_group *worst[MOST_GROUPS] = {0}, *group;
    size_t count = 0;
    for (size_t i = 0; (group = ov2_report_uv_group(result->report, i)); i++) {
        if (group->covered_twice > 0 && style.every_finding) {
            fputs("  Texels used twice: ", out);
            put_share(out, &result->loaded, group);
            fputc('\n', out);
        } else if (group->covered_twice > 0) {
            rank_group(worst, group);
            count++;
        }
    }
    for (size_t i = 0; i < MOST_GROUPS && worst[i]; i++) {
        fputs(i ? ", " : "  Texels used twice: ", out);
        put_share(out, &result->loaded, worst[i]);
    }
    if (count > MOST_GROUPS) {
        fprintf(out, " and %zu more", count - MOST_GROUPS);
    }
    fputs(count > 0 ? "\n" : "", out);
}

void put_measures(FILE *out, const file_result *result, text_style style) {
    const ov2_summary *sum = ov2_report_summary(result->report);
    const ov2_audit_options *options = result->options;
    fprintf(out, "  %zu face%s", sum->faces, plural(sum->faces));
    if (options->checks & OV2_CHECK_UV) {
        fputs("; UV", out);
        if (options->profile != OV2_PROFILE_DEFAULT) {
            fprintf(out, " for a %s", profile_name((int)options->profile));
        }
        put_resolution(out, result->report);
        fprintf(out, ": %zu overlapping, %zu with no area", sum->uv_overlapping_faces,
                sum->uv_degenerate_faces);
    }
    if (options->checks & OV2_CHECK_ZFIGHT) {
        fputs("; 3D", out);
        if (options->camera.near_plane > 0) {
            fputs(" within ", out);
            put_length(out, sum->gap);
        }
        fprintf(out, ": %zu z-fighting, %zu back to back", sum->zfight_faces,
                sum->back_to_back_faces);
    }
    fputc('\n', out);
    put_shares(out, result, style);
}

static void put_omitted(FILE *out, const model *loaded, omission_reason reason, const char *why,
                        size_t most) {
    size_t shown = 0, others = 0;
    for (size_t i = 0; i < loaded->omission_count; i++) {
        const omission *one = &loaded->omissions[i];
        if (one->reason != reason) {
            continue;
        }
        if (shown + others == 0) {
            fprintf(out, "  Left out %s: ", why);
        }
        if (one->name && shown < most) {
            fputs(shown++ ? ", " : "", out);
            put_quoted(out, one->name);
        } else {
            others++;
        }
    }
    if (others > 0) {
        fprintf(out, shown ? " and %zu more" : "%zu with no name", others);
    }
    fputs(shown + others > 0 ? "\n" : "", out);
}

void put_omissions(FILE *out, const model *loaded, text_style style) {
    size_t most = style.every_finding ? SIZE_MAX : MOST_NAMES;
    put_omitted(out, loaded, OMITTED_COLLISION, "as collision meshes", most);
    put_omitted(out, loaded, OMITTED_BY_PATTERN, "by --include or --exclude", most);
    if (loaded->objects_with_levels > 0) {
        fprintf(out, "  Not compared with each other: the levels of detail of %zu object%s\n",
                loaded->objects_with_levels, plural(loaded->objects_with_levels));
    }
}

/* For a bake or a lightmap, shared texels are a fault however they came about. */
void put_sharing_hint(FILE *out, const file_result *result) {
    const ov2_uv_group *first = NULL;
    uint32_t kinds = 0;
    const ov2_finding *finding;
    for (size_t i = 0; (finding = ov2_report_finding(result->report, i)); i++) {
        const ov2_uv_group *group = ov2_report_uv_group(result->report, finding->uv_group);
        if (group && group->looks_shared && finding->severity == OV2_SEVERITY_ERROR &&
            is_sized_by_area(finding->kind) && !is_accepted(result, i)) {
            first = first ? first : group;
            kinds |= 1u << finding->kind;
        }
    }
    if (!first || result->options->profile != OV2_PROFILE_DEFAULT) {
        return;
    }
    fputs("  The ", out);
    put_group(out, &result->loaded, first);
    fputs(" looks like a palette or trim sheet. To accept that, pass", out);
    for (int kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        if (kinds >> kind & 1) {
            fprintf(out, " --ignore %s", ov2_finding_kind_name((ov2_finding_kind)kind));
        }
    }
    fputs(" or --write-baseline FILE.\n", out);
}
