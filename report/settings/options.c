#include "report/settings/options.h"

#include <math.h>
#include <string.h>

enum {
    FROM_TEXTURE = -1
};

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

static const choice switches[] = {{"true", 1}, {"false", 0}, {0}};
static const choice resolutions[] = {{"texture", FROM_TEXTURE}, {0}};
static const choice depths[] = {{"16", 16}, {"24", 24}, {"32", 32}, {0}};
static const choice far_planes[] = {{"infinite", INFINITY}, {0}};

const option_form option_forms[OPTION_COUNT] = {
    [OPTION_INCLUDE] = {"include", .type = OPTION_TYPE_PATTERNS},
    [OPTION_EXCLUDE] = {"exclude", .type = OPTION_TYPE_PATTERNS},
    [OPTION_UNIT] = {"unit", .range = {1e-9, 1e9, .choices = units}},
    [OPTION_SCENE] = {"scene", .range = {0, 1e9, .whole = true}},
    [OPTION_FAIL_ON] = {"fail_on", .range.choices = thresholds},
    [OPTION_IGNORE] = {"ignore", .type = OPTION_TYPE_KINDS},
    [OPTION_STRICT] = {"strict", .type = OPTION_TYPE_SWITCH, .range.choices = switches},
    [OPTION_PROFILE] = {"profile", .range.choices = profiles},
    [OPTION_UV_SET] = {"uv_set", .range = {0, 65535, .whole = true}},
    [OPTION_SCOPE] = {"scope", .range.choices = scopes},
    [OPTION_WRAP] = {"wrap", .type = OPTION_TYPE_SWITCH, .range.choices = switches},
    [OPTION_RESOLUTION] = {"resolution", .range = {1, 1 << 20, true, resolutions}},
    [OPTION_TEXELS_PER_UNIT] = {"texels_per_unit", .range = {.least = 1e-6, .most = 1e6}},
    [OPTION_MAX_LIGHTMAP_SIZE] = {"max_lightmap_size", .range = {1, 1 << 20, .whole = true}},
    [OPTION_PADDING] = {"padding", .range = {.least = 0, .most = 1e6}},
    [OPTION_MIN_AREA] = {"min_area", .range = {.least = 0, .most = 1e12}},
    [OPTION_GAP] = {"gap", .range = {.least = 0, .most = 1e9}},
    [OPTION_MIN_WIDTH] = {"min_width", .range = {.least = 0, .most = 1e9}},
    [OPTION_MAX_ANGLE] = {"max_angle", .range = {.least = 0, .most = 30}},
    [OPTION_DOUBLE_SIDED] = {"double_sided", .type = OPTION_TYPE_SWITCH, .range.choices = switches},
    [OPTION_GROUND] = {"ground", .range = {.least = -1e9, .most = 1e9}},
    [OPTION_NEAR] = {"near", .range = {.least = 1e-9, .most = 1e9}},
    [OPTION_VIEW_DISTANCE] = {"view_distance", .range = {.least = 1e-9, .most = 1e9}},
    [OPTION_FAR] = {"far", .range = {1e-9, 1e30, .choices = far_planes}},
    [OPTION_DEPTH_BITS] = {"depth_bits", .range.choices = depths},
    [OPTION_REVERSED_Z] = {"reversed_z", .type = OPTION_TYPE_SWITCH, .range.choices = switches}};

option_id find_option(const char *name) {
    int id = 0;
    while (id < OPTION_COUNT && strcmp(option_forms[id].name, name) != 0) {
        id++;
    }
    return (option_id)id;
}

value_range range_of_kinds(choice kinds[FINDING_KIND_COUNT + 1]) {
    for (int kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        kinds[kind] = (choice){ov2_finding_kind_name((ov2_finding_kind)kind), kind};
    }
    kinds[FINDING_KIND_COUNT] = (choice){0};
    return (value_range){.choices = kinds};
}

void override_options(option_values *earlier, const option_values *later) {
    /* A gap comes before a camera, so an earlier gap would win over a later camera. */
    if (later->given[OPTION_NEAR]) {
        earlier->given[OPTION_GAP] = false;
    }
    for (int id = 0; id < OPTION_COUNT; id++) {
        earlier->given[id] |= later->given[id];
        earlier->values[id] = later->given[id] ? later->values[id] : earlier->values[id];
    }
    earlier->include = later->given[OPTION_INCLUDE] ? later->include : earlier->include;
    earlier->exclude = later->given[OPTION_EXCLUDE] ? later->exclude : earlier->exclude;
}

static double value_or(const option_values *options, option_id id, double otherwise) {
    return options->given[id] ? options->values[id] : otherwise;
}

