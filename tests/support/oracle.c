#include "tests/support/oracle.h"

#include <gmp.h>

enum {
    MOST = 16
};

typedef struct exact_point {
    mpq_t x, y;
} exact_point;

typedef struct ring {
    exact_point at[MOST];
    int count;
} ring;

/* a x + b y + c >= 0 */
typedef struct half_plane {
    mpq_t a, b, c;
    bool bounds_interior; /* else it only keeps a flat shape on its line */
} half_plane;

typedef struct region {
    ring corners;
    half_plane planes[4];
    int plane_count;
} region;

/* Kept from call to call, which saves most of the time. */
static struct {
    bool ready;
    region shapes[2];
    ring rings[2];
    exact_point middle;
    mpq_t s, t, u, v;
} scratch;

static void init_ring(ring *points) {
    for (int i = 0; i < MOST; i++) {
        mpq_inits(points->at[i].x, points->at[i].y, NULL);
    }
}

static void prepare(void) {
    for (int k = 0; k < 2 && !scratch.ready; k++) {
        init_ring(&scratch.rings[k]);
        init_ring(&scratch.shapes[k].corners);
        for (half_plane *plane = scratch.shapes[k].planes; plane < scratch.shapes[k].planes + 4;
             plane++) {
            mpq_inits(plane->a, plane->b, plane->c, NULL);
        }
    }
    if (!scratch.ready) {
        mpq_inits(scratch.s, scratch.t, scratch.u, scratch.v, scratch.middle.x, scratch.middle.y,
                  NULL);
    }
    scratch.ready = true;
}

static void push(ring *points, const exact_point *point) {
    mpq_set(points->at[points->count].x, point->x);
    mpq_set(points->at[points->count++].y, point->y);
}

static bool same(const exact_point *a, const exact_point *b) {
    return mpq_equal(a->x, b->x) && mpq_equal(a->y, b->y);
}

static void evaluate(mpq_t result, const half_plane *plane, const exact_point *point) {
    mpq_mul(result, plane->a, point->x);
    mpq_mul(scratch.v, plane->b, point->y);
    mpq_add(result, result, scratch.v);
    mpq_add(result, result, plane->c);
}

static int side(const half_plane *plane, const exact_point *point) {
    evaluate(scratch.u, plane, point);
    return mpq_sgn(scratch.u);
}

/* Leaves twice the signed area in scratch.s. */
static int turn(const exact_point *a, const exact_point *b, const exact_point *c) {
    mpq_sub(scratch.s, b->x, a->x);
    mpq_sub(scratch.t, c->y, a->y);
    mpq_mul(scratch.s, scratch.s, scratch.t);
    mpq_sub(scratch.t, b->y, a->y);
    mpq_sub(scratch.u, c->x, a->x);
    mpq_mul(scratch.t, scratch.t, scratch.u);
    mpq_sub(scratch.s, scratch.s, scratch.t);
    return mpq_sgn(scratch.s);
}

static bool lies_between(const exact_point *a, const exact_point *b, const exact_point *c) {
    int x_before = mpq_cmp(a->x, b->x), x_after = mpq_cmp(b->x, c->x);
    int y_before = mpq_cmp(a->y, b->y), y_after = mpq_cmp(b->y, c->y);
    return turn(a, b, c) == 0 &&
           ((x_before <= 0 && x_after <= 0) || (x_before >= 0 && x_after >= 0)) &&
           ((y_before <= 0 && y_after <= 0) || (y_before >= 0 && y_after >= 0));
}

static void keep_extremes(ring *points) {
    for (int i = 0; i < points->count && points->count > 1; i++) {
        int n = points->count;
        const exact_point *before = &points->at[(i + n - 1) % n], *after = &points->at[(i + 1) % n];
        if (same(&points->at[i], after) || lies_between(before, &points->at[i], after)) {
            for (int k = i; k + 1 < n; k++) {
                mpq_swap(points->at[k].x, points->at[k + 1].x);
                mpq_swap(points->at[k].y, points->at[k + 1].y);
            }
            points->count--;
            i = -1;
        }
    }
}

/* Through a point, facing (scratch.s, scratch.t). */
static void add_plane(region *shape, const exact_point *through, bool bounds_interior) {
    half_plane *plane = &shape->planes[shape->plane_count++];
    mpq_set(plane->a, scratch.s);
    mpq_set(plane->b, scratch.t);
    mpq_set_si(plane->c, 0, 1);
    evaluate(scratch.u, plane, through);
    mpq_neg(plane->c, scratch.u);
    plane->bounds_interior = bounds_interior;
}

static void turn_left(void) {
    mpq_swap(scratch.s, scratch.t);
    mpq_neg(scratch.s, scratch.s);
}

static void face_along(const exact_point *from, const exact_point *to) {
    mpq_sub(scratch.s, to->x, from->x);
    mpq_sub(scratch.t, to->y, from->y);
}

