#include "base/interner.h"

#include "base/scalar.h"

static bool holds(const interner *table, uint32_t number, const double *row) {
    const double *stored = table->rows.items + number * table->width;
    for (size_t i = 0; i < table->width; i++) {
        if (stored[i] != row[i]) {
            return false;
        }
    }
    return true;
}

static uint32_t *find_slot(const interner *table, const double *row) {
    /* The probe ends only if some slot is free. */
    assert(table->count < table->slot_count && (table->slot_count & (table->slot_count - 1)) == 0);
    uint64_t hash = 1;
    for (size_t i = 0; i < table->width; i++) {
        hash = hash_number(hash, row[i]);
    }
    size_t mask = table->slot_count - 1, at = (size_t)hash & mask;
    while (table->slots[at] != OV2_NONE && !holds(table, table->slots[at], row)) {
        at = (at + 1) & mask;
    }
    return &table->slots[at];
}

static bool add_slots(interner *table) {
    size_t slot_count = table->slot_count ? table->slot_count * 4 : 64;
    uint32_t *slots = PAGED_NONES(table->allocator, table->meter, slot_count);
    if (!slots) {
        return false;
    }
    ov2_release(table->allocator, table->slots);
    table->slots = slots;
    table->slot_count = slot_count;
    FOR_EACH_METERED (i, table->count, table->meter, 2 * MEDIUM_WORK) {
        *find_slot(table, table->rows.items + i * table->width) = (uint32_t)i;
    }
    return !has_stopped(table->meter);
}

uint32_t ov2_intern(interner *table, const double *row) {
    if (!keep_going(table->meter, 2 * MEDIUM_WORK) ||
        (table->count * 2 >= table->slot_count && !add_slots(table))) {
        return OV2_NONE;
    }
    uint32_t *slot = find_slot(table, row);
    size_t used = table->count * table->width;
    if (*slot == OV2_NONE &&
        RESERVE_METERED(table->allocator, table->meter, &table->rows, used + table->width)) {
        memcpy(table->rows.items + used, row, table->width * sizeof *row);
        *slot = (uint32_t)table->count++;
    }
    return *slot;
}

uint32_t ov2_interned(const interner *table, const double *row) {
    return table->count ? *find_slot(table, row) : OV2_NONE;
}

void ov2_interner_free(interner *table) {
    ov2_release(table->allocator, table->rows.items);
    ov2_release(table->allocator, table->slots);
}
