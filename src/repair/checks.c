/* Keeps moves from doing harm. First the corners near them follow, so that T-junctions stay shut
 * and thin faces keep their shape. A move that still cannot be made holds its panels back. */
#include "repair/attempt.h"

/* Of a triangle's area, seen along the normal that it was given. With less it has collapsed. */
static const double LEAST_AREA_LEFT = 0.25;

/* How many rounds may go on lifting a triangle that is held at one corner. */
static const double ROUNDS_OF_TILT = 3;

static const corner_record *record_at(const attempt *state, uint32_t corner) {
    return &state->records
                .items[state->record_of[corner] == OV2_NONE ? 0 : state->record_of[corner]];
}

static bool would_collapse(attempt *state, uint32_t triangle) {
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

static void pull_if_behind(attempt *state, uint32_t corner, vec3 move, uint32_t leader) {
    if (mobility_at(state, corner / 3) == MOVES_VERTICES && leader != OV2_NONE &&
        length3(minus3(move, record_at(state, corner)->move)) > state->placed.usual_gap / 64 &&
        length3(move) > state->placed.usual_gap / 64) {
        ov2_pull_corner(state, corner, move, leader);
    }
}

/* Whether a point that moves so is still on the line of an edge that moves so. */
static bool stays_on_line(const attempt *state, vec3 along, vec3 of_edge, vec3 of_point) {
    return length3(cross3(unit3(along), minus3(of_edge, of_point))) <= state->placed.usual_gap / 64;
}

static void close_junctions(attempt *state, uint32_t edge, index_list *abutting) {
    ov2_list_abutting(state, edge, abutting);
    const corner_record start = *record_at(state, edge), end = *record_at(state, next_corner(edge));
    vec3 from = corner_at(state, edge), along = minus3(corner_at(state, next_corner(edge)), from);
    for (size_t i = 0; i < 2 * abutting->count && spend(state, HEAVY_WORK); i++) {
        uint32_t corner = i % 2 ? next_corner(abutting->items[i / 2]) : abutting->items[i / 2];
        double share = dot3(minus3(corner_at(state, corner), from), along) / dot3(along, along);
        share = lesser(greater(share, 0), 1);
        vec3 move = plus3(scaled3(start.move, 1 - share), scaled3(end.move, share));
        if (!stays_on_line(state, along, move, record_at(state, corner)->move)) {
            pull_if_behind(state, corner, move,
                           start.leader != OV2_NONE ? start.leader : end.leader);
        }
    }
}

static void have_neighbours_follow(attempt *state) {
    index_list abutting = {0};
    for (size_t i = 0; i < state->solved_points.count && spend(state, MEDIUM_WORK); i++) {
        const weld_point point = state->points.items[state->solved_points.items[i]];
        for (uint32_t r = point.first; r < point.first + point.count && spend(state, HEAVY_WORK);
             r++) {
            const corner_record own = state->records.items[r];
            if (own.leader == OV2_NONE) {
                continue;
            }
            close_junctions(state, own.corner, &abutting);
            close_junctions(state, previous_corner(own.corner), &abutting);
            for (uint32_t other = next_corner(own.corner); other != own.corner;
                 other = next_corner(other)) {
                if (record_at(state, other)->leader == OV2_NONE &&
                    would_collapse(state, own.corner / 3)) {
                    pull_if_behind(state, other, own.move, own.leader);
                }
            }
        }
    }
    ov2_release(state->job->allocator, abutting.items);
}

static bool has_seam_at(attempt *state, uint32_t corner) {
    uint32_t edges[2] = {corner, previous_corner(corner)};
    index_list abutting = {0};
    bool has_seam = false;
    for (int i = 0; i < 2; i++) {
        ov2_list_abutting(state, edges[i], &abutting);
        uint32_t twin = twin_of(state, edges[i]);
        has_seam |=
            twin != OV2_NONE && instance_at(state, twin / 3) != instance_at(state, corner / 3);
        for (size_t k = 0; k < abutting.count; k++) {
            has_seam |= instance_at(state, abutting.items[k] / 3) != instance_at(state, corner / 3);
        }
    }
    ov2_release(state->job->allocator, abutting.items);
    return has_seam;
}

/* A shared mesh's vertex moves in its other placements too, where nothing would follow it. */
static bool is_pinned_elsewhere(attempt *state, uint32_t corner) {
    uint32_t own = instance_at(state, corner / 3), mesh = mesh_at(state, corner / 3);
    size_t face = key_member(triangle_at(state, corner / 3)->face);
    for (size_t n = 0; n < placement_count(state->job, mesh) && spend(state, MEDIUM_WORK); n++) {
        uint32_t other = placement_of(state->job, mesh, n);
        if (other == own || placed_face_count(&state->run.scene, other) == 0) {
            continue;
        }
        size_t wanted = ov2_mesh_corner_of(state, corner);
        for (uint32_t c = 3 * first_triangle_of(state, other, face);
             c < 3 * first_triangle_of(state, other, face + 1) && is_going(state); c++) {
            if (ov2_mesh_corner_of(state, c) == wanted && has_seam_at(state, c)) {
                return true;
            }
        }
    }
    return false;
}

/* All that move a corner. */
static void hold_back_at(attempt *state, const corner_record *own, double share, ov2_obstacle why) {
    const weld_point point = state->points.items[own->point];
    ov2_hold_back(state, own->leader, share, why);
    for (uint32_t r = point.first;
         share > 0 && r < point.first + point.count && spend(state, LIGHT_WORK); r++) {
        const corner_record *other = &state->records.items[r];
        if (other->leader == own->leader) {
            ov2_hold_back(state, state->panel_of[other->corner / 3], share, why);
        }
    }
}

/* Also rounds it. */
static bool can_land(attempt *state, uint32_t index) {
    uint32_t corner = state->records.items[index].corner;
    bool is_pinned = is_pinned_elsewhere(state, corner);
    corner_record *own = &state->records.items[index];
    landing found = ov2_land_vertex(state->work, instance_at(state, corner / 3),
                                    vertex_at(state, corner), own->move);
    double most = state->job->max_move;
    if (is_pinned || found.farthest > most) {
        hold_back_at(state, own, is_pinned ? 0 : most / found.farthest,
                     is_pinned                    ? OV2_OBSTACLE_FIXED
                     : found.farthest == INFINITY ? OV2_OBSTACLE_TOO_COARSE
                                                  : OV2_OBSTACLE_TOO_FAR);
        return false;
    }
    own->move = found.move;
    own->position = found.position;
    return true;
}

static bool keeps_shape(attempt *state, uint32_t index) {
    const corner_record *own = &state->records.items[index];
    if (!would_collapse(state, own->corner / 3)) {
        return true;
    }
    hold_back_at(state, own, 0, OV2_OBSTACLE_CROWDED);
    return false;
}

static bool check_each_move(attempt *state, bool (*check)(attempt *state, uint32_t record)) {
    bool passes = true;
    for (size_t i = 0; i < state->solved_points.count && spend(state, MEDIUM_WORK); i++) {
        const weld_point point = state->points.items[state->solved_points.items[i]];
        for (uint32_t r = point.first; r < point.first + point.count && spend(state, HEAVY_WORK);
             r++) {
            if (moves_its_vertex(state, &state->records.items[r])) {
                passes &= check(state, r);
            }
        }
    }
    return passes && is_going(state);
}

bool ov2_check_moves(attempt *state) {
    have_neighbours_follow(state);
    /* A point that was pulled is listed twice, and must be rounded once. */
    size_t kept = 0;
    FOR_EACH_METERED (i, state->solved_points.count, state->job->meter, MEDIUM_WORK) {
        uint32_t point = state->solved_points.items[kept] = state->solved_points.items[i];
        kept += state->points.items[point].is_solved;
        state->points.items[point].is_solved = false;
    }
    state->solved_points.count = kept;
    return check_each_move(state, can_land) && check_each_move(state, keeps_shape);
}

/* With contests in other planes there too, a later round may part what this one cannot. */
static bool has_one_contest(attempt *state, uint32_t point, const placed_triangle *own) {
    const weld_point at = state->points.items[point];
    for (uint32_t r = at.first; r < at.first + at.count && spend(state, MEDIUM_WORK); r++) {
        uint32_t triangle = state->records.items[r].corner / 3;
        if (state->standing[triangle] & IS_RIVAL &&
            fabs(dot3(triangle_at(state, triangle)->normal, own->normal)) <
                state->placed.min_cosine) {
            return false;
        }
    }
    return true;
}

/* Two triangles that overlap and share a corner overlap right up to it. They stay in a contest
 * there, unless they are so small that a few rounds of offsets tilt them out of parallel. */
static bool stay_joined(attempt *state, item_pair pair) {
    const placed_triangle *a = triangle_at(state, pair.a), *b = triangle_at(state, pair.b);
    double rise = fabs(state->panels.items[state->panel_of[pair.a]].offset) +
                  fabs(state->panels.items[state->panel_of[pair.b]].offset);
    bool share_corner = false;
    for (uint32_t i = 0; rise > 0 && i < 9; i++) {
        const corner_record *of_a = record_at(state, 3 * pair.a + i / 3),
                            *of_b = record_at(state, 3 * pair.b + i % 3);
        share_corner |= of_a->point == of_b->point && of_a->point != 0 && of_a->fan == of_b->fan &&
                        of_a->leader != OV2_NONE && is_zero3(minus3(of_a->move, of_b->move)) &&
                        has_one_contest(state, of_a->point, a);
    }
    contest found;
    return share_corner &&
           lesser(a->width, b->width) * state->placed.max_chord > ROUNDS_OF_TILT * rise &&
           ov2_find_contest(&state->placed, pair, &found) &&
           width_across(found.region.corners, found.region.count, longest_side(&found.region)) *
                   found.gap >
               ROUNDS_OF_TILT * rise * found.min_width;
}

bool ov2_give_up_joined(attempt *state) {
    bool has_any = false;
    for (size_t i = 0; i < state->rival_pairs.count && spend(state, 2 * MEDIUM_WORK); i++) {
        const rival_pair *rivals = &state->rival_pairs.items[i];
        const open_fault *fault = &state->faults->items[rivals->fault];
        if (fault->was_tried && !fault->is_new && stay_joined(state, rivals->pair)) {
            has_any = state->job->given_up[fault->origin] = true;
            state->job->obstacles[fault->origin] = OV2_OBSTACLE_JOINED;
        }
    }
    return has_any;
}
