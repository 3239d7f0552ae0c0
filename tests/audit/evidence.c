/* What looks, place and size make of a z-fight. */
#include "tests/audit/solids.h"
#include "tests/support/hooks.h"

#include <string.h>

enum {
    SIDE = 64, /* texels */
    IMAGES = 2
};

static uint8_t pixels[IMAGES][SIDE][SIDE][4];
static int loads, releases;
static ov2_texture textures[2];

/* Any later image is missing. */
static bool load_image(void *user, uint32_t image, ov2_image *out) {
    (void)user;
    if (image < IMAGES) {
        *out = (ov2_image){SIDE, SIDE, pixels[image][0][0]};
        loads++;
    }
    return image < IMAGES;
}

static void release_image(void *user, const ov2_image *image) {
    (void)user;
    (void)image;
    releases++;
}

/* An opaque grey, over a square of texels. */
static void paint(int image, int x, int y, int side, int level) {
    for (int i = 0; i < side * side; i++) {
        uint8_t *texel = pixels[image][y + i / side][x + i % side];
        memset(texel, level, 3);
        texel[3] = 255;
    }
}

/* Materials 0 and 1 are white, and 2 is red. */
static void begin_scene(void) {
    clear_stage(OV2_CHECK_ZFIGHT);
    stage.options.evidence = OV2_ALL_EVIDENCE;
    for (int i = 0; i < 3; i++) {
        stage.materials[i] = (ov2_material){sizeof(ov2_material), .lists_all_textures = true,
                                            .has_colour = true, .colour = {1, i < 2, i < 2}};
    }
    stage.scene.images = (ov2_image_source){load_image, release_image, NULL};
    paint(0, 0, 0, SIDE, 128);
    paint(1, 0, 0, SIDE, 128);
}

static void give_texture(int material, uint32_t image) {
    textures[material] = (ov2_texture){sizeof *textures, OV2_TEXTURE_COLOUR, .image = image};
    stage.materials[material].textures = &textures[material];
    stage.materials[material].texture_count = 1;
}

static void add_square(uint32_t material, double x, double y, double side) {
    stage.material = material;
    add_quad(x, y, side, side, 0);
}

/* Two unit squares, of materials 0 and 1. */
static void stage_two_layers(void) {
    begin_scene();
    add_square(0, 0, 0, 1);
    add_square(1, 0, 0, 1);
}

/* The reason of the worst z-fight, which must be an error if it has none. */
static const char *verdict(void) {
    loads = releases = 0;
    audit_stage();
    assert_int_equal(loads, releases);
    const ov2_finding *finding;
    for (size_t i = 0;
         (finding = ov2_report_finding(stage.report, i)) && finding->kind != OV2_FINDING_ZFIGHT;) {
        i++;
    }
    assert_non_null(finding);
    assert_int_equal(finding->severity, finding->reason == OV2_REASON_NONE ? OV2_SEVERITY_ERROR
                                        : finding->reason == OV2_REASON_BURIED
                                            ? OV2_SEVERITY_NOTE
                                            : OV2_SEVERITY_WARNING);
    return finding->reason == OV2_REASON_NONE ? "error" : ov2_reason_name(finding->reason);
}

#define expect_verdict(word) assert_string_equal(verdict(), word)

static bool says_it_flickers(void) {
    return strstr(ov2_report_finding(stage.report, 0)->advice, "This flickers.");
}

TEST(evidence_counts_only_when_it_is_asked_for) {
    stage_two_layers();
    expect_verdict("same-look");
    assert_false(says_it_flickers());
    assert_int_equal(ov2_report_summary(stage.report)->zfight_faces, 2);
    stage.options.profile = OV2_PROFILE_RENDER;
    expect_verdict("same-look");
    stage.options.profile = OV2_PROFILE_BAKE;
    expect_verdict("error");
    stage.options.profile = OV2_PROFILE_DEFAULT;
    stage.options.evidence = OV2_STRICT_EVIDENCE;
    expect_verdict("error");
    assert_false(says_it_flickers());
    stage.options.evidence = 0;
    expect_verdict("error");
}

