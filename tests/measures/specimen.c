#include "tests/measures/specimen.h"

#include "tests/support/unit.h"

#include <stdlib.h>

static const double TURN = 6.283185307179586;

ov2_polygon *polygon_of(const ov2_vec2 *corners, size_t count) {
    ov2_polygon *polygon;
    assert_int_equal(ov2_polygon_create(corners, &count, 1, NULL, &polygon, NULL), OV2_OK);
    return polygon;
}

ov2_relation relation_of(const ov2_shape *a, const ov2_shape *b) {
    ov2_relation relation;
    assert_int_equal(ov2_relate(a, b, &relation), OV2_OK);
    return relation;
}

static void fill_star(rng *random, ov2_vec2 *corners, size_t count, double inner, double outer) {
    for (size_t i = 0; i < count; i++) {
        double angle = TURN * (double)i / (double)count, radius = random_real(random, inner, outer);
        corners[i] = (ov2_vec2){radius * cos(angle), radius * sin(angle)};
    }
}

ov2_polygon *draw_star(rng *random, size_t count, double depth) {
    ov2_vec2 *corners = calloc(count, sizeof *corners);
    fill_star(random, corners, count, 1 - depth, 1);
    ov2_polygon *star = polygon_of(corners, count);
    free(corners);
    return star;
}

static void add_ring(specimen *made, const ov2_vec2 *corners, size_t count, ov2_vec2 at,
                     double degrees) {
    double c = cos(degrees * TURN / 360), s = sin(degrees * TURN / 360);
    for (size_t i = 0; i < 2 * count; i++) {
        ov2_vec2 corner = corners[(i + 1) / 2 % count];
        made->edges[made->edge_count + i / 2][i % 2] =
            (ov2_vec2){at.x + c * corner.x - s * corner.y, at.y + s * corner.x + c * corner.y};
    }
    made->edge_count += count;
}

static void draw_polygon(rng *random, bool lattice, ov2_vec2 at, double degrees, specimen *made) {
    static const ov2_vec2 cup[] = {{-1.5, -1},  {1.5, -1},    {1.5, 1},  {0.5, 1},
                                   {0.5, -0.5}, {-0.5, -0.5}, {-0.5, 1}, {-1.5, 1}};
    ov2_vec2 corners[48];
    int form = lattice ? -1 : random_int(random, 0, 2);
    size_t sizes[2] = {lattice ? COUNT_OF(cup) : (size_t)random_int(random, 6, 40), 5};
    for (size_t i = 0; i < COUNT_OF(cup); i++) {
        corners[i] = cup[i];
    }
    if (!lattice) {
        fill_star(random, corners, sizes[0], (double[]){1.5, 0.3, 1.2}[form], 1.5);
    }
    fill_star(random, corners + sizes[0], sizes[1], 0.5, 1);
    assert_int_equal(
        ov2_polygon_create(corners, sizes, 1 + (form == 2), NULL, &made->polygon, NULL), OV2_OK);
    made->shape = ov2_polygon_at(made->polygon, at, degrees);
    made->convex = form == 0;
    add_ring(made, corners, sizes[0], at, degrees);
    add_ring(made, corners + sizes[0], form == 2 ? sizes[1] : 0, at, degrees);
}

static double draw_number(rng *random, double low, double high, bool lattice) {
    double value = random_real(random, low, high);
    return lattice ? ceil(2 * value) / 2 : value;
}

/* A quarter of the rim's corners go round each corner of the core. */
static void add_rounded_ring(specimen *made, ov2_vec2 core, double radius, ov2_vec2 at,
                             double degrees) {
    enum {
        QUARTER = RIM_EDGES / 4
    };
    ov2_vec2 corners[RIM_EDGES];
    for (int i = 0; i < RIM_EDGES; i++) {
        int quarter = i / QUARTER;
        double angle = TURN / 4 * (quarter + i % QUARTER / (QUARTER - 1.0));
        corners[i] = (ov2_vec2){(quarter % 3 ? -core.x : core.x) + radius * cos(angle),
                                (quarter < 2 ? core.y : -core.y) + radius * sin(angle)};
    }
    made->rim_error = radius * (1 - cos(TURN / 8 / (QUARTER - 1)));
    add_ring(made, corners, RIM_EDGES, at, degrees);
}

