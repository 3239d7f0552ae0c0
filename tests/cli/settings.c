/* overlap2d.json: where it is found, what wins over what, and what its rules accept. */
#include "tests/cli/audit_scenes.h"
#include "tests/formats/gltf_fixture.h"

#define OPTIONS(members) "{'version':1,'options':{" members "}}"
#define RULES(objects) "{'version':1,'rules':[" objects "]}"

static void put_settings(const char *json) {
    put_json("overlap2d.json", json);
}

static int start_afresh(void **state) {
    (void)state;
    return run("rm -rf overlap2d.json game")->status;
}

/* A poster half a millimetre from its wall: clean by default, and a z-fight with a gap of one. */
static void put_poster(const char *path) {
    put_panels(path, PANELS({"Wall", .place = {0, 0, 4, 3}}, {"Poster", {1, 1, 1, 1}, .z = 5e-4}));
}

static int status_of(const char *arguments) {
    return run("overlap2d %s", arguments)->status;
}

TEST(the_nearest_file_above_each_model_holds) {
    run("mkdir -p game/props/small game/levels");
    put_poster("game/props/small/a.obj");
    put_poster("game/levels/b.obj");
    put_json("game/overlap2d.json", OPTIONS("'gap':0.001"));
    put_json("game/levels/overlap2d.json", OPTIONS(""));
    assert_int_equal(status_of("zfight game --json"), 1);
    assert_json("files/0/status", "\"passed\"");
    assert_json("files/0/settings/path", "\"game/levels/overlap2d.json\"");
    assert_json("files/1/status", "\"failed\"");
    assert_json("files/1/settings/path", "\"game/overlap2d.json\"");
    const ran *result = run("(cd game/props/small && overlap2d zfight a.obj)");
    assert_int_equal(result->status, 1);
    assert_contains(result->out, "  Settings: ../../overlap2d.json\n");
    assert_int_equal(run("(cd game/levels && overlap2d zfight ../props/small/a.obj)")->status, 1);
    assert_int_equal(run("(cd game/props && overlap2d zfight ../levels/b.obj)")->status, 0);
}

TEST(flags_win_and_choose_the_file) {
    put_poster("a.obj");
    put_settings(OPTIONS("'gap':0.001"));
    put_json("lax.json", OPTIONS("'gap':0.001,'fail_on':'never'"));
    assert_int_equal(status_of("zfight a.obj"), 1);
    assert_int_equal(status_of("zfight a.obj --gap 0.0001"), 0);
    assert_int_equal(status_of("zfight a.obj --near 1 --view-distance 2"), 0);
    assert_int_equal(status_of("zfight a.obj --no-config --jsonl"), 0);
    assert_json("settings", "absent");
    assert_int_equal(status_of("zfight a.obj --config lax.json"), 0);
    assert_int_equal(status_of("zfight a.obj --config lax.json --fail-on error"), 1);
    assert_refused("overlap2d zfight a.obj --config absent.json", "absent.json: cannot open");
    assert_refused("overlap2d zfight a.obj --config lax.json --no-config", "not both");
}

