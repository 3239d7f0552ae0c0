#include "tests/shapes/draw.h"

#include "tests/shapes/lattice.h"
#include "tests/shapes/placing.h"
#include "tests/support/polygon_oracle.h"

#include <float.h>
#include <math.h>

setting draw_setting(rng *random, family kind) {
    switch (kind) {
    case FAMILY_LAST_BIT:
        return (setting){random, kind, 0.3, 0.1, true};
    case FAMILY_ON_EDGES:
        return (setting){random, kind, 0, 1, true};
    case FAMILY_FAR_OFF:
        return (setting){random, kind, 0x1.8p52, 1, false};
    case FAMILY_HUGE:
        return (setting){random, kind, 0, 0x1p1021, random_int(random, 0, 1)};
    case FAMILY_SUBNORMAL:
        return (setting){random, kind, 0, DBL_TRUE_MIN, false};
    case FAMILY_ANY_SCALE: {
        double unit = ldexp(1, random_int(random, -1074, 1020));
        return (setting){random, kind, 0, unit, random_int(random, 0, 1)};
    }
    default:
        return (setting){random, kind, 0, kind == FAMILY_LATTICE ? 1 : 0.25, false};
    }
}

static bool one_in(const setting *scene, int odds) {
    return random_int(scene->random, 1, odds) == 1;
}

static double finished(const setting *scene, double value) {
    value = scene->nudges ? nudged(scene->random, value, OV2_DOUBLE) : value;
    return isnan(value) ? 0 : fmax(-DBL_MAX, fmin(value, DBL_MAX));
}

static ov2_vec2 finished_point(const setting *scene, double x, double y) {
    x = finished(scene, x);
    return (ov2_vec2){x, finished(scene, y)};
}

static ov2_vec2 on_lattice(const setting *scene, ov2_vec2 steps) {
    return finished_point(scene, scene->origin + scene->unit * steps.x,
                          scene->origin + scene->unit * steps.y);
}

static bool has_lattice(const setting *scene) {
    return scene->kind != FAMILY_RANDOM && scene->kind != FAMILY_MIXED;
}

ov2_vec2 draw_point(const setting *scene) {
    if (has_lattice(scene)) {
        return on_lattice(scene, lattice_point(scene->random, one_in(scene, 2) ? 2 : 7));
    }
    ov2_vec2 point;
    draw_points(scene->random, scene->kind, OV2_DOUBLE, &point, 1);
    return point;
}

static double draw_length(const setting *scene) {
    if (has_lattice(scene)) {
        int steps = random_int(scene->random, one_in(scene, 8) ? 0 : 1, one_in(scene, 2) ? 2 : 7);
        return fabs(finished(scene, scene->unit * steps));
    }
    return fabs(draw_point(scene).x);
}

static double draw_degrees(const setting *scene) {
    return one_in(scene, 3)   ? 15 * random_int(scene->random, -24, 24)
           : one_in(scene, 4) ? random_real(scene->random, -400, 400)
                              : 90 * random_int(scene->random, -4, 4);
}

ov2_vec2 draw_boundary_point(const setting *scene, const figure *shape) {
    double share =
        one_in(scene, 3) ? random_real(scene->random, 0, 1) : random_int(scene->random, 0, 4) / 4.0;
    if (is_oval(shape)) {
        const oval *rim = &shape->rim;
        double c = (1 - share * share) / (1 + share * share), s = 2 * share / (1 + share * share);
        c = one_in(scene, 2) ? c : -c;
        s = one_in(scene, 2) ? s : -s;
        return finished_point(scene, rim->center.x + (c * rim->u.x + s * rim->v.x),
                              rim->center.y + (c * rim->u.y + s * rim->v.y));
    }
    const rings *outline = &shape->outline;
    size_t corner = (size_t)random_int(scene->random, 0, (int)outline->corner_count - 1);
    ov2_vec2 a = outline->corners[corner], b = outline->corners[next_corner(outline, corner)];
    ov2_vec2 out = {0, 0};
    if (shape->radius > 0) {
        /* Square to the edge; or from a corner, along the slant of a 3-4-5 triangle. */
        long double dx = (long double)b.x - a.x, dy = (long double)b.y - a.y;
        long double length = hypotl(dx, dy), turn = share == 0 ? 0.6L : 0,
                    rest = turn > 0 ? 0.8L : 1;
        dx = length > 0 ? dx / length : 1;
        dy = length > 0 ? dy / length : 0;
        out = (ov2_vec2){(double)(shape->radius * (rest * dy - turn * dx)),
                         (double)(shape->radius * (-rest * dx - turn * dy))};
    }
    return finished_point(scene, a.x + share * (b.x - a.x) + out.x,
                          a.y + share * (b.y - a.y) + out.y);
}

