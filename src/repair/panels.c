/* Gathers triangles into panels, and instances into bodies. */
#include "audit/causes.h"
#include "base/sort.h"
#include "repair/attempt.h"

/* Half a degree, and 32 degrees: a cylinder of twelve sides is smooth. */
static const double FLAT_BEND_COSINE = 0.99996, SMOOTH_BEND_COSINE = 0.85;

enum {
    MOST_DIRECTIONS = 32 /* of one body, whose panels are held to equal offsets */
};

static double bend_between(const attempt *state, uint32_t a, uint32_t b) {
    return dot3(triangle_at(state, a)->normal, triangle_at(state, b)->normal);
}

/* The area of the smooth surface that a triangle is part of. It ranks a panel, so that of two
 * curved surfaces the same one is the lesser at every facet. */
static double extent_of(attempt *state, uint32_t seed) {
    if (instance_at(state, seed) == OV2_NONE) {
        return INFINITY;
    }
    if (state->shell_of[seed] != OV2_NONE) {
        return state->shell_areas.items[state->shell_of[seed]];
    }
    uint32_t shell = (uint32_t)state->shell_areas.count;
    index_list waiting = {0};
    double area = 0;
    if (!KEEP(state, &state->shell_areas, 0) || !KEEP(state, &waiting, seed)) {
        return 0;
    }
    state->shell_of[seed] = shell;
    while (waiting.count > 0 && spend(state, HEAVY_WORK)) {
        uint32_t triangle = waiting.items[--waiting.count];
        area += triangle_at(state, triangle)->area;
        for (uint32_t c = 0; c < 3; c++) {
            uint32_t twin = twin_of(state, 3 * triangle + c);
            if (twin != OV2_NONE && state->shell_of[twin / 3] == OV2_NONE &&
                bend_between(state, triangle, twin / 3) > SMOOTH_BEND_COSINE &&
                KEEP(state, &waiting, twin / 3)) {
                state->shell_of[twin / 3] = shell;
            }
        }
    }
    ov2_release(state->job->allocator, waiting.items);
    return state->shell_areas.items[shell] = area;
}

static bool has_rival_in_body(attempt *state, uint32_t instance, uint32_t body) {
    const key_list *rivals = &state->rivals;
    for (size_t at = group_start(rivals, state->first_triangle[instance]);
         at < rivals->count && key_group(rivals->items[at]) < state->first_triangle[instance + 1] &&
         spend(state, MEDIUM_WORK);
         at++) {
        uint32_t other = instance_at(state, key_member(rivals->items[at]));
        if (other != OV2_NONE && state->body_of[other] == body) {
            return true;
        }
    }
    return false;
}

static void add_to_body(attempt *state, uint32_t body, uint32_t instance) {
    if (KEEP(state, &state->body_instances, instance)) {
        state->body_of[instance] = body;
        state->bodies.items[body].count++;
    }
}

/* Decals that lie edge to edge on a wall part there, if they must in order to part elsewhere. */
static void cross_seam(attempt *state, uint32_t body, uint32_t edge, uint32_t other) {
    uint32_t instance = instance_at(state, other / 3);
    state->bodies.items[body].is_pinned |= mobility_at(state, other / 3) == MOVES_NOT;
    if (mobility_at(state, other / 3) == MOVES_WHOLE && state->body_of[instance] == OV2_NONE &&
        !(ov2_is_covered_seam(state, edge, other) && has_rival_in_body(state, instance, body))) {
        add_to_body(state, body, instance);
    }
}

static uint32_t body_at(attempt *state, uint32_t seed) {
    if (state->body_of[instance_at(state, seed)] != OV2_NONE) {
        return state->body_of[instance_at(state, seed)];
    }
    uint32_t body = (uint32_t)state->bodies.count, first = (uint32_t)state->body_instances.count;
    if (!KEEP(state, &state->bodies, (rigid_body){.first = first, .leader = OV2_NONE})) {
        return OV2_NONE;
    }
    add_to_body(state, body, instance_at(state, seed));
    for (size_t i = first; i < state->body_instances.count; i++) {
        const uint32_t *range = state->first_triangle + state->body_instances.items[i];
        for (uint32_t edge = 3 * range[0]; edge < 3 * range[1] && spend(state, MEDIUM_WORK);
             edge++) {
            if (state->standing[edge / 3] & IS_DELETED) {
                continue;
            }
            uint32_t twin = twin_of(state, edge);
            if (twin != OV2_NONE) {
                cross_seam(state, body, edge, twin);
            }
            FOR_EACH_ABUTMENT(at, state, edge) {
                cross_seam(state, body, edge, state->abutments.items[at].edge);
            }
        }
    }
    return body;
}

