/* No output may take the place of a user's work. */
#include "tests/cli/audit_scenes.h"
#include "tests/formats/gltf_fixture.h"

static const char *const flags[] = {"--html",  "--svg",   "--overlay",
                                    "--junit", "--sarif", "--write-baseline"};

/* Every flag is refused the file, which keeps its bytes. */
static void assert_spared(const char *path, const char *rest, const char *why) {
    assert_int_equal(run("cp %s before", path)->status, 0);
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        char command[256];
        snprintf(command, sizeof command, "overlap2d check %s %s %s", flags[i], path, rest);
        assert_refused(command, why);
        assert_int_equal(run("cmp %s before", path)->status, 0);
    }
}

static void put_lantern(void) {
    begin_gltf();
    put_gltf(TRIANGLE_MESH ",'images':[{'uri':'old%20paint.png'},{'uri':'glow.png'}]");
    put_text("glow.png", "an image that no material uses");
}

/* An overlay is a GLB, and is the user's own once a program has saved it under its own name. */
static void put_glb(const char *path) {
    put_text("source.obj", FIGHTING);
    assert_int_equal(run("overlap2d check source.obj --overlay source.glb")->status, 1);
    run("{ LC_ALL=C sed 's/\"generator\":\"overlap2d/\"generator\":\"an editor/' source.glb >%s; "
        "rm source.glb; }",
        path);
    assert_int_not_equal(run("overlap2d zfight %s", path)->status, 2);
}

TEST(a_wildcard_does_not_cost_the_first_model) {
    put_glb("a.glb");
    put_glb("b.glb");
    assert_refused("overlap2d check --overlay *.glb", "--overlay would overwrite the model a.glb");
    assert_spared("a.glb", "b.glb", "would overwrite the model a.glb");
}

TEST(a_model_is_spared_whether_or_not_it_is_checked) {
    put_text("a.obj", MAPPED);
    put_text("b.obj", MAPPED);
    put_text("work.blend", "BLENDER-v400");
    put_glb("renamed.dat");
    assert_spared("./a.obj", "a.obj", "would overwrite the model");
    assert_spared("b.obj", "a.obj", "would overwrite the model");
    assert_spared("work.blend", "a.obj", "would overwrite the model");
    assert_spared("renamed.dat", "a.obj", "would overwrite the model");
    put_text("notes.txt", "named as a model, though it is none");
    assert_spared("notes.txt", "a.obj notes.txt", "would overwrite the model");
}

TEST(the_files_that_a_model_names_are_spared) {
    put_lantern();
    assert_spared("model.bin", "model.gltf", "model.bin, which model.gltf names");
    assert_spared("glow.png", "model.gltf", "glow.png, which model.gltf names");
    put_text("old paint.png", "an image");
    assert_spared("'old paint.png'", "model.gltf", "which model.gltf names");

    run("mkdir -p art/maps");
    put_text("art/a.obj", "mtllib a.mtl\nusemtl Wood\n" MAPPED);
    put_text("art/a.mtl", "newmtl Wood\nmap_Kd maps/wood.png\n");
    put_text("art/maps/wood.png", "an image");
    assert_spared("art/a.mtl", "art", "which art/a.obj names");
    assert_spared("art/maps/wood.png", "art", "which art/a.obj names");
}

TEST(a_damaged_model_still_names_its_files) {
    put_lantern();
    run("{ sed 's/\"POSITION\":0/\"POSITION\":9/' model.gltf >broken.gltf; }");
    assert_int_equal(run("overlap2d check broken.gltf")->status, 2);
    assert_spared("model.bin", "broken.gltf", "which broken.gltf names");
}

TEST(the_other_files_of_a_run_are_spared) {
    put_folder("game");
    put_text("game/a.obj", FIGHTING);
    put_text("game/overlap2d.json", "{\"version\": 1}");
    put_text("rules.json", "{\"version\": 1}");
    put_text("list.txt", "game/a.obj\n");
    assert_spared("game/overlap2d.json", "game", "would overwrite the settings");
    assert_spared("game/overlap2d.json", "game --no-config", "would overwrite the settings");
    assert_spared("rules.json", "game --config rules.json", "would overwrite the settings");
    assert_spared("list.txt", "--files-from list.txt", "cannot both use list.txt");
    run("overlap2d check game --write-baseline known.jsonl");
    assert_refused("overlap2d check game --baseline known.jsonl --sarif known.jsonl",
                   "cannot both use known.jsonl");
}

TEST(a_link_leads_to_no_loss) {
    put_lantern();
    put_text("other.obj", MAPPED);
    run("ln -s model.bin soft; ln model.bin hard; ln -s other.obj alias; ln model.gltf twin; "
        "ln -s . here");
    assert_spared("soft", "model.gltf", "which model.gltf names");
    assert_spared("hard", "model.gltf", "which model.gltf names");
    assert_spared("here/model.bin", "model.gltf", "which model.gltf names");
    assert_spared("alias", "model.gltf", "would overwrite the model");
    assert_spared("twin", "model.gltf", "would overwrite the model");
    run("mv model.bin stored; ln -s stored model.bin");
    assert_spared("stored", "model.gltf", "which model.gltf names");
}

TEST(what_we_wrote_is_written_again) {
    put_text("a.obj", FIGHTING);
    put_text("o.html", "somebody's page, which is no model");
    for (int round = 0; round < 2; round++) {
        const ran *result = run("overlap2d check a.obj --html o.html --svg o.svg --overlay o.glb "
                                "--junit o.xml --sarif o.sarif --write-baseline o.jsonl");
        assert_string_equal(result->err, "");
        assert_int_equal(result->status, 0);
    }
    assert_contains(run("cat o.html")->out, "<title>overlap2d</title>");
    assert_refused("overlap2d check o.glb --overlay o.glb", "would overwrite the model");
}

TEST(the_other_commands_spare_models_too) {
    put_text("a.obj", MAPPED);
    put_text("boxes.csv", "x,y,width,height\n0,0,1,1\n");
    assert_refused("overlap2d relate --svg a.obj 'POINT (0 0)' 'POINT (0 0)'",
                   "--svg would overwrite the model a.obj");
    assert_refused("overlap2d separate boxes.csv -o a.obj", "-o would overwrite the model a.obj");
    assert_refused("overlap2d separate boxes.csv -o out.csv --svg a.obj", "the model a.obj");
    assert_string_equal(run("cat a.obj")->out, MAPPED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wildcard_does_not_cost_the_first_model),
        cmocka_unit_test(a_model_is_spared_whether_or_not_it_is_checked),
        cmocka_unit_test(the_files_that_a_model_names_are_spared),
        cmocka_unit_test(a_damaged_model_still_names_its_files),
        cmocka_unit_test(the_other_files_of_a_run_are_spared),
        cmocka_unit_test(a_link_leads_to_no_loss),
        cmocka_unit_test(what_we_wrote_is_written_again),
        cmocka_unit_test(the_other_commands_spare_models_too),
    };
    return RUN_IN_FOLDER(tests);
}
