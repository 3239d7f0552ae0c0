#include "tests/audit/stage.h"
#include "tests/support/crowds.h"

static const double TEXEL = 1.0 / 2048, TILE = 2048.0 * 2048;

/* Range and winding have tests of their own. */
static void clear_uv_stage(void) {
    clear_stage(OV2_CHECK_UV);
    stage.options.ignored = 1u << OV2_FINDING_UV_RANGE | 1u << OV2_FINDING_UV_FLIPPED;
}

TEST(touching_is_clean_and_one_ulp_more_is_not) {
    clear_uv_stage();
    add_quad(0, 0, 0.5, 0.5, 0);
    add_quad(0.5, 0.25, 0.5, 0.5, 1);
    assert_int_equal(audit_stage()->uv_overlapping_faces, 0);
    expect_finding_count(0);
    stage.corners[4].u = nextafter(0.5, 0);
    assert_int_equal(audit_stage()->uv_overlapping_faces, 2);
    assert_int_equal(expect_finding(0, OV2_FINDING_UV_OVERLAP, OV2_SEVERITY_NOTE)->reason,
                     OV2_REASON_TINY);
    stage.options.min_area = 0;
    audit_stage();
    expect_finding(0, OV2_FINDING_UV_OVERLAP, OV2_SEVERITY_ERROR);
}

TEST(an_overlap_has_its_faces_size_and_place) {
    clear_uv_stage();
    add_quad(0.75, 0.75, 0.125, 0.125, 0);
    add_quad(0, 0, 0.5, 0.5, 0);
    begin_mesh();
    add_quad(0.25, 0.375, 0.375, 0.25, 0);
    assert_int_equal(audit_stage()->uv_overlapping_faces, 2);
    expect_finding_count(1);
    const ov2_finding *finding = expect_finding(0, OV2_FINDING_UV_OVERLAP, OV2_SEVERITY_ERROR);
    assert_near(finding->area, 0.25 * 0.125 * TILE, 1e-6);
    assert_near(finding->place[0], 0.375, 0.125);
    assert_near(finding->place[1], 0.4375, 0.0625);
    assert_int_equal(finding->island_count, 2);
    assert_int_equal(finding->list_count, 2);
    for (uint32_t mesh = 0; mesh < 2; mesh++) {
        const ov2_face_list *list = &finding->lists[mesh];
        assert_true(list->mesh == mesh && list->material == 0 && list->instance == OV2_NONE);
        assert_true(list->face_count == 1 && list->faces[0] == 1 - mesh);
    }
}

TEST(area_under_three_islands_counts_once_and_the_largest_comes_first) {
    clear_uv_stage();
    add_quad(0, 0.5, 0.125, 0.125, 0);
    add_quad(0.0625, 0.5, 0.125, 0.125, 0);
    for (int i = 0; i < 3; i++) {
        add_quad(0.125 * i, 0, 0.5, 0.25, i);
    }
    audit_stage();
    expect_finding_count(2);
    assert_near(expect_finding(0, OV2_FINDING_UV_OVERLAP, OV2_SEVERITY_ERROR)->area,
                0.5 * 0.25 * TILE, 1e-6);
    assert_near(expect_finding(1, OV2_FINDING_UV_OVERLAP, OV2_SEVERITY_ERROR)->area,
                0.0625 * 0.125 * TILE, 1e-6);
}

/* Two quads that share an edge in 3D; the second runs back over the first in UV. */
static void add_folded_strip(double reach_back, double z) {
    add_quad(0, 0, 0.5, 0.5, z);
    double u = 0.5 - reach_back;
    FACE({0.5, 0, z, 0.5, 0}, {1, 0, z, u, 0}, {1, 0.5, z, u, 0.5}, {0.5, 0.5, z, 0.5, 0.5});
}

