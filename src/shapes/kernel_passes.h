/* The arithmetic of the rough and the fine pass. docs/exactness.md proves its bounds. It is part of
 * kernel_body.h, and included once for each lane type, so it has no guard. */

typedef struct {
    VECTOR x, y;
} POINT;

/* The sign of `low` is at most the true sign, and that of `high` at least. */
typedef struct {
    VECTOR low, high;
} RANGE;

/* As `intrusion` in simplex.c, for both triangles; and the lanes for which that holds. */
typedef struct {
    RANGE deepest, least[2];
    unsigned usable;
} NAME(intrusion);

HELPER POINT NAME(minus)(POINT a, POINT b) {
    return (POINT){a.x - b.x, a.y - b.y};
}

HELPER RANGE NAME(around)(VECTOR value, VECTOR bound) {
    return (RANGE){value - bound, value + bound};
}

HELPER VECTOR NAME(rough_cross)(POINT a, POINT b) {
    return NAME(multiply_add)(a.x, b.y, -(a.y * b.x));
}

/* The error is measured on one product alone, so a zero factor in both gives an exact zero. */
HELPER RANGE NAME(cross)(POINT a, POINT b) {
    VECTOR size = NAME(abs)(a.y * b.x), determinant = NAME(rough_cross)(a, b);
    return (RANGE){NAME(multiply_add)(size, NAME(all)(-8 * ROUNDOFF), determinant),
                   NAME(multiply_add)(size, NAME(all)(8 * ROUNDOFF), determinant)};
}

HELPER RANGE NAME(highest)(RANGE a, RANGE b) {
    return (RANGE){NAME(max)(a.low, b.low), NAME(max)(a.high, b.high)};
}

HELPER RANGE NAME(lowest)(RANGE a, RANGE b) {
    return (RANGE){NAME(min)(a.low, b.low), NAME(min)(a.high, b.high)};
}

/* Swaps the two where the turn is negative. */
HELPER void NAME(wind)(POINT two[2], VECTOR turn) {
    POINT first = two[0], second = two[1];
    two[0] = (POINT){NAME(pick)(turn, second.x, first.x), NAME(pick)(turn, second.y, first.y)};
    two[1] = (POINT){NAME(pick)(turn, first.x, second.x), NAME(pick)(turn, first.y, second.y)};
}

/* The lanes in which no coordinate is too small, zero aside. */
HELPER unsigned NAME(are_coarse)(const POINT *points, size_t count) {
    VECTOR across = NAME(all)(1), up = across;
    UNROLLED
    for (size_t i = 0; i < count; i++) {
        across = NAME(min_nonzero)(NAME(abs)(points[i].x), across);
        up = NAME(min_nonzero)(NAME(abs)(points[i].y), up);
    }
    return NAME(less)(NAME(all)(IN_FLOATS ? SMALLEST_FLOAT : SMALLEST_DOUBLE),
                      NAME(min)(across, up));
}

HELPER unsigned NAME(is_signed)(RANGE value) {
    return NAME(less)(NAME(all)(0), NAME(max)(value.low, -value.high));
}

/* Five vectors fix a pair but for a move: two edges of A, two of B, and the step from A to B.
 * Returns four times the sum of their squares, which is infinite or NaN if a coordinate is, or if
 * anything made from them could overflow. */
HELPER VECTOR NAME(span_pair)(const POINT a[3], const POINT b[3], POINT spans[5]) {
    spans[0] = NAME(minus)(a[1], a[0]);
    spans[1] = NAME(minus)(a[2], a[0]);
    spans[2] = NAME(minus)(b[1], b[0]);
    spans[3] = NAME(minus)(b[2], b[0]);
    spans[4] = NAME(minus)(b[0], a[0]);
    VECTOR across = NAME(all)(IN_FLOATS ? 0x1p-90 : 0x1p-900), up = across;
    UNROLLED
    for (int i = 0; i < 5; i++) {
        across = NAME(multiply_add)(spans[i].x, spans[i].x, across);
        up = NAME(multiply_add)(spans[i].y, spans[i].y, up);
    }
    return (across + up) * NAME(all)(4);
}

/* The least and the greatest of a value, and of it with either change. */
HELPER RANGE NAME(raised)(VECTOR value, VECTOR one, VECTOR other) {
    return (RANGE){NAME(min)(value, value + NAME(min)(one, other)),
                   NAME(max)(value, value + NAME(max)(one, other))};
}

HELPER RANGE NAME(lowered)(VECTOR value, VECTOR one, VECTOR other) {
    return (RANGE){NAME(min)(value, value - NAME(max)(one, other)),
                   NAME(max)(value, value - NAME(min)(one, other))};
}

/* How far the least deep and the deepest corner of the incident triangle get past each edge of the
 * reference triangle, at worst. Its first corner gets `first` past the reference's first edge and
 * `last` past its last; each other corner gets `gains` further past the one and `losses` less far
 * past the other. */
