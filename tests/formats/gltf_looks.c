/* What a glTF says of how its surfaces are drawn. */
#include "tests/formats/gltf_fixture.h"

#include <stdio.h>

#define PBR(members) "'pbrMetallicRoughness':{" members "}"
#define COLOUR_MAP "'baseColorTexture':{'index':0}"
#define EXTENSION(name, members) "'extensions':{'" name "':{" members "}}"
#define THREE_TEXTURES                                                                           \
    "'images':[{'uri':'a.png'},{'uri':'b.png'},{'uri':'./a.png'}],'samplers':[{'wrapS':33071}]," \
    "'textures':[{'source':0},{'source':1},{'source':2},{'source':0,'sampler':0}]"

static const ov2_material *load_materials(const char *materials, const char *more) {
    char members[2048];
    snprintf(members, sizeof members, THREE_TEXTURES ",'materials':[%s]%s", materials, more);
    return load_gltf(members)->scene.materials;
}

TEST(normals_and_colours_come_in_any_number_type) {
    begin_gltf();
    add_accessor("VEC3", FLOAT, NUMBERS(0, 0, 1, 0, 1, 0, 1, 0, 0));
    add_accessor("VEC4", UINT8 + NORMALIZED, NUMBERS(255, 0, 51, 255, 0, 0, 0, 9, 0, 255, 0, 0));
    add_accessor("VEC3", INT16 + NORMALIZED, NUMBERS(-32767, 0, 0, 0, 32767, 0, 0, 0, -32768));
    const ov2_mesh *mesh = load_gltf(MESH("{'attributes':{'POSITION':0,'NORMAL':1}},"
                                          "{'attributes':{'POSITION':0,'COLOR_0':2,'COLOR_1':1}},"
                                          "{'attributes':{'POSITION':0,'NORMAL':3}}"))
                               ->scene.meshes;
    assert_corner_attribute(mesh, &mesh->normals,
                            NUMBERS(0, 0, 1, 0, 1, 0, 1, 0, 0, NO_VECTOR, NO_VECTOR, NO_VECTOR, -1,
                                    0, 0, 0, 1, 0, 0, 0, -1));
    assert_corner_attribute(
        mesh, &mesh->colours,
        NUMBERS(1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0.2, 0, 0, 0, 0, 1, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1));
}

TEST(a_flawed_attribute_is_unknown_and_no_error) {
    const char *const flawed[] = {"99", "'one'", "1", "2", "3"};
    begin_gltf();
    add_accessor("VEC2", FLOAT, NUMBERS(0, 0, 1, 0, 1, 1));
    add_accessor("VEC3", FLOAT, NUMBERS(0, 0, 1));
    add_accessor("VEC3", FLOAT, NUMBERS(NAN, 0, 0, 0, INFINITY, 0, 0, 0, NAN));
    for (size_t i = 0; i < COUNT_OF(flawed); i++) {
        char members[256];
        snprintf(members, sizeof members,
                 MESH("{'attributes':{'POSITION':0,'NORMAL':%s,'COLOR_0':%s}}"), flawed[i],
                 flawed[i]);
        const ov2_mesh *mesh = load_gltf(members)->scene.meshes;
        assert_corner_attribute(mesh, &mesh->normals,
                                NUMBERS(UNKNOWN_VECTOR, UNKNOWN_VECTOR, UNKNOWN_VECTOR));
        assert_corner_attribute(mesh, &mesh->colours,
                                NUMBERS(UNKNOWN_VECTOR, UNKNOWN_VECTOR, UNKNOWN_VECTOR));
    }
}

/* The first vertex follows a joint that makes a quarter turn about z, and the second is half way
 * between that and one that stays. No joint moves the third. */
static const ov2_mesh *load_skinned(const char *nodes) {
    char members[512];
    begin_gltf();
    add_accessor("VEC4", UINT8, NUMBERS(0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0));
    add_accessor("VEC4", FLOAT, NUMBERS(1, 0, 0, 0, 0.5, 0.5, 0, 0, 0, 0, 0, 0));
    snprintf(members, sizeof members,
             "%s,'skins':[{'joints':[0,1]}],'nodes':[{'rotation':[0,0,1,1],'translation':[5,0,0]},"
             "{},%s]",
             MESH("{'attributes':{'POSITION':0,'NORMAL':0,'JOINTS_0':1,'WEIGHTS_0':2}}"), nodes);
    return load_gltf(members)->scene.meshes;
}

