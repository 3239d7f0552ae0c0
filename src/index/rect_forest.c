#include "index/rect_forest.h"

#include "base/float4.h"

#include <stdlib.h>

enum {
    /* A rect may join a band whose mean size is within so many doublings of its own. Narrower bands
     * would make more trees to search. */
    BAND_OCTAVES = 3,
    RANKED_ITEMS = 8 /* that are sorted with no branch */
};

void ov2_forest_free(const ov2_allocator *allocator, rect_forest *forest) {
    for (size_t i = 0; i < SIZE_BANDS; i++) {
        ov2_release(allocator, forest->bands[i].tree.nodes.items);
    }
    void *blocks[] = {forest->members.items,       forest->store.branches.items,
                      forest->store.entries.items, forest->store.lists.items,
                      forest->branches.items,      forest->marks.items};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        ov2_release(allocator, blocks[i]);
    }
}

static int octave_of(rect box) {
    return (int)(bits_of(largest_part(minus(box.high, box.low))) >> 52);
}

/* The fullest band that suits, so that like sizes gather in one; else an empty one; else the
 * nearest. */
static uint8_t band_for(const rect_forest *forest, int octave) {
    uint8_t best = 0;
    double best_merit = -INFINITY;
    for (size_t i = 0; i < fewer(forest->band_count + 1, SIZE_BANDS); i++) {
        const size_band *band = &forest->bands[i];
        double members = (double)band->members;
        double apart = members > 0 ? fabs((double)band->octaves / members - octave) : 0;
        double merit = apart <= BAND_OCTAVES ? members : -apart;
        best = merit > best_merit ? (uint8_t)i : best;
        best_merit = greater(merit, best_merit);
    }
    return best;
}

/* A size that wavers about a power of two changes nothing. */
static void choose_band(rect_forest *forest, const tree_entry *entry) {
    band_member *member = &forest->members.items[entry->number];
    int octave = octave_of(entry->box);
    if (member->band < SIZE_BANDS && (entry->layers == 0 || abs(octave - member->octave) > 1)) {
        size_band *band = &forest->bands[member->band];
        if (forest->store.branches.items[entry->number] != OV2_NONE) {
            ov2_tree_remove(&band->tree, &forest->store, entry->number);
        }
        band->members--;
        band->octaves -= member->octave;
        member->band = SIZE_BANDS;
    }
    if (member->band == SIZE_BANDS && entry->layers != 0) {
        *member = (band_member){(int16_t)octave, band_for(forest, octave)};
        forest->bands[member->band].members++;
        forest->bands[member->band].octaves += octave;
        forest->band_count += member->band == forest->band_count;
    }
}

static bool admit_items(const ov2_allocator *allocator, rect_forest *forest, size_t limit) {
    size_t words = (limit + 63) / 64;
    if (!RESERVE(allocator, &forest->members, limit) ||
        !RESERVE(allocator, &forest->store.branches, limit) ||
        !RESERVE(allocator, &forest->marks, words)) {
        return false;
    }
    while (forest->members.count < limit) {
        forest->store.branches.items[forest->members.count] = OV2_NONE;
        forest->members.items[forest->members.count++] = (band_member){.band = SIZE_BANDS};
    }
    while (forest->marks.count < words) {
        forest->marks.items[forest->marks.count++] = 0;
    }
    return true;
}

/* For the worst that moving its members about can need, so that no later frame allocates. */
static bool reserve_for_band(const ov2_allocator *allocator, rect_forest *forest, size_band *band) {
    size_t count = (size_t)band->members, nodes = most_tree_nodes(count);
    return RESERVE(allocator, &band->tree.nodes, nodes) &&
           RESERVE(allocator, &forest->store.entries, count) &&
           RESERVE(allocator, &forest->store.lists, BUILDING_LISTS * count) &&
           RESERVE(allocator, &forest->branches, count + nodes + TREE_WIDTH);
}

bool ov2_forest_update(const ov2_allocator *allocator, rect_forest *forest, size_t limit,
                       tree_entry *entries, size_t count) {
    if (limit > forest->members.count && !admit_items(allocator, forest, limit)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        choose_band(forest, &entries[i]);
    }
    for (size_t band = 0; band < forest->band_count && count > 0; band++) {
        size_t own = 0;
        for (size_t i = 0; i < count; i++) {
            if (forest->members.items[entries[i].number].band == band && own++ != i) {
                tree_entry entry = entries[i];
                entries[i] = entries[own - 1];
                entries[own - 1] = entry;
            }
        }
        if (!reserve_for_band(allocator, forest, &forest->bands[band])) {
            return false;
        }
        ov2_tree_update(&forest->bands[band].tree, &forest->store, entries, own);
        entries += own;
        count -= own;
    }
    return true;
}

void ov2_forest_find(rect_forest *forest, rect area, uint32_t mask, index_list *items) {
    for (size_t band = 0; band < forest->band_count; band++) {
        const rect_tree *tree = &forest->bands[band].tree;
        const uint32_t *found;
        size_t count = ov2_tree_find(tree, &area, mask, forest->branches.items, &found);
        assert(items->count + count <= items->capacity);
        for (size_t i = 0; i < count; i++) {
            items->items[items->count++] = entry_at(tree, found[i]).number;
        }
    }
}

static void sort_by_marks(key_list *marks, uint32_t *items, size_t count) {
    for (size_t i = 0; i < count; i++) {
        marks->items[items[i] / 64] |= (uint64_t)1 << items[i] % 64;
    }
    for (uint32_t word = 0; word < marks->count; word++) {
        for (uint64_t *bits = &marks->items[word]; *bits != 0; *bits &= *bits - 1) {
            *items++ = 64 * word + (uint32_t)__builtin_ctzll(*bits);
        }
    }
}

/* Each goes to its rank, which is counted with no branch. Places beyond them count as largest. */
static void sort_by_ranks(uint32_t *items, size_t count) {
    int4 values[2], ranks[2] = {{0}};
    memcpy(values, items, sizeof values);
    for (int half = 0; half < 2; half++) {
        int4 beyond = (int4){0, 1, 2, 3} + 4 * half >= (int32_t)count;
        values[half] = (values[half] | beyond) & INT32_MAX;
    }
    for (int i = 0; i < RANKED_ITEMS; i++) {
        ranks[0] -= values[0] > values[i / 4][i % 4];
        ranks[1] -= values[1] > values[i / 4][i % 4];
    }
    for (int i = 0; i < RANKED_ITEMS; i++) {
        items[ranks[i / 4][i % 4]] = (uint32_t)values[i / 4][i % 4];
    }
}

void ov2_forest_sort(rect_forest *forest, index_list *list) {
    uint32_t *items = list->items;
    size_t count = list->count;
    if (count <= RANKED_ITEMS && list->capacity >= RANKED_ITEMS) {
        sort_by_ranks(items, count);
        return;
    }
    /* Insertion takes about count^2 / 4 steps. */
    if (count / 4 > forest->marks.count / (count + 1)) {
        sort_by_marks(&forest->marks, items, count);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        uint32_t item = items[i];
        size_t at = i;
        for (; at > 0 && items[at - 1] > item; at--) {
            items[at] = items[at - 1];
        }
        items[at] = item;
    }
}
