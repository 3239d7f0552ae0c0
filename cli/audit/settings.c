#include "cli/audit/settings.h"

#include "cli/arguments.h"
#include "cli/audit/fix_syntax.h"
#include "cli/streams.h"
#include "platform/program.h"
#include "platform/scheduler.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char summary[] =
    "Usage: overlap2d check|uv|zfight [OPTION]... MODEL|FOLDER...\n"
    "\n"
    "Finds UV overlap (uv), z-fighting (zfight) or both (check) in 3D models.\n"
    "Exit status: 0 fine, 1 a file failed, 2 a file could not be checked.\n";

static const char examples[] =
    "  overlap2d check level.glb\n"
    "  overlap2d uv --profile lightmap prop.glb              before baking light\n"
    "  overlap2d check --profile render Assets               finished assets\n"
    "  overlap2d zfight --together --ground 0 house.glb rug.glb\n"
    "  overlap2d zfight --unit cm --gap 0.001 house.obj      surfaces within a millimetre\n"
    "  overlap2d zfight --near 0.3 --view-distance 200 town.glb\n"
    "  overlap2d check Assets --write-baseline known.jsonl   accept what there is\n"
    "  overlap2d check Assets --baseline known.jsonl --junit report.xml\n";

/* The library's name for an option is the flag's, with underscores. Its complaint starts with it.
 */
static bool pass_to_project(void *project, const char *flag, const char *value) {
    char name[32];
    format_text(name, sizeof name, "%s", flag + strlen("--"));
    for (char *dash; (dash = strchr(name, '-'));) {
        *dash = '_';
    }
    ov2_model_error error;
    ov2_status status = ov2_project_set(project, name, value, &error);
    if (status == OV2_ERROR_ARGUMENT) {
        complain("%s%s", flag, error.message + strlen(name));
    } else if (status != OV2_OK) {
        complain("%s", error.message);
    }
    return status == OV2_OK;
}

static bool pass_pattern(void *context, const char *flag, const char *value) {
    const audit_settings *settings = context;
    if (!expect_pattern(settings->patterns, value)) {
        complain("out of memory");
        return false;
    }
    return pass_to_project(settings->project, flag, value);
}

static bool parse(int count, char **words, audit_settings *out, outcome *result) {
    const option_taker *project = &(option_taker){pass_to_project, out->project};
    const option_taker *pattern = &(option_taker){pass_pattern, out};
    double jobs = (double)core_count();
    const option options[] = {
        {.name = "What to check"},
        {"--files-from", "LIST", "more paths, ended by newlines or NULs; - is standard input",
         .text = &out->files_from},
        {"--skip-faceless", NULL, "skip a named file with no faces, as in a folder",
         .given = &out->skip_faceless},
        {"--together", NULL, "check all the models as one scene", .given = &out->together},
        {"--scene", "N", "this scene of a glTF, counting from 0 (its default one)",
         .taker = project},
        {"--include", "PATTERN",
         "only meshes, nodes and OBJ groups with such a name,\nas in 'Wall*'; repeatable",
         .taker = pattern},
        {"--exclude", "PATTERN", "leave out those with such a name; repeatable", .taker = pattern},
        {"--unit", "U",
         "of an OBJ, STL or PLY: m, cm, mm, in, ft or metres in one\n(as Maya's header says, else "
         "m)",
         .taker = project},
        {"--allow-folder", "FOLDER",
         "let models name files there, as well as under their own; repeatable",
         .texts = &out->allowed_folders},
        {"--no-limits", NULL, "let a small file hold any amount of geometry",
         .given = &out->reading.no_limits},
        {"--time-limit", "SECONDS", "give up on a file that takes longer, and go on (none)",
         .number = &out->time_limit, 1e-3, 1e9},
        {"--jobs", "N", "threads to use (all cores)", .number = &jobs, 1, MOST_THREADS, true},

        {.name = "What fails"},
        {"--fail-on", "LEVEL", "the least that fails: note, warning, error or never (error)",
         .taker = project},
        {"--strict", NULL, "let no evidence, such as a palette or a like colour, excuse a fault",
         .taker = project},
        {"--ignore", "KIND", "silence a kind of finding, such as uv-overlap; repeatable",
         .taker = project},
        {"--baseline", "FILE", "accept the findings that this file lists", .text = &out->baseline},
        {"--write-baseline", "FILE", "list these files' findings there, keeping other files'",
         .text = &out->write_baseline},
        {"--config", "FILE",
         "options and rules, which flags win over\n(the overlap2d.json beside or above each model)",
         .text = &out->config},
        {"--no-config", NULL, "read no overlap2d.json", .given = &out->no_config},

        {.name = "UV"},
        {"--profile", "P",
         "what the UVs are for: default, render (finished assets),\nbake (set 0) or lightmap (set "
         "1)",
         .taker = project},
        {"--uv-set", "N", "check only this UV set, counting from 0 (all, or the profile's)",
         .taker = project},
        {"--scope", "S",
         "compare UVs within a material, mesh or file\n(set 0: material; others: mesh)",
         .taker = project},
        {"--wrap", NULL, "compare UVs as the texture repeats or mirrors", .taker = project},
        {"--resolution", "N|texture", "texels along a side, or as in the material's image (2048)",
         .taker = project},
        {"--texels-per-unit", "N", "sets a lightmap's resolution: texels along a metre (40)",
         .taker = project},
        {"--max-lightmap-size", "N",
         "the most texels along a lightmap's side; Unity's is 1024 (16384)", .taker = project},
        {"--padding", "TEXELS", "the least room between islands (none; bake: 4; lightmap: 2)",
         .taker = project},
        {"--min-area", "TEXELS", "a smaller overlap is a note (0.5); given, no speck is excused",
         .taker = project},

        {.name = "Z-fighting"},
        {"--gap", "METRES",
         "surfaces this near fight (0.0001; less in a small scene,\nmore far out)",
         .taker = project},
        {"--min-width", "METRES",
         "a narrower region does not count (0.001; less in a small scene);\ngiven, no speck is "
         "excused",
         .taker = project},
        {"--max-angle", "DEGREES", "planes this near parallel fight (1)", .taker = project},
        {"--double-sided", NULL, "take every material to show its back faces", .taker = project},
        {"--ground", "Y", "add an endless floor at this height, in metres", .taker = project},

        {.name = "A camera, which sets the gap"},
        {"--near", "METRES", "its near plane", .taker = project},
        {"--view-distance", "METRES",
         "the farthest from which nothing may flicker (the scene's diagonal)", .taker = project},
        {"--far", "METRES", "its far plane (infinite)", .taker = project},
        {"--depth-bits", "N", "16, 24 or 32, which is floating point (24)", .taker = project},
        {"--reversed-z", NULL, "depth is 1 at the near plane", .taker = project},

        {.name = "Reports"},
        {"--all", NULL, "list every finding, not just the worst",
         .given = &out->style.every_finding},
        {"--json", NULL, "print one JSON document", .given = &out->json},
        {"--jsonl", NULL, "print a line of JSON for each file", .given = &out->jsonl},
        {"--junit", "FILE", "write JUnit XML, with a test for each file", .text = &out->junit},
        {"--sarif", "FILE", "write SARIF, as GitHub's code scanning takes it", .text = &out->sarif},
        {"--html", "FILE", "write a page that shows each finding", .text = &out->html},
        {"--svg", "FILE", "draw the UV layouts", .text = &out->svg},
        {"--overlay", "FILE", "write the z-fighting regions as a GLB, to drop into the scene",
         .text = &out->overlay},
        {0}};
    int operands;
    option chosen[sizeof options / sizeof *options + FIX_OPTION_COUNT];
    syntax rules = strcmp(words[0], "fix") ? (syntax){summary, options, examples}
                                           : choose_fix_syntax(options, out, chosen);
    bool runs = parse_arguments(&rules, count, words, &operands, result);
    out->jobs = (size_t)jobs;
    out->paths = words + 1;
    out->path_count = (size_t)operands;
    return runs;
}

