#include "repair/draft.h"

bool ov2_start_draft(const repair *job, draft *work) {
    const checked_scene *scene = &job->given.scene;
    *work = (draft){job, PAGED_ZEROED(job->allocator, job->meter, draft_mesh, scene->mesh_count),
                    PAGED_ZEROED(job->allocator, job->meter, draft_instance, scene->instance_count),
                    ALLOCATE(job->allocator, ov2_mesh, scene->mesh_count),
                    .instances = ALLOCATE(job->allocator, ov2_instance, scene->instance_count)};
    if (!work->edited_meshes || !work->edited_instances || !work->meshes || !work->instances) {
        return false;
    }
    FOR_EACH_METERED (i, scene->mesh_count, job->meter, MEDIUM_WORK) {
        work->meshes[i] = scene->meshes[i].given;
        work->meshes[i].size = sizeof(ov2_mesh);
        work->meshes[i].sections = scene->meshes[i].all_sections;
        work->meshes[i].section_count = scene->meshes[i].all_section_count;
    }
    FOR_EACH_METERED (i, scene->instance_count, job->meter, MEDIUM_WORK) {
        work->instances[i] = scene->instances[i];
        work->instances[i].size = sizeof(ov2_instance);
        work->edited_instances[i].why.finding = OV2_NONE;
    }
    FOR_EACH_METERED (i, scene->material_count, job->meter, LIGHT_WORK) {
        scene->materials[i].size = sizeof(ov2_material);
    }
    work->scene =
        (ov2_scene){sizeof(ov2_scene),     work->meshes,    scene->mesh_count,     scene->materials,
                    scene->material_count, work->instances, scene->instance_count, scene->images};
    return !has_stopped(job->meter);
}

void ov2_free_draft(draft *work) {
    const ov2_allocator *allocator = work->job->allocator;
    const checked_scene *scene = &work->job->given.scene;
    for (size_t i = 0; work->edited_meshes && i < scene->mesh_count; i++) {
        ov2_release(allocator, work->edited_meshes[i].vertices.items);
        ov2_release(allocator, work->edited_meshes[i].indices);
        ov2_release(allocator, work->edited_meshes[i].deletions);
        ov2_release(allocator, work->edited_meshes[i].uv_sets);
    }
    for (size_t i = 0; work->edited_instances && i < scene->instance_count; i++) {
        ov2_release(allocator, work->edited_instances[i].posed.items);
    }
    ov2_release(allocator, work->edited_meshes);
    ov2_release(allocator, work->edited_instances);
    ov2_release(allocator, work->meshes);
    ov2_release(allocator, work->instances);
}

static stored_point stored_at(vec3 point) {
    stored_point stored = {.wide = point};
    for (int axis = 0; axis < 3; axis++) {
        stored.narrow[axis] = (float)lesser(greater(point.at[axis], -FLT_MAX), FLT_MAX);
    }
    return stored;
}

static ov2_vectors stored_vectors(const stored_point *first, size_t count, size_t stride,
                                  ov2_number_type type) {
    return (ov2_vectors){type == OV2_FLOAT ? (const void *)first->narrow : first->wide.at, count,
                         stride, type};
}

/* Attributes keep the given indices, so a vertex that is split off has those of its source. */
static bool copy_mesh_to_edit(draft *work, uint32_t index) {
    const repair *job = work->job;
    const scene_mesh *mesh = &job->given.scene.meshes[index];
    const ov2_mesh *given = &mesh->given;
    draft_mesh *own = &work->edited_meshes[index];
    if (own->vertices.count > 0) {
        return true;
    }
    if (!RESERVE_METERED(job->allocator, job->meter, &own->vertices, given->positions.count) ||
        !(own->indices = ALLOCATE(job->allocator, uint32_t, mesh->corner_count)) ||
        !(own->uv_sets = ALLOCATE(job->allocator, ov2_uv_set, given->uv_set_count))) {
        return false;
    }
    FOR_EACH_METERED (i, given->positions.count, job->meter, MEDIUM_WORK) {
        own->vertices.items[i] = (draft_vertex){
            stored_at(position_at(&given->positions, i)), (uint32_t)i, {.finding = OV2_NONE}};
    }
    FOR_EACH_METERED (i, mesh->corner_count, job->meter, LIGHT_WORK) {
        own->indices[i] = (uint32_t)position_index(mesh, i);
    }
    for (size_t i = 0; i < given->uv_set_count; i++) {
        own->uv_sets[i] = given->uv_sets[i];
        own->uv_sets[i].indices =
            given->uv_sets[i].indices ? given->uv_sets[i].indices : given->indices;
    }
    ov2_mesh *trial = &work->meshes[index];
    trial->indices = own->indices;
    trial->uv_sets = own->uv_sets;
    trial->normals.indices = given->normals.indices ? given->normals.indices : given->indices;
    trial->colours.indices = given->colours.indices ? given->colours.indices : given->indices;
    own->vertices.count = given->positions.count;
    return !has_stopped(job->meter);
}

