/* Keeps free bodies from passing through pinned ones, the walls. Each move is a shape cast by
 * conservative advancement (Mirtich, 1996), and a blocked one slides along the planes that it hit.
 * Only the first impact counts, so the hidden sides of tiles in a row stop nothing. */
#include "world/modes/step/step.h"

enum {
    MOST_ADVANCES = 20, /* a convex pair needs two or three, unless a curve is grazed */
    MOST_PLANES = 4     /* of one slide; a move that hits yet another wall stops there */
};

/* As shares of the body's size. An overlap of up to the slop is only a touch, so that a body may
 * slide along a wall that it touches. A move that is blocked ends the skin's width short. */
static const double WALL_SLOP = 1e-6, WALL_SKIN = 1e-4;

/* As a share of the slop: how much deeper rounding may take a body that slides inside a wall. */
static const double WALL_CREEP = 1.0 / 64;

const index_list *ov2_walls_along(ov2_world *world, uint32_t slot, rect positions) {
    rect box = world->solver.movers.items[slot].box;
    return ov2_find_walls(&world->solver, slot,
                          (rect){plus(positions.low, box.low), plus(positions.high, box.high)});
}

static double slop_between(const layout *solver, uint32_t slot, uint32_t wall) {
    return greater(WALL_SLOP * solver->movers.items[slot].size,
                   tiny_of(solver, slot, wall) / WALL_CREEP);
}

/* The offsets at which the boxes of the two overlap. */
static rect offsets_in_wall(const layout *solver, uint32_t slot, uint32_t wall) {
    rect own = solver->movers.items[slot].box, other = solver->movers.items[wall].box;
    return (rect){minus(other.low, own.high), minus(other.high, own.low)};
}

static separation way_out_of_rect(rect blocked, ov2_vec2 offset) {
    ov2_vec2 up = minus(blocked.high, offset), down = minus(offset, blocked.low);
    ov2_vec2 depth = {lesser(up.x, down.x), lesser(up.y, down.y)};
    return depth.x < depth.y ? (separation){{up.x < down.x ? 1 : -1, 0}, .depth = depth.x}
                             : (separation){{0, up.y < down.y ? 1 : -1}, .depth = depth.y};
}

bool ov2_is_in_wall(ov2_world *world, uint32_t slot, ov2_vec2 at, uint32_t wall) {
    layout *solver = &world->solver;
    ov2_vec2 offset = minus(at, position_in(world, wall));
    double slop = slop_between(solver, slot, wall);
    bool boxes_meet = way_out_of_rect(offsets_in_wall(solver, slot, wall), offset).depth > slop;
    if (!boxes_meet || are_boxes(solver, slot, wall)) {
        return boxes_meet;
    }
    blocker found = {.deepest.depth = slop};
    solver->spot_work +=
        ov2_find_blocker(&solver->solids.items[slot].shape, &solver->solids.items[wall].shape,
                         offset, (clearance){0, -slop}, 1, &found);
    return found.deepest.depth > slop;
}

typedef struct wall_cast {
    piece_walk base;
    rect blocked;
    ov2_vec2 offset, move;
    double slop;
    double deepest; /* the overlap that is an impact: the slop, or more to ride over seams */
    size_t work;
    bool hit;
    impact first;
} wall_cast;

/* The depth of a convex pair is concave along a line, so its tangent never steps past the impact.
 * With no pieces, it is the boxes that are cast. */
static void advance_to_impact(wall_cast *cast, const convex_pair *pieces) {
    double share = 0, limit = greater(cast->slop, cast->deepest),
           length = pieces ? length_of(cast->move) : 0;
    for (int i = 0; !cast->hit || share < cast->first.share; i++) {
        ov2_vec2 offset = plus(cast->offset, scaled(cast->move, share));
        separation now = way_out_of_rect(cast->blocked, offset);
        if (pieces) {
            convex_pair moved = *pieces;
            moved.shift = offset;
            now = ov2_separation(&moved, -length);
            cast->work++;
        }
        limit = i == 0 ? greater(limit, now.depth + WALL_CREEP * cast->slop) : limit;
        double rate = -dot(now.normal, cast->move);
        if (rate <= 0 || now.depth + rate * (1 - share) <= limit) {
            return;
        }
        if (now.depth > limit - cast->slop / 4 || i == MOST_ADVANCES) {
            cast->hit = true;
            cast->first = (impact){0, share, now.normal, rate * share - now.depth};
            return;
        }
        share += (limit - now.depth) / rate;
    }
}

