/* How what samples a UV set changes the grade of its faults, and which faces are compared. */
#include "tests/audit/stage.h"
#include "tests/support/hooks.h"
#include "tests/support/random.h"

#include <string.h>

enum {
    SIDE = 256, /* of every image */
    NOTE = OV2_SEVERITY_NOTE,
    WARNING = OV2_SEVERITY_WARNING,
    ERROR = OV2_SEVERITY_ERROR
};

typedef enum picture {
    FLAT,
    GRADIENT,
    DITHERED,
    NOISE,
    STRIPES,
    MARKED,   /* flat, but for a square of 4 texels at (0.31, 0.31) */
    SWATCHES, /* eight by eight */
    ABSENT
} picture;

static const double TEXEL = 1.0 / 2048;

static ov2_texture textures[COUNT_OF(stage.materials)][3];
static int loads, held;

static uint8_t level_at(picture drawn, uint32_t x, uint32_t y) {
    uint32_t noise = (x * 2654435761u ^ y * 2246822519u) * 3266489917u >> 24;
    const uint32_t levels[] = {[FLAT] = 90,
                               [GRADIENT] = (x + y) / 2,
                               [DITHERED] = 90 + noise % 3,
                               [NOISE] = noise,
                               [STRIPES] = x % 2 * 255,
                               [MARKED] = x / 4 == 20 && y / 4 == 20 ? 255 : 90,
                               [SWATCHES] = (x / 32 * 3 + y / 32 * 5) % 8 * 32};
    return (uint8_t)levels[drawn];
}

static bool load_image(void *user, uint32_t image, ov2_image *out) {
    (void)user;
    static uint8_t pixels[ABSENT][4 * SIDE * SIDE];
    static bool is_drawn[ABSENT];
    loads++;
    if (image == ABSENT) {
        return false;
    }
    for (uint32_t i = 0; !is_drawn[image] && i < SIDE * SIDE; i++) {
        memset(pixels[image] + 4 * i, level_at((picture)image, i % SIDE, i / SIDE), 3);
    }
    *out = (ov2_image){SIDE, SIDE, pixels[image]};
    is_drawn[image] = true;
    held++;
    return true;
}

static void release_image(void *user, const ov2_image *image) {
    (void)user;
    (void)image;
    held--;
}

static void clear(void) {
    clear_stage(OV2_CHECK_UV);
    stage.options.evidence = OV2_ALL_EVIDENCE;
    stage.scene.images = (ov2_image_source){load_image, release_image, NULL};
}

static void sample(uint32_t material, ov2_texture_role role, picture image, uint32_t set) {
    ov2_material *own = &stage.materials[material];
    own->textures = textures[material];
    own->lists_all_textures = true;
    textures[material][own->texture_count++] =
        (ov2_texture){sizeof(ov2_texture), role, image, .uv_set = set};
}

static void check_only_set_1(void) {
    stage.options.uv_set = 1;
    for (size_t i = 0; i < stage.scene.mesh_count; i++) {
        stage.meshes[i].uv_set_count = 2;
    }
}

/* Audits the stage. NULL if it has no finding of the kind, and else the worst. */
static const ov2_finding *find(ov2_finding_kind kind) {
    loads = 0;
    audit_stage();
    assert_int_equal(held, 0);
    const ov2_finding *next = ov2_report_finding(stage.report, 0);
    for (size_t i = 1; next && next->kind != kind; i++) {
        next = ov2_report_finding(stage.report, i);
    }
    return next;
}

