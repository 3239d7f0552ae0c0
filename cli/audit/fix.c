/* overlap2d fix. */
#include "cli/audit/baselines.h"
#include "cli/audit/fixed_files.h"
#include "cli/audit/model_file.h"
#include "cli/audit/overwrites.h"
#include "cli/audit/reports.h"
#include "cli/streams.h"
#include "platform/scheduler.h"

#include <string.h>

typedef struct fix_run {
    audit_settings settings;
    audit_settings on_result; /* for the reports that are zfight's, of the mended model */
    input model;
    input_list found;
    baseline_file known;
    report_set reports;
    progress bar;
    ov2_fix *fix;
} fix_run;

static bool check_usage(const audit_settings *settings) {
    const char *fault = settings->path_count > 1 ? "takes one model"
                        : !settings->output && !settings->dry_run
                            ? "needs -o OUT, which may be the model itself, or else --dry-run"
                        : settings->output && is_standard_output(settings->output)
                            ? "cannot write a model to standard output; give -o a file"
                            : NULL;
    if (fault) {
        complain("fix %s", fault);
    }
    return !fault;
}

static bool prepare(fix_run *run) {
    audit_settings *settings = &run->settings;
    run->model = (input){.path = settings->paths[0]};
    run->found = (input_list){{&run->model, 1, 1}, .memory = pool_create()};
    if (!run->found.memory) {
        complain("out of memory");
        return false;
    }
    run->on_result = *settings;
    run->on_result.html = NULL;
    run->on_result.style.command = "zfight";
    return check_usage(settings) && find_settings(&run->found, settings->project) &&
           check_outputs(settings, &run->model, 1) &&
           prepare_report_files(&run->reports, &run->on_result, 1) &&
           open_known_baseline(&run->known, settings->baseline);
}

/* The names of a new buffer and of copies are known only now. */
static bool check_reports_apart(const fix_run *run) {
    const audit_settings *settings = &run->settings;
    const char *const reports[] = {settings->html, settings->junit, settings->sarif,
                                   settings->overlay};
    const ov2_fixed_file *file;
    for (size_t i = 0; (file = ov2_fix_output(run->fix, i)); i++) {
        for (size_t k = 0; k < sizeof reports / sizeof *reports; k++) {
            if (reports[k] && is_same_file(reports[k], file->path)) {
                complain("%s is needed for the mended model; give the report a file of its own",
                         file->path);
                return false;
            }
        }
    }
    return true;
}

static bool is_unchanged_in_place(const fix_run *run) {
    const ov2_plan *plan = ov2_fix_plan(run->fix);
    return !(plan && ov2_plan_edit(plan, 0)) && !ov2_fix_output(run->fix, 1) &&
           is_same_file(run->model.path, run->settings.output);
}

/* The stream remembers its own failure. */
static int report_to(FILE *stream, const fix_run *run, ov2_format format) {
    ov2_sink sink = sink_of_stream(stream);
    ov2_status status = ov2_fix_report(run->fix, format, &sink, &run->settings.style, NULL);
    return status == OV2_OK || status == OV2_ERROR_FILE ? 0 : ENOMEM;
}

static int write_page(FILE *stream, void *run) {
    return report_to(stream, run, OV2_FORMAT_HTML);
}

static bool print_report(const fix_run *run) {
    const audit_settings *settings = &run->settings;
    ov2_format format = settings->json    ? OV2_FORMAT_JSON
                        : settings->jsonl ? OV2_FORMAT_JSON_LINES
                                          : OV2_FORMAT_TEXT;
    bool ok = settings->quiet || report_to(stdout, run, format) == 0;
    if (!ok) {
        complain("out of memory");
    }
    return ok;
}

/* Nothing says that a model was mended until it has been saved. */
static outcome deliver(fix_run *run) {
    const audit_settings *settings = &run->settings;
    if (!check_reports_apart(run) ||
        !(settings->dry_run || is_unchanged_in_place(run) || save_fixed_files(run->fix))) {
        return OUTCOME_COULD_NOT;
    }
    const ov2_verdict *after = ov2_fix_after(run->fix);
    bool ok = print_report(run);
    tell_of_idle_patterns(settings->patterns);
    ok &= !settings->html || save_file(settings->html, write_page, run);
    ok &= add_to_reports(&run->reports, after, false) && save_report_files(&run->reports);
    return !ok                                                ? OUTCOME_COULD_NOT
           : ov2_verdict_outcome(after) == OV2_OUTCOME_PASSED ? OUTCOME_FINE
                                                              : OUTCOME_BAD;
}

/* As zfight does, so that a script always gets its JSON. */
static void tell_of_failure(fix_run *run, const model_file *file) {
    complain("%s: %s", run->model.path, file->why_unchecked);
    if (file->verdict && start_printing(&run->reports, &run->on_result) &&
        add_to_reports(&run->reports, file->verdict, false) && finish_printing(&run->reports)) {
        save_report_files(&run->reports);
    }
}

static outcome fix_file(fix_run *run) {
    audit_settings *settings = &run->settings;
    atomic_long spare_cores = (long)settings->jobs - 1;
    settings->reading.scheduler = settings->audit.scheduler = thread_scheduler(&spare_cores);
    settings->reading.threads = settings->jobs;
    start_progress(&run->bar, 1);
    model_file file = {settings, &run->model, .bar = &run->bar};
    run->fix = fix_model_file(&file, run->known.baseline);
    erase_progress(&run->bar);
    if (!run->fix) {
        tell_of_failure(run, &file);
    }
    free_model_file(&file);
    return run->fix ? deliver(run) : OUTCOME_COULD_NOT;
}

outcome fix_command(int count, char **words) {
    fix_run run = {0};
    outcome result;
    if (read_audit_settings(count, words, &run.settings, &result)) {
        result = prepare(&run) ? fix_file(&run) : OUTCOME_COULD_NOT;
    }
    ov2_fix_free(run.fix);
    free_progress(&run.bar);
    free_reports(&run.reports);
    ov2_baseline_free(run.known.baseline);
    pool_free(run.found.memory);
    free_audit_settings(&run.settings);
    return result;
}
