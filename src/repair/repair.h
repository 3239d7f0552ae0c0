/* What the parts of one repair share. */
#ifndef OV2_REPAIR_REPAIR_H
#define OV2_REPAIR_REPAIR_H

#include "audit/audit.h"
#include "overlap2d/repair.h"

/* A step that returns false has run out of memory or been cancelled, unless it has set the
 * `refusal` of `given`. */
typedef struct repair {
    audit given; /* the host's scene and options; it makes no report */
    const ov2_allocator *allocator;
    meter *meter;
    ov2_repair_options options;
    bool has_instances; /* of the host's own, which it can move */
    double max_move;
    key_list placements;       /* sorted (mesh, instance) */
    uint32_t *first_placement; /* by mesh, and one past the last */
    /* By finding of the given scene. */
    uint8_t *obstacles; /* the last that it met */
    bool *given_up;
} repair;

/* Why something is edited. A finding of OV2_NONE means that it is not. */
typedef struct motive {
    uint32_t finding;
    ov2_edit_reason reason;
} motive;

/* A finding of a trial that must be mended. */
typedef struct open_fault {
    const ov2_finding *finding;
    uint32_t origin; /* the finding of the given scene that it is, or whose mend made it */
    bool is_new;
    bool was_tried; /* it is what some round has left */
} open_fault;

typedef LIST(open_fault) fault_list;

static inline const ov2_mesh_limits *limits_of_mesh(const repair *job, size_t mesh) {
    static const ov2_mesh_limits none = {0};
    return job->options.meshes ? &job->options.meshes[mesh] : &none;
}

static inline const ov2_instance_limits *limits_of_instance(const repair *job, size_t instance) {
    static const ov2_instance_limits none = {0};
    return job->options.instances ? &job->options.instances[instance] : &none;
}

static inline bool may_move_instance(const repair *job, size_t instance) {
    return job->has_instances && !limits_of_instance(job, instance)->no_moves;
}

static inline size_t placement_count(const repair *job, size_t mesh) {
    return job->first_placement[mesh + 1] - job->first_placement[mesh];
}

static inline uint32_t placement_of(const repair *job, size_t mesh, size_t n) {
    return key_member(job->placements.items[job->first_placement[mesh] + n]);
}

/* The first of the sorted keys that is in this group or a later one. */
static inline size_t group_start(const key_list *keys, uint32_t group) {
    size_t low = 0, high = keys->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (key_group(keys->items[middle]) < group) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static inline double length3(vec3 a) {
    return sqrt(dot3(a, a));
}

static inline bool is_zero3(vec3 a) {
    return a.at[0] == 0 && a.at[1] == 0 && a.at[2] == 0;
}

#endif
