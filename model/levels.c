/* Finds levels of detail: Rock_LOD0 and Rock_LOD1 are two levels of the object Rock. */
#include "model/naming.h"

#include "model/sections.h"
#include "support/ascii.h"
#include "support/name_table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_DIGITS = 4
};

typedef struct level_tally {
    bool seen, several;
    uint32_t first;
} level_tally;

typedef struct level_finder {
    ov2_model *loaded;
    pool *scratch;
    name_table objects; /* an object's number is one more than its number here */
    ov2_variant *of_node, *of_mesh;
    level_tally *named, *drawn; /* by object */
} level_finder;

/* Where "LOD" starts in a name that ends with it and a number, as in LOD0 or LOD_0; NULL in any
 * other. */
static const char *find_level_word(const char *name) {
    size_t end = naming_stem_length(name), digits = end;
    while (digits > 0 && name[digits - 1] >= '0' && name[digits - 1] <= '9') {
        digits--;
    }
    size_t word_end = digits - (digits > 0 && name[digits - 1] == '_');
    if (digits == end || end - digits > MOST_DIGITS || word_end < 3) {
        return NULL;
    }
    const char *word = name + word_end - 3;
    return ascii_same_start(word, "LOD", 3) && (word == name || word[-1] == '_') ? word : NULL;
}

bool naming_is_bare_level(const char *name) {
    return name && find_level_word(name) == name;
}

static void tally_level(level_tally *tallies, ov2_variant variant) {
    level_tally *tally = &tallies[variant.object];
    tally->several |= variant.object != 0 && tally->seen && tally->first != variant.level;
    tally->first = tally->seen ? tally->first : variant.level;
    tally->seen = true;
}

static bool add_level(level_finder *finder, const char *key, uint32_t level, ov2_variant *out) {
    uint32_t number;
    if (!name_table_add(&finder->objects, finder->scratch, key, &number)) {
        return false;
    }
    *out = (ov2_variant){number + 1, level};
    tally_level(finder->named, *out);
    return true;
}

/* No name gives a key that ends in "#". */
static bool take_stated_level(level_finder *finder, ov2_variant stated, ov2_variant *out) {
    char key[16];
    snprintf(key, sizeof key, "%u#", stated.object);
    return add_level(finder, key, stated.level, out);
}

/* A bare "LOD0" is a level of its parent. Other keys end in "_", so the two kinds never meet. */
static bool read_variant(level_finder *finder, const char *name, uint32_t parent,
                         ov2_variant *out) {
    const char *word = name ? find_level_word(name) : NULL;
    if (!word) {
        return true;
    }
    char parent_key[16];
    snprintf(parent_key, sizeof parent_key, "%u", parent);
    char *key = pool_copy_text(finder->scratch, word == name ? parent_key : name);
    if (!key) {
        return false;
    }
    if (word != name) {
        key[word - name] = '\0';
    }
    for (char *at = key; *at; at++) {
        *at = ascii_lower(*at);
    }
    return add_level(finder, key, (uint32_t)strtoul(word + 3 + (word[3] == '_'), NULL, 10), out);
}

static bool read_variants(level_finder *finder) {
    const ov2_model *loaded = finder->loaded;
    bool read = true;
    for (size_t i = 0; read && i < loaded->names.node_count; i++) {
        const ov2_node *node = &loaded->names.nodes[i];
        read = loaded->node_levels && loaded->node_levels[i].object != 0
                   ? take_stated_level(finder, loaded->node_levels[i], &finder->of_node[i])
                   : read_variant(finder, node->name, node->parent, &finder->of_node[i]);
    }
    for (size_t i = 0; read && i < loaded->scene.mesh_count; i++) {
        read = read_variant(finder, loaded->names.meshes[i], OV2_NONE, &finder->of_mesh[i]);
    }
    return read;
}

/* The outer name wins, so that all the parts under Car_LOD0 are one level. The inner one wins
 * within an object, since a root is often named after the first level under it. */
static ov2_variant nest(const level_finder *finder, ov2_variant outer, ov2_variant inner) {
    bool inner_wins =
        finder->named[inner.object].several && (outer.object == 0 || outer.object == inner.object);
    return inner_wins ? inner : outer;
}

static void inherit(level_finder *finder, const uint32_t *order) {
    for (size_t i = 0; i < finder->loaded->names.node_count; i++) {
        uint32_t node = order[i], parent = finder->loaded->names.nodes[node].parent;
        ov2_variant outer = parent == OV2_NONE ? (ov2_variant){0} : finder->of_node[parent];
        finder->of_node[node] = nest(finder, outer, finder->of_node[node]);
    }
}

/* Each copy of a tree states its own levels, and no name of a mesh says that they are one tree's.
 */
static bool is_copy_at_stated_level(const ov2_model *loaded, ov2_variant first, ov2_variant later) {
    return loaded->node_levels && first.object != 0 && later.object != 0 &&
           first.level == later.level;
}

