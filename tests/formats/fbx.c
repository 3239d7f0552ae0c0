/* Small ASCII FBX files. JSON's stand-in for the quotation mark serves here too. */
#include "tests/formats/gltf_fixture.h"

#include <stdio.h>
#include <string.h>

#define VECTOR(name, values) "P: '" name "', 'Vector3D', 'Vector', '', " values "\n"
#define WHOLE(name, value) "P: '" name "', 'int', 'Integer', '', " #value "\n"
#define UNIT(centimetres) "P: 'UnitScaleFactor', 'double', 'Number', '', " #centimetres "\n"
#define ARRAY(name, count, values) name ": *" #count " {\na: " values "\n}\n"
#define MODEL(id, name, properties) \
    "Model: " #id ", 'Model::" name "', 'Mesh' {\nProperties70: {\n" properties "}\n}\n"
#define MATERIAL(id, name, properties)    \
    "Material: " #id ", 'Material::" name \
    "', '' {\nShadingModel: 'phong'\nProperties70: {\n" properties "}\n}\n"
#define LINK(from, to) "C: 'OO', " #from ", " #to "\n"
#define GEOMETRY(content) "Geometry: 1, 'Geometry::Shape', 'Mesh' {\n" content "}\n"
#define TRIANGLE \
    GEOMETRY(ARRAY("Vertices", 9, "1,0,0,0,1,0,0,0,1") ARRAY("PolygonVertexIndex", 3, "0,1,-3"))
#define LAYER(number, type)                                                                     \
    "Layer: " #number " {\nLayerElement: {\nType: 'LayerElement" type "'\nTypedIndex: " #number \
    "\n}\n}\n"
#define UV_SET(number, name, uvs)                                                            \
    "LayerElementUV: " #number " {\nName: '" name "'\nMappingInformationType: 'ByVertice'\n" \
    "ReferenceInformationType: 'Direct'\n" uvs "}\n" LAYER(number, "UV")
/* A triangle, a quad and a triangle, in materials 1, 0 and 1. */
#define STRIP_CONTENT                                                                     \
    ARRAY("Vertices", 18, "9,0,0,2,0,0,2,1,0,1,0,0,1,1,0,0,0,0")                          \
    ARRAY("PolygonVertexIndex", 10, "0,2,-2,1,2,4,-4,3,4,-6")                             \
    "LayerElementMaterial: 0 {\nMappingInformationType: 'ByPolygon'\n"                    \
    "ReferenceInformationType: 'IndexToDirect'\nMaterials: *3 {\na: 1,0,1\n}\n}\n" LAYER( \
        0, "Material")

static char text[8192];

static void put_fbx(const char *settings, const char *objects, const char *links) {
    snprintf(text, sizeof text,
             "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
             "GlobalSettings: {\nProperties70: {\n%s}\n}\nObjects: {\n%s}\nConnections: {\n%s}\n",
             settings, objects, links);
    put_json("a.fbx", text);
}

static const ov2_model *load_fbx(const char *settings, const char *objects, const char *links) {
    put_fbx(settings, objects, links);
    return load_with("a.fbx", &(ov2_model_options){.unit = 7, .texture_sizes = true});
}

TEST(a_mesh_of_several_materials_is_one_mesh_in_its_own_order) {
    const ov2_model *loaded = load_fbx(
        UNIT(100),
        GEOMETRY(STRIP_CONTENT UV_SET(0, "Paint", ARRAY("UV", 12, "0,0,1,0,2,0,3,0,4,0,5,0"))
                     UV_SET(1, "Lightmap", ARRAY("UV", 12, "0,0,0,1,0,2,0,3,0,4,0,5")))
            MODEL(2, "A", "") MATERIAL(3, "Stone", "")
                MATERIAL(4, "Glass", "P: 'Opacity', 'double', 'Number', '', 0.5\n"),
        LINK(2, 0) LINK(1, 2) LINK(3, 2) LINK(4, 2));
    assert_int_equal(loaded->scene.mesh_count, 1);
    const ov2_mesh *mesh = &loaded->scene.meshes[0];
    assert_string_equal(loaded->names.meshes[0], "Shape");
    assert_indices(mesh->face_sizes, NUMBERS(3, 4, 3));
    assert_corner_positions(mesh, NUMBERS(9, 0, 0, 2, 1, 0, 2, 0, 0, 2, 0, 0, 2, 1, 0, 1, 1, 0, 1,
                                          0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 0));
    assert_corner_uvs(mesh, 1, NUMBERS(0, 0, 0, 2, 0, 1, 0, 1, 0, 2, 0, 4, 0, 3, 0, 3, 0, 4, 0, 5));
    for (size_t face = 0; face < 3; face++) {
        uint32_t material = mesh->face_materials[face];
        assert_string_equal(loaded->names.materials[material], face == 1 ? "Stone" : "Glass");
        assert_int_equal(loaded->scene.materials[material].see_through, face != 1);
    }
    assert_int_equal(loaded->names.uv_set_count, 2);
    assert_string_equal(loaded->names.uv_sets[1], "Lightmap");
}

