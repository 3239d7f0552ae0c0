/* Which z-fights a camera can see, and from how far. */
#include "tests/audit/solids.h"

static const ov2_finding *first_of(ov2_finding_kind kind) {
    audit_stage();
    const ov2_finding *finding;
    for (size_t i = 0; (finding = ov2_report_finding(stage.report, i)) && finding->kind != kind;) {
        i++;
    }
    assert_non_null(finding);
    return finding;
}

static bool is_buried(ov2_finding_kind kind) {
    const ov2_finding *finding = first_of(kind);
    bool buried = finding->reason == OV2_REASON_BURIED;
    assert_int_equal(finding->severity, buried ? OV2_SEVERITY_NOTE : OV2_SEVERITY_ERROR);
    return buried;
}

TEST(the_underside_of_a_crate_is_buried_unless_it_is_open_or_glass) {
    for (int variant = 0; variant < 4; variant++) {
        clear_stage(OV2_CHECK_ZFIGHT);
        stage.materials[0].double_sided = stage.materials[1].double_sided = true;
        stage.materials[1].see_through = variant == 2;
        add_box(-5, -5, -1, 5, 5, 0, 0);
        stage.material = 1;
        add_box(0, 0, 0, 3, 3, 3, variant == 1 ? NO_LID : 0);
        if (variant == 3) {
            add_box(0, 0, 3, 3, 3, 6, 0);
        }
        assert_int_equal(is_buried(OV2_FINDING_BACK_TO_BACK), variant == 0 || variant == 3);
        assert_int_equal(ov2_report_summary(stage.report)->back_to_back_faces,
                         variant == 3 ? 4 : 2);
    }
}

/* Enough triangles for the surface and the tree to be made in several parts. */
TEST(each_of_many_crates_is_judged_by_its_own_lid) {
    enum {
        ACROSS = 45,
        CRATES = ACROSS * ACROSS
    };
    static ov2_instance instances[CRATES];
    static double transforms[CRATES][12];
    clear_stage(OV2_CHECK_ZFIGHT);
    stage.materials[0].double_sided = true;
    for (int lidless = 0; lidless < 2; lidless++) {
        add_box(-1, -1, -1, 4, 4, 0, 0);
        add_box(0, 0, 0, 3, 3, 3, lidless ? NO_LID : 0);
        begin_mesh();
    }
    for (int i = 0; i < CRATES; i++) {
        int row = i / ACROSS;
        double *m = transforms[i];
        m[0] = m[5] = m[10] = 1;
        m[3] = 6 * (i % ACROSS);
        m[7] = 6 * row;
        instances[i] = (ov2_instance){sizeof *instances, i % 7 == 0, .transform = m};
    }
    stage.scene.instances = instances;
    stage.scene.instance_count = CRATES;
    assert_int_equal(audit_stage()->back_to_back_faces, 2 * CRATES);
    expect_finding_count(CRATES);
    for (size_t i = 0; i < CRATES; i++) {
        const ov2_finding *finding = ov2_report_finding(stage.report, i);
        assert_int_equal(finding->reason == OV2_REASON_BURIED, finding->lists[0].mesh == 0);
        assert_near(finding->area, 9, 1e-9);
    }
}

TEST(a_sheet_for_a_floor_shows_the_underside_from_below) {
    clear_stage(OV2_CHECK_ZFIGHT);
    add_box(0, 0, 0, 1, 1, 1, 0);
    stage.material = 1;
    add_quad(-5, -5, 10, 10, 0);
    stage.materials[0].double_sided = true;
    assert_true(is_buried(OV2_FINDING_BACK_TO_BACK));
    stage.materials[1].double_sided = true;
    assert_false(is_buried(OV2_FINDING_BACK_TO_BACK));
    assert_true(first_of(OV2_FINDING_BACK_TO_BACK)->normal[2] == -1);
}

TEST(the_floor_of_a_closed_room_is_not_buried) {
    for (int walls = 0; walls < 4; walls++) {
        stage_doubled_floor();
        double size = walls == 3 ? 0.3 : 3;
        add_box(-3, -3, -0.1, 3, 3, size, INSIDE_OUT);
        /* One-sided; two-sided; thick; thick and low. */
        double thick = walls >= 2 ? 0.2 : 0;
        if (walls > 0) {
            add_box(-3 - thick, -3 - thick, -0.1 - thick, 3 + thick, 3 + thick, size + thick, 0);
        }
        assert_false(is_buried(OV2_FINDING_ZFIGHT));
    }
}

TEST(a_thing_within_a_solid_exposes_nothing_unless_a_camera_fits_there) {
    for (int roomy = 0; roomy < 2; roomy++) {
        double size = roomy ? 8 : 0.5;
        clear_stage(OV2_CHECK_ZFIGHT);
        add_quad(0, 0, size / 2, size / 2, 0);
        add_quad(0, 0, size / 2, size / 2, 0);
        add_box(-size, -size, -size, size, size, size, 0);
        assert_true(is_buried(OV2_FINDING_ZFIGHT));
        add_box(0, 0, 0.4 * size, size / 3, size / 3, 0.7 * size, 0);
        assert_int_equal(is_buried(OV2_FINDING_ZFIGHT), !roomy);
    }
}

TEST(a_slit_between_covers_exposes_a_region_at_that_place) {
    for (int slit = 0; slit < 2; slit++) {
        stage_doubled_floor();
        add_box(-2, -2, -1, 0.377 - 0.005 * slit, 2, 0.5, 0);
        add_box(0.377 + 0.005 * slit, -2.1, -1.1, 2, 2.1, 0.4, 0);
        assert_int_equal(is_buried(OV2_FINDING_ZFIGHT), !slit);
    }
    const ov2_finding *finding = first_of(OV2_FINDING_ZFIGHT);
    assert_near(finding->place[0], 0.377, 0.005);
    assert_near(finding->area, 4, 1e-9);
}

