/* Where images are sought, and how they are decoded. */
#include "tests/formats/gltf_fixture.h"

#include "formats/images/decode.h"
#include "tests/formats/image_encoder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void put_image(const char *path) {
    encoded_image file = encode_image(IMAGE_PNG);
    put_bytes(path, file.bytes, file.size);
}

/* The red of the first pixel of a material's first texture, or -1 if it cannot be had. */
static int first_red(const ov2_model *loaded, size_t material) {
    const ov2_image_source *images = &loaded->scene.images;
    ov2_image image;
    if (!images->load(images->user, loaded->scene.materials[material].textures->image, &image)) {
        return -1;
    }
    int red = image.pixels[0];
    images->release(images->user, &image);
    return red;
}

static const ov2_model *load_mapped(const char *path, const char *name, const char *image_folder) {
    char library[256], text[256];
    snprintf(library, sizeof library, "%s.mtl", path);
    snprintf(text, sizeof text, "newmtl m\nmap_Kd %s\n", name);
    put_text(library, text);
    put_text(path, "mtllib a.obj.mtl\nusemtl m\n");
    return load_with(path, &(ov2_model_options){.image_folder = image_folder});
}

TEST(each_kind_gives_its_pixels_unless_cut_short) {
    for (int kind = 0; kind < IMAGE_KINDS; kind++) {
        encoded_image file = encode_image(kind);
        ov2_image image;
        assert_true(image_decode(file.bytes, file.size, &image));
        assert_true(image.width == IMAGE_WIDTH && image.height == IMAGE_HEIGHT);
        for (int i = 0; i < 4 * IMAGE_WIDTH * IMAGE_HEIGHT; i++) {
            int expected = (i < 2 * IMAGE_WIDTH * IMAGE_HEIGHT ? image_top : image_bottom)[i % 4];
            assert_near(image.pixels[i], kind == IMAGE_JPEG && i % 4 == 3 ? 255 : expected,
                        kind == IMAGE_JPEG ? 3 : 0);
        }
        free((void *)image.pixels);
        /* A PNG's last 12 bytes only mark its end. */
        for (size_t size = 0; size < file.size - (kind == IMAGE_PNG ? 12 : 0); size++) {
            if (image_decode(file.bytes, size, &image)) {
                fail_msg("kind %d is decoded from %zu of %zu bytes", kind, size, file.size);
            }
        }
    }
}

TEST(an_image_past_the_bound_is_not_decoded) {
    enum {
        RUN = 128,
        RUNS = 8192 * 8193 / RUN
    };
    const uint8_t header[18] = {[2] = 11, [13] = 0x20, [14] = 1, [15] = 0x20, [16] = 8};
    size_t size = sizeof header + (size_t)2 * RUNS;
    uint8_t *grey = memset(test_malloc(size), 0xff, size);
    memcpy(grey, header, sizeof header);
    ov2_image image;
    assert_false(image_decode(grey, size, &image));
    grey[15] = 0;
    assert_true(image_decode(grey, size, &image));
    assert_true(image.width == 8192 && image.height == 1);
    free((void *)image.pixels);
    test_free(grey);
}

/* The counts add up to 4,080 codes, and the segment is long enough to hold them. */
TEST(a_jpeg_with_too_many_huffman_codes_is_refused) {
    enum {
        LENGTH = 2 + 17 + 16 * 255
    };
    encoded_image sound = encode_image(IMAGE_JPEG);
    uint8_t bytes[4 + LENGTH + sizeof sound.bytes] = {0xff, 0xd8,        0xff,
                                                      0xc4, LENGTH >> 8, LENGTH & 0xff};
    memset(bytes + 7, 255, 16);
    memcpy(bytes + 4 + LENGTH, sound.bytes + 2, sound.size - 2);
    ov2_image image;
    assert_false(image_decode(bytes, 2 + LENGTH + sound.size, &image));
}

#define COLOUR(index) "{'pbrMetallicRoughness':{'baseColorTexture':{'index':" #index "}}}"
#define ONE_TEXTURE "'textures':[{'source':0}],'materials':[" COLOUR(0) "]"

TEST(the_first_row_is_at_v_0_in_each_formats_convention) {
    put_image("a.png");
    assert_int_equal(first_red(load_mapped("a.obj", "a.png", NULL), 0), image_bottom[0]);
    begin_gltf();
    assert_int_equal(first_red(load_gltf("'images':[{'uri':'a.png'}]," ONE_TEXTURE), 0),
                     image_top[0]);
}

TEST(an_image_is_read_only_when_it_is_asked_for) {
    put_text("late.png", "Not yet an image, and shorter than one.");
    const ov2_model *loaded = load_mapped("a.obj", "late.png", NULL);
    assert_int_equal(first_red(loaded, 0), -1);
    put_image("late.png");
    loaded = load_mapped("a.obj", "late.png", NULL);
    assert_int_equal(first_red(loaded, 0), image_bottom[0]);
    assert_int_equal(remove("late.png"), 0);
    assert_int_equal(first_red(loaded, 0), -1);
}

