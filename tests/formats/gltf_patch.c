/* Patching glTF and GLB. */
#include "formats/gltf/accessor.h"
#include "formats/gltf/write/writer.h"
#include "support/bytes.h"
#include "tests/formats/gltf_fixture.h"
#include "tests/formats/gltf_layouts.h"
#include "tests/formats/patching.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static json_t *json_of(const char *path) {
    file_data file = contents_of(path);
    bool is_glb = !strncmp(file.bytes, "glTF", 4);
    json_t *json = json_loadb(file.bytes + 20 * is_glb,
                              is_glb ? bytes_little32((uint8_t *)file.bytes + 12) : file.size,
                              JSON_REJECT_DUPLICATES, NULL);
    assert_non_null(json);
    if (is_glb) {
        assert_int_equal(bytes_little32((uint8_t *)file.bytes + 8), file.size);
        assert_string_equal(file.bytes + file.size - 8, "XTRAkept");
    }
    free(file.bytes);
    return json;
}

/* Drops all that patching is allowed to change. */
static void keep_the_rest(json_t *document) {
    size_t i;
    json_t *item;
    json_array_foreach(json_object_get(document, "nodes"), i, item) {
        json_object_del(item, "translation");
        json_object_del(item, "matrix");
        json_t *copies =
            json_object_get(json_object_get(item, "extensions"), "EXT_mesh_gpu_instancing");
        json_object_del(json_object_get(copies, "attributes"), "TRANSLATION");
    }
    json_array_foreach(json_object_get(document, "meshes"), i, item) {
        json_object_del(item, "primitives");
    }
    json_object_del(document, "accessors");
    json_object_del(document, "bufferViews");
    json_object_del(document, "buffers");
}

static void assert_same_rest(const char *before, const char *after) {
    json_t *old = json_of(before), *new = json_of(after), *item;
    size_t i;
    json_array_foreach(json_object_get(old, "accessors"), i, item) {
        assert_non_null(
            json_object_get(json_array_get(json_object_get(new, "accessors"), i), "extras"));
    }
    json_array_foreach(json_object_get(old, "bufferViews"), i, item) {
        assert_true(json_equal(item, json_array_get(json_object_get(new, "bufferViews"), i)));
    }
    keep_the_rest(old);
    keep_the_rest(new);
    assert_true(json_equal(old, new));
    json_decref(old);
    json_decref(new);
}

/* Every accessor has them, so this shows too that no write went to another's bytes. */
static void assert_exact_bounds(gltf_document *document, size_t index) {
    json_member member = {.key = "it", {VALUE_NUMBER, .number = (double)index}};
    field owner = document->root;
    owner.json = &(json_value){VALUE_OBJECT, 1, .members = &member};
    const json_value *json = value_item(document->accessors.json, index);
    gltf_accessor accessor;
    assert_true(gltf_accessor_open(document, &owner, "it",
                                   gltf_vector_shape(value_text(value_member(json, "type"))),
                                   FIELD_ABSENT, &accessor));
    for (size_t axis = 0; value_member(json, "min") && axis < accessor.shape; axis++) {
        double least = INFINITY, most = -INFINITY, values[4];
        for (size_t i = 0; i < accessor.count; i++) {
            assert_true(gltf_accessor_raw(&accessor, i, values));
            least = fmin(least, values[axis]);
            most = fmax(most, values[axis]);
        }
        assert_near(value_number(value_item(value_member(json, "min"), axis)), least, 0);
        assert_near(value_number(value_item(value_member(json, "max"), axis)), most, 0);
    }
}

static void assert_sound_accessors(const patching *work, const char *path) {
    model_request request = {.file = {path, .meter = work->request.file.meter}};
    gltf_writer file;
    read_error error = {0};
    assert_true(gltf_writer_open(&file, &request, work->after, &error));
    for (size_t i = 0; i < field_length(&file.document.accessors); i++) {
        assert_exact_bounds(&file.document, i);
    }
    gltf_writer_close(&file);
}

/* OV2_KEEP names a folder to leave the files in, for tests/mended/validate.js. */
TEST(random_changes_to_random_layouts_come_out_as_asked) {
    const char *kept = getenv("OV2_KEEP");
    for (size_t seed = 0; seed < count_rounds(300); seed++) {
        rng random = {seed};
        char stem[32], before[64], after[1024];
        snprintf(stem, sizeof stem, "%zu", seed);
        assert_true(!kept || chdir(kept) == 0);
        const char *extension = put_random_gltf(stem, &random);
        snprintf(before, sizeof before, "%s%s", stem, extension);
        snprintf(after, sizeof after, "%s-patched%s", stem, extension);
        patching work;
        assert_true(begin_patching(&work, before));
        change_at_random(&work, &random);
        save_patched(&work, after);
        assert_patched(&work);
        assert_sound_accessors(&work, after);
        assert_same_rest(before, after);
        end_patching(&work);
    }
}

static void assert_holds(const char *path, const char *json) {
    put_json("expected", json);
    file_data file = contents_of(path), expected = contents_of("expected");
    if (!strstr(file.bytes, expected.bytes)) {
        fail_msg("%s is not in %s", expected.bytes, file.bytes);
    }
    free(file.bytes);
    free(expected.bytes);
}

