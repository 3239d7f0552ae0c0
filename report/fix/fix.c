/* Reads a model, plans its mending, patches its bytes, and audits those. */
#include "report/fix/fix.h"

#include "formats/gltf/gltf.h"
#include "formats/patch/patcher.h"
#include "formats/read.h"
#include "platform/files.h"
#include "report/baseline/relative_path.h"
#include "support/ascii.h"
#include "support/path.h"
#include "support/sized.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

/* It must not be moved. */
typedef struct mender {
    ov2_fix *fix;
    ov2_fix_options options;
    ov2_audit_options audit;
    model_request request; /* its file is in memory */
    work_meter meter;
    const patcher *format;
    const char *route;
    bool filter_failed;
    read_error error;
} mender;

static bool take_options(mender *work, const ov2_fix_options *given) {
    ov2_fix_options *options = &work->options;
    ov2_audit_options *audit = &work->audit;
    if (!take_sized(options, sizeof *options, SIZE_THROUGH(ov2_fix_options, max_move), given)) {
        return read_fail_argument(&work->error, "options: size must be the struct's sizeof");
    }
    if (!(options->max_move >= 0 && isfinite(options->max_move)) ||
        (unsigned)options->fail_on > OV2_FAIL_ON_NOTHING) {
        return read_fail_argument(&work->error, "options: max_move or fail_on is out of range");
    }
    if (!model_take_options(options->reading, &work->request.options, &work->error) ||
        !take_audit_options(options->audit, audit, &work->error)) {
        return false;
    }
    /* Each reading takes these again, and must see whether a unit was given. */
    work->request.options.unit = options->reading ? options->reading->unit : 0;
    if (options->settings) {
        ov2_settings_fill(options->settings, &work->request.options, audit);
    }
    audit->checks = OV2_CHECK_ZFIGHT;
    work->meter.progress = work->request.options.progress;
    work->request.file.meter = &work->meter;
    return true;
}

/* A baseline knows the mended model as the one that it was made from. */
static bool judge(mender *work, ov2_verdict *result) {
    const ov2_fix_options *options = &work->options;
    const char *path = result->path;
    ov2_verdict_set_fail_on(result, options->fail_on);
    result->path = work->fix->model->name;
    bool ok = (!options->settings ||
               ov2_settings_apply(options->settings, result, &work->error) == OV2_OK) &&
              (!options->baseline ||
               ov2_baseline_apply(options->baseline, result, &work->error) == OV2_OK);
    result->path = path;
    return ok;
}

static bool audit(mender *work, ov2_model *model, ov2_verdict **result) {
    const char *path = work->request.file.path;
    return (!work->request.is_at_path || (model->file = path_from_root(model->memory, path)) ||
            read_fail_memory(&work->error)) &&
           ov2_model_audit(model, &work->audit, result, &work->error) == OV2_OK &&
           judge(work, *result);
}

static bool choose_findings(void *user, const ov2_scene *scene, const ov2_report *report,
                            bool *fails) {
    mender *work = user;
    const ov2_verdict *before = work->fix->before;
    ov2_model model = *work->fix->model;
    model.scene = *scene;
    ov2_verdict trial = {.loaded = &model,
                         .report = (ov2_report *)report,
                         .options = before->options,
                         .first_placements = before->first_placements};
    work->filter_failed = !judge(work, &trial);
    for (size_t i = 0; !work->filter_failed && i < count_findings(&trial); i++) {
        fails[i] = is_contest(ov2_report_finding(report, i)->kind) && fails_verdict(&trial, i);
    }
    free(trial.accepted);
    free(trial.rules);
    return !work->filter_failed;
}

static bool find_limits(mender *work, patch_limits *limits) {
    const ov2_scene *scene = &work->fix->model->scene;
    limits->gap = ov2_report_summary(work->fix->before->report)->gap;
    limits->meshes = pool_allocate(limits->memory, scene->mesh_count, sizeof *limits->meshes);
    limits->instances =
        pool_allocate(limits->memory, scene->instance_count, sizeof *limits->instances);
    if (!limits->meshes || !limits->instances) {
        return read_fail_memory(&work->error);
    }
    for (size_t i = 0; i < scene->mesh_count; i++) {
        limits->meshes[i].size = sizeof *limits->meshes;
    }
    for (size_t i = 0; i < scene->instance_count; i++) {
        limits->instances[i].size = sizeof *limits->instances;
    }
    return work->format->find_limits(&work->request, work->fix->model, limits, &work->error);
}

