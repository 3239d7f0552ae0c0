/* Takes one group through the steps of the UV check. */
#include "audit/uv_review.h"

#include "audit/uv_twins.h"
#include "base/error.h"
#include "base/union_find.h"

static void mark_overlapping(const uv_review *review, const uint32_t *faces,
                             const key_list *pairs) {
    FOR_EACH_METERED (i, pairs->count, review->run->meter, LIGHT_WORK) {
        review->marks[faces[key_group(pairs->items[i])]] |= FACE_OVERLAPS;
        review->marks[faces[key_member(pairs->items[i])]] |= FACE_OVERLAPS;
    }
}

/* A face that wraps onto itself makes a finding, but only another face makes it count. Copies that
 * were left out could add nothing once every face overlaps. */
static bool count_wrapped(const uv_review *review) {
    const uv_group *group = &review->group;
    audit *run = review->run;
    uint32_t *faces = ALLOCATE(run->allocator, uint32_t, group->item_count);
    FOR_EACH_METERED (item, faces ? group->item_count : 0, run->meter, LIGHT_WORK) {
        faces[item] = group->faces[triangle_of(group, (uint32_t)item)];
    }
    key_list pairs = {0};
    search_query all = {NULL, group->item_count, faces, false};
    bool ok = faces && ov2_search_group(run, group, &all, &pairs);
    if (ok) {
        mark_overlapping(review, faces, &pairs);
    }
    bool alone = review->totals.wound[0].count + review->totals.wound[2].count == 1;
    for (size_t i = 0; ok && group->lacks_copies && !alone && i < group->item_count; i++) {
        if (!(review->marks[faces[i]] & FACE_OVERLAPS)) {
            ov2_set_error(&run->refusal, OV2_ERROR_LIMIT,
                          "thin faces cross too many tiles for their UVs to be wrapped");
            ok = false;
        }
    }
    ov2_release(run->allocator, faces);
    ov2_release(run->allocator, pairs.items);
    return ok;
}

static bool list_components(uv_review *review, const key_list *pairs) {
    const ov2_allocator *allocator = review->run->allocator;
    size_t count = review->group.item_count;
    uint32_t *components = sets_create(allocator, count);
    uint8_t *overlaps = ALLOCATE_ZEROED(allocator, uint8_t, count);
    bool ok = components && overlaps;
    for (size_t i = 0; ok && i < pairs->count; i++) {
        uint32_t a = key_group(pairs->items[i]), b = key_member(pairs->items[i]);
        sets_join(components, a, b);
        overlaps[a] = overlaps[b] = 1;
        ok = keep_going(review->run->meter, MEDIUM_WORK / 2);
    }
    for (uint32_t item = 0; ok && item < count; item++) {
        ok = !overlaps[item] ||
             (keep_going(review->run->meter, MEDIUM_WORK / 2) &&
              PUSH(allocator, &review->overlapping, make_key(sets_root(components, item), item)));
    }
    ov2_release(allocator, components);
    ov2_release(allocator, overlaps);
    return ok && sort_keys(review->run, &review->overlapping);
}

static bool search_copies(uv_review *review, key_list *pairs) {
    const uv_group *group = &review->group;
    return ov2_search_group(review->run, group, &(search_query){.count = group->item_count},
                            pairs) &&
           ((pairs->count == 0 && !group->lacks_copies) || count_wrapped(review));
}

/* For the searches that explain the overlaps. */
static bool set_boxes(const audit *run, uv_group *group, const index_list *candidates) {
    group->boxes = ALLOCATE(run->allocator, aabb, group->count);
    FOR_EACH_METERED (i, group->boxes ? candidates->count : 0, run->meter, MEDIUM_WORK / 2) {
        uint32_t triangle = candidates->items[i];
        group->boxes[triangle] = aabb_of_rect(box_of_triangle(group, triangle));
    }
    return group->boxes && !has_stopped(run->meter);
}

/* Also counts the islands, rightly if the group turns out clean. */
static bool search_triangles(uv_review *review, key_list *pairs) {
    const audit *run = review->run;
    uv_group *group = &review->group;
    uv_twins twins;
    index_list candidates = {0};
    bool ok = ov2_match_twins(run, group, &twins) &&
              ov2_list_candidates(run, group, &twins.unmatched, &candidates);
    ov2_release(run->allocator, twins.unmatched.items);
    review->islands.island_count = twins.island_count;
    ok = ok && ov2_search_candidates(run, group, &candidates, pairs) &&
         (pairs->count == 0 ||
          (ov2_expand_uv_group(run, group) && set_boxes(run, group, &candidates)));
    ov2_release(run->allocator, candidates.items);
    if (ok) {
        mark_overlapping(review, group->faces, pairs);
    }
    return ok;
}

static bool find_overlapping(uv_review *review) {
    key_list pairs = {0};
    bool ok = (review->group.copies ? search_copies : search_triangles)(review, &pairs) &&
              (pairs.count == 0 || list_components(review, &pairs));
    ov2_release(review->run->allocator, pairs.items);
    return ok;
}

