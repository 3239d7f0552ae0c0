#include "audit/scene.h"

#include "base/error.h"

/* The caller's array steps by the size that its first element states. In the first release, the
 * members ended at `first_end`. */
static ov2_status copy_element(void *to, size_t to_size, size_t first_end, const void *array,
                               size_t index, const char *what, ov2_error *error) {
    if (!array) {
        return FAIL(error, OV2_ERROR_ARGUMENT, "%s %zu: the array is NULL", what, index);
    }
    size_t step;
    memcpy(&step, array, sizeof step);
    const char *element = (const char *)array + index * step;
    if (first_end < to_size ? !copy_grown(to, to_size, first_end, _Alignof(size_t), element)
                            : !copy_sized(to, to_size, element)) {
        return FAIL(error, OV2_ERROR_ARGUMENT, "%s %zu: size must be the struct's sizeof", what,
                    index);
    }
    return OV2_OK;
}

/* Vectors that the corners of a mesh refer to. Those that no face uses may hold anything. */
typedef struct vertex_data {
    const char *owner, *name;
    size_t owner_index, width;
    const ov2_vectors *vectors;
    const ov2_uv_set *set; /* NULL for positions */
} vertex_data;

static ov2_status fail_at_corner(const scene_mesh *mesh, const vertex_data *data, size_t corner,
                                 ov2_status status, const char *fault, ov2_error *error) {
    size_t face = 0;
    while (first_corner(mesh, face + 1) <= corner) {
        face++;
    }
    return FAIL(error, status, "%s %zu, face %zu: a %s %s", data->owner, data->owner_index, face,
                data->name, fault);
}

enum {
    STARTS_IN_A_BLOCK = 1024,
    MOST_SHARES = 16,
    CORNERS_IN_A_SHARE = 1 << 17 /* about */
};

typedef struct range_check {
    const vertex_data *data;
    const uint32_t *indices; /* NULL if they are known to be in range */
    size_t corner_count, shares;
    bool sound[MOST_SHARES];
} range_check;

static size_t share_start(const range_check *work, size_t count, size_t share) {
    return (size_t)((uint64_t)count * share / work->shares);
}

/* A float is in range if it is finite. Only a full exponent carries into the top bit. */
static bool are_finite_floats(const char *numbers, size_t count) {
    uint32_t carried = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, numbers + i * sizeof bits, sizeof bits);
        carried |= (bits & 0x7f800000) + 0x00800000;
    }
    return carried >> 31 == 0;
}

static bool are_in_range(const ov2_vectors *vectors, size_t width, size_t first, size_t end) {
    size_t size = width * sizeof(float);
    if (vectors->type == OV2_FLOAT && (vectors->stride == 0 || vectors->stride == size)) {
        return are_finite_floats((const char *)vectors->data + first * size, (end - first) * width);
    }
    bool sound = true;
    for (size_t index = first; index < end; index++) {
        for (size_t axis = 0; axis < width; axis++) {
            sound &= fabs(component(vectors, width, index, axis)) <= LARGEST_COORDINATE;
        }
    }
    return sound;
}

static void check_share(void *context, size_t share, meter *own) {
    range_check *work = context;
    const ov2_vectors vectors = *work->data->vectors;
    uint32_t limit = (uint32_t)vectors.count, beyond = 0; /* there are no more than corners */
    size_t end = work->indices ? share_start(work, work->corner_count, share + 1) : 0;
    for (size_t i = share_start(work, work->corner_count, share); i < end; i++) {
        beyond |= work->indices[i] >= limit;
    }
    work->sound[share] = !beyond && are_in_range(&vectors, work->data->width,
                                                 share_start(work, vectors.count, share),
                                                 share_start(work, vectors.count, share + 1));
    count_pass(own, work->corner_count / work->shares, LIGHT_WORK / 2);
}

/* Where corners share vectors, it is quicker to check each vector once. If that fails, the corners
 * are checked one by one, as the bad vector may be unused. */
static bool are_all_in_range(const host *lent, const scene_mesh *mesh, const vertex_data *data) {
    range_check work = {data,
                        data->set && data->set->indices ? data->set->indices : mesh->given.indices,
                        mesh->corner_count,
                        .shares = fewer(1 + mesh->corner_count / CORNERS_IN_A_SHARE, MOST_SHARES)};
    size_t count = data->vectors->count;
    if (!work.indices || count == 0 || count > mesh->corner_count) {
        return false;
    }
    /* The positions have been checked by now. */
    if (work.indices == mesh->given.indices && data->set && count >= mesh->given.positions.count) {
        work.indices = NULL;
    }
    return run_tasks(lent, work.shares, check_share, &work) &&
           !memchr(work.sound, false, work.shares);
}

