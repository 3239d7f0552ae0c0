#include "world/solver/order.h"

void *ov2_borrow(layout *state, size_t count, size_t size) {
    void *block =
        state->out_of_memory ? NULL : ov2_allocate_filled(&state->scratch, count, size, 0);
    state->out_of_memory = !block;
    return block;
}

static bool sorts_before(const sort_entry *a, const sort_entry *b) {
    return a->major < b->major || (a->major == b->major && a->minor < b->minor);
}

/* A merge sort, since qsort may allocate and is not stable. */
static void merge_entries(sort_entry *entries, size_t count, sort_entry *spare) {
    if (count < 2) {
        return;
    }
    size_t half = count / 2;
    merge_entries(entries, half, spare);
    merge_entries(entries + half, count - half, spare);
    memcpy(spare, entries, half * sizeof *spare);
    for (size_t left = 0, right = half, to = 0; left < half; to++) {
        bool from_right = right < count && sorts_before(&entries[right], &spare[left]);
        entries[to] = from_right ? entries[right++] : spare[left++];
    }
}

void ov2_sort_entries(layout *state, sort_entry *entries, size_t count) {
    sort_entry *spare = BORROW(state, sort_entry, count / 2);
    if (spare) {
        merge_entries(entries, count, spare);
    }
    ov2_release(&state->scratch, spare);
}

static uint64_t fingerprint_of(const layout *state, size_t slot) {
    const mover *one = &state->movers.items[slot];
    const obb *likeness = &state->solids.items[slot].likeness;
    ov2_vec2 home = state->motions.items[slot].anchor;
    double numbers[] = {home.x,          home.y,           one->box.low.x,     one->box.low.y,
                        one->box.high.x, one->box.high.y,  one->size,          one->weight,
                        one->reach,      likeness->axis.x, likeness->center.x, likeness->center.y};
    uint64_t hash = hash_step(1, make_key(one->layer, one->mask));
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        hash = hash_number(hash, numbers[i]);
    }
    return hash;
}

#define SWAP_ITEMS(type, list, a, b)       \
    do {                                   \
        type held = (list).items[a];       \
        (list).items[a] = (list).items[b]; \
        (list).items[b] = held;            \
    } while (0)

static void swap_slots(layout *state, uint32_t a, uint32_t b) {
    SWAP_ITEMS(mover, state->movers, a, b);
    SWAP_ITEMS(solid, state->solids, a, b);
    SWAP_ITEMS(ov2_vec2, state->at, a, b);
    SWAP_ITEMS(motion, state->motions, a, b);
}

static void forget_pairs(layout *state) {
    state->constraints.count = state->near.count = state->members.count = 0;
    state->skin = -1;
}

/* Sorts the entries, one for each slot, and then the bodies likewise. Releases the entries. */
static void sort_slots_as(layout *state, sort_entry *entries) {
    ov2_sort_entries(state, entries, state->count);
    for (uint32_t first = 0; first < state->count && !state->out_of_memory; first++) {
        uint32_t slot = first;
        for (uint32_t from; (from = entries[slot].number) != first; slot = from) {
            swap_slots(state, slot, from);
            entries[slot].number = slot;
        }
        entries[slot].number = slot;
    }
    ov2_release(&state->scratch, entries);
    forget_pairs(state);
}

/* The order is as good as random, so precedence favours no side of the layout. */
size_t ov2_sort_slots(layout *state) {
    size_t count = state->count, solid_count = 0;
    sort_entry *entries = BORROW(state, sort_entry, count);
    for (uint32_t slot = 0; slot < count; slot++) {
        bool is_solid = state->movers.items[slot].solid;
        state->motions.items[slot].own_slot = slot;
        if (entries) {
            entries[slot] =
                (sort_entry){!is_solid, (double)(fingerprint_of(state, slot) >> 11), slot};
            solid_count += is_solid;
        }
    }
    sort_slots_as(state, entries);
    state->count = state->out_of_memory ? 0 : solid_count;
    for (uint32_t slot = 0; slot < state->count; slot++) {
        state->motions.items[slot].precedence = slot;
    }
    return count;
}

void ov2_sort_slots_by_position(layout *state) {
    rect all = rect_around(state->at.items, state->count);
    sort_entry *entries = BORROW(state, sort_entry, state->count);
    for (uint32_t slot = 0; entries && slot < state->count; slot++) {
        entries[slot] = (sort_entry){ov2_morton_code(state->at.items[slot], all), 0, slot};
    }
    sort_slots_as(state, entries);
}

void ov2_restore_slots(layout *state, size_t count) {
    state->count = count;
    for (uint32_t slot = 0; slot < count; slot++) {
        for (uint32_t to; (to = state->motions.items[slot].own_slot) != slot;) {
            swap_slots(state, slot, to);
        }
    }
    forget_pairs(state);
}
