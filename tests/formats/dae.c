#include "tests/formats/fixture.h"

#include <stdio.h>
#include <string.h>

#define POSITION "<input semantic='VERTEX' source='#v' offset='0'/>"
#define MATERIAL(name) \
    "<material id='" name "' name='" name "'><instance_effect url='#plain'/></material>"
#define BIND(symbol, name) "<instance_material symbol='" symbol "' target='#" name "'/>"
#define PLACE(second)                                                                    \
    "<instance_geometry url='#g'><bind_material><technique_common>" BIND("first", "Red") \
        BIND("second", second) "</technique_common></bind_material></instance_geometry>"

static char text[6144];

/* In half metres with Z up: a quad, then a triangle with a material of its own, and a line. */
static void put_dae(const char *nodes) {
    snprintf(
        text, sizeof text,
        "<?xml version='1.0'?><COLLADA version='1.4.1'><asset><unit "
        "meter='0.5'/><up_axis>Z_UP</up_axis></asset>"
        "<library_effects><effect id='plain'><profile_COMMON><technique "
        "sid='t'><lambert/></technique></profile_COMMON></effect></library_effects>"
        "<library_materials>" MATERIAL("Red") MATERIAL("Green") MATERIAL(
            "Blue") "</library_materials>"
                    "<library_geometries><geometry id='g' name='Gable'><mesh><source "
                    "id='p'><float_array id='a' count='15'>0 0 0 2 0 0 2 0 2 0 0 2 1 4 "
                    "3</float_array>"
                    "<technique_common><accessor source='#a' count='5' stride='3'><param name='X' "
                    "type='float'/><param name='Y' type='float'/><param name='Z' "
                    "type='float'/></accessor></technique_common></source>"
                    "<vertices id='v'><input semantic='POSITION' source='#p'/></vertices>"
                    "<polylist material='first' count='1'>" POSITION
                    "<vcount>4</vcount><p>0 1 2 3</p></polylist>"
                    "<triangles material='second' count='1'>" POSITION "<p>3 2 4</p></triangles>"
                    "<lines material='first' count='1'>" POSITION "<p>0 4</p></lines>"
                    "</mesh></geometry></library_geometries><library_visual_scenes><visual_scene "
                    "id='s'>%s</visual_scene></library_visual_scenes>"
                    "<scene><instance_visual_scene url='#s'/></scene></COLLADA>",
        nodes);
    put_text("a.dae", text);
}

static void assert_gable(const ov2_model *loaded, size_t number, const char *second_material) {
    const ov2_mesh *mesh = &loaded->scene.meshes[number];
    assert_string_equal(loaded->names.meshes[number], "Gable");
    assert_corner_positions(mesh,
                            NUMBERS(0, 0, 0, 2, 0, 0, 2, 0, 2, 0, 0, 2, 0, 0, 2, 2, 0, 2, 1, 4, 3));
    assert_string_equal(loaded->names.materials[mesh->face_materials[0]], "Red");
    assert_string_equal(loaded->names.materials[mesh->face_materials[1]], second_material);
}

TEST(a_geometry_is_one_mesh_however_often_it_is_placed) {
    put_dae("<node name='A'>" PLACE("Green") "</node><node name='UCX_B'><translate>10 0 "
                                             "0</translate>" PLACE("Green") "</node>");
    const ov2_model *loaded = load("a.dae");
    assert_int_equal(loaded->scene.mesh_count, 1);
    assert_gable(loaded, 0, "Green");
    assert_placed(loaded, 1, 6, 5.5, 1.5, -2);
    assert_true(loaded->scene.instances[1].excluded);
}

TEST(other_materials_make_another_mesh_of_the_same_faces) {
    put_dae("<node>" PLACE("Green") "</node><node>" PLACE("Blue") "</node>");
    const ov2_model *loaded = load("a.dae");
    assert_gable(loaded, 0, "Green");
    assert_gable(loaded, 1, "Blue");
}