static bool is_usable(const ov2_vectors *vectors, size_t width) {
    return (vectors->count == 0 || vectors->data) && (unsigned)vectors->type <= OV2_FLOAT &&
           (vectors->stride == 0 || vectors->stride >= width * number_size(vectors->type));
}

static ov2_status check_vertices(const host *lent, scene_mesh *mesh, const vertex_data *data,
                                 ov2_error *error) {
    const ov2_vectors vectors = *data->vectors;
    if (!is_usable(&vectors, data->width)) {
        return FAIL(error, OV2_ERROR_ARGUMENT,
                    "%s %zu: the %s array has a bad data, type or stride", data->owner,
                    data->owner_index, data->name);
    }
    if (are_all_in_range(lent, mesh, data)) {
        return OV2_OK;
    }
    FOR_EACH_METERED (corner, mesh->corner_count, lent->meter, LIGHT_WORK) {
        size_t index = data->set ? uv_index(mesh, data->set, corner) : position_index(mesh, corner);
        if (data->set && index == OV2_NONE) {
            mesh->lacks_some_uvs = true;
            continue;
        }
        if (index >= vectors.count) {
            return fail_at_corner(mesh, data, corner, OV2_ERROR_ARGUMENT, "index is out of range",
                                  error);
        }
        for (size_t axis = 0; axis < data->width; axis++) {
            double value = component(&vectors, data->width, index, axis);
            if (fabs(value) <= LARGEST_COORDINATE) {
                continue;
            }
            return isfinite(value) ? fail_at_corner(mesh, data, corner, OV2_ERROR_LIMIT,
                                                    "coordinate is beyond 3.4e38", error)
                                   : fail_at_corner(mesh, data, corner, OV2_ERROR_NOT_FINITE,
                                                    "coordinate is NaN or infinite", error);
        }
    }
    return has_stopped(lent->meter) ? OV2_ERROR_CANCELLED : OV2_OK;
}

/* NULL when out of memory. */
static uint32_t *take_face_starts(const ov2_allocator *allocator, checked_scene *scene,
                                  size_t count) {
    if (count > scene->spare_start_count) {
        size_t length = count > STARTS_IN_A_BLOCK ? count : STARTS_IN_A_BLOCK;
        uint32_t *block = ALLOCATE(allocator, uint32_t, length);
        if (!block || !PUSH(allocator, &scene->start_blocks, block)) {
            ov2_release(allocator, block);
            return NULL;
        }
        scene->spare_starts = block;
        scene->spare_start_count = length;
    }
    uint32_t *taken = scene->spare_starts;
    scene->spare_starts += count;
    scene->spare_start_count -= count;
    taken[0] = 0;
    return taken;
}

/* What most meshes are, which can be told with no branch on each face. */
static bool are_sound_triangles(const host *lent, const checked_scene *scene,
                                const ov2_mesh *mesh) {
    if (mesh->face_sizes || mesh->face_count > MOST_FACES / 3) {
        return false;
    }
    uint32_t limit = (uint32_t)scene->material_count, beyond = 0;
    FOR_EACH_METERED (face, mesh->face_materials ? mesh->face_count : 0, lent->meter, 1) {
        beyond |= mesh->face_materials[face] + 1 > limit; /* OV2_NONE wraps to 0 */
    }
    return !beyond;
}

static ov2_status check_faces(const host *lent, checked_scene *scene, size_t index,
                              ov2_error *error) {
    scene_mesh *mesh = &scene->meshes[index];
    const ov2_mesh *given = &mesh->given;
    if (given->face_sizes &&
        !(mesh->face_starts = take_face_starts(&lent->allocator, scene, given->face_count + 1))) {
        return OV2_ERROR_MEMORY;
    }
    bool is_sound = are_sound_triangles(lent, scene, given);
    mesh->corner_count = is_sound ? 3 * given->face_count : 0;
    FOR_EACH_METERED (face, is_sound ? 0 : given->face_count, lent->meter, LIGHT_WORK) {
        size_t corners = corners_in(mesh, face);
        if (corners < 3) {
            return FAIL(error, OV2_ERROR_ARGUMENT, "mesh %zu, face %zu: only %zu corners", index,
                        face, corners);
        }
        if (corners > MOST_FACES - mesh->corner_count) {
            return FAIL(error, OV2_ERROR_LIMIT, "mesh %zu: more than 2^31 corners", index);
        }
        uint32_t material = material_of(mesh, face);
        if (material != OV2_NONE && material >= scene->material_count) {
            return FAIL(error, OV2_ERROR_ARGUMENT, "mesh %zu, face %zu: there is no material %zu",
                        index, face, (size_t)material);
        }
        mesh->corner_count += corners;
        if (mesh->face_starts) {
            mesh->face_starts[face + 1] = (uint32_t)mesh->corner_count;
        }
    }
    return count_pass(lent->meter, given->uv_set_count, LIGHT_WORK) ? OV2_OK : OV2_ERROR_CANCELLED;
}

