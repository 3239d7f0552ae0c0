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
    face_chunk *chunks;
    uv_group *group;
} group_builder;

static const ov2_uv_transform *transform_of(const audit *run, uint32_t set, const face_run *faces,
                                            bool of_bake) {
    uint32_t index = material_of_run(&run->scene, faces);
    const ov2_material *material = index == OV2_NONE ? NULL : &run->scene.materials[index];
    const ov2_texture *bake = of_bake ? texture_on(material, set, OV2_TEXTURE_BAKED) : NULL;
    return bake ? or_identity(bake->transform) : transform_for_set(material, set);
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

static common_space find_common_space(const audit *run, uint32_t set, const face_runs *runs,
                                      bool of_bake) {
    const face_run *faces = runs->items;
    common_space space = {transform_of(run, set, faces, of_bake), 1, false, of_bake};
    ov2_variant first = {0};
    FOR_EACH_METERED (i, runs->count, run->meter, MEDIUM_WORK / 2) {
        const scene_mesh *mesh = &run->scene.meshes[faces[i].mesh];
        if (i == 0 || faces[i].mesh != faces[i - 1].mesh) {
            space.divisor = common_multiple(space.divisor, divisor_of(mesh, set));
        }
        ov2_variant own = variant_of_face(mesh, faces[i].first, mesh->given.variant);
        if (own.object != 0) {
            first = first.object ? first : own;
            space.has_variants |= first.level != own.level;
        }
        if (space.shared_transform &&
            !same_transform(space.shared_transform, transform_of(run, set, &faces[i], of_bake))) {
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

ALWAYS_INLINE void read_ring(const audit *run, const uv_group *group, const face_run *like,
                             uint32_t face, ov2_vec2 *ring) {
    const scene_mesh *mesh = &run->scene.meshes[like->mesh];
    const ov2_uv_set *set = &mesh->given.uv_sets[group->set];
    size_t first = first_corner(mesh, face), count = corners_in(mesh, face);
    double divisor = divisor_of(mesh, group->set), factor = group->common_divisor / divisor;
    for (size_t c = 0; c < count; c++) {
        ov2_vec2 stored = uv_at(set, uv_index(mesh, set, first + c));
        ring[c] = group->shares_transform
                      ? scaled(stored, factor)
                      : transformed(transform_of(run, group->set, like, group->is_of_bake),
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
static bool add_face(const group_builder *work, const face_run *like, uint32_t face,
                     face_triangulator *triangulator, size_t *next) {
    const audit *run = work->run;
    const uv_group *group = work->group;
    const scene_mesh *mesh = &run->scene.meshes[like->mesh];
    uint64_t key = make_key(like->mesh, face);
    size_t count = corners_in(mesh, face);
    if (count == 3) {
        read_ring(run, group, like, face, group->corners + 3 * *next);
        add_triangle(mesh, key, (const uint32_t[]){0, 1, 2}, group, (*next)++);
        return true;
    }
    if (!start_face(run->allocator, triangulator, count)) {
        return false;
    }
    read_ring(run, group, like, face, triangulator->ring.items);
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
    const uv_group *group = work->group;
    size_t at = run_holding(group, start);
    for (size_t i = start, next = chunk->first_triangle; ok && i < end; i++) {
        at += i == group->run_starts[at + 1];
        const face_run *like = &group->runs.items[at];
        ok = keep_going(own, 2 * MEDIUM_WORK) &&
             add_face(work, like, like->first + (uint32_t)i - group->run_starts[at], &triangulator,
                      &next);
    }
    free_triangulator(work->run->allocator, &triangulator);
    chunk->built = ok;
}

/* Of a run's faces before this one of its mesh. */
static size_t triangles_in_run(const audit *run, const face_run *like, size_t face) {
    const scene_mesh *mesh = &run->scene.meshes[like->mesh];
    return first_corner(mesh, face) - first_corner(mesh, like->first) - 2 * (face - like->first);
}

static void find_chunk_starts(const group_builder *work) {
    const uv_group *group = work->group;
    size_t count = 0, chunk = 0;
    FOR_EACH_METERED (i, group->runs.count, work->run->meter, LIGHT_WORK) {
        const face_run *like = &group->runs.items[i];
        for (; chunk * UV_CHUNK < group->run_starts[i + 1]; chunk++) {
            size_t face = like->first + chunk * UV_CHUNK - group->run_starts[i];
            work->chunks[chunk].first_triangle = count + triangles_in_run(work->run, like, face);
        }
        count += triangles_in_run(work->run, like, like->end);
    }
}

bool ov2_expand_uv_group(const audit *run, uv_group *group) {
    if (group->corners) {
        return true;
    }
    size_t chunk_count = chunks_in(group->runs.face_count, UV_CHUNK);
    group_builder work = {run, ALLOCATE(run->allocator, face_chunk, chunk_count), group};
    group->corners = ALLOCATE(run->allocator, ov2_vec2, 3 * group->count);
    group->faces = ALLOCATE(run->allocator, uint32_t, group->count);
    group->sources = ALLOCATE(run->allocator, uv_source, group->count);
    bool ok = work.chunks && group->corners && group->faces && group->sources;
    if (ok) {
        find_chunk_starts(&work);
        ok = parallel_for(&run->lent, group->runs.face_count, UV_CHUNK, add_faces, &work);
    }
    for (size_t i = 0; ok && i < chunk_count; i++) {
        ok = work.chunks[i].built;
    }
    ov2_release(run->allocator, work.chunks);
    return ok;
}

static bool count_triangles(audit *run, uv_group *group) {
    const face_runs *runs = &group->runs;
    if (!(group->run_starts = ALLOCATE(run->allocator, uint32_t, runs->count + 1))) {
        return false;
    }
    uint64_t count = 0;
    group->run_starts[0] = 0;
    FOR_EACH_METERED (i, runs->count, run->meter, LIGHT_WORK) {
        const face_run *like = &runs->items[i];
        group->run_starts[i + 1] = group->run_starts[i] + like->end - like->first;
        count += triangles_in_run(run, like, like->end);
    }
    if (count > MOST_FACES / 3) {
        ov2_set_error(&run->refusal, OV2_ERROR_LIMIT, "more than 715 million triangles to compare");
        return false;
    }
    group->count = group->item_count = (size_t)count;
    return !has_stopped(run->meter);
}

bool ov2_build_uv_group(audit *run, const ov2_uv_group *facts, const face_runs *faces,
                        uv_group *group) {
    assert(faces->count > 0);
    uint32_t set = facts->uv_set;
    *group = (uv_group){.set = set,
                        .to_uv = *or_identity(NULL),
                        .transform = *or_identity(NULL),
                        .divisor = 1,
                        .runs = *faces};
    common_space space = find_common_space(run, set, faces, false);
    if (facts->baked_image != OV2_NONE) {
        /* Materials may have places of their own in an atlas, or tile their colours differently. */
        common_space baked = find_common_space(run, set, faces, true);
        space = space.shared_transform && baked.shared_transform ? space : baked;
    }
    if (space.shared_transform) {
        group->to_uv = after_dividing(*space.shared_transform, space.divisor);
        group->transform = *space.shared_transform;
        group->divisor = space.divisor;
    }
    group->has_variants = space.has_variants;
    group->shares_transform = space.shared_transform;
    group->is_of_bake = space.is_of_bake;
    group->common_divisor = space.divisor;
    if (!count_triangles(run, group) ||
        !(group->windings = ALLOCATE(run->allocator, int8_t, group->count))) {
        return false;
    }
    group->is_plain = group->shares_transform && group->count == faces->face_count;
    return group->is_plain || ov2_expand_uv_group(run, group);
}

void ov2_free_uv_group(const audit *run, uv_group *group) {
    ov2_release(run->allocator, group->run_starts);
    ov2_release(run->allocator, group->corners);
    ov2_release(run->allocator, group->boxes);
    ov2_release(run->allocator, group->copies);
    ov2_release(run->allocator, group->faces);
    ov2_release(run->allocator, group->sources);
    ov2_release(run->allocator, group->windings);
}