#define assert_graded(kind, wanted, why)                                       \
    do {                                                                       \
        const ov2_finding *graded = find(OV2_FINDING_##kind);                  \
        assert_int_equal(graded ? (int)graded->severity : -1, wanted);         \
        assert_int_equal(graded ? (int)graded->reason : -1, OV2_REASON_##why); \
    } while (0)

/* Two islands, which share the square from 0.25 to 0.5. */
static void stage_overlap(picture colour) {
    clear();
    sample(0, OV2_TEXTURE_COLOUR, colour, 0);
    add_quad(0.1, 0.1, 0.4, 0.4, 0);
    add_quad(0.25, 0.25, 0.4, 0.4, 1);
}

static void stage_copy(double side, double shift) {
    clear();
    add_quad(0.25, 0.25, side, side, 0);
    add_quad(0.25 + shift, 0.25, side, side, 1);
}

/* Twelve islands of different sizes, heaped round (0.25, 0.25). */
static void stage_heap(picture colour, double scale) {
    clear();
    sample(0, OV2_TEXTURE_COLOUR, colour, 0);
    for (int i = 0; i < 12; i++) {
        add_quad(0.25 - scale * (0.02 + 0.002 * i), 0.25 - scale * (0.04 - 0.002 * i), scale * 0.08,
                 scale * 0.08, i);
    }
}

TEST(an_overlap_is_excused_only_where_every_image_is_plain) {
    for (picture colour = FLAT; colour <= ABSENT; colour++) {
        stage_overlap(colour);
        if (colour <= DITHERED) {
            assert_graded(UV_OVERLAP, WARNING, PALETTE);
        } else {
            assert_graded(UV_OVERLAP, ERROR, NONE);
        }
        assert_int_equal(loads, 1);
    }
    stage_overlap(FLAT);
    sample(0, OV2_TEXTURE_OTHER, NOISE, 0);
    assert_graded(UV_OVERLAP, ERROR, NONE);
    textures[0][1].uv_set = 1;
    assert_graded(UV_OVERLAP, WARNING, PALETTE);
    textures[0][1] = (ov2_texture){sizeof(ov2_texture), OV2_TEXTURE_BAKED, FLAT, .uv_set = 0};
    assert_graded(UV_OVERLAP, ERROR, NONE);
}

/* The mark lies under the overlap only where the image is mirrored. */
TEST(the_paint_under_an_overlap_is_found_as_the_texture_wraps) {
    for (ov2_wrap wrap = OV2_WRAP_REPEAT; wrap <= OV2_WRAP_UNKNOWN; wrap++) {
        clear();
        sample(0, OV2_TEXTURE_COLOUR, MARKED, 0);
        textures[0][0].wrap_u = wrap;
        add_quad(1.4, 0.1, 0.35, 0.3, 0);
        add_quad(1.6, 0.25, 0.35, 0.4, 1);
        if (wrap == OV2_WRAP_REPEAT || wrap == OV2_WRAP_CLAMP) {
            assert_graded(UV_OVERLAP, WARNING, PALETTE);
        } else {
            assert_graded(UV_OVERLAP, ERROR, NONE);
        }
    }
}

TEST(only_the_paint_under_the_overlap_counts) {
    clear();
    sample(0, OV2_TEXTURE_COLOUR, SWATCHES, 0);
    add_quad(0.1, 0.1, 0.26, 0.26, 0);
    add_quad(0.26, 0.26, 0.4, 0.4, 1);
    assert_graded(UV_OVERLAP, WARNING, PALETTE);
    const ov2_uv_transform shifted = {{1, 0, 0.06, 0, 1, 0}};
    textures[0][0].transform = stage.materials[0].uv_transforms = &shifted;
    stage.materials[0].uv_transform_count = 1;
    assert_graded(UV_OVERLAP, ERROR, NONE);
}

TEST(a_heap_on_a_little_of_the_texture_is_a_palette_unless_the_image_has_detail) {
    stage_heap(SWATCHES, 1);
    assert_graded(UV_OVERLAP, WARNING, PALETTE);
    stage_heap(ABSENT, 1);
    assert_graded(UV_OVERLAP, WARNING, PALETTE);
    stage_heap(NOISE, 1);
    assert_graded(UV_OVERLAP, ERROR, NONE);
    stage_heap(ABSENT, 5);
    assert_graded(UV_OVERLAP, ERROR, NONE);
}

TEST(an_image_is_loaded_only_when_the_verdict_hangs_on_it) {
    stage_overlap(FLAT);
    const ov2_audit_options usual = stage.options;
    for (int way = 0; way < 5; way++) {
        stage.options = usual;
        stage.options.evidence = way == 0 ? 0 : way == 1 ? OV2_STRICT_EVIDENCE : usual.evidence;
        stage.options.profile = way == 2 ? OV2_PROFILE_BAKE : way == 3 ? OV2_PROFILE_RENDER : 0;
        stage.options.ignored = way == 4 ? 1u << OV2_FINDING_UV_OVERLAP : 0;
        const ov2_finding *overlap = find(OV2_FINDING_UV_OVERLAP);
        assert_int_equal(overlap ? (int)overlap->severity : -1, way < 3    ? ERROR
                                                                : way == 3 ? WARNING
                                                                           : -1);
        assert_int_equal(loads, 0);
        assert_int_equal(ov2_report_summary(stage.report)->uv_overlapping_faces, 2);
    }
    stage_copy(0.25, 0);
    sample(0, OV2_TEXTURE_COLOUR, FLAT, 0);
    assert_graded(UV_STACK, NOTE, NONE);
    assert_int_equal(loads, 0);
}

static void stage_corners_overlapping_by(double texels) {
    clear();
    sample(0, OV2_TEXTURE_COLOUR, NOISE, 0);
    add_quad(0, 0, 0.5, 0.5, 0);
    add_quad(0.5 - texels * TEXEL, 0.5 - texels * TEXEL, 0.25, 0.25, 1);
}

TEST(a_speck_is_a_few_hundred_texels_unless_the_host_says_what_is_small) {
    stage_corners_overlapping_by(16);
    assert_graded(UV_OVERLAP, WARNING, SPECK);
    assert_int_equal(loads, 0);
    stage.options.min_area = 100;
    assert_graded(UV_OVERLAP, ERROR, NONE);
    stage_corners_overlapping_by(32);
    assert_graded(UV_OVERLAP, ERROR, NONE);
    /* These 256 texels are a sixteenth of the texture. */
    stage_corners_overlapping_by(512);
    stage.options.resolution = 64;
    assert_graded(UV_OVERLAP, ERROR, NONE);
}

TEST(a_set_is_unused_only_if_the_material_lists_all_its_textures) {
    stage_overlap(NOISE);
    check_only_set_1();
    assert_graded(UV_OVERLAP, WARNING, UNUSED);
    stage.options.profile = OV2_PROFILE_LIGHTMAP;
    assert_graded(UV_OVERLAP, ERROR, NONE);
    stage.options.profile = OV2_PROFILE_DEFAULT;
    stage.materials[0].lists_all_textures = false;
    assert_graded(UV_OVERLAP, ERROR, NONE);
    sample(0, OV2_TEXTURE_OTHER, NOISE, 1);
    assert_graded(UV_OVERLAP, ERROR, NONE);
}

TEST(a_stack_under_a_bake_is_a_warning_and_in_its_own_set_an_error) {
    stage_copy(0.25, 0);
    sample(0, OV2_TEXTURE_COLOUR, NOISE, 0);
    sample(0, OV2_TEXTURE_BAKED, GRADIENT, 0);
    assert_graded(UV_STACK, WARNING, BAKED);
    textures[0][1].uv_set = 1;
    assert_graded(UV_STACK, NOTE, NONE);
    check_only_set_1();
    assert_graded(UV_STACK, ERROR, BAKED);
    stage.options.evidence = OV2_STRICT_EVIDENCE;
    assert_graded(UV_STACK, ERROR, BAKED);
    stage.options.evidence = 0;
    assert_graded(UV_STACK, NOTE, NONE);
    stage.options.profile = OV2_PROFILE_RENDER;
    assert_graded(UV_STACK, ERROR, BAKED);
}

TEST(only_a_whole_island_with_no_area_spoils_a_bake) {
    clear();
    sample(0, OV2_TEXTURE_BAKED, GRADIENT, 1);
    add_quad(0, 0, 0.5, 0.5, 0);
    FACE({0.5, 0, 0, 0.5, 0}, {1, 0, 0, 0.5, 0.25}, {0.5, 0.5, 0, 0.5, 0.5});
    check_only_set_1();
    assert_graded(UV_DEGENERATE, NOTE, NONE);
    FACE({0, 0, 1, 0.7, 0.7}, {1, 0, 1, 0.7, 0.7}, {0, 1, 1, 0.7, 0.7});
    assert_graded(UV_DEGENERATE, ERROR, BAKED);
    assert_int_equal(find(OV2_FINDING_UV_DEGENERATE)->lists->faces[0], 2);
    assert_int_equal(expect_finding(1, OV2_FINDING_UV_DEGENERATE, OV2_SEVERITY_NOTE)->face_count,
                     1);
    assert_int_equal(ov2_report_summary(stage.report)->uv_degenerate_faces, 2);
    sample(0, OV2_TEXTURE_COLOUR, NOISE, 1);
    assert_graded(UV_DEGENERATE, NOTE, NONE);
}

static void stage_two_meshes(uint32_t second_material) {
    clear();
    add_quad(0.1, 0.1, 0.4, 0.4, 0);
    begin_mesh();
    stage.material = second_material;
    add_quad(0.25, 0.25, 0.4, 0.4, 1);
}

TEST(faces_that_share_a_baked_image_are_compared) {
    for (uint32_t set = 0; set < 2; set++) {
        stage_two_meshes(1);
        sample(0, OV2_TEXTURE_BAKED, GRADIENT, set);
        sample(1, OV2_TEXTURE_BAKED, GRADIENT, set);
        stage.meshes[0].uv_set_count = stage.meshes[1].uv_set_count = 2;
        assert_graded(UV_OVERLAP, ERROR, NONE);
        const ov2_finding *overlap = find(OV2_FINDING_UV_OVERLAP);
        assert_true(overlap->uv_set == set && overlap->list_count == 2);
        assert_near(overlap->area, 512 * 512, 1e-3);
        assert_int_equal(ov2_report_uv_group(stage.report, overlap->uv_group)->baked_image,
                         GRADIENT);
        const ov2_audit_options usual = stage.options;
        stage.options.profile = OV2_PROFILE_RENDER;
        assert_graded(UV_OVERLAP, ERROR, BAKED);
        stage.options = usual;
        stage.options.scope = OV2_SCOPE_MESH;
        assert_null(find(OV2_FINDING_UV_OVERLAP));
        stage.options = usual;
        stage.options.evidence = 0;
        assert_null(find(OV2_FINDING_UV_OVERLAP));
        stage.options = usual;
        const ov2_uv_transform aside = {{0.25, 0, 0.7, 0, 0.25, 0.7}};
        textures[1][0].transform = &aside;
        assert_null(find(OV2_FINDING_UV_OVERLAP));
        textures[1][0] = (ov2_texture){sizeof(ov2_texture), OV2_TEXTURE_BAKED, FLAT, .uv_set = set};
        assert_null(find(OV2_FINDING_UV_OVERLAP));
    }
}

TEST(a_set_that_stands_in_for_a_lightmap_is_still_compared_per_mesh) {
    stage_two_meshes(0);
    sample(0, OV2_TEXTURE_BAKED, GRADIENT, 0);
    stage.options.profile = OV2_PROFILE_LIGHTMAP;
    assert_null(find(OV2_FINDING_UV_OVERLAP));
    textures[0][0].uv_set = 1;
    stage.meshes[0].uv_set_count = stage.meshes[1].uv_set_count = 2;
    assert_graded(UV_OVERLAP, ERROR, NONE);
}

TEST(the_set_that_the_colour_samples_is_compared_as_set_0_is) {
    stage_two_meshes(0);
    check_only_set_1();
    assert_null(find(OV2_FINDING_UV_OVERLAP));
    sample(0, OV2_TEXTURE_COLOUR, NOISE, 1);
    assert_graded(UV_OVERLAP, ERROR, NONE);
    stage.options.evidence = 0;
    assert_null(find(OV2_FINDING_UV_OVERLAP));
}

TEST(a_mesh_that_its_textures_part_keeps_its_count) {
    stage_overlap(NOISE);
    stage.face_materials[1] = 1;
    textures[0][0].uv_set = 1;
    sample(1, OV2_TEXTURE_COLOUR, STRIPES, 1);
    check_only_set_1();
    assert_graded(UV_OVERLAP, WARNING, UNUSED);
    assert_int_equal(ov2_report_summary(stage.report)->uv_overlapping_faces, 2);
    stage.options.evidence = OV2_STRICT_EVIDENCE;
    assert_graded(UV_OVERLAP, ERROR, NONE);
}

TEST(a_near_copy_is_a_stack_wherever_it_lies) {
    rng random = {1};
    for (int round = 0; round < 300; round++) {
        double side = random_real(&random, 0.01, 0.4), x = random_real(&random, 0, 0.5);
        double y = random_real(&random, 0, 0.5);
        bool is_near = round % 2;
        double shift = side * (is_near ? 0.03 : 0.07), grown = side * 1.01;
        clear();
        add_quad(x, y, side, side, 0);
        add_quad(x + shift, y + side * 0.01, grown, grown, 1);
        assert_int_equal(find(OV2_FINDING_UV_STACK) != NULL, is_near);
        assert_int_equal(find(OV2_FINDING_UV_OVERLAP) == NULL, is_near);
    }
    stage_copy(0.25, 0.8 * TEXEL);
    assert_graded(UV_STACK, NOTE, NONE);
    stage.options.evidence = 0;
    assert_graded(UV_OVERLAP, ERROR, NONE);
}

static void add_frame(double low, double high, double width, double z) {
    const double outer[4][2] = {{low, low}, {high, low}, {high, high}, {low, high}};
    corner rims[2][4];
    for (int i = 0; i < 8; i++) {
        double in = i < 4 ? 0 : width;
        double x = outer[i % 4][0] + (outer[i % 4][0] == low ? in : -in);
        double y = outer[i % 4][1] + (outer[i % 4][1] == low ? in : -in);
        rims[i / 4][i % 4] = (corner){x, y, z, x, y};
    }
    for (int i = 0; i < 4; i++) {
        FACE(rims[0][i], rims[0][(i + 1) % 4], rims[1][(i + 1) % 4], rims[1][i]);
    }
}

TEST(thin_frames_that_are_close_for_their_size_still_overlap) {
    clear();
    add_frame(0.1, 0.9, 0.01, 0);
    add_frame(0.105, 0.895, 0.01, 1);
    assert_graded(UV_OVERLAP, ERROR, NONE);
    assert_null(find(OV2_FINDING_UV_STACK));
}

TEST(an_island_whose_faces_all_have_twins_is_a_stack) {
    for (int way = 0; way < 3; way++) {
        clear();
        for (int i = 0; i < 4; i++) {
            add_quad(0.125 * i, 0.25, 0.125, 0.125, 0);
        }
        /* Two of those faces; the same, mirrored; and one with half of the next. */
        double sign = way == 1 ? -1 : 1, start = way == 1 ? 0.375 : 0.125;
        add_quad(start, 0.25, sign * 0.125, 0.125, 1);
        add_quad(0.25, 0.25, sign * (way == 2 ? 0.0625 : 0.125), 0.125, 1);
        assert_int_equal(find(OV2_FINDING_UV_STACK) != NULL, way < 2);
        assert_int_equal(find(OV2_FINDING_UV_OVERLAP) == NULL, way < 2);
        stage.options.evidence = 0;
        assert_graded(UV_OVERLAP, ERROR, NONE);
    }
}

TEST(under_render_padding_fails_only_what_is_baked) {
    stage_copy(0.25, 0.25 + TEXEL);
    stage.options.profile = OV2_PROFILE_RENDER;
    stage.options.padding = 4;
    assert_graded(UV_PADDING, WARNING, NONE);
    sample(0, OV2_TEXTURE_BAKED, GRADIENT, 0);
    assert_graded(UV_PADDING, ERROR, BAKED);
}

TEST(nothing_passes_for_want_of_anything_to_compare) {
    clear();
    add_quad(0, 0, 1, 1, 0);
    stage.options.uv_set = 1;
    assert_graded(UV_MISSING, WARNING, NONE);
    stage.options.evidence = 0;
    assert_graded(UV_MISSING, NOTE, NONE);
    stage.options.require_uvs = true;
    assert_graded(UV_MISSING, ERROR, NONE);
    stage.options.evidence = OV2_ALL_EVIDENCE;
    assert_graded(UV_MISSING, WARNING, NONE);
    stage.meshes[0].uv_set_count = 0;
    assert_graded(UV_MISSING, ERROR, NONE);

    clear();
    FACE({0, 0, 0, 0, 0}, {1, 0, 0, 0, 0}, {0, 1, 0, 0, 0});
    assert_graded(UV_DEGENERATE, NOTE, NONE);
    stage.options.profile = OV2_PROFILE_BAKE;
    assert_graded(UV_DEGENERATE, ERROR, NONE);
    add_quad(0.5, 0.5, 0.25, 0.25, 1);
    assert_graded(UV_DEGENERATE, WARNING, NONE);
}

TEST(only_the_island_that_crosses_a_udim_border_is_blamed) {
    clear();
    add_quad(0.05, 0.1, 0.25, 0.3, 0);
    add_quad(1.6, 0.1, 0.3, 0.3, 0);
    add_quad(0.5, 0.1, 1, 0.8, 0);
    const ov2_finding *range = find(OV2_FINDING_UV_RANGE);
    assert_true(range && range->face_count == 1 && range->lists->faces[0] == 2);
}

TEST(any_allocation_may_fail) {
    stage_overlap(FLAT);
    sample(2, OV2_TEXTURE_BAKED, GRADIENT, 1);
    sample(2, OV2_TEXTURE_OTHER, FLAT, 2);
    for (stage.material = 1; stage.material < 3; stage.material++) {
        add_quad(0.5, 0.5, 0.125, 0.125, 0);
        add_quad(0.625, 0.5, 0.125, 0.125, 0);
        add_quad(0.5, 0.5, 0.125, 0.125, 1);
        add_quad(0.55, 0.55, 0.125, 0.125, 2);
        FACE({0, 0, 1, 0.9, 0.9}, {1, 0, 1, 0.9, 0.9}, {0, 1, 1, 0.9, 0.9});
    }
    stage.material = 0;
    add_quad(0.8, 0, 0.125, 0.125, 0);
    add_quad(0.925 - 8 * TEXEL, 0.125 - 8 * TEXEL, 0.05, 0.05, 1);
    stage.meshes[0].uv_set_count = 2;
    ledger book = {0};
    stage.options.allocator = counting_allocator(&book);
    for (ov2_status status = OV2_ERROR_MEMORY; status != OV2_OK;) {
        book = (ledger){.fail_at = book.fail_at + 1};
        ov2_report *report;
        status = ov2_audit(&stage.scene, &stage.options, &report, NULL);
        assert_int_equal(status, book.requests >= book.fail_at ? OV2_ERROR_MEMORY : OV2_OK);
        ov2_report_free(report);
        assert_true(book.live_blocks == 0 && held == 0);
    }
    assert_true(book.fail_at > 100);
}

/* Each is 256 texels. */
static void stage_specks(picture colour, int count) {
    clear();
    sample(0, OV2_TEXTURE_COLOUR, colour, 0);
    double side = 64 * TEXEL, shift = 48 * TEXEL;
    for (int i = 0; i < count; i++) {
        add_quad(0.125 * i, 0, side, side, 0);
        add_quad(0.125 * i + shift, shift, side, side, 1);
    }
}

TEST(specks_add_up) {
    stage_specks(NOISE, 1);
    assert_graded(UV_OVERLAP, WARNING, SPECK);
    stage_specks(NOISE, 8);
    assert_graded(UV_OVERLAP, ERROR, NONE);
    assert_near(find(OV2_FINDING_UV_OVERLAP)->area, 8 * 256, 1e-3);
    stage.options.profile = OV2_PROFILE_RENDER;
    assert_graded(UV_OVERLAP, WARNING, NONE);
    sample(0, OV2_TEXTURE_BAKED, GRADIENT, 0);
    assert_graded(UV_OVERLAP, ERROR, BAKED);
    stage_specks(FLAT, 8);
    assert_graded(UV_OVERLAP, WARNING, PALETTE);
}

TEST(a_set_that_is_sampled_and_absent_is_reported) {
    clear();
    add_quad(0, 0, 0.25, 0.25, 0);
    stage.material = 1;
    add_quad(0.5, 0.5, 0.25, 0.25, 0);
    sample(1, OV2_TEXTURE_COLOUR, NOISE, 0);
    assert_null(find(OV2_FINDING_UV_MISSING));
    sample(1, OV2_TEXTURE_OTHER, NOISE, 1);
    assert_graded(UV_MISSING, WARNING, NONE);
    textures[1][1].role = OV2_TEXTURE_BAKED;
    assert_graded(UV_MISSING, ERROR, BAKED);
    const ov2_finding *missing = find(OV2_FINDING_UV_MISSING);
    assert_true(missing->uv_set == 1 && missing->face_count == 1 && missing->lists->faces[0] == 1);
    stage.options.evidence = 0;
    assert_null(find(OV2_FINDING_UV_MISSING));
    stage.options.profile = OV2_PROFILE_RENDER;
    assert_graded(UV_MISSING, ERROR, BAKED);
    stage.options.uv_set = 0;
    assert_null(find(OV2_FINDING_UV_MISSING));
    stage.options.uv_set = OV2_NONE;
    stage.meshes[0].uv_set_count = 2;
    assert_null(find(OV2_FINDING_UV_MISSING));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_overlap_is_excused_only_where_every_image_is_plain),
        cmocka_unit_test(the_paint_under_an_overlap_is_found_as_the_texture_wraps),
        cmocka_unit_test(only_the_paint_under_the_overlap_counts),
        cmocka_unit_test(
            a_heap_on_a_little_of_the_texture_is_a_palette_unless_the_image_has_detail),
        cmocka_unit_test(an_image_is_loaded_only_when_the_verdict_hangs_on_it),
        cmocka_unit_test(a_speck_is_a_few_hundred_texels_unless_the_host_says_what_is_small),
        cmocka_unit_test(a_set_is_unused_only_if_the_material_lists_all_its_textures),
        cmocka_unit_test(a_stack_under_a_bake_is_a_warning_and_in_its_own_set_an_error),
        cmocka_unit_test(only_a_whole_island_with_no_area_spoils_a_bake),
        cmocka_unit_test(faces_that_share_a_baked_image_are_compared),
        cmocka_unit_test(a_set_that_stands_in_for_a_lightmap_is_still_compared_per_mesh),
        cmocka_unit_test(the_set_that_the_colour_samples_is_compared_as_set_0_is),
        cmocka_unit_test(a_mesh_that_its_textures_part_keeps_its_count),
        cmocka_unit_test(a_near_copy_is_a_stack_wherever_it_lies),
        cmocka_unit_test(thin_frames_that_are_close_for_their_size_still_overlap),
        cmocka_unit_test(an_island_whose_faces_all_have_twins_is_a_stack),
        cmocka_unit_test(under_render_padding_fails_only_what_is_baked),
        cmocka_unit_test(nothing_passes_for_want_of_anything_to_compare),
        cmocka_unit_test(only_the_island_that_crosses_a_udim_border_is_blamed),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(specks_add_up),
        cmocka_unit_test(a_set_that_is_sampled_and_absent_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
