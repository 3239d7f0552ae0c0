/* What follow keeps from call to call. docs/architecture.md has the method. */
#ifndef OV2_WORLD_FOLLOW_STATE_H
#define OV2_WORLD_FOLLOW_STATE_H

#include "world/solver/layout.h"

typedef enum standing {
    HAS_PLACE,
    SEEKS_PLACE, /* out of the layout until a search ends, but not yet reported */
    HAS_NO_PLACE
} standing;

/* A body that takes part in pushing. Ages are in ticks, and stop at LONG_AGO. */
typedef struct follower {
    ov2_vec2 at;     /* its target */
    double mobility; /* how far a unit of force moves it in this tick */
    ov2_vec2 goal;   /* the nearest position to home that its range allows */
    ov2_vec2 home;
    rect box, range;
    double size; /* the root of its area, plus the gap. Tuned lengths are in these. */
    double weight;
    double load;         /* the sum of its planes' forces */
    ov2_vec2 pressure;   /* the force of its range's edge on it */
    ov2_vec2 edge_drift; /* of that edge against its goal, since that last woke it */
    ov2_vec2 before;     /* its target before this tick's solve; in the roster, its goal's move */
    ov2_vec2 kept;       /* its target before a trial */
    double last_shove;   /* along a locked axis, the last that was long */
    int bounces;         /* of such shoves, since the program changed anything */
    uint32_t slot, generation;
    uint32_t island;
    uint32_t rank; /* along a locked axis */
    standing standing, kept_standing;
    int quiet;  /* since its island was disturbed */
    int still;  /* since its goal moved */
    int tenure; /* since it hopped, or its standing changed; or since a wall was wanted */
    bool is_upright, pinned;
    bool is_new;     /* put at its goal with no regard for the others, and perhaps in a heap */
    bool displaced;  /* it has been put somewhere else, so its pairs start anew */
    bool reshaped;   /* its contacts' planes are out of date */
    bool wants_spot; /* something has changed since its last search */
} follower;

/* Two followers that are near, with a < b. */
typedef struct near_pair {
    uint32_t a, b;
    uint32_t first_plane, plane_count;
    ov2_vec2 measured_at; /* at[a] - at[b], when the planes were taken */
    ov2_vec2 noted;       /* goal[a] - goal[b], when the pair was last slack or woke its island */
    int strain;           /* ticks for which the solver has failed to part them */
    double depth;         /* of the worst plane, in sizes; negative if they are apart */
    bool measured, clear, loaded;
} near_pair;

/* A pair is clear if dot(normal, at[a] - at[b]) > limit for each of its planes. */
typedef struct pair_plane {
    ov2_vec2 normal;
    double limit, force;
    uint64_t pieces;
} pair_plane;

typedef LIST(near_pair) near_pair_list;
typedef LIST(pair_plane) pair_plane_list;

typedef enum search_kind {
    SEARCH_NONE,
    SEARCH_HOP,   /* for a spot nearer home */
    SEARCH_ROOM,  /* for any spot */
    SEARCH_USURP, /* for one that only lighter bodies hold */
} search_kind;

/* The one search that is under way. It may last for several calls. */
typedef struct spot_hunt {
    search_kind kind;
    uint32_t who;
    double margin; /* beyond the gap */
    bool squeezes;
    size_t cells_left;
    move_cell_queue queue;
} spot_hunt;

typedef struct following {
    ov2_world *world;
    layout *solver;
    /* In order of arrival, and of geometry among those of one call. Everything goes by this order,
     * and never by slots, so the order in which bodies were added does not matter. Where the layout
     * skips fixed bodies, a wall arrives when a body looks near it, and leaves when none has. */
    LIST(follower) all;
    near_pair_list pairs, old_pairs;
    pair_plane_list planes, old_planes;
    index_list indexed, strays; /* followers by their rects; those that have since been put down */
    LIST(rect) rects;
    rect_index index;
    spot_hunt search;
    LIST(move_cell) cells;

    /* Scratch. */
    key_list keys;
    index_list numbers, edged;
    LIST(struct solver_row) rows;
    LIST(struct island) islands;
    LIST(struct stacked_body) stacked;
    LIST(struct spreading_body) spreading;

    /* Work is counted in units of about one test of two boxes. A debt is carried over. */
    double allowance, credit, effort;
    size_t next_pair, next_hopper; /* where the last call's credit ran out */

    int spread_steps; /* left to do */
    int hurry;        /* ticks left in which a fresh layout may take several in a call */
    int scatterings;  /* of a heap, in a row */
    int unchanged;    /* ticks since the program changed anything */
    int since_jam;
    int trials; /* since the last change */
    bool full;  /* the bounds have no room for some body, so none can be made by squeezing */
    bool in_trial;
    bool moved;       /* the layout has, since the bodies with no place last searched at rest */
    bool reviewed;    /* every body has been offered its home, and nothing has moved since */
    uint32_t refused; /* a follower that fits nowhere as things stand, or OV2_NONE */
    uint64_t random;
} following;

void ov2_free_following(following *state);
/* The next call starts afresh. */
void ov2_forget_following(following *state);

#endif
