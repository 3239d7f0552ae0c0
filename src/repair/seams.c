/* How the placed triangles are joined, found by position and only where it is asked.
 *
 * Each edge has at most one twin, even where several parts share it, so that each part keeps its
 * own surface. Twins are never parted, and that is what keeps cracks from opening. */
#include "audit/shading.h"
#include "base/sort.h"
#include "repair/attempt.h"

enum {
    /* Of the faces on one edge that are weighed against each other; more pair off in order. */
    MOST_ON_AN_EDGE = 64,
    /* What speaks for two edges being twins, most telling first. */
    SAME_FACE = 16,
    NOT_FOLDED = 8,
    SAME_INSTANCE = 4,
    SAME_VERTICES = 2,
    SAME_MATERIAL = 1
};

typedef struct near_search {
    bvh_visitor base;
    attempt *state;
    key_list *found;
} near_search;

static bool add_near_triangle(bvh_visitor *self, uint32_t triangle) {
    const near_search *search = (near_search *)self;
    return search->state->standing[triangle] & IS_DELETED ||
           KEEP(search->state, search->found, triangle);
}

void ov2_list_near(attempt *state, aabb box, key_list *triangles) {
    near_search search = {
        {.visit = add_near_triangle, .meter = state->job->meter}, state, triangles};
    triangles->count = 0;
    ov2_bvh_query_aabb(&state->tree, &box, &search.base);
    state->failed |= !sort_keys(&state->run, triangles) && !has_stopped(state->job->meter);
    triangles->count = is_going(state) ? triangles->count : 0;
}

/* The first record and point are those of no corner. */
bool ov2_forget_seams(attempt *state) {
    FOR_EACH_METERED (i, state->records.count, state->job->meter, MEDIUM_WORK) {
        state->record_of[state->records.items[i].corner] = OV2_NONE;
    }
    state->records.count = state->points.count = state->solved_points.count = 0;
    return KEEP(state, &state->records, (corner_record){.twin = OV2_NONE, .leader = OV2_NONE}) &&
           KEEP(state, &state->points, (weld_point){.has_twins = true}) && is_going(state);
}

static bool add_corner_record(attempt *state, uint32_t corner) {
    uint32_t record = (uint32_t)state->records.count, point = (uint32_t)state->points.count - 1;
    if (!KEEP(state, &state->records,
              (corner_record){corner, point, OV2_NONE, record, .leader = OV2_NONE})) {
        return false;
    }
    state->record_of[corner] = record;
    state->points.items[point].count++;
    return true;
}

uint32_t ov2_record_of(attempt *state, uint32_t corner) {
    if (state->record_of[corner] != OV2_NONE) {
        return state->record_of[corner];
    }
    vec3 place = corner_at(state, corner);
    double reach = weld_distance(state, place);
    key_list *near = &state->nearby;
    ov2_list_near(state, aabb_around(place, place, reach), near);
    if (!KEEP(state, &state->points, (weld_point){.first = (uint32_t)state->records.count})) {
        return 0;
    }
    for (size_t i = 0; i < 3 * near->count && spend(state, LIGHT_WORK); i++) {
        uint32_t other = 3 * (uint32_t)near->items[i / 3] + (uint32_t)(i % 3);
        vec3 offset = minus3(corner_at(state, other), place);
        if (dot3(offset, offset) <= reach * reach && state->record_of[other] == OV2_NONE &&
            instance_at(state, other / 3) != OV2_NONE) {
            add_corner_record(state, other);
        }
    }
    return state->record_of[corner] != OV2_NONE || add_corner_record(state, corner)
               ? state->record_of[corner]
               : 0;
}