TEST(utf16_is_read) {
    put_dae("<node>" PLACE("Green") "</node>");
    put_utf16("a.dae", text);
    assert_gable(load("a.dae"), 0, "Green");
}

TEST(refuses_what_assimp_would_drop_or_crash_on) {
    const bad_input inputs[] = {{"<node/>", "it has polygons, but Assimp finds none"},
                                {"<node>" PLACE("Red") "<instance_geometry url='#absent'/></node>",
                                 "Unable to find geometry"},
                                {"<node>" PLACE("Red") "<instance_node url='other.dae#n'/></node>",
                                 "reads only part of it: Unresolved reference"},
                                {"<node id='n'><instance_node url='#n'/></node>", "Assimp c"},
                                {"<node>", "Assimp cannot read it"}};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        put_dae(inputs[i].text);
        assert_unreadable("a.dae", inputs[i].fragment);
    }
}

/* The two are of one length. */
static void overwrite(const char *old, const char *fresh) {
    for (char *at = strstr(text, old); *fresh;) {
        *at++ = *fresh++;
    }
    put_text("a.dae", text);
}

TEST(the_unit_must_be_a_positive_number_whichever_axis_is_up) {
    const char *const axes[] = {"X_UP", "Y_UP", "Z_UP"};
    const bad_input units[] = {{"0.0", "meter is not a positive number"},
                               {"-.5", "meter is not a positive number"},
                               {"one", "meter"}};
    for (size_t axis = 0; axis < COUNT_OF(axes); axis++) {
        for (size_t i = 0; i < COUNT_OF(units); i++) {
            put_dae("<node>" PLACE("Green") "</node>");
            overwrite("Z_UP", axes[axis]);
            assert_gable(load("a.dae"), 0, "Green");
            overwrite("0.5", units[i].text);
            assert_unreadable("a.dae", units[i].fragment);
        }
    }
}

static void replace(const char *old, const char *fresh) {
    char *at = strstr(text, old), rest[sizeof text];
    assert_non_null(at);
    snprintf(rest, sizeof rest, "%s", at + strlen(old));
    assert_true(strlen(text) + strlen(fresh) < sizeof text);
    sprintf(at, "%s%s", fresh, rest);
    put_text("a.dae", text);
}

TEST(what_is_no_index_is_an_error_with_its_line) {
    const bad_input inputs[] = {
        {"<vcount>4</vcount>\n<p>0 1\r\n-1 3</p>",
         "line 3: <p>: expected a whole number from 0 to 2147483647, not \"-1\""},
        {"<vcount>4</vcount><!-- > --><p >0 1 4294967298 3</p>", "not \"4294967298\""},
        {"<vcount>4</vcount><p>0 1 2.0 3</p>", "not \"2.0\""},
        {"\r<vcount>-4</vcount><p>0 1 2 3</p>", "line 2: <vcount>: expected a whole number"}};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        put_dae("<node>" PLACE("Green") "</node>");
        replace("<vcount>4</vcount><p>0 1 2 3</p>", inputs[i].text);
        assert_unreadable("a.dae", inputs[i].fragment);
    }
}

TEST(only_lists_of_indices_are_checked) {
    put_dae("<node>" PLACE("Green") "<extra><technique profile='notes'><p>-1</p><p>prose</p>"
                                    "<![CDATA[> <input/><p>-1</p>]]></technique></extra></node>");
    replace("<p>3 2 4</p>", "<!-- > <p>-1</p> --><p>\n+3&#10;2&#x20;04 </p>");
    assert_gable(load("a.dae"), 0, "Green");
}

#define SOURCE(id, kind, count, values, items, stride, param)                                  \
    "<source id='" id "'><" kind "_array id='" id "s' count='" #count "'>" values "</" kind    \
    "_array><technique_common><accessor source='#" id "s' count='" #items "' stride='" #stride \
    "'><param " param "/></accessor></technique_common></source>"
