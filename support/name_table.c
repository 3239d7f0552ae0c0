#include "support/name_table.h"

#include <stdlib.h>
#include <string.h>

/* FNV-1a, with the well-mixed high half folded into the low. */
static size_t hash_name(const char *name) {
    uint64_t hash = 0xcbf29ce484222325u;
    for (; *name; name++) {
        hash = (hash ^ (uint8_t)*name) * 0x100000001b3u;
    }
    return (size_t)(hash ^ hash >> 32);
}

const char *name_table_name(const name_table *table, size_t number) {
    return ((const char **)table->names.items)[number];
}

/* The name's slot, or the empty one where it belongs. */
static uint32_t *find_slot(const name_table *table, const char *name) {
    for (size_t at = hash_name(name);; at++) {
        uint32_t *slot = &table->slots[at & (table->slot_count - 1)];
        if (*slot == 0 || strcmp(name_table_name(table, *slot - 1), name) == 0) {
            return slot;
        }
    }
}

static bool grow_slots(name_table *table) {
    size_t slot_count = table->slot_count ? 2 * table->slot_count : 16;
    uint32_t *slots = calloc(slot_count, sizeof *slots);
    if (!slots) {
        return false;
    }
    free(table->slots);
    table->slots = slots;
    table->slot_count = slot_count;
    for (uint32_t i = 0; i < table->names.count; i++) {
        *find_slot(table, name_table_name(table, i)) = i + 1;
    }
    return true;
}

bool name_table_find(const name_table *table, const char *name, uint32_t *number) {
    uint32_t entry = table->slots ? *find_slot(table, name) : 0;
    *number = entry - 1;
    return entry != 0;
}

bool name_table_add(name_table *table, pool *memory, const char *name, uint32_t *number) {
    if (name_table_find(table, name, number)) {
        return true;
    }
    if (2 * table->names.count >= table->slot_count && !grow_slots(table)) {
        return false;
    }
    const char *copy = pool_copy_text(memory, name);
    const char **entry = copy ? list_push(&table->names, sizeof *entry) : NULL;
    if (!entry) {
        return false;
    }
    *entry = copy;
    *number = (uint32_t)table->names.count - 1;
    *find_slot(table, name) = *number + 1;
    return true;
}

void name_table_free(name_table *table) {
    free(table->names.items);
    free(table->slots);
}
