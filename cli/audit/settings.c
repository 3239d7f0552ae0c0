#include "cli/audit/settings.h"

#include "cli/arguments.h"
#include "cli/streams.h"
#include "platform/program.h"
#include "platform/scheduler.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    FROM_TEXTURE = -1,
    MOST_KINDS = 32 /* as many as `ignored` has bits */
};

/* Options as they are parsed, before they take their own types. */
typedef struct numbers {
    double profile, scope, uv_set, resolution, depth_bits, fail_on, jobs, ground;
    bool strict;
} numbers;

static const char summary[] =
    "Usage: overlap2d check|uv|zfight [OPTION]... MODEL|FOLDER...\n"
    "\n"
    "Finds UV overlap (uv), z-fighting (zfight) or both (check) in 3D models.\n"
    "Exit status: 0 fine, 1 a file failed, 2 a file could not be checked.\n";

static const char examples[] =
    "  overlap2d check level.glb\n"
    "  overlap2d uv --profile lightmap prop.glb              before baking light\n"
    "  overlap2d zfight --unit cm --gap 0.001 house.obj      surfaces within a millimetre\n"
    "  overlap2d zfight --near 0.3 --view-distance 200 town.glb\n"
    "  overlap2d check Assets --write-baseline known.jsonl   accept what there is\n"
    "  overlap2d check Assets --baseline known.jsonl --junit report.xml\n";

static const choice scopes[] = {
    {"material", OV2_SCOPE_MATERIAL}, {"mesh", OV2_SCOPE_MESH}, {"file", OV2_SCOPE_FILE}, {0}};

static const choice profiles[] = {{"default", OV2_PROFILE_DEFAULT},
                                  {"bake", OV2_PROFILE_BAKE},
                                  {"lightmap", OV2_PROFILE_LIGHTMAP},
                                  {"render", OV2_PROFILE_RENDER},
                                  {0}};

static const choice thresholds[] = {{"note", OV2_FAIL_ON_NOTE},
                                    {"warning", OV2_FAIL_ON_WARNING},
                                    {"error", OV2_FAIL_ON_ERROR},
                                    {"never", OV2_FAIL_ON_NOTHING},
                                    {0}};

static const choice units[] = {{"m", 1},       {"cm", 0.01},   {"mm", 0.001},
                               {"in", 0.0254}, {"ft", 0.3048}, {0}};

static const choice resolutions[] = {{"texture", FROM_TEXTURE}, {0}};
static const choice depths[] = {{"16", 16}, {"24", 24}, {"32", 32}, {0}};
static const choice far_planes[] = {{"infinite", INFINITY}, {0}};

/* So a kind that the library gains can be ignored at once. */
static bool is_kind(int number) {
    return strcmp(ov2_finding_kind_name((ov2_finding_kind)number),
                  ov2_finding_kind_name((ov2_finding_kind)MOST_KINDS)) != 0;
}

