/* Several models as one scene. */
#include "tests/model/helpers.h"

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\n"
#define FACE "f 1/1 2/2 3/3\n"

static ov2_model *join_two(const ov2_model *first, const ov2_model *second) {
    ov2_model *joined;
    assert_ok(ov2_model_join("both", (const ov2_model *[]){first, second}, 2, &joined, NULL));
    return joined;
}

static ov2_summary summary_of(const ov2_model *model) {
    ov2_verdict *verdict = verdict_on(model);
    ov2_summary summary = *ov2_report_summary(ov2_verdict_report(verdict));
    ov2_verdict_free(verdict);
    return summary;
}

static ov2_summary summary_of_texts(const char *first, const char *second) {
    ov2_model *a = model_of_text("a.obj", first, NULL), *b = model_of_text("b.obj", second, NULL);
    ov2_model *joined = join_two(a, b);
    ov2_summary summary = summary_of(joined);
    ov2_model_free(joined);
    ov2_model_free(a);
    ov2_model_free(b);
    return summary;
}

TEST(surfaces_are_compared_across_models_and_uvs_are_not) {
    const char *painted = TRIANGLE "usemtl Paint\n" FACE;
    ov2_summary summary = summary_of_texts(painted, painted);
    assert_true(summary.faces == 2 && summary.zfight_faces == 2);
    assert_int_equal(summary.uv_overlapping_faces, 0);
}

/* Only the first model's level 0 and the second's level 1 lie in one place. */
TEST(each_model_keeps_its_own_objects_and_exclusions) {
    const char *first = TRIANGLE "v 0 0 5\no Tree_LOD0\n" FACE "o Tree_LOD1\nf 1 2 4\n";
    const char *second = TRIANGLE "v 0 0 -5\no Rock_LOD0\nf 1 3 4\no Rock_LOD1\n" FACE;
    assert_int_equal(summary_of_texts(first, second).zfight_faces, 2);
    const char *alone = TRIANGLE "o Rock_LOD0\n" FACE "o Rock_LOD1\n" FACE;
    assert_int_equal(summary_of_texts(TRIANGLE "o UCX_Rock\n" FACE, alone).zfight_faces, 0);
}

/* The two nodes place one triangle in one spot, and each paints it otherwise. */
TEST(an_instance_keeps_its_own_materials) {
    ov2_model *rug = model_of_text("rug.obj", "v 9 0 0\n" TRIANGLE "usemtl Wool\nf 1 2 4\n", NULL);
    ov2_model *signs =
        model_of_text("signs.fbx",
                      "Objects: { Geometry: 1,\"\",\"Mesh\" { Vertices: 0,0,9,9,0,9,0,9,9 "
                      "PolygonVertexIndex: 0,1,-3 }"
                      " Model: 2 Model: 3 Material: 4,\"Red\" Material: 5,\"Blue\" } Connections: {"
                      " C: \"OO\",1,2 C: \"OO\",1,3 C: \"OO\",4,2 C: \"OO\",5,3 }",
                      NULL);
    ov2_model *joined = join_two(rug, signs);
    ov2_verdict *verdict = verdict_on(joined);
    const ov2_finding *finding = ov2_report_finding(ov2_verdict_report(verdict), 0);
    assert_true(finding->kind == OV2_FINDING_ZFIGHT && finding->reason != OV2_REASON_SAME_LOOK);
    assert_true(finding->lists[0].material == 1 && finding->lists[1].material == 2);
    ov2_verdict_free(verdict);
    ov2_model_free(joined);
    ov2_model_free(signs);
    ov2_model_free(rug);
}

TEST(parts_are_named_after_their_models_and_keep_their_numbers_there) {
    const named_bytes files[] = {{"a.bin", TRIANGLE_BUFFER, 36}, {0}};
    const ov2_file_finder finder = finder_of(files);
    const char text[] = TWO_TRIANGLES("a.bin");
    ov2_model *rug = model_of_text("rug.obj", TRIANGLE "usemtl Wool\no Fringe\n" FACE, NULL),
              *floor;
    assert_ok(ov2_model_read_memory("floor.gltf", text, strlen(text), &finder, NULL, &floor, NULL));
    ov2_model *joined = join_two(rug, floor);
    const ov2_scene_names *names = ov2_model_names(joined);
    assert_string_equal(names->meshes[0], "rug.obj: Fringe");
    assert_string_equal(names->materials[0], "rug.obj: Wool");
    assert_string_equal(names->meshes[1], "floor.gltf: mesh 0");
    assert_int_equal(names->instance_nodes[0], OV2_NONE);
    assert_string_equal(names->nodes[names->instance_nodes[1]].name, "floor.gltf: A");
    assert_string_equal(names->nodes[names->instance_nodes[2]].name, "floor.gltf: node 1");
    assert_int_equal(summary_of(joined).zfight_faces, 3);
    ov2_model_free(joined);
    ov2_model_free(rug);
    ov2_model_free(floor);
}

