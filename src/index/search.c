/* Chooses, for each bucket, between trying all pairs, flooding and dividing. */
#include "index/bucket.h"

enum {
    SMALL_REST = 8,
    TAG_SAMPLE = 16,
    TASKS = 64,
    WORTH_THREADS = 4096 /* members */
};

static uint32_t commonest_tag(const bucket *all) {
    uint32_t tags[TAG_SAMPLE], best = all->members[all->count - 1].tag;
    size_t count = fewer(all->count, TAG_SAMPLE), best_votes = 0;
    for (size_t i = 0; i < count; i++) {
        tags[i] = all->members[i * (all->count / count)].tag;
    }
    for (size_t i = 0; i < count; i++) {
        size_t votes = 0;
        for (size_t k = 0; k < count; k++) {
            votes += tags[k] == tags[i];
        }
        best = votes > best_votes ? tags[i] : best;
        best_votes = votes > best_votes ? votes : best_votes;
    }
    return best;
}

static void put_commonest_tag_last(bucket *all) {
    uint32_t tag = commonest_tag(all);
    all->rest = all->count;
    for (size_t i = all->count; i-- > 0;) {
        if (all->members[i].tag == tag) {
            member common = all->members[i];
            all->members[i] = all->members[--all->rest];
            all->members[all->rest] = common;
        }
    }
}

static double work_in(const bucket *all) {
    assert(all->rest < all->count);
    return pairs_to_test((double)all->count, (double)all->rest);
}

static bool is_small(const bucket *all) {
    return all->count <= SMALL_BUCKET || all->rest <= SMALL_REST;
}

/* Deals with the bucket, or returns the parts that are left to deal with. */
static division search_or_divide(searcher *search, bucket all) {
    if (all.count < 2 || search->out_of_memory || has_too_many(search) ||
        !count_pass(search->meter, all.count, LIGHT_WORK)) {
        return (division){0};
    }
    put_commonest_tag_last(&all);
    bool every_pair = search->query->every_pair;
    for (int setbacks = 0;
         !every_pair && setbacks < 2 && !is_small(&all) && ov2_looks_like_heap(search, &all);) {
        double before = work_in(&all);
        ov2_flood(search, &all, false);
        if (!count_pass(search->meter, all.count, LIGHT_WORK)) {
            return (division){0};
        }
        put_commonest_tag_last(&all);
        setbacks += work_in(&all) > 0.9 * before;
    }
    division parts = {0};
    if (!is_small(&all)) {
        parts = ov2_divide_by_grid(search, &all);
        parts = parts.part_count ? parts : ov2_divide_by_cut(search, &all);
    }
    if (parts.part_count == 0 && !ov2_try_all_pairs(search, &all) && !has_stopped(search->meter)) {
        ov2_flood(search, &all, true);
    }
    return parts;
}

static void search_parts(searcher *search, const division *parts, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        bucket part = {parts->members + parts->starts[i], parts->starts[i + 1] - parts->starts[i],
                       0, parts->repeat_bits};
        division smaller = search_or_divide(search, part);
        if (smaller.part_count > 0) {
            search_parts(search, &smaller, 0, smaller.part_count);
            release_division(search, &smaller);
        }
    }
}

typedef struct shared_work {
    const searcher *root;
    const division *parts;
    size_t task_count;
    key_list found[TASKS];
    bool out_of_memory[TASKS];
} shared_work;

static void search_some_parts(void *context, size_t task, meter *own) {
    shared_work *work = context;
    searcher search = {work->root->allocator, work->root->items, work->root->query, own,
                       .marks_gaps = work->root->marks_gaps};
    size_t part_count = work->parts->part_count;
    search_parts(&search, work->parts, part_count * task / work->task_count,
                 part_count * (task + 1) / work->task_count);
    ov2_flush_pairs(&search);
    work->found[task] = search.found;
    work->out_of_memory[task] = search.out_of_memory;
}

static void search_in_parallel(searcher *root, const host *lent, const division *parts) {
    shared_work work = {root, parts, .task_count = fewer(parts->part_count, TASKS)};
    run_tasks(lent, work.task_count, search_some_parts, &work);
    size_t total = root->found.count;
    for (size_t task = 0; task < work.task_count; task++) {
        total += work.found[task].count;
    }
    root->out_of_memory |= !RESERVE_METERED(root->allocator, root->meter, &root->found, total);
    for (size_t task = 0; task < work.task_count; task++) {
        key_list *found = &work.found[task];
        root->out_of_memory = root->out_of_memory || work.out_of_memory[task] ||
                              !append_keys(root->allocator, root->meter, &root->found, found);
        ov2_release(root->allocator, found->items);
    }
}

static bool search_from(const host *lent, searcher root, key_list *pairs) {
    const search_query *query = root.query;
    pairs->count = 0;
    bucket all = {ALLOCATE(&lent->allocator, member, query->count), .count = query->count};
    if (!all.members) {
        return false;
    }
    FOR_EACH_METERED (i, all.count, lent->meter, LIGHT_WORK) {
        uint32_t item = query->items ? query->items[i] : (uint32_t)i;
        assert(item < CONNECTED && (!query->labels || query->labels[item] < CONNECTED));
        all.members[i] = (member){item, query->labels ? query->labels[item] : CONNECTED | item, 0};
    }
    root.found = *pairs;
    division parts = search_or_divide(&root, all);
    ov2_release(&lent->allocator, all.members);
    if (all.count >= WORTH_THREADS && root.most_pairs == 0) {
        search_in_parallel(&root, lent, &parts);
    } else {
        search_parts(&root, &parts, 0, parts.part_count);
    }
    release_division(&root, &parts);
    ov2_flush_pairs(&root);
    if (has_too_many(&root)) {
        ov2_mark_gap(&root, key_group(root.found.items[0]));
    }
    *pairs = root.found;
    return !root.out_of_memory && ov2_sort_keys_metered(&lent->allocator, lent->meter, pairs);
}

bool ov2_search(const host *lent, const search_items *items, const search_query *query,
                key_list *pairs) {
    return search_from(lent, (searcher){&lent->allocator, items, query, .meter = lent->meter},
                       pairs);
}

bool ov2_search_marking_gaps(const host *lent, const search_items *items, const search_query *query,
                             size_t most_pairs, key_list *pairs) {
    searcher root = {&lent->allocator, items, query, lent->meter, true, .most_pairs = most_pairs};
    return search_from(lent, root, pairs);
}
