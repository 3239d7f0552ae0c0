/* The library inside someone else's program: with another locale, and on many threads. */
#include "tests/model/helpers.h"

#include <locale.h>
#include <pthread.h>

/* Every report on the model, then its baseline, then a message with a decimal in it. */
static void *write_everything(void *model) {
    static const char bad_ply[] =
        "ply\nformat ascii 1.0\nelement vertex 0\nproperty float x\nproperty float y\n"
        "property float z\nelement face 1\nproperty list uchar float vertex_indices\nend_header\n"
        "3 0.5 1 2\n";
    gathered *text = calloc(1, sizeof *text);
    const ov2_sink sink = sink_into(text);
    ov2_verdict *verdict = verdict_on(model);
    for (int format = OV2_FORMAT_TEXT; format <= OV2_FORMAT_SARIF; format++) {
        ov2_verdict_write(verdict, (ov2_format)format, &sink, NULL);
    }
    ov2_baseline *baseline;
    ov2_baseline_read_memory(NULL, NULL, 0, &baseline, NULL);
    ov2_baseline_record(baseline, verdict, NULL);
    ov2_baseline_write(baseline, &sink, NULL);
    ov2_baseline_free(baseline);
    ov2_verdict_free(verdict);

    ov2_model *bad;
    ov2_model_error error = {0};
    ov2_model_read_memory("a.ply", bad_ply, strlen(bad_ply), NULL, NULL, &bad, &error);
    sink.write(sink.user, error.message, strlen(error.message));
    return text;
}

static ov2_model *read_room(void) {
    ov2_model *model;
    assert_ok(ov2_model_read(PROJECT_DIR "/examples/room.obj", NULL, &model, NULL));
    return model;
}

static void assert_same_and_free(const gathered *expected, gathered *actual) {
    assert_int_equal(actual->size, expected->size);
    assert_memory_equal(actual->bytes, expected->bytes, expected->size);
    free(actual->bytes);
    free(actual);
}

static gathered expected_bytes(void) {
    ov2_model *model = read_room();
    gathered *text = write_everything(model), expected = *text;
    free(text);
    ov2_model_free(model);
    assert_has(expected.bytes, "\"area\": 0.96,");
    assert_has(expected.bytes + expected.size - 60, "vertex 0.5 does not exist");
    return expected;
}

TEST(a_german_host_gets_the_same_bytes) {
    if (!setlocale(LC_ALL, "de_DE.UTF-8")) {
        print_message("the locale de_DE.UTF-8 is absent (locales on Debian)\n");
        skip();
    }
    ov2_model *model = read_room();
    gathered *german = write_everything(model);
    assert_string_equal(localeconv()->decimal_point, ",");
    ov2_model_free(model);
    setlocale(LC_ALL, "C");
    gathered expected = expected_bytes();
    assert_same_and_free(&expected, german);
    free(expected.bytes);
}

TEST(threads_may_share_a_model) {
    gathered expected = expected_bytes();
    ov2_model *model = read_room();
    pthread_t threads[8];
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, write_everything, model), 0);
    }
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        void *text;
        pthread_join(threads[i], &text);
        assert_same_and_free(&expected, text);
    }
    ov2_model_free(model);
    free(expected.bytes);
}

static void *read_deep_material(void *status) {
    enum {
        DEPTH = 2040
    };
    static char text[2 * DEPTH + 100] = "{\"asset\":{\"version\":\"2.0\"},\"materials\":[{\"x\":";
    char *end = text + strlen(text);
    memset(end, '[', DEPTH);
    memset(end + DEPTH, ']', DEPTH);
    memcpy(end + 2 * DEPTH, "}]}", 4);
    ov2_model *model;
    *(ov2_status *)status =
        ov2_model_read_memory("a.gltf", text, strlen(text), NULL, NULL, &model, NULL);
    ov2_model_free(model);
    return NULL;
}

/* The sanitizers' frames are several times as large. */
TEST(the_deepest_json_fits_the_stack_that_the_header_asks_for) {
    pthread_attr_t attributes;
    pthread_t thread;
    ov2_status status = OV2_ERROR_ARGUMENT;
    pthread_attr_init(&attributes);
    assert_int_equal(pthread_attr_setstacksize(&attributes, SANITIZED ? 8 << 20 : 1 << 20), 0);
    assert_int_equal(pthread_create(&thread, &attributes, read_deep_material, &status), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    assert_ok(status);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_german_host_gets_the_same_bytes),
        cmocka_unit_test(threads_may_share_a_model),
        cmocka_unit_test(the_deepest_json_fits_the_stack_that_the_header_asks_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
