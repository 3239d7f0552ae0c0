/* FBX files that are cut short, damaged, or too much for their size. */
#include "tests/formats/fbx_encoder.h"
#include "tests/formats/fixture.h"

#include <stdlib.h>
#include <string.h>

#define TRIANGLE_WITH(vertices, rest)                                                \
    "Objects: {\nGeometry: 1, \"Geometry::A\", \"Mesh\" {\nVertices: " vertices "\n" \
    "PolygonVertexIndex: *3 { a: 0,1,-3 }\n" rest "}\nModel: 2, \"\", \"Mesh\"\n}\n" \
    "Connections: { C: \"OO\",2,0 C: \"OO\",1,2 }\n"
#define TRIANGLE TRIANGLE_WITH("*9 { a: 0.5,0,0,0,1,0,0,0,1 }", "")

static read_error error;

static ov2_status read_bytes(const char *bytes, size_t size, const ov2_model_options *options,
                             ov2_model **kept) {
    ov2_model *model;
    ov2_status status = ov2_model_read_memory("a.fbx", bytes, size, NULL, options, &model, &error);
    if (kept) {
        *kept = model;
    } else {
        ov2_model_free(model);
    }
    return status;
}

static void assert_refused(file_data file, const char *fragment) {
    assert_int_not_equal(read_bytes(file.bytes, file.size, NULL, NULL), OV2_OK);
    if (!strstr(error.message, fragment)) {
        fail_msg("got \"%s\"; expected \"%s\"", error.message, fragment);
    }
}

static file_data encoded(const char *text, deflater *deflate) {
    return encode_fbx(text, strlen(text), (fbx_encoding){7400, false, deflate});
}

/* What follows a key. */
static char *after(file_data file, const char *key) {
    char *at = file.bytes;
    while (memcmp(at, key, strlen(key)) != 0) {
        at++;
    }
    return at + strlen(key);
}

TEST(a_flaw_in_text_has_its_line) {
    const bad_input inputs[] = {
        {"solid cube\nendsolid\n", "line 1: this is not an FBX file"},
        {"A: 1\n}\n", "line 2: this } belongs to no key"},
        {"A: {\n}\n{", "line 3: this { belongs to no key"},
        {"A: {\r\n}\r\nstray\r\nB: 1", "line 3: expected a key and a colon, not stray"},
        {"A: 1 ; \"\rB: \"open\n", "line 2: a string has no closing quotation mark"},
        {"A: {\nB: {\n}\n", "line 1: A has no closing brace"},
        {"FBXHeaderExtension: { FBXVersion: 5800 }", "FBX version 5800 is too old"},
        {TRIANGLE_WITH("*9 { a: 0,0,0,\n0,1x,0 }", ""), "line 4: Vertices: 1x is not a number"},
        {TRIANGLE_WITH("*9 { a: 0,5,0,0, 0,1,5,0, 0,0,1,5 }", ""),
         "line 3: Vertices should have 9 numbers, and has 12; a decimal comma"},
        {TRIANGLE_WITH("*12 { a: 0,0,0, 1,0,0, 0,1,0 }", ""),
         "line 3: Vertices should have 12 numbers, and has 9"},
        {TRIANGLE_WITH("*9 { }", ""), "line 3: Vertices should have 9 numbers, and has 0"},
        {TRIANGLE_WITH("0,0,0,1", ""), "line 3: mesh \"A\": Vertices has 4 numbers, not a mul"},
        {TRIANGLE_WITH("0,0,0", ""), "line 4: mesh \"A\", face 0: vertex 1 does not exist"}};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        assert_refused((file_data){(char *)inputs[i].text, strlen(inputs[i].text)},
                       inputs[i].fragment);
    }
}

/* The header has 27 bytes, and a record 13 before its key. Objects is at 27, Geometry at 47 with 30
 * bytes of values, and Vertices at 98. */
TEST(a_flaw_in_a_binary_file_has_its_byte) {
    const struct {
        int at; /* from the type of the array */
        uint8_t byte;
        const char *fragment;
    } flaws[] = {{-20, 0xff, "byte 98: a record runs past the end of the one that holds it"},
                 {-13, 0xff, "byte 98: a record is too short for its key and values"},
                 {0, 'q', "byte 119: a value has the unknown type 113"},
                 {1, 10, "byte 111: Vertices: 72 bytes cannot hold its 10 numbers"},
                 {5, 2, "byte 111: Vertices has the unknown encoding 2"},
                 {9, 73, "byte 119: a value runs past the end of its record"}};
    for (size_t i = 0; i < COUNT_OF(flaws); i++) {
        file_data file = encoded(TRIANGLE, NULL);
        char *array = after(file, "Vertices");
        array[flaws[i].at] = (char)flaws[i].byte;
        assert_refused(file, flaws[i].fragment);
        free(file.bytes);
    }
}

TEST(a_record_with_no_children_need_not_say_where_it_ends) {
    file_data file = encoded(TRIANGLE, NULL);
    memset(after(file, "Vertices") - 21, 0, 4);
    assert_int_equal(read_bytes(file.bytes, file.size, NULL, NULL), OV2_OK);
    free(file.bytes);
}

