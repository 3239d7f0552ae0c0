/* Each option reaches the audit, and the reports tell what came of it. */
#include "tests/cli/audit_scenes.h"
#include "tests/formats/gltf_fixture.h"

static const panel lid = {"Lid", {0, 0, 1, 1}, 0, {0, 0, 0.5, 0.5}};

TEST(fail_on_decides_the_status_and_ignore_the_findings) {
    put_panels("stack.obj", PANELS(lid, {"Copy", {2, 0, 1, 1}, 0, lid.uv}));
    assert_int_equal(run("overlap2d check --fail-on warning stack.obj")->status, 0);
    const ran *result = run("overlap2d check --fail-on note stack.obj");
    assert_int_equal(result->status, 1);
    assert_contains(result->out, "mesh \"Copy\"");
    assert_int_equal(run("overlap2d check --fail-on never --jsonl " DEMO)->status, 0);
    assert_json("status", "\"passed\"");
    assert_json("summary/errors", "3");
    run("overlap2d check --ignore uv-overlap --ignore zfight --jsonl " DEMO);
    assert_json("summary/errors", "1");
    assert_json("summary/zfight_faces", "2");
    assert_refused("overlap2d check --ignore overlap a.obj", "--ignore takes uv-overlap, uv-fold,");
}

TEST(profiles_and_wrapping_change_the_verdict) {
    put_panels("stack.obj", PANELS(lid, {"Copy", {2, 0, 1, 1}, 0, lid.uv}));
    assert_contains(run("overlap2d uv --profile bake stack.obj")->out, "error    uv-stack");
    assert_contains(run("overlap2d uv --profile lightmap stack.obj")->out,
                    "warning  uv-missing: 2 faces with no UVs in set 1");
    run("overlap2d uv --profile lightmap --texels-per-unit 500 --jsonl stack.obj");
    assert_json("uv_groups/0/resolution", "[1000, 1000]");
    put_panels("moved.obj", PANELS(lid, {"Side", {2, 0, 1, 1}, 0, {1.25, 0, 0.5, 0.25}}));
    assert_int_equal(run("overlap2d uv moved.obj")->status, 0);
    assert_int_equal(run("overlap2d uv --wrap moved.obj")->status, 1);
}

/* 1/1024 of the texture is 2 texels at 2048, and 3 at 3072. */
TEST(padding_gives_the_resolution_that_would_pass) {
    put_text("near.obj",
             TRIANGLE "vt 0 0\nvt 0.5 0\nvt 0.5 0.5\nf 1/1 2/2 3/3\n"
                      "vt 0.5009765625 0\nvt 1 0\nvt 0.5009765625 0.5\nf 1/4 2/5 3/6\n");
    const ran *result = run("overlap2d uv --padding 3 near.obj");
    assert_int_equal(result->status, 1);
    assert_contains(result->out, "only 2 texels apart");
    assert_contains(result->out, "enough at 3072 px");
    run("overlap2d uv --padding 3 --jsonl near.obj");
    assert_json("findings/0/passing_resolution", "3072");
    assert_int_equal(run("overlap2d uv --padding 3 --resolution 3072 near.obj")->status, 0);
}

TEST(the_resolution_may_be_the_textures) {
    put_bytes("wood.png",
              "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x02\0\0\0\x01\0\x08\x02\0\0\0\x4a\xf2\x59\x30",
              33);
    put_text("wood.mtl", "newmtl Wood\nmap_Kd wood.png\n");
    put_text("wood.obj", "mtllib wood.mtl\nusemtl Wood\n" MAPPED);
    run("overlap2d uv --resolution texture --jsonl wood.obj");
    assert_json("uv_groups/0/resolution", "[512, 256]");
}

/* Two squares of 4/16 share 1/16, which is a seventh of what they cover. */
TEST(a_group_gives_its_share_of_texels_used_twice) {
    put_panels("a.obj", PANELS(lid, {"Side", {2, 0, 1, 1}, 0, {0.25, 0.25, 0.5, 0.5}}));
    const ran *result = run("overlap2d uv a.obj");
    assert_contains(result->out, "Texels used twice: 14% of material \"Paint\"\n");
    assert_lacks(result->out, "palette");
    run("overlap2d uv --jsonl a.obj");
    assert_json("uv_groups/0/share_twice", "0.142857");
}

TEST(a_palette_is_told_how_to_pass) {
    panel swatches[60];
    for (int i = 0; i < 60; i++) {
        swatches[i] = (panel){"Prop", {2 * i, 0, 1, 1}, 0, {0.1 + i * 0.001, 0.1, 0.1, 0.1}};
    }
    put_panels("a.obj", swatches, COUNT_OF(swatches));
    assert_int_equal(run("overlap2d uv --jsonl a.obj")->status, 0);
    assert_json("findings/0/reason", "\"palette\"");
    assert_contains(run("overlap2d uv --strict a.obj")->out,
                    "\"Paint\" looks like a palette or trim sheet. To accept that, pass --ignore "
                    "uv-overlap or");
    assert_int_equal(run("overlap2d uv --strict --ignore uv-overlap a.obj")->status, 0);
    run("{ echo '{\"version\": 1, \"rules\": ['; overlap2d uv --strict a.obj | grep '^ *{'; "
        "echo ']}'; }");
    rename("stdout.txt", "hinted.json");
    assert_int_equal(run("overlap2d uv --strict --config hinted.json a.obj")->status, 0);
    assert_lacks(run("overlap2d uv --profile bake a.obj")->out, "palette");
}

