/* Journeys to free spots, which go through free bodies but round pinned ones. A route is a path in
 * the visibility graph of the corners of the walls' boxes, explored only where it is blocked. */
#include "world/modes/step/step.h"

enum {
    MOST_ROUTE_CASTS = 32, /* enough to get round two or three walls */
    DETOURS = 7,           /* from one impact: the wall's four corners, either side, and back */
    MOST_ROUTE_NODES = 1 + DETOURS * MOST_ROUTE_CASTS / 2
};

/* As shares of the body's size: how wide it takes a corner, and how far it steps aside or back. */
static const double CORNER_BERTH = 0.01, DETOUR_LENGTH = 1;

/* As a share of its box: how far outside its range a body may go, if it is outside already. That
 * frees one that is wedged there, and is too little to get round a wall that meets the bounds. */
static const double STRAYING = 0.75;

/* A* search, in which a leg is cast only when its end is the most promising node. */
typedef struct route_node {
    ov2_vec2 at;
    int parent, depth;
    double length;   /* of the way here */
    double estimate; /* of the whole way; infinite once it has been tried */
    bool reached;
} route_node;

typedef struct route_search {
    ov2_world *world;
    uint32_t slot;
    ov2_vec2 to;
    rect range;
    int casts, count;
    route_node nodes[MOST_ROUTE_NODES];
} route_search;

static impact try_leg(route_search *search, ov2_vec2 from, ov2_vec2 to) {
    search->casts++;
    search->world->solver.spot_work += search->world->solver.walls.count > 0;
    return ov2_first_impact(search->world, (passage){search->slot, from, to, false, OV2_NONE});
}

static void add_detours(route_search *search, int parent, impact hit) {
    const layout *solver = &search->world->solver;
    const route_node *from = &search->nodes[parent];
    double size = solver->movers.items[search->slot].size;
    neighbours pair = ov2_pair_of(solver, search->slot, hit.wall);
    rect blocked = rect_moved((rect){opposite(pair.half), pair.half},
                              plus(pair.middle, position_in(search->world, hit.wall)));
    ov2_vec2 points[DETOURS], back = scaled(hit.normal, DETOUR_LENGTH * size);
    corners_of_rect(rect_grown(blocked, CORNER_BERTH * size), points);
    points[4] = plus(from->at, perpendicular(back));
    points[5] = minus(from->at, perpendicular(back));
    points[6] = plus(from->at, back);
    /* Sidesteps are for a body that is within the wall's box, and cannot see its corners. */
    bool is_close = same_point(from->at, clamped(from->at, blocked));
    for (int i = 0; i < (is_close ? DETOURS : 4) && search->count < MOST_ROUTE_NODES; i++) {
        ov2_vec2 at = clamped(points[i], search->range);
        double length = from->length + length_of(minus(at, from->at));
        search->nodes[search->count++] =
            (route_node){at, parent, from->depth + 1, length,
                         .estimate = length + length_of(minus(search->to, at))};
    }
}

/* Returns the most promising node that can be reached and has not been yet, or -1. */
static int reach_next_node(route_search *search) {
    route_node *nodes = search->nodes;
    while (search->casts < MOST_ROUTE_CASTS) {
        int best = 0;
        for (int i = 1; i < search->count; i++) {
            best = nodes[i].estimate < nodes[best].estimate ? i : best;
        }
        if (nodes[best].estimate == INFINITY) {
            break;
        }
        nodes[best].estimate = INFINITY;
        bool is_new = true;
        for (int i = 0; i < search->count; i++) {
            is_new &= !nodes[i].reached || !same_point(nodes[i].at, nodes[best].at);
        }
        if (is_new &&
            try_leg(search, nodes[nodes[best].parent].at, nodes[best].at).wall == OV2_NONE) {
            nodes[best].reached = true;
            return best;
        }
    }
    return -1;
}

static rect range_for_route(const layout *solver, uint32_t slot, ov2_vec2 from) {
    rect range = ov2_range_of(solver, slot), box = solver->movers.items[slot].box;
    if (same_point(from, clamped(from, range))) {
        return range;
    }
    ov2_vec2 play = scaled(minus(box.high, box.low), STRAYING);
    return rect_with((rect){minus(range.low, play), plus(range.high, play)}, from);
}

bool ov2_find_route(ov2_world *world, uint32_t slot, ov2_vec2 to, route *found) {
    route_search search; /* an initialiser would clear all the nodes */
    search.world = world;
    search.slot = slot;
    search.to = to;
    search.casts = 0;
    search.count = 1;
    search.nodes[0] = (route_node){position_in(world, slot), .estimate = INFINITY, .reached = true};
    search.range = range_for_route(&world->solver, slot, search.nodes[0].at);
    for (int node = 0; node >= 0; node = reach_next_node(&search)) {
        impact hit = try_leg(&search, search.nodes[node].at, to);
        if (hit.wall == OV2_NONE) {
            for (found->count = 0; node > 0; node = search.nodes[node].parent) {
                found->waypoints[found->count++] = search.nodes[node].at;
            }
            return true;
        }
        if (search.nodes[node].depth < MOST_WAYPOINTS && !is_locked(&world->solver)) {
            add_detours(&search, node, hit);
        }
    }
    return false;
}

ov2_vec2 ov2_travel(ov2_world *world, uint32_t slot) {
    const record *one = &world->bodies.items[slot];
    step_body *own = step_body_of(world, slot);
    ov2_vec2 from = one->settings.position;
    if (own->status == STEP_SENT && has_work_left(world)) {
        own->status =
            ov2_find_route(world, slot, own->goal, &own->way) ? STEP_TRAVELLING : STEP_SEEKING;
    }
    if (own->status != STEP_TRAVELLING) {
        return from;
    }
    /* A step ends at a waypoint, so that whoever draws straight lines sees no corner cut. */
    ov2_vec2 end = own->way.count ? own->way.waypoints[own->way.count - 1] : own->goal;
    ov2_vec2 to = ov2_stride(one, end, world->options.max_step);
    if (ov2_first_impact(world, (passage){slot, from, to, false, OV2_NONE}).wall != OV2_NONE) {
        /* A wall has moved, or the goal has. */
        own->status = STEP_SENT;
        return from;
    }
    own->way.count -= own->way.count > 0 && same_point(to, end);
    return to;
}
