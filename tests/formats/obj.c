#include "tests/formats/fixture.h"

#include <stdio.h>

#define VERTICES "v 1 0 0\nv 2 0 0\nv 3 0 0\nv 4 0 0\nv 5 0 0\n"
#define AT(x) x, 0, 0

static const ov2_model *load_obj(const char *text) {
    put_text("model.obj", text);
    return load("model.obj");
}

static void assert_first_triangle(const ov2_model *loaded) {
    assert_int_equal(loaded->scene.mesh_count, 1);
    assert_corner_positions(loaded->scene.meshes, NUMBERS(AT(1), AT(2), AT(3)));
}

TEST(keeps_faces_as_stored) {
    const ov2_mesh *mesh = load_obj(VERTICES "f 1 2 3\nf 5 4 3 2 1\nf 2 2 2\n")->scene.meshes;
    assert_int_equal(mesh->face_count, 3);
    assert_indices(mesh->face_sizes, NUMBERS(3, 5, 3));
    assert_indices(mesh->indices, NUMBERS(0, 1, 2, 4, 3, 2, 1, 0, 1, 1, 1));
    assert_int_equal(mesh->uv_set_count, 0);
}

TEST(keeps_double_precision_and_drops_w_and_colours) {
    const ov2_model *loaded = load_obj("v 0.1 -1e-300 16777217 2\nv 1 2 3 0.5 0.5 0.5\nf 1 2 2\n");
    assert_corner_positions(loaded->scene.meshes,
                            NUMBERS(0.1, -1e-300, 16777217, 1, 2, 3, 1, 2, 3));
}

TEST(reads_every_form_of_corner) {
    const ov2_model *loaded = load_obj(VERTICES "vt 0.25\nvt 0.5 0.75\nvt 1 2 3\nvn 0 0 1\n"
                                                "f 1 2 3\nf 1/1 2/2 3/3\nf 1//1 2//1 3//1\n"
                                                "f 1/3/1 2/2/1 3/1/1\nf 1// 2// 3/\n");
    assert_corner_uvs(loaded->scene.meshes, 0,
                      NUMBERS(NAN, NAN, NAN, 0.25, 0, 0.5, 0.75, 1, 2, NAN, NAN, NAN, 1, 2, 0.5,
                              0.75, 0.25, 0, NAN, NAN, NAN));
}

TEST(negative_indices_count_back_from_their_line) {
    const ov2_model *loaded = load_obj("v 1 0 0\nv 2 0 0\nv 3 0 0\nvt 7 7\nf -3/-1 -2/-1 -1/-1\n"
                                       "v 4 0 0\nvt 8 8\nf -3/-2 -2/-1 -1/-1\n");
    assert_corner_positions(loaded->scene.meshes,
                            NUMBERS(AT(1), AT(2), AT(3), AT(2), AT(3), AT(4)));
    assert_corner_uvs(loaded->scene.meshes, 0, NUMBERS(7, 7, 7, 7, 7, 7, 7, 7, 8, 8, 8, 8));
}

TEST(a_face_may_come_before_its_vertices) {
    assert_first_triangle(load_obj("f 1 2 3\n" VERTICES));
}

TEST(an_index_may_have_any_number_of_digits) {
    assert_first_triangle(load_obj(VERTICES "f 0000001 00000002 +0000000000003"));
}

TEST(objects_are_meshes_and_groups_are_not) {
    const ov2_model *loaded = load_obj(VERTICES "vt 1 1\nvt 2 2\nf 1 1 1\no empty\no left door\n"
                                                "f 2 2 2\ng other\nf 3/2 3/2 3/2\n"
                                                "o caf\xe9 #2\nf 4 4 4\no left door  \nf 5 5 5\n");
    assert_int_equal(loaded->scene.mesh_count, 3);
    assert_null(loaded->names.meshes[0]);
    assert_string_equal(loaded->names.meshes[1], "left door");
    assert_string_equal(loaded->names.meshes[2], "caf\xe9 #2");
    const ov2_mesh *door = &loaded->scene.meshes[1];
    assert_corner_positions(door,
                            NUMBERS(AT(2), AT(2), AT(2), AT(3), AT(3), AT(3), AT(5), AT(5), AT(5)));
    assert_corner_uvs(door, 0, NUMBERS(NAN, NAN, NAN, 2, 2, 2, 2, 2, 2, NAN, NAN, NAN));
}

