/* What a plan does with each cause, within each limit of the host's. */
#include "tests/repair/seeded.h"
#include "tests/repair/workshop.h"

#include <string.h>

static void expect_edit(size_t index, ov2_edit_kind kind, ov2_edit_reason reason) {
    const ov2_edit *edit = ov2_plan_edit(shop.plan, index);
    assert_non_null(edit);
    assert_string_equal(ov2_edit_kind_name(edit->kind), ov2_edit_kind_name(kind));
    assert_string_equal(ov2_edit_reason_name(edit->reason), ov2_edit_reason_name(reason));
}

TEST(a_clean_scene_needs_no_edit) {
    clear_shop();
    begin_object();
    add_box(AT(0, 0, 0), AT(1, 1, 1));
    add_box(AT(0, 0, 1), AT(1, 1, 2));
    const ov2_plan_summary *summary = mend();
    assert_true(summary->edits == 0 && summary->mended == 0 && summary->left == 0);
    assert_near(summary->max_move, 50 * GAP, 1e-15);
}

TEST(a_decal_is_lifted_by_two_gaps) {
    add_wall_and_decal();
    assert_int_equal(mend_all()->edits, 1);
    expect_edit(0, OV2_EDIT_MOVE_VERTICES, OV2_EDIT_DECAL);
    assert_near(z_after(0, 0), 0, 0);
    assert_near(z_after(0, 1), 2 * GAP, 1e-12);
}

TEST(what_lies_just_above_makes_way) {
    add_wall_and_decal();
    add_sheet(0.75, 0.75, 0.5, 0.5, 2.5 * GAP);
    mend_all();
    expect_edit(1, OV2_EDIT_MOVE_VERTICES, OV2_EDIT_MAKES_WAY);
    assert_near(z_after(0, 2), 4 * GAP, 1e-12);
}

TEST(a_row_of_overlapping_tiles_takes_two_layers) {
    clear_shop();
    begin_object();
    for (int i = 0; i < 100; i++) {
        add_sheet(0.75 * i, 0, 1, 1, 0);
    }
    assert_near(mend_all()->largest_move, 2 * GAP, 1e-12);
}

TEST(a_decal_over_several_tiles_wins) {
    clear_shop();
    begin_object();
    for (int i = 0; i < 4; i++) {
        add_box(AT(i, 0, -1), AT(i + 1, 1, 0));
    }
    add_sheet(0.25, 0.125, 3.5, 0.75, 0);
    mend_all();
    assert_near(z_after(0, 24), 2 * GAP, 1e-12);
}

TEST(a_box_keeps_its_other_sides_in_their_planes) {
    clear_shop();
    begin_object();
    add_box(AT(0, 0, 0), AT(2, 2, 1));
    add_box(AT(1.5, 0.5, 0.5), AT(2.5, 1.5, 1));
    assert_int_equal(mend_all()->moved_vertices, 12);
    expect_edit(0, OV2_EDIT_MOVE_VERTICES, OV2_EDIT_LESSER);
    point corner = corner_of(&shop.after, 0, 11, 0);
    assert_true(corner.at[0] == 1.5 && corner.at[1] == 0.5);
    assert_near(corner.at[2], 1 + 2 * GAP, 1e-12);
}

TEST(meshes_that_meet_move_together) {
    clear_shop();
    begin_object();
    add_sheet(-1, -1, 3, 3, 1);
    shop.part++;
    for (int side = 0; side < 6; side++) {
        begin_object();
        add_side(AT(0, 0, 0), AT(1, 1, 1), side / 2, side % 2);
    }
    mend_all();
    assert_near(z_after(6, 0), 1 + 2 * GAP, 1e-12);
}

/* The lid's edge has a corner of the walls at its middle, and the other way round. */
TEST(t_junctions_stay_shut) {
    for (int is_lid_cut = 0; is_lid_cut < 2; is_lid_cut++) {
        clear_shop();
        begin_object();
        add_sheet(0, 0.5, 4, 4, 1);
        shop.part++;
        add_side(AT(0, 0, 0), AT(is_lid_cut ? 1 : 2, 1, 1), 2, true);
        add_side(AT(0, 0, 0), AT(is_lid_cut ? 2 : 1, 1, 1), 1, false);
        add_side(AT(1, 0, 0), AT(is_lid_cut ? 3 : 2, 1, 1), is_lid_cut ? 0 : 1, is_lid_cut);
        mend_all();
        assert_near(z_after(0, 1), 1 + 2 * GAP, 1e-12);
        assert_near(corner_of(&shop.after, 0, 2, 2).at[2], 1 + 2 * GAP, 1e-10);
    }
}

