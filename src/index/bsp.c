/* Divides a bucket in two by a cut that one of its own members suggests, as in Paterson and Yao,
 * "Efficient Binary Space Partitions for Hidden-Surface Removal and Solid Modeling" (1990). */
#include "index/bucket.h"

enum {
    SAMPLE = 32, /* of the rest, and as many of the commonest tag */
    CANDIDATES = 24,
    MOST_TRIES = 4,
    MEMBERS_FOR_A_TRY = 1024
};

/* Shares of the bucket's pairs that may remain after a cut. */
static const double GOOD = 0.62, WORTHWHILE = 0.92;

typedef struct candidate {
    uint32_t model;
    size_t choice;
    double share;
} candidate;

static size_t count_side(const uint8_t *sides, size_t count, unsigned side) {
    size_t on_side = 0;
    for (size_t i = 0; i < count; i++) {
        on_side += (sides[i] & side) != 0;
    }
    return on_side;
}

/* The share of the bucket's pairs that a cut leaves to test, judged from a sample: the sides of
 * `rest` members without the commonest tag, then of `common` members with it. */
static double share_left_over(const bucket *all, const uint8_t *sides, size_t rest, size_t common) {
    double left_over = 0;
    for (unsigned side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        double rest_here = (double)count_side(sides, rest, side) * (double)all->rest / (double)rest;
        double common_here = (double)count_side(sides + rest, common, side) *
                             (double)(all->count - all->rest) / (double)common;
        left_over += pairs_to_test(rest_here + common_here, rest_here);
    }
    return left_over / pairs_to_test((double)all->count, (double)all->rest);
}

static candidate best_candidate(const searcher *search, const bucket *all, uint64_t seed) {
    const search_items *items = search->items;
    size_t common = fewer(all->count - all->rest, SAMPLE), count = SAMPLE + common;
    uint32_t sample[2 * SAMPLE];
    for (size_t i = 0; i < count; i++) {
        size_t at = i < SAMPLE ? random_below(&seed, all->rest)
                               : all->rest + random_below(&seed, all->count - all->rest);
        sample[i] = all->members[at].item;
    }
    candidate best = {.share = INFINITY};
    for (int i = 0;
         i < CANDIDATES && best.share > GOOD && count_pass(search->meter, count, MEDIUM_WORK);
         i++) {
        candidate next = {.model = sample[random_below(&seed, count)]};
        next.choice = random_below(&seed, 1 << 16);
        uint8_t sides[2 * SAMPLE];
        keep_going(search->meter,
                   items->cut(items->context, next.model, next.choice, sample, count, sides));
        next.share = share_left_over(all, sides, SAMPLE, common);
        best = next.share < best.share ? next : best;
    }
    return best;
}

static division place_members(searcher *search, const bucket *all, const uint8_t *sides) {
    size_t left = count_side(sides, all->count, SIDE_LEFT);
    size_t total = left + count_side(sides, all->count, SIDE_RIGHT);
    division parts = {ALLOCATE(search->allocator, member, total),
                      ALLOCATE(search->allocator, size_t, 3), 2, all->repeat_bits};
    if (!parts.members || !parts.starts) {
        search->out_of_memory = true;
        release_division(search, &parts);
        return parts;
    }
    uint32_t bit = claim_repeat_bit(&parts);
    member *next_left = parts.members, *next_right = parts.members + left;
    FOR_EACH_METERED (i, all->count, search->meter, LIGHT_WORK) {
        member copy = all->members[i];
        if (sides[i] & SIDE_LEFT) {
            *next_left++ = copy;
            copy.repeats |= bit;
        }
        if (sides[i] & SIDE_RIGHT) {
            *next_right++ = copy;
        }
    }
    assert(next_right == parts.members + total || has_stopped(search->meter));
    parts.starts[0] = 0;
    parts.starts[1] = left;
    parts.starts[2] = total;
    return parts;
}

/* A block at a time, so that a cancel is heeded. */
static bool find_sides(const searcher *search, const bucket *all, candidate chosen,
                       uint8_t *sides) {
    const search_items *items = search->items;
    for (size_t start = 0, end = 0;
         next_metered_block(search->meter, &end, all->count, MEDIUM_WORK); start = end) {
        uint32_t numbers[METERED_BLOCK];
        for (size_t i = start; i < end; i++) {
            numbers[i - start] = all->members[i].item;
        }
        keep_going(search->meter, items->cut(items->context, chosen.model, chosen.choice, numbers,
                                             end - start, sides + start));
    }
    return !has_stopped(search->meter);
}

static division try_to_divide(searcher *search, const bucket *all, uint64_t seed) {
    division parts = {0};
    candidate best = best_candidate(search, all, seed);
    if (best.share > WORTHWHILE) {
        return parts;
    }
    uint8_t *sides = ALLOCATE(search->allocator, uint8_t, all->count);
    search->out_of_memory |= !sides;
    /* The cut may be worse than it looked on the sample; any real gain is enough to end the
     * recursion. */
    if (sides && find_sides(search, all, best, sides) &&
        share_left_over(all, sides, all->rest, all->count - all->rest) < 0.98) {
        parts = place_members(search, all, sides);
    }
    ov2_release(search->allocator, sides);
    return parts;
}

/* Finding no cut may cost all pairs, so a large bucket is not left to one unlucky sample. */
division ov2_divide_by_cut(searcher *search, const bucket *all) {
    size_t tries = search->items->cut ? fewer(1 + all->rest / MEMBERS_FOR_A_TRY, MOST_TRIES) : 0;
    division parts = {0};
    for (size_t i = 0; i < tries && parts.part_count == 0 && !search->out_of_memory; i++) {
        parts = try_to_divide(search, all, hash_step(seed_of(all), i));
    }
    return parts;
}