TEST(a_glb_gives_its_own_images_from_a_path_or_from_memory) {
    enum {
        JSON_SIZE = 512,
        BIN_AT = 28 + JSON_SIZE,
        BIN_SIZE = 1024,
        SIZE = BIN_AT + BIN_SIZE
    };
    encoded_image png = encode_image(IMAGE_PNG);
    uint32_t words[SIZE / 4] = {
        0x46546c67, 2, SIZE, JSON_SIZE, 0x4e4f534a, [BIN_AT / 4 - 2] = BIN_SIZE, 0x4e4942};
    char *json = (char *)words + 20;
    int length =
        snprintf(json, JSON_SIZE,
                 "{" ASSET ",'buffers':[{'byteLength':1024}],'bufferViews':[{'buffer':0,"
                 "'byteOffset':8,'byteLength':%zu}],'images':[{'bufferView':0}]," ONE_TEXTURE "}",
                 png.size);
    for (int i = 0; i < JSON_SIZE; i++) {
        json[i] = (char)(i >= length ? ' ' : json[i] == '\'' ? '"' : json[i]);
    }
    memcpy((char *)words + BIN_AT + 8, png.bytes, png.size);
    put_bytes("a.glb", words, SIZE);
    assert_int_equal(first_red(load("a.glb"), 0), image_top[0]);
    ov2_model *loaded;
    assert_int_equal(ov2_model_read_memory("a.glb", words, SIZE, NULL, NULL, &loaded, NULL),
                     OV2_OK);
    memset(words, 0, SIZE);
    assert_int_equal(first_red(loaded, 0), image_top[0]);
    ov2_model_free(loaded);
}

TEST(equal_bytes_are_one_image_and_what_is_broken_is_like_no_other) {
    begin_gltf();
    const ov2_model *loaded =
        load_gltf("'images':[{'uri':'data:;base64,AAAB'},{'uri':'data:image/png;base64,AAAB'},"
                  "{'uri':'data:;base64,AAAC'},{'uri':'data:;base64,*'},{'bufferView':9},{},"
                  "{'uri':'https://example.invalid/"
                  "far.png'}],'textures':[{'source':0},{'source':1},{'source':2},"
                  "{'source':3},{'source':4},{'source':5},{'source':6},{}],'materials':"
                  "[" COLOUR(0) "," COLOUR(1) "," COLOUR(2) "," COLOUR(3) "," COLOUR(4) "," COLOUR(
                      5) "," COLOUR(6) "," COLOUR(7) "]");
    const ov2_material *materials = loaded->scene.materials;
    for (size_t i = 0; i < loaded->scene.material_count; i++) {
        assert_int_equal(first_red(loaded, i), -1);
        for (size_t j = 0; j < i; j++) {
            assert_int_equal(materials[i].textures->image == materials[j].textures->image, i == 1);
        }
    }
}

TEST(images_may_lie_anywhere_under_the_image_folder_and_nothing_else_may) {
    const char *const folders[] = {"kit", "kit/Textures", "kit/models", "kit/materials",
                                   "kit/materials/textures"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        put_folder(folders[i]);
    }
    put_image("kit/Textures/old wall.png");
    put_image("kit/materials/textures/sim.png");
    put_image("outside.png");
    assert_int_equal(symlink("../../outside.png", "kit/Textures/link.png"), 0);
    const char *const found[] = {"../Textures/old wall.png",          "..\\Textures\\old wall.png",
                                 "../Textures/old%20wall.png",        "D:\\art\\old wall.png",
                                 "model://kit/Textures/old wall.png", "sim.png"};
    for (size_t i = 0; i < COUNT_OF(found); i++) {
        assert_int_equal(first_red(load_mapped("kit/models/a.obj", found[i], NULL), 0), -1);
        assert_int_equal(first_red(load_mapped("kit/models/a.obj", found[i], "kit"), 0),
                         image_bottom[0]);
    }
    const char *const refused[] = {"../../outside.png", "../Textures/link.png", "../Textures"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        assert_int_equal(first_red(load_mapped("kit/models/a.obj", refused[i], "kit"), 0), -1);
    }
    put_text("kit/shared.mtl", "newmtl m\nKd 1 0 0\n");
    put_text("kit/models/b.obj", "mtllib ../shared.mtl\nusemtl m\n");
    assert_false(load_with("kit/models/b.obj", &(ov2_model_options){.image_folder = "kit"})
                     ->scene.materials->has_colour);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_gives_its_pixels_unless_cut_short),
        cmocka_unit_test(an_image_past_the_bound_is_not_decoded),
        cmocka_unit_test(a_jpeg_with_too_many_huffman_codes_is_refused),
        cmocka_unit_test(the_first_row_is_at_v_0_in_each_formats_convention),
        cmocka_unit_test(an_image_is_read_only_when_it_is_asked_for),
        cmocka_unit_test(a_glb_gives_its_own_images_from_a_path_or_from_memory),
        cmocka_unit_test(equal_bytes_are_one_image_and_what_is_broken_is_like_no_other),
        cmocka_unit_test(images_may_lie_anywhere_under_the_image_folder_and_nothing_else_may),
    };
    return RUN_IN_FOLDER(tests);
}
