/* Small models, each with the one right exit status. tests/data/verdicts/expected.tsv says why. */
#include "tests/cli/runner.h"

#include <stdlib.h>
#include <string.h>

#define CASES "\"$PROJECT/tests/data/verdicts\""

TEST(every_case_has_its_verdict) {
    char *table = strdup(run("cat " CASES "/expected.tsv")->out);
    size_t count = 0, wrong = 0;
    strtok(table, "\n");
    for (char *line; (line = strtok(NULL, "\n")); count++) {
        char file[64], arguments[128], status[2];
        assert_int_equal(sscanf(line, "%63[^\t] %127[^\t] %1[01]", file, arguments, status), 3);
        const ran *result = run("(cd " CASES " && overlap2d %s %s)", arguments, file);
        if (result->status != status[0] - '0') {
            print_message("%s\ngave %d:\n%s%s", line, result->status, result->out, result->err);
            wrong++;
        }
    }
    free(table);
    assert_true(count > 0);
    assert_int_equal(wrong, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_case_has_its_verdict),
    };
    return RUN_IN_FOLDER(tests);
}