TEST(any_difference_between_materials_is_an_error) {
    for (int change = 0; change < 6; change++) {
        stage_two_layers();
        ov2_material *second = &stage.materials[1];
        second->colour[2] = change == 0 ? 0.8 : 1;
        second->finish = change == 1;
        second->see_through = change == 2;
        second->has_colour = change != 3;
        if (change == 4) {
            stage.meshes[0].face_materials = NULL;
        } else if (change == 5) {
            give_texture(1, 0);
        }
        expect_verdict("error");
        assert_true(says_it_flickers());
    }
}

TEST(vertex_colours_and_normals_count_at_each_corner) {
    for (int is_normal = 0; is_normal < 2; is_normal++) {
        for (int changed = 0; changed < 8; changed++) {
            double values[8][3];
            for (int i = 0; i < 24; i++) {
                values[i / 3][i % 3] = i % 3 == 2 ? 1 : 0.2;
            }
            stage_two_layers();
            ov2_mesh *mesh = stage.meshes;
            (is_normal ? &mesh->normals : &mesh->colours)->values =
                (ov2_vectors){values, .count = 8};
            expect_verdict("same-look");
            values[changed][0] = 0.7;
            expect_verdict("error");
            for (int i = 0; i < 8; i++) {
                values[i][0] = NAN;
            }
            expect_verdict("error");
        }
    }
}

TEST(an_image_is_decoded_only_when_the_verdict_hangs_on_it) {
    stage_two_layers();
    give_texture(0, 0);
    give_texture(1, 0);
    expect_verdict("same-look");
    assert_int_equal(loads, 0);
    give_texture(1, 1);
    expect_verdict("same-look");
    assert_int_equal(loads, 2);
    stage.materials[1].finish = 1;
    expect_verdict("error");
    assert_int_equal(loads, 0);
    stage.materials[1].finish = 0;
    stage.options.evidence = OV2_STRICT_EVIDENCE;
    expect_verdict("error");
    assert_int_equal(loads, 0);
    assert_non_null(strstr(ov2_report_finding(stage.report, 0)->advice, "if the textures differ"));
    stage.options.evidence = OV2_ALL_EVIDENCE;
    add_box(-1, -1, -1, 2, 2, 2, 0);
    expect_verdict("buried");
    assert_int_equal(loads, 0);
}

TEST(one_texel_that_differs_is_an_error_wherever_it_lies) {
    for (int place = 0; place < SIDE * SIDE; place += 173) {
        stage_two_layers();
        give_texture(0, 0);
        give_texture(1, 1);
        paint(1, place % SIDE, place / SIDE, 1, 255);
        expect_verdict("error");
    }
    give_texture(1, IMAGES);
    expect_verdict("error");
}

TEST(places_on_a_palette_are_compared_by_their_colours) {
    for (int swatch = 0; swatch < 2; swatch++) {
        begin_scene();
        give_texture(0, 0);
        paint(0, SIDE / 2, SIDE / 2, SIDE / 2, 150);
        add_square(0, 0, 0, 1);
        add_square(0, 0, 0, 1);
        for (int i = 0; i < 8; i++) {
            stage.corners[i].u = i < 4 ? 0.25 : 0.75;
            stage.corners[i].v = i >= 4 && swatch ? 0.75 : 0.25;
        }
        expect_verdict(swatch ? "error" : "same-look");
    }
}

/* The layers' u run from 0 to 1, and from `start` to `end`; or their v do. */
static void lay_uvs(double start, double end, bool along_v) {
    for (int i = 0; i < 8; i++) {
        corner *one = &stage.corners[i];
        double along = i < 4 ? one->x : start + (end - start) * one->x;
        one->u = along_v ? one->y : along;
        one->v = along_v ? along : one->y;
    }
}

