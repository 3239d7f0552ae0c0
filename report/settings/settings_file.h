/* The contents of one overlap2d.json. docs/settings.md has the format. */
#ifndef REPORT_SETTINGS_SETTINGS_FILE_H
#define REPORT_SETTINGS_SETTINGS_FILE_H

#include "report/settings/options.h"
#include "support/file.h"

#define SETTINGS_FILE_NAME "overlap2d.json"

/* A condition that is empty holds for everything. */
typedef struct rule {
    rule_note note;
    pattern_list files, meshes, materials;
    uint32_t kinds;
    const uint32_t *uv_sets;
    size_t uv_set_count;

    bool accepts;
    option_values options;
} rule;

typedef struct settings_file {
    option_values options;
    const rule *rules;
    size_t rule_count;
} settings_file;

/* The caller frees the bytes either way. A message gives the line, but not the file. */
bool parse_settings(pool *memory, file_data *text, settings_file *out, read_error *error);

#endif