/* A mesh belongs to the object that all its placements do; failing that, its own name decides. */
static void assign(level_finder *finder, bool *is_placed) {
    ov2_model *loaded = finder->loaded;
    ov2_instance *instances = (ov2_instance *)loaded->scene.instances;
    ov2_mesh *meshes = (ov2_mesh *)loaded->scene.meshes;
    for (size_t i = 0; i < loaded->scene.mesh_count; i++) {
        finder->of_mesh[i] = nest(finder, (ov2_variant){0}, finder->of_mesh[i]);
        meshes[i].variant = finder->of_mesh[i];
    }
    for (size_t i = 0; i < loaded->scene.instance_count; i++) {
        uint32_t mesh = instances[i].mesh, node = node_of_instance(loaded, i);
        bool by_node = node != OV2_NONE && finder->of_node[node].object != 0;
        ov2_variant variant = by_node ? finder->of_node[node] : finder->of_mesh[mesh];
        instances[i].variant = variant;
        if (instances[i].excluded) {
            continue;
        }
        tally_level(finder->drawn, variant);
        if (!is_placed[mesh]) {
            meshes[mesh].variant = variant;
        } else if (meshes[mesh].variant.object != variant.object &&
                   !is_copy_at_stated_level(loaded, meshes[mesh].variant, variant)) {
            meshes[mesh].variant = finder->of_mesh[mesh];
        }
        is_placed[mesh] = true;
    }
    for (size_t i = 0; i < loaded->scene.mesh_count; i++) {
        if (!meshes[i].excluded) {
            tally_level(finder->drawn, meshes[i].variant);
        }
    }
    for (size_t i = 1; i <= finder->objects.names.count; i++) {
        loaded->objects_with_levels += finder->drawn[i].several;
    }
}

static bool find_levels(level_finder *finder) {
    pool *scratch = finder->scratch;
    size_t nodes = finder->loaded->names.node_count, meshes = finder->loaded->scene.mesh_count;
    finder->of_node = pool_allocate(scratch, nodes, sizeof *finder->of_node);
    finder->of_mesh = pool_allocate(scratch, meshes, sizeof *finder->of_mesh);
    finder->named = pool_allocate(scratch, nodes + meshes + 1, sizeof *finder->named);
    finder->drawn = pool_allocate(scratch, nodes + meshes + 1, sizeof *finder->drawn);
    bool *is_placed = pool_allocate(scratch, meshes, sizeof *is_placed);
    const uint32_t *order = naming_order_nodes(finder->loaded, scratch);
    if (!finder->of_node || !finder->of_mesh || !finder->named || !finder->drawn || !is_placed ||
        !order || !read_variants(finder)) {
        return false;
    }
    inherit(finder, order);
    assign(finder, is_placed);
    return true;
}

static int compare_variants(const void *first, const void *second) {
    const ov2_variant *a = first, *b = second;
    return a->object != b->object ? (a->object > b->object) - (a->object < b->object)
                                  : (a->level > b->level) - (a->level < b->level);
}

/* Counts the objects that a host has given levels in its own arrays. False when out of memory. */
static bool count_given_levels(ov2_model *loaded, pool *scratch, bool *any_given) {
    const ov2_scene *scene = &loaded->scene;
    size_t parts = scene->mesh_count + scene->instance_count, count = 0;
    ov2_variant *given = pool_allocate(scratch, parts, sizeof *given);
    if (!given) {
        return false;
    }
    for (size_t i = 0; i < parts; i++) {
        const ov2_instance *instance =
            i < scene->mesh_count ? NULL : &scene->instances[i - scene->mesh_count];
        ov2_variant variant = instance ? instance->variant : scene->meshes[i].variant;
        *any_given |= variant.object != 0;
        if (variant.object != 0 && !(instance ? instance->excluded : scene->meshes[i].excluded)) {
            given[count++] = variant;
        }
    }
    qsort(given, count, sizeof *given, compare_variants);
    for (size_t first = 0, i = 1; i <= count; i++) {
        if (i == count || given[i].object != given[first].object) {
            loaded->objects_with_levels += given[i - 1].level != given[first].level;
            first = i;
        }
    }
    return true;
}

static bool find_or_count_levels(ov2_model *loaded, const void *unused) {
    (void)unused;
    level_finder finder = {.loaded = loaded, .scratch = pool_create()};
    bool any_given = false;
    bool found = finder.scratch && count_given_levels(loaded, finder.scratch, &any_given) &&
                 (any_given || find_levels(&finder));
    loaded->has_given_levels = any_given || loaded->node_levels;
    name_table_free(&finder.objects);
    pool_free(finder.scratch);
    return found;
}

bool naming_find_levels(ov2_model *loaded) {
    return sections_apply_as_nodes(loaded, find_or_count_levels, NULL);
}
