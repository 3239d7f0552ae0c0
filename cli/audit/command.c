/* overlap2d check, uv and zfight. */
#include "cli/audit/baselines.h"
#include "cli/audit/batch.h"
#include "cli/audit/overwrites.h"
#include "cli/audit/reports.h"
#include "cli/audit/together.h"
#include "cli/streams.h"

typedef struct audit_run {
    audit_settings settings;
    input_list found;
    baseline_file known, updated;
    report_set reports;
    progress bar;
    size_t failed_count;
    bool could_not; /* check some file, or write some output */
} audit_run;

/* Every output gets a file's verdict here: one file at a time, in order, just before it is freed.
 */
static void take_file(void *context, const model_file *file) {
    audit_run *run = context;
    const char *path = file->input->path;
    erase_progress(&run->bar);
    bool ok = file->verdict && use_baselines(&run->known, &run->updated, path, file->verdict);
    ov2_outcome status = ov2_verdict_outcome(file->verdict);
    if (status == OV2_OUTCOME_UNREADABLE) {
        complain("%s: %s", path, file->why_unchecked);
    }
    ok &= add_to_reports(&run->reports, file->verdict, file->input->folder != NULL);
    run->could_not |= !ok || status == OV2_OUTCOME_UNREADABLE;
    run->failed_count += status == OV2_OUTCOME_FAILED;
    draw_progress(&run->bar, file->number + 1, run->failed_count);
}

/* Whatever can be refused is, before the first model is read. */
static bool prepare(audit_run *run) {
    const audit_settings *settings = &run->settings;
    const list *inputs = &run->found.inputs;
    return gather_inputs(settings->paths, settings->path_count, settings->files_from,
                         &run->found) &&
           find_settings(&run->found, settings->project) &&
           check_outputs(settings, inputs->items, inputs->count) &&
           prepare_report_files(
               &run->reports, settings,
               settings->together ? 1 : inputs->count - run->found.unsupported_count) &&
           open_known_baseline(&run->known, settings->baseline) &&
           open_baseline_to_update(&run->updated, settings->write_baseline);
}

static outcome audit_files(audit_run *run) {
    const list *inputs = &run->found.inputs;
    run->could_not = !start_printing(&run->reports, &run->settings);
    start_progress(&run->bar, run->settings.together ? 1 : inputs->count);
    if (!(run->settings.together ? audit_together : audit_in_order)(
            &run->settings, inputs->items, inputs->count, &run->bar, take_file, run)) {
        complain("out of memory");
        return OUTCOME_COULD_NOT;
    }
    run->could_not |= !finish_printing(&run->reports);
    run->could_not |= !save_baseline(&run->updated);
    run->could_not |= !save_report_files(&run->reports);
    tell_of_idle_patterns(run->settings.patterns);
    tell_of_absent_files(run->known.baseline ? &run->known : &run->updated);
    return run->could_not ? OUTCOME_COULD_NOT : run->failed_count ? OUTCOME_BAD : OUTCOME_FINE;
}

outcome audit_command(int count, char **words) {
    audit_run run = {0};
    outcome result;
    if (read_audit_settings(count, words, &run.settings, &result)) {
        result = prepare(&run) ? audit_files(&run) : OUTCOME_COULD_NOT;
    }
    free_progress(&run.bar);
    free_reports(&run.reports);
    ov2_baseline_free(run.known.baseline);
    ov2_baseline_free(run.updated.baseline);
    free_inputs(&run.found);
    free_audit_settings(&run.settings);
    return result;
}
