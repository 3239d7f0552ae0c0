/* One round of edits to a draft, and its steps. docs/architecture.md has the outline.
 *
 * A corner is three times its placed triangle, plus 0, 1 or 2. It also stands for the edge from it
 * to the next. What is known of corners and panels is found on demand, so lists move as they grow.
 */
#ifndef OV2_REPAIR_ATTEMPT_H
#define OV2_REPAIR_ATTEMPT_H

#include "audit/bvh.h"
#include "base/interner.h"
#include "repair/draft.h"

/* How an instance may change in this round. */
typedef enum mobility {
    MOVES_VERTICES, /* at most one placement of a mesh */
    MOVES_WHOLE,
    MOVES_NOT
} mobility;

/* Two triangles that overlap in a fault. */
typedef struct rival_pair {
    item_pair pair;
    uint32_t fault;
} rival_pair;

typedef struct corner_record {
    uint32_t corner, point;
    uint32_t twin;           /* the corner whose edge runs back along this one's; or OV2_NONE */
    uint32_t first_abutment; /* of its edge, if that has no twin; or OV2_NONE */
    uint32_t across; /* the record at its point on the other side of its edge; itself if none */
    uint32_t fan;    /* the first record of those at its point that must stay together */
    uint32_t leader; /* the panel for whose sake it moves; OV2_NONE if it stays */
    vec3 move;
    vec3 position; /* in its mesh, once the move has been checked */
    vec3 pull;     /* the move that a neighbour asks of it, once `pulls` is not 0 */
    uint32_t puller;
    uint8_t pulls;
    uint8_t matching; /* how far the search for its abutments has come */
} corner_record;

/* An edge that runs back along some of another, as at a T-junction. */
typedef struct abutment {
    uint32_t edge, next;
} abutment;

/* Corners that coincide. Their records are adjacent. */
typedef struct weld_point {
    uint32_t first, count;
    bool has_twins, has_fans;
    bool is_solved;
    uint8_t pulls;
    bool is_waiting; /* for its neighbours to follow */
} weld_point;

/* Triangles in one plane that move as one, by an offset along their normals. */
typedef struct panel {
    uint32_t first, count; /* in `members` */
    vec3 normal;
    double area;
    double extent; /* the area of the smooth surface that it is part of */
    double grain;
    uint32_t body;      /* or OV2_NONE */
    uint32_t same_as;   /* a parallel panel of that body; or OV2_NONE */
    uint32_t rank;      /* from the greatest */
    double least, most; /* that its offset may be */
    ov2_obstacle bound_by;
    bool is_tight;   /* there is no room for the usual space between its layers */
    double surveyed; /* the distance within which its neighbours are known */
    double offset;
    motive why;
} panel;

/* Two parallel panels that overlap, near one another. */
typedef struct panel_pair {
    uint32_t a, b;
    bool is_opposed;
    double low, high; /* of b above a, along a's normal */
    double gap;
    double area;    /* that they contest */
    uint32_t fault; /* or OV2_NONE */
} panel_pair;

/* Instances that move whole, and together because they meet at seams. */
typedef struct rigid_body {
    uint32_t first, count; /* in `body_instances` */
    bool is_pinned;
    double surveyed;
    index_list directions; /* a panel for each */
    vec3 move;
    uint32_t leader;
} rigid_body;

typedef struct attempt {
    repair *job;
    draft *work;
    const fault_list *faults;
    bool failed; /* for want of memory; steps that find things on demand go on with less */
    bool has_edited;

    audit run;
    surface placed;
    bvh tree;
    uint32_t *first_triangle; /* by instance, and one past the last */
    uint8_t *mobilities;      /* by instance */

    LIST(rival_pair) rival_pairs;
    index_list heaps;  /* faults with too many pairs to list; until their duplicates have gone */
    key_list rivals;   /* sorted (triangle, triangle), both ways round */
    uint8_t *standing; /* by triangle: IS_RIVAL and so on */

    uint32_t *record_of; /* by corner */
    LIST(corner_record) records;
    LIST(weld_point) points;
    LIST(abutment) abutments;
    key_list nearby; /* scratch */

    uint32_t *panel_of, *shell_of; /* by triangle */
    LIST(double) shell_areas;
    LIST(panel) panels;
    index_list members;
    interner pair_numbers;
    LIST(panel_pair) panel_pairs;
    uint32_t *body_of; /* by instance */
    LIST(rigid_body) bodies;
    index_list body_instances;

    index_list solved_points, waiting_points;
} attempt;

