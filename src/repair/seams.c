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
    SHARED_VERTEX = 2,
    SAME_MATERIAL = 1
};

typedef struct near_search {
    bvh_visitor base;
    attempt *state;
    key_list *found;
    /* If any corners are wanted, that many must lie within reach of a line or a point. */
    int corners;
    vec3 from, along; /* of unit length; zero for a point */
    double reach;
} near_search;

static bool add_near_triangle(bvh_visitor *self, uint32_t triangle) {
    const near_search *search = (near_search *)self;
    int corners = 0;
    for (uint32_t c = 0; search->corners > 0 && c < 3; c++) {
        vec3 offset = minus3(corner_at(search->state, 3 * triangle + c), search->from);
        offset = minus3(offset, scaled3(search->along, dot3(offset, search->along)));
        corners += dot3(offset, offset) <= search->reach * search->reach;
    }
    return corners < search->corners || search->state->standing[triangle] & IS_DELETED ||
           KEEP(search->state, search->found, triangle);
}

static void search_near(near_search search, aabb box) {
    attempt *state = search.state;
    search.base = (bvh_visitor){.visit = add_near_triangle, .meter = state->job->meter};
    search.found->count = 0;
    ov2_bvh_query_aabb(&state->tree, &box, &search.base);
    state->failed |= !sort_keys(&state->run, search.found) && !has_stopped(state->job->meter);
    search.found->count = is_going(state) ? search.found->count : 0;
}

void ov2_list_near(attempt *state, aabb box, key_list *triangles) {
    search_near((near_search){.state = state, triangles}, box);
}

/* A long edge that runs along a short one may stray from its line beyond it. */
void ov2_list_along(attempt *state, uint32_t edge, key_list *triangles) {
    vec3 from = corner_at(state, edge), to = corner_at(state, next_corner(edge));
    double reach = weld_distance(state, from), length = length3(minus3(to, from));
    double stray = length3(minus3(state->placed.high, state->placed.low)) / length;
    triangles->count = 0;
    if (length > 2 * reach) {
        search_near((near_search){.state = state,
                                  triangles,
                                  2,
                                  from,
                                  unit3(minus3(to, from)),
                                  reach * (1 + 2 * stray)},
                    aabb_around(from, to, reach));
    }
}

/* The first record and point are those of no corner. */
bool ov2_forget_seams(attempt *state) {
    FOR_EACH_METERED (i, state->records.count, state->job->meter, MEDIUM_WORK) {
        state->record_of[state->records.items[i].corner] = OV2_NONE;
    }
    state->records.count = state->points.count = state->solved_points.count = 0;
    state->abutments.count = 0;
    return KEEP(state, &state->records,
                (corner_record){.twin = OV2_NONE, OV2_NONE, .leader = OV2_NONE}) &&
           KEEP(state, &state->points, (weld_point){.has_twins = true, .has_fans = true}) &&
           is_going(state);
}

