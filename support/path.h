#ifndef SUPPORT_PATH_H
#define SUPPORT_PATH_H

#include "support/pool.h"

/* What follows the last separator. */
const char *path_file_name(const char *path);

/* The extension is given with its dot, and matches in any case. */
bool path_has_extension(const char *path, const char *extension);

/* The path of `name`, taken from the folder that holds `path`. NULL when out of memory. */
char *path_beside(pool *memory, const char *path, const char *name);

/* The same path, but no longer from the working directory, if that can be found. Its links and dots
 * stay. NULL when out of memory. */
char *path_from_root(pool *memory, const char *path);

/* Of two real paths. A folder is within itself. */
bool path_is_within(const char *path, const char *folder);

/* Backslashes become slashes. */
void path_use_slashes(char *path);

/* In place; returns the new length. A stray % stays, since some exporters escape nothing. */
size_t path_decode_percents(char *text);

#endif
