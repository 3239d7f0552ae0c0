/* What worker.js calls: the steps of `overlap2d check --html`, for one model. */
#include "overlap2d/model.h"

#ifdef __wasm__
#define EXPORTED(name) __attribute__((export_name(#name))) name
#define IMPORTED(name) __attribute__((import_module("page"), import_name(#name))) name
#else
#define EXPORTED(name) name
#define IMPORTED(name) name
#endif

bool IMPORTED(find_file)(void *user, const char *name, const void **bytes, size_t *size);
bool IMPORTED(write_bytes)(void *user, const void *bytes, size_t size);

bool EXPORTED(is_model)(const char *path);

/* Writes the viewer's bytes and returns NULL, or returns why it cannot. It frees nothing, since
 * each worker checks one model. */
const char *EXPORTED(check_model)(const char *path, const void *bytes, size_t size,
                                  ov2_profile profile);

bool is_model(const char *path) {
    return ov2_is_model_name(path);
}

const char *check_model(const char *path, const void *bytes, size_t size, ov2_profile profile) {
    static ov2_model_error error;
    const ov2_file_finder finder = {find_file, NULL};
    const ov2_sink sink = {write_bytes, NULL};
    ov2_audit_options options;
    ov2_audit_defaults(&options, sizeof options);
    options.profile = profile;
    options.keep_regions = true;
    ov2_model *model;
    ov2_verdict *verdict;
    bool ok = ov2_model_read_memory(path, bytes, size, &finder, NULL, &model, &error) == OV2_OK &&
              ov2_model_audit(model, &options, &verdict, &error) == OV2_OK &&
              ov2_verdict_write(verdict, OV2_FORMAT_VIEWER, &sink, &error) == OV2_OK;
    return ok ? NULL : error.message;
}
