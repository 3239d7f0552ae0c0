/* The search gives only enough of a heap's pairs to connect it, and what it takes for a heap
 * depends on the triangles' order. So each component that may be one is judged again here, by how
 * many pairs it has. The others get all their pairs. */
#include "audit/overlap_graph.h"

#include "base/union_find.h"

enum {
    HEAP_PAIRS = 24, /* for each triangle */
    /* Only a flat heap is measured exactly, so any other is allowed more pairs: up to this many for
     * each triangle, and this many extra in all. */
    CURVED_HEAP_PAIRS = 96,
    CURVED_HEAP_EXTRA = 1 << 16,
    PROBES = SEARCH_BATCH,
    SURE_HITS = 12 /* a quarter of the rate would give so many once in 10,000 times */
};

#define LACKS_PAIRS UINT32_MAX

typedef struct graph_builder {
    overlap_finder *finder;
    const audit *run;
    overlap_graph *graph;
    key_list triangles, pairs; /* (component, triangle) and (component, place in `given`) */
    key_list given, listed;
} graph_builder;

static bool is_flat(const surface *placed, triangle_set all, meter *own) {
    const placed_triangle *largest = &placed->triangles[all.triangles[0]];
    double gap = INFINITY, low = 0, high = 0;
    uint32_t level = OV2_NONE;
    FOR_EACH_METERED (i, all.count, own, MEDIUM_WORK) {
        const placed_triangle *one = &placed->triangles[all.triangles[i]];
        largest = one->area > largest->area ? one : largest;
        gap = is_ground(one) ? gap : lesser(gap, one->gap);
        ov2_variant variant = placed->has_variants ? variant_on(placed, one) : (ov2_variant){0};
        if (variant.object && level != OV2_NONE && variant.level != level) {
            return false;
        }
        level = variant.object ? variant.level : level;
    }
    FOR_EACH_METERED (i, all.count, own, MEDIUM_WORK) {
        for (int c = 0; c < 3; c++) {
            vec3 offset =
                minus3(placed->triangles[all.triangles[i]].corners[c], largest->corners[0]);
            low = lesser(low, dot3(offset, largest->normal));
            high = greater(high, dot3(offset, largest->normal));
        }
    }
    return high - low <= gap + 0x1p-44 * sqrt(largest->area);
}

/* Whether a sample of pairs leaves no doubt that there are more than so many. */
static bool has_far_more(const surface *placed, triangle_set all, size_t most, meter *own) {
    item_pair pairs[PROBES];
    uint8_t meets[PROBES];
    uint64_t seed = all.count;
    for (size_t i = 0; i < PROBES; i++) {
        size_t a = random_below(&seed, all.count), b = random_below(&seed, all.count - 1);
        pairs[i] = (item_pair){all.triangles[a], all.triangles[b + (b >= a)]};
    }
    contest_filter wanted = {placed, OVERLAPS, all.same_facing ? 1 : -1};
    keep_going(own, PROBES * HEAVY_WORK + ov2_test_contests(&wanted, pairs, PROBES, meets));
    size_t hits = 0;
    for (size_t i = 0; i < PROBES; i++) {
        hits += meets[i];
    }
    double all_pairs = (double)all.count * (double)(all.count - 1) / 2;
    return hits >= SURE_HITS && all_pairs * (double)hits / PROBES > 4 * (double)most;
}

/* Adds a suspect's pairs to the graph's, or makes a heap of it. */
static bool settle_component(graph_builder *state, const uint64_t *triangles, size_t count,
                             const uint64_t *pairs, size_t pair_count, bool lacks_pairs) {
    const audit *run = state->run;
    overlap_graph *graph = state->graph;
    heap own = {graph->heap_triangles.count, count, .first_pair = graph->heap_pairs.count};
    if (!RESERVE_METERED(run->allocator, run->meter, &graph->heap_triangles,
                         own.first_triangle + count)) {
        return false;
    }
    uint32_t *members = graph->heap_triangles.items + own.first_triangle;
    for (size_t i = 0; i < count; i++) {
        members[i] = key_member(triangles[i]);
    }
    triangle_set all = {members, count, graph->same_facing};
    own.is_flat = is_flat(graph->placed, all, run->meter);
    uint64_t allowed = (uint64_t)count * HEAP_PAIRS;
    uint64_t extra = (uint64_t)count * (CURVED_HEAP_PAIRS - HEAP_PAIRS);
    allowed += own.is_flat ? 0 : extra < CURVED_HEAP_EXTRA ? extra : CURVED_HEAP_EXTRA;
    size_t most = allowed < MOST_FACES ? (size_t)allowed : MOST_FACES;
    if (lacks_pairs && pair_count <= most && !has_far_more(graph->placed, all, most, run->meter)) {
        if (!ov2_list_every_overlap(state->finder, all, most, &state->listed)) {
            return false;
        }
        if (state->listed.count > 0) {
            return append_keys(run->allocator, run->meter, &graph->pairs, &state->listed);
        }
    }
    bool is_heap = lacks_pairs || pair_count > most;
    key_list *kept = is_heap ? &graph->heap_pairs : &graph->pairs;
    FOR_EACH_METERED (i, pair_count, run->meter, MEDIUM_WORK / 2) {
        if (!PUSH_METERED(run->allocator, run->meter, kept,
                          state->given.items[key_member(pairs[i])])) {
            return false;
        }
    }
    own.pair_count = pair_count;
    graph->heap_triangles.count += is_heap ? count : 0;
    return !has_stopped(run->meter) && (!is_heap || PUSH(run->allocator, &graph->heaps, own));
}

