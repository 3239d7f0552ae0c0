#include "model/naming.h"

#include "model/sections.h"
#include "support/pattern.h"

#include <string.h>

bool naming_matches(const char *name, const char *pattern) {
    return name && (strcmp(pattern, name) == 0 || pattern_matches(pattern, name));
}

bool ov2_model_has_name(const ov2_model *model, const char *pattern) {
    if (!model || !pattern) {
        return false;
    }
    bool found = false;
    for (size_t i = 0; !found && i < model->names.node_count; i++) {
        found = naming_matches(model->names.nodes[i].name, pattern);
    }
    for (uint32_t i = 0; !found && i < model->scene.mesh_count; i++) {
        const char *const *sections = section_names_of(model, i);
        found = naming_matches(model->names.meshes[i], pattern);
        for (size_t j = 0; sections && !found && j < model->scene.meshes[i].section_count; j++) {
            found = section_matches(sections[j], pattern);
        }
    }
    return found;
}

size_t naming_stem_length(const char *name) {
    const char *dot = strrchr(name, '.');
    bool is_copy = dot && dot[1] && !dot[1 + strspn(dot + 1, "0123456789")];
    return is_copy ? (size_t)(dot - name) : strlen(name);
}

/* No recursion: a chain of nodes can be long. */
const uint32_t *naming_order_nodes(const ov2_model *loaded, pool *scratch) {
    uint32_t *order = pool_allocate(scratch, loaded->names.node_count, sizeof *order);
    bool *listed = pool_allocate(scratch, loaded->names.node_count, sizeof *listed);
    if (!order || !listed) {
        return NULL;
    }
    for (uint32_t i = 0, end = 0; i < loaded->names.node_count; i++) {
        for (uint32_t at = i; at != OV2_NONE && !listed[at]; at = loaded->names.nodes[at].parent) {
            end++;
        }
        for (uint32_t at = i, slot = end; at != OV2_NONE && !listed[at];
             at = loaded->names.nodes[at].parent) {
            listed[at] = true;
            order[--slot] = at;
        }
    }
    return order;
}