TEST(a_fold_is_an_error_unless_the_halves_mirror) {
    clear_uv_stage();
    add_folded_strip(0.25, 0);
    audit_stage();
    expect_finding_count(1);
    assert_near(expect_finding(0, OV2_FINDING_UV_FOLD, OV2_SEVERITY_ERROR)->area, 0.125 * TILE,
                1e-6);

    clear_uv_stage();
    add_folded_strip(0.5 - 0.4 * TEXEL, 0);
    assert_int_equal(audit_stage()->uv_overlapping_faces, 2);
    expect_finding_count(1);
    assert_int_equal(expect_finding(0, OV2_FINDING_UV_STACK, OV2_SEVERITY_NOTE)->island_count, 1);
}

TEST(copies_of_a_folded_island_are_a_fold_and_a_stack) {
    clear_uv_stage();
    add_folded_strip(0.25, 0);
    add_folded_strip(0.25, 1);
    audit_stage();
    expect_finding_count(2);
    assert_near(expect_finding(0, OV2_FINDING_UV_FOLD, OV2_SEVERITY_ERROR)->area, 0.125 * TILE,
                1e-6);
    assert_int_equal(expect_finding(1, OV2_FINDING_UV_STACK, OV2_SEVERITY_NOTE)->face_count, 4);
}

TEST(islands_stack_within_half_a_texel_wherever_they_lie) {
    for (int place = 0; place < 64; place++) {
        for (int far = 0; far < 2; far++) {
            double start = place * TEXEL / 4, shift = (far ? 0.6 : 0.4) * TEXEL;
            clear_uv_stage();
            add_quad(start, start, 0.25, 0.25, 0);
            /* Mirrored, and so cut along the other diagonal. */
            add_quad(start + 0.25 + shift, start, -0.25, 0.25, 1);
            audit_stage();
            expect_finding_count(1);
            expect_finding(0, far ? OV2_FINDING_UV_OVERLAP : OV2_FINDING_UV_STACK,
                           far ? OV2_SEVERITY_ERROR : OV2_SEVERITY_NOTE);
        }
    }
}

TEST(one_island_astray_on_a_deep_stack_is_found) {
    clear_uv_stage();
    for (int i = 0; i < 5000; i++) {
        add_quad(i == 3210 ? 0.25 : 0, 0, 0.5, 0.5, i);
    }
    assert_int_equal(audit_stage()->uv_overlapping_faces, 5000);
    expect_finding_count(2);
    assert_near(expect_finding(0, OV2_FINDING_UV_OVERLAP, OV2_SEVERITY_ERROR)->area, 0.125 * TILE,
                1e-6);
    const ov2_finding *stack = expect_finding(1, OV2_FINDING_UV_STACK, OV2_SEVERITY_NOTE);
    assert_int_equal(stack->face_count, 4999);
    assert_near(stack->area, 0.25 * TILE, 1e-6);
}

/* Where thousands of edges meet, rounding once made the measuring recurse for ever. */
TEST(a_fan_under_one_triangle_is_measured) {
    clear_uv_stage();
    for (size_t i = 0; i < 19000; i++) {
        corner at[3];
        for (size_t c = 0; c < 3; c++) {
            ov2_vec2 point = crowd_corner(CROWD_FAN, 19000, i, c);
            at[c] = (corner){point.x, point.y, 0, point.x, point.y};
        }
        add_face(at, 3);
    }
    FACE({0, 0, 1, 0, 0}, {1, 0, 1, 1, 0}, {0, 1, 1, 0, 1});
    audit_stage();
    assert_near(expect_finding(0, OV2_FINDING_UV_OVERLAP, OV2_SEVERITY_ERROR)->area / TILE,
                acos(-1) / 8, 1e-6);
}

/* A million crossings are too many to follow, and together they cover a quarter of the square. */
TEST(a_weave_is_estimated) {
    clear_uv_stage();
    for (int i = 0; i < 1000; i++) {
        add_quad(i / 1000.0, 0, 0.0005, 1, 0);
        add_quad(0, i / 1000.0, 1, 0.0005, 1);
    }
    audit_stage();
    assert_near(expect_finding(0, OV2_FINDING_UV_OVERLAP, OV2_SEVERITY_ERROR)->area / TILE, 0.25,
                0.04);
}

