/* The texels under some of a group's items. */
#include "audit/uv_group.h"

/* Above every layer that is a face, an item or a family. */
#define OBJECT_LAYER 0x80000000u

convex_polygon ov2_item_outline(const uv_group *group, uint32_t item) {
    static const ov2_vec2 square[5] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}};
    convex_polygon outline = {.count = 3};
    for (size_t c = 0; c < 3; c++) {
        outline.corners[c] =
            shown_from(group, uv_of(group, triangle_of(group, item), c), tile_of(group, item));
    }
    for (int side = 0; group->copies && side < 4; side++) {
        if (group->wraps[1 - side % 2] == OV2_WRAP_CLAMP) {
            continue;
        }
        convex_polygon whole = outline;
        clip_convex(&whole, left_of(square[side], square[side + 1]), &outline);
    }
    return outline;
}

bool ov2_measure_items(const uv_group *group, coverage *layers, const key_list *items, int depth,
                       covered *size) {
    FOR_EACH_METERED (i, items->count, layers->meter, MEDIUM_WORK) {
        convex_polygon outline = ov2_item_outline(group, key_member(items->items[i]));
        if (outline.count >= 3 &&
            !ov2_add_cover(layers, outline.corners, outline.count, key_group(items->items[i]))) {
            return false;
        }
    }
    bool ok = ov2_measure_coverage(layers, depth, size);
    size->area *= texels_per_tile(group);
    return ok;
}

/* With variants, the larger of what lies between objects and what lies within one level. */
bool ov2_measure_overlap(const audit *run, const uv_group *group, coverage *layers,
                         const key_list *items, covered *size) {
    if (!group->has_variants) {
        return ov2_measure_items(group, layers, items, 2, size);
    }
    key_list by_level = {0}, chosen = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < items->count; i++) {
        uint32_t item = key_member(items->items[i]);
        ov2_variant variant = variant_at(run, group, triangle_of(group, item));
        uint32_t level = (uint32_t)hash_step(hash_step(1, variant.object), variant.level);
        ok = variant.object == 0
                 ? PUSH(run->allocator, &chosen, items->items[i])
                 : PUSH(run->allocator, &chosen, make_key(OBJECT_LAYER | variant.object, item)) &&
                       PUSH(run->allocator, &by_level, make_key(level, i));
        ok = ok && keep_going(run->meter, MEDIUM_WORK);
    }
    ok = ok && ov2_measure_items(group, layers, &chosen, 2, size) && sort_keys(run, &by_level);
    for (size_t start = 0, end; ok && start < by_level.count; start = end) {
        end = group_end(&by_level, start);
        chosen.count = 0;
        for (size_t i = start; ok && i < end; i++) {
            ok = PUSH(run->allocator, &chosen, items->items[key_member(by_level.items[i])]);
        }
        covered within;
        ok = ok && ov2_measure_items(group, layers, &chosen, 2, &within);
        *size = ok && within.area > size->area ? within : *size;
    }
    ov2_release(run->allocator, by_level.items);
    ov2_release(run->allocator, chosen.items);
    return ok;
}