static bool choose_config(const audit_settings *settings) {
    ov2_model_error error;
    bool ok = (!settings->config && !settings->no_config) ||
              ov2_project_use_file(settings->project, settings->config, &error) == OV2_OK;
    if (!ok) {
        complain("%s", error.message);
    }
    return ok;
}

static bool check_folders(const list *folders) {
    const char *const *paths = folders->items;
    for (size_t i = 0; i < folders->count; i++) {
        file_facts facts;
        if (!file_examine(paths[i], &facts) || facts.kind != FILE_KIND_FOLDER) {
            complain("--allow-folder takes a folder, and \"%s\" is none", paths[i]);
            return false;
        }
    }
    return true;
}

static bool is_printed(const char *path) {
    return path && is_standard_output(path);
}

static const char *fault_in_usage(const audit_settings *settings) {
    return settings->json && settings->jsonl         ? "takes --json or --jsonl, not both"
           : settings->config && settings->no_config ? "takes --config or --no-config, not both"
           : settings->path_count == 0 && !settings->files_from ? "needs a model file or a folder"
                                                                : NULL;
}

bool read_audit_settings(int count, char **words, audit_settings *out, outcome *result) {
    *out = (audit_settings){.reading = {.size = sizeof out->reading, .worker = program_path()},
                            .time_limit = INFINITY,
                            .style = {.size = sizeof out->style, .command = words[0]}};
    ov2_audit_options *audit = &out->audit;
    ov2_audit_defaults(audit, sizeof *audit);
    *result = OUTCOME_COULD_NOT;
    if (ov2_project_create(&out->project, NULL) != OV2_OK ||
        !(out->patterns = create_pattern_tally())) {
        complain("out of memory");
        return false;
    }
    if (!parse(count, words, out, result)) {
        return false;
    }
    *result = OUTCOME_COULD_NOT;
    if (fault_in_usage(out)) {
        complain("%s %s", words[0], fault_in_usage(out));
        return false;
    }
    audit->require_uvs = !strcmp(words[0], "uv");
    audit->checks = audit->require_uvs            ? OV2_CHECK_UV
                    : !strcmp(words[0], "zfight") ? OV2_CHECK_ZFIGHT
                                                  : audit->checks;
    audit->keep_regions = out->html || out->overlay;
    out->reading.allowed_folders = out->allowed_folders.items;
    out->reading.allowed_folder_count = out->allowed_folders.count;
    const char *no_colour = getenv("NO_COLOR");
    out->style.colour = !(no_colour && *no_colour) && stream_takes_escapes(stdout);
    out->quiet = is_printed(out->html) || is_printed(out->svg) || is_printed(out->overlay) ||
                 is_printed(out->junit) || is_printed(out->sarif) ||
                 is_printed(out->write_baseline);
    return check_folders(&out->allowed_folders) && choose_config(out);
}

void free_audit_settings(audit_settings *settings) {
    free(settings->allowed_folders.items);
    ov2_project_free(settings->project);
    free_pattern_tally(settings->patterns);
}