/* One of the numbers is changed, so only the checksum can tell. */
TEST(damage_to_compressed_data_is_seen) {
    file_data file = encoded(TRIANGLE, deflate_as_stored);
    after(file, "Vertices")[30] ^= 1;
    assert_refused(file, "Vertices: its compressed data is damaged");
    free(file.bytes);
}

static file_data deflate_to_junk(const void *bytes, size_t size) {
    (void)bytes, (void)size;
    return (file_data){calloc(600000, 1), 600000};
}

/* 600 kB could inflate to 9 * 2^24 integers, but not to 10 * 2^24. The file may have 576 MB. */
TEST(an_array_is_not_inflated_past_the_allowance) {
    file_data file = encoded(TRIANGLE, deflate_to_junk);
    char *count = after(file, "PolygonVertexIndex") + 1;
    count[3] = 9;
    assert_refused(file, "too much geometry");
    assert_int_equal(error.status, OV2_ERROR_LIMIT);
    count[3] = 10;
    assert_refused(file, "600000 bytes cannot hold its 167772163 numbers");
    free(file.bytes);
}

static file_data take_text(output *out) {
    return (file_data){out->held.items, out->held.count};
}

TEST(records_and_nodes_nest_to_any_depth) {
    enum {
        DEPTH = 20000
    };
    output out = {0};
    for (int i = 0; i < 2 * DEPTH; i++) {
        out_format(&out, i < DEPTH ? "A: {" : "}");
    }
    out_format(&out, "Objects: {");
    for (int i = 1; i <= DEPTH; i++) {
        out_format(&out, "Model: %d\n", i);
    }
    out_format(&out, "} Connections: {");
    for (int i = 1; i <= DEPTH; i++) {
        out_format(&out, "C: \"OO\",%d,%d\n", i, i - 1);
    }
    out_format(&out, "}");
    ov2_model *model;
    assert_int_equal(read_bytes(out.held.items, out.held.count, NULL, &model), OV2_OK);
    assert_int_equal(model->names.nodes[DEPTH].parent, DEPTH - 1);
    ov2_model_free(model);
    free(out.held.items);
}

/* Three lists of 400 connections each ask for 64 million visits to one shape. */
static file_data make_much_work(void) {
    output out = {0};
    out_format(&out, "Objects: { Geometry: 1,\"\",\"Mesh\" { Vertices: 0,0,0 PolygonVertexIndex: "
                     "0,0,-1 } Model: 2 Deformer: 3,\"\",\"BlendShape\" Geometry: 5,\"\",\"Shape\" "
                     "Deformer: 4,\"\",\"BlendShapeChannel\" { DeformPercent: 1 } } Connections: { "
                     "C: \"OO\",1,2\n");
    for (int i = 0; i < 400; i++) {
        out_format(&out, "C: \"OO\",3,1 C: \"OO\",4,3 C: \"OO\",5,4\n");
    }
    out_format(&out, "}");
    return take_text(&out);
}

TEST(reuse_is_charged_to_the_allowance) {
    file_data file = make_much_work();
    assert_refused(file, "too much geometry");
    free(file.bytes);
}

static bool cancel_at_the_fifth(void *calls, double done) {
    assert_true(done >= 0 && done <= 1);
    return ++*(int *)calls < 5;
}

TEST(reading_can_be_cancelled) {
    file_data file = make_much_work();
    int calls = 0;
    const ov2_model_options options = {.size = sizeof options,
                                       .progress = {cancel_at_the_fifth, &calls}};
    assert_int_equal(read_bytes(file.bytes, file.size, &options, NULL), OV2_ERROR_CANCELLED);
    assert_int_equal(calls, 5);
    free(file.bytes);
}

/* Only what follows the connections may be lost: a line end, or the record that ends the file. */
static void cut_everywhere(file_data file, size_t spare) {
    assert_int_equal(read_bytes(file.bytes, file.size, NULL, NULL), OV2_OK);
    for (size_t size = 0; size < file.size - spare; size++) {
        if (read_bytes(file.bytes, size, NULL, NULL) != OV2_ERROR_FORMAT) {
            fail_msg("%zu bytes of %zu are not refused", size, file.size);
        }
    }
}

TEST(a_file_that_is_cut_short_is_refused) {
    const char *const paths[] = {PROJECT_DIR "/tests/data/fbx/every_part_6100.fbx",
                                 PROJECT_DIR "/tests/data/fbx/every_part_7400.fbx"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        file_data text;
        assert_true(file_read(paths[i], &text, &error));
        cut_everywhere(text, 1);
        file_data binary =
            encode_fbx(text.bytes, text.size, (fbx_encoding){.version = i ? 7400 : 6100});
        cut_everywhere(binary, 13);
        free(binary.bytes);
        free(text.bytes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flaw_in_text_has_its_line),
        cmocka_unit_test(a_flaw_in_a_binary_file_has_its_byte),
        cmocka_unit_test(a_record_with_no_children_need_not_say_where_it_ends),
        cmocka_unit_test(damage_to_compressed_data_is_seen),
        cmocka_unit_test(an_array_is_not_inflated_past_the_allowance),
        cmocka_unit_test(records_and_nodes_nest_to_any_depth),
        cmocka_unit_test(reuse_is_charged_to_the_allowance),
        cmocka_unit_test(reading_can_be_cancelled),
        cmocka_unit_test(a_file_that_is_cut_short_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
