/* Every test is made as if in the plane where the oval is the unit circle. A vector p is there
 * (p x v, u x p) / (u x v); multiplying the divisor out leaves a polynomial. */
#include "shapes/oval.h"

#include "shapes/simplex.h"

#define NO_INLINE static __attribute__((noinline))

static span vector_span(ov2_vec2 vector) {
    return (span){{0, 0}, vector};
}

/* sum += factor * (p . q), in the oval's plane */
ALWAYS_INLINE void add_inner(const calculation *work, quantity *sum, int factor, const oval *round,
                             span p, span q, quantity scratch[2]) {
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) {
        set_cross(work, &scratch[0], p, vector_span(i ? round->v : round->u));
        set_cross(work, &scratch[1], q, vector_span(i ? round->v : round->u));
        add_product(work, sum, factor, &scratch[0], &scratch[1]);
    }
}

ALWAYS_INLINE void set_squared_cross(const calculation *work, quantity *result, span p, span q,
                                     quantity *scratch) {
    set_cross(work, scratch, p, q);
    set_product(work, result, 1, scratch, scratch);
}

/* The sign of (r x s)^2 - p . q */
ALWAYS_INLINE int compare_in(calculation *work, const oval *round, span p, span q, span r, span s) {
    quantity sum, scratch[2];
    set_squared_cross(work, &sum, r, s, scratch);
    add_inner(work, &sum, -1, round, p, q, scratch);
    return sign_in(work, &sum);
}

NO_INLINE int compare_exactly(const oval *round, const span spans[4]) {
    return compare_in(&(calculation){.exact = true}, round, spans[0], spans[1], spans[2], spans[3]);
}

ALWAYS_INLINE int compare(const oval *round, span p, span q, span r, span s) {
    calculation work = {0};
    int sign = compare_in(&work, round, p, q, r, s);
    return work.unsure ? compare_exactly(round, (span[]){p, q, r, s}) : sign;
}

int ov2_oval_reach_of_point(const oval *round, ov2_vec2 point) {
    span spoke = {round->center, point};
    return compare(round, spoke, spoke, vector_span(round->u), vector_span(round->v));
}

int ov2_oval_reach_of_line(const oval *round, ov2_vec2 through, span direction) {
    return -compare(round, direction, direction, direction, (span){through, round->center});
}

bool ov2_oval_lies_ahead(const oval *round, ov2_vec2 point, span direction) {
    const span none = {{0, 0}, {0, 0}};
    return compare(round, (span){point, round->center}, direction, none, none) < 0;
}

int ov2_oval_reach_of_edge(const oval *round, ov2_vec2 from, ov2_vec2 to) {
    if (same_point(from, to) || !ov2_oval_lies_ahead(round, from, (span){from, to})) {
        return ov2_oval_reach_of_point(round, from);
    }
    if (!ov2_oval_lies_ahead(round, to, (span){to, from})) {
        return ov2_oval_reach_of_point(round, to);
    }
    return ov2_oval_reach_of_line(round, from, (span){from, to});
}

/* The cubic c[3] x^3 + c[2] x^2 + c[1] x + c[0], whose roots say how two ovals lie. */
typedef struct pencil {
    quantity c[4];
    quantity mixed; /* the middle coefficient of the same for the ovals' shapes alone */
} pencil;

ALWAYS_INLINE void set_pencil(const calculation *work, pencil *cubic, const oval *a, const oval *b,
                              quantity scratch[2]) {
    span offset = {a->center, b->center}, u = vector_span(b->u), v = vector_span(b->v);
    set_squared_cross(work, &cubic->c[0], vector_span(a->u), vector_span(a->v), scratch);
    set_squared_cross(work, &cubic->c[3], u, v, scratch);
    set_zero(work, &cubic->mixed);
    add_inner(work, &cubic->mixed, 1, a, u, u, scratch);
    add_inner(work, &cubic->mixed, 1, a, v, v, scratch);
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) {
        quantity *middle = &cubic->c[1 + i];
        set_zero(work, middle);
        add_multiple(work, middle, 1, &cubic->c[3 * i]);
        add_multiple(work, middle, 1, &cubic->mixed);
        add_inner(work, middle, -1, i ? b : a, offset, offset, scratch);
    }
}

/* c[2]^2 - 3 c[3] c[1], or the same for the reversed cubic */
ALWAYS_INLINE void set_spread(const calculation *work, quantity *result, const pencil *cubic,
                              bool reversed) {
    const quantity *top = &cubic->c[reversed ? 0 : 3], *next = &cubic->c[reversed ? 1 : 2];
    set_product(work, result, 1, next, next);
    add_product(work, result, -3, top, &cubic->c[reversed ? 2 : 1]);
}

