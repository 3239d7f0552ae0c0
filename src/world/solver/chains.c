/* Least squares under a stack's spacings. They are split into chains, each of which can be fitted
 * exactly, and Dykstra's alternating projections reconcile the chains. A push so crosses a whole
 * chain at once, where Hildreth's method would need a number of sweeps that grows as its square. */
#include "world/solver/isotonic.h"
#include "world/solver/stack.h"

/* Over all chains. On a timeline 40 labels deep, ten times as many gain 1% of the RMS move. */
static const int MOST_CHAIN_SWEEPS = 100;

typedef struct chain_link {
    uint32_t rank;
    bool is_last;
    double spacing, weight;
    double push; /* how far this chain has moved the body */
} chain_link;

static double home_of_rank(const stacking *work, uint32_t rank) {
    return coordinate(work->state->motions.items[work->bodies[rank].slot].home, work->axis);
}

static double weight_of_rank(const stacking *work, uint32_t rank) {
    return work->state->movers.items[work->bodies[rank].slot].weight;
}

/* Spacings between free bodies, those that are shortest at home first. A pin's are in the limits.
 */
static size_t sort_by_shortfall(stacking *work, sort_entry *entries) {
    size_t count = 0;
    for (uint32_t i = 0; i < work->spacings.count; i++) {
        const spacing *one = &work->spacings.items[i];
        if (weight_of_rank(work, one->lower) + weight_of_rank(work, one->upper) < INFINITY) {
            double slack =
                home_of_rank(work, one->upper) - home_of_rank(work, one->lower) - one->least;
            entries[count++] = (sort_entry){one->upper - one->lower, slack, i};
        }
    }
    ov2_sort_entries(work->state, entries, count);
    return count;
}

/* At each body, the closest spacing from below goes on as the closest one upward, and so on.
 * Returns the number of links. */
static size_t split_into_chains(stacking *work, chain_link *links) {
    layout *state = work->state;
    const spacing *spacings = work->spacings.items;
    sort_entry *entries = BORROW(state, sort_entry, work->spacings.count);
    uint32_t *arriving = BORROW(state, uint32_t, work->count); /* these three hold indices plus 1 */
    uint32_t *also_arriving = BORROW(state, uint32_t, work->spacings.count);
    uint32_t *onward = BORROW(state, uint32_t, work->spacings.count);
    size_t count = state->out_of_memory ? 0 : sort_by_shortfall(work, entries), starts = 0,
           made = 0;
    for (size_t i = count; i-- > 0;) {
        uint32_t index = entries[i].number;
        also_arriving[index] = arriving[spacings[index].upper];
        arriving[spacings[index].upper] = index + 1;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t index = entries[i].number, *from = &arriving[spacings[index].lower];
        if (*from) {
            onward[*from - 1] = index + 1;
            *from = also_arriving[*from - 1];
        } else {
            entries[starts++].number = index;
        }
    }
    for (size_t i = 0; i < starts; i++) {
        uint32_t rank = spacings[entries[i].number].lower;
        links[made++] = (chain_link){rank, .weight = weight_of_rank(work, rank)};
        for (uint32_t next = entries[i].number + 1; next; next = onward[next - 1]) {
            const spacing *one = &spacings[next - 1];
            links[made++] = (chain_link){one->upper, !onward[next - 1], one->least,
                                         .weight = weight_of_rank(work, one->upper)};
        }
    }
    void *blocks[] = {entries, arriving, also_arriving, onward};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        ov2_release(&state->scratch, blocks[i]);
    }
    return made;
}

/* Returns the largest move. */
static double sweep_chains(stacked *bodies, chain_link *links, size_t count, row_point *row) {
    double largest = 0;
    for (size_t start = 0, length; start < count; start += length) {
        chain_link *chain = links + start;
        for (length = 0; length == 0 || !chain[length - 1].is_last; length++) {
            const chain_link *one = &chain[length];
            const stacked *body = &bodies[one->rank];
            row[length] = (row_point){body->at - one->push, one->weight, one->spacing, body->lowest,
                                      .high = body->highest};
        }
        ov2_fit_row(row, length);
        for (size_t i = 0; i < length; i++) {
            double move = row[i].at - bodies[chain[i].rank].at;
            chain[i].push += move;
            bodies[chain[i].rank].at = row[i].at;
            largest = greater(largest, fabs(move));
        }
    }
    return largest;
}

/* Pushing all upward meets the spacings, as does pushing all downward, and so does their mean. */
static void meet_spacings(stacking *work) {
    stacked *bodies = work->bodies;
    const spacing *spacings = work->spacings.items;
    for (size_t rank = 0; rank < work->count; rank++) {
        stacked *body = &bodies[rank];
        body->lowest = body->highest = lesser(greater(body->at, body->lowest), body->highest);
    }
    for (size_t i = 0, count = work->spacings.count; i < count; i++) {
        const spacing *up = &spacings[i], *down = &spacings[count - 1 - i];
        bodies[up->upper].lowest =
            greater(bodies[up->upper].lowest, bodies[up->lower].lowest + up->least);
        bodies[down->lower].highest =
            lesser(bodies[down->lower].highest, bodies[down->upper].highest - down->least);
    }
    for (size_t rank = 0; rank < work->count; rank++) {
        bodies[rank].at = (bodies[rank].lowest + bodies[rank].highest) / 2;
    }
}

void ov2_fit_chains(stacking *work) {
    layout *state = work->state;
    double grid = INFINITY;
    for (uint32_t rank = 0; rank < work->count; rank++) {
        work->bodies[rank].at = home_of_rank(work, rank);
        grid = lesser(grid, state->movers.items[work->bodies[rank].slot].grid);
    }
    chain_link *links = BORROW(state, chain_link, 2 * work->spacings.count);
    row_point *row = BORROW(state, row_point, work->count);
    size_t count = split_into_chains(work, links);
    for (int sweep = 0; sweep < MOST_CHAIN_SWEEPS; sweep++) {
        if (sweep_chains(work->bodies, links, count, row) < grid / 16) {
            break;
        }
    }
    meet_spacings(work);
    ov2_release(&state->scratch, links);
    ov2_release(&state->scratch, row);
}
