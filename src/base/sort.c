/* Quicksort with Hoare's partition, down to ranges that are short enough to leave to qsort. */
#include "base/sort.h"

#include <stdlib.h>

enum {
    SHORT_RANGE = 4096,
    SHORT_RANGE_WORK = 4 * MEDIUM_WORK /* for each item */
};

static void swap_items(char *a, char *b, size_t size) {
    char spare[64];
    for (size_t done = 0; done < size; done += sizeof spare) {
        size_t length = fewer(size - done, sizeof spare);
        memcpy(spare, a + done, length);
        memmove(a + done, b + done, length);
        memcpy(b + done, spare, length);
    }
}

/* Around the first item, whose new place it returns. Both scans stop at equal items, so that many
 * of those still split evenly. */
static size_t partition(char *items, size_t count, size_t size, comparison *compare, meter *own) {
    size_t low = 1, high = count - 1;
    while (low <= high && keep_going(own, MEDIUM_WORK / 2)) {
        if (compare(items + low * size, items) < 0) {
            low++;
            continue;
        }
        while (low < high && compare(items + high * size, items) > 0 &&
               keep_going(own, MEDIUM_WORK / 2)) {
            high--;
        }
        if (low == high) {
            break;
        }
        swap_items(items + low++ * size, items + high-- * size, size);
    }
    swap_items(items, items + (low - 1) * size, size);
    return low - 1;
}

bool ov2_sort(void *items, size_t count, size_t size, comparison *compare, meter *own) {
    char *first = items;
    uint64_t seed = count;
    while (count > SHORT_RANGE && !has_stopped(own)) {
        swap_items(first, first + random_below(&seed, count) * size, size);
        size_t before = partition(first, count, size, compare, own), after = count - before - 1;
        char *rest = first + (before + 1) * size;
        /* Recursing into the shorter side keeps the stack shallow. */
        ov2_sort(before < after ? first : rest, fewer(before, after), size, compare, own);
        first = before < after ? rest : first;
        count = before < after ? after : before;
    }
    if (count > 1 && count_pass(own, count, SHORT_RANGE_WORK)) {
        qsort(first, count, size, compare);
    }
    return !has_stopped(own);
}
