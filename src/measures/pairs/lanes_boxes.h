/* The penetration of boxes and circles, a pair in each lane. It is a part of lanes.h. */
#define BOX NAME(box)
#define VIEW NAME(view)
#define EXTENT NAME(extent)

/* A box, or a circle as a box of no size with a radius. */
typedef struct BOX {
    POINT center, half;
    POINT axis; /* within 45 degrees of x */
    REALS radius, size;
    FLAGS is_box, is_valid;
} BOX;

/* With no more than a check that the numbers are not negative. NaN and infinity show later. */
HELPER BOX NAME(make_box)(FLAGS is_box, POINT center, POINT sides, REALS degrees) {
    REALS zero = NAME(all)(0), radius = NAME(keep)(~is_box, sides.x);
    REALS height = NAME(keep)(is_box, sides.y), angle = NAME(keep)(is_box, degrees);
    POINT half = {NAME(keep)(is_box, sides.x) * 0.5, height * 0.5};
    BITS quarters;
    POINT axis = NAME(quick_turn)(angle, &quarters);
    return (BOX){center,
                 NAME(pick_point)(NAME(is_odd)(quarters), (POINT){half.y, half.x}, half),
                 axis,
                 radius,
                 NAME(max)(NAME(abs)(center.x), NAME(abs)(center.y)) + (half.x + half.y + radius),
                 is_box,
                 NAME(at_most)(zero, sides.x) & NAME(at_most)(zero, height) &
                     NAME(less)(NAME(abs)(angle), NAME(all)(MOST_QUICK_DEGREES))};
}

/* A pair as seen along the axes of one of the two. */
typedef struct VIEW {
    POINT axis;
    POINT offset;  /* between the centers */
    POINT overlap; /* without the radii */
} VIEW;

HELPER VIEW NAME(view_from)(const BOX *own, const BOX *other, POINT offset) {
    POINT turn = NAME(turned_back)(other->axis, own->axis), half = other->half;
    REALS cosine = NAME(abs)(turn.x), sine = NAME(abs)(turn.y);
    offset = NAME(turned_back)(offset, own->axis);
    return (VIEW){own->axis,
                  offset,
                  {own->half.x + (half.x * cosine + half.y * sine) - NAME(abs)(offset.x),
                   own->half.y + (half.x * sine + half.y * cosine) - NAME(abs)(offset.y)}};
}