static vec3 skinned_move(const draft *work, uint32_t instance, uint32_t vertex, vec3 move) {
    const ov2_instance *given = &work->job->given.scene.instances[instance];
    const double *skinning = limits_of_instance(work->job, instance)->skinning;
    if (!skinning || !given->positions.data) {
        return move;
    }
    vec3 rows[3];
    memcpy(rows, skinning + 9 * (size_t)source_of(work, given->mesh, vertex), sizeof rows);
    return (vec3){{dot3(rows[0], move), dot3(rows[1], move), dot3(rows[2], move)}};
}

static bool publish_pose(draft *work, uint32_t instance) {
    const repair *job = work->job;
    const ov2_instance *given = &job->given.scene.instances[instance];
    draft_instance *own = &work->edited_instances[instance];
    size_t count = work->edited_meshes[given->mesh].vertices.count;
    if (!given->positions.data || count == 0) {
        return true;
    }
    if (!RESERVE_METERED(job->allocator, job->meter, &own->posed, count)) {
        return false;
    }
    FOR_EACH_METERED (i, count, job->meter, MEDIUM_WORK) {
        uint32_t vertex = (uint32_t)i, source = source_of(work, given->mesh, vertex);
        vec3 move = move_in_mesh(work, given->mesh, vertex);
        vec3 posed =
            source < given->positions.count ? position_at(&given->positions, source) : move;
        own->posed.items[i] = stored_at(
            is_zero3(move) ? posed : plus3(posed, skinned_move(work, instance, vertex, move)));
    }
    work->instances[instance].positions =
        stored_vectors(own->posed.items, count, sizeof(stored_point), given->positions.type);
    return true;
}

bool ov2_publish_draft(draft *work) {
    const repair *job = work->job;
    FOR_EACH_METERED (i, work->scene.mesh_count, job->meter, LIGHT_WORK) {
        const draft_mesh *own = &work->edited_meshes[i];
        if (own->vertices.count > 0) {
            work->meshes[i].positions =
                stored_vectors(&own->vertices.items->at, own->vertices.count, sizeof(draft_vertex),
                               work->meshes[i].positions.type);
        }
    }
    FOR_EACH_METERED (i, work->scene.instance_count, job->meter, MEDIUM_WORK) {
        if (!publish_pose(work, (uint32_t)i)) {
            return false;
        }
    }
    return !has_stopped(job->meter);
}

vec3 ov2_move_in_world(const draft *work, uint32_t instance, uint32_t vertex, vec3 in_mesh) {
    return turned_by(work->job->given.scene.instances[instance].transform,
                     skinned_move(work, instance, vertex, in_mesh));
}

vec3 ov2_move_so_far(const draft *work, uint32_t instance, uint32_t vertex) {
    vec3 in_mesh = move_in_mesh(work, work->instances[instance].mesh, vertex);
    return plus3(work->edited_instances[instance].move,
                 ov2_move_in_world(work, instance, vertex, in_mesh));
}

static vec3 axis_in_world(const draft *work, uint32_t instance, uint32_t vertex, int axis) {
    vec3 along = {{0, 0, 0}};
    along.at[axis] = 1;
    return ov2_move_in_world(work, instance, vertex, along);
}

static bool is_stored_as_floats(const draft *work, uint32_t mesh) {
    return limits_of_mesh(work->job, mesh)->as_floats ||
           work->meshes[mesh].positions.type == OV2_FLOAT;
}

double ov2_grain_along(const draft *work, uint32_t instance, uint32_t vertex, vec3 direction) {
    uint32_t mesh = work->instances[instance].mesh;
    vec3 position = draft_position(work, mesh, vertex);
    double grain = 0;
    for (int axis = 0; axis < 3; axis++) {
        double step = limits_of_mesh(work->job, mesh)->step[axis] +
                      (is_stored_as_floats(work, mesh) ? FLT_EPSILON * fabs(position.at[axis]) : 0);
        grain += step * fabs(dot3(direction, axis_in_world(work, instance, vertex, axis)));
    }
    return grain;
}

/* By Cramer's rule. Where the placement flattens the mesh, the answer is not finite. */
static vec3 move_from_world(const draft *work, uint32_t instance, uint32_t vertex, vec3 move) {
    vec3 x = axis_in_world(work, instance, vertex, 0), y = axis_in_world(work, instance, vertex, 1),
         z = axis_in_world(work, instance, vertex, 2);
    vec3 shares = {{dot3(move, cross3(y, z)), dot3(move, cross3(z, x)), dot3(move, cross3(x, y))}};
    double volume = dot3(x, cross3(y, z));
    return scaled3(shares, volume != 0 ? 1 / volume : INFINITY);
}

