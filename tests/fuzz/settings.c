/* The reader of overlap2d.json, and an audit under whatever it takes. */
#include "tests/fuzz/targets.h"

/* The audit must take every option that the reader does. */
static void audit_under(const ov2_settings *settings) {
    static const char text[] =
        "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nvt 1 1\nusemtl M\n"
        "o A\nf 1/1 2/2 3/3\no B\nf 1/1 2/2 3/4\n";
    ov2_model_options reading = {.size = sizeof reading};
    ov2_audit_options options;
    ov2_audit_defaults(&options, sizeof options);
    assert_int_equal(ov2_settings_fill(settings, &reading, &options), OV2_OK);
    reading.has_scene = false; /* an OBJ has only one */
    ov2_model *model;
    assert_int_equal(
        ov2_model_read_memory("a.obj", text, sizeof text - 1, NULL, &reading, &model, NULL),
        OV2_OK);
    ov2_verdict *verdict;
    ov2_model_error error;
    if (ov2_model_audit(model, &options, &verdict, &error) == OV2_OK) {
        assert_int_equal(ov2_settings_apply(settings, verdict, NULL), OV2_OK);
        assert_int_equal(ov2_verdict_write(verdict, OV2_FORMAT_TEXT, &nowhere, NULL), OV2_OK);
    } else if (error.cause != OV2_CAUSE_ALL_LEFT_OUT) {
        fail_msg("%s", error.message);
    }
    ov2_verdict_free(verdict);
    ov2_model_free(model);
}

bool fuzz_settings(fuzz_input input) {
    put_bytes("settings.json", input.bytes, input.size);
    ov2_project *project;
    assert_int_equal(ov2_project_create(&project, NULL), OV2_OK);
    const ov2_settings *settings;
    read_error error;
    bool is_good =
        ov2_project_use_file(project, "settings.json", &error) == OV2_OK &&
        ov2_project_settings(project, &(const char *){"a.obj"}, 1, &settings, &error) == OV2_OK;
    if (!is_good) {
        assert_explained(&error);
    } else if (input.thorough) {
        audit_under(settings);
    }
    ov2_project_free(project);
    return is_good;
}
