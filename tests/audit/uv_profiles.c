/* The findings table, resolutions, and what is reported of each group. */
#include "tests/audit/stage.h"

static const double TEXEL = 1.0 / 2048, TILE = 2048.0 * 2048;

static void clear_for(ov2_profile profile) {
    clear_stage(OV2_CHECK_UV);
    stage.options.profile = profile;
}

/* The only finding of its kind, or NULL. */
static const ov2_finding *only(ov2_finding_kind kind) {
    const ov2_finding *found = NULL, *next;
    for (size_t i = 0; (next = ov2_report_finding(stage.report, i)); i++) {
        assert_false(found && next->kind == kind);
        found = next->kind == kind ? next : found;
    }
    return found;
}

static int severity_of(ov2_finding_kind kind) {
    return only(kind) ? (int)only(kind)->severity : -1;
}

static const ov2_uv_group *group_at(size_t index) {
    return ov2_report_uv_group(stage.report, index);
}

static void stage_one_of_each(ov2_profile profile) {
    clear_for(profile);
    stage.options.resolution = 2048;
    stage.materials[0].untextured = true;
    add_quad(0, 0, 0.25, 0.25, 0);
    add_quad(0.125, 0.125, 0.25, 0.25, 1);
    add_quad(0.5, 0, 0.125, 0.125, 0);
    add_quad(0.5, 0, 0.125, 0.125, 1);
    add_quad(0.625 + TEXEL, 0, 0.125, 0.125, 0);
    add_quad(0.875, 0.5, 0.25, 0.125, 0);
    add_quad(0.5, 0.5, 0.125, 0, 0);
    add_quad(0, 0.5, 0.25, 0.25, 0);
    FACE({0.25, 0.5, 0, 0.25, 0.5}, {1, 0.5, 0, 0.125, 0.625}, {0.25, 0.75, 0, 0.25, 0.75});
    stage.meshes[0].uv_set_count = profile == OV2_PROFILE_DEFAULT ? 1 : 2;
    begin_mesh();
    add_quad(0, 0, 1, 1, 0);
    stage.meshes[1].uv_set_count = 0;
}

TEST(each_profile_has_its_severities_and_any_kind_can_be_ignored) {
    enum {
        NONE = -1,
        NOTE,
        WARNING,
        ERROR
    };
    static const int table[][4] = {{OV2_FINDING_UV_OVERLAP, WARNING, ERROR, ERROR},
                                   {OV2_FINDING_UV_FOLD, WARNING, ERROR, ERROR},
                                   {OV2_FINDING_UV_STACK, NOTE, ERROR, ERROR},
                                   {OV2_FINDING_UV_PADDING, NONE, WARNING, ERROR},
                                   {OV2_FINDING_UV_RANGE, NOTE, WARNING, ERROR},
                                   {OV2_FINDING_UV_DEGENERATE, NOTE, WARNING, WARNING},
                                   {OV2_FINDING_UV_FLIPPED, NOTE, WARNING, NOTE},
                                   {OV2_FINDING_UV_MISSING, NOTE, ERROR, ERROR}};
    for (ov2_profile profile = 0; profile <= OV2_PROFILE_LIGHTMAP; profile++) {
        for (size_t ignored = 0; ignored <= COUNT_OF(table); ignored++) {
            stage_one_of_each(profile);
            stage.options.ignored = ignored < COUNT_OF(table) ? 1u << table[ignored][0] : 0;
            assert_int_equal(audit_stage()->uv_overlapping_faces, 6);
            assert_int_equal(group_at(0)->uv_set, profile == OV2_PROFILE_LIGHTMAP);
            assert_null(group_at(1));
            for (size_t row = 0; row < COUNT_OF(table); row++) {
                assert_int_equal(severity_of(table[row][0]),
                                 row == ignored ? NONE : table[row][1 + profile]);
            }
        }
    }
}

TEST(a_group_has_its_islands_and_cover_and_findings_their_boxes) {
    stage_one_of_each(OV2_PROFILE_DEFAULT);
    audit_stage();
    const ov2_uv_group *group = group_at(0);
    assert_true(group->material == 0 && group->mesh == OV2_NONE && !group->looks_shared);
    assert_true(group->face_count == 9 && group->island_count == 8);
    assert_near(group->covered, (7 + 2 + 2 + 4) * TILE / 64, 1e-6);
    assert_near(group->covered_twice, 3 * TILE / 64, 1e-6);
    const ov2_finding *overlap = only(OV2_FINDING_UV_OVERLAP),
                      *flat = only(OV2_FINDING_UV_DEGENERATE);
    assert_true(overlap->low[0] == 0 && overlap->high[1] == 0.375 && overlap->uv_group == 0);
    assert_true(flat->low[1] == 0.5 && flat->high[0] == 0.625 && flat->uv_group == 0);
    assert_int_equal(only(OV2_FINDING_UV_MISSING)->uv_group, OV2_NONE);
}

