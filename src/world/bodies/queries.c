/* The bodies that meet a shape. Most are settled by their AABBs, and most others by plain
 * arithmetic that is clear of its rounding. The exact test has the rest. */
#include "world/bodies/outlines.h"

typedef enum verdict {
    SURELY_APART,
    SURELY_MEETING,
    IN_DOUBT
} verdict;

typedef struct query_probe {
    rect box;
    rect inside; /* a rect that it covers; may be empty */
    /* An upright box, a point or a circle is a rect widened by a radius. */
    bool is_plain;
    rect core;
    double radius;
    const ov2_shape *shape;
    bool has_figure; /* a plain one seldom needs it */
    figure made;
} query_probe;

/* False unless the shape is plain, and valid beyond doubt. A box's corners round as its figure's.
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
    probe->box = probe->inside = probe->core = (rect){minus(center, half), plus(center, half)};
    double extent = fabs(center.x) + fabs(center.y) + size.x + size.y + probe->radius;
    if (probe->radius > 0) {
        /* A little less than its inscribed square. */
        double slack = rounding_slack(extent);
        probe->inside = rect_grown(probe->core, greater(0.707 * probe->radius - slack, 0));
        probe->box = rect_grown(probe->core, probe->radius + slack);
    }
    return size.x >= 0 && size.y >= 0 && probe->radius >= 0 && extent <= WIDEST_WORLD;
}

static ov2_status describe_probe(const ov2_shape *shape, query_probe *probe) {
    probe->shape = shape;
    probe->is_plain = shape && describe_plainly(shape, probe);
    probe->has_figure = !probe->is_plain;
    ov2_status status = probe->is_plain ? OV2_OK : ov2_figure(shape, &probe->made, NULL);
    if (status == OV2_OK && !probe->is_plain) {
        probe->box = probe->made.box;
        probe->inside = EMPTY_RECT;
    }
    return status;
}

/* Whether a body meets an area, going by its proxy's box alone. A small figure reaches every side
 * of its AABB, so it crosses any area that spans the AABB one way and overlaps it the other. */
static bool must_meet(rect box, proxy_form form, const rect *area) {
    /* By form, the cases that are enough. Bits 0 and 1 of a case say which ways the area spans the
     * box, and bit 2 that it overlaps the AABB. */
    static const uint8_t ENOUGH[] = {
        [FORM_BOX] = 0xf8, [FORM_SMALL] = 0xe8, [FORM_CIRCLE] = 0x88, [FORM_OTHER] = 0x88};
    double2 low = {box.low.x, box.low.y}, high = {box.high.x, box.high.y};
    double2 least = load_double2(&area->low), most = load_double2(&area->high);
    double2 magnitude = greater_double2(high, -low);
    /* More than the slack that the box was grown by. */
    double2 slack = (magnitude + swapped_double2(magnitude)) * 0x1p-45 + 0x1p-1019;
    unsigned spans = bits_of_bits2(at_most_double2(least, low) & at_most_double2(high, most));
    unsigned overlaps =
        bits_of_bits2(at_most_double2(low + slack, most) & at_most_double2(least, high - slack));
    return ENOUGH[form] >> (spans | ((overlaps + 1) & 4)) & 1;
}

/* Of two widened rects, by the sum of their radii. */
static verdict judge_widened(rect a, rect b, double radius) {
    double2 gaps = greater_double2((double2){a.low.x, a.low.y} - (double2){b.high.x, b.high.y},
                                   (double2){b.low.x, b.low.y} - (double2){a.high.x, a.high.y});
    gaps = greater_double2(gaps, double2_of(0));
    ov2_vec2 gap = {gaps[0], gaps[1]};
    if (radius == 0) {
        return largest_part(gap) == 0 ? SURELY_MEETING : SURELY_APART;
    }
    double excess = sqrt(dot(gap, gap)) - radius;
    return !(fabs(excess) > rounding_slack(radius) + 0x1p-500) ? IN_DOUBT
           : excess < 0                                        ? SURELY_MEETING
                                                               : SURELY_APART;
}

static rect box_of_outline(const body_outline *outline) {
    double2 x[2] = {load_double2(outline->x), load_double2(outline->x + 2)};
    double2 y[2] = {load_double2(outline->y), load_double2(outline->y + 2)};
    double2 left = lesser_double2(x[0], x[1]), right = greater_double2(x[0], x[1]);
    double2 bottom = lesser_double2(y[0], y[1]), top = greater_double2(y[0], y[1]);
    return (rect){{lesser(left[0], left[1]), lesser(bottom[0], bottom[1])},
                  {greater(right[0], right[1]), greater(top[0], top[1])}};
}

/* The separating axis test, two edges at a time. Each depth is that of the area's deepest corner,
 * under the error bound of cross_sign. */
static verdict judge_small(const body_outline *outline, const rect *area) {
    bits2 apart = {0, 0}, meeting = ~apart;
    for (int i = 0; i < 4; i += 2) {
        double2 x = load_double2(outline->x + i), y = load_double2(outline->y + i);
        double2 across = (double2){x[1], outline->x[2 - i]} - x;
        double2 up = (double2){y[1], outline->y[2 - i]} - y;
        double2 left = greater_double2(across * (area->low.y - y), across * (area->high.y - y));
        double2 right = lesser_double2(up * (area->low.x - x), up * (area->high.x - x));
        double2 doubt =
            (greater_double2(left, -left) + greater_double2(right, -right)) * 0x1p-50 + 0x1p-1000;
        apart |= less_double2(left - right, -doubt);
        meeting &= less_double2(doubt, left - right) |
                   (equal_double2(across, double2_of(0)) & equal_double2(up, double2_of(0)));
    }
    bool misses = (bits_of_bits2(apart) != 0) | !rects_meet(box_of_outline(outline), *area);
    return misses | (bits_of_bits2(meeting) == 3) ? (verdict)!misses : IN_DOUBT;
}

static verdict judge_plainly(ov2_world *world, uint32_t slot, const query_probe *probe) {
    const body_outline *outline = outline_of(world, slot);
    if (!outline) {
        return IN_DOUBT;
    }
    switch ((proxy_form)world->changes.proxies.items[slot].form) {
    case FORM_BOX:
        return judge_widened(box_of_outline(outline), probe->core, probe->radius);
    case FORM_CIRCLE:
        return judge_widened((rect){outline_corner(outline, 0), outline_corner(outline, 0)},
                             probe->core, probe->radius + outline->x[1]);
    case FORM_SMALL:
        return probe->radius == 0 ? judge_small(outline, &probe->core) : IN_DOUBT;
    case FORM_OTHER:
        break;
    }
    return IN_DOUBT;
}

static bool meets_probe(ov2_world *world, uint32_t slot, query_probe *probe) {
    verdict found = probe->is_plain ? judge_plainly(world, slot, probe) : IN_DOUBT;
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
