/* Holds one audited file against a baseline. */
#include "report/baseline/earlier_readers.h"
#include "report/baseline/faces.h"
#include "report/baseline/line.h"
#include "report/baseline/match.h"
#include "report/baseline/relative_path.h"
#include "report/baseline/store.h"

#include <errno.h>
#include <string.h>

typedef struct comparison {
    const char *file;
    size_t first; /* of the file's entries, among the baseline's */
    matching match;
    name_set left_out; /* meshes, wholly or in one of their places */
    pool *memory;
} comparison;

static void find_entries(const ov2_baseline *known, comparison *out) {
    const entry *entries = known->entries.items;
    size_t low = 0, high = known->entries.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(entries[middle].file, out->file) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    while (high < known->entries.count && !strcmp(entries[high].file, out->file)) {
        high++;
    }
    out->first = low;
    out->match.entries = high > low ? entries + low : NULL;
    out->match.entry_count = high - low;
}

static bool describe_findings(const ov2_verdict *result, comparison *out) {
    size_t count = count_findings(result);
    entry *findings = pool_allocate(out->memory, count, sizeof *findings);
    out->match.findings = findings;
    out->match.finding_count = count;
    out->match.report = result->report;
    bool ok = findings;
    for (size_t i = 0; ok && i < count; i++) {
        ok = entry_of_finding(out->memory, result, ov2_report_finding(result->report, i),
                              &findings[i]);
        findings[i].file = out->file;
    }
    return ok && measure_faces(out->memory, result, findings);
}

/* Groups that no engine draws are left out of every audit, so only a pattern hides an entry. */
static bool has_patterns_at_work(const ov2_model *loaded) {
    for (size_t i = 0; i < loaded->omission_count; i++) {
        if (loaded->omissions[i].reason == OMITTED_BY_PATTERN) {
            return true;
        }
    }
    return false;
}

static bool has_excluded_section(const ov2_mesh *mesh) {
    for (size_t i = 0; i < mesh->section_count; i++) {
        if (mesh->sections[i].excluded) {
            return true;
        }
    }
    return false;
}

static bool find_left_out(const ov2_model *loaded, comparison *out) {
    const ov2_scene *scene = &loaded->scene;
    name_set *set = &out->left_out;
    size_t count = scene->mesh_count + scene->instance_count;
    if (!(set->names = pool_allocate(out->memory, count, sizeof *set->names))) {
        return false;
    }
    bool has_patterns = has_patterns_at_work(loaded);
    for (size_t i = 0; i < count; i++) {
        const ov2_instance *instance =
            i < scene->mesh_count ? NULL : &scene->instances[i - scene->mesh_count];
        uint32_t mesh = instance ? instance->mesh : (uint32_t)i;
        if (instance ? instance->excluded
                     : scene->meshes[mesh].excluded ||
                           (has_patterns && has_excluded_section(&scene->meshes[mesh]))) {
            set->names[set->count++] = name_at(loaded->names.meshes, mesh);
        }
    }
    return adopt_names(out->memory, set);
}

/* Free the comparison's memory either way. A failure sets errno. */
static bool compare(const ov2_baseline *known, const ov2_verdict *result, comparison *out) {
    *out = (comparison){.memory = pool_create()};
    const char *path = out->memory ? result->path : NULL;
    if (path && result->loaded->file) {
        path = relative_path(out->memory, known->origin, result->loaded->file);
    }
    if (!path || !(out->file = copy_as_utf8(out->memory, path))) {
        return false;
    }
    find_entries(known, out);
    return adapt_earlier_entries(out->memory, result->loaded, &out->match) &&
           describe_findings(result, out) && find_left_out(result->loaded, out) &&
           match_findings(out->memory, &out->match);
}

static bool are_uvs_looked_at(const ov2_audit_options *options, const entry *one) {
    uint32_t last_set = options->profile == OV2_PROFILE_BAKE       ? 0
                        : options->profile == OV2_PROFILE_LIGHTMAP ? 1
                                                                   : OV2_NONE;
    bool checks_padding =
        options->padding == OV2_AUTOMATIC ? last_set != OV2_NONE : options->padding > 0;
    return (options->checks & OV2_CHECK_UV) && one->profile == (int)options->profile &&
           (options->uv_set == OV2_NONE ? one->uv_set <= last_set
                                        : one->uv_set == options->uv_set) &&
           (one->kind != OV2_FINDING_UV_PADDING || checks_padding);
}

/* An entry that this audit could not have found is neither stale nor to be replaced. */
static bool is_looked_for(const ov2_audit_options *options, const comparison *compared,
                          const entry *one) {
    if (one->kind < 0 || options->ignored >> one->kind & 1) {
        return false;
    }
    for (size_t i = 0; i < one->meshes.count; i++) {
        if (has_name(&compared->left_out, one->meshes.names[i])) {
            return false;
        }
    }
    return one->uv_set == OV2_NONE ? (options->checks & OV2_CHECK_ZFIGHT) != 0
                                   : are_uvs_looked_at(options, one);
}

