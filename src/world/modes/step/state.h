/* What one step remembers for the next. */
#ifndef OV2_WORLD_STEP_STATE_H
#define OV2_WORLD_STEP_STATE_H

#include "world/solver/solve.h"

enum {
    MOST_WAYPOINTS = 4,
    MOST_TIMES_STUCK = 3 /* before the same remedy is given up */
};

/* The corners of a way round pinned bodies, the last first. */
typedef struct route {
    ov2_vec2 waypoints[MOST_WAYPOINTS];
    int count;
} route;

/* The solver pushes a body's goal, which is its position unless it is on a journey. */
typedef enum step_status {
    STEP_PUSHED,
    STEP_ESCAPING, /* out of pinned bodies, straight to a goal that stays put */
    STEP_SENT,     /* to a free spot, with no route yet */
    STEP_TRAVELLING,
    STEP_SEEKING, /* taken out of a jam; it waits for its turn to look for a spot */
    STEP_UNPLACED
} step_status;

typedef struct step_body {
    step_status status;
    ov2_vec2 goal;
    ov2_vec2 position; /* where the last step left it */
    ov2_vec2 start;    /* its goal before this step's pushing */
    route way;

    /* To tell what the program has done since the last step. */
    bool known, pinned;
    rect box;
    uint32_t layer, mask;
    bool is_fresh; /* it was added, changed or put far away, and so came from no side */
    ov2_vec2 drag; /* or it was moved by this much */

    bool was_clear;   /* of all pinned bodies, and has since met them only by moving */
    uint32_t driver;  /* the dragged body that pushes it along, or OV2_NONE */
    bool stirred;     /* by a drag, since the last review */
    bool sought;      /* in vain, in this round of searches */
    int stalls;       /* reviews in a row that saw its island gain too little */
    int times_stuck;  /* since all were at rest */
    double jam_depth; /* the overlap in its island at the last review */

    ov2_vec2 trial, best; /* its places in a replan */
    bool in_trial, in_best;
} step_body;

/* One body's search for a spot, which may last several steps. */
typedef struct step_search {
    bool active;
    uint32_t slot;
    spot_query query;
    move_cell_queue queue;
    size_t spent;
    int probes;      /* once it has given up on the nearest spot */
    double distance; /* of the last probe */
    bool saw_spots;  /* though perhaps beyond walls */
} step_search;

typedef enum replan_stage {
    REPLAN_DUE,
    REPLAN_START,
    REPLAN_SPREAD,
    REPLAN_PROJECT,
    REPLAN_RELAX,
    REPLAN_ROUTE,
    REPLAN_READMIT,
    REPLAN_DONE
} replan_stage;

typedef struct step_replan {
    replan_stage stage;
    size_t slot_count;
    int attempt;
    size_t round; /* within the stage */
    spreading spread;
    double stride, margin;
    double least_lost; /* weight */
    size_t fewest_lost;
    bool improved;
} step_replan;

typedef struct step_state {
    bool started; /* the last push was a step */
    size_t calls; /* that found overlap */

    index_list changed_walls; /* that are fresh or dragged in this step */
    index_list pushers;       /* scratch: the dragged ones near a body */

    /* In units of the layout's counts of work. */
    double frame_work; /* of an ordinary frame */
    size_t work_limit; /* the count at which this step must stop */

    size_t batches;    /* that the free bodies were dealt into, to list fewer pairs */
    double allowance;  /* doubles while a scene has many near pairs but is no heap */
    double thinning;   /* how many near pairs there are for each that is listed */
    double dispersion; /* of the free bodies, at the last review */

    step_search search;
    bool intruded;       /* in this step, a body was put on others */
    bool searches_stale; /* bodies have moved since this round of searches began */
    uint32_t misfit;     /* a body that fits nowhere in this round, or OV2_NONE */
    step_replan replan;
} step_state;

void ov2_free_step_state(const ov2_allocator *allocator, step_state *state);

#endif