TEST(units_become_metres_with_y_up) {
    const char *objects = TRIANGLE MODEL(2, "A", VECTOR("Lcl Translation", "0,0,10")),
               *links = LINK(2, 0) LINK(1, 2);
    const ov2_model *loaded = load_fbx(UNIT(1), objects, links);
    assert_placed(loaded, 0, 1, 0, 0.01, 0.1);
    assert_int_equal(loaded->scene.meshes[0].face_materials[0], OV2_NONE);
    loaded = load_fbx(UNIT(50) WHOLE("UpAxis", 2) WHOLE("FrontAxis", 1) WHOLE("FrontAxisSign", -1),
                      objects, links);
    assert_placed(loaded, 0, 1, 0, 5, -0.5);
}

TEST(instances_follow_pivots_and_children_ignore_geometric_transforms) {
    const ov2_model *loaded =
        load_fbx(UNIT(100),
                 TRIANGLE MODEL(2, "Rock_LOD0",
                                VECTOR("ScalingPivot", "1,1,1") VECTOR("Lcl Scaling", "2,2,2")
                                    VECTOR("GeometricTranslation", "0,0,5"))
                     MODEL(3, "Rock_LOD1", VECTOR("Lcl Translation", "3,0,0")),
                 LINK(2, 0) LINK(3, 2) LINK(1, 2) LINK(1, 3));
    assert_int_equal(loaded->scene.mesh_count, 1);
    assert_placed(loaded, 0, 0, 1, -1, 9);
    assert_placed(loaded, 1, 0, 7, -1, -1);
    assert_string_equal(instance_name(loaded, 1), "Rock_LOD1");
    assert_int_equal(loaded->names.node_count, 3);
    assert_int_equal(loaded->objects_with_levels, 1);
}

/* The bone was bound at the origin, and has since moved up by 4. */
TEST(skins_follow_their_bones) {
    const ov2_model *loaded = load_fbx(
        UNIT(100),
        TRIANGLE MODEL(2, "A", "")
            MODEL(3, "Bone",
                  VECTOR("Lcl Translation",
                         "0,4,0")) "Deformer: 4, 'Deformer::', 'Skin' {\n}\nDeformer: 5, "
                                   "'SubDeformer::', 'Cluster' {\n" ARRAY("Indexes", 1, "1")
                                       ARRAY("Weights", 1, "0.5")
                                           ARRAY("Transform", 16, "1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1")
                                               ARRAY("TransformLink", 16,
                                                     "1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1") "}\n",
        LINK(2, 0) LINK(3, 0) LINK(1, 2) LINK(4, 1) LINK(5, 4) LINK(3, 5));
    assert_placed(loaded, 0, 0, 1, 0, 0);
    assert_placed(loaded, 0, 1, 0, 5, 0);
}

TEST(textures_give_their_size_and_tiling) {
    put_bytes("wall.tga", (uint8_t[18]){[2] = 2, [12] = 64, [14] = 32, [16] = 24}, 18);
    const ov2_model *loaded =
        load_fbx(UNIT(100),
                 GEOMETRY(STRIP_CONTENT) MODEL(2, "A", "") MATERIAL(3, "Plain", "")
                     MATERIAL(4, "Wall", "") "Texture: 5, 'Texture::', '' {\nRelativeFilename: "
                                             "'..\\art\\wall.tga'\nModelUVScaling: 2,3\n}\n",
                 LINK(2, 0) LINK(1, 2) LINK(3, 2) LINK(4, 2) "C: 'OP', 5, 4, 'DiffuseColor'\n");
    const uint32_t *numbers = loaded->scene.meshes[0].face_materials;
    const ov2_material *wall = &loaded->scene.materials[numbers[0]];
    assert_false(wall->untextured);
    assert_indices(wall->texture_size, NUMBERS(64, 32));
    assert_numbers(wall->uv_transforms[0].m, NUMBERS(2, 0, 0, 0, 3, 0));
    assert_true(loaded->scene.materials[numbers[1]].untextured);
}