TEST(a_lightmap_is_sized_by_the_smallest_placement_and_falls_back_to_set_0) {
    clear_for(OV2_PROFILE_LIGHTMAP);
    FACE({0, 0, 0, 0, 0}, {3, 0, 0, 0.5, 0}, {3, 3, 0, 0.5, 0.5}, {0, 3, 0, 0, 0.5});
    begin_mesh();
    add_quad(0, 0, 1, 1, 0);
    stage.meshes[1].uv_set_count = 2;
    const double large[12] = {5, [5] = 5, [10] = 5}, small[12] = {2, [5] = 2, [10] = 2};
    add_instance(0, large);
    add_instance(0, small);
    audit_stage();
    /* Six metres of 40 texels lie along half of the side. */
    assert_true(group_at(0)->mesh == 0 && group_at(0)->resolution[0] == 480);
    assert_true(group_at(1)->uv_set == 1 && group_at(1)->resolution[1] == 40);
    expect_finding_count(1);
    const ov2_finding *warning = expect_finding(0, OV2_FINDING_UV_MISSING, OV2_SEVERITY_WARNING);
    assert_true(warning->reason == OV2_REASON_GENERATED && warning->face_count == 1);
    assert_int_equal(warning->lists[0].mesh, 0);
}

TEST(a_texture_need_not_be_square) {
    clear_for(OV2_PROFILE_DEFAULT);
    stage.materials[0].texture_size[0] = 1024;
    stage.materials[0].texture_size[1] = 64;
    stage.options.texture_sizes = true;
    stage.options.padding = 4;
    add_quad(0, 0, 0.25, 0.25, 0);
    add_quad(0.25 + 1.0 / 64, 0, 0.25, 0.25, 0);
    add_quad(0, 0.25 + 1.0 / 64, 0.25, 0.25, 0);
    stage.material = 1;
    add_quad(0, 0, 1, 1, 0);
    audit_stage();
    assert_near(group_at(0)->covered, 3 * 256 * 16, 1e-6);
    assert_int_equal(group_at(1)->resolution[1], 2048);
    const ov2_finding *near = expect_finding(0, OV2_FINDING_UV_PADDING, OV2_SEVERITY_ERROR);
    assert_true(near->face_count == 2 && near->distance == 1 && near->passing_resolution == 4096);
}

TEST(udim_tiles_are_in_range_unless_an_island_crosses_a_border) {
    clear_for(OV2_PROFILE_BAKE);
    add_quad(0, 0, 1, 1, 0);
    add_quad(1, 0, 1, 0.5, 1);
    audit_stage();
    expect_finding_count(0);
    add_quad(1.75, 0.75, 0.25, 0.125, 0);
    add_quad(2, 0.75, 0.25, 0.125, 0);
    audit_stage();
    assert_int_equal(only(OV2_FINDING_UV_RANGE)->face_count, 2);
    stage.options.profile = OV2_PROFILE_LIGHTMAP;
    audit_stage();
    assert_int_equal(only(OV2_FINDING_UV_RANGE)->face_count, 3);

    clear_for(OV2_PROFILE_BAKE);
    add_quad(0, 0, 1, 1, 0);
    add_quad(1.25, 0, 0.25, 0.25, 1);
    audit_stage();
    assert_near(only(OV2_FINDING_UV_RANGE)->area, TILE / 16, 1e-6);
}

TEST(the_whole_file_decides_which_way_is_mirrored) {
    for (int down = 0; down < 2; down++) {
        clear_for(OV2_PROFILE_DEFAULT);
        add_quad(0, down, 1, down ? -1 : 1, 0);
        stage.material = 1;
        for (int i = 1; i <= 3; i++) {
            add_quad(0.25 * i, 0.5, -0.125, down ? -0.25 : 0.25, 0);
        }
        audit_stage();
        expect_finding_count(1);
        const ov2_finding *flipped = only(OV2_FINDING_UV_FLIPPED);
        assert_true(flipped->face_count == 3 && flipped->uv_group == 1);
    }
}

