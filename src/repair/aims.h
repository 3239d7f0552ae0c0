/* Finds the one move of a point that takes each plane through it to where it should be. */
#ifndef OV2_REPAIR_AIMS_H
#define OV2_REPAIR_AIMS_H

#include "base/progress.h"
#include "base/vector.h"

/* Most urgent first. The first two must be met. */
typedef enum urgency {
    ENDS_CONTEST,
    KEEPS_DISTANCE,
    CLOSES_SEAM,
    MOVES_WITH_PANEL,
    KEEPS_PLANE
} urgency;

/* The move along a unit normal that is wanted. */
typedef struct aim {
    vec3 normal;
    double offset;
    urgency need;
    uint32_t panel; /* or OV2_NONE */
    uint32_t owner; /* the caller's number for it, which breaks ties */
} aim;

typedef struct aimed_move {
    vec3 move;
    uint32_t leader; /* the panel with the largest offset; OV2_NONE if nothing moves */
    bool misses;     /* an aim that must be met */
} aimed_move;

/* Sorts the aims. One that need not be met never takes the move past `room`. */
aimed_move ov2_meet_aims(aim *aims, size_t count, double room, meter *own);

/* The shortest move that goes at least as far as each of the sorted aims that must be met, for a
 * corner of a curved surface, whose facets no one move takes equally far. False if there is none
 * within `room`. */
bool ov2_exceed_aims(const aim *aims, size_t count, double room, meter *own, vec3 *move);

/* The move nearest to a wish that meets those aims that must be met. */
vec3 ov2_follow_wish(aim *aims, size_t count, vec3 wish, meter *own);

/* Whether two aims that must be met cannot both be. */
bool ov2_aims_clash(const aim *a, const aim *b);

#endif
