/* Finds the triangles that overlap in each fault, and decides how each instance may change. */
#include "audit/overlap_graph.h"
#include "repair/attempt.h"

enum {
    /* For each triangle. A stack with more is too deep for any offsets to part. */
    MOST_RIVALS = 128,
    /* Such a stack is taken this many triangles at a time, so that its duplicates can go. */
    TRIANGLES_OF_A_HEAP = 128,
    DEPTH_SAMPLES = 8
};

static bool list_fault_triangles(attempt *state, const ov2_finding *finding, index_list *out) {
    out->count = 0;
    for (size_t n = 0; n < finding->list_count; n++) {
        const ov2_face_list *list = &finding->lists[n];
        FOR_EACH_METERED (f, list->face_count, state->job->meter, MEDIUM_WORK) {
            uint32_t end = first_triangle_of(state, list->instance, list->faces[f] + 1);
            for (uint32_t i = first_triangle_of(state, list->instance, list->faces[f]); i < end;
                 i++) {
                if (!KEEP(state, out, i)) {
                    return false;
                }
            }
        }
    }
    return is_going(state) && (finding->cause != OV2_CONTEST_GROUND ||
                               KEEP(state, out, (uint32_t)state->placed.count - 1));
}

static bool add_rival_pairs(attempt *state, overlap_finder *finder, triangle_set among,
                            uint32_t fault, key_list *pairs) {
    bool ok = ov2_list_every_overlap(finder, among, MOST_RIVALS * among.count, pairs);
    for (size_t i = 0; ok && i < pairs->count; i++) {
        ok = KEEP(state, &state->rival_pairs, (rival_pair){pair_from(pairs->items[i]), fault});
    }
    return ok;
}

static bool list_rival_pairs(attempt *state) {
    overlap_finder finder;
    index_list triangles = {0};
    key_list pairs = {0};
    bool ok = ov2_start_overlap_finder(&state->run, &state->placed, &finder);
    for (uint32_t i = 0; ok && i < state->faults->count; i++) {
        const open_fault *fault = &state->faults->items[i];
        bool same_facing = fault->finding->kind == OV2_FINDING_ZFIGHT;
        ok = list_fault_triangles(state, fault->finding, &triangles) &&
             add_rival_pairs(state, &finder,
                             (triangle_set){triangles.items, triangles.count, same_facing}, i,
                             &pairs);
        bool is_heap = ok && pairs.count == 0;
        ok = ok && (!is_heap || KEEP(state, &state->heaps, i));
        for (size_t at = 0; ok && is_heap && at < triangles.count; at += TRIANGLES_OF_A_HEAP) {
            triangle_set part = {triangles.items + at,
                                 fewer(TRIANGLES_OF_A_HEAP, triangles.count - at), same_facing};
            ok = add_rival_pairs(state, &finder, part, i, &pairs);
        }
    }
    ov2_free_overlap_finder(&finder);
    ov2_release(state->job->allocator, triangles.items);
    ov2_release(state->job->allocator, pairs.items);
    return ok;
}

static bool is_too_deep(attempt *state, const index_list *triangles) {
    for (size_t n = 0; n < DEPTH_SAMPLES; n++) {
        const placed_triangle *own =
            triangle_at(state, triangles->items[n * triangles->count / DEPTH_SAMPLES]);
        vec3 middle =
            scaled3(plus3(plus3(own->corners[0], own->corners[1]), own->corners[2]), 1.0 / 3);
        double layers = 0;
        FOR_EACH_METERED (i, triangles->count, state->job->meter, 2 * MEDIUM_WORK) {
            const placed_triangle *other = triangle_at(state, triangles->items[i]);
            layers += other->area > 0 && !(state->standing[triangles->items[i]] & IS_DELETED) &&
                      lies_on_triangle(state, middle, other);
        }
        /* They may start four gaps apart, and each may go either way. */
        if ((layers - 5) * own->gap > 2 * state->job->max_move) {
            return true;
        }
    }
    return false;
}

