#include "audit/surface.h"

#include "audit/camera.h"
#include "audit/face_cutter.h"
#include "base/angle.h"
#include "base/error.h"

typedef struct placer {
    audit *run;
    surface *placed;
    face_cutter cutter;
    LIST(vec3) corners;
    vec3 low, high; /* of the scene */
} placer;

static vec3 row_of(const double *transform, int row) {
    return (vec3){{transform[4 * row], transform[4 * row + 1], transform[4 * row + 2]}};
}

static vec3 to_world(const double *transform, vec3 point) {
    vec3 world = point;
    for (int row = 0; transform && row < 3; row++) {
        world.at[row] = dot3(row_of(transform, row), point) + transform[4 * row + 3];
    }
    return world;
}

static bool mirrors(const double *transform) {
    return transform &&
           dot3(row_of(transform, 0), cross3(row_of(transform, 1), row_of(transform, 2))) < 0;
}

static void add_facet(placer *state, vec3 a, vec3 b, vec3 c, uint64_t face) {
    facet added = {.corners = {a, b, c}, .face = face};
    double largest = 0, longest_squared = 0;
    for (int i = 0; i < 3; i++) {
        vec3 corner = added.corners[i], edge = minus3(added.corners[(i + 1) % 3], corner);
        longest_squared = greater(longest_squared, dot3(edge, edge));
        for (int axis = 0; axis < 3; axis++) {
            largest = greater(largest, fabs(corner.at[axis]));
            state->low.at[axis] = lesser(state->low.at[axis], corner.at[axis]);
            state->high.at[axis] = greater(state->high.at[axis], corner.at[axis]);
        }
    }
    vec3 normal = cross3(minus3(b, a), minus3(c, a));
    double doubled_squared = dot3(normal, normal), noise = NOISE * largest;
    if (doubled_squared >= greater(noise * noise * longest_squared, DBL_MIN)) {
        double doubled_area = sqrt(doubled_squared);
        added.normal = scaled3(normal, 1 / doubled_area);
        added.area = doubled_area / 2;
        added.gap = noise;
        state->placed->facets[state->placed->count++] = added;
    }
}

static bool place_instance(placer *state, uint32_t index) {
    audit *run = state->run;
    const ov2_instance *instance = &run->scene.instances[index];
    const scene_mesh *mesh = &run->scene.meshes[instance->mesh];
    const ov2_vectors *positions =
        instance->positions.data ? &instance->positions : &mesh->given.positions;
    size_t second = mirrors(instance->transform) ? 2 : 1;
    for (uint32_t face = 0; face < mesh->given.face_count; face++) {
        size_t count = corners_in(mesh, face), first = first_corner(mesh, face);
        if (!RESERVE(run->allocator, &state->corners, count) || !state->corners.items) {
            return false;
        }
        vec3 *corners = state->corners.items;
        for (size_t c = 0; c < count; c++) {
            corners[c] = to_world(instance->transform,
                                  position_at(positions, position_index(mesh, first + c)));
            if (fabs(corners[c].at[longest_axis(corners[c])]) > LARGEST_COORDINATE) {
                ov2_set_error(&run->refusal, OV2_ERROR_LIMIT,
                              "instance %zu, face %zu: placed beyond 3.4e38", (size_t)index,
                              (size_t)face);
                return false;
            }
        }
        if (!cut_in_space(run->allocator, &state->cutter, corners, count)) {
            return false;
        }
        for (size_t i = 0; i < state->cutter.triangles.count; i += 3) {
            const uint32_t *triangle = state->cutter.triangles.items + i;
            add_facet(state, corners[triangle[0]], corners[triangle[second]],
                      corners[triangle[3 - second]], make_key(index, face));
        }
    }
    return true;
}

/* A rival lies along one of the two normals, and they differ by no more than the chord. */
static search_box box_with_gap(const facet *one, double max_chord) {
    search_box box;
    for (int axis = 0; axis < 3; axis++) {
        double a = one->corners[0].at[axis], b = one->corners[1].at[axis],
               c = one->corners[2].at[axis];
        double low = lesser(lesser(a, b), c), high = greater(greater(a, b), c);
        double reach = one->gap * (fabs(one->normal.at[axis]) + max_chord) +
                       0x1p-45 * greater(-low, high) + DBL_MIN;
        box.low[axis] = round_down(low - reach);
        box.high[axis] = round_up(high + reach);
    }
    return box;
}

static void set_gaps(const placer *state) {
    surface *placed = state->placed;
    double given = state->run->options.gap;
    vec3 diagonal = minus3(state->high, state->low);
    double size = placed->count ? sqrt(dot3(diagonal, diagonal)) : 1,
           usual = 1e-4 * lesser(size, 1);
    const ov2_camera *camera = &state->run->options.camera;
    if (has_camera(camera)) {
        double farthest = greater(lesser(size, camera->far_plane), camera->near_plane);
        usual = placed->camera_step =
            depth_step_at(camera, camera->distance > 0 ? camera->distance : farthest);
    }
    placed->least_gap = placed->widest_gap = given != OV2_AUTOMATIC ? given : usual;
    for (size_t i = 0; i < placed->count; i++) {
        facet *one = &placed->facets[i];
        one->gap = given != OV2_AUTOMATIC ? given : greater(one->gap, placed->least_gap);
        placed->widest_gap = greater(placed->widest_gap, one->gap);
        placed->boxes[i] = box_with_gap(one, placed->max_chord);
    }
}

static bool is_placed(const audit *run, size_t index) {
    const ov2_instance *instance = &run->scene.instances[index];
    return !instance->excluded && !run->scene.meshes[instance->mesh].given.excluded;
}

bool ov2_place_surface(audit *run, surface *placed) {
    /* The allowance lets planes that are parallel but for rounding pass at an angle of 0. */
    double min_cosine = ov2_direction(run->options.max_angle).x - 0x1p-50;
    *placed = (surface){.scene = &run->scene,
                        .min_width = run->options.min_width,
                        .min_cosine = min_cosine,
                        .max_chord = sqrt(2 - 2 * min_cosine + 0x1p-48)};
    uint64_t triangles = 0;
    for (size_t i = 0; i < run->scene.instance_count; i++) {
        const ov2_instance *instance = &run->scene.instances[i];
        const scene_mesh *mesh = &run->scene.meshes[instance->mesh];
        triangles += is_placed(run, i) ? mesh->corner_count - 2 * mesh->given.face_count : 0;
        placed->has_variants |= instance->variant.object || mesh->given.variant.object;
    }
    if (triangles > MOST_FACES) {
        ov2_set_error(&run->refusal, OV2_ERROR_LIMIT, "more than 2^31 triangles are placed");
        return false;
    }
    placed->facets = ALLOCATE(run->allocator, facet, (size_t)triangles);
    placed->boxes = ALLOCATE(run->allocator, search_box, (size_t)triangles);
    placer state = {run, placed, .low = {{INFINITY, INFINITY, INFINITY}},
                    .high = {{-INFINITY, -INFINITY, -INFINITY}}};
    bool ok = placed->facets && placed->boxes;
    for (uint32_t i = 0; ok && i < run->scene.instance_count; i++) {
        ok = !is_placed(run, i) || place_instance(&state, i);
    }
    if (ok) {
        set_gaps(&state);
    }
    free_cutter(run->allocator, &state.cutter);
    ov2_release(run->allocator, state.corners.items);
    return ok;
}

void ov2_free_surface(const audit *run, surface *placed) {
    ov2_release(run->allocator, placed->facets);
    ov2_release(run->allocator, placed->boxes);
}