/* Each pair must also differ from no option at all, or it would show nothing. */
TEST(an_option_does_what_its_flag_does) {
    static const struct {
        const char *members, *flags;
    } pairs[] = {
        {"'include':'Crate'", "--include Crate"},
        {"'exclude':['Wall','Cr*']", "--exclude Wall --exclude 'Cr*'"},
        {"'unit':'cm'", "--unit cm"},
        {"'unit':2", "--unit 2"},
        {"'fail_on':'never'", "--fail-on never"},
        {"'ignore':['zfight','uv-fold']", "--ignore zfight --ignore uv-fold"},
        {"'profile':'bake'", "--profile bake"},
        {"'uv_set':1", "--uv-set 1"},
        {"'scope':'file'", "--scope file"},
        {"'resolution':512", "--resolution 512"},
        {"'profile':'lightmap','texels_per_unit':7", "--profile lightmap --texels-per-unit 7"},
        {"'padding':300", "--padding 300"},
        {"'min_area':1e5", "--min-area 1e5"},
        {"'gap':1e-5", "--gap 1e-5"},
        {"'min_width':2", "--min-width 2"},
        {"'double_sided':true,'wrap':false", "--double-sided"},
        {"'ground':0", "--ground 0"},
        {"'near':0.1,'far':'infinite','view_distance':9,'depth_bits':16",
         "--near 0.1 --view-distance 9 --depth-bits 16"}};
    run("{ overlap2d check --json " DEMO " >plain.txt; }");
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        char json[256];
        snprintf(json, sizeof json, OPTIONS("%s"), pairs[i].members);
        put_json("one.json", json);
        run("{ overlap2d check --json %s " DEMO " >flag.txt; }", pairs[i].flags);
        if (run("{ overlap2d check --json --config one.json " DEMO " | grep -v '\"settings\"' | "
                "cmp - flag.txt && ! cmp flag.txt plain.txt; }")
                ->status != 0) {
            fail_msg("%s", pairs[i].members);
        }
    }
}

TEST(a_rule_gives_options_to_its_files) {
    run("mkdir -p game/props/small game/levels");
    put_poster("game/a.obj");
    put_poster("game/levels/b.obj");
    put_poster("game/props/small/c.obj");
    put_poster("game/props/small/d.obj");
    put_json("game/overlap2d.json", RULES("{'file':['props','**/a.obj'],'options':{'gap':0.001}},"
                                          "{'file':'*/d.obj','options':{'gap':0.0001}}"));
    assert_string_equal(run("{ overlap2d zfight game --jsonl | cut -d'\"' -f8; }")->out,
                        "failed\npassed\nfailed\npassed\n");
}

/* Both sets overlap in part. */
static void put_prop(void) {
    begin_gltf();
    add_accessor("VEC3", FLOAT, NUMBERS(0, 0, 0, 1, 0, 0, 0, 1, 0, 2, 0, 0, 3, 0, 0, 2, 1, 0));
    add_accessor("VEC2", FLOAT, NUMBERS(0, 0, 0.8, 0, 0, 0.8, 0.1, 0.1, 0.9, 0.1, 0.1, 0.9));
    put_gltf("'meshes':[{'name':'Crate','primitives':[{'material':0,'attributes':"
             "{'POSITION':1,'TEXCOORD_0':2,'TEXCOORD_1':2}}]}],"
             "'nodes':[{'name':'Props','children':[1]},{'name':'Crate [1]','mesh':0}],"
             "'images':[{'uri':'absent.png'},{'uri':'baked.png'}],"
             "'textures':[{'source':0},{'source':1}],"
             "'materials':[{'name':'Palette','occlusionTexture':{'index':1,'texCoord':1},"
             "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}]");
}

TEST(a_palette_is_accepted_and_its_lightmap_is_not) {
    put_prop();
    put_settings("{'version':1,'rules':[\n"
                 "{'material':'Pal*','uv_set':0,'accept':true,'why':'swatches'}]}");
    const ran *result = run("overlap2d uv model.gltf");
    assert_int_equal(result->status, 1);
    assert_contains(result->out, "FAILED, 1 error, 0 warnings, ");
    assert_contains(result->out, "rule 1 (line 2, \"swatches\") accepts ");
    assert_contains(result->out, " in set 1");
    assert_int_equal(status_of("uv model.gltf --uv-set 0 --jsonl"), 0);
    assert_json("findings/0/severity", "\"error\"");
    assert_json("findings/0/accepted", "true");
    assert_json("findings/0/rule", "{\"number\": 1, \"line\": 2, \"why\": \"swatches\"}");
    assert_json("summary/uv_overlapping_faces", "2");
    assert_int_equal(status_of("uv model.gltf --profile lightmap"), 1);
}

static bool accepts(const char *conditions, const char *arguments) {
    char json[256];
    snprintf(json, sizeof json, RULES("{%s,'accept':true}"), conditions);
    put_settings(json);
    int status = status_of(arguments);
    assert_in_range(status, 0, 1);
    return status == 0;
}