TEST(an_empty_scene_is_a_success_only_without_polygons) {
    assert_int_equal(load_fbx(UNIT(1), MODEL(2, "Bone", ""), LINK(2, 0))->scene.mesh_count, 0);
    put_fbx(UNIT(1), TRIANGLE MODEL(2, "A", ""), LINK(2, 0));
    assert_unreadable("a.fbx", "it has polygons, but Assimp finds none");
    put_text("a.fbx", "");
    assert_unreadable("a.fbx", "the file is empty");
}

TEST(what_assimp_drops_is_an_error) {
    const bad_input inputs[] = {
        {GEOMETRY(ARRAY("Vertices", 3, "0,0,0") ARRAY("PolygonVertexIndex", 3, "0,1,-3"))
             MODEL(2, "A", ""),
         "polygon vertex index out of range"},
        {GEOMETRY(STRIP_CONTENT UV_SET(0, "Short", ARRAY("UV", 2, "0,0"))) MODEL(2, "A", ""),
         "reads only part of it: length of input data"},
        {GEOMETRY(ARRAY("Vertices", 3, "0,nan,0") ARRAY("PolygonVertexIndex", 3, "0,0,-1"))
             MODEL(2, "A", ""),
         "mesh \"Shape\", face 0: a position is NaN"},
        {TRIANGLE MODEL(2, "A", VECTOR("Lcl Translation", "inf,0,0")),
         "node \"A\": its transform is NaN"}};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        put_fbx(UNIT(1), inputs[i].text, LINK(2, 0) LINK(1, 2));
        assert_unreadable("a.fbx", inputs[i].fragment);
    }
}

#define SECOND(vertices)                                                                     \
    TRIANGLE MODEL(2, "A", "") "Geometry: 3, 'Geometry::Second', 'Mesh' {\n" vertices ARRAY( \
        "PolygonVertexIndex", 3, "0,0,-1") "}\n" MODEL(4, "B", "")
#define BOTH_PLACED LINK(2, 0) LINK(1, 2) LINK(4, 0) LINK(3, 4)

TEST(a_sound_geometry_does_not_hide_a_damaged_one) {
    assert_int_equal(
        load_fbx(UNIT(1), SECOND(ARRAY("Vertices", 3, "0,1,0")), BOTH_PLACED)->scene.mesh_count, 2);
    const bad_input inputs[] = {
        {SECOND(ARRAY("Vertices", 3, "0,x,0")), "reads only part of it: Cannot parse"},
        {SECOND(ARRAY("Vertices", 4000000000000000000, "0,1,0")), "reads only part of it"},
        {SECOND(ARRAY("Vertices", 3, "0,1.#QNAN0,0")), "\"Second\", face 0: a position is NaN"},
        {SECOND(ARRAY("Vertices", 3, "0,0,-1.#IND")), "\"Second\", face 0: a position is NaN"},
        {SECOND(ARRAY("Vertices", 3, "1.#INF,0,0")), "\"Second\", face 0: a position is NaN"}};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        put_fbx(UNIT(1), inputs[i].text, BOTH_PLACED);
        assert_unreadable("a.fbx", inputs[i].fragment);
    }
}

TEST(text_may_have_a_byte_order_mark_or_be_utf16) {
    put_fbx(UNIT(1), TRIANGLE MODEL(2, "A", ""), LINK(2, 0) LINK(1, 2));
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    char marked[sizeof text + 3];
    snprintf(marked, sizeof marked, "\xef\xbb\xbf%s", text);
    put_text("marked.fbx", marked);
    put_utf16("wide.fbx", text);
    assert_corner_positions(load("marked.fbx")->scene.meshes, NUMBERS(1, 0, 0, 0, 1, 0, 0, 0, 1));
    assert_corner_positions(load("wide.fbx")->scene.meshes, NUMBERS(1, 0, 0, 0, 1, 0, 0, 0, 1));
}

/* Ten lines come before the geometry, and its last index is on its seventh. */
TEST(an_unended_polygon_is_an_error_with_its_line) {
    put_fbx(UNIT(1),
            GEOMETRY(ARRAY("Vertices", 9, "1,0,0,0,1,0,0,0,1")
                         ARRAY("PolygonVertexIndex", 6, "0,1,-3,\n2,1,0")) MODEL(2, "A", ""),
            LINK(2, 0) LINK(1, 2));
    assert_unreadable("a.fbx", "line 17: PolygonVertexIndex does not end with a negative index");
}

