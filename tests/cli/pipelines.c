/* JUnit files, the guards on outputs, and the manual's recipe for GNU parallel. */
#include "tests/cli/audit_scenes.h"

#include <stdlib.h>
#include <string.h>

static void assert_xml(const char *query, const char *expected) {
    const ran *result = run("xmllint --xpath 'string(%s)' report.xml", query);
    assert_int_equal(result->status, 0);
    assert_contains(result->out, expected);
}

TEST(junit_has_a_test_for_each_file_whatever_its_name) {
    need_program("xmllint", "libxml2-utils");
    put_folder("art");
    put_text("art/a<&\"\x01\xff.obj", "o ]]></failure>\x1b\xef\xbf\xbf\n" FIGHTING);
    put_text("art/b.obj", MAPPED);
    put_text("art/c.obj", TRIANGLE);
    put_text("art/d.obj", "f <1> 2 3\n");
    put_text("art/e.obj", FIGHTING);
    assert_int_equal(run("overlap2d check art --junit report.xml")->status, 2);
    assert_xml("concat(//@tests, //@failures, //@errors, //@skipped, count(//testcase))", "52115");
    assert_xml("//testcase[1]/@name", "art/a<&\"\\u0001ÿ.obj");
    assert_xml("//testcase[1]/failure/@message", "1 error, 0 warnings");
    assert_xml("//testcase[1]/failure", "mesh \"]]></failure>\\u001b");
    assert_xml("//testcase[2]/system-out", "passed");
    assert_xml("//testcase[3]/skipped/@message", "no faces");
    assert_xml("//testcase[4]/error/@message", "line 1: ");
    assert_int_equal(run("{ overlap2d check art --junit - | xmllint --noout -; }")->status, 0);
}

TEST(no_output_destroys_another_file) {
    put_text("a.obj", MAPPED);
    put_text("b.obj", MAPPED);
    assert_refused("overlap2d check --junit a.obj b.obj",
                   "--junit would overwrite the model a.obj");
    assert_refused("overlap2d check --overlay ./a.obj a.obj", "--overlay would overwrite");
    assert_refused("overlap2d check --junit out --write-baseline ./out a.obj", "cannot both use");
    assert_refused("overlap2d check --junit out --baseline out a.obj", "cannot both use out");
    assert_refused("overlap2d check --json --junit - a.obj", "cannot both use standard output");
    assert_string_equal(run("cat a.obj")->out, MAPPED);
    const ran *result = run("overlap2d check --junit absent/report.xml a.obj");
    assert_int_equal(result->status, 2);
    assert_contains(result->err, "absent/report.xml: cannot write");
}

/* The recipe is read from the manual. A machine named ":" is this one, reached without ssh. */
static int run_recipe(void) {
    return run("{ sed -n '/^    find Assets/,/^$/p' \"$PROJECT/docs/pipelines.md\" >recipe.sh && "
               "PARALLEL_HOME=\"$PWD\" sh recipe.sh; }")
        ->status;
}

TEST(the_recipe_for_many_machines_gives_the_report_of_one) {
    need_program("parallel", "parallel");
    put_text("machines.txt", "2/:\n");
    put_folder("Assets");
    for (int i = 0; i < 250; i++) {
        char path[48];
        snprintf(path, sizeof path, "Assets/it's $prop %03d.obj", i);
        put_text(path, i == 7 ? TRIANGLE : MAPPED);
    }
    assert_int_equal(run_recipe(), 0);
    put_text("Assets/z.obj", FIGHTING);
    assert_int_not_equal(run_recipe(), 0);
    char *whole = strdup(run("overlap2d check --jsonl Assets")->out);
    assert_string_equal(run("cat report.jsonl")->out, whole);
    free(whole);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(junit_has_a_test_for_each_file_whatever_its_name),
        cmocka_unit_test(no_output_destroys_another_file),
        cmocka_unit_test(the_recipe_for_many_machines_gives_the_report_of_one),
    };
    return RUN_IN_FOLDER(tests);
}
