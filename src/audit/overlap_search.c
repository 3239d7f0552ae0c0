#include "audit/overlap_search.h"

bool ov2_start_overlap_finder(const audit *run, const surface *placed, overlap_finder *finder) {
    *finder = (overlap_finder){run, placed, ALLOCATE(run->allocator, uint32_t, placed->count + 1),
                               .marks = ALLOCATE(run->allocator, uint32_t, placed->count)};
    return finder->items && finder->marks;
}

void ov2_free_overlap_finder(overlap_finder *finder) {
    ov2_release(finder->run->allocator, finder->items);
    ov2_release(finder->run->allocator, finder->marks);
    ov2_release(finder->run->allocator, finder->found.items);
}

static search_items items_for(const contest_filter *wanted) {
    return (search_items){wanted->placed->boxes, wanted, ov2_test_contests, ov2_cut_contests};
}

static bool find_pairs(overlap_finder *finder, pair_kind kind, double facing, search_query query) {
    contest_filter wanted = {finder->placed, kind, facing};
    search_items items = items_for(&wanted);
    finder->found.count = 0;
    return query.count < 2 || ov2_search(&finder->run->lent, &items, &query, &finder->found);
}

/* The finder's items: those that face up an axis, and then those that face down it. */
typedef struct facing_lists {
    size_t up, count;
} facing_lists;

static search_query label_by_facing(overlap_finder *finder, facing_lists lists) {
    FOR_EACH_METERED (i, lists.count, finder->run->meter, LIGHT_WORK) {
        finder->marks[finder->items[i]] = i < lists.up;
    }
    bool has_both = lists.up > 0 && lists.up < lists.count && !has_stopped(finder->run->meter);
    return (search_query){finder->items, has_both ? lists.count : 0, .labels = finder->marks};
}

static bool add_pairs(overlap_finder *finder, double facing, search_query query, size_t most,
                      key_list *pairs) {
    const audit *run = finder->run;
    contest_filter wanted = {finder->placed, OVERLAPS, facing};
    search_items items = items_for(&wanted);
    query.every_pair = most > 0;
    return query.count < 2 ||
           (ov2_search_marking_gaps(&run->lent, &items, &query, most, &finder->found) &&
            append_keys(run->allocator, run->meter, pairs, &finder->found));
}

/* With a `most` of 0, a heap gives only some of its pairs. */
static bool add_overlaps(overlap_finder *finder, facing_lists lists, bool same_facing, size_t most,
                         key_list *pairs) {
    if (!same_facing) {
        return add_pairs(finder, -1, label_by_facing(finder, lists), most, pairs);
    }
    search_query up = {finder->items, .count = lists.up};
    search_query down = {finder->items + lists.up, .count = lists.count - lists.up};
    return add_pairs(finder, 1, up, most, pairs) && add_pairs(finder, 1, down, most, pairs);
}

/* Returns how many. It may write one item more. */
static size_t list_all_facing(const surface *placed, unsigned direction, uint32_t *items) {
    const uint8_t *directions = placed->directions;
    size_t count = 0;
    for (size_t i = 0, end = placed->count; i < end; i++) {
        items[count] = (uint32_t)i;
        count += (directions[i] & direction) != 0;
    }
    return count;
}

static facing_lists keep_paired(overlap_finder *finder, facing_lists lists) {
    const key_list *pairs = &finder->found;
    memset(finder->marks, 0, finder->placed->count * sizeof *finder->marks);
    FOR_EACH_METERED (i, pairs->count, finder->run->meter, LIGHT_WORK) {
        finder->marks[key_group(pairs->items[i])] = finder->marks[key_member(pairs->items[i])] = 1;
    }
    facing_lists kept = {0, 0};
    FOR_EACH_METERED (i, lists.count, finder->run->meter, LIGHT_WORK) {
        if (finder->marks[finder->items[i]]) {
            finder->items[kept.count++] = finder->items[i];
            kept.up += i < lists.up;
        }
    }
    return kept;
}

/* Triangles that point the same way and those that are opposed need searches of their own, since a
 * heap gives only some of its pairs. A first search for both kinds at once leaves few triangles for
 * those. */
static bool search_axis(overlap_finder *finder, int axis, key_list *alike, key_list *opposed) {
    const surface *placed = finder->placed;
    facing_lists lists = {.up = list_all_facing(placed, direction_bit(axis, false), finder->items)};
    lists.count =
        lists.up + list_all_facing(placed, direction_bit(axis, true), finder->items + lists.up);
    if (!count_pass(finder->run->meter, placed->count, LIGHT_WORK)) {
        return false;
    }
    if (lists.up > 0 && lists.up < lists.count) {
        if (!find_pairs(finder, MAY_OVERLAP, 0,
                        (search_query){finder->items, .count = lists.count})) {
            return false;
        }
        lists = keep_paired(finder, lists);
    }
    return add_overlaps(finder, lists, false, 0, opposed) &&
           add_overlaps(finder, lists, true, 0, alike);
}

bool ov2_find_overlaps(overlap_finder *finder, key_list *alike, key_list *opposed) {
    return search_axis(finder, 0, alike, opposed) && search_axis(finder, 1, alike, opposed) &&
           search_axis(finder, 2, alike, opposed);
}

/* Which triangles of a set are listed. */
typedef struct listing {
    triangle_set among;
    int axis;
    bool only_wide;
    const bool *left_out[2]; /* flags by triangle, of those that face up and down; or NULL */
} listing;