void draw_specimen(rng *random, ov2_shape_kind kind, double spread, bool lattice, specimen *made) {
    ov2_vec2 at = {draw_number(random, -spread, spread, lattice),
                   draw_number(random, -spread, spread, lattice)};
    ov2_vec2 size = {draw_number(random, 0.01, 1.5, lattice),
                     draw_number(random, 0.01, 1.5, lattice)};
    double degrees = lattice ? 90 * random_int(random, 0, 3) : random_real(random, -400, 400);
    ov2_vec2 corners[RIM_EDGES] = {{-size.x, -size.y}, {size.x, -size.y}, size, {-size.x, size.y}};
    made->polygon = NULL;
    made->convex = true;
    made->rim_error = 0;
    made->edge_count = 0;
    if (kind <= OV2_TRIANGLE) {
        made->shape = (ov2_shape){.kind = kind};
        for (int i = 0; i < (int)kind; i++) {
            made->shape.as.corners[i] = (ov2_vec2){at.x + draw_number(random, -1.5, 1, lattice),
                                                   at.y + draw_number(random, -1.5, 1, lattice)};
        }
        add_ring(made, made->shape.as.corners, kind, (ov2_vec2){0, 0}, 0);
    } else if (kind == OV2_BOX) {
        made->shape = ov2_box(at, 2 * size.x, 2 * size.y, degrees);
        add_ring(made, corners, 4, at, degrees);
    } else if (kind == OV2_POLYGON) {
        draw_polygon(random, lattice, at, degrees, made);
    } else if (kind == OV2_CAPSULE) {
        ov2_vec2 half = {draw_number(random, -1, 1, lattice), draw_number(random, -1, 1, lattice)};
        double radius = draw_number(random, 0.01, 1, lattice);
        made->shape = ov2_capsule((ov2_vec2){at.x - half.x, at.y - half.y},
                                  (ov2_vec2){at.x + half.x, at.y + half.y}, radius);
        add_rounded_ring(made, (ov2_vec2){hypot(half.x, half.y), 0}, radius, at,
                         atan2(half.y, half.x) * 360 / TURN);
    } else if (kind == OV2_ROUNDED_BOX) {
        double radius = draw_number(random, 0, 0.7, lattice);
        made->shape = ov2_rounded_box(at, 2 * size.x, 2 * size.y, radius, degrees);
        radius = fmin(radius, fmin(size.x, size.y));
        add_rounded_ring(made, (ov2_vec2){size.x - radius, size.y - radius}, radius, at, degrees);
    } else {
        size.y = kind == OV2_CIRCLE ? size.x : size.y;
        made->shape =
            kind == OV2_CIRCLE ? ov2_circle(at, size.x) : ov2_ellipse(at, size.x, size.y, degrees);
        for (size_t i = 0; i < RIM_EDGES; i++) {
            double angle = TURN * (double)i / RIM_EDGES;
            corners[i] = (ov2_vec2){size.x * cos(angle), size.y * sin(angle)};
        }
        made->rim_error = fmax(size.x, size.y) * (1 - cos(TURN / RIM_EDGES / 2));
        add_ring(made, corners, RIM_EDGES, at, degrees);
    }
}

double gap_to_edge(ov2_vec2 point, const ov2_vec2 edge[2]) {
    double x = edge[1].x - edge[0].x, y = edge[1].y - edge[0].y;
    double dx = point.x - edge[0].x, dy = point.y - edge[0].y, along = dx * x + dy * y;
    if (along > 0 && along < x * x + y * y) {
        return fabs(dx * y - dy * x) / sqrt(x * x + y * y);
    }
    return along <= 0 ? sqrt(dx * dx + dy * dy) : sqrt((dx - x) * (dx - x) + (dy - y) * (dy - y));
}

bool is_near(const ov2_shape *shape, ov2_vec2 point, double tolerance) {
    ov2_shape disc = ov2_circle(point, tolerance);
    return relation_of(shape, &disc) != OV2_DISJOINT;
}
