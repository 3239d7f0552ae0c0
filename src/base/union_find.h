/* Union-find: disjoint sets over 0, 1, 2... A set's root is its least member, whatever the order of
 * joins. */
#ifndef OV2_BASE_UNION_FIND_H
#define OV2_BASE_UNION_FIND_H

#include "base/memory.h"

/* Each number alone in its set. Release the result when done. */
static inline uint32_t *sets_create(const ov2_allocator *allocator, size_t count) {
    uint32_t *parents = ALLOCATE(allocator, uint32_t, count);
    for (size_t i = 0; parents && i < count; i++) {
        parents[i] = (uint32_t)i;
    }
    return parents;
}

static inline uint32_t sets_root(uint32_t *parents, uint32_t member) {
    while (parents[member] != member) {
        assert(parents[member] < member);
        member = parents[member] = parents[parents[member]];
    }
    return member;
}

static inline void sets_join(uint32_t *parents, uint32_t a, uint32_t b) {
    a = sets_root(parents, a);
    b = sets_root(parents, b);
    parents[a > b ? a : b] = a > b ? b : a;
}

static inline size_t sets_count(const uint32_t *parents, size_t count) {
    uint32_t sets = 0;
    for (size_t i = 0; i < count; i++) {
        sets += parents[i] == (uint32_t)i;
    }
    return sets;
}

/* Replaces each parent with the number of its set, counting from 0. Returns how many there are. */
static inline size_t sets_number(uint32_t *parents, size_t count) {
    uint32_t sets = 0;
    for (size_t i = 0; i < count; i++) {
        parents[i] = parents[i] == i ? sets++ : parents[parents[i]];
    }
    return sets;
}

#endif
