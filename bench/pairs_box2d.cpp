#include "bench/pairs_box2d.h"

#include <box2d/b2_circle_shape.h>
#include <box2d/b2_collision.h>
#include <box2d/b2_distance.h>
#include <box2d/b2_polygon_shape.h>
#include <cmath>
#include <deque>
#include <vector>

namespace {

struct Pair {
    const b2Shape *a, *b; // a circle is never before a polygon
    b2Transform at_a, at_b;
    bool is_swapped;
};

// Equal shapes are shared, so that they stay in the cache.
struct Shapes {
    std::deque<b2PolygonShape> polygons;
    std::deque<b2CircleShape> circles;
    std::vector<std::pair<peer_shape, const b2Shape *>> known;

    const b2Shape *find(const peer_shape &given) {
        for (const auto &[seen, shape] : known) {
            if (seen.count == given.count && seen.radius == given.radius &&
                seen.corners[0].x == given.corners[0].x &&
                seen.corners[0].y == given.corners[0].y) {
                return shape;
            }
        }
        b2Shape *made =
            given.count == 1 ? static_cast<b2Shape *>(&circles.emplace_back()) : add_polygon(given);
        made->m_radius = static_cast<float>(given.radius);
        return known.emplace_back(given, made).second;
    }

    b2PolygonShape *add_polygon(const peer_shape &given) {
        b2Vec2 corners[b2_maxPolygonVertices];
        for (int i = 0; i < given.count; i++) {
            corners[i].Set(static_cast<float>(given.corners[i].x),
                           static_cast<float>(given.corners[i].y));
        }
        polygons.emplace_back().Set(corners, given.count);
        return &polygons.back();
    }
};

Shapes shapes;
std::vector<Pair> pairs;
std::vector<b2Manifold> manifolds;
std::vector<b2DistanceInput> inputs;
std::vector<b2SimplexCache> caches;
std::vector<b2DistanceOutput> outputs;
std::vector<b2ShapeCastInput> casts;
std::vector<float> fractions;

b2Transform transform_of(const peer_shape &given) {
    return {{static_cast<float>(given.position.x), static_cast<float>(given.position.y)},
            b2Rot(static_cast<float>(given.degrees * M_PI / 180))};
}

} // namespace

void box2d_set_pairs(const peer_shape *a, const peer_shape *b, size_t count) {
    shapes = {};
    pairs.clear();
    manifolds.resize(count);
    inputs.resize(count);
    caches.assign(count, {});
    outputs.resize(count);
    for (size_t i = 0; i < count; i++) {
        const peer_shape &first = a[i].count == 1 ? b[i] : a[i];
        const peer_shape &second = a[i].count == 1 ? a[i] : b[i];
        pairs.push_back({shapes.find(first), shapes.find(second), transform_of(first),
                         transform_of(second), a[i].count == 1});
        inputs[i].proxyA.Set(pairs[i].a, 0);
        inputs[i].proxyB.Set(pairs[i].b, 0);
        inputs[i].transformA = pairs[i].at_a;
        inputs[i].transformB = pairs[i].at_b;
        inputs[i].useRadii = first.radius + second.radius > 0;
    }
}

void box2d_collide(const void *) {
    b2Manifold *manifold = manifolds.data();
    for (const Pair &pair : pairs) {
        if (pair.b->m_type == b2Shape::e_polygon) {
            b2CollidePolygons(manifold++, static_cast<const b2PolygonShape *>(pair.a), pair.at_a,
                              static_cast<const b2PolygonShape *>(pair.b), pair.at_b);
        } else if (pair.a->m_type == b2Shape::e_polygon) {
            b2CollidePolygonAndCircle(manifold++, static_cast<const b2PolygonShape *>(pair.a),
                                      pair.at_a, static_cast<const b2CircleShape *>(pair.b),
                                      pair.at_b);
        } else {
            b2CollideCircles(manifold++, static_cast<const b2CircleShape *>(pair.a), pair.at_a,
                             static_cast<const b2CircleShape *>(pair.b), pair.at_b);
        }
    }
}

void box2d_cold_distances(const void *) {
    for (size_t i = 0; i < inputs.size(); i++) {
        b2SimplexCache cache;
        cache.count = 0;
        b2Distance(&outputs[i], &cache, &inputs[i]);
    }
}

void box2d_warm_distances(const void *) {
    for (size_t i = 0; i < inputs.size(); i++) {
        b2Distance(&outputs[i], &caches[i], &inputs[i]);
    }
}

// It is Box2D's B that moves.
void box2d_set_moves(const ov2_vec2 *moves) {
    casts.clear();
    fractions.resize(pairs.size());
    for (size_t i = 0; i < pairs.size(); i++) {
        const b2DistanceInput &given = inputs[i];
        b2Vec2 move(static_cast<float>(moves[i].x), static_cast<float>(moves[i].y));
        b2ShapeCastInput cast{given.proxyA, given.proxyB, given.transformA, given.transformB, move};
        if (!pairs[i].is_swapped) {
            std::swap(cast.proxyA, cast.proxyB);
            std::swap(cast.transformA, cast.transformB);
        }
        cast.transformB.p -= move;
        casts.push_back(cast);
    }
}

void box2d_sweep(const void *) {
    for (size_t i = 0; i < casts.size(); i++) {
        b2ShapeCastOutput hit;
        fractions[i] = b2ShapeCast(&hit, &casts[i]) ? hit.lambda : 1;
    }
}

double box2d_fraction(size_t pair) {
    return fractions[pair];
}

bool box2d_touches(size_t pair) {
    return manifolds[pair].pointCount > 0;
}

double box2d_distance(size_t pair) {
    return outputs[pair].distance;
}
