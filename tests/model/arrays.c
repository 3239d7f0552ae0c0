/* Models from a host's named arrays. Every mesh here is the same triangle, so any two that are
 * compared fight. */
#include "tests/model/helpers.h"

#include <stdio.h>

static const float corners[9] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
static const ov2_mesh triangle = {
    .size = sizeof triangle, .positions = {corners, 3, 0, OV2_FLOAT}, .face_count = 1};

static size_t count_fighting(const ov2_scene *scene, const ov2_scene_names *names,
                             const ov2_model_options *options) {
    ov2_model *model;
    assert_ok(ov2_model_from_arrays("a", scene, names, options, &model, NULL));
    ov2_verdict *verdict = verdict_on(model);
    size_t count = ov2_report_summary(ov2_verdict_report(verdict))->zfight_faces;
    ov2_verdict_free(verdict);
    ov2_model_free(model);
    return count;
}

TEST(arrays_get_the_same_report_as_a_file_with_those_names) {
    const char *const pairs[][2] = {{"Rock", "Stone"},
                                    {"Rock_LOD0", "Rock_lod1.001"},
                                    {"Rock", "UCX_Rock"},
                                    {"Rock", "Rock-colonly"},
                                    {"Rock", "Hidden"}};
    const ov2_model_options options = {.size = sizeof options,
                                       .unit = 0.5,
                                       .exclude = (const char *[]){"Hid*"},
                                       .exclude_count = 1};
    const ov2_mesh meshes[] = {triangle, triangle};
    const ov2_scene scene = {.size = sizeof scene, .meshes = meshes, .mesh_count = 2};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        const ov2_scene_names names = {.size = sizeof names, .meshes = pairs[i]};
        assert_int_equal(count_fighting(&scene, &names, &options), i == 0 ? 2 : 0);
        char text[128];
        snprintf(text, sizeof text, "v 0 0 0\nv 1 0 0\nv 0 1 0\no %s\nf 1 2 3\no %s\nf 1 2 3\n",
                 pairs[i][0], pairs[i][1]);
        ov2_model *model;
        assert_ok(ov2_model_from_arrays("a.obj", &scene, &names, &options, &model, NULL));
        gathered ours = json_of(model), files = json_of(model_of_text("a.obj", text, &options));
        assert_string_equal(ours.bytes, files.bytes);
        free(ours.bytes);
        free(files.bytes);
    }
    assert_int_equal(count_fighting(&scene, NULL, NULL), 2);
}

TEST(names_reach_down_from_the_nodes_above) {
    const ov2_instance instances[] = {{.size = sizeof *instances}, {.size = sizeof *instances}};
    const ov2_scene scene = {sizeof scene, &triangle, 1, NULL, 0, instances, .instance_count = 2};
    ov2_node nodes[] = {{"Door", 2}, {"Door", 3}, {"Car_LOD0", OV2_NONE}, {"Car_LOD1", OV2_NONE}};
    const ov2_scene_names names = {.size = sizeof names,
                                   .nodes = nodes,
                                   .node_count = 4,
                                   .instance_nodes = (const uint32_t[]){0, 1}};
    assert_int_equal(count_fighting(&scene, &names, NULL), 0);
    nodes[3].name = "Van";
    assert_int_equal(count_fighting(&scene, &names, NULL), 2);
    const ov2_model_options options = {
        .size = sizeof options, .include = (const char *[]){"V?n"}, .include_count = 1};
    assert_int_equal(count_fighting(&scene, &names, &options), 0);
}

TEST(what_the_host_excludes_or_gives_levels_is_kept) {
    ov2_mesh meshes[] = {triangle, triangle};
    const ov2_scene scene = {.size = sizeof scene, .meshes = meshes, .mesh_count = 2};
    meshes[1].excluded = true;
    assert_int_equal(count_fighting(&scene, NULL, NULL), 0);
    meshes[1].excluded = false;
    meshes[0].variant = (ov2_variant){OV2_NONE - 1, 0};
    meshes[1].variant = (ov2_variant){OV2_NONE - 1, 1};
    ov2_model *model;
    assert_ok(ov2_model_from_arrays("a", &scene, NULL, NULL, &model, NULL));
    gathered json = json_of(model);
    assert_has(json.bytes, "\"zfight_faces\": 0,");
    assert_has(json.bytes, "\"objects_with_levels\": 1,");
    free(json.bytes);

    ov2_instance instances[] = {{.size = sizeof *instances}, {.size = sizeof *instances}};
    instances[0].excluded = true;
    assert_int_equal(count_fighting(&(ov2_scene){sizeof scene, &triangle, 1, NULL, 0, instances,
                                                 .instance_count = 2},
                                    NULL, NULL),
                     0);
}

