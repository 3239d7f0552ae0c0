/* Seams between edges that are not twins, and the fans that all seams make.
 *
 * The edges without twins on one line are matched together, so that each stretch of an edge has at
 * most one abutment, even where several parts meet there. */
#include "base/sort.h"
#include "repair/attempt.h"

enum {
    UNMATCHED,
    QUEUED,
    MATCHED,
    SAMPLES_ON_A_SEAM = 4
};

/* Of a stretch. With less of it free, both its edges have their abutments there already. */
static const double LEAST_FREE_SHARE = 0.01;

void ov2_list_opposed_edges(attempt *state, uint32_t edge, index_list *edges) {
    key_list *near = &state->nearby;
    edges->count = 0;
    ov2_list_along(state, edge, near);
    for (size_t i = 0; i < 3 * near->count && spend(state, MEDIUM_WORK); i++) {
        uint32_t triangle = (uint32_t)near->items[i / 3], other = 3 * triangle + (uint32_t)(i % 3);
        ov2_vec2 stretch;
        if (ov2_runs_back_along(state, edge, other, &stretch) && triangle != edge / 3 &&
            instance_at(state, triangle) != OV2_NONE) {
            (void)KEEP(state, edges, other);
        }
    }
}

typedef struct edge_match {
    int likeness;
    uint32_t a, b; /* ascending */
} edge_match;

/* Of equals, the first of one way goes with the first of the other, as for twins. */
static int compare_edge_matches(const void *first, const void *second) {
    const edge_match *a = first, *b = second;
    if (a->likeness != b->likeness) {
        return a->likeness > b->likeness ? -1 : 1;
    }
    return a->a != b->a ? (a->a > b->a) - (a->a < b->a) : (a->b > b->b) - (a->b < b->b);
}

static corner_record *known_record(const attempt *state, uint32_t corner) {
    return &state->records.items[state->record_of[corner]];
}

static bool has_room_for(attempt *state, uint32_t edge, uint32_t other) {
    ov2_vec2 wanted, taken;
    if (!ov2_runs_back_along(state, edge, other, &wanted)) {
        return false;
    }
    double room = wanted.y - wanted.x;
    for (uint32_t at = known_record(state, edge)->first_abutment;
         at != OV2_NONE && spend(state, MEDIUM_WORK); at = state->abutments.items[at].next) {
        if (ov2_runs_back_along(state, edge, state->abutments.items[at].edge, &taken)) {
            room -= greater(lesser(wanted.y, taken.y) - greater(wanted.x, taken.x), 0);
        }
    }
    return room > LEAST_FREE_SHARE * (wanted.y - wanted.x);
}

static void add_abutment(attempt *state, uint32_t edge, uint32_t other) {
    uint32_t *first = &known_record(state, edge)->first_abutment;
    if (KEEP(state, &state->abutments, (abutment){other, *first})) {
        *first = (uint32_t)state->abutments.count - 1;
    }
}

static void match_line(attempt *state, uint32_t seed) {
    index_list line = {0}, opposed = {0};
    LIST(edge_match) matches = {0};
    (void)KEEP(state, &line, seed);
    for (size_t i = 0; i < line.count && spend(state, HEAVY_WORK); i++) {
        uint32_t edge = line.items[i];
        known_record(state, edge)->matching = MATCHED;
        ov2_list_opposed_edges(state, edge, &opposed);
        for (size_t k = 0; k < opposed.count; k++) {
            uint32_t other = opposed.items[k];
            if (twin_of(state, other) != OV2_NONE || !spend(state, HEAVY_WORK) ||
                known_record(state, other)->matching == MATCHED) {
                continue;
            }
            edge_match found = {ov2_seam_likeness(state, edge, other), edge < other ? edge : other,
                                edge < other ? other : edge};
            if (found.likeness >= 0 && KEEP(state, &matches, found) &&
                known_record(state, other)->matching == UNMATCHED && KEEP(state, &line, other)) {
                known_record(state, other)->matching = QUEUED;
            }
        }
    }
    bool ok = matches.count > 0 && ov2_sort(matches.items, matches.count, sizeof(edge_match),
                                            compare_edge_matches, state->job->meter);
    for (size_t i = 0; ok && i < matches.count && spend(state, MEDIUM_WORK); i++) {
        edge_match own = matches.items[i];
        if (has_room_for(state, own.a, own.b) && has_room_for(state, own.b, own.a)) {
            add_abutment(state, own.a, own.b);
            add_abutment(state, own.b, own.a);
        }
    }
    ov2_release(state->job->allocator, line.items);
    ov2_release(state->job->allocator, opposed.items);
    ov2_release(state->job->allocator, matches.items);
}

uint32_t ov2_first_abutment(attempt *state, uint32_t edge) {
    if (twin_of(state, edge) != OV2_NONE || !is_going(state)) {
        return OV2_NONE;
    }
    if (known_record(state, edge)->matching == UNMATCHED) {
        match_line(state, edge);
    }
    return known_record(state, edge)->first_abutment;
}

static uint32_t fan_of(corner_record *records, uint32_t record) {
    while (records[record].fan != record) {
        record = records[record].fan = records[records[record].fan].fan;
    }
    return record;
}

