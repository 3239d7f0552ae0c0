/* The triangle filter, written once for every lane type. docs/exactness.md proves its bounds.
 *
 * The including file defines LANES, TARGET, the type NAME(lanes), and:
 *   NAME(load)(x, y, step, &xs, &ys)    one corner of LANES triangles
 *   NAME(all)(n), NAME(abs), NAME(min), NAME(max)
 *   NAME(multiply_add)(a, b, c)         a * b + c, fused or not
 *   NAME(pick)(test, a, b)              a where the test is negative, else b
 *   NAME(min_nonzero)(a, b)             at most min(a, b), and b where a is zero; 0 <= b <= 1
 *   NAME(less), NAME(at_most)           a bit for each lane; clear for NaN
 *   NAME(load_packed)(at, c, &xs, &ys)  the same from packed triangles, if it defines LOADS_PACKED
 * It is included once for each, so it has no guard. */

#define VECTOR NAME(lanes)
#define HELPER TARGET ALWAYS_INLINE

/* Eight times the unit roundoff; and the sizes between which nothing below overflows or
 * underflows. */
#define IN_FLOATS (sizeof(VECTOR) == LANES * sizeof(float))
#define ERROR_BOUND (IN_FLOATS ? 0x1p-21 : 0x1p-50)
#define SMALLEST (IN_FLOATS ? 0x1p-27 : 0x1p-400)
#define LARGEST (IN_FLOATS ? 0x1p60 : 0x1p500)

typedef struct {
    VECTOR x, y;
} NAME(point);

/* The sign of `low` is at most the true sign, and that of `high` at least. */
typedef struct {
    VECTOR low, high;
} NAME(range);

HELPER NAME(point) NAME(minus)(NAME(point) a, NAME(point) b) {
    return (NAME(point)){a.x - b.x, a.y - b.y};
}

/* The error is measured on one product alone, so a zero factor in both gives an exact zero. */
HELPER NAME(range) NAME(cross)(NAME(point) a, NAME(point) b) {
    VECTOR right = a.y * b.x, size = NAME(abs)(right);
    VECTOR determinant = NAME(multiply_add)(a.x, b.y, -right);
    return (NAME(range)){NAME(multiply_add)(size, NAME(all)(-ERROR_BOUND), determinant),
                         NAME(multiply_add)(size, NAME(all)(ERROR_BOUND), determinant)};
}

/* Only `low` is of use, until it is widened. */
HELPER NAME(range) NAME(cross_roughly)(NAME(point) a, NAME(point) b) {
    VECTOR determinant = NAME(multiply_add)(a.x, b.y, -(a.y * b.x));
    return (NAME(range)){determinant, determinant};
}

HELPER NAME(range) NAME(widened)(NAME(range) value, VECTOR bound) {
    return (NAME(range)){value.low - bound, value.low + bound};
}

HELPER NAME(range) NAME(highest)(NAME(range) a, NAME(range) b) {
    return (NAME(range)){NAME(max)(a.low, b.low), NAME(max)(a.high, b.high)};
}

HELPER NAME(range) NAME(lowest)(NAME(range) a, NAME(range) b) {
    return (NAME(range)){NAME(min)(a.low, b.low), NAME(min)(a.high, b.high)};
}

HELPER void NAME(load_corners)(const triangle_run *run, size_t first, NAME(point) corners[3]) {
    const char *x = run->x + first * run->step, *y = run->y + first * run->step;
#ifdef LOADS_PACKED
    const size_t size = sizeof(VECTOR) / LANES;
    if (run->y == run->x + size && run->corner_step == 2 * size && run->step == 6 * size) {
#pragma GCC unroll 3
        for (int c = 0; c < 3; c++) {
            NAME(load_packed)(x, c, &corners[c].x, &corners[c].y);
        }
        return;
    }
#endif
#pragma GCC unroll 3
    for (size_t c = 0; c < 3; c++) {
        NAME(load)
        (x + c * run->corner_step, y + c * run->corner_step, run->step, &corners[c].x,
         &corners[c].y);
    }
}

/* Swaps two corners where the turn is negative. */
HELPER void NAME(wind)(NAME(point) corners[3], VECTOR turn) {
    NAME(point) second = corners[1], third = corners[2];
    corners[1] =
        (NAME(point)){NAME(pick)(turn, third.x, second.x), NAME(pick)(turn, third.y, second.y)};
    corners[2] =
        (NAME(point)){NAME(pick)(turn, second.x, third.x), NAME(pick)(turn, second.y, third.y)};
}

