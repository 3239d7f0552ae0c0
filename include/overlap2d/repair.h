/* Plans how to mend the z-fights of a scene, for the host to apply to its own meshes.
 * docs/repair.md has the rules.
 *
 * A struct that starts with `size` may grow: zero it, then set size to its sizeof. Every other
 * member that is left zero has a default. The input is only read, and only during the call. */
#ifndef OVERLAP2D_REPAIR_H
#define OVERLAP2D_REPAIR_H

#include "audit.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What the host can do to one mesh. Zeroed, it can do anything, and stores positions in the type
 * that it gave them in. Lengths are in the mesh's own space. */
typedef struct ov2_mesh_limits {
    size_t size;
    bool no_moves, no_splits, no_deletions;
    bool as_floats; /* positions are stored as float32, though they were given as doubles */
    bool has_range; /* a vertex must stay between `low` and `high` */
    double low[3], high[3];
    double step[3]; /* a vertex moves by whole steps, as when quantised or text; 0 for any amount */
} ov2_mesh_limits;

typedef struct ov2_instance_limits {
    size_t size;
    bool no_moves;
    /* For an instance with positions of its own. Three rows of three for each vertex, which take a
     * move of the mesh's vertex to that of the instance's: its blend of joint matrices. NULL if
     * they move alike, as under a morph. */
    const double *skinning;
} ov2_instance_limits;

/* Says which findings must be mended. It is asked, on the calling thread, about the given scene and
 * about each trial. A trial's faces keep their numbers, and those that were deleted have no area.
 */
typedef struct ov2_repair_filter {
    /* `fails` has a flag for each finding, which starts true for an error. False cancels. */
    bool (*choose)(void *user, const ov2_scene *scene, const ov2_report *report, bool *fails);
    void *user;
} ov2_repair_filter;

typedef struct ov2_repair_options {
    size_t size;
    /* The metres that any point may move. 0 means fifty base gaps, or five times a camera's cure if
     * that is more. */
    double max_move;
    const ov2_mesh_limits *meshes;        /* one for each of the scene's; or NULL */
    const ov2_instance_limits *instances; /* the same */
    ov2_repair_filter filter;             /* zeroed, the errors are mended */
    /* The z-fight check of this scene with the same audit options, which saves making it again; or
     * NULL. It must outlive the plan. */
    const ov2_report *before;
} ov2_repair_options;

/* Edits come in this order. Faces, corners and vertices have the numbers that the scene gave them,
 * so a host that renumbers faces must delete them last. */
typedef enum ov2_edit_kind {
    /* Each of `corners` gets the new vertex at the same place in `vertices`. That is a copy of the
     * one that it had, with all its attributes. New vertices are numbered on from the mesh's last,
     * in the order in which they first appear. */
    OV2_EDIT_SPLIT_VERTICES = 0,
    OV2_EDIT_MOVE_VERTICES = 1, /* each of `vertices` goes to its place in `positions` */
    OV2_EDIT_MOVE_INSTANCE = 2, /* by `move`, and nothing else with it */
    OV2_EDIT_DELETE_FACES = 3
} ov2_edit_kind;

typedef enum ov2_edit_reason {
    OV2_EDIT_DUPLICATE = 0, /* other faces draw the same */
    OV2_EDIT_INNER = 1,     /* the faces lie between parts that touch */
    OV2_EDIT_DECAL = 2,     /* it is lifted, so that it wins */
    OV2_EDIT_LESSER = 3,    /* the lesser of surfaces in one plane */
    OV2_EDIT_MAKES_WAY = 4  /* another move would have brought it into a contest */
} ov2_edit_reason;

/* No vertex, instance or face is in two edits of one kind. Where a move serves several findings,
 * it is listed under one of them. */
typedef struct ov2_edit {
    ov2_edit_kind kind;
    ov2_edit_reason reason;
    uint32_t finding; /* in ov2_plan_before */
    uint32_t mesh;
    uint32_t instance;       /* OV2_NONE unless it is what moves */
    size_t count;            /* of each array below that the kind has; the others are NULL */
    const uint32_t *faces;   /* ascending */
    const uint32_t *corners; /* places in the mesh's `indices` */
    const uint32_t *vertices;
    const double *positions; /* x, y and z in the mesh's space, rounded as they will be stored */
    double move[3];          /* in the world */
    double largest_move;     /* in metres, of any point that it moves in any placement */
} ov2_edit;

/* Why a finding was left. */
typedef enum ov2_obstacle {
    OV2_OBSTACLE_FIXED = 0,      /* the host can change none of its surfaces */
    OV2_OBSTACLE_TOO_FAR = 1,    /* it needs more than max_move */
    OV2_OBSTACLE_TOO_COARSE = 2, /* so does one step of its positions, or that leaves their range */
    OV2_OBSTACLE_JOINED = 3,     /* its surfaces share vertices, or are one face */
    OV2_OBSTACLE_CROWDED = 4     /* each move that was tried made another fault */
} ov2_obstacle;

typedef struct ov2_leftover {
    uint32_t finding; /* in ov2_plan_before */
    ov2_obstacle obstacle;
} ov2_leftover;

typedef struct ov2_plan_summary {
    size_t mended, left; /* findings */
    size_t edits;
    size_t moved_vertices, split_vertices, moved_instances, deleted_faces;
    double largest_move, max_move; /* metres */
} ov2_plan_summary;

typedef struct ov2_plan ov2_plan;

/* Either options may be NULL. The audit's give the allocator, scheduler and progress hook, and its
 * `checks` are not read. A plan with findings left is still a success, and still safe to apply. The
 * caller frees *plan, which is NULL after a failure. */
OV2_API ov2_status ov2_repair_plan(const ov2_scene *scene, const ov2_audit_options *audit_options,
                                   const ov2_repair_options *options, ov2_plan **plan,
                                   ov2_error *error);

/* The plan owns what these return. Past the last is NULL. */
OV2_API const ov2_plan_summary *ov2_plan_summary_of(const ov2_plan *plan);
OV2_API const ov2_edit *ov2_plan_edit(const ov2_plan *plan, size_t index);
OV2_API const ov2_leftover *ov2_plan_leftover(const ov2_plan *plan, size_t index);

/* The z-fight check of the scene as it was given. */
OV2_API const ov2_report *ov2_plan_before(const ov2_plan *plan);

/* Accepts NULL. */
OV2_API void ov2_plan_free(ov2_plan *plan);

/* The words used in reports, such as "move-vertices", "decal" and "too-far". The text is static. */
OV2_API const char *ov2_edit_kind_name(ov2_edit_kind kind);
OV2_API const char *ov2_edit_reason_name(ov2_edit_reason reason);
OV2_API const char *ov2_obstacle_name(ov2_obstacle obstacle);

#ifdef __cplusplus
}
#endif
#endif