typedef struct panel_growth {
    attempt *state;
    uint32_t index, seed;
    index_list edges;
} panel_growth;

static bool has_rival_in_panel(attempt *state, uint32_t triangle, uint32_t index) {
    const key_list *rivals = &state->rivals;
    for (size_t at = state->standing[triangle] & IS_RIVAL ? group_start(rivals, triangle)
                                                          : rivals->count;
         at < rivals->count && key_group(rivals->items[at]) == triangle && spend(state, LIGHT_WORK);
         at++) {
        if (state->panel_of[key_member(rivals->items[at])] == index) {
            return true;
        }
    }
    return false;
}

static bool are_in_two_bodies(attempt *state, uint32_t a, uint32_t b) {
    if (mobility_at(state, a) != MOVES_WHOLE || mobility_at(state, b) != MOVES_WHOLE) {
        return false;
    }
    uint32_t first = body_at(state, a);
    return body_at(state, b) != first;
}

/* A panel bends only where it goes on being contested. */
static bool continues_panel(const panel_growth *growth, uint32_t from, uint32_t to) {
    attempt *state = growth->state;
    return state->panel_of[to] == OV2_NONE && triangle_at(state, to)->area > 0 &&
           !are_in_two_bodies(state, from, to) &&
           (bend_between(state, growth->seed, to) > FLAT_BEND_COSINE ||
            (state->standing[from] & state->standing[to] & IS_RIVAL &&
             mobility_at(state, from) == MOVES_VERTICES &&
             mobility_at(state, to) == MOVES_VERTICES &&
             bend_between(state, from, to) > SMOOTH_BEND_COSINE));
}

static void add_member(const panel_growth *growth, uint32_t triangle) {
    if (KEEP(growth->state, &growth->state->members, triangle)) {
        growth->state->panel_of[triangle] = growth->index;
    }
}

/* Adds all that twins join to a triangle, but for rivals of the panel. A further piece is a part of
 * its own, and is taken whole or not at all. */
static void add_to_panel(const panel_growth *growth, uint32_t start) {
    attempt *state = growth->state;
    size_t first = state->members.count;
    bool is_further = start != growth->seed;
    if (has_rival_in_panel(state, start, growth->index)) {
        return;
    }
    add_member(growth, start);
    bool is_refused = false;
    for (size_t i = first; i < state->members.count && !is_refused && spend(state, HEAVY_WORK);
         i++) {
        uint32_t triangle = state->members.items[i];
        for (uint32_t c = 0; c < 3; c++) {
            uint32_t twin = twin_of(state, 3 * triangle + c);
            if (twin == OV2_NONE || !continues_panel(growth, triangle, twin / 3)) {
                continue;
            }
            if (has_rival_in_panel(state, twin / 3, growth->index)) {
                is_refused = is_further;
            } else {
                add_member(growth, twin / 3);
            }
        }
    }
    while (is_refused && state->members.count > first) {
        state->panel_of[state->members.items[--state->members.count]] = OV2_NONE;
    }
}

static void try_piece(const panel_growth *growth, uint32_t from, uint32_t to) {
    if (mobility_at(growth->state, to) == MOVES_VERTICES && continues_panel(growth, from, to) &&
        drawn_together(&growth->state->placed, triangle_at(growth->state, from),
                       triangle_at(growth->state, to))) {
        add_to_panel(growth, to);
    }
}

/* Whether its own surface goes on smoothly past an edge. Another that ends there is then a layer on
 * it, like a decal that was copied from its faces. */
