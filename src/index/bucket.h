/* What the parts of the search share. */
#ifndef OV2_INDEX_BUCKET_H
#define OV2_INDEX_BUCKET_H

#include "index/search.h"

/* Set in a tag that a flood gave to members it connected. Any other tag is a label. */
#define CONNECTED 0x80000000u

enum {
    SMALL_BUCKET = 128,
    FLOOD_ABOVE = 24 /* pairs for each member */
};

typedef struct member {
    uint32_t item;
    uint32_t tag; /* two members with one tag need no test */
    /* A bit for each division that put this member in an earlier part too. Two members that share
     * a bit have been tested there. */
    uint32_t repeats;
} member;

/* Members that may meet one another. Those with the commonest tag come last, as they need no tests
 * among themselves; `rest` counts the others. */
typedef struct bucket {
    member *members;
    size_t count, rest;
    int repeat_bits; /* how many are in use */
} bucket;

static inline double pairs_to_test(double count, double rest) {
    return rest * (count - rest / 2);
}

/* Part i is the members from starts[i] to starts[i + 1]. With no parts, the attempt failed. */
typedef struct division {
    member *members;
    size_t *starts;
    size_t part_count;
    int repeat_bits;
} division;

/* One thread's share of a search. After a cancel each step leaves its work undone, and only
 * ov2_search itself reports the failure. */
typedef struct searcher {
    const ov2_allocator *allocator;
    const search_items *items;
    const search_query *query;
    meter *meter;
    bool marks_gaps;
    size_t most_pairs; /* 0 for no limit */
    bool out_of_memory;
    key_list found;
    item_pair waiting[SEARCH_BATCH];
    size_t waiting_count;
} searcher;

static inline bool is_wanted(const searcher *search, member a, member b) {
    const uint32_t *labels = search->query->labels;
    return a.tag != b.tag && (!labels || labels[a.item] != labels[b.item]);
}

static inline bool has_too_many(const searcher *search) {
    return search->most_pairs > 0 && search->found.count > search->most_pairs;
}

/* A random seed that does not depend on how the work is shared among threads. */
static inline uint64_t seed_of(const bucket *all) {
    return hash_step(all->count, all->members[0].item);
}

static inline void release_division(const searcher *search, division *parts) {
    ov2_release(search->allocator, parts->members);
    ov2_release(search->allocator, parts->starts);
    *parts = (division){0};
}

/* The next free bit, or 0 when none is left; pairs are then tested more than once. */
static inline uint32_t claim_repeat_bit(division *parts) {
    return parts->repeat_bits < 32 ? 1u << parts->repeat_bits++ : 0;
}

/* pairs.c */
void ov2_test_pairs(const searcher *search, const item_pair *pairs, size_t count, uint8_t *meets);
void ov2_keep_pair(searcher *search, item_pair pair);
void ov2_mark_gap(searcher *search, uint32_t item);
void ov2_flush_pairs(searcher *search);
/* Gives up, and returns false, if so many boxes overlap that the bucket is better flooded. */
bool ov2_try_all_pairs(searcher *search, const bucket *all);

/* grid.c, bsp.c */
division ov2_divide_by_grid(searcher *search, const bucket *all);
division ov2_divide_by_cut(searcher *search, const bucket *all);

/* flood.c */
bool ov2_looks_like_heap(const searcher *search, const bucket *all);
/* Connects members and gives them one tag. Stops when it no longer gains, unless told to finish. */
void ov2_flood(searcher *search, bucket *all, bool finish);

#endif
