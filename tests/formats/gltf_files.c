/* Containers, text encodings and buffers. */
#include "tests/formats/gltf_fixture.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* A triangle of nine unsigned bytes; "abcdefghi" is 97 to 105. */
#define BYTE_TRIANGLE(buffer_members)                                              \
    "{" ASSET "," TRIANGLE_MESH ",'bufferViews':[{'buffer':0,'byteLength':9}],"    \
    "'accessors':[{'bufferView':0,'type':'VEC3','componentType':5121,'count':3}]," \
    "'buffers':[{" buffer_members "'byteLength':9}]}"

static void assert_letters(const char *path) {
    assert_corner_positions(load(path)->scene.meshes,
                            NUMBERS(97, 98, 99, 100, 101, 102, 103, 104, 105));
}

static const char *put_with_uri(const char *path, const char *uri) {
    char json[1024];
    snprintf(json, sizeof json, BYTE_TRIANGLE("'uri':'%s',"), uri);
    put_json(path, json);
    return path;
}

typedef struct glb {
    uint8_t bytes[1024];
    size_t size;
} glb;

static void set_size(uint8_t *at, size_t size) {
    at[0] = (uint8_t)size;
    at[1] = (uint8_t)(size >> 8);
}

static void add_chunk(glb *file, const char type[4], const char *content, uint8_t padding) {
    size_t length = strlen(content), padded = length / 4 * 4 + 4;
    uint8_t *chunk = file->bytes + file->size;
    set_size(chunk, padded);
    memcpy(chunk + 4, type, 4);
    for (size_t i = 0; i < padded; i++) {
        chunk[8 + i] = i >= length ? padding : content[i] == '\'' ? '"' : (uint8_t)content[i];
    }
    file->size += 8 + padded;
    set_size(file->bytes + 8, file->size);
}

static glb make_glb(uint8_t json_padding) {
    glb file = {"glTF\2", 12};
    add_chunk(&file, "JSON", BYTE_TRIANGLE(""), json_padding);
    add_chunk(&file, "BIN", "abcdefghi", 0);
    return file;
}

TEST(reads_a_glb_whatever_its_name) {
    glb file = make_glb(' ');
    add_chunk(&file, "MORE", "ignored", 0);
    const char *paths[] = {"a.glb", "a.gltf", "a.obj", "a.vrm"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        put_bytes(paths[i], file.bytes, file.size);
        assert_letters(paths[i]);
    }
}

TEST(accepts_json_padded_with_zeros) {
    glb file = make_glb(0);
    put_bytes("a.glb", file.bytes, file.size);
    assert_letters("a.glb");
}

TEST(refuses_a_glb_cut_anywhere) {
    glb file = make_glb(' ');
    for (size_t size = 0; size < file.size; size++) {
        put_bytes("a.glb", file.bytes, size);
        assert_unreadable("a.glb", size == 0  ? "empty"
                                   : size < 4 ? "not a glTF file"
                                              : "truncated");
        glb relabelled = file;
        set_size(relabelled.bytes + 8, size);
        put_bytes("a.glb", relabelled.bytes, size);
        assert_unreadable("a.glb", "");
    }
}

TEST(refuses_a_glb_of_another_form) {
    glb file = {"glTF\2", 12};
    add_chunk(&file, "BIN", "abc", 0);
    put_bytes("a.glb", file.bytes, file.size);
    assert_unreadable("a.glb", "first chunk is not JSON");
    file.bytes[4] = 1;
    put_bytes("a.glb", file.bytes, file.size);
    assert_unreadable("a.glb", "GLB version 1 is not supported");
}

TEST(refuses_what_is_not_gltf_2) {
    const bad_input inputs[] = {
        {"<html>", "not a glTF file"},
        {"[]", "not a glTF file"},
        {"{\n'asset':", "line 2, column 8: invalid JSON"},
        {"{}", "asset: no version"},
        {"{'asset':{'version':'1.0'},'meshes':{}}", "glTF 1.0 is not supported"},
        {"{'asset':{'version':'2.1','minVersion':'2.1'}}", "glTF 2.1 is not supported"}};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        put_json(GLTF_PATH, inputs[i].text);
        assert_unreadable(GLTF_PATH, inputs[i].fragment);
    }
}