enum {
    IS_RIVAL = 1,
    IS_NEAR_ANOTHER = 2, /* it must keep its distance from a parallel triangle */
    IS_DELETED = 4,
    WAS_CONSIDERED = 8, /* these two are for deletion */
    IS_DOOMED = 16
};

/* What a round may do. */
typedef struct tactics {
    bool deletes;
    bool edits_shared_meshes;  /* for a fault inside one placement */
    bool edits_for_placements; /* and for one between placements too */
} tactics;

/* attempt.c. Mends what it can of the faults, which are those of the draft as it was published. */
bool ov2_attempt_mends(repair *job, draft *work, const fault_list *faults, tactics allowed,
                       bool *has_edited);

/* rivals.c. Lists the rivals and sets each instance's mobility. */
bool ov2_find_rivals(attempt *state, tactics allowed);

/* Drops the rivals of heaps that have more layers than max_move can part. */
bool ov2_drop_deep_heaps(attempt *state);
bool ov2_index_rivals(attempt *state);
bool ov2_are_rivals(const attempt *state, uint32_t a, uint32_t b);

/* seams.c. The record of a corner, and the same once its twin and fan are known. After a failure
 * they give one of no corner. */
uint32_t ov2_record_of(attempt *state, uint32_t corner);
uint32_t ov2_joined_record_of(attempt *state, uint32_t corner);
bool ov2_forget_seams(attempt *state);

/* What speaks for two opposed edges being a seam; below zero if they cannot be one. */
int ov2_seam_likeness(attempt *state, uint32_t a, uint32_t b);

/* Whether two edges run opposite ways along one line, and where that is on the first, from 0 to 1.
 */
bool ov2_runs_back_along(const attempt *state, uint32_t edge, uint32_t other, ov2_vec2 *stretch);

/* The place in its mesh's indices. */
size_t ov2_mesh_corner_of(attempt *state, uint32_t corner);

/* Replaces the list with the triangles whose boxes meet this one, ascending. */
void ov2_list_near(attempt *state, aabb box, key_list *triangles);

/* The same, with at least those that have an edge along this one. */
void ov2_list_along(attempt *state, uint32_t edge, key_list *triangles);

/* junctions.c. The first abutment of an edge, or OV2_NONE. */
uint32_t ov2_first_abutment(attempt *state, uint32_t edge);

/* Replaces the list with all edges that run back along some of this one, whatever else they have.
 */
void ov2_list_opposed_edges(attempt *state, uint32_t edge, index_list *edges);

/* Sets `across` and `fan` for the records of a point whose twins are known. */
void ov2_find_fans(attempt *state, uint32_t point);

/* Whether another layer lies over or under a seam, so that parting it leaves no slit to see
 * through. */
bool ov2_is_covered_seam(attempt *state, uint32_t edge, uint32_t other);

/* panels.c. Makes the panels of all rivals, in place of any earlier ones. */
bool ov2_make_panels(attempt *state);
uint32_t ov2_panel_of(attempt *state, uint32_t triangle); /* OV2_NONE after a failure */
bool ov2_rank_panels(attempt *state);
void ov2_forget_panels(attempt *state);

/* deletions.c */
bool ov2_delete_faces(attempt *state);

/* survey.c. Pairs the panels of rivals; and then those that move with what they come near, saying
 * whether that found anything. */
bool ov2_pair_rivals(attempt *state);
bool ov2_survey_moves(attempt *state);

/* offsets.c. Sets each panel's offset, and the motives of those that move. */
bool ov2_choose_offsets(attempt *state);

/* bodies.c. Sets the move of each body. False if it has held some panel back. */
bool ov2_move_bodies(attempt *state);

/* moves.c. Turns offsets into the moves of corners and bodies. */
bool ov2_solve_moves(attempt *state);

/* Has a corner follow a move as far as its own panels let it, unless it has been pulled too often.
 */
void ov2_pull_corner(attempt *state, uint32_t corner, vec3 move, uint32_t leader);

/* Narrows the offset of a panel to a share of what it is. */
void ov2_hold_back(attempt *state, uint32_t panel_index, double share, ov2_obstacle why);

/* followers.c. Moves the corners that must follow those of the panels. False if some T-junction
 * stays open, whose panels it has then held back. */
bool ov2_have_neighbours_follow(attempt *state);
bool ov2_would_collapse(attempt *state, uint32_t triangle);

/* checks.c. Rounds the moves. False if it has held back a panel whose move cannot be made. */
bool ov2_check_moves(attempt *state);

/* Gives up the findings whose layers stay joined at a corner, once a round has shown that what is
 * left there still fails. False if there are none. */
