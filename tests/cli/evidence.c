/* The command weighs evidence unless it is told not to, and its reports say what it weighed. */
#include "tests/cli/audit_scenes.h"
#include "tests/formats/gltf_fixture.h"

#define CASE(name) "\"$PROJECT/tests/data/verdicts/" name "\""

TEST(an_excused_fault_is_one_line_until_more_is_asked) {
    const ran *result = run("overlap2d zfight " CASE("same_colour.gltf"));
    assert_int_equal(result->status, 0);
    assert_contains(result->out, "warning  zfight: 1 place where both surfaces are drawn alike");
    assert_contains(result->out, "--strict would make 1 warning an error.\n");
    assert_lacks(result->out, "mesh ");
    static const char *const more[] = {"--all", "--fail-on warning", "--all --junit -",
                                       "--near 0.1 --all"};
    for (size_t i = 0; i < COUNT_OF(more); i++) {
        result = run("overlap2d zfight %s " CASE("same_colour.gltf"), more[i]);
        assert_contains(result->out, "(coplanar-parts, same-look)");
        assert_contains(result->out, "faces 0-1 (to mend)");
        assert_lacks(result->out, "lickers");
    }
    run("overlap2d zfight --jsonl " CASE("same_colour.gltf"));
    assert_json("findings/0/reason", "\"same-look\"");
    assert_json("findings/0/visibility", "0");
    assert_contains(json_string_value(json_at(output_json(), "findings/0/advice")), "Drawn alike");
}

TEST(strictness_changes_severities_and_no_count) {
    static const char *const strict[] = {"--strict", "--profile bake", "--profile lightmap"};
    for (size_t i = 0; i < COUNT_OF(strict); i++) {
        run("overlap2d zfight --jsonl %s " CASE("same_colour.gltf"), strict[i]);
        assert_json("findings/0/severity", "\"error\"");
        assert_json("findings/0/reason", "absent");
        assert_json("summary/zfight_faces", "4");
    }
    assert_int_equal(run("overlap2d uv --strict " CASE("stack_in_occlusion_set.gltf"))->status, 1);
}

/* The islands share a square of 10 by 10 texels. */
TEST(a_given_least_size_leaves_no_speck) {
    const double side = 10 / 2048.0;
    put_panels("a.obj", PANELS({"Lid", {0, 0, 1, 1}, 0, {0, 0, 0.5, 0.5}},
                               {"Side", {2, 0, 1, 1}, 0, {0.5 - side, 0.5 - side, 0.4, 0.4}}));
    assert_int_equal(run("overlap2d uv --jsonl a.obj")->status, 0);
    assert_json("findings/0/reason", "\"speck\"");
    assert_contains(run("overlap2d uv a.obj")->out, "uv-overlap: small enough to pass unseen");
    assert_int_equal(run("overlap2d uv --min-area 0.5 a.obj")->status, 1);
}

TEST(the_render_profile_fails_only_what_would_be_seen) {
    assert_int_equal(run("overlap2d uv --profile render " DEMO)->status, 0);
    assert_int_equal(run("overlap2d check --profile render --jsonl " DEMO)->status, 1);
    assert_json("summary/errors", "1");
    assert_json("findings/0/kind", "\"zfight\"");
    assert_int_equal(
        run("overlap2d uv --profile render --jsonl " CASE("shared_occlusion_atlas.gltf"))->status,
        1);
    assert_json("uv_groups/1/baked", "true");
}

TEST(a_part_has_the_names_of_its_mesh_and_its_node) {
    begin_gltf();
    put_gltf("'meshes':[{'name':'Cube.003','primitives':[{'attributes':{'POSITION':0}}]}],"
             "'nodes':[{'mesh':0,'name':'Door'},{'mesh':0,'name':'Frame'}]");
    const ran *result = run("overlap2d check --all model.gltf");
    assert_contains(result->out, "mesh \"Cube.003\" in node \"Door\": face 0 (to ");
    assert_contains(result->out, "mesh \"Cube.003\" in node \"Frame\": face 0 (to ");
    run("overlap2d check --jsonl model.gltf");
    assert_json("findings/0/parts/1/mesh", "\"Cube.003\"");
    assert_json("findings/0/parts/1/node", "\"Frame\"");
    assert_json("findings/0/parts/1/instance", "\"Frame\"");
    assert_json("findings/1/kind", "\"uv-missing\"");
    assert_json("findings/1/parts/0/node", "\"Door\"");
}

TEST(a_long_list_of_parts_keeps_the_one_to_mend) {
    put_panels("a.obj", PANELS({"A", .place = {0, 0, 2, 9}}, {"B", .place = {2, 0, 2, 9}},
                               {"C", .place = {4, 0, 2, 9}}, {"D", .place = {6, 0, 2, 9}},
                               {"Stripe", .place = {1, 1, 6, 0.5}}));
    const char *text = run("overlap2d zfight --strict a.obj")->out;
    assert_contains(text, "mesh \"Stripe\", material \"Paint\": face 0 (to mend)\n");
    assert_contains(text, "and 2 faces in 2 more parts\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_excused_fault_is_one_line_until_more_is_asked),
        cmocka_unit_test(strictness_changes_severities_and_no_count),
        cmocka_unit_test(a_given_least_size_leaves_no_speck),
        cmocka_unit_test(the_render_profile_fails_only_what_would_be_seen),
        cmocka_unit_test(a_part_has_the_names_of_its_mesh_and_its_node),
        cmocka_unit_test(a_long_list_of_parts_keeps_the_one_to_mend),
    };
    return RUN_IN_FOLDER(tests);
}
