#ifndef CLI_AUDIT_LISTING_H
#define CLI_AUDIT_LISTING_H

#include "support/list.h"
#include "support/pool.h"

/* Fills an empty list with a folder's names, as const char *, in the order of their bytes. A
 * failure sets errno. The caller frees the list either way. */
bool list_visible_names(pool *memory, const char *folder, list *names);

#endif
