/* Verdicts and writers. The command's tests cover what each format holds. */
#include "tests/model/helpers.h"

static ov2_model *model;
static ov2_verdict *verdict, *unreadable;

static int audit_wall(void **state) {
    (void)state;
    model = model_of_text("wall.obj", WALL_AND_POSTER, NULL);
    verdict = verdict_on(model);
    return (int)ov2_verdict_unchecked("b\033.glb", OV2_OUTCOME_UNREADABLE, "no \033 way",
                                      &unreadable, NULL);
}

static int free_wall(void **state) {
    (void)state;
    ov2_verdict_free(unreadable);
    ov2_verdict_free(verdict);
    ov2_model_free(model);
    return 0;
}

TEST(the_threshold_decides_the_outcome) {
    assert_int_equal(ov2_verdict_outcome(verdict), OV2_OUTCOME_FAILED);
    assert_ok(ov2_verdict_set_fail_on(verdict, OV2_FAIL_ON_NOTHING));
    assert_int_equal(ov2_verdict_outcome(verdict), OV2_OUTCOME_PASSED);
    assert_int_equal(ov2_verdict_set_fail_on(verdict, (ov2_fail_on)4), OV2_ERROR_ARGUMENT);
    assert_ok(ov2_verdict_set_fail_on(verdict, OV2_FAIL_ON_ERROR));
    assert_int_equal(ov2_verdict_outcome(verdict), OV2_OUTCOME_FAILED);
}

TEST(what_was_not_checked_never_passes) {
    assert_ok(ov2_verdict_set_fail_on(unreadable, OV2_FAIL_ON_NOTHING));
    assert_int_equal(ov2_verdict_outcome(unreadable), OV2_OUTCOME_UNREADABLE);
    assert_null(ov2_verdict_report(unreadable));
    ov2_verdict *made;
    assert_int_equal(ov2_verdict_unchecked("a", OV2_OUTCOME_PASSED, "", &made, NULL),
                     OV2_ERROR_ARGUMENT);
}

static gathered text_for(const char *command) {
    const ov2_model_options leaving = {
        .size = sizeof leaving, .exclude = (const char *[]){"Poster"}, .exclude_count = 1};
    ov2_model *partial = model_of_text("wall.obj", WALL_AND_POSTER "o Bare\nf 1 2 3\n", &leaving);
    ov2_verdict *own = verdict_on(partial);
    gathered text = {0};
    const ov2_sink sink = sink_into(&text);
    const ov2_writer_options options = {.size = sizeof options, .command = command};
    ov2_writer *writer;
    assert_ok(ov2_writer_create(OV2_FORMAT_TEXT, &sink, &options, &writer, NULL));
    assert_ok(ov2_writer_add(writer, own, false, NULL));
    assert_has(text.bytes, "wall.obj: FAILED"); /* it is handed over at once */
    assert_ok(ov2_writer_add(writer, unreadable, false, NULL));
    assert_ok(ov2_writer_finish(writer, NULL));
    assert_has(text.bytes, "2 files: 0 passed, 1 failed, 1 could not be checked\n");
    ov2_writer_free(writer);
    ov2_verdict_free(own);
    ov2_model_free(partial);
    return text;
}

TEST(text_names_flags_only_for_the_command) {
    gathered plain = text_for(NULL), commands = text_for("check");
    assert_null(strstr(plain.bytes, "--"));
    assert_has(plain.bytes, "Left out by a pattern: \"Poster\"");
    assert_has(plain.bytes, "b\\u001b.glb: unreadable, no \\u001b way\n");
    assert_has(commands.bytes, "Left out by --include or --exclude: \"Poster\"");
    assert_null(strstr(commands.bytes, "unreadable"));
    free(plain.bytes);
    free(commands.bytes);
}

static void assert_refused(const ov2_verdict *given, ov2_format format, const char *fragment) {
    gathered text = {0};
    const ov2_sink sink = sink_into(&text);
    ov2_model_error error;
    assert_int_equal(ov2_verdict_write(given, format, &sink, &error), OV2_ERROR_ARGUMENT);
    assert_has(error.message, fragment);
    free(text.bytes);
}

TEST(no_picture_is_drawn_that_would_hide_a_fault) {
    assert_refused(unreadable, OV2_FORMAT_SVG, "whose UVs were checked");
    assert_refused(unreadable, OV2_FORMAT_OVERLAY, "checked for z-fighting");
    assert_refused(NULL, OV2_FORMAT_JSON, "NULL verdict");
    assert_refused(verdict, (ov2_format)9, "not an ov2_format");
    ov2_verdict *bare;
    assert_ok(ov2_model_audit(model, NULL, &bare, NULL));
    free(report_on(bare, OV2_FORMAT_HTML).bytes);
    ov2_verdict_free(bare);
    ov2_audit_options options;
    ov2_audit_defaults(&options, sizeof options);
    assert_ok(ov2_model_audit(model, &options, &bare, NULL));
    assert_refused(bare, OV2_FORMAT_OVERLAY, "keep_regions");
    assert_refused(bare, OV2_FORMAT_HTML, "keep_regions");
    ov2_verdict_free(bare);
}

