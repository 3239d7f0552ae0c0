/* Runs the command as a user would, from a shell. */
#ifndef TESTS_CLI_RUNNER_H
#define TESTS_CLI_RUNNER_H

#include "tests/formats/fixture.h"

#include <jansson.h>

typedef struct ran {
    int status;
    char *out, *err;
} ran;

/* overlap2d is on the PATH, and $PROJECT and $SHARED are folders. It is this build's, unless
 * $OV2_COMMAND_DIR holds another. The result lasts until the next. */
const ran *run(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The last output as JSON, parsed strictly; it too lasts until the next. */
json_t *output_json(void);

/* Follows keys and indices, such as "files/0/status". */
json_t *json_at(json_t *root, const char *path);

void assert_contains(const char *text, const char *fragment);

/* Exit status 2, nothing on standard output, and the fragment on standard error. */
void assert_refused(const char *command, const char *fragment);

#endif
