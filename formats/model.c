#include "formats/model.h"

#include "formats/file.h"
#include "formats/gltf/gltf.h"
#include "formats/obj/obj.h"
#include "formats/path.h"
#include "formats/pool.h"
#include "formats/utf8.h"

#include <string.h>
#include <sys/stat.h>

static bool starts_with(const char *bytes, const char *prefix) {
    return strncmp(bytes, prefix, strlen(prefix)) == 0;
}

/* Leaves the rest of `start` as it is. */
static bool read_first_bytes(const char *path, char *start, size_t size, read_error *error) {
    FILE *stream = file_open(path, error);
    if (!stream) {
        return false;
    }
    bool read =
        fread(start, 1, size, stream) == size || !ferror(stream) || read_fail_system(error, "read");
    fclose(stream);
    return read;
}

static bool fail_unsupported(const char *path, read_error *error) {
    const char *extension = strrchr(path_file_name(path), '.');
    if (!extension) {
        return read_fail(error, "the name has no extension; use .gltf, .glb or .obj");
    }
    return read_fail(error, "%.*s files are not supported; export glTF, GLB or OBJ",
                     UTF8_EXCERPT(extension, 20));
}

static bool read_by_kind(const char *path, double unit, model *out, read_error *error) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return read_fail_system(error, "open");
    }
    if (S_ISDIR(status.st_mode)) {
        return read_fail(error, "this is a folder; name the model files in it");
    }
    /* A pipe can be read only once, so its name alone decides. */
    char start[32] = {0};
    if (S_ISREG(status.st_mode) && !read_first_bytes(path, start, sizeof start - 1, error)) {
        return false;
    }
    if (starts_with(start, "version https://git-lfs")) {
        return read_fail(error, "this is a Git LFS pointer, not the model; run git lfs pull");
    }
    if (starts_with(start, GLB_MAGIC) || path_has_extension(path, ".glb") ||
        path_has_extension(path, ".gltf")) {
        return gltf_read(path, out, error);
    }
    if (path_has_extension(path, ".obj")) {
        return obj_read(path, unit, out, error);
    }
    return fail_unsupported(path, error);
}

bool model_read(const char *path, const model_options *options, model *out, read_error *error) {
    *out = (model){.scene.size = sizeof out->scene, .memory = pool_create()};
    if (!out->memory) {
        return read_fail_memory(error);
    }
    if (!read_by_kind(path, options->unit, out, error)) {
        model_free(out);
        return false;
    }
    return true;
}

void model_free(model *loaded) {
    pool_free(loaded->memory);
    *loaded = (model){0};
}
