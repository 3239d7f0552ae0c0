#include "tests/formats/patching.h"

#include "model/attributes.h"

#include <stdlib.h>
#include <string.h>

static const ov2_model_options unlimited = {.size = sizeof unlimited, .no_limits = true};

size_t count_rounds(size_t usual) {
    const char *asked = getenv("OV2_ROUNDS");
    return asked ? strtoul(asked, NULL, 10) : usual;
}

file_data contents_of(const char *path) {
    file_data data;
    read_error error;
    assert_true(file_read(path, &data, &error));
    return data;
}

static void *allocate(const patching *work, size_t count, size_t size) {
    void *memory = pool_allocate(work->limits.memory, count, size);
    assert_non_null(memory);
    return memory;
}

static ov2_model *read_or_fail(const char *path) {
    ov2_model *model;
    read_error error;
    if (ov2_model_read(path, &unlimited, &model, &error) != OV2_OK) {
        fail_msg("%s: %s", path, error.message);
    }
    return model;
}

bool begin_patching(patching *work, const char *path) {
    file_data file = contents_of(path);
    bool is_obj = strstr(path, ".obj") && strncmp(file.bytes, "glTF", 4) != 0;
    *work = (patching){is_obj ? &obj_patcher : &gltf_patcher, read_or_fail(path),
                       .limits = {.memory = pool_create(), .gap = 1e-4},
                       .request = {{path, file.bytes, file.size, &work->meter, 0},
                                   .is_at_path = true,
                                   .options = unlimited}};
    const ov2_scene *scene = &work->before->scene;
    work->limits.meshes = allocate(work, scene->mesh_count, sizeof(ov2_mesh_limits));
    work->limits.instances = allocate(work, scene->instance_count, sizeof(ov2_instance_limits));
    assert_true(changes_gather(scene, NULL, work->limits.memory, &work->changes));
    read_error error = {0};
    return work->format->find_limits(&work->request, work->before, &work->limits, &error);
}

void end_patching(patching *work) {
    ov2_model_free(work->before);
    ov2_model_free(work->after);
    pool_free(work->limits.memory);
    free((void *)work->request.file.bytes);
}

static size_t index_at(const uint32_t *indices, size_t corner) {
    return indices ? indices[corner] : corner;
}

static double coordinate(const ov2_mesh *mesh, const ov2_vectors *positions, size_t corner,
                         size_t axis) {
    return packed_number(positions, 3 * index_at(mesh->indices, corner) + axis);
}

static uint64_t hash_position(const ov2_mesh *mesh, size_t corner) {
    uint64_t hash = 0, bits;
    for (size_t axis = 0; axis < 3; axis++) {
        memcpy(&bits, &(double){coordinate(mesh, &mesh->positions, corner, axis)}, sizeof bits);
        hash = random_bits(&(rng){hash ^ bits});
    }
    return hash;
}

static size_t size_of_face(const ov2_mesh *mesh, size_t face) {
    return mesh->face_sizes ? mesh->face_sizes[face] : 3;
}

void move_corner(patching *work, size_t mesh, size_t corner, double x, double y, double z) {
    const ov2_mesh *old = &work->before->scene.meshes[mesh];
    mesh_changes *changes = &work->changes.meshes[mesh];
    if (!changes->places) {
        changes->places = allocate(work, count_corners(old), sizeof *changes->places);
    }
    double *place = allocate(work, 3, sizeof *place), move[3] = {x, y, z};
    for (size_t axis = 0; axis < 3; axis++) {
        place[axis] = coordinate(old, &old->positions, corner, axis) + move[axis];
    }
    changes->places[corner] = place;
}

void delete_face(patching *work, size_t mesh, size_t face) {
    mesh_changes *changes = &work->changes.meshes[mesh];
    if (!changes->deleted) {
        changes->deleted = allocate(work, work->before->scene.meshes[mesh].face_count, 1);
    }
    changes->deleted[face] = true;
}