HELPER RANGE NAME(depths)(VECTOR area, VECTOR first, VECTOR last, const VECTOR gains[2],
                          const VECTOR losses[2]) {
    /* A point's depths past the three edges add up to the area. */
    RANGE middle = NAME(raised)(area - first - last, losses[0] - gains[0], losses[1] - gains[1]);
    return NAME(lowest)(NAME(lowest)(NAME(raised)(first, gains[0], gains[1]),
                                     NAME(lowered)(last, losses[0], losses[1])),
                        middle);
}

/* From ten cross products, with one bound on the error of all. It cannot tell that triangles touch.
 */
HELPER NAME(intrusion) NAME(intrude_roughly)(const POINT a[3], const POINT b[3]) {
    POINT spans[5], *of_a = spans, *of_b = spans + 2;
    VECTOR bound = NAME(span_pair)(a, b, spans) * NAME(all)(4 * ROUNDOFF);
    VECTOR a_area = NAME(rough_cross)(of_a[0], of_a[1]),
           b_area = NAME(rough_cross)(of_b[0], of_b[1]);
    NAME(wind)(of_a, a_area);
    NAME(wind)(of_b, b_area);
    a_area = NAME(abs)(a_area);
    b_area = NAME(abs)(b_area);
    VECTOR by_a[2][2], by_b[2][2];
    UNROLLED
    for (int k = 0; k < 4; k++) {
        by_a[k / 2][k % 2] = by_b[k % 2][k / 2] = NAME(rough_cross)(of_a[k / 2], of_b[k % 2]);
    }
    POINT step = spans[4];
    RANGE into_a = NAME(depths)(a_area, NAME(rough_cross)(of_a[0], step),
                                NAME(rough_cross)(step, of_a[1]), by_a[0], by_a[1]);
    /* Seen from B the products change sign, which is the same as its edges changing places. */
    RANGE into_b = NAME(depths)(b_area, NAME(rough_cross)(of_b[1], step),
                                NAME(rough_cross)(step, of_b[0]), by_b[1], by_b[0]);
    return (NAME(intrusion)){NAME(around)(NAME(min)(into_a.high, into_b.high), bound),
                             {NAME(around)(into_a.low, bound), NAME(around)(into_b.low, bound)},
                             NAME(less)(bound, NAME(min)(a_area, b_area))};
}

HELPER unsigned NAME(share_a_corner)(const POINT a[3], const POINT b[3]) {
    unsigned shared = 0;
    UNROLLED
    for (int k = 0; k < 9; k++) {
        shared |= NAME(same)(a[k / 3], b[k % 3]);
    }
    return shared;
}

/* From all 18 cross products, each with a bound of its own. */
HELPER NAME(intrusion) NAME(intrude_finely)(POINT a[3], POINT b[3], question asked) {
    POINT spans[5];
    VECTOR bound = NAME(span_pair)(a, b, spans) * NAME(all)(16 * ROUNDOFF);
    RANGE a_turn = NAME(cross)(spans[0], spans[1]), b_turn = NAME(cross)(spans[2], spans[3]);
    NAME(intrusion) found;
    found.usable = NAME(less)(bound, NAME(all)(INFINITY)) & NAME(are_coarse)(a, 3) &
                   NAME(are_coarse)(b, 3) & NAME(is_signed)(a_turn) & NAME(is_signed)(b_turn);
    NAME(wind)(a + 1, a_turn.high);
    NAME(wind)(b + 1, b_turn.high);
    POINT spokes[3][3];
    UNROLLED
    for (int k = 0; k < 9; k++) {
        spokes[k / 3][k % 3] = NAME(minus)(a[k / 3], b[k % 3]);
    }
    UNROLLED
    for (int edge = 0; edge < 6; edge++) {
        int owner = edge / 3, from = edge % 3, to = (edge + 1) % 3;
        RANGE sides[3];
        UNROLLED
        for (int c = 0; c < 3; c++) {
            sides[c] = owner ? NAME(cross)(spokes[c][from], spokes[c][to])
                             : NAME(cross)(spokes[from][c], spokes[to][c]);
        }
        RANGE deepest = NAME(highest)(NAME(highest)(sides[0], sides[1]), sides[2]);
        RANGE least = NAME(lowest)(NAME(lowest)(sides[0], sides[1]), sides[2]);
        found.deepest = edge ? NAME(lowest)(found.deepest, deepest) : deepest;
        found.least[owner] = from ? NAME(lowest)(found.least[owner], least) : least;
    }
    /* A yes or no needs exact zeros at only one end of the range, so the other is not computed. */
    if (asked == ASK_INTERSECTS) {
        found.deepest.high = found.deepest.low + bound;
    } else if (asked == ASK_INTERIORS_MEET) {
        found.deepest.low = found.deepest.high - bound;
    }
    return found;
}

/* Each returns the lanes where it holds, and clears in `decided` those where it cannot tell. */
HELPER unsigned NAME(positive)(RANGE value, unsigned *decided) {
    unsigned yes = NAME(less)(NAME(all)(0), value.low);
    *decided &= yes | NAME(at_most)(value.high, NAME(all)(0));
    return yes;
}

HELPER unsigned NAME(not_negative)(RANGE value, unsigned *decided) {
    unsigned yes = NAME(at_most)(NAME(all)(0), value.low);
    *decided &= yes | NAME(less)(value.high, NAME(all)(0));
    return yes;
}
