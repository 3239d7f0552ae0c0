/* The constraints of one step. A heap has far more pairs than a step can afford, and a different
 * sample of them each time spreads it as well. Pairs with a pinned body are always taken. */
#include "world/modes/step/step.h"

enum {
    LISTED_FOR_EACH = 12, /* pairs a free body; a dense crowd has four or five */
    LISTED_ANYWAY = 32,
    BATCH_GROWTH = 4,
    CONVEX_PRICE = 3,       /* of a pair, where two upright boxes cost 1 */
    MOST_PRICED_PIECES = 4, /* of a concave body; few more are near any one neighbour */
    COVERING_SPAN = 16      /* constraints either side; no body is on more tiles at once */
};

/* In ordinary frames: the most that the pairs may cost, and the work after which tangled concave
 * pairs wait for a later step. */
static const double PAIR_FRAMES = 4, TANGLE_FRAMES = 2;

/* Less effort than this would leave a plain crowd too few pairs to settle. */
static const double LEAST_PAIR_EFFORT = 0.5;

/* In a heap, more than this share of the near pairs overlap. */
static const double HEAP_SHARE = 0.25;

/* As shares of a body's size: how near bodies are listed, how near they are constrained, and how
 * far apart they are pushed. */
static const double STEP_SKIN = 0.05, STEP_LOOKAHEAD = 0.1, STEP_MARGIN = 1e-4;

double ov2_price_of(const layout *solver, uint32_t slot) {
    size_t pieces = ov2_piece_count(&solver->solids.items[slot].shape);
    return solver->movers.items[slot].is_upright
               ? 1
               : (double)(CONVEX_PRICE * fewer(pieces, MOST_PRICED_PIECES));
}

static double pair_budget(const ov2_world *world) {
    return greater(world->options.effort, LEAST_PAIR_EFFORT) * world->step.allowance;
}

static uint64_t sample_of(const ov2_world *world, uint64_t key) {
    return hash_step(hash_step(world->step.calls + 1, key), 0) >> 32;
}

static uint64_t pair_key(uint32_t a, uint32_t b) {
    return a < b ? make_key(a, b) : make_key(b, a);
}

static double skin_of(const layout *solver, uint32_t slot) {
    const mover *one = &solver->movers.items[slot];
    return STEP_SKIN * one->size + solver->gap / 2 + one->tiny;
}

/* Adds the pairs among some of the members. False once over `most` have been looked at. */
static bool list_batch(layout *solver, size_t first, size_t end, size_t *seen, double most) {
    const uint32_t *slots = solver->members.items + first;
    solver->rects.count = 0;
    for (size_t i = 0; i < end - first; i++) {
        rect box = rect_moved(solver->movers.items[slots[i]].box, solver->at.items[slots[i]]);
        ADD(solver, rects, rect_grown(box, skin_of(solver, slots[i])));
    }
    solver->out_of_memory |=
        !ov2_rects_set(solver->allocator, &solver->index, solver->rects.items, solver->rects.count);
    for (rect_sweep sweep = {0};
         !sweep_is_over(&solver->index, &sweep) && !solver->out_of_memory;) {
        ov2_pair pairs[RECT_BATCH];
        size_t count = ov2_sweep_next(&solver->index, &sweep, pairs);
        *seen += count;
        if ((double)*seen > most) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            uint32_t a = slots[pairs[i].a], b = slots[pairs[i].b];
            if (layers_meet(&solver->movers.items[a], &solver->movers.items[b])) {
                ADD(solver, keys, pair_key(a, b));
            }
        }
    }
    return true;
}

static void shuffle_members(ov2_world *world) {
    index_list *members = &world->solver.members;
    uint64_t seed = world->step.calls;
    for (size_t count = members->count; count > 1; count--) {
        size_t other = random_below(&seed, count);
        uint32_t slot = members->items[other];
        members->items[other] = members->items[count - 1];
        members->items[count - 1] = slot;
    }
}

