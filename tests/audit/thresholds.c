/* What may and may not change the gap and the least width, and what is compared besides the
 * faces. */
#include "tests/audit/stage.h"

/* A square of 5 mm on one of 2 m. */
static void stage_small_decal(void) {
    clear_stage(OV2_CHECK_ZFIGHT);
    add_quad(-1, -1, 2, 2, 0);
    add_quad(0.3, 0.1, 0.005, 0.005, 0);
}

TEST(a_worse_camera_passes_nothing) {
    for (int worse = 0; worse < 6; worse++) {
        stage_small_decal();
        stage.options.camera = (ov2_camera){pow(10, -worse), 1000, .depth_bits = 16};
        assert_int_equal(audit_stage()->zfight_faces, 2);
        assert_near(expect_finding(0, OV2_FINDING_ZFIGHT, OV2_SEVERITY_ERROR)->area, 25e-6, 1e-12);
    }
}

TEST(a_wider_gap_passes_nothing) {
    stage_small_decal();
    stage.options.gap = 0.01;
    assert_int_equal(audit_stage()->errors, 1);
}

TEST(survey_coordinates_pass_nothing) {
    for (int digits = 2; digits < 8; digits++) {
        double far = 5 * pow(10, digits);
        clear_stage(OV2_CHECK_ZFIGHT);
        add_quad(far - 1, far - 1, 2, 2, 0);
        add_quad(far + 0.3, far + 0.1, 0.005, 0.005, 0);
        assert_int_equal(audit_stage()->errors, 1);
        stage_small_decal();
        add_instance(0, (double[]){1, 0, 0, far, 0, 1, 0, 0, 0, 0, 1, far});
        assert_int_equal(audit_stage()->errors, 1);
    }
}

TEST(an_overlap_within_the_stored_rounding_is_no_contest) {
    for (int rounded = 0; rounded < 2; rounded++) {
        clear_stage(OV2_CHECK_ZFIGHT);
        add_quad(0, 0, 1.004, 1, 0);
        add_quad(1, 0, 1, 1, 0);
        stage.meshes[0].rounding = rounded ? 0.005 : 0;
        assert_int_equal(audit_stage()->zfight_faces, rounded ? 0 : 2);
        expect_finding_count(rounded ? 0 : 1);
    }
}

TEST(a_surface_that_is_too_thin_to_check_gets_a_warning) {
    for (int strips = 1; strips <= 3; strips += 2) {
        clear_stage(OV2_CHECK_ZFIGHT);
        add_quad(0, 0, 1, 1, 0);
        for (int i = 0; i < strips; i++) {
            add_quad(0, 0.1 * i, 1, 0.004, 0);
        }
        stage.meshes[0].rounding = 0.005;
        audit_stage();
        expect_finding_count(0);
        stage.options.evidence = OV2_STRICT_EVIDENCE;
        audit_stage();
        expect_finding_count(strips == 3);
    }
    const ov2_finding *found = expect_finding(0, OV2_FINDING_TOO_THIN, OV2_SEVERITY_WARNING);
    assert_int_equal(found->face_count, 3);
    assert_near(found->area, 0.012, 1e-12);
}

TEST(a_face_contests_itself) {
    /* The outline goes twice round a square. */
    clear_stage(OV2_CHECK_ZFIGHT);
    FACE({0, 0, 0, 0, 0}, {1, 0, 0, 0, 0}, {1, 1, 0, 0, 0}, {0, 1, 0, 0, 0}, {0, 0, 0, 0, 0},
         {1, 0, 0, 0, 0}, {1, 1, 0, 0, 0}, {0, 1, 0, 0, 0});
    assert_int_equal(audit_stage()->zfight_faces, 1);
    assert_near(expect_finding(0, OV2_FINDING_ZFIGHT, OV2_SEVERITY_ERROR)->area, 1, 1e-9);
}

TEST(the_ground_contests_what_lies_in_it_and_is_not_counted) {
    static const double facing_up[] = {1, 0, 0, 70, 0, 0, 1, 2, 0, -1, 0, 0};
    clear_stage(OV2_CHECK_ZFIGHT);
    add_quad(0, 0, 2, 1, 0);
    add_quad(5, 0, 1, 1, 0);
    add_quad(9, 0, -1, 1, 0);
    add_instance(0, facing_up);
    stage.options.has_ground = true;
    stage.options.ground = 2.001;
    assert_int_equal(audit_stage()->zfight_faces, 0);
    stage.options.ground = 2;
    const ov2_summary *summary = audit_stage();
    assert_int_equal(summary->zfight_faces, 2);
    assert_int_equal(summary->back_to_back_faces, 1);
    expect_finding_count(3);
    const ov2_finding *rug = expect_finding(0, OV2_FINDING_ZFIGHT, OV2_SEVERITY_ERROR);
    assert_int_equal(rug->face_count, 1);
    assert_int_equal(rug->cause, OV2_CONTEST_GROUND);
    assert_near(rug->area, 2, 1e-9);
    expect_finding(2, OV2_FINDING_BACK_TO_BACK, OV2_SEVERITY_NOTE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_worse_camera_passes_nothing),
        cmocka_unit_test(a_wider_gap_passes_nothing),
        cmocka_unit_test(survey_coordinates_pass_nothing),
        cmocka_unit_test(an_overlap_within_the_stored_rounding_is_no_contest),
        cmocka_unit_test(a_surface_that_is_too_thin_to_check_gets_a_warning),
        cmocka_unit_test(a_face_contests_itself),
        cmocka_unit_test(the_ground_contests_what_lies_in_it_and_is_not_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
