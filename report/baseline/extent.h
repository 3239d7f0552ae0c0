/* The measures by which a baseline knows a finding, and how far each may change. */
#ifndef REPORT_BASELINE_EXTENT_H
#define REPORT_BASELINE_EXTENT_H

#include <math.h>
#include <stdbool.h>

/* How much a size may grow. Rounding can also weld the islands of a palette, which turns their
 * overlaps into folds and stacks. */
#define MOST_GROWTH 1.25
#define MOST_UNSTEADY_GROWTH 2.0

typedef struct box {
    double low[3], high[3];
} box;

#define EMPTY_BOX ((box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

/* A count of triangles changes when faces are cut anew, and their surface when a mesh is scaled. So
 * a fault has grown only if both have. */
typedef struct amount {
    double size;    /* square metres, whole textures or triangles, by the kind */
    double surface; /* of those triangles, in the mesh's own units; else 0 */
} amount;

typedef struct extent {
    box around;
    amount held;
    double distance; /* texels between islands, in a padding finding */
    int severity;
    bool is_released; /* an entry of the first release, whose measures may have been corrected */
    bool is_regraded; /* a finding that the first release may have graded too mildly */
} extent;

static inline double longest_side(const box *one) {
    return fmax(one->high[0] - one->low[0],
                fmax(one->high[1] - one->low[1], one->high[2] - one->low[2]));
}

/* How far a side of the box may move: by half floats, by six digits, or a little for its size. */
static inline double slack_of(const box *one, int axis) {
    return 0.001 + 1e-5 * fabs(one->low[axis]) + 0.02 * longest_side(one);
}

static inline bool lies_in(const box *inner, const box *outer) {
    for (int axis = 0; axis < 3; axis++) {
        double beyond =
            fmax(outer->low[axis] - inner->low[axis], inner->high[axis] - outer->high[axis]);
        if (beyond > 0 && beyond > slack_of(outer, axis)) {
            return false;
        }
    }
    return true;
}

/* With its ends swapped, a box lies in exactly those that meet it. */
static inline box inside_out(const box *one) {
    return (box){{one->high[0], one->high[1], one->high[2]},
                 {one->low[0], one->low[1], one->low[2]}};
}

/* Rounding can double a sliver, so a strip as long as the box comes free. */
static inline amount most_amount(const extent *known, double growth) {
    return (amount){growth * known->held.size + 5e-5 * longest_side(&known->around),
                    growth * known->held.surface};
}

static inline bool fits_in(amount needed, amount room) {
    return needed.size <= room.size || (needed.surface > 0 && needed.surface <= room.surface);
}

static inline amount amount_plus(amount a, amount b) {
    return (amount){a.size + b.size, a.surface + b.surface};
}

static inline amount amount_minus(amount a, amount b) {
    return (amount){a.size - b.size, a.surface - b.surface};
}

static inline bool is_as_far_apart(const extent *finding, const extent *known) {
    return known->distance <= MOST_GROWTH * finding->distance + 0.25;
}

/* In all but its place and size. */
static inline bool is_no_worse(const extent *finding, const extent *known) {
    return (finding->severity <= known->severity || (finding->is_regraded && known->is_released)) &&
           is_as_far_apart(finding, known);
}

static inline void widen(box *all, const box *one) {
    for (int axis = 0; axis < 3; axis++) {
        all->low[axis] = fmin(all->low[axis], one->low[axis]);
        all->high[axis] = fmax(all->high[axis], one->high[axis]);
    }
}

/* Makes `all` accept whatever `one` does, but for its size. */
static inline void loosen(extent *all, const extent *one) {
    widen(&all->around, &one->around);
    all->distance = fmin(all->distance, one->distance);
    all->severity = one->severity > all->severity ? one->severity : all->severity;
    all->is_released |= one->is_released;
}

#endif
