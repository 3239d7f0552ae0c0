/* The names after `mtllib`. */
#ifndef FORMATS_OBJ_LIBRARY_NAMES_H
#define FORMATS_OBJ_LIBRARY_NAMES_H

#include <stdbool.h>

/* `visit` says whether there is such a file. Where there is none, each word of the name is tried.
 * It writes to the text. */
void obj_visit_library_names(char *names, bool (*visit)(void *context, const char *name),
                             void *context);

#endif