TEST(a_thin_rim_does_not_turn_over) {
    clear_shop();
    begin_object();
    add_sheet(0, 0, 4, 4, 0);
    shop.part++;
    add_side(AT(1, 1, 0), AT(2, 2, 0), 2, true);
    FACE(AT(1, 1, 0), AT(1, 1, GAP / 2), AT(2, 1, GAP / 2), AT(2, 1, 0));
    mend_all();
}

/* The quads from `first` to `end`, each way, of a bumpy surface of eight by eight. */
static void add_bumps(int first, int end, double height) {
    shop.part++;
    for (int row = first; row < end; row++) {
        for (int column = first; column < end; column++) {
            point corners[4];
            for (int c = 0; c < 4; c++) {
                int x = column + (c == 1 || c == 2), y = row + c / 2;
                int level = x / 2 * y % 3 + x * x % 5 / 4;
                corners[c] = AT(x, y, height * level);
            }
            add_face(corners, 4);
        }
    }
}

/* Some of the surface's facets are in one plane, and some meet at creases and tips. */
TEST(a_decal_copied_from_a_curved_surface_wins_at_every_facet) {
    static const double heights[] = {0.05, 0.2, 0.7, 1.5};
    for (size_t i = 0; i < 4 * COUNT_OF(heights); i++) {
        clear_shop();
        shop.triangulates = true;
        begin_object();
        add_bumps(0, 8, heights[i / 4]);
        begin_object();
        shop.instance_limits[1].no_moves = true;
        add_bumps((int)(i % 4), 8 - (int)(i % 4), heights[i / 4]);
        mend_all();
        for (size_t n = 0; ov2_plan_edit(shop.plan, n); n++) {
            assert_int_equal(ov2_plan_edit(shop.plan, n)->mesh, 1);
        }
        for (size_t face = 0; face < shop.before.meshes[1].face_count; face++) {
            assert_true(z_after(1, face) > corner_of(&shop.before, 1, face, 0).at[2]);
        }
    }
}

/* Each meets the next edge to edge, and the last lies on the first. */
TEST(instanced_decals_part_where_the_wall_covers_their_seam) {
    clear_shop();
    begin_object();
    add_sheet(-1, -1, 5, 5, 0);
    uint32_t decal = begin_mesh();
    add_sheet(0, 0, 1, 1, 0);
    place_mesh(decal, AT(0, 0, 0), AT(1, 1, 1));
    place_mesh(decal, AT(1, 0, 0), AT(1, 2, 1));
    place_mesh(decal, AT(0.25, 0.5, 0), AT(0.75, 1, 1));
    assert_int_equal(mend_all()->moved_instances, 3);
    assert_near(z_after(0, 0), 0, 0);
}

TEST(a_heap_too_deep_to_part_is_left) {
    clear_shop();
    begin_object();
    for (int i = 0; i < 300; i++) {
        shop.part++;
        FACE(AT(i / 512.0, 0, 0), AT(4, 0, 0), AT(0, 4 + i / 512.0, 0));
    }
    shop.mesh_limits[0].no_deletions = true;
    expect_left(OV2_OBSTACLE_TOO_FAR);
}

TEST(duplicates_are_deleted_however_they_are_cut) {
    clear_shop();
    begin_object();
    shop.has_uvs = true;
    add_sheet(0, 0, 1, 1, 0);
    shop.part++;
    FACE(AT(1, 0, 0), AT(1, 1, 0), AT(0, 0, 0));
    FACE(AT(1, 1, 0), AT(0, 1, 0), AT(0, 0, 0));
    shop.part++;
    FACE(AT(1, 0, 0), AT(1, 1, 0), AT(0, 1, 0));
    FACE(AT(1, 0, 0), AT(0, 1, 0), AT(0, 0, 0));
    const ov2_plan_summary *summary = mend_all();
    assert_true(summary->deleted_faces == 4 && summary->largest_move == 0);
    expect_edit(0, OV2_EDIT_DELETE_FACES, OV2_EDIT_DUPLICATE);
}

TEST(a_heap_of_duplicates_is_deleted) {
    clear_shop();
    begin_object();
    for (int i = 0; i < 400; i++) {
        shop.part++;
        FACE(AT(0, 0, 0), AT(1, 0, 0), AT(0, 1, 0));
    }
    assert_int_equal(mend_all()->deleted_faces, 399);
}