TEST(each_mesh_is_placed_once_in_metres) {
    put_text("model.obj", "v 4 8 12\no a\nf 1 1 1\no b\nf 1 1 1\n");
    const ov2_model *loaded = load_in_units("model.obj", 0.25);
    assert_int_equal(loaded->scene.instance_count, 2);
    assert_int_equal(loaded->scene.instances[1].mesh, 1);
    assert_null(instance_name(loaded, 1));
    assert_placed(loaded, 1, 0, 1, 2, 3);
}

TEST(reads_any_layout_of_the_text) {
    const char *texts[] = {
        "v 1 0 0\r\nv 2 0 0\r\nv 3 0 0\r\nf 1 2 3\r\n",
        "v 1 0 0\rv 2 0 0\rv 3 0 0\rf 1 2 3\r",
        "\xef\xbb\xbfv 1 0 0\n\n\t v\t2  0\t0 \nv 3 0 0# three\n#f 3 2 1\nf 1 2 3 # one",
        "v 1 \\\n0 0\nv 2 0 0\nv 3 0 0\nf 1\\\r\n2 \\ \n\\\n3\n",
        VERTICES "# from C:\\models\\\nf 1 2 3\n",
        VERTICES "fo 1 2 3 \\\n",
        VERTICES "s off\nl 1 2 3\np 4\nvp 0.5\nvn nan nan nan\nvendor_tag 1\nf 1 2 3\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_first_triangle(load_obj(texts[i]));
    }
}

TEST(reads_utf16) {
    put_utf16("model.obj", VERTICES "f 1 2 3");
    assert_first_triangle(load("model.obj"));
}

TEST(a_file_without_faces_is_an_empty_model) {
    const char *texts[] = {"\n", "# nothing\n", "o wire\n" VERTICES "l 1 2\ncurv 0 1 1 2\nend\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const ov2_model *loaded = load_obj(texts[i]);
        assert_int_equal(loaded->scene.mesh_count, 0);
        assert_int_equal(loaded->scene.instance_count, 0);
    }
}

/* Larger than any piece that the file is read in, and with one line that is too. */
TEST(reads_a_large_file_of_many_objects) {
    const int count = 30000, objects = 1000;
    FILE *stream = fopen("model.obj", "wb");
    for (int i = 0; i < count; i++) {
        fprintf(stream, "o part %d\r\nv %d 0 0\r\nf -1 \\\r\n%d -1\r\n", i % objects, i, i + 1);
    }
    fputs("o disc\nf", stream);
    for (int i = 0; i < count; i++) {
        fprintf(stream, " %d", i + 1);
    }
    fclose(stream);
    const ov2_model *loaded = load("model.obj");
    assert_int_equal(loaded->scene.mesh_count, objects + 1);
    assert_int_equal(loaded->scene.meshes[objects].face_sizes[0], count);
    for (int i = 0; i < count; i++) {
        const ov2_mesh *mesh = &loaded->scene.meshes[i % objects];
        assert_int_equal(mesh->face_count, count / objects);
        assert_placed(loaded, i % objects, mesh->indices[3 * (i / objects) + 1], i, 0, 0);
    }
}

/* The first three are a character of GBK, Big5 and Shift JIS. */
TEST(a_name_that_ends_in_a_backslash_keeps_the_next_line) {
    const char *const names[] = {"\x9c\\", "\xa5\\", "wall \x95\\", "C:\\maps2\\"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char text[128];
        snprintf(text, sizeof text, VERTICES "usemtl %s\nf 1 2 3\nf\\\n1 2 3\n", names[i]);
        const ov2_model *loaded = load_obj(text);
        assert_int_equal(loaded->scene.meshes[0].face_count, 2);
        assert_string_equal(loaded->names.materials[0], names[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keeps_faces_as_stored),
        cmocka_unit_test(keeps_double_precision_and_drops_w_and_colours),
        cmocka_unit_test(reads_every_form_of_corner),
        cmocka_unit_test(negative_indices_count_back_from_their_line),
        cmocka_unit_test(a_face_may_come_before_its_vertices),
        cmocka_unit_test(an_index_may_have_any_number_of_digits),
        cmocka_unit_test(objects_are_meshes_and_groups_are_not),
        cmocka_unit_test(each_mesh_is_placed_once_in_metres),
        cmocka_unit_test(reads_any_layout_of_the_text),
        cmocka_unit_test(reads_utf16),
        cmocka_unit_test(a_file_without_faces_is_an_empty_model),
        cmocka_unit_test(reads_a_large_file_of_many_objects),
        cmocka_unit_test(a_name_that_ends_in_a_backslash_keeps_the_next_line),
    };
    return RUN_IN_FOLDER(tests);
}