static bool cast_pieces(piece_walk *self, const convex_pair *pieces, uint64_t number) {
    (void)number;
    advance_to_impact((wall_cast *)self, pieces);
    return true;
}

impact ov2_cast_at_wall(ov2_world *world, passage way, uint32_t wall) {
    layout *solver = &world->solver;
    uint32_t slot = way.slot;
    ov2_vec2 move = minus(way.to, way.from);
    double seam = way.by_hand ? SEAM_HEIGHT * solver->movers.items[slot].size : 0;
    wall_cast cast = {.blocked = offsets_in_wall(solver, slot, wall),
                      .offset = minus(way.from, position_in(world, wall)),
                      .move = move,
                      .slop = slop_between(solver, slot, wall),
                      .deepest = seam};
    bool boxes = are_boxes(solver, slot, wall);
    /* The boxes alone rule out most walls that are near a long move. */
    if (boxes || way_out_of_rect(cast.blocked, cast.offset).depth < 0) {
        advance_to_impact(&cast, NULL);
        if (!cast.hit) {
            return (impact){.wall = OV2_NONE};
        }
    }
    if (!boxes) {
        cast.hit = false;
        cast.base = (piece_walk){{.reach = length_of(move) / 2 + cast.slop,
                                  .shift = plus(cast.offset, scaled(move, 0.5))},
                                 &solver->solids.items[slot].shape,
                                 &solver->solids.items[wall].shape,
                                 .tolerance = cast.slop / 8,
                                 cast_pieces};
        ov2_walk_pieces(&cast.base);
    }
    solver->spot_work += cast.work;
    cast.first.wall = cast.hit ? wall : OV2_NONE;
    return cast.first;
}

impact ov2_first_impact(ov2_world *world, passage move) {
    impact first = {.wall = OV2_NONE, .share = INFINITY};
    if (world->solver.walls.count == 0 || same_point(move.from, move.to)) {
        return first;
    }
    /* A body that was dropped into a wall has no side of it to keep to. */
    bool has_sides = move.by_hand || step_body_of(world, move.slot)->was_clear;
    const index_list *walls = ov2_walls_along(world, move.slot, rect_of_ends(move.from, move.to));
    for (size_t k = 0; k < walls->count; k++) {
        uint32_t wall = walls->items[k];
        if (wall != move.pusher &&
            (has_sides || !ov2_is_in_wall(world, move.slot, move.from, wall))) {
            impact hit = ov2_cast_at_wall(world, move, wall);
            first = hit.wall != OV2_NONE && hit.share < first.share ? hit : first;
        }
    }
    return first;
}

static ov2_vec2 end_of_slide(const layout *solver, passage move, const half_plane *planes,
                             int count, ov2_vec2 wanted) {
    /* A move of nothing is always free. */
    ov2_vec2 end = plus(move.from, ov2_nearest_free_move(planes, count, wanted, (ov2_vec2){0, 0},
                                                         0x1p-48 * largest_part(wanted)));
    return move.by_hand ? end : confined(solver, move.slot, end);
}

ov2_vec2 ov2_slide(ov2_world *world, passage move) {
    const layout *solver = &world->solver;
    const mover *self = &solver->movers.items[move.slot];
    ov2_vec2 wanted = minus(move.to, move.from);
    half_plane planes[MOST_PLANES];
    for (int count = 0;; count++) {
        impact hit = ov2_first_impact(world, move);
        if (hit.wall == OV2_NONE) {
            return move.to;
        }
        double skin = greater(WALL_SKIN * self->size, 3 * grid_of(solver, move.slot, hit.wall));
        double room = greater(hit.clearance - solver->gap - skin, 0);
        if (count == MOST_PLANES || is_locked(solver)) {
            double share = room / dot(hit.normal, minus(move.from, move.to));
            return between(move.from, move.to, share > 0 ? lesser(share, hit.share) : 0);
        }
        planes[count] = (half_plane){hit.normal, -room};
        /* At a seam, a tile's hidden side may tie with its face. The face alone then frees the
         * move. */
        if (count > 0) {
            move.to = end_of_slide(solver, move, &planes[count], 1, wanted);
            if (ov2_first_impact(world, move).wall == OV2_NONE) {
                return move.to;
            }
        }
        move.to = end_of_slide(solver, move, planes, count + 1, wanted);
    }
}
