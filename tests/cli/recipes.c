/* The manual's recipes for GitHub Actions and pre-commit, as they are printed there. */
#include "tests/cli/audit_scenes.h"

/* Each recipe starts with its file's name, in a comment. */
static void copy_recipe(const char *name, const char *path) {
    run("{ sed -n '\\|^    # %s$|,/^$/s/^    //p' \"$PROJECT/docs/pipelines.md\" >%s; }", name,
        path);
    assert_int_equal(run("test -s %s", path)->status, 0);
}

/* Prints a Python expression of the workflow's steps. Debian's own Python has its YAML. */
static const char *ask_workflow(const char *expression) {
    const ran *result = run("PATH=/usr/bin:$PATH python3 -c 'import yaml; "
                            "job, = yaml.safe_load(open(\"workflow.yml\"))[\"jobs\"].values(); "
                            "steps = {s.get(\"name\"): s for s in job[\"steps\"]}; print(%s)'",
                            expression);
    assert_string_equal(result->err, "");
    return result->out;
}

static void save_step(const char *expression, const char *path) {
    put_text(path, ask_workflow(expression));
}

/* With the shell that GitHub gives a step. */
static int run_step(const char *path) {
    return run("(cd studio && bash -e ../%s)", path)->status;
}

static size_t count_alerts(void) {
    run("cat \"studio/$(cat uploaded.txt)\"");
    assert_json("version", "\"2.1.0\"");
    return json_array_size(json_at(output_json(), "runs/0/results"));
}

/* This build stands in for the one that the workflow makes. Only GitHub can run the `uses` steps.
 */
TEST(the_workflow_fails_on_a_new_fault_and_has_it_to_upload) {
    need_program("pre-commit", "pre-commit");
    copy_recipe(".github/workflows/models.yml", "workflow.yml");
    save_step("steps[\"Fetch overlap2d\"][\"with\"][\"path\"]", "fetched.txt");
    save_step("steps[\"Build overlap2d\"][\"run\"]", "build.sh");
    save_step("steps[\"Check the models\"][\"run\"]", "check.sh");
    save_step("steps[\"Upload the findings\"][\"with\"][\"sarif_file\"]", "uploaded.txt");
    assert_contains(ask_workflow("steps[\"Upload the findings\"][\"if\"]"), "!cancelled()");
    assert_string_equal(ask_workflow("job[\"permissions\"][\"security-events\"]"), "write\n");

    run("tool=\"studio/$(cat fetched.txt)\"; mkdir -p studio/Assets \"$tool\"; "
        "cp " DEMO " \"$tool\"; printf 'all:\\n\\tln -s \"$(BIN)\" build\\n' >\"$tool/Makefile\"; "
        "true");
    assert_int_equal(run_step("build.sh"), 0);
    put_text("studio/Assets/crate.obj", MAPPED);
    assert_int_equal(run_step("check.sh"), 0);
    assert_int_equal(count_alerts(), 0);
    put_text("studio/Assets/sign.obj", FIGHTING);
    assert_int_equal(run_step("check.sh"), 1);
    assert_int_equal(count_alerts(), 1);
    assert_json("runs/0/results/0/locations/0/physicalLocation/artifactLocation/uri",
                "\"Assets/sign.obj\"");
}

#define IN_REPOSITORY(commands)                                                                    \
    "(unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE; "                                                \
    "export PRE_COMMIT_HOME=\"$PWD/cache\" GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1; cd " \
    "game && " commands ")"

static const ran *commit(void) {
    return run(IN_REPOSITORY("git add -A && git -c user.name=A -c user.email=a@example.com "
                             "commit -m models"));
}

TEST(the_hook_stops_a_commit_of_a_faulty_model) {
    need_program("pre-commit", "pre-commit");
    run("mkdir -p game/Assets");
    copy_recipe(".pre-commit-config.yaml", "game/.pre-commit-config.yaml");
    assert_int_equal(run(IN_REPOSITORY("git init && pre-commit install"))->status, 0);
    put_text("game/-a crate.obj", MAPPED);
    put_text("game/Assets/walk.obj", TRIANGLE);
    put_text("game/notes.txt", "no model");
    assert_int_equal(commit()->status, 0);

    put_text("game/Assets/Sign.OBJ", FIGHTING);
    const ran *result = commit();
    assert_int_equal(result->status, 1);
    assert_contains(result->err, "Assets/Sign.OBJ: FAILED");
    assert_lacks(result->err, "crate");
    put_text("game/overlap2d.json",
             "{\"version\": 1, \"rules\": [{\"file\": \"Assets/Sign.*\", \"accept\": true}]}");
    assert_int_equal(commit()->status, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_workflow_fails_on_a_new_fault_and_has_it_to_upload),
        cmocka_unit_test(the_hook_stops_a_commit_of_a_faulty_model),
    };
    return RUN_IN_FOLDER(tests);
}