TEST(accepts_a_byte_order_mark_latin_1_and_huge_integers) {
    put_json(GLTF_PATH, "\xef\xbb\xbf{" ASSET ",'extras':123456789012345678901234567890,"
                        "'materials':[{'name':'caf\xe9 \xc3\xbc'},{},{'name':null}]}");
    const ov2_model *loaded = load(GLTF_PATH);
    assert_string_equal(loaded->names.materials[0], "caf\xc3\xa9 \xc3\xbc");
    assert_null(loaded->names.materials[1]);
    assert_null(loaded->names.materials[2]);
}

TEST(reads_data_uris) {
    assert_letters(put_with_uri(GLTF_PATH, "data:application/gltf-buffer;base64,YWJjZGVmZ2hp"));
    assert_letters(put_with_uri(GLTF_PATH, "data:;base64,YWJjZGVmZ2hpag=%3D"));
    assert_letters(put_with_uri(GLTF_PATH, " data:;base64,YWJj\\r\\nZGVm\\tZ2hp\\n "));
    assert_letters(put_with_uri(GLTF_PATH, "data:,abc%64efghi"));
    assert_unreadable(put_with_uri(GLTF_PATH, "data:;base64,YWJj*GVmZ2hp"), "not valid base64");
    assert_unreadable(put_with_uri(GLTF_PATH, "data:"),
                      "buffers[0].uri: the data URI has no comma");
    assert_unreadable(put_with_uri(GLTF_PATH, "data:;base64,YWJj"), "buffers[0]: truncated");
}

TEST(reads_files_under_its_folder) {
    put_folder("a");
    put_folder("a/my data");
    put_text("a/my data/100%.bin", "abcdefghi");
    assert_letters(put_with_uri("a/m.gltf", "my%20data/100%25.bin"));
    assert_letters(put_with_uri("a/m.gltf", "./my data/../my data\\\\100%.bin"));
    assert_unreadable(put_with_uri("a/m.gltf", "gone.bin"),
                      "buffers[0].uri: \"gone.bin\": cannot open: No such file");
    assert_unreadable(put_with_uri("a/m.gltf", "my data"), "not a regular file");
}

TEST(refuses_buffers_outside_its_folder) {
    put_folder("b");
    put_text("b.bin", "abcdefghi");
    assert_int_equal(symlink("../b.bin", "b/link.bin"), 0);
    const char *uris[] = {"../b.bin",
                          "%2e%2E%2fb.bin",
                          "..\\\\b.bin",
                          "./x/../../b.bin",
                          "/b.bin",
                          "C:/b.bin",
                          "https://example.invalid/b.bin",
                          "file:b.bin",
                          "link.bin%00x",
                          "link.bin"};
    for (size_t i = 0; i < COUNT_OF(uris); i++) {
        assert_unreadable(put_with_uri("b/m.gltf", uris[i]), "under the glTF's own folder");
    }
}

TEST(a_linked_gltf_may_link_to_its_buffer) {
    put_folder("store");
    put_folder("links");
    put_text("store/m.bin", "abcdefghi");
    put_with_uri("store/m.gltf", "m.bin");
    assert_int_equal(symlink("../store/m.gltf", "links/m.gltf"), 0);
    assert_int_equal(symlink("../store/m.bin", "links/m.bin"), 0);
    assert_letters("links/m.gltf");
}

TEST(opens_no_image_and_no_unused_buffer) {
    begin_gltf();
    const ov2_model *loaded =
        load_gltf(TRIANGLE_MESH ",'images':[{'uri':'gone.png'}],'buffers':[{'uri':'model.bin',"
                                "'byteLength':36},{'uri':'gone.bin','byteLength':4}]");
    assert_int_equal(loaded->scene.meshes[0].face_count, 1);
}

