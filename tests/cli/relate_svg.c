/* The pictures are read back with xmllint, which also refuses what is not well-formed. */
#include "tests/cli/runner.h"

#include <stdlib.h>
#include <string.h>

static void draw(const char *a, const char *b) {
    if (run("command -v xmllint")->status != 0) {
        print_message("xmllint is absent (libxml2-utils on Debian)\n");
        skip();
    }
    assert_int_equal(run("overlap2d relate --svg pair.svg '%s' '%s'", a, b)->status, 0);
}

/* Of the first element with exactly these classes. */
static const char *attribute(const char *classes, const char *name) {
    const ran *result =
        run("xmllint --xpath 'string(//*[@class=\"%s\"]/@%s)' pair.svg", classes, name);
    assert_int_equal(result->status, 0);
    assert_true(strlen(result->out) > 1);
    return result->out;
}

static double pixels(const char *classes, const char *name) {
    return strtod(attribute(classes, name), NULL);
}

/* A circle of radius 1 and a point (3, 4) from its centre, scaled and moved. */
TEST(the_picture_is_the_same_at_any_size_and_place) {
    static const char *const pairs[][2] = {
        {"CIRCLE (0 0 1)", "POINT (3 4)"},
        {"CIRCLE (0 0 1e-320)", "POINT (3e-320 4e-320)"},
        {"CIRCLE (-1e308 -1e308 5e307)", "POINT (5e307 1e308)"},
        {"CIRCLE (9e15 -9e15 1)", "POINT (9000000000000003 -8999999999999996)"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        draw(pairs[i][0], pairs[i][1]);
        double radius = pixels("a", "rx");
        assert_true(radius > 50 && radius < 100);
        assert_near(pixels("b dot", "cx") - pixels("a", "cx"), 3 * radius, 0.1);
        assert_near(pixels("b dot", "cy") - pixels("a", "cy"), -4 * radius, 0.1);
        assert_int_equal(run("grep -Ei '[\" >-](nan|inf)' pair.svg")->status, 1);
    }
}

TEST(the_closest_points_are_joined) {
    draw("CIRCLE (0 0 1)", "POINT (3 0)");
    assert_near(pixels("measure", "x1"), pixels("a", "cx") + pixels("a", "rx"), 0.1);
    assert_near(pixels("measure", "x2"), pixels("b dot", "cx"), 0.1);
    assert_contains(run("cat pair.svg")->out, "<title>A and B are disjoint</title>");
}

/* A sinks into B from above by half of its radius. */
TEST(the_way_out_is_an_arrow_to_a_ghost) {
    draw("CIRCLE (0 3 2)", "CIRCLE (0 0 2)");
    double rise = pixels("a", "rx") / 2;
    assert_near(pixels("a", "cy") - pixels("ghost", "cy"), rise, 0.1);
    assert_near(pixels("measure", "y1") - pixels("measure", "y2"), rise, 0.1);
    assert_near(pixels("measure", "y2"), pixels("b", "cy") - pixels("b", "ry"), 0.1);
}

/* The capsule is 14 long and 4 wide, and the card's radius counts as 3. */
TEST(capsules_and_rounded_boxes_are_drawn_to_scale) {
    draw("CAPSULE (0 0 6 8 2)", "ROUNDEDBOX (20 4 10 6 99)");
    double unit = pixels("a", "rx") / 2;
    assert_near(pixels("a", "width"), 14 * unit, 0.1);
    assert_near(pixels("a", "height"), 4 * unit, 0.1);
    assert_contains(attribute("a", "transform"), "rotate(-53.13");
    assert_near(pixels("b", "rx"), 3 * unit, 0.1);
    assert_near(pixels("b", "width"), 10 * unit, 0.1);
    assert_near(pixels("b", "x") - pixels("a", "x"), 19 * unit, 0.1);
    assert_near(pixels("measure", "x2"), pixels("b", "x") + 0.2 * unit, 0.2 * unit);
}

TEST(holes_and_angles_are_drawn) {
    draw("ELLIPSE (5 5 2 1 30)",
         "POLYGON ((0 0, 10 0, 10 10, 0 10, 0 0), (1 1, 9 1, 9 9, 1 9, 1 1))");
    assert_contains(attribute("a", "transform"), "rotate(-30.");
    assert_contains(attribute("b", "d"), "ZM");
    assert_contains(attribute("b", "fill-rule"), "evenodd");
}

TEST(shapes_with_no_size_are_dots) {
    draw("BOX (7 7 0 0)", "LINESTRING (7 7, 7 7)");
    assert_near(pixels("a dot", "cx"), 380, 0.1);
    assert_near(pixels("b dot", "cx"), 380, 0.1);
}

TEST(a_picture_on_standard_output_is_alone_there) {
    draw("POINT (0 0)", "POINT (1 1)");
    const char *ways[] = {"-", "/dev/stdout"};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        run("overlap2d relate --svg %s 'POINT (0 0)' 'POINT (1 1)' >sent.svg", ways[i]);
        assert_int_equal(run("cmp sent.svg pair.svg")->status, 0);
    }
}

TEST(mistakes_leave_no_picture) {
    assert_refused("overlap2d relate --svg none.svg 'POINT (0 0)' 'POINT ()'", "shape B");
    assert_refused("overlap2d relate --svg none.svg --pairs -", "cannot go with --pairs");
    assert_int_equal(run("test -e none.svg")->status, 1);
    assert_refused("overlap2d relate --json --svg - 'POINT (0 0)' 'POINT (0 0)'", "cannot both");
    assert_refused("overlap2d relate --svg absent/a.svg 'POINT (0 0)' 'POINT (0 0)'",
                   "absent/a.svg: cannot write: No such file");
    assert_refused("overlap2d relate --svg . 'POINT (0 0)' 'POINT (0 0)'", "Is a directory");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_picture_is_the_same_at_any_size_and_place),
        cmocka_unit_test(the_closest_points_are_joined),
        cmocka_unit_test(the_way_out_is_an_arrow_to_a_ghost),
        cmocka_unit_test(capsules_and_rounded_boxes_are_drawn_to_scale),
        cmocka_unit_test(holes_and_angles_are_drawn),
        cmocka_unit_test(shapes_with_no_size_are_dots),
        cmocka_unit_test(a_picture_on_standard_output_is_alone_there),
        cmocka_unit_test(mistakes_leave_no_picture),
    };
    return RUN_IN_FOLDER(tests);
}
