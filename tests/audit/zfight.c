#include "tests/audit/stage.h"

static size_t fighting(void) {
    return audit_stage()->zfight_faces;
}

static void stage_decal(double size, double height) {
    clear_stage(OV2_CHECK_ZFIGHT);
    add_quad(0, 0, 4 * size, 4 * size, 0);
    add_quad(size, size, size, 2 * size, height);
}

TEST(a_decal_has_its_faces_size_and_place) {
    stage_decal(1, 0.00005);
    add_quad(4, 0, 4, 4, 0);
    assert_int_equal(fighting(), 2);
    expect_finding_count(1);
    const ov2_finding *finding = expect_finding(0, OV2_FINDING_ZFIGHT, OV2_SEVERITY_ERROR);
    assert_near(finding->area, 2, 1e-9);
    assert_near(finding->distance, 0.00005, 1e-12);
    assert_near(finding->place[0], 1.5, 0.5);
    assert_near(finding->place[1], 2, 1);
    assert_int_equal(finding->lists[0].instance, 0);
    assert_memory_equal(finding->lists[0].faces, ((uint32_t[]){0, 1}), 2 * sizeof(uint32_t));
}

/* So many pairs meet that this looks like a heap, but nothing lies more than two deep. */
TEST(bars_on_a_tiled_floor_are_measured_whole) {
    clear_stage(OV2_CHECK_ZFIGHT);
    for (int i = 0; i < 6; i++) {
        add_quad(i, 0, 1, 10, 0);
    }
    for (int i = 0; i < 100; i++) {
        add_quad(6, 0.1 * i, -6, 0.05, 0);
    }
    audit_stage();
    expect_finding_count(100);
    /* Less the tips of triangles, where a region is under the least width. */
    for (size_t i = 0; i < 100; i++) {
        assert_near(expect_finding(i, OV2_FINDING_BACK_TO_BACK, OV2_SEVERITY_NOTE)->area, 0.3,
                    1e-3);
    }
}

TEST(decals_apart_on_one_face_are_two_findings) {
    stage_decal(1, 0);
    add_quad(3, 0.25, 0.5, 0.5, 0);
    assert_int_equal(fighting(), 3);
    expect_finding_count(2);
    assert_near(expect_finding(1, OV2_FINDING_ZFIGHT, OV2_SEVERITY_ERROR)->area, 0.25, 1e-9);
}

TEST(the_default_gap_follows_the_scene_and_its_noise) {
    stage_decal(1, 0.00011);
    assert_int_equal(fighting(), 0);
    /* The diagonal is 0.0566, so the gap is 0.00000566. */
    stage_decal(0.01, 0.000006);
    assert_int_equal(fighting(), 0);
    stage_decal(0.01, 0.000005);
    assert_int_equal(fighting(), 2);
    /* At 4096, the noise is 0.00195. */
    stage_decal(1, 0.0019);
    add_instance(0, (double[]){1, 0, 0, 4096, 0, 1, 0, 0, 0, 0, 1, 0});
    assert_int_equal(fighting(), 2);
    stage.options.gap = 0.0001;
    assert_int_equal(fighting(), 0);
}

TEST(a_gap_and_angle_of_zero_find_what_coincides) {
    stage_decal(1, 0);
    add_instance(0, (double[]){0.8, -0.36, 0.48, 0, 0.6, 0.48, -0.64, 0, 0, 0.8, 0.6, 0});
    add_quad(4, 0, 4, 4, 0);
    stage.options.gap = stage.options.max_angle = 0;
    assert_int_equal(fighting(), 2);
}

TEST(a_hairline_along_a_seam_does_not_count) {
    for (int wide = 0; wide < 2; wide++) {
        clear_stage(OV2_CHECK_ZFIGHT);
        add_quad(0, 0, 1, 1, 0);
        add_quad(wide ? 0.9989 : 0.9991, 0, 1, 1, 0);
        assert_int_equal(fighting(), wide ? 2 : 0);
    }
}

/* Crossing at a slope s, they are within the gap over a band 2 gap / s wide. */
TEST(crossing_planes_contest_a_band_if_near_parallel) {
    clear_stage(OV2_CHECK_ZFIGHT);
    add_quad(-2, -2, 4, 4, 0);
    FACE({-1, 0, -0.01, 0, 0}, {1, 0, 0.01, 0, 0}, {1, 1, 0.01, 0, 0}, {-1, 1, -0.01, 0, 0});
    assert_int_equal(fighting(), 2);
    assert_near(expect_finding(0, OV2_FINDING_ZFIGHT, OV2_SEVERITY_ERROR)->area, 0.02, 1e-9);
    stage.options.max_angle = 0.5;
    assert_int_equal(fighting(), 0);
}

TEST(a_duplicate_of_a_dense_mesh_is_one_patch) {
    for (int rows = 1; rows <= 20; rows += 19) {
        clear_stage(OV2_CHECK_ZFIGHT);
        stage.options.min_width = 0.001;
        double step = 0.0005;
        for (int i = 0; i < 20 * rows; i++) {
            int row = i / 20;
            add_quad(i % 20 * step, row * step, step, step, 0);
        }
        add_instance(0, NULL);
        add_instance(0, NULL);
        assert_int_equal(fighting(), 40 * rows);
        expect_finding_count(1);
        const ov2_finding *finding = expect_finding(
            0, OV2_FINDING_ZFIGHT, rows == 1 ? OV2_SEVERITY_NOTE : OV2_SEVERITY_ERROR);
        assert_near(finding->area, 20 * rows * step * step, 1e-12);
    }
}

