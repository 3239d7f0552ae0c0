/* Turns a draft into edits, and hands them to the caller. */
#include "repair/edits.h"

#include "base/sort.h"

/* One face, corner or vertex of an edit. */
typedef struct edit_item {
    motive why;
    uint32_t index;
} edit_item;

typedef struct edit_lister {
    const draft *work;
    ov2_plan *plan;
    LIST(edit_item) items;
    /* By mesh, and then by vertex that was split off: its number for the host, or OV2_NONE. */
    index_list renumbered;
    size_t *first_renumbered;
} edit_lister;

static int compare_edit_items(const void *first, const void *second) {
    const edit_item *a = first, *b = second;
    if (a->why.finding != b->why.finding) {
        return a->why.finding < b->why.finding ? -1 : 1;
    }
    if (a->why.reason != b->why.reason) {
        return a->why.reason < b->why.reason ? -1 : 1;
    }
    return (a->index > b->index) - (a->index < b->index);
}

static size_t given_vertex_count(const draft *work, uint32_t mesh) {
    return work->job->given.scene.meshes[mesh].given.positions.count;
}

static uint32_t *number_for_host(const edit_lister *lister, uint32_t mesh, uint32_t copy) {
    return &lister->renumbered.items[lister->first_renumbered[mesh] + copy -
                                     given_vertex_count(lister->work, mesh)];
}

static bool gather_edit_items(edit_lister *lister, ov2_edit_kind kind, uint32_t mesh) {
    const draft *work = lister->work;
    const repair *job = work->job;
    const scene_mesh *given = &job->given.scene.meshes[mesh];
    const draft_mesh *own = &work->edited_meshes[mesh];
    size_t vertex_count = given_vertex_count(work, mesh);
    bool ok = true;
    lister->items.count = 0;
    FOR_EACH_METERED (face, kind == OV2_EDIT_MOVE_VERTICES ? 0 : given->given.face_count,
                      job->meter, MEDIUM_WORK) {
        bool is_deleted = is_deleted_face(work, mesh, face);
        if (kind == OV2_EDIT_DELETE_FACES && is_deleted) {
            ok &= PUSH(job->allocator, &lister->items,
                       (edit_item){own->deletions[face], (uint32_t)face});
        }
        for (size_t c = first_corner(given, face);
             kind == OV2_EDIT_SPLIT_VERTICES && !is_deleted && c < first_corner(given, face + 1);
             c++) {
            ok &= own->indices[c] < vertex_count ||
                  PUSH(job->allocator, &lister->items,
                       (edit_item){own->vertices.items[own->indices[c]].why, (uint32_t)c});
        }
    }
    FOR_EACH_METERED (i, kind == OV2_EDIT_MOVE_VERTICES ? own->vertices.count : 0, job->meter,
                      MEDIUM_WORK) {
        uint32_t vertex = (uint32_t)i;
        motive why = own->vertices.items[i].why;
        if (why.finding != OV2_NONE && !is_zero3(move_in_mesh(work, mesh, vertex)) &&
            (i < vertex_count || *number_for_host(lister, mesh, vertex) != OV2_NONE)) {
            ok &= PUSH(job->allocator, &lister->items, (edit_item){why, vertex});
        }
    }
    return ok && !has_stopped(job->meter) &&
           (lister->items.count == 0 ||
            ov2_sort(lister->items.items, lister->items.count, sizeof(edit_item),
                     compare_edit_items, job->meter));
}

static bool add_moved_vertex(const edit_lister *lister, ov2_edit *edit, uint32_t vertex) {
    const draft *work = lister->work;
    const repair *job = work->job;
    ov2_plan *plan = lister->plan;
    FOR_EACH_METERED (i, placement_count(job, edit->mesh), job->meter, MEDIUM_WORK) {
        vec3 move = ov2_move_so_far(work, placement_of(job, edit->mesh, i), vertex);
        edit->largest_move = greater(edit->largest_move, length3(move));
    }
    bool is_copy = vertex >= given_vertex_count(work, edit->mesh);
    plan->summary.moved_vertices++;
    return PUSH(job->allocator, &plan->vertices,
                is_copy ? *number_for_host(lister, edit->mesh, vertex) : vertex) &&
           PUSH(job->allocator, &plan->positions, draft_position(work, edit->mesh, vertex));
}

static bool add_mesh_edits(edit_lister *lister, ov2_edit_kind kind, uint32_t mesh) {
    const draft *work = lister->work;
    const ov2_allocator *allocator = work->job->allocator;
    ov2_plan *plan = lister->plan;
    uint32_t next_vertex = (uint32_t)given_vertex_count(work, mesh);
    bool ok = gather_edit_items(lister, kind, mesh);
    for (size_t i = 0; ok && i < lister->items.count; i++) {
        const edit_item *item = &lister->items.items[i];
        if ((i == 0 || item->why.finding != item[-1].why.finding ||
             item->why.reason != item[-1].why.reason) &&
            !PUSH(allocator, &plan->edits,
                  (ov2_edit){kind, item->why.reason, item->why.finding, mesh,
                             .instance = OV2_NONE})) {
            return false;
        }
        ov2_edit *edit = &plan->edits.items[plan->edits.count - 1];
        edit->count++;
        if (kind == OV2_EDIT_SPLIT_VERTICES) {
            uint32_t *number =
                number_for_host(lister, mesh, work->edited_meshes[mesh].indices[item->index]);
            plan->summary.split_vertices += *number == OV2_NONE;
            *number = *number == OV2_NONE ? next_vertex++ : *number;
            ok = PUSH(allocator, &plan->corners, item->index) &&
                 PUSH(allocator, &plan->vertices, *number);
        } else if (kind == OV2_EDIT_MOVE_VERTICES) {
            ok = add_moved_vertex(lister, edit, item->index);
        } else {
            plan->summary.deleted_faces++;
            ok = PUSH(allocator, &plan->faces, item->index);
        }
        ok = ok && keep_going(work->job->meter, MEDIUM_WORK);
    }
    return ok;
}

