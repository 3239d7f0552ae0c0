#include "tests/cli/runner.h"

#include <stdlib.h>
#include <string.h>

TEST(two_shapes_give_a_word) {
    const ran *result = run("overlap2d relate 'point(1 1)' ' TRIANGLE (( 0 0,4 0, 0 4,0 0 )) '");
    assert_int_equal(result->status, 0);
    assert_string_equal(result->out, "within\n");
    assert_string_equal(
        run("overlap2d relate 'LINESTRING (-1 0, 2 0)' 'LINESTRING (1 0, 1 5)'")->out,
        "touching\n");
    assert_string_equal(
        run("overlap2d relate 'POLYGON ((0 0, 1 1, 2 2, 0 0))' 'LINESTRING (2 2, 0 0)'")->out,
        "equal\n");
}

TEST(each_shape_is_read_as_written) {
    static const char *const cases[][3] = {
        {"BOX (1 2 4 6)", "POLYGON ((-1 -1, 3 -1, 3 5, -1 5, -1 -1))", "equal\n"},
        {"box(1 2 4 6 90)", "BOX (1 2 6 4)", "equal\n"},
        {"BOX (0 0 10 1 45)", "POINT (3 3)", "contains\n"},
        {"CIRCLE (1 2 5)", "POINT (4 6)", "touching\n"},
        {"CAPSULE (0 0 4 0 5)", "POINT (7 4)", "touching\n"},
        {"roundedbox(2 0 14 10 99)", "CAPSULE (0 0 4 0 5)", "equal\n"},
        {"ROUNDEDBOX (0 0 16 20 5 90)", "POINT (8 7)", "touching\n"},
        {"ELLIPSE (1 2 5 1)", "POINT (5 2)", "contains\n"},
        {"ELLIPSE (0 0 5 1 45)", "POINT (3 3)", "contains\n"},
        {"ELLIPSE (0 0 5 1 -45)", "POINT (3 3)", "disjoint\n"},
        {"POLYGON ((0 0, 9 0, 0 9, 0 0), (1 1, 4 1, 1 4, 1 1))", "POINT (2 2)", "disjoint\n"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(run("overlap2d relate '%s' '%s'", cases[i][0], cases[i][1])->out,
                            cases[i][2]);
    }
}

TEST(pairs_come_from_a_file_or_a_pipe_as_people_save_them) {
    put_text("pairs.tsv", "\xef\xbb\xbfPOINT (0 0)\tPOINT (0 0)\tignored\r\n\r\n"
                          "\"LINESTRING (0 0, 2 0)\"\tPOINT (1 0)\rPOINT (0 0)\tPOINT (0 1e-320)");
    assert_string_equal(run("overlap2d relate --pairs pairs.tsv")->out,
                        "equal\ncontains\ndisjoint\n");
    assert_string_equal(run("overlap2d relate --pairs - <pairs.tsv")->out,
                        "equal\ncontains\ndisjoint\n");
}

TEST(bad_shapes_are_named_by_place_and_cause) {
    static const bad_input shapes[] = {
        {"POINT (0 nan)", "shape B: character 10, at \"nan)\": expected a finite number"},
        {"POINT (1e999 0)", "expected a finite number"},
        {"POINT (1.5.5)", "expected a finite number"},
        {"POINT (1,5 2,5)", "expected a finite number"},
        {"POINT (0 0 0)",
         "character 12, at \"0)\": expected \",\" or \")\" after x and y; Z and M"},
        {"POINT Z (0 0 0)", "Z and M shapes are not read"},
        {"POLYGONM ((0 0 0))", "Z and M shapes are not read"},
        {"POLYGON EMPTY", "an EMPTY shape"},
        {"MULTIPOINT ((0 0))", "several parts are not read"},
        {"GEOMETRYCOLLECTION (POINT (0 0))", "several parts are not read"},
        {"POLYGON (0 0, 1 0, 0 1, 0 0)", "character 10, at \"0 0, 1 0, 0 1, 0\": expected \"(\""},
        {"BOX (0 0, 2 2)", "character 9, at \", 2 2)\": expected BOX (cx cy width height"},
        {"BOX (0 0 1 1 0 0)", "character 16, at \"0)\": expected BOX"},
        {"CIRCLE (0 0 1 45)", "expected CIRCLE (cx cy r)"},
        {"ELLIPSE (0 0 1)", "expected ELLIPSE (cx cy rx ry [degrees])"},
        {"CIRCLE (0 0 inf)", "expected a finite number"},
        {"CIRCLE (0 0 -1)", "negative"},
        {"BOX (0 0 1 -1)", "negative"},
        {"CAPSULE (0 0, 1 1, 2)", "expected CAPSULE (x1 y1 x2 y2 r)"},
        {"ROUNDEDBOX (0 0 1 1)", "expected ROUNDEDBOX (cx cy width height r [degrees])"},
        {"CAPSULE (0 0 1 1 -1)", "the capsule's radius is negative"},
        {"ROUNDEDBOX (0 0 1 1 -1)", "the rounded box's radius is negative"},
        {"ELLIPSE (0 0 -1 1)", "negative"},
        {"POLYGON ((0 0, 2 2, 2 0, 0 2, 0 0))", "edge 2 of ring 0: (0 0, 2 2) and (2 0, 0 2)"},
        {"POLYGON ((0 0, 4 0, 4 0, 4 4, 0 4, 0 0), (5 2, 1 3, 1 1, 5 2))", "(4 0, 4 4)"},
        {"POLYGON ((0 0, 2 0, 0 2, 0 0), (5 5, 6 5, 5 6, 5 5))", "outside"},
        {"POLYGON ((0 0, 2 0, 2 2, 0 2, 0 0)) x", "nothing after the shape"},
        {"€€€€€€", "at \"€€€€€\": expected POINT"},
        {"POINT (0 0", "at the end"},
        {"POINT (0 0) x", "nothing after the shape"},
        {"LINESTRING (0 0, 1 1, 2 2)", "two points, not 3"},
        {"TRIANGLE ((0 0, 1 0, 0 1))", "the first again"},
        {"TRIANGLE ((0 0, 1 0, 1 1, 0 1, 0 0))", "three corners, not 4"},
        {"", "expected POINT"}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        char command[200];
        snprintf(command, sizeof command, "overlap2d relate 'POINT (0 0)' '%s'", shapes[i].text);
        assert_refused(command, shapes[i].fragment);
    }
    put_text("pairs.tsv", "POINT (0 0)\tPOINT (0 0)\n\nPOINT (0 0) POINT (0 0)\n");
    assert_refused("overlap2d relate --pairs pairs.tsv",
                   "pairs.tsv: line 3: expected two shapes with a tab");
    assert_refused("overlap2d relate 'POINT (0 0)'", "relate takes two shapes");
}

static void put_in_order(FILE *out, char corners[3][64], int order) {
    int first = order / 2, second = (first + 1 + order % 2) % 3;
    fprintf(out, "POLYGON ((%s, %s, %s, %s))\t", corners[first], corners[second],
            corners[3 - first - second], corners[first]);
}

TEST(traps_hold_under_every_corner_order) {
    char *cases = strdup(run("cat \"$PROJECT/tests/data/traps.tsv\"")->out);
    size_t count = 0;
    for (char *line = strtok(cases, "\n"); line; line = strtok(NULL, "\n"), count++) {
        char a[3][64], b[3][64], word[16], expected[36 * 16] = "";
        assert_int_equal(sscanf(line,
                                "POLYGON ((%63[^,], %63[^,], %63[^,], %*[^\t] POLYGON ((%63[^,], "
                                "%63[^,], %63[^,], %*[^\t] %15s",
                                a[0], a[1], a[2], b[0], b[1], b[2], word),
                         7);
        FILE *out = fopen("orders.tsv", "w");
        for (int order = 0; order < 36; order++) {
            put_in_order(out, a, order / 6);
            put_in_order(out, b, order % 6);
            fputc('\n', out);
            snprintf(expected + strlen(expected), 16, "%.14s\n", word);
        }
        fclose(out);
        assert_string_equal(run("overlap2d relate --pairs orders.tsv")->out, expected);
    }
    free(cases);
    assert_int_equal(count, 16);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_shapes_give_a_word),
        cmocka_unit_test(each_shape_is_read_as_written),
        cmocka_unit_test(pairs_come_from_a_file_or_a_pipe_as_people_save_them),
        cmocka_unit_test(bad_shapes_are_named_by_place_and_cause),
        cmocka_unit_test(traps_hold_under_every_corner_order),
    };
    return RUN_IN_FOLDER(tests);
}
