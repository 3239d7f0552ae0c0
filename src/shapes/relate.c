/* The public tests on one pair of shapes. */
#include "exact/orient.h"
#include "shapes/figure.h"
#include "shapes/kernel.h"

const char *ov2_relation_name(ov2_relation relation) {
    static const char *const names[] = {"disjoint", "touching", "overlapping",
                                        "contains", "within",   "equal"};
    return (unsigned)relation <= OV2_EQUAL ? names[relation] : "unknown";
}

ov2_status ov2_orient(ov2_vec2 from, ov2_vec2 to, ov2_vec2 point, int *side) {
    if (!side) {
        return OV2_ERROR_ARGUMENT;
    }
    if (!is_finite_point(from) || !is_finite_point(to) || !is_finite_point(point)) {
        return OV2_ERROR_NOT_FINITE;
    }
    *side = orient(from, to, point);
    return OV2_OK;
}

static __attribute__((noinline)) ov2_status locate_in_figure(const ov2_shape *shape, ov2_vec2 point,
                                                             ov2_location *location) {
    figure made;
    ov2_status status = !location                 ? OV2_ERROR_ARGUMENT
                        : !is_finite_point(point) ? OV2_ERROR_NOT_FINITE
                                                  : ov2_figure(shape, &made, NULL);
    if (status == OV2_OK) {
        *location = ov2_figure_locate(&made, point);
    }
    return status;
}

/* Most points in a polygon that is not turned need only its raster. */
ov2_status ov2_locate(const ov2_shape *shape, ov2_vec2 point, ov2_location *location) {
    if (shape && shape->kind == OV2_POLYGON && shape->as.polygon.outline &&
        shape->as.polygon.degrees == 0 && location) {
        const raster *cells = &shape->as.polygon.outline->cells;
        ov2_vec2 position = shape->as.polygon.position;
        /* False for NaN and infinity, and where there is no raster. */
        if (fabs(position.x) + fabs(position.y) + fabs(point.x) + fabs(point.y) < cells->farthest) {
            uint8_t state = cells->states[cell_at(cells, minus(point, position))];
            if (!(state & CELL_HAS_EDGE)) {
                *location = (ov2_location)state;
                return OV2_OK;
            }
        }
    }
    return locate_in_figure(shape, point, location);
}

static __attribute__((noinline)) ov2_status ask_figures(const ov2_shape *a, const ov2_shape *b,
                                                        question asked, uint8_t *answer) {
    figure pair[2];
    ov2_status status = figure_pair(a, b, pair);
    if (status == OV2_OK) {
        *answer = ov2_figure_answer(&pair[0], &pair[1], asked);
    }
    return status;
}

ALWAYS_INLINE ov2_status ask(const ov2_shape *a, const ov2_shape *b, question asked,
                             uint8_t *answer) {
    if (a && b && a->kind == OV2_TRIANGLE && b->kind == OV2_TRIANGLE) {
        *answer = ov2_usable_kernel(0)->on_one_pair(a->as.corners, b->as.corners, asked);
        if (!(*answer & UNDECIDED)) {
            return OV2_OK;
        }
    }
    return ask_figures(a, b, asked, answer);
}

ALWAYS_INLINE ov2_status ask_whether(const ov2_shape *a, const ov2_shape *b, question asked,
                                     bool *yes) {
    uint8_t answer;
    ov2_status status = yes ? ask(a, b, asked, &answer) : OV2_ERROR_ARGUMENT;
    if (status == OV2_OK) {
        *yes = answer;
    }
    return status;
}

ov2_status ov2_relate(const ov2_shape *a, const ov2_shape *b, ov2_relation *relation) {
    uint8_t answer;
    ov2_status status = relation ? ask(a, b, ASK_RELATION, &answer) : OV2_ERROR_ARGUMENT;
    if (status == OV2_OK) {
        *relation = (ov2_relation)answer;
    }
    return status;
}

ov2_status ov2_intersects(const ov2_shape *a, const ov2_shape *b, bool *answer) {
    return ask_whether(a, b, ASK_INTERSECTS, answer);
}

ov2_status ov2_interiors_meet(const ov2_shape *a, const ov2_shape *b, bool *answer) {
    return ask_whether(a, b, ASK_INTERIORS_MEET, answer);
}