TEST(notes_and_warnings_are_one_finding_a_group) {
    clear_for(OV2_PROFILE_DEFAULT);
    stage.materials[0].untextured = true;
    for (int i = 0; i < 16; i++) {
        for (int copy = 0; copy < 2; copy++) {
            add_quad(i / 16.0, 0, 1.0 / 32, 0.125, copy);
            add_quad(i / 16.0, 0.25 + 0.125 * copy, 1.0 / 32, 0.25, copy);
        }
    }
    audit_stage();
    expect_finding_count(2);
    assert_near(only(OV2_FINDING_UV_STACK)->area, TILE / 16, 1e-6);
    assert_near(only(OV2_FINDING_UV_OVERLAP)->area, TILE / 16, 1e-6);
    assert_false(group_at(0)->looks_shared);
    stage.materials[0].untextured = false;
    assert_int_equal(audit_stage()->errors, 16);
}

TEST(palettes_and_tiling_layouts_look_shared) {
    clear_for(OV2_PROFILE_DEFAULT);
    for (int i = 0; i < 40; i++) {
        add_quad(0.5 * (i % 2) + i * 8 * TEXEL, 0, 0.25, 0.25, i);
    }
    stage.material = 1;
    add_quad(0.5, 0.5, 0, 0, 0);
    stage.material = 2;
    add_quad(0, 0, 4, 1, 0);
    add_quad(0, 2, 0.5, 0.5, 0);
    add_quad(0.25, 2, 0.5, 0.5, 1);
    assert_int_equal(audit_stage()->errors, 1);
    assert_true(group_at(0)->looks_shared && group_at(1)->looks_shared &&
                group_at(2)->looks_shared);
    assert_int_equal(expect_finding(1, OV2_FINDING_UV_OVERLAP, OV2_SEVERITY_WARNING)->reason,
                     OV2_REASON_TILED);
}

static void add_disc(int sides, double x, double radius, double z) {
    corner corners[32];
    for (int i = 0; i < sides; i++) {
        double angle = 2 * acos(-1) * i / sides;
        double u = x + radius * TEXEL * cos(angle), v = 0.5 + radius * TEXEL * sin(angle);
        corners[i] = (corner){u, v, z, u, v};
    }
    add_face(corners, (size_t)sides);
}

/* The sides of the coarser disc lie inside its circle by 1.9% of the radius. */
TEST(discs_stack_only_within_half_a_texel) {
    static const double cases[][2] = {{0, 20}, {1, 20}, {0, 100}}; /* shift and radius */
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        clear_for(OV2_PROFILE_DEFAULT);
        add_disc(16, 0.5, cases[i][1], 0);
        add_disc(32, 0.5 + cases[i][0] * TEXEL, cases[i][1], 1);
        audit_stage();
        expect_finding_count(1);
        assert_non_null(only(i == 0 ? OV2_FINDING_UV_STACK : OV2_FINDING_UV_OVERLAP));
    }
}

TEST(levels_of_one_object_and_excluded_meshes_are_not_compared) {
    clear_for(OV2_PROFILE_BAKE);
    for (uint32_t level = 0; level < 2; level++) {
        add_quad(0, 0, 0.25, 0.25, 0);
        add_quad(0.5 + 0.125 * level, 0, 0.25, 0.25, 0);
        stage.meshes[level].variant = (ov2_variant){1, level};
        begin_mesh();
    }
    add_quad(0, 0.125, 1, 0.5, 0);
    stage.meshes[2].excluded = true;
    assert_int_equal(audit_stage()->uv_overlapping_faces, 0);
    expect_finding_count(0);
    assert_near(group_at(0)->covered, 0.625 * 0.25 * TILE, 1e-6);
    stage.meshes[2].excluded = false;
    assert_int_equal(audit_stage()->uv_overlapping_faces, 5);
    expect_finding_count(1);
    assert_near(only(OV2_FINDING_UV_OVERLAP)->area, 0.625 * 0.125 * TILE, 1e-6);
    stage.meshes[1].variant.object = 2;
    audit_stage();
    assert_non_null(only(OV2_FINDING_UV_STACK));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_profile_has_its_severities_and_any_kind_can_be_ignored),
        cmocka_unit_test(a_group_has_its_islands_and_cover_and_findings_their_boxes),
        cmocka_unit_test(a_lightmap_is_sized_by_the_smallest_placement_and_falls_back_to_set_0),
        cmocka_unit_test(a_texture_need_not_be_square),
        cmocka_unit_test(udim_tiles_are_in_range_unless_an_island_crosses_a_border),
        cmocka_unit_test(the_whole_file_decides_which_way_is_mirrored),
        cmocka_unit_test(notes_and_warnings_are_one_finding_a_group),
        cmocka_unit_test(palettes_and_tiling_layouts_look_shared),
        cmocka_unit_test(discs_stack_only_within_half_a_texel),
        cmocka_unit_test(levels_of_one_object_and_excluded_meshes_are_not_compared),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
