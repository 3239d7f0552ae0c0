/* Numbers distinct names in the order they first come. Zeroed, a table is empty. */
#ifndef SUPPORT_NAME_TABLE_H
#define SUPPORT_NAME_TABLE_H

#include "support/list.h"
#include "support/pool.h"

#include <stdint.h>

typedef struct name_table {
    list names;      /* const char *, by number */
    uint32_t *slots; /* a hash table of numbers plus one */
    size_t slot_count;
} name_table;

/* A new name is copied into the pool. False when out of memory. */
bool name_table_add(name_table *table, pool *memory, const char *name, uint32_t *number);

/* The number is UINT32_MAX if the name is absent. */
bool name_table_find(const name_table *table, const char *name, uint32_t *number);
const char *name_table_name(const name_table *table, size_t number);
void name_table_free(name_table *table);

#endif
