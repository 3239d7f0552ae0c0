#include "cli/audit/reports.h"

#include "cli/streams.h"
#include "platform/program.h"

static bool check_wishes(const audit_settings *settings, size_t model_count) {
    if (settings->svg && !(settings->audit.checks & OV2_CHECK_UV)) {
        complain("--svg draws UV layouts, which zfight does not check; use check or uv");
        return false;
    }
    if (settings->overlay && !(settings->audit.checks & OV2_CHECK_ZFIGHT)) {
        complain("--overlay holds z-fights, which uv does not look for; use check or zfight");
        return false;
    }
    if ((settings->svg || settings->overlay) && model_count != 1) {
        complain("%s takes one model, not %zu; --html takes any number",
                 settings->svg ? "--svg" : "--overlay", model_count);
        return false;
    }
    return true;
}

static void drop(report_file *report) {
    ov2_writer_free(report->writer);
    if (report->is_spooled) {
        fclose(report->stream);
    }
    *report = (report_file){0};
}

static bool fail_in_spool(report_file *report) {
    complain("%s: cannot write: its temporary file failed: %s", report->path,
             describe_errno(errno));
    drop(report);
    return false;
}

/* Standard output's own failure is told by main, once. */
static bool check(report_file *report, ov2_status status, const ov2_model_error *error) {
    if (status == OV2_OK) {
        return true;
    }
    if (status == OV2_ERROR_FILE && report->is_spooled) {
        return fail_in_spool(report);
    }
    if (report->path || status != OV2_ERROR_FILE) {
        complain("%s: cannot write: %s", report->path ? report->path : "standard output",
                 error->message);
    }
    drop(report);
    return false;
}

static bool write_bytes(void *user, const void *bytes, size_t size) {
    const report_file *report = user;
    return stream_write(report->stream, bytes, size);
}

static bool create_writer(report_file *report, const ov2_writer_options *style) {
    ov2_model_error error;
    ov2_sink sink = {write_bytes, report};
    return check(report, ov2_writer_create(report->format, &sink, style, &report->writer, &error),
                 &error);
}

static bool start_file(report_set *reports, size_t number, ov2_format format, const char *path,
                       const ov2_writer_options *style) {
    report_file *report = &reports->files[number];
    *report = (report_file){.format = format, .path = path};
    if (path && format != OV2_FORMAT_JUNIT) {
        report->stream = stream_open_temporary();
        report->is_spooled = report->stream;
        if (!report->stream) {
            return fail_in_spool(report);
        }
    }
    reports->lost_one |= path && !create_writer(report, style);
    return true;
}

bool prepare_report_files(report_set *reports, const audit_settings *settings, size_t model_count) {
    const ov2_writer_options *style = &settings->style;
    return check_wishes(settings, model_count) &&
           start_file(reports, 1, OV2_FORMAT_JUNIT, settings->junit, style) &&
           start_file(reports, 2, OV2_FORMAT_HTML, settings->html, style) &&
           start_file(reports, 3, OV2_FORMAT_SVG, settings->svg, style) &&
           start_file(reports, 4, OV2_FORMAT_OVERLAY, settings->overlay, style) &&
           start_file(reports, 5, OV2_FORMAT_SARIF, settings->sarif, style);
}

bool start_printing(report_set *reports, const audit_settings *settings) {
    report_file *printed = reports->files;
    *printed = (report_file){.format = settings->json    ? OV2_FORMAT_JSON
                                       : settings->jsonl ? OV2_FORMAT_JSON_LINES
                                                         : OV2_FORMAT_TEXT,
                             .stream = stdout};
    bool ok = settings->quiet || create_writer(printed, &settings->style);
    flush_standard_output();
    return ok;
}

static bool is_of_one_model(const report_file *report) {
    return report->format == OV2_FORMAT_SVG || report->format == OV2_FORMAT_OVERLAY;
}

bool add_to_reports(report_set *reports, const ov2_verdict *verdict, bool brief) {
    bool ok = true;
    for (report_file *report = reports->files; report < reports->files + REPORT_COUNT; report++) {
        if (is_of_one_model(report) && !ov2_verdict_report(verdict)) {
            report->lacks_a_model |= ov2_verdict_outcome(verdict) == OV2_OUTCOME_UNREADABLE;
            continue;
        }
        report->has_a_model = true;
        ov2_model_error error;
        ok &= !report->writer ||
              check(report, ov2_writer_add(report->writer, verdict, brief, &error), &error);
        if (report == reports->files) {
            flush_standard_output();
        }
    }
    return ok;
}

static bool finish(report_file *report) {
    ov2_model_error error;
    return !report->writer || check(report, ov2_writer_finish(report->writer, &error), &error);
}

bool finish_printing(report_set *reports) {
    bool ok = finish(reports->files);
    flush_standard_output();
    return ok;
}

static int copy_spool(FILE *out, void *spool) {
    char block[1 << 14];
    for (size_t size; !ferror(out) && (size = fread(block, 1, sizeof block, spool)) > 0;) {
        stream_write(out, block, size);
    }
    return ferror(spool) ? EIO : 0;
}

static int finish_into(FILE *out, void *context) {
    report_file *report = context;
    report->stream = out;
    return ov2_writer_finish(report->writer, NULL) == OV2_OK ? 0 : ENOMEM;
}

static bool save(report_file *report) {
    /* A picture without its model would say that the model is clean. */
    if (is_of_one_model(report) && (report->lacks_a_model || !report->has_a_model)) {
        return true;
    }
    if (!report->is_spooled) {
        return !report->writer || save_file(report->path, finish_into, report);
    }
    return finish(report) && (file_seek(report->stream, 0) || fail_in_spool(report)) &&
           save_file(report->path, copy_spool, report->stream);
}

bool save_report_files(report_set *reports) {
    bool ok = !reports->lost_one;
    for (size_t i = 1; i < REPORT_COUNT; i++) {
        ok &= save(&reports->files[i]);
    }
    return ok;
}

void free_reports(report_set *reports) {
    for (size_t i = 0; i < REPORT_COUNT; i++) {
        drop(&reports->files[i]);
    }
}