#define IDENTITY "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 "
#define BIND_SHAPE "<bind_shape_matrix>" IDENTITY "</bind_shape_matrix>"
#define JOINTS SOURCE("j", "Name", 2, "Still Moved", 2, 1, "name='JOINT' type='name'")
#define BINDS SOURCE("b", "float", 32, IDENTITY IDENTITY, 2, 16, "name='TRANSFORM' type='float4x4'")
#define WEIGHTS SOURCE("w", "float", 2, "1 0.5", 2, 1, "name='WEIGHT' type='float'")

/* Joint 1 has moved 10 along x since it was bound. */
static void put_skinned(const char *lists) {
    put_dae("<node id='Still' sid='Still' name='Still' type='JOINT'/>"
            "<node id='Moved' sid='Moved' name='Moved' type='JOINT'><translate>10 0 "
            "0</translate></node>"
            "<node><instance_controller url='#c'/></node>");
    replace(
        "<library_visual_scenes>",
        "<library_controllers><controller id='c'><skin source='#g'>" BIND_SHAPE JOINTS BINDS WEIGHTS
        "<joints><input semantic='JOINT' source='#j'/><input semantic='INV_BIND_MATRIX' "
        "source='#b'/></joints>"
        "<vertex_weights count='5'><input semantic='JOINT' source='#j' offset='0'/>"
        "<input semantic='WEIGHT' source='#w' offset='1'/>LISTS</vertex_weights>"
        "</skin></controller></library_controllers><library_visual_scenes>");
    replace("LISTS", lists);
}

TEST(a_weight_on_the_bind_shape_does_not_spoil_the_others) {
    put_skinned("<vcount>1 1 2 1 1</vcount><v>-1 0  1 0  0 1 -1 1  1 0  0 0</v>");
    const ov2_model *loaded = load("a.dae");
    assert_placed(loaded, 0, 0, 0, 0, 0);
    assert_placed(loaded, 0, 1, 6, 0, 0);
    assert_placed(loaded, 0, 2, 1, 1, 0);
    assert_placed(loaded, 0, 3, 5, 1, 0);
    put_skinned("<vcount>1 1 1 1 1</vcount><v>-1 0 -1 0 -1 0 -1 0 -1 0</v>");
    assert_placed(load("a.dae"), 0, 1, 1, 0, 0);
}

TEST(a_skins_lists_may_start_with_blanks) {
    put_skinned("\n<vcount>\n 1 1 1 1 1\n</vcount><v>\n 1 0 0 0 0 0 0 0 0 0\n</v>");
    assert_placed(load("a.dae"), 0, 0, 5, 0, 0);
}

TEST(a_skin_with_no_bind_shape_does_not_collapse) {
    put_skinned("<vcount>1 1 1 1 1</vcount><v>0 0 0 0 0 0 0 0 0 0</v>");
    replace(BIND_SHAPE, "");
    assert_placed(load("a.dae"), 0, 2, 1, 1, 0);
}

TEST(a_colour_may_start_with_blanks_and_a_name_keeps_its_own) {
    put_dae("<node name=\"it's > 1\">" PLACE("Green") "</node>");
    replace("<lambert/>", "<lambert><diffuse><color>\n 1 0 0 1 </color></diffuse></lambert>");
    assert_string_equal(instance_name(load("a.dae"), 0), "it's > 1");
}

TEST(only_a_joint_may_be_minus_one) {
    put_skinned("<vcount>1 1 1 1 1</vcount><v>0 0 0 -1 0 0 0 0 0 0</v>");
    assert_unreadable("a.dae", "line 1: <v>: expected a whole number from 0 ");
    put_skinned("<vcount>1 1 1 1 1</vcount><v>0 0 -2 0 0 0 0 0 0 0</v>");
    assert_unreadable("a.dae", "line 1: <v>: expected a whole number from -1 ");
}

