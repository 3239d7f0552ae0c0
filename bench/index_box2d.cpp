/* As b2World does it: the broad phase reports new pairs of fattened boxes, which are kept until
 * those part. The setting is the world's unit in mean box sides, which sets the fattening. */
#include "bench/index_peers.h"

#include <algorithm>
#include <box2d/b2_broad_phase.h>
#include <memory>
#include <vector>

namespace {

struct World {
    const moving_box *boxes = nullptr;
    double scale = 1;
    b2BroadPhase broad_phase;
    std::vector<int32> proxies;
    std::vector<std::vector<uint32_t>> partners; // of greater number

    b2AABB bounds(size_t i) const {
        return {point(boxes[i].low), point(boxes[i].high)};
    }

    b2Vec2 point(ov2_vec2 at) const {
        return {static_cast<float>(at.x * scale), static_cast<float>(at.y * scale)};
    }

    void AddPair(void *first, void *second) {
        auto a = static_cast<uint32_t>(static_cast<moving_box *>(first) - boxes);
        auto b = static_cast<uint32_t>(static_cast<moving_box *>(second) - boxes);
        auto &known = partners[std::min(a, b)];
        if (std::find(known.begin(), known.end(), std::max(a, b)) == known.end()) {
            known.push_back(std::max(a, b));
        }
    }
};

std::unique_ptr<World> world;

void start(const moving_box *boxes, size_t count, double setting) {
    world = std::make_unique<World>();
    world->boxes = boxes;
    world->scale = 1 / setting;
    world->partners.resize(count);
    for (size_t i = 0; i < count; i++) {
        auto *box = const_cast<moving_box *>(boxes + i);
        world->proxies.push_back(world->broad_phase.CreateProxy(world->bounds(i), box));
    }
}

pair_digest frame() {
    World &in = *world;
    for (size_t i = 0; i < in.proxies.size(); i++) {
        in.broad_phase.MoveProxy(in.proxies[i], in.bounds(i), in.point(in.boxes[i].velocity));
    }
    in.broad_phase.UpdatePairs(&in);
    pair_digest found = {};
    for (size_t a = 0; a < in.proxies.size(); a++) {
        auto &known = in.partners[a];
        auto parted = [&](uint32_t b) {
            return !in.broad_phase.TestOverlap(in.proxies[a], in.proxies[b]);
        };
        known.erase(std::remove_if(known.begin(), known.end(), parted), known.end());
        for (uint32_t b : known) {
            if (boxes_meet(in.boxes + a, in.boxes + b)) {
                digest_pair(&found, a, b);
            }
        }
    }
    return found;
}

void stop() {
    world.reset();
}

} // namespace

const box_peer box2d_tree = {"Box2D", start, frame, stop, {1, 2, 4, 8}};
