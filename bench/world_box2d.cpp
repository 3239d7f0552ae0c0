#include "bench/world_peer.h"

#include <box2d/box2d.h>
#include <vector>

struct peer_world {
    b2World world{b2Vec2(0, 0)};
    std::vector<b2Body *> bodies;
    double scale = 1;

    b2Vec2 point(ov2_vec2 at) const {
        return {static_cast<float>(at.x * scale), static_cast<float>(at.y * scale)};
    }
};

namespace {

struct FirstHit final : b2RayCastCallback {
    float share = -1;

    float ReportFixture(b2Fixture * /*fixture*/, const b2Vec2 & /*point*/,
                        const b2Vec2 & /*normal*/, float fraction) override {
        return share = fraction;
    }
};

struct Counter final : b2QueryCallback {
    size_t count = 0;

    bool ReportFixture(b2Fixture * /*fixture*/) override {
        count++;
        return true;
    }
};

} // namespace

peer_world *peer_create(const bench_body *bodies, size_t count, double scale) {
    auto *made = new peer_world;
    made->scale = scale;
    for (const bench_body *one = bodies; one < bodies + count; one++) {
        b2BodyDef definition;
        definition.position = made->point(one->position);
        definition.angle = static_cast<float>(one->degrees / 180) * b2_pi;
        b2Vec2 half = 0.5F * made->point(one->size);
        b2PolygonShape box;
        box.SetAsBox(half.x, half.y);
        b2CircleShape circle;
        circle.m_radius = half.x;
        made->bodies.push_back(made->world.CreateBody(&definition));
        made->bodies.back()->CreateFixture(one->round ? static_cast<b2Shape *>(&circle) : &box, 0);
    }
    return made;
}

void peer_free(peer_world *world) {
    delete world;
}

void peer_move(peer_world *world, size_t body, ov2_vec2 position) {
    b2Body *one = world->bodies[body];
    one->SetTransform(world->point(position), one->GetAngle());
}

double peer_cast(peer_world *world, ov2_vec2 from, ov2_vec2 to) {
    FirstHit hit;
    b2Vec2 start = world->point(from), end = world->point(to);
    world->world.RayCast(&hit, start, end);
    return hit.share < 0 ? -1 : hit.share * (end - start).Length() / world->scale;
}

size_t peer_query(peer_world *world, ov2_vec2 centre, double side) {
    Counter found;
    b2Vec2 middle = world->point(centre), half = world->point({side / 2, side / 2});
    world->world.QueryAABB(&found, {middle - half, middle + half});
    return found.count;
}
