#include "cli/audit_file.h"

#include <stdlib.h>

/* A file with nothing to check must not pass. */
static bool check_for_faces(const ov2_scene *scene, uint32_t checks, read_error *error) {
    bool stored = false, included = false, placed = false, placed_and_included = false;
    for (size_t i = 0; i < scene->mesh_count; i++) {
        const ov2_mesh *mesh = &scene->meshes[i];
        stored |= mesh->face_count > 0;
        included |= mesh->face_count > 0 && !mesh->excluded;
    }
    for (size_t i = 0; i < scene->instance_count; i++) {
        const ov2_instance *instance = &scene->instances[i];
        const ov2_mesh *mesh = &scene->meshes[instance->mesh];
        placed |= mesh->face_count > 0;
        placed_and_included |= mesh->face_count > 0 && !mesh->excluded && !instance->excluded;
    }
    bool needs_placing = !(checks & OV2_CHECK_UV);
    if (!stored) {
        return read_fail(error, "the file has no faces to check");
    }
    if (needs_placing && !placed) {
        return read_fail(error, "the file's default scene has no faces to check");
    }
    return (needs_placing ? placed_and_included : included) ||
           read_fail(error,
                     "every mesh is left out, by --include, --exclude or as a collision mesh");
}

bool read_for_audit(const audit_settings *settings, const input *file, file_result *result) {
    *result = (file_result){.path = file->path,
                            .options = &settings->audit,
                            .in_folder = file->in_folder,
                            .status = FILE_UNREADABLE};
    if (file->fault) {
        return read_fail(&result->error, "%s", file->fault);
    }
    if (!model_read(file->path, &settings->reading, &result->loaded, &result->error)) {
        return false;
    }
    if (!check_for_faces(&result->loaded.scene, settings->audit.checks, &result->error)) {
        result->status =
            file->in_folder || settings->skip_faceless ? FILE_SKIPPED : FILE_UNREADABLE;
        return false;
    }
    return true;
}

void audit_file(file_result *result) {
    ov2_error error;
    if (ov2_audit(&result->loaded.scene, result->options, &result->report, &error) != OV2_OK) {
        read_fail(&result->error, "%s", error.message);
    }
}

void judge_file(file_result *result, int fail_on) {
    result->status = FILE_PASSED;
    const ov2_finding *finding;
    for (size_t i = 0; (finding = ov2_report_finding(result->report, i)); i++) {
        if ((int)finding->severity >= fail_on && !is_accepted(result, i)) {
            result->status = FILE_FAILED;
        }
    }
}

void free_file_result(file_result *result) {
    ov2_report_free(result->report);
    model_free(&result->loaded);
    free(result->accepted);
}