TEST(the_ground_hides_what_is_under_it_and_the_underside_of_what_lies_on_it) {
    for (int height = -1; height <= 1; height++) {
        for (int is_up = 0; is_up < 2; is_up++) {
            clear_stage(OV2_CHECK_ZFIGHT);
            add_quad(0, 0, is_up ? 1 : -1, 1, height);
            add_quad(0, 0, is_up ? 1 : -1, 1, height);
            add_instance(0, Z_TO_Y);
            stage.options.has_ground = true;
            assert_int_equal(is_buried(OV2_FINDING_ZFIGHT), height + is_up <= 0);
        }
    }
}

TEST(taking_all_faces_to_be_double_sided_exposes_backs) {
    stage_doubled_floor();
    add_box(-2, -2, -0.00005, 2, 2, 1, 0);
    assert_true(is_buried(OV2_FINDING_ZFIGHT));
    stage.options.double_sided = true;
    assert_false(is_buried(OV2_FINDING_ZFIGHT));
}

TEST(levels_of_one_object_neither_fight_nor_hide) {
    clear_stage(OV2_CHECK_ZFIGHT);
    add_quad(0, 0, 1, 1, 0);
    begin_mesh();
    add_quad(0, 0, 1, 1, 0);
    stage.meshes[0].variant = (ov2_variant){1, 0};
    stage.meshes[1].variant = (ov2_variant){1, 1};
    assert_int_equal(audit_stage()->zfight_faces, 0);
    stage.meshes[1].variant = (ov2_variant){2, 1};
    begin_mesh();
    add_box(-1, -1, -1, 2, 2, 2, 0);
    assert_true(is_buried(OV2_FINDING_ZFIGHT));
    stage.meshes[2].variant = (ov2_variant){1, 1};
    assert_false(is_buried(OV2_FINDING_ZFIGHT));
    stage.meshes[0].excluded = true;
    assert_int_equal(audit_stage()->zfight_faces, 0);
    assert_int_equal(ov2_report_summary(stage.report)->faces, 8);
}

TEST(regions_are_kept_on_request) {
    stage_doubled_floor();
    assert_int_equal(first_of(OV2_FINDING_ZFIGHT)->triangle_count, 0);
    add_quad(5, 5, 1, 3, 7);
    add_quad(5.5, 6, 1, 3, 7);
    stage.options.keep_regions = true;
    audit_stage();
    const ov2_finding *finding = expect_finding(1, OV2_FINDING_ZFIGHT, OV2_SEVERITY_ERROR);
    double area = 0;
    for (const double *t = finding->triangles; t < finding->triangles + 9 * finding->triangle_count;
         t += 9) {
        area += fabs((t[3] - t[0]) * (t[7] - t[1]) - (t[4] - t[1]) * (t[6] - t[0])) / 2;
        assert_true(t[2] == 7);
    }
    assert_near(area, 1, 1e-12);
    assert_near(finding->low[0], 5.5, 1e-12);
    assert_near(finding->high[1], 8, 1e-12);
}

/* Depth is (1/near - 1/z) / (1/near - 1/far), so one step at z is z^2 (1/near - 1/far) / 2^bits. */
TEST(a_camera_sets_the_gap_and_says_from_where_it_flickers) {
    clear_stage(OV2_CHECK_ZFIGHT);
    add_quad(0, 0, 10, 10, 0);
    add_quad(1, 1, 5, 5, 0.001);
    assert_int_equal(audit_stage()->zfight_faces, 0);
    stage.options.camera = (ov2_camera){0.1, 1000, 100, 24, false};
    assert_near(audit_stage()->gap, 0.00596, 1e-5);
    assert_near(first_of(OV2_FINDING_ZFIGHT)->flickers_from, 40.96, 0.1);
    assert_near(first_of(OV2_FINDING_ZFIGHT)->cure, 0.01192, 1e-5);
    stage.options.camera.distance = 40;
    assert_int_equal(audit_stage()->zfight_faces, 0);
    stage.options.camera = (ov2_camera){0.1, INFINITY, 5000, 32, true};
    assert_near(audit_stage()->gap, 5000 / 8388608.0, 1e-9);
    assert_int_equal(audit_stage()->zfight_faces, 0);
    stage.options.camera.far_plane = 0.05;
    ov2_report *report;
    assert_int_equal(ov2_audit(&stage.scene, &stage.options, &report, NULL), OV2_ERROR_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_underside_of_a_crate_is_buried_unless_it_is_open_or_glass),
        cmocka_unit_test(each_of_many_crates_is_judged_by_its_own_lid),
        cmocka_unit_test(a_sheet_for_a_floor_shows_the_underside_from_below),
        cmocka_unit_test(the_floor_of_a_closed_room_is_not_buried),
        cmocka_unit_test(a_thing_within_a_solid_exposes_nothing_unless_a_camera_fits_there),
        cmocka_unit_test(a_slit_between_covers_exposes_a_region_at_that_place),
        cmocka_unit_test(the_ground_hides_what_is_under_it_and_the_underside_of_what_lies_on_it),
        cmocka_unit_test(taking_all_faces_to_be_double_sided_exposes_backs),
        cmocka_unit_test(levels_of_one_object_neither_fight_nor_hide),
        cmocka_unit_test(regions_are_kept_on_request),
        cmocka_unit_test(a_camera_sets_the_gap_and_says_from_where_it_flickers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