/* Sections that change nothing are dropped, so that they cost nothing. */
static ov2_status check_sections(const host *lent, ov2_mesh *mesh, size_t index, ov2_error *error) {
    if (mesh->section_count > 0 && !mesh->sections) {
        return FAIL(error, OV2_ERROR_ARGUMENT, "mesh %zu: sections is NULL", index);
    }
    bool matter = false;
    FOR_EACH_METERED (i, mesh->section_count, lent->meter, LIGHT_WORK) {
        const ov2_section *section = &mesh->sections[i];
        if (section->first_face >= mesh->face_count ||
            (i == 0 ? section->first_face != 0 : section->first_face <= section[-1].first_face)) {
            return FAIL(error, OV2_ERROR_ARGUMENT,
                        "mesh %zu, section %zu: first faces must rise from 0, within the mesh",
                        index, i);
        }
        matter |= section->excluded || section->variant.object != 0;
    }
    if (!matter) {
        mesh->sections = NULL;
        mesh->section_count = 0;
    }
    return has_stopped(lent->meter) ? OV2_ERROR_CANCELLED : OV2_OK;
}

static ov2_status count_kept_triangles(const host *lent, checked_scene *scene, scene_mesh *mesh) {
    const ov2_section *sections = mesh->given.sections;
    size_t count = mesh->given.section_count;
    if (count > 0 && !(mesh->kept_before = take_face_starts(&lent->allocator, scene, count))) {
        return OV2_ERROR_MEMORY;
    }
    for (size_t i = 1; i < count && keep_going(lent->meter, LIGHT_WORK); i++) {
        size_t last = triangles_before(mesh, sections[i].first_face) -
                      triangles_before(mesh, sections[i - 1].first_face);
        mesh->kept_before[i] =
            mesh->kept_before[i - 1] + (sections[i - 1].excluded ? 0 : (uint32_t)last);
    }
    return has_stopped(lent->meter) ? OV2_ERROR_CANCELLED : OV2_OK;
}

static ov2_status check_material_variants(const host *lent, checked_scene *scene, size_t index,
                                          ov2_error *error) {
    scene_mesh *mesh = &scene->meshes[index];
    size_t count = mesh->given.material_variant_count;
    if (count > MOST_FACES || (count > 0 && !mesh->given.material_variants)) {
        return FAIL(error, OV2_ERROR_ARGUMENT,
                    "mesh %zu: material_variants is NULL, or there are too many", index);
    }
    mesh->own_materials = mesh->given.face_materials;
    if (count > scene->material_variant_count) {
        scene->material_variant_count = count;
    }
    for (size_t i = 0; i < count && keep_going(lent->meter, LIGHT_WORK); i++) {
        const uint32_t *materials = mesh->given.material_variants[i];
        FOR_EACH_METERED (face, materials ? mesh->given.face_count : 0, lent->meter, LIGHT_WORK) {
            if (materials[face] != OV2_NONE && materials[face] >= scene->material_count) {
                return FAIL(error, OV2_ERROR_ARGUMENT,
                            "mesh %zu, variant %zu, face %zu: there is no material %zu", index,
                            i + 1, face, (size_t)materials[face]);
            }
        }
    }
    return has_stopped(lent->meter) ? OV2_ERROR_CANCELLED : OV2_OK;
}

