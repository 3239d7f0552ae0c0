/* A set of small whole numbers that finds a member's neighbours quickly: a bit for each number, and
 * a bit for each word of those. */
#ifndef OV2_WORLD_RANK_SET_H
#define OV2_WORLD_RANK_SET_H

#include "world/solver/order.h"

typedef struct rank_set {
    uint64_t *words, *summary; /* one block; release `words` to the layout's pool */
    size_t summary_count;
} rank_set;

/* Empty, for numbers up to and including `most`. */
static inline rank_set new_rank_set(layout *state, size_t most) {
    size_t summary_count = most / 4096 + 1;
    uint64_t *words = BORROW(state, uint64_t, 65 * summary_count);
    return (rank_set){words, words ? words + 64 * summary_count : NULL, summary_count};
}

static inline void toggle_rank(rank_set *set, size_t rank) {
    size_t word = rank / 64;
    set->words[word] ^= (uint64_t)1 << rank % 64;
    set->summary[word / 64] &= ~((uint64_t)1 << word % 64);
    set->summary[word / 64] |= (uint64_t)(set->words[word] != 0) << word % 64;
}

static inline uint64_t bits_beyond(uint64_t bits, size_t place, bool upward) {
    return bits & (upward ? ~(uint64_t)1 << place % 64 : ((uint64_t)1 << place % 64) - 1);
}

static inline size_t nearest_bit(uint64_t bits, bool upward) {
    return (size_t)(upward ? __builtin_ctzll(bits) : 63 - __builtin_clzll(bits));
}

/* The nearest member above or below a number; SIZE_MAX if there is none. */
static inline size_t next_rank(const rank_set *set, size_t rank, bool upward) {
    size_t word = rank / 64, group = word / 64;
    uint64_t bits = bits_beyond(set->words[word], rank, upward);
    if (!bits) {
        uint64_t words = bits_beyond(set->summary[group], word, upward);
        while (!words) {
            group = upward ? group + 1 : group - 1;
            if (group >= set->summary_count) {
                return SIZE_MAX;
            }
            words = set->summary[group];
        }
        word = 64 * group + nearest_bit(words, upward);
        bits = set->words[word];
    }
    return 64 * word + nearest_bit(bits, upward);
}

#endif
