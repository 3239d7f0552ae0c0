/* Finds a file's entries by name and by measures. Names alone would not do, since a level may place
 * one mesh everywhere; nor would boxes, since every prop has its UVs in the same square. So the
 * entries that share a kind and a name have a k-d tree, which is built when it is first searched.
 */
#ifndef REPORT_BASELINE_ENTRY_INDEX_H
#define REPORT_BASELINE_ENTRY_INDEX_H

#include "report/baseline/entry.h"
#include "support/name_table.h"

/* The room of an entry that no search is to find. */
#define NO_ROOM ((amount){-1, -1})

typedef struct entry_index {
    const entry *entries;
    /* By entry: how much it can still accept. Call reopen_entries after raising any. */
    amount *rooms;

    name_table names;
    struct posting *postings;
    struct entry_tree *trees;
    size_t tree_count;
    struct tree_node *nodes;
    size_t node_count;
} entry_index;

/* Of the entries under a node: for each measure, the value that accepts most, and least. */
typedef struct entry_bounds {
    extent loosest, tightest;
} entry_bounds;

typedef struct entry_search {
    const entry *finding;
    int kind;      /* of the entries; their profile and set are the finding's */
    amount needed; /* entries with less room are passed over */
    /* No more than that of any entry within the bounds; INFINITY if none of them will do. */
    double (*least_cost)(const entry *finding, const entry_bounds *bounds);
    double limit; /* only entries that cost less are visited */
    /* It may lower the limit, and any room. */
    void (*visit)(struct entry_search *search, size_t number, double cost);
    void *user;
} entry_search;

/* False when out of memory. Free the index either way. */
bool index_entries(pool *memory, const entry *entries, size_t count, entry_index *index);
void free_entry_index(entry_index *index);

void reopen_entries(entry_index *index);

/* Visits those that have the finding's rarest name, and so all that have every one. */
void search_by_rarest_name(entry_index *index, entry_search *search);

/* Visits all that share both a mesh and a material with it, and perhaps more, and more than once.
 */
void search_by_any_name(entry_index *index, entry_search *search);

#endif
