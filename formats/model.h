/* A model file, read into the arrays that the audit takes. */
#ifndef FORMATS_MODEL_H
#define FORMATS_MODEL_H

#include "formats/read_error.h"
#include "overlap2d/audit.h"

typedef struct model_options {
    double unit; /* metres in one unit of a format that has no unit of its own */
} model_options;

/* A name is NULL where the file gives none. In an OBJ it is the file's own bytes, UTF-8 or not. */
typedef struct model {
    ov2_scene scene;
    const char *const *mesh_names;
    const char *const *material_names;
    const char *const *instance_names;
    struct pool *memory; /* owns all of the above */
} model;

/* On failure *out holds nothing to free. A valid file with no faces is no failure.
 * Safe to call from several threads at once. */
bool model_read(const char *path, const model_options *options, model *out, read_error *error);

void model_free(model *loaded);

#endif