static void change_mesh(patching *work, size_t number, rng *random) {
    const ov2_mesh *mesh = &work->before->scene.meshes[number];
    const ov2_mesh_limits *limits = &work->limits.meshes[number];
    double step = limits->step[0] > 0 ? limits->step[0] : 0.125;
    bool moves = random_int(random, 0, 3) > 0 && !limits->no_moves;
    bool splits = random_int(random, 0, 1) && !limits->no_splits;
    int deleted_in_ten = limits->no_deletions ? 0 : 3 * random_int(random, 0, 3);
    uint64_t salt = random_bits(random);
    for (size_t face = 0, corner = 0; face < mesh->face_count; face++) {
        if (face > 0 && random_int(random, 1, 10) <= deleted_in_ten) {
            delete_face(work, number, face);
        }
        bool is_apart = splits && random_int(random, 0, 2) == 0;
        for (size_t end = corner + size_of_face(mesh, face); corner < end; corner++) {
            rng own = {salt + hash_position(mesh, corner)};
            int steps = is_apart ? 2 : moves * random_int(&own, -1, 1);
            if (steps != 0) {
                move_corner(work, number, corner, steps * step, 0, -steps * step);
            }
        }
    }
}

void change_at_random(patching *work, rng *random) {
    const ov2_scene *scene = &work->before->scene;
    for (size_t i = 0; i < scene->mesh_count; i++) {
        change_mesh(work, i, random);
    }
    for (size_t i = 0; i < scene->instance_count; i++) {
        if (!work->limits.instances[i].no_moves && random_int(random, 0, 1)) {
            double *move = allocate(work, 3, sizeof *move);
            move[random_int(random, 0, 2)] = random_real(random, -0.01, 0.01);
            work->changes.instance_moves[i] = move;
        }
    }
}

bool try_to_save_patched(patching *work, const char *destination, read_error *error) {
    bundle files = {&work->request, destination, .memory = work->limits.memory};
    if (!work->format->patch(work->before, &work->changes, &files, error)) {
        bundle_free(&files);
        return false;
    }
    for (size_t i = 0; i < files.files.count; i++) {
        const bundle_file *file = (bundle_file *)files.files.items + i;
        put_bytes(file->path, file->bytes, file->size);
    }
    put_bytes(destination, files.model.held.items, files.model.held.count);
    bundle_free(&files);
    work->after = read_or_fail(destination);
    return true;
}

void save_patched(patching *work, const char *destination) {
    read_error error = {0};
    if (!try_to_save_patched(work, destination, &error)) {
        fail_msg("%s: %s", work->request.file.path, error.message);
    }
}

/* A face of a mesh, or a corner of it. */
typedef struct cursor {
    const ov2_mesh *mesh;
    size_t face, corner;
} cursor;

/* As those are that only join up a strip. */
static bool is_collapsed(cursor at) {
    uint64_t a = hash_position(at.mesh, at.corner), b = hash_position(at.mesh, at.corner + 1);
    uint64_t c = hash_position(at.mesh, at.corner + 2);
    return a == b || b == c || c == a;
}

static void pass_face(cursor *at) {
    at->corner += size_of_face(at->mesh, at->face++);
}

static bool seek_face(cursor *at, const mesh_changes *changes) {
    while (at->face < at->mesh->face_count &&
           (changes_delete(changes, at->face) || is_collapsed(*at))) {
        pass_face(at);
    }
    return at->face < at->mesh->face_count;
}

#define NO_NUMBER (-1e9)

static double number_at(cursor at, ov2_attribute attribute, size_t width, size_t axis) {
    size_t index = index_at(attribute.indices ? attribute.indices : at.mesh->indices, at.corner);
    double number = index < attribute.values.count
                        ? packed_number(&attribute.values, width * index + axis)
                        : NAN;
    return isnan(number) ? NO_NUMBER : number;
}

