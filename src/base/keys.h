/* Sorting and grouping by 64-bit keys, most of them a group in the high half and a member in the
 * low one. */
#ifndef OV2_BASE_KEYS_H
#define OV2_BASE_KEYS_H

#include "base/memory.h"
#include "base/progress.h"

static inline uint64_t make_key(uint32_t group, uint32_t member) {
    return (uint64_t)group << 32 | member;
}

static inline uint32_t key_group(uint64_t key) {
    return (uint32_t)(key >> 32);
}

static inline uint32_t key_member(uint64_t key) {
    return (uint32_t)key;
}

/* Where the group that starts at `start` ends, in sorted keys. */
static inline size_t group_end(const key_list *keys, size_t start) {
    assert(start < keys->count);
    size_t end = start + 1;
    while (end < keys->count && key_group(keys->items[end]) == key_group(keys->items[start])) {
        end++;
    }
    assert(end == keys->count || keys->items[end] > keys->items[start]);
    return end;
}

/* In sorted keys. */
static inline bool has_key(const key_list *keys, uint64_t key) {
    size_t low = 0;
    for (size_t count = keys->count; count > 1; count -= count / 2) {
        low += keys->items[low + count / 2] <= key ? count / 2 : 0;
    }
    return keys->count > 0 && keys->items[low] == key;
}

static inline bool append_keys(const ov2_allocator *allocator, meter *own, key_list *all,
                               const key_list *more) {
    if (!RESERVE_METERED(allocator, own, all, all->count + more->count)) {
        return false;
    }
    FOR_EACH_METERED (i, more->count, own, LIGHT_WORK) {
        all->items[all->count++] = more->items[i];
    }
    return !has_stopped(own);
}

/* Both sort the keys and drop repeats. After a cancel, some keys may be lost. */
bool ov2_sort_keys(const ov2_allocator *allocator, key_list *keys);
bool ov2_sort_keys_metered(const ov2_allocator *allocator, meter *own, key_list *keys);

#endif
