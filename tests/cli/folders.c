/* Folders, lists of files, and the order of their reports. */
#include "tests/cli/audit_scenes.h"

#include <stdlib.h>
#include <string.h>

/* A line of path and status for each file. */
static const char *statuses(const char *command) {
    return run("{ %s --jsonl | cut -d'\"' -f4,8; }", command)->out;
}

TEST(a_folder_is_searched_in_sorted_order) {
    run("mkdir -p art/b art/.git art/empty");
    put_text("art/c.OBJ", MAPPED);
    put_text("art/b/walk.obj", TRIANGLE);
    put_text("art/b/Zed.obj", FIGHTING);
    put_text("art/a.obj", MAPPED);
    put_text("art/notes.txt", "no model");
    put_text("art/._a.obj", "left by macOS");
    put_text("art/.git/old.obj", FIGHTING);
    assert_string_equal(statuses("overlap2d check art/"),
                        "art/a.obj\"passed\nart/b/Zed.obj\"failed\nart/b/walk.obj\"skipped\n"
                        "art/c.OBJ\"passed\n");
    const ran *result = run("overlap2d check art");
    assert_int_equal(result->status, 1);
    assert_contains(result->out, "art/a.obj: passed, 0 errors, 0 warnings, 0 notes\n\nart/b/Zed");
    assert_contains(result->out, "walk.obj: skipped, the file has no faces to check\nart/c.OBJ");
    assert_contains(result->out, "4 files: 2 passed, 1 failed, 0 could not be checked, 1 skipped");
    assert_string_equal(result->err, "");
    assert_int_equal(run("overlap2d check --fail-on never art")->status, 0);
    assert_int_equal(run("overlap2d check art/b/walk.obj")->status, 2);
    assert_int_equal(run("overlap2d check --skip-faceless art/b/walk.obj")->status, 0);
    assert_refused("overlap2d check art/empty", "art/empty: the folder has no models");
}

TEST(links_are_followed_once_and_never_round) {
    run("mkdir -p tree/in tree/real drive");
    put_text("above.obj", MAPPED);
    put_text("tree/real/a.obj", MAPPED);
    put_text("drive/b.obj", MAPPED);
    run("ln -s real tree/alias; ln -s .. tree/in/loop; ln -s .. tree/up; ln -s ../drive tree/x; "
        "ln -s ../drive tree/y; ln -s ../tree drive/back; ln -s self tree/self; "
        "ln -s gone.obj tree/z.obj; mkfifo tree/pipe.obj");
    assert_string_equal(statuses("overlap2d check tree"),
                        "tree/real/a.obj\"passed\ntree/x/b.obj\"passed\ntree/z.obj\"unreadable\n");
}

TEST(a_list_keeps_its_order_however_it_is_split) {
    put_text("b b.obj", MAPPED);
    put_text("a.obj", FIGHTING);
    put_text("two\nlines.obj", MAPPED);
    const char *both = "b b.obj\"passed\na.obj\"failed\n";
    put_text("list.txt", "\xef\xbb\xbf"
                         "b b.obj\r\n\r\na.obj");
    assert_string_equal(statuses("overlap2d check --files-from list.txt"), both);
    assert_string_equal(statuses("echo a.obj | overlap2d check 'b b.obj' --files-from -"), both);
    assert_string_equal(
        statuses("printf 'two\\nlines.obj\\0a.obj\\0' | overlap2d check --files-from -"),
        "two\\u000alines.obj\"passed\na.obj\"failed\n");
    put_bytes("powershell.txt",
              "\xff\xfe"
              "a\0.\0o\0b\0j\0\r\0\n\0",
              16);
    assert_string_equal(statuses("overlap2d check --files-from powershell.txt"), "a.obj\"failed\n");
    assert_refused("overlap2d check --files-from -", "standard input: the list names no files");
    assert_refused("overlap2d check --files-from absent.txt", "absent.txt: cannot open");
}

/* There are more files than may be held at once. */
TEST(the_bytes_do_not_depend_on_the_jobs) {
    static const char *const contents[] = {MAPPED, FIGHTING, TRIANGLE, "f 1 2 3\n"};
    put_folder("many");
    for (int i = 0; i < 1200; i++) {
        char path[32];
        snprintf(path, sizeof path, "many/%04d.obj", i);
        put_text(path, contents[i % 4]);
    }
    char *alone = strdup(run("{ overlap2d check many --jobs 1 2>&1; }")->out);
    assert_contains(alone, "1200 files: 300 passed, 300 failed, 300 could not be checked, 300 sk");
    assert_string_equal(run("{ overlap2d check many --jobs 9 2>&1; }")->out, alone);
    free(alone);
}

/* Each file's size suggests more faces than may be held at once. Holes take no disk. */
TEST(files_too_large_to_share_memory_take_turns) {
    put_folder("huge");
    put_text("huge/b.obj", MAPPED);
    run("truncate -s 70M huge/a.glb huge/c.glb");
    assert_string_equal(statuses("overlap2d check --jobs 3 huge"),
                        "huge/a.glb\"unreadable\nhuge/b.obj\"passed\nhuge/c.glb\"unreadable\n");
}

/* The second model is fed only once the first one's line has come out. */
TEST(a_line_is_printed_before_later_files_end) {
    put_text("first.obj", FIGHTING);
    run("mkfifo later.obj");
    const ran *result = run("{ timeout 60 overlap2d check --jsonl --jobs 2 first.obj later.obj | "
                            "{ read -r line && cat first.obj >later.obj && cat; }; }");
    assert_contains(result->out, "{\"path\": \"later.obj\", \"status\": \"failed\"");
}

TEST(a_terminal_gets_a_progress_bar) {
    need_program("script", "bsdutils");
    put_text("bad.obj", FIGHTING);
    put_text("good.obj", MAPPED);
    const ran *result =
        run("TERM=xterm script -qec 'overlap2d check --json bad.obj good.obj >out.json' /dev/null");
    assert_contains(result->out, "[##########          ] 1 of 2 files, 1 failed\r\033[K");
    run("cat out.json");
    assert_json("files/1/status", "\"passed\"");
}

/* The model comes through a pipe, in two halves with a wait between them. */
#define SLOWLY(seconds)                 \
    "rm -f slow.obj; mkfifo slow.obj; " \
    "{ cat good.obj; sleep " #seconds "; yes '# a comment' | head -n 100000; } >slow.obj & "

TEST(a_slow_file_shows_its_progress) {
    need_program("script", "bsdutils");
    put_text("good.obj", MAPPED);
    const ran *result =
        run(SLOWLY(1) "TERM=xterm script -qec 'overlap2d check slow.obj' /dev/null");
    assert_contains(result->out, "] reading, 0% after ");
    assert_contains(result->out, " s\r\033[Kslow.obj: ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_folder_is_searched_in_sorted_order),
        cmocka_unit_test(links_are_followed_once_and_never_round),
        cmocka_unit_test(a_list_keeps_its_order_however_it_is_split),
        cmocka_unit_test(the_bytes_do_not_depend_on_the_jobs),
        cmocka_unit_test(files_too_large_to_share_memory_take_turns),
        cmocka_unit_test(a_line_is_printed_before_later_files_end),
        cmocka_unit_test(a_terminal_gets_a_progress_bar),
        cmocka_unit_test(a_slow_file_shows_its_progress),
    };
    return RUN_IN_FOLDER(tests);
}
