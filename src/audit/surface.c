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
    /* Of the instance in hand. A corner's rounding is the step, or a share of how far it is from
     * the origin. */
    vec3 origin;
    double step, share;
} placing_task;

ALWAYS_INLINE float float_within(double size) {
    return (float)lesser(size, FLT_MAX);
}

static double greatest_scale(const double *transform) {
    double squared = transform ? 0 : 1;
    for (int axis = 0; transform && axis < 3; axis++) {
        vec3 column = {{transform[axis], transform[4 + axis], transform[8 + axis]}};
        squared = greater(squared, dot3(column, column));
    }
    return sqrt(squared);
}

ALWAYS_INLINE void add_triangle(placing_task *task, vec3 a, vec3 b, vec3 c, uint64_t face) {
    placed_triangle *added = task->next++;
    *added = (placed_triangle){.corners = {a, b, c}, .face = face};
    double largest = 0, farthest = 0;
    for (int axis = 0; axis < 3; axis++) {
        ov2_vec2 span = span_of_triangle(added, axis);
        double origin = task->origin.at[axis];
        farthest = greater(farthest, greater(origin - span.x, span.y - origin));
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
    double doubled_squared = dot3(normal, normal);
    if (doubled_squared >= DBL_MIN) {
        double doubled_area = sqrt(doubled_squared);
        added->normal = scaled3(normal, 1 / doubled_area);
        added->area = doubled_area / 2;
        added->gap = NOISE * largest;
        added->width = float_within(sqrt(doubled_squared / longest_squared));
        added->rounding = float_within(
            greater(greater(task->step, task->share * farthest), PLACING_ERROR * largest));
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
    const double *transform = instance.transform;
    size_t second = mirrors(transform) ? 2 : 1;
    task->origin = transform ? (vec3){{transform[3], transform[7], transform[11]}} : (vec3){{0}};
    task->step = mesh.given.rounding > 0 ? mesh.given.rounding * greatest_scale(transform) : 0;
    task->share = positions_of(&mesh, &instance)->type == OV2_FLOAT ? FLT_EPSILON : 0;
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

static void place_chunk(void *context, size_t index, meter *counter) {
    const placer *state = context;
    chunk *own = &state->chunks.items[index];
    placing_task task = {*own, .next = state->placed->triangles + own->first_triangle,
                         .triangulator.meter = counter};
    for (uint32_t i = own->instance; i <= own[1].instance; i++) {
        size_t end = i == own[1].instance ? own[1].face : placed_face_count(&state->run->scene, i);
        for (size_t face = i == own->instance ? own->face : 0, stop; face < end; face = stop) {
            const checked_scene *scene = &state->run->scene;
            const scene_mesh *mesh = &scene->meshes[scene->instances[i].mesh];
            stop = fewer(end_of_section(mesh, face), end);
            if (!is_in_excluded_section(mesh, face)) {
                place_faces(state->run, &task, i, (uint32_t)face, stop);
            }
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

/* `due` is the triangle at which the next chunk should start. */
static bool plan_faces(audit *run, placer *state, size_t instance, size_t start, size_t end,
                       size_t *due) {
    surface *placed = state->placed;
    const scene_mesh *mesh = &run->scene.meshes[run->scene.instances[instance].mesh];
    size_t skipped = triangles_before(mesh, start);
    size_t triangles = triangles_before(mesh, end) - skipped;
    if (triangles > MOST_FACES - placed->count) {
        ov2_set_error(&run->refusal, OV2_ERROR_LIMIT, "more than 2^31 triangles are placed");
        return false;
    }
    for (size_t face = start; face < end; face += TRIANGLES_IN_A_CHUNK) {
        size_t first_triangle = placed->count + triangles_before(mesh, face) - skipped;
        if (first_triangle >= *due && !start_chunk(state, instance, face, first_triangle)) {
            return false;
        }
        *due = first_triangle >= *due ? first_triangle + TRIANGLES_IN_A_CHUNK : *due;
    }
    placed->count += triangles;
    return true;
}

/* Also counts the triangles. */
static bool plan_chunks(audit *run, placer *state) {
    surface *placed = state->placed;
    size_t due = 0;
    FOR_EACH_METERED (i, run->scene.instance_count, run->meter, MEDIUM_WORK / 2) {
        const ov2_instance *instance = &run->scene.instances[i];
        const scene_mesh *mesh = &run->scene.meshes[instance->mesh];
        for (size_t face = 0, end; face < placed_face_count(&run->scene, i); face = end) {
            end = end_of_section(mesh, face);
            if (!keep_going(run->meter, LIGHT_WORK) ||
                (!is_in_excluded_section(mesh, face) &&
                 !plan_faces(run, state, i, face, end, &due))) {
                return false;
            }
            placed->has_variants |= variant_of_face(mesh, face, (ov2_variant){0}).object != 0;
        }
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
    placed->usual_gap = usual;
    placed->base_gap = given != OV2_AUTOMATIC ? lesser(given, usual) : usual;
    placed->is_width_given = run->options.min_width != OV2_AUTOMATIC;
    placed->min_width = placed->is_width_given ? run->options.min_width : 10 * placed->base_gap;
    if (has_camera(camera)) {
        double farthest = greater(lesser(size, camera->far_plane), camera->near_plane);
        usual = placed->camera_step =
            depth_step_at(camera, camera->distance > 0 ? camera->distance : farthest);
    }
    placed->least_gap = given != OV2_AUTOMATIC ? given : usual;
    placed->widest_gap = given != OV2_AUTOMATIC ? given : greater(usual, placed->widest_gap);
}

/* One triangle, so that it has no seam. Its inscribed circle takes in the scene four times over. */
static void add_ground(surface *placed, double height, double size) {
    vec3 middle = scaled3(plus3(placed->low, placed->high), 0.5);
    double x = middle.at[0], z = middle.at[2], radius = 2 * size;
    placed->triangles[placed->count++] = (placed_triangle){{{{x - 2 * radius, height, z + radius}},
                                                            {{x + 2 * radius, height, z + radius}},
                                                            {{x, height, z - 3 * radius}}},
                                                           {{0, 1, 0}},
                                                           .area = 8 * radius * radius,
                                                           .face = make_key(OV2_NONE, 0),
                                                           .width = float_within(3.5 * radius)};
}

typedef struct finishing {
    const surface *placed;
    ov2_vec2 *areas; /* thin and all, by chunk */
} finishing;

static void finish_chunk(void *context, size_t start, size_t end, meter *own) {
    const finishing *work = context;
    ov2_vec2 areas = {0, 0};
    /* Both steps read a block while it is in the cache. */
    for (size_t from = 0, to = 0; next_metered_block(own, &to, end - start, MEDIUM_WORK);
         from = to) {
        areas = plus(areas, ov2_drop_thin_triangles(work->placed, start + from, start + to));
        ov2_set_contest_bounds(work->placed, start + from, start + to);
    }
    work->areas[start / TRIANGLES_IN_A_CHUNK] = areas;
}

/* Does what had to wait for the scene's size. */
static bool finish_triangles(audit *run, const surface *placed) {
    size_t chunks = chunks_in(placed->count, TRIANGLES_IN_A_CHUNK);
    finishing work = {placed, ALLOCATE(run->allocator, ov2_vec2, chunks)};
    bool ok = work.areas &&
              parallel_for(&run->lent, placed->count, TRIANGLES_IN_A_CHUNK, finish_chunk, &work);
    ov2_vec2 areas = {0, 0};
    for (size_t i = 0; ok && i < chunks; i++) {
        areas = plus(areas, work.areas[i]);
    }
    ov2_release(run->allocator, work.areas);
    return ok && ov2_report_thin_triangles(run, placed, areas);
}

bool ov2_place_surface(audit *run, surface *placed) {
    /* The allowance lets planes that are parallel but for rounding pass at an angle of 0. */
    double min_cosine = ov2_direction(run->options.max_angle).x - 0x1p-50, size = 1;
    *placed = (surface){.scene = &run->scene,
                        .double_sided = run->options.double_sided,
                        .min_cosine = min_cosine,
                        .max_chord = sqrt(2 - 2 * min_cosine + 0x1p-48)};
    placer state = {run, .placed = placed};
    /* There is room for the ground too. */
    bool ok = plan_chunks(run, &state) &&
              (placed->triangles = ALLOCATE(run->allocator, placed_triangle, placed->count + 1)) &&
              (placed->boxes = ALLOCATE(run->allocator, aabb, placed->count + 1)) &&
              (placed->directions = ALLOCATE(run->allocator, uint8_t, placed->count + 1));
    begin_stage(run, 0.15, placed->count / 2);
    ok = ok && run_tasks(&run->lent, state.chunks.count - 1, place_chunk, &state) &&
         gather_chunks(run, &state, &size);
    if (ok) {
        choose_gaps(run, placed, size);
        if (run->options.has_ground && placed->count > 0) {
            add_ground(placed, run->options.ground, size);
        }
        ok = finish_triangles(run, placed);
    }
    ov2_release(run->allocator, state.chunks.items);
    return ok;
}

void ov2_free_surface(const audit *run, surface *placed) {
    ov2_release(run->allocator, placed->triangles);
    ov2_release(run->allocator, placed->boxes);
    ov2_release(run->allocator, placed->directions);
}