TEST(buffers_may_share_a_file) {
    begin_gltf();
    add_accessor("SCALAR", UINT8, NUMBERS(2, 1, 0));
    const ov2_model *loaded = load_gltf(
        "'buffers':[{'uri':'model.bin','byteLength':36},{'uri':'./model.bin','byteLength':39}],"
        "'bufferViews':[{'buffer':0,'byteLength':36},{'buffer':1,'byteOffset':36,'byteLength':3}]"
        "," MESH("{'attributes':{'POSITION':0},'indices':1}"));
    assert_indices(loaded->scene.meshes[0].indices, NUMBERS(2, 1, 0));
}

TEST(an_escape_that_is_no_character_is_replaced) {
    put_json(GLTF_PATH, "{" ASSET ",'materials':[{'name':'a\\u0000 \\uD83D\\uDE00 \\ud83d \\ude00 "
                        "\\\\u0000'}]}");
    assert_string_equal(load(GLTF_PATH)->names.materials[0], "a\ufffd 😀 \ufffd \ufffd \\u0000");
}

/* RFC 3986, section 5.2.4. */
TEST(dot_segments_go_by_the_text_alone) {
    put_folder("c");
    put_text("c/c.bin", "abcdefghi");
    assert_letters(put_with_uri("c/m.gltf", "absent/../c.bin"));
    assert_letters(put_with_uri("c/m.gltf", "./x/./y\\\\..\\\\%2e%2e/c.bin"));
    assert_unreadable(put_with_uri("c/m.gltf", "x/../../c.bin"), "own folder");
    assert_unreadable(put_with_uri("c/m.gltf", "../../c.bin"), "own folder");
    assert_unreadable(put_with_uri("c/m.gltf", "/x/../c.bin"), "own folder");
}

static void assert_fails_at(const glb *file, size_t byte, const char *cause) {
    char expected[100];
    snprintf(expected, sizeof expected, "byte %zu: %s", byte, cause);
    put_bytes("a.glb", file->bytes, file->size);
    assert_unreadable("a.glb", expected);
}

TEST(every_chunk_must_be_whole_and_in_its_place) {
    const glb sound = make_glb(' ');
    glb file = sound;
    add_chunk(&file, "JSON", "{}", ' ');
    assert_fails_at(&file, sound.size, "only a GLB's first chunk may be JSON");
    file = sound;
    add_chunk(&file, "BIN", "abc", 0);
    assert_fails_at(&file, sound.size, "only a GLB's second chunk may be BIN");
    file = sound;
    add_chunk(&file, "MORE", "abc", 0);
    set_size(file.bytes + sound.size, 8);
    assert_fails_at(&file, sound.size, "the GLB is truncated");
    set_size(file.bytes + 8, 0);
    assert_fails_at(&file, 8, "the GLB's length, 0, is less");
}

/* The binary chunk is last: 8 bytes of header, 9 of data and 3 of padding. */
TEST(a_glb_may_leave_padding_uncounted_or_have_bytes_after_it) {
    glb file = make_glb(' ');
    set_size(file.bytes + file.size - 20, 9);
    put_bytes("a.glb", file.bytes, file.size + 50);
    assert_letters("a.glb");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_a_glb_whatever_its_name),
        cmocka_unit_test(accepts_json_padded_with_zeros),
        cmocka_unit_test(refuses_a_glb_cut_anywhere),
        cmocka_unit_test(refuses_a_glb_of_another_form),
        cmocka_unit_test(refuses_what_is_not_gltf_2),
        cmocka_unit_test(accepts_a_byte_order_mark_latin_1_and_huge_integers),
        cmocka_unit_test(reads_data_uris),
        cmocka_unit_test(reads_files_under_its_folder),
        cmocka_unit_test(refuses_buffers_outside_its_folder),
        cmocka_unit_test(a_linked_gltf_may_link_to_its_buffer),
        cmocka_unit_test(opens_no_image_and_no_unused_buffer),
        cmocka_unit_test(buffers_may_share_a_file),
        cmocka_unit_test(an_escape_that_is_no_character_is_replaced),
        cmocka_unit_test(dot_segments_go_by_the_text_alone),
        cmocka_unit_test(every_chunk_must_be_whole_and_in_its_place),
        cmocka_unit_test(a_glb_may_leave_padding_uncounted_or_have_bytes_after_it),
    };
    return RUN_IN_FOLDER(tests);
}
