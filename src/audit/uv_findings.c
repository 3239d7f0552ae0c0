/* Sorts overlapping items into findings. Two that overlap are of different families (an overlap),
 * of different subislands with one footprint (a stack), or else a fold. Each kind has a search of
 * its own, because a search through a heap does not return every pair. */
#include "audit/uv_grading.h"
#include "base/union_find.h"

/* Lists of items here are keys whose members are the items. */
typedef struct classifier {
    audit *run;
    uv_review *review;
    const uv_group *group;
    uv_stacks stacks;
    uint32_t *clusters; /* sets of families that overlap one another */
    uint32_t *labels;   /* by item, for the search in hand */
    index_list items;
    key_list pairs;
    coverage layers;
    uv_grader grader;
} classifier;

static uint32_t island_of(const classifier *state, uint32_t item) {
    return state->review->islands.island_of[triangle_of(state->group, item)];
}

static uint32_t family_of(const classifier *state, uint32_t item) {
    uint32_t family = state->stacks.family_of[island_of(state, item)];
    /* Only items that overlap are asked about, and each of their islands has a family. */
    assert(family < state->stacks.family_count);
    return family;
}

static uint32_t cluster_of(const classifier *state, uint32_t item) {
    return sets_root(state->clusters, family_of(state, item));
}

static uint32_t subisland_of(const classifier *state, uint32_t item) {
    return state->review->islands.subisland_of[triangle_of(state->group, item)];
}

static uint32_t footprint_of(const classifier *state, uint32_t item) {
    return state->stacks.footprint_of[subisland_of(state, item)];
}

static uint32_t own_layer(const classifier *state, uint32_t item) {
    return layer_of(state->group, item);
}

typedef uint32_t property(const classifier *state, uint32_t item);

/* The keys of the group that starts at `start`. */
static key_list run_at(const key_list *keys, size_t start) {
    return (key_list){keys->items + start, .count = group_end(keys, start) - start};
}

/* Adds to `found` the items that overlap one which differs in the property, and leaves the pairs
 * in `pairs`. */
static bool find_unlike(classifier *state, const key_list *items, property *label,
                        key_list *found) {
    if (!RESERVE(state->run->allocator, &state->items, items->count)) {
        return false;
    }
    bool all_alike = true;
    FOR_EACH_METERED (i, items->count, state->run->meter, MEDIUM_WORK / 2) {
        uint32_t item = state->items.items[i] = key_member(items->items[i]);
        state->labels[item] = label(state, item);
        all_alike &= state->labels[item] == state->labels[state->items.items[0]];
    }
    state->pairs.count = 0;
    search_query query = {state->items.items, items->count, state->labels, false};
    bool ok = !has_stopped(state->run->meter) &&
              (all_alike || ov2_search_group(state->run, state->group, &query, &state->pairs));
    for (size_t i = 0; ok && i < 2 * state->pairs.count; i++) {
        uint64_t pair = state->pairs.items[i / 2];
        uint32_t item = i % 2 ? key_member(pair) : key_group(pair);
        /* The search is over, so its labels can serve to skip repeats. */
        ok = keep_going(state->run->meter, LIGHT_WORK) &&
             (state->labels[item] == OV2_NONE || PUSH(state->run->allocator, found, item));
        state->labels[item] = OV2_NONE;
    }
    return ok;
}

/* Fills `grouped`, which may be `items` itself, with sorted keys of (property, item). */
static bool group_by(const classifier *state, const key_list *items, property *label,
                     key_list *grouped) {
    size_t count = grouped->count = items->count;
    if (count == 0 || !RESERVE(state->run->allocator, grouped, count)) {
        grouped->count = 0;
        return count == 0;
    }
    FOR_EACH_METERED (i, count, state->run->meter, MEDIUM_WORK / 2) {
        uint32_t item = key_member(items->items[i]);
        grouped->items[i] = make_key(label(state, item), item);
    }
    return sort_keys(state->run, grouped);
}

static bool report_each(classifier *state, key_list *items, property *grouping,
                        bool (*report)(classifier *state, const key_list *items)) {
    bool ok = group_by(state, items, grouping, items);
    for (size_t start = 0; ok && start < items->count;) {
        key_list one = run_at(items, start);
        ok = report(state, &one);
        start += one.count;
    }
    return ok;
}

static void join_island_sets(const classifier *state, uint32_t item, uint32_t island) {
    sets_join(state->review->island_sets, island_of(state, item), island);
}

/* Islands that overlap by too little to matter still touch, which the padding check should see. */
static bool report_overlap(classifier *state, const key_list *cluster) {
    key_list layered = {0};
    covered size;
    bool ok = group_by(state, cluster, family_of, &layered) &&
              ov2_measure_overlap(state->run, state->group, &state->layers, &layered, &size) &&
              ov2_grade_overlap(&state->grader, OV2_FINDING_UV_OVERLAP, size, &layered);
    for (size_t i = 1; ok && size.area >= state->run->options.min_area && i < cluster->count; i++) {
        join_island_sets(state, key_member(cluster->items[i]),
                         island_of(state, key_member(cluster->items[0])));
        ok = keep_going(state->run->meter, MEDIUM_WORK / 2);
    }
    ov2_release(state->run->allocator, layered.items);
    return ok;
}

/* Joins families into clusters, and makes a finding of each that has more than one. */
static bool report_overlaps(classifier *state, const key_list *overlapping) {
    key_list found = {0};
    bool ok = find_unlike(state, overlapping, family_of, &found);
    for (size_t i = 0; ok && i < state->pairs.count; i++) {
        uint64_t pair = state->pairs.items[i];
        sets_join(state->clusters, family_of(state, key_group(pair)),
                  family_of(state, key_member(pair)));
        ok = keep_going(state->run->meter, MEDIUM_WORK);
    }
    if (is_wanted_kind(state->run, OV2_FINDING_UV_OVERLAP) || padding_wanted(state->run) > 0) {
        ok = ok && report_each(state, &found, cluster_of, report_overlap);
    }
    ov2_release(state->run->allocator, found.items);
    return ok;
}

