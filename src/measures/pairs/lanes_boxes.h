/* The penetration of boxes and circles, a pair in each lane. It is a part of lanes.h. All the lanes
 * have one pairing, a constant, so the compiler drops the steps that it does not need. */
#define BOX NAME(box)
#define VIEW NAME(view)
#define EXTENT NAME(extent)
#define WAY_OUT NAME(way_out)

/* A box, or a circle as a box of no size with a radius. */
typedef struct BOX {
    POINT center, half;
    POINT axis; /* within 45 degrees of x */
    REALS radius, size;
    FLAGS is_valid; /* but for NaN and infinity, which show in the depth or the size */
} BOX;

HELPER BOX NAME(make_circle)(POINT center, REALS radius) {
    REALS zero = NAME(all)(0), size = NAME(max)(NAME(abs)(center.x), NAME(abs)(center.y)) + radius;
    return (BOX){center, {zero, zero}, {NAME(all)(1), zero},
                 radius, size,         NAME(at_most)(zero, radius)};
}

HELPER BOX NAME(make_box)(POINT center, POINT sides, REALS degrees) {
    REALS zero = NAME(all)(0);
    POINT half = {sides.x * 0.5, sides.y * 0.5}, axis = {NAME(all)(1), zero};
    REALS size = NAME(max)(NAME(abs)(center.x), NAME(abs)(center.y)) + (half.x + half.y);
    FLAGS is_valid = NAME(at_most)(zero, sides.x) & NAME(at_most)(zero, sides.y) &
                     NAME(less)(NAME(abs)(degrees), NAME(all)(MOST_QUICK_DEGREES));
    if (NAME(mask)(NAME(equal)(degrees, zero)) != EVERY_LANE) {
        BITS quarters;
        axis = NAME(quick_turn)(degrees, &quarters);
        half = NAME(pick_point)(NAME(is_odd)(quarters), (POINT){half.y, half.x}, half);
    }
    return (BOX){center, half, axis, zero, size, is_valid};
}

/* A pair as seen along the axes of one of the two. */
typedef struct VIEW {
    POINT axis;
    POINT offset;  /* between the centers */
    POINT overlap; /* without the radii */
} VIEW;

HELPER VIEW NAME(view_of_circle)(const BOX *own, POINT offset) {
    offset = NAME(turned_back)(offset, own->axis);
    return (VIEW){
        own->axis, offset, {own->half.x - NAME(abs)(offset.x), own->half.y - NAME(abs)(offset.y)}};
}

HELPER VIEW NAME(view_of_box)(const BOX *own, const BOX *other, POINT offset) {
    POINT turn = NAME(turned_back)(other->axis, own->axis), half = other->half;
    REALS cosine = NAME(abs)(turn.x), sine = NAME(abs)(turn.y);
    VIEW view = NAME(view_of_circle)(own, offset);
    view.overlap.x += half.x * cosine + half.y * sine;
    view.overlap.y += half.x * sine + half.y * cosine;
    return view;
}

HELPER VIEW NAME(shallower_view)(VIEW a, VIEW b) {
    FLAGS first =
        NAME(less)(NAME(min)(a.overlap.x, a.overlap.y), NAME(min)(b.overlap.x, b.overlap.y));
    return (VIEW){NAME(pick_point)(first, a.axis, b.axis),
                  NAME(pick_point)(first, a.offset, b.offset),
                  NAME(pick_point)(first, a.overlap, b.overlap)};
}

HELPER VIEW NAME(best_view)(const BOX *a, const BOX *b, box_pairing kinds) {
    POINT offset = {a->center.x - b->center.x, a->center.y - b->center.y};
    switch (kinds) {
    case BOX_AND_BOX:
        return NAME(shallower_view)(NAME(view_of_box)(a, b, offset),
                                    NAME(view_of_box)(b, a, offset));
    case BOX_AND_CIRCLE:
        return NAME(view_of_circle)(a, offset);
    case CIRCLE_AND_BOX:
        return NAME(view_of_circle)(b, offset);
    case CIRCLE_AND_CIRCLE:
        break;
    }
    return (VIEW){b->axis, offset, {-NAME(abs)(offset.x), -NAME(abs)(offset.y)}};
}

/* An upright shape along x or y. Its core ends at center ± half, rounded, as its corners do. */
typedef struct EXTENT {
    REALS center, half, radius;
} EXTENT;

