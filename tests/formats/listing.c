/* The files that a model names. None of these models could be read. */
#include "tests/formats/gltf_fixture.h"

#include <stdio.h>
#include <string.h>

static char listed[16384];

static void note_path(void *user, const char *path) {
    (void)user;
    snprintf(strchr(listed, '\0'), sizeof listed - strlen(listed), "%s\n", path);
}

static void list_files(const char *path) {
    snprintf(listed, sizeof listed, "\n");
    assert_int_equal(ov2_model_list_files(path, NULL, note_path, NULL, NULL), OV2_OK);
}

static void assert_listed(const char *path) {
    char line[256];
    snprintf(line, sizeof line, "\n%s\n", path);
    if (!strstr(listed, line)) {
        fail_msg("%s is not among:%s", path, listed);
    }
}

TEST(gltf_uris_are_decoded_and_start_from_the_models_folder) {
    put_folder("kit");
    put_json("kit/a.gltf",
             "{'buffers':[{'uri' :\n 'old%20lamp.bin'},{'uri':'data:;base64,AAAA'},"
             "{'uri':5}],'images':[{'name':'uri',"
             "'uri':'maps\\/caf\\u00e9.png'},{'uri':'../up.png'},{'uri':'/abs/b.png'},"
             "{'uri':'cut");
    list_files("kit/a.gltf");
    assert_listed("kit/old lamp.bin");
    assert_listed("kit/maps/caf\xc3\xa9.png");
    assert_listed("kit/caf\xc3\xa9.png");
    assert_listed("kit/../up.png");
    assert_listed("/abs/b.png");
    assert_null(strstr(listed, "AAAA"));
    put_utf16("wide.gltf", "{\"buffers\":[{\"uri\":\"wide.bin\"}]");
    list_files("wide.gltf");
    assert_listed("wide.bin");
}

TEST(only_the_json_of_a_glb_is_searched_whatever_its_name) {
    static const char glb[] = "glTF\2\0\0\0\xff\0\0\0\x10\0\0\0JSON{\"uri\":\"a.png\"} "
                              "\x10\0\0\0BIN\0{\"uri\":\"b.png\"} ";
    put_bytes("a.vrm", glb, sizeof glb - 1);
    list_files("a.vrm");
    assert_listed("a.png");
    assert_null(strstr(listed, "b.png"));
}

TEST(an_obj_names_libraries_and_they_name_images) {
    put_folder("lib");
    put_text("a.obj", "f 1 2\r\nmtllib lib\\a.mtl\r\nv x\r\n  mtllib absent.mtl\r\n");
    put_text("lib/a.mtl", "newmtl unused\n\tmap_Kd -s 2 2 1 old wall.png\nbump -bm 2 C:\\b.tga\n");
    list_files("a.obj");
    assert_listed("lib/a.mtl");
    assert_listed("absent.mtl");
    assert_listed("lib/old wall.png");
    assert_listed("b.tga");
}

TEST(dae_fbx_and_ply_name_images) {
    put_text("a.dae", "<image><init_from>\n file://a%20&amp;b.png </init_from></image><image>"
                      "<init_from><ref><![CDATA[c.png]]></ref></init_from>");
    list_files("a.dae");
    assert_listed("a &b.png");
    assert_listed("c.png");
    put_text("a.fbx",
             "Texture: {\n\tFileName: \"D:/d.png\"\n\tRelativeFilename: \"maps\\e.png\"\n");
    list_files("a.fbx");
    assert_listed("d.png");
    assert_listed("maps/e.png");
    static const char binary[] = "Kaydara FBX Binary  \0\x1a\0\x10RelativeFilenameS\5\0\0\0f.png"
                                 "\10FileNameS\xff\0\0\0g.png";
    put_bytes("a.fbx", binary, sizeof binary - 1);
    list_files("a.fbx");
    assert_listed("f.png");
    assert_null(strstr(listed, "g.png"));
    put_text("a.ply", "ply\r\ncomment TextureFile my scan.jpg\r\n");
    list_files("a.ply");
    assert_listed("my scan.jpg");
}

TEST(other_files_name_nothing_and_an_absent_one_is_an_error) {
    const char *const paths[] = {"empty.gltf", "empty.obj", "empty.fbx", "empty.stl", "empty.txt"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        put_text(paths[i], "");
        list_files(paths[i]);
        assert_string_equal(listed, "\n");
    }
    assert_int_equal(ov2_model_list_files("absent.obj", NULL, note_path, NULL, NULL),
                     OV2_ERROR_FILE);
    assert_int_equal(ov2_model_list_files("empty.obj", NULL, NULL, NULL, NULL), OV2_ERROR_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gltf_uris_are_decoded_and_start_from_the_models_folder),
        cmocka_unit_test(only_the_json_of_a_glb_is_searched_whatever_its_name),
        cmocka_unit_test(an_obj_names_libraries_and_they_name_images),
        cmocka_unit_test(dae_fbx_and_ply_name_images),
        cmocka_unit_test(other_files_name_nothing_and_an_absent_one_is_an_error),
    };
    return RUN_IN_FOLDER(tests);
}