ALWAYS_INLINE int discriminant_sign(calculation *work, const pencil *cubic, quantity scratch[4]) {
    set_spread(work, &scratch[0], cubic, false);
    set_spread(work, &scratch[1], cubic, true);
    set_product(work, &scratch[2], 4, &scratch[0], &scratch[1]);
    set_product(work, &scratch[3], 1, &cubic->c[1], &cubic->c[2]);
    add_product(work, &scratch[3], -9, &cubic->c[0], &cubic->c[3]);
    add_product(work, &scratch[2], -1, &scratch[3], &scratch[3]);
    return sign_in(work, &scratch[2]);
}

/* For a cubic with three negative roots, and the larger oval as A (B, if reversed): whether
 * x + sqrt(y) <= sqrt(z), which compares a turning point of the cubic with a root of the shapes'.
 */
ALWAYS_INLINE bool larger_covers(calculation *work, const pencil *cubic, bool reversed,
                                 quantity scratch[4]) {
    quantity *x = &scratch[0], *y = &scratch[1], *rest = &scratch[2], *other = &scratch[3];
    set_zero(work, x);
    add_multiple(work, x, 2, &cubic->c[reversed ? 1 : 2]);
    add_multiple(work, x, -3, &cubic->mixed);
    set_product(work, y, 9, &cubic->mixed, &cubic->mixed);
    add_product(work, y, -36, &cubic->c[0], &cubic->c[3]);
    set_spread(work, other, cubic, reversed);

    /* Squared, the question is whether 2 x sqrt(y) <= rest = z - y - x^2. */
    set_product(work, rest, -1, x, x);
    add_multiple(work, rest, 4, other);
    add_multiple(work, rest, -1, y);
    bool x_negative = sign_in(work, x) < 0, rest_negative = sign_in(work, rest) < 0;
    if (x_negative != rest_negative) {
        return x_negative;
    }
    set_product(work, other, 1, x, x);
    if (x_negative) {
        set_zero(work, x);
        add_multiple(work, x, 1, other);
        add_multiple(work, x, -1, y);
        if (sign_in(work, x) >= 0) {
            return true; /* the left side was not positive, so squaring it was not needed */
        }
    }
    set_product(work, x, 1, rest, rest);
    add_product(work, x, -4, other, y);
    return x_negative ? sign_in(work, x) <= 0 : sign_in(work, x) >= 0;
}

ALWAYS_INLINE ov2_relation relate_in(calculation *work, const oval *a, const oval *b) {
    pencil cubic;
    quantity scratch[4];
    set_pencil(work, &cubic, a, b, scratch);
    int discriminant = discriminant_sign(work, &cubic, scratch);
    if (discriminant < 0) {
        return OV2_OVERLAPPING;
    }
    if (sign_in(work, &cubic.c[1]) < 0 || sign_in(work, &cubic.c[2]) < 0) {
        return discriminant > 0 ? OV2_DISJOINT : OV2_TOUCHING;
    }
    set_zero(work, scratch);
    add_multiple(work, scratch, 1, &cubic.c[0]);
    add_multiple(work, scratch, -1, &cubic.c[3]);
    int larger = sign_in(work, scratch);
    bool covers = larger_covers(work, &cubic, larger < 0, scratch);
    return relation_from_cover(covers && larger >= 0, covers && larger <= 0);
}

NO_INLINE ov2_relation relate_exactly(const oval *a, const oval *b) {
    return relate_in(&(calculation){.exact = true}, a, b);
}

NO_INLINE ov2_relation relate_ellipses(const oval *a, const oval *b) {
    calculation work = {0};
    ov2_relation relation = relate_in(&work, a, b);
    return work.unsure ? relate_exactly(a, b) : relation;
}

static bool clearly_differ(double a, double b) {
    return fabs(a - b) > 0x1p-50 * (a + b) + 0x1p-1000;
}

ov2_relation ov2_oval_relation(const oval *a, const oval *b) {
    if (!is_circle(a) || !is_circle(b)) {
        return relate_ellipses(a, b);
    }
    ov2_vec2 offset = minus(b->center, a->center);
    double apart = dot(offset, offset), sum = a->radii.x + b->radii.x;
    double excess = a->radii.x - b->radii.x;
    if (!clearly_differ(apart, sum * sum) || !clearly_differ(apart, excess * excess)) {
        return relate_exactly(a, b);
    }
    bool nested = apart < excess * excess;
    return apart > sum * sum ? OV2_DISJOINT
                             : relation_from_cover(nested && excess > 0, nested && excess < 0);
}
