#include "tests/shapes/placing.h"

#include "tests/support/oracle.h"
#include "tests/support/polygon_oracle.h"

#include <math.h>
#include <stdlib.h>

static bool lies_on(ov2_vec2 from, ov2_vec2 to, ov2_vec2 point) {
    return compare_points(&from, &point) * compare_points(&point, &to) >= 0 &&
           point.y >= fmin(from.y, to.y) && point.y <= fmax(from.y, to.y) &&
           (compare_points(&from, &point) == 0 || compare_points(&point, &to) == 0 ||
            oracle_orient(from, to, point) == 0);
}

/* The corner that comes next after `from` on the way to `to`. */
static ov2_vec2 next_stop(const rings *outline, ov2_vec2 from, ov2_vec2 to) {
    for (size_t i = 0; i < outline->corner_count; i++) {
        ov2_vec2 corner = outline->corners[i];
        to = compare_points(&from, &corner) != 0 && lies_on(from, to, corner) ? corner : to;
    }
    return to;
}

static rings with_corners_at_touches(const rings *given) {
    rings cut = {0};
    ov2_vec2 *stops = resized(NULL, 2 * given->corner_count, sizeof *stops);
    for (size_t ring = 0, corner = 0; ring < given->count; ring++) {
        size_t count = 0;
        for (size_t end = corner + given->sizes[ring]; corner < end; corner++) {
            ov2_vec2 at = given->corners[corner], to = given->corners[next_corner(given, corner)];
            for (; compare_points(&at, &to) != 0; at = next_stop(given, at, to)) {
                stops[count++] = at;
            }
        }
        add_ring(&cut, stops, count);
    }
    free(stops);
    return cut;
}

static size_t count_contacts(const rings *outline) {
    size_t contacts = 0;
    for (size_t edge = 0; edge < outline->corner_count; edge++) {
        ov2_vec2 from = outline->corners[edge], to = outline->corners[next_corner(outline, edge)];
        for (size_t i = 0; i < outline->corner_count; i++) {
            contacts += lies_on(from, to, outline->corners[i]);
        }
    }
    return contacts;
}

static bool keeps_its_form(const rings *before, const rings *after) {
    for (size_t ring = 0, first = 0; ring < before->count; first += before->sizes[ring++]) {
        if (oracle_winding(before->corners + first, before->sizes[ring]) !=
            oracle_winding(after->corners + first, after->sizes[ring])) {
            return false;
        }
    }
    return count_contacts(before) == count_contacts(after) && oracle_encloses_area(after);
}

bool place_polygon(const rings *outline, ov2_vec2 position, double degrees, figure *placed) {
    *placed = polygon_figure(outline, position, degrees);
    if (placed->overflows || dimension_of(placed) < 2) {
        return true;
    }
    rings cut = with_corners_at_touches(outline);
    free_rings(&placed->outline);
    placed->outline = copy_rings(&cut);
    place_outline(placed, position, degrees);
    bool kept = keeps_its_form(&cut, &placed->outline);
    free_rings(&cut);
    return kept;
}
