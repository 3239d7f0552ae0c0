#include "bench/cgal_peer.h"

#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Intersections_2/Triangle_2_Triangle_2.h>
#include <vector>

namespace {

using Triangle = CGAL::Epick::Triangle_2;

std::vector<std::pair<Triangle, Triangle>> pairs;

Triangle triangle_at(const ov2_vec2 *at) {
    return {{at[0].x, at[0].y}, {at[1].x, at[1].y}, {at[2].x, at[2].y}};
}

bool share_a_corner(const Triangle &a, const Triangle &b) {
    unsigned shared = 0;
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            shared |= static_cast<unsigned>(a[i].x() == b[j].x()) &
                      static_cast<unsigned>(a[i].y() == b[j].y());
        }
    }
    return shared != 0;
}

} // namespace

void cgal_load_pairs(const ov2_vec2 *a, const ov2_vec2 *b, size_t count) {
    pairs.clear();
    for (size_t i = 0; i < count; i++) {
        pairs.emplace_back(triangle_at(a + 3 * i), triangle_at(b + 3 * i));
    }
}

void cgal_intersect_pairs(uint8_t *answers) {
    for (const auto &pair : pairs) {
        *answers++ = CGAL::do_intersect(pair.first, pair.second);
    }
}

void cgal_intersect_unjoined_pairs(uint8_t *answers) {
    for (const auto &[a, b] : pairs) {
        *answers++ = share_a_corner(a, b) || CGAL::do_intersect(a, b);
    }
}
