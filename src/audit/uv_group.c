#include "audit/uv_group.h"

#include "audit/face_triangulator.h"
#include "audit/uv_sampling.h"
#include "base/error.h"
#include "exact/orient.h"

/* How stored numbers become the group's coordinates. */
typedef struct common_space {
    const ov2_uv_transform *shared_transform; /* NULL if the faces' transforms differ */
    double divisor;                           /* a multiple of every mesh's */
    bool has_variants;                        /* some may never be drawn together */
    bool is_of_bake;                          /* faces lie as on their baked image */
} common_space;

typedef struct face_chunk {
    size_t first_triangle;
    bool built;
} face_chunk;

typedef struct group_builder {
    const audit *run;
    const uint64_t *faces;
    common_space space;
    face_chunk *chunks;
    uv_group *group;
} group_builder;

static const ov2_uv_transform *transform_of(const audit *run, uint32_t set, uint64_t face,
                                            bool of_bake) {
    uint32_t index = material_of(&run->scene.meshes[key_group(face)], key_member(face));
    const ov2_material *material = index == OV2_NONE ? NULL : &run->scene.materials[index];
    const ov2_texture *bake = of_bake ? texture_on(material, set, OV2_TEXTURE_BAKED) : NULL;
    return bake ? or_identity(bake->transform) : transform_for_set(material, set);
}

static double divisor_of(const scene_mesh *mesh, uint32_t set) {
    return mesh->given.uv_sets[set].divisor ? mesh->given.uv_sets[set].divisor : 1;
}

/* Past 2^53 nothing is exact any more, and growing further could only overflow. */
static double common_multiple(double a, double b) {
    double factor = a;
    for (double rest = b; rest > 0;) {
        double next = fmod(factor, rest);
        factor = rest;
        rest = next;
    }
    return a / factor * b < 0x1p53 ? a / factor * b : a;
}

static common_space find_common_space(const audit *run, uint32_t set, const uint64_t *faces,
                                      size_t face_count, bool of_bake) {
    common_space space = {transform_of(run, set, faces[0], of_bake), 1, false, of_bake};
    ov2_variant first = {0};
    FOR_EACH_METERED (i, face_count, run->meter, LIGHT_WORK) {
        const scene_mesh *mesh = &run->scene.meshes[key_group(faces[i])];
        if (i == 0 || key_group(faces[i]) != key_group(faces[i - 1])) {
            space.divisor = common_multiple(space.divisor, divisor_of(mesh, set));
        }
        ov2_variant own = variant_of_face(mesh, key_member(faces[i]), mesh->given.variant);
        if (own.object != 0) {
            first = first.object ? first : own;
            space.has_variants |= first.level != own.level;
        }
        if (space.shared_transform &&
            !same_transform(space.shared_transform, transform_of(run, set, faces[i], of_bake))) {
            space.shared_transform = NULL;
        }
    }
    return space;
}

static ov2_uv_transform after_dividing(ov2_uv_transform transform, double divisor) {
    const double *m = transform.m;
    return (ov2_uv_transform){
        {m[0] / divisor, m[1] / divisor, m[2], m[3] / divisor, m[4] / divisor, m[5]}};
}

ALWAYS_INLINE void read_ring(const audit *run, const common_space *space, uint32_t set_index,
                             uint64_t key, ov2_vec2 *ring) {
    const scene_mesh *mesh = &run->scene.meshes[key_group(key)];
    const ov2_uv_set *set = &mesh->given.uv_sets[set_index];
    size_t first = first_corner(mesh, key_member(key)), count = corners_in(mesh, key_member(key));
    double divisor = divisor_of(mesh, set_index), factor = space->divisor / divisor;
    for (size_t c = 0; c < count; c++) {
        ov2_vec2 stored = uv_at(set, uv_index(mesh, set, first + c));
        ring[c] = space->shared_transform
                      ? scaled(stored, factor)
                      : transformed(transform_of(run, set_index, key, space->is_of_bake),
                                    (ov2_vec2){stored.x / divisor, stored.y / divisor});
    }
}

/* Its corners are in place already; `chosen` says which of the face's they are. */
ALWAYS_INLINE void add_triangle(const scene_mesh *mesh, uint64_t key, const uint32_t *chosen,
                                const uv_group *group, size_t triangle) {
    assert(triangle < group->count);
    const ov2_vec2 *corners = group->corners + 3 * triangle;
    uint32_t first = (uint32_t)first_corner(mesh, key_member(key));
    group->sources[triangle] =
        (uv_source){key_group(key), {first + chosen[0], first + chosen[1], first + chosen[2]}};
    group->faces[triangle] = mesh->first_face + key_member(key);
    group->windings[triangle] = (int8_t)orient(corners[0], corners[1], corners[2]);
}

