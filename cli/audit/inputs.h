/* Turns the files, folders and lists that the user names into the model files to check. */
#ifndef CLI_AUDIT_INPUTS_H
#define CLI_AUDIT_INPUTS_H

#include "overlap2d/model.h"
#include "support/list.h"
#include "support/pool.h"

typedef struct input {
    const char *path;
    const char *fault;  /* why it is not to be read, such as a folder's with no models; else NULL */
    size_t size;        /* in bytes; 0 if not known */
    const char *folder; /* the named one that it was found under; NULL if it was named itself */
    bool is_unsupported;          /* so its fault only has it skipped */
    const ov2_settings *settings; /* if it has no fault */
} input;

typedef struct input_list {
    list inputs; /* of input */
    size_t unsupported_count;
    pool *memory;
} input_list;

/* The paths come first, then those in the list, if one is named. Complains of a failure. Free *out
 * either way. */
bool gather_inputs(char *const *paths, size_t count, const char *list_path, input_list *out);

/* A fault in a settings file becomes that of the models under it. Complains of any other. */
bool find_settings(input_list *found, ov2_project *project);

void free_inputs(input_list *found);

#endif