static bool parse(int count, char **words, audit_settings *out, numbers *raw, outcome *result) {
    ov2_audit_options *audit = &out->audit;
    ov2_camera *camera = &audit->camera;
    choice kinds[MOST_KINDS + 1] = {0};
    for (int kind = 0; kind < MOST_KINDS && is_kind(kind); kind++) {
        kinds[kind] = (choice){ov2_finding_kind_name((ov2_finding_kind)kind), kind};
    }
    const option options[] = {
        {.name = "What to check"},
        {"--files-from", "LIST", "more paths, ended by newlines or NULs; - is standard input",
         .text = &out->files_from},
        {"--skip-faceless", NULL, "skip a named file with no faces, as in a folder",
         .given = &out->skip_faceless},
        {"--include", "PATTERN",
         "only meshes and nodes with such a name, as in 'Wall*'; repeatable",
         .texts = &out->include},
        {"--exclude", "PATTERN", "leave out those with such a name; repeatable",
         .texts = &out->exclude},
        {"--unit", "U", "where a file has none: m, cm, mm, in, ft or metres in one (m)",
         .number = &out->reading.unit, 1e-9, 1e9, .choices = units},
        {"--allow-folder", "FOLDER",
         "let models name files there, as well as under their own; repeatable",
         .texts = &out->allowed_folders},
        {"--no-limits", NULL, "let a small file hold any amount of geometry",
         .given = &out->reading.no_limits},
        {"--time-limit", "SECONDS", "give up on a file that takes longer, and go on (none)",
         .number = &out->time_limit, 1e-3, 1e9},
        {"--jobs", "N", "threads to use (all cores)", .number = &raw->jobs, 1, MOST_THREADS, true},

        {.name = "What fails"},
        {"--fail-on", "LEVEL", "the least that fails: note, warning, error or never (error)",
         .number = &raw->fail_on, .choices = thresholds},
        {"--ignore", "KIND", "silence a kind of finding, such as uv-overlap; repeatable",
         .bits = &audit->ignored, .choices = kinds},
        {"--baseline", "FILE", "accept the findings that this file lists", .text = &out->baseline},
        {"--write-baseline", "FILE", "list these files' findings there, keeping other files'",
         .text = &out->write_baseline},

        {"--strict", NULL, "let no evidence in the file excuse a fault", .given = &raw->strict},

        {.name = "UV"},
        {"--profile", "P", "what the UVs are for: default, bake (set 0) or lightmap (set 1)",
         .number = &raw->profile, .choices = profiles},
        {"--uv-set", "N", "check only this UV set, counting from 0 (all, or the profile's)",
         .number = &raw->uv_set, 0, 65535, true},
        {"--scope", "S",
         "compare UVs within a material, mesh or file\n(set 0: material; others: mesh)",
         .number = &raw->scope, .choices = scopes},
        {"--wrap", NULL, "compare UVs as the texture repeats", .given = &audit->wrap},
        {"--resolution", "N|texture", "texels along a side, or as in the material's image (2048)",
         .number = &raw->resolution, 1, 1 << 20, true, resolutions},
        {"--texels-per-unit", "N", "sets a lightmap's resolution: texels along a metre (40)",
         .number = &audit->texels_per_unit, 1e-6, 1e6},
        {"--padding", "TEXELS", "the least room between islands (none; bake: 4; lightmap: 2)",
         .number = &audit->padding, 0, 1e6},
        {"--min-area", "TEXELS", "a smaller overlap is a note (0.5)", .number = &audit->min_area, 0,
         1e12},

        {.name = "Z-fighting"},
        {"--gap", "METRES",
         "surfaces this near fight (0.0001; less in a small scene,\nmore far out)",
         .number = &audit->gap, 0, 1e9},
        {"--min-width", "METRES", "a narrower region does not count (ten gaps)",
         .number = &audit->min_width, 0, 1e9},
        {"--max-angle", "DEGREES", "planes this near parallel fight (1)",
         .number = &audit->max_angle, 0, 30},

        {"--double-sided", NULL, "take every material to be so", .given = &audit->double_sided},
        {"--ground", "Y", "add an endless floor at this height, in metres", .number = &raw->ground,
         -1e9, 1e9},

        {.name = "A camera, which sets the gap"},
        {"--near", "METRES", "its near plane", .number = &camera->near_plane, 1e-9, 1e9},
        {"--view-distance", "METRES",
         "the farthest from which nothing may flicker (the scene's diagonal)",
         .number = &camera->distance, 1e-9, 1e9},
        {"--far", "METRES", "its far plane (infinite)", .number = &camera->far_plane, 1e-9, 1e30,
         .choices = far_planes},
        {"--depth-bits", "N", "16, 24 or 32, which is floating point (24)",
         .number = &raw->depth_bits, .choices = depths},
        {"--reversed-z", NULL, "depth is 1 at the near plane", .given = &camera->reversed},

        {.name = "Reports"},
        {"--all", NULL, "list every finding, not just the worst",
         .given = &out->style.every_finding},
        {"--json", NULL, "print one JSON document", .given = &out->json},
        {"--jsonl", NULL, "print a line of JSON for each file", .given = &out->jsonl},
        {"--junit", "FILE", "write JUnit XML, with a test for each file", .text = &out->junit},
        {"--html", "FILE", "write a page that shows each finding", .text = &out->html},
        {"--svg", "FILE", "draw the UV layouts", .text = &out->svg},
        {"--overlay", "FILE", "write the z-fighting regions as a GLB, to drop into the scene",
         .text = &out->overlay},
        {0}};
    int operands;
    bool runs =
        parse_arguments(&(syntax){summary, options, examples}, count, words, &operands, result);
    out->paths = words + 1;
    out->path_count = (size_t)operands;
    return runs;
}

