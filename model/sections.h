/* The named sections of meshes: an OBJ's groups. */
#ifndef MODEL_SECTIONS_H
#define MODEL_SECTIONS_H

#include "model/model.h"
#include "support/pool.h"

/* NULL unless the mesh's sections have names. Any of those may be NULL. */
static inline const char *const *section_names_of(const ov2_model *model, uint32_t mesh) {
    return model->section_names ? model->section_names[mesh] : NULL;
}

/* The number of a face's section, in a mesh that has some. */
size_t section_of_face(const ov2_mesh *mesh, uint32_t face);

/* NULL if the face is in none with a name. */
const char *section_name_of_face(const ov2_model *model, uint32_t mesh, uint32_t face);

/* A section may have several names, between spaces. Copies the next, or as much as fits, and moves
 * past it. False at the end. */
enum {
    SECTION_WORD_SIZE = 256
};
bool section_next_word(const char **names, char word[SECTION_WORD_SIZE]);

/* Whether the pattern matches all its names together, or any one. */
bool section_matches(const char *names, const char *pattern);

/* Applies a naming rule, which knows only meshes and nodes, as if each name of a section were a
 * node that places those faces. False when out of memory. */
typedef bool naming_rule(ov2_model *model, const void *context);
bool sections_apply_as_nodes(ov2_model *model, naming_rule *rule, const void *context);

#endif
