/* The z-fight check: finds contesting facets, one axis at a time, and counts their faces. */
#include "audit/patches.h"

typedef struct zfight_check {
    audit *run;
    surface placed;
    uint32_t *items;
    uint32_t *sides; /* by facet: whether it points down the axis in hand */
    key_list found, pairs;
    facet_tree tree;
} zfight_check;

/* A facet goes with the axis nearest its normal, and with any other so near that a rival's normal
 * may be nearest to that one. Facets at right angles are then never even looked at. */
static bool faces_along(const surface *placed, const facet *one, int axis) {
    const double *normal = one->normal.at;
    double largest = greater(greater(fabs(normal[0]), fabs(normal[1])), fabs(normal[2]));
    return fabs(normal[axis]) >= largest - 1.5 * placed->max_chord;
}

static bool add_pairs(zfight_check *check, double facing, search_query query) {
    rivalry rivals = {&check->placed, facing};
    search_items items = ov2_contest_items(&rivals);
    bool ok = ov2_search(&check->run->lent, &items, &query, &check->found);
    for (size_t i = 0; ok && i < check->found.count; i++) {
        ok = PUSH(check->run->allocator, &check->pairs, check->found.items[i]);
    }
    return ok;
}

static bool search_axis(zfight_check *check, int axis, double facing) {
    const surface *placed = &check->placed;
    uint32_t *items = check->items;
    size_t count = 0, pointing_up = 0;
    for (uint32_t i = 0; i < placed->count; i++) {
        if (faces_along(placed, &placed->facets[i], axis)) {
            items[count++] = i;
            check->sides[i] = placed->facets[i].normal.at[axis] < 0;
        }
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t item = items[i];
        if (!check->sides[item]) {
            items[i] = items[pointing_up];
            items[pointing_up++] = item;
        }
    }
    if (facing < 0) {
        return add_pairs(check, facing, (search_query){items, count, check->sides, false});
    }
    return add_pairs(check, facing, (search_query){items, .count = pointing_up}) &&
           add_pairs(check, facing,
                     (search_query){items + pointing_up, .count = count - pointing_up});
}

/* The facets of a face are adjacent. */
static size_t count_faces(zfight_check *check) {
    const surface *placed = &check->placed;
    uint32_t *contests = memset(check->sides, 0, placed->count * sizeof *contests);
    for (size_t i = 0; i < check->pairs.count; i++) {
        contests[key_group(check->pairs.items[i])] = contests[key_member(check->pairs.items[i])] =
            1;
    }
    size_t faces = 0;
    uint64_t last = UINT64_MAX;
    for (size_t i = 0; i < placed->count; i++) {
        if (contests[i] && placed->facets[i].face != last) {
            last = placed->facets[i].face;
            faces++;
        }
    }
    return faces;
}

static bool check_kind(zfight_check *check, ov2_finding_kind kind, size_t *faces) {
    check->pairs.count = 0;
    for (int axis = 0; axis < 3; axis++) {
        if (!search_axis(check, axis, kind == OV2_FINDING_ZFIGHT ? 1 : -1)) {
            return false;
        }
    }
    *faces = count_faces(check);
    if (!is_wanted_kind(check->run, kind)) {
        return true;
    }
    patch_map map = {0};
    bool ok = ov2_sort_keys(check->run->allocator, &check->pairs) &&
              ov2_map_patches(check->run, &check->placed, &check->pairs, &map) &&
              ov2_report_patches(check->run, &map, kind, &check->tree);
    ov2_free_patch_map(check->run, &map);
    return ok;
}

bool ov2_audit_zfight(audit *run) {
    zfight_check check = {.run = run};
    ov2_summary *summary = &run->report->summary;
    bool ok = ov2_place_surface(run, &check.placed) &&
              (check.items = ALLOCATE(run->allocator, uint32_t, check.placed.count)) &&
              (check.sides = ALLOCATE(run->allocator, uint32_t, check.placed.count)) &&
              check_kind(&check, OV2_FINDING_ZFIGHT, &summary->zfight_faces) &&
              check_kind(&check, OV2_FINDING_BACK_TO_BACK, &summary->back_to_back_faces);
    summary->gap = check.placed.least_gap;
    ov2_free_surface(run, &check.placed);
    ov2_free_facet_tree(run->allocator, &check.tree);
    ov2_release(run->allocator, check.items);
    ov2_release(run->allocator, check.sides);
    ov2_release(run->allocator, check.found.items);
    ov2_release(run->allocator, check.pairs.items);
    return ok;
}