/* Where there are too many, the bodies are dealt into batches, and meet only those of their own. */
static void list_free_pairs(ov2_world *world) {
    layout *solver = &world->solver;
    size_t count = solver->members.count, *batches = &world->step.batches;
    double most = pair_budget(world) * (double)(LISTED_FOR_EACH * count + LISTED_ANYWAY);
    for (*batches = *batches > 1 ? *batches / 2 : 1;; *batches *= BATCH_GROWTH) {
        if (*batches > 1) {
            shuffle_members(world);
        }
        size_t seen = solver->keys.count = 0, size = count / *batches + 1;
        bool fit = true;
        for (size_t first = 0; first < count && fit; first += size) {
            fit = list_batch(solver, first, fewer(first + size, count), &seen, most);
        }
        if (fit) {
            return;
        }
    }
}

/* Returns the share of the listed pairs that it keeps. */
static double keep_affordable_pairs(ov2_world *world) {
    layout *solver = &world->solver;
    key_list *keys = &solver->keys;
    double price = 0;
    for (size_t i = 0; i < keys->count; i++) {
        price += greater(ov2_price_of(solver, key_group(keys->items[i])),
                         ov2_price_of(solver, key_member(keys->items[i])));
    }
    double budget = pair_budget(world) * PAIR_FRAMES * world->step.frame_work;
    if (price <= budget) {
        return 1;
    }
    size_t count = keys->count;
    keys->count = 0;
    for (size_t i = 0; i < count; i++) {
        keys->items[keys->count] = keys->items[i];
        keys->count += (double)sample_of(world, keys->items[i]) < budget / price * 0x1p32;
    }
    return budget / price;
}

static void list_wall_pairs(ov2_world *world) {
    layout *solver = &world->solver;
    for (size_t i = 0; i < solver->members.count && world->solver.walls.count > 0; i++) {
        uint32_t slot = solver->members.items[i];
        ov2_vec2 at = solver->at.items[slot];
        const index_list *walls =
            ov2_walls_along(world, slot, rect_grown((rect){at, at}, 2 * skin_of(solver, slot)));
        for (size_t k = 0; k < walls->count; k++) {
            uint32_t wall = walls->items[k];
            ADD(solver, keys, pair_key(slot, wall));
        }
    }
}

static void list_step_pairs(ov2_world *world) {
    layout *solver = &world->solver;
    solver->members.count = 0;
    FOR_EACH_ACTIVE (slot, solver) {
        solver->motions.items[slot].crowding = 0;
        if (is_free(solver, slot)) {
            ADD(solver, members, slot);
        }
    }
    list_free_pairs(world);
    world->step.thinning = (double)world->step.batches / keep_affordable_pairs(world);
    list_wall_pairs(world);
    solver->skin = -1;
    solver->thinned = 0;
    solver->out_of_memory |= !ov2_sort_keys(&solver->scratch, &solver->keys) ||
                             !RESERVE(solver->allocator, &solver->near, solver->keys.count);
    solver->near.count = solver->out_of_memory ? 0 : solver->keys.count;
    for (size_t i = 0; i < solver->near.count; i++) {
        uint64_t key = solver->keys.items[i];
        neighbours pair = solver->near.items[i] =
            ov2_pair_of(solver, key_group(key), key_member(key));
        ov2_vec2 offset = minus(offset_of(solver, pair.a, pair.b), pair.middle);
        if (fabs(offset.x) < pair.half.x && fabs(offset.y) < pair.half.y &&
            is_free(solver, pair.a) && is_free(solver, pair.b)) {
            solver->motions.items[pair.a].crowding += world->step.thinning;
            solver->motions.items[pair.b].crowding += world->step.thinning;
        }
    }
}

/* How far the free body must move along a normal to be clear of a constraint's piece of wall. */
static double depth_along(const layout *solver, const constraint *one, ov2_vec2 normal) {
    convex_pair pieces = {ov2_piece(&solver->solids.items[one->a].shape, key_group(one->pieces)),
                          ov2_piece(&solver->solids.items[one->b].shape, key_member(one->pieces)),
                          offset_of(solver, one->a, one->b), .gap = solver->gap};
    normal = is_pinned(&solver->movers.items[one->a]) ? opposite(normal) : normal;
    return dot(ov2_clearing_move(&pieces, normal), normal);
}

