#include "model/sections.h"

#include "model/naming.h"
#include "support/name_table.h"

#include <stdlib.h>
#include <string.h>

size_t section_of_face(const ov2_mesh *mesh, uint32_t face) {
    size_t found = 0;
    for (size_t count = mesh->section_count; count > 1; count -= count / 2) {
        found += mesh->sections[found + count / 2].first_face <= face ? count / 2 : 0;
    }
    return found;
}

const char *section_name_of_face(const ov2_model *model, uint32_t mesh, uint32_t face) {
    const char *const *names = section_names_of(model, mesh);
    return names ? names[section_of_face(&model->scene.meshes[mesh], face)] : NULL;
}

bool section_next_word(const char **names, char word[SECTION_WORD_SIZE]) {
    const char *start = *names + strspn(*names, " \t");
    size_t length = strcspn(start, " \t");
    *names = start + length;
    length = length < SECTION_WORD_SIZE ? length : SECTION_WORD_SIZE - 1;
    memcpy(word, start, length);
    word[length] = '\0';
    return length > 0;
}

bool section_matches(const char *names, const char *pattern) {
    bool matches = naming_matches(names, pattern);
    for (char word[SECTION_WORD_SIZE]; names && !matches && section_next_word(&names, word);) {
        matches = naming_matches(word, pattern);
    }
    return matches;
}

/* The model's instances and nodes, and then those that stand for sections. */
typedef struct stand_ins {
    pool *memory; /* the model's, since what is left out is reported by these names */
    list instances, instance_nodes, nodes;
    list of_sections; /* uint32_t: the instance of each section, through all the meshes */
} stand_ins;

static bool push_number(list *numbers, uint32_t number) {
    uint32_t *slot = list_push(numbers, sizeof *slot);
    if (slot) {
        *slot = number;
    }
    return slot != NULL;
}

/* Adds a node below *last, and makes it the last. */
static bool add_node(stand_ins *all, const char *name, uint32_t *last) {
    ov2_node *node = all->nodes.count < OV2_NONE ? list_push(&all->nodes, sizeof *node) : NULL;
    if (node) {
        *node = (ov2_node){name, *last};
        *last = (uint32_t)(all->nodes.count - 1);
    }
    return node != NULL;
}

/* Maya names an object and the groups above it, in no order that can be relied on. So a bare level
 * goes at the top, where all of the mesh's are one object's. A name that leaves its own node out
 * goes at the bottom. */
static bool add_chain(stand_ins *all, const char *names, uint32_t *last) {
    const char *leaf = names;
    for (int pass = 0; strpbrk(names, " \t") && pass < 2; pass++) {
        char word[SECTION_WORD_SIZE];
        for (const char *rest = names; section_next_word(&rest, word);) {
            if (naming_is_bare_level(word) != (pass == 0)) {
                continue;
            }
            const char *kept = pool_copy_text(all->memory, word);
            if (!kept || !add_node(all, kept, last)) {
                return false;
            }
            leaf = naming_is_not_drawn(kept) ? kept : leaf;
        }
    }
    return add_node(all, leaf, last);
}

/* The first section takes over the mesh's own instance. Those of one name share theirs. */
static bool add_sections(stand_ins *all, const ov2_model *model, uint32_t placed, pool *scratch) {
    ov2_instance own = model->scene.instances[placed];
    const ov2_mesh *mesh = &model->scene.meshes[own.mesh];
    const char *const *names = section_names_of(model, own.mesh);
    size_t first_added = all->instances.count;
    uint32_t root = OV2_NONE;
    name_table seen = {0};
    bool ok = add_node(all, NULL, &root);
    for (size_t i = 0; ok && i < mesh->section_count; i++) {
        size_t known = seen.names.count;
        uint32_t number = 0, node = root;
        ok = name_table_add(&seen, scratch, names[i] ? names[i] : "", &number);
        size_t at = number == 0 ? placed : first_added + number - 1;
        if (ok && number == known) {
            ok = (!names[i] || add_chain(all, names[i], &node)) &&
                 (number == 0 ||
                  (list_push(&all->instances, sizeof own) && push_number(&all->instance_nodes, 0)));
            own.excluded = mesh->sections[i].excluded;
            if (ok) {
                ((ov2_instance *)all->instances.items)[at] = own;
                ((uint32_t *)all->instance_nodes.items)[at] = node;
            }
        }
        ok = ok && push_number(&all->of_sections, (uint32_t)at);
    }
    name_table_free(&seen);
    return ok;
}

static bool make_stand_ins(stand_ins *all, const ov2_model *model) {
    const ov2_scene *scene = &model->scene;
    pool *scratch = pool_create();
    bool ok = scratch && list_reserve(&all->nodes, model->names.node_count, sizeof(ov2_node)) &&
              list_reserve(&all->instances, scene->instance_count, sizeof(ov2_instance));
    for (size_t i = 0; ok && i < model->names.node_count; i++) {
        ((ov2_node *)all->nodes.items)[all->nodes.count++] = model->names.nodes[i];
    }
    for (size_t i = 0; ok && i < scene->instance_count; i++) {
        ((ov2_instance *)all->instances.items)[all->instances.count++] = scene->instances[i];
        ok = push_number(&all->instance_nodes, node_of_instance(model, i));
    }
    for (uint32_t i = 0; ok && i < scene->instance_count; i++) {
        ok = !section_names_of(model, scene->instances[i].mesh) ||
             add_sections(all, model, i, scratch);
    }
    pool_free(scratch);
    return ok;
}

static void take_results(const stand_ins *all, ov2_model *model) {
    const ov2_instance *judged = all->instances.items;
    const uint32_t *next = all->of_sections.items;
    for (size_t i = 0; i < model->scene.instance_count; i++) {
        ov2_instance *instance = (ov2_instance *)&model->scene.instances[i];
        const ov2_mesh *mesh = &model->scene.meshes[instance->mesh];
        if (!section_names_of(model, instance->mesh)) {
            *instance = judged[i];
            continue;
        }
        instance->excluded = mesh->excluded;
        for (size_t j = 0; j < mesh->section_count; j++, next++) {
            ov2_section *section = (ov2_section *)&mesh->sections[j];
            section->variant = judged[*next].variant;
            section->excluded = judged[*next].excluded;
        }
    }
}

bool sections_apply_as_nodes(ov2_model *model, naming_rule *rule, const void *context) {
    if (!model->section_names) {
        return rule(model, context);
    }
    stand_ins all = {.memory = model->memory};
    bool ok = make_stand_ins(&all, model);
    if (ok) {
        ov2_scene scene = model->scene;
        ov2_scene_names names = model->names;
        model->scene.instances = all.instances.items;
        model->scene.instance_count = all.instances.count;
        model->names.instance_nodes = all.instance_nodes.items;
        model->names.nodes = all.nodes.items;
        model->names.node_count = all.nodes.count;
        ok = rule(model, context);
        model->scene = scene;
        model->names = names;
        take_results(&all, model);
    }
    free(all.instances.items);
    free(all.instance_nodes.items);
    free(all.nodes.items);
    free(all.of_sections.items);
    return ok;
}
