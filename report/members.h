/* The models that a model was joined from. Any other model is its own one member. */
#ifndef REPORT_MEMBERS_H
#define REPORT_MEMBERS_H

#include "model/model.h"

#include <string.h>

static inline size_t count_members(const ov2_model *model) {
    return model->members ? model->member_count : 1;
}

static inline const ov2_model *member_at(const ov2_model *model, size_t index) {
    return model->members ? model->members[index] : model;
}

static inline size_t member_of_mesh(const ov2_model *model, uint32_t mesh) {
    return model->members ? model->mesh_members[mesh] : 0;
}

/* A part's name as its own file has it, without the "rug.gltf: " that joining puts before it. */
static inline const char *name_in_member(const ov2_model *model, size_t member, const char *name) {
    const char *file = member_at(model, member)->name;
    size_t length = strlen(file);
    bool is_prefixed =
        model->members && name && !strncmp(name, file, length) && !strncmp(name + length, ": ", 2);
    return is_prefixed ? name + length + 2 : name;
}

#endif
