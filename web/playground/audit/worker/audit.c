/* What worker.js calls: the steps of `overlap2d check --html` and `overlap2d fix`, for one model.
 */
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
bool IMPORTED(save_file)(const char *name, const void *bytes, size_t size);
void IMPORTED(note_finding)(const char *severity, const char *kind);

bool EXPORTED(is_model)(const char *path);
const char *EXPORTED(why_skipped)(const char *path);

/* Writes the viewer's bytes and returns NULL, or returns why it cannot. It frees nothing, since
 * each instance of the module checks one model. */
const char *EXPORTED(check_model)(const char *path, const void *bytes, size_t size,
                                  ov2_profile profile, bool strict);

/* As check_model, but it only notes each finding. */
const char *EXPORTED(survey_model)(const char *path, const void *bytes, size_t size,
                                   ov2_profile profile, bool strict);

/* After a survey, as the command has it for a model in a folder. */
ov2_outcome EXPORTED(surveyed_outcome)(void);

/* After a check: how many errors are z-fights, or how many are not. */
size_t EXPORTED(count_errors)(bool are_fights);

/* After a check: whether it failed, and some verdict hung on an image that could not be had. */
bool EXPORTED(wants_images)(void);

/* As check_model, but it writes the text report, and saves the files if anything changed. */
const char *EXPORTED(mend_model)(const char *path, const void *bytes, size_t size,
                                 ov2_profile profile, bool strict, const char *new_name);

bool EXPORTED(mended_passes)(void);

static const ov2_file_finder finder = {find_file, NULL};
static const ov2_sink sink = {write_bytes, NULL};
static ov2_model_error error;
static ov2_model *model;
static ov2_verdict *verdict;
static ov2_audit_options options;
static ov2_fix *fix;

bool is_model(const char *path) {
    return ov2_is_model_name(path);
}

const char *why_skipped(const char *path) {
    return ov2_why_unsupported(path);
}

static void set_options(ov2_profile profile, bool strict) {
    ov2_audit_defaults(&options, sizeof options);
    options.profile = profile;
    options.evidence = strict ? OV2_STRICT_EVIDENCE : OV2_ALL_EVIDENCE;
}

const char *check_model(const char *path, const void *bytes, size_t size, ov2_profile profile,
                        bool strict) {
    set_options(profile, strict);
    options.keep_regions = true;
    bool ok = ov2_model_read_memory(path, bytes, size, &finder, NULL, &model, &error) == OV2_OK &&
              ov2_model_audit(model, &options, &verdict, &error) == OV2_OK &&
              ov2_verdict_write(verdict, OV2_FORMAT_VIEWER, &sink, &error) == OV2_OK;
    return ok ? NULL : error.message;
}

const char *survey_model(const char *path, const void *bytes, size_t size, ov2_profile profile,
                         bool strict) {
    set_options(profile, strict);
    if (ov2_model_read_memory(path, bytes, size, &finder, NULL, &model, &error) != OV2_OK ||
        ov2_model_audit(model, &options, &verdict, &error) != OV2_OK) {
        return error.message;
    }
    const ov2_finding *finding;
    for (size_t i = 0; (finding = ov2_report_finding(ov2_verdict_report(verdict), i)); i++) {
        note_finding(ov2_severity_name(finding->severity), ov2_finding_kind_name(finding->kind));
    }
    return NULL;
}

ov2_outcome surveyed_outcome(void) {
    if (verdict) {
        return ov2_verdict_outcome(verdict);
    }
    bool has_nothing = error.cause == OV2_CAUSE_NO_FACES || error.cause == OV2_CAUSE_ALL_LEFT_OUT;
    return has_nothing ? OV2_OUTCOME_SKIPPED : OV2_OUTCOME_UNREADABLE;
}

size_t count_errors(bool are_fights) {
    size_t count = 0;
    const ov2_finding *finding;
    for (size_t i = 0; (finding = ov2_report_finding(ov2_verdict_report(verdict), i)); i++) {
        bool is_fight =
            finding->kind == OV2_FINDING_ZFIGHT || finding->kind == OV2_FINDING_BACK_TO_BACK;
        count += finding->severity == OV2_SEVERITY_ERROR && is_fight == are_fights;
    }
    return count;
}

const char *mend_model(const char *path, const void *bytes, size_t size, ov2_profile profile,
                       bool strict, const char *new_name) {
    set_options(profile, strict);
    const ov2_fix_options mending = {.size = sizeof mending, .audit = &options};
    if (ov2_fix_memory(path, bytes, size, &finder, new_name, &mending, &fix, &error) != OV2_OK ||
        ov2_fix_report(fix, OV2_FORMAT_TEXT, &sink, NULL, &error) != OV2_OK) {
        return error.message;
    }
    const ov2_plan *plan = ov2_fix_plan(fix);
    bool is_changed = plan && ov2_plan_summary_of(plan)->edits > 0;
    const ov2_fixed_file *file;
    for (size_t i = 0; is_changed && (file = ov2_fix_output(fix, i)); i++) {
        save_file(file->path, file->bytes, file->size);
    }
    return NULL;
}

bool mended_passes(void) {
    return ov2_verdict_outcome(ov2_fix_after(fix)) == OV2_OUTCOME_PASSED;
}

static bool load_or_note(void *is_wanting, uint32_t image, ov2_image *out) {
    const ov2_image_source *own = &ov2_model_scene(model)->images;
    bool loaded = own->load && own->load(own->user, image, out);
    *(bool *)is_wanting |= !loaded;
    return loaded;
}

static void release(void *is_wanting, const ov2_image *image) {
    const ov2_image_source *own = &ov2_model_scene(model)->images;
    (void)is_wanting;
    if (own->release) {
        own->release(own->user, image);
    }
}

static bool until_wanting(void *is_wanting, double done) {
    (void)done;
    return !*(bool *)is_wanting;
}

/* The audit asks for an image only when a verdict hangs on it, so this watches another run. */
bool wants_images(void) {
    if (ov2_verdict_outcome(verdict) != OV2_OUTCOME_FAILED) {
        return false;
    }
    bool is_wanting = false;
    ov2_scene watched = *ov2_model_scene(model);
    watched.images = (ov2_image_source){load_or_note, release, &is_wanting};
    ov2_audit_options stopping = options;
    stopping.progress = (ov2_progress){until_wanting, &is_wanting};
    ov2_report *report;
    (void)ov2_audit(&watched, &stopping, &report, NULL);
    return is_wanting;
}