HELPER EXTENT NAME(extent_along)(const BOX *box, POINT direction) {
    return (EXTENT){NAME(dot)(box->center, direction), NAME(abs)(NAME(dot)(box->half, direction)),
                    box->radius};
}

HELPER FLAGS NAME(is_exact_sum)(REALS a, REALS b) {
    return NAME(equal)(a + b - a, b) & NAME(equal)(a + b - b, a);
}

/* Whether it is certain that A, once moved, starts no earlier than B ends. Rounding keeps order.
 * Their interiors are then apart, unless both are flat. */
HELPER FLAGS NAME(is_clear)(EXTENT a, EXTENT b, REALS move) {
    REALS low = a.center + move - a.half, high = b.center + b.half;
    return NAME(less)(high + b.radius, low - a.radius) |
           (NAME(equal)(high + b.radius, low - a.radius) & NAME(is_exact_sum)(low, -a.radius) &
            NAME(is_exact_sum)(high, b.radius));
}

/* The move that leaves the two touching, or else a rounding more, or else the safe one. */
HELPER REALS NAME(flush_move)(EXTENT a, EXTENT b, REALS size, REALS safe) {
    REALS flush = b.center + b.half + b.radius - (a.center - a.half - a.radius);
    REALS longer = flush + size * 0x1p-52;
    return NAME(pick)(NAME(is_clear)(a, b, flush), flush,
                      NAME(pick)(NAME(is_clear)(a, b, longer), longer, safe));
}

typedef struct WAY_OUT {
    POINT direction;
    REALS depth; /* negative for shapes that are apart */
    FLAGS at_corner;
} WAY_OUT;

HELPER WAY_OUT NAME(least_depth)(const BOX *a, const BOX *b, VIEW view, box_pairing kinds) {
    REALS zero = NAME(all)(0), one = NAME(all)(1), size = NAME(max)(a->size, b->size);
    POINT overlap = view.overlap;
    /* Ties go to +x, +y, -x and -y in that order, as in the general routine. */
    FLAGS along_x = NAME(less)(overlap.x, overlap.y) |
                    (NAME(equal)(overlap.x, overlap.y) &
                     (NAME(at_most)(zero, view.offset.x) | NAME(less)(view.offset.y, zero)));
    POINT normal = {NAME(keep)(along_x, one), NAME(keep)(~along_x, one)};
    REALS depth = NAME(min)(overlap.x, overlap.y);
    FLAGS at_corner = {0};
    if (kinds != BOX_AND_BOX) {
        REALS length = NAME(sqrt)(NAME(dot)(overlap, overlap)), factor = -1 / length;
        at_corner = NAME(less)(NAME(max)(overlap.x, overlap.y), size * -0x1p-53);
        normal =
            NAME(pick_point)(at_corner, (POINT){overlap.x * factor, overlap.y * factor}, normal);
        depth = NAME(pick)(at_corner, -length, depth) + (a->radius + b->radius);
    }
    normal =
        (POINT){NAME(signed_by)(normal.x, view.offset.x), NAME(signed_by)(normal.y, view.offset.y)};
    return (WAY_OUT){kinds == CIRCLE_AND_CIRCLE ? normal : NAME(turned)(normal, view.axis), depth,
                     at_corner};
}

/* Lengthens the way out so that it parts the pair, or makes it all zero. Returns a bit for each
 * lane that is decided. Only those that are `wanted` are worth a branch. */
HELPER unsigned NAME(decide)(const BOX *a, const BOX *b, WAY_OUT *way, unsigned wanted) {
    REALS zero = NAME(all)(0), size = NAME(max)(a->size, b->size), error = size * BOX_ERROR;
    REALS depth = way->depth, safe = depth + size * BOX_MARGIN;
    POINT direction = way->direction;
    FLAGS meet = NAME(less)(error, depth), apart = NAME(less)(depth, -error);
    FLAGS is_answered = meet & ~NAME(is_plain)(depth, size);
    FLAGS is_upright = NAME(equal)(a->axis.y, zero) & NAME(equal)(b->axis.y, zero) &
                       ~way->at_corner & NAME(at_most)(-error, depth);
    if (NAME(mask)(is_upright) & wanted) {
        EXTENT first = NAME(extent_along)(a, direction), second = NAME(extent_along)(b, direction);
        REALS thickness = first.half + first.radius + second.half + second.radius;
        apart |= is_upright & NAME(is_clear)(first, second, zero) & NAME(less)(error, thickness);
        is_answered |= is_upright & meet;
        safe = NAME(pick)(is_upright, NAME(flush_move)(first, second, size, safe), safe);
    }
    /* Adding zero turns -0 into 0. */
    way->direction = (POINT){NAME(keep)(meet, direction.x + 0), NAME(keep)(meet, direction.y + 0)};
    way->depth = NAME(keep)(meet, safe);
    return NAME(mask)((is_answered | apart) & a->is_valid & b->is_valid & NAME(is_in_range)(size));
}