/* A step of depth is d² / (near × 2^bits): 5.96 mm at 100 m, and 1 mm at 40.96 m. */
TEST(a_camera_says_from_where_it_flickers) {
    put_panels("a.obj", PANELS({"Wall", .place = {0, 0, 0.1, 0.1}},
                               {"Decal", {0, 0, 0.1, 0.1}, .z = 0.001}));
    assert_int_equal(run("overlap2d zfight a.obj")->status, 0);
    const char *camera = "overlap2d zfight a.obj --near 0.1 --view-distance";
    assert_contains(run("%s 100", camera)->out,
                    "Flickers from 41 m away; a gap of 12 mm cures it.");
    run("%s 100 --jsonl", camera);
    assert_json("findings/0/cure", "0.0119209");
    assert_int_equal(run("%s 30", camera)->status, 0);
    assert_int_equal(run("%s 5 --depth-bits 16", camera)->status, 1);
    assert_int_equal(run("%s 100 --depth-bits 32 --reversed-z", camera)->status, 0);
    assert_refused("overlap2d zfight a.obj --far 100", "a camera needs --near");
    assert_refused("overlap2d zfight a.obj --near 2 --far 1", "--far must be beyond --near");
    assert_refused("overlap2d zfight a.obj --near 1 --far 5 --view-distance 6", "must be between");
}

TEST(the_report_says_what_was_left_out) {
    put_panels("a.obj", PANELS({"Rock_LOD0", .place = lid.place}, {"Rock_LOD1", .place = lid.place},
                               {"UCX_Rock", .place = lid.place}, {"Moss", .place = lid.place},
                               {"Decal", .place = lid.place}));
    assert_int_equal(run("overlap2d zfight --exclude Moss a.obj")->status, 1);
    const ran *result = run("overlap2d zfight --exclude Moss --exclude 'D*' a.obj");
    assert_int_equal(result->status, 0);
    assert_contains(result->out, "Left out as collision meshes: \"UCX_Rock\"\n");
    assert_contains(result->out, "Left out by --include or --exclude: \"Moss\", \"Decal\"\n");
    assert_contains(result->out, "the levels of detail of 1 object\n");
    run("overlap2d zfight --include 'Rock*' --include 'UCX*' --include Decal --jsonl a.obj");
    assert_json("left_out", "[{\"name\": \"Moss\", \"reason\": \"pattern\"}]");
    assert_refused("overlap2d check --include Rokc a.obj", "every mesh is left out");
}

TEST(a_model_may_name_files_in_folders_that_are_allowed) {
    put_folder("models");
    put_folder("data");
    put_folder("data2");
    put_text("data2/a.bin", "abcdefghi");
    put_json("models/a.gltf",
             "{" ASSET "," TRIANGLE_MESH ",'bufferViews':[{'buffer':0,'byteLength':9}],"
             "'accessors':[{'bufferView':0,'type':'VEC3','componentType':5121,'count':3}],"
             "'buffers':[{'uri':'../data2/a.bin','byteLength':9}]}");
    assert_refused("overlap2d check models", "or one that --allow-folder names");
    assert_refused("overlap2d check models --allow-folder data", "--allow-folder names");
    assert_int_equal(run("overlap2d check models --allow-folder data --allow-folder .")->status, 0);
    assert_refused("overlap2d check models --allow-folder absent", "takes a folder");

    /* Overlap is only a warning on a material that is known to have no texture. */
    put_text("data/a.mtl", "newmtl plain\n");
    run("printf 'mtllib %%s/data/a.mtl\\nusemtl plain\\n%s' \"$PWD\" >models/a.obj",
        MAPPED "vt 1 1\nv 9 9 9\nf 1/1 2/2 4/4\n");
    assert_int_equal(run("overlap2d uv models/a.obj")->status, 1);
    assert_int_equal(run("overlap2d uv models/a.obj --allow-folder data")->status, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fail_on_decides_the_status_and_ignore_the_findings),
        cmocka_unit_test(profiles_and_wrapping_change_the_verdict),
        cmocka_unit_test(padding_gives_the_resolution_that_would_pass),
        cmocka_unit_test(the_resolution_may_be_the_textures),
        cmocka_unit_test(a_group_gives_its_share_of_texels_used_twice),
        cmocka_unit_test(a_palette_is_told_how_to_pass),
        cmocka_unit_test(a_camera_says_from_where_it_flickers),
        cmocka_unit_test(the_report_says_what_was_left_out),
        cmocka_unit_test(a_model_may_name_files_in_folders_that_are_allowed),
    };
    return RUN_IN_FOLDER(tests);
}
