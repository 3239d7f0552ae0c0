/* The bodies that meet a shape. Most are settled by their AABBs, and most others by plain
 * arithmetic that is clear of its rounding. The exact test has the rest. */
#include "world/bodies/outlines.h"

typedef struct query_probe {
    rect box;
    rect inside; /* a rect that it covers; may be empty */
    /* A point, a circle, or an upright box, card or capsule is a rect widened by a radius. */
    bool is_plain;
    rect core;
    double radius;
    const ov2_shape *shape;
    bool has_figure; /* a plain one seldom needs it */
    figure made;
    bool has_quad;
    rounded_quad quad;
} query_probe;

static void widen_core(query_probe *probe, double extent) {
    probe->box = probe->inside = probe->core;
    if (probe->radius > 0) {
        /* A little less than a corner's inscribed square. */
        double slack = rounding_slack(extent);
        probe->inside = rect_grown(probe->core, greater(0.707 * probe->radius - slack, 0));
        probe->box = rect_grown(probe->core, probe->radius + slack);
    }
}

/* False unless the shape is plain with no need of a figure, and valid beyond doubt. A box's corners
 * round as its figure's.
 */
static bool describe_plainly(const ov2_shape *shape, query_probe *probe) {
    ov2_vec2 center = {0, 0}, size = {0, 0};
    probe->radius = 0;
    if (shape->kind == OV2_BOX && shape->as.box.degrees == 0) {
        center = shape->as.box.center;
        size = shape->as.box.size;
    } else if (shape->kind == OV2_CIRCLE) {
        center = shape->as.circle.center;
        probe->radius = shape->as.circle.radius;
    } else if (shape->kind == OV2_POINT) {
        center = shape->as.corners[0];
    } else {
        return false;
    }
    ov2_vec2 half = scaled(size, 0.5);
    probe->core = (rect){minus(center, half), plus(center, half)};
    double extent = fabs(center.x) + fabs(center.y) + size.x + size.y + probe->radius;
    widen_core(probe, extent);
    return size.x >= 0 && size.y >= 0 && probe->radius >= 0 && extent <= WIDEST_WORLD;
}

static ov2_status describe_probe(const ov2_shape *shape, query_probe *probe) {
    probe->shape = shape;
    probe->is_plain = shape && describe_plainly(shape, probe);
    probe->has_figure = !probe->is_plain;
    ov2_status status = probe->is_plain ? OV2_OK : ov2_figure(shape, &probe->made, NULL);
    if (status != OV2_OK || probe->is_plain) {
        return status;
    }
    double extent = rect_magnitude(probe->made.box);
    probe->box = probe->made.box;
    probe->inside = EMPTY_RECT;
    /* A box of any size can be cut down to the world. */
    probe->has_quad =
        ov2_quad_of(&probe->made, &probe->quad) &&
        (extent <= WIDEST_WORLD || (probe->quad.is_upright && probe->quad.radius == 0));
    probe->is_plain = probe->has_quad && probe->quad.is_upright;
    if (probe->is_plain) {
        rect core = box_of_core(&probe->quad), all = rect_grown((rect){0}, WIDEST_WORLD);
        probe->core = (rect){clamped(core.low, all), clamped(core.high, all)};
        probe->radius = probe->quad.radius;
        widen_core(probe, extent);
    }
    return OV2_OK;
}

/* Whether a body meets an area, going by its proxy's box alone. A figure that reaches every side
 * of its AABB crosses any area that spans the AABB one way and overlaps it the other. */