/* The box's view of a circle, or that of two boxes in which they overlap less. */
HELPER VIEW NAME(better_view)(FLAGS a_is_box, FLAGS b_is_box, VIEW a, VIEW b) {
    FLAGS first = a_is_box & (~b_is_box | NAME(less)(NAME(min)(a.overlap.x, a.overlap.y),
                                                     NAME(min)(b.overlap.x, b.overlap.y)));
    return (VIEW){NAME(pick_point)(first, a.axis, b.axis),
                  NAME(pick_point)(first, a.offset, b.offset),
                  NAME(pick_point)(first, a.overlap, b.overlap)};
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

typedef struct NAME(way_out) {
    POINT direction;
    REALS depth;
    FLAGS is_decided;
} NAME(way_out);

/* Only the lanes in `wanted` are worth a branch. */
HELPER NAME(way_out) NAME(leave)(const BOX *a, const BOX *b, VIEW view, unsigned wanted) {
    REALS zero = NAME(all)(0), one = NAME(all)(1), size = NAME(max)(a->size, b->size);
    POINT overlap = view.overlap;
    /* Ties go to +x, +y, -x and -y in that order, as in the general routine. */
    FLAGS along_x = NAME(less)(overlap.x, overlap.y) |
                    (NAME(equal)(overlap.x, overlap.y) &
                     (NAME(at_most)(zero, view.offset.x) | NAME(less)(view.offset.y, zero)));
    POINT normal = {NAME(keep)(along_x, one), NAME(keep)(~along_x, one)};
    REALS depth = NAME(min)(overlap.x, overlap.y);
    FLAGS has_circle = ~(a->is_box & b->is_box);
    FLAGS at_corner = has_circle & NAME(less)(NAME(max)(overlap.x, overlap.y), size * -0x1p-53);
    if (NAME(mask)(has_circle) & wanted) {
        REALS length = NAME(sqrt)(NAME(dot)(overlap, overlap)), factor = -1 / length;
        normal =
            NAME(pick_point)(at_corner, (POINT){overlap.x * factor, overlap.y * factor}, normal);
        depth = NAME(pick)(at_corner, -length, depth);
    }
    depth += a->radius + b->radius;
    POINT direction = NAME(turned)(
        (POINT){NAME(signed_by)(normal.x, view.offset.x), NAME(signed_by)(normal.y, view.offset.y)},
        view.axis);

    FLAGS meet = NAME(less)(size * BOX_ERROR, depth), apart = NAME(less)(depth, size * -BOX_ERROR);
    FLAGS is_answered = meet & ~NAME(is_plain)(depth, size);
    FLAGS is_upright = NAME(equal)(NAME(abs)(a->axis.y) + NAME(abs)(b->axis.y), zero) & ~at_corner &
                       NAME(at_most)(size * -BOX_ERROR, depth);
    depth += size * BOX_MARGIN;
    if (NAME(mask)(is_upright) & wanted) {
        EXTENT first = NAME(extent_along)(a, direction), second = NAME(extent_along)(b, direction);
        REALS thickness = first.half + first.radius + second.half + second.radius;
        apart |= is_upright & NAME(is_clear)(first, second, zero) &
                 NAME(less)(size * BOX_ERROR, thickness);
        is_answered |= is_upright & meet;
        depth = NAME(pick)(is_upright, NAME(flush_move)(first, second, size, depth), depth);
    }
    /* Adding zero turns -0 into 0. */
    return (NAME(way_out)){{NAME(keep)(meet, direction.x + 0), NAME(keep)(meet, direction.y + 0)},
                           NAME(keep)(meet, depth),
                           (is_answered | apart) & a->is_valid & b->is_valid &
                               NAME(is_in_range)(size)};
}

HELPER POINT NAME(load_field)(const ov2_shape *shapes, size_t offset) {
    const void *at[LANES];
    UNROLLED
    for (size_t i = 0; i < LANES; i++) {
        at[i] = (const char *)&shapes[i] + offset;
    }
    POINT both;
    NAME(load)(at, &both.x, &both.y);
    return both;
}

/* A circle's center and radius lie where a box has its center and width. */
HELPER BOX NAME(load_boxes)(const ov2_shape *shapes) {
    _Static_assert(offsetof(ov2_shape, as) == sizeof(double) && sizeof shapes->kind == 4 &&
                       __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
                   "the kind is the low half of the first eight bytes");
    POINT kind_x = NAME(load_field)(shapes, 0);
    POINT y_width = NAME(load_field)(shapes, offsetof(ov2_shape, as.box.center.y));
    POINT height_degrees = NAME(load_field)(shapes, offsetof(ov2_shape, as.box.size.y));
    REALS kind = (REALS)(((BITS)kind_x.x & UINT32_MAX) | (BITS)NAME(all)(0x1p52));
    BOX box =
        NAME(make_box)(NAME(equal)(kind, NAME(all)(0x1p52 + OV2_BOX)), (POINT){kind_x.y, y_width.x},
                       (POINT){y_width.y, height_degrees.x}, height_degrees.y);
    box.is_valid &= box.is_box | NAME(equal)(kind, NAME(all)(0x1p52 + OV2_CIRCLE));
    return box;
}

HELPER uint64_t NAME(run_boxes)(const ov2_shape *a, const ov2_shape *b, size_t count,
                                ov2_penetration *penetrations) {
    assert(count % LANES == 0 && count <= BOX_BLOCK);
    uint64_t undecided = 0;
    for (size_t i = 0; i < count; i += LANES) {
        BOX first = NAME(load_boxes)(a + i), second = NAME(load_boxes)(b + i);
        POINT offset = {first.center.x - second.center.x, first.center.y - second.center.y};
        VIEW view =
            NAME(better_view)(first.is_box, second.is_box, NAME(view_from)(&first, &second, offset),
                              NAME(view_from)(&second, &first, offset));
        NAME(way_out) out = NAME(leave)(&first, &second, view, EVERY_LANE);
        ov2_penetration *to = penetrations + i;
        NAME(store)
        (&to->move, sizeof *to, out.direction.x * out.depth, out.direction.y * out.depth);
        NAME(store)(&to->direction, sizeof *to, out.direction.x, out.direction.y);
        UNROLLED
        for (size_t lane = 0; lane < LANES; lane++) {
            to[lane].depth = out.depth[lane];
        }
        undecided |= (uint64_t)(~NAME(mask)(out.is_decided) & EVERY_LANE) << i;
    }
    return undecided;
}

#undef BOX
#undef VIEW
#undef EXTENT
