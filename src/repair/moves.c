/* Turns the offsets of panels into the moves of their corners.
 *
 * All corners at a point move as one if they can. Where layers must part there, its fans are shared
 * out among as few groups as will do. */
#include "repair/cuts.h"

enum {
    MOST_TO_GROUP = 1024, /* corners at one point, whose pairs are all weighed */
    MOST_PULLS = 32,      /* at one point */
    /* What draws a fan to a group. */
    GROUP_IS_OPEN = 1,
    GROUP_STAYS = 2,
    GROUP_HAS_VERTEX = 4,
    GROUP_HAS_PANEL = 8,
    GROUP_CLASHES = 16
};

/* A corner at the point in hand. */
typedef struct point_member {
    aim own;
    uint32_t fan;
    uint32_t group;  /* these two are set on the first of each fan */
    uint32_t anchor; /* a triangle of it whose vertices cannot move; or OV2_NONE */
    uint32_t vertex;
    const corner_record *pulled; /* on the first of each fan: its last to be pulled; or NULL */
    uint8_t draw;                /* by group */
} point_member;

typedef struct point_solver {
    attempt *state;
    weld_point point;
    point_member *members;
    aim *aims;
    vec3 slide; /* the only way in which its corners may move; or zero */
} point_solver;

void ov2_hold_back(attempt *state, uint32_t panel_index, double share, ov2_obstacle why) {
    panel *own = panel_index == OV2_NONE ? NULL : &state->panels.items[panel_index];
    if (!own || own->offset == 0) {
        return;
    }
    /* A little more than was asked, since moves are not in proportion to offsets. */
    double bound = own->offset * share * 0.97;
    own->most = own->offset > 0 ? lesser(own->most, bound) : own->most;
    own->least = own->offset < 0 ? greater(own->least, bound) : own->least;
    own->bound_by = why;
}

static aim aim_of_corner(const attempt *state, uint32_t corner, uint32_t owner) {
    uint32_t triangle = corner / 3, index = state->panel_of[triangle];
    double offset = index == OV2_NONE ? 0 : state->panels.items[index].offset;
    urgency need = state->standing[triangle] & IS_RIVAL          ? ENDS_CONTEST
                   : state->standing[triangle] & IS_NEAR_ANOTHER ? KEEPS_DISTANCE
                   : offset != 0                                 ? MOVES_WITH_PANEL
                                                                 : KEEPS_PLANE;
    const placed_triangle *one = triangle_at(state, triangle);
    return (aim){one->area > 0 ? one->normal : (vec3){{0, 0, 0}}, offset, need, index, owner};
}

static uint32_t group_of(const point_solver *solver, size_t member) {
    return solver->members[solver->members[member].fan].group;
}

static bool pulls_clash(const corner_record *a, const corner_record *b) {
    return a && b && length3(minus3(a->pull, b->pull)) > length3(a->pull) / 256;
}

/* Returns false if it misses an aim that must be met. */
static bool move_group(const point_solver *solver, uint32_t group) {
    attempt *state = solver->state;
    size_t count = 0;
    const corner_record *pulled = NULL;
    bool agrees = true, is_one_fan = true;
    for (size_t i = 0; i < solver->point.count; i++) {
        if (group_of(solver, i) == group) {
            solver->aims[count++] = solver->members[i].own;
            is_one_fan &= solver->members[i].fan == group;
            agrees &= !pulls_clash(pulled, solver->members[i].pulled);
            pulled = pulled ? pulled : solver->members[i].pulled;
        }
    }
    bool slides = !is_zero3(solver->slide);
    for (uint32_t axis = 0; slides && axis < 3; axis++) {
        vec3 along = {{0, 0, 0}};
        along.at[axis] = 1;
        solver->aims[count++] = (aim){cross3(along, solver->slide), 0, CLOSES_SEAM, OV2_NONE, axis};
    }
    aimed_move found =
        ov2_meet_aims(solver->aims, count, state->job->max_move / 2, state->job->meter);
    vec3 shortest;
    if (found.misses && is_one_fan && !slides &&
        ov2_exceed_aims(solver->aims, count, state->job->max_move / 2, state->job->meter,
                        &shortest)) {
        found.move = shortest;
        found.misses = false;
    }
    if (pulled && !slides) {
        found.move = ov2_follow_wish(solver->aims, count, pulled->pull, state->job->meter);
        found.leader = found.leader == OV2_NONE ? pulled->puller : found.leader;
        agrees &=
            is_one_fan || length3(minus3(found.move, pulled->pull)) <= length3(found.move) / 256;
    }
    for (size_t i = 0; i < solver->point.count; i++) {
        if (group_of(solver, i) == group) {
            corner_record *record = &state->records.items[solver->point.first + i];
            record->move = found.move;
            record->leader = is_zero3(found.move) ? OV2_NONE : found.leader;
        }
    }
    spend(state, (size_t)solver->point.count * LIGHT_WORK);
    return !found.misses && agrees;
}