TEST(a_copy_that_shows_something_else_is_kept) {
    for (int difference = 0; difference < 5; difference++) {
        clear_shop();
        begin_object();
        shop.has_uvs = true;
        add_sheet(0, 0, 1, 1, 0);
        shop.material = difference == 0;
        shop.materials[0].see_through = difference == 1;
        shop.mesh_limits[0].no_deletions = difference == 2;
        if (difference == 3) {
            begin_object();
        }
        add_sheet(0, 0, 1, 1, 0);
        shop.before.meshes[0].uvs[4][0] += difference == 4 ? 0.25 : 0;
        assert_int_equal(mend_all()->deleted_faces, 0);
    }
}

/* In another placement, under another variant, or as a group of its own. */
TEST(a_copy_that_may_yet_differ_is_kept) {
    static const uint32_t other_materials[] = {0, 1}, *const variants[] = {other_materials};
    static const ov2_section groups[] = {{.first_face = 0}, {.first_face = 1}};
    for (int difference = 0; difference < 4; difference++) {
        clear_shop();
        begin_object();
        add_sheet(0, 0, 1, 1, 0);
        add_sheet(0, 0, 1, 1, 0);
        place_mesh(0, AT(2, 0, 0), AT(1, 1, 1));
        ov2_scene scene = *scene_of(&shop.before);
        ov2_mesh mesh = scene.meshes[0];
        ov2_instance instances[] = {scene.instances[0], scene.instances[1]};
        scene.meshes = &mesh;
        scene.instances = instances;
        instances[1].face_materials = difference == 1 ? other_materials : NULL;
        mesh.material_variants = variants;
        mesh.material_variant_count = difference == 2;
        mesh.sections = groups;
        mesh.section_count = difference == 3 ? 2 : 1;
        assert_int_equal(ov2_repair_plan(&scene, NULL, NULL, &shop.plan, NULL), OV2_OK);
        assert_int_equal(ov2_plan_summary_of(shop.plan)->left, 0);
        assert_int_equal(ov2_plan_summary_of(shop.plan)->deleted_faces, difference == 0);
    }
}

TEST(doubled_backs_go_where_both_sides_are_drawn) {
    for (uint32_t back = 0; back < 2; back++) {
        clear_shop();
        shop.audit.double_sided = true;
        begin_object();
        add_sheet(0, 0, 1, 1, 0);
        shop.material = back;
        shop.part++;
        add_side(AT(0, 0, 0), AT(1, 1, 0), 2, false);
        assert_int_equal(mend_all()->deleted_faces, !back);
        /* Each is then in front on its own side. */
        assert_true(!back || z_after(0, 0) > z_after(0, 1) + GAP);
    }
}

TEST(buried_inner_faces_go_when_notes_fail) {
    clear_shop();
    shop.audit.double_sided = true;
    shop.options.filter.choose = choose_all;
    begin_object();
    add_box(AT(0, 0, 0), AT(1, 1, 1));
    add_box(AT(0, 0, 1), AT(1, 1, 2));
    assert_int_equal(mend_all()->deleted_faces, 2);
    expect_edit(0, OV2_EDIT_DELETE_FACES, OV2_EDIT_INNER);
    assert_true(shop.after.meshes[0].is_deleted[5] && shop.after.meshes[0].is_deleted[10]);
}

TEST(what_the_host_accepts_is_left_alone) {
    add_wall_and_decal();
    add_sheet(5, 0, 2, 2, 0);
    add_sheet(5.5, 0.5, 1, 1, 0);
    shop.options.filter = (ov2_repair_filter){choose_all, &(double){4}};
    assert_int_equal(mend_all()->mended, 1);
    assert_near(z_after(0, 3), 0, 0);
}

TEST(layers_that_share_vertices_are_split) {
    clear_shop();
    shop.welds = true;
    begin_object();
    add_sheet(0, 0, 1, 1, 0);
    shop.material = 1;
    add_sheet(0, 0, 1, 1, 0);
    assert_int_equal(mend_all()->split_vertices, 4);
    assert_near(z_after(0, 1), 2 * GAP, 1e-12);
    shop.mesh_limits[0].no_splits = true;
    expect_left(OV2_OBSTACLE_JOINED);
}