/* An n-gon is cut up as it lies in UV space, where it may be concave though it is not in 3D. */
static bool add_face(const group_builder *work, uint64_t key, face_triangulator *triangulator,
                     size_t *next) {
    const audit *run = work->run;
    const uv_group *group = work->group;
    const scene_mesh *mesh = &run->scene.meshes[key_group(key)];
    size_t count = corners_in(mesh, key_member(key));
    if (count == 3) {
        read_ring(run, &work->space, group->set, key, group->corners + 3 * *next);
        add_triangle(mesh, key, (const uint32_t[]){0, 1, 2}, group, (*next)++);
        return true;
    }
    if (!start_face(run->allocator, triangulator, count)) {
        return false;
    }
    read_ring(run, &work->space, group->set, key, triangulator->ring.items);
    if (!triangulate_ring(run->allocator, triangulator)) {
        return false;
    }
    FOR_EACH_METERED (i, count - 2, triangulator->meter, MEDIUM_WORK) {
        const uint32_t *chosen = triangulator->triangles.items + 3 * i;
        for (size_t c = 0; c < 3; c++) {
            group->corners[3 * *next + c] = triangulator->ring.items[chosen[c]];
        }
        add_triangle(mesh, key, chosen, group, (*next)++);
    }
    return !has_stopped(triangulator->meter);
}

static void add_faces(void *context, size_t start, size_t end, meter *own) {
    const group_builder *work = context;
    face_chunk *chunk = &work->chunks[start / UV_CHUNK];
    face_triangulator triangulator = {.meter = own};
    bool ok = true;
    for (size_t i = start, next = chunk->first_triangle; ok && i < end; i++) {
        ok = keep_going(own, 2 * MEDIUM_WORK) &&
             add_face(work, work->faces[i], &triangulator, &next);
    }
    free_triangulator(work->run->allocator, &triangulator);
    chunk->built = ok;
}

/* Also notes where each chunk begins. */
static size_t count_triangles(const group_builder *work, size_t face_count) {
    size_t count = 0;
    FOR_EACH_METERED (i, face_count, work->run->meter, LIGHT_WORK) {
        if (i % UV_CHUNK == 0) {
            work->chunks[i / UV_CHUNK].first_triangle = count;
        }
        uint64_t key = work->faces[i];
        count += corners_in(&work->run->scene.meshes[key_group(key)], key_member(key)) - 2;
    }
    return count;
}

static bool add_all_faces(audit *run, group_builder *work, size_t face_count) {
    uv_group *group = work->group;
    size_t count = count_triangles(work, face_count);
    if (count > MOST_FACES / 3) {
        ov2_set_error(&run->refusal, OV2_ERROR_LIMIT, "more than 715 million triangles to compare");
        return false;
    }
    group->count = group->item_count = count;
    group->corners = ALLOCATE(run->allocator, ov2_vec2, 3 * count);
    group->boxes = ALLOCATE(run->allocator, aabb, count);
    group->faces = ALLOCATE(run->allocator, uint32_t, count);
    group->sources = ALLOCATE(run->allocator, uv_source, count);
    group->windings = ALLOCATE(run->allocator, int8_t, count);
    bool ok = group->corners && group->boxes && group->faces && group->sources && group->windings &&
              parallel_for(&run->lent, face_count, UV_CHUNK, add_faces, work);
    for (size_t i = 0; ok && i < chunks_in(face_count, UV_CHUNK); i++) {
        ok = work->chunks[i].built;
    }
    return ok;
}

bool ov2_build_uv_group(audit *run, const ov2_uv_group *facts, const uint64_t *faces,
                        size_t face_count, uv_group *group) {
    assert(face_count > 0);
    uint32_t set = facts->uv_set;
    *group = (uv_group){
        .set = set, .to_uv = *or_identity(NULL), .transform = *or_identity(NULL), .divisor = 1};
    common_space space = find_common_space(run, set, faces, face_count, false);
    if (facts->baked_image != OV2_NONE) {
        /* Materials may have places of their own in an atlas, or tile their colours differently. */
        common_space baked = find_common_space(run, set, faces, face_count, true);
        space = space.shared_transform && baked.shared_transform ? space : baked;
    }
    if (space.shared_transform) {
        group->to_uv = after_dividing(*space.shared_transform, space.divisor);
        group->transform = *space.shared_transform;
        group->divisor = space.divisor;
    }
    group->has_variants = space.has_variants;
    group_builder work = {run, faces, space,
                          ALLOCATE(run->allocator, face_chunk, chunks_in(face_count, UV_CHUNK)),
                          group};
    bool ok = work.chunks && add_all_faces(run, &work, face_count);
    ov2_release(run->allocator, work.chunks);
    return ok;
}

void ov2_free_uv_group(const audit *run, uv_group *group) {
    ov2_release(run->allocator, group->corners);
    ov2_release(run->allocator, group->boxes);
    ov2_release(run->allocator, group->copies);
    ov2_release(run->allocator, group->faces);
    ov2_release(run->allocator, group->sources);
    ov2_release(run->allocator, group->windings);
}
