/* The bodies that meet a shape. Most are settled by their AABBs, and most others by plain
 * arithmetic that is clear of its rounding. The exact test has the rest. */
#include "world/world.h"

typedef enum verdict {
    SURELY_APART,
    SURELY_MEETING,
    IN_DOUBT
} verdict;

typedef struct query_probe {
    figure shape;
    /* An upright box, a point or a circle is a rect widened by a radius. */
    bool is_plain;
    rect core;
    double radius;
} query_probe;

static void describe_probe(const ov2_shape *shape, query_probe *probe) {
    bool circle = shape->kind == OV2_CIRCLE;
    probe->is_plain = circle || shape->kind == OV2_POINT ||
                      (shape->kind == OV2_BOX && shape->as.box.degrees == 0);
    probe->core =
        circle ? (rect){shape->as.circle.center, shape->as.circle.center} : probe->shape.box;
    probe->radius = circle ? shape->as.circle.radius : 0;
}

/* Whether a body meets an area, going by its proxy's box alone. A small figure reaches every side
 * of its AABB, so it crosses any area that spans the AABB one way and overlaps it the other. */
static bool must_meet(rect box, proxy_form form, rect area) {
    rect inner = rect_grown(box, -2 * rounding_slack(rect_magnitude(box)));
    bool spans_x = (area.low.x <= box.low.x) & (box.high.x <= area.high.x);
    bool spans_y = (area.low.y <= box.low.y) & (box.high.y <= area.high.y);
    return (spans_x & spans_y) |
           (rects_meet(inner, area) &
            ((form == FORM_BOX) | ((form == FORM_SMALL) & (spans_x | spans_y))));
}

/* Of two widened rects, by the sum of their radii. */
static verdict judge_widened(rect a, rect b, double radius) {
    ov2_vec2 gap = {greater(greater(a.low.x - b.high.x, b.low.x - a.high.x), 0),
                    greater(greater(a.low.y - b.high.y, b.low.y - a.high.y), 0)};
    if (radius == 0) {
        return largest_part(gap) == 0 ? SURELY_MEETING : SURELY_APART;
    }
    double excess = length_of(gap) - radius;
    return !(fabs(excess) > rounding_slack(radius)) ? IN_DOUBT
           : excess < 0                             ? SURELY_MEETING
                                                    : SURELY_APART;
}

/* The separating axis test, before the corners are placed. Rounding them moves the figure by less
 * than the slack, so an overlap or a gap that is wider than that holds. */
static verdict judge_small(const figure *local, ov2_vec2 position, rect area) {
    double slack =
        rounding_slack(rect_magnitude(area) + largest_part(position) + rect_magnitude(local->box));
    area = rect_moved(area, opposite(position));
    bool apart = false, meeting = rects_meet(rect_grown(local->box, -slack), area);
    ov2_vec2 from = local->small.corners[local->small.count - 1];
    for (int i = 0; i < local->small.count; from = local->small.corners[i++]) {
        ov2_vec2 edge = minus(local->small.corners[i], from);
        ov2_vec2 low = minus(area.low, from), high = minus(area.high, from);
        double depth =
            greater(edge.x * low.y, edge.x * high.y) - lesser(edge.y * low.x, edge.y * high.x);
        double doubt = slack * (fabs(edge.x) + fabs(edge.y)) + 0x1p-1000;
        apart |= depth < -doubt;
        meeting &= depth > doubt;
    }
    return apart | meeting ? (verdict)meeting : IN_DOUBT;
}

static verdict judge_plainly(const ov2_world *world, uint32_t slot, const query_probe *probe) {
    const figure *local = &world->solver.solids.items[slot].shape;
    ov2_vec2 position = world->bodies.items[slot].settings.position;
    switch ((proxy_form)world->changes.proxies.items[slot].form) {
    case FORM_BOX:
        return judge_widened(rect_moved(local->box, position), probe->core, probe->radius);
    case FORM_CIRCLE:
        position = plus(position, local->round.center);
        return judge_widened((rect){position, position}, probe->core,
                             probe->radius + local->round.radii.x);
    case FORM_SMALL:
        return probe->radius == 0 ? judge_small(local, position, probe->core) : IN_DOUBT;
    case FORM_OTHER:
        break;
    }
    return IN_DOUBT;
}

static bool meets_probe(const ov2_world *world, uint32_t slot, const query_probe *probe) {
    verdict found = probe->is_plain ? judge_plainly(world, slot, probe) : IN_DOUBT;
    if (found != IN_DOUBT) {
        return found == SURELY_MEETING;
    }
    figure placed = figure_in(world, slot);
    return ov2_figure_answer(&placed, &probe->shape, ASK_INTERSECTS);
}

/* A rect that the probe covers; for a circle, a little less than its inscribed square. */
static rect inside_of(const query_probe *probe) {
    if (!probe->is_plain || probe->radius == 0) {
        return probe->is_plain ? probe->core : EMPTY_RECT;
    }
    double half = 0.707 * probe->radius - rounding_slack(rect_magnitude(probe->shape.box));
    return half > 0 ? rect_grown(probe->core, half) : probe->core;
}

static void query_tree(ov2_world *world, const rect_tree *tree, uint32_t *scratch,
                       const query_probe *probe, uint32_t mask) {
    const uint32_t *branches;
    size_t count = ov2_tree_find(tree, &probe->shape.box, mask, scratch, &branches), doubted = 0;
    uint32_t *end = world->slots.items + world->slots.count;
    rect inside = inside_of(probe);
    for (size_t i = 0; i < count; i++) {
        tree_entry entry = entry_at(tree, branches[i]);
        bool sure = must_meet(entry.box, world->changes.proxies.items[entry.number].form, inside);
        *end = scratch[doubted] = entry.number;
        end += sure;
        doubted += !sure;
    }
    for (size_t i = 0; i < doubted; i++) {
        prefetch_body(world, scratch[i]);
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
        world && bodies && count ? ov2_figure(shape, &probe.shape, NULL) : OV2_ERROR_ARGUMENT;
    if (status != OV2_OK) {
        return status;
    }
    if (!refresh_forests(world) ||
        !RESERVE(&world->allocator, &world->slots, world->bodies.count + 1) ||
        !RESERVE(&world->allocator, &world->found, world->bodies.count)) {
        return OV2_ERROR_MEMORY;
    }
    describe_probe(shape, &probe);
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
