/* Common pairs have routines of their own. For the rest, this finds a move in floating point, then
 * proves it with the exact test. */
#include "measures/mtv.h"
#include "measures/pairs/pairs.h"

enum {
    EFFORT = 30000
};

typedef struct trial {
    const ov2_shape *shape;
    figure pair[2];
    double magnitude;
} trial;

static bool parts(const trial *state, ov2_vec2 move) {
    ov2_shape moved = ov2_shape_moved(state->shape, move);
    figure made;
    return ov2_figure(&moved, &made, NULL) != OV2_OK ||
           !ov2_figure_answer(&made, &state->pair[1], ASK_INTERIORS_MEET);
}

/* Rounding can leave a move a little short. */
static ov2_penetration lengthened(const trial *state, ov2_vec2 direction, double depth) {
    double step = greater(0x1p-53 * state->magnitude, 0x1p-1000);
    depth = depth > 0 ? depth : step;
    while (!parts(state, scaled(direction, depth))) {
        depth += step;
        step *= 2;
    }
    return (ov2_penetration){scaled(direction, depth), direction, depth};
}

static ov2_penetration penetration_from(ov2_vec2 move) {
    return (ov2_penetration){move, unit(move), length_of(move)};
}

/* To a multiple of a power of two near the step. That is exact for input on a coarser grid. */
static ov2_vec2 snapped(ov2_vec2 move, double step) {
    int power;
    frexp(step, &power);
    double offset = ldexp(1.5, power + 52);
    return (ov2_vec2){move.x + offset - offset, move.y + offset - offset};
}

/* The first search lets a little overlap through, to find slots that fit exactly. If its move
 * cannot be made good, the slot was too tight after all. */
static ov2_penetration concave_penetration(const trial *state) {
    double margin = 0x1p-47 * state->magnitude;
    ov2_vec2 tight = ov2_minimum_translation(&state->pair[0], &state->pair[1],
                                             &(mtv_query){{0, -margin}, .effort = EFFORT});
    ov2_vec2 tries[] = {snapped(tight, 16 * margin), plus(tight, scaled(unit(tight), 4 * margin)),
                        plus(tight, scaled(unit(tight), 64 * margin))};
    for (size_t i = 0; i < sizeof tries / sizeof *tries; i++) {
        if (parts(state, tries[i])) {
            return penetration_from(tries[i]);
        }
    }
    ov2_vec2 loose = ov2_minimum_translation(&state->pair[0], &state->pair[1],
                                             &(mtv_query){{0, margin}, .effort = EFFORT});
    return lengthened(state, unit(loose), length_of(loose));
}

static __attribute__((noinline)) ov2_status any_penetration(const ov2_shape *a, const ov2_shape *b,
                                                            ov2_penetration *penetration) {
    trial state = {.shape = a};
    ov2_status status = penetration ? measurable_pair(a, b, state.pair) : OV2_ERROR_ARGUMENT;
    if (status != OV2_OK) {
        return status;
    }
    const figure *first = &state.pair[0], *second = &state.pair[1];
    state.magnitude = pair_magnitude(first, second);
    if (!ov2_figure_answer(first, second, ASK_INTERIORS_MEET)) {
        *penetration = (ov2_penetration){0};
    } else if (ov2_piece_count(first) > 1 || ov2_piece_count(second) > 1) {
        *penetration = concave_penetration(&state);
    } else {
        convex_pair hulls = hulls_of(first, second, finest_tolerance(first, second));
        separation found = ov2_separation(&hulls, -INFINITY);
        *penetration = lengthened(&state, found.normal, found.depth);
    }
    return OV2_OK;
}

ov2_status ov2_penetration_of(const ov2_shape *a, const ov2_shape *b,
                              ov2_penetration *penetration) {
    bool is_done =
        a && b && penetration &&
        (is_box_pair(a, b) ? ov2_box_penetration(a, b, penetration)
                           : ov2_core_penetration(fastest_pair_kernel(), a, b, penetration));
    return is_done ? OV2_OK : any_penetration(a, b, penetration);
}
