#include "cli/audit/overwrites.h"

#include "cli/streams.h"

#include <stdlib.h>
#include <string.h>

enum {
    OUTPUT_COUNT = 6
};

typedef struct destination {
    const char *option, *path;
} destination;

static bool check_apart(destination first, destination second) {
    bool printed = is_standard_output(second.path);
    if (first.path &&
        (printed ? is_standard_output(first.path) : is_same_file(first.path, second.path))) {
        complain("%s and %s cannot both use %s", first.option, second.option,
                 printed ? "standard output" : second.path);
        return false;
    }
    return true;
}

static bool check_spares_inputs(const audit_settings *settings, const destination *files,
                                const input *inputs, size_t count) {
    ov2_destination places[OUTPUT_COUNT];
    const char *options[OUTPUT_COUNT];
    size_t place_count = 0, refused;
    for (size_t i = 0; i < OUTPUT_COUNT; i++) {
        if (files[i].path && strcmp(files[i].path, "-") != 0) {
            options[place_count] = files[i].option;
            places[place_count++] =
                (ov2_destination){files[i].path, files[i].path == settings->overlay};
        }
    }
    const char **models = calloc(count + 1, sizeof *models);
    if (!models) {
        complain("out of memory");
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        models[i] = inputs[i].path;
    }
    ov2_model_error error;
    bool ok = ov2_check_destinations(places, place_count, models, count, &settings->reading,
                                     settings->project, &refused, &error) == OV2_OK;
    if (!ok && refused < place_count) {
        complain("%s %s; give it a file of its own", options[refused], error.message);
    } else if (!ok) {
        complain("%s", error.message);
    }
    free(models);
    return ok;
}

bool check_outputs(const audit_settings *settings, const input *inputs, size_t count) {
    destination printed = {settings->json ? "--json" : "--jsonl",
                           settings->json || settings->jsonl ? "-" : NULL};
    destination baseline = {"--baseline", settings->baseline};
    const char *list_path = settings->files_from;
    destination listed = {"--files-from",
                          list_path && strcmp(list_path, "-") != 0 ? list_path : NULL};
    const destination files[OUTPUT_COUNT] = {
        {"--overlay", settings->overlay}, {"--write-baseline", settings->write_baseline},
        {"--html", settings->html},       {"--svg", settings->svg},
        {"--junit", settings->junit},     {"--sarif", settings->sarif}};
    bool ok = true;
    for (size_t i = 0; ok && i < OUTPUT_COUNT; i++) {
        const char *path = files[i].path;
        ok = !path || (check_apart(printed, files[i]) && check_apart(listed, files[i]) &&
                       (path == settings->write_baseline || check_apart(baseline, files[i])));
        for (size_t j = 0; ok && path && j < i; j++) {
            ok = check_apart(files[j], files[i]);
        }
    }
    return ok && check_spares_inputs(settings, files, inputs, count);
}