TEST(a_texture_is_sampled_as_it_wraps) {
    static const struct {
        double start, end;
        ov2_wrap alike;
    } cases[] = {{1, 2, OV2_WRAP_REPEAT}, {2, 1, OV2_WRAP_MIRROR}, {0, -1, OV2_WRAP_MIRROR}};
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        for (ov2_wrap wrap = OV2_WRAP_REPEAT; wrap <= OV2_WRAP_UNKNOWN; wrap++) {
            stage_two_layers();
            paint(0, 0, 0, SIDE / 2, 255);
            lay_uvs(cases[i / 2].start, cases[i / 2].end, i % 2);
            for (int layer = 0; layer < 2; layer++) {
                give_texture(layer, 0);
                *(i % 2 ? &textures[layer].wrap_v : &textures[layer].wrap_u) = wrap;
            }
            expect_verdict(wrap == cases[i / 2].alike ? "same-look" : "error");
        }
    }
    /* Past the edge, all is the edge's grey, which image 1 is all over. */
    stage_two_layers();
    paint(0, 0, 0, SIDE / 2, 255);
    lay_uvs(1, 2, false);
    give_texture(0, 1);
    give_texture(1, 0);
    textures[1].wrap_u = OV2_WRAP_CLAMP;
    expect_verdict("same-look");
    give_texture(0, 0);
    memcpy(stage.corners, stage.corners + 4, 4 * sizeof *stage.corners);
    expect_verdict("error");
}

