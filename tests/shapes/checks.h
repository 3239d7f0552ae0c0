/* Holds the library to an answer, by every call that can give it. */
#ifndef TESTS_SHAPES_CHECKS_H
#define TESTS_SHAPES_CHECKS_H

#include "tests/support/figure.h"

/* How many cases to run: the number given, times OV2_TEST_EFFORT from the environment. */
int rounds(int usual);

/* Both ways round, with the yes/no forms, and with ov2_locate if one is a point. */
void check_relation(const figure *a, const figure *b, ov2_relation expected);

/* Returns the oracle's answer. */
ov2_relation check_against_oracle(const figure *a, const figure *b);

/* Holds the oracle too to an answer known beforehand. Frees the figures. */
void check_known(figure a, figure b, ov2_relation expected);

/* ov2_locate and ov2_batch_locate against the oracle. Adds to the count of each location. */
void check_locations(const figure *shape, const ov2_vec2 *points, size_t count, int seen[3]);

#endif
