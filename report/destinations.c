/* Keeps a report from taking the place of a user's work. Files are told apart by what the system
 * calls them, so links and spellings make no difference. */
#include "platform/files.h"
#include "report/settings/settings_file.h"
#include "report/signatures.h"
#include "support/ascii.h"
#include "support/path.h"

#include <stdlib.h>

static bool is_any_model_name(const char *name) {
    return ov2_is_model_name(name) || ov2_why_unsupported(name);
}

typedef struct guard {
    const ov2_destination *destinations;
    size_t count;
    file_facts *facts; /* zeroed where there is nothing to lose */
    size_t refused;
    const char *model; /* whose files are being listed */
    read_error error;
} guard;

/* `count` if it is none of them. */
static size_t find_destination(const guard *work, const char *path) {
    file_facts facts;
    size_t index = file_examine(path, &facts) ? 0 : work->count;
    while (index < work->count && !file_is_same(&facts, &work->facts[index])) {
        index++;
    }
    return index;
}

static bool spare(guard *work, size_t index, const char *what) {
    if (index == work->count) {
        return true;
    }
    work->refused = index;
    return read_fail(&work->error, "would overwrite %s %s", what, work->destinations[index].path);
}

static bool is_settings_name(const char *path) {
    return ascii_same(path_file_name(path), SETTINGS_FILE_NAME);
}

/* By its name, the name that it leads to, and its first bytes. Sets *may_be_named. */
static bool check_alone(guard *work, size_t index, bool *may_be_named) {
    const ov2_destination *one = &work->destinations[index];
    file_facts facts;
    if (!file_examine(one->path, &facts)) {
        /* A report with a model's name would be taken for one by the next run. */
        return one->is_overlay || !ov2_is_model_name(one->path) || spare(work, index, "the model");
    }
    if (facts.kind != FILE_KIND_REGULAR) {
        return true;
    }
    work->facts[index] = facts;
    signature kind = read_signature(one->path);
    /* A report is no buffer, library or image, so a repeated run need not ask every model. */
    *may_be_named |= kind != SIGNATURE_REPORT;
    char real[PATH_SIZE];
    const char *target = path_resolve(one->path, real) ? real : one->path;
    if (kind == SIGNATURE_OTHER && (is_settings_name(one->path) || is_settings_name(target))) {
        return spare(work, index, "the settings");
    }
    bool is_model = kind == SIGNATURE_GLB || kind == SIGNATURE_OVERLAY ||
                    is_any_model_name(one->path) || is_any_model_name(target);
    return !is_model ||
           (one->is_overlay && (kind == SIGNATURE_OVERLAY || kind == SIGNATURE_EMPTY)) ||
           spare(work, index, "the model");
}

static void check_named_file(void *user, const char *path) {
    guard *work = user;
    size_t index = find_destination(work, path);
    if (index < work->count && work->refused == work->count) {
        work->refused = index;
        read_fail(&work->error, "would overwrite %s, which %s names",
                  work->destinations[index].path, work->model);
    }
}

/* A pipe can be read only once. A model that cannot be listed for its own faults names nothing. */
static bool check_named_files(guard *work, const char *model, const ov2_model_options *options) {
    file_facts facts;
    if (!file_examine(model, &facts) || facts.kind != FILE_KIND_REGULAR) {
        return true;
    }
    work->model = model;
    read_error fault;
    ov2_status status = ov2_model_list_files(model, options, check_named_file, work, &fault);
    if (work->refused < work->count) {
        return false;
    }
    return (status != OV2_ERROR_MEMORY && status != OV2_ERROR_CANCELLED &&
            status != OV2_ERROR_ARGUMENT) ||
           read_fail_from(&work->error, &fault, "%s: %s", model, fault.message);
}

static bool check_all(guard *work, const char *const *models, size_t model_count,
                      const ov2_model_options *options, const ov2_project *project) {
    bool ok = true, may_be_named = false;
    for (size_t i = 0; ok && i < work->count; i++) {
        ok = check_alone(work, i, &may_be_named);
    }
    const char *path;
    for (size_t i = 0; ok && (path = ov2_project_file(project, i)); i++) {
        ok = spare(work, find_destination(work, path), "the settings");
    }
    for (size_t i = 0; ok && work->count > 0 && i < model_count; i++) {
        ok = spare(work, find_destination(work, models[i]), "the model") &&
             (!may_be_named || check_named_files(work, models[i], options));
    }
    return ok || (work->refused < work->count &&
                  read_mark(&work->error, OV2_ERROR_FILE, OV2_CAUSE_OTHER));
}

ov2_status ov2_check_destinations(const ov2_destination *destinations, size_t count,
                                  const char *const *models, size_t model_count,
                                  const ov2_model_options *options, const ov2_project *project,
                                  size_t *refused, ov2_model_error *error) {
    guard work = {destinations, count, .refused = count};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = destinations && destinations[i].path;
    }
    for (size_t i = 0; ok && i < model_count; i++) {
        ok = models && models[i];
    }
    if (!ok) {
        read_fail_argument(&work.error, "a path is NULL");
    } else if ((work.facts = calloc(count + 1, sizeof *work.facts))) {
        ok = check_all(&work, models, model_count, options, project);
    } else {
        ok = read_fail_memory(&work.error);
    }
    free(work.facts);
    if (refused) {
        *refused = work.refused;
    }
    return read_status(ok, &work.error, error);
}