static void assert_same_attributes(cursor old, cursor new) {
    for (size_t axis = 0; axis < 3; axis++) {
        assert_near(number_at(new, new.mesh->normals, 3, axis),
                    number_at(old, old.mesh->normals, 3, axis), 0);
        assert_near(number_at(new, new.mesh->colours, 3, axis),
                    number_at(old, old.mesh->colours, 3, axis), 0);
    }
    assert_int_equal(new.mesh->uv_set_count, old.mesh->uv_set_count);
    for (size_t i = 0; i < 2 * old.mesh->uv_set_count; i++) {
        const ov2_uv_set *was = &old.mesh->uv_sets[i / 2], *is = &new.mesh->uv_sets[i / 2];
        assert_near(number_at(new, (ov2_attribute){is->coordinates, is->indices}, 2, i % 2),
                    number_at(old, (ov2_attribute){was->coordinates, was->indices}, 2, i % 2), 0);
    }
}

static uint32_t material_at(cursor at) {
    return at.mesh->face_materials ? at.mesh->face_materials[at.face] : OV2_NONE;
}

static void assert_same_materials(cursor old, cursor new) {
    assert_int_equal(material_at(new), material_at(old));
    assert_int_equal(new.mesh->material_variant_count, old.mesh->material_variant_count);
    for (size_t i = 0; i < old.mesh->material_variant_count; i++) {
        assert_int_equal(new.mesh->material_variants[i][new.face],
                         old.mesh->material_variants[i][old.face]);
    }
}

/* A morphed instance has positions of its own, which move as the mesh's do. */
static const ov2_vectors *positions_of(const ov2_model *model, size_t instance) {
    const ov2_instance *one = &model->scene.instances[instance];
    return one->positions.data ? &one->positions : &model->scene.meshes[one->mesh].positions;
}

static void assert_patched_faces(const patching *work, size_t instance) {
    uint32_t mesh = work->before->scene.instances[instance].mesh;
    const mesh_changes *changes = &work->changes.meshes[mesh];
    cursor old = {.mesh = &work->before->scene.meshes[mesh]};
    cursor new = {.mesh = &work->after->scene.meshes[mesh]};
    for (; seek_face(&old, changes); pass_face(&old), pass_face(&new)) {
        assert_true(seek_face(&new, &(mesh_changes){0}));
        assert_int_equal(size_of_face(new.mesh, new.face), size_of_face(old.mesh, old.face));
        assert_same_materials(old, new);
        for (size_t i = 0; i < size_of_face(old.mesh, old.face); i++) {
            cursor was = {old.mesh, old.face, old.corner + i};
            cursor is = {new.mesh, new.face, new.corner + i};
            const double *place = changes_place(changes, was.corner);
            for (size_t axis = 0; axis < 3; axis++) {
                double stored = coordinate(was.mesh, &was.mesh->positions, was.corner, axis);
                assert_near(
                    coordinate(is.mesh, positions_of(work->after, instance), is.corner, axis) -
                        coordinate(was.mesh, positions_of(work->before, instance), was.corner,
                                   axis),
                    place ? place[axis] - stored : 0, place ? 1e-9 : 0);
            }
            assert_same_attributes(was, is);
        }
    }
    assert_false(seek_face(&new, &(mesh_changes){0}));
}

void assert_patched(const patching *work) {
    const ov2_scene *before = &work->before->scene, *after = &work->after->scene;
    assert_int_equal(after->mesh_count, before->mesh_count);
    assert_int_equal(after->instance_count, before->instance_count);
    for (size_t i = 0; i < before->instance_count; i++) {
        const ov2_instance *old = &before->instances[i], *new = &after->instances[i];
        const double *move = work->changes.instance_moves[i];
        assert_int_equal(new->mesh, old->mesh);
        assert_memory_equal(&new->variant, &old->variant, sizeof old->variant);
        for (size_t k = 0; k < 12; k++) {
            double shift = move && k % 4 == 3 ? move[k / 4] : 0;
            assert_near(new->transform[k], old->transform[k] + shift, 1e-5);
        }
        assert_patched_faces(work, i);
    }
}