/* Most groups are clean, and all that they need of their islands is how many there are. Levels that
 * lie on one another can give an edge several twins, which spoils that count. */
static bool find_islands(uv_review *review) {
    const audit *run = review->run;
    uv_group *group = &review->group;
    if (review->overlapping.count == 0 && padding_wanted(run) == 0 && !group->copies &&
        !group->has_variants && !memchr(group->windings, 0, group->count) &&
        is_in_unit_square(box_of_totals(&review->totals))) {
        return true;
    }
    return ov2_expand_uv_group(run, group) && ov2_find_islands(run, group, &review->islands) &&
           (review->island_sets = sets_create(run->allocator, review->islands.island_count));
}

static void begin_step(const uv_review *review, double fraction, size_t items) {
    if (!review->is_in_task) {
        begin_stage(review->run, fraction * MEASURING_SHARE, items);
    }
}

/* As far as which items overlap. */
static bool begin_review(uv_review *review, const face_runs *faces, const uv_shared *shared) {
    audit *run = review->run;
    uv_group *group = &review->group;
    begin_step(review, 0.2, faces->face_count);
    bool ok = keep_going(run->meter, 8 * HEAVY_WORK) &&
              ov2_build_uv_group(run, &review->facts, faces, group);
    /* These read the triangles whether or not any overlap. */
    if (ok && (run->options.wrap || group->has_variants || is_for_lightmap(run))) {
        ok = ov2_expand_uv_group(run, group);
    }
    if (ok) {
        group->resolution = ov2_uv_resolution(run, group, shared->smallest_instances);
        ok = ov2_total_windings(review);
    }
    begin_step(review, 0.4, group->count);
    return ok && (!run->options.wrap || ov2_wrap_group(run, group)) && find_overlapping(review);
}

void ov2_free_review(uv_review *review) {
    const audit *run = review->run;
    ov2_free_uv_group(run, &review->group);
    ov2_free_islands(run, &review->islands);
    ov2_release(run->allocator, review->overlapping.items);
    ov2_release(run->allocator, review->island_sets);
}

bool ov2_measure_group(uv_review *review, const face_runs *faces, const uv_shared *shared) {
    bool ok = begin_review(review, faces, shared);
    begin_step(review, 0.4, review->group.count + 8 * review->overlapping.count);
    return ok && find_islands(review) && ov2_measure_usage(review);
}

bool ov2_report_group(uv_review *review) {
    audit *run = review->run;
    review->group.number = (uint32_t)run->report->groups.count;
    begin_stage(run, 1 - MEASURING_SHARE, review->group.count + 8 * review->overlapping.count);
    return ov2_explain_overlaps(review) && ov2_check_collapsed(review) && ov2_check_range(review) &&
           ov2_check_padding(review) &&
           PUSH_METERED(run->allocator, run->meter, &run->report->groups, review->facts);
}

bool ov2_review_parts(audit *run, ov2_uv_group facts, const face_runs *faces, uv_shared *shared,
                      const uv_scopes *scopes) {
    uv_review review = {run, shared->marks, &shared->images, .facts = facts};
    bool is_any = false;
    bool ok = begin_review(&review, faces, shared);
    review.group.number = (uint32_t)run->report->groups.count;
    ok = ok &&
         (review.overlapping.count == 0 || (find_islands(&review) && ov2_measure_usage(&review) &&
                                            ov2_explain_parts(&review, scopes, &is_any))) &&
         (!is_any || PUSH_METERED(run->allocator, run->meter, &run->report->groups, review.facts));
    ov2_free_review(&review);
    return ok;
}

bool ov2_add_uv_finding(const uv_review *review, ov2_finding finding, key_list *triangles) {
    audit *run = review->run;
    const uv_group *group = &review->group;
    key_list faces = {0}, islands = {0};
    rect box = EMPTY_RECT;
    bool ok = sort_keys(run, triangles);
    for (size_t i = 0, end = 0; ok && i < triangles->count; i++) {
        size_t first = (size_t)triangles->items[i];
        if (first < end) {
            continue;
        }
        while (first > 0 && group->faces[first - 1] == group->faces[first]) {
            first--;
        }
        end = face_end(group, first);
        for (size_t triangle = first; triangle < end; triangle++) {
            box = rect_union(box, uv_box_of(group, triangle));
        }
        ok = count_pass(run->meter, end - first, MEDIUM_WORK) &&
             PUSH(run->allocator, &faces, face_key(run, group, first)) &&
             PUSH(run->allocator, &islands, review->islands.island_of[first]);
    }
    ok = ok && sort_keys(run, &islands);
    finding.uv_set = group->set;
    finding.uv_group = group->number;
    finding.island_count = islands.count;
    set_box(&finding, box);
    ok = ok && (faces.count == 0 || ov2_add_finding(run, finding, &faces));
    ov2_release(run->allocator, faces.items);
    ov2_release(run->allocator, islands.items);
    return ok;
}
