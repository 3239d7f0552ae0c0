/* The readers of models, and what the command does with what they read. */
#include "formats/images/decode.h"
#include "tests/formats/fbx_encoder.h"
#include "tests/formats/in_parts.h"
#include "tests/formats/patching.h"
#include "tests/fuzz/targets.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_AUDITED_FACES = 300
};

static void put_files(fuzz_input input, const char *const *paths) {
    for (; *paths; paths++) {
        size_t size = first_file_size(input.bytes, input.size);
        put_bytes(*paths, input.bytes, size);
        size += size < input.size ? strlen(NEXT_FILE) : 0;
        input.bytes += size;
        input.size -= size;
    }
}

static size_t count_faces(const ov2_scene *scene) {
    size_t count = 0;
    for (size_t i = 0; i < scene->mesh_count; i++) {
        count += scene->meshes[i].face_count;
    }
    for (size_t i = 0; i < scene->instance_count; i++) {
        assert_true(scene->instances[i].mesh < scene->mesh_count);
        count += scene->meshes[scene->instances[i].mesh].face_count;
    }
    return count;
}

static void check_reports(const ov2_verdict *verdict) {
    output text = {0};
    ov2_sink sink = sink_into(&text);
    assert_int_equal(ov2_verdict_write(verdict, OV2_FORMAT_JSON, &sink, NULL), OV2_OK);
    json_error_t fault;
    json_t *parsed = json_loads(out_gathered(&text), JSON_REJECT_DUPLICATES, &fault);
    if (!parsed) {
        fail_msg("%s, in %s", fault.text, out_gathered(&text));
    }
    json_decref(parsed);
    free(text.held.items);
    const ov2_format formats[] = {OV2_FORMAT_TEXT, OV2_FORMAT_VIEWER, OV2_FORMAT_SVG,
                                  OV2_FORMAT_OVERLAY, OV2_FORMAT_SARIF};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        ov2_writer *writer;
        const ov2_writer_options options = {.size = sizeof options, .every_finding = true};
        assert_int_equal(ov2_writer_create(formats[i], &nowhere, &options, &writer, NULL), OV2_OK);
        assert_int_equal(ov2_writer_add(writer, verdict, false, NULL), OV2_OK);
        ov2_writer_free(writer);
    }
}

/* Numbers may overflow once they are transformed, but a reader must never give a bad argument. */
static void audit(const ov2_model *loaded, size_t variety) {
    ov2_audit_options options;
    ov2_audit_defaults(&options, sizeof options);
    options.keep_regions = options.texture_sizes = true;
    options.evidence = OV2_ALL_EVIDENCE;
    options.profile = (ov2_profile)(variety % (OV2_PROFILE_RENDER + 1));
    options.wrap = variety % 5 == 0;
    ov2_verdict *verdict;
    ov2_model_error error;
    ov2_status status = ov2_model_audit(loaded, &options, &verdict, &error);
    if (status == OV2_OK) {
        check_reports(verdict);
    } else if (status != OV2_ERROR_NOT_FINITE && status != OV2_ERROR_LIMIT &&
               error.cause == OV2_CAUSE_OTHER) {
        fail_msg("%s", error.message);
    }
    ov2_verdict_free(verdict);
}

static void check_path(void *user, const char *path) {
    (void)user;
    assert_true(strlen(path) > 0);
}

void list_named_files(const char *path) {
    read_error error = {0};
    if (ov2_model_list_files(path, NULL, check_path, NULL, &error) != OV2_OK) {
        assert_explained(&error);
    }
}

/* Few inputs have a z-fight, so the patcher is given changes of its own as well. */
static void mend(const char *path, size_t variety) {
    char destination[32];
    snprintf(destination, sizeof destination, "mended%s", strrchr(path, '.'));
    patching work;
    if (begin_patching(&work, path)) {
        change_at_random(&work, &(rng){variety});
        read_error refusal = {0};
        if (try_to_save_patched(&work, destination, &refusal)) {
            assert_int_equal(work.after->scene.instance_count, work.before->scene.instance_count);
        } else if (strncmp(refusal.message, "buffer", strlen("buffer")) != 0) {
            /* New bytes go with the first bufferView, whose flaws the reader may never have met. */
            fail_msg("%s", refusal.message);
        }
        remove("mended.bin");
    }
    end_patching(&work);
    ov2_fix *fix;
    read_error error = {0};
    snprintf(destination, sizeof destination, "../%s", path);
    if (ov2_fix_file(path, destination, NULL, &fix, &error) != OV2_OK) {
        assert_explained(&error);
        return;
    }
    const ov2_format formats[] = {OV2_FORMAT_TEXT, OV2_FORMAT_JSON, OV2_FORMAT_HTML};
    assert_int_equal(ov2_fix_report(fix, formats[variety % 3], &nowhere, NULL, NULL), OV2_OK);
    ov2_fix_free(fix);
}

static bool fuzz_model(fuzz_input input, const char *const *paths) {
    put_files(input, paths);
    list_named_files(paths[0]);
    const ov2_model_options options = {.size = sizeof options,
                                       .texture_sizes = true,
                                       .exclude = (const char *[]){"Hidden*"},
                                       .exclude_count = 1,
                                       .worker = fixture_worker};
    ov2_model *loaded;
    read_error error = {0};
    if (ov2_model_read(paths[0], &options, &loaded, &error) != OV2_OK) {
        assert_explained(&error);
        return false;
    }
    if (input.thorough && count_faces(&loaded->scene) <= MOST_AUDITED_FACES) {
        audit(loaded, input.size);
        if (loaded->scene.instance_count > 0 &&
            (strstr(paths[0], ".obj") || strstr(paths[0], ".gltf"))) {
            mend(paths[0], input.size);
        }
    }
    ov2_model_free(loaded);
    return true;
}

bool fuzz_obj(fuzz_input input) {
    bool read = fuzz_model(input, (const char *[]){"model.obj", "model.mtl", "image", NULL});
    assert_same_in_parts("model.obj", 2 + input.size % 5);
    return read;
}

bool fuzz_gltf(fuzz_input input) {
    return fuzz_model(input, (const char *[]){"model.gltf", "model.bin", "image", NULL});
}

/* Few changes to compressed data keep its checksum. So a text is also read as the binary file that
 * it makes, which takes every change past the inflating. */
bool fuzz_fbx(fuzz_input input) {
    const char *const paths[] = {"model.fbx", NULL};
    bool read = fuzz_model(input, paths);
    const fbx_encoding encoding = {input.size % 2 ? 7400 : 7700, input.size % 3 == 0,
                                   deflate_as_stored};
    file_data binary = encode_fbx(input.bytes, input.size, encoding);
    if (binary.bytes) {
        fuzz_model((fuzz_input){binary.bytes, binary.size, false}, paths);
    }
    free(binary.bytes);
    return read;
}

bool fuzz_ply(fuzz_input input) {
    return fuzz_model(input, (const char *[]){"model.ply", "image", NULL});
}

bool fuzz_image(fuzz_input input) {
    ov2_image image;
    bool decoded = image_decode((const uint8_t *)input.bytes, input.size, &image);
    if (decoded) {
        assert_true(image.width > 0 && image.height > 0 && image.pixels);
        free((void *)image.pixels);
    }
    return decoded;
}

bool fuzz_stl(fuzz_input input) {
    return fuzz_model(input, (const char *[]){"model.stl", NULL});
}
