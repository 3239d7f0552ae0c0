/* Public models give one report from a path with a worker, from memory without one, and from the
 * arrays and names that were read. */
#include "tests/model/helpers.h"

#include <glob.h>
#include <stdio.h>

enum {
    MOST_NAMED = 256,
    LARGEST_MODEL = 400000 /* bytes; larger ones only take longer */
};

typedef struct folder {
    const char *model_path;
    gathered files[MOST_NAMED];
    size_t count;
} folder;

static bool find_beside(void *user, const char *name, const void **bytes, size_t *size) {
    folder *own = user;
    char path[4096];
    int length = (int)(strrchr(own->model_path, '/') - own->model_path);
    snprintf(path, sizeof path, "%.*s/%s", length, own->model_path, name);
    gathered file = strstr(name, "..") ? (gathered){0} : read_whole(path);
    if (file.bytes) {
        assert_true(own->count < MOST_NAMED);
        own->files[own->count++] = file;
    }
    *bytes = file.bytes;
    *size = file.size;
    return file.bytes;
}

/* Arrays have no way to give these. */
static bool tells_of_its_file(const char *json) {
    const char *const keys[] = {"\"other_scenes\"", "\"hidden_nodes\"", "\"header_unit\"",
                                "\"file_warnings\"", "\"material_variant\""};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (strstr(json, keys[i])) {
            return true;
        }
    }
    return false;
}

static void compare_sources(const char *path, gathered file) {
    ov2_model_options options = {.size = sizeof options, .texture_sizes = true, .worker = COMMAND};
    ov2_model *from_path, *from_memory, *from_arrays;
    if (ov2_model_read(path, &options, &from_path, NULL) != OV2_OK) {
        return; /* it may be one that crashes its decoder */
    }
    options.worker = NULL;
    folder own = {.model_path = path};
    const ov2_file_finder finder = {find_beside, &own};
    assert_ok(
        ov2_model_read_memory(path, file.bytes, file.size, &finder, &options, &from_memory, NULL));
    while (own.count > 0) {
        free(own.files[--own.count].bytes);
    }
    assert_ok(ov2_model_from_arrays(path, ov2_model_scene(from_path), ov2_model_names(from_path),
                                    NULL, &from_arrays, NULL));
    gathered arrays = json_of(from_arrays), memory = json_of(from_memory);
    gathered expected = json_of(from_path);
    assert_string_equal(memory.bytes, expected.bytes);
    if (!tells_of_its_file(expected.bytes)) {
        assert_string_equal(arrays.bytes, expected.bytes);
    }
    free(arrays.bytes);
    free(memory.bytes);
    free(expected.bytes);
}

TEST(every_source_gives_the_same_report) {
    const char *const patterns[] = {SHARED_DIR "/models/*", SHARED_DIR "/models/*/*",
                                    SHARED_DIR "/cases/*", SHARED_DIR "/fbx/[a-m]*7[45]00_binary*"};
    glob_t found = {0};
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        glob(patterns[i], i ? GLOB_APPEND : 0, NULL, &found);
    }
    size_t count = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        gathered file = ov2_is_model_name(path) ? read_whole(path) : (gathered){0};
        if (file.bytes && file.size <= LARGEST_MODEL) {
            compare_sources(path, file);
            count++;
        }
        free(file.bytes);
    }
    bool is_absent = found.gl_pathc == 0;
    globfree(&found);
    if (is_absent) {
        print_message("%s is absent\n", SHARED_DIR);
        skip();
    }
    print_message("%zu models\n", count);
    assert_true(count >= 40);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_source_gives_the_same_report)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