/* The lanes whose coordinates are all 0 or of a size that the bounds hold for. */
HELPER unsigned NAME(in_range)(const NAME(point) * points, size_t count) {
    VECTOR total = NAME(all)(0), smallest = NAME(all)(1);
#pragma GCC unroll 3
    for (size_t i = 0; i < count; i++) {
        VECTOR across = NAME(abs)(points[i].x), up = NAME(abs)(points[i].y);
        total = i ? total + (across + up) : across + up;
        smallest = NAME(min_nonzero)(across, NAME(min_nonzero)(up, smallest));
    }
    return NAME(less)(total, NAME(all)(LARGEST)) & NAME(less)(NAME(all)(SMALLEST), smallest);
}

HELPER unsigned NAME(is_signed)(NAME(range) value) {
    return NAME(less)(NAME(all)(0), NAME(max)(value.low, -value.high));
}

/* Loads triangles counter-clockwise. Returns the lanes that have area and are within range. */
HELPER unsigned NAME(load_triangles)(const triangle_run *run, size_t first,
                                     NAME(point) corners[3]) {
    NAME(load_corners)(run, first, corners);
    unsigned usable = NAME(in_range)(corners, 3);
    NAME(range)
    turn = NAME(cross)(NAME(minus)(corners[1], corners[0]), NAME(minus)(corners[2], corners[0]));
    NAME(wind)(corners, turn.high);
    return usable & NAME(is_signed)(turn);
}

/* One bound on the error of all of a pair's cross products, from the size of its coordinates. It is
 * infinite or NaN if any of them could overflow. Winds the triangles, and returns the lanes where
 * they surely have area. */
HELPER unsigned NAME(bound_pair)(NAME(point) a[3], NAME(point) b[3], VECTOR *bound) {
    VECTOR squares[2], turns[2];
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) {
        NAME(point) *corners = i ? b : a;
        squares[i] = NAME(all)(IN_FLOATS ? 0x1p-90 : 0x1p-900);
#pragma GCC unroll 3
        for (int c = 0; c < 3; c++) {
            squares[i] = NAME(multiply_add)(corners[c].x, corners[c].x, squares[i]);
            squares[i] = NAME(multiply_add)(corners[c].y, corners[c].y, squares[i]);
        }
        turns[i] = NAME(cross_roughly)(NAME(minus)(corners[1], corners[0]),
                                       NAME(minus)(corners[2], corners[0]))
                       .low;
        NAME(wind)(corners, turns[i]);
    }
    *bound = (squares[0] + squares[1]) * NAME(all)(8) * NAME(all)(ERROR_BOUND / 8);
    return NAME(less)(*bound, NAME(min)(NAME(abs)(turns[0]), NAME(abs)(turns[1])));
}

/* As `intrusion` in simplex.c, for both triangles. */
typedef struct {
    NAME(range) deepest, least[2];
} NAME(intrusion);

HELPER NAME(intrusion) NAME(intrude)(const NAME(point) a[3], const NAME(point) b[3], bool roughly) {
    NAME(point) spokes[3][3];
#pragma GCC unroll 9
    for (int k = 0; k < 9; k++) {
        spokes[k / 3][k % 3] = NAME(minus)(a[k / 3], b[k % 3]);
    }
    NAME(intrusion) result;
#pragma GCC unroll 6
    for (int edge = 0; edge < 6; edge++) {
        int owner = edge / 3, from = edge % 3, to = (edge + 1) % 3;
        NAME(range) sides[3];
#pragma GCC unroll 3
        for (int c = 0; c < 3; c++) {
            NAME(point)
            start = owner ? spokes[c][from] : spokes[from][c],
            end = owner ? spokes[c][to] : spokes[to][c];
            sides[c] = roughly ? NAME(cross_roughly)(start, end) : NAME(cross)(start, end);
        }
        NAME(range) deepest = NAME(highest)(NAME(highest)(sides[0], sides[1]), sides[2]);
        NAME(range) least = NAME(lowest)(NAME(lowest)(sides[0], sides[1]), sides[2]);
        result.deepest = edge ? NAME(lowest)(result.deepest, deepest) : deepest;
        result.least[owner] = from ? NAME(lowest)(result.least[owner], least) : least;
    }
    return result;
}

