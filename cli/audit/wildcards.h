/* Expands * and ? in a path, for shells that do not. */
#ifndef CLI_AUDIT_WILDCARDS_H
#define CLI_AUDIT_WILDCARDS_H

#include "support/list.h"
#include "support/pool.h"

/* Adds the paths that match, as const char *, in the order that a POSIX shell gives. Case is
 * ignored, and brackets are only brackets, as on Windows. False when out of memory. */
bool expand_wildcards(pool *memory, const char *pattern, list *paths);

#endif