const char *fault_in_camera(const option_values *options) {
    const bool *given = options->given;
    if (!given[OPTION_NEAR]) {
        return given[OPTION_VIEW_DISTANCE] || given[OPTION_FAR] || given[OPTION_DEPTH_BITS] ||
                       value_or(options, OPTION_REVERSED_Z, 0) != 0
                   ? "a camera needs \"near\""
                   : NULL;
    }
    double nearest = options->values[OPTION_NEAR];
    double farthest = value_or(options, OPTION_FAR, INFINITY);
    double distance = value_or(options, OPTION_VIEW_DISTANCE, nearest);
    return farthest <= nearest ? "\"far\" must be beyond \"near\""
           : distance < nearest || distance > farthest
               ? "\"view_distance\" must be between \"near\" and \"far\""
               : NULL;
}

option_id first_audit_difference(const option_values *a, const option_values *b) {
    int id = OPTION_FAIL_ON;
    while (id < OPTION_COUNT && a->given[id] == b->given[id] &&
           (!a->given[id] || a->values[id] == b->values[id])) {
        id++;
    }
    return (option_id)id;
}

void fill_reading_options(const option_values *options, ov2_model_options *reading) {
    if (options->given[OPTION_INCLUDE]) {
        reading->include = options->include.items;
        reading->include_count = options->include.count;
    }
    if (options->given[OPTION_EXCLUDE]) {
        reading->exclude = options->exclude.items;
        reading->exclude_count = options->exclude.count;
    }
    reading->unit = value_or(options, OPTION_UNIT, reading->unit);
    reading->has_scene |= options->given[OPTION_SCENE];
    reading->scene = (uint32_t)value_or(options, OPTION_SCENE, reading->scene);
    if (options->given[OPTION_RESOLUTION]) {
        reading->texture_sizes = options->values[OPTION_RESOLUTION] == FROM_TEXTURE;
    }
}

static void fill_uv_options(const option_values *options, ov2_audit_options *audit) {
    audit->profile = (ov2_profile)value_or(options, OPTION_PROFILE, audit->profile);
    audit->uv_set = (uint32_t)value_or(options, OPTION_UV_SET, audit->uv_set);
    audit->scope = (ov2_scope)value_or(options, OPTION_SCOPE, audit->scope);
    audit->wrap = value_or(options, OPTION_WRAP, audit->wrap) != 0;
    audit->texels_per_unit = value_or(options, OPTION_TEXELS_PER_UNIT, audit->texels_per_unit);
    audit->max_lightmap_size =
        (size_t)value_or(options, OPTION_MAX_LIGHTMAP_SIZE, (double)audit->max_lightmap_size);
    audit->padding = value_or(options, OPTION_PADDING, audit->padding);
    audit->min_area = value_or(options, OPTION_MIN_AREA, audit->min_area);
    if (options->given[OPTION_RESOLUTION]) {
        double resolution = options->values[OPTION_RESOLUTION];
        audit->texture_sizes = resolution == FROM_TEXTURE;
        audit->resolution = audit->texture_sizes ? audit->resolution : (uint32_t)resolution;
    }
}

static void fill_zfight_options(const option_values *options, ov2_audit_options *audit) {
    audit->gap = value_or(options, OPTION_GAP, audit->gap);
    audit->min_width = value_or(options, OPTION_MIN_WIDTH, audit->min_width);
    audit->max_angle = value_or(options, OPTION_MAX_ANGLE, audit->max_angle);
    audit->double_sided = value_or(options, OPTION_DOUBLE_SIDED, audit->double_sided) != 0;
    audit->has_ground |= options->given[OPTION_GROUND];
    audit->ground = value_or(options, OPTION_GROUND, audit->ground);
    if (options->given[OPTION_NEAR]) {
        audit->camera = (ov2_camera){
            .near_plane = options->values[OPTION_NEAR],
            .far_plane = value_or(options, OPTION_FAR, INFINITY),
            .distance = value_or(options, OPTION_VIEW_DISTANCE, 0),
            .depth_bits = (uint32_t)value_or(options, OPTION_DEPTH_BITS, audit->camera.depth_bits),
            .reversed = value_or(options, OPTION_REVERSED_Z, 0) != 0};
    }
}

void fill_audit_options(const option_values *options, ov2_audit_options *audit) {
    fill_uv_options(options, audit);
    fill_zfight_options(options, audit);
    audit->ignored = (uint32_t)value_or(options, OPTION_IGNORE, audit->ignored);
    audit->evidence =
        value_or(options, OPTION_STRICT, 0) != 0 ? OV2_STRICT_EVIDENCE : OV2_ALL_EVIDENCE;
    /* Whoever gives a least size has said what is too small to matter. */
    if (options->given[OPTION_MIN_WIDTH] || options->given[OPTION_MIN_AREA]) {
        audit->evidence &= ~(1u << OV2_REASON_SPECK);
    }
}
