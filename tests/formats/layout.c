/* Tables in each dialect, read and then written with shapes moved by hand. */
#include "formats/csv/layout.h"

#include "formats/csv/local_number.h"
#include "tests/formats/fixture.h"

#include <stdlib.h>
#include <string.h>

static layout shapes;
static read_error error;

static bool parse_bytes(const char *bytes, size_t size, char mark) {
    file_data data = {calloc(size + 1, 1), size};
    memcpy(data.bytes, bytes, size);
    layout_free(&shapes);
    return layout_parse(data, mark, &shapes, &error);
}

static const layout_item *parse(const char *text, char mark) {
    if (!parse_bytes(text, strlen(text), mark)) {
        fail_msg("%s, in %s", error.message, text);
    }
    return shapes.items;
}

static void assert_written(const char *expected, size_t size) {
    output out = {0};
    layout_write(&out, &shapes);
    file_data data = {out_gathered(&out), out.held.count};
    assert_string_equal(data.bytes, expected);
    assert_int_equal(data.size, size);
    assert_memory_equal(data.bytes, expected, size);
    free(data.bytes);
}

/* Each has one box, 4 by 3 at (1.5, -2), which then moves to (-0.25, 7). */
TEST(each_dialect_is_answered_in_kind) {
    static const char *const tables[][2] = {
        {"x,y,width,height\n1.5,-2,4,3\n", "x,y,width,height\n-0.25,7,4,3\n"},
        {"\xef\xbb\xbfx,y,width,height\r\n1.50,-2,4.0,3",
         "\xef\xbb\xbfx,y,width,height\r\n-0.25,7,4.0,3"},
        {"Height;Y;X;WIDTH\r3;-2;1,5;4\r", "Height;Y;X;WIDTH\r3;7;-0,25;4\r"},
        {"x;y;width;height\n1.5;-2;4;3\n", "x;y;width;height\n-0.25;7;4;3\n"},
        {"a,b\tx\ty\twidth\theight\n\t1,5\t-2\t4\t3\n",
         "a,b\tx\ty\twidth\theight\n\t-0,25\t7\t4\t3\n"},
        {"sep=:\nx:y:width:height\n1.5:-2:4:3\n", "sep=:\nx:y:width:height\n-0.25:7:4:3\n"},
        {"\"Map\" of x, 5\"\n\n x , y\xc2\xa0,width,height\n,,,\n 1.5 , \"-2\" ,4,3\n \n",
         "\"Map\" of x, 5\"\n\n x , y\xc2\xa0,width,height\n,,,\n -0.25 , \"7\" ,4,3\n \n"},
        {"id,x,y,width,height\n\"a,\"\"b\"\"\r\n\xe9\",15e-1,\xe2\x88\x92"
         "2,4,3\n",
         "id,x,y,width,height\n\"a,\"\"b\"\"\r\n\xe9\",-0.25,7,4,3\n"},
        {"x,y,width,height\n\"1,5\",-2,4,3,\n", "x,y,width,height\n\"-0,25\",7,4,3,\n"},
        {"x,y,width,height,\n1.5,-2,4,3\n", "x,y,width,height,\n-0.25,7,4,3\n"}};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        const layout_item *item = parse(tables[i][0], 0);
        assert_int_equal(shapes.count, 1);
        ov2_vec2 size = item->figure.shape.as.box.size;
        assert_numbers((double[]){item->home.x, item->home.y, size.x, size.y},
                       NUMBERS(1.5, -2, 4, 3));
        assert_written(tables[i][0], strlen(tables[i][0]));
        shapes.items[0].position = (ov2_vec2){-0.25, 7};
        assert_written(tables[i][1], strlen(tables[i][1]));
    }
}

/* In the pattern, ^ is the byte order mark, [] a surrogate pair and ] alone a broken one. */
static size_t widen(const char *pattern, bool big_endian, char *out) {
    size_t size = 0;
    for (; *pattern; pattern++, size += 2) {
        int unit = *pattern == '^'   ? 0xfeff
                   : *pattern == '[' ? 0xd83d
                   : *pattern == ']' ? 0xde00
                                     : (uint8_t)*pattern;
        out[size + !big_endian] = (char)(unit >> 8);
        out[size + big_endian] = (char)unit;
    }
    out[size] = '\0';
    return size;
}

TEST(utf16_comes_back_as_utf16) {
    for (int i = 0; i < 4; i++) {
        char bytes[128];
        int unmarked = i / 2;
        size_t size =
            widen(&"^id\tx\ty\twidth\theight\r\n\xe9[]]\t1\t2\t3\t4\r\n"[unmarked], i % 2, bytes);
        assert_true(parse_bytes(bytes, size, 0));
        shapes.items[0].position = (ov2_vec2){10.5, -3};
        size = widen(&"^id\tx\ty\twidth\theight\r\n\xe9[]]\t10.5\t-3\t3\t4\r\n"[unmarked], i % 2,
                     bytes);
        assert_written(bytes, size);
    }
}

TEST(a_new_number_is_quoted_or_padded_to_read_back) {
    parse("x,y,width,height\n1,2.0e0,3,4\n", '.');
    shapes.items[0].position.x = 1.234;
    static const char plain[] = "x,y,width,height\n1.234,2.0e0,3,4\n";
    assert_written(plain, strlen(plain));
    parse("x,y,width,height\n1,2,3,4\n", ',');
    shapes.items[0].position.x = 1.234;
    static const char local[] = "x,y,width,height\n\"1,2340\",2,3,4\n";
    assert_written(local, strlen(local));
}

