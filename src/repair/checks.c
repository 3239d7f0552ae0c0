/* Keeps moves from doing harm. One that cannot be made holds its panels back. */
#include "repair/attempt.h"

/* How many rounds may go on lifting a triangle that is held at one corner. */
static const double ROUNDS_OF_TILT = 3;

static bool has_seam_at(attempt *state, uint32_t corner) {
    uint32_t edges[2] = {corner, previous_corner(corner)}, own = instance_at(state, corner / 3);
    bool has_seam = false;
    for (int i = 0; i < 2; i++) {
        uint32_t twin = twin_of(state, edges[i]);
        has_seam |= twin != OV2_NONE && instance_at(state, twin / 3) != own;
        FOR_EACH_ABUTMENT(at, state, edges[i]) {
            has_seam |= instance_at(state, state->abutments.items[at].edge / 3) != own;
        }
    }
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
    if (!ov2_would_collapse(state, own->corner / 3)) {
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