TEST(tiling_and_untextured_overlaps_are_warnings_in_set_0_only) {
    clear_uv_stage();
    add_quad(0, 0, 3, 1, 0);
    add_quad(0.25, 0.25, 0.5, 0.5, 1);
    stage.meshes[0].uv_set_count = 2;
    assert_int_equal(audit_stage()->uv_overlapping_faces, 2);
    assert_int_equal(expect_finding(0, OV2_FINDING_UV_OVERLAP, OV2_SEVERITY_ERROR)->uv_set, 1);
    assert_int_equal(expect_finding(1, OV2_FINDING_UV_OVERLAP, OV2_SEVERITY_WARNING)->reason,
                     OV2_REASON_TILED);

    clear_uv_stage();
    add_quad(1, 0, 1, 1, 0);
    add_quad(1.25, 0.25, 0.5, 0.5, 1);
    audit_stage();
    expect_finding(0, OV2_FINDING_UV_OVERLAP, OV2_SEVERITY_ERROR);
    stage.materials[0].untextured = true;
    audit_stage();
    assert_int_equal(expect_finding(0, OV2_FINDING_UV_OVERLAP, OV2_SEVERITY_WARNING)->reason,
                     OV2_REASON_UNTEXTURED);
}

static size_t overlapping_in(uint32_t set, ov2_scope scope) {
    stage.options.uv_set = set;
    stage.options.scope = scope;
    return audit_stage()->uv_overlapping_faces;
}

TEST(scope_and_set_choose_what_is_compared) {
    static const uint32_t materials[4][2] = {{0, 1}, {0, 0}, {OV2_NONE, OV2_NONE}, {OV2_NONE, 2}};
    clear_uv_stage();
    for (size_t mesh = 0; mesh < 4; mesh++) {
        if (mesh > 0) {
            begin_mesh();
        }
        for (int face = 0; face < 2; face++) {
            stage.material = materials[mesh][face];
            add_quad(mesh == 1 ? face : 0, 0, 1, 1, face);
        }
        stage.meshes[mesh].uv_set_count = 2;
    }
    assert_int_equal(overlapping_in(0, OV2_SCOPE_DEFAULT), 4);
    assert_int_equal(overlapping_in(1, OV2_SCOPE_DEFAULT), 6);
    assert_int_equal(overlapping_in(OV2_NONE, OV2_SCOPE_DEFAULT), 7);
    assert_int_equal(overlapping_in(1, OV2_SCOPE_MATERIAL), 4);
    assert_int_equal(overlapping_in(0, OV2_SCOPE_MESH), 6);
    assert_int_equal(overlapping_in(0, OV2_SCOPE_FILE), 7);
}

TEST(a_face_concave_in_uv_alone_does_not_cover_its_notch) {
    clear_uv_stage();
    FACE({0, 0, 0, 1, 0}, {1, 0, 0, 0.25, 0.25}, {1, 1, 0, 0, 1}, {0, 1, 0, 0, 0});
    FACE({0, 0, 1, 1, 0}, {1, 0, 1, 0, 1}, {1, 1, 1, 0.25, 0.25});
    assert_int_equal(audit_stage()->uv_overlapping_faces, 0);
}

TEST(faces_with_no_area_overlap_nothing) {
    clear_uv_stage();
    add_quad(0, 0, 1, 1, 0);
    add_quad(0.25, 0.5, 0.5, 0, 1);
    FACE({0, 0, 0, 2, 0}, {1, 0, 0, 3, 0}, {1, 1, 0, 4, 0}, {0, 1, 0, 2, 1});
    const ov2_summary *summary = audit_stage();
    assert_int_equal(summary->uv_overlapping_faces, 0);
    assert_int_equal(summary->uv_degenerate_faces, 1);
    assert_int_equal(
        expect_finding(0, OV2_FINDING_UV_DEGENERATE, OV2_SEVERITY_NOTE)->lists[0].faces[0], 1);
}

