/* What the search needs to find the triangles that may contest one: its AABB, and the axis
 * directions that it faces. */
#include "audit/surface.h"

/* A triangle goes with the axis nearest its normal, and with any other so near that the normal of
 * one that contests it may be nearest to that one. Triangles at right angles are then never even
 * looked at. */
static uint8_t directions_of(const surface *placed, const placed_triangle *one) {
    const double *normal = one->normal.at;
    double largest = greater(greater(fabs(normal[0]), fabs(normal[1])), fabs(normal[2]));
    double slack = 1.5 * (placed->max_chord + tilt_of(placed, one));
    unsigned directions = 0;
    for (int axis = 0; axis < 3; axis++) {
        bool near = fabs(normal[axis]) >= largest - slack;
        directions |= near ? direction_bit(axis, normal[axis] < 0) : 0;
    }
    return (uint8_t)directions;
}

/* Two triangles that contest are apart along one of their normals, which differ by no more than the
 * chord, so the two boxes, each grown by its gap, share all that a contested region spans.
 *
 * That region is wider than the least width, or is half the smaller triangle; and half of a
 * triangle's area spans at least 1 - sqrt(1/2) of it in any direction. Where either way it would
 * span over two margins, the box can lose one from each side, which parts it from its mere
 * neighbours. Any other box gains one, to make up for what the other's may have lost. A small
 * triangle loses less, so as to keep its shallow overlaps. */
static aabb contest_aabb(const surface *placed, const placed_triangle *one, double margin) {
    aabb box;
    double loss = lesser(margin, least_depth_of(placed, one) / 2);
    for (int axis = 0; axis < 3; axis++) {
        ov2_vec2 span = span_of_triangle(one, axis);
        double lean = fabs(one->normal.at[axis]) + placed->max_chord;
        double rounding = 0x1p-42 * greater(-span.x, span.y) + DBL_MIN;
        bool thick = (lean < 0.75) & (0.28 * (span.y - span.x) > 2 * margin);
        double reach = one->gap * lean + rounding + (thick ? -loss : margin);
        box.low[axis] = round_down(span.x - reach);
        box.high[axis] = round_up(span.y + reach);
    }
    return box;
}

void ov2_set_contest_bounds(const surface *whole, size_t start, size_t end) {
    const surface placed = *whole;
    /* With a lean under 0.75, a region spans over 0.66 of its width. The margin need only outdo
     * rounding and tilt, and more would swell the boxes that gain it. */
    double margin = lesser(0.3 * placed.min_width, placed.widest_gap / 3);
    for (size_t i = start; i < end; i++) {
        placed_triangle *one = &placed.triangles[i];
        one->gap = lesser(greater(one->gap, placed.least_gap), placed.widest_gap);
        placed.directions[i] = one->area > 0 ? directions_of(&placed, one) : 0;
        placed.boxes[i] = contest_aabb(&placed, one, margin);
    }
}
