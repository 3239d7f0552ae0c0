/* This program is its own worker, with a decoder that misbehaves on request. */
#include "tests/formats/fixture.h"

#include "formats/worker/serve.h"
#include "formats/worker/worker.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>

typedef struct errand {
    enum {
        ANSWERS,
        REFUSES,
        CRASHES,
        CRASHES_WHILE_SENDING,
        SPINS,
        HOARDS
    } conduct;
    const char *question, *answer;
} errand;

static const char *self;

static void carry_question(void *job, channel *link) {
    errand *task = job;
    channel_bytes(link, &task->conduct, sizeof task->conduct);
    task->question = channel_text(link, task->question);
}

static bool work(void *job, pool *memory, read_error *error) {
    (void)memory;
    errand *task = job;
    static void *volatile hoard;
    if (task->conduct == CRASHES) {
        abort();
    }
    for (volatile bool spins = task->conduct == SPINS; spins;) {
    }
    if (task->conduct == HOARDS && !(hoard = malloc((size_t)1 << 30))) {
        return read_fail_memory(error);
    }
    task->answer = task->question;
    return task->conduct != REFUSES || read_fail(error, "no") ||
           read_mark(error, OV2_ERROR_LIMIT, OV2_CAUSE_TOO_MUCH_GEOMETRY);
}

static void carry_answer(void *job, channel *link) {
    errand *task = job;
    if (link->sends && task->conduct == CRASHES_WHILE_SENDING) {
        abort();
    }
    task->answer = channel_text(link, task->answer);
}

static const decoder errand_decoder = {"It", sizeof(errand), carry_question, work, carry_answer};

/* Returns the error, whose status is OV2_OK if the question came back. */
static read_error run_errand(errand task, const char *worker, ov2_progress progress) {
    pool *memory = pool_create();
    work_meter meter = {.progress = progress};
    const model_request request = {.file.meter = &meter, .options.worker = worker};
    read_error error = {0};
    task.question = task.question ? task.question : "from the parent";
    if (worker_run(&errand_decoder, &task, &request, 0, memory, &error)) {
        assert_string_equal(task.answer, task.question);
        assert_true((task.answer == task.question) == !worker);
    }
    pool_free(memory);
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1); /* no child is left */
    return error;
}

static read_error run_in(const char *worker, errand task) {
    return run_errand(task, worker, (ov2_progress){0});
}

static void assert_fails(errand task, const char *fragment) {
    assert_non_null(strstr(run_in(self, task).message, fragment));
}

TEST(answers_and_typed_errors_come_back) {
    assert_int_equal(run_in(self, (errand){.conduct = ANSWERS}).status, OV2_OK);
    assert_int_equal(run_in(NULL, (errand){.conduct = ANSWERS}).status, OV2_OK);
    read_error error = run_in(self, (errand){.conduct = REFUSES});
    assert_string_equal(error.message, "no");
    assert_true(error.status == OV2_ERROR_LIMIT && error.cause == OV2_CAUSE_TOO_MUCH_GEOMETRY);
}

TEST(more_than_a_socket_holds_goes_both_ways) {
    size_t size = 3000001;
    char *text = calloc(size + 1, 1);
    for (size_t i = 0; i < size; i++) {
        text[i] = (char)('a' + i % 23);
    }
    assert_int_equal(run_in(self, (errand){.question = text}).status, OV2_OK);
    free(text);
}

TEST(a_crash_is_an_error) {
    assert_fails((errand){.conduct = CRASHES}, "It crashed");
    assert_fails((errand){.conduct = CRASHES_WHILE_SENDING}, "It crashed");
}

TEST(a_tiny_input_cannot_have_a_gigabyte) {
    assert_fails((errand){.conduct = HOARDS}, "out of memory");
}

/* The worker inherits a limit that is lower than its own, which saves waiting. */
TEST(a_worker_that_never_ends_is_stopped) {
    struct rlimit before;
    assert_int_equal(getrlimit(RLIMIT_CPU, &before), 0);
    assert_int_equal(setrlimit(RLIMIT_CPU, &(struct rlimit){1, before.rlim_max}), 0);
    assert_fails((errand){.conduct = SPINS}, "It took too long");
    assert_int_equal(setrlimit(RLIMIT_CPU, &before), 0);
}

static bool count_down(void *user, double done) {
    (void)done;
    return --*(int *)user > 0;
}

/* Left alone, it would end by using up its CPU time. */
TEST(a_cancel_kills_the_worker) {
    int calls_left = 8;
    read_error error =
        run_errand((errand){.conduct = SPINS}, self, (ov2_progress){count_down, &calls_left});
    assert_int_equal(calls_left, 0);
    assert_int_equal(error.status, OV2_ERROR_CANCELLED);
}

TEST(another_program_is_no_worker) {
    assert_non_null(strstr(run_in("true", (errand){0}).message, "not the overlap2d command"));
    read_error error = run_in("./absent", (errand){0});
    assert_string_equal(error.message,
                        "cannot start a process to decode it: No such file or directory");
}

int main(int count, char **words) {
    if (count == 2 && !strcmp(words[1], WORKER_ARGUMENT)) {
        _Exit(!worker_serve((const decoder *[]){&errand_decoder, NULL}));
    }
    self = words[0];
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_worker_that_never_ends_is_stopped),
        cmocka_unit_test(answers_and_typed_errors_come_back),
        cmocka_unit_test(more_than_a_socket_holds_goes_both_ways),
        cmocka_unit_test(a_crash_is_an_error),
        cmocka_unit_test(a_tiny_input_cannot_have_a_gigabyte),
        cmocka_unit_test(a_cancel_kills_the_worker),
        cmocka_unit_test(another_program_is_no_worker),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
