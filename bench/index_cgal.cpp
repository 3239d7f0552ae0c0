#include "bench/index_peers.h"

#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Intersections_2/Triangle_2_Triangle_2.h>
#include <CGAL/box_intersection_d.h>
#include <vector>

namespace {

using Triangle = CGAL::Epick::Triangle_2;
using Box = CGAL::Box_intersection_d::Box_with_handle_d<double, 2, const Triangle *>;

std::vector<Triangle> triangles;
std::vector<Box> boxes;

// Without this, neighbours in a mesh go to rational arithmetic, which is far slower.
bool share_a_corner(const Triangle &a, const Triangle &b) {
    bool same = false;
    for (int i = 0; i < 3; i++) {
        for (int k = 0; k < 3; k++) {
            same = same || (a[i].x() == b[k].x() && a[i].y() == b[k].y());
        }
    }
    return same;
}

} // namespace

void cgal_load_triangles(const ov2_vec2 *corners, size_t count) {
    triangles.clear();
    for (const ov2_vec2 *at = corners; at < corners + 3 * count; at += 3) {
        triangles.push_back({{at[0].x, at[0].y}, {at[1].x, at[1].y}, {at[2].x, at[2].y}});
    }
}

pair_digest cgal_all_pairs(ptrdiff_t cutoff) {
    boxes.clear();
    for (const Triangle &triangle : triangles) {
        boxes.emplace_back(triangle.bbox(), &triangle);
    }
    pair_digest found = {};
    auto test = [&found](const Box &a, const Box &b) {
        if (share_a_corner(*a.handle(), *b.handle()) ||
            CGAL::do_intersect(*a.handle(), *b.handle())) {
            digest_pair(&found, a.handle() - triangles.data(), b.handle() - triangles.data());
        }
    };
    CGAL::box_self_intersection_d(boxes.begin(), boxes.end(), test, cutoff);
    return found;
}