static bool add_corner_record(attempt *state, uint32_t corner) {
    uint32_t record = (uint32_t)state->records.count, point = (uint32_t)state->points.count - 1;
    if (!KEEP(state, &state->records,
              (corner_record){corner, point, OV2_NONE, OV2_NONE, record, record,
                              .leader = OV2_NONE})) {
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
    search_near((near_search){.state = state, near, 1, place, .reach = reach},
                aabb_around(place, place, reach));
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

static bool may_be_seam(const attempt *state, uint32_t a, uint32_t b) {
    const placed_triangle *one = triangle_at(state, a / 3), *other = triangle_at(state, b / 3);
    return drawn_together(&state->placed, one, other) &&
           (one->face == other->face || !ov2_are_rivals(state, a / 3, b / 3));
}

/* The answer is the same from either end of the edge. */
int ov2_seam_likeness(attempt *state, uint32_t a, uint32_t b) {
    if (!may_be_seam(state, a, b)) {
        return -1;
    }
    const placed_triangle *one = triangle_at(state, a / 3), *other = triangle_at(state, b / 3);
    bool same_instance = key_group(one->face) == key_group(other->face);
    bool shares_vertex =
        same_instance && (vertex_at(state, a) == vertex_at(state, next_corner(b)) ||
                          vertex_at(state, b) == vertex_at(state, next_corner(a)));
    return SAME_FACE * (one->face == other->face) +
           NOT_FOLDED * (dot3(one->normal, other->normal) > -state->placed.min_cosine) +
           SAME_INSTANCE * same_instance + SHARED_VERTEX * shares_vertex +
           SAME_MATERIAL * (material_on(&state->placed, one) == material_on(&state->placed, other));
}

bool ov2_runs_back_along(const attempt *state, uint32_t edge, uint32_t other, ov2_vec2 *stretch) {
    vec3 from = corner_at(state, edge), along = minus3(corner_at(state, next_corner(edge)), from);
    vec3 start = minus3(corner_at(state, other), from),
         end = minus3(corner_at(state, next_corner(other)), from);
    double high = dot3(start, along), low = dot3(end, along), squared = dot3(along, along);
    if (!(lesser(high, squared) > greater(low, 0))) {
        return false;
    }
    high /= squared;
    low /= squared;
    *stretch = (ov2_vec2){greater(low, 0), lesser(high, 1)};
    double reach = weld_distance(state, from);
    for (int i = 0; i < 2; i++) {
        double place = i ? stretch->y : stretch->x;
        vec3 on_other = plus3(end, scaled3(minus3(start, end), (place - low) / (high - low)));
        vec3 apart = minus3(on_other, scaled3(along, place));
        if (dot3(apart, apart) > reach * reach) {
            return false;
        }
    }
    return (stretch->y - stretch->x) * sqrt(squared) > 2 * reach;
}

/* Whether a longer or shorter edge, which shares an end with this one, is likelier than this to
 * make a seam with it. So a part keeps its T-junction where another part's edge fits exactly. */
static bool has_likelier_abutment(attempt *state, uint32_t edge, int likeness) {
    uint32_t ends[2] = {point_at(state, edge), point_at(state, next_corner(edge))};
    for (int end = 0; end < 2; end++) {
        const weld_point own = state->points.items[ends[end]];
        for (uint32_t r = own.first; r < own.first + own.count && spend(state, MEDIUM_WORK); r++) {
            uint32_t corner = state->records.items[r].corner;
            uint32_t other = end ? corner : previous_corner(corner);
            ov2_vec2 stretch;
            if (ov2_runs_back_along(state, edge, other, &stretch) &&
                point_at(state, end ? next_corner(other) : other) != ends[!end] &&
                ov2_seam_likeness(state, edge, other) > likeness) {
                return true;
            }
        }
    }
    return false;
}

static int twin_likeness(attempt *state, uint32_t a, uint32_t b) {
    int likeness = ov2_seam_likeness(state, a, b);
    bool is_sure = likeness < 0 || likeness >= SAME_FACE - 1;
    return is_sure || !(has_likelier_abutment(state, a, likeness) ||
                        has_likelier_abutment(state, b, likeness))
               ? likeness
               : -1;
}

static void make_twins(attempt *state, spoke *outward, spoke *inward) {
    outward->is_taken = inward->is_taken = true;
    state->records.items[outward->record].twin = inward->edge;
    state->records.items[outward->record].across = inward->record;
}

/* The likeliest pairs first. Of equals, the first of one way goes with the first of the other,
 * since a part's faces are usually stored together. */
static void pair_spokes(attempt *state, spoke *outward, size_t outs, spoke *inward, size_t ins) {
    if (outs > MOST_ON_AN_EDGE || ins > MOST_ON_AN_EDGE) {
        for (size_t i = 0; i < fewer(outs, ins); i++) {
            if (may_be_seam(state, outward[i].edge, inward[i].edge)) {
                make_twins(state, &outward[i], &inward[i]);
            }
        }
        return;
    }
    int8_t likeness[MOST_ON_AN_EDGE][MOST_ON_AN_EDGE];
    uint64_t levels = 0;
    for (size_t i = 0; i < outs; i++) {
        for (size_t k = 0; k < ins; k++) {
            int level = twin_likeness(state, outward[i].edge, inward[k].edge);
            likeness[i][k] = (int8_t)level;
            levels |= level >= 0 ? (uint64_t)1 << level : 0;
        }
    }
    spend(state, outs * ins * HEAVY_WORK);
    for (int level; levels != 0; levels ^= (uint64_t)1 << level) {
        level = 63 - __builtin_clzll(levels);
        for (size_t i = 0; i < outs; i++) {
            for (size_t k = 0; !outward[i].is_taken && k < ins; k++) {
                if (likeness[i][k] == level && !inward[k].is_taken) {
                    make_twins(state, &outward[i], &inward[k]);
                }
            }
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
    state->points.items[point].has_twins = true;
}

uint32_t ov2_joined_record_of(attempt *state, uint32_t corner) {
    uint32_t record = ov2_record_of(state, corner), point = state->records.items[record].point;
    if (!state->points.items[point].has_twins) {
        find_twins_at(state, point);
    }
    return record;
}
