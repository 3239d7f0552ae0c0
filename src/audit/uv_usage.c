/* How a group uses its texture: how much it covers, and whether it overlaps by design. */
#include "audit/uv_review.h"
#include "audit/uv_sampling.h"

/* Fewer islands than this that lie on one another are more likely a mistake than a method. */
enum {
    MANY_ISLANDS = 8
};

/* The mean depth above which a group is more than mirrored, which alone gives 2. */
static const double DEEPER_THAN_MIRRORED = 2.5;

typedef struct usage {
    fixed_point_sum once, twice;
    coverage layers;
    key_list items;
} usage;

static bool add_item(const uv_review *review, usage *state, uint32_t item) {
    return keep_going(review->run->meter, 2 * LIGHT_WORK) &&
           PUSH(review->run->allocator, &state->items,
                make_key(layer_of(&review->group, item), item));
}

static bool add_union(const uv_review *review, usage *state) {
    covered size = {0};
    bool ok = ov2_measure_items(&review->group, &state->layers, &state->items, 1, &size);
    add_fixed_point(&state->once, size.area);
    return ok;
}

/* Components share no area, so each is measured alone. */
static bool add_components(const uv_review *review, usage *state) {
    const key_list *all = &review->overlapping;
    bool ok = true;
    for (size_t start = 0, end; ok && start < all->count; start = end) {
        end = group_end(all, start);
        state->items.count = 0;
        for (size_t i = start; ok && i < end; i++) {
            ok = add_item(review, state, key_member(all->items[i]));
        }
        covered size = {0};
        ok = ok &&
             ov2_measure_overlap(review->run, &review->group, &state->layers, &state->items,
                                 &size) &&
             (review->group.has_variants || add_union(review, state));
        add_fixed_point(&state->twice, size.area);
    }
    return ok;
}

static bool add_clean_items(const uv_review *review, usage *state) {
    const uv_group *group = &review->group;
    uint8_t *overlaps =
        PAGED_ZEROED(review->run->allocator, review->run->meter, uint8_t, group->item_count);
    for (size_t i = 0; overlaps && i < review->overlapping.count; i++) {
        overlaps[key_member(review->overlapping.items[i])] = 1;
    }
    FOR_EACH_METERED (item, overlaps ? group->item_count : 0, review->run->meter, MEDIUM_WORK) {
        if (!overlaps[item]) {
            convex_polygon outline = ov2_item_outline(group, (uint32_t)item);
            add_fixed_point(&state->once, fabs(ring_area(outline.corners, outline.count)) *
                                              texels_per_tile(group));
        }
    }
    ov2_release(review->run->allocator, overlaps);
    return overlaps && !has_stopped(review->run->meter);
}

/* Levels of detail lie on each other without overlapping, so their areas cannot be added. */
static bool add_all_levels(const uv_review *review, usage *state) {
    const uv_group *group = &review->group;
    bool ok = true;
    state->items.count = 0;
    for (uint32_t item = 0; ok && item < group->item_count; item++) {
        ok = !group->windings[triangle_of(group, item)] || add_item(review, state, item);
    }
    return ok && add_union(review, state);
}

static bool measure_cover(uv_review *review) {
    const uv_group *group = &review->group;
    if (review->overlapping.count == 0 && !group->has_variants) {
        review->facts.covered = area_of_totals(&review->totals);
        return true;
    }
    usage state = {.layers = {review->run->allocator, .meter = review->run->meter}};
    bool ok =
        add_components(review, &state) &&
        (group->has_variants ? add_all_levels(review, &state) : add_clean_items(review, &state));
    review->facts.covered_twice = total_of(state.twice);
    review->facts.covered = greater(total_of(state.once), review->facts.covered_twice);
    ov2_free_coverage(&state.layers);
    ov2_release(review->run->allocator, state.items.items);
    return ok;
}

static bool mostly_spans_tiles(const uv_review *review) {
    const uv_islands *islands = &review->islands;
    fixed_point_sum spanning = {0};
    FOR_EACH_METERED (i, islands->boxes ? review->group.count : 0, review->run->meter,
                      2 * LIGHT_WORK) {
        if (spans_tiles(islands->boxes[islands->island_of[i]])) {
            add_fixed_point(&spanning, texels_in(&review->group, i));
        }
    }
    return 2 * total_of(spanning) > area_of_totals(&review->totals);
}

/* A palette is sampled at points, or by many islands deep on a few swatches; a trim sheet or a
 * tiling texture by islands that run over its border. Later sets are for baked data, unless the
 * colour samples them. */
static bool looks_shared(const uv_review *review) {
    const ov2_uv_group *facts = &review->facts;
    bool points = 2 * review->totals.wound[1].count > facts->face_count;
    bool deep = facts->island_count >= MANY_ISLANDS &&
                2 * review->overlapping.count > review->group.item_count &&
                area_of_totals(&review->totals) > DEEPER_THAN_MIRRORED * facts->covered;
    bool repeats = review->tiles && review->overlapping.count > 0;
    bool is_for_paint =
        facts->uv_set == 0 || (has_evidence(review->run) && facts->material != OV2_NONE &&
                               texture_on(&review->run->scene.materials[facts->material],
                                          facts->uv_set, OV2_TEXTURE_COLOUR));
    return is_for_paint && (points || deep || repeats);
}

bool ov2_measure_usage(uv_review *review) {
    ov2_uv_group *facts = &review->facts;
    facts->resolution[0] = (uint32_t)review->group.resolution.x;
    facts->resolution[1] = (uint32_t)review->group.resolution.y;
    facts->island_count = review->islands.island_count;
    review->tiles = mostly_spans_tiles(review);
    bool ok = measure_cover(review);
    facts->looks_shared = looks_shared(review);
    return ok;
}
