/* Settings and the guard on outputs, as a host calls them. The command's tests cover their rules.
 */
#include "tests/model/helpers.h"

static const char *const room = PROJECT_DIR "/examples/room.obj";
static const char rules[] = PROJECT_DIR "/tests/data/room_rules.json";

static ov2_project *new_project(void) {
    ov2_project *project;
    assert_ok(ov2_project_create(&project, NULL));
    return project;
}

static ov2_audit_options filled(ov2_project *project) {
    const ov2_settings *settings;
    assert_ok(ov2_project_settings(project, &room, 1, &settings, NULL));
    ov2_audit_options options;
    ov2_audit_defaults(&options, sizeof options);
    options.max_angle = 3;
    assert_ok(ov2_settings_fill(settings, NULL, &options));
    ov2_project_free(project);
    return options;
}

TEST(with_no_options_a_model_is_judged_on_the_evidence) {
    ov2_model *model;
    assert_ok(
        ov2_model_read(PROJECT_DIR "/tests/data/verdicts/same_colour.gltf", NULL, &model, NULL));
    ov2_verdict *verdict;
    assert_ok(ov2_model_audit(model, NULL, &verdict, NULL));
    assert_int_equal(ov2_verdict_outcome(verdict), OV2_OUTCOME_PASSED);
    assert_int_equal(ov2_report_finding(ov2_verdict_report(verdict), 0)->reason,
                     OV2_REASON_SAME_LOOK);
    ov2_verdict_free(verdict);
    ov2_model_free(model);
}

TEST(settings_change_only_what_they_give) {
    ov2_audit_options options = filled(new_project());
    assert_int_equal(options.evidence, OV2_ALL_EVIDENCE);
    assert_near(options.max_angle, 3, 0);
    assert_false(options.has_ground);

    ov2_project *project = new_project();
    assert_ok(ov2_project_use_file(project, rules, NULL));
    assert_ok(ov2_project_set(project, "strict", "true", NULL));
    assert_ok(ov2_project_set(project, "ground", "-1.5", NULL));
    assert_ok(ov2_project_set(project, "resolution", "256", NULL));
    options = filled(project);
    assert_int_equal(options.evidence, OV2_STRICT_EVIDENCE);
    assert_true(options.has_ground);
    assert_near(options.ground, -1.5, 0);
    assert_int_equal(options.resolution, 256);
    assert_near(options.max_angle, 2, 0);
}

TEST(a_rule_reaches_the_verdict) {
    ov2_project *project = new_project();
    assert_ok(ov2_project_use_file(project, rules, NULL));
    assert_has(ov2_project_file(project, 0), "room_rules.json");
    assert_null(ov2_project_file(project, 1));
    const ov2_settings *settings;
    assert_ok(ov2_project_settings(project, &room, 1, &settings, NULL));
    ov2_model *model;
    assert_ok(ov2_model_read(room, NULL, &model, NULL));
    ov2_verdict *verdict = verdict_on(model);
    assert_ok(ov2_settings_apply(settings, verdict, NULL));
    const ov2_finding *finding;
    for (size_t i = 0; (finding = ov2_report_finding(ov2_verdict_report(verdict), i)); i++) {
        assert_int_equal(ov2_verdict_is_accepted(verdict, i), finding->kind == OV2_FINDING_ZFIGHT);
    }
    assert_true(ov2_verdict_is_accepted(verdict, 0));
    ov2_verdict_free(verdict);
    ov2_model_free(model);
    ov2_project_free(project);
}

TEST(a_mistake_in_a_call_is_refused) {
    ov2_project *project = new_project();
    ov2_model_error error;
    assert_int_equal(ov2_project_set(project, "gaps", "1", &error), OV2_ERROR_ARGUMENT);
    assert_has(error.message, "\"gaps\" is not an option");
    assert_int_equal(ov2_project_set(project, "gap", "wide", &error), OV2_ERROR_ARGUMENT);
    assert_has(error.message, "gap takes a number");
    assert_int_equal(ov2_project_set(NULL, "gap", "1", NULL), OV2_ERROR_ARGUMENT);
    const ov2_settings *settings;
    assert_int_equal(ov2_project_settings(project, &room, 0, &settings, NULL), OV2_ERROR_ARGUMENT);
    assert_null(settings);
    assert_ok(ov2_project_settings(project, &room, 1, &settings, NULL));
    assert_int_equal(ov2_project_set(project, "gap", "1", NULL), OV2_ERROR_ARGUMENT);
    assert_int_equal(ov2_settings_fill(settings, NULL, &(ov2_audit_options){0}),
                     OV2_ERROR_ARGUMENT);
    assert_int_equal(ov2_settings_apply(settings, NULL, NULL), OV2_ERROR_ARGUMENT);
    ov2_project_free(project);
    ov2_project_free(NULL);
}

TEST(the_destination_at_fault_is_named) {
    const ov2_destination places[] = {{"absent/report.html", false}, {room, true}};
    size_t refused;
    ov2_model_error error;
    assert_ok(ov2_check_destinations(places, 1, &room, 1, NULL, NULL, NULL, NULL));
    assert_int_equal(ov2_check_destinations(places, 2, NULL, 0, NULL, NULL, &refused, &error),
                     OV2_ERROR_FILE);
    assert_int_equal(refused, 1);
    assert_has(error.message, "would overwrite the model");
    assert_int_equal(ov2_check_destinations(NULL, 1, NULL, 0, NULL, NULL, NULL, NULL),
                     OV2_ERROR_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_options_a_model_is_judged_on_the_evidence),
        cmocka_unit_test(settings_change_only_what_they_give),
        cmocka_unit_test(a_rule_reaches_the_verdict),
        cmocka_unit_test(a_mistake_in_a_call_is_refused),
        cmocka_unit_test(the_destination_at_fault_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