HELPER POINT NAME(load_field)(const ov2_shape *const shapes[LANES], size_t offset) {
    const void *at[LANES];
    UNROLLED
    for (size_t i = 0; i < LANES; i++) {
        at[i] = (const char *)shapes[i] + offset;
    }
    POINT both;
    NAME(load)(at, &both.x, &both.y);
    return both;
}

/* A circle's center and radius lie where a box has its center and width. */
HELPER BOX NAME(load_boxes)(const ov2_shape *const shapes[LANES], bool is_circle) {
    POINT center = NAME(load_field)(shapes, offsetof(ov2_shape, as.box.center));
    POINT sides = NAME(load_field)(shapes, offsetof(ov2_shape, as.box.size));
    return is_circle
               ? NAME(make_circle)(center, sides.x)
               : NAME(make_box)(center, sides,
                                NAME(load_field)(shapes, offsetof(ov2_shape, as.box.degrees)).x);
}

HELPER BOX NAME(load_listed)(const ov2_shape *shapes, const uint8_t *places, bool is_circle) {
    const ov2_shape *listed[LANES];
    UNROLLED
    for (size_t i = 0; i < LANES; i++) {
        listed[i] = &shapes[places[i]];
    }
    return NAME(load_boxes)(listed, is_circle);
}

HELPER void NAME(store_listed)(ov2_penetration *penetrations, const uint8_t *places, WAY_OUT way) {
    void *moves[LANES], *directions[LANES];
    UNROLLED
    for (size_t i = 0; i < LANES; i++) {
        ov2_penetration *to = &penetrations[places[i]];
        moves[i] = &to->move;
        directions[i] = &to->direction;
        to->depth = way.depth[i];
    }
    NAME(store)(moves, way.direction.x * way.depth, way.direction.y * way.depth);
    NAME(store)(directions, way.direction.x, way.direction.y);
}

/* In stages, each short enough that the CPU overlaps its rounds. */
HELPER uint32_t NAME(run_pairing)(const box_list *list, box_pairing kinds) {
    size_t vectors = (list->count + LANES - 1) / LANES;
    BOX firsts[MOST_LISTED / LANES], seconds[MOST_LISTED / LANES];
    WAY_OUT ways[MOST_LISTED / LANES];
    for (size_t i = 0; i < vectors; i++) {
        firsts[i] = NAME(load_listed)(list->a, list->places + i * LANES, kinds & CIRCLE_AND_BOX);
        seconds[i] = NAME(load_listed)(list->b, list->places + i * LANES, kinds & BOX_AND_CIRCLE);
    }
    for (size_t i = 0; i < vectors; i++) {
        VIEW view = NAME(best_view)(&firsts[i], &seconds[i], kinds);
        ways[i] = NAME(least_depth)(&firsts[i], &seconds[i], view, kinds);
    }
    uint32_t decided = 0;
    for (size_t i = 0; i < vectors; i++) {
        WAY_OUT way = ways[i];
        decided |= NAME(decide)(&firsts[i], &seconds[i], &way, EVERY_LANE) << (i * LANES);
        NAME(store_listed)(list->penetrations, list->places + i * LANES, way);
    }
    return decided;
}

HELPER uint32_t NAME(run_boxes)(box_list list, box_pairing kinds) {
    assert(list.count <= MOST_LISTED);
    switch (kinds) {
    case BOX_AND_BOX:
        return NAME(run_pairing)(&list, BOX_AND_BOX);
    case BOX_AND_CIRCLE:
        return NAME(run_pairing)(&list, BOX_AND_CIRCLE);
    case CIRCLE_AND_BOX:
        return NAME(run_pairing)(&list, CIRCLE_AND_BOX);
    case CIRCLE_AND_CIRCLE:
        break;
    }
    return NAME(run_pairing)(&list, CIRCLE_AND_CIRCLE);
}

#undef BOX
#undef VIEW
#undef EXTENT
#undef WAY_OUT