TEST(structs_and_names_are_copied_and_numbers_are_not) {
    ov2_mesh mesh = triangle;
    char name[] = "Rock";
    const ov2_scene scene = {.size = sizeof scene, .meshes = &mesh, .mesh_count = 1};
    const ov2_scene_names names = {.size = sizeof names, .meshes = (const char *[]){name}};
    ov2_model *model;
    assert_ok(ov2_model_from_arrays("a", &scene, &names, NULL, &model, NULL));
    mesh = (ov2_mesh){0};
    name[0] = 'L';
    assert_ptr_equal(ov2_model_scene(model)->meshes[0].positions.data, corners);
    assert_string_equal(ov2_model_names(model)->meshes[0], "Rock");
    ov2_model_free(model);
}

static void assert_refused(ov2_scene scene, ov2_scene_names names, const char *message) {
    ov2_model *model;
    ov2_verdict *verdict;
    ov2_model_error error;
    ov2_status status = ov2_model_from_arrays("a", &scene, &names, NULL, &model, &error);
    status = status == OV2_OK ? ov2_model_audit(model, NULL, &verdict, &error) : status;
    assert_int_equal(status, OV2_ERROR_ARGUMENT);
    assert_has(error.message, message);
    ov2_model_free(model);
}

TEST(bad_arrays_are_refused_with_their_place) {
    ov2_mesh mesh = triangle;
    ov2_instance instance = {.size = sizeof instance};
    const ov2_scene scene = {sizeof scene, &mesh, 1, NULL, 0, &instance, .instance_count = 1};
    const size_t size = sizeof(ov2_scene_names);
    assert_refused((ov2_scene){0}, (ov2_scene_names){.size = size}, "scene: size must be");
    assert_refused(scene, (ov2_scene_names){0}, "names: size must be");
    assert_refused((ov2_scene){.size = sizeof scene, .mesh_count = 1},
                   (ov2_scene_names){.size = size}, "mesh 0: the array is NULL");
    assert_refused(scene, (ov2_scene_names){size, .instance_nodes = (const uint32_t[]){0}},
                   "instance 0: its node does not exist");
    assert_refused(scene, (ov2_scene_names){size, .nodes = &(ov2_node){"a", 1}, .node_count = 1},
                   "node 0: its parent does not exist");
    assert_refused((ov2_scene){.size = sizeof scene, .meshes = &mesh, .mesh_count = 1},
                   (ov2_scene_names){size, .instance_nodes = (const uint32_t[]){OV2_NONE}},
                   "instance_nodes needs a scene with instances");
    const ov2_node loop[] = {{"a", OV2_NONE}, {"b", 2}, {"c", 3}, {"d", 2}};
    assert_refused(scene, (ov2_scene_names){size, .nodes = loop, .node_count = 4},
                   "node 2: it is its own ancestor");
    mesh.indices = (const uint32_t[]){0, 1, 3};
    assert_refused(scene, (ov2_scene_names){.size = size}, "mesh 0, face 0: ");
    instance.mesh = 1;
    assert_refused(scene, (ov2_scene_names){.size = size}, "instance 0: its mesh does not exist");
    mesh.size = 8;
    assert_refused(scene, (ov2_scene_names){.size = size}, "mesh 0: size must be");
}

TEST(textures_are_copied_and_the_rest_of_the_evidence_is_passed_on) {
    ov2_uv_transform transform = {{2, 0, 0, 0, 3, 0}};
    ov2_texture texture = {sizeof texture, OV2_TEXTURE_BAKED, 7, 1, .transform = &transform};
    const ov2_material material = {
        .size = sizeof material, .textures = &texture, .texture_count = 1, .finish = 9};
    ov2_mesh mesh = triangle;
    mesh.normals.values = mesh.positions;
    mesh.rounding = 0.25;
    const ov2_scene scene = {sizeof scene, &mesh, 1, &material, 1, .images.user = &mesh};
    ov2_model *model;
    assert_ok(ov2_model_from_arrays("a", &scene, NULL, NULL, &model, NULL));
    transform = (ov2_uv_transform){0};
    texture = (ov2_texture){0};
    const ov2_scene *kept = ov2_model_scene(model);
    assert_true(kept->meshes->normals.values.data == corners && kept->meshes->rounding == 0.25);
    assert_true(kept->materials->finish == 9 && kept->images.user == &mesh);
    assert_true(kept->materials->textures->image == 7 &&
                kept->materials->textures->transform->m[4] == 3);
    ov2_model_free(model);
    assert_refused(scene, (ov2_scene_names){.size = sizeof(ov2_scene_names)},
                   "material 0, texture 0: size must be");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arrays_get_the_same_report_as_a_file_with_those_names),
        cmocka_unit_test(names_reach_down_from_the_nodes_above),
        cmocka_unit_test(what_the_host_excludes_or_gives_levels_is_kept),
        cmocka_unit_test(structs_and_names_are_copied_and_numbers_are_not),
        cmocka_unit_test(bad_arrays_are_refused_with_their_place),
        cmocka_unit_test(textures_are_copied_and_the_rest_of_the_evidence_is_passed_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
