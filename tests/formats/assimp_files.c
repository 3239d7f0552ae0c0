/* The files that an FBX or DAE names. The models are in "own", and "far" is beside it. */
#include "tests/formats/gltf_fixture.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/inotify.h>
#endif

#define FBX                                                                               \
    "FBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\n"                            \
    "Geometry: 1, 'Geometry::', 'Mesh' {\nVertices: *3 {\na: 0,0,0\n}\n"                  \
    "PolygonVertexIndex: *3 {\na: 0,0,-1\n}\nLayerElementMaterial: 0 {\n"                 \
    "MappingInformationType: 'AllSame'\nReferenceInformationType: 'IndexToDirect'\n"      \
    "Materials: *1 {\na: 0\n}\n}\n"                                                       \
    "Layer: 0 {\nLayerElement: {\nType: 'LayerElementMaterial'\nTypedIndex: 0\n}\n}\n}\n" \
    "Model: 2, 'Model::', 'Mesh' {\n}\nMaterial: 3, 'Material::M', '' {\n}\n"             \
    "Texture: 4, 'Texture::', '' {\nRelativeFilename: '%s'\n}\n}\nConnections: {\n"       \
    "C: 'OO', 2, 0\nC: 'OO', 1, 2\nC: 'OO', 3, 2\nC: 'OP', 4, 3, 'DiffuseColor'\n}\n"
#define DAE                                                                                     \
    "<?xml version='1.0'?>%s<COLLADA version='1.4.1'><library_images><image id='i'>"            \
    "<init_from>%s</init_from></image></library_images><library_effects><effect id='e'>"        \
    "<profile_COMMON><technique sid='t'><lambert><diffuse><texture texture='i' texcoord='uv'/>" \
    "</diffuse></lambert></technique></profile_COMMON></effect></library_effects>"              \
    "<library_materials><material id='m'><instance_effect url='#e'/></material>"                \
    "</library_materials><library_visual_scenes><visual_scene id='s'><node>%s</node>"           \
    "</visual_scene></library_visual_scenes><scene><instance_visual_scene url='#s'/></scene>"   \
    "</COLLADA>"

static char text[PATH_MAX + 1024], far_image[PATH_MAX];
static bool allows_far;

static void put_tga(const char *path, uint8_t width) {
    put_bytes(path, (uint8_t[18]){[2] = 2, [12] = width, [14] = 1, [16] = 24}, 18);
}

static int enter(void **state) {
    if (fixture_enter(state) != 0) {
        return -1;
    }
    put_folder("own");
    put_folder("own/maps");
    put_folder("far");
    put_tga("own/maps/below.tga", 1);
    put_tga("own/moved.tga", 2);
    put_tga("far/moved.tga", 3);
    put_tga("far/far.tga", 4);
    put_text("far/far.mtl", "newmtl a\n");
    put_text("far/far.dae", "<COLLADA/>");
    return symlink("../far/far.tga", "own/link.tga") || !realpath("far/far.tga", far_image);
}

static void assert_width(const char *image, uint32_t width) {
    const ov2_model_options options = {.texture_sizes = true,
                                       .allowed_folders = (const char *[]){"far"},
                                       .allowed_folder_count = allows_far};
    snprintf(text, sizeof text, FBX, image);
    put_json("own/a.fbx", text);
    snprintf(text, sizeof text, DAE, "", image, "");
    put_text("own/a.dae", text);
    const char *const paths[] = {"own/a.fbx", "own/a.dae"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const ov2_material *material = load_with(paths[i], &options)->scene.materials;
        assert_false(material->untextured);
        assert_int_equal(material->texture_size[0], width);
    }
}

static void assert_far_widths(uint32_t width) {
    assert_width("../far/far.tga", width);
    assert_width("..\\far\\far.tga", width);
    assert_width("link.tga", width);
    assert_width(far_image, width);
}

TEST(images_stay_under_the_models_folder) {
    assert_width("maps/below.tga", 1);
    assert_width("../far/moved.tga", 2);
    assert_far_widths(0);
}

TEST(or_under_an_allowed_one) {
    allows_far = true;
    assert_far_widths(4);
    allows_far = false;
}

/* Assimp would seek a relative name in the working directory, which holds "far". */
static void read_models_that_name_far_files(void) {
    assert_far_widths(0);
    assert_width("far/far.tga", 0);
    snprintf(text, sizeof text, DAE, "<!DOCTYPE COLLADA SYSTEM 'far/far.dae'>",
             "%2e%2e/far/far.tga", "");
    put_text("own/a.dae", text);
    load_with("own/a.dae", &(ov2_model_options){.unit = 1, .texture_sizes = true});
    snprintf(text, sizeof text, DAE, "", "a.tga", "<instance_node url='far/far.dae#n'/>");
    put_text("own/a.dae", text);
    assert_unreadable("own/a.dae", "Unresolved reference");
    /* Assimp's OBJ reader would open the library, if it were chosen by the content. */
    const char *const paths[] = {"own/obj.fbx", "own/obj.dae"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        put_text(paths[i], "mtllib far/far.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        assert_unreadable(paths[i], i ? "Assimp cannot read it" : "this is not an FBX file");
    }
}

TEST(assimp_opens_nothing_that_a_model_names) {
#ifdef __linux__
    char events[4096];
    int watcher = inotify_init1(IN_NONBLOCK);
    assert_true(inotify_add_watch(watcher, "far", IN_OPEN) >= 0);
    read_models_that_name_far_files();
    assert_int_equal(read(watcher, events, sizeof events), -1);
    /* The watch does work. */
    put_text("far/new.txt", "");
    assert_true(read(watcher, events, sizeof events) > 0);
    close(watcher);
#else
    read_models_that_name_far_files();
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(images_stay_under_the_models_folder),
        cmocka_unit_test(or_under_an_allowed_one),
        cmocka_unit_test(assimp_opens_nothing_that_a_model_names),
    };
    return cmocka_run_group_tests(tests, enter, fixture_leave);
}
