/* Mending, as a host calls it. */
#include "tests/model/helpers.h"

static ov2_status fix_decal(const char *new_name, const ov2_fix_options *options, ov2_fix **fix,
                            ov2_model_error *error) {
    const named_bytes files[] = {{"a.bin", DECAL_BUFFER, sizeof DECAL_BUFFER}, {0}};
    const ov2_file_finder finder = finder_of(files);
    return ov2_fix_memory("a.gltf", DECAL_GLTF, strlen(DECAL_GLTF), &finder, new_name, options, fix,
                          error);
}

TEST(a_new_buffer_comes_first_and_takes_no_name_that_the_finder_has) {
    ov2_fix *fix;
    assert_ok(fix_decal(NULL, NULL, &fix, NULL));
    assert_int_equal(ov2_verdict_outcome(ov2_fix_before(fix)), OV2_OUTCOME_FAILED);
    assert_int_equal(ov2_verdict_outcome(ov2_fix_after(fix)), OV2_OUTCOME_PASSED);
    assert_int_equal(ov2_plan_summary_of(ov2_fix_plan(fix))->mended, 1);
    assert_int_equal(ov2_model_scene(ov2_fix_model(fix))->mesh_count, 1);
    const ov2_fixed_file *buffer = ov2_fix_output(fix, 0);
    assert_string_equal(buffer->path, "a-2.bin");
    assert_string_equal(ov2_fix_output(fix, 1)->path, "a.gltf");
    assert_null(ov2_fix_output(fix, 2));

    float numbers[18];
    assert_int_equal(buffer->size, sizeof numbers);
    memcpy(numbers, buffer->bytes, sizeof numbers);
    for (size_t i = 0; i < 18; i++) {
        bool is_lifted = i > 9 && i % 3 == 2;
        assert_true(is_lifted ? numbers[i] > 1e-4 && numbers[i] <= 5e-3
                              : numbers[i] == DECAL_BUFFER[i]);
    }
    ov2_fix_free(fix);
}

TEST(what_would_not_fail_is_not_mended) {
    ov2_fix *fix;
    const ov2_fix_options options = {.size = sizeof options, .fail_on = OV2_FAIL_ON_NOTHING};
    assert_ok(fix_decal("b.gltf", &options, &fix, NULL));
    assert_null(ov2_fix_plan(fix));
    assert_int_equal(ov2_fix_output(fix, 0)->size, strlen(DECAL_GLTF));
    assert_memory_equal(ov2_fix_output(fix, 0)->bytes, DECAL_GLTF, strlen(DECAL_GLTF));
    assert_null(ov2_fix_output(fix, 1));
    ov2_fix_free(fix);
}

static bool count_down(void *left, double done) {
    (void)done;
    return --*(int *)left > 0;
}

TEST(it_can_be_cancelled_at_each_call_of_its_hook) {
    int left, calls = 0;
    ov2_audit_options audit;
    ov2_audit_defaults(&audit, sizeof audit);
    audit.progress = (ov2_progress){count_down, &left};
    const ov2_fix_options options = {.size = sizeof options, .audit = &audit};
    ov2_fix *fix;
    ov2_status status;
    do {
        left = ++calls;
        status = fix_decal(NULL, &options, &fix, NULL);
    } while (status == OV2_ERROR_CANCELLED && !fix);
    assert_ok(status);
    assert_true(calls > 2);
    ov2_fix_free(fix);
}

TEST(mistakes_are_refused) {
    ov2_fix *fix;
    ov2_model_error error;
    assert_int_equal(fix_decal("b.glb", NULL, &fix, &error), OV2_ERROR_ARGUMENT);
    assert_has(error.message, "must end with \".gltf\"");
    assert_int_equal(fix_decal(NULL, &(ov2_fix_options){0}, &fix, NULL), OV2_ERROR_ARGUMENT);
    const ov2_fix_options negative = {.size = sizeof negative, .max_move = -1};
    assert_int_equal(fix_decal(NULL, &negative, &fix, NULL), OV2_ERROR_ARGUMENT);
    assert_int_equal(fix_decal(NULL, NULL, NULL, NULL), OV2_ERROR_ARGUMENT);
    assert_int_equal(ov2_fix_memory("a.dae", "<a/>", 4, NULL, NULL, NULL, &fix, NULL),
                     OV2_ERROR_UNSUPPORTED);
    assert_null(fix);

    gathered text = {0};
    const ov2_sink sink = sink_into(&text);
    assert_ok(fix_decal(NULL, NULL, &fix, NULL));
    assert_int_equal(ov2_fix_report(fix, OV2_FORMAT_SVG, &sink, NULL, NULL), OV2_ERROR_ARGUMENT);
    assert_int_equal(text.size, 0);
    ov2_fix_free(fix);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_buffer_comes_first_and_takes_no_name_that_the_finder_has),
        cmocka_unit_test(what_would_not_fail_is_not_mended),
        cmocka_unit_test(it_can_be_cancelled_at_each_call_of_its_hook),
        cmocka_unit_test(mistakes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
