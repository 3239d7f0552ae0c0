/* What a format that can be mended supplies. Its file is in memory, and has been read already. */
#ifndef FORMATS_PATCH_PATCHER_H
#define FORMATS_PATCH_PATCHER_H

#include "formats/patch/bundle.h"
#include "formats/patch/changes.h"

/* What the planner may do to each of a model's meshes and instances. They start with no limits. */
typedef struct patch_limits {
    ov2_mesh_limits *meshes;
    ov2_instance_limits *instances;
    pool *memory;
    double gap;          /* the audit's, in metres */
    bool may_add_digits; /* to numbers in text, beyond those that the file was rounded to */
    bool could_be_finer; /* set if that would give smaller steps */
} patch_limits;

typedef struct patcher {
    bool (*find_limits)(const model_request *request, const ov2_model *model, patch_limits *limits,
                        read_error *error);
    bool (*patch)(const ov2_model *model, const model_changes *changes, bundle *out,
                  read_error *error);
} patcher;

extern const patcher gltf_patcher, obj_patcher;

#endif
