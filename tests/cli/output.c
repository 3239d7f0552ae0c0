/* The command's ways of writing, called directly so that they can be stopped half way. */
#include "cli/streams.h"
#include "tests/cli/runner.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static void write_text(output *out, const void *text) {
    out_text(out, text);
}

static int write_around_signal(FILE *out, void *number) {
    fputs("first half, ", out);
    fflush(out);
    raise(*(const int *)number);
    fputs("second half", out);
    return 0;
}

static void assert_holds(const char *path, const char *text) {
    assert_string_equal(run("cat %s", path)->out, text);
    assert_string_equal(run("find . -name '.overlap2d*'")->out, "");
}

static mode_t mode_of(const char *path) {
    struct stat status;
    assert_int_equal(lstat(path, &status), 0);
    return status.st_mode;
}

TEST(a_new_file_follows_the_umask_and_an_old_one_keeps_its_permissions) {
    mode_t before = umask(027);
    assert_true(save_output("a.txt", write_text, "one"));
    umask(before);
    assert_int_equal(mode_of("a.txt") & 0777, 0640);
    assert_int_equal(chmod("a.txt", 0704), 0);
    assert_true(save_output("a.txt", write_text, "two"));
    assert_int_equal(mode_of("a.txt") & 0777, 0704);
    assert_holds("a.txt", "two");
}

TEST(links_are_followed_even_to_a_new_file) {
    put_folder("in");
    assert_int_equal(symlink("target.txt", "in/link"), 0);
    assert_int_equal(symlink("in/link", "link"), 0);
    assert_true(save_output("link", write_text, "new"));
    assert_holds("in/target.txt", "new");
    assert_true(save_output("link", write_text, "again"));
    assert_holds("in/target.txt", "again");
    assert_true(S_ISLNK(mode_of("link")) && S_ISLNK(mode_of("in/link")));

    assert_int_equal(symlink("loop", "loop"), 0);
    assert_false(save_output("loop", write_text, "never"));
}

TEST(a_pipe_is_written_to_and_not_replaced) {
    assert_int_equal(mkfifo("pipe", 0600), 0);
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    char received[8] = "";
    assert_true(save_output("pipe", write_text, "sent"));
    assert_int_equal(read(reader, received, sizeof received - 1), 4);
    assert_string_equal(received, "sent");
    close(reader);
}

static int status_after_signal(int number, void (*disposition)(int)) {
    put_text("kept.txt", "old");
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        signal(number, disposition);
        _exit(save_file("kept.txt", write_around_signal, &number) ? 0 : 2);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

TEST(an_interruption_leaves_the_old_file) {
    const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        int status = status_after_signal(numbers[i], SIG_DFL);
        assert_true(WIFSIGNALED(status) && WTERMSIG(status) == numbers[i]);
        assert_holds("kept.txt", "old");
    }
    assert_int_equal(status_after_signal(SIGHUP, SIG_IGN), 0);
    assert_holds("kept.txt", "first half, second half");
}

#define DEMO " \"$PROJECT/examples/room.obj\" "

/* A limit of one block on the size of files stands in for a full disk. */
TEST(running_out_of_room_leaves_the_old_file) {
    put_text("kept.svg", "old");
    assert_refused("ulimit -f 1; overlap2d relate --svg kept.svg 'POINT (0 0)' 'POINT (1 1)'",
                   "kept.svg: cannot write: File too large");
    assert_holds("kept.svg", "old");
    assert_refused("ulimit -f 1; overlap2d check --html kept.svg" DEMO ">/dev/null",
                   "kept.svg: cannot write");
    assert_holds("kept.svg", "old");
    assert_refused("ulimit -f 4; overlap2d zfight --html kept.svg --junit a.xml" DEMO ">/dev/null",
                   "kept.svg: cannot write");
    assert_contains(run("cat a.xml")->out, "</testsuites>");
    assert_refused("ulimit -f 1; overlap2d check --json" DEMO ">a.json",
                   "cannot write the output: File too large");
}

TEST(standard_output_that_is_full_or_closed_is_an_error) {
    const char *commands[] = {"check" DEMO, "check --jsonl --jobs 2" DEMO DEMO,
                              "separate \"$PROJECT/examples/labels.csv\"",
                              "relate 'POINT (0 0)' 'POINT (1 1)'"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const ran *result = run("overlap2d %s >/dev/full", commands[i]);
        assert_int_equal(result->status, 2);
        assert_string_equal(result->err,
                            "overlap2d: cannot write the output: No space left on device\n");
    }
    assert_refused("overlap2d check --html a.html" DEMO ">&-", "cannot write the output");
    assert_string_equal(run("grep -c 'FAILED, 3 errors' a.html")->out, "0\n");
}

TEST(a_table_that_does_not_fit_leaves_its_input_as_it_was) {
    run("{ echo x,y,width,height; yes 0,0,1,1 | head -n 60; } | tee in.csv >copy.csv");
    assert_refused("ulimit -f 1; overlap2d separate in.csv -o in.csv", "in.csv: cannot write");
    assert_string_equal(run("cmp in.csv copy.csv 2>&1; find . -name '.overlap2d*'")->out, "");
    assert_int_equal(run("overlap2d separate in.csv -o in.csv")->status, 0);
    assert_int_equal(run("overlap2d separate copy.csv | cmp - in.csv")->status, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_file_follows_the_umask_and_an_old_one_keeps_its_permissions),
        cmocka_unit_test(links_are_followed_even_to_a_new_file),
        cmocka_unit_test(a_pipe_is_written_to_and_not_replaced),
        cmocka_unit_test(an_interruption_leaves_the_old_file),
        cmocka_unit_test(running_out_of_room_leaves_the_old_file),
        cmocka_unit_test(standard_output_that_is_full_or_closed_is_an_error),
        cmocka_unit_test(a_table_that_does_not_fit_leaves_its_input_as_it_was),
    };
    return RUN_IN_FOLDER(tests);
}
