#include "cli/audit/overwrites.h"

#include "cli/streams.h"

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

/* In "--junit *.glb", the first model is taken for the output. */
static bool check_spares_models(destination file, bool is_model, const input *inputs,
                                size_t count) {
    bool harms = !is_model && ov2_is_model_name(file.path);
    for (size_t i = 0; !harms && i < count; i++) {
        harms = is_same_file(file.path, inputs[i].path);
    }
    if (harms) {
        complain("%s would overwrite the model %s; give it a file of its own", file.option,
                 file.path);
    }
    return !harms;
}

bool check_outputs(const audit_settings *settings, const input *inputs, size_t count) {
    destination printed = {settings->json ? "--json" : "--jsonl",
                           settings->json || settings->jsonl ? "-" : NULL};
    destination baseline = {"--baseline", settings->baseline};
    const destination files[] = {{"--overlay", settings->overlay},
                                 {"--write-baseline", settings->write_baseline},
                                 {"--html", settings->html},
                                 {"--svg", settings->svg},
                                 {"--junit", settings->junit}};
    bool ok = true;
    for (size_t i = 0; ok && i < sizeof files / sizeof *files; i++) {
        const char *path = files[i].path;
        ok = !path || (check_apart(printed, files[i]) &&
                       (path == settings->write_baseline || check_apart(baseline, files[i])) &&
                       check_spares_models(files[i], path == settings->overlay, inputs, count));
        for (size_t j = 0; ok && path && j < i; j++) {
            ok = check_apart(files[j], files[i]);
        }
    }
    return ok;
}