static bool runs_on_past(attempt *state, uint32_t edge) {
    uint32_t twin = twin_of(state, edge);
    bool runs_on = twin != OV2_NONE && bend_between(state, edge / 3, twin / 3) > SMOOTH_BEND_COSINE;
    FOR_EACH_ABUTMENT(at, state, edge) {
        runs_on |=
            bend_between(state, edge / 3, state->abutments.items[at].edge / 3) > SMOOTH_BEND_COSINE;
    }
    return runs_on;
}

/* The plane may go on beyond a T-junction, or in another part that ends along the same line. In a
 * heap that search is quadratic, so it waits. */
static void add_pieces_beyond(panel_growth *growth, uint32_t edge) {
    attempt *state = growth->state;
    if (mobility_at(state, edge / 3) != MOVES_VERTICES || state->heaps.count > 0) {
        return;
    }
    FOR_EACH_ABUTMENT(at, state, edge) {
        try_piece(growth, edge / 3, state->abutments.items[at].edge / 3);
    }
    if (runs_on_past(state, edge)) {
        return;
    }
    ov2_list_opposed_edges(state, edge, &growth->edges);
    for (size_t i = 0; i < growth->edges.count && spend(state, MEDIUM_WORK); i++) {
        uint32_t other = growth->edges.items[i];
        if (bend_between(state, edge / 3, other / 3) > SMOOTH_BEND_COSINE &&
            !runs_on_past(state, other)) {
            try_piece(growth, edge / 3, other / 3);
        }
    }
}

static void tie_to_body(attempt *state, panel *own, uint32_t index) {
    rigid_body *body = &state->bodies.items[own->body];
    if (body->is_pinned) {
        own->least = own->most = 0;
        own->bound_by = OV2_OBSTACLE_FIXED;
    }
    for (size_t i = 0; i < body->directions.count && own->same_as == OV2_NONE; i++) {
        uint32_t other = body->directions.items[i];
        if (fabs(dot3(state->panels.items[other].normal, own->normal)) > FLAT_BEND_COSINE) {
            own->same_as = other;
        }
    }
    if (own->same_as == OV2_NONE && body->directions.count < MOST_DIRECTIONS) {
        (void)KEEP(state, &body->directions, index);
    }
}

static panel measure_panel(attempt *state, uint32_t first) {
    /* A bound as large as the scene keeps the digits of offsets, however large max_move is. */
    double limit =
        lesser(state->job->max_move, length3(minus3(state->placed.high, state->placed.low)));
    panel own = {first,
                 (uint32_t)state->members.count - first,
                 triangle_at(state, state->members.items[first])->normal,
                 .body = OV2_NONE,
                 .same_as = OV2_NONE,
                 .least = -limit,
                 .most = limit,
                 .bound_by = OV2_OBSTACLE_TOO_FAR};
    for (size_t i = first; i < state->members.count && spend(state, HEAVY_WORK); i++) {
        uint32_t triangle = state->members.items[i];
        own.area += triangle_at(state, triangle)->area;
        own.extent = greater(own.extent, extent_of(state, triangle));
        switch (mobility_at(state, triangle)) {
        case MOVES_VERTICES:
            own.grain =
                greater(own.grain, ov2_grain_along(state->work, instance_at(state, triangle),
                                                   vertex_at(state, 3 * triangle),
                                                   triangle_at(state, triangle)->normal));
            break;
        case MOVES_WHOLE:
            own.body = own.body == OV2_NONE ? body_at(state, triangle) : own.body;
            break;
        case MOVES_NOT:
            own.least = own.most = 0;
            own.bound_by = OV2_OBSTACLE_FIXED;
            break;
        }
    }
    if (own.grain > own.most && own.most > 0) {
        own.least = own.most = own.grain = 0;
        own.bound_by = OV2_OBSTACLE_TOO_COARSE;
    }
    own.extent = greater(own.extent, own.area);
    return own;
}

