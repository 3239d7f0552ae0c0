#include "tests/support/oval_oracle.h"

#include "tests/support/polygon_oracle.h"
#include "tests/support/whole.h"

typedef struct vector {
    mpz_t x, y;
} vector;

/* The map that takes an oval to a disc about (0, 0). */
typedef struct lens {
    int power;
    vector center, u, v, given;
    mpz_t radius_squared;
} lens;

static int power_dividing_oval(const oval *shape, int power) {
    return power_dividing_point(
        shape->center, power_dividing_point(shape->u, power_dividing_point(shape->v, power)));
}

static void set_vector(vector *out, ov2_vec2 value, int power) {
    set_whole(out->x, value.x, power);
    set_whole(out->y, value.y, power);
}

static void set_dot(mpz_t result, const vector *a, const vector *b) {
    mpz_mul(result, a->x, b->x);
    mpz_addmul(result, a->y, b->y);
}

static void set_cross(mpz_t result, const vector *a, const vector *b) {
    set_determinant(result, a->x, a->y, b->x, b->y);
}

static void open_lens(lens *map, const oval *shape, int power) {
    mpz_inits(map->center.x, map->center.y, map->u.x, map->u.y, map->v.x, map->v.y, map->given.x,
              map->given.y, map->radius_squared, NULL);
    map->power = power;
    set_vector(&map->center, shape->center, power);
    set_vector(&map->u, shape->u, power);
    set_vector(&map->v, shape->v, power);
    set_cross(map->radius_squared, &map->u, &map->v);
    mpz_mul(map->radius_squared, map->radius_squared, map->radius_squared);
}

static void close_lens(lens *map) {
    mpz_clears(map->center.x, map->center.y, map->u.x, map->u.y, map->v.x, map->v.y, map->given.x,
               map->given.y, map->radius_squared, NULL);
}

static void look(lens *map, ov2_vec2 value, bool is_point, vector *image) {
    set_vector(&map->given, value, map->power);
    if (is_point) {
        mpz_sub(map->given.x, map->given.x, map->center.x);
        mpz_sub(map->given.y, map->given.y, map->center.y);
    }
    set_cross(image->x, &map->given, &map->v);
    set_cross(image->y, &map->u, &map->given);
}

ov2_relation oracle_relate_oval_to_rings(const oval *a, const rings *b) {
    int power = power_dividing_oval(a, COARSEST_POWER);
    for (size_t i = 0; i < b->corner_count; i++) {
        power = power_dividing_point(b->corners[i], power);
    }
    lens map;
    vector from, to, along;
    mpz_t s, t;
    open_lens(&map, a, power);
    mpz_inits(from.x, from.y, to.x, to.y, along.x, along.y, s, t, NULL);
    bool enters = false, reaches = false, sticks_out = false;
    for (size_t i = 0; i < b->corner_count && !(enters && sticks_out); i++) {
        look(&map, b->corners[i], true, &from);
        look(&map, b->corners[next_corner(b, i)], true, &to);
        set_dot(s, &from, &from);
        int nearest = mpz_cmp(s, map.radius_squared);
        sticks_out |= nearest > 0;
        mpz_sub(along.x, to.x, from.x);
        mpz_sub(along.y, to.y, from.y);
        set_dot(s, &from, &along);
        set_dot(t, &to, &along);
        if (mpz_sgn(s) < 0 && mpz_sgn(t) > 0) {
            set_cross(s, &from, &to);
            set_dot(t, &along, &along);
            mpz_mul(s, s, s);
            mpz_submul(s, t, map.radius_squared);
            nearest = mpz_sgn(s);
        }
        enters |= nearest < 0;
        reaches |= nearest <= 0;
    }
    mpz_clears(from.x, from.y, to.x, to.y, along.x, along.y, s, t, NULL);
    close_lens(&map);
    if (enters) {
        return sticks_out ? OV2_OVERLAPPING : OV2_CONTAINS;
    }
    ov2_vec2 center = a->center;
    if (oracle_relate_rings(&(rings){&center, (size_t[]){1}, 1, 1}, b) == OV2_WITHIN) {
        return OV2_WITHIN;
    }
    return reaches ? OV2_TOUCHING : OV2_DISJOINT;
}

typedef struct quartic {
    mpz_t of[5]; /* by rising power */
} quartic;

static void open_quartic(quartic *f) {
    mpz_inits(f->of[0], f->of[1], f->of[2], f->of[3], f->of[4], NULL);
}

static void close_quartic(quartic *f) {
    mpz_clears(f->of[0], f->of[1], f->of[2], f->of[3], f->of[4], NULL);
}