static ov2_vec2 draw_corner(const setting *scene, const figure *other) {
    return other && !one_in(scene, 4) ? draw_boundary_point(scene, other) : draw_point(scene);
}

/* From a point to the other figure's rim along the ray through its centre, or to the line of one of
 * its edges, or to one of its corners: a circle of this radius all but touches. */
static double reach_to(const setting *scene, ov2_vec2 from, const figure *other) {
    long double reach;
    if (is_oval(other)) {
        const oval *rim = &other->rim;
        reach = hypotl((long double)from.x - rim->center.x, (long double)from.y - rim->center.y) +
                (one_in(scene, 3) ? 1 : -1) * hypotl(rim->u.x, rim->u.y);
    } else {
        size_t corner = (size_t)random_int(scene->random, 0, (int)other->outline.corner_count - 1);
        ov2_vec2 a = other->outline.corners[corner];
        ov2_vec2 b = other->outline.corners[next_corner(&other->outline, corner)];
        long double x = (long double)from.x - a.x, y = (long double)from.y - a.y;
        long double dx = (long double)b.x - a.x, dy = (long double)b.y - a.y;
        reach = one_in(scene, 2) ? hypotl(x, y) : (x * dy - y * dx) / hypotl(dx, dy);
        reach += other->radius > 0 && one_in(scene, 2) ? other->radius : -other->radius;
    }
    return fabs(finished(scene, (double)fminl(fabsl(reach), DBL_MAX)));
}

rings draw_rings(const setting *scene, const figure *other) {
    if (other || !has_lattice(scene)) {
        ov2_vec2 corners[6];
        int count = random_int(scene->random, 3, 6);
        for (int i = 0; i < count; i++) {
            corners[i] = draw_corner(scene, other);
        }
        return one_ring(corners, (size_t)count);
    }
    rings outline = copy_rings(stock_polygon(scene->random));
    ov2_vec2 shift = lattice_point(scene->random, one_in(scene, 2) ? 0 : 3);
    for (size_t i = 0; i < outline.corner_count; i++) {
        ov2_vec2 *at = &outline.corners[i];
        *at = on_lattice(scene, (ov2_vec2){at->x + shift.x, at->y + shift.y});
    }
    return outline;
}

static bool draw_polygon(const setting *scene, const figure *other, figure *drawn) {
    bool is_placed = !other && one_in(scene, 2);
    setting local = *scene;
    local.origin = is_placed ? 0 : scene->origin;
    rings outline = draw_rings(&local, other);
    bool usable = oracle_is_polygon(&outline);
    if (usable) {
        ov2_vec2 position = is_placed ? draw_point(scene) : (ov2_vec2){0, 0};
        if (is_placed) {
            usable = place_polygon(&outline, position, draw_degrees(scene), drawn);
        } else {
            *drawn = polygon_figure(&outline, position, 0);
        }
    }
    free_rings(&outline);
    return usable;
}

/* Its radius is often such that it all but touches the other figure, from inside or outside. */
static ov2_shape draw_rounded(const setting *scene, ov2_shape core, const figure *other) {
    bool is_box = core.kind == OV2_BOX;
    figure drawn = figure_of(core);
    double radius = draw_length(scene) / (one_in(scene, 2) ? 1 : 4);
    if (other && !drawn.overflows && !one_in(scene, 3)) {
        int corner = random_int(scene->random, 0, (int)drawn.outline.corner_count - 1);
        radius = reach_to(scene, drawn.outline.corners[corner], other);
    }
    free_figure(&drawn);
    if (!is_box) {
        return ov2_capsule(core.as.corners[0], core.as.corners[1], radius);
    }
    double rim = one_in(scene, 3) ? 0 : 2 * radius;
    return ov2_rounded_box(core.as.box.center, fmin(core.as.box.size.x + rim, DBL_MAX),
                           fmin(core.as.box.size.y + rim, DBL_MAX), radius, core.as.box.degrees);
}

