/* Models from memory, typed errors, and the hook while reading. */
#include "tests/model/helpers.h"

#include <stdio.h>

static ov2_model_error failure_of(const char *name, const char *text, const named_bytes *files) {
    ov2_file_finder finder = finder_of(files);
    ov2_model *model = (ov2_model *)&finder;
    ov2_model_error error;
    ov2_status status = ov2_model_read_memory(name, text, strlen(text), files ? &finder : NULL,
                                              NULL, &model, &error);
    assert_int_not_equal(status, OV2_OK);
    assert_int_equal(status, error.status);
    assert_null(model);
    assert_null(strstr(error.message, "--"));
    return error;
}

TEST(the_host_finds_what_a_model_in_memory_names) {
    static const char library[] = "newmtl Paint\nmap_Kd maps\\paint.tga\n";
    static const uint8_t image[18] = {[2] = 2, [12] = 64, [14] = 32, [16] = 24};
    const named_bytes files[] = {{"paint.mtl", library, sizeof library - 1},
                                 {"maps/paint.tga", image, sizeof image},
                                 {"data/a b.bin", TRIANGLE_BUFFER, 36},
                                 {0}};
    const ov2_file_finder finder = finder_of(files);
    const ov2_model_options options = {.size = sizeof options, .texture_sizes = true};
    ov2_model *model;
    assert_ok(ov2_model_read_memory("in/a.obj", WALL_AND_POSTER, strlen(WALL_AND_POSTER), &finder,
                                    &options, &model, NULL));
    const uint32_t *size = ov2_model_scene(model)->materials[0].texture_size;
    assert_true(size[0] == 64 && size[1] == 32);
    assert_string_equal(ov2_model_names(model)->meshes[1], "Poster");
    ov2_model_free(model);

    static const char gltf[] = TWO_TRIANGLES("./x/../data/a%20b.bin");
    assert_ok(ov2_model_read_memory("a.gltf", gltf, strlen(gltf), &finder, NULL, &model, NULL));
    gathered json = json_of(model);
    assert_has(json.bytes, "\"error\", \"cause\": \"duplicate-object\", \"area\": 0.5,");
    free(json.bytes);
}

/* The buffer's name is that of a file on disk, which is long enough. */
TEST(a_model_in_memory_reaches_no_file_on_disk) {
    ov2_model_error error =
        failure_of(PROJECT_DIR "/examples/a.gltf", TWO_TRIANGLES("room.obj"), NULL);
    assert_int_equal(error.status, OV2_ERROR_FILE);
    assert_has(error.message, "\"room.obj\": cannot open: No such file or directory");
}

/* Each ends where its block does, so the sanitizers see a read past it. */
TEST(bytes_in_memory_need_no_nul_and_may_end_anywhere) {
    const char *const samples[][2] = {
        {"a.obj", WALL_AND_POSTER},
        {"a.gltf", TWO_TRIANGLES("data:,012301230123012301230123012301230123")},
        {"a.stl", "solid a\nfacet outer loop vertex 0 0 0 vertex 1 0 0 vertex 0 1 0 endloop "
                  "endfacet\nendsolid"},
        {"a.ply", "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\n"
                  "property float z\nend_header\n0 0 0"}};
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        size_t whole = strlen(samples[i][1]);
        for (size_t size = 1; size <= whole; size++) {
            char *bytes = malloc(size);
            memcpy(bytes, samples[i][1], size);
            ov2_model *model;
            ov2_status status =
                ov2_model_read_memory(samples[i][0], bytes, size, NULL, NULL, &model, NULL);
            assert_true(status == OV2_OK || (size < whole && status == OV2_ERROR_FORMAT));
            free(bytes);
            ov2_model_free(model);
        }
    }
}

TEST(errors_have_types_and_name_no_flag) {
    assert_int_equal(failure_of("a.obj", "f 1 2 3\n", NULL).status, OV2_ERROR_FORMAT);
    assert_int_equal(failure_of("a.obj", "", NULL).status, OV2_ERROR_FORMAT);
    assert_int_equal(failure_of("a.blend", "BLENDER", NULL).status, OV2_ERROR_UNSUPPORTED);
    ov2_model_error error = failure_of("a.gltf", TWO_TRIANGLES("https://a.invalid/a.bin"), NULL);
    assert_true(error.status == OV2_ERROR_FILE && error.cause == OV2_CAUSE_OUTSIDE_FOLDER);
    error = failure_of("a.gltf",
                       "{\"asset\":{\"version\":\"2.0\"},\"accessors\":[{\"componentType\":5121,"
                       "\"type\":\"VEC3\",\"count\":900000000}],\"meshes\":[{\"primitives\":[{"
                       "\"attributes\":{\"POSITION\":0}}]}]}",
                       NULL);
    assert_true(error.status == OV2_ERROR_LIMIT && error.cause == OV2_CAUSE_TOO_MUCH_GEOMETRY);

    ov2_model *model;
    assert_int_equal(ov2_model_read("absent.glb", NULL, &model, &error), OV2_ERROR_FILE);
    assert_int_equal(ov2_model_read(NULL, NULL, &model, NULL), OV2_ERROR_ARGUMENT);
    assert_int_equal(ov2_model_read("a.obj", NULL, NULL, NULL), OV2_ERROR_ARGUMENT);
    const ov2_model_options mistakes[] = {{.size = 0},
                                          {.size = sizeof *mistakes, .unit = -1},
                                          {.size = sizeof *mistakes, .include_count = 1}};
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        assert_int_equal(ov2_model_read("a.obj", &mistakes[i], &model, NULL), OV2_ERROR_ARGUMENT);
    }
}

