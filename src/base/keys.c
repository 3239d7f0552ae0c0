#include "base/keys.h"

#include <string.h>

enum {
    FEW_KEYS = 48,
    DIGIT_BITS = 8,
    DIGIT_VALUES = 1 << DIGIT_BITS
};

static void insertion_sort(uint64_t *keys, size_t count) {
    for (size_t i = 1; i < count; i++) {
        uint64_t key = keys[i];
        size_t at = i;
        for (; at > 0 && keys[at - 1] > key; at--) {
            keys[at] = keys[at - 1];
        }
        keys[at] = key;
    }
}

static void sort_by_digit(const uint64_t *from, uint64_t *to, size_t count, int shift, meter *own) {
    size_t starts[DIGIT_VALUES + 1] = {0};
    FOR_EACH_METERED (i, count, own, LIGHT_WORK) {
        starts[(from[i] >> shift) % DIGIT_VALUES + 1]++;
    }
    for (size_t digit = 1; digit < DIGIT_VALUES; digit++) {
        starts[digit] += starts[digit - 1];
    }
    FOR_EACH_METERED (i, count, own, LIGHT_WORK) {
        to[starts[(from[i] >> shift) % DIGIT_VALUES]++] = from[i];
    }
}

static bool radix_sort(const ov2_allocator *allocator, meter *own, uint64_t *keys, size_t count) {
    uint64_t varying = 0;
    bool sorted = true;
    FOR_EACH_METERED (i, count - 1, own, 1) {
        varying |= keys[i + 1] ^ keys[0];
        sorted &= keys[i] <= keys[i + 1];
    }
    if (sorted) {
        return true;
    }
    uint64_t *spare = ALLOCATE(allocator, uint64_t, count);
    if (!spare) {
        return false;
    }
    uint64_t *current = keys;
    for (int shift = 0; shift < 64; shift += DIGIT_BITS) {
        if ((varying >> shift) % DIGIT_VALUES) {
            uint64_t *next = current == keys ? spare : keys;
            sort_by_digit(current, next, count, shift, own);
            current = next;
        }
    }
    for (size_t start = 0, end = 0; current != keys && next_metered_block(own, &end, count, 1);
         start = end) {
        memcpy(keys + start, current + start, (end - start) * sizeof *keys);
    }
    ov2_release(allocator, spare);
    return true;
}

bool ov2_sort_keys_metered(const ov2_allocator *allocator, meter *own, key_list *keys) {
    /* A loop that was cancelled may have left keys unset. */
    if (has_stopped(own)) {
        return false;
    }
    if (keys->count <= FEW_KEYS) {
        insertion_sort(keys->items, keys->count);
    } else if (!radix_sort(allocator, own, keys->items, keys->count)) {
        return false;
    }
    size_t kept = 0;
    FOR_EACH_METERED (i, keys->count, own, LIGHT_WORK) {
        if (kept == 0 || keys->items[kept - 1] != keys->items[i]) {
            keys->items[kept++] = keys->items[i];
        }
    }
    keys->count = kept;
    return !has_stopped(own);
}

bool ov2_sort_keys(const ov2_allocator *allocator, key_list *keys) {
    return ov2_sort_keys_metered(allocator, &(meter){0}, keys);
}
