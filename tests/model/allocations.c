/* Each allocation in turn is refused. The calls must then fail for want of memory, or give the very
 * same bytes, and must leak nothing. */
#include "tests/model/helpers.h"

#include <errno.h>

static long calls_left = -1, live_blocks;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap chooses these names. */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *block, size_t size);
void __wrap_free(void *block);

static bool is_refused(void) {
    errno = calls_left == 0 ? ENOMEM : errno;
    return calls_left-- == 0;
}

static void *counted(void *block) {
    live_blocks += block != NULL;
    return block;
}

void *__wrap_malloc(size_t size) {
    return is_refused() ? NULL : counted(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size) {
    return is_refused() ? NULL : counted(__real_calloc(count, size));
}

void *__wrap_realloc(void *block, size_t size) {
    return is_refused() ? NULL
           : block      ? __real_realloc(block, size)
                        : counted(__real_realloc(block, size));
}

void __wrap_free(void *block) {
    live_blocks -= block != NULL;
    __real_free(block);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static bool add_to_hash(void *user, const void *bytes, size_t size) {
    uint64_t *hash = user;
    for (size_t i = 0; i < size; i++) {
        *hash = (*hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3u;
    }
    return true;
}

static ov2_status write_all(const ov2_model *model, uint64_t *hash) {
    static const char known[] =
        "{\"overlap2d_baseline\": 1}\n{\"file\": \"a.obj\", \"kind\": \"zfight\", \"meshes\": "
        "[\"A\"], \"materials\": [\"\"], \"low\": [0, 0, 0], \"high\": [1, 1, 0], \"area\": 1, "
        "\"severity\": \"error\"}\n";
    const ov2_sink sink = {add_to_hash, hash};
    ov2_audit_options options;
    ov2_audit_defaults(&options, sizeof options);
    options.keep_regions = options.texture_sizes = true;
    ov2_verdict *verdict;
    ov2_baseline *baseline = NULL;
    ov2_status status = ov2_model_audit(model, &options, &verdict, NULL);
    for (int format = OV2_FORMAT_TEXT; !status && format <= OV2_FORMAT_SARIF; format++) {
        status = ov2_verdict_write(verdict, (ov2_format)format, &sink, NULL);
    }
    status =
        status ? status : ov2_baseline_read_memory(NULL, known, strlen(known), &baseline, NULL);
    status = status ? status : ov2_baseline_apply(baseline, verdict, NULL);
    for (int round = 0; !status && round < 2; round++) {
        status = ov2_baseline_record(baseline, verdict, NULL);
    }
    status = status ? status : ov2_baseline_write(baseline, &sink, NULL);
    ov2_baseline_free(baseline);
    ov2_verdict_free(verdict);
    return status;
}

static ov2_status run(const char *name, const char *text, uint64_t *hash) {
    static const char library[] = "newmtl Paint\nnewmtl Glass\nd 0.5\nmap_Kd glass.tga\n";
    static const uint8_t image[18] = {[2] = 2, [12] = 64, [14] = 32, [16] = 24};
    const named_bytes files[] = {{"paint.mtl", library, sizeof library - 1},
                                 {"glass.tga", image, sizeof image},
                                 {"a.bin", TRIANGLE_BUFFER, 36},
                                 {0}};
    const ov2_file_finder finder = finder_of(files);
    const ov2_model_options options = {.size = sizeof options, .texture_sizes = true};
    ov2_model *read, *copy = NULL, *joined = NULL;
    ov2_status status =
        ov2_model_read_memory(name, text, strlen(text), &finder, &options, &read, NULL);
    status = status ? status
                    : ov2_model_from_arrays(name, ov2_model_scene(read), ov2_model_names(read),
                                            NULL, &copy, NULL);
    status = status ? status : write_all(copy, hash);
    status =
        status ? status : ov2_model_join(name, (const ov2_model *[]){read, copy}, 2, &joined, NULL);
    ov2_model_free(joined);
    ov2_model_free(copy);
    ov2_model_free(read);
    return status;
}

/* `name` is a model's path, and `text` that of its settings. */
static ov2_status run_project(const char *name, const char *text, uint64_t *hash) {
    ov2_project *project;
    const ov2_settings *settings;
    ov2_model *model = NULL;
    ov2_verdict *verdict = NULL;
    const ov2_sink sink = {add_to_hash, hash};
    const ov2_destination place = {PROJECT_DIR "/LICENSE", false}; /* it is only examined */
    ov2_status status = ov2_project_create(&project, NULL);
    status = status ? status : ov2_project_set(project, "exclude", "Helper*", NULL);
    status = status ? status : ov2_project_use_file(project, text, NULL);
    status = status ? status : ov2_project_settings(project, &name, 1, &settings, NULL);
    status =
        status ? status : ov2_check_destinations(&place, 1, &name, 1, NULL, project, NULL, NULL);
    status = status ? status : ov2_model_read(name, NULL, &model, NULL);
    status = status ? status : ov2_model_audit(model, NULL, &verdict, NULL);
    status = status ? status : ov2_settings_apply(settings, verdict, NULL);
    status = status ? status : ov2_verdict_write(verdict, OV2_FORMAT_SARIF, &sink, NULL);
    ov2_verdict_free(verdict);
    ov2_model_free(model);
    ov2_project_free(project);
    return status;
}

typedef ov2_status runner(const char *name, const char *text, uint64_t *hash);

static void refuse_each_in(runner *calls, const char *name, const char *text) {
    uint64_t expected = 0;
    calls_left = -1;
    assert_ok(calls(name, text, &expected));
    long count = -1 - calls_left, before = live_blocks;
    assert_true(count > 100);
    for (long refused = 0; refused < count; refused++) {
        uint64_t hash = 0;
        calls_left = refused;
        ov2_status status = calls(name, text, &hash);
        if (live_blocks != before ||
            (status == OV2_OK ? hash != expected : status != OV2_ERROR_MEMORY)) {
            fail_msg("%s, allocation %ld: status %d, %ld leaked", name, refused, (int)status,
                     live_blocks - before);
        }
    }
    calls_left = -1;
}

static void refuse_each(const char *name, const char *text) {
    refuse_each_in(run, name, text);
}

TEST(in_settings) {
    refuse_each_in(run_project, PROJECT_DIR "/examples/room.obj",
                   PROJECT_DIR "/tests/data/room_rules.json");
}

TEST(in_an_obj) {
    refuse_each("a.obj", WALL_AND_POSTER "usemtl Glass\no Rock_LOD0\nf 1/1 2/2 3/3\n"
                                         "v 0 0 1 1 0 0\nvn 0 0 1\ns 1\nf 1//1 2//1 9//1\n"
                                         "o Rock_LOD1\nf 1 2 3\no UCX_Rock\nf 1 2 3\n");
}

TEST(in_a_gltf) {
    refuse_each("a.gltf", TWO_TRIANGLES("a.bin"));
}

static ov2_status run_file(const char *name, const char *text, uint64_t *hash) {
    (void)text;
    const ov2_sink sink = {add_to_hash, hash};
    ov2_model *model;
    ov2_verdict *verdict = NULL;
    ov2_status status = ov2_model_read(name, NULL, &model, NULL);
    status = status ? status : ov2_model_audit(model, NULL, &verdict, NULL);
    status = status ? status : ov2_verdict_write(verdict, OV2_FORMAT_JSON, &sink, NULL);
    ov2_verdict_free(verdict);
    ov2_model_free(model);
    return status;
}

TEST(in_an_fbx) {
    refuse_each_in(run_file, PROJECT_DIR "/tests/data/fbx/every_part_6100.fbx", NULL);
    refuse_each_in(run_file, PROJECT_DIR "/tests/data/fbx/every_part_7400.fbx", NULL);
}

static ov2_status run_fix(const char *name, const char *text, uint64_t *hash) {
    const named_bytes files[] = {{"a.bin", DECAL_BUFFER, sizeof DECAL_BUFFER}, {0}};
    const ov2_file_finder finder = finder_of(files);
    const ov2_sink sink = {add_to_hash, hash};
    const ov2_format formats[] = {OV2_FORMAT_TEXT, OV2_FORMAT_JSON, OV2_FORMAT_HTML};
    ov2_fix *fix;
    ov2_status status = ov2_fix_memory(name, text, strlen(text), &finder, NULL, NULL, &fix, NULL);
    const ov2_fixed_file *file;
    for (size_t i = 0; (file = ov2_fix_output(fix, i)); i++) {
        add_to_hash(hash, file->bytes, file->size);
    }
    for (size_t i = 0; !status && i < COUNT_OF(formats); i++) {
        status = ov2_fix_report(fix, formats[i], &sink, NULL, NULL);
    }
    ov2_fix_free(fix);
    return status;
}

TEST(in_a_fix) {
    refuse_each_in(run_fix, "a.obj", WALL_AND_POSTER);
    refuse_each_in(run_fix, "a.gltf", TWO_TRIANGLES("a.bin"));
    refuse_each_in(run_fix, "a.gltf", DECAL_GLTF);
}

TEST(in_an_stl_and_a_ply) {
    refuse_each("a.stl", "solid a\nfacet outer loop vertex 0 0 0 vertex 1 0 0 vertex 0 1 0 endloop "
                         "endfacet\nendsolid\n");
    refuse_each("a.ply", "ply\nformat ascii 1.0\ncomment TextureFile glass.tga\nelement vertex 3\n"
                         "property float x\nproperty float y\nproperty float z\nelement face 1\n"
                         "property list uchar int vertex_indices\nend_header\n"
                         "0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_settings),         cmocka_unit_test(in_an_obj),
        cmocka_unit_test(in_a_gltf),           cmocka_unit_test(in_an_fbx),
        cmocka_unit_test(in_an_stl_and_a_ply), cmocka_unit_test(in_a_fix),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
