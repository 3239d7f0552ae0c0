/* Small FBX files, each in every encoding. They are given with ' in place of ". */
#include "tests/formats/fbx_encoder.h"
#include "tests/formats/gltf_fixture.h"

#include "model/warnings.h"

#include <stdio.h>
#include <stdlib.h>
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
#define UV_LAYER(mapping, indices)                                                               \
    "LayerElementUV: 0 {\nMappingInformationType: '" mapping "'\n" ARRAY("UV", 6, "1,1,2,2,3,3") \
        indices "}\n"
/* A triangle, a quad and a triangle, in materials 1, 0 and 1. */
#define STRIP_CONTENT                                                                     \
    ARRAY("Vertices", 18, "9,0,0,2,0,0,2,1,0,1,0,0,1,1,0,0,0,0")                          \
    ARRAY("PolygonVertexIndex", 10, "0,2,-2,1,2,4,-4,3,4,-6")                             \
    "LayerElementMaterial: 0 {\nMappingInformationType: 'ByPolygon'\n"                    \
    "ReferenceInformationType: 'IndexToDirect'\nMaterials: *3 {\na: 1,0,1\n}\n}\n" LAYER( \
        0, "Material")

static char text[8192];
static fbx_encoding encoding; /* version 0 is text */

static void put_encoded(const char *path) {
    file_data file;
    assert_true(file_read(path, &file, &(read_error){0}));
    file_data binary =
        encoding.version ? encode_fbx(file.bytes, file.size, encoding) : (file_data){0};
    put_bytes("a.fbx", encoding.version ? binary.bytes : file.bytes,
              encoding.version ? binary.size : file.size);
    free(binary.bytes);
    free(file.bytes);
}

static void put_fbx(const char *settings, const char *objects, const char *links) {
    snprintf(text, sizeof text,
             "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
             "GlobalSettings: {\nProperties70: {\n%s}\n}\nObjects: {\n%s}\nConnections: {\n%s}\n",
             settings, objects, links);
    put_json("a.fbx", text);
    put_encoded("a.fbx");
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
    assert_unreadable("a.fbx", "geometry \"Shape\" has polygons, but no node places it");
    put_text("a.fbx", "");
    assert_unreadable("a.fbx", "the file is empty");
}

