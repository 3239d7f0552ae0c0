#include "repair/attempt.h"

enum {
    /* Offsets are chosen anew until all that they come near is known and every move can be made.
     * Each pass narrows some, so this many are reached only by a long chain of pushes. */
    MOST_PASSES = 48,
    /* No axis has this bit, so it puts a triangle in the BVH and in no search for contests. */
    NO_DIRECTION = 0x40
};

static bool place_draft(attempt *state) {
    const repair *job = state->job;
    audit *run = &state->run;
    *run = job->given;
    run->share = 0;
    run->options.evidence = 0;
    if (ov2_check_scene(&run->lent, &state->work->scene, &run->scene, NULL) != OV2_OK ||
        !ov2_place_surface(run, &state->placed)) {
        return false;
    }
    size_t count = state->placed.count, instances = run->scene.instance_count;
    /* Corners are numbered in 32 bits. */
    if (count > OV2_NONE / 3 ||
        !(state->first_triangle = ALLOCATE(job->allocator, uint32_t, instances + 1)) ||
        !(state->mobilities = ALLOCATE(job->allocator, uint8_t, instances)) ||
        !(state->body_of = PAGED_NONES(job->allocator, job->meter, instances)) ||
        !(state->standing = PAGED_ZEROED(job->allocator, job->meter, uint8_t, count)) ||
        !(state->panel_of = PAGED_NONES(job->allocator, job->meter, count)) ||
        !(state->shell_of = PAGED_NONES(job->allocator, job->meter, count)) ||
        !(state->record_of = PAGED_NONES(job->allocator, job->meter, 3 * count))) {
        return false;
    }
    state->first_triangle[0] = 0;
    FOR_EACH_METERED (i, instances, job->meter, LIGHT_WORK) {
        state->first_triangle[i + 1] =
            first_triangle_of(state, (uint32_t)i, placed_face_count(&run->scene, i));
    }
    return is_going(state);
}

/* Slivers too thin to contest still close seams, so they are in it too. */
static bool build_tree_of_all(attempt *state) {
    surface *placed = &state->placed;
    FOR_EACH_METERED (i, placed->count, state->job->meter, LIGHT_WORK) {
        if (placed->directions[i] == 0 && !(is_zero3(edge_from(&placed->triangles[i], 0)) &&
                                            is_zero3(edge_from(&placed->triangles[i], 1)))) {
            placed->directions[i] = NO_DIRECTION;
        }
    }
    return is_going(state) && ov2_build_bvh(&state->run.lent, placed, &state->tree);
}

/* For when some rivals have gone. */
static bool start_anew(attempt *state) {
    ov2_interner_free(&state->pair_numbers);
    state->pair_numbers = (interner){state->job->allocator, state->job->meter, .width = 2};
    state->panel_pairs.count = 0;
    return ov2_index_rivals(state) && ov2_forget_seams(state) && ov2_make_panels(state);
}

static bool move_panels(attempt *state) {
    bool ok = ov2_pair_rivals(state);
    for (int pass = 0; ok && pass < MOST_PASSES; pass++) {
        ok = ov2_rank_panels(state) && ov2_choose_offsets(state);
        if (!ok || ov2_survey_moves(state) || !ov2_solve_moves(state)) {
            ok = ok && is_going(state);
        } else if (ov2_give_up_joined(state)) {
            ok = start_anew(state) && ov2_pair_rivals(state);
        } else if (ov2_have_neighbours_follow(state) && ov2_check_moves(state)) {
            return ov2_apply_moves(state);
        }
    }
    return ok;
}

static void free_attempt(attempt *state) {
    const ov2_allocator *allocator = state->job->allocator;
    ov2_forget_panels(state);
    void *blocks[] = {state->first_triangle,
                      state->mobilities,
                      state->rival_pairs.items,
                      state->rivals.items,
                      state->heaps.items,
                      state->standing,
                      state->record_of,
                      state->records.items,
                      state->points.items,
                      state->panel_of,
                      state->shell_of,
                      state->shell_areas.items,
                      state->panels.items,
                      state->members.items,
                      state->panel_pairs.items,
                      state->body_of,
                      state->bodies.items,
                      state->body_instances.items,
                      state->solved_points.items,
                      state->waiting_points.items,
                      state->abutments.items,
                      state->nearby.items};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        ov2_release(allocator, blocks[i]);
    }
    ov2_interner_free(&state->pair_numbers);
    ov2_free_bvh(allocator, &state->tree);
    ov2_free_surface(&state->run, &state->placed);
    ov2_free_scene(allocator, &state->run.scene);
}

bool ov2_attempt_mends(repair *job, draft *work, const fault_list *faults, tactics allowed,
                       bool *has_edited) {
    attempt state = {job, work, faults, .pair_numbers = {job->allocator, job->meter, .width = 2}};
    bool ok = place_draft(&state) && ov2_find_rivals(&state, allowed);
    if (ok && state.rival_pairs.count > 0) {
        ok = build_tree_of_all(&state) && ov2_forget_seams(&state) && ov2_make_panels(&state) &&
             (!allowed.deletes || ov2_delete_faces(&state));
        bool is_stale = state.has_edited || state.heaps.count > 0;
        ok = ok && ov2_drop_deep_heaps(&state) && (!is_stale || start_anew(&state)) &&
             move_panels(&state);
    }
    *has_edited = state.has_edited;
    ok = ok && is_going(&state);
    free_attempt(&state);
    return ok;
}
