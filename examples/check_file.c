/* Audits a model file and prints its report as JSON, as `overlap2d check --json` does. */
#include <overlap2d/model.h>

#include <stdio.h>

static bool write_to_file(void *file, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, file) == size;
}

int main(int argc, char **argv) {
    const char *path = argc > 1 ? argv[1] : "room.obj";
    ov2_sink sink = {write_to_file, stdout};
    ov2_model *model = NULL;
    ov2_verdict *verdict = NULL;
    ov2_model_error error;
    int status = 2;
    if (ov2_model_read(path, NULL, &model, &error) == OV2_OK &&
        ov2_model_audit(model, NULL, &verdict, &error) == OV2_OK &&
        ov2_verdict_write(verdict, OV2_FORMAT_JSON, &sink, &error) == OV2_OK) {
        status = ov2_verdict_outcome(verdict) == OV2_OUTCOME_FAILED;
    } else {
        fprintf(stderr, "%s: %s\n", path, error.message);
    }
    ov2_verdict_free(verdict);
    ov2_model_free(model);
    return status;
}