TEST(every_condition_of_a_rule_must_hold) {
    put_prop();
    const char *check = "uv model.gltf";
    assert_true(accepts("'file':'*.gltf'", check));
    assert_false(accepts("'file':'*.obj'", check));
    assert_true(accepts("'mesh':'Crate'", check));
    assert_true(accepts("'mesh':'Crate [1]'", check));
    assert_true(accepts("'mesh':'Props'", check));
    assert_false(accepts("'mesh':'Cra'", check));
    assert_true(accepts("'uv_set':[0,1],'kind':'uv-overlap'", check));
    assert_false(accepts("'uv_set':[0,1],'kind':'uv-fold'", check));
    assert_false(accepts("'mesh':'Crate','material':'Wood'", check));
}

TEST(a_rule_must_cover_every_part_of_a_finding) {
    put_poster("a.obj");
    const char *check = "zfight --gap 0.001 a.obj";
    assert_false(accepts("'mesh':'Poster'", check));
    assert_true(accepts("'mesh':['Poster','Wall']", check));
    assert_false(accepts("'uv_set':0", check));

    put_panels("b.obj", PANELS({"Wall", .place = {0, 0, 4, 3}}));
    put_panels("c.obj", PANELS({"Poster", .place = {1, 1, 1, 1}}));
    check = "zfight --together b.obj c.obj";
    assert_false(accepts("'file':'c.obj'", check));
    assert_true(accepts("'file':'[bc].obj'", check));
    assert_true(accepts("'mesh':['Poster','Wall']", check));
    put_settings(RULES("{'file':'c.obj','options':{'gap':1}}"));
    assert_refused("overlap2d zfight --together b.obj c.obj", "their settings differ in gap");
}

TEST(rules_and_a_baseline_each_accept_their_own) {
    put_prop();
    assert_int_equal(status_of("uv model.gltf --uv-set 1 --write-baseline known.jsonl"), 0);
    assert_int_equal(status_of("uv model.gltf --baseline known.jsonl"), 1);
    assert_true(accepts("'uv_set':0", "uv model.gltf --baseline known.jsonl"));
    assert_int_equal(status_of("uv model.gltf"), 1);
}

TEST(a_mistake_is_named_with_its_line) {
    static const bad_input mistakes[] = {
        {"{}", "line 1: settings are an object that has \"version\": 1"},
        {"[1]", "line 1: settings are an object"},
        {"{'later':1,\n'version':2}", "line 2: \"version\" is later than 1, and needs a newer"},
        {"{'schema_version': 1, 'options': {}}", "has \"version\": 1"},
        {"{'version':'1'}", "\"version\" takes the number 1, not the text \"1\""},
        {"{'version':1,\n\n'rules':[}", "line 3: "},
        {"{'version':1,\n'option':{}}", "line 2: \"option\" is not a key of the settings"},
        {OPTIONS("\n'min-width':1"), "line 2: \"min-width\" is not an option"},
        {OPTIONS("'no_limits':true"), "\"no_limits\" is not an option"},
        {OPTIONS("'gap':1,'gap':2"), "gap"},
        {OPTIONS("'gap':'1'"), "\"gap\" takes a number from 0 to 1000000000, not the text \"1\""},
        {OPTIONS("'gap':-1"), "not -1"},
        {OPTIONS("'strict':'true'"), "\"strict\" takes true or false"},
        {OPTIONS("'profile':1"), "\"profile\" takes default, bake, lightmap or render, not 1"},
        {OPTIONS("'ignore':['zfight','overlap']"), "not the text \"overlap\""},
        {OPTIONS("'far':10"), "a camera needs \"near\""},
        {RULES("{'kind':'zfight','accept':true},\n{'meshes':'A'}"),
         "line 2: \"meshes\" is not a key of a rule"},
        {RULES("{'accept':true}"), "rule 1 has no condition"},
        {RULES("{'mesh':'A'}"), "rule 1 needs either"},
        {RULES("{'mesh':'A','accept':false}"), "\"accept\" takes only true"},
        {RULES("{'mesh':[],'accept':true}"), "\"mesh\" is an empty list"},
        {RULES("{'mesh':'A','options':{}}"), "hold for whole files"},
        {RULES("{'file':'a\\\\b','accept':true}"), "forward slashes"},
        {RULES("{'uv_set':0.5,'accept':true}"), "a whole number"},
        {RULES("3"), "a list of objects"}};
    put_text("a.obj", MAPPED);
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        put_settings(mistakes[i].text);
        assert_refused("overlap2d check a.obj", mistakes[i].fragment);
    }
    assert_refused("overlap2d check a.obj", "a.obj: overlap2d.json: line 1: ");
}

