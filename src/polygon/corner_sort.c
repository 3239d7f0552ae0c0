/* A natural merge sort. An outline is mostly long chains that run right or left, each of which is
 * sorted already. */
#include "polygon/polygon.h"

enum {
    SHORTEST_CHAIN = 8 /* shorter ones are lengthened by insertion, which costs less than merging */
};

static bool is_earlier(const sorted_corner *a, const sorted_corner *b) {
    return comes_before(a->at, b->at);
}

/* Sorts the chain at the start of the corners, and returns its length. */
static size_t sort_chain(sorted_corner *corners, size_t count) {
    size_t length = 1;
    while (length < count && is_earlier(&corners[length], &corners[length - 1])) {
        length++;
    }
    for (size_t i = 0; i < length / 2; i++) {
        sorted_corner first = corners[i];
        corners[i] = corners[length - 1 - i];
        corners[length - 1 - i] = first;
    }
    for (; length < count; length++) {
        if (!is_earlier(&corners[length], &corners[length - 1])) {
            continue;
        }
        if (length >= SHORTEST_CHAIN) {
            break;
        }
        sorted_corner next = corners[length];
        size_t at = length;
        for (; at > 0 && is_earlier(&next, &corners[at - 1]); at--) {
            corners[at] = corners[at - 1];
        }
        corners[at] = next;
    }
    return length;
}

/* Merges the corners before `middle` with those from it to `end`. */
static void merge_chains(sorted_corner *corners, size_t middle, size_t end, sorted_corner *spare) {
    memcpy(spare, corners, middle * sizeof *spare);
    const sorted_corner *first = spare, *second = corners + middle, *stop = corners + end;
    while (first < spare + middle) {
        *corners++ = second < stop && is_earlier(second, first) ? *second++ : *first++;
    }
}

/* Sorts up to 2^depth chains from the start of the corners, and returns how many corners that is.
 */
static size_t sort_chains(sorted_corner *corners, size_t count, size_t depth,
                          sorted_corner *spare) {
    size_t sorted = sort_chain(corners, count);
    for (size_t level = 0; level < depth && sorted < count; level++) {
        size_t end = sorted + sort_chains(corners + sorted, count - sorted, level, spare);
        merge_chains(corners, sorted, end, spare);
        sorted = end;
    }
    return sorted;
}

bool ov2_sort_corners(const ov2_allocator *allocator, sorted_corner *corners, size_t count) {
    assert(count > 0);
    sorted_corner *spare = ALLOCATE(allocator, sorted_corner, count);
    if (!spare) {
        return false;
    }
    sort_chains(corners, count, SIZE_MAX, spare);
    ov2_release(allocator, spare);
    return true;
}