#define SCENE_OF(roots) "'scenes':[{'nodes':[" roots "]}],"

TEST(a_moved_node_is_all_that_changes_in_the_text) {
    begin_gltf();
    put_gltf(TRIANGLE_MESH ",\r\n" SCENE_OF(
        "0") "'nodes' : [\r\n\t{ 'mesh' : 0, 'children':[1], 'scale':[2,2,2],"
             " 'tr\\u0061nslation': [ 1.50, 2.0e0, 0 ] },\r\n\t{\r\n\t\t'name' : 'child'\r\n\t} ]");
    patching work;
    assert_true(begin_patching(&work, GLTF_PATH));
    work.changes.instance_moves[0] = (const double[]){0, 0, 0.0002};
    save_patched(&work, "new.gltf");
    assert_holds("new.gltf", "'uri':'model.bin'");
    assert_holds("new.gltf", "[ 1.50, 2.0e0, 0.0002 ] },\r\n\t{\r\n\t\t'name' : 'child',\r\n\t\t"
                             "'translation' : [0,0,-0.0001]\r\n\t} ]}");
    end_patching(&work);
}

TEST(a_node_is_held_if_an_animation_or_a_skin_would_undo_its_move) {
    begin_gltf();
    put_gltf(TRIANGLE_MESH "," SCENE_OF(
        "0,1,2,4,5,6") "'skins':[{'joints':[4]}],"
                       "'nodes':[{'mesh':0},{'mesh':0},{'mesh':0,'children':[3]},{},{'mesh':0},{'"
                       "mesh':0},"
                       "{'mesh':0}],'animations':[{'channels':[{'target':{'node':0,'path':'"
                       "rotation'}},"
                       "{'target':{'node':1,'path':'translation'}},{'target':{'node':3,'path':'"
                       "translation'}},"
                       "{'target':{'path':'pointer','extensions':{'KHR_animation_pointer':"
                       "{'pointer':'/nodes/5/translation'}}}}]}]");
    patching work;
    assert_true(begin_patching(&work, GLTF_PATH));
    const bool is_held[] = {false, true, true, false, true, true, false};
    assert_int_equal(work.before->scene.instance_count, 6);
    for (size_t i = 0; i < 6; i++) {
        assert_int_equal(work.limits.instances[i].no_moves,
                         is_held[node_of_instance(work.before, i)]);
    }
    end_patching(&work);
}

TEST(a_file_with_no_buffer_keeps_its_meshes) {
    put_text("a.gltf", "{\"asset\":{\"version\":\"2.0\"},"
                       "\"accessors\":[{\"componentType\":5126,\"type\":\"VEC3\",\"count\":3}],"
                       "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}]}");
    patching work;
    assert_true(begin_patching(&work, "a.gltf"));
    const ov2_mesh_limits *limits = work.limits.meshes;
    assert_true(limits->no_moves && limits->no_splits && limits->no_deletions);
    end_patching(&work);
}

TEST(a_primitive_that_an_extension_numbers_keeps_its_vertices) {
    begin_gltf();
    add_accessor("VEC3", FLOAT,
                 NUMBERS(0, 0, 0, 1, 0, 0, 0, 1, 0, 2, 0, 0, 3, 0, 0, 4, 0, 0, 5, 0, 1));
    add_accessor("SCALAR", UINT8, NUMBERS(4, 5, 6));
    put_gltf(MESH("{'attributes':{'POSITION':1},'indices':2},{'attributes':{'POSITION':1},"
                  "'indices':2,'extensions':{'CESIUM_primitive_outline':{'indices':2}}}"));
    patching work;
    assert_true(begin_patching(&work, GLTF_PATH));
    assert_true(work.limits.meshes->no_splits && work.limits.meshes->no_deletions);
    move_corner(&work, 0, 3, 0, 0.5, 0);
    save_patched(&work, "new.gltf");
    assert_patched(&work);
    assert_holds("new.gltf", "{'attributes':{'POSITION':3},'indices':2,'extensions'");
    end_patching(&work);
}

TEST(positions_that_an_animation_reads_too_are_copied) {
    begin_gltf();
    put_gltf(TRIANGLE_MESH ",'animations':[{'samplers':[{'output':0}]}]");
    patching work;
    assert_true(begin_patching(&work, GLTF_PATH));
    move_corner(&work, 0, 0, 0.5, 0, 0);
    save_patched(&work, "new.gltf");
    assert_patched(&work);
    assert_holds("new.gltf", "{'POSITION':1}");
    end_patching(&work);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_moved_node_is_all_that_changes_in_the_text),
        cmocka_unit_test(a_node_is_held_if_an_animation_or_a_skin_would_undo_its_move),
        cmocka_unit_test(a_file_with_no_buffer_keeps_its_meshes),
        cmocka_unit_test(a_primitive_that_an_extension_numbers_keeps_its_vertices),
        cmocka_unit_test(positions_that_an_animation_reads_too_are_copied),
        cmocka_unit_test(random_changes_to_random_layouts_come_out_as_asked),
    };
    return RUN_IN_FOLDER(tests);
}