TEST(a_normal_map_is_alike_only_if_it_tilts_both_layers_one_way) {
    static const struct {
        uint8_t texel[4];
        double end;
        const char *verdict;
    } cases[] = {{{200, 128, 230, 255}, 3, "same-look"},
                 {{200, 128, 230, 255}, -1, "error"},
                 {{200, 128, 230, 255}, 0, "error"},
                 {{128, 200, 230, 255}, -1, "same-look"},
                 {{128, 128, 255, 255}, -1, "same-look"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        stage_two_layers();
        for (int at = 0; at < SIDE * SIDE; at++) {
            memcpy(pixels[0][at / SIDE][at % SIDE], cases[i].texel, 4);
        }
        lay_uvs(0, cases[i].end, false);
        for (int layer = 0; layer < 2; layer++) {
            give_texture(layer, 0);
            textures[layer].role = OV2_TEXTURE_OTHER;
        }
        expect_verdict("same-look");
        textures[0].tangent_space = textures[1].tangent_space = true;
        expect_verdict(cases[i].verdict);
    }
}

TEST(one_unlike_tile_fails_a_patch_unless_it_is_hidden) {
    for (int red = 0; red < 64; red += 9) {
        begin_scene();
        add_square(0, 0, 0, 8);
        for (int i = 0; i < 64; i++) {
            add_square(i == red ? 2 : 1, i & 7, i >> 3, 1);
        }
        expect_verdict("error");
        const ov2_finding *finding = ov2_report_finding(stage.report, 0);
        assert_near(finding->place[0], (red & 7) + 0.5, 0.5);
        assert_near(finding->visibility, 1, 1e-6);
        add_box((red & 7) - 0.1, (red >> 3) - 0.1, -1, (red & 7) + 1.1, (red >> 3) + 1.1, 1, 0);
        expect_verdict("same-look");
    }
}

TEST(one_unlike_layer_fails_a_heap_wherever_it_comes) {
    static const int sizes[] = {3, 20, 600};
    for (size_t s = 0; s < COUNT_OF(sizes); s++) {
        for (int place = 0; place < 4; place++) {
            begin_scene();
            int red = place < 3 ? place * (sizes[s] - 1) / 2 : -1;
            for (int i = 0; i < sizes[s]; i++) {
                add_square(i == red ? 2 : i % 2, 0, 0, 1);
            }
            expect_verdict(red < 0 ? "same-look" : "error");
        }
    }
}

/* Two boxes of different colours overlap. Only their undersides share a plane. */
static void stage_shared_underside(void) {
    begin_scene();
    add_box(0, 0, 0, 2, 2, 1, 0);
    stage.material = 2;
    add_box(1, 1, 0, 3, 3, 2, 0);
}

TEST(an_underside_must_face_down_in_the_lowest_plane) {
    stage_shared_underside();
    expect_verdict("error");
    add_instance(0, Z_TO_Y);
    expect_verdict("underside");
    add_box(5, 5, -1, 6, 6, 0, 0);
    expect_verdict("error");

    stage_shared_underside();
    add_instance(0, Z_TO_Y);
    stage.options.has_ground = true;
    stage.options.ground = -1;
    expect_verdict("error");
    stage.options.ground = 0;
    expect_verdict("buried");
}

TEST(a_double_sided_floor_is_no_underside) {
    begin_scene();
    stage.material = 2;
    add_quad(1, 0, -1, 1, 0);
    stage.material = 0;
    add_quad(1, 0, -1, 1, 0);
    add_instance(0, Z_TO_Y);
    expect_verdict("underside");
    stage.options.double_sided = true;
    expect_verdict("error");
}

/* A red square on a white one, in one mesh. */
static void stage_spot(double wall, double spot) {
    begin_scene();
    add_square(0, 0, 0, wall);
    add_square(2, wall / 3, wall / 5, spot);
}

TEST(a_speck_is_small_beside_its_object_and_in_metres) {
    stage_spot(10, 0.03);
    expect_verdict("speck");
    assert_non_null(strstr(ov2_report_finding(stage.report, 0)->advice, "Lift the decal"));
    stage.options.min_width = 0.001;
    expect_verdict("error");
    stage_spot(1, 0.03);
    expect_verdict("error");
    stage_spot(500, 0.1);
    expect_verdict("error");

    begin_scene();
    add_square(0, 0, 0, 10);
    begin_mesh();
    add_square(2, 1, 1, 0.03);
    expect_verdict("error");
}

TEST(a_patch_is_no_speck_for_being_cut_into_specks) {
    begin_scene();
    add_square(0, 0, 0, 10);
    for (int i = 0; i < 64; i++) {
        add_square(2, 1 + (i & 7) / 64.0, 2 + (i >> 3) / 64.0, 1 / 64.0);
    }
    expect_verdict("error");
}

/* Each is 16 square centimetres, and a large object may have 400. */
TEST(specks_on_one_object_add_up_if_they_differ) {
    static const struct {
        int count, level;
        const char *verdict;
    } cases[] = {
        {24, 255, "speck"}, {26, 255, "error"}, {60, 140, "speck"}, {60, 128, "same-look"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        begin_scene();
        give_texture(0, 0);
        give_texture(1, 1);
        paint(1, 0, 0, SIDE, cases[i].level);
        add_square(0, 0, 0, 50);
        for (int n = 0; n < cases[i].count; n++) {
            add_square(1, 1 + 0.06 * (n & 7), 2 + 0.06 * (n >> 3), 0.04);
        }
        expect_verdict(cases[i].verdict);
    }
    stage_spot(10, 0.04);
    for (int n = 0; n < 20; n++) {
        add_square(2, 0.1 * n, 1, 0.04);
    }
    add_instance(0, NULL);
    add_instance(0, Z_TO_Y);
    expect_verdict("speck");
}

TEST(a_faint_speck_between_textures_may_be_larger) {
    static const struct {
        double side;
        int level;
        const char *verdict;
    } cases[] = {{0.15, 140, "speck"}, {0.15, 180, "error"}, {0.25, 140, "error"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        begin_scene();
        give_texture(0, 0);
        give_texture(1, 1);
        paint(1, 0, 0, SIDE, cases[i].level);
        add_square(0, 0, 0, 50);
        add_square(1, 3, 7, cases[i].side);
        expect_verdict(cases[i].verdict);
    }
}

TEST(a_cover_whose_alpha_is_opaque_hides_what_is_in_it) {
    begin_scene();
    add_square(1, 0, 0, 1);
    add_square(2, 0, 0, 1);
    stage.material = 0;
    add_box(-1, -1, -1, 2, 2, 2, 0);
    stage.materials[0].see_through = true;
    expect_verdict("error");
    stage.materials[0].opaque_alpha = 0.5;
    expect_verdict("buried");
    give_texture(0, 0);
    pixels[0][9][9][3] = 128;
    expect_verdict("buried");
    pixels[0][9][9][3] = 127;
    expect_verdict("error");
    give_texture(0, IMAGES);
    expect_verdict("error");
}

TEST(the_most_visible_comes_first) {
    begin_scene();
    stage.materials[1].colour[0] = 0.81; /* whose root is a tenth less than white's */
    add_square(0, 0, 0, 2);
    add_square(1, 0, 0, 2);
    add_square(0, 5, 0, 1);
    add_square(2, 5, 0, 1);
    audit_stage();
    assert_near(ov2_report_finding(stage.report, 0)->visibility, 1, 1e-6);
    assert_near(ov2_report_finding(stage.report, 1)->visibility, 0.4, 1e-6);
    stage.options.evidence = 0;
    audit_stage();
    assert_near(ov2_report_finding(stage.report, 0)->area, 4, 1e-9);
}

TEST(any_allocation_may_fail_and_every_image_is_given_back) {
    stage_two_layers();
    give_texture(0, 0);
    give_texture(1, 1);
    add_square(1, 0.5, 0.5, 1);
    paint(1, 3, 3, 9, 255);
    ledger book = {0};
    stage.options.allocator = counting_allocator(&book);
    for (ov2_status status = OV2_ERROR_MEMORY; status != OV2_OK;) {
        book = (ledger){.fail_at = book.fail_at + 1};
        loads = releases = 0;
        ov2_report *report;
        status = ov2_audit(&stage.scene, &stage.options, &report, NULL);
        assert_int_equal(status, book.requests >= book.fail_at ? OV2_ERROR_MEMORY : OV2_OK);
        ov2_report_free(report);
        assert_int_equal(book.live_blocks, 0);
        assert_int_equal(loads, releases);
    }
    assert_int_equal(loads, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(evidence_counts_only_when_it_is_asked_for),
        cmocka_unit_test(any_difference_between_materials_is_an_error),
        cmocka_unit_test(vertex_colours_and_normals_count_at_each_corner),
        cmocka_unit_test(an_image_is_decoded_only_when_the_verdict_hangs_on_it),
        cmocka_unit_test(one_texel_that_differs_is_an_error_wherever_it_lies),
        cmocka_unit_test(places_on_a_palette_are_compared_by_their_colours),
        cmocka_unit_test(a_texture_is_sampled_as_it_wraps),
        cmocka_unit_test(a_normal_map_is_alike_only_if_it_tilts_both_layers_one_way),
        cmocka_unit_test(one_unlike_tile_fails_a_patch_unless_it_is_hidden),
        cmocka_unit_test(one_unlike_layer_fails_a_heap_wherever_it_comes),
        cmocka_unit_test(an_underside_must_face_down_in_the_lowest_plane),
        cmocka_unit_test(a_double_sided_floor_is_no_underside),
        cmocka_unit_test(a_speck_is_small_beside_its_object_and_in_metres),
        cmocka_unit_test(a_patch_is_no_speck_for_being_cut_into_specks),
        cmocka_unit_test(specks_on_one_object_add_up_if_they_differ),
        cmocka_unit_test(a_faint_speck_between_textures_may_be_larger),
        cmocka_unit_test(a_cover_whose_alpha_is_opaque_hides_what_is_in_it),
        cmocka_unit_test(the_most_visible_comes_first),
        cmocka_unit_test(any_allocation_may_fail_and_every_image_is_given_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