static uint8_t draw_between(const point_member *own, const point_member *other) {
    bool clashes =
        ov2_aims_clash(&own->own, &other->own) || pulls_clash(own->pulled, other->pulled);
    return (uint8_t)(GROUP_IS_OPEN | GROUP_CLASHES * clashes |
                     GROUP_HAS_PANEL *
                         (own->own.panel != OV2_NONE && own->own.panel == other->own.panel) |
                     GROUP_HAS_VERTEX * (own->vertex == other->vertex) |
                     GROUP_STAYS * (other->own.need == ENDS_CONTEST && other->own.offset == 0));
}

/* A group has the number of its first fan. */
static void choose_group(const point_solver *solver, uint32_t fan) {
    point_member *members = solver->members;
    uint32_t count = solver->point.count, best = fan;
    for (uint32_t i = 0; i < count; i++) {
        members[i].draw = 0;
    }
    for (uint32_t i = fan; i < count; i++) {
        for (uint32_t k = 0; members[i].fan == fan && k < count; k++) {
            if (group_of(solver, k) != OV2_NONE) {
                members[group_of(solver, k)].draw |= draw_between(&members[i], &members[k]);
            }
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        best = members[i].draw < GROUP_CLASHES && members[i].draw > members[best].draw ? i : best;
    }
    members[fan].group = best;
    spend(solver->state, (size_t)count * MEDIUM_WORK);
}

static bool is_free_fan(const point_solver *solver, uint32_t i) {
    return solver->members[i].fan == i && solver->members[i].anchor == OV2_NONE;
}

static void move_fan(const point_solver *solver, uint32_t fan) {
    attempt *state = solver->state;
    bool is_joined = !move_group(solver, fan);
    uint32_t leader = state->records.items[solver->point.first + fan].leader;
    if (is_joined && leader != OV2_NONE) {
        state->job->obstacles[state->panels.items[leader].why.finding] = OV2_OBSTACLE_JOINED;
    }
}

static void move_each_fan_of(const point_solver *solver, uint32_t group) {
    for (uint32_t i = solver->point.count; i-- > 0 && is_going(solver->state);) {
        if (is_free_fan(solver, i) && solver->members[i].group == group && i != group) {
            solver->members[i].group = i;
            move_fan(solver, i);
        }
    }
    move_fan(solver, group);
}

/* Fans that are contested found the groups, and the rest then join them. */
static void move_in_groups(const point_solver *solver) {
    point_member *members = solver->members;
    uint32_t count = solver->point.count;
    for (uint32_t i = 0; i < count; i++) {
        members[i].group = OV2_NONE;
        members[i].vertex =
            vertex_at(solver->state, solver->state->records.items[solver->point.first + i].corner);
    }
    for (urgency need = ENDS_CONTEST; need <= KEEPS_PLANE; need++) {
        for (uint32_t i = 0; i < count && is_going(solver->state); i++) {
            uint32_t fan = members[i].fan;
            if (members[i].own.need == need && is_free_fan(solver, fan) &&
                members[fan].group == OV2_NONE) {
                choose_group(solver, fan);
            }
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        members[i].draw = is_free_fan(solver, i) && members[i].group == i;
    }
    for (uint32_t i = 0; i < count && is_going(solver->state); i++) {
        if (members[i].draw && !move_group(solver, i)) {
            move_each_fan_of(solver, i);
        }
    }
}

/* A fan with a corner of a body goes with it, and one with a corner that is fixed stays. */
static bool move_anchored_fans(const point_solver *solver) {
    attempt *state = solver->state;
    bool can_move = true;
    for (uint32_t i = 0; i < solver->point.count; i++) {
        uint32_t anchor = solver->members[solver->members[i].fan].anchor;
        if (anchor == OV2_NONE) {
            continue;
        }
        corner_record *record = &state->records.items[solver->point.first + i];
        uint32_t body = mobility_at(state, anchor) == MOVES_WHOLE
                            ? state->body_of[instance_at(state, anchor)]
                            : OV2_NONE;
        record->move = body == OV2_NONE ? (vec3){{0, 0, 0}} : state->bodies.items[body].move;
        record->leader = is_zero3(record->move) ? OV2_NONE : state->bodies.items[body].leader;
        const aim *own = &solver->members[i].own;
        if (mobility_at(state, record->corner / 3) == MOVES_VERTICES && own->need == ENDS_CONTEST &&
            own->offset != 0 && dot3(own->normal, record->move) / own->offset < 0.75) {
            ov2_hold_back(state, own->panel, 0, OV2_OBSTACLE_FIXED);
            can_move = false;
        }
    }
    return can_move;
}

static void list_point_members(point_solver *solver) {
    attempt *state = solver->state;
    point_member *members = solver->members;
    uint32_t count = solver->point.count, fans[MOST_TO_CUT];
    for (uint32_t i = 0; i < count; i++) {
        const corner_record *record = &state->records.items[solver->point.first + i];
        solver->aims[i] = aim_of_corner(state, record->corner, i);
        members[i] = (point_member){solver->aims[i], record->fan - solver->point.first, OV2_NONE,
                                    .anchor = OV2_NONE};
        fans[i % MOST_TO_CUT] = members[i].fan;
    }
    if (count <= MOST_TO_CUT) {
        solver->slide = ov2_cut_fans(state, solver->point, solver->aims, fans);
    }
    for (uint32_t i = 0; i < count; i++) {
        members[i].fan = count <= MOST_TO_CUT ? fans[i] : members[i].fan;
        uint32_t *anchor = &members[members[i].fan].anchor;
        const corner_record *record = &state->records.items[solver->point.first + i],
                            **pulled = &members[members[i].fan].pulled;
        *pulled = record->pulls > (*pulled ? (*pulled)->pulls : 0) ? record : *pulled;
        uint32_t triangle = record->corner / 3;
        mobility own = mobility_at(state, triangle);
        *anchor =
            own == MOVES_NOT || (own == MOVES_WHOLE && *anchor == OV2_NONE) ? triangle : *anchor;
    }
}

static bool solve_members(point_solver *solver) {
    point_member *members = solver->members;
    uint32_t count = solver->point.count, first_free = OV2_NONE;
    list_point_members(solver);
    for (uint32_t i = 0; i < count; i++) {
        if (is_free_fan(solver, i)) {
            members[i].group = first_free = first_free == OV2_NONE ? i : first_free;
        }
    }
    if (first_free != OV2_NONE && !move_group(solver, first_free)) {
        if (count <= MOST_TO_GROUP) {
            move_in_groups(solver);
        } else {
            move_each_fan_of(solver, first_free);
        }
    }
    return move_anchored_fans(solver);
}

/* False if it has held some panel back. */
static bool solve_point(attempt *state, uint32_t point) {
    const ov2_allocator *allocator = state->job->allocator;
    ov2_find_fans(state, point);
    const weld_point own = state->points.items[point];
    point_solver solver = {state, own, ALLOCATE(allocator, point_member, own.count),
                           .aims = ALLOCATE(allocator, aim, own.count + 3)};
    state->failed |= !solver.members || !solver.aims;
    bool can_move = spend(state, 4 * HEAVY_WORK) &&
                    (own.is_solved || KEEP(state, &state->solved_points, point)) &&
                    (own.is_waiting || KEEP(state, &state->waiting_points, point)) &&
                    solve_members(&solver);
    state->points.items[point].is_solved = state->points.items[point].is_waiting = true;
    ov2_release(allocator, solver.members);
    ov2_release(allocator, solver.aims);
    return can_move;
}

static bool solve_corners_of(attempt *state, uint32_t triangle) {
    bool can_move = true;
    for (uint32_t c = 0; c < 3 && !(state->standing[triangle] & IS_DELETED); c++) {
        uint32_t record = ov2_joined_record_of(state, 3 * triangle + c),
                 point = state->records.items[record].point;
        if (!state->points.items[point].is_solved) {
            can_move &= solve_point(state, point);
        }
    }
    return can_move;
}

/* The latest pull at a point has the highest count there. */
void ov2_pull_corner(attempt *state, uint32_t corner, vec3 move, uint32_t leader) {
    uint32_t index = ov2_joined_record_of(state, corner);
    corner_record *record = &state->records.items[index];
    weld_point *point = &state->points.items[record->point];
    if (point->pulls < MOST_PULLS && is_going(state)) {
        record->pulls = ++point->pulls;
        record->pull = move;
        record->puller = leader;
        solve_point(state, record->point);
    }
}

static void forget_moves(attempt *state) {
    FOR_EACH_METERED (i, state->solved_points.count, state->job->meter, MEDIUM_WORK) {
        weld_point *point = &state->points.items[state->solved_points.items[i]];
        point->is_solved = point->is_waiting = false;
        point->pulls = 0;
        for (uint32_t r = point->first; r < point->first + point->count; r++) {
            state->records.items[r].move = (vec3){{0, 0, 0}};
            state->records.items[r].leader = OV2_NONE;
            state->records.items[r].pulls = 0;
        }
    }
    state->solved_points.count = state->waiting_points.count = 0;
}

bool ov2_solve_moves(attempt *state) {
    forget_moves(state);
    if (!ov2_move_bodies(state)) {
        return false;
    }
    bool can_move = true;
    for (size_t i = 0; i < state->panels.count && spend(state, LIGHT_WORK); i++) {
        const panel own = state->panels.items[i];
        for (uint32_t m = own.first;
             own.offset != 0 && m < own.first + own.count && spend(state, MEDIUM_WORK); m++) {
            can_move &= solve_corners_of(state, state->members.items[m]);
        }
    }
    for (size_t i = 0; i < state->body_instances.count && spend(state, LIGHT_WORK); i++) {
        uint32_t instance = state->body_instances.items[i];
        const uint32_t *range = state->first_triangle + instance;
        bool moves = !is_zero3(state->bodies.items[state->body_of[instance]].move);
        for (uint32_t triangle = range[0];
             moves && triangle < range[1] && spend(state, MEDIUM_WORK); triangle++) {
            can_move &= solve_corners_of(state, triangle);
        }
    }
    return can_move && is_going(state);
}
