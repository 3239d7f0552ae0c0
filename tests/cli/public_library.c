/* Shipped assets, as a studio would have them. A gate that fails many of these cries wolf. */
#include "tests/cli/runner.h"

#include <string.h>

static void need_library(void) {
    if (run("test -d \"$SHARED/library\"")->status != 0) {
        print_message("library is absent; set OV2_SHARED_DIR to the public data's folder\n");
        skip();
    }
}

static void assert_few_fail(const char *options, size_t most_percent) {
    need_library();
    run("overlap2d check --json --no-config %s \"$SHARED/library\"", options);
    json_t *files = json_at(output_json(), "files"), *file;
    size_t i, passed = 0, failed = 0;
    json_array_foreach(files, i, file) {
        const char *status = json_string_value(json_at(file, "status"));
        passed += !strcmp(status, "passed");
        failed += !strcmp(status, "failed");
    }
    print_message("%zu of %zu fail\n", failed, passed + failed);
    assert_true(passed > 0);
    assert_int_equal(passed + failed, json_array_size(files));
    assert_true(100 * failed <= most_percent * (passed + failed));
}

TEST(few_fail_by_default) {
    assert_few_fail("", 11);
}

TEST(fewer_fail_as_finished_assets) {
    assert_few_fail("--profile render", 5);
}

/* tests/mended/prove.py has other programs judge the results. */
TEST(nearly_all_that_z_fight_are_mended_for_good) {
    need_library();
    run("find \"$SHARED/library\" -name '*.gl[bt]*' -o -name '*.obj' | "
        "overlap2d zfight --strict --json --files-from -");
    json_t *files = json_incref(json_at(output_json(), "files")), *file;
    size_t i, failed = 0, mended = 0;
    json_array_foreach(files, i, file) {
        const char *path = json_string_value(json_at(file, "path")), *end = strrchr(path, '.');
        if (!strcmp(json_string_value(json_at(file, "status")), "failed")) {
            failed++;
            mended += run("mkdir %zu && cd %zu && overlap2d fix --strict '%s' -o a%s && "
                          "overlap2d fix --strict a%s -o b%s && cmp a%s b%s",
                          i, i, path, end, end, end, end, end)
                          ->status == 0;
        }
    }
    json_decref(files);
    print_message("%zu of %zu are mended\n", mended, failed);
    assert_true(failed > 0 && 100 * mended >= 95 * failed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(few_fail_by_default),
        cmocka_unit_test(fewer_fail_as_finished_assets),
        cmocka_unit_test(nearly_all_that_z_fight_are_mended_for_good),
    };
    return RUN_IN_FOLDER(tests);
}