typedef struct host_image {
    uint32_t number;
    uint8_t pixel[4];
    int lent;
} host_image;

static bool lend(void *user, uint32_t number, ov2_image *out) {
    host_image *image = user;
    *out = (ov2_image){1, 1, image->pixel};
    image->lent += number == image->number;
    return number == image->number;
}

static void take_back(void *user, const ov2_image *image) {
    (void)image;
    ((host_image *)user)->lent--;
}

static ov2_model *textured_with(host_image *image) {
    static const float corners[9] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    static const uint32_t first[1] = {0};
    const ov2_mesh mesh = {.size = sizeof mesh,
                           .positions = {corners, 3, 0, OV2_FLOAT},
                           .face_count = 1,
                           .face_materials = first,
                           .variant = {image->number, 0}};
    const ov2_texture texture = {.size = sizeof texture, .image = image->number};
    const ov2_material material = {
        .size = sizeof material, .textures = &texture, .texture_count = 1};
    const ov2_scene scene = {sizeof scene, &mesh, 1,
                             &material,    1,     .images = {lend, take_back, image}};
    ov2_model *model;
    assert_ok(ov2_model_from_arrays("a", &scene, NULL, NULL, &model, NULL));
    return model;
}

TEST(each_model_lends_its_own_images_whatever_their_numbers) {
    host_image images[2] = {{OV2_NONE - 1, {10}, 0}, {OV2_NONE - 1, {20}, 0}};
    ov2_model *a = textured_with(&images[0]), *b = textured_with(&images[1]);
    ov2_model *joined = join_two(a, b);
    const ov2_scene *scene = ov2_model_scene(joined);
    assert_int_not_equal(scene->meshes[0].variant.object, scene->meshes[1].variant.object);
    ov2_image image;
    for (size_t i = 0; i < 2; i++) {
        const ov2_material *material = &scene->materials[scene->meshes[i].face_materials[0]];
        assert_true(scene->images.load(scene->images.user, material->textures->image, &image));
        assert_int_equal(image.pixels[0], images[i].pixel[0]);
        scene->images.release(scene->images.user, &image);
        assert_int_equal(images[i].lent, 0);
    }
    assert_false(scene->images.load(scene->images.user, 2, &image));
    ov2_model_free(joined);
    ov2_model_free(a);
    ov2_model_free(b);
}

TEST(no_models_or_a_null_one_is_refused) {
    const ov2_model *none[1] = {NULL};
    ov2_model *joined;
    assert_int_equal(ov2_model_join("a", none, 0, &joined, NULL), OV2_ERROR_ARGUMENT);
    assert_int_equal(ov2_model_join("a", none, 1, &joined, NULL), OV2_ERROR_ARGUMENT);
    assert_null(joined);
}

TEST(levels_of_one_object_may_be_in_several_models) {
    const char *near = TRIANGLE "o Floor_LOD0\n" FACE;
    assert_int_equal(summary_of_texts(near, TRIANGLE "o floor_lod1\n" FACE).zfight_faces, 0);
    assert_int_equal(summary_of_texts(near, near).zfight_faces, 2);
    assert_int_equal(summary_of_texts(near, TRIANGLE "o Rug_LOD1\n" FACE).zfight_faces, 2);
    /* A bare level names no object, so it is one of its own model. */
    const char *bare = TRIANGLE "o LOD0\n" FACE;
    assert_int_equal(summary_of_texts(bare, TRIANGLE "o LOD1\n" FACE).zfight_faces, 2);
    const char *both = TRIANGLE "o LOD0\n" FACE "o LOD1\n" FACE;
    assert_int_equal(summary_of_texts(both, TRIANGLE "v 0 0 5\nf 1 2 4\n").zfight_faces, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(surfaces_are_compared_across_models_and_uvs_are_not),
        cmocka_unit_test(each_model_keeps_its_own_objects_and_exclusions),
        cmocka_unit_test(an_instance_keeps_its_own_materials),
        cmocka_unit_test(parts_are_named_after_their_models_and_keep_their_numbers_there),
        cmocka_unit_test(each_model_lends_its_own_images_whatever_their_numbers),
        cmocka_unit_test(no_models_or_a_null_one_is_refused),
        cmocka_unit_test(levels_of_one_object_may_be_in_several_models),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