static ov2_status status_of(bool ok, ov2_model_error *error) {
    read_error fault;
    return read_status(ok || read_fail_system(&fault, "compare with the baseline"), &fault, error);
}

static ov2_status fail_for_null(ov2_model_error *error) {
    read_error fault;
    return read_status(read_fail_argument(&fault, "the baseline or the verdict is NULL"), &fault,
                       error);
}

ov2_status ov2_baseline_apply(const ov2_baseline *baseline, ov2_verdict *verdict,
                              ov2_model_error *error) {
    if (!baseline || !verdict) {
        return fail_for_null(error);
    }
    verdict->has_baseline = true;
    if (!verdict->report) {
        return OV2_OK;
    }
    comparison compared;
    const matching *match = &compared.match;
    bool ok = compare(baseline, verdict, &compared) && accept_findings(verdict, match->accepted);
    ov2_status status = status_of(ok, error);
    for (size_t i = 0; ok && i < match->entry_count; i++) {
        verdict->unmatched_count +=
            !match->matched[i] && is_looked_for(&verdict->options, &compared, &match->entries[i]);
    }
    if (!ok) {
        accept_no_finding(verdict);
    }
    pool_free(compared.memory);
    return status;
}

/* A finding that is as it was keeps its line, so that a re-export leaves no diff. A line of the
 * first release is renewed where it would go on excusing the finding for getting worse. */
static const char *line_for(pool *memory, const entry *finding, const entry *twin) {
    const extent *now = &finding->measures;
    bool is_excused = finding->is_finely_cut || finding->has_only_fine_faces ||
                      (now->is_regraded && now->severity < OV2_SEVERITY_ERROR);
    if (twin && twin->measures.severity == now->severity &&
        !(twin->measures.is_released && is_excused)) {
        return twin->line;
    }
    return format_entry(memory, finding, twin ? twin->line : NULL);
}

static bool add_lines(ov2_baseline *known, const comparison *compared, uint32_t file,
                      name_table *texts) {
    const matching *match = &compared->match;
    size_t *last = (size_t *)known->last_lines.items + file;
    for (size_t i = 0; i < match->finding_count; i++) {
        const char *text = line_for(known->memory, &match->findings[i], match->twins[i]);
        uint32_t number;
        new_line *line = text && name_table_add(texts, compared->memory, text, &number)
                             ? list_push(&known->new_lines, sizeof *line)
                             : NULL;
        if (!line) {
            return false;
        }
        *line = (new_line){name_table_name(&known->recorded, file), text, *last, false};
        *last = known->new_lines.count;
    }
    return true;
}

/* A model may be recorded again, with the same checks or others. Its earlier lines are then treated
 * as its old entries are. */
static bool replace_earlier(ov2_baseline *known, const ov2_audit_options *options,
                            const comparison *compared, size_t last, const name_table *texts) {
    for (new_line *line; last > 0; last = line->previous) {
        line = (new_line *)known->new_lines.items + (last - 1);
        entry earlier;
        read_error error;
        uint32_t number;
        if (!parse_entry(compared->memory, line->text, &earlier, &error)) {
            return false;
        }
        line->replaced |= name_table_find(texts, line->text, &number) ||
                          is_looked_for(options, compared, &earlier);
    }
    return true;
}

static bool record(ov2_baseline *known, const ov2_audit_options *options,
                   const comparison *compared) {
    uint32_t file;
    if (!list_reserve(&known->last_lines, 1, sizeof(size_t)) ||
        !name_table_add(&known->recorded, known->memory, compared->file, &file)) {
        return false;
    }
    size_t *last_lines = known->last_lines.items;
    if (file == known->last_lines.count) {
        last_lines[known->last_lines.count++] = 0;
    }
    size_t last = last_lines[file];
    name_table texts = {0};
    bool ok = add_lines(known, compared, file, &texts) &&
              replace_earlier(known, options, compared, last, &texts);
    name_table_free(&texts);
    return ok;
}

ov2_status ov2_baseline_record(ov2_baseline *baseline, ov2_verdict *verdict,
                               ov2_model_error *error) {
    if (!baseline || !verdict) {
        return fail_for_null(error);
    }
    if (!verdict->report) {
        return OV2_OK;
    }
    comparison compared;
    const matching *match = &compared.match;
    bool ok = compare(baseline, verdict, &compared) &&
              record(baseline, &verdict->options, &compared) && accept_findings(verdict, NULL);
    ov2_status status = status_of(ok, error);
    for (size_t i = 0; ok && i < match->entry_count; i++) {
        baseline->replaced[compared.first + i] |=
            match->paired[i] || is_looked_for(&verdict->options, &compared, &match->entries[i]);
    }
    baseline->update_failed |= !ok;
    pool_free(compared.memory);
    return status;
}
