/* Triangles that are too thin to check: rounding could have turned them any way. */
#include "audit/surface.h"

/* Of the surface. Ordinary meshes have a few slivers, which deserve no warning. */
static const double MOST_UNCHECKED = 0.01;

/* Float32 noise thins a triangle too, but far from the origin it would take whole rooms. */
static const double NOISE_SHARE_OF_WIDTH = 0.01;

static double area_as_placed(const placed_triangle *one) {
    vec3 doubled = cross3(edge_from(one, 0), edge_from(one, 1));
    return sqrt(dot3(doubled, doubled)) / 2;
}

ov2_vec2 ov2_drop_thin_triangles(const surface *placed, size_t start, size_t end) {
    double most_noise = NOISE_SHARE_OF_WIDTH * 10 * placed->usual_gap;
    ov2_vec2 areas = {0, 0};
    for (size_t i = start; i < end; i++) {
        placed_triangle *one = &placed->triangles[i];
        if (is_ground(one)) {
            continue;
        }
        areas.y += one->area;
        /* Its gap is still its noise. A least width that was given stands in for the file's step.
         */
        double rounding =
            placed->is_width_given ? one->gap * (PLACING_ERROR / NOISE) : one->rounding;
        if (one->width < greater(rounding, lesser(one->gap, most_noise))) {
            areas.x += one->area;
            one->area = 0;
        }
    }
    return areas;
}

bool ov2_report_thin_triangles(audit *run, const surface *placed, ov2_vec2 areas) {
    if (run->options.evidence == 0 || areas.x <= MOST_UNCHECKED * areas.y) {
        return true;
    }
    ov2_finding finding = {OV2_FINDING_TOO_THIN,
                           OV2_SEVERITY_WARNING,
                           .uv_set = OV2_NONE,
                           .area = areas.x,
                           .low = {INFINITY, INFINITY, INFINITY},
                           .high = {-INFINITY, -INFINITY, -INFINITY},
                           .uv_group = OV2_NONE};
    key_list faces = {0};
    double largest = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < placed->count; i++) {
        const placed_triangle *one = &placed->triangles[i];
        double area = one->area > 0 ? 0 : area_as_placed(one);
        ok = keep_going(run->meter, MEDIUM_WORK) &&
             (area == 0 || PUSH_METERED(run->allocator, run->meter, &faces, one->face));
        for (int axis = 0; area > 0 && axis < 3; axis++) {
            ov2_vec2 span = span_of_triangle(one, axis);
            finding.low[axis] = lesser(finding.low[axis], span.x);
            finding.high[axis] = greater(finding.high[axis], span.y);
        }
        if (area > largest) {
            largest = area;
            vec3 sum = plus3(plus3(one->corners[0], one->corners[1]), one->corners[2]);
            memcpy(finding.place, scaled3(sum, 1.0 / 3).at, sizeof finding.place);
            memcpy(finding.normal, one->normal.at, sizeof finding.normal);
        }
    }
    ok = ok && (faces.count == 0 || ov2_add_finding(run, finding, &faces));
    ov2_release(run->allocator, faces.items);
    return ok;
}