static bool settle_camera(ov2_camera *camera, double depth_bits) {
    if (camera->near_plane == 0 && camera->distance == 0 && camera->far_plane == 0 &&
        depth_bits == 0 && !camera->reversed) {
        return true;
    }
    camera->far_plane = camera->far_plane == 0 ? INFINITY : camera->far_plane;
    camera->depth_bits = depth_bits == 0 ? camera->depth_bits : (uint32_t)depth_bits;
    bool is_seen = camera->distance == 0 || (camera->distance >= camera->near_plane &&
                                             camera->distance <= camera->far_plane);
    const char *fault = camera->near_plane == 0                   ? "a camera needs --near"
                        : camera->far_plane <= camera->near_plane ? "--far must be beyond --near"
                        : !is_seen ? "--view-distance must be between --near and --far"
                                   : NULL;
    if (fault) {
        complain("%s", fault);
    }
    return !fault;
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

static void settle_numbers(audit_settings *out, const numbers *raw) {
    ov2_audit_options *audit = &out->audit;
    audit->profile = (ov2_profile)raw->profile;
    audit->scope = (ov2_scope)raw->scope;
    audit->uv_set = (uint32_t)raw->uv_set;
    audit->texture_sizes = out->reading.texture_sizes = raw->resolution == FROM_TEXTURE;
    audit->resolution = raw->resolution > 0 ? (uint32_t)raw->resolution : audit->resolution;
    audit->evidence = raw->strict ? OV2_STRICT_EVIDENCE : audit->evidence;
    audit->has_ground = !isnan(raw->ground);
    audit->ground = audit->has_ground ? raw->ground : 0;
    out->fail_on = (ov2_fail_on)raw->fail_on;
    out->jobs = (size_t)raw->jobs;
}

bool read_audit_settings(int count, char **words, audit_settings *out, outcome *result) {
    *out = (audit_settings){.reading = {.size = sizeof out->reading, .worker = program_path()},
                            .time_limit = INFINITY,
                            .style = {.size = sizeof out->style, .command = words[0]}};
    ov2_audit_options *audit = &out->audit;
    ov2_audit_defaults(audit, sizeof *audit);
    audit->evidence = OV2_ALL_EVIDENCE;
    numbers raw = {.uv_set = audit->uv_set,
                   .fail_on = OV2_FAIL_ON_ERROR,
                   .jobs = (double)core_count(),
                   .ground = NAN};
    if (!parse(count, words, out, &raw, result)) {
        return false;
    }
    *result = OUTCOME_COULD_NOT;
    if ((out->path_count == 0 && !out->files_from) || (out->json && out->jsonl)) {
        complain(out->json && out->jsonl ? "%s takes --json or --jsonl, not both"
                                         : "%s needs a model file or a folder",
                 words[0]);
        return false;
    }
    settle_numbers(out, &raw);
    audit->require_uvs = !strcmp(words[0], "uv");
    audit->checks = audit->require_uvs            ? OV2_CHECK_UV
                    : !strcmp(words[0], "zfight") ? OV2_CHECK_ZFIGHT
                                                  : audit->checks;
    audit->keep_regions = out->html || out->overlay;
    out->reading.include = out->include.items;
    out->reading.include_count = out->include.count;
    out->reading.exclude = out->exclude.items;
    out->reading.exclude_count = out->exclude.count;
    out->reading.allowed_folders = out->allowed_folders.items;
    out->reading.allowed_folder_count = out->allowed_folders.count;
    const char *no_colour = getenv("NO_COLOR");
    out->style.colour = !(no_colour && *no_colour) && stream_takes_escapes(stdout);
    out->quiet = is_printed(out->html) || is_printed(out->svg) || is_printed(out->overlay) ||
                 is_printed(out->junit) || is_printed(out->write_baseline);
    return settle_camera(&audit->camera, raw.depth_bits) && check_folders(&out->allowed_folders);
}

void free_audit_settings(audit_settings *settings) {
    free(settings->allowed_folders.items);
    free(settings->include.items);
    free(settings->exclude.items);
}