/* (1, 3) is on the edge from (0, 0) to (5, 15); the quotients by 255 are not. */
TEST(quantised_uvs_are_decided_unrounded_across_divisors) {
    clear_uv_stage();
    FACE({0, 0, 0, 0, 0}, {1, 0, 0, 5, 15}, {0, 1, 0, 0, 15});
    stage.uv_sets[0][0].divisor = 255;
    begin_mesh();
    for (int k = 0; k < 5; k++) {
        FACE({0, 0, 0, 257 * k, 771 * k}, {1, 0, 0, 257 * (k + 1), 771 * k},
             {0, 1, 0, 257 * (k + 1), 771 * (k + 1)});
    }
    stage.uv_sets[1][0].divisor = 65535;
    assert_int_equal(audit_stage()->uv_overlapping_faces, 0);
    stage.corners[5].u -= 1;
    assert_int_equal(audit_stage()->uv_overlapping_faces, 2);
}

TEST(a_transform_sets_sizes_and_moves_only_what_does_not_share_it) {
    clear_uv_stage();
    add_quad(0, 0, 0.5, 0.5, 0);
    add_quad(0.25, 0, 0.5, 0.5, 1);
    stage.materials[0].uv_transforms = &(ov2_uv_transform){{0.5, 0, 0.5, 0, 0.25, 0.75}};
    stage.materials[0].uv_transform_count = 1;
    audit_stage();
    const ov2_finding *finding = expect_finding(0, OV2_FINDING_UV_OVERLAP, OV2_SEVERITY_ERROR);
    assert_near(finding->area, 0.125 * 0.125 * TILE, 1e-6);
    assert_near(finding->place[1], 0.8125, 0.0625);
    stage.face_materials[1] = 1;
    assert_int_equal(overlapping_in(0, OV2_SCOPE_FILE), 0);
}

TEST(missing_uvs_are_an_error_only_if_required_and_there_are_none) {
    clear_uv_stage();
    add_quad(0, 0, 1, 1, 0);
    add_quad(0, 0, 1, 1, 1);
    stage.uv_sets[0][0].indices = (uint32_t[]){0, 1, 2, 3, OV2_NONE, OV2_NONE, OV2_NONE, OV2_NONE};
    stage.options.require_uvs = true;
    assert_int_equal(audit_stage()->uv_overlapping_faces, 0);
    assert_int_equal(expect_finding(0, OV2_FINDING_UV_MISSING, OV2_SEVERITY_NOTE)->face_count, 1);
    overlapping_in(1, OV2_SCOPE_DEFAULT);
    assert_int_equal(expect_finding(0, OV2_FINDING_UV_MISSING, OV2_SEVERITY_ERROR)->face_count, 2);
    stage.options.require_uvs = false;
    audit_stage();
    expect_finding(0, OV2_FINDING_UV_MISSING, OV2_SEVERITY_NOTE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(touching_is_clean_and_one_ulp_more_is_not),
        cmocka_unit_test(an_overlap_has_its_faces_size_and_place),
        cmocka_unit_test(area_under_three_islands_counts_once_and_the_largest_comes_first),
        cmocka_unit_test(a_fold_is_an_error_unless_the_halves_mirror),
        cmocka_unit_test(copies_of_a_folded_island_are_a_fold_and_a_stack),
        cmocka_unit_test(islands_stack_within_half_a_texel_wherever_they_lie),
        cmocka_unit_test(one_island_astray_on_a_deep_stack_is_found),
        cmocka_unit_test(a_fan_under_one_triangle_is_measured),
        cmocka_unit_test(a_weave_is_estimated),
        cmocka_unit_test(tiling_and_untextured_overlaps_are_warnings_in_set_0_only),
        cmocka_unit_test(scope_and_set_choose_what_is_compared),
        cmocka_unit_test(a_face_concave_in_uv_alone_does_not_cover_its_notch),
        cmocka_unit_test(faces_with_no_area_overlap_nothing),
        cmocka_unit_test(quantised_uvs_are_decided_unrounded_across_divisors),
        cmocka_unit_test(a_transform_sets_sizes_and_moves_only_what_does_not_share_it),
        cmocka_unit_test(missing_uvs_are_an_error_only_if_required_and_there_are_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