TEST(faulty_settings_stop_only_the_models_under_them) {
    run("mkdir -p game/a game/b");
    put_text("game/a/a.obj", MAPPED);
    put_text("game/b/b.obj", MAPPED);
    put_text("game/a/overlap2d.json", "{");
    assert_int_equal(status_of("check game --json"), 2);
    assert_json("files/0/status", "\"unreadable\"");
    assert_json("files/1/status", "\"passed\"");
}

TEST(a_file_is_read_as_windows_saves_it) {
    put_poster("a.obj");
    put_settings("\xef\xbb\xbf{\r\n'version':1,\r\n'options':{'gap':0.001}}\r\n");
    assert_int_equal(status_of("zfight a.obj"), 1);
    put_utf16("overlap2d.json", "{\"version\":1,\r\n\"options\":{\"gap\":0.001}}");
    assert_int_equal(status_of("zfight a.obj"), 1);
}

/* The first release had no settings, so a script may keep any of its outputs under that name. */
TEST(a_report_of_that_name_is_not_settings) {
    put_poster("a.obj");
    assert_int_equal(run("{ overlap2d zfight a.obj --json >overlap2d.json; }")->status, 0);
    assert_int_equal(status_of("zfight a.obj"), 0);
    assert_int_equal(run("{ overlap2d zfight a.obj --jsonl >overlap2d.json; }")->status, 0);
    assert_int_equal(status_of("zfight a.obj"), 0);
    run("rm overlap2d.json");
    for (int round = 0; round < 2; round++) {
        assert_int_equal(status_of("zfight a.obj --gap 0.001 --write-baseline overlap2d.json"), 0);
    }
    assert_int_equal(status_of("zfight a.obj --gap 0.001 --baseline overlap2d.json"), 0);
}

TEST(the_example_in_the_manual_is_good) {
    put_text("a.obj", MAPPED);
    run("{ sed -n '/^    {$/,/^    }$/p' \"$PROJECT/docs/settings.md\" >overlap2d.json; }");
    assert_int_equal(status_of("check a.obj --jsonl"), 0);
    assert_json("settings/path", "\"overlap2d.json\"");
}

#define AFRESH(test) cmocka_unit_test_setup(test, start_afresh)

int main(void) {
    const struct CMUnitTest tests[] = {
        AFRESH(the_nearest_file_above_each_model_holds),
        AFRESH(flags_win_and_choose_the_file),
        AFRESH(an_option_does_what_its_flag_does),
        AFRESH(a_rule_gives_options_to_its_files),
        AFRESH(a_palette_is_accepted_and_its_lightmap_is_not),
        AFRESH(every_condition_of_a_rule_must_hold),
        AFRESH(a_rule_must_cover_every_part_of_a_finding),
        AFRESH(rules_and_a_baseline_each_accept_their_own),
        AFRESH(a_mistake_is_named_with_its_line),
        AFRESH(faulty_settings_stop_only_the_models_under_them),
        AFRESH(a_file_is_read_as_windows_saves_it),
        AFRESH(a_report_of_that_name_is_not_settings),
        AFRESH(the_example_in_the_manual_is_good),
    };
    return RUN_IN_FOLDER(tests);
}
