/* Moves instances whole. */
#include "audit/judge.h"
#include "base/angle.h"
#include "repair/aims.h"
#include "repair/attempt.h"

enum {
    DIRECTIONS_TRIED = 128
};

/* Each length that is tried is this many times the last. */
static const double LENGTH_GROWTH = 1.4;

static double offset_so_far(const attempt *state, uint32_t index) {
    const panel *own = &state->panels.items[index];
    return own->body == OV2_NONE ? own->offset
                                 : dot3(own->normal, state->bodies.items[own->body].move);
}

/* Of the pairs that contest. */
static bool parts_all(attempt *state, const uint64_t *pairs, size_t count, bool is_tight) {
    for (size_t i = 0; i < count && spend(state, MEDIUM_WORK); i++) {
        const panel_pair *pair = &state->panel_pairs.items[key_member(pairs[i])];
        double rise = (pair->is_opposed ? -1 : 1) * offset_so_far(state, pair->b) -
                      offset_so_far(state, pair->a);
        if (greater(pair->low + rise, -pair->high - rise) < space_for(state, pair, is_tight)) {
            return false;
        }
    }
    return true;
}

/* A body with contests in more than three directions, as a copy of a prism has, cannot give each
 * the offset that was chosen. It takes the shortest of some moves that parts them all either way.
 */
static bool search_for_move(attempt *state, uint32_t index, const key_list *pairs, bool is_tight) {
    size_t start = group_start(pairs, index);
    if (start == pairs->count || key_group(pairs->items[start]) != index) {
        return false;
    }
    size_t count = group_end(pairs, start) - start;
    const panel *leader = &state->panels.items[state->bodies.items[index].leader];
    double length =
        space_for(state, &state->panel_pairs.items[key_member(pairs->items[start])], is_tight);
    while ((length *= LENGTH_GROWTH) <= greater(leader->most, -leader->least) && is_going(state)) {
        for (size_t n = 0; n < DIRECTIONS_TRIED; n++) {
            ov2_vec2 choice = evenly(n);
            double y = 2 * choice.y - 1;
            ov2_vec2 around = scaled(ov2_direction(360 * choice.x), sqrt(1 - y * y));
            state->bodies.items[index].move = scaled3((vec3){{around.x, y, around.y}}, length);
            if (parts_all(state, pairs->items + start, count, is_tight)) {
                return true;
            }
        }
    }
    return false;
}

static bool list_by_body(attempt *state, key_list *panels, key_list *pairs) {
    for (uint32_t i = 0; i < state->panels.count && spend(state, LIGHT_WORK); i++) {
        if (state->panels.items[i].body != OV2_NONE) {
            (void)KEEP(state, panels, make_key(state->panels.items[i].body, i));
        }
    }
    for (uint32_t i = 0; i < state->panel_pairs.count && spend(state, MEDIUM_WORK); i++) {
        const panel_pair *pair = &state->panel_pairs.items[i];
        uint32_t bodies[2] = {state->panels.items[pair->a].body, state->panels.items[pair->b].body};
        for (int side = 0; side < 2; side++) {
            if (pair->fault != OV2_NONE && bodies[side] != OV2_NONE && bodies[0] != bodies[1]) {
                (void)KEEP(state, pairs, make_key(bodies[side], i));
            }
        }
    }
    state->failed |= !(sort_keys(&state->run, panels) && sort_keys(&state->run, pairs)) &&
                     !has_stopped(state->job->meter);
    return is_going(state);
}

static bool is_contested_panel(const attempt *state, const panel *own) {
    return state->standing[state->members.items[own->first]] & IS_RIVAL;
}

static bool stays_within_limit(attempt *state, const rigid_body *body, double *share) {
    double farthest = 0;
    for (uint32_t i = body->first; i < body->first + body->count && spend(state, MEDIUM_WORK);
         i++) {
        farthest = greater(
            farthest, ov2_land_instance(state->work, state->body_instances.items[i], body->move));
    }
    *share = state->job->max_move / farthest;
    return farthest <= state->job->max_move;
}

bool ov2_move_bodies(attempt *state) {
    key_list panels = {0}, pairs = {0};
    LIST(aim) aims = {0};
    bool can_move = list_by_body(state, &panels, &pairs);
    FOR_EACH_METERED (i, state->bodies.count, state->job->meter, LIGHT_WORK) {
        state->bodies.items[i].move = (vec3){{0, 0, 0}};
    }
    for (size_t start = 0, end; start < panels.count && spend(state, HEAVY_WORK); start = end) {
        end = group_end(&panels, start);
        aims.count = 0;
        for (size_t i = start; i < end; i++) {
            uint32_t index = key_member(panels.items[i]);
            const panel *own = &state->panels.items[index];
            urgency need =
                own->offset != 0 || is_contested_panel(state, own) ? ENDS_CONTEST : KEEPS_PLANE;
            (void)KEEP(state, &aims, (aim){own->normal, own->offset, need, index, index});
        }
        aimed_move found =
            ov2_meet_aims(aims.items, aims.count, state->job->max_move, state->job->meter);
        uint32_t index = key_group(panels.items[start]);
        rigid_body *body = &state->bodies.items[index];
        body->leader = found.leader;
        if (!found.misses || !(search_for_move(state, index, &pairs, false) ||
                               search_for_move(state, index, &pairs, true))) {
            body->move = found.move;
        }
        double share = 1;
        if (!is_zero3(body->move) && !stays_within_limit(state, body, &share)) {
            can_move = false;
            for (size_t i = 0; i < aims.count; i++) {
                ov2_hold_back(state, aims.items[i].panel, share, OV2_OBSTACLE_TOO_FAR);
            }
        }
    }
    ov2_release(state->job->allocator, panels.items);
    ov2_release(state->job->allocator, pairs.items);
    ov2_release(state->job->allocator, aims.items);
    return can_move && is_going(state);
}