/* Leaves a tally only for the components that may be heaps: of their pairs, or LACKS_PAIRS. */
static bool tally_components(const graph_builder *state, uint32_t *component_of,
                             uint32_t *tallies) {
    const audit *run = state->run;
    size_t count = state->graph->placed->count;
    const key_list *given = &state->given;
    FOR_EACH_METERED (i, given->count, run->meter, MEDIUM_WORK / 2) {
        sets_join(component_of, key_group(given->items[i]), key_member(given->items[i]));
    }
    size_t components = sets_number(component_of, count);
    FOR_EACH_METERED (i, given->count, run->meter, MEDIUM_WORK / 2) {
        item_pair pair = pair_from(given->items[i]);
        uint32_t *tally = &tallies[component_of[pair.a]];
        *tally = pair.a == pair.b || *tally == LACKS_PAIRS ? LACKS_PAIRS : *tally + 1;
    }
    uint32_t *sizes = PAGED_ZEROED(run->allocator, run->meter, uint32_t, components);
    FOR_EACH_METERED (i, sizes ? count : 0, run->meter, LIGHT_WORK) {
        sizes[component_of[i]]++;
    }
    FOR_EACH_METERED (i, sizes ? components : 0, run->meter, LIGHT_WORK) {
        bool may_be_heap =
            tallies[i] == LACKS_PAIRS || tallies[i] > (uint64_t)sizes[i] * HEAP_PAIRS;
        tallies[i] = may_be_heap ? tallies[i] : 0;
    }
    ov2_release(run->allocator, sizes);
    return sizes && !has_stopped(run->meter);
}

/* Passes the pairs of other components on to the graph. */
static bool gather_suspects(graph_builder *state, const uint32_t *component_of,
                            const uint32_t *tallies) {
    const audit *run = state->run;
    FOR_EACH_METERED (i, state->given.count, run->meter, MEDIUM_WORK / 2) {
        item_pair pair = pair_from(state->given.items[i]);
        uint32_t own = component_of[pair.a];
        key_list *list = tallies[own] ? &state->pairs : &state->graph->pairs;
        if (pair.a != pair.b &&
            !PUSH_METERED(run->allocator, run->meter, list,
                          tallies[own] ? make_key(own, (uint32_t)i) : state->given.items[i])) {
            return false;
        }
    }
    size_t count = state->pairs.count > 0 ? state->graph->placed->count : 0;
    FOR_EACH_METERED (i, count, run->meter, LIGHT_WORK) {
        if (tallies[component_of[i]] && !PUSH_METERED(run->allocator, run->meter, &state->triangles,
                                                      make_key(component_of[i], (uint32_t)i))) {
            return false;
        }
    }
    return sort_keys(run, &state->pairs) && sort_keys(run, &state->triangles);
}

static bool set_heaps_apart(overlap_finder *finder, overlap_graph *graph) {
    const audit *run = finder->run;
    graph_builder state = {finder, run, graph, .given = graph->pairs};
    graph->pairs = (key_list){0};
    uint32_t *component_of = sets_create(run->allocator, graph->placed->count);
    uint32_t *tallies = PAGED_ZEROED(run->allocator, run->meter, uint32_t, graph->placed->count);
    bool ok = component_of && tallies && state.given.count <= MOST_FACES &&
              tally_components(&state, component_of, tallies) &&
              gather_suspects(&state, component_of, tallies);
    for (size_t start = 0, end, first = 0, last; ok && start < state.triangles.count;
         start = end, first = last) {
        end = group_end(&state.triangles, start);
        last = group_end(&state.pairs, first);
        ok = settle_component(&state, state.triangles.items + start, end - start,
                              state.pairs.items + first, last - first,
                              tallies[key_group(state.pairs.items[first])] == LACKS_PAIRS);
    }
    ov2_release(run->allocator, component_of);
    ov2_release(run->allocator, tallies);
    ov2_release(run->allocator, state.triangles.items);
    ov2_release(run->allocator, state.pairs.items);
    ov2_release(run->allocator, state.given.items);
    ov2_release(run->allocator, state.listed.items);
    return ok;
}

