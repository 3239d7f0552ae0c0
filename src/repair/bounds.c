#include "repair/bounds.h"

enum {
    /* A new constraint that raises a bound more often than this lies on a cycle with no solution.
     */
    MOST_LAPS = 8
};

bool ov2_start_bounds(bound_network *network, size_t count) {
    network->least = ALLOCATE(network->allocator, double, 2 * count);
    network->first_edge = PAGED_NONES(network->allocator, network->meter, 2 * count);
    return network->least && network->first_edge;
}

void ov2_free_bounds(bound_network *network) {
    ov2_release(network->allocator, network->least);
    ov2_release(network->allocator, network->first_edge);
    ov2_release(network->allocator, network->edges.items);
    ov2_release(network->allocator, network->changes.items);
}

static bool raise_bound(bound_network *network, uint32_t term, double least) {
    if (!PUSH(network->allocator, &network->changes, (bound_change){term, network->least[term]})) {
        network->failed = true;
        return false;
    }
    network->least[term] = least;
    return least + network->least[term ^ 1] <= network->slack;
}

static bool follow_edge(bound_network *network, uint32_t from, const bound_edge *edge) {
    double least = network->least[from] + edge->weight;
    return least <= network->least[edge->to] + network->slack ||
           raise_bound(network, edge->to, least);
}

/* Follows the changes so far, and undoes them all unless they hold. */
static bool settle_bounds(bound_network *network, bool holds, size_t first_new_edge) {
    size_t laps = 0;
    for (size_t i = 0; holds && i < network->changes.count; i++) {
        uint32_t term = network->changes.items[i].term;
        for (uint32_t e = network->first_edge[term]; holds && e != OV2_NONE;
             e = network->edges.items[e].next) {
            size_t before = network->changes.count;
            holds = follow_edge(network, term, &network->edges.items[e]) &&
                    keep_going(network->meter, 2 * LIGHT_WORK);
            laps += e >= first_new_edge && network->changes.count > before;
            holds &= laps <= MOST_LAPS;
        }
    }
    while (!holds && network->changes.count > 0) {
        bound_change change = network->changes.items[--network->changes.count];
        network->least[change.term] = change.before;
    }
    network->changes.count = 0;
    return holds;
}

bool ov2_require_sum(bound_network *network, uint32_t a, uint32_t b, double least) {
    assert(a / 2 != b / 2);
    size_t first = network->edges.count;
    if (first >= OV2_NONE - 2 ||
        !RESERVE_METERED(network->allocator, network->meter, &network->edges, first + 2)) {
        network->failed = true;
        return false;
    }
    bound_edge *edges = network->edges.items + first;
    edges[0] = (bound_edge){a, network->first_edge[b ^ 1], least};
    edges[1] = (bound_edge){b, network->first_edge[a ^ 1], least};
    network->first_edge[b ^ 1] = (uint32_t)first;
    network->first_edge[a ^ 1] = (uint32_t)first + 1;
    bool holds = follow_edge(network, b ^ 1, &edges[0]) && follow_edge(network, a ^ 1, &edges[1]);
    if (!settle_bounds(network, holds, first)) {
        network->first_edge[b ^ 1] = edges[0].next;
        network->first_edge[a ^ 1] = edges[1].next;
        return false;
    }
    network->edges.count += 2;
    return true;
}

bool ov2_require_value(bound_network *network, uint32_t number, double value) {
    bool holds = raise_bound(network, term_of(number, false), value) &&
                 raise_bound(network, term_of(number, true), -value);
    return settle_bounds(network, holds, network->edges.count);
}