/* The next tile of a floor lies behind the plane of the tile underfoot. Its own constraint, against
 * its hidden side, would snag the body, so it takes that plane instead. */
static void smooth_seams(layout *solver) {
    key_list *keys = &solver->keys;
    constraint *all = solver->constraints.items;
    wall_contact own, other;
    keys->count = 0;
    for (uint32_t i = 0; i < solver->constraints.count; i++) {
        if (is_wall_contact(solver, &all[i], &own)) {
            ADD(solver, keys, make_key(own.body, i));
        }
    }
    solver->out_of_memory |= !ov2_sort_keys(&solver->scratch, keys);
    for (size_t i = 0; i < keys->count; i++) {
        constraint *one = &all[key_member(keys->items[i])];
        is_wall_contact(solver, one, &own);
        for (size_t k = i - fewer(i, COVERING_SPAN); k < fewer(i + COVERING_SPAN, keys->count);
             k++) {
            const constraint *cover = &all[key_member(keys->items[k])];
            if (key_group(keys->items[k]) != own.body || !is_wall_contact(solver, cover, &other) ||
                same_point(own.normal, other.normal)) {
                continue;
            }
            double lip =
                depth_along(solver, one, other.normal) - depth_along(solver, cover, other.normal);
            if (lip <= SEAM_HEIGHT * solver->movers.items[own.body].size) {
                double asked = shortfall_in(solver, cover) + greater(lip, 0);
                one->normal = one->a == own.body ? other.normal : opposite(other.normal);
                one->reach =
                    dot(one->normal, offset_of(solver, one->a, one->b)) +
                    (one->unclear ? greater(asked, grid_of(solver, one->a, one->b)) : asked);
                break;
            }
        }
    }
}

/* Turns round each constraint that holds a pair in one lane against the order of their homes, and
 * returns how many. A body that has met a wall from one side keeps to that side. */
static size_t impose_order(ov2_world *world) {
    layout *solver = &world->solver;
    size_t turned_round = 0;
    for (size_t i = 0; i < solver->constraints.count; i++) {
        constraint *one = &solver->constraints.items[i];
        ov2_vec2 homes =
            minus(solver->motions.items[one->a].anchor, solver->motions.items[one->b].anchor);
        ov2_vec2 normal = scaled(solver->free_axes, sign_of(dot(homes, solver->free_axes)));
        bool pressing =
            one->unclear ? dot(one->normal, normal) < 0 : same_point(one->normal, opposite(normal));
        wall_contact seen;
        if (pressing &&
            !(is_wall_contact(solver, one, &seen) && step_body_of(world, seen.body)->was_clear)) {
            neighbours pair = ov2_pair_of(solver, one->a, one->b);
            one->normal = normal;
            one->reach = dot(normal, pair.middle) + dot(solver->free_axes, pair.half) +
                         STEP_MARGIN * one->size;
            one->unclear = true;
            turned_round++;
        }
    }
    return turned_round;
}

size_t ov2_constrain_step(ov2_world *world) {
    layout *solver = &world->solver;
    step_state *state = &world->step;
    list_step_pairs(world);
    double tangle_work =
        greater(world->options.effort, LEAST_PAIR_EFFORT) * TANGLE_FRAMES * state->frame_work;
    solver->way_out_limit = solver->constraint_work + (size_t)lesser(tangle_work, 0x1p30);
    ov2_forget_forces(solver);
    size_t unclear = ov2_make_constraints(solver, STEP_LOOKAHEAD, STEP_MARGIN);
    bool thinned = state->thinning > 1,
         heap = (double)unclear > HEAP_SHARE * (double)solver->near.count;
    state->allowance = heap ? greater(state->allowance / 2, 1) : state->allowance * (1 + thinned);
    unclear += solver->keep_order ? impose_order(world) : 0;
    if (unclear > 0 && world->solver.walls.count > 0) {
        smooth_seams(solver);
    }
    return unclear + thinned;
}