static void join_fans(corner_record *records, uint32_t a, uint32_t b) {
    a = fan_of(records, a);
    b = fan_of(records, b);
    records[a > b ? a : b].fan = a > b ? b : a;
}

/* Corners of one face stay together; so do those of one vertex, where the host cannot split it. */
static void join_inseparable(attempt *state, weld_point own) {
    key_list *keys = &state->nearby;
    keys->count = 0;
    for (uint32_t i = own.first; i < own.first + own.count && spend(state, MEDIUM_WORK); i++) {
        uint32_t corner = state->records.items[i].corner;
        if (i > own.first && triangle_at(state, corner / 3)->face ==
                                 triangle_at(state, state->records.items[i - 1].corner / 3)->face) {
            join_fans(state->records.items, i, i - 1);
        }
        if (limits_of_mesh(state->job, mesh_at(state, corner / 3))->no_splits) {
            (void)KEEP(state, keys, make_key(vertex_at(state, corner), i));
        }
    }
    state->failed |= !sort_keys(&state->run, keys) && !has_stopped(state->job->meter);
    for (size_t i = 1; i < keys->count && is_going(state); i++) {
        uint32_t a = key_member(keys->items[i - 1]), b = key_member(keys->items[i]);
        if (key_group(keys->items[i - 1]) == key_group(keys->items[i]) &&
            instance_at(state, state->records.items[a].corner / 3) ==
                instance_at(state, state->records.items[b].corner / 3)) {
            join_fans(state->records.items, a, b);
        }
    }
}

void ov2_find_fans(attempt *state, uint32_t point) {
    const weld_point own = state->points.items[point];
    if (own.has_fans) {
        return;
    }
    for (uint32_t r = own.first; r < own.first + own.count && spend(state, MEDIUM_WORK); r++) {
        FOR_EACH_ABUTMENT(at, state, state->records.items[r].corner) {
            uint32_t end = ov2_record_of(state, next_corner(state->abutments.items[at].edge));
            if (state->records.items[end].point == point) {
                state->records.items[r].across = end;
            }
        }
        join_fans(state->records.items, r, state->records.items[r].across);
    }
    join_inseparable(state, own);
    for (uint32_t r = own.first; r < own.first + own.count; r++) {
        state->records.items[r].fan = fan_of(state->records.items, r);
    }
    state->points.items[point].has_fans = true;
}

static bool is_layer_of(const attempt *state, const placed_triangle *cover, uint32_t edge) {
    const placed_triangle *own = triangle_at(state, edge / 3);
    return cover->area > 0 && drawn_together(&state->placed, cover, own) &&
           fabs(dot3(cover->normal, own->normal)) >= state->placed.min_cosine;
}

/* Of two layers with a seam in one place, only the lesser may part there. */
static bool stays_whole_at(attempt *state, vec3 place, uint32_t cover, uint32_t edge,
                           uint32_t other) {
    const placed_triangle *one = triangle_at(state, cover);
    uint32_t own = state->panel_of[cover];
    bool is_greater = true;
    for (int i = 0; own != OV2_NONE && i < 2; i++) {
        uint32_t side = state->panel_of[(i ? edge : other) / 3];
        is_greater &=
            side == OV2_NONE || state->panels.items[own].rank < state->panels.items[side].rank;
    }
    for (uint32_t c = 0; !is_greater && c < 3; c++) {
        vec3 inward = unit3(cross3(one->normal, edge_from(one, c)));
        if (dot3(minus3(place, one->corners[c]), inward) <= weld_distance(state, place)) {
            uint32_t twin = twin_of(state, 3 * cover + c);
            if (twin != OV2_NONE && state->panel_of[twin / 3] != own) {
                return false;
            }
        }
    }
    return true;
}

bool ov2_is_covered_seam(attempt *state, uint32_t edge, uint32_t other) {
    vec3 from = corner_at(state, edge), along = minus3(corner_at(state, next_corner(edge)), from);
    key_list near = {0};
    ov2_vec2 stretch = {0, 1};
    ov2_runs_back_along(state, edge, other, &stretch);
    bool is_covered = true;
    for (int n = 0; is_covered && n < SAMPLES_ON_A_SEAM; n++) {
        double share = stretch.x + (stretch.y - stretch.x) * (n + 0.25) / SAMPLES_ON_A_SEAM;
        vec3 place = plus3(from, scaled3(along, share));
        double reach = 2 * triangle_at(state, edge / 3)->gap + weld_distance(state, place);
        ov2_list_near(state, aabb_around(place, place, reach), &near);
        is_covered = false;
        for (size_t i = 0; !is_covered && i < near.count && spend(state, HEAVY_WORK); i++) {
            const placed_triangle *cover = triangle_at(state, (uint32_t)near.items[i]);
            is_covered = near.items[i] != edge / 3 && near.items[i] != other / 3 &&
                         (is_layer_of(state, cover, edge) || is_layer_of(state, cover, other)) &&
                         lies_on_triangle(state, place, cover) &&
                         stays_whole_at(state, place, (uint32_t)near.items[i], edge, other);
        }
    }
    ov2_release(state->job->allocator, near.items);
    return is_covered;
}
