#include "measures/curves.h"

enum {
    SEGMENT_TERMS = 9,  /* with a half chord of at most 1/8, each term gains 6 bits */
    ROOT_HALVINGS = 44, /* an error in a crossing's place comes into an area squared, or nearly */
    QUARTIC = 4
};

/* Between the unit circle and its chord from p to q, the shorter way round. The library's own
 * series, since asin differs between platforms. */
static double circular_segment_area(ov2_vec2 p, ov2_vec2 q) {
    double sine = length_of(minus(p, q)) / 2, cosine = length_of(plus(p, q)) / 2;
    double area = 0, copies = 1;
    for (; sine > 0.125; copies *= 2) {
        area += copies * sine * (1 - cosine);
        cosine = sqrt((1 + cosine) / 2);
        sine /= 2 * cosine;
    }
    double term = 2 * copies * sine * sine * sine;
    for (int k = 0; k < SEGMENT_TERMS; k++) {
        area += term / (2 * k + 3);
        term *= sine * sine * (2 * k + 1) / (2 * k + 2);
    }
    return area;
}

static ov2_vec2 on_unit_circle(const curve *one, double x) {
    double across = lesser(greater((x - one->through.x) / one->reach, -1), 1);
    return (ov2_vec2){across, sqrt((1 - across) * (1 + across))};
}

static double line_height(const curve *one, double x) {
    return one->through.y + one->slope * (x - one->through.x);
}

double ov2_area_under(const curve *one, double from, double to) {
    double area = (to - from) * (line_height(one, from) + line_height(one, to)) / 2;
    if (one->bulge != 0) {
        ov2_vec2 p = on_unit_circle(one, from), q = on_unit_circle(one, to);
        area +=
            one->bulge * ((to - from) * (p.y + q.y) / 2 + one->reach * circular_segment_area(p, q));
    }
    return area;
}

/* The lowest power comes first. */
typedef struct polynomial {
    double terms[QUARTIC + 1];
} polynomial;

static double value_at(const polynomial *p, double t) {
    return (((p->terms[4] * t + p->terms[3]) * t + p->terms[2]) * t + p->terms[1]) * t +
           p->terms[0];
}

static polynomial minus_polynomial(polynomial a, polynomial b, double times) {
    for (int i = 0; i <= QUARTIC; i++) {
        a.terms[i] -= times * b.terms[i];
    }
    return a;
}

static polynomial product_of_quadratics(polynomial a, polynomial b) {
    polynomial product = {{0}};
    for (int i = 0; i < 9; i++) {
        product.terms[i / 3 + i % 3] += a.terms[i / 3] * b.terms[i % 3];
    }
    return product;
}

/* Lists in order, from -1 to 1, the roots of a polynomial and of all its derivatives. So a double
 * root, at which the sign does not change, is among them. */
static int roots_and_turns(const polynomial *p, int degree, double *roots) {
    if (degree == 0) {
        return 0;
    }
    polynomial slope = {{p->terms[1], 2 * p->terms[2], 3 * p->terms[3], 4 * p->terms[4]}};
    double turns[MOST_CURVE_CUTS];
    int turn_count = roots_and_turns(&slope, degree - 1, turns), count = 0;
    for (int i = 0, own = 0; i <= turn_count; i++) {
        double low = i ? turns[i - 1] : -1, high = i < turn_count ? turns[i] : 1;
        bool rises = value_at(p, low) < 0;
        if (rises != (value_at(p, high) < 0) && own++ < degree) {
            for (int step = 0; step < ROOT_HALVINGS; step++) {
                double middle = (low + high) / 2;
                *((value_at(p, middle) < 0) == rises ? &low : &high) = middle;
            }
            roots[count++] = low;
        }
        if (i < turn_count) {
            roots[count++] = turns[i];
        }
    }
    return count;
}

/* The square of the curve's height above its line, at middle + t * half. */
static polynomial squared_bulge(const curve *one, double middle, double half, double scale) {
    if (one->bulge == 0) {
        return (polynomial){{0}};
    }
    double at = (middle - one->through.x) / one->reach, rate = half / one->reach;
    double height = (one->bulge / scale) * (one->bulge / scale);
    return (polynomial){
        {height * (1 - at) * (1 + at), -2 * height * at * rate, -height * rate * rate}};
}

int ov2_curve_cuts(const curve *a, const curve *b, double from, double to,
                   double cuts[MOST_CURVE_CUTS]) {
    double first = line_height(a, from) - line_height(b, from);
    double last = line_height(a, to) - line_height(b, to), scale = fabs(a->bulge) + fabs(b->bulge);
    if (lesser(first, last) >= scale || greater(first, last) <= -scale) {
        return 0;
    }
    if (scale == 0) {
        cuts[0] = from + (to - from) * (first / (first - last));
        return 1;
    }
    /* Only where the lines are within twice the bulges of each other. Otherwise the roots of two
     * thin ellipses would be too close to tell apart. */
    scale *= 2;
    double rate = (last - first) / (to - from);
    double near_first = lesser(greater(first, -scale), scale);
    double near_last = lesser(greater(last, -scale), scale);
    from += near_first == first ? 0 : (near_first - first) / rate;
    to += near_last == last ? 0 : (near_last - last) / rate;
    double middle = (from + to) / 2, half = (to - from) / 2;
    polynomial gap = {
        {(near_first + near_last) / (2 * scale), (near_last - near_first) / (2 * scale)}};
    polynomial p = squared_bulge(a, middle, half, scale), q = squared_bulge(b, middle, half, scale);
    /* gap + sqrt(p) = sqrt(q), with either sign for each root, squared until none is left. */
    polynomial squared = product_of_quadratics(gap, gap);
    polynomial crossing = minus_polynomial(squared, minus_polynomial(p, q, -1), 1);
    bool both_round = a->bulge != 0 && b->bulge != 0;
    if (both_round) {
        polynomial difference = minus_polynomial(p, q, 1);
        polynomial rest = minus_polynomial(squared, minus_polynomial(p, q, -1), 2);
        crossing = minus_polynomial(product_of_quadratics(difference, difference),
                                    product_of_quadratics(squared, rest), -1);
    }
    int count = roots_and_turns(&crossing, both_round ? QUARTIC : 2, cuts);
    for (int i = 0; i < count; i++) {
        cuts[i] = middle + half * cuts[i];
    }
    return count;
}
