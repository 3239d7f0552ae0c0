/* Leaves out the meshes that an engine would not draw, and what the user's patterns say to. */
#include "model/naming.h"

#include "model/sections.h"
#include "support/ascii.h"
#include "support/list.h"

#include <stdlib.h>
#include <string.h>

typedef enum match_bits {
    MATCHES_INCLUDE = 1,
    MATCHES_EXCLUDE = 2,
    NOT_IMPORTED = 4 /* Godot drops such a node with all below it */
} match_bits;

typedef enum placement_bits {
    PLACED = 1,
    KEPT = 2, /* in one of its places, at least */
    LISTED = 4
} placement_bits;

typedef struct excluder {
    ov2_model *loaded;
    const ov2_model_options *options;
    uint8_t *node_matches; /* a node's own, and those of the nodes above it */
    uint8_t *placements;   /* for each mesh, placement_bits */
    list omissions;
} excluder;

/* Godot takes its suffixes in any case, and after any of three signs. */
static bool has_godot_suffix(const char *name, const char *word) {
    size_t stem = name ? naming_stem_length(name) : 0, length = strlen(word);
    return stem > length && strchr("-_$", name[stem - length - 1]) &&
           ascii_same_start(name + stem - length, word, length);
}

static bool is_collision(const char *name) {
    static const char *const unreal_prefixes[] = {"UCX_", "UBX_", "USP_", "UCP_", NULL};
    if (!name) {
        return false;
    }
    for (const char *const *prefix = unreal_prefixes; *prefix; prefix++) {
        if (strncmp(name, *prefix, strlen(*prefix)) == 0) {
            return true;
        }
    }
    return has_godot_suffix(name, "colonly") || has_godot_suffix(name, "convcolonly");
}

/* A navigation mesh, an occluder, or what is only for modelling. */
static bool is_godot_helper(const char *name) {
    return has_godot_suffix(name, "navmesh") || has_godot_suffix(name, "occonly") ||
           has_godot_suffix(name, "noimp");
}

bool naming_is_not_drawn(const char *name) {
    return is_collision(name) || is_godot_helper(name);
}

static bool matches_any(const char *name, const char *const *patterns, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (naming_matches(name, patterns[i])) {
            return true;
        }
    }
    return false;
}

static uint8_t match_name(const ov2_model_options *options, const char *name) {
    return (matches_any(name, options->include, options->include_count) ? MATCHES_INCLUDE : 0) |
           (matches_any(name, options->exclude, options->exclude_count) ? MATCHES_EXCLUDE : 0) |
           (has_godot_suffix(name, "noimp") ? NOT_IMPORTED : 0);
}

/* Judges a mesh on a node, or on OV2_NONE. A collision mesh's children are drawn, so only the
 * patterns and -noimp reach down from the nodes above. */
static bool is_omitted(const excluder *work, uint32_t mesh, uint32_t node, omission *out) {
    const char *mesh_name = work->loaded->names.meshes[mesh];
    const char *node_name = node == OV2_NONE ? NULL : work->loaded->names.nodes[node].name;
    uint8_t matches =
        match_name(work->options, mesh_name) | (node == OV2_NONE ? 0 : work->node_matches[node]);
    bool is_dropped = matches & NOT_IMPORTED;
    matches &= MATCHES_INCLUDE | MATCHES_EXCLUDE;
    if (matches || work->options->include_count > 0) {
        *out = (omission){node_name ? node_name : mesh_name, OMITTED_BY_PATTERN};
        return matches != MATCHES_INCLUDE;
    }
    const char *name = naming_is_not_drawn(node_name)   ? node_name
                       : naming_is_not_drawn(mesh_name) ? mesh_name
                                                        : NULL;
    *out = (omission){name        ? name
                      : node_name ? node_name
                                  : mesh_name,
                      is_collision(name) ? OMITTED_COLLISION : OMITTED_NOT_DRAWN};
    return name || is_dropped;
}

static bool judge(excluder *work, uint32_t mesh, uint32_t node, bool *excluded) {
    omission verdict;
    *excluded = is_omitted(work, mesh, node, &verdict);
    if (!*excluded) {
        return true;
    }
    /* A mesh that is left out by its own name is listed once, and not for each of its sections. */
    if (section_names_of(work->loaded, mesh) && verdict.name == work->loaded->names.meshes[mesh]) {
        if (work->placements[mesh] & LISTED) {
            return true;
        }
        work->placements[mesh] |= LISTED;
    }
    omission *slot = list_push(&work->omissions, sizeof *slot);
    if (slot) {
        *slot = verdict;
    }
    return slot != NULL;
}

/* What a host has excluded in its own arrays stays so. */
static bool judge_instances(excluder *work) {
    const ov2_model *loaded = work->loaded;
    ov2_instance *instances = (ov2_instance *)loaded->scene.instances;
    ov2_mesh *meshes = (ov2_mesh *)loaded->scene.meshes;
    bool omitted = false;
    for (size_t i = 0; i < loaded->scene.instance_count; i++) {
        uint32_t mesh = instances[i].mesh, node = node_of_instance(loaded, i);
        bool is_copy =
            i > 0 && instances[i - 1].mesh == mesh && node_of_instance(loaded, i - 1) == node;
        if (!is_copy && !judge(work, mesh, node, &omitted)) {
            return false;
        }
        instances[i].excluded |= omitted;
        work->placements[mesh] |= omitted ? PLACED : PLACED | KEPT;
    }
    for (uint32_t i = 0; i < loaded->scene.mesh_count; i++) {
        omitted = !(work->placements[i] & KEPT);
        if (!work->placements[i] && !judge(work, i, OV2_NONE, &omitted)) {
            return false;
        }
        meshes[i].excluded |= omitted;
    }
    return true;
}

static bool match_nodes(excluder *work, pool *scratch) {
    const ov2_model *loaded = work->loaded;
    const uint32_t *order = naming_order_nodes(loaded, scratch);
    work->node_matches =
        pool_allocate(scratch, loaded->names.node_count, sizeof *work->node_matches);
    if (!order || !work->node_matches) {
        return false;
    }
    for (size_t i = 0; i < loaded->names.node_count; i++) {
        const ov2_node *node = &loaded->names.nodes[order[i]];
        uint8_t inherited = node->parent == OV2_NONE ? 0 : work->node_matches[node->parent];
        work->node_matches[order[i]] = inherited | match_name(work->options, node->name);
    }
    return true;
}

static bool exclude_by_names(ov2_model *loaded, const void *options) {
    excluder work = {.loaded = loaded, .options = options};
    pool *scratch = pool_create();
    if (scratch) {
        work.placements = pool_allocate(scratch, loaded->scene.mesh_count, sizeof *work.placements);
    }
    bool done = work.placements && match_nodes(&work, scratch) && judge_instances(&work) &&
                pool_adopt(loaded->memory, work.omissions.items);
    pool_free(scratch);
    if (!done) {
        free(work.omissions.items);
        return false;
    }
    loaded->omissions = work.omissions.items;
    loaded->omission_count = work.omissions.count;
    return true;
}

bool naming_exclude(ov2_model *loaded, const ov2_model_options *options) {
    return sections_apply_as_nodes(loaded, exclude_by_names, options);
}
