/* Places the scene's faces in the world, a chunk to each task. */
#include "audit/surface.h"

#include "audit/camera.h"
#include "audit/face_triangulator.h"
#include "base/angle.h"
#include "base/error.h"

enum {
    TRIANGLES_IN_A_CHUNK = 1 << 14 /* about */
};

/* The placed faces from one on, up to the next chunk's. */
typedef struct chunk {
    uint32_t instance, face;
    size_t first_triangle;
    vec3 low, high;
    ov2_status status;
    uint64_t at_fault; /* (instance, face) */
} chunk;

typedef struct placer {
    const audit *run;
    surface *placed;
    LIST(chunk) chunks; /* and one past the last */
} placer;

/* What one task works with. */
typedef struct placing_task {
    chunk own;
    placed_triangle *next;
    face_triangulator triangulator;
    LIST(vec3) corners;
} placing_task;

static bool mirrors(const double *transform) {
    return transform &&
           dot3(row_of(transform, 0), cross3(row_of(transform, 1), row_of(transform, 2))) < 0;
}

ALWAYS_INLINE void add_triangle(placing_task *task, vec3 a, vec3 b, vec3 c, uint64_t face) {
    placed_triangle *added = task->next++;
    *added = (placed_triangle){.corners = {a, b, c}, .face = face};
    double largest = 0;
    for (int axis = 0; axis < 3; axis++) {
        ov2_vec2 span = span_of_triangle(added, axis);
        largest = greater(largest, greater(-span.x, span.y));
        task->own.low.at[axis] = lesser(task->own.low.at[axis], span.x);
        task->own.high.at[axis] = greater(task->own.high.at[axis], span.y);
    }
    if (largest > LARGEST_COORDINATE) {
        task->own.status = OV2_ERROR_LIMIT;
        task->own.at_fault = face;
    }
    vec3 ab = minus3(b, a), ac = minus3(c, a), bc = minus3(c, b), normal = cross3(ab, ac);
    double longest_squared = greater(greater(dot3(ab, ab), dot3(ac, ac)), dot3(bc, bc));
    double doubled_squared = dot3(normal, normal), noise = NOISE * largest;
    if (doubled_squared >= greater(noise * noise * longest_squared, DBL_MIN)) {
        double doubled_area = sqrt(doubled_squared);
        added->normal = scaled3(normal, 1 / doubled_area);
        added->area = doubled_area / 2;
        added->gap = noise;
    }
}

ALWAYS_INLINE vec3 placed_corner(const scene_mesh *mesh, const ov2_instance *instance,
                                 size_t corner) {
    const double *transform = instance->transform;
    vec3 point = turned_by(transform,
                           position_at(positions_of(mesh, instance), position_index(mesh, corner)));
    return transform ? plus3(point, (vec3){{transform[3], transform[7], transform[11]}}) : point;
}

static void place_faces(const audit *run, placing_task *task, uint32_t index, uint32_t face,
                        size_t end) {
    const ov2_instance instance = run->scene.instances[index];
    const scene_mesh mesh = run->scene.meshes[instance.mesh];
    size_t second = mirrors(instance.transform) ? 2 : 1;
    for (; face < end && task->own.status == OV2_OK; face++) {
        size_t count = corners_in(&mesh, face), first = first_corner(&mesh, face);
        if (count == 3) {
            add_triangle(task, placed_corner(&mesh, &instance, first),
                         placed_corner(&mesh, &instance, first + second),
                         placed_corner(&mesh, &instance, first + 3 - second),
                         make_key(index, face));
            continue;
        }
        vec3 *corners = RESERVE(run->allocator, &task->corners, count) ? task->corners.items : NULL;
        for (size_t c = 0; corners && c < count; c++) {
            corners[c] = placed_corner(&mesh, &instance, first + c);
        }
        if (!corners ||
            !triangulate_in_space(run->allocator, &task->triangulator, corners, count)) {
            task->own.status =
                has_stopped(task->triangulator.meter) ? OV2_ERROR_CANCELLED : OV2_ERROR_MEMORY;
            return;
        }
        FOR_EACH_METERED (i, count - 2, task->triangulator.meter, MEDIUM_WORK) {
            const uint32_t *triangle = task->triangulator.triangles.items + 3 * i;
            add_triangle(task, corners[triangle[0]], corners[triangle[second]],
                         corners[triangle[3 - second]], make_key(index, face));
        }
    }
}

static size_t placed_face_count(const audit *run, size_t index) {
    const ov2_instance *instance = &run->scene.instances[index];
    const ov2_mesh *mesh = &run->scene.meshes[instance->mesh].given;
    return instance->excluded || mesh->excluded ? 0 : mesh->face_count;
}

static void place_chunk(void *context, size_t index, meter *counter) {
    const placer *state = context;
    chunk *own = &state->chunks.items[index];
    placing_task task = {*own, .next = state->placed->triangles + own->first_triangle,
                         .triangulator.meter = counter};
    for (uint32_t i = own->instance; i <= own[1].instance; i++) {
        size_t end = i == own[1].instance ? own[1].face : placed_face_count(state->run, i);
        if (end > 0) {
            place_faces(state->run, &task, i, i == own->instance ? own->face : 0, end);
        }
    }
    /* Each chunk fills exactly the room that was planned for it. */
    assert(task.next == state->placed->triangles + own[1].first_triangle ||
           task.own.status != OV2_OK || has_stopped(counter));
    own->low = task.own.low;
    own->high = task.own.high;
    own->status = task.own.status;
    own->at_fault = task.own.at_fault;
    free_triangulator(state->run->allocator, &task.triangulator);
    ov2_release(state->run->allocator, task.corners.items);
    count_pass(counter, own[1].first_triangle - own->first_triangle, 2 * MEDIUM_WORK);
}

