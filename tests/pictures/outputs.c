/* When the pictures are written, and when they are not. */
#include "tests/cli/runner.h"

#define ROOM "\"$PROJECT/examples/room.obj\""

TEST(pictures_that_cannot_be_made_are_refused_at_once) {
    put_text("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    assert_refused("overlap2d check --svg no.svg a.obj " ROOM, "--svg takes one model, not 2");
    assert_refused("overlap2d check --overlay no.glb a.obj " ROOM, "--overlay takes one model");
    assert_refused("overlap2d zfight --svg no.svg a.obj", "zfight does not check");
    assert_refused("overlap2d uv --overlay no.glb a.obj", "uv does not look for");
    assert_string_equal(run("find . -name 'no.*'")->out, "");
}

TEST(an_unreadable_model_gets_a_page_and_nothing_else) {
    put_text("bad.obj", "f 1 2 3\n");
    put_text("old.svg", "old");
    assert_int_equal(
        run("overlap2d check --svg old.svg --overlay no.glb --html p.html bad.obj")->status, 2);
    assert_string_equal(run("cat old.svg; find . -name no.glb")->out, "old");
    assert_int_equal(run("grep -q 'data-status=\"unreadable\"' p.html")->status, 0);
}

TEST(one_failure_does_not_stop_the_other_pictures) {
    const ran *result = run("overlap2d check --html absent/p.html --svg new.svg " ROOM);
    assert_int_equal(result->status, 2);
    assert_contains(result->err, "absent/p.html: cannot write");
    assert_string_equal(run("tail -n 1 new.svg")->out, "</svg>\n");
}

TEST(a_page_that_does_not_fit_leaves_the_old_one) {
    put_text("p.html", "old");
    const ran *result = run("(trap '' XFSZ; ulimit -f 16; overlap2d check --html p.html " ROOM ")");
    assert_int_equal(result->status, 2);
    assert_contains(result->err, "p.html: cannot write");
    assert_string_equal(run("cat p.html")->out, "old");
}

TEST(the_page_is_the_same_on_standard_output_and_with_any_jobs) {
    assert_int_equal(run("overlap2d check --jobs 1 --html p.html " ROOM)->status, 1);
    assert_int_equal(run("overlap2d check --jobs 3 --html - " ROOM " | cmp - p.html")->status, 0);
}

/* Expanded, 200 more copies of the mesh would take a byte or more for each of 600,000 corners. */
TEST(instances_are_not_expanded) {
    static const float triangle[9] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    float corners[1000 * 9];
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        size_t row = i / 9;
        corners[i] = triangle[i % 9] + (i % 3 == 2 ? (float)row : 0);
    }
    put_bytes("mesh.bin", corners, sizeof corners);
    json_t *document = json_pack(
        "{s:{s:s}, s:[{s:s, s:i}], s:[{s:i, s:i}], s:[{s:i, s:i, s:i, s:s}], s:[{s:[{s:{s:i}}]}],"
        " s:[], s:[{s:[]}]}",
        "asset", "version", "2.0", "buffers", "uri", "mesh.bin", "byteLength", 36000, "bufferViews",
        "buffer", 0, "byteLength", 36000, "accessors", "bufferView", 0, "componentType", 5126,
        "count", 3000, "type", "VEC3", "meshes", "primitives", "attributes", "POSITION", 0, "nodes",
        "scenes", "nodes");
    for (int i = 0; i <= 200; i++) {
        json_array_append_new(json_at(document, "nodes"),
                              json_pack("{s:i, s:[i,i,i]}", "mesh", 0, "translation", 2 * i, 0, 0));
        json_array_append_new(json_at(document, "scenes/0/nodes"), json_integer(i));
        if (i == 0 || i == 200) {
            assert_int_equal(json_dump_file(document, i ? "many.gltf" : "one.gltf", 0), 0);
        }
    }
    json_decref(document);
    run("for n in one many; do overlap2d uv --html $n.html $n.gltf; done");
    assert_int_equal(run("grep -q 'data-status=\"failed\"' many.html && "
                         "test $(($(wc -c <many.html) - $(wc -c <one.html))) -lt 10000")
                         ->status,
                     0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pictures_that_cannot_be_made_are_refused_at_once),
        cmocka_unit_test(an_unreadable_model_gets_a_page_and_nothing_else),
        cmocka_unit_test(one_failure_does_not_stop_the_other_pictures),
        cmocka_unit_test(a_page_that_does_not_fit_leaves_the_old_one),
        cmocka_unit_test(the_page_is_the_same_on_standard_output_and_with_any_jobs),
        cmocka_unit_test(instances_are_not_expanded)};
    return RUN_IN_FOLDER(tests);
}
