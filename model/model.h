/* A model, as the arrays that the audit takes and the names that go with them. */
#ifndef MODEL_MODEL_H
#define MODEL_MODEL_H

#include "support/read_error.h"

typedef enum omission_reason {
    OMITTED_COLLISION, /* by an engine's naming convention */
    OMITTED_BY_PATTERN,
    OMITTED_NOT_DRAWN /* by Godot's other suffixes */
} omission_reason;

typedef struct omission {
    const char *name; /* of the mesh or node; may be NULL */
    omission_reason reason;
} omission;

struct ov2_model {
    const char *name;
    const char *file; /* its path, from the root; NULL if it did not come from one */
    ov2_scene scene;
    /* `meshes` is never NULL. In an OBJ a name is the file's own bytes, UTF-8 or not. */
    ov2_scene_names names;
    /* For each mesh, the names of its sections, or NULL; or NULL for all. Such a mesh is placed
     * once. */
    const char *const *const *section_names;
    const char *const *material_variant_names; /* NULL, as any name may be */
    const ov2_variant
        *node_levels;    /* for each node, what the file says in place of a name; or NULL */
    bool has_given_unit; /* the options have one */
    double header_unit;  /* in metres, if a comment's was used; else 0 */
    bool is_fbx;
    /* Of an FBX, for each material: some faces have it only because it is their node's first. */
    const bool *implied_materials;
    /* For each instance; or NULL. Those that are hidden lend their nodes' names and levels to their
     * meshes, and then model_finish drops them. */
    const bool *hidden_instances;
    const omission *omissions; /* what is `excluded` in the scene */
    size_t omission_count;
    struct model_warning *warnings; /* the first of a chain; see model/warnings.h */
    size_t objects_with_levels;     /* whose levels of detail are not compared with each other */
    bool has_given_levels;          /* a file's, a host's or a join's, which names do not tell */
    bool v_points_down;             /* from the top of the texture, as in glTF */
    uint64_t input_size;            /* which its allowance grows with; 0 if the format needs none */
    bool has_chosen_scene;          /* the options named one, in place of the default */
    size_t other_scenes;            /* of a glTF, which were not read */
    size_t hidden_nodes;            /* that would place a mesh if they were shown */
    const bool *joined_v_down; /* v_points_down for each mesh; NULL unless models were joined */
    const ov2_model *const *members; /* those that were joined; else NULL */
    size_t member_count;
    const uint32_t *mesh_members; /* for each mesh, the member that it is from */
    struct pool *memory;          /* owns all of the above but the members, and the model itself */
};

/* Checks the host's options, and fills in their defaults. */
bool model_take_options(const ov2_model_options *given, ov2_model_options *options,
                        read_error *error);

/* Every way of making a model starts with the first of these and ends with the second, so all get
 * the same rules. The first takes the options. Joined models have had the second already. */
bool model_begin(const char *name, const ov2_model_options *given, ov2_model_options *options,
                 ov2_model **model, read_error *error);

/* Applies the naming rules and the limits if `built`. Frees the model if anything has failed. */
bool model_finish(bool built, const ov2_model_options *options, ov2_model **model,
                  read_error *error);

static inline const char *name_at(const char *const *names, uint32_t index) {
    return names && index != OV2_NONE ? names[index] : NULL;
}

/* OV2_NONE in a format without nodes. */
static inline uint32_t node_of_instance(const ov2_model *model, size_t instance) {
    const uint32_t *nodes = model->names.instance_nodes;
    return nodes && instance != OV2_NONE ? nodes[instance] : OV2_NONE;
}

static inline const char *instance_name(const ov2_model *model, size_t instance) {
    uint32_t node = node_of_instance(model, instance);
    return node == OV2_NONE ? NULL : model->names.nodes[node].name;
}

static inline bool mesh_v_points_down(const ov2_model *model, uint32_t mesh) {
    return model->joined_v_down ? model->joined_v_down[mesh] : model->v_points_down;
}

static inline const char *uv_set_name(const ov2_model *model, uint32_t set) {
    return set < model->names.uv_set_count ? name_at(model->names.uv_sets, set) : NULL;
}

#endif