TEST(an_empty_geometry_or_a_comment_is_no_unended_polygon) {
    const char *objects = TRIANGLE MODEL(2, "A", "")
        MODEL(4, "B", "") "; PolygonVertexIndex: *1 { a: 0 }\nGeometry: 3, 'Geometry::', 'Mesh' "
                          "{\n" ARRAY("Vertices", 0, "") ARRAY("PolygonVertexIndex", 0, "") "}\n";
    assert_int_equal(load_fbx(UNIT(1), objects, BOTH_PLACED)->scene.mesh_count, 1);
}

#define TWO_MESHES SECOND(ARRAY("Vertices", 3, "0,1,0"))

/* Ten lines, two geometries of 8, two nodes of 4 and two more lines come before the connections. */
TEST(a_dangling_connection_is_an_error_if_something_is_lost) {
    const bad_input inputs[] = {
        {LINK(4, 9) LINK(3, 4) LINK(2, 0) LINK(1, 2),
         "line 37: object 9 does not exist, which leaves node 4 with no parent"},
        {LINK(4, 0) LINK(3, 9) LINK(2, 0) LINK(1, 2),
         "line 38: object 9 does not exist, which leaves geometry 3 with no node"},
        {LINK(4, 0) LINK(2, 0) LINK(9, 4) LINK(1, 2),
         "line 39: object 9 does not exist, which leaves node 4 with no geometry"}};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        put_fbx(UNIT(1), TWO_MESHES, inputs[i].text);
        assert_unreadable("a.fbx", inputs[i].fragment);
    }
}

TEST(other_dangling_connections_are_harmless) {
    const char *links =
        LINK(9, 2) LINK(2, 9) LINK(1, 9) LINK(9, 0) LINK(8, 9) LINK(5, 9) BOTH_PLACED;
    assert_int_equal(load_fbx(UNIT(1), TWO_MESHES MATERIAL(5, "{;", ""), links)->scene.mesh_count,
                     2);
    links =
        LINK(2, 0) LINK(1, 2) LINK(9, 2) LINK(4, 0) "C: 'OP', 9, 4, 'Visibility'\n; " LINK(3, 9);
    assert_int_equal(load_fbx(UNIT(1), TWO_MESHES, links)->scene.mesh_count, 1);
}

#define BY_VERTEX(type, name, count, values)                           \
    "LayerElement" type ": 0 {\nMappingInformationType: 'ByVertice'\n" \
    "ReferenceInformationType: 'Direct'\n" ARRAY(name, count, values) "}\n" LAYER(0, type)
#define SHADED_TRIANGLE                                                                         \
    GEOMETRY(ARRAY("Vertices", 9, "1,0,0,0,1,0,0,0,1") ARRAY("PolygonVertexIndex", 3, "0,1,-3") \
                 BY_VERTEX("Normal", "Normals", 9, "1,0,0,0,1,0,0,0,1")                         \
                     BY_VERTEX("Color", "Colors", 12, "1,0,0,1,0,0.5,0,1,0,0,0,1"))
#define IDENTITY "1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1"
#define SKIN_OF_VERTEX_1                                                                         \
    "Deformer: 4, 'Deformer::', 'Skin' {\n}\nDeformer: 5, 'SubDeformer::', 'Cluster' {\n" ARRAY( \
        "Indexes", 1, "1") ARRAY("Weights", 1, "1") ARRAY("Transform", 16, IDENTITY)             \
        ARRAY("TransformLink", 16, IDENTITY) "}\n"

TEST(normals_and_vertex_colours_are_read_and_normals_follow_bones) {
    const ov2_mesh *mesh =
        load_fbx(UNIT(100), SHADED_TRIANGLE MODEL(2, "A", ""), LINK(2, 0) LINK(1, 2))->scene.meshes;
    assert_corner_attribute(mesh, &mesh->normals, NUMBERS(1, 0, 0, 0, 1, 0, 0, 0, 1));
    assert_corner_attribute(mesh, &mesh->colours, NUMBERS(1, 0, 0, 0, 0.2140411, 0, 0, 0, 0));
    mesh = load_fbx(
               UNIT(100),
               SHADED_TRIANGLE MODEL(2, "A", "") SKIN_OF_VERTEX_1 MODEL(
                   3, "Bone", VECTOR("Lcl Translation", "0,4,0") VECTOR("Lcl Rotation", "0,0,90")),
               LINK(2, 0) LINK(3, 0) LINK(1, 2) LINK(4, 1) LINK(5, 4) LINK(3, 5))
               ->scene.meshes;
    assert_corner_attribute(mesh, &mesh->normals, NUMBERS(1, 0, 0, -1, 0, 0, 0, 0, 1));
}