static void load(region *out, const ov2_shape *shape) {
    exact_point *at = out->corners.at;
    out->corners.count = (int)shape->kind;
    for (int i = 0; i < out->corners.count; i++) {
        mpq_set_d(at[i].x, shape->as.corners[i].x);
        mpq_set_d(at[i].y, shape->as.corners[i].y);
    }
    keep_extremes(&out->corners);
    int count = out->corners.count;
    out->plane_count = 0;
    if (count == 3) {
        bool clockwise = turn(&at[0], &at[1], &at[2]) < 0;
        for (int i = 0; i < 3; i++) {
            face_along(&at[(i + clockwise) % 3], &at[(i + !clockwise) % 3]);
            turn_left();
            add_plane(out, &at[i], true);
        }
        return;
    }
    mpq_set_si(scratch.s, 1, 1);
    mpq_set_si(scratch.t, 0, 1);
    if (count == 2) {
        face_along(&at[0], &at[1]);
    }
    for (int i = 0; i < 4; i++) {
        add_plane(out, &at[i == 2 ? count - 1 : 0], count == 2 && i % 2 == 0);
        turn_left();
    }
}

static void clip(const ring *whole, const half_plane *plane, ring *part) {
    part->count = 0;
    for (int i = 0; i < whole->count; i++) {
        const exact_point *from = &whole->at[i], *to = &whole->at[(i + 1) % whole->count];
        evaluate(scratch.s, plane, from);
        evaluate(scratch.t, plane, to);
        if (mpq_sgn(scratch.s) >= 0) {
            push(part, from);
        }
        if (mpq_sgn(scratch.s) * mpq_sgn(scratch.t) < 0) {
            exact_point *crossing = &part->at[part->count++];
            mpq_sub(scratch.t, scratch.s, scratch.t);
            mpq_div(scratch.u, scratch.s, scratch.t);
            face_along(from, to);
            mpq_mul(scratch.s, scratch.s, scratch.u);
            mpq_mul(scratch.t, scratch.t, scratch.u);
            mpq_add(crossing->x, from->x, scratch.s);
            mpq_add(crossing->y, from->y, scratch.t);
        }
    }
}

static ring *intersect(const ov2_shape *a, const ov2_shape *b) {
    prepare();
    load(&scratch.shapes[0], a);
    load(&scratch.shapes[1], b);
    ring *common = &scratch.shapes[0].corners;
    for (int i = 0; i < scratch.shapes[1].plane_count; i++) {
        clip(common, &scratch.shapes[1].planes[i], &scratch.rings[i % 2]);
        common = &scratch.rings[i % 2];
    }
    return common;
}

static bool holds(const region *shape, const exact_point *point, bool inside) {
    for (int i = 0; i < shape->plane_count; i++) {
        if (side(&shape->planes[i], point) < (inside && shape->planes[i].bounds_interior)) {
            return false;
        }
    }
    return true;
}

static bool covers(const region *a, const region *b) {
    for (int i = 0; i < b->corners.count; i++) {
        if (!holds(a, &b->corners.at[i], false)) {
            return false;
        }
    }
    return true;
}

/* If the interiors of convex sets meet, the middle of what they share is in both. */
ov2_relation oracle_relate(const ov2_shape *a, const ov2_shape *b) {
    const ring *common = intersect(a, b);
    if (common->count == 0) {
        return OV2_DISJOINT;
    }
    exact_point *middle = &scratch.middle;
    mpq_set_si(middle->x, 0, 1);
    mpq_set_si(middle->y, 0, 1);
    for (int i = 0; i < common->count; i++) {
        mpq_add(middle->x, middle->x, common->at[i].x);
        mpq_add(middle->y, middle->y, common->at[i].y);
    }
    mpq_set_si(scratch.s, common->count, 1);
    mpq_div(middle->x, middle->x, scratch.s);
    mpq_div(middle->y, middle->y, scratch.s);
    const region *first = &scratch.shapes[0], *second = &scratch.shapes[1];
    if (!holds(first, middle, true) || !holds(second, middle, true)) {
        return OV2_TOUCHING;
    }
    if (covers(first, second)) {
        return covers(second, first) ? OV2_EQUAL : OV2_CONTAINS;
    }
    return covers(second, first) ? OV2_WITHIN : OV2_OVERLAPPING;
}

ov2_intersection oracle_intersection(const ov2_shape *a, const ov2_shape *b) {
    ring *common = intersect(a, b);
    keep_extremes(common);
    ov2_intersection result = {.count = (size_t)common->count};
    mpq_set_si(scratch.v, 0, 1);
    for (int i = 0; i < common->count; i++) {
        result.corners[i] = (ov2_vec2){mpq_get_d(common->at[i].x), mpq_get_d(common->at[i].y)};
        turn(&common->at[0], &common->at[i], &common->at[(i + 1) % common->count]);
        mpq_add(scratch.v, scratch.v, scratch.s);
    }
    mpq_abs(scratch.v, scratch.v);
    result.area = mpq_get_d(scratch.v) / 2;
    return result;
}

int oracle_orient(ov2_vec2 from, ov2_vec2 to, ov2_vec2 point) {
    prepare();
    exact_point *at = scratch.rings[0].at;
    const ov2_vec2 given[3] = {from, to, point};
    for (int i = 0; i < 3; i++) {
        mpq_set_d(at[i].x, given[i].x);
        mpq_set_d(at[i].y, given[i].y);
    }
    return turn(&at[0], &at[1], &at[2]);
}