static bool start_chunk(placer *state, size_t instance, size_t face, size_t first_triangle) {
    return PUSH(state->run->allocator, &state->chunks,
                (chunk){(uint32_t)instance, (uint32_t)face, first_triangle,
                        .low = {{INFINITY, INFINITY, INFINITY}},
                        .high = {{-INFINITY, -INFINITY, -INFINITY}}});
}

/* Also counts the triangles. */
static bool plan_chunks(audit *run, placer *state) {
    surface *placed = state->placed;
    size_t due = 0; /* the triangle at which the next chunk should start */
    FOR_EACH_METERED (i, run->scene.instance_count, run->meter, MEDIUM_WORK / 2) {
        const ov2_instance *instance = &run->scene.instances[i];
        const scene_mesh *mesh = &run->scene.meshes[instance->mesh];
        size_t faces = placed_face_count(run, i),
               triangles = faces ? mesh->corner_count - 2 * faces : 0;
        if (triangles > MOST_FACES - placed->count) {
            ov2_set_error(&run->refusal, OV2_ERROR_LIMIT, "more than 2^31 triangles are placed");
            return false;
        }
        for (size_t face = 0; face < faces; face += TRIANGLES_IN_A_CHUNK) {
            size_t first_triangle = placed->count + first_corner(mesh, face) - 2 * face;
            if (first_triangle >= due && !start_chunk(state, i, face, first_triangle)) {
                return false;
            }
            due = first_triangle >= due ? first_triangle + TRIANGLES_IN_A_CHUNK : due;
        }
        placed->count += triangles;
        placed->has_variants |= instance->variant.object || mesh->given.variant.object;
    }
    return !has_stopped(run->meter) &&
           start_chunk(state, run->scene.instance_count, 0, placed->count);
}

/* Gives the scene's diagonal, or the first fault. */
static bool gather_chunks(audit *run, const placer *state, double *size) {
    vec3 low = state->chunks.items[0].low, high = state->chunks.items[0].high;
    for (size_t i = 0; i < state->chunks.count; i++) {
        const chunk *one = &state->chunks.items[i];
        if (one->status == OV2_ERROR_LIMIT) {
            ov2_set_error(&run->refusal, OV2_ERROR_LIMIT,
                          "instance %zu, face %zu: placed beyond 3.4e38",
                          (size_t)key_group(one->at_fault), (size_t)key_member(one->at_fault));
        }
        if (one->status != OV2_OK) {
            return false;
        }
        for (int axis = 0; axis < 3; axis++) {
            low.at[axis] = lesser(low.at[axis], one->low.at[axis]);
            high.at[axis] = greater(high.at[axis], one->high.at[axis]);
        }
    }
    state->placed->low = low;
    state->placed->high = high;
    vec3 diagonal = minus3(high, low);
    *size =
        state->placed->count && dot3(diagonal, diagonal) > 0 ? sqrt(dot3(diagonal, diagonal)) : 1;
    double largest = greater(fabs(low.at[longest_axis(low)]), fabs(high.at[longest_axis(high)]));
    state->placed->widest_gap = state->placed->count ? NOISE * largest : 0;
    assert(*size > 0);
    return true;
}
static void choose_gaps(const audit *run, surface *placed, double size) {
    double given = run->options.gap, usual = 1e-4 * lesser(size, 1);
    const ov2_camera *camera = &run->options.camera;
    placed->base_gap = given != OV2_AUTOMATIC ? given : usual;
    if (has_camera(camera)) {
        double farthest = greater(lesser(size, camera->far_plane), camera->near_plane);
        usual = placed->camera_step =
            depth_step_at(camera, camera->distance > 0 ? camera->distance : farthest);
    }
    placed->least_gap = given != OV2_AUTOMATIC ? given : usual;
    placed->widest_gap = given != OV2_AUTOMATIC ? given : greater(usual, placed->widest_gap);
}

bool ov2_place_surface(audit *run, surface *placed) {
    /* The allowance lets planes that are parallel but for rounding pass at an angle of 0. */
    double min_cosine = ov2_direction(run->options.max_angle).x - 0x1p-50, size = 1;
    *placed = (surface){.scene = &run->scene,
                        .double_sided = run->options.double_sided,
                        .min_width = run->options.min_width,
                        .min_cosine = min_cosine,
                        .max_chord = sqrt(2 - 2 * min_cosine + 0x1p-48)};
    placer state = {run, .placed = placed};
    bool ok = plan_chunks(run, &state) &&
              (placed->triangles = ALLOCATE(run->allocator, placed_triangle, placed->count)) &&
              (placed->boxes = ALLOCATE(run->allocator, aabb, placed->count)) &&
              (placed->directions = ALLOCATE(run->allocator, uint8_t, placed->count));
    begin_stage(run, 0.15, placed->count / 2);
    ok = ok && run_tasks(&run->lent, state.chunks.count - 1, place_chunk, &state) &&
         gather_chunks(run, &state, &size);
    if (ok) {
        choose_gaps(run, placed, size);
        ok = parallel_for(&run->lent, placed->count, TRIANGLES_IN_A_CHUNK, ov2_set_contest_bounds,
                          placed);
    }
    ov2_release(run->allocator, state.chunks.items);
    return ok;
}

void ov2_free_surface(const audit *run, surface *placed) {
    ov2_release(run->allocator, placed->triangles);
    ov2_release(run->allocator, placed->boxes);
    ov2_release(run->allocator, placed->directions);
}
