#include "tests/support/figure.h"

#include "base/angle.h"
#include "tests/support/oracle.h"
#include "tests/support/polygon_oracle.h"
#include "tests/support/rounded_oracle.h"
#include "tests/support/unit.h"

#include <stdlib.h>

int compare_points(const void *first, const void *second) {
    const ov2_vec2 *a = first, *b = second;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->y > b->y) - (a->y < b->y);
}

/* Andrew's monotone chain. */
static void reduce_to_hull(rings *outline) {
    size_t count = outline->corner_count, kept = 0;
    ov2_vec2 *sorted = outline->corners, *hull = resized(NULL, 2 * count, sizeof *hull);
    qsort(sorted, count, sizeof *sorted, compare_points);
    for (int upper = 0; upper < 2; upper++) {
        for (size_t i = 0, start = kept; i < count; i++) {
            ov2_vec2 next = sorted[upper ? count - 1 - i : i];
            while (kept >= start + 2 && oracle_orient(hull[kept - 2], hull[kept - 1], next) <= 0) {
                kept--;
            }
            hull[kept++] = next;
        }
        kept -= count > 1 || upper;
    }
    kept = compare_points(&sorted[0], &sorted[count - 1]) == 0 ? 1 : kept;
    free(sorted);
    outline->corners = hull;
    outline->corner_count = outline->sizes[0] = kept;
}

void place_outline(figure *shape, ov2_vec2 position, double degrees) {
    ov2_vec2 turn = ov2_direction(degrees);
    for (size_t i = 0; i < shape->outline.corner_count; i++) {
        ov2_vec2 *at = &shape->outline.corners[i];
        *at = (ov2_vec2){position.x + (turn.x * at->x - turn.y * at->y),
                         position.y + (turn.y * at->x + turn.x * at->y)};
        shape->overflows |= !isfinite(at->x) || !isfinite(at->y);
    }
}

static void set_box(figure *shape, ov2_vec2 center, double x, double y, double degrees) {
    shape->outline = one_ring((ov2_vec2[]){{-x, -y}, {x, -y}, {x, y}, {-x, y}}, 4);
    place_outline(shape, center, degrees);
}

static void set_ellipse(figure *shape, ov2_vec2 center, ov2_vec2 radii, double degrees) {
    if (radii.x == 0 || radii.y == 0) {
        set_box(shape, center, radii.x, radii.y, degrees);
        return;
    }
    ov2_vec2 turn = ov2_direction(radii.x == radii.y ? 0 : degrees);
    shape->rim =
        (oval){center, {turn.x * radii.x, turn.y * radii.x}, {-turn.y * radii.y, turn.x * radii.y}};
}

figure figure_of(ov2_shape shape) {
    figure made = {.shape = shape};
    if (shape.kind == OV2_BOX) {
        set_box(&made, shape.as.box.center, shape.as.box.size.x / 2, shape.as.box.size.y / 2,
                shape.as.box.degrees);
    } else if (shape.kind == OV2_CIRCLE) {
        double radius = shape.as.circle.radius;
        set_ellipse(&made, shape.as.circle.center, (ov2_vec2){radius, radius}, 0);
    } else if (shape.kind == OV2_ELLIPSE) {
        set_ellipse(&made, shape.as.ellipse.center, shape.as.ellipse.radii,
                    shape.as.ellipse.degrees);
    } else if (shape.kind == OV2_CAPSULE) {
        made.outline = one_ring((ov2_vec2[]){shape.as.capsule.from, shape.as.capsule.to}, 2);
        made.radius = shape.as.capsule.radius;
    } else if (shape.kind == OV2_ROUNDED_BOX) {
        ov2_vec2 half = {shape.as.rounded_box.size.x / 2, shape.as.rounded_box.size.y / 2};
        made.radius = fmin(shape.as.rounded_box.radius, fmin(half.x, half.y));
        set_box(&made, shape.as.rounded_box.center, half.x - made.radius, half.y - made.radius,
                shape.as.rounded_box.degrees);
    } else {
        made.outline = one_ring(shape.as.corners, (size_t)shape.kind);
    }
    if (!is_oval(&made) && !made.overflows) {
        reduce_to_hull(&made.outline);
    }
    return made;
}

figure polygon_figure(const rings *outline, ov2_vec2 position, double degrees) {
    figure made = {.given = copy_rings(outline), .outline = copy_rings(outline)};
    ov2_error error;
    if (create_polygon(outline, &made.polygon, &error) != OV2_OK) {
        print_rings(outline);
        fail_msg("refused: %s", error.message);
    }
    made.shape = ov2_polygon_at(made.polygon, position, degrees);
    bool is_flat = oracle_is_flat(outline->corners, outline->corner_count);
    if (is_flat) {
        reduce_to_hull(&made.outline);
    }
    place_outline(&made, position, degrees);
    if (is_flat && !made.overflows) {
        reduce_to_hull(&made.outline); /* the ends may have been rounded together */
    }
    return made;
}

void free_figure(figure *shape) {
    ov2_polygon_free(shape->polygon);
    free_rings(&shape->given);
    free_rings(&shape->outline);
}

bool is_oval(const figure *shape) {
    return shape->outline.count == 0;
}

int dimension_of(const figure *shape) {
    size_t count = shape->outline.corner_count;
    return shape->radius == 0 && (count == 1 || count == 2) ? (int)count - 1 : 2;
}

static ov2_relation relate_by_radii(const figure *a, const figure *b) {
    if (!is_oval(b)) {
        return oracle_relate_widened((widened){&a->outline, a->radius},
                                     (widened){&b->outline, b->radius});
    }
    assert_true(b->shape.kind == OV2_CIRCLE ||
                b->shape.as.ellipse.radii.x == b->shape.as.ellipse.radii.y);
    ov2_vec2 center = b->rim.center;
    return oracle_relate_widened((widened){&a->outline, a->radius},
                                 (widened){&(rings){&center, (size_t[]){1}, 1, 1}, b->rim.u.x});
}

ov2_relation oracle_relate_figures(const figure *a, const figure *b) {
    if (a->radius > 0 || b->radius > 0) {
        return a->radius > 0 ? relate_by_radii(a, b) : converse(relate_by_radii(b, a));
    }
    if (is_oval(a)) {
        return is_oval(b) ? oracle_relate_ovals(&a->rim, &b->rim)
                          : oracle_relate_oval_to_rings(&a->rim, &b->outline);
    }
    return is_oval(b) ? converse(oracle_relate_oval_to_rings(&b->rim, &a->outline))
                      : oracle_relate_rings(&a->outline, &b->outline);
}

void print_rings(const rings *outline) {
    const ov2_vec2 *at = outline->corners;
    for (size_t ring = 0; ring < outline->count && outline->corner_count < 100; ring++) {
        print_error("  ring");
        for (size_t i = 0; i < outline->sizes[ring]; i++, at++) {
            print_error(" {%.17g, %.17g},", at->x, at->y);
        }
        print_error("\n");
    }
}

void print_figure(const figure *shape) {
    static const char *const names[] = {"point",   "segment", "triangle", "box",        "circle",
                                        "ellipse", "polygon", "capsule",  "rounded box"};
    static const int number_counts[] = {2, 4, 6, 5, 3, 5, 3, 5, 6};
    print_error("%s", names[shape->shape.kind - 1]);
    for (int i = 0; i < number_counts[shape->shape.kind - 1]; i++) {
        ov2_vec2 pair = shape->shape.as.corners[i / 2];
        print_error(" %.17g", i % 2 ? pair.y : pair.x);
    }
    print_error("\n");
    print_rings(&shape->given);
}