/* A flat fan that winds an eighth of a turn too far. One of its edges must be cut. */
TEST(a_surface_that_overlaps_itself_is_lapped) {
    static const double rim[][2] = {{1, 0}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}, {1, 0.5}};
    clear_shop();
    shop.welds = true;
    begin_object();
    for (size_t i = 1; i < COUNT_OF(rim); i++) {
        shop.part++;
        FACE(AT(0, 0, 0), AT(rim[i - 1][0], rim[i - 1][1], 0), AT(rim[i][0], rim[i][1], 0));
    }
    assert_int_equal(mend_all()->split_vertices, 1);
    size_t cuts = 0;
    for (size_t face = 1; face + 1 < COUNT_OF(rim); face++) {
        point before = corner_of(&shop.after, 0, face - 1, 0),
              after = corner_of(&shop.after, 0, face, 0);
        double rise = fabs(after.at[2] - before.at[2]);
        /* How far each reaches past their common edge, together. */
        double lap = (rim[face][0] * (before.at[1] - after.at[1]) -
                      rim[face][1] * (before.at[0] - after.at[0])) /
                     hypot(rim[face][0], rim[face][1]);
        cuts += rise > 0;
        assert_true(lap >= 5.6 * rise);
        assert_near(corner_of(&shop.after, 0, face - 1, 2).at[2],
                    corner_of(&shop.after, 0, face, 1).at[2], 0);
    }
    assert_int_equal(cuts, 1);
}

TEST(a_face_on_itself_is_left) {
    clear_shop();
    begin_object();
    FACE(AT(0, 0, 0), AT(3, 0, 0), AT(3, 3, 0), AT(1, 3, 0), AT(1, 1, 0), AT(2, 1, 0), AT(2, 2, 0),
         AT(0, 2, 0));
    expect_left(OV2_OBSTACLE_JOINED);
}

TEST(a_fault_between_placements_moves_one) {
    clear_shop();
    uint32_t mesh = begin_mesh();
    add_box(AT(0, 0, 0), AT(1, 1, 1));
    place_mesh(mesh, AT(0, 0, 0), AT(1, 1, 1));
    place_mesh(mesh, AT(0.5, 0, 0), AT(1, 1, 1));
    const ov2_plan_summary *summary = mend_all();
    assert_true(summary->edits == 1 && summary->moved_instances == 1);
    assert_int_equal(ov2_plan_edit(shop.plan, 0)->instance, 1);
    shop.instance_limits[1].no_moves = true;
    mend_all();
    assert_int_equal(ov2_plan_edit(shop.plan, 0)->instance, 0);
    shop.instance_limits[0].no_moves = true;
    expect_left(OV2_OBSTACLE_FIXED);
}

static void add_prism_twice(int sides) {
    clear_shop();
    uint32_t mesh = begin_mesh();
    for (int i = 0; i < sides; i++) {
        double from = i * 2 * acos(-1) / sides, to = (i + 1) % sides * 2 * acos(-1) / sides;
        FACE(AT(cos(from), sin(from), 0), AT(cos(to), sin(to), 0), AT(cos(to), sin(to), 1),
             AT(cos(from), sin(from), 1));
        FACE(AT(0, 0, 1), AT(cos(from), sin(from), 1), AT(cos(to), sin(to), 1));
        FACE(AT(0, 0, 0), AT(cos(to), sin(to), 0), AT(cos(from), sin(from), 0));
    }
    place_mesh(mesh, AT(0, 0, 0), AT(1, 1, 1));
    place_mesh(mesh, AT(0, 0, 0), AT(1, 1, 1));
}

/* Of 64 sides, some lie within 2.8 degrees of any move, so two gaps would take over 4 mm. */
TEST(a_copy_of_a_prism_is_moved_clear_of_every_side) {
    add_prism_twice(5);
    assert_int_equal(mend_all()->edits, 1);
    add_prism_twice(64);
    assert_int_equal(mend_all()->edits, 1);
}

TEST(a_fault_in_a_shared_mesh_is_mended_for_its_smallest_placement) {
    add_wall_and_decal();
    place_mesh(0, AT(5, 0, 0), AT(-0.25, 0.25, 0.25));
    const ov2_plan_summary *summary = mend_all();
    assert_true(summary->mended == 2 && summary->edits == 1);
    assert_near(z_after(1, 1), 2 * GAP, 1e-12);
    assert_near(summary->largest_move, 8 * GAP, 1e-12);
}

