#include "tests/formats/gltf_fixture.h"

#include <stdio.h>
#include <string.h>

TEST(the_extension_matches_in_any_case) {
    put_text("A.OBJ", "v 0 0 0\nf 1 1 1\n");
    assert_int_equal(load("A.OBJ")->scene.mesh_count, 1);
    put_json("A.glTF", "{" ASSET "}");
    assert_int_equal(load("A.glTF")->scene.mesh_count, 0);
}

TEST(models_are_known_by_their_extensions) {
    assert_true(ov2_is_model_name("a/b.GLB"));
    assert_true(ov2_is_model_name("b.obj"));
    assert_false(ov2_is_model_name("b.obj.meta"));
    assert_false(ov2_is_model_name("a.obj/b"));
}

TEST(other_formats_say_what_to_export) {
    put_text("a.blend", "BLENDER");
    assert_unreadable("a.blend", ".blend files are not supported; export glTF, FBX or OBJ");
    put_folder("v1.obj");
    put_text("v1.obj/model", "v 0 0 0\n");
    assert_unreadable("v1.obj/model", "no extension");
}

TEST(an_excerpt_ends_between_characters) {
    put_text("a.€€€€€€€€", "");
    assert_unreadable("a.€€€€€€€€", ".€€€€€€ files");
    put_text("a.obj", "v 0 0 x😀😀😀😀😀😀😀😀😀😀😀😀😀😀😀😀😀😀😀😀\nf 1 1 1\n");
    assert_unreadable("a.obj", "😀\"");

    read_error error;
    int room = (int)sizeof error.message - 1;
    read_fail(&error, "%*s€", room - 2, "");
    assert_int_equal(strlen(error.message), room - 2);
    read_fail(&error, "%*s€", room - 3, "");
    assert_int_equal(strlen(error.message), room);
}

TEST(a_folder_is_not_a_model) {
    put_folder("folder.gltf");
    assert_unreadable("folder.gltf", "this is a folder");
}

TEST(a_missing_file_is_not_called_unsupported) {
    assert_unreadable("absent.fbx", "cannot open: No such file");
}

TEST(a_git_lfs_pointer_is_recognised) {
    const char *paths[] = {"pointer.obj", "pointer.glb"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        put_text(paths[i], "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n");
        assert_unreadable(paths[i], "Git LFS pointer");
    }
    begin_gltf();
    put_gltf(TRIANGLE_MESH);
    assert_int_equal(rename("pointer.glb", "model.bin"), 0);
    assert_unreadable(GLTF_PATH, "buffers[0].uri: \"model.bin\": this is a Git LFS pointer");
}

TEST(an_empty_file_is_a_failed_export) {
    put_text("a.obj", "");
    assert_unreadable("a.obj", "the file is empty");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_extension_matches_in_any_case),
        cmocka_unit_test(models_are_known_by_their_extensions),
        cmocka_unit_test(other_formats_say_what_to_export),
        cmocka_unit_test(an_excerpt_ends_between_characters),
        cmocka_unit_test(a_folder_is_not_a_model),
        cmocka_unit_test(a_missing_file_is_not_called_unsupported),
        cmocka_unit_test(a_git_lfs_pointer_is_recognised),
        cmocka_unit_test(an_empty_file_is_a_failed_export),
    };
    return RUN_IN_FOLDER(tests);
}