static facing_lists list_facing(overlap_finder *finder, const listing *rule) {
    const surface *placed = finder->placed;
    facing_lists lists = {0, 0};
    for (int down = 0; down < 2; down++) {
        lists.up = lists.count;
        FOR_EACH_METERED (i, rule->among.count, finder->run->meter, LIGHT_WORK) {
            uint32_t one = rule->among.triangles[i];
            finder->items[lists.count] = one;
            lists.count +=
                placed->directions[one] & direction_bit(rule->axis, down) &&
                !(rule->left_out[down] && rule->left_out[down][one]) &&
                (!rule->only_wide || placed->triangles[one].width > 0.99 * placed->min_width);
        }
    }
    return lists;
}

static bool has_gap(const key_list *pairs, meter *own) {
    FOR_EACH_METERED (i, pairs->count, own, LIGHT_WORK) {
        if (key_group(pairs->items[i]) == key_member(pairs->items[i])) {
            return true;
        }
    }
    return false;
}

bool ov2_list_every_overlap(overlap_finder *finder, triangle_set among, size_t most,
                            key_list *pairs) {
    assert(most > 0);
    pairs->count = 0;
    for (int axis = 0; axis < 3; axis++) {
        facing_lists lists = list_facing(finder, &(listing){among, .axis = axis});
        if (!add_overlaps(finder, lists, among.same_facing, most, pairs) ||
            !sort_keys(finder->run, pairs)) {
            return false;
        }
        if (pairs->count > most || has_gap(pairs, finder->run->meter)) {
            pairs->count = 0;
            break;
        }
    }
    return !has_stopped(finder->run->meter);
}

static bool flag_pairs(overlap_finder *finder, pair_kind kind, double facing, search_query query,
                       bool *contests) {
    if (!find_pairs(finder, kind, facing, query)) {
        return false;
    }
    const key_list *pairs = &finder->found;
    FOR_EACH_METERED (i, pairs->count, finder->run->meter, LIGHT_WORK) {
        contests[key_group(pairs->items[i])] = contests[key_member(pairs->items[i])] = true;
    }
    return !has_stopped(finder->run->meter);
}

/* Two triangles that are both flagged need no test, so those share a label. */
static bool flag_alike(overlap_finder *finder, pair_kind kind, const uint32_t *items, size_t count,
                       bool *contests) {
    uint32_t flagged = OV2_NONE;
    size_t left = 0;
    FOR_EACH_METERED (i, count, finder->run->meter, LIGHT_WORK) {
        flagged = contests[items[i]] && flagged == OV2_NONE ? items[i] : flagged;
        finder->marks[items[i]] = contests[items[i]] ? flagged : items[i];
        left += !contests[items[i]];
    }
    return !has_stopped(finder->run->meter) &&
           (left == 0 ||
            flag_pairs(finder, kind, 1, (search_query){items, count, .labels = finder->marks},
                       contests));
}

static bool flag_along_axis(overlap_finder *finder, listing rule, bool *contests) {
    pair_kind kind = rule.only_wide ? WIDE_CONTESTS : HALF_COVERS;
    if (rule.among.same_facing) {
        facing_lists lists = list_facing(finder, &rule);
        return flag_alike(finder, kind, finder->items, lists.up, contests) &&
               flag_alike(finder, kind, finder->items + lists.up, lists.count - lists.up, contests);
    }
    /* The labels are taken, so each facing's flagged triangles are left out in turn. */
    for (int down = 0; down < 2; down++) {
        rule.left_out[down] = contests;
        rule.left_out[!down] = NULL;
        search_query query = label_by_facing(finder, list_facing(finder, &rule));
        if (!flag_pairs(finder, kind, -1, query, contests)) {
            return false;
        }
    }
    return true;
}

/* Tries random partners for the triangles with no flag, about as many in all as there are
 * triangles. Where few are left, that settles them far sooner than a search, which would find all
 * their contests. */
static bool flag_by_chance(overlap_finder *finder, triangle_set among, bool *contests) {
    meter *own = finder->run->meter;
    contest_filter wanted = {finder->placed, WIDE_CONTESTS, among.same_facing ? 1 : -1};
    uint32_t *left = finder->items;
    size_t count = 0;
    FOR_EACH_METERED (i, among.count, own, LIGHT_WORK) {
        left[count] = among.triangles[i];
        count += !contests[among.triangles[i]];
    }
    uint64_t seed = 1;
    for (size_t tries = 0; count > 0 && tries < among.count; tries += SEARCH_BATCH) {
        item_pair pairs[SEARCH_BATCH];
        uint8_t meets[SEARCH_BATCH];
        size_t pair_count = 0;
        for (size_t i = 0; count > 0 && i < SEARCH_BATCH; i++) {
            uint32_t *one = &left[random_below(&seed, count)];
            pairs[pair_count] =
                (item_pair){*one, among.triangles[random_below(&seed, among.count)]};
            pair_count += !contests[*one] && *one != pairs[pair_count].b;
            *one = contests[*one] ? left[--count] : *one;
        }
        size_t exact_work = ov2_test_contests(&wanted, pairs, pair_count, meets);
        for (size_t i = 0; i < pair_count; i++) {
            contests[pairs[i].a] |= meets[i];
            contests[pairs[i].b] |= meets[i];
        }
        if (!keep_going(own, (size_t)SEARCH_BATCH * HEAVY_WORK + exact_work)) {
            return false;
        }
    }
    return !has_stopped(own);
}

/* Slivers may all cross and yet contest nothing. Only wide triangles can share a wide region, and
 * only slivers that run the same way can half cover one another, so a search for each is quick. */
bool ov2_flag_contests(overlap_finder *finder, triangle_set among, bool *contests) {
    bool ok = flag_by_chance(finder, among, contests);
    for (int axis = 0; ok && axis < 3; axis++) {
        ok = flag_along_axis(finder, (listing){among, axis, .only_wide = true}, contests) &&
             flag_along_axis(finder, (listing){among, axis, .only_wide = false}, contests);
    }
    return ok;
}