/* Copies coincide, so one subisland of each footprint is measured: the one that ranks first. */
static bool measure_one_copy(classifier *state, const key_list *by_footprint, int depth,
                             covered *size) {
    const uint32_t *ranks = state->stacks.rank_of;
    key_list chosen = {0};
    bool ok = true;
    for (size_t start = 0, end; ok && start < by_footprint->count; start = end) {
        end = group_end(by_footprint, start);
        uint32_t first = OV2_NONE;
        ok = count_pass(state->run->meter, end - start, MEDIUM_WORK / 2);
        for (size_t i = start; i < end; i++) {
            first = (uint32_t)fewer(first,
                                    ranks[subisland_of(state, key_member(by_footprint->items[i]))]);
        }
        for (size_t i = start; ok && i < end; i++) {
            uint32_t item = key_member(by_footprint->items[i]);
            ok = ranks[subisland_of(state, item)] != first ||
                 PUSH(state->run->allocator, &chosen, make_key(own_layer(state, item), item));
        }
    }
    ok = ok && ov2_measure_items(state->group, &state->layers, &chosen, depth, size);
    ov2_release(state->run->allocator, chosen.items);
    return ok;
}

/* Its area is what `depth` layers of one copy cover. */
static bool report_by_footprint(classifier *state, ov2_finding_kind kind, int depth,
                                key_list *found) {
    covered size;
    return found->count == 0 || (group_by(state, found, footprint_of, found) &&
                                 measure_one_copy(state, found, depth, &size) &&
                                 (depth == 1 || group_by(state, found, own_layer, found)) &&
                                 ov2_grade_overlap(&state->grader, kind, size, found));
}

static bool report_fold(classifier *state, const key_list *family) {
    key_list found = {0}, by_subisland = {0};
    bool ok = find_unlike(state, family, footprint_of, &found) &&
              group_by(state, family, subisland_of, &by_subisland);
    for (size_t start = 0; ok && start < by_subisland.count;) {
        key_list subisland = run_at(&by_subisland, start);
        ok = find_unlike(state, &subisland, own_layer, &found);
        start += subisland.count;
    }
    ok = ok && report_by_footprint(state, OV2_FINDING_UV_FOLD, 2, &found);
    ov2_release(state->run->allocator, found.items);
    ov2_release(state->run->allocator, by_subisland.items);
    return ok;
}

/* Subislands of one footprint lie on each other, so only variants call for a search. */
static bool add_if_stacked(classifier *state, const key_list *footprint, key_list *found) {
    if (state->group->has_variants) {
        return find_unlike(state, footprint, subisland_of, found);
    }
    bool copied = false;
    for (size_t i = 1; i < footprint->count; i++) {
        copied |= subisland_of(state, key_member(footprint->items[i])) !=
                  subisland_of(state, key_member(footprint->items[0]));
    }
    return !copied || append_keys(state->run->allocator, state->run->meter, found, footprint);
}

static bool report_stack(classifier *state, const key_list *cluster) {
    key_list found = {0}, by_footprint = {0};
    bool ok = group_by(state, cluster, footprint_of, &by_footprint);
    for (size_t start = 0; ok && start < by_footprint.count;) {
        key_list footprint = run_at(&by_footprint, start);
        ok = add_if_stacked(state, &footprint, &found);
        start += footprint.count;
    }
    ok = ok && report_by_footprint(state, OV2_FINDING_UV_STACK, 1, &found);
    ov2_release(state->run->allocator, found.items);
    ov2_release(state->run->allocator, by_footprint.items);
    return ok;
}

static bool join_copies(classifier *state, const key_list *family) {
    FOR_EACH_METERED (i, family->count, state->run->meter, MEDIUM_WORK / 2) {
        join_island_sets(state, key_member(family->items[i]),
                         island_of(state, key_member(family->items[0])));
    }
    return !has_stopped(state->run->meter);
}

bool ov2_explain_overlaps(uv_review *review) {
    audit *run = review->run;
    bool folds = is_wanted_kind(run, OV2_FINDING_UV_FOLD);
    bool stacks = is_wanted_kind(run, OV2_FINDING_UV_STACK), padding = padding_wanted(run) > 0;
    bool clusters = stacks || padding || is_wanted_kind(run, OV2_FINDING_UV_OVERLAP);
    key_list *items = &review->overlapping;
    if (items->count == 0 || !(folds || clusters)) {
        return true;
    }
    classifier state = {run, review, &review->group,
                        .layers = {run->allocator, .meter = run->meter},
                        .grader = {.review = review}};
    bool ok = ov2_find_stacks(run, state.group, &review->islands, items, &state.stacks) &&
              (state.clusters = sets_create(run->allocator, state.stacks.family_count)) &&
              (state.labels = ALLOCATE(run->allocator, uint32_t, state.group->item_count)) &&
              (!clusters || report_overlaps(&state, items)) &&
              (!padding || report_each(&state, items, family_of, join_copies)) &&
              (!folds || report_each(&state, items, family_of, report_fold)) &&
              (!stacks || report_each(&state, items, cluster_of, report_stack)) &&
              ov2_report_gathered(&state.grader);
    ov2_free_stacks(run, &state.stacks);
    ov2_free_coverage(&state.layers);
    ov2_free_grader(&state.grader);
    void *blocks[] = {state.clusters, state.labels, state.items.items, state.pairs.items};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        ov2_release(run->allocator, blocks[i]);
    }
    return ok;
}
