#include "tests/formats/gltf_fixture.h"

#include "formats/images/measure.h"

#include <string.h>
#include <unistd.h>

typedef struct header {
    const char *bytes;
    size_t size;
} header;

#define HEADER(text) \
    { text, sizeof(text) - 1 }

/* Each is 300 (0x12c) by 513 (0x201). The JPEG has a thumbnail, a table and a fill byte first. */
static const header headers[] = {
    HEADER("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\x2c\0\0\2\1\x08\2\0\0\0\0\0\0"),
    HEADER("\xff\xd8\xff\xe1\0\x0b\xff\xc0\0\x11\x08\0\1\0\1\xff\xc4\0\2\xff\xff\xc2\0\x11\x08\2\1"
           "\1\x2c"),
    HEADER("\xabKTX 20\xbb\r\n\x1a\n\0\0\0\0\1\0\0\0\x2c\1\0\0\1\2\0\0\0\0\0\0"),
    HEADER("RIFF\0\0\0\0WEBPVP8 \0\0\0\0\0\0\0\x9d\1\x2a\x2c\x41\1\x42\0\0"),
    HEADER("RIFF\0\0\0\0WEBPVP8L\0\0\0\0\x2f\x2b\1\x80\x10\0\0\0\0\0\0\0"),
    HEADER("RIFF\0\0\0\0WEBPVP8X\x0a\0\0\0\x10\0\0\0\x2b\1\0\0\2\0AL"),
    HEADER("DDS |\0\0\0\0\0\0\0\1\2\0\0\x2c\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0"),
    HEADER("BM\0\0\0\0\0\0\0\0\0\0\0\0\x28\0\0\0\x2c\1\0\0\xff\xfd\xff\xff\1\0\x18\0\0\0"),
    HEADER("BM\0\0\0\0\0\0\0\0\0\0\0\0\x0c\0\0\0\x2c\1\1\2\1\0\x18\0\0\0\0\0\0\0"),
    HEADER("\0\0\x0a\0\0\0\0\0\0\0\0\0\x2c\1\1\2\x18\0")};

static void put_tga(const char *path, uint8_t width) {
    put_bytes(path, (uint8_t[18]){[2] = 2, [12] = width, [14] = 1, [16] = 24}, 18);
}

static void assert_widths(const char *path, const double *expected, size_t count) {
    const ov2_model *loaded =
        load_with(path, &(ov2_model_options){.unit = 1, .texture_sizes = true});
    assert_int_equal(loaded->scene.material_count, count);
    for (size_t i = 0; i < count; i++) {
        assert_near(loaded->scene.materials[i].texture_size[0], expected[i], 0);
    }
}

TEST(each_kind_of_header_gives_its_size_unless_cut_short) {
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        uint32_t size[2] = {0};
        for (size_t count = 0; count < headers[i].size; count++) {
            assert_false(image_measure(&(source){.bytes = headers[i].bytes, .size = count}, size));
        }
        assert_true(
            image_measure(&(source){.bytes = headers[i].bytes, .size = headers[i].size}, size));
        assert_indices(size, NUMBERS(300, 513));
    }
}

#define COLOUR(index) "{'pbrMetallicRoughness':{'baseColorTexture':{'index':" #index "}}}"

TEST(gltf_images_are_files_uris_or_views_and_may_be_broken) {
    put_tga("a b.tga", 5);
    begin_gltf();
    add_accessor("SCALAR", UINT8, NUMBERS(0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 6, 0, 1, 0, 24, 0));
    put_gltf("'images':[{'uri':'a%20b.tga'},{'bufferView':1},"
             "{'uri':'data:image/"
             "tga;base64,AAACAAAAAAAAAAAABwABABgA'},{'uri':'absent.png'},{'bufferView':9}],"
             "'textures':[{'source':0},{'source':1},{'source':3,'extensions':{'EXT_texture_webp':{'"
             "source':2}}},"
             "{'source':3},{'source':4},{'source':9}],"
             "'materials':[{'normalTexture':{'index':1},'pbrMetallicRoughness':{'baseColorTexture':"
             "{'index':0}}},"
             "{'normalTexture':{'index':1}}," COLOUR(2) "," COLOUR(3) "," COLOUR(4) "," COLOUR(
                 5) "," COLOUR(9) ",{}]");
    assert_widths(GLTF_PATH, NUMBERS(5, 6, 7, 0, 0, 0, 0, 0));
    assert_int_equal(load(GLTF_PATH)->scene.materials[0].texture_size[0], 0);
}

TEST(mtl_images_stay_under_the_models_folder) {
    put_folder("own");
    put_folder("own/lib");
    put_tga("outside.tga", 1);
    put_tga("own/lib/in lib.tga", 2);
    put_tga("own/moved.tga", 3);
    assert_int_equal(symlink("../outside.tga", "own/link.tga"), 0);
    put_text("own/a.obj", "mtllib lib/a.mtl\nusemtl a\nusemtl b\nusemtl c\nusemtl d\n");
    put_text("own/lib/a.mtl", "newmtl a\nbump moved.tga\nmap_Kd -s 2 2 1 -clamp on in lib.tga\n"
                              "newmtl b\nbump -bm 1 C:\\art\\moved.tga\n"
                              "newmtl c\nmap_Kd ../../outside.tga\nnewmtl d\nmap_Kd ../link.tga\n");
    assert_widths("own/a.obj", NUMBERS(2, 3, 0, 0));
}

TEST(ply_names_its_image_in_a_comment) {
    put_tga("scan.tga", 4);
    put_text("a.ply", "ply\nformat ascii 1.0\ncomment TextureFile scan.tga\nend_header\n");
    assert_widths("a.ply", NUMBERS(4));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_header_gives_its_size_unless_cut_short),
        cmocka_unit_test(gltf_images_are_files_uris_or_views_and_may_be_broken),
        cmocka_unit_test(mtl_images_stay_under_the_models_folder),
        cmocka_unit_test(ply_names_its_image_in_a_comment),
    };
    return RUN_IN_FOLDER(tests);
}