uint32_t ov2_panel_of(attempt *state, uint32_t triangle) {
    if (!is_going(state) || state->panel_of[triangle] != OV2_NONE) {
        return is_going(state) ? state->panel_of[triangle] : OV2_NONE;
    }
    panel_growth growth = {state, (uint32_t)state->panels.count, .seed = triangle};
    uint32_t first = (uint32_t)state->members.count;
    if (instance_at(state, triangle) == OV2_NONE) {
        add_member(&growth, triangle);
    } else {
        add_to_panel(&growth, triangle);
    }
    for (size_t i = 3 * (size_t)first; i < 3 * state->members.count && spend(state, MEDIUM_WORK) &&
                                       instance_at(state, triangle) != OV2_NONE;
         i++) {
        add_pieces_beyond(&growth, 3 * state->members.items[i / 3] + (uint32_t)(i % 3));
    }
    ov2_release(state->job->allocator, growth.edges.items);
    if (!is_going(state)) {
        return OV2_NONE;
    }
    panel own = measure_panel(state, first);
    if (own.body != OV2_NONE) {
        tie_to_body(state, &own, growth.index);
    }
    return KEEP(state, &state->panels, own) && is_going(state) ? growth.index : OV2_NONE;
}

typedef struct ranked_panel {
    double extent, area;
    bool is_see_through;
    uint32_t triangle, index;
} ranked_panel;

/* Of two that are alike in size, one that can be seen through is the lesser, and then the later. */
static int compare_ranked_panels(const void *first, const void *second) {
    const ranked_panel *a = first, *b = second;
    if (a->extent != b->extent) {
        return a->extent > b->extent ? -1 : 1;
    }
    if (a->area != b->area) {
        return a->area > b->area ? -1 : 1;
    }
    if (a->is_see_through != b->is_see_through) {
        return a->is_see_through ? 1 : -1;
    }
    return (a->triangle > b->triangle) - (a->triangle < b->triangle);
}

bool ov2_rank_panels(attempt *state) {
    meter *own = state->job->meter;
    size_t count = state->panels.count;
    ranked_panel *all = ALLOCATE(state->job->allocator, ranked_panel, count);
    FOR_EACH_METERED (i, all ? count : 0, own, MEDIUM_WORK) {
        const panel *one = &state->panels.items[i];
        uint32_t seed = state->members.items[one->first];
        all[i] = (ranked_panel){roughly(one->extent), roughly(one->area),
                                is_see_through(&state->placed, triangle_at(state, seed)), seed,
                                (uint32_t)i};
    }
    bool ok =
        all && is_going(state) && ov2_sort(all, count, sizeof *all, compare_ranked_panels, own);
    FOR_EACH_METERED (i, ok ? count : 0, own, LIGHT_WORK) {
        state->panels.items[all[i].index].rank = (uint32_t)i;
    }
    ov2_release(state->job->allocator, all);
    return ok && is_going(state);
}

void ov2_forget_panels(attempt *state) {
    for (size_t i = 0; i < state->bodies.count; i++) {
        ov2_release(state->job->allocator, state->bodies.items[i].directions.items);
    }
    state->bodies.count = state->body_instances.count = 0;
    state->panels.count = state->members.count = state->shell_areas.count = 0;
}

/* The greater surfaces come first, so that they get the pieces that adjoin two. */
bool ov2_make_panels(attempt *state) {
    if (state->panels.count > 0) {
        memset(state->panel_of, 0xff, state->placed.count * sizeof(uint32_t));
        memset(state->shell_of, 0xff, state->placed.count * sizeof(uint32_t));
        memset(state->body_of, 0xff, state->run.scene.instance_count * sizeof(uint32_t));
        ov2_forget_panels(state);
    }
    key_list seeds = {0};
    for (size_t at = 0; at < state->rivals.count && spend(state, MEDIUM_WORK);
         at = group_end(&state->rivals, at)) {
        uint32_t triangle = key_group(state->rivals.items[at]);
        (void)KEEP(state, &seeds,
                   make_key(~(uint32_t)roughly(extent_of(state, triangle)), triangle));
    }
    bool ok = is_going(state) && sort_keys(&state->run, &seeds);
    for (size_t i = 0; ok && i < seeds.count; i++) {
        ok = spend(state, MEDIUM_WORK) &&
             ov2_panel_of(state, key_member(seeds.items[i])) != OV2_NONE;
    }
    ov2_release(state->job->allocator, seeds.items);
    return ok && ov2_rank_panels(state);
}
