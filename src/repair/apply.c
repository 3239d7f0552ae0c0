/* Makes the moves in the draft, splitting a vertex whose corners go to different places. */
#include "base/sort.h"
#include "repair/attempt.h"

typedef struct corner_change {
    uint32_t mesh, vertex;
    size_t corner; /* of the mesh */
    vec3 position;
    motive why; /* its finding is OV2_NONE if it stays */
} corner_change;

typedef LIST(corner_change) change_list;

static int compare_corner_changes(const void *first, const void *second) {
    const corner_change *a = first, *b = second;
    if (a->mesh != b->mesh || a->vertex != b->vertex) {
        return make_key(a->mesh, a->vertex) < make_key(b->mesh, b->vertex) ? -1 : 1;
    }
    if ((a->why.finding == OV2_NONE) != (b->why.finding == OV2_NONE)) {
        return a->why.finding == OV2_NONE ? -1 : 1;
    }
    for (int axis = 0; axis < 3; axis++) {
        if (a->position.at[axis] != b->position.at[axis]) {
            return a->position.at[axis] < b->position.at[axis] ? -1 : 1;
        }
    }
    return (a->corner > b->corner) - (a->corner < b->corner);
}

/* An n-gon with a hole passes through some points twice. */
static void add_corner_changes(attempt *state, const corner_record *record, change_list *changes) {
    uint32_t triangle = record->corner / 3, mesh = mesh_at(state, triangle);
    const scene_mesh *own = &state->run.scene.meshes[mesh];
    size_t face = key_member(triangle_at(state, triangle)->face),
           corner = ov2_mesh_corner_of(state, record->corner);
    vec3 before = draft_position(state->work, mesh, (uint32_t)position_index(own, corner));
    bool moves = record->leader != OV2_NONE && !is_zero3(minus3(record->position, before));
    for (size_t c = first_corner(own, face);
         c < first_corner(own, face + 1) && spend(state, MEDIUM_WORK); c++) {
        uint32_t vertex = (uint32_t)position_index(own, c);
        if (c == corner || (corners_in(own, face) > 3 &&
                            is_zero3(minus3(draft_position(state->work, mesh, vertex), before)))) {
            (void)KEEP(state, changes,
                       (corner_change){mesh, vertex, c, moves ? record->position : before,
                                       moves ? state->panels.items[record->leader].why
                                             : (motive){.finding = OV2_NONE}});
        }
    }
}

/* Of one vertex. Those that stay keep it, or else the first. */
static bool change_vertex(attempt *state, const corner_change *changes, size_t count) {
    draft *work = state->work;
    uint32_t mesh = changes->mesh, vertex = changes->vertex;
    for (size_t i = 0; i < count && spend(state, MEDIUM_WORK); i++) {
        const corner_change *own = &changes[i];
        bool is_new_place = i == 0 || !is_zero3(minus3(own->position, own[-1].position));
        if (i > 0 && is_new_place) {
            vertex = ov2_draft_copy_vertex(work, mesh, own->vertex, own->why);
        }
        if (vertex == OV2_NONE ||
            (is_new_place && own->why.finding != OV2_NONE &&
             !ov2_draft_move_vertex(work, mesh, vertex, own->position, own->why))) {
            return false;
        }
        if (vertex != own->vertex) {
            work->edited_meshes[mesh].indices[own->corner] = vertex;
        }
        state->has_edited |= own->why.finding != OV2_NONE;
    }
    return is_going(state);
}

/* A mesh that is placed once, and all of whose corners move alike, is moved by its instance. */
static bool move_as_instance(attempt *state, const corner_change *changes, size_t count) {
    draft *work = state->work;
    uint32_t mesh = changes->mesh, instance = placement_of(state->job, mesh, 0);
    if (placement_count(state->job, mesh) > 1 || !may_move_instance(state->job, instance) ||
        state->run.scene.instances[instance].positions.data) {
        return false;
    }
    vec3 first = {{0, 0, 0}};
    size_t corners = 0;
    for (size_t i = 0; i < count && spend(state, MEDIUM_WORK); i++) {
        vec3 move = ov2_move_in_world(
            work, instance, changes[i].vertex,
            minus3(changes[i].position, draft_position(work, mesh, changes[i].vertex)));
        first = i == 0 ? move : first;
        if (changes[i].why.finding == OV2_NONE ||
            length3(minus3(move, first)) > state->placed.usual_gap / 64) {
            return false;
        }
        corners += i == 0 || changes[i].corner != changes[i - 1].corner;
    }
    if (corners < state->run.scene.meshes[mesh].corner_count ||
        ov2_land_instance(work, instance, first) > state->job->max_move) {
        return false;
    }
    ov2_draft_move_instance(work, instance, first, changes->why);
    return state->has_edited = true;
}

static bool change_mesh(attempt *state, const corner_change *changes, size_t count) {
    bool ok = true;
    for (size_t start = move_as_instance(state, changes, count) ? count : 0, end = start;
         ok && start < count; start = end) {
        while (end < count && changes[end].vertex == changes[start].vertex) {
            end++;
        }
        ok = change_vertex(state, changes + start, end - start);
    }
    return ok;
}

/* The records of one mesh at a point are adjacent. */
static bool have_parted(const attempt *state, uint32_t a, uint32_t b) {
    const corner_record *first = &state->records.items[a], *second = &state->records.items[b];
    return instance_at(state, first->corner / 3) == instance_at(state, second->corner / 3) &&
           !is_zero3(minus3(first->move, second->move));
}

bool ov2_apply_moves(attempt *state) {
    change_list changes = {0};
    for (size_t i = 0; i < state->solved_points.count && spend(state, MEDIUM_WORK); i++) {
        const weld_point point = state->points.items[state->solved_points.items[i]];
        for (uint32_t r = point.first; r < point.first + point.count; r++) {
            if (mobility_at(state, state->records.items[r].corner / 3) == MOVES_VERTICES) {
                add_corner_changes(state, &state->records.items[r], &changes);
                state->work->may_change_islands |= r > point.first && have_parted(state, r - 1, r);
            }
        }
    }
    bool ok = is_going(state) &&
              (changes.count == 0 || ov2_sort(changes.items, changes.count, sizeof(corner_change),
                                              compare_corner_changes, state->job->meter));
    for (size_t start = 0, end = 0; ok && start < changes.count; start = end) {
        while (end < changes.count && changes.items[end].mesh == changes.items[start].mesh) {
            end++;
        }
        ok = change_mesh(state, changes.items + start, end - start);
    }
    ov2_release(state->job->allocator, changes.items);
    for (size_t i = 0; ok && i < state->body_instances.count && spend(state, MEDIUM_WORK); i++) {
        uint32_t instance = state->body_instances.items[i];
        const rigid_body *body = &state->bodies.items[state->body_of[instance]];
        if (!is_zero3(body->move)) {
            ov2_draft_move_instance(state->work, instance, body->move,
                                    state->panels.items[body->leader].why);
            state->has_edited = true;
        }
    }
    return ok && is_going(state);
}