static bool ask_planner(mender *work, const patch_limits *limits, ov2_plan **out) {
    ov2_repair_options options = {.size = sizeof options,
                                  .max_move = work->options.max_move,
                                  .meshes = limits->meshes,
                                  .instances = limits->instances,
                                  .filter = {choose_findings, work},
                                  .before = work->fix->before->report};
    ov2_error fault;
    return ov2_repair_plan(&work->fix->model->scene, &work->audit, &options, out, &fault) ==
               OV2_OK ||
           (!work->filter_failed && (read_fail(&work->error, "%s", fault.message) ||
                                     read_mark(&work->error, fault.status, OV2_CAUSE_OTHER)));
}

static bool plan(mender *work, patch_limits *limits, ov2_plan **out) {
    limits->memory = pool_create();
    bool ok = limits->memory ? find_limits(work, limits) : read_fail_memory(&work->error);
    for (bool again = true; ok && again;) {
        ov2_plan_free(*out);
        model_changes changes;
        ok = ask_planner(work, limits, out) &&
             (changes_gather(&work->fix->model->scene, *out, limits->memory, &changes) ||
              read_fail_memory(&work->error));
        again = ok && changes_spare_sections(&work->fix->model->scene, &changes, limits->meshes);
    }
    pool_free(limits->memory);
    return ok;
}

static bool patch(mender *work, attempt *out) {
    const ov2_model *model = work->fix->model;
    const source *file = &work->request.file;
    size_t count = out->plan ? ov2_plan_summary_of(out->plan)->edits : 0;
    bundle *files = &out->files;
    *files = (bundle){&work->request, work->fix->destination, work->route, count == 0,
                      .memory = pool_create()};
    pool *scratch = files->memory ? pool_create() : NULL;
    model_changes changes;
    bool ok = scratch && changes_gather(&model->scene, out->plan, scratch, &changes)
                  ? (count == 0 && !work->route) ||
                        work->format->patch(model, &changes, files, &work->error)
                  : read_fail_memory(&work->error);
    pool_free(scratch);
    if (ok && count == 0) {
        out_bytes(&files->model, file->bytes, (size_t)file->size);
    }
    return ok && (!files->model.out_of_memory || read_fail_memory(&work->error));
}

/* As it will be found at its destination. */
static bool read_again(mender *work, attempt *out) {
    const list *bytes = &out->files.model.held;
    model_request request = {
        .file = {.path = work->fix->destination, .bytes = bytes->items, .size = bytes->count},
        .finder = {bundle_find, &out->files},
        .is_at_path = work->request.is_at_path};
    read_error cause;
    return (read_model(request, &work->request.options, &out->model, &cause) ||
            read_fail_from(&work->error, &cause, "as %s, it could not be read: %s",
                           work->fix->destination, cause.message)) &&
           audit(work, out->model, &out->verdict);
}

static void free_attempt(attempt *one) {
    ov2_verdict_free(one->verdict);
    ov2_model_free(one->model);
    ov2_plan_free(one->plan);
    bundle_free(&one->files);
    pool_free(one->files.memory);
}

static bool try_to_mend(mender *work, patch_limits *limits, attempt *out) {
    return (!fails_on_contests(work->fix->before) || plan(work, limits, &out->plan)) &&
           patch(work, out) && read_again(work, out);
}

static bool mend(mender *work) {
    attempt *best = &work->fix->done, finer = {0};
    patch_limits limits = {0};
    if (!try_to_mend(work, &limits, best)) {
        return false;
    }
    if (!limits.could_be_finer || !fails_on_contests(best->verdict)) {
        return true;
    }
    bool ok = try_to_mend(work, &(patch_limits){.may_add_digits = true}, &finer);
    if (ok && count_failures(finer.verdict) < count_failures(best->verdict)) {
        attempt worse = *best;
        *best = finer;
        finer = worse;
    }
    free_attempt(&finer);
    return ok;
}

