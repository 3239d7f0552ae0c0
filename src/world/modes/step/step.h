/* The parts of a step, in the order in which it uses them. */
#ifndef OV2_WORLD_STEP_H
#define OV2_WORLD_STEP_H

#include "world/world.h"

/* As a share of a body's size: tiles whose faces are level to within this are one surface. It is
 * far more than the rounding of floats, in which engines place them. */
static const double SEAM_HEIGHT = 2e-3;

static inline step_body *step_body_of(const ov2_world *world, size_t slot) {
    return &world->bodies.items[slot].step;
}

static inline bool is_dragged(const step_body *own) {
    return own->drag.x != 0 || own->drag.y != 0;
}

static inline ov2_vec2 position_in(const ov2_world *world, size_t slot) {
    return world->bodies.items[slot].settings.position;
}

static inline double step_length_of(const ov2_world *world, size_t slot) {
    return world->options.max_step * world->bodies.items[slot].settings.pace;
}

static inline bool is_movable(const layout *solver, size_t slot) {
    return solver->movers.items[slot].solid && !is_pinned(&solver->movers.items[slot]);
}

static inline double longest_side_of(const mover *one) {
    return largest_part(minus(one->box.high, one->box.low));
}

static inline size_t work_done(const layout *solver) {
    return solver->spot_work + solver->constraint_work;
}

static inline bool has_work_left(const ov2_world *world) {
    return work_done(&world->solver) < world->step.work_limit && !world->solver.out_of_memory;
}

/* How much farther apart a constraint wants its bodies. */
static inline double shortfall_in(const layout *solver, const constraint *one) {
    return one->reach - dot(one->normal, offset_of(solver, one->a, one->b));
}

/* A constraint between a free body and a pinned one, as the free one sees it. */
typedef struct wall_contact {
    uint32_t body, wall;
    ov2_vec2 normal; /* away from the wall */
} wall_contact;

static inline bool is_wall_contact(const layout *solver, const constraint *one,
                                   wall_contact *seen) {
    bool wall_first = is_pinned(&solver->movers.items[one->a]);
    *seen = wall_first ? (wall_contact){one->b, one->a, opposite(one->normal)}
                       : (wall_contact){one->a, one->b, one->normal};
    return is_pinned(&solver->movers.items[seen->wall]);
}

/* walls.c */
/* The pinned bodies that a body might meet at some positions, until the next such search. */
const index_list *ov2_walls_along(ov2_world *world, uint32_t slot, rect positions);

/* Whether the body, if it were there, would be in the wall by more than rounding. */
bool ov2_is_in_wall(ov2_world *world, uint32_t slot, ov2_vec2 at, uint32_t wall);

typedef struct impact {
    uint32_t wall;    /* OV2_NONE if the move is free */
    double share;     /* of the move that comes before it */
    ov2_vec2 normal;  /* away from the wall */
    double clearance; /* along the normal, before the move */
} impact;
typedef struct passage {
    uint32_t slot;
    ov2_vec2 from, to;
    /* The program's move. It ignores the body's range, rides over seams, and heeds any wall that
     * the body is in. */
    bool by_hand;
    uint32_t pusher; /* a pinned body to disregard, or OV2_NONE */
} passage;
/* A shape cast. A body that is in the wall already hits it at once if it moves deeper. */
impact ov2_cast_at_wall(ov2_world *world, passage way, uint32_t wall);
impact ov2_first_impact(ov2_world *world, passage move);
/* The nearest point to the passage's end that the body can reach in a straight line. */
ov2_vec2 ov2_slide(ov2_world *world, passage move);

/* routes.c */
/* From the body's position. It tries only a few ways, so it may miss one. */
bool ov2_find_route(ov2_world *world, uint32_t slot, ov2_vec2 to, route *found);
/* Where a body on a journey gets to in this step. */
ov2_vec2 ov2_travel(ov2_world *world, uint32_t slot);

/* drags.c */
/* Works out what the program has moved, and from which side bodies have entered walls. */
void ov2_notice_change(ov2_world *world, uint32_t slot);
void ov2_heed_drags(ov2_world *world);
/* After a sweep, moves aside the bodies that a dragged one pushes along. Returns whether any. */
bool ov2_part_crowd(ov2_world *world);

/* pairs.c */
/* The work of constraining a pair of bodies like this one. */
double ov2_price_of(const layout *solver, uint32_t slot);
/* Makes the constraints, from a sample of the pairs if there are too many. Returns 0 if all the
 * present bodies are clear. */
size_t ov2_constrain_step(ov2_world *world);

/* jams.c */
/* Takes out bodies that were dropped where walls give them no way out. Returns whether any. */
bool ov2_lift_wedged(ov2_world *world);
/* Before pushing: marks the bodies that a drag has just made overlap. */
void ov2_note_stirring(ov2_world *world);
/* After it: takes out the worst of the bodies that have gained little since the last review. */
void ov2_review_jams(ov2_world *world);

/* seek.c */
/* Makes every absent body due for a search. */
void ov2_restart_searches(ov2_world *world);
/* Seeks spots for absent bodies while the work lasts. Returns whether all have had their turn. On
 * trial, it changes only the layout, and no body's status. */
bool ov2_seek_spots(ov2_world *world, bool on_trial);

/* replan.c */
bool ov2_is_replanning(const ov2_world *world);
/* For bodies at rest. Returns whether a replan has begun. */
bool ov2_begin_replan(ov2_world *world);
/* Goes on while the work lasts. At the end it sends the bodies off, if that places more weight. */
void ov2_continue_replan(ov2_world *world);

#endif
