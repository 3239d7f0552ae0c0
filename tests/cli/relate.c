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
        {"POINT (0 0 0)", "expected \")\""},
        {"POINT Z (0 0 0)", "expected \"(\""},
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
        cmocka_unit_test(pairs_come_from_a_file_or_a_pipe_as_people_save_them),
        cmocka_unit_test(bad_shapes_are_named_by_place_and_cause),
        cmocka_unit_test(traps_hold_under_every_corner_order),
    };
    return RUN_IN_FOLDER(tests);
}