static bool list_outputs(ov2_fix *fix) {
    const bundle *files = &fix->done.files;
    fix->outputs = pool_allocate(fix->memory, files->files.count + 1, sizeof *fix->outputs);
    if (!fix->outputs) {
        return false;
    }
    for (size_t i = 0; i < files->files.count; i++) {
        const bundle_file *one = (bundle_file *)files->files.items + i;
        if (!one->is_there) {
            fix->outputs[fix->output_count++] = (ov2_fixed_file){one->path, one->bytes, one->size};
        }
    }
    fix->outputs[fix->output_count++] =
        (ov2_fixed_file){fix->destination, files->model.held.items, files->model.held.count};
    return true;
}

static const char *extension_of(const char *path) {
    const char *dot = strrchr(path_file_name(path), '.');
    return dot ? dot : "";
}

/* A name that is no model's is left for the reader to complain of. */
static bool choose_format(mender *work) {
    const source *file = &work->request.file;
    const char *extension = extension_of(file->path);
    bool is_glb =
        file->size >= strlen(GLB_MAGIC) && !memcmp(file->bytes, GLB_MAGIC, strlen(GLB_MAGIC));
    work->format = is_glb || ascii_same(extension, ".gltf") || ascii_same(extension, ".glb")
                       ? &gltf_patcher
                   : ascii_same(extension, ".obj") ? &obj_patcher
                                                   : NULL;
    if (!work->format && ov2_is_model_name(file->path)) {
        return read_fail(&work->error,
                         "%s files cannot be mended; export the model as glTF, GLB or OBJ and mend "
                         "that, or follow the z-fight check's advice in the program that made it",
                         extension) ||
               read_mark(&work->error, OV2_ERROR_UNSUPPORTED, OV2_CAUSE_OTHER);
    }
    return !work->format || ascii_same(extension, extension_of(work->fix->destination)) ||
           read_fail(&work->error, "it keeps its format, so the name %s must end with \"%s\"",
                     work->fix->destination, extension) ||
           read_mark(&work->error, OV2_ERROR_ARGUMENT, OV2_CAUSE_OTHER);
}

static bool find_route(mender *work) {
    pool *memory = work->fix->memory;
    const char *destination = work->fix->destination;
    const char *from = path_from_root(memory, destination);
    const char *to = from ? path_from_root(memory, work->request.file.path) : NULL;
    const char *way = to ? relative_path(memory, from, to) : NULL;
    if (!way && to && errno != ENOMEM) {
        return read_fail(&work->error, "cannot use the folder of %s: %s", destination,
                         describe_errno(errno)) ||
               read_mark(&work->error, OV2_ERROR_FILE, OV2_CAUSE_OTHER);
    }
    if (!way || !(work->route = path_beside(memory, way, ""))) {
        return read_fail_memory(&work->error);
    }
    work->route = *work->route ? work->route : NULL;
    return true;
}

typedef struct overwrite_check {
    file_facts destination;
    bool is_named;
} overwrite_check;

static void check_named_file(void *user, const char *path) {
    overwrite_check *check = user;
    file_facts facts;
    check->is_named |= file_examine(path, &facts) && file_is_same(&facts, &check->destination);
}

static bool check_destination(mender *work) {
    const char *destination = work->fix->destination;
    overwrite_check check = {0};
    if (!file_examine(destination, &check.destination)) {
        return true;
    }
    if (ov2_model_list_files(work->request.file.path, &work->request.options, check_named_file,
                             &check, &work->error) != OV2_OK) {
        return false;
    }
    return (!check.is_named && check.destination.kind != FILE_KIND_FOLDER) ||
           read_fail(&work->error, "cannot be saved as %s, which is %s", destination,
                     check.is_named ? "a file that it names" : "a folder") ||
           read_mark(&work->error, OV2_ERROR_FILE, OV2_CAUSE_OTHER);
}

