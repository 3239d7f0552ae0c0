/* Small layouts whose best answers follow from arithmetic. */
#include "tests/cli/runner.h"

#include <stdlib.h>
#include <string.h>

/* The solver leaves a sliver between shapes, and rounds to short decimals. */
#define SLACK 0.02

#define BOXES "x,y,width,height\n"
/* They overlap by 4 along x, and by 20 along y. */
#define PAIR BOXES "0,0,10,20\n6,0,10,20\n"

static const ran *separate(const char *table, const char *options) {
    put_text("in.csv", table);
    return run("overlap2d separate in.csv %s", options);
}

/* Of a table whose first columns are x and y. Rows count from 0. */
static ov2_vec2 place(const ran *result, int row) {
    char *at = result->out;
    for (int i = 0; i <= row; i++) {
        at += strcspn(at, "\n");
        assert_true(*at && *++at);
    }
    double x = strtod(at, &at);
    return (ov2_vec2){x, strtod(at + 1, NULL)};
}

static void assert_xs(const ran *result, double first, double second) {
    assert_int_equal(result->status, 0);
    assert_near(place(result, 0).x, first, SLACK);
    assert_near(place(result, 1).x, second, SLACK);
}

TEST(equals_share_the_move) {
    const ran *result = separate(PAIR, "");
    assert_xs(result, -2, 8);
    assert_contains(result->err, "in.csv: moved 2 of 2 shapes: RMS move 2");
    assert_xs(run("cat in.csv | overlap2d separate -"), -2, 8);
}

TEST(weights_pins_gap_and_bounds_count) {
    assert_xs(separate("x,y,width,height,weight\n0,0,10,20,3\n6,0,10,20,\n", ""), -1, 9);
    assert_xs(separate(PAIR, "--gap 2"), -3, 9);
    assert_xs(separate(PAIR, "--bounds -6,-50,50,50"), -1, 9);
    const ran *result = separate("x,y,width,height,pinned\n0.0,+0,10,20,TRUE\n6,0,10,20,\n", "");
    assert_xs(result, 0, 10);
    assert_contains(result->out, "\n0.0,+0,10,20,TRUE\n");
}

TEST(shapes_turn_about_their_place) {
    /* The first circle's centre turns to (3, 0), 2 from the second's; their radii add up to 4. */
    assert_xs(separate("x,y,shape,angle\n0,0,CIRCLE (0 -3 2),90\n5,0,CIRCLE (0 0 2),\n", ""), -1,
              6);
    assert_xs(separate("x,y,width,height,angle\n0,0,20,10,90\n6,0,10,20,0\n", ""), -2, 8);
}

TEST(a_locked_axis_keeps_its_cells) {
    const ran *result = separate(BOXES "0.00,0,10,20\n6.00,2,10,20\n", "--axis y");
    assert_near(place(result, 0).y, -9, SLACK);
    assert_near(place(result, 1).y, 11, SLACK);
    assert_contains(result->out, "\n0.00,");
    assert_contains(result->out, "\n6.00,");
}

TEST(a_signed_axis_moves_shapes_one_way) {
    assert_xs(separate(PAIR, "--axis +x"), 0, 10);
    assert_xs(separate(PAIR, "--axis -x"), -4, 6);
    const ran *result = separate(BOXES "0,0,10,20\n6,2,10,20\n", "--axis +y");
    assert_near(place(result, 1).y, 20, SLACK);
    result = separate(BOXES "0,0,10,20\n6,2,10,20\n", "--axis=-y");
    assert_near(place(result, 0).y, -18, SLACK);
}

/* The bounds leave the free box no room on its own side of the pinned one. */
TEST(keep_order_lets_no_shape_pass_another) {
    const char *table = "x,y,width,height,pinned\n0,0,10,20,1\n1,0,10,20,0\n";
    assert_xs(separate(table, "--axis x --bounds -50,-50,12,50"), 0, -10);
    const ran *result = separate(table, "--axis x --bounds -50,-50,12,50 --keep-order");
    assert_int_equal(result->status, 1);
    assert_contains(result->err, "no room for 1 shape");
}

TEST(reach_limits_each_move) {
    const char *table = "x,y,width,height,weight,id\n0,0,10,20,3,heavy\n6,0,10,20,1,light\n";
    assert_xs(separate(table, "--reach 2.5"), -1.5, 8.5);
    const ran *result = separate(table, "--reach 1.9");
    assert_int_equal(result->status, 1);
    assert_string_equal(result->out, table);
    assert_contains(result->err, "light");
}

TEST(nothing_to_mend_is_the_same_file) {
    static const char *const tables[] = {
        BOXES, "\xef\xbb\xbfMap\r\n\r\nX;Y;Width;Height\r\n0,50;0;10;20\r\n\"10,5\"; 0 ;10;20",
        "x,y,width,height,pinned\n0,0,10,20,1\n6,0,10,20,1\n"};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        const ran *result = separate(tables[i], "");
        assert_int_equal(result->status, 0);
        assert_string_equal(result->out, tables[i]);
        assert_contains(result->err, "moved none");
    }
}

TEST(the_example_changes_only_in_x_and_y_and_then_rests) {
    const ran *result = run("cp \"$PROJECT/examples/labels.csv\" old.csv; cp old.csv new.csv; "
                            "overlap2d separate new.csv -o new.csv && ! cmp -s old.csv new.csv");
    assert_int_equal(result->status, 0);
    assert_string_equal(result->out, "");
    result = run("cut -d, -f1,4- old.csv >rest; cut -d, -f1,4- new.csv | cmp - rest && "
                 "overlap2d separate new.csv | cmp - new.csv");
    assert_int_equal(result->status, 0);
}

