/* Seeded work for each part of the library, which gives a hash of every bit of its answers. The
 * oracles test those answers; these show that nothing but the input changes them. They need only
 * the C library, and their inputs use no function of it that differs between platforms. */
#ifndef TESTS_ROBUST_WORKLOADS_H
#define TESTS_ROBUST_WORKLOADS_H

#include "overlap2d/shapes.h"
#include "tests/support/random.h"

#include <string.h>

enum {
    KINDS = OV2_ROUNDED_BOX
};

typedef struct trial {
    ov2_allocator allocator;
    ov2_scheduler scheduler;
    uint64_t hash;
    size_t memory_errors;
} trial;

typedef void workload(trial *run);

workload relate_pairs, relate_batches, measure_batches, search_index;
workload find_contacts, push_by_steps, push_to_solution, push_towards_homes;
workload audit_with_evidence, audit_planks;
workload audit_village, audit_for_baking, audit_lightmaps, triangulate_comb;
/* Large enough for every stage to give the scheduler tasks. */
workload audit_city_uvs, audit_city_surfaces, audit_sheet;

/* Makes the call, and again if it is the first to run out of memory. Other failures end the
 * program. */
#define MUST(run, call) \
    do {                \
    } while (ran_out(run, call, #call))
bool ran_out(trial *run, ov2_status status, const char *call);
void require(bool holds, const char *what);

static inline void mix(trial *run, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    run->hash = random_bits(&(rng){run->hash ^ bits});
}

static inline void mix_all(trial *run, const double *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        mix(run, values[i]);
    }
}

#define MIX(run, ...) \
    mix_all(run, (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double))

enum {
    COMB_CORNERS = 42
};

/* Many of its corners share an x or a y, so sorting them has ties. */
void draw_comb(ov2_vec2 corners[COMB_CORNERS]);

/* The caller frees it. */
ov2_polygon *new_comb(trial *run);

/* Within about `reach` of (0, 0), on a lattice of sevenths. They are rounded, so many corners are
 * all but collinear. */
ov2_vec2 any_point(rng *random, int reach);
ov2_shape any_shape(rng *random, int reach, ov2_shape_kind kind, const ov2_polygon *outline);

#endif