size_t ov2_mesh_corner_of(attempt *state, uint32_t corner) {
    const placed_triangle *one = triangle_at(state, corner / 3);
    const ov2_instance *instance = &state->run.scene.instances[key_group(one->face)];
    const scene_mesh *mesh = &state->run.scene.meshes[instance->mesh];
    size_t face = key_member(one->face), corners[3];
    if (corners_in(mesh, face) == 3) {
        return first_corner(mesh, face) +
               (mirrors(instance->transform) ? 3 - corner % 3 : corner) % 3;
    }
    ov2_find_mesh_corners(&state->placed, one, corners);
    spend(state, corners_in(mesh, face) * MEDIUM_WORK);
    return corners[corner % 3];
}

/* An edge that starts or ends at the point in hand. */
typedef struct spoke {
    uint32_t far_point;
    uint32_t is_inward;
    uint32_t edge;
    uint32_t record; /* of its triangle's corner at the point in hand */
    bool is_taken;
} spoke;

static int compare_spokes(const void *first, const void *second) {
    const spoke *a = first, *b = second;
    if (a->far_point != b->far_point) {
        return a->far_point < b->far_point ? -1 : 1;
    }
    if (a->is_inward != b->is_inward) {
        return a->is_inward < b->is_inward ? -1 : 1;
    }
    return (a->edge > b->edge) - (a->edge < b->edge);
}

