/* How each contest came about, and which faces are to be moved. */
#include "tests/audit/solids.h"

#include <string.h>

/* `sides` has a digit for each face of the finding, and `mend` is a word of its advice. */
static void expect_cause(const char *cause, const char *sides, const char *mend) {
    audit_stage();
    const ov2_finding *finding = ov2_report_finding(stage.report, 0);
    assert_non_null(finding);
    assert_string_equal(ov2_contest_cause_name(finding->cause), cause);
    char digits[32] = {0};
    assert_true(finding->face_count < sizeof digits);
    for (size_t i = 0; i < finding->face_count; i++) {
        digits[i] = (char)('0' + finding->sides[i]);
    }
    assert_string_equal(digits, sides);
    assert_non_null(strstr(finding->advice, mend));
}

TEST(a_decal_is_moved_whichever_comes_first) {
    for (int is_first = 0; is_first < 2; is_first++) {
        clear_stage(OV2_CHECK_ZFIGHT);
        for (int turn = 0; turn < 2; turn++) {
            if (turn == is_first) {
                add_box(0, 0, -1, 4, 4, 0, 0);
            } else {
                add_quad(1, 1, 1, 1, 0);
                add_quad(2, 1, 1, 1, 0);
            }
        }
        expect_cause("decal", is_first ? "110" : "011", "Lift");
    }
}

static void add_grid(double low, double side, int cuts) {
    for (int row = 0; row < cuts; row++) {
        for (int column = 0; column < cuts; column++) {
            add_quad(low + side * column / cuts, low + side * row / cuts, side / cuts, side / cuts,
                     0);
        }
    }
}

/* With 4 or 8 cuts, the poster's outline follows the wall's edges. */
TEST(a_poster_is_a_decal_however_it_and_its_wall_are_cut) {
    static const int cuts[] = {1, 2, 3, 4, 8};
    for (int n = 0; n < 200; n++) {
        bool is_first = n & 1, shares_mesh = n & 2, is_far = n & 4;
        clear_stage(OV2_CHECK_ZFIGHT);
        for (int turn = 0; turn < 2; turn++) {
            if (turn == 1 && !shares_mesh) {
                begin_mesh();
            }
            stage.material = turn != is_first;
            add_grid((is_far ? 5e6 : 0) + stage.material, stage.material ? 2 : 4,
                     cuts[stage.material ? n / 40 : n / 8 % 5]);
        }
        audit_stage();
        const ov2_finding *finding = ov2_report_finding(stage.report, 0);
        assert_string_equal(ov2_contest_cause_name(finding->cause), "decal");
        const uint8_t *side = finding->sides;
        for (size_t i = 0; i < finding->list_count; i++) {
            for (size_t face = 0; face < finding->lists[i].face_count; face++) {
                assert_int_equal(*side++, finding->lists[i].material);
            }
        }
    }
}

TEST(a_flush_part_is_no_decal) {
    clear_stage(OV2_CHECK_ZFIGHT);
    add_box(1, 1, -0.5, 2, 2, 0, 0);
    add_box(0, 0, -1, 4, 4, 0, 0);
    expect_cause("coplanar-parts", "10", "nudge");
}

TEST(of_duplicate_faces_the_first_is_kept) {
    stage_doubled_floor();
    expect_cause("duplicate-faces", "01", "delete");
    add_quad(-1, -1, 2, 2, 0);
    expect_cause("duplicate-faces", "011", "delete");

    clear_stage(OV2_CHECK_ZFIGHT);
    add_quad(0, 0, 1, 1, 0);
    FACE({1, 0, 0, 0, 0}, {1, 1, 0, 0, 0}, {0, 1, 0, 0, 0});
    FACE({0, 0, 0, 0, 0}, {1, 0, 0, 0, 0}, {0, 1, 0, 0, 0});
    expect_cause("duplicate-faces", "011", "delete");
}

TEST(an_object_placed_twice_is_told_from_duplicate_faces) {
    clear_stage(OV2_CHECK_ZFIGHT);
    add_box(0, 0, 0, 1, 2, 3, 0);
    add_instance(0, NULL);
    add_instance(0, NULL);
    expect_cause("duplicate-object", "000000111111", "object");
}

TEST(a_copied_part_is_no_decal_for_its_rounding) {
    clear_stage(OV2_CHECK_ZFIGHT);
    add_box(0, 0, 0, 1, 2, 3, 0);
    add_box(1e-6, 1e-6, 1e-6, 1 - 1e-6, 2 - 1e-6, 3 - 1e-6, 0);
    add_quad(0.5, 1, 0.6, 1, 3);
    expect_cause("duplicate-faces", "0000001111111", "delete");
}

TEST(a_rug_on_the_ground_is_the_one_to_move) {
    clear_stage(OV2_CHECK_ZFIGHT);
    add_quad(0, 0, 2, 3, 1);
    add_instance(0, Z_TO_Y);
    stage.options.has_ground = true;
    stage.options.ground = 1;
    expect_cause("ground", "1", "lift");
}

TEST(inner_faces_are_told_from_doubled_backs) {
    clear_stage(OV2_CHECK_ZFIGHT);
    add_box(0, 0, 0, 1, 1, 1, 0);
    add_box(1, 0, 0, 2, 1, 1, 0);
    expect_cause("inner-faces", "01", "culled");
    stage.materials[0].double_sided = stage.materials[0].see_through = true;
    expect_cause("inner-faces", "01", "inner");

    clear_stage(OV2_CHECK_ZFIGHT);
    add_quad(0, 0, 1, 1, 0);
    add_quad(1, 0, -1, 1, 0);
    expect_cause("doubled-backs", "01", "culled");
    stage.options.double_sided = true;
    expect_cause("doubled-backs", "01", "cull,");
}

TEST(a_dart_cut_along_the_wrong_diagonal_is_folded) {
    clear_stage(OV2_CHECK_ZFIGHT);
    stage.materials[0].double_sided = true;
    FACE({0, 0, 0, 0, 0}, {2, 0, 0, 0, 0}, {1, 2, 0, 0, 0});
    FACE({0, 0, 0, 0, 0}, {1, 1, 0, 0, 0}, {2, 0, 0, 0, 0});
    expect_cause("folded", "01", "anew");
}

TEST(tiles_that_only_lie_on_a_moved_sheet_are_kept) {
    clear_stage(OV2_CHECK_ZFIGHT);
    add_quad(0, 0, 4, 4, 0);
    add_quad(3, 1, 3, 2, 0);
    add_quad(4, 1.5, 1, 1, 0);
    expect_cause("coplanar-parts", "010", "nudge");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_decal_is_moved_whichever_comes_first),
        cmocka_unit_test(a_poster_is_a_decal_however_it_and_its_wall_are_cut),
        cmocka_unit_test(a_flush_part_is_no_decal),
        cmocka_unit_test(of_duplicate_faces_the_first_is_kept),
        cmocka_unit_test(an_object_placed_twice_is_told_from_duplicate_faces),
        cmocka_unit_test(a_copied_part_is_no_decal_for_its_rounding),
        cmocka_unit_test(a_rug_on_the_ground_is_the_one_to_move),
        cmocka_unit_test(inner_faces_are_told_from_doubled_backs),
        cmocka_unit_test(a_dart_cut_along_the_wrong_diagonal_is_folded),
        cmocka_unit_test(tiles_that_only_lie_on_a_moved_sheet_are_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