bool ov2_give_up_joined(attempt *state);

/* apply.c */
bool ov2_apply_moves(attempt *state);

static inline bool is_going(const attempt *state) {
    return !state->failed && !has_stopped(state->job->meter);
}

/* Counts work. False after a failure or a cancel. */
static inline bool spend(attempt *state, size_t work) {
    return keep_going(state->job->meter, work) && !state->failed;
}

#define KEEP(state, list, ...)                                                        \
    (PUSH_METERED((state)->job->allocator, (state)->job->meter, list, __VA_ARGS__) || \
     ((state)->failed = true, false))

static inline uint32_t next_corner(uint32_t corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

static inline uint32_t previous_corner(uint32_t corner) {
    return corner % 3 == 0 ? corner + 2 : corner - 1;
}

static inline const placed_triangle *triangle_at(const attempt *state, uint32_t triangle) {
    return &state->placed.triangles[triangle];
}

static inline vec3 corner_at(const attempt *state, uint32_t corner) {
    return triangle_at(state, corner / 3)->corners[corner % 3];
}

/* OV2_NONE for the ground. */
static inline uint32_t instance_at(const attempt *state, uint32_t triangle) {
    return key_group(triangle_at(state, triangle)->face);
}

static inline uint32_t mesh_at(const attempt *state, uint32_t triangle) {
    return state->run.scene.instances[instance_at(state, triangle)].mesh;
}

static inline mobility mobility_at(const attempt *state, uint32_t triangle) {
    uint32_t instance = instance_at(state, triangle);
    return instance == OV2_NONE ? MOVES_NOT : (mobility)state->mobilities[instance];
}

static inline bool moves_its_vertex(const attempt *state, const corner_record *record) {
    return record->leader != OV2_NONE && mobility_at(state, record->corner / 3) == MOVES_VERTICES;
}

static inline uint32_t vertex_at(attempt *state, uint32_t corner) {
    return (uint32_t)position_index(&state->run.scene.meshes[mesh_at(state, corner / 3)],
                                    ov2_mesh_corner_of(state, corner));
}

/* A face of n corners has the n - 2 triangles from this one. */
static inline uint32_t first_triangle_of(const attempt *state, uint32_t instance, size_t face) {
    const scene_mesh *mesh = &state->run.scene.meshes[state->run.scene.instances[instance].mesh];
    return state->first_triangle[instance] + (uint32_t)kept_triangles_before(mesh, face);
}

static inline uint32_t twin_of(attempt *state, uint32_t corner) {
    uint32_t record = ov2_joined_record_of(state, corner);
    return state->records.items[record].twin;
}

/* That of no corner, which never moves, if it has none yet. */
static inline const corner_record *record_at(const attempt *state, uint32_t corner) {
    return &state->records
                .items[state->record_of[corner] == OV2_NONE ? 0 : state->record_of[corner]];
}

static inline uint32_t point_at(attempt *state, uint32_t corner) {
    uint32_t record = ov2_record_of(state, corner);
    return state->records.items[record].point;
}

#define FOR_EACH_ABUTMENT(at, state, own_edge)                                \
    for (uint32_t at = ov2_first_abutment(state, own_edge); (at) != OV2_NONE; \
         (at) = (state)->abutments.items[at].next)

/* Corners this near coincide. Placements that meet differ by their rounding. */
static inline double weld_distance(const attempt *state, vec3 point) {
    double noise = NOISE / 2 * fabs(point.at[longest_axis(point)]);
    return lesser(greater(state->placed.usual_gap / 10, noise), 10 * state->placed.usual_gap);
}

static inline bool lies_on_triangle(const attempt *state, vec3 place, const placed_triangle *one) {
    double reach = weld_distance(state, place);
    bool is_on = fabs(dot3(minus3(place, one->corners[0]), one->normal)) <= 2 * one->gap + reach;
    for (size_t c = 0; c < 3; c++) {
        vec3 inward = unit3(cross3(one->normal, edge_from(one, c)));
        is_on &= dot3(minus3(place, one->corners[c]), inward) >= -reach;
    }
    return is_on;
}

/* The space that two panels are given: a camera's cure, or twice their gap. Where that does not
 * fit, it is just more than the gap. Either leaves room for rounding. */
static inline double space_for(const attempt *state, const panel_pair *pair, bool is_tight) {
    double grain = greater(state->panels.items[pair->a].grain, state->panels.items[pair->b].grain);
    double least = 1.125 * pair->gap + grain;
    return is_tight ? least : greater(least, 2 * greater(pair->gap, state->placed.camera_step));
}

#endif