static bool add_edits_of_kind(edit_lister *lister, ov2_edit_kind kind) {
    const draft *work = lister->work;
    FOR_EACH_METERED (i, work->scene.mesh_count, work->job->meter, LIGHT_WORK) {
        if (work->edited_meshes[i].vertices.count > 0 &&
            !add_mesh_edits(lister, kind, (uint32_t)i)) {
            return false;
        }
    }
    return !has_stopped(work->job->meter);
}

static bool add_instance_edits(const draft *work, ov2_plan *plan) {
    FOR_EACH_METERED (i, work->scene.instance_count, work->job->meter, LIGHT_WORK) {
        const draft_instance *own = &work->edited_instances[i];
        if (is_zero3(own->move)) {
            continue;
        }
        ov2_edit edit = {OV2_EDIT_MOVE_INSTANCE,
                         own->why.reason,
                         own->why.finding,
                         work->instances[i].mesh,
                         (uint32_t)i,
                         .largest_move = ov2_land_instance(work, (uint32_t)i, (vec3){{0, 0, 0}})};
        memcpy(edit.move, own->move.at, sizeof edit.move);
        plan->summary.moved_instances++;
        if (!PUSH(work->job->allocator, &plan->edits, edit)) {
            return false;
        }
    }
    return !has_stopped(work->job->meter);
}

static void point_edits_at_arrays(ov2_plan *plan) {
    size_t faces = 0, corners = 0, vertices = 0, positions = 0;
    for (size_t i = 0; i < plan->edits.count; i++) {
        ov2_edit *edit = &plan->edits.items[i];
        switch (edit->kind) {
        case OV2_EDIT_SPLIT_VERTICES:
            edit->corners = plan->corners.items + corners;
            corners += edit->count;
            edit->vertices = plan->vertices.items + vertices;
            vertices += edit->count;
            break;
        case OV2_EDIT_MOVE_VERTICES:
            edit->positions = plan->positions.items[positions].at;
            positions += edit->count;
            edit->vertices = plan->vertices.items + vertices;
            vertices += edit->count;
            break;
        case OV2_EDIT_MOVE_INSTANCE:
            break;
        case OV2_EDIT_DELETE_FACES:
            edit->faces = plan->faces.items + faces;
            faces += edit->count;
            break;
        }
        plan->summary.largest_move = greater(plan->summary.largest_move, edit->largest_move);
    }
    plan->summary.edits = plan->edits.count;
}

bool ov2_list_edits(const draft *work, ov2_plan *plan) {
    const repair *job = work->job;
    edit_lister lister = {
        work, plan, .first_renumbered = ALLOCATE(job->allocator, size_t, work->scene.mesh_count)};
    plan->edits.count = plan->faces.count = plan->corners.count = 0;
    plan->vertices.count = plan->positions.count = 0;
    plan->summary = (ov2_plan_summary){0};
    bool ok = lister.first_renumbered;
    for (uint32_t mesh = 0; ok && mesh < work->scene.mesh_count; mesh++) {
        lister.first_renumbered[mesh] = lister.renumbered.count;
        for (size_t i = given_vertex_count(work, mesh);
             ok && i < work->edited_meshes[mesh].vertices.count; i++) {
            ok = PUSH(job->allocator, &lister.renumbered, OV2_NONE);
        }
    }
    ok = ok && add_edits_of_kind(&lister, OV2_EDIT_SPLIT_VERTICES) &&
         add_edits_of_kind(&lister, OV2_EDIT_MOVE_VERTICES) && add_instance_edits(work, plan) &&
         add_edits_of_kind(&lister, OV2_EDIT_DELETE_FACES);
    if (ok) {
        point_edits_at_arrays(plan);
    }
    ov2_release(job->allocator, lister.items.items);
    ov2_release(job->allocator, lister.renumbered.items);
    ov2_release(job->allocator, lister.first_renumbered);
    return ok;
}

const ov2_plan_summary *ov2_plan_summary_of(const ov2_plan *plan) {
    return plan ? &plan->summary : NULL;
}

const ov2_edit *ov2_plan_edit(const ov2_plan *plan, size_t index) {
    return plan && index < plan->edits.count ? &plan->edits.items[index] : NULL;
}

const ov2_leftover *ov2_plan_leftover(const ov2_plan *plan, size_t index) {
    return plan && index < plan->leftovers.count ? &plan->leftovers.items[index] : NULL;
}

const ov2_report *ov2_plan_before(const ov2_plan *plan) {
    return plan ? plan->before : NULL;
}

void ov2_plan_free(ov2_plan *plan) {
    if (plan) {
        ov2_allocator allocator = plan->allocator;
        ov2_report_free(plan->own_report);
        ov2_release(&allocator, plan->edits.items);
        ov2_release(&allocator, plan->leftovers.items);
        ov2_release(&allocator, plan->faces.items);
        ov2_release(&allocator, plan->corners.items);
        ov2_release(&allocator, plan->vertices.items);
        ov2_release(&allocator, plan->positions.items);
        ov2_release(&allocator, plan);
    }
}
