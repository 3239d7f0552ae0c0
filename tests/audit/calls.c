/* Bad arguments, and running out of memory. */
#include "tests/audit/stage.h"
#include "tests/support/crowds.h"
#include "tests/support/hooks.h"

static void stage_two_quads(void) {
    clear_stage(OV2_CHECK_UV | OV2_CHECK_ZFIGHT);
    add_quad(0, 0, 1, 1, 0);
    add_quad(0.5, 0, 1, 1, 0);
}

/* Then sets the stage again. */
static void expect_refusal(ov2_status status, const char *message) {
    ov2_report *report = stage.report;
    ov2_error error;
    assert_int_equal(ov2_audit(&stage.scene, &stage.options, &report, &error), status);
    assert_null(report);
    assert_int_equal(error.status, status);
    assert_string_equal(error.message, message);
    stage_two_quads();
}

TEST(a_bad_scene_is_named_by_place_and_cause) {
    stage_two_quads();
    stage.corners[5].z = NAN;
    expect_refusal(OV2_ERROR_NOT_FINITE,
                   "mesh 0, face 1: a position coordinate is NaN or infinite");
    stage.corners[3].v = 1e39;
    expect_refusal(OV2_ERROR_LIMIT, "mesh 0, face 0: a UV coordinate is beyond 3.4e38");
    stage.meshes[0].indices = (uint32_t[]){0, 1, 2, 3, 8, 5, 6, 7};
    expect_refusal(OV2_ERROR_ARGUMENT, "mesh 0, face 1: a position index is out of range");
    stage.face_sizes[1] = 2;
    expect_refusal(OV2_ERROR_ARGUMENT, "mesh 0, face 1: only 2 corners");
    stage.face_materials[1] = 3;
    expect_refusal(OV2_ERROR_ARGUMENT, "mesh 0, face 1: there is no material 3");
    stage.meshes[0].size = 0;
    expect_refusal(OV2_ERROR_ARGUMENT, "mesh 0: size must be the struct's sizeof");
    stage.meshes[0].positions.stride = 3;
    expect_refusal(OV2_ERROR_ARGUMENT, "mesh 0: the position array has a bad data, type or stride");
    add_instance(1, NULL);
    expect_refusal(OV2_ERROR_ARGUMENT, "instance 0: there is no mesh 1");
    add_instance(0, (double[12]){[7] = INFINITY});
    expect_refusal(OV2_ERROR_NOT_FINITE,
                   "instance 0: a transform holds NaN, or a number beyond 3.4e38");
    add_instance(0, (double[12]){3e38});
    expect_refusal(OV2_ERROR_LIMIT, "instance 0, face 1: placed beyond 3.4e38");
    stage.options.profile = OV2_PROFILE_RENDER + 1;
    expect_refusal(OV2_ERROR_ARGUMENT, "options: profile is not an ov2_profile");
    stage.options.padding = -2;
    expect_refusal(OV2_ERROR_ARGUMENT, "options: padding must be 0 or more, or OV2_AUTOMATIC");
    stage.options.texels_per_unit = 0;
    expect_refusal(OV2_ERROR_ARGUMENT, "options: texels_per_unit must be more than 0");
    stage.options.gap = NAN;
    expect_refusal(OV2_ERROR_ARGUMENT, "options: gap must be 0 or more, or OV2_AUTOMATIC");
    stage.options = (ov2_audit_options){0};
    expect_refusal(OV2_ERROR_ARGUMENT, "options: size is wrong; start from ov2_audit_defaults");
}

TEST(bare_float_triangles_need_no_options) {
    const float positions[] = {0, 0, 0, 1, 0, 0, 0, 1, 0}, uvs[] = {0, 0, 1, 0, 0, 1};
    ov2_uv_set set = {.coordinates = {uvs, 3, .type = OV2_FLOAT}};
    ov2_mesh mesh = {sizeof mesh,
                     {positions, 3, .type = OV2_FLOAT},
                     2,
                     .indices = (uint32_t[]){0, 1, 2, 1, 2, 0},
                     .uv_sets = &set,
                     1};
    ov2_report *report;
    assert_int_equal(
        ov2_audit(&(ov2_scene){sizeof(ov2_scene), &mesh, .mesh_count = 1}, NULL, &report, NULL),
        OV2_OK);
    const ov2_summary *summary = ov2_report_summary(report);
    assert_true(summary->faces == 2 && summary->uv_overlapping_faces == 2 &&
                summary->zfight_faces == 2);
    ov2_report_free(report);
}

static void fail_each_allocation(void) {
    ov2_status status = OV2_ERROR_MEMORY;
    ledger book = {0};
    stage.options.allocator = counting_allocator(&book);
    while (status != OV2_OK) {
        book = (ledger){.fail_at = book.fail_at + 1};
        ov2_report *report;
        status = ov2_audit(&stage.scene, &stage.options, &report, NULL);
        assert_int_equal(status, book.requests >= book.fail_at ? OV2_ERROR_MEMORY : OV2_OK);
        ov2_report_free(report);
        assert_int_equal(book.live_blocks, 0);
    }
    stage.options.allocator = (ov2_allocator){0};
    assert_true(book.fail_at > 100);
}

TEST(any_allocation_may_fail) {
    stage_two_quads();
    add_quad(1, 0, -1, 1, 0);
    add_quad(5, 5, 0, 1, 0);
    add_quad(7, 7, 1e-4, 1e-4, 0);
    add_quad(7, 7, 1e-4, 1e-4, 0);
    FACE({3, 0, 0, 3, 0}, {2.25, 0.25, 0, 2.25, 0.25}, {2, 1, 0, 2, 1}, {2, 0, 0, 2, 0});
    for (size_t i = 0; i < 3 * 140; i++) {
        corner at[3];
        for (size_t c = 0; c < 3; c++) {
            ov2_vec2 point = crowd_corner(
                (crowd_kind[]){CROWD_SHEET, CROWD_FAN, CROWD_STACK}[i / 140], 140, i % 140, c);
            at[c] = (corner){point.x, point.y + 2, i / 140 == 2, point.x, point.y + 2};
        }
        stage.material = (uint32_t)(i / 140);
        add_face(at, 3);
    }
    fail_each_allocation();
}

TEST(any_allocation_may_fail_with_wrapping_padding_and_levels) {
    stage_two_quads();
    stage.options.checks = OV2_CHECK_UV;
    stage.options.wrap = true;
    stage.options.profile = OV2_PROFILE_BAKE;
    for (uint32_t level = 0; level < 2; level++) {
        begin_mesh();
        stage.meshes[1 + level].variant = (ov2_variant){1, level};
        stage.material = 1;
        add_quad(0, 0, 0.5, 0.5, 0);
        add_quad(1, 0, 0.5, 0.5, 1);
        add_quad(0.25, 0.25, 0.5, 0.5, 2);
        add_quad(0.7501, 0, 0.125, 0.5, 0);
    }
    fail_each_allocation();
    stage.options.wrap = false;
    stage.options.padding = 0;
    stage.material = 2;
    add_quad(0, 0, 1, 1, 0);
    fail_each_allocation();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_scene_is_named_by_place_and_cause),
        cmocka_unit_test(bare_float_triangles_need_no_options),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(any_allocation_may_fail_with_wrapping_padding_and_levels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