TEST(back_to_back_is_a_note_unless_double_sided) {
    clear_stage(OV2_CHECK_ZFIGHT);
    add_quad(0, 0, 2, 2, 0);
    stage.material = 1;
    add_quad(1, 0, -1, 1, 0);
    const ov2_summary *summary = audit_stage();
    assert_true(summary->zfight_faces == 0 && summary->back_to_back_faces == 2);
    assert_near(expect_finding(0, OV2_FINDING_BACK_TO_BACK, OV2_SEVERITY_NOTE)->area, 1, 1e-9);
    stage.materials[1].double_sided = true;
    audit_stage();
    assert_int_equal(expect_finding(0, OV2_FINDING_BACK_TO_BACK, OV2_SEVERITY_ERROR)->reason,
                     OV2_REASON_DOUBLE_SIDED);
}

TEST(a_mirror_keeps_the_front_and_a_half_turn_does_not) {
    clear_stage(OV2_CHECK_ZFIGHT);
    add_quad(-1, -1, 2, 2, 0);
    add_instance(0, NULL);
    add_instance(0, (double[]){-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0});
    assert_int_equal(fighting(), 2);
    stage.instances[1].transform = (double[]){-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0};
    assert_int_equal(audit_stage()->back_to_back_faces, 2);
    const float lifted[] = {0, 0, 1, 1, 0, 1, 1, 1, 1, 0, 1, 1};
    stage.instances[1].positions = (ov2_vectors){lifted, 4, .type = OV2_FLOAT};
    audit_stage();
    expect_finding_count(0);
}

TEST(a_concave_face_leaves_its_notch_free) {
    clear_stage(OV2_CHECK_ZFIGHT);
    FACE({2, 1, 0, 0, 0}, {1, 1, 0, 0, 0}, {1, 2, 0, 0, 0}, {0, 2, 0, 0, 0}, {0, 0, 0, 0, 0},
         {2, 0, 0, 0, 0});
    add_quad(1, 1, 1, 1, 0);
    audit_stage();
    expect_finding_count(0);
}

TEST(a_triangle_thinner_than_its_noise_contests_nothing) {
    for (int thick = 0; thick < 2; thick++) {
        clear_stage(OV2_CHECK_ZFIGHT);
        add_quad(0, -1, 1, 2, 0);
        FACE({0, 0, 0, 0, 0}, {1, 0, 0, 0, 0}, {0.5, thick ? 0x1p-20 : 0x1p-22, 0, 0, 0});
        assert_int_equal(fighting(), thick ? 2 : 0);
    }
}

TEST(a_heap_is_one_finding) {
    clear_stage(OV2_CHECK_ZFIGHT);
    for (int i = 0; i < 5000; i++) {
        add_quad(i / 5000.0, 0, 1, 1, 0);
    }
    assert_int_equal(fighting(), 5000);
    expect_finding_count(1);
    assert_near(expect_finding(0, OV2_FINDING_ZFIGHT, OV2_SEVERITY_ERROR)->area, 1.9994, 0.001);
}

/* The planes share a line, so only their tilts part them. Twins are 0.009° apart, others 0.02°. */
TEST(each_page_of_a_book_contests_its_twin_alone) {
    clear_stage(OV2_CHECK_ZFIGHT);
    for (int page = 0; page < 2000; page++) {
        for (int twin = 0; twin < 2; twin++) {
            double angle = (0.029 * page + 0.009 * twin - 29) * acos(-1) / 180;
            double x = cos(angle), z = sin(angle);
            FACE({-x, 0, -z, 0, 0}, {x, 0, z, 0, 0}, {0, 1, 0, 0, 0});
        }
    }
    stage.options.max_angle = 0.0095;
    assert_int_equal(fighting(), 4000);
    stage.options.max_angle = 0.0085;
    assert_int_equal(fighting(), 0);
}

/* Seen from the large face's first corner, the small one rounds to a point outside it. */
TEST(a_face_lost_in_rounding_contests_nothing) {
    clear_stage(OV2_CHECK_ZFIGHT);
    FACE({0, 0, 0, 0, 0}, {1, 0, 0, 0, 0}, {0, 1, 0, 0, 0});
    FACE({-0x1p115, 0x1.fep-142, 0, 0, 0}, {-0x1.6p-143, 0x1.caec7ep101, 0x1.ded2e6p93, 0, 0},
         {0x1.e8d04p105, 0x1.cp-143, 0, 0, 0});
    audit_stage();
    expect_finding_count(0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_decal_has_its_faces_size_and_place),
        cmocka_unit_test(bars_on_a_tiled_floor_are_measured_whole),
        cmocka_unit_test(decals_apart_on_one_face_are_two_findings),
        cmocka_unit_test(the_default_gap_follows_the_scene_and_its_noise),
        cmocka_unit_test(a_gap_and_angle_of_zero_find_what_coincides),
        cmocka_unit_test(a_hairline_along_a_seam_does_not_count),
        cmocka_unit_test(crossing_planes_contest_a_band_if_near_parallel),
        cmocka_unit_test(a_duplicate_of_a_dense_mesh_is_one_patch),
        cmocka_unit_test(back_to_back_is_a_note_unless_double_sided),
        cmocka_unit_test(a_mirror_keeps_the_front_and_a_half_turn_does_not),
        cmocka_unit_test(a_concave_face_leaves_its_notch_free),
        cmocka_unit_test(a_triangle_thinner_than_its_noise_contests_nothing),
        cmocka_unit_test(a_face_lost_in_rounding_contests_nothing),
        cmocka_unit_test(a_heap_is_one_finding),
        cmocka_unit_test(each_page_of_a_book_contests_its_twin_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
