/* Baselines through the library. The command's tests cover what an entry accepts. */
#include "tests/model/helpers.h"

#include <unistd.h>

#define HEADER "{\"overlap2d_baseline\": 1}\n"
#define FIGHT(file)                                                                               \
    "{\"file\": \"" file "\", \"kind\": \"zfight\", \"meshes\": [\"Poster\", \"Wall\"], "         \
    "\"materials\": [\"Paint\"], \"low\": [1, 1, 0], \"high\": [1.5, 1.25, 0], \"area\": 0.125, " \
    "\"severity\": \"error\"}\n"

static ov2_baseline *baseline_of(const char *path, const char *text) {
    ov2_baseline *baseline;
    assert_ok(ov2_baseline_read_memory(path, text, strlen(text), &baseline, NULL));
    return baseline;
}

static gathered text_of(const ov2_baseline *baseline) {
    gathered text = {0};
    const ov2_sink sink = sink_into(&text);
    assert_ok(ov2_baseline_write(baseline, &sink, NULL));
    return text;
}

/* The z-fight is the first finding, and the UV overlap the second. */
TEST(a_model_in_memory_is_known_by_its_name) {
    ov2_model *model = model_of_text("no/such/wall.obj", WALL_AND_POSTER, NULL);
    ov2_verdict *verdict = verdict_on(model);
    ov2_baseline *known = baseline_of("absent/known.jsonl", HEADER FIGHT("z.obj") FIGHT("z.obj")
                                                                FIGHT("no/such/wall.obj"));
    assert_string_equal(ov2_baseline_model(known, 0), "no/such/wall.obj");
    assert_string_equal(ov2_baseline_model(known, 1), "z.obj");
    assert_null(ov2_baseline_model(known, 2));

    assert_ok(ov2_baseline_record(known, verdict, NULL));
    assert_int_equal(ov2_verdict_outcome(verdict), OV2_OUTCOME_PASSED);
    assert_ok(ov2_baseline_apply(known, verdict, NULL));
    assert_true(ov2_verdict_is_accepted(verdict, 0));
    assert_false(ov2_verdict_is_accepted(verdict, 1) || ov2_verdict_is_accepted(verdict, 1000));
    assert_int_equal(ov2_verdict_outcome(verdict), OV2_OUTCOME_FAILED);

    gathered first = text_of(known), second = text_of(known);
    assert_string_equal(first.bytes, second.bytes);
    assert_has(first.bytes, FIGHT("no/such/wall.obj") FIGHT("z.obj") FIGHT("z.obj"));
    ov2_baseline *later = baseline_of(NULL, first.bytes);
    assert_ok(ov2_baseline_apply(later, verdict, NULL));
    assert_int_equal(ov2_verdict_outcome(verdict), OV2_OUTCOME_PASSED);
    free(first.bytes);
    free(second.bytes);
    ov2_baseline_free(later);
    ov2_baseline_free(known);
    ov2_verdict_free(verdict);
    ov2_model_free(model);
}

TEST(a_file_is_known_by_the_way_from_the_baselines_folder) {
    ov2_model *model;
    assert_ok(ov2_model_read(PROJECT_DIR "/examples/room.obj", NULL, &model, NULL));
    ov2_verdict *verdict = verdict_on(model);
    ov2_baseline *near = baseline_of(PROJECT_DIR "/docs/known.jsonl", "");
    assert_ok(ov2_baseline_record(near, verdict, NULL));
    gathered text = text_of(near);
    assert_has(text.bytes, HEADER "{\"file\": \"../examples/room.obj\", ");
    free(text.bytes);

    ov2_baseline *lost = baseline_of(PROJECT_DIR "/absent/known.jsonl", "");
    assert_int_equal(ov2_baseline_record(lost, verdict, NULL), OV2_ERROR_FILE);
    text = (gathered){0};
    const ov2_sink sink = sink_into(&text);
    assert_int_not_equal(ov2_baseline_write(lost, &sink, NULL), OV2_OK);
    assert_int_equal(text.size, 0);
    assert_int_equal(ov2_baseline_apply(lost, verdict, NULL), OV2_ERROR_FILE);
    assert_int_equal(ov2_verdict_outcome(verdict), OV2_OUTCOME_FAILED);
    ov2_baseline_free(lost);
    ov2_baseline_free(near);
    ov2_verdict_free(verdict);
    ov2_model_free(model);
}