#define COLOUR(name, values) "P: '" name "', 'Color', '', 'A', " values "\n"
#define TWO_MATERIALS(first, second) \
    GEOMETRY(STRIP_CONTENT)          \
    MODEL(2, "A", "") MATERIAL(4, "First", first) MATERIAL(3, "Second", second)
#define TWO_LINKED LINK(2, 0) LINK(1, 2) LINK(3, 2) LINK(4, 2)

TEST(materials_give_their_colour_apart_from_their_finish) {
    const ov2_material *pair = load_fbx(UNIT(1),
                                        TWO_MATERIALS(COLOUR("DiffuseColor", "0.5,0.25,0"),
                                                      COLOUR("DiffuseColor", "0,0,1")),
                                        TWO_LINKED)
                                   ->scene.materials;
    assert_true(pair[0].has_colour && pair[0].finish == pair[1].finish &&
                !pair[0].lists_all_textures);
    assert_numbers(pair[0].colour, NUMBERS(0.5, 0.25, 0));
    pair =
        load_fbx(UNIT(1),
                 TWO_MATERIALS(COLOUR("EmissiveColor", "1,0,0"), COLOUR("EmissiveColor", "0,1,0")),
                 TWO_LINKED)
            ->scene.materials;
    assert_true(pair[0].finish != pair[1].finish);
}

/* The content is a TGA of one pixel, whose red is 3. */
TEST(an_embedded_image_comes_back_from_the_worker) {
    const ov2_scene *scene =
        &load_fbx(
             UNIT(1),
             TWO_MATERIALS(
                 "", "") "Texture: 5, 'Texture::', '' {\nRelativeFilename: 'in.tga'\n}\n"
                         "Video: 6, 'Video::', 'Clip' {\nType: 'Clip'\nRelativeFilename: 'in.tga'\n"
                         "Content: , 'AAACAAAAAAAAAAAAAQABABgAAQID'\n}\n",
             TWO_LINKED LINK(6, 5) "C: 'OP', 5, 4, 'DiffuseColor'\n")
             ->scene;
    const ov2_material *material = &scene->materials[0];
    assert_true(material->texture_count == 1 && material->textures->role == OV2_TEXTURE_COLOUR);
    ov2_image image;
    assert_int_equal(scene->images.load(scene->images.user, material->textures->image, &image),
                     OV2_HAS_STB);
    if (OV2_HAS_STB) {
        assert_memory_equal(image.pixels, "\3\2\1\xff", 4);
        scene->images.release(scene->images.user, &image);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mesh_of_several_materials_is_one_mesh_in_its_own_order),
        cmocka_unit_test(units_become_metres_with_y_up),
        cmocka_unit_test(instances_follow_pivots_and_children_ignore_geometric_transforms),
        cmocka_unit_test(skins_follow_their_bones),
        cmocka_unit_test(textures_give_their_size_and_tiling),
        cmocka_unit_test(an_empty_scene_is_a_success_only_without_polygons),
        cmocka_unit_test(what_assimp_drops_is_an_error),
        cmocka_unit_test(a_sound_geometry_does_not_hide_a_damaged_one),
        cmocka_unit_test(text_may_have_a_byte_order_mark_or_be_utf16),
        cmocka_unit_test(an_unended_polygon_is_an_error_with_its_line),
        cmocka_unit_test(an_empty_geometry_or_a_comment_is_no_unended_polygon),
        cmocka_unit_test(a_dangling_connection_is_an_error_if_something_is_lost),
        cmocka_unit_test(other_dangling_connections_are_harmless),
        cmocka_unit_test(normals_and_vertex_colours_are_read_and_normals_follow_bones),
        cmocka_unit_test(materials_give_their_colour_apart_from_their_finish),
        cmocka_unit_test(an_embedded_image_comes_back_from_the_worker),
    };
    return RUN_IN_FOLDER(tests);
}
