/* Turns the files, folders and lists that the user names into the model files to check. */
#ifndef CLI_AUDIT_INPUTS_H
#define CLI_AUDIT_INPUTS_H

#include "support/list.h"
#include "support/pool.h"

typedef struct input {
    const char *path;
    const char *fault; /* of a folder that cannot be searched or has no models; else NULL */
    size_t size;       /* in bytes; 0 if not known */
    bool in_folder;    /* found by searching, not named */
} input;

typedef struct input_list {
    list inputs; /* of input */
    pool *memory;
} input_list;

/* The paths come first, then those in the list, if one is named. Complains of a failure. Free *out
 * either way. */
bool gather_inputs(char *const *paths, size_t count, const char *list_path, input_list *out);

void free_inputs(input_list *found);

#endif
