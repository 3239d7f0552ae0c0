#include "tests/cli/runner.h"

#include "support/file.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

static ran last;
static json_t *document;

static void read_back(const char *path, char **text) {
    file_data data;
    read_error error;
    assert_true(file_read(path, &data, &error));
    free(*text);
    *text = data.bytes;
}

const ran *run(const char *format, ...) {
    char command[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    setenv("COMMAND", command, 1);
    const char *other_command = getenv("OV2_COMMAND_DIR");
    setenv("BIN", other_command ? other_command : COMMAND_DIR, 1);
    setenv("PROJECT", PROJECT_DIR, 1);
    setenv("SHARED", SHARED_DIR, 1);
    int status =
        system("PATH=\"$BIN:$PATH\"; eval \"$COMMAND\" >stdout.txt 2>stderr.txt </dev/null");
    last.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    read_back("stdout.txt", &last.out);
    read_back("stderr.txt", &last.err);
    /* A sanitizer's exit status is that of a failed audit. */
    if (strstr(last.err, "Sanitizer") || strstr(last.err, "runtime error")) {
        fail_msg("%s", last.err);
    }
    return &last;
}

json_t *output_json(void) {
    json_error_t error;
    json_decref(document);
    if (!(document = json_loads(last.out, JSON_REJECT_DUPLICATES, &error))) {
        fail_msg("%s, in %.300s", error.text, last.out);
    }
    return document;
}

json_t *json_at(json_t *root, const char *path) {
    while (root && *path) {
        char key[64];
        size_t length = strcspn(path, "/");
        snprintf(key, sizeof key, "%.*s", (int)length, path);
        root = json_is_array(root) ? json_array_get(root, strtoul(key, NULL, 10))
                                   : json_object_get(root, key);
        path += length + (path[length] == '/');
    }
    return root;
}

void assert_contains(const char *text, const char *fragment) {
    if (!text || !strstr(text, fragment)) {
        fail_msg("\"%s\" is not in \"%s\"", fragment, text ? text : "");
    }
}

void assert_refused(const char *command, const char *fragment) {
    assert_int_equal(run("%s", command)->status, 2);
    assert_string_equal(last.out, "");
    assert_contains(last.err, fragment);
}