TEST(normals_turn_with_a_skin_unless_it_has_several_poses) {
    const ov2_mesh *mesh = load_skinned("{'mesh':0,'skin':0,'translation':[0,7,0]}");
    assert_corner_attribute(mesh, &mesh->normals, NUMBERS(0, 1, 0, -0.5, 0.5, 0, 0, 0, 1));
    /* This placement mirrors x, which undoes the mirroring of these. */
    mesh = load_skinned("{'mesh':0,'skin':0,'scale':[1,1,-1]}");
    assert_corner_attribute(mesh, &mesh->normals, NUMBERS(0, 1, 0, 0.5, 0.5, 0, 0, 0, -1));
    mesh = load_skinned("{'mesh':0,'skin':0},{'mesh':0}");
    assert_corner_attribute(mesh, &mesh->normals,
                            NUMBERS(UNKNOWN_VECTOR, UNKNOWN_VECTOR, UNKNOWN_VECTOR));
}

TEST(what_a_morph_changes_is_unknown) {
    begin_gltf();
    const ov2_mesh *mesh =
        load_gltf("'meshes':[{'weights':[0.5],'primitives':[{'attributes':{"
                  "'POSITION':0,'NORMAL':0,'COLOR_0':0},'targets':[{'POSITION':0,"
                  "'COLOR_0':0}]}]}]")
            ->scene.meshes;
    assert_corner_attribute(mesh, &mesh->normals, NUMBERS(1, 0, 0, 0, 1, 0, 0, 0, 1));
    assert_corner_attribute(mesh, &mesh->colours,
                            NUMBERS(UNKNOWN_VECTOR, UNKNOWN_VECTOR, UNKNOWN_VECTOR));
}

TEST(textures_give_their_role_image_and_set) {
    put_text("a.png", "a");
    begin_gltf();
    const ov2_material *material = load_materials(
        "{'occlusionTexture':{'index':1,'texCoord':1},'normalTexture':{'index':3}," PBR(
            "'baseColorFactor':[0.5,0.25,1,1],'baseColorTexture':{'index':0," EXTENSION(
                "KHR_texture_transform", "'texCoord':2,'scale':[2,3]") "}") "}",
        "");
    assert_true(material->has_colour && material->lists_all_textures);
    assert_numbers(material->colour, NUMBERS(0.5, 0.25, 1));
    assert_int_equal(material->texture_count, 3);
    const ov2_texture *by_role[3] = {0};
    for (size_t i = 0; i < 3; i++) {
        by_role[material->textures[i].role] = &material->textures[i];
    }
    const ov2_texture *colour = by_role[OV2_TEXTURE_COLOUR], *baked = by_role[OV2_TEXTURE_BAKED],
                      *normal = by_role[OV2_TEXTURE_OTHER];
    assert_true(colour && colour->uv_set == 2 && baked && baked->uv_set == 1 && normal &&
                normal->uv_set == 0 && !normal->transform && colour->image == normal->image &&
                colour->image != baked->image);
    assert_true(normal->wrap_u == OV2_WRAP_CLAMP && normal->wrap_v == OV2_WRAP_REPEAT &&
                colour->wrap_u == OV2_WRAP_REPEAT);
    assert_true(normal->tangent_space && !colour->tangent_space && !baked->tangent_space);
    assert_numbers(colour->transform->m, NUMBERS(2, 0, 0, 0, 3, 0));
}

TEST(finishes_are_equal_only_if_all_else_that_shows_is) {
    static const struct {
        const char *pair;
        bool alike;
    } cases[] = {
        {"{},{'name':'B','doubleSided':true,'extras':{'a':1},'alphaMode':'OPAQUE'}", true},
        {"{},{'emissiveFactor':[0,0,0]," PBR("'metallicFactor':1.0,'roughnessFactor':1") "}", true},
        {"{},{" PBR("'baseColorFactor':[1,0,0,1]," COLOUR_MAP) "}", true},
        {"{},{" EXTENSION("KHR_materials_ior", "'ior':1.5") "}", true},
        {"{" PBR("'metallicFactor':0,'roughnessFactor':0.5") "},"
                                                             "{" PBR("'roughnessFactor':5e-1,'"
                                                                     "metallicFactor':0") "}",
         true},
        {"{" PBR("'metallicFactor':0,'roughnessFactor':0.5") "},"
                                                             "{" PBR("'metallicFactor':0.5,'"
                                                                     "roughnessFactor':0") "}",
         false},
        {"{'emissiveFactor':[1,0,0]},{'emissiveFactor':[0,1,0]}", false},
        {"{'normalTexture':{'index':0}},{'emissiveTexture':{'index':0}}", false},
        {"{'normalTexture':{'index':0}},{'normalTexture':{'index':0,'scale':2}}", false},
        {"{" PBR(COLOUR_MAP) "},{" PBR("'baseColorTexture':{'index':3}") "}", true},
        {"{},{" EXTENSION("KHR_materials_unlit", "") "}", false},
        {"{},{" EXTENSION("ACME_shader", "") "}", false}};
    begin_gltf();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const ov2_material *pair = load_materials(cases[i].pair, "");
        if (!pair[0].has_colour || !pair[1].has_colour ||
            (pair[0].finish == pair[1].finish) != cases[i].alike) {
            fail_msg("%s", cases[i].pair);
        }
    }
}