bool ov2_drop_deep_heaps(attempt *state) {
    index_list triangles = {0};
    for (size_t i = 0; i < state->heaps.count; i++) {
        const open_fault *fault = &state->faults->items[state->heaps.items[i]];
        if (!list_fault_triangles(state, fault->finding, &triangles) ||
            !is_too_deep(state, &triangles)) {
            continue;
        }
        state->job->obstacles[fault->origin] = OV2_OBSTACLE_TOO_FAR;
        size_t kept = 0;
        FOR_EACH_METERED (at, state->rival_pairs.count, state->job->meter, LIGHT_WORK) {
            state->rival_pairs.items[kept] = state->rival_pairs.items[at];
            kept += state->rival_pairs.items[at].fault != state->heaps.items[i];
        }
        state->rival_pairs.count = kept;
    }
    state->heaps.count = 0;
    ov2_release(state->job->allocator, triangles.items);
    return is_going(state);
}

static bool may_move_vertices(const attempt *state, uint32_t instance) {
    const ov2_instance *own = &state->run.scene.instances[instance];
    const double *m = own->transform;
    return !limits_of_mesh(state->job, own->mesh)->no_moves &&
           (!m || dot3(row_of(m, 0), cross3(row_of(m, 1), row_of(m, 2))) != 0);
}

/* The placement in which a shared mesh is edited for all: the one whose gap is widest in the mesh's
 * own space. */
typedef struct stand_in {
    uint32_t instance;
    double need;
} stand_in;

static void offer_stand_in(attempt *state, stand_in *stand_ins, uint32_t triangle) {
    uint32_t instance = instance_at(state, triangle);
    if (instance == OV2_NONE || placement_count(state->job, mesh_at(state, triangle)) < 2) {
        return;
    }
    const placed_triangle *one = triangle_at(state, triangle);
    const double *m = state->run.scene.instances[instance].transform;
    double scale = m ? length3(plus3(plus3(scaled3(row_of(m, 0), one->normal.at[0]),
                                           scaled3(row_of(m, 1), one->normal.at[1])),
                                     scaled3(row_of(m, 2), one->normal.at[2])))
                     : 1;
    double need = scale > 0 ? (one->gap + DBL_MIN) / scale : 0;
    stand_in *best = &stand_ins[mesh_at(state, triangle)];
    if (need > best->need) {
        *best = (stand_in){instance, need};
    }
}

static uint32_t stand_in_for(const attempt *state, const stand_in *stand_ins, uint32_t triangle) {
    bool has_one =
        instance_at(state, triangle) != OV2_NONE && stand_ins[mesh_at(state, triangle)].need > 0;
    return has_one ? stand_ins[mesh_at(state, triangle)].instance : OV2_NONE;
}

/* A pair inside a placement goes to the stand-in. Any other pair of a mesh that has one waits for a
 * later round. False if it is dropped. */
static bool take_to_stand_in(const attempt *state, const stand_in *stand_ins, tactics allowed,
                             item_pair *pair) {
    uint32_t a = instance_at(state, pair->a), b = instance_at(state, pair->b);
    uint32_t for_a = stand_in_for(state, stand_ins, pair->a),
             for_b = stand_in_for(state, stand_ins, pair->b);
    if (a != b) {
        return (for_a == OV2_NONE && for_b == OV2_NONE) ||
               (allowed.edits_for_placements && (for_a == a || for_b == b) && for_a != for_b);
    }
    if (for_a == OV2_NONE) {
        return placement_count(state->job, mesh_at(state, pair->a)) == 1;
    }
    uint32_t shift = state->first_triangle[for_a] - state->first_triangle[a];
    *pair = (item_pair){pair->a + shift, pair->b + shift};
    uint8_t meets = 0;
    if (triangle_at(state, pair->a)->area > 0 && triangle_at(state, pair->b)->area > 0) {
        ov2_test_contests(&(contest_filter){&state->placed, OVERLAPS, 0}, pair, 1, &meets);
    }
    return meets;
}

static void move_whole_if_coarse(attempt *state, uint32_t triangle) {
    uint32_t instance = instance_at(state, triangle);
    if (mobility_at(state, triangle) == MOVES_VERTICES &&
        placement_count(state->job, mesh_at(state, triangle)) == 1 &&
        may_move_instance(state->job, instance) &&
        ov2_grain_along(state->work, instance, vertex_at(state, 3 * triangle),
                        triangle_at(state, triangle)->normal) > state->job->max_move) {
        state->mobilities[instance] = MOVES_WHOLE;
    }
}

