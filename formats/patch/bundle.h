/* A patched model and the files that must lie beside it, all in memory. None of those may take the
 * place of a file that is there already. */
#ifndef FORMATS_PATCH_BUNDLE_H
#define FORMATS_PATCH_BUNDLE_H

#include "formats/source.h"
#include "support/name_table.h"

typedef struct bundle_file {
    const char *path;
    const void *bytes;
    size_t size;
    bool is_copy;  /* of one that the model names, and not a new buffer */
    bool is_there; /* with these very bytes, so it need not be written */
} bundle_file;

/* Fill in the members up to `memory`. */
typedef struct bundle {
    const model_request *request; /* of the model as it was */
    const char *destination;
    /* From the destination's folder to the model's, ending with a slash. NULL if they are one. */
    const char *route;
    bool keeps_bytes; /* of the model, so not even the paths in it may change */
    pool *memory;

    output model;
    name_table names; /* from the destination's folder */
    list files;       /* bundle_file, numbered as the names */
    list stranded;    /* const char *: names that will lead nowhere, as the bytes were kept */
} bundle;

void bundle_free(bundle *files);

/* Adds a file that the model names. The bytes must last. */
bool bundle_add_copy(bundle *files, const char *name, const void *bytes, size_t size,
                     read_error *error);

/* Copies the file, if it is under the model's folder and the destination is in another. An image is
 * sought as a reader would; `library` is as for image_visit_places. */
bool bundle_carry(bundle *files, const char *name, read_error *error);
bool bundle_carry_image(bundle *files, const char *library, const char *name, read_error *error);

/* Adds a new buffer, and gives it a free name like the destination's. NULL on failure. */
const char *bundle_add_buffer(bundle *files, const void *bytes, size_t size, read_error *error);

/* How to respell a name: drop its first bytes, and put a prefix there. */
typedef struct detour {
    size_t dropped;
    const char *prefix; /* NULL if it can stay */
} detour;

/* A file from outside the model's folder is not copied, so its name must lead back to it. `name`
 * has slashes and no escapes, and `written` is as the file has it. A name in the model itself has a
 * `library` of "". False when out of memory. */
bool bundle_find_detour(bundle *files, const char *library, const char *name, const char *written,
                        detour *out);

/* Finds the bundle's own files. */
bool bundle_find(void *files, const char *name, const void **bytes, size_t *size);

#endif