TEST(tiles_that_meet_at_seams_move_as_one) {
    clear_shop();
    begin_object();
    add_sheet(-3, -3, 4, 4, 0);
    shop.mesh_limits[0].no_moves = shop.instance_limits[0].no_moves = true;
    uint32_t tile = begin_mesh();
    add_sheet(0, 0, 1, 1, 0);
    for (int i = 0; i < 3; i++) {
        place_mesh(tile, AT(0.5 + i, 0.5, 0), AT(1, 1, 1));
    }
    assert_int_equal(mend_all()->moved_instances, 3);
    assert_near(z_after(3, 0), z_after(1, 0), 0);
}

TEST(a_decal_of_its_own_moves_by_its_instance) {
    clear_shop();
    begin_object();
    add_sheet(0, 0, 2, 2, 0);
    begin_object();
    add_sheet(0.5, 0.5, 1, 1, 0);
    assert_int_equal(mend_all()->edits, 1);
    expect_edit(0, OV2_EDIT_MOVE_INSTANCE, OV2_EDIT_DECAL);
    shop.instance_limits[1].no_moves = shop.mesh_limits[1].no_moves = true;
    mend_all();
    assert_near(z_after(0, 0), -2 * GAP, 1e-12);
}

TEST(a_skinned_vertex_moves_through_its_joints) {
    static const double turned_and_halved[9] = {0, 0, 0.5, 0, 1, 0, -1, 0, 0};
    double skinning[8][9];
    for (size_t i = 0; i < COUNT_OF(skinning); i++) {
        memcpy(skinning[i], turned_and_halved, sizeof turned_and_halved);
    }
    add_wall_and_decal();
    shop.skinning = shop.instance_limits[0].skinning = skinning[0];
    mend_all();
    assert_near(shop.after.meshes[0].vertices[4].at[2], 4 * GAP, 1e-12);
}

TEST(quantised_positions_move_by_whole_steps_within_their_range) {
    add_wall_and_decal();
    ov2_mesh_limits *limits = &shop.mesh_limits[0];
    limits->step[0] = limits->step[1] = limits->step[2] = 0.001;
    mend_all();
    assert_near(z_after(0, 1), 0.001, 1e-15);
    limits->has_range = true;
    memcpy(limits->low, (double[]){0, 0, -1}, sizeof limits->low);
    memcpy(limits->high, (double[]){2, 2, 0}, sizeof limits->high);
    mend_all();
    assert_near(z_after(0, 0), -0.001, 1e-15);
    limits->low[2] = 0;
    expect_left(OV2_OBSTACLE_TOO_COARSE);
    limits->has_range = false;
    limits->step[2] = 0.01;
    expect_left(OV2_OBSTACLE_TOO_COARSE);
}

TEST(a_mesh_too_coarse_to_edit_moves_by_its_instance) {
    clear_shop();
    for (int i = 0; i < 2; i++) {
        double *step = shop.mesh_limits[begin_object()].step;
        step[0] = step[1] = step[2] = 0.25;
        add_sheet(0.5 * i, 0.5 * i, 2 - i, 2 - i, 0);
    }
    assert_int_equal(mend_all()->edits, 1);
    expect_edit(0, OV2_EDIT_MOVE_INSTANCE, OV2_EDIT_DECAL);
    assert_near(z_after(1, 0), 2 * GAP, 1e-12);
    shop.instance_limits[0].no_moves = shop.instance_limits[1].no_moves = true;
    expect_left(OV2_OBSTACLE_TOO_COARSE);
}

TEST(floats_are_rounded_before_they_are_judged) {
    add_wall_and_decal();
    shop.mesh_limits[0].as_floats = true;
    mend_all();
    assert_true(z_after(0, 1) == (float)(2 * GAP));
}

TEST(a_tight_limit_is_shared_and_then_named) {
    add_wall_and_decal();
    shop.options.max_move = 0.75 * GAP;
    mend_all();
    assert_true(z_after(0, 1) > z_after(0, 0));
    shop.options.max_move = 0.4 * GAP;
    expect_left(OV2_OBSTACLE_TOO_FAR);
    shop.options.max_move = 1e30;
    assert_near(mend_all()->largest_move, 2 * GAP, 1e-12);
}

TEST(with_a_camera_the_offset_is_its_cure) {
    add_wall_and_decal();
    shop.audit.camera = (ov2_camera){0.1, INFINITY, 100, .depth_bits = 24};
    double cure = 2 * 100 * 100 / 0.1 / (1 << 24);
    assert_near(mend_all()->max_move, 5 * cure, 1e-12);
    assert_near(z_after(0, 1), cure, 1e-12);
    /* What was plainly behind stays behind. */
    for (size_t i = 4; i < 8; i++) {
        shop.before.meshes[0].vertices[i].at[2] = -0.002;
    }
    mend_all();
    assert_near(z_after(0, 1), -cure, 1e-12);
}