static bool must_meet(rect box, proxy_form form, const rect *area) {
    /* By form, the cases that are enough. Bits 0 and 1 of a case say which ways the area spans the
     * box, and bit 2 that it overlaps the AABB. */
    static const uint8_t ENOUGH[] = {
        [FORM_BOX] = 0xf8, [FORM_SMALL] = 0xe8, [FORM_CURVED] = 0xe8, [FORM_OTHER] = 0x88};
    double2 low = {box.low.x, box.low.y}, high = {box.high.x, box.high.y};
    double2 least = load_double2(&area->low), most = load_double2(&area->high);
    double2 magnitude = greater_double2(high, -low);
    /* More than the slack that the box was grown by. */
    double2 slack = (magnitude + swapped_double2(magnitude)) * 0x1p-44 + 0x1p-1018;
    unsigned spans = bits_of_bits2(at_most_double2(least, low) & at_most_double2(high, most));
    unsigned overlaps =
        bits_of_bits2(at_most_double2(low + slack, most) & at_most_double2(least, high - slack));
    return ENOUGH[form] >> (spans | ((overlaps + 1) & 4)) & 1;
}

static verdict judge_plainly(ov2_world *world, uint32_t slot, const query_probe *probe) {
    const rounded_quad *outline =
        probe->is_plain || probe->has_quad ? outline_of(world, slot) : NULL;
    return !outline          ? IN_DOUBT
           : probe->is_plain ? ov2_judge_quad_and_rect(outline, &probe->core, probe->radius)
                             : ov2_judge_quads(outline, &probe->quad);
}

static bool meets_probe(ov2_world *world, uint32_t slot, query_probe *probe) {
    verdict found = judge_plainly(world, slot, probe);
    if (found != IN_DOUBT) {
        return found == SURELY_MEETING;
    }
    probe->has_figure = probe->has_figure || ov2_figure(probe->shape, &probe->made, NULL) == OV2_OK;
    assert(probe->has_figure);
    figure placed = figure_in(world, slot);
    return ov2_figure_answer(&placed, &probe->made, ASK_INTERSECTS);
}

static void query_tree(ov2_world *world, const rect_tree *tree, uint32_t *scratch,
                       query_probe *probe, uint32_t mask) {
    const uint32_t *branches;
    size_t count = ov2_tree_find(tree, &probe->box, mask, scratch, &branches), doubted = 0;
    uint32_t *end = world->slots.items + world->slots.count;
    for (size_t i = 0; i < count; i++) {
        tree_entry entry = entry_at(tree, branches[i]);
        bool sure =
            must_meet(entry.box, world->changes.proxies.items[entry.number].form, &probe->inside);
        *end = scratch[doubted] = entry.number;
        __builtin_prefetch(&world->outlines.items[sure ? 0 : entry.number]);
        end += sure;
        doubted += !sure;
    }
    for (size_t i = 0; i < doubted; i++) {
        *end = scratch[i];
        end += meets_probe(world, scratch[i], probe);
    }
    world->slots.count = (size_t)(end - world->slots.items);
}

ov2_status ov2_world_query(ov2_world *world, const ov2_shape *shape, uint32_t mask,
                           const ov2_body **bodies, size_t *count) {
    query_probe probe;
    ov2_status status =
        world && bodies && count ? describe_probe(shape, &probe) : OV2_ERROR_ARGUMENT;
    if (status != OV2_OK) {
        return status;
    }
    if (!refresh_forests(world) ||
        !RESERVE(&world->allocator, &world->slots, world->bodies.count + 1) ||
        !RESERVE(&world->allocator, &world->found, world->bodies.count)) {
        return OV2_ERROR_MEMORY;
    }
    world->slots.count = 0;
    for (rect_forest *forest = world->forests; forest < world->forests + FORESTS; forest++) {
        for (size_t i = 0; i < forest->band_count; i++) {
            query_tree(world, &forest->bands[i].tree, forest->branches.items, &probe, mask);
        }
    }
    sort_found_slots(world, &world->slots);
    for (size_t i = 0; i < world->slots.count; i++) {
        world->found.items[i] = handle_of(world, world->slots.items[i]);
    }
    *bodies = world->found.items;
    *count = world->slots.count;
    return OV2_OK;
}
