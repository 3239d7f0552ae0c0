/* overlap2d check, uv and zfight. */
#include "cli/arguments.h"
#include "cli/escape.h"
#include "cli/report.h"
#include "cli/threads.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct settings {
    ov2_audit_options audit;
    model_options reading;
    text_style style;
    bool json, jsonl;
    size_t threads;
} settings;

static const char summary[] =
    "Usage: overlap2d check|uv|zfight [OPTION]... MODEL...\n"
    "\n"
    "Finds UV overlap (uv), z-fighting (zfight) or both (check) in OBJ, glTF and GLB files.\n"
    "Exit status: 0 fine, 1 a finding is an error, 2 a file could not be checked.\n";

static const char examples[] =
    "  overlap2d check level.glb\n"
    "  overlap2d uv --uv-set 1 --resolution 512 prop.glb     a lightmap layout\n"
    "  overlap2d zfight --unit cm --gap 0.001 house.obj      surfaces within a millimetre\n"
    "  overlap2d check --json props/*.glb > report.json\n";

static const choice scopes[] = {
    {"material", OV2_SCOPE_MATERIAL}, {"mesh", OV2_SCOPE_MESH}, {"file", OV2_SCOPE_FILE}, {0}};

static const choice units[] = {{"m", 1},       {"cm", 0.01},   {"mm", 0.001},
                               {"in", 0.0254}, {"ft", 0.3048}, {0}};

static bool read_settings(int count, char **words, settings *out, int *operands, outcome *result) {
    ov2_audit_options *audit = &out->audit;
    ov2_audit_defaults(audit, sizeof *audit);
    double scope = audit->scope, uv_set = audit->uv_set, resolution = audit->resolution;
    double jobs = (double)core_count();
    out->reading.unit = 1;
    const option options[] = {
        {"--all", NULL, "list every finding, not just the worst",
         .given = &out->style.every_finding},
        {"--json", NULL, "print one JSON document", .given = &out->json},
        {"--jsonl", NULL, "print a line of JSON for each file", .given = &out->jsonl},
        {"--jobs", "N", "threads to use (all cores)", .number = &jobs, 1, MOST_THREADS, true},
        {"--uv-set", "N", "check only this UV set, counting from 0 (all)", .number = &uv_set, 0,
         65535, true},
        {"--scope", "S",
         "compare UVs within a material, mesh or file (set 0: material; others: mesh)",
         .number = &scope, .choices = scopes},
        {"--resolution", "N", "texels along a side of the texture (2048)", .number = &resolution, 1,
         1 << 20, true},
        {"--min-area", "TEXELS", "a smaller UV overlap is a note (0.5)", .number = &audit->min_area,
         0, 1e12},
        {"--gap", "METRES",
         "surfaces this near fight (0.0001; less in a small scene, more far out)",
         .number = &audit->gap, 0, 1e9},
        {"--min-width", "METRES", "a narrower region does not count (ten gaps)",
         .number = &audit->min_width, 0, 1e9},
        {"--max-angle", "DEGREES", "planes this near parallel fight (1)",
         .number = &audit->max_angle, 0, 30},
        {"--unit", "U", "an OBJ file's unit: m, cm, mm, in, ft or metres in one (m)",
         .number = &out->reading.unit, 1e-9, 1e9, .choices = units},
        {0}};
    if (!parse_arguments(&(syntax){summary, options, examples}, count, words, operands, result)) {
        return false;
    }
    if (*operands == 0 || (out->json && out->jsonl)) {
        complain(*operands ? "%s takes --json or --jsonl, not both" : "%s needs a model file",
                 words[0]);
        *result = OUTCOME_COULD_NOT;
        return false;
    }
    audit->require_uvs = !strcmp(words[0], "uv");
    audit->checks = audit->require_uvs            ? OV2_CHECK_UV
                    : !strcmp(words[0], "zfight") ? OV2_CHECK_ZFIGHT
                                                  : audit->checks;
    audit->scope = (ov2_scope)scope;
    audit->uv_set = (uint32_t)uv_set;
    audit->resolution = (uint32_t)resolution;
    out->threads = (size_t)jobs;
    audit->scheduler = thread_scheduler(&out->threads);
    const char *no_colour = getenv("NO_COLOR");
    out->style.colour = isatty(STDOUT_FILENO) && !(no_colour && *no_colour);
    return true;
}

/* A file with nothing to check must not pass. */
static bool check_for_faces(const ov2_scene *scene, uint32_t checks, read_error *error) {
    bool stored = false, placed = false;
    for (size_t i = 0; i < scene->mesh_count; i++) {
        stored |= scene->meshes[i].face_count > 0;
    }
    for (size_t i = 0; i < scene->instance_count; i++) {
        placed |= scene->meshes[scene->instances[i].mesh].face_count > 0;
    }
    if (!stored) {
        return read_fail(error, "the file has no faces to check");
    }
    return placed || (checks & OV2_CHECK_UV) ||
           read_fail(error, "the file's default scene has no faces to check");
}

static outcome audit_file(const settings *chosen, file_result *result) {
    if (!model_read(result->path, &chosen->reading, &result->loaded, &result->error) ||
        !check_for_faces(&result->loaded.scene, chosen->audit.checks, &result->error)) {
        return OUTCOME_COULD_NOT;
    }
    ov2_error error;
    if (ov2_audit(&result->loaded.scene, &chosen->audit, &result->report, &error) != OV2_OK) {
        read_fail(&result->error, "%s", error.message);
        return OUTCOME_COULD_NOT;
    }
    return ov2_report_summary(result->report)->errors ? OUTCOME_BAD : OUTCOME_FINE;
}

static void print_result(const settings *chosen, const file_result *result, bool first) {
    if (!result->report) {
        complain("%s: %s", result->path, result->error.message);
    }
    if (chosen->json) {
        fputs(first ? "\n  " : ",\n  ", stdout);
        print_json_report(stdout, result, false);
    } else if (chosen->jsonl) {
        print_json_report(stdout, result, true);
        fputc('\n', stdout);
    } else if (result->report) {
        fputs(first ? "" : "\n", stdout);
        print_text_report(stdout, result, chosen->style);
    }
    fflush(stdout);
}

outcome audit_command(int count, char **words) {
    settings chosen = {0};
    int files;
    outcome worst;
    if (!read_settings(count, words, &chosen, &files, &worst)) {
        return worst;
    }
    int tally[OUTCOME_COULD_NOT + 1] = {0};
    fputs(chosen.json ? "{\"schema_version\": 1,\n \"files\": [" : "", stdout);
    for (int i = 1; i <= files; i++) {
        file_result result = {words[i], .options = &chosen.audit};
        outcome one = audit_file(&chosen, &result);
        print_result(&chosen, &result, i == 1);
        ov2_report_free(result.report);
        model_free(&result.loaded);
        tally[one]++;
        worst = one > worst ? one : worst;
    }
    if (chosen.json) {
        fputs("]}\n", stdout);
    } else if (!chosen.jsonl && files > 1) {
        printf("\n%d files: %d passed, %d failed, %d could not be checked\n", files,
               tally[OUTCOME_FINE], tally[OUTCOME_BAD], tally[OUTCOME_COULD_NOT]);
    }
    return worst;
}
