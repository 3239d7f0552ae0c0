/* How a patch came about, and which of its faces to move or delete. */
#ifndef OV2_AUDIT_CAUSES_H
#define OV2_AUDIT_CAUSES_H

#include "audit/judge.h"

/* sides.c. Writes 0 to keep or 1 to move, for each triangle of the patch in hand, and tells whether
 * most have a twin with the same corners. False after a failure. */
bool ov2_choose_sides(judge *state, uint8_t *sides, bool *are_twins);

/* With no BVH, opposed faces are taken to be inner ones. It may swap two equal sides. */
ov2_contest_cause ov2_find_cause(judge *state, uint8_t *sides, bool are_twins);

/* Whether the patch in hand is two layers with one outline. */
bool ov2_layers_coincide(const judge *state);

/* Areas that differ only by rounding are equal, so that the earlier of two copies is kept. */
static inline double roughly(double size) {
    float narrow = (float)lesser(size, FLT_MAX / 2);
    uint32_t bits;
    memcpy(&bits, &narrow, sizeof bits);
    return (bits + 0x1555) >> 14;
}

/* The same for equal points. */
static inline uint64_t hash_point(vec3 point) {
    return hash_number(hash_number(hash_number(1, point.at[0]), point.at[1]), point.at[2]);
}

#endif
