/* Measures how far apart panels are: those that contest, and those that a move comes near. */
#include "repair/attempt.h"

/* Notes where two triangles overlap within a distance. */
static void pair_triangles(attempt *state, item_pair triangles, double reach, uint32_t fault) {
    placed_triangle two[2] = {*triangle_at(state, triangles.a), *triangle_at(state, triangles.b)};
    double gap = greater(two[0].gap, two[1].gap), alignment = dot3(two[0].normal, two[1].normal);
    if (two[1].area == 0 || !may_be_parallel(&state->placed, &two[0], &two[1], fabs(alignment))) {
        return;
    }
    surface widened = state->placed;
    widened.triangles = two;
    two[0].gap = two[1].gap = greater(gap, reach);
    uint8_t meets = fault != OV2_NONE;
    if (!meets) {
        ov2_test_contests(&(contest_filter){&widened, MAY_OVERLAP, 0}, &(item_pair){0, 1}, 1,
                          &meets);
    }
    if (!spend(state, HEAVY_WORK) || !meets) {
        return;
    }
    contest found;
    ov2_find_contest(&widened, (item_pair){0, 1}, &found);
    if (!(found.area > 0)) {
        return;
    }
    uint32_t first = ov2_panel_of(state, triangles.a), second = ov2_panel_of(state, triangles.b);
    if (first == second || !is_going(state)) {
        return;
    }
    uint32_t a = first < second ? first : second, b = first < second ? second : first;
    uint32_t number = ov2_intern(&state->pair_numbers, (double[]){a, alignment < 0 ? -1.0 * b : b});
    state->failed |= number == OV2_NONE && !has_stopped(state->job->meter);
    if (number == OV2_NONE ||
        (number == state->panel_pairs.count &&
         !KEEP(state, &state->panel_pairs,
               (panel_pair){a, b, alignment < 0, INFINITY, -INFINITY, .fault = OV2_NONE}))) {
        return;
    }
    panel_pair *pair = &state->panel_pairs.items[number];
    bool a_is_larger = (found.larger == &two[0]) == (a == first);
    double least_apart = INFINITY;
    for (size_t c = 0; c < found.region.count; c++) {
        double height = value_at(&found.height, found.region.corners[c]);
        height = a_is_larger || pair->is_opposed ? height : -height;
        pair->low = lesser(pair->low, height);
        pair->high = greater(pair->high, height);
        least_apart = lesser(least_apart, fabs(height));
    }
    /* A gap of 0 still needs a space that floats can hold. */
    vec3 place = corner_in_space(&found, 0);
    double least_gap =
        greater(NOISE * fabs(place.at[longest_axis(place)]), state->placed.usual_gap / 16);
    pair->gap = greater(pair->gap, greater(gap, least_gap));
    if (fault != OV2_NONE) {
        pair->fault = pair->fault < fault ? pair->fault : fault;
        pair->area += found.area;
    } else if (least_apart > gap) {
        state->standing[triangles.a] |= IS_NEAR_ANOTHER;
        state->standing[triangles.b] |= IS_NEAR_ANOTHER;
    }
}

static double farthest_reach(const attempt *state) {
    return 4 * (state->job->max_move + state->placed.widest_gap);
}

bool ov2_pair_rivals(attempt *state) {
    for (size_t i = 0; i < state->rival_pairs.count && is_going(state); i++) {
        rival_pair rivals = state->rival_pairs.items[i];
        pair_triangles(state, rivals.pair, farthest_reach(state), rivals.fault);
    }
    return is_going(state);
}

static void survey_triangle(attempt *state, uint32_t triangle, double reach, key_list *near) {
    const placed_triangle *one = triangle_at(state, triangle);
    if (one->area == 0 || state->standing[triangle] & IS_DELETED) {
        return;
    }
    aabb box;
    for (int axis = 0; axis < 3; axis++) {
        ov2_vec2 span = span_of_triangle(one, axis);
        double beyond = reach * (fabs(one->normal.at[axis]) + state->placed.max_chord);
        box.low[axis] = round_down(span.x - beyond);
        box.high[axis] = round_up(span.y + beyond);
    }
    ov2_list_near(state, box, near);
    bool is_whole = mobility_at(state, triangle) == MOVES_WHOLE;
    for (size_t i = 0; i < near->count && spend(state, MEDIUM_WORK); i++) {
        uint32_t other = (uint32_t)near->items[i];
        bool moves_along = is_whole ? instance_at(state, other) == instance_at(state, triangle)
                                    : state->panel_of[other] == state->panel_of[triangle];
        if (!moves_along && !ov2_are_rivals(state, triangle, other)) {
            pair_triangles(state, (item_pair){triangle, other}, reach, OV2_NONE);
        }
    }
}

static void survey_body(attempt *state, uint32_t index, double reach, key_list *near) {
    const rigid_body body = state->bodies.items[index];
    state->bodies.items[index].surveyed = reach;
    for (uint32_t i = body.first; i < body.first + body.count; i++) {
        const uint32_t *range = state->first_triangle + state->body_instances.items[i];
        for (uint32_t triangle = range[0]; triangle < range[1] && spend(state, MEDIUM_WORK);
             triangle++) {
            survey_triangle(state, triangle, reach, near);
        }
    }
}

/* Of two panels that come near, the one that moves farther sees the other. It looks twice as far as
 * it must, so that a slightly larger offset needs no new survey. */
bool ov2_survey_moves(attempt *state) {
    key_list near = {0};
    bool has_looked = false;
    for (size_t i = 0, count = state->panels.count; i < count && spend(state, LIGHT_WORK); i++) {
        const panel own = state->panels.items[i];
        double gap = triangle_at(state, state->members.items[own.first])->gap;
        double needed = 2 * (fabs(own.offset) + gap), reach = 2 * needed;
        if (own.offset != 0 && own.body != OV2_NONE &&
            state->bodies.items[own.body].surveyed < needed) {
            survey_body(state, own.body, reach, &near);
            has_looked = true;
        }
        if (own.offset != 0 && own.surveyed < needed) {
            state->panels.items[i].surveyed = reach;
            for (uint32_t m = own.first; m < own.first + own.count && spend(state, MEDIUM_WORK);
                 m++) {
                if (mobility_at(state, state->members.items[m]) == MOVES_VERTICES) {
                    survey_triangle(state, state->members.items[m], reach, &near);
                }
            }
            has_looked = true;
        }
    }
    ov2_release(state->job->allocator, near.items);
    return has_looked || !is_going(state);
}
