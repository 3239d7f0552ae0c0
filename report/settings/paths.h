/* Where a model's settings file is, and which of its rules name the model. */
#ifndef REPORT_SETTINGS_PATHS_H
#define REPORT_SETTINGS_PATHS_H

#include "platform/files.h"
#include "report/settings/options.h"

/* The nearest, from the root; "" if there is none. The model's path is from the root too. */
void find_settings_file(const char *model, char found[PATH_SIZE]);

/* A file that nobody named may come from anywhere, so it must not lead the reader elsewhere. */
bool check_found_file(const char *path, read_error *error);

/* Whether a pattern matches the path, or a folder on it. */
bool matches_any_file(pattern_list patterns, const char *path);

#endif