static ov2_status check_mesh(const host *lent, checked_scene *scene, size_t index,
                             ov2_error *error) {
    scene_mesh *mesh = &scene->meshes[index];
    const ov2_mesh *given = &mesh->given;
    if (given->face_count > MOST_FACES - scene->face_count) {
        return FAIL(error, OV2_ERROR_LIMIT, "mesh %zu: more than 2^31 faces in the scene", index);
    }
    if (given->uv_set_count > 0 && !given->uv_sets) {
        return FAIL(error, OV2_ERROR_ARGUMENT, "mesh %zu: uv_sets is NULL", index);
    }
    if (!is_usable(&given->normals.values, 3) || !is_usable(&given->colours.values, 3)) {
        return FAIL(error, OV2_ERROR_ARGUMENT,
                    "mesh %zu: the normals or colours have a bad data, type or stride", index);
    }
    if (!(given->rounding >= 0 && given->rounding <= LARGEST_COORDINATE)) {
        return FAIL(error, OV2_ERROR_ARGUMENT, "mesh %zu: rounding must be 0 or more", index);
    }
    mesh->first_face = (uint32_t)scene->face_count;
    scene->face_count += given->face_count;
    mesh->all_sections = given->sections;
    mesh->all_section_count = given->section_count;
    ov2_status status = check_faces(lent, scene, index, error);
    status = status == OV2_OK ? check_sections(lent, &mesh->given, index, error) : status;
    status = status == OV2_OK ? count_kept_triangles(lent, scene, mesh) : status;
    status = status == OV2_OK ? check_material_variants(lent, scene, index, error) : status;
    if (status == OV2_OK) {
        vertex_data data = {"mesh", "position", index, 3, &given->positions, NULL};
        status = check_vertices(lent, mesh, &data, error);
    }
    for (size_t s = 0; s < given->uv_set_count && status == OV2_OK; s++) {
        const ov2_uv_set *set = &given->uv_sets[s];
        if (set->coordinates.count > 0) {
            vertex_data data = {"mesh", "UV", index, 2, &set->coordinates, set};
            status = check_vertices(lent, mesh, &data, error);
            scene->uv_set_count = s < scene->uv_set_count ? scene->uv_set_count : s + 1;
        }
    }
    return status;
}

static ov2_status check_matrix(const double *numbers, size_t count, const char *owner, size_t index,
                               ov2_error *error) {
    for (size_t i = 0; i < count; i++) {
        if (!(fabs(numbers[i]) <= LARGEST_COORDINATE)) {
            return FAIL(error, isfinite(numbers[i]) ? OV2_ERROR_LIMIT : OV2_ERROR_NOT_FINITE,
                        "%s %zu: a transform holds NaN, or a number beyond 3.4e38", owner, index);
        }
    }
    return OV2_OK;
}

/* Stops the check of a scene's elements at the first fault, or after a cancel. */
static bool goes_on(const host *lent, ov2_status *status) {
    if (*status == OV2_OK && !keep_going(lent->meter, 2 * MEDIUM_WORK)) {
        *status = OV2_ERROR_CANCELLED;
    }
    return *status == OV2_OK;
}

static ov2_status check_look(const host *lent, const ov2_material *material, size_t index,
                             ov2_error *error) {
    if (material->texture_count > 0 && !material->textures) {
        return FAIL(error, OV2_ERROR_ARGUMENT, "material %zu: textures is NULL", index);
    }
    const double *colour = material->colour;
    if (!isfinite(colour[0] + colour[1] + colour[2] + material->opaque_alpha)) {
        return FAIL(error, OV2_ERROR_NOT_FINITE,
                    "material %zu: its colour or opaque_alpha is NaN or infinite", index);
    }
    ov2_status status = OV2_OK;
    for (size_t i = 0; i < material->texture_count && goes_on(lent, &status); i++) {
        const ov2_texture *texture = &material->textures[i];
        if (texture->size != sizeof *texture || (unsigned)texture->role > OV2_TEXTURE_OTHER ||
            (unsigned)texture->wrap_u > OV2_WRAP_UNKNOWN ||
            (unsigned)texture->wrap_v > OV2_WRAP_UNKNOWN) {
            return FAIL(error, OV2_ERROR_ARGUMENT,
                        "material %zu, texture %zu: its size, role or wrap is wrong", index, i);
        }
        status = texture->transform
                     ? check_matrix(texture->transform->m, 6, "material", index, error)
                     : OV2_OK;
    }
    return status;
}

static ov2_status check_material(const host *lent, const ov2_material *material, size_t index,
                                 ov2_error *error) {
    if (material->uv_transform_count > 0 && !material->uv_transforms) {
        return FAIL(error, OV2_ERROR_ARGUMENT, "material %zu: uv_transforms is NULL", index);
    }
    ov2_status status = check_look(lent, material, index, error);
    for (size_t s = 0; s < material->uv_transform_count && goes_on(lent, &status); s++) {
        status = check_matrix(material->uv_transforms[s].m, 6, "material", index, error);
    }
    return status;
}

