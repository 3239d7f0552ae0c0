/* Keeps the range of each of some numbers under constraints of the form ±x ± y >= c, by propagating
 * bounds. With differences alone this is a simple temporal network (Dechter, Meiri and Pearl,
 * 1991), in which any value in a number's range leaves one for all the others. */
#ifndef OV2_REPAIR_BOUNDS_H
#define OV2_REPAIR_BOUNDS_H

#include "base/memory.h"

/* A term is a number or its negative. */
static inline uint32_t term_of(uint32_t number, bool is_negated) {
    return 2 * number + is_negated;
}

/* The bound of `to` is at least that of the term whose list this is in, plus the weight. */
typedef struct bound_edge {
    uint32_t to, next;
    double weight;
} bound_edge;

typedef struct bound_change {
    uint32_t term;
    double before;
} bound_change;

typedef struct bound_network {
    const ov2_allocator *allocator;
    meter *meter;
    double slack;  /* a change smaller than this is rounding */
    double *least; /* by term */
    uint32_t *first_edge;
    LIST(bound_edge) edges;
    LIST(bound_change) changes; /* since the last call began; also the queue of terms to visit */
    bool failed;                /* for want of memory */
} bound_network;

/* Set the first three members, and then each term's `least`. Free it whether or not this succeeds.
 */
bool ov2_start_bounds(bound_network *network, size_t count);
void ov2_free_bounds(bound_network *network);

/* Each changes nothing and returns false if some range would be left empty. */
bool ov2_require_sum(bound_network *network, uint32_t a, uint32_t b, double least);
bool ov2_require_value(bound_network *network, uint32_t number, double value);

#endif
