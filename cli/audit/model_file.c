#include "cli/audit/model_file.h"

#include "platform/threads.h"
#include "support/output.h"

#include <math.h>
#include <string.h>

static double seconds_taken(const model_file *file) {
    return file->seconds_before_step + clock_seconds() - file->step_start;
}

static bool watch(void *user, double done) {
    const model_file *file = user;
    double seconds = seconds_taken(file);
    draw_file_progress(file->bar, file->number, seconds, file->model != NULL, done);
    return seconds <= file->settings->time_limit;
}

/* Being watched costs the audit a little time and memory. */
static ov2_progress hook_for(model_file *file) {
    bool is_wanted = file->bar->guard || isfinite(file->settings->time_limit);
    return (ov2_progress){is_wanted ? watch : NULL, file};
}

typedef struct rewording {
    const char *phrase, *with_flag;
} rewording;

/* The library names no flag. Its message for each of these causes has the phrase near its end. */
static rewording rewording_for(ov2_cause cause) {
    switch (cause) {
    case OV2_CAUSE_ALL_LEFT_OUT:
        return (rewording){"a pattern", "--include, --exclude"};
    case OV2_CAUSE_TOO_MUCH_GEOMETRY:
        return (rewording){"the file", "the file; --no-limits allows it"};
    case OV2_CAUSE_TOO_MANY_PLACED:
        return (rewording){"the file",
                           "the file; --no-limits allows it, and overlap2d uv does not place them"};
    case OV2_CAUSE_OUTSIDE_FOLDER:
        return (rewording){"own folder", "own folder, or one that --allow-folder names"};
    case OV2_CAUSE_OTHER:
    case OV2_CAUSE_NO_FACES:
    case OV2_CAUSE_NO_DECODER:
        break;
    }
    return (rewording){0};
}

/* The last is taken, since what comes before may be the model's own text. */
static void add_flags(const ov2_model_error *error, char *text, size_t size) {
    rewording change = rewording_for(error->cause);
    const char *message = error->message, *last = NULL;
    for (const char *at = message; change.phrase && (at = strstr(at, change.phrase)); at++) {
        last = at;
    }
    if (last) {
        format_text(text, size, "%.*s%s%s", (int)(last - message), message, change.with_flag,
                    last + strlen(change.phrase));
    } else {
        format_text(text, size, "%s", message);
    }
}

void end_unchecked(model_file *file, const ov2_model_error *error) {
    const audit_settings *settings = file->settings;
    char *why = file->why_unchecked;
    if (error->status == OV2_ERROR_CANCELLED) {
        format_text(why, sizeof file->why_unchecked, "stopped at the --time-limit of %.10g s",
                    settings->time_limit);
    } else {
        add_flags(error, why, sizeof file->why_unchecked);
    }
    bool has_nothing = error->cause == OV2_CAUSE_NO_FACES || error->cause == OV2_CAUSE_ALL_LEFT_OUT;
    bool is_skipped = file->input->is_unsupported ||
                      (has_nothing && (file->input->folder || settings->skip_faceless));
    ov2_model_free(file->model);
    file->model = NULL;
    ov2_verdict_unchecked(file->input->path,
                          is_skipped ? OV2_OUTCOME_SKIPPED : OV2_OUTCOME_UNREADABLE, why,
                          &file->verdict, NULL);
}

bool read_model_file(model_file *file) {
    ov2_model_error error = {.status = OV2_ERROR_FILE};
    ov2_model_options options = file->settings->reading;
    options.progress = hook_for(file);
    file->step_start = clock_seconds();
    ov2_model *model = NULL;
    if (file->input->fault) {
        format_text(error.message, sizeof error.message, "%s", file->input->fault);
    } else {
        ov2_settings_fill(file->input->settings, &options, NULL);
        options.image_folder = file->input->folder;
        ov2_model_read(file->input->path, &options, &model, &error);
    }
    if (model) {
        tally_patterns(file->settings->patterns, model, &options, file->input->folder != NULL);
    }
    file->model = model;
    file->seconds_before_step = seconds_taken(file);
    if (!model) {
        end_unchecked(file, &error);
    }
    return model;
}

void audit_model_file(model_file *file) {
    ov2_model_error error;
    ov2_audit_options options = file->settings->audit;
    options.progress = hook_for(file);
    file->step_start = clock_seconds();
    ov2_settings_fill(file->input->settings, NULL, &options);
    if (ov2_model_audit(file->model, &options, &file->verdict, &error) != OV2_OK ||
        ov2_settings_apply(file->input->settings, file->verdict, &error) != OV2_OK) {
        ov2_verdict_free(file->verdict);
        end_unchecked(file, &error);
    }
}

ov2_fix *fix_model_file(model_file *file, const ov2_baseline *baseline) {
    const audit_settings *settings = file->settings;
    ov2_model_options reading = settings->reading;
    ov2_audit_options audit = settings->audit;
    reading.progress = audit.progress = hook_for(file);
    ov2_fix_options options = {.size = sizeof options,
                               .reading = &reading,
                               .audit = &audit,
                               .settings = file->input->settings,
                               .baseline = baseline,
                               .max_move = settings->max_move,
                               .dry_run = settings->dry_run};
    ov2_model_error error = {.status = OV2_ERROR_FILE};
    ov2_fix *fix = NULL;
    file->step_start = clock_seconds();
    if (file->input->fault) {
        format_text(error.message, sizeof error.message, "%s", file->input->fault);
    } else {
        ov2_fix_file(file->input->path, settings->output, &options, &fix, &error);
    }
    if (fix) {
        ov2_settings_fill(file->input->settings, &reading, NULL);
        tally_patterns(settings->patterns, ov2_fix_model(fix), &reading, false);
    } else {
        end_unchecked(file, &error);
    }
    return fix;
}

void free_model_file(model_file *file) {
    ov2_verdict_free(file->verdict);
    ov2_model_free(file->model);
}