/* Every material has the one effect. */
static const ov2_material *load_with_effect(const char *lambert) {
    char whole[2 * sizeof text];
    put_dae("<node>" PLACE("Green") "</node>");
    const char *from = strstr(text, "<library_effects>"), *to = strstr(text, "<library_materials>");
    snprintf(whole, sizeof whole,
             "%.*s<library_images><image id='a'><init_from>a.png</init_from></image><image id='b'>"
             "<init_from>b.png</init_from></image></library_images><library_effects><effect "
             "id='plain'><profile_COMMON><technique sid='t'><lambert>%s</lambert></technique>"
             "</profile_COMMON></effect></library_effects>%s",
             (int)(from - text), text, lambert, to);
    put_text("a.dae", whole);
    return load("a.dae")->scene.materials;
}

#define MAP(slot, image) "<" slot "><texture texture='" image "' texcoord='CHANNEL1'/></" slot ">"
#define PAINTED "<diffuse><texture texture='a' texcoord='UVMap'/></diffuse>"

TEST(an_effect_gives_a_colour_and_textures) {
    const ov2_material *material =
        load_with_effect("<diffuse><color>0.5 0.25 0 1</color></diffuse>");
    assert_true(material->has_colour && material[0].finish == material[1].finish);
    assert_numbers(material->colour, NUMBERS(0.5, 0.25, 0));
    material = load_with_effect(MAP("ambient", "a") MAP("diffuse", "a"));
    assert_true(material->texture_count == 1 && !material->lists_all_textures);
    assert_true(material->textures->role == OV2_TEXTURE_COLOUR && material->textures->uv_set == 0);
    material = load_with_effect(MAP("ambient", "b") MAP("diffuse", "a"));
    assert_true(material->texture_count == 2 && material->textures[1].role == OV2_TEXTURE_BAKED);
}

TEST(later_sets_are_known_to_be_unused_only_if_nothing_may_name_one) {
    assert_true(load_with_effect("<diffuse><color>1 1 1 1</color></diffuse>")->lists_all_textures);
    assert_true(load_with_effect(PAINTED "<!-- input_set='0' -->")->lists_all_textures);
    assert_false(load_with_effect(PAINTED "<!-- input_set = '1' -->")->lists_all_textures);
}

TEST(faces_whose_material_assimp_guesses_are_drawn_alike_with_nothing) {
    put_dae("<node><instance_geometry url='#g'><bind_material><technique_common>" BIND(
        "first", "Red") "</technique_common></bind_material></instance_geometry></node>");
    const ov2_mesh *mesh = load("a.dae")->scene.meshes;
    assert_corner_attribute(mesh, &mesh->colours,
                            NUMBERS(UNKNOWN_VECTOR, UNKNOWN_VECTOR, UNKNOWN_VECTOR, UNKNOWN_VECTOR,
                                    UNKNOWN_VECTOR, UNKNOWN_VECTOR, UNKNOWN_VECTOR));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_geometry_is_one_mesh_however_often_it_is_placed),
        cmocka_unit_test(other_materials_make_another_mesh_of_the_same_faces),
        cmocka_unit_test(utf16_is_read),
        cmocka_unit_test(refuses_what_assimp_would_drop_or_crash_on),
        cmocka_unit_test(the_unit_must_be_a_positive_number_whichever_axis_is_up),
        cmocka_unit_test(what_is_no_index_is_an_error_with_its_line),
        cmocka_unit_test(only_lists_of_indices_are_checked),
        cmocka_unit_test(a_weight_on_the_bind_shape_does_not_spoil_the_others),
        cmocka_unit_test(a_skins_lists_may_start_with_blanks),
        cmocka_unit_test(a_skin_with_no_bind_shape_does_not_collapse),
        cmocka_unit_test(a_colour_may_start_with_blanks_and_a_name_keeps_its_own),
        cmocka_unit_test(only_a_joint_may_be_minus_one),
        cmocka_unit_test(an_effect_gives_a_colour_and_textures),
        cmocka_unit_test(later_sets_are_known_to_be_unused_only_if_nothing_may_name_one),
        cmocka_unit_test(faces_whose_material_assimp_guesses_are_drawn_alike_with_nothing),
    };
    return RUN_IN_FOLDER(tests);
}