/* The bytes that are audited are the bytes that are patched, so the file is read once. */
static bool load(mender *work, pool *memory) {
    source *file = &work->request.file;
    file_facts facts;
    if (file_examine(file->path, &facts) && facts.kind == FILE_KIND_FOLDER) {
        return read_fail(&work->error, "this is a folder; name one model in it") ||
               read_mark(&work->error, OV2_ERROR_FILE, OV2_CAUSE_OTHER);
    }
    const uint8_t *bytes;
    size_t size;
    if (!source_view(file, memory, &bytes, &size, &work->error)) {
        return false;
    }
    file->bytes = bytes;
    file->size = size;
    return true;
}

static bool run(mender *work, const char *destination, const ov2_fix_options *options,
                pool *scratch) {
    ov2_fix *fix = work->fix;
    bool on_disk = work->request.is_at_path;
    if (!(fix->destination = pool_copy_text(fix->memory, destination))) {
        return read_fail_memory(&work->error);
    }
    if (!take_options(work, options) || (on_disk && !load(work, scratch))) {
        return false;
    }
    fix->dry_run = work->options.dry_run;
    return choose_format(work) && (!on_disk || (find_route(work) && check_destination(work))) &&
           read_model(work->request, &work->request.options, &fix->model, &work->error) &&
           audit(work, fix->model, &fix->before) && mend(work) &&
           ((list_outputs(fix) && trace_findings(fix)) || read_fail_memory(&work->error));
}

static ov2_status fix_model(model_request request, const char *destination,
                            const ov2_fix_options *options, ov2_fix **fix, ov2_model_error *error) {
    mender work = {.request = request};
    if (fix) {
        *fix = NULL;
    }
    if (!fix || !request.file.path || (request.file.size > 0 && !request.file.bytes)) {
        read_fail_argument(&work.error, "the name, the bytes or the pointer for the fix is NULL");
        return read_status(false, &work.error, error);
    }
    pool *memory = pool_create(), *scratch = pool_create();
    work.fix = memory && scratch ? pool_allocate(memory, 1, sizeof *work.fix) : NULL;
    bool ok = false;
    if (work.fix) {
        work.fix->memory = memory;
        ok = run(&work, destination ? destination : request.file.path, options, scratch);
        work.fix->done.files.request = NULL;
    } else {
        read_fail_memory(&work.error);
        pool_free(memory);
    }
    pool_free(scratch);
    if (ok) {
        *fix = work.fix;
    } else {
        ov2_fix_free(work.fix);
    }
    return read_status(ok, &work.error, error);
}

ov2_status ov2_fix_file(const char *path, const char *destination, const ov2_fix_options *options,
                        ov2_fix **fix, ov2_model_error *error) {
    return fix_model((model_request){.file.path = path, .is_at_path = true}, destination, options,
                     fix, error);
}

ov2_status ov2_fix_memory(const char *name, const void *bytes, size_t size,
                          const ov2_file_finder *finder, const char *new_name,
                          const ov2_fix_options *options, ov2_fix **fix, ov2_model_error *error) {
    model_request request = {.file = {.path = name, .bytes = size > 0 ? bytes : "", .size = size},
                             .finder = finder ? *finder : (ov2_file_finder){0}};
    return fix_model(request, new_name, options, fix, error);
}

const ov2_fixed_file *ov2_fix_output(const ov2_fix *fix, size_t index) {
    return fix && index < fix->output_count ? &fix->outputs[index] : NULL;
}

const ov2_model *ov2_fix_model(const ov2_fix *fix) {
    return fix ? fix->model : NULL;
}

const ov2_verdict *ov2_fix_before(const ov2_fix *fix) {
    return fix ? fix->before : NULL;
}

const ov2_verdict *ov2_fix_after(const ov2_fix *fix) {
    return fix ? fix->done.verdict : NULL;
}

const ov2_plan *ov2_fix_plan(const ov2_fix *fix) {
    return fix ? fix->done.plan : NULL;
}

void ov2_fix_free(ov2_fix *fix) {
    if (fix) {
        free_attempt(&fix->done);
        ov2_verdict_free(fix->before);
        ov2_model_free(fix->model);
        pool_free(fix->memory);
    }
}