static ov2_shape draw_plain_shape(const setting *scene, ov2_shape_kind kind, const figure *other) {
    if (kind == OV2_CAPSULE || kind == OV2_ROUNDED_BOX) {
        ov2_shape core = draw_plain_shape(scene, kind == OV2_CAPSULE ? OV2_SEGMENT : OV2_BOX,
                                          one_in(scene, 3) ? other : NULL);
        return draw_rounded(scene, core, other);
    }
    if (kind <= OV2_TRIANGLE) {
        ov2_vec2 corners[3];
        for (int i = 0; i < 3; i++) {
            corners[i] = draw_corner(scene, other);
        }
        return shape_of_corners(corners, (int)kind);
    }
    ov2_vec2 center = draw_point(scene);
    double x = other ? reach_to(scene, center, other) : draw_length(scene);
    double y = draw_length(scene), degrees = draw_degrees(scene);
    if (other && one_in(scene, 3)) {
        /* Small, and on a chord, so that it may lie within. */
        ov2_vec2 a = draw_boundary_point(scene, other), b = draw_boundary_point(scene, other);
        center = (ov2_vec2){a.x / 2 + b.x / 2, a.y / 2 + b.y / 2};
        x = fabs(a.x - center.x) / 4;
        y = fabs(a.y - center.y) / 4;
    }
    return kind == OV2_BOX ? ov2_box(center, fmin(2 * x, DBL_MAX), fmin(2 * y, DBL_MAX), degrees)
           : kind == OV2_CIRCLE ? ov2_circle(center, x)
                                : ov2_ellipse(center, x, y, degrees);
}

/* The other figure over again, but for any nudges, if this kind can be that. */
static bool draw_twin(const setting *scene, ov2_shape_kind kind, const figure *other,
                      figure *drawn) {
    if (kind == OV2_POLYGON && !is_oval(other) && other->radius == 0 && dimension_of(other) == 2) {
        rings outline = copy_rings(&other->outline);
        ov2_vec2 *at =
            outline.corners + random_int(scene->random, 0, (int)other->outline.corner_count - 1);
        *at = finished_point(scene, at->x, at->y);
        bool usable = oracle_is_polygon(&outline);
        if (usable) {
            *drawn = polygon_figure(&outline, (ov2_vec2){0, 0}, 0);
        }
        free_rings(&outline);
        return usable;
    }
    ov2_shape twin = other->shape;
    if (kind == OV2_ELLIPSE && twin.kind == OV2_CIRCLE) {
        double radius = twin.as.circle.radius;
        twin = ov2_ellipse(twin.as.circle.center, radius, fabs(finished(scene, radius)),
                           draw_degrees(scene));
    } else if (kind == OV2_CAPSULE && other->radius > 0 && other->outline.corner_count <= 2) {
        const rings *core = &other->outline;
        twin = ov2_capsule(core->corners[core->corner_count - 1], core->corners[0],
                           fabs(finished(scene, other->radius)));
    } else if (kind == twin.kind && kind != OV2_POLYGON) {
        twin.as.corners[0].x = finished(scene, twin.as.corners[0].x);
    } else {
        return false;
    }
    *drawn = figure_of(twin);
    return true;
}

figure draw_figure(const setting *scene, ov2_shape_kind kind, const figure *other) {
    for (;;) {
        figure drawn = {0};
        const figure *guide = one_in(scene, 2) ? other : NULL;
        bool usable = guide && one_in(scene, 5) && draw_twin(scene, kind, guide, &drawn);
        if (!usable && kind == OV2_POLYGON) {
            usable = draw_polygon(scene, one_in(scene, 2) ? guide : NULL, &drawn);
        } else if (!usable) {
            drawn = figure_of(draw_plain_shape(scene, kind, guide));
            usable = true;
        }
        if (usable && !drawn.overflows) {
            return drawn;
        }
        free_figure(&drawn);
    }
}