/* Each returns the lanes where it holds, and clears in `decided` those where it cannot tell. */
HELPER unsigned NAME(positive)(NAME(range) value, unsigned *decided) {
    unsigned yes = NAME(less)(NAME(all)(0), value.low);
    *decided &= yes | NAME(at_most)(value.high, NAME(all)(0));
    return yes;
}

HELPER unsigned NAME(not_negative)(NAME(range) value, unsigned *decided) {
    unsigned yes = NAME(at_most)(NAME(all)(0), value.low);
    *decided &= yes | NAME(less)(value.high, NAME(all)(0));
    return yes;
}

/* Four bits from `first` on, as the lowest bits of four bytes. */
HELPER uint32_t NAME(spread)(unsigned bits, int first) {
    return (bits >> first & 15) * 0x00204081u & 0x01010101u;
}

/* Returns the lanes that it decides. A rough pass is half the work, but cannot tell that triangles
 * touch, nor judge small ones far from (0, 0). */
HELPER unsigned NAME(answer)(const triangle_run *a, const triangle_run *b, size_t first,
                             question asked, bool roughly, uint8_t *answers) {
    NAME(point) a_corners[3], b_corners[3];
    NAME(intrusion) found;
    unsigned decided;
    if (roughly) {
        VECTOR bound;
        NAME(load_corners)(a, first, a_corners);
        NAME(load_corners)(b, first, b_corners);
        decided = NAME(bound_pair)(a_corners, b_corners, &bound);
        found = NAME(intrude)(a_corners, b_corners, true);
        found = (NAME(intrusion)){
            NAME(widened)(found.deepest, bound),
            {NAME(widened)(found.least[0], bound), NAME(widened)(found.least[1], bound)}};
    } else {
        decided =
            NAME(load_triangles)(a, first, a_corners) & NAME(load_triangles)(b, first, b_corners);
        found = NAME(intrude)(a_corners, b_corners, false);
    }
    unsigned touch = 0, meet = 0, contains = 0, within = 0;
    if (asked != ASK_INTERIORS_MEET) {
        touch = NAME(not_negative)(found.deepest, &decided);
    }
    if (asked != ASK_INTERSECTS) {
        meet = NAME(positive)(found.deepest, &decided);
    }
    if (asked == ASK_RELATION) {
        contains = NAME(not_negative)(found.least[0], &decided);
        within = NAME(not_negative)(found.least[1], &decided);
    }
#pragma GCC unroll 4
    for (int lane = 0; lane < LANES; lane += 4) {
        uint32_t bytes = NAME(spread)(touch, lane) + NAME(spread)(meet, lane) +
                         NAME(spread)(contains, lane) + 2 * NAME(spread)(within, lane) +
                         (roughly ? 0 : UNDECIDED * NAME(spread)(~decided, lane));
#pragma GCC unroll 4
        for (int i = 0; i < (LANES < 4 ? LANES : 4); i++) {
            answers[first + lane + i] = (uint8_t)(bytes >> 8 * i);
        }
    }
    return decided;
}

/* Each time that the rough pass fails at once, as it does on a mesh, it is left off for longer. */
HELPER bool NAME(run_for)(triangle_run a, triangle_run b, size_t count, question asked,
                          uint8_t *answers) {
    const unsigned every_lane = (1u << LANES) - 1;
    unsigned always_decided = every_lane;
    for (size_t first = 0, pause = LANES; first < count; pause *= 16) {
        while (first < count && NAME(answer)(&a, &b, first, asked, true, answers) == every_lane) {
            first += LANES;
            pause = LANES;
        }
        for (size_t end = fewer(first + pause, count); first < end; first += LANES) {
            always_decided &= NAME(answer)(&a, &b, first, asked, false, answers);
        }
    }
    return always_decided != every_lane;
}

/* A constant question lets the compiler drop the work that it does not need. */
TARGET static bool NAME(run)(const triangle_run *a, const triangle_run *b, size_t count,
                             question asked, uint8_t *answers) {
    switch (asked) {
    case ASK_INTERSECTS:
        return NAME(run_for)(*a, *b, count, ASK_INTERSECTS, answers);
    case ASK_INTERIORS_MEET:
        return NAME(run_for)(*a, *b, count, ASK_INTERIORS_MEET, answers);
    default:
        return NAME(run_for)(*a, *b, count, ASK_RELATION, answers);
    }
}

#undef VECTOR
#undef HELPER
#undef IN_FLOATS
#undef ERROR_BOUND
#undef SMALLEST
#undef LARGEST
#undef NAME
#undef LANES
