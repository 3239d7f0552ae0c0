/* The pictures are read back with xmllint, which also refuses what is not well-formed. */
#include "tests/cli/runner.h"

#include <stdlib.h>

static int draw(const char *table, const char *options) {
    if (run("command -v xmllint")->status != 0) {
        print_message("xmllint is absent (libxml2-utils on Debian)\n");
        skip();
    }
    put_text("in.csv", table);
    return run("overlap2d separate in.csv --svg out.svg %s", options)->status;
}

static const char *query(const char *function, const char *group, const char *css_class,
                         const char *rest) {
    const ran *result =
        run("xmllint --xpath '%s(//*[@id=\"%s\"]/*[starts-with(@class, \"%s\")]%s)' "
            "out.svg",
            function, group, css_class, rest);
    assert_int_equal(result->status, 0);
    return result->out;
}

static long count(const char *group, const char *css_class) {
    return strtol(query("count", group, css_class, ""), NULL, 10);
}

static double pixels(const char *group, const char *css_class, const char *attribute) {
    return strtod(query("number", group, css_class, attribute), NULL);
}

TEST(each_shape_has_its_look) {
    assert_int_equal(draw("x,y,width,height,pinned\n"
                          "0,0,10,10,1\n6,0,10,10,0\n" /* overlapping */
                          "-10,0,10,10,0\n"            /* only touching */
                          "0,50,100,10,0\n",           /* wider than the bounds */
                          "--bounds -30,-30,30,30"),
                     1);
    assert_int_equal(count("before", "pinned"), 1);
    assert_int_equal(count("before", "overlapping"), 1);
    assert_int_equal(count("before", "clear"), 2);
    assert_int_equal(count("after", "overlapping"), 0);
    assert_int_equal(count("after", "unplaced"), 1);
    assert_int_equal(count("after", "move"), 1);
    assert_int_equal(count("after", "bounds"), 1);
    assert_int_equal(count("legend", "key"), 6);
}

TEST(overlap_that_steps_leave_is_marked) {
    draw("x,y,width,height\n0,0,10,10\n2,0,10,10\n30,0,10,10\n", "--steps 1");
    assert_int_equal(count("after", "overlapping"), 2);
}

TEST(the_panels_share_a_scale_and_wide_ones_are_stacked) {
    draw("x,y,shape,pinned\n0,0,CIRCLE (0 0 2),1\n3,0,CIRCLE (0 0 2),0\n", "");
    double radius = pixels("before", "pinned", "/@rx");
    assert_near(pixels("after", "pinned", "/@rx"), radius, 0);
    assert_near(pixels("after", "pinned", "/@cx"), pixels("before", "pinned", "/@cx"), 0);
    assert_near(pixels("after", "move", "/@x2") - pixels("after", "move", "/@x1"), radius / 2, 1);
    draw("x,y,shape,pinned\n0,0,CIRCLE (0 0 2),1\n0,3,CIRCLE (0 0 2),0\n", "");
    assert_near(pixels("after", "pinned", "/@cy"), pixels("before", "pinned", "/@cy"), 0);
}

TEST(names_are_text_and_only_where_they_fit) {
    draw("id,x,y,width,height\n<b>&\001\xe9,0,0,100,20\ncramped,200,0,1,20\n", "");
    assert_int_equal(count("after", "name"), 1);
    assert_contains(query("string", "after", "name", ""), "<b>&\\u0001é");
}

TEST(an_empty_table_has_an_empty_picture) {
    assert_int_equal(draw("x,y,shape\n", ""), 0);
    assert_true(pixels("after", "plot", "/@height") > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shape_has_its_look),
        cmocka_unit_test(overlap_that_steps_leave_is_marked),
        cmocka_unit_test(the_panels_share_a_scale_and_wide_ones_are_stacked),
        cmocka_unit_test(names_are_text_and_only_where_they_fit),
        cmocka_unit_test(an_empty_table_has_an_empty_picture),
    };
    return RUN_IN_FOLDER(tests);
}