/* A mesh that is quantised too coarsely for any move can still be parted from another by its
 * instance. */
static void move_coarse_meshes_whole(attempt *state) {
    FOR_EACH_METERED (i, state->rival_pairs.count, state->job->meter, HEAVY_WORK) {
        item_pair pair = state->rival_pairs.items[i].pair;
        if (instance_at(state, pair.a) != instance_at(state, pair.b)) {
            move_whole_if_coarse(state, pair.a);
            move_whole_if_coarse(state, pair.b);
        }
    }
}

static bool choose_mobilities(attempt *state, tactics allowed) {
    const repair *job = state->job;
    const checked_scene *scene = &state->run.scene;
    stand_in *stand_ins = PAGED_ZEROED(job->allocator, job->meter, stand_in, scene->mesh_count);
    if (!stand_ins) {
        return false;
    }
    FOR_EACH_METERED (i, allowed.edits_shared_meshes ? state->rival_pairs.count : 0, job->meter,
                      2 * MEDIUM_WORK) {
        item_pair pair = state->rival_pairs.items[i].pair;
        uint32_t a = instance_at(state, pair.a), b = instance_at(state, pair.b);
        if (a == b || (allowed.edits_for_placements &&
                       (b == OV2_NONE || mesh_at(state, pair.a) != mesh_at(state, pair.b)))) {
            offer_stand_in(state, stand_ins, pair.a);
            offer_stand_in(state, stand_ins, pair.b);
        }
    }
    FOR_EACH_METERED (i, scene->instance_count, job->meter, MEDIUM_WORK) {
        uint32_t mesh = scene->instances[i].mesh;
        bool is_edited = stand_ins[mesh].need > 0;
        bool is_own = is_edited ? stand_ins[mesh].instance == i : placement_count(job, mesh) == 1;
        state->mobilities[i] = is_own && may_move_vertices(state, (uint32_t)i) ? MOVES_VERTICES
                               : !is_edited && may_move_instance(job, i)       ? MOVES_WHOLE
                                                                               : MOVES_NOT;
    }
    size_t kept = 0;
    FOR_EACH_METERED (i, state->rival_pairs.count, job->meter, HEAVY_WORK) {
        state->rival_pairs.items[kept] = state->rival_pairs.items[i];
        kept += take_to_stand_in(state, stand_ins, allowed, &state->rival_pairs.items[kept].pair);
    }
    state->rival_pairs.count = kept;
    ov2_release(job->allocator, stand_ins);
    move_coarse_meshes_whole(state);
    return is_going(state);
}

/* Also drops the pairs that have lost a triangle, or have been given up. */
bool ov2_index_rivals(attempt *state) {
    meter *own = state->job->meter;
    FOR_EACH_METERED (i, state->rivals.count > 0 ? state->placed.count : 0, own, 1) {
        state->standing[i] &= IS_DELETED;
    }
    state->rivals.count = 0;
    size_t kept = 0;
    for (size_t i = 0; i < state->rival_pairs.count && spend(state, MEDIUM_WORK); i++) {
        item_pair pair = state->rival_pairs.items[i].pair;
        const open_fault *fault = &state->faults->items[state->rival_pairs.items[i].fault];
        if (!((state->standing[pair.a] | state->standing[pair.b]) & IS_DELETED) &&
            (fault->is_new || !state->job->given_up[fault->origin]) &&
            KEEP(state, &state->rivals, make_key(pair.a, pair.b)) &&
            KEEP(state, &state->rivals, make_key(pair.b, pair.a))) {
            state->standing[pair.a] = state->standing[pair.b] = IS_RIVAL;
            state->rival_pairs.items[kept++] = state->rival_pairs.items[i];
        }
    }
    state->rival_pairs.count = kept;
    return is_going(state) && sort_keys(&state->run, &state->rivals);
}

bool ov2_find_rivals(attempt *state, tactics allowed) {
    return list_rival_pairs(state) && choose_mobilities(state, allowed) && ov2_index_rivals(state);
}

bool ov2_are_rivals(const attempt *state, uint32_t a, uint32_t b) {
    return state->standing[a] & state->standing[b] & IS_RIVAL &&
           has_key(&state->rivals, make_key(a, b));
}
