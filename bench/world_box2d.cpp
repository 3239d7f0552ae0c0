/* This is what b2World does, less its virtual calls, its contacts and its two hops from a proxy to
 * a shape. The tree's searches are templates, so they are compiled here, for this CPU. */
#include "bench/world_peer.h"

#include <box2d/b2_distance.h>
#include <box2d/box2d.h>
#include <vector>

namespace {

struct Body {
    b2Transform place;
    int32 proxy = 0;
    bool round = false;
    b2CircleShape circle;
    b2PolygonShape box;

    const b2Shape *shape() const {
        return round ? static_cast<const b2Shape *>(&circle) : &box;
    }

    b2AABB bounds() const {
        b2AABB made;
        shape()->ComputeAABB(&made, place, 0);
        return made;
    }
};

} // namespace

struct peer_world {
    b2DynamicTree tree;
    std::vector<Body> bodies;
    double scale = 1;

    b2Vec2 point(ov2_vec2 at) const {
        return {static_cast<float>(at.x * scale), static_cast<float>(at.y * scale)};
    }

    const Body &body_of(int32 proxy) const {
        return *static_cast<const Body *>(tree.GetUserData(proxy));
    }

    Body made_from(const bench_body &given) const {
        Body made;
        b2Vec2 half = 0.5F * point(given.size);
        made.place.Set(point(given.position), static_cast<float>(given.degrees / 180) * b2_pi);
        made.round = given.round;
        made.circle.m_radius = half.x;
        made.box.SetAsBox(half.x, half.y);
        return made;
    }
};

namespace {

struct FirstHit {
    const peer_world *world;
    float share = -1;

    float RayCastCallback(const b2RayCastInput &input, int32 proxy) {
        const Body &one = world->body_of(proxy);
        b2RayCastOutput hit;
        return one.shape()->RayCast(&hit, input, one.place, 0) ? share = hit.fraction
                                                               : input.maxFraction;
    }
};

struct Counter {
    size_t count = 0;

    bool QueryCallback(int32 /*proxy*/) {
        count++;
        return true;
    }
};

/* Each hit shortens the move, and a body that what is left cannot reach is not tried. */
struct FirstImpact {
    const peer_world *world;
    b2ShapeCastInput input;
    b2AABB start;
    b2Vec2 move;
    float share = 1;

    b2AABB swept() const {
        b2AABB all;
        all.Combine(start, {start.lowerBound + share * move, start.upperBound + share * move});
        return all;
    }

    bool QueryCallback(int32 proxy) {
        if (b2TestOverlap(swept(), world->tree.GetFatAABB(proxy))) {
            const Body &one = world->body_of(proxy);
            input.proxyA.Set(one.shape(), 0);
            input.transformA = one.place;
            input.translationB = share * move;
            b2ShapeCastOutput hit;
            share *= b2ShapeCast(&hit, &input) ? hit.lambda : 1;
        }
        return true;
    }
};

} // namespace

peer_world *peer_create(const bench_body *bodies, size_t count, double scale) {
    auto *made = new peer_world;
    made->scale = scale;
    made->bodies.resize(count);
    for (size_t i = 0; i < count; i++) {
        Body &one = made->bodies[i] = made->made_from(bodies[i]);
        one.proxy = made->tree.CreateProxy(one.bounds(), &one);
    }
    return made;
}

void peer_free(peer_world *world) {
    delete world;
}

void peer_move(peer_world *world, size_t body, ov2_vec2 position) {
    Body &one = world->bodies[body];
    b2Vec2 move = world->point(position) - one.place.p;
    one.place.p = world->point(position);
    /* The tree stretches a proxy along its move, which is no help after a teleport. */
    bool walks = move.Length() < world->scale;
    world->tree.MoveProxy(one.proxy, one.bounds(), walks ? move : b2Vec2(0, 0));
}

double peer_cast(peer_world *world, ov2_vec2 from, ov2_vec2 to) {
    FirstHit hit{world};
    b2Vec2 start = world->point(from), end = world->point(to);
    world->tree.RayCast(&hit, {start, end, 1});
    return hit.share < 0 ? -1 : hit.share * (end - start).Length() / world->scale;
}

size_t peer_query(peer_world *world, ov2_vec2 centre, double side) {
    Counter found;
    b2Vec2 middle = world->point(centre), half = world->point({side / 2, side / 2});
    world->tree.Query(&found, {middle - half, middle + half});
    return found.count;
}

double peer_sweep(peer_world *world, ov2_vec2 centre, double side, ov2_vec2 move) {
    Body moving = world->made_from({centre, {side, side}, 0, false, 0});
    FirstImpact first{world, {}, moving.bounds(), world->point(move)};
    first.input.proxyB.Set(moving.shape(), 0);
    first.input.transformB = moving.place;
    world->tree.Query(&first, first.swept());
    return first.share;
}
