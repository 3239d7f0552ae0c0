/* The z-fight check: finds contesting triangles, one axis at a time, and counts their faces. */
#include "audit/patches.h"

typedef struct zfight_check {
    audit *run;
    surface placed;
    uint32_t *items;
    uint32_t *marks; /* by triangle, for the step in hand */
    key_list found, alike, opposed;
    bvh tree;
} zfight_check;

static bool find_contests(zfight_check *check, double facing, search_query query) {
    contest_filter wanted = {&check->placed, facing};
    search_items items = ov2_contest_items(&wanted);
    return ov2_search(&check->run->lent, &items, &query, &check->found);
}

static bool add_contests(zfight_check *check, double facing, search_query query) {
    key_list *pairs = facing > 0 ? &check->alike : &check->opposed;
    return find_contests(check, facing, query) &&
           append_keys(check->run->allocator, check->run->meter, pairs, &check->found);
}

static void mark_pairs(zfight_check *check, const key_list *pairs) {
    memset(check->marks, 0, check->placed.count * sizeof *check->marks);
    FOR_EACH_METERED (i, pairs->count, check->run->meter, LIGHT_WORK) {
        check->marks[key_group(pairs->items[i])] = check->marks[key_member(pairs->items[i])] = 1;
    }
}

/* Returns how many. It may write one item more. */
static size_t list_facing(const surface *placed, unsigned direction, uint32_t *items) {
    const uint8_t *directions = placed->directions;
    size_t count = 0;
    for (size_t i = 0, end = placed->count; i < end; i++) {
        items[count] = (uint32_t)i;
        count += (directions[i] & direction) != 0;
    }
    return count;
}

static size_t keep_marked(const uint32_t *marks, const uint32_t *items, size_t count,
                          uint32_t *kept) {
    size_t kept_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (marks[items[i]]) {
            kept[kept_count++] = items[i];
        }
    }
    return kept_count;
}

/* Triangles that point the same way and those that are opposed need searches of their own, since a
 * heap gives only some of its pairs. A first search for both kinds at once leaves few triangles for
 * those. */
static bool search_axis(zfight_check *check, int axis) {
    uint32_t *items = check->items;
    size_t up = list_facing(&check->placed, direction_bit(axis, false), items);
    size_t count = up + list_facing(&check->placed, direction_bit(axis, true), items + up);
    if (!count_pass(check->run->meter, check->placed.count, LIGHT_WORK)) {
        return false;
    }
    if (up == 0 || up == count) {
        return add_contests(check, 1, (search_query){items, .count = count});
    }
    if (!find_contests(check, 0, (search_query){items, .count = count})) {
        return false;
    }
    mark_pairs(check, &check->found);
    size_t all_up = up;
    up = keep_marked(check->marks, items, all_up, items);
    count = up + keep_marked(check->marks, items + all_up, count - all_up, items + up);
    for (size_t i = 0; i < count; i++) {
        check->marks[items[i]] = i < up;
    }
    return add_contests(check, -1, (search_query){items, count, check->marks, false}) &&
           add_contests(check, 1, (search_query){items, .count = up}) &&
           add_contests(check, 1, (search_query){items + up, .count = count - up});
}

/* The triangles of a face are adjacent. */
static size_t count_faces(zfight_check *check, const key_list *pairs) {
    const surface *placed = &check->placed;
    mark_pairs(check, pairs);
    size_t faces = 0;
    uint64_t last = UINT64_MAX;
    FOR_EACH_METERED (i, placed->count, check->run->meter, LIGHT_WORK) {
        if (check->marks[i] && placed->triangles[i].face != last) {
            last = placed->triangles[i].face;
            faces++;
        }
    }
    return faces;
}

static bool report_kind(zfight_check *check, ov2_finding_kind kind, key_list *pairs) {
    patch_map map = {0};
    begin_stage(check->run, 0.08, 4 * pairs->count);
    bool ok =
        !is_wanted_kind(check->run, kind) ||
        (sort_keys(check->run, pairs) &&
         ov2_map_patches(check->run, &check->placed, pairs, kind == OV2_FINDING_ZFIGHT, &map) &&
         ov2_report_patches(check->run, &map, &check->tree));
    ov2_free_patch_map(check->run, &map);
    return ok;
}

bool ov2_audit_zfight(audit *run) {
    zfight_check check = {.run = run};
    ov2_summary *summary = &run->report->summary;
    bool ok = ov2_place_surface(run, &check.placed) &&
              (check.items = ALLOCATE(run->allocator, uint32_t, check.placed.count + 1)) &&
              (check.marks = ALLOCATE(run->allocator, uint32_t, check.placed.count));
    begin_stage(run, 0.35, 2 * check.placed.count);
    ok = ok && search_axis(&check, 0) && search_axis(&check, 1) && search_axis(&check, 2);
    if (ok) {
        summary->zfight_faces = count_faces(&check, &check.alike);
        summary->back_to_back_faces = count_faces(&check, &check.opposed);
        summary->gap = check.placed.least_gap;
    }
    ov2_release(run->allocator, check.items);
    ov2_release(run->allocator, check.marks);
    ov2_release(run->allocator, check.found.items);
    ov2_release(run->allocator, check.placed.boxes);
    check.placed.boxes = NULL;
    ok = ok && report_kind(&check, OV2_FINDING_ZFIGHT, &check.alike) &&
         report_kind(&check, OV2_FINDING_BACK_TO_BACK, &check.opposed);
    ov2_free_surface(run, &check.placed);
    ov2_free_bvh(run->allocator, &check.tree);
    ov2_release(run->allocator, check.alike.items);
    ov2_release(run->allocator, check.opposed.items);
    return ok;
}