TEST(semicolons_get_decimal_commas) {
    const ran *result = separate("x;y;width;height;pinned\n0;0;10;20;1\n6;0;10,5;20;0\n", "");
    assert_contains(result->out, "\n0;0;10;20;1\n10,25");
    result = separate("x;y;width;height\n0;0;10;20\n1.006;0;10;20\n", "--decimal comma");
    assert_contains(result->err, "moved none");
}

TEST(steps_are_short_and_stop_once_settled) {
    const ran *result = separate(PAIR, "--steps 2 --max-step 0.5");
    assert_int_equal(result->status, 1);
    assert_contains(result->err, "not settled");
    ov2_vec2 first = place(result, 0);
    assert_true(first.x < 0 && hypot(first.x, first.y) <= 1);
    result = separate(PAIR, "--steps 1000000000 --max-step 0.5");
    assert_int_equal(result->status, 0);
    assert_true(place(result, 1).x - place(result, 0).x >= 10);
}

TEST(the_lightest_is_named_when_there_is_no_room) {
    const ran *result = separate("x,y,width,height,weight,Label\n5,5,8,8,2,big\n"
                                 "6,5,8,8,1,\"li\033[2J\nght\"\n",
                                 "--bounds 0,0,12,12");
    assert_int_equal(result->status, 1);
    assert_contains(result->err, "no room for 1 shape:\n  \"li\\u001b[2J\\u000aght\" (line 3)\n");
    assert_contains(result->out, "\n6,5,8,8,1,");
}

TEST(many_unplaced_take_few_lines) {
    const ran *result = run("(echo x,y,width,height; yes 5,5,8,8 | head -n 200) | "
                            "overlap2d separate - --bounds 0,0,10,10 -o out.csv");
    assert_int_equal(result->status, 1);
    assert_contains(result->err, "standard input: no room for 199 shapes:\n  line ");
    assert_contains(result->err, "and 179 more");
    assert_true(strlen(result->err) < 500);
}

TEST(a_terminal_gets_no_control_characters) {
    put_text("in.csv", "x,y,width,height,id\n0,0,1,1,a\033[2Jb\n");
    if (run("script -qec true /dev/null")->status != 0) {
        print_message("util-linux's script is absent, or cannot make a terminal\n");
        skip();
    }
    assert_contains(run("script -qec 'overlap2d separate in.csv' /dev/null")->out, "a\\u001b[2Jb");
}

TEST(mistakes_write_nothing) {
    put_text("in.csv", PAIR);
    put_text("flat.csv", "x,y,shape\n0,0,CIRCLE (0 0 1)\n0,0,POINT (0 0)\n");
    assert_refused("overlap2d separate flat.csv -o none.csv", "flat.csv: line 3");
    assert_refused("overlap2d separate flat.csv", "area");
    assert_refused("overlap2d separate absent.csv", "absent.csv: cannot open");
    assert_refused("overlap2d separate", "takes one CSV file");
    assert_refused("overlap2d separate in.csv --gap -1", "--gap takes a number from 0");
    assert_refused("overlap2d separate in.csv --axis z", "--axis takes x, y, +x, -x, +y or -y");
    assert_refused("overlap2d separate in.csv --keep-order", "--keep-order needs --axis");
    assert_refused("overlap2d separate in.csv --reach -1", "--reach");
    assert_refused("overlap2d separate in.csv --max-step 1", "needs --steps");
    assert_refused("overlap2d separate in.csv --bounds 0,0,5", "--bounds takes");
    assert_refused("overlap2d separate in.csv --bounds 0,5,5,0", "Y0 < Y1");
    assert_refused("overlap2d separate in.csv --svg -", "cannot both");
    assert_refused("overlap2d separate in.csv --svg ./in.csv", "would overwrite");
    assert_refused("overlap2d separate in.csv -o none.csv --svg ./none.csv", "would overwrite");
    assert_refused("overlap2d separate in.csv -o in.csv --svg no/a.svg", "no/a.svg: cannot write");
    assert_refused("overlap2d separate in.csv -o no/a.csv --svg a.svg", "no/a.csv: cannot write");
    assert_string_equal(run("test ! -e none.csv && cat in.csv")->out, PAIR);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equals_share_the_move),
        cmocka_unit_test(weights_pins_gap_and_bounds_count),
        cmocka_unit_test(shapes_turn_about_their_place),
        cmocka_unit_test(a_locked_axis_keeps_its_cells),
        cmocka_unit_test(a_signed_axis_moves_shapes_one_way),
        cmocka_unit_test(keep_order_lets_no_shape_pass_another),
        cmocka_unit_test(reach_limits_each_move),
        cmocka_unit_test(nothing_to_mend_is_the_same_file),
        cmocka_unit_test(the_example_changes_only_in_x_and_y_and_then_rests),
        cmocka_unit_test(semicolons_get_decimal_commas),
        cmocka_unit_test(steps_are_short_and_stop_once_settled),
        cmocka_unit_test(the_lightest_is_named_when_there_is_no_room),
        cmocka_unit_test(many_unplaced_take_few_lines),
        cmocka_unit_test(a_terminal_gets_no_control_characters),
        cmocka_unit_test(mistakes_write_nothing),
    };
    return RUN_IN_FOLDER(tests);
}
