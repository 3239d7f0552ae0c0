/* The scene with the edits so far. A mesh is copied when it is first edited. */
#ifndef OV2_REPAIR_DRAFT_H
#define OV2_REPAIR_DRAFT_H

#include "repair/repair.h"

/* The audit allows for rounding by the type of its numbers, so it gets the type that it was given.
 */
typedef struct stored_point {
    vec3 wide;
    float narrow[3];
} stored_point;

typedef struct draft_vertex {
    stored_point at;
    uint32_t source; /* the given vertex that it is, or is a copy of */
    motive why;      /* it was moved, or else split off */
} draft_vertex;

typedef struct draft_mesh {
    LIST(draft_vertex) vertices; /* empty until the mesh is edited */
    uint32_t *indices;           /* a deleted face has one vertex at every corner */
    motive *deletions;           /* by face */
    ov2_uv_set *uv_sets;
} draft_mesh;

typedef struct draft_instance {
    vec3 move;
    motive why;
    double transform[12];
    LIST(stored_point) posed;
} draft_instance;

typedef struct draft {
    const repair *job;
    draft_mesh *edited_meshes;
    draft_instance *edited_instances;
    ov2_mesh *meshes;
    ov2_instance *instances;
    bool may_change_islands; /* a face has gone, or corners of a mesh that coincided have parted */
    ov2_scene scene;         /* as of the last ov2_publish_draft */
} draft;

/* Free it whether or not this succeeds. */
bool ov2_start_draft(const repair *job, draft *work);
void ov2_free_draft(draft *work);

/* Brings `scene` up to date. */
bool ov2_publish_draft(draft *work);

/* What a move of a mesh's vertex comes to in the world, in one placement. */
vec3 ov2_move_in_world(const draft *work, uint32_t instance, uint32_t vertex, vec3 in_mesh);

/* How far a vertex has come in one placement, with the instance's own move. */
vec3 ov2_move_so_far(const draft *work, uint32_t instance, uint32_t vertex);

/* The most by which storing a vertex can turn a move along a direction of the world, both ways
 * together. */
double ov2_grain_along(const draft *work, uint32_t instance, uint32_t vertex, vec3 direction);

/* Where a further move in the world leaves a vertex, once it is rounded. */
typedef struct landing {
    vec3 position;   /* in the mesh */
    vec3 move;       /* as it turned out */
    double farthest; /* from where it was given, in any placement; infinite if out of range */
} landing;

landing ov2_land_vertex(const draft *work, uint32_t instance, uint32_t vertex, vec3 move);

/* The farthest that any point of an instance would be from where it was given. */
double ov2_land_instance(const draft *work, uint32_t instance, vec3 move);

bool ov2_draft_move_vertex(draft *work, uint32_t mesh, uint32_t vertex, vec3 position, motive why);
void ov2_draft_move_instance(draft *work, uint32_t instance, vec3 move, motive why);
bool ov2_draft_delete_face(draft *work, uint32_t mesh, uint32_t face, motive why);

/* Returns the copy, which no corner has yet; or OV2_NONE after a failure. */
uint32_t ov2_draft_copy_vertex(draft *work, uint32_t mesh, uint32_t vertex, motive why);

static inline uint32_t source_of(const draft *work, uint32_t mesh, uint32_t vertex) {
    const draft_mesh *own = &work->edited_meshes[mesh];
    return own->vertices.count ? own->vertices.items[vertex].source : vertex;
}

static inline vec3 given_position(const draft *work, uint32_t mesh, uint32_t vertex) {
    return position_at(&work->job->given.scene.meshes[mesh].given.positions,
                       source_of(work, mesh, vertex));
}

static inline vec3 draft_position(const draft *work, uint32_t mesh, uint32_t vertex) {
    const draft_mesh *own = &work->edited_meshes[mesh];
    return own->vertices.count ? own->vertices.items[vertex].at.wide
                               : given_position(work, mesh, vertex);
}

static inline vec3 move_in_mesh(const draft *work, uint32_t mesh, uint32_t vertex) {
    return minus3(draft_position(work, mesh, vertex), given_position(work, mesh, vertex));
}

static inline bool is_deleted_face(const draft *work, uint32_t mesh, size_t face) {
    const motive *deletions = work->edited_meshes[mesh].deletions;
    return deletions && deletions[face].finding != OV2_NONE;
}

#endif