TEST(a_surface_is_lifted_off_the_ground) {
    clear_shop();
    shop.audit.has_ground = true;
    begin_object();
    add_box(AT(0, -1, 0), AT(1, 0, 1));
    mend_all();
    assert_near(corner_of(&shop.after, 0, 3, 0).at[1], 2 * GAP, 1e-12);
}

/* Two islands of a stack, one of which also has a face twice. */
TEST(no_deletion_leaves_a_new_uv_error) {
    clear_shop();
    shop.has_uvs = true;
    begin_object();
    for (int island = 0; island < 2; island++) {
        add_side(AT(0, 0, 0), AT(1, 1, 0), 2, true);
        FACE(AT(1, 0, 0), AT(2, 0, island), AT(2, 1, island), AT(1, 1, 0));
        shop.part++;
    }
    for (size_t i = 5; i < 7; i++) {
        shop.before.meshes[0].vertices[i].at[2] = -1;
    }
    mend_all();
    shop.audit.checks = OV2_CHECK_UV;
    ov2_report *report;
    for (int i = 0; i < 2; i++) {
        assert_int_equal(
            ov2_audit(scene_of(i ? &shop.after : &shop.before), &shop.audit, &report, NULL),
            OV2_OK);
        assert_int_equal(ov2_report_summary(report)->errors, 0);
        ov2_report_free(report);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clean_scene_needs_no_edit),
        cmocka_unit_test(a_decal_is_lifted_by_two_gaps),
        cmocka_unit_test(what_lies_just_above_makes_way),
        cmocka_unit_test(a_row_of_overlapping_tiles_takes_two_layers),
        cmocka_unit_test(a_decal_over_several_tiles_wins),
        cmocka_unit_test(a_box_keeps_its_other_sides_in_their_planes),
        cmocka_unit_test(meshes_that_meet_move_together),
        cmocka_unit_test(t_junctions_stay_shut),
        cmocka_unit_test(a_thin_rim_does_not_turn_over),
        cmocka_unit_test(a_decal_copied_from_a_curved_surface_wins_at_every_facet),
        cmocka_unit_test(instanced_decals_part_where_the_wall_covers_their_seam),
        cmocka_unit_test(a_heap_too_deep_to_part_is_left),
        cmocka_unit_test(duplicates_are_deleted_however_they_are_cut),
        cmocka_unit_test(a_heap_of_duplicates_is_deleted),
        cmocka_unit_test(a_copy_that_shows_something_else_is_kept),
        cmocka_unit_test(a_copy_that_may_yet_differ_is_kept),
        cmocka_unit_test(doubled_backs_go_where_both_sides_are_drawn),
        cmocka_unit_test(buried_inner_faces_go_when_notes_fail),
        cmocka_unit_test(what_the_host_accepts_is_left_alone),
        cmocka_unit_test(layers_that_share_vertices_are_split),
        cmocka_unit_test(a_surface_that_overlaps_itself_is_lapped),
        cmocka_unit_test(a_face_on_itself_is_left),
        cmocka_unit_test(a_fault_between_placements_moves_one),
        cmocka_unit_test(a_copy_of_a_prism_is_moved_clear_of_every_side),
        cmocka_unit_test(a_fault_in_a_shared_mesh_is_mended_for_its_smallest_placement),
        cmocka_unit_test(tiles_that_meet_at_seams_move_as_one),
        cmocka_unit_test(a_decal_of_its_own_moves_by_its_instance),
        cmocka_unit_test(a_skinned_vertex_moves_through_its_joints),
        cmocka_unit_test(quantised_positions_move_by_whole_steps_within_their_range),
        cmocka_unit_test(a_mesh_too_coarse_to_edit_moves_by_its_instance),
        cmocka_unit_test(floats_are_rounded_before_they_are_judged),
        cmocka_unit_test(a_tight_limit_is_shared_and_then_named),
        cmocka_unit_test(with_a_camera_the_offset_is_its_cure),
        cmocka_unit_test(a_surface_is_lifted_off_the_ground),
        cmocka_unit_test(no_deletion_leaves_a_new_uv_error),
        cmocka_unit_test(boxes_end_clean),
        cmocka_unit_test(decals_end_on_top),
        cmocka_unit_test(stacks_end_in_order),
    };
    int status = cmocka_run_group_tests(tests, NULL, NULL);
    clear_shop();
    return status;
}