TEST(a_flaw_in_the_geometry_is_an_error) {
    const bad_input inputs[] = {
        {GEOMETRY(ARRAY("Vertices", 3, "0,0,0") ARRAY("PolygonVertexIndex", 3, "0,1,-3"))
             MODEL(2, "A", ""),
         "face 0: vertex 1 does not exist; there are 1"},
        {GEOMETRY(STRIP_CONTENT UV_SET(0, "Short", ARRAY("UV", 2, "0,0"))) MODEL(2, "A", ""),
         "LayerElementUV has 1 entries, and needs 6"},
        {GEOMETRY(ARRAY("Vertices", 3, "0,nan,0") ARRAY("PolygonVertexIndex", 3, "0,0,-1"))
             MODEL(2, "A", ""),
         "mesh \"Shape\", face 0: a position is NaN"},
        {GEOMETRY(STRIP_CONTENT UV_LAYER("ByPolygon", ARRAY("UVIndex", 3, "0,0,3")))
             MODEL(2, "A", ""),
         "face 2: UVIndex 3 is out of range; there are 3 values"},
        {GEOMETRY(STRIP_CONTENT UV_LAYER("ByEdge", "")) MODEL(2, "A", ""), "\"ByEdge\""},
        {GEOMETRY(ARRAY("PolygonVertexIndex", 3, "0,0.5,-1")) MODEL(2, "A", ""),
         "not a whole number"},
        {TRIANGLE MODEL(2, "A", "") MODEL(2, "B", ""), "there is already an object 2"},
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
        {SECOND(ARRAY("Vertices", 3, "0,x,0")), "is not a number"},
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

TEST(an_unended_polygon_is_an_error) {
    put_fbx(UNIT(1),
            GEOMETRY(ARRAY("Vertices", 9, "1,0,0,0,1,0,0,0,1")
                         ARRAY("PolygonVertexIndex", 6, "0,1,-3,\n2,1,0")) MODEL(2, "A", ""),
            LINK(2, 0) LINK(1, 2));
    assert_unreadable("a.fbx", "face 1: PolygonVertexIndex does not end with a negative index");
}

TEST(an_empty_geometry_or_a_comment_is_no_unended_polygon) {
    const char *objects = TRIANGLE MODEL(2, "A", "")
        MODEL(4, "B", "") "; PolygonVertexIndex: *1 { a: 0 }\nGeometry: 3, 'Geometry::', 'Mesh' "
                          "{\n" ARRAY("Vertices", 0, "") ARRAY("PolygonVertexIndex", 0, "") "}\n";
    assert_int_equal(load_fbx(UNIT(1), objects, BOTH_PLACED)->scene.mesh_count, 1);
}

#define TWO_MESHES SECOND(ARRAY("Vertices", 3, "0,1,0"))

TEST(a_dangling_connection_is_an_error_if_something_is_lost) {
    const bad_input inputs[] = {
        {LINK(4, 9) LINK(3, 4) LINK(2, 0) LINK(1, 2),
         "object 9 does not exist, which leaves node \"B\" with no parent"},
        {LINK(4, 0) LINK(3, 9) LINK(2, 0) LINK(1, 2),
         "object 9 does not exist, which leaves geometry \"Second\" with no node"},
        {LINK(4, 0) LINK(2, 0) LINK(9, 4) LINK(1, 2),
         "object 9 does not exist, which leaves node \"B\" with no geometry"}};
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
TEST(an_embedded_image_is_found) {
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

#define PLACED LINK(2, 0) LINK(1, 2)

static const ov2_model *load_node(const char *properties) {
    char objects[2048];
    snprintf(objects, sizeof objects, TRIANGLE MODEL(2, "A", "%s"), properties);
    return load_fbx(UNIT(100), objects, PLACED);
}

/* Vertex 0 is (1, 0, 0). A quarter turn about z takes it to y, and one about x takes y to z. */
TEST(rotations_follow_their_order_and_their_switch) {
#define TURNED VECTOR("Lcl Rotation", "90,0,90")
    assert_placed(load_node(TURNED), 0, 0, 0, 1, 0);
    assert_placed(load_node(TURNED WHOLE("RotationOrder", 5)), 0, 0, 0, 0, 1);
    assert_placed(load_node(TURNED VECTOR("PreRotation", "90,0,0")), 0, 0, 0, 0, 1);
    assert_placed(load_node(VECTOR("PostRotation", "90,0,90")), 0, 0, 0, 0, 1);
    assert_placed(load_node(TURNED WHOLE("RotationOrder", 5) WHOLE("RotationActive", 0)), 0, 0, 0,
                  1, 0);
    assert_placed(load_node(TURNED VECTOR("RotationPivot", "2,0,0")), 0, 0, 2, -1, 0);
    for (int degrees = -750; degrees <= 750; degrees += 50) {
        char turn[80];
        snprintf(turn, sizeof turn, VECTOR("Lcl Rotation", "0,0,%d"), degrees);
        double radians = degrees * acos(-1) / 180;
        assert_placed(load_node(turn), 0, 0, cos(radians), sin(radians), 0);
    }
}

/* The parent doubles x and triples y. The child is at x = 1, and turns its vertex to y. */
TEST(a_child_takes_its_parents_scale_as_its_type_says) {
    const double heights[3] = {2, 3, 1};
    for (int type = 0; type < 3; type++) {
        char objects[1024];
        snprintf(objects, sizeof objects,
                 TRIANGLE MODEL(3, "Parent", VECTOR("Lcl Scaling", "2,3,1"))
                     MODEL(2, "A",
                           VECTOR("Lcl Translation", "1,0,0") VECTOR("Lcl Rotation", "0,0,90")
                               VECTOR("InheritType", "%d")),
                 type);
        assert_placed(load_fbx(UNIT(100), objects, LINK(3, 0) LINK(2, 3) LINK(1, 2)), 0, 0, 2,
                      heights[type], 0);
    }
}

TEST(a_node_needs_no_parent_but_may_not_be_its_own_ancestor) {
    const char *objects = TRIANGLE MODEL(2, "A", "") MODEL(3, "B", "");
    assert_int_equal(load_fbx(UNIT(1), objects, LINK(1, 2))->scene.instance_count, 1);
    const ov2_model *loaded = load_fbx(UNIT(1), objects, PLACED LINK(2, 3) LINK(3, 0));
    assert_int_equal(loaded->scene.instance_count, 1);
    assert_non_null(strstr(loaded->warnings->message, "node \"A\": it has several parents"));
    put_fbx(UNIT(1), objects, LINK(1, 2) LINK(2, 3) LINK(3, 2));
    assert_unreadable("a.fbx", "node \"A\": its parents form a loop");
}

#define HIDDEN WHOLE("Visibility", 0)

TEST(a_hidden_node_is_not_placed_but_still_names_its_mesh) {
    const ov2_model *loaded = load_fbx(UNIT(1),
                                       TRIANGLE MODEL(2, "A", HIDDEN) MODEL(3, "Child", "")
                                           MODEL(4, "Shown", WHOLE("Visibility Inheritance", 0)),
                                       PLACED LINK(3, 2) LINK(4, 2) LINK(1, 3) LINK(1, 4));
    assert_int_equal(loaded->scene.instance_count, 1);
    assert_string_equal(instance_name(loaded, 0), "Shown");
    assert_int_equal(loaded->hidden_nodes, 2);
    loaded = load_fbx(UNIT(1), TRIANGLE MODEL(2, "UCX_Rock", HIDDEN), PLACED);
    assert_true(loaded->scene.instance_count == 0 && loaded->scene.meshes[0].excluded);
}

TEST(the_children_of_a_lod_group_are_levels_beside_those_of_names) {
    const ov2_model *loaded =
        load_fbx(UNIT(1),
                 TRIANGLE "Model: 9, 'Model::Tree', 'LodGroup' {\n}\n" MODEL(2, "Near", "")
                     MODEL(3, "Far", "") MODEL(4, "Leaf", "") MODEL(5, "Rock_LOD0", "")
                         MODEL(6, "Rock_LOD1", ""),
                 LINK(9, 0) LINK(2, 9) LINK(3, 9) LINK(4, 3) LINK(5, 0) LINK(6, 0) LINK(1, 2)
                     LINK(1, 4) LINK(1, 5) LINK(1, 6));
    const ov2_instance *placed = loaded->scene.instances;
    assert_int_equal(loaded->objects_with_levels, 2);
    assert_true(placed[0].variant.object == placed[1].variant.object &&
                placed[0].variant.object != placed[2].variant.object);
    assert_true(placed[0].variant.level == 0 && placed[1].variant.level == 1);
}

/* A line comes between the two triangles, and has its share of each layer. */
#define WITH_AN_EDGE(...)                                                          \
    GEOMETRY(ARRAY("Vertices", 9, "1,0,0,0,1,0,0,0,1")                             \
                 ARRAY("PolygonVertexIndex", 8, "0,1,-3,0,-2,2,1,-1") __VA_ARGS__) \
    MODEL(2, "A", "")

TEST(layers_map_by_corner_vertex_polygon_or_all_alike) {
    const struct {
        const char *objects;
        double values[6];
    } cases[] = {
        {WITH_AN_EDGE(UV_LAYER("ByPolygonVertex", ARRAY("UVIndex", 8, "2,2,1,0,0,1,0,2"))),
         {3, 3, 2, 2, 1, 3}},
        {WITH_AN_EDGE(UV_LAYER("ByControlPoint", "")), {1, 2, 3, 3, 2, 1}},
        {WITH_AN_EDGE(UV_LAYER("ByVertice", ARRAY("UVIndex", 3, "1,1,0"))), {2, 2, 1, 1, 2, 2}},
        {WITH_AN_EDGE(UV_LAYER("ByPolygon", "")), {1, 1, 1, 3, 3, 3}},
        {WITH_AN_EDGE(UV_LAYER("AllSame", ARRAY("UVIndex", 1, "1"))), {2, 2, 2, 2, 2, 2}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const ov2_mesh *mesh = load_fbx(UNIT(1), cases[i].objects, PLACED)->scene.meshes;
        double expected[12];
        for (size_t at = 0; at < 12; at++) {
            expected[at] = cases[i].values[at / 2];
        }
        assert_corner_uvs(mesh, 0, expected, 12);
    }
    const char *unmapped = WITH_AN_EDGE(UV_LAYER("ByPolygon", ARRAY("UVIndex", 3, "-1,0,1")));
    assert_corner_uvs(load_fbx(UNIT(1), unmapped, PLACED)->scene.meshes, 0,
                      NUMBERS(NAN, NAN, NAN, 2, 2, 2, 2, 2, 2));
}

TEST(a_flaw_in_normals_makes_them_unknown) {
    const ov2_mesh *mesh =
        load_fbx(UNIT(1), WITH_AN_EDGE(BY_VERTEX("Normal", "Normals", 3, "0,0,1")), PLACED)
            ->scene.meshes;
    assert_corner_attribute(mesh, &mesh->normals, NUMBERS(NAN, NAN, NAN, NAN, NAN, NAN));
}

TEST(a_flaw_in_the_material_layer_is_a_warning) {
    const ov2_model *loaded = load_fbx(
        UNIT(1),
        GEOMETRY(ARRAY("Vertices", 9, "1,0,0,0,1,0,0,0,1")
                     ARRAY("PolygonVertexIndex", 6,
                           "0,1,-3,2,1,-1") "LayerElementMaterial: 0 {\nMappingInformationType: "
                                            "'ByPolygon'\n" ARRAY("Materials", 1, "0") "}\n")
            MODEL(2, "A", "") MATERIAL(3, "Oak", ""),
        PLACED LINK(3, 2));
    assert_indices(loaded->scene.meshes[0].face_materials, NUMBERS(OV2_NONE, OV2_NONE));
    assert_non_null(strstr(loaded->warnings->message, "mesh \"Shape\": LayerElementMaterial"));
}

#define SHAPE(id, move)                                                     \
    "Geometry: " #id ", 'Geometry::', 'Shape' {\n" ARRAY("Indexes", 1, "0") \
        ARRAY("Vertices", 3, move) "}\n"

/* The vertex is moved along y at 50%, and along z at 100%. */
TEST(blend_shapes_have_their_default_weights) {
    const double cases[][3] = {{0, 0, 0},   {25, 2, 0},    {50, 4, 0},  {75, 2, 4},
                               {100, 0, 8}, {150, -4, 16}, {-50, -4, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char objects[1024];
        snprintf(
            objects, sizeof objects,
            TRIANGLE MODEL(2, "A", "") SHAPE(5, "0,4,0") SHAPE(
                6, "0,0,8") "Deformer: 3, '', 'BlendShape'\n"
                            "Deformer: 4, '', 'BlendShapeChannel' {\nDeformPercent: %g\n" ARRAY(
                                "FullWeights", 2, "50,100") "}\n",
            cases[i][0]);
        assert_placed(
            load_fbx(UNIT(100), objects, PLACED LINK(3, 1) LINK(4, 3) LINK(5, 4) LINK(6, 4)), 0, 0,
            1, cases[i][1], cases[i][2]);
    }
}

TEST(blenders_vertex_group_scales_a_shape) {
    const ov2_model *loaded =
        load_fbx(UNIT(100),
                 TRIANGLE MODEL(2, "A", "") "Deformer: 3, '', 'BlendShape'\nGeometry: 5, '', "
                                            "'Shape' {\nIndexes: 0,1\nVertices: 0,0,8,0,0,8\n}\n"
                                            "Deformer: 4, '', 'BlendShapeChannel' "
                                            "{\nDeformPercent: 50\nFullWeights: 100,25\n}\n",
                 PLACED LINK(3, 1) LINK(4, 3) LINK(5, 4));
    assert_placed(loaded, 0, 0, 1, 0, 4);
    assert_placed(loaded, 0, 1, 0, 1, 1);
}

TEST(a_skin_keeps_the_geometric_transform_and_tells_what_it_could_not_do) {
    const ov2_model *loaded = load_fbx(
        UNIT(100),
        TRIANGLE MODEL(2, "A", VECTOR("GeometricTranslation", "0,0,7")) MODEL(
            3, "Bone",
            VECTOR(
                "Lcl Scaling",
                "2,2,2")) "Deformer: 4, '', 'Skin' {\nSkinningType: 'DualQuaternion'\n}\nDeformer: "
                          "5, '', 'Cluster' {\n" ARRAY("Indexes", 2, "1,0")
                              ARRAY("Weights", 2, "1,nan") ARRAY("Transform", 16, IDENTITY) "}\n",
        PLACED LINK(3, 0) LINK(4, 1) LINK(5, 4) LINK(3, 5));
    assert_placed(loaded, 0, 0, 1, 0, 7);
    assert_placed(loaded, 0, 1, 0, 2, 14);
    assert_string_equal(loaded->warnings->message,
                        "mesh \"Shape\": its dual-quaternion skin was posed as a linear one");
    assert_non_null(strstr(loaded->warnings->next->message, "skin weights that are NaN"));
}

TEST(each_instance_has_its_own_materials) {
    const ov2_model *loaded = load_fbx(
        UNIT(1), TWO_MATERIALS("", "") MODEL(5, "Same", "") MODEL(6, "Other", ""),
        TWO_LINKED LINK(5, 0) LINK(1, 5) LINK(3, 5) LINK(4, 5) LINK(6, 0) LINK(1, 6) LINK(4, 6));
    assert_int_equal(loaded->scene.mesh_count, 1);
    assert_indices(loaded->scene.meshes[0].face_materials, NUMBERS(0, 1, 0));
    assert_null(loaded->scene.instances[1].face_materials);
    assert_indices(loaded->scene.instances[2].face_materials, NUMBERS(OV2_NONE, 0, OV2_NONE));
}

static const ov2_model *load_sample(const char *path) {
    put_encoded(path);
    return load("a.fbx");
}

TEST(textures_have_their_sets_transforms_and_roles) {
    const ov2_model *loaded = load_sample(PROJECT_DIR "/tests/data/fbx/every_part_7400.fbx");
    assert_string_equal(instance_name(loaded, 0), "Near \"0\"");
    const ov2_material *cloth = &loaded->scene.materials[0], *skin = cloth + 1;
    assert_true(skin->see_through && skin->double_sided && !cloth->see_through &&
                !cloth->double_sided);
    const ov2_texture *colour = skin->textures;
    assert_true(colour->role == OV2_TEXTURE_COLOUR && colour->uv_set == 1);
    assert_true(colour->wrap_u == OV2_WRAP_CLAMP && colour->wrap_v == OV2_WRAP_REPEAT);
    assert_numbers(skin->uv_transforms[1].m, NUMBERS(2, 0, 0, 0, 2, 0));
    assert_int_equal(cloth->texture_count, 2);
    const ov2_texture *turned = &cloth->textures[cloth->textures[0].image == colour->image];
    assert_true(turned->role == OV2_TEXTURE_OTHER && turned->tangent_space);
    assert_numbers(turned->transform->m, NUMBERS(0, -1, 0, 1, 0, 0));
}

TEST(in_version_6_a_node_holds_its_geometry_shapes_and_textures) {
    const ov2_model *loaded = load_sample(PROJECT_DIR "/tests/data/fbx/every_part_6100.fbx");
    assert_true(loaded->scene.mesh_count == 1 && loaded->scene.instance_count == 2);
    assert_string_equal(loaded->names.meshes[0], "Wall");
    assert_placed(loaded, 0, 1, 6, 0, 0);
    assert_placed(loaded, 1, 2, 0, 3, 3);
    const ov2_material *brick = loaded->scene.materials;
    assert_int_equal(brick->texture_count, 2);
    assert_true(brick->textures[0].role == OV2_TEXTURE_COLOUR && brick->textures[1].tangent_space);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mesh_of_several_materials_is_one_mesh_in_its_own_order),
        cmocka_unit_test(units_become_metres_with_y_up),
        cmocka_unit_test(instances_follow_pivots_and_children_ignore_geometric_transforms),
        cmocka_unit_test(skins_follow_their_bones),
        cmocka_unit_test(textures_give_their_size_and_tiling),
        cmocka_unit_test(an_empty_scene_is_a_success_only_without_polygons),
        cmocka_unit_test(a_flaw_in_the_geometry_is_an_error),
        cmocka_unit_test(a_sound_geometry_does_not_hide_a_damaged_one),
        cmocka_unit_test(text_may_have_a_byte_order_mark_or_be_utf16),
        cmocka_unit_test(an_unended_polygon_is_an_error),
        cmocka_unit_test(an_empty_geometry_or_a_comment_is_no_unended_polygon),
        cmocka_unit_test(a_dangling_connection_is_an_error_if_something_is_lost),
        cmocka_unit_test(other_dangling_connections_are_harmless),
        cmocka_unit_test(normals_and_vertex_colours_are_read_and_normals_follow_bones),
        cmocka_unit_test(materials_give_their_colour_apart_from_their_finish),
        cmocka_unit_test(an_embedded_image_is_found),
        cmocka_unit_test(rotations_follow_their_order_and_their_switch),
        cmocka_unit_test(a_child_takes_its_parents_scale_as_its_type_says),
        cmocka_unit_test(a_node_needs_no_parent_but_may_not_be_its_own_ancestor),
        cmocka_unit_test(a_hidden_node_is_not_placed_but_still_names_its_mesh),
        cmocka_unit_test(the_children_of_a_lod_group_are_levels_beside_those_of_names),
        cmocka_unit_test(layers_map_by_corner_vertex_polygon_or_all_alike),
        cmocka_unit_test(a_flaw_in_normals_makes_them_unknown),
        cmocka_unit_test(a_flaw_in_the_material_layer_is_a_warning),
        cmocka_unit_test(blend_shapes_have_their_default_weights),
        cmocka_unit_test(blenders_vertex_group_scales_a_shape),
        cmocka_unit_test(a_skin_keeps_the_geometric_transform_and_tells_what_it_could_not_do),
        cmocka_unit_test(each_instance_has_its_own_materials),
        cmocka_unit_test(textures_have_their_sets_transforms_and_roles),
        cmocka_unit_test(in_version_6_a_node_holds_its_geometry_shapes_and_textures),
    };
    const fbx_encoding encodings[] = {
        {0}, {6100, false, NULL}, {7400, true, NULL}, {7700, false, deflate_as_stored}};
    int failed = 0;
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        encoding = encodings[i];
        print_message("version %u\n", encoding.version);
        failed += RUN_IN_FOLDER(tests);
    }
    return failed;
}
