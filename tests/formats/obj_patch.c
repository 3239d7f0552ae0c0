/* Patching OBJ. */
#include "tests/formats/patching.h"

#include <stdlib.h>
#include <string.h>

static patching work;

static void begin(const char *text) {
    put_text("old.obj", text);
    assert_true(begin_patching(&work, "old.obj"));
}

static void assert_becomes(const char *expected) {
    save_patched(&work, "new.obj");
    file_data file = contents_of("new.obj");
    assert_string_equal(file.bytes, expected);
    free(file.bytes);
    end_patching(&work);
}

TEST(only_the_numbers_that_move_are_rewritten) {
    begin("\xef\xbb\xbf# caf\xe9\r\nv  0.000000 0.000000\t0.000000 1 0.5 0 # red\r\n"
          "v 1e0 0 \\\r\n  -0 0 1 0\r\nv +0 1. 0.25 0 0 1\r\n\r\nodd statement\r\nf 1 2 3");
    for (size_t corner = 0; corner < 3; corner++) {
        move_corner(&work, 0, corner, 0, 0, 0.0002);
    }
    assert_becomes("\xef\xbb\xbf# caf\xe9\r\nv  0.000000 0.000000\t0.000200 1 0.5 0 # red\r\n"
                   "v 1e0 0 \\\r\n  0.0002 0 1 0\r\nv +0 1. 0.2502 0 0 1\r\n\r\nodd statement\r\n"
                   "f 1 2 3");
}

TEST(a_copy_follows_its_vertex_and_each_index_keeps_its_form) {
    begin("v 0 0 0\rv 1 0 0\rv 0 1 0\rv 1 1 0\rvt 0 0\rvn 0 0 1\rf -4/1 -3/1 -2/-1\r"
          "f 2//1 4//1 3//1\rl 1 4\rp -4 -1\rcurv 1 3 1 3\r");
    move_corner(&work, 0, 3, 0, 0, 0.5);
    assert_becomes("v 0 0 0\rv 1 0 0\rv 1 0 0.5\rv 0 1 0\rv 1 1 0\rvt 0 0\rvn 0 0 1\r"
                   "f -5/1 -4/1 -2/-1\rf 3//1 5//1 4//1\rl 1 5\rp -5 -1\rcurv 1 3 1 4\r");
}

TEST(a_vertex_may_come_last_and_lack_a_line_end) {
    begin("f 1 2 3\r\nf 3 2 1\r\nv 0 0 0\r\nv 1 0 0\r\nv 0 1 0");
    move_corner(&work, 0, 3, 0, 0, 1);
    assert_becomes("f 1 2 3\r\nf 4 2 1\r\nv 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nv 0 1 1");
}

TEST(a_deleted_face_leaves_its_comment_and_its_neighbours) {
    begin("v 0 0 0\nv 1 0 0\nv 0 1 0\no A\nf 1 2 3\no B\nf 1 2 3\no A\ns 1\nf 1 2 \\\n 3\n"
          "f 3 2 1 # back\nusemtl M\n");
    delete_face(&work, 0, 1);
    delete_face(&work, 0, 2);
    assert_becomes("v 0 0 0\nv 1 0 0\nv 0 1 0\no A\nf 1 2 3\no B\nf 1 2 3\no A\ns 1\n# back\n"
                   "usemtl M\n");
}

TEST(utf16_stays_so) {
    put_utf16("old.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    put_utf16("expected", "v 0 0 0\nv 1 0 0\nv 0 1 0.5\nf 1 2 3\n");
    assert_true(begin_patching(&work, "old.obj"));
    move_corner(&work, 0, 2, 0, 0, 0.5);
    save_patched(&work, "new.obj");
    file_data file = contents_of("new.obj"), expected = contents_of("expected");
    assert_int_equal(file.size, expected.size);
    assert_memory_equal(file.bytes, expected.bytes, file.size);
    free(file.bytes);
    free(expected.bytes);
    end_patching(&work);
}

TEST(colours_in_comments_forbid_new_vertices) {
    begin("v 0 0 0\nv 1 0 0\nv 0 1 0\n#MRGB ff102030ff102030ff102030\nf 1 2 3\n");
    assert_true(work.limits.meshes->no_splits);
    end_patching(&work);
}

static void put_random_face(output *text, rng *random, int defined) {
    int first = random_int(random, 0, defined - 1);
    out_text(text, "f");
    for (int i = random_int(random, 3, 5); i > 0; i--) {
        int vertex = (first + i) % defined, other = random_int(random, 1, defined);
        out_format(text, " %d/%d/%d", random_int(random, 0, 1) ? vertex + 1 : vertex - defined,
                   other, -other);
    }
}

/* Objects take turns, and share vertices. The longer files span several of the reader's pieces. */
static void put_random_obj(rng *random, int lines) {
    const char *ending =
        (const char *[]){"\n", "\r\n", "\r", " # note\n"}[random_int(random, 0, 3)];
    output text = {0};
    for (int defined = 0; lines > 0; lines--) {
        int kind = defined < 5 ? 0 : lines == 1 ? 9 : random_int(random, 0, 9);
        if (kind < 3) {
            defined++;
            out_format(&text, "v %d.125 %d 0.5 0.%d 1 0%svt 0.%d 0%svn %d 1 0", defined,
                       random_int(random, -9, 9), defined, ending, defined, ending, defined);
        } else if (kind < 5) {
            out_format(&text, "%s %d", kind == 3 ? "o" : "usemtl", random_int(random, 0, 2));
        } else {
            put_random_face(&text, random, defined);
        }
        out_text(&text, ending);
    }
    put_text("old.obj", out_gathered(&text));
    free(text.held.items);
}

TEST(random_changes_to_random_files_come_out_as_asked) {
    for (size_t seed = 0; seed < count_rounds(200); seed++) {
        rng random = {seed};
        put_random_obj(&random, seed % 50 == 0 ? 5000 : 40);
        assert_true(begin_patching(&work, "old.obj"));
        change_at_random(&work, &random);
        save_patched(&work, "new.obj");
        assert_patched(&work);
        end_patching(&work);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_numbers_that_move_are_rewritten),
        cmocka_unit_test(a_copy_follows_its_vertex_and_each_index_keeps_its_form),
        cmocka_unit_test(a_vertex_may_come_last_and_lack_a_line_end),
        cmocka_unit_test(a_deleted_face_leaves_its_comment_and_its_neighbours),
        cmocka_unit_test(utf16_stays_so),
        cmocka_unit_test(colours_in_comments_forbid_new_vertices),
        cmocka_unit_test(random_changes_to_random_files_come_out_as_asked),
    };
    return RUN_IN_FOLDER(tests);
}