TEST(a_model_with_nothing_to_check_gets_no_verdict) {
    const struct {
        const char *text;
        ov2_cause cause;
    } cases[] = {{"v 0 0 0\n", OV2_CAUSE_NO_FACES},
                 {"o UCX_Wall\nv 0 0 0\nf 1 1 1\n", OV2_CAUSE_ALL_LEFT_OUT}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ov2_model *model = model_of_text("a.obj", cases[i].text, NULL);
        ov2_verdict *verdict;
        ov2_model_error error;
        assert_int_equal(ov2_model_audit(model, NULL, &verdict, &error), OV2_ERROR_ARGUMENT);
        assert_int_equal(error.cause, cases[i].cause);
        assert_null(strstr(error.message, "--"));
        assert_int_equal(ov2_verdict_outcome(verdict), OV2_OUTCOME_UNREADABLE);
        ov2_model_free(model);
    }
}

typedef struct watcher {
    int calls, last_call;
    double done;
} watcher;

static bool watch(void *user, double done) {
    watcher *seen = user;
    assert_true(done >= seen->done && done <= 1);
    seen->done = done;
    return ++seen->calls != seen->last_call;
}

static gathered repeated(const char *start, const char *line, size_t count, const char *end) {
    size_t size = strlen(start) + count * strlen(line) + strlen(end);
    gathered text = {malloc(size + 1), size};
    char *at = stpcpy(text.bytes, start);
    while (count-- > 0) {
        at = stpcpy(at, line);
    }
    stpcpy(at, end);
    return text;
}

/* Whichever call cancels, the read fails: even in a library, whose other failures are let pass. */
TEST(reading_can_be_cancelled_at_any_call) {
    gathered library = repeated("newmtl Paint\n", "Kd 1 1 1\n", 100000, "map_Kd a.png\n");
    const named_bytes files[] = {{"paint.mtl", library.bytes, library.size}, {0}};
    const ov2_file_finder finder = finder_of(files);
    const char *const names[] = {"a.obj", "a.stl", "a.ply", "a.gltf", "binary.stl"};
    gathered binary = {calloc(84 + 50 * 65536, 1), 84 + 50 * 65536};
    binary.bytes[82] = 1; /* 65,536 facets */
    const gathered texts[] = {
        repeated(WALL_AND_POSTER, "v 0 0 0\n", 100000, ""),
        repeated("solid\n",
                 "facet outer loop vertex 0 0 0 vertex 1 0 0 vertex 0 1 0 endloop endfacet\n",
                 20000, "endsolid\n"),
        repeated("ply\nformat ascii 1.0\nelement vertex 200000\nproperty float x\n"
                 "property float y\nproperty float z\nend_header\n",
                 "0 0 0\n", 200000, ""),
        repeated("{\"asset\":{\"version\":\"2.0\"},\"nodes\":[", "{},", 40000, "{}]}"), binary};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        watcher seen = {0};
        ov2_model_options options = {.size = sizeof options, .progress = {watch, &seen}};
        ov2_model *model;
        assert_ok(ov2_model_read_memory(names[i], texts[i].bytes, texts[i].size, &finder, &options,
                                        &model, NULL));
        ov2_model_free(model);
        assert_in_range(seen.calls, 3, 100);
        for (int call = seen.calls; call > 0; call--) {
            seen = (watcher){.last_call = call};
            assert_int_equal(ov2_model_read_memory(names[i], texts[i].bytes, texts[i].size, &finder,
                                                   &options, &model, NULL),
                             OV2_ERROR_CANCELLED);
            assert_int_equal(seen.calls, call);
        }
        free(texts[i].bytes);
    }
    free(library.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_host_finds_what_a_model_in_memory_names),
        cmocka_unit_test(a_model_in_memory_reaches_no_file_on_disk),
        cmocka_unit_test(bytes_in_memory_need_no_nul_and_may_end_anywhere),
        cmocka_unit_test(errors_have_types_and_name_no_flag),
        cmocka_unit_test(a_model_with_nothing_to_check_gets_no_verdict),
        cmocka_unit_test(reading_can_be_cancelled_at_any_call),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
