/* The sheets are read back with xmllint, which also refuses what is not well-formed. */
#include "tests/cli/runner.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void draw(const char *arguments, int status) {
    if (run("command -v xmllint")->status != 0) {
        print_message("xmllint is absent (libxml2-utils on Debian)\n");
        skip();
    }
    assert_int_equal(run("overlap2d uv --svg uv.svg %s", arguments)->status, status);
}

static const char *query(const char *xpath) {
    const ran *result = run("xmllint --xpath 'string(%s)' uv.svg", xpath);
    assert_int_equal(result->status, 0);
    result->out[strcspn(result->out, "\n")] = '\0';
    return result->out;
}

static double number(const char *xpath) {
    return strtod(query(xpath), NULL);
}

TEST(groups_stand_side_by_side_with_the_worst_first) {
    draw("\"$PROJECT/examples/room.obj\"", 1);
    assert_string_equal(query("count(//*[@class=\"tile\"])"), "5");
    assert_string_equal(query("(//*[@class=\"name\"])[1]"), "Material Wood");
    assert_string_equal(query("(//*[@class=\"name\"])[2]"), "Material Cloth");
    /* The crate's top and front, the screen's two panels; the crate's two sides. */
    assert_string_equal(query("count(//*[@class=\"face error\"]/*)"), "4");
    assert_string_equal(query("count(//*[@class=\"face note\"]/*)"), "2");
    assert_string_equal(query("count(//*[@class=\"face clean\"]/*)"), "5");

    double left = number("//*[@class=\"tile\"]/@x"), side = number("//*[@class=\"tile\"]/@width");
    double bottom = number("//*[@class=\"tile\"]/@y") + side;
    assert_true(number("(//*[@class=\"tile\"])[2]/@x") > left + side);
    /* The front has slid onto the top between u = 0.5 and 0.625, v = 0.125 and 0.25. */
    assert_near((number("//*[@class=\"pin error\"]/@cx") - left) / side, 0.5625, 0.0625);
    assert_near((bottom - number("//*[@class=\"pin error\"]/@cy")) / side, 0.1875, 0.0625);
}

/* A grid over the left half of the unit square, and a quad from u = 0.25 to 0.75 over its lower
 * half. */
static void put_dense_layout(int cells) {
    FILE *out = fopen("dense.obj", "w");
    for (int row = 0; row <= cells; row++) {
        for (int column = 0; column <= cells; column++) {
            fprintf(out, "v %d %d 0\nvt %.9f %.9f\n", column, row, 0.5 * column / cells,
                    1.0 * row / cells);
            int left = -2, below = -cells - 2;
            if (row > 0 && column > 0) {
                fprintf(out, "f %d/%d %d/%d -1/-1 %d/%d\n", below - 1, below - 1, below, below,
                        left, left);
            }
        }
    }
    fputs("v 0 0 1\nv 1 0 1\nv 1 1 1\nv 0 1 1\nvt .25 0\nvt .75 0\nvt .75 .5\nvt .25 .5\n"
          "f -4/-4 -3/-3 -2/-2 -1/-1\n",
          out);
    fclose(out);
}

/* A sampled layer is runs of pixels, each "Mx yHx". */
static double pixels_in(const char *xpath) {
    double sum = 0;
    const char *path = query(xpath);
    for (const char *at = path, *start = path; *at; at++) {
        start = *at == 'M' ? at : start;
        sum += *at == 'H' ? strtod(at + 1, NULL) - strtod(start + 1, NULL) : 0;
    }
    return sum;
}

TEST(a_dense_layout_is_sampled_and_stays_small) {
    put_dense_layout(128);
    draw("dense.obj", 1);
    double side = number("//*[@class=\"tile\"]/@width"), tile = side * side;
    assert_near(pixels_in("//*[@class=\"sampled clean\"]/@d") / tile, 0.5 + 0.125, 0.003);
    assert_near(pixels_in("//*[@class=\"sampled error\"]/@d") / tile, 0.125, 0.003);
    assert_int_equal(run("test $(wc -c <uv.svg) -lt 40000")->status, 0);
}

TEST(names_stay_text_and_huge_uvs_stay_finite) {
    put_text("a&b.obj", "usemtl </text><script>&\x01\xff\nv 0 0 0\nv 1 0 0\nv 0 1 0\n"
                        "vt -3e38 0\nvt 3e38 0\nvt 0 1e-30\nf 1/1 2/2 3/3\n");
    draw("'a&b.obj'", 0);
    assert_string_equal(query("//*[@class=\"name\"]"), "Material </text><script>&\\u0001ÿ");
    assert_string_equal(query("//*[@class=\"title\"]"), "a&b.obj");
    assert_int_equal(run("grep -Ei '[\" >M-](nan|inf)' uv.svg")->status, 1);
}

TEST(the_sheet_says_what_it_leaves_out) {
    FILE *out = fopen("many.obj", "w");
    fputs("vt 0 0\nvt 1 0\nvt 0 1\n", out);
    /* Only the last material has a finding: a stack of two. */
    for (int i = 1; i <= 31; i++) {
        fprintf(out, "usemtl m%d\nv 0 0 %d\nv 1 0 %d\nv 0 1 %d\nf -3/1 -2/2 -1/3\n",
                i < 30 ? i : 30, i, i, i);
    }
    fclose(out);
    put_text("bare.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    draw("many.obj", 0);
    assert_contains(query("//*[@class=\"summary\"]"), "24 of 30 UV layouts");
    assert_string_equal(query("//*[@class=\"name\"]"), "Material m30");
    draw("bare.obj", 1);
    assert_string_equal(query("//*[@class=\"summary\"]"), "No UV layouts were checked.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(groups_stand_side_by_side_with_the_worst_first),
        cmocka_unit_test(a_dense_layout_is_sampled_and_stays_small),
        cmocka_unit_test(names_stay_text_and_huge_uvs_stay_finite),
        cmocka_unit_test(the_sheet_says_what_it_leaves_out)};
    return RUN_IN_FOLDER(tests);
}