/* Below zero if they cannot be twins. The answer is the same from either end of the edge. */
static int twin_likeness(attempt *state, uint32_t a, uint32_t b, bool has_choice) {
    const placed_triangle *one = triangle_at(state, a / 3), *other = triangle_at(state, b / 3);
    bool are_rivals = ov2_are_rivals(state, a / 3, b / 3);
    if (!drawn_together(&state->placed, one, other) || (are_rivals && one->face != other->face)) {
        return -1;
    }
    if (!has_choice) {
        return 0;
    }
    bool same_instance = key_group(one->face) == key_group(other->face);
    bool same_vertices = same_instance && vertex_at(state, a) == vertex_at(state, next_corner(b)) &&
                         vertex_at(state, b) == vertex_at(state, next_corner(a));
    return SAME_FACE * (one->face == other->face) +
           NOT_FOLDED * (dot3(one->normal, other->normal) > -state->placed.min_cosine) +
           SAME_INSTANCE * same_instance + SAME_VERTICES * same_vertices +
           SAME_MATERIAL * (material_on(&state->placed, one) == material_on(&state->placed, other));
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

static void make_twins(attempt *state, spoke *outward, spoke *inward) {
    outward->is_taken = inward->is_taken = true;
    state->records.items[outward->record].twin = inward->edge;
    join_fans(state->records.items, outward->record, inward->record);
}

/* The likeliest pairs first. Of equals, the first of one way goes with the first of the other,
 * since a part's faces are usually stored together. */
static void pair_spokes(attempt *state, spoke *outward, size_t outs, spoke *inward, size_t ins) {
    if (outs > MOST_ON_AN_EDGE || ins > MOST_ON_AN_EDGE) {
        for (size_t i = 0; i < fewer(outs, ins); i++) {
            if (twin_likeness(state, outward[i].edge, inward[i].edge, false) >= 0) {
                make_twins(state, &outward[i], &inward[i]);
            }
        }
        return;
    }
    int8_t likeness[MOST_ON_AN_EDGE][MOST_ON_AN_EDGE];
    uint32_t levels = 0;
    for (size_t i = 0; i < outs; i++) {
        for (size_t k = 0; k < ins; k++) {
            int level = twin_likeness(state, outward[i].edge, inward[k].edge, outs + ins > 2);
            likeness[i][k] = (int8_t)level;
            levels |= level >= 0 ? 1u << level : 0;
        }
    }
    spend(state, outs * ins * HEAVY_WORK);
    for (int level = 2 * SAME_FACE - 1; level >= 0; level--) {
        for (size_t i = 0; levels >> level & 1 && i < outs; i++) {
            for (size_t k = 0; !outward[i].is_taken && k < ins; k++) {
                if (likeness[i][k] == level && !inward[k].is_taken) {
                    make_twins(state, &outward[i], &inward[k]);
                }
            }
        }
    }
}

static uint32_t point_at(attempt *state, uint32_t corner) {
    uint32_t record = ov2_record_of(state, corner);
    return state->records.items[record].point;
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

static void find_twins_at(attempt *state, uint32_t point) {
    const weld_point own = state->points.items[point];
    size_t count = 2 * (size_t)own.count;
    spoke *spokes = ALLOCATE(state->job->allocator, spoke, count);
    state->failed |= !spokes;
    for (size_t i = 0; spokes && i < count; i++) {
        uint32_t record = own.first + (uint32_t)(i / 2),
                 corner = state->records.items[record].corner;
        spokes[i] =
            i % 2 ? (spoke){point_at(state, previous_corner(corner)), true, previous_corner(corner),
                            .record = record}
                  : (spoke){point_at(state, next_corner(corner)), false, corner, .record = record};
    }
    bool ok = spokes && ov2_sort(spokes, count, sizeof *spokes, compare_spokes, state->job->meter);
    for (size_t start = 0, end = 0; ok && start < count && spend(state, MEDIUM_WORK); start = end) {
        size_t outs = 0;
        for (; end < count && spokes[end].far_point == spokes[start].far_point; end++) {
            outs += !spokes[end].is_inward;
        }
        if (spokes[start].far_point != point) {
            pair_spokes(state, spokes + start, outs, spokes + start + outs, end - start - outs);
        }
    }
    ov2_release(state->job->allocator, spokes);
    join_inseparable(state, own);
    for (uint32_t i = own.first; i < own.first + own.count; i++) {
        state->records.items[i].fan = fan_of(state->records.items, i);
    }
    state->points.items[point].has_twins = true;
}

uint32_t ov2_joined_record_of(attempt *state, uint32_t corner) {
    uint32_t record = ov2_record_of(state, corner), point = state->records.items[record].point;
    if (!state->points.items[point].has_twins) {
        find_twins_at(state, point);
    }
    return record;
}

static bool runs_back_along(const attempt *state, uint32_t edge, uint32_t other, double reach) {
    vec3 from = corner_at(state, edge), along = minus3(corner_at(state, next_corner(edge)), from);
    vec3 start = minus3(corner_at(state, other), from),
         end = minus3(corner_at(state, next_corner(other)), from);
    double length = length3(along), high = dot3(start, along) / length,
           low = dot3(end, along) / length;
    double shared_low = greater(low, 0), shared_high = lesser(high, length);
    if (!(shared_high - shared_low > 2 * reach)) {
        return false;
    }
    for (int i = 0; i < 2; i++) {
        double place = i ? shared_high : shared_low;
        vec3 on_other = plus3(end, scaled3(minus3(start, end), (place - low) / (high - low)));
        if (length3(minus3(on_other, scaled3(along, place / length))) > reach) {
            return false;
        }
    }
    return true;
}

void ov2_list_abutting(attempt *state, uint32_t corner, index_list *edges) {
    edges->count = 0;
    vec3 from = corner_at(state, corner), to = corner_at(state, next_corner(corner));
    if (twin_of(state, corner) != OV2_NONE || is_zero3(minus3(to, from))) {
        return;
    }
    double reach = weld_distance(state, from);
    key_list *near = &state->nearby;
    ov2_list_near(state, aabb_around(from, to, reach), near);
    for (size_t i = 0; i < 3 * near->count && spend(state, MEDIUM_WORK); i++) {
        uint32_t triangle = (uint32_t)near->items[i / 3], other = 3 * triangle + (uint32_t)(i % 3);
        if (runs_back_along(state, corner, other, reach) && triangle != corner / 3 &&
            instance_at(state, triangle) != OV2_NONE &&
            !ov2_are_rivals(state, corner / 3, triangle) &&
            drawn_together(&state->placed, triangle_at(state, corner / 3),
                           triangle_at(state, triangle))) {
            (void)KEEP(state, edges, other);
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < edges->count; i++) {
        edges->items[kept] = edges->items[i];
        kept += twin_of(state, edges->items[i]) == OV2_NONE;
    }
    edges->count = kept;
}
