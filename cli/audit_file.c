#include "cli/audit_file.h"

#include <stdlib.h>

/* A file with nothing to check must not pass. */
static bool check_for_faces(const ov2_scene *scene, uint32_t checks, read_error *error) {
    bool stored = false, placed = false;
    for (size_t i = 0; i < scene->mesh_count; i++) {
        stored |= scene->meshes[i].face_count > 0;
    }
    for (size_t i = 0; i < scene->instance_count; i++) {
        placed |= scene->meshes[scene->instances[i].mesh].face_count > 0;
    }
    if (!stored) {
        return read_fail(error, "the file has no faces to check");
    }
    return placed || (checks & OV2_CHECK_UV) ||
           read_fail(error, "the file's default scene has no faces to check");
}

static file_status judge(const file_result *result, int fail_on) {
    const ov2_finding *finding;
    for (size_t i = 0; (finding = ov2_report_finding(result->report, i)); i++) {
        if ((int)finding->severity >= fail_on && !is_accepted(result, i)) {
            return FILE_FAILED;
        }
    }
    return FILE_PASSED;
}

void audit_file(const audit_settings *settings, file_result *result) {
    result->status = FILE_UNREADABLE;
    if (!model_read(result->path, &settings->reading, &result->loaded, &result->error) ||
        !check_for_faces(&result->loaded.scene, settings->audit.checks, &result->error)) {
        return;
    }
    ov2_error error;
    if (ov2_audit(&result->loaded.scene, &settings->audit, &result->report, &error) != OV2_OK) {
        read_fail(&result->error, "%s", error.message);
        return;
    }
    result->status = judge(result, settings->fail_on);
}

void free_file_result(file_result *result) {
    ov2_report_free(result->report);
    model_free(&result->loaded);
    free(result->accepted);
}