static ov2_status check_instance(const host *lent, const checked_scene *scene, size_t index,
                                 ov2_error *error) {
    const ov2_instance *instance = &scene->instances[index];
    if (instance->mesh >= scene->mesh_count) {
        return FAIL(error, OV2_ERROR_ARGUMENT, "instance %zu: there is no mesh %zu", index,
                    (size_t)instance->mesh);
    }
    size_t painted = instance->face_materials ? scene->meshes[instance->mesh].given.face_count : 0;
    FOR_EACH_METERED (face, painted, lent->meter, LIGHT_WORK) {
        uint32_t material = instance->face_materials[face];
        if (material != OV2_NONE && material >= scene->material_count) {
            return FAIL(error, OV2_ERROR_ARGUMENT,
                        "instance %zu, face %zu: there is no material %zu", index, face,
                        (size_t)material);
        }
    }
    ov2_status status =
        check_matrix(instance->transform, instance->transform ? 12 : 0, "instance", index, error);
    if (status == OV2_OK && instance->positions.data) {
        vertex_data data = {"instance", "position", index, 3, &instance->positions, NULL};
        status = check_vertices(lent, &scene->meshes[instance->mesh], &data, error);
    }
    return status;
}

static ov2_status check_contents(const host *lent, const ov2_scene *given, checked_scene *out,
                                 ov2_error *error) {
    ov2_status status = OV2_OK;
    for (size_t i = 0; i < out->material_count && goes_on(lent, &status); i++) {
        ov2_material *material = &out->materials[i];
        *material = (ov2_material){0};
        status = copy_element(material, sizeof *material, offsetof(ov2_material, textures),
                              given->materials, i, "material", error);
        status = status == OV2_OK ? check_material(lent, material, i, error) : status;
    }
    for (size_t i = 0; i < out->mesh_count && goes_on(lent, &status); i++) {
        out->meshes[i] = (scene_mesh){0};
        ov2_mesh *mesh = &out->meshes[i].given;
        status = copy_element(mesh, sizeof *mesh, offsetof(ov2_mesh, normals), given->meshes, i,
                              "mesh", error);
        status = status == OV2_OK ? check_mesh(lent, out, i, error) : status;
    }
    for (size_t i = 0; i < out->instance_count && goes_on(lent, &status); i++) {
        ov2_instance *instance = &out->instances[i];
        *instance = (ov2_instance){.mesh = (uint32_t)i};
        if (given->instances) {
            status =
                copy_element(instance, sizeof *instance, offsetof(ov2_instance, face_materials),
                             given->instances, i, "instance", error);
            status = status == OV2_OK ? check_instance(lent, out, i, error) : status;
        }
    }
    return status;
}

ov2_status ov2_check_scene(const host *lent, const ov2_scene *given, checked_scene *out,
                           ov2_error *error) {
    *out = (checked_scene){0};
    ov2_scene scene = {0};
    if (!given ||
        !copy_grown(&scene, sizeof scene, offsetof(ov2_scene, images), _Alignof(size_t), given)) {
        return FAIL(error, OV2_ERROR_ARGUMENT, "the scene is NULL, or its size is not its sizeof");
    }
    size_t instance_count = scene.instances ? scene.instance_count : scene.mesh_count;
    if ((scene.mesh_count | scene.material_count | instance_count) > MOST_FACES) {
        return FAIL(error, OV2_ERROR_LIMIT, "more than 2^31 meshes, materials or instances");
    }
    const ov2_allocator *allocator = &lent->allocator;
    /* Not zeroed here, as that could not be cancelled. */
    out->meshes = ALLOCATE(allocator, scene_mesh, scene.mesh_count);
    out->materials = ALLOCATE(allocator, ov2_material, scene.material_count);
    out->instances = ALLOCATE(allocator, ov2_instance, instance_count);
    if (!out->meshes || !out->materials || !out->instances) {
        return OV2_ERROR_MEMORY;
    }
    out->images = scene.images;
    out->mesh_count = scene.mesh_count;
    out->material_count = scene.material_count;
    out->instance_count = instance_count;
    return check_contents(lent, &scene, out, error);
}

void ov2_free_scene(const ov2_allocator *allocator, checked_scene *scene) {
    for (size_t i = 0; i < scene->start_blocks.count; i++) {
        ov2_release(allocator, scene->start_blocks.items[i]);
    }
    ov2_release(allocator, scene->start_blocks.items);
    ov2_release(allocator, scene->meshes);
    ov2_release(allocator, scene->materials);
    ov2_release(allocator, scene->instances);
}
