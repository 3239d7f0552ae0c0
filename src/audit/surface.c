/* Places the scene's faces in the world, a stretch to each task. */
#include "audit/surface.h"

#include "audit/camera.h"
#include "audit/face_cutter.h"
#include "base/angle.h"
#include "base/error.h"

enum {
    FACETS_IN_A_STRETCH = 1 << 14 /* about */
};

/* The placed faces from one on, up to the next stretch's. */
typedef struct stretch {
    uint32_t instance, face;
    size_t first_facet;
    vec3 low, high;
    ov2_status status;
    uint64_t at_fault; /* (instance, face) */
} stretch;

typedef struct placer {
    const audit *run;
    surface *placed;
    LIST(stretch) stretches; /* and one past the last */
} placer;

/* What one task works with. */
typedef struct workbench {
    stretch own;
    facet *next;
    face_cutter cutter;
    LIST(vec3) corners;
} workbench;

static bool mirrors(const double *transform) {
    return transform &&
           dot3(row_of(transform, 0), cross3(row_of(transform, 1), row_of(transform, 2))) < 0;
}

ALWAYS_INLINE void add_facet(workbench *bench, vec3 a, vec3 b, vec3 c, uint64_t face) {
    facet *added = bench->next++;
    *added = (facet){.corners = {a, b, c}, .face = face};
    double largest = 0;
    for (int axis = 0; axis < 3; axis++) {
        ov2_vec2 span = span_of_facet(added, axis);
        largest = greater(largest, greater(-span.x, span.y));
        bench->own.low.at[axis] = lesser(bench->own.low.at[axis], span.x);
        bench->own.high.at[axis] = greater(bench->own.high.at[axis], span.y);
    }
    if (largest > LARGEST_COORDINATE) {
        bench->own.status = OV2_ERROR_LIMIT;
        bench->own.at_fault = face;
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

static void place_faces(const audit *run, workbench *bench, uint32_t index, uint32_t face,
                        size_t end) {
    const ov2_instance instance = run->scene.instances[index];
    const scene_mesh mesh = run->scene.meshes[instance.mesh];
    size_t second = mirrors(instance.transform) ? 2 : 1;
    for (; face < end && bench->own.status == OV2_OK; face++) {
        size_t count = corners_in(&mesh, face), first = first_corner(&mesh, face);
        if (count == 3) {
            add_facet(bench, placed_corner(&mesh, &instance, first),
                      placed_corner(&mesh, &instance, first + second),
                      placed_corner(&mesh, &instance, first + 3 - second), make_key(index, face));
            continue;
        }
        vec3 *corners =
            RESERVE(run->allocator, &bench->corners, count) ? bench->corners.items : NULL;
        for (size_t c = 0; corners && c < count; c++) {
            corners[c] = placed_corner(&mesh, &instance, first + c);
        }
        if (!corners || !cut_in_space(run->allocator, &bench->cutter, corners, count)) {
            bench->own.status =
                has_stopped(bench->cutter.meter) ? OV2_ERROR_CANCELLED : OV2_ERROR_MEMORY;
            return;
        }
        FOR_EACH_METERED (i, count - 2, bench->cutter.meter, MEDIUM_WORK) {
            const uint32_t *triangle = bench->cutter.triangles.items + 3 * i;
            add_facet(bench, corners[triangle[0]], corners[triangle[second]],
                      corners[triangle[3 - second]], make_key(index, face));
        }
    }
}

static size_t placed_face_count(const audit *run, size_t index) {
    const ov2_instance *instance = &run->scene.instances[index];
    const ov2_mesh *mesh = &run->scene.meshes[instance->mesh].given;
    return instance->excluded || mesh->excluded ? 0 : mesh->face_count;
}

static void place_stretch(void *context, size_t index, meter *counter) {
    const placer *state = context;
    stretch *own = &state->stretches.items[index];
    workbench bench = {*own, .next = state->placed->facets + own->first_facet,
                       .cutter.meter = counter};
    for (uint32_t i = own->instance; i <= own[1].instance; i++) {
        size_t end = i == own[1].instance ? own[1].face : placed_face_count(state->run, i);
        if (end > 0) {
            place_faces(state->run, &bench, i, i == own->instance ? own->face : 0, end);
        }
    }
    own->low = bench.own.low;
    own->high = bench.own.high;
    own->status = bench.own.status;
    own->at_fault = bench.own.at_fault;
    free_cutter(state->run->allocator, &bench.cutter);
    ov2_release(state->run->allocator, bench.corners.items);
    count_pass(counter, own[1].first_facet - own->first_facet, 2 * MEDIUM_WORK);
}

static bool start_stretch(placer *state, size_t instance, size_t face, size_t first_facet) {
    return PUSH(state->run->allocator, &state->stretches,
                (stretch){(uint32_t)instance, (uint32_t)face, first_facet,
                          .low = {{INFINITY, INFINITY, INFINITY}},
                          .high = {{-INFINITY, -INFINITY, -INFINITY}}});
}

/* Also counts the facets. */
static bool plan_stretches(audit *run, placer *state) {
    surface *placed = state->placed;
    size_t due = 0; /* the facet from which another stretch is */
    FOR_EACH_METERED (i, run->scene.instance_count, run->meter, MEDIUM_WORK / 2) {
        const ov2_instance *instance = &run->scene.instances[i];
        const scene_mesh *mesh = &run->scene.meshes[instance->mesh];
        size_t faces = placed_face_count(run, i),
               facets = faces ? mesh->corner_count - 2 * faces : 0;
        if (facets > MOST_FACES - placed->count) {
            ov2_set_error(&run->refusal, OV2_ERROR_LIMIT, "more than 2^31 triangles are placed");
            return false;
        }
        for (size_t face = 0; face < faces; face += FACETS_IN_A_STRETCH) {
            size_t first_facet = placed->count + first_corner(mesh, face) - 2 * face;
            if (first_facet >= due && !start_stretch(state, i, face, first_facet)) {
                return false;
            }
            due = first_facet >= due ? first_facet + FACETS_IN_A_STRETCH : due;
        }
        placed->count += facets;
        placed->has_variants |= instance->variant.object || mesh->given.variant.object;
    }
    return !has_stopped(run->meter) &&
           start_stretch(state, run->scene.instance_count, 0, placed->count);
}

/* Gives the scene's diagonal, or the first fault. */
static bool gather_stretches(audit *run, const placer *state, double *size) {
    vec3 low = state->stretches.items[0].low, high = state->stretches.items[0].high;
    for (size_t i = 0; i < state->stretches.count; i++) {
        const stretch *one = &state->stretches.items[i];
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
    vec3 diagonal = minus3(high, low);
    *size =
        state->placed->count && dot3(diagonal, diagonal) > 0 ? sqrt(dot3(diagonal, diagonal)) : 1;
    double largest = greater(fabs(low.at[longest_axis(low)]), fabs(high.at[longest_axis(high)]));
    state->placed->widest_gap = state->placed->count ? NOISE * largest : 0;
    return true;
}

static void choose_gaps(const audit *run, surface *placed, double size) {
    double given = run->options.gap, usual = 1e-4 * lesser(size, 1);
    const ov2_camera *camera = &run->options.camera;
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
                        .min_width = run->options.min_width,
                        .min_cosine = min_cosine,
                        .max_chord = sqrt(2 - 2 * min_cosine + 0x1p-48)};
    placer state = {run, .placed = placed};
    bool ok = plan_stretches(run, &state) &&
              (placed->facets = ALLOCATE(run->allocator, facet, placed->count)) &&
              (placed->boxes = ALLOCATE(run->allocator, search_box, placed->count)) &&
              (placed->bearings = ALLOCATE(run->allocator, uint8_t, placed->count));
    begin_stage(run, 0.15, placed->count / 2);
    ok = ok && run_tasks(&run->lent, state.stretches.count - 1, place_stretch, &state) &&
         gather_stretches(run, &state, &size);
    if (ok) {
        choose_gaps(run, placed, size);
        ok =
            run_stretches(&run->lent, placed->count, FACETS_IN_A_STRETCH, ov2_ready_facets, placed);
    }
    ov2_release(run->allocator, state.stretches.items);
    return ok;
}

void ov2_free_surface(const audit *run, surface *placed) {
    ov2_release(run->allocator, placed->facets);
    ov2_release(run->allocator, placed->boxes);
    ov2_release(run->allocator, placed->bearings);
}