TEST(the_table_or_the_user_settles_thousands) {
    assert_true(parse("x,y,width,height\n1.234,0,1,1\n", 0)->home.x == 1.234);
    assert_true(parse("x;y;width;height\n1,234;0;1;1,5\n", 0)->home.x == 1.234);
    assert_true(parse("x;y;width;height\n1.234,5;0;1;1\n", 0)->home.x == 1234.5);
    assert_true(parse("x;y;width;height\n-1 234;0;1;1\n", 0)->home.x == -1234);
    assert_true(parse("x;y;width;height\n1.234;0;1;1\n", ',')->home.x == 1234);
    assert_true(parse("x;y;width;height\n1.234;0;1;1\n", '.')->home.x == 1.234);
    static const char *const broken[] = {"1,23.5", "1234,567", "0,123", "1,2345", "1 2", "1.2.3"};
    for (size_t i = 0; i < COUNT_OF(broken); i++) {
        double value;
        assert_false(local_number_parse(broken[i], '.', &value));
    }
}

TEST(empty_cells_are_defaults_and_a_shape_wins_over_a_size) {
    const layout_item *items = parse("label,x,y,width,height,shape,angle,pinned,weight,Name\n"
                                     "l,0,0,2,3,,,,,\"two\nlines\"\n"
                                     "l,0,0,2,3,CIRCLE (0 0 1),30,TRUE,2.5,\"a \"\"b\"\"\"\n"
                                     "l,0,0,,,CIRCLE\u00a0(0\u00a00 1),,False,,\n"
                                     "l,0,0,2,3,,,1.0,,\n",
                                     0);
    assert_int_equal(items[0].figure.shape.kind, OV2_BOX);
    assert_true(items[0].degrees == 0 && items[0].weight == 1 && !items[0].pinned);
    assert_int_equal(items[1].figure.shape.kind, OV2_CIRCLE);
    assert_true(items[1].degrees == 30 && items[1].weight == 2.5 && items[1].pinned);
    assert_string_equal(items[1].name, "a \"b\"");
    assert_int_equal(items[1].line, 4);
    assert_true(!items[2].pinned && items[3].pinned);
}

#define BOXES "x,y,width,height\n"

TEST(errors_give_the_line_column_and_cause) {
    static const bad_input cases[] = {
        {" \n", "the file is empty"},
        {"PK\3\4", "save the sheet as CSV"},
        {"left,top\n1,2\n", "no header row has the columns x and y; the file starts \"left,top\""},
        {"title\nx;top\n", "line 2: the header has no column y"},
        {"x,y,width\n", "line 1: the header has no column height"},
        {"x,y,width,height,X\n", "line 1: columns 1 and 5 are both called x"},
        {BOXES "1,2,3\n", "line 2: 3 cells, but the header on line 1 has 4"},
        {BOXES "1,5,2,3,4\n", "line 2: 5 cells, but the header on line 1 has 4; a cell with a"},
        {"x,y,width,height,note\n1,2,3,4,\n1,5,2,3,4,\n", "line 3: 6 cells"},
        {BOXES "\n1,\"2,3,4\n", "line 3, column 2: a quote is never closed"},
        {BOXES "1,\"2\"0,3,4\n", "line 2, column 2: text follows the closing quote"},
        {BOXES "1,,3,4\n", "line 2, column y: the cell is empty"},
        {BOXES "1px,2,3,4\n", "line 2, column x: \"1px\" is not a finite number"},
        {BOXES "1e999,2,3,4\n", "is not a finite number"},
        {BOXES "1,2,3,0\n", "line 2, column height: \"0\" must be more than 0"},
        {BOXES "\"1,234\",2,3,4.5\n", "column x: \"1,234\" may be a decimal or thousands"},
        {"x;y;width;height\n1,234;2;3;4\n", "--decimal point or --decimal comma"},
        {"x;y;width;height\n1.234;2;3;4,5\n", "may be a decimal or thousands"},
        {"x;y;width;height\n1,5;2;3;4\n1;2.5;3;4\n",
         "line 3, column y: \"2.5\" has a decimal point, but line 2 has a decimal comma"},
        {"x,y,width,height,weight\n1,2,3,4,-1\n", "column weight: \"-1\" must be more than 0"},
        {"x,y,width,height,pinned\n1,2,3,4,2\n", "column pinned: \"2\" is not 0, 1, TRUE or"},
        {"x,y,shape\n1,2,\n", "line 2, column shape: the cell is empty"},
        {"x,y,shape\n1,2,STAR\n", "line 2, column shape: character 1"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(parse_bytes(cases[i].text, strlen(cases[i].text), 0));
        if (!strstr(error.message, cases[i].fragment)) {
            fail_msg("\"%s\" is not in \"%s\"", cases[i].fragment, error.message);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_dialect_is_answered_in_kind),
        cmocka_unit_test(utf16_comes_back_as_utf16),
        cmocka_unit_test(a_new_number_is_quoted_or_padded_to_read_back),
        cmocka_unit_test(the_table_or_the_user_settles_thousands),
        cmocka_unit_test(empty_cells_are_defaults_and_a_shape_wins_over_a_size),
        cmocka_unit_test(errors_give_the_line_column_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
