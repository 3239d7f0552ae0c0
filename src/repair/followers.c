/* Moves the corners that no panel moves but that must follow, so that T-junctions stay shut and
 * thin faces keep their shape. */
#include "repair/attempt.h"

/* Of a triangle's area, seen along the normal that it was given. With less it has collapsed. */
static const double LEAST_AREA_LEFT = 0.25;

/* Of the base gap: how far a corner may be from the edge that it lay on. */
static const double SHUT = 1.0 / 64;
/* Of an edge. Its far end has too little hold on a corner that is nearer than this to the other. */
static const double LEAST_LEVER = 0.2;

bool ov2_would_collapse(attempt *state, uint32_t triangle) {
    if (triangle_at(state, triangle)->area == 0 || mobility_at(state, triangle) != MOVES_VERTICES) {
        return false;
    }
    vec3 given[3], moved[3];
    for (uint32_t c = 0; c < 3; c++) {
        uint32_t corner = 3 * triangle + c;
        given[c] = minus3(
            corner_at(state, corner),
            ov2_move_so_far(state->work, instance_at(state, triangle), vertex_at(state, corner)));
        moved[c] = plus3(corner_at(state, corner), record_at(state, corner)->move);
    }
    vec3 before = cross3(minus3(given[1], given[0]), minus3(given[2], given[0]));
    vec3 after = cross3(minus3(moved[1], moved[0]), minus3(moved[2], moved[0]));
    return dot3(before, after) < LEAST_AREA_LEFT * dot3(before, before);
}

/* A corner that lies within an edge. */
typedef struct junction {
    uint32_t corner, edge;
    uint32_t other; /* the corner's edge that abuts it */
    double share;   /* of the way along it */
} junction;

/* An instance that moves whole has records only where some vertex may follow it. */
static corner_record motion_of(const attempt *state, uint32_t corner) {
    uint32_t body = mobility_at(state, corner / 3) == MOVES_WHOLE
                        ? state->body_of[instance_at(state, corner / 3)]
                        : OV2_NONE;
    return body == OV2_NONE ? *record_at(state, corner)
                            : (corner_record){.leader = state->bodies.items[body].leader,
                                              .move = state->bodies.items[body].move};
}

/* From the edge to the corner, after their moves; zero if it is shut. */
static vec3 opening_of(const attempt *state, const junction *own) {
    vec3 of_start = motion_of(state, own->edge).move,
         of_end = motion_of(state, next_corner(own->edge)).move;
    vec3 along = unit3(plus3(edge_from(triangle_at(state, own->edge / 3), own->edge % 3),
                             minus3(of_end, of_start)));
    vec3 of_edge = plus3(scaled3(of_start, 1 - own->share), scaled3(of_end, own->share));
    vec3 opening = minus3(motion_of(state, own->corner).move, of_edge);
    opening = minus3(opening, scaled3(along, dot3(opening, along)));
    return length3(opening) > SHUT * state->placed.usual_gap ? opening : (vec3){{0, 0, 0}};
}

/* The panel that moves some corner of it farthest. */
static uint32_t leader_of(const attempt *state, const junction *own) {
    uint32_t corners[3] = {own->corner, own->edge, next_corner(own->edge)}, leader = OV2_NONE;
    double farthest = 0;
    for (int i = 0; i < 3; i++) {
        corner_record one = motion_of(state, corners[i]);
        leader = length3(one.move) > farthest ? one.leader : leader;
        farthest = greater(farthest, length3(one.move));
    }
    return leader;
}

static void pull_by(attempt *state, uint32_t corner, vec3 more, uint32_t leader) {
    if (mobility_at(state, corner / 3) == MOVES_VERTICES && leader != OV2_NONE && !is_zero3(more)) {
        ov2_pull_corner(state, corner, plus3(record_at(state, corner)->move, more), leader);
    }
}

/* The corner goes to the edge as far as its own panels let it, and the edge comes the rest of the
 * way: at both ends, or else at either. */
static bool shut_junction(attempt *state, const junction *own) {
    uint32_t leader = leader_of(state, own), end = next_corner(own->edge);
    pull_by(state, own->corner, scaled3(opening_of(state, own), -1), leader);
    vec3 rest = opening_of(state, own);
    pull_by(state, own->edge, rest, leader);
    pull_by(state, end, rest, leader);
    if (own->share >= LEAST_LEVER) {
        pull_by(state, end, scaled3(opening_of(state, own), 1 / own->share), leader);
    }
    if (1 - own->share >= LEAST_LEVER) {
        pull_by(state, own->edge, scaled3(opening_of(state, own), 1 / (1 - own->share)), leader);
    }
    return true;
}