landing ov2_land_vertex(const draft *work, uint32_t instance, uint32_t vertex, vec3 move) {
    const repair *job = work->job;
    uint32_t mesh = work->instances[instance].mesh;
    const ov2_mesh_limits *limits = limits_of_mesh(job, mesh);
    vec3 given = given_position(work, mesh, vertex), before = draft_position(work, mesh, vertex);
    vec3 step = move_from_world(work, instance, vertex, move);
    landing result = {.position = before};
    for (int axis = 0; axis < 3; axis++) {
        /* A turned placement leaves a trace of the move on the other axes. */
        if (fabs(step.at[axis]) < 0x1p-20 * length3(step)) {
            continue;
        }
        double value = before.at[axis] + step.at[axis], grid = limits->step[axis];
        value = grid > 0 ? given.at[axis] + grid * round((value - given.at[axis]) / grid) : value;
        double slack = 0x1p-20 * grid;
        if (!(fabs(value) <= FLT_MAX) ||
            (limits->has_range &&
             (value < limits->low[axis] - slack || value > limits->high[axis] + slack))) {
            return (landing){before, .farthest = INFINITY};
        }
        result.position.at[axis] = is_stored_as_floats(work, mesh) ? (float)value : value;
    }
    result.move = ov2_move_in_world(work, instance, vertex, minus3(result.position, before));
    FOR_EACH_METERED (i, placement_count(job, mesh), job->meter, MEDIUM_WORK) {
        uint32_t other = placement_of(job, mesh, i);
        vec3 whole = plus3(work->edited_instances[other].move,
                           ov2_move_in_world(work, other, vertex, minus3(result.position, given)));
        result.farthest = greater(result.farthest, length3(whole));
    }
    return result;
}

double ov2_land_instance(const draft *work, uint32_t instance, vec3 move) {
    const draft_mesh *mesh = &work->edited_meshes[work->instances[instance].mesh];
    double farthest = length3(plus3(work->edited_instances[instance].move, move));
    FOR_EACH_METERED (i, mesh->vertices.count, work->job->meter, LIGHT_WORK) {
        if (mesh->vertices.items[i].why.finding != OV2_NONE) {
            farthest = greater(farthest,
                               length3(plus3(ov2_move_so_far(work, instance, (uint32_t)i), move)));
        }
    }
    return farthest;
}

bool ov2_draft_move_vertex(draft *work, uint32_t mesh, uint32_t vertex, vec3 position, motive why) {
    if (!copy_mesh_to_edit(work, mesh)) {
        return false;
    }
    draft_vertex *own = &work->edited_meshes[mesh].vertices.items[vertex];
    own->at = stored_at(position);
    own->why = own->why.finding == OV2_NONE ? why : own->why;
    return true;
}

void ov2_draft_move_instance(draft *work, uint32_t instance, vec3 move, motive why) {
    static const double identity[12] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
    const double *given = work->job->given.scene.instances[instance].transform;
    draft_instance *own = &work->edited_instances[instance];
    own->move = plus3(own->move, move);
    own->why = own->why.finding == OV2_NONE ? why : own->why;
    memcpy(own->transform, given ? given : identity, sizeof own->transform);
    for (int axis = 0; axis < 3; axis++) {
        own->transform[4 * axis + 3] += own->move.at[axis];
    }
    work->instances[instance].transform = own->transform;
}

bool ov2_draft_delete_face(draft *work, uint32_t mesh, uint32_t face, motive why) {
    const repair *job = work->job;
    const scene_mesh *given = &job->given.scene.meshes[mesh];
    draft_mesh *own = &work->edited_meshes[mesh];
    if (!copy_mesh_to_edit(work, mesh) ||
        (!own->deletions &&
         !(own->deletions = ov2_allocate_paged_filled(
               job->allocator, job->meter, given->given.face_count, sizeof why, 0xff)))) {
        return false;
    }
    own->deletions[face] = why;
    work->may_change_islands = true;
    uint32_t *corners = own->indices + first_corner(given, face);
    FOR_EACH_METERED (c, corners_in(given, face), job->meter, LIGHT_WORK) {
        corners[c] = corners[0];
    }
    return !has_stopped(job->meter);
}

uint32_t ov2_draft_copy_vertex(draft *work, uint32_t mesh, uint32_t vertex, motive why) {
    draft_mesh *own = &work->edited_meshes[mesh];
    if (!copy_mesh_to_edit(work, mesh) || own->vertices.count >= OV2_NONE) {
        return OV2_NONE;
    }
    draft_vertex copy = own->vertices.items[vertex];
    copy.why = why;
    return PUSH_METERED(work->job->allocator, work->job->meter, &own->vertices, copy)
               ? (uint32_t)(own->vertices.count - 1)
               : OV2_NONE;
}