static void record(ov2_baseline *baseline, const char *text, uint32_t checks) {
    ov2_model *model = model_of_text("wall.obj", text, NULL);
    ov2_audit_options options;
    ov2_audit_defaults(&options, sizeof options);
    options.checks = checks;
    ov2_verdict *verdict;
    assert_ok(ov2_model_audit(model, &options, &verdict, NULL));
    assert_ok(ov2_baseline_record(baseline, verdict, NULL));
    ov2_verdict_free(verdict);
    ov2_model_free(model);
}

static void assert_lists(const ov2_baseline *baseline, int fights, int overlaps) {
    gathered text = text_of(baseline);
    for (const char *at = text.bytes; (at = strstr(at + 1, "\"kind\": \""));) {
        fights -= !strncmp(at + 9, "zfight", 6);
        overlaps -= !strncmp(at + 9, "uv-overlap", 10);
    }
    assert_true(fights == 0 && overlaps == 0);
    free(text.bytes);
}

TEST(a_later_record_replaces_only_what_it_looked_for) {
    ov2_baseline *baseline = baseline_of(NULL, HEADER FIGHT("wall.obj"));
    record(baseline, WALL_AND_POSTER, OV2_CHECK_UV);
    record(baseline, WALL_AND_POSTER, OV2_CHECK_ZFIGHT);
    assert_lists(baseline, 1, 1);
    record(baseline, WALL_AND_POSTER, OV2_CHECK_UV | OV2_CHECK_ZFIGHT);
    assert_lists(baseline, 1, 1);
    record(baseline, "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", OV2_CHECK_ZFIGHT);
    assert_lists(baseline, 0, 1);
    ov2_baseline_free(baseline);
}

TEST(paths_keep_their_meaning_when_the_working_directory_changes) {
    ov2_model *model;
    assert_int_equal(chdir(PROJECT_DIR), 0);
    assert_ok(ov2_model_read("examples/room.obj", NULL, &model, NULL));
    ov2_baseline *baseline = baseline_of("docs/known.jsonl", "");
    assert_int_equal(chdir("/"), 0);
    ov2_verdict *verdict = verdict_on(model);
    assert_ok(ov2_baseline_record(baseline, verdict, NULL));
    gathered text = text_of(baseline);
    assert_has(text.bytes, "{\"file\": \"../examples/room.obj\", ");
    free(text.bytes);
    ov2_baseline_free(baseline);
    ov2_verdict_free(verdict);
    ov2_model_free(model);
}

TEST(failures_have_types_and_lines) {
    const struct {
        const char *text, *message;
        ov2_status status;
    } cases[] = {{HEADER "\n{", "line 3: not JSON", OV2_ERROR_FORMAT},
                 {"{\"overlap2d_baseline\": 2}", "line 1: the baseline is of version 2",
                  OV2_ERROR_UNSUPPORTED}};
    ov2_baseline *baseline;
    ov2_model_error error;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(
            ov2_baseline_read_memory(NULL, cases[i].text, strlen(cases[i].text), &baseline, &error),
            cases[i].status);
        assert_has(error.message, cases[i].message);
        assert_null(baseline);
    }
    assert_int_equal(ov2_baseline_read("absent.jsonl", &baseline, NULL), OV2_ERROR_FILE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_in_memory_is_known_by_its_name),
        cmocka_unit_test(a_file_is_known_by_the_way_from_the_baselines_folder),
        cmocka_unit_test(a_later_record_replaces_only_what_it_looked_for),
        cmocka_unit_test(paths_keep_their_meaning_when_the_working_directory_changes),
        cmocka_unit_test(failures_have_types_and_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