/* Whether a move from an edge stays on its triangle. */
static bool leads_into_triangle(const attempt *state, uint32_t edge, vec3 move) {
    const placed_triangle *one = triangle_at(state, edge / 3);
    return one->area > 0 && fabs(dot3(move, one->normal)) <= SHUT * state->placed.usual_gap &&
           dot3(move, cross3(one->normal, edge_from(one, edge % 3))) > 0;
}

/* It leaves no slit if one side still ends on the other. A layer over one side does not hide a slit
 * in the other. */
static bool check_junction(attempt *state, const junction *own) {
    vec3 opening = opening_of(state, own);
    bool is_shut = leads_into_triangle(state, own->edge, opening) ||
                   leads_into_triangle(state, own->other, scaled3(opening, -1));
    if (!is_shut) {
        ov2_hold_back(state, leader_of(state, own), 0, OV2_OBSTACLE_JOINED);
    }
    return is_shut;
}

/* Panels of one plane have a step between them, which another layer may hide. */
static bool may_part(attempt *state, uint32_t edge, uint32_t other) {
    return state->panel_of[edge / 3] != state->panel_of[other / 3] &&
           dot3(triangle_at(state, edge / 3)->normal, triangle_at(state, other / 3)->normal) >=
               state->placed.min_cosine &&
           ov2_is_covered_seam(state, edge, other);
}

typedef bool junction_visitor(attempt *state, const junction *own);

/* Those that are open, where an end of the second edge lies within the first. */
static bool visit_ends(attempt *state, uint32_t edge, uint32_t other, junction_visitor *visit) {
    vec3 from = corner_at(state, edge), along = edge_from(triangle_at(state, edge / 3), edge % 3);
    bool passes = true;
    for (int end = 0; end < 2; end++) {
        uint32_t corner = end ? next_corner(other) : other;
        junction own = {corner, edge, other,
                        dot3(minus3(corner_at(state, corner), from), along) / dot3(along, along)};
        if (own.share > 0 && own.share < 1 && !is_zero3(opening_of(state, &own)) &&
            point_at(state, corner) != point_at(state, end ? edge : next_corner(edge)) &&
            !may_part(state, edge, other)) {
            passes &= visit(state, &own);
        }
    }
    return passes;
}

static bool visit_junctions(attempt *state, uint32_t corner, junction_visitor *visit) {
    uint32_t edges[2] = {corner, previous_corner(corner)};
    bool passes = true;
    for (int i = 0; i < 2; i++) {
        FOR_EACH_ABUTMENT(at, state, edges[i]) {
            uint32_t other = state->abutments.items[at].edge;
            passes &= spend(state, HEAVY_WORK) && visit_ends(state, edges[i], other, visit);
            passes &= visit_ends(state, other, edges[i], visit);
        }
    }
    return passes;
}

static void keep_from_collapsing(attempt *state, const corner_record *own) {
    for (uint32_t other = next_corner(own->corner); other != own->corner;
         other = next_corner(other)) {
        if (record_at(state, other)->leader == OV2_NONE && record_at(state, other)->pulls == 0 &&
            ov2_would_collapse(state, other / 3)) {
            pull_by(state, other, own->move, own->leader);
        }
    }
}

bool ov2_have_neighbours_follow(attempt *state) {
    for (size_t i = 0; i < state->waiting_points.count && spend(state, MEDIUM_WORK); i++) {
        state->points.items[state->waiting_points.items[i]].is_waiting = false;
        const weld_point point = state->points.items[state->waiting_points.items[i]];
        for (uint32_t r = point.first; r < point.first + point.count && spend(state, HEAVY_WORK);
             r++) {
            const corner_record own = state->records.items[r];
            visit_junctions(state, own.corner, shut_junction);
            if (own.leader != OV2_NONE) {
                keep_from_collapsing(state, &own);
            }
        }
    }
    bool passes = true;
    for (size_t i = 0; i < state->solved_points.count && spend(state, MEDIUM_WORK); i++) {
        const weld_point point = state->points.items[state->solved_points.items[i]];
        for (uint32_t r = point.first; r < point.first + point.count; r++) {
            passes &= visit_junctions(state, state->records.items[r].corner, check_junction);
        }
    }
    return passes && is_going(state);
}
