#include "tests/formats/fixture.h"

#include <stdio.h>
#include <string.h>

#define ASCII "ply\nformat ascii 1.0\n"
#define XYZ "property float x\nproperty float y\nproperty float z\n"
#define CORNERS "property list uchar int vertex_indices\n"
#define TRIANGLE(more, face)                                       \
    ASCII "element vertex 3\n" XYZ "element face 1\n" CORNERS more \
          "end_header\n0 0 0\n1 0 0\n0 1 0\n" face

static const ov2_model *load_text(const char *text) {
    put_text("a.ply", text);
    return load("a.ply");
}

TEST(reads_ngons_and_vertex_uvs_among_other_properties) {
    const ov2_model *loaded = load_text(
        ASCII "Created by an old exporter\ncomment end_header\nelement face 1\nproperty uchar "
              "red\n" CORNERS
              "element nothing 4000000000\nelement edge 1\nproperty list uchar int x\n"
              "element vertex 4\nproperty float t\nproperty float nx\n" XYZ
              "property float s\nend_header\n"
              "9 4 3 2 1 0\n2 7 7\n0 nan 0 0 0 0\n0 0 1 0 0 .5\n.1 0 1 1 0 .5\n.1 0 0 1 2 0\n");
    const ov2_mesh *mesh = &loaded->scene.meshes[0];
    assert_corner_positions(mesh, NUMBERS(0, 1, 2, 1, 1, 0, 1, 0, 0, 0, 0, 0));
    assert_corner_uvs(mesh, 0, NUMBERS(0, .1, .5, .1, .5, 0, 0, 0));
    assert_placed(load_in_units("a.ply", 0.5), 0, 3, 0, 0.5, 1);
}

TEST(reads_corner_uvs_and_their_textures) {
    const ov2_model *loaded = load_text(
        ASCII "comment TextureFile a.png\ncomment TextureFile b c.png\nelement vertex 3\n" XYZ
              "element face 2\n" CORNERS
              "property list uchar float texcoord\nproperty int texnumber\n"
              "end_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2 0 -1\n3 2 1 0 6 1 2 3 4 5 6 1\n");
    assert_corner_uvs(&loaded->scene.meshes[0], 0, NUMBERS(NAN, NAN, NAN, 1, 2, 3, 4, 5, 6));
    assert_indices(loaded->scene.meshes[0].face_materials, NUMBERS(OV2_NONE, 1));
    assert_string_equal(loaded->names.materials[1], "b c.png");
}

/* The vertex (10, -2, 1.5) with U 0.25 and V 65534, and a face; its first byte is a line feed. */
static void put_binary(bool is_big, const char *line_end, size_t missing) {
    static const struct {
        size_t size;
        uint64_t bits;
    } values[] = {{1, 10},         {2, 0xfffe}, {8, 0x3ff8000000000000},
                  {4, 0x3e800000}, {2, 0xfffe}, {4, 3},
                  {2, 0},          {2, 0},      {2, 0}};
    char bytes[512];
    char *end =
        bytes +
        snprintf(bytes, sizeof bytes,
                 "ply%sformat binary_%s_endian 1.0\nelement vertex 1\nproperty uchar x\n"
                 "property int16 y\nproperty double z\nproperty float32 u\nproperty ushort v\n"
                 "element face 1\nproperty list uint short vertex_index\nend_header%s",
                 line_end, is_big ? "big" : "little", line_end);
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        for (size_t j = 0; j < values[i].size; j++) {
            *end++ = (char)(values[i].bits >> 8 * (is_big ? values[i].size - 1 - j : j));
        }
    }
    put_bytes("a.ply", bytes, (size_t)(end - bytes) - missing);
}

TEST(reads_both_byte_orders_after_any_line_end) {
    const char *line_ends[] = {"\n", "\r\n", "\r"};
    for (size_t i = 0; i < 6; i++) {
        put_binary(i % 2, line_ends[i / 2], 0);
        const ov2_model *loaded = load("a.ply");
        assert_placed(loaded, 0, 0, 10, -2, 1.5);
        assert_corner_uvs(&loaded->scene.meshes[0], 0, NUMBERS(.25, 65534, .25, 65534, .25, 65534));
    }
    put_binary(true, "\n", 1);
    assert_unreadable("a.ply", "face 0: the file ends too soon");
}

TEST(a_point_cloud_has_no_faces) {
    assert_int_equal(
        load_text(ASCII "element vertex 1\n" XYZ "end_header\n1 2 3")->scene.mesh_count, 0);
}