/* Whether their corners are the same, so nearly that no overlap could lie on one alone. */
static bool are_twins(const surface *placed, item_pair pair) {
    const placed_triangle *a = &placed->triangles[pair.a], *b = &placed->triangles[pair.b];
    double reach = lesser(least_depth_of(placed, a), a->gap) / 16;
    for (int i = 0; i < 3; i++) {
        bool has_match = false;
        for (int k = 0; k < 3; k++) {
            vec3 step = minus3(a->corners[i], b->corners[k]);
            has_match |= dot3(step, step) <= reach * reach;
        }
        if (!has_match) {
            return false;
        }
    }
    return true;
}

/* Copies of a triangle all share one region, so only enough of their pairs are kept to connect
 * them. Twins contest, and are flagged. */
static bool thin_out_twins(const audit *run, overlap_graph *graph, bool *contests) {
    size_t count = graph->placed->count, kept = 0;
    uint32_t *sets[2] = {sets_create(run->allocator, count), sets_create(run->allocator, count)};
    graph->lacks_twins = PAGED_ZEROED(run->allocator, run->meter, bool, count);
    bool ok = sets[0] && sets[1] && graph->lacks_twins;
    FOR_EACH_METERED (i, ok ? graph->pairs.count : 0, run->meter, 2 * MEDIUM_WORK) {
        item_pair pair = pair_from(graph->pairs.items[i]);
        graph->pairs.items[kept++] = graph->pairs.items[i];
        if (are_twins(graph->placed, pair)) {
            uint32_t *joined = sets[are_double_sided(graph->placed, pair)];
            bool is_repeat = sets_root(joined, pair.a) == sets_root(joined, pair.b);
            kept -= is_repeat;
            graph->lacks_twins[pair.a] |= is_repeat;
            sets_join(joined, pair.a, pair.b);
            contests[pair.a] = contests[pair.b] = true;
        }
    }
    graph->pairs.count = kept;
    ov2_release(run->allocator, sets[0]);
    ov2_release(run->allocator, sets[1]);
    return ok && !has_stopped(run->meter);
}

static bool flag_listed(const audit *run, const surface *placed, const key_list *pairs,
                        bool *contests) {
    FOR_EACH_METERED (i, pairs->count, run->meter, HEAVY_WORK / 2) {
        item_pair pair = pair_from(pairs->items[i]);
        contest found;
        if (!(contests[pair.a] && contests[pair.b]) &&
            (are_twins(placed, pair) || ov2_find_contest(placed, pair, &found))) {
            contests[pair.a] = contests[pair.b] = true;
        }
    }
    return !has_stopped(run->meter);
}

static bool flag_heaps(overlap_finder *finder, overlap_graph *graph, bool *contests) {
    meter *own = finder->run->meter;
    bool ok = flag_listed(finder->run, graph->placed, &graph->heap_pairs, contests);
    for (size_t i = 0; ok && i < graph->heaps.count; i++) {
        heap *one = &graph->heaps.items[i];
        triangle_set all = {graph->heap_triangles.items + one->first_triangle, one->triangle_count,
                            graph->same_facing};
        bool has_all = true;
        FOR_EACH_METERED (k, all.count, own, LIGHT_WORK) {
            has_all &= contests[all.triangles[k]];
        }
        ok = has_all || ov2_flag_contests(finder, all, contests);
        FOR_EACH_METERED (k, all.count, own, LIGHT_WORK) {
            one->has_contest |= contests[all.triangles[k]];
        }
    }
    return ok && !has_stopped(own);
}

/* The triangles of a face are adjacent. */
static size_t count_faces(const surface *placed, const bool *contests, meter *own) {
    size_t faces = 0;
    uint64_t last = UINT64_MAX;
    FOR_EACH_METERED (i, placed->count, own, LIGHT_WORK) {
        const placed_triangle *one = &placed->triangles[i];
        if (contests[i] && one->face != last && !is_ground(one)) {
            last = one->face;
            faces++;
        }
    }
    return faces;
}

bool ov2_complete_graph(overlap_finder *finder, overlap_graph *graph, size_t *face_count) {
    const audit *run = finder->run;
    if (graph->pairs.count == 0) {
        return true;
    }
    bool *contests = PAGED_ZEROED(run->allocator, run->meter, bool, graph->placed->count);
    bool ok = contests && sort_keys(run, &graph->pairs) && set_heaps_apart(finder, graph) &&
              thin_out_twins(run, graph, contests) &&
              flag_listed(run, graph->placed, &graph->pairs, contests) &&
              flag_heaps(finder, graph, contests);
    *face_count = ok ? count_faces(graph->placed, contests, run->meter) : 0;
    ov2_release(run->allocator, contests);
    return ok && !has_stopped(run->meter);
}

void ov2_free_graph(const ov2_allocator *allocator, overlap_graph *graph) {
    ov2_release(allocator, graph->pairs.items);
    ov2_release(allocator, graph->lacks_twins);
    ov2_release(allocator, graph->heaps.items);
    ov2_release(allocator, graph->heap_triangles.items);
    ov2_release(allocator, graph->heap_pairs.items);
}
