#ifndef REPORT_BASELINE_RELATIVE_PATH_H
#define REPORT_BASELINE_RELATIVE_PATH_H

#include "support/pool.h"

/* The path of a file, from the folder that holds `origin`; the same wherever a tree that holds both
 * is put. Both are as path_from_root gives them. NULL, with errno, on failure. */
const char *relative_path(pool *memory, const char *origin, const char *file);

#endif
