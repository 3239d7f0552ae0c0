#include "model/allowance.h"

enum {
    FREE_MEBIBYTES = 256,
    BYTES_FOR_EACH_INPUT_BYTE = 256,
    FREE_SECONDS = 20,
    SECONDS_FOR_EACH_INPUT_MEBIBYTE = 4,
    FREE_FACES = 1000000,
    FACES_FOR_EACH_INPUT_BYTE = 64
};

uint64_t allowance_of_bytes(uint64_t input_size) {
    return ((uint64_t)FREE_MEBIBYTES << 20) + BYTES_FOR_EACH_INPUT_BYTE * input_size;
}

uint64_t allowance_of_seconds(uint64_t input_size) {
    return FREE_SECONDS + SECONDS_FOR_EACH_INPUT_MEBIBYTE * (input_size >> 20);
}

/* An n-gon costs as much as its triangles. */
static uint64_t count_triangles(const ov2_mesh *mesh) {
    uint64_t count = mesh->face_count;
    for (size_t i = 0; mesh->face_sizes && i < mesh->face_count; i++) {
        count += mesh->face_sizes[i] - 3;
    }
    return mesh->excluded ? 0 : count;
}

bool allowance_fail(read_error *error, const char *lead) {
    return read_fail(error, "%s" ALLOWANCE_EXCEEDED, lead) ||
           read_mark(error, OV2_ERROR_LIMIT, OV2_CAUSE_TOO_MUCH_GEOMETRY);
}

static uint64_t most_faces(const ov2_model *loaded) {
    return FREE_FACES + FACES_FOR_EACH_INPUT_BYTE * loaded->input_size;
}

static bool fail_past(uint64_t most, const char *what, ov2_cause cause, read_error *error) {
    return read_fail(error, "over %llu triangles %s is " ALLOWANCE_EXCEEDED,
                     (unsigned long long)most, what) ||
           read_mark(error, OV2_ERROR_LIMIT, cause);
}

/* The sums stop at the limit, which bounds the time that they take. */
bool allowance_check_stored(const ov2_model *loaded, read_error *error) {
    const ov2_scene *scene = &loaded->scene;
    uint64_t most = most_faces(loaded), stored = 0;
    for (size_t i = 0; loaded->input_size > 0 && stored <= most && i < scene->mesh_count; i++) {
        size_t sets = scene->meshes[i].uv_set_count;
        stored += count_triangles(&scene->meshes[i]) * (sets > 0 ? sets : 1);
    }
    return stored <= most ||
           fail_past(most, "in its meshes' UV sets", OV2_CAUSE_TOO_MUCH_GEOMETRY, error);
}

bool allowance_check_placed(const ov2_model *loaded, read_error *error) {
    const ov2_scene *scene = &loaded->scene;
    uint64_t most = most_faces(loaded), placed = 0;
    for (size_t i = 0; loaded->input_size > 0 && placed <= most && i < scene->instance_count; i++) {
        const ov2_instance *instance = &scene->instances[i];
        placed += instance->excluded ? 0 : count_triangles(&scene->meshes[instance->mesh]);
    }
    return placed <= most || fail_past(most, "in its scene", OV2_CAUSE_TOO_MANY_PLACED, error);
}
