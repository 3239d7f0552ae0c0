/* The options that a host or a settings file can give. None of them names a file or lifts a limit,
 * since a settings file may come from anywhere. */
#ifndef REPORT_SETTINGS_OPTIONS_H
#define REPORT_SETTINGS_OPTIONS_H

#include "report/verdict.h"
#include "support/value_range.h"

typedef enum option_id {
    /* These are for reading a model, so models that are joined may differ in them. */
    OPTION_INCLUDE,
    OPTION_EXCLUDE,
    OPTION_UNIT,
    OPTION_SCENE,

    OPTION_FAIL_ON,
    OPTION_IGNORE,
    OPTION_STRICT,
    OPTION_PROFILE,
    OPTION_UV_SET,
    OPTION_SCOPE,
    OPTION_WRAP,
    OPTION_RESOLUTION,
    OPTION_TEXELS_PER_UNIT,
    OPTION_MAX_LIGHTMAP_SIZE,
    OPTION_PADDING,
    OPTION_MIN_AREA,
    OPTION_GAP,
    OPTION_MIN_WIDTH,
    OPTION_MAX_ANGLE,
    OPTION_DOUBLE_SIDED,
    OPTION_GROUND,
    OPTION_NEAR,
    OPTION_VIEW_DISTANCE,
    OPTION_FAR,
    OPTION_DEPTH_BITS,
    OPTION_REVERSED_Z,
    OPTION_COUNT
} option_id;

typedef enum option_type {
    OPTION_TYPE_VALUE,
    OPTION_TYPE_SWITCH,
    OPTION_TYPE_KINDS, /* its value has a bit for each */
    OPTION_TYPE_PATTERNS
} option_type;

typedef struct option_form {
    const char *name;
    option_type type;
    value_range range;
} option_form;

extern const option_form option_forms[OPTION_COUNT];

typedef struct pattern_list {
    const char *const *items;
    size_t count;
} pattern_list;

/* Zeroed, it gives none. */
typedef struct option_values {
    bool given[OPTION_COUNT];
    double values[OPTION_COUNT];
    pattern_list include, exclude;
} option_values;

/* OPTION_COUNT if there is none of that name. */
option_id find_option(const char *name);

/* Fills a list of choices with the kinds of finding. */
value_range range_of_kinds(choice kinds[FINDING_KIND_COUNT + 1]);

/* What the later ones give takes the place of the earlier, a list as a whole. */
void override_options(option_values *earlier, const option_values *later);

/* What is wrong with the camera, with each option's name in quotes; or NULL. */
const char *fault_in_camera(const option_values *options);

/* The first in which they would audit differently, or OPTION_COUNT. */
option_id first_audit_difference(const option_values *a, const option_values *b);

void fill_reading_options(const option_values *options, ov2_model_options *reading);
void fill_audit_options(const option_values *options, ov2_audit_options *audit);

#endif
