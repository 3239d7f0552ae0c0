/* The area that two figures share, summed over pairs of convex pieces. For each pair it is the
 * integral along x of the lower top less the higher bottom. That is continuous in every number, so
 * edges and arcs that coincide need no case of their own, as they would in clipping. */
#include "measures/shared_area.h"

#include "measures/blocker.h"
#include "measures/curves.h"
#include "overlap2d/measures.h"

#include <float.h>

/* A steeper edge is upright: it is too narrow to add to an area, and its slope may overflow. */
static const double STEEPEST = 0x1p60;

/* Reads the top or the bottom of a convex set from left to right, a curve at a time. */
typedef struct border {
    const convex_set *set;
    ov2_vec2 origin;
    double side;           /* 1 for the top, -1 for the bottom */
    uint32_t corner, last; /* the one that is reached, and the rightmost */
    uint32_t stride;       /* to the next corner */
    bool past_arc;         /* the corner's arc has been read */
    curve now;
    double left, end; /* of the set, and of the curve */
} border;

static border border_of_oval(const oval *round, ov2_vec2 origin, double side) {
    ov2_vec2 xs = {round->u.x, round->v.x}, ys = {round->u.y, round->v.y};
    ov2_vec2 center = minus(round->center, origin), way = unit(xs);
    double reach = length_of(xs), bulge = round->radii.x / reach * round->radii.y;
    return (border){.past_arc = true,
                    .now = {center, dot(way, ys) / reach, side * bulge, reach},
                    center.x - reach,
                    center.x + reach};
}

static border border_of(const convex_set *set, ov2_vec2 origin, double side) {
    if (set->round) {
        return border_of_oval(set->round, origin, side);
    }
    bool clockwise = set->place && is_mirrored(set->place);
    border made = {set, origin, side, .stride = (side < 0) != clockwise ? 1 : set->count - 1};
    double left = INFINITY, right = -INFINITY;
    for (uint32_t i = 0; i < set->count; i++) {
        double x = core_corner(set, i).x;
        made.corner = x < left ? i : made.corner;
        made.last = x > right ? i : made.last;
        left = lesser(left, x);
        right = greater(right, x);
    }
    /* An upright segment is its own left and right end, and both its sides must be passed. */
    for (uint32_t i = 0; left == right && i < set->count; i++) {
        bool outer = side * (core_corner(set, i).y - core_corner(set, made.last).y) > 0;
        made.corner = made.last = outer ? i : made.last;
    }
    made.left = made.end = left - origin.x - set->radius;
    return made;
}

/* False at the right end. */
static bool read_curve(border *self) {
    if (self->past_arc && self->corner == self->last) {
        return false;
    }
    double radius = self->set->radius;
    uint32_t next = (self->corner + self->stride) % self->set->count;
    ov2_vec2 from = minus(core_corner(self->set, self->corner), self->origin);
    ov2_vec2 to = minus(core_corner(self->set, next), self->origin), along = minus(to, from);
    ov2_vec2 out = self->corner == self->last ? (ov2_vec2){radius, 0}
                   : radius > 0 ? scaled(unit(perpendicular(along)), self->side * radius)
                                : (ov2_vec2){0, 0};
    if (!self->past_arc) {
        self->now = (curve){from, 0, self->side * radius, radius};
        self->end = from.x + out.x;
    } else {
        if (along.x * STEEPEST > fabs(along.y)) {
            self->now = (curve){plus(from, out), .slope = along.y / along.x};
            self->end = to.x + out.x;
        }
        self->corner = next;
    }
    self->past_arc = !self->past_arc;
    return true;
}

/* The curves are the two tops, then the two bottoms. Between crossings, the curve that is lower
 * has less area under it. */
static double area_between(const border borders[4], double from, double to) {
    static const int rivals[4][2] = {{0, 1}, {2, 3}, {0, 3}, {1, 2}};
    double cuts[4 * MOST_CURVE_CUTS], area = 0;
    int count = 0;
    for (int i = 0; i < 4; i++) {
        count += ov2_curve_cuts(&borders[rivals[i][0]].now, &borders[rivals[i][1]].now, from, to,
                                cuts + count);
    }
    while (from < to) {
        double next = to, under[4];
        for (int i = 0; i < count; i++) {
            next = cuts[i] > from && cuts[i] < next ? cuts[i] : next;
        }
        for (int i = 0; i < 4; i++) {
            under[i] = ov2_area_under(&borders[i].now, from, next);
        }
        area += greater(lesser(under[0], under[1]) - greater(under[2], under[3]), 0);
        from = next;
    }
    return area;
}

typedef struct area_sum {
    piece_walk base;
    ov2_vec2 origin; /* near what is shared, so that little cancels */
    double area;
} area_sum;

static bool add_shared_area(piece_walk *self, const convex_pair *pair, uint64_t number) {
    (void)number;
    area_sum *sum = (area_sum *)self;
    border borders[4] = {border_of(&pair->a, sum->origin, 1), border_of(&pair->b, sum->origin, 1),
                         border_of(&pair->a, sum->origin, -1),
                         border_of(&pair->b, sum->origin, -1)};
    for (double from = greater(borders[0].left, borders[1].left);;) {
        double to = INFINITY;
        for (int i = 0; i < 4; i++) {
            while (borders[i].end <= from) {
                if (!read_curve(&borders[i])) {
                    return true;
                }
            }
            to = lesser(to, borders[i].end);
        }
        sum->area += area_between(borders, from, to);
        from = to;
    }
}

double ov2_figure_shared_area(const figure *a, const figure *b) {
    if (!has_area(a) || !has_area(b) || !ov2_figure_answer(a, b, ASK_INTERIORS_MEET)) {
        return 0;
    }
    area_sum sum = {{.a = a, b, .visit = add_shared_area},
                    .origin = rect_center(rect_common(a->box, b->box))};
    ov2_walk_pieces(&sum.base);
    return greater(sum.area, DBL_TRUE_MIN);
}

ov2_status ov2_shared_area_of(const ov2_shape *a, const ov2_shape *b, double *area) {
    figure pair[2];
    ov2_status status = area ? measurable_pair(a, b, pair) : OV2_ERROR_ARGUMENT;
    if (status == OV2_OK) {
        *area = ov2_figure_shared_area(&pair[0], &pair[1]);
    }
    return status;
}