/* -1 for the zero polynomial. */
static int degree_of(const quartic *f) {
    int degree = 4;
    while (degree >= 0 && mpz_sgn(f->of[degree]) == 0) {
        degree--;
    }
    return degree;
}

/* Makes F a positive multiple of minus its remainder by G. */
static void negated_remainder(quartic *f, const quartic *g, int g_degree) {
    mpz_t scale, factor;
    mpz_inits(scale, factor, NULL);
    mpz_abs(scale, g->of[g_degree]);
    for (int degree = degree_of(f); degree >= g_degree; degree--) {
        mpz_mul_si(factor, f->of[degree], mpz_sgn(g->of[g_degree]));
        for (int i = 0; i <= degree; i++) {
            mpz_mul(f->of[i], f->of[i], scale);
            if (i >= degree - g_degree) {
                mpz_submul(f->of[i], factor, g->of[i - degree + g_degree]);
            }
        }
    }
    for (int i = 0; i <= 4; i++) {
        mpz_neg(f->of[i], f->of[i]);
    }
    mpz_clears(scale, factor, NULL);
}

/* Counts the distinct real roots. Leaves F with each root repeated once less. */
static int strip_roots(quartic *f) {
    quartic next;
    open_quartic(&next);
    for (int i = 1; i <= 4; i++) {
        mpz_mul_si(next.of[i - 1], f->of[i], i);
    }
    int roots = 0;
    for (int degree = degree_of(f), lower; (lower = degree_of(&next)) >= 0; degree = lower) {
        bool changes_far_right = mpz_sgn(f->of[degree]) != mpz_sgn(next.of[lower]);
        bool changes_far_left = changes_far_right != ((degree - lower) % 2 == 1);
        roots += changes_far_left - changes_far_right;
        negated_remainder(f, &next, lower);
        for (int i = 0; i <= 4; i++) {
            mpz_swap(f->of[i], next.of[i]);
        }
    }
    close_quartic(&next);
    return roots;
}

/* Negative where the point of B's rim at t = tan(angle / 2) is inside A. */
static void set_rim_quartic(quartic *f, const oval *a, const oval *b) {
    lens map;
    vector term[3]; /* (1 + t^2) times the point is the sum of term[i] t^i */
    mpz_t product;
    open_lens(&map, a, power_dividing_oval(a, power_dividing_oval(b, COARSEST_POWER)));
    mpz_inits(term[0].x, term[0].y, term[1].x, term[1].y, term[2].x, term[2].y, product, NULL);
    look(&map, b->center, true, &term[2]);
    look(&map, b->u, false, &term[1]);
    mpz_add(term[0].x, term[2].x, term[1].x);
    mpz_add(term[0].y, term[2].y, term[1].y);
    mpz_sub(term[2].x, term[2].x, term[1].x);
    mpz_sub(term[2].y, term[2].y, term[1].y);
    look(&map, b->v, false, &term[1]);
    mpz_mul_ui(term[1].x, term[1].x, 2);
    mpz_mul_ui(term[1].y, term[1].y, 2);
    for (int i = 0; i < 3; i++) {
        for (int k = 0; k < 3; k++) {
            set_dot(product, &term[i], &term[k]);
            mpz_add(f->of[i + k], f->of[i + k], product);
            mpz_submul_ui(f->of[i + k], map.radius_squared, i != 1 && k != 1);
        }
    }
    mpz_clears(term[0].x, term[0].y, term[1].x, term[1].y, term[2].x, term[2].y, product, NULL);
    close_lens(&map);
}

ov2_relation oracle_relate_ovals(const oval *a, const oval *b) {
    quartic f;
    open_quartic(&f);
    set_rim_quartic(&f, a, b);
    int degree = degree_of(&f), sign = degree < 0 ? 0 : mpz_sgn(f.of[degree]);
    int roots = strip_roots(&f), sign_changes = roots;
    for (int weight = -1; degree_of(&f) > 0; weight = -weight) {
        sign_changes += weight * strip_roots(&f);
    }
    close_quartic(&f);
    if (sign_changes > 0) {
        return OV2_OVERLAPPING;
    }
    if (sign <= 0) {
        return sign == 0 ? OV2_EQUAL : OV2_CONTAINS;
    }
    ov2_vec2 center = a->center;
    if (oracle_relate_oval_to_rings(b, &(rings){&center, (size_t[]){1}, 1, 1}) == OV2_CONTAINS) {
        return OV2_WITHIN;
    }
    /* A missing power is a root at infinity. */
    return roots > 0 || degree < 4 ? OV2_TOUCHING : OV2_DISJOINT;
}
