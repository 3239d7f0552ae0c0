/* overlap2d check, uv and zfight. */
#include "cli/audit_file.h"
#include "cli/escape.h"
#include "cli/threads.h"

typedef struct audit_run {
    audit_settings settings;
    size_t file_count, taken_count;
    size_t tally[FILE_STATUS_COUNT];
    bool output_failed;
} audit_run;

static void print_result(const audit_settings *settings, const file_result *result, bool first) {
    if (result->status == FILE_UNREADABLE) {
        complain("%s: %s", result->path, result->error.message);
    }
    if (settings->json) {
        fputs(first ? "\n  " : ",\n  ", stdout);
        print_json_report(stdout, result, false);
    } else if (settings->jsonl) {
        print_json_report(stdout, result, true);
        fputc('\n', stdout);
    } else if (result->report && !settings->quiet) {
        fputs(first ? "" : "\n", stdout);
        print_text_report(stdout, result, settings->style);
    }
    fflush(stdout);
}

/* Every output gets a file's result here: one file at a time, in order, just before it is freed. */
static void take_result(audit_run *run, const file_result *result) {
    print_result(&run->settings, result, run->taken_count++ == 0);
    run->tally[result->status]++;
}

static outcome audit_files(audit_run *run) {
    const audit_settings *settings = &run->settings;
    const size_t *tally = run->tally;
    run->file_count = settings->path_count;
    fputs(settings->json ? "{\"schema_version\": 1,\n \"files\": [" : "", stdout);
    for (size_t i = 0; i < run->file_count; i++) {
        file_result result = {settings->paths[i], .options = &settings->audit};
        audit_file(settings, &result);
        take_result(run, &result);
        free_file_result(&result);
    }
    if (settings->json) {
        fputs("]}\n", stdout);
    } else if (!settings->jsonl && !settings->quiet && run->file_count > 1) {
        printf("\n%zu files: %zu passed, %zu failed, %zu could not be checked\n", run->file_count,
               tally[FILE_PASSED], tally[FILE_FAILED], tally[FILE_UNREADABLE]);
    }
    return tally[FILE_UNREADABLE] || run->output_failed ? OUTCOME_COULD_NOT
           : tally[FILE_FAILED]                         ? OUTCOME_BAD
                                                        : OUTCOME_FINE;
}

outcome audit_command(int count, char **words) {
    audit_run run = {0};
    outcome result;
    if (read_audit_settings(count, words, &run.settings, &result)) {
        run.settings.audit.scheduler = thread_scheduler(&run.settings.jobs);
        result = audit_files(&run);
    }
    free_audit_settings(&run.settings);
    return result;
}