#define PAINTED(primitive) "," MESH("{'attributes':{'POSITION':0" primitive ",'material':0}")
#define WITH_VARIANTS PAINTED("}," EXTENSION("KHR_materials_variants", "'mappings':[]"))
#define ANIMATED                                         \
    ",'animations':[{'channels':[{'target':{" EXTENSION( \
        "KHR_animation_pointer",                         \
        "'pointer':'/materials/0/pbrMetallicRoughness/baseColorFactor'") "}}]}]"

TEST(the_list_of_textures_is_whole_only_if_nothing_could_add_to_it) {
    begin_gltf();
    assert_true(
        load_materials("{}", ",'extensionsUsed':['KHR_lights_punctual']")->lists_all_textures);
    assert_false(load_materials("{}", ",'extensionsUsed':['MOZ_lightmap']")->lists_all_textures);
    assert_false(load_materials("{" EXTENSION("ACME_shader", "") "}", "")->lists_all_textures);
    assert_false(load_materials("{'normalTexture':{'index':9}}", "")->lists_all_textures);
    assert_true(load_materials("{}", WITH_VARIANTS)->lists_all_textures);
}

TEST(a_vendors_lightmap_is_baked) {
    begin_gltf();
    const ov2_material *material =
        load_materials("{" EXTENSION("MOZ_lightmap", "'index':1,'texCoord':1") "}", "");
    assert_int_equal(material->texture_count, 1);
    assert_int_equal(material->textures->role, OV2_TEXTURE_BAKED);
    assert_int_equal(material->textures->uv_set, 1);
}

TEST(a_colour_that_is_flawed_or_may_change_is_not_known) {
    begin_gltf();
    assert_false(load_materials("{" PBR("'baseColorFactor':[1,0]") "}", "")->has_colour);
    assert_false(load_materials("{" PBR("'baseColorFactor':'red'") "}", "")->has_colour);
    const ov2_material *pair = load_materials("{},{}", ANIMATED);
    assert_true(!pair[0].has_colour && pair[1].has_colour);
}

TEST(a_material_is_opaque_if_no_alpha_can_make_it_otherwise) {
#define MASK "{'alphaMode':'MASK'"
#define BLEND "{'alphaMode':'BLEND'"
#define ALPHA(alpha) "'baseColorFactor':[1,1,1," #alpha "]"
    static const struct {
        const char *material, *more;
        bool see_through;
        double opaque_alpha;
    } cases[] = {{MASK "}", "", false, 0},
                 {BLEND "}", "", false, 0},
                 {MASK "," PBR(ALPHA(0.5)) "}", "", false, 0},
                 {MASK "," PBR(ALPHA(0.4)) "}", "", true, 0},
                 {BLEND "," PBR(ALPHA(0.99)) "}", "", true, 0},
                 {BLEND "," PBR(COLOUR_MAP) "}", "", true, 1},
                 {MASK "," PBR(COLOUR_MAP) "}", "", true, 0.5},
                 {MASK ",'alphaCutoff':0.125," PBR(ALPHA(0.5) "," COLOUR_MAP) "}", "", true, 0.25},
                 {MASK ",'alphaCutoff':0," PBR(COLOUR_MAP) "}", "", false, 0},
                 {MASK "}", PAINTED(",'COLOR_0':0}"), false, 0},
                 {MASK "}", PAINTED(",'COLOR_0':1}"), true, 0},
                 {MASK "}", PAINTED(",'COLOR_0':9}"), true, 0},
                 {MASK "}", ANIMATED, true, 0},
                 {MASK "," EXTENSION("ACME_shader", "") "}", "", true, 0}};
    begin_gltf();
    add_accessor("VEC4", FLOAT, NUMBERS(1, 1, 1, 1, 1, 1, 1, 0.25, 1, 1, 1, 1));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const ov2_material *material = load_materials(cases[i].material, cases[i].more);
        if (material->see_through != cases[i].see_through ||
            material->opaque_alpha != cases[i].opaque_alpha) {
            fail_msg("%s%s", cases[i].material, cases[i].more);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(normals_and_colours_come_in_any_number_type),
        cmocka_unit_test(a_flawed_attribute_is_unknown_and_no_error),
        cmocka_unit_test(normals_turn_with_a_skin_unless_it_has_several_poses),
        cmocka_unit_test(what_a_morph_changes_is_unknown),
        cmocka_unit_test(textures_give_their_role_image_and_set),
        cmocka_unit_test(finishes_are_equal_only_if_all_else_that_shows_is),
        cmocka_unit_test(the_list_of_textures_is_whole_only_if_nothing_could_add_to_it),
        cmocka_unit_test(a_vendors_lightmap_is_baked),
        cmocka_unit_test(a_colour_that_is_flawed_or_may_change_is_not_known),
        cmocka_unit_test(a_material_is_opaque_if_no_alpha_can_make_it_otherwise),
    };
    return RUN_IN_FOLDER(tests);
}