TEST(a_writer_that_has_failed_or_finished_takes_no_more) {
    gathered text = {0};
    const ov2_sink sink = sink_into(&text);
    ov2_writer *writers[3];
    for (size_t i = 0; i < COUNT_OF(writers); i++) {
        assert_ok(ov2_writer_create(OV2_FORMAT_SVG, &sink, NULL, &writers[i], NULL));
    }
    assert_int_equal(ov2_writer_finish(writers[0], NULL), OV2_ERROR_ARGUMENT);
    assert_ok(ov2_writer_add(writers[1], verdict, false, NULL));
    assert_int_equal(ov2_writer_add(writers[1], verdict, false, NULL), OV2_ERROR_ARGUMENT);
    assert_int_equal(ov2_writer_finish(writers[1], NULL), OV2_ERROR_ARGUMENT);
    assert_ok(ov2_writer_add(writers[2], verdict, false, NULL));
    assert_ok(ov2_writer_finish(writers[2], NULL));
    assert_int_equal(ov2_writer_finish(writers[2], NULL), OV2_ERROR_ARGUMENT);
    for (size_t i = 0; i < COUNT_OF(writers); i++) {
        ov2_writer_free(writers[i]);
    }
    free(text.bytes);
}

static bool count_down(void *user, const void *bytes, size_t size) {
    (void)bytes, (void)size;
    return --*(int *)user != 0;
}

TEST(a_sink_that_refuses_fails_the_report_and_is_left_alone) {
    for (int format = OV2_FORMAT_TEXT; format <= OV2_FORMAT_SARIF; format++) {
        int left = 0;
        const ov2_sink sink = {count_down, &left};
        assert_ok(ov2_verdict_write(verdict, (ov2_format)format, &sink, NULL));
        assert_true(left < 0);
        for (int call = -left; call > 0; call--) {
            left = call;
            assert_int_equal(ov2_verdict_write(verdict, (ov2_format)format, &sink, NULL),
                             OV2_ERROR_FILE);
            assert_int_equal(left, 0);
        }
    }
}

enum {
    PHOTO_SIDE = 1500
};

typedef struct photo {
    uint8_t pixels[4 * PHOTO_SIDE * PHOTO_SIDE];
    int loads, releases;
} photo;

static bool load_photo(void *user, uint32_t image, ov2_image *out) {
    photo *own = user;
    *out = (ov2_image){PHOTO_SIDE, PHOTO_SIDE, own->pixels};
    own->loads += image == 7;
    return image == 7;
}

static void release_photo(void *user, const ov2_image *image) {
    (void)image;
    ((photo *)user)->releases++;
}

TEST(the_page_takes_each_texture_once_from_the_scenes_own_source) {
    static photo own;
    for (size_t i = 0; i < sizeof own.pixels; i++) {
        own.pixels[i] = (uint8_t)(i / 4 % PHOTO_SIDE / 6 + i / 4 / PHOTO_SIDE * (i % 4));
    }
    static const float points[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 0, 1, 0, 1, 1};
    static const float uvs[] = {0, 0, .4f, 0, 0, .4f, .5f, .5f, 1, .5f, .5f, 1};
    const ov2_uv_set set = {.coordinates = {uvs, 6, 0, OV2_FLOAT}};
    const ov2_mesh mesh = {
        sizeof mesh,     {points, 6, 0, OV2_FLOAT}, 2, .face_materials = (const uint32_t[]){0, 1},
        .uv_sets = &set, .uv_set_count = 1};
    const ov2_texture texture = {sizeof texture, .image = 7};
    const ov2_material material = {sizeof material, .see_through = true, .textures = &texture,
                                   .texture_count = 1};
    const ov2_scene scene = {sizeof scene,
                             &mesh,
                             1,
                             (const ov2_material[]){material, material},
                             2,
                             .images = {load_photo, release_photo, &own}};
    ov2_model *painted;
    assert_ok(ov2_model_from_arrays("painted", &scene, NULL, NULL, &painted, NULL));
    ov2_verdict *made = verdict_on(painted);
    own.loads = own.releases = 0;
    gathered pack = report_on(made, OV2_FORMAT_VIEWER);
    assert_int_equal(own.loads, 1);
    assert_int_equal(own.releases, 1);
    assert_in_range(pack.size, 1, sizeof own.pixels / 50);
    free(pack.bytes);
    ov2_verdict_free(made);
    ov2_model_free(painted);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_threshold_decides_the_outcome),
        cmocka_unit_test(what_was_not_checked_never_passes),
        cmocka_unit_test(text_names_flags_only_for_the_command),
        cmocka_unit_test(no_picture_is_drawn_that_would_hide_a_fault),
        cmocka_unit_test(a_writer_that_has_failed_or_finished_takes_no_more),
        cmocka_unit_test(a_sink_that_refuses_fails_the_report_and_is_left_alone),
        cmocka_unit_test(the_page_takes_each_texture_once_from_the_scenes_own_source),
    };
    return cmocka_run_group_tests(tests, audit_wall, free_wall);
}