TEST(refuses_broken_files) {
    const bad_input inputs[] = {
        {"solid", "not a PLY file"},
        {"ply\nformat binary 1.0\n", "line 2: expected ascii, binary_little_endian"},
        {ASCII, "end_header, but the file ends"},
        {ASCII "property float x\n", "line 3: a property comes before any element"},
        {ASCII "element vertex -1\n", "the count is not a whole number"},
        {ASCII "element vertex 1\nproperty half x\n", "expected a number type, not \"half\""},
        {ASCII "element vertex 1\npropperty float x\n", "line 4: expected element, property"},
        {ASCII "element vertex 1\nproperty float x\nend_header\n0", "no x, y or z"},
        {ASCII "element vertex 0\nelement vertex 0\n", "declared twice"},
        {ASCII "element face 1\nend_header\n", "no vertex_indices"},
        {ASCII "element face 1\nproperty int vertex_indices\n", "must be a list"},
        {ASCII "element tristrips 1\n", "triangle strips"},
        {ASCII "element vertex 4000000000\n" XYZ "end_header\n0 0 0", "vertex 1: the file ends"},
        {TRIANGLE("", "3 0 1 3"), "line 13, face 0: vertex 3 does not exist; the file has 3"},
        {TRIANGLE("", "3 0 1 -1"), "vertex -1 does not exist"},
        {TRIANGLE("", "3 0 1 1.5"), "vertex 1.5 does not exist"},
        {TRIANGLE("", "2 0 1"), "at least three corners"},
        {TRIANGLE("", "-3 0 1 2"), "the length of a list"},
        {TRIANGLE("", "3 0 1 2\n3 0 1 2"), "more data than the header declares"},
        {TRIANGLE("property list uchar float texcoord\n", "3 0 1 2 2 0 0"),
         "two numbers for each"}};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        put_text("a.ply", inputs[i].text);
        assert_unreadable("a.ply", inputs[i].fragment);
    }
}

TEST(reads_utf16) {
    put_utf16("a.ply", TRIANGLE("", "3 2 1 0"));
    assert_corner_positions(load("a.ply")->scene.meshes, NUMBERS(0, 1, 0, 1, 0, 0, 0, 0, 0));
}

/* The linear values are by sRGB's formula. */
TEST(normals_and_colours_are_read_but_cannot_refuse_the_file) {
    const ov2_mesh *mesh =
        load_text(ASCII "element vertex 3\n" XYZ "property float nx\nproperty float ny\n"
                        "property float nz\nproperty uchar red\nproperty uchar green\n"
                        "property uchar blue\nproperty uchar alpha\nelement face 1\n" CORNERS
                        "end_header\n0 0 0 0 0 1 255 51 0 9\n1 0 0 -nan 0 0 0 0 255 9\n"
                        "0 1 0 0 -1 0 x 0 0 9\n3 0 1 2\n")
            ->scene.meshes;
    assert_corner_attribute(mesh, &mesh->normals, NUMBERS(0, 0, 1, UNKNOWN_VECTOR, 0, -1, 0));
    assert_corner_attribute(mesh, &mesh->colours,
                            NUMBERS(1, 0.0331048, 0, 0, 0, 1, UNKNOWN_VECTOR));
    mesh = load_text(TRIANGLE("property float red\nproperty float green\nproperty float blue\n",
                              "3 0 1 2 0.5 0 1\n"))
               ->scene.meshes;
    assert_corner_attribute(mesh, &mesh->colours,
                            NUMBERS(0.2140411, 0, 1, 0.2140411, 0, 1, 0.2140411, 0, 1));
    static const char binary[] =
        "ply\nformat binary_big_endian 1.0\nelement vertex 1\nproperty char x\nproperty char y\n"
        "property char z\nproperty ushort red\nproperty ushort green\nproperty ushort blue\n"
        "element face 1\nproperty list uchar uchar vertex_indices\nend_header\n"
        "\0\0\0\xff\xff\x33\x33\0\0\3\0\0\0";
    put_bytes("a.ply", binary, sizeof binary - 1);
    mesh = load("a.ply")->scene.meshes;
    assert_corner_attribute(mesh, &mesh->colours,
                            NUMBERS(1, 0.0331048, 0, 1, 0.0331048, 0, 1, 0.0331048, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_ngons_and_vertex_uvs_among_other_properties),
        cmocka_unit_test(reads_corner_uvs_and_their_textures),
        cmocka_unit_test(reads_both_byte_orders_after_any_line_end),
        cmocka_unit_test(a_point_cloud_has_no_faces),
        cmocka_unit_test(refuses_broken_files),
        cmocka_unit_test(reads_utf16),
        cmocka_unit_test(normals_and_colours_are_read_but_cannot_refuse_the_file),
    };
    return RUN_IN_FOLDER(tests);
}
