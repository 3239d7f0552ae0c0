#include "report/writer.h"

#include "support/sized.h"

#include <stdlib.h>

static const report_format *find_format(ov2_format format) {
    switch (format) {
    case OV2_FORMAT_TEXT:
        return &text_format;
    case OV2_FORMAT_JSON:
        return &json_format;
    case OV2_FORMAT_JSON_LINES:
        return &json_lines_format;
    case OV2_FORMAT_JUNIT:
        return &junit_format;
    case OV2_FORMAT_HTML:
        return &html_format;
    case OV2_FORMAT_SARIF:
        return &sarif_format;
    case OV2_FORMAT_SVG:
        return &svg_format;
    case OV2_FORMAT_OVERLAY:
        return &overlay_format;
    case OV2_FORMAT_VIEWER:
        return &viewer_format;
    }
    return NULL;
}

/* Gives a text that lasts, or NULL. */
static const char *find_command(const char *name) {
    static const char *const commands[] = {"check", "uv", "zfight"};
    for (size_t i = 0; name && i < sizeof commands / sizeof *commands; i++) {
        if (!strcmp(name, commands[i])) {
            return commands[i];
        }
    }
    return NULL;
}

/* Every call hands its bytes over before it returns, so a host can print as it goes. */
static ov2_status end_call(ov2_writer *writer, bool had_memory, ov2_model_error *error) {
    if (!had_memory || !out_flush(&writer->out)) {
        read_fail_output(&writer->failure, &writer->out);
    }
    return read_status(writer->failure.status == OV2_OK, &writer->failure, error);
}

static const char *fault_in(ov2_format format, const ov2_sink *sink,
                            const ov2_writer_options *given, ov2_writer_options *options) {
    if (!find_format(format)) {
        return "the format is not an ov2_format";
    }
    if (!sink || !sink->write) {
        return "the sink, or its function, is NULL";
    }
    if (!take_sized(options, sizeof *options, SIZE_THROUGH(ov2_writer_options, command), given)) {
        return "options: size must be the struct's sizeof";
    }
    return options->command && !find_command(options->command)
               ? "options: command must be \"check\", \"uv\", \"zfight\" or NULL"
               : NULL;
}

ov2_status ov2_writer_create(ov2_format format, const ov2_sink *sink,
                             const ov2_writer_options *options, ov2_writer **writer,
                             ov2_model_error *error) {
    read_error fault;
    if (!writer) {
        return read_status(read_fail_argument(&fault, "the pointer for the writer is NULL"), &fault,
                           error);
    }
    ov2_writer_options settled = {0};
    const char *mistake = fault_in(format, sink, options, &settled);
    ov2_writer *made = *writer = mistake ? NULL : malloc(sizeof *made);
    if (!made) {
        return read_status(mistake ? read_fail_argument(&fault, mistake) : read_fail_memory(&fault),
                           &fault, error);
    }
    *made = (ov2_writer){.format = find_format(format),
                         .out.sink = *sink,
                         .colour = settled.colour,
                         .every_finding = settled.every_finding,
                         .command = find_command(settled.command),
                         .json.out = &made->out};
    if (made->format->begin) {
        made->format->begin(made);
    }
    ov2_status status = end_call(made, true, error);
    if (status != OV2_OK) {
        ov2_writer_free(made);
        *writer = NULL;
    }
    return status;
}

static bool refuse(ov2_writer *writer, const char *why) {
    return read_fail(&writer->failure, "the %s report %s", writer->format->name, why) ||
           read_mark(&writer->failure, OV2_ERROR_ARGUMENT, OV2_CAUSE_OTHER);
}

static bool check_verdict(ov2_writer *writer, const ov2_verdict *result) {
    const report_format *format = writer->format;
    if (!result) {
        return refuse(writer, "was given a NULL verdict");
    }
    uint32_t checks = result->report ? result->options.checks : 0;
    if (format->holds_one && writer->count > 0) {
        return refuse(writer, "holds only one model");
    }
    if (format->needed_checks & ~checks) {
        return refuse(writer, format->needed_checks == OV2_CHECK_UV
                                  ? "needs a model whose UVs were checked"
                                  : "needs a model that was checked for z-fighting");
    }
    return !format->shows_regions || !(checks & OV2_CHECK_ZFIGHT) || result->options.keep_regions ||
           refuse(writer, "needs an audit with keep_regions");
}

static ov2_status fail_without_writer(ov2_model_error *error) {
    read_error fault;
    return read_status(read_fail_argument(&fault, "the writer is NULL"), &fault, error);
}

ov2_status ov2_writer_add(ov2_writer *writer, const ov2_verdict *verdict, bool brief,
                          ov2_model_error *error) {
    if (!writer) {
        return fail_without_writer(error);
    }
    if (writer->failure.status != OV2_OK || !check_verdict(writer, verdict)) {
        return read_status(false, &writer->failure, error);
    }
    writer->brief = brief;
    bool had_memory = writer->format->add(writer, verdict);
    writer->count++;
    writer->tally[verdict->status]++;
    writer->accepted_count += verdict->accepted_count;
    writer->unmatched_count += verdict->unmatched_count;
    writer->ruled_count += verdict->ruled_count;
    writer->excused_count += count_strict_errors(verdict);
    writer->has_baseline |= verdict->has_baseline;
    return end_call(writer, had_memory, error);
}

ov2_status ov2_writer_finish(ov2_writer *writer, ov2_model_error *error) {
    if (!writer) {
        return fail_without_writer(error);
    }
    if (writer->failure.status != OV2_OK ||
        (writer->format->holds_one && writer->count == 0 && !refuse(writer, "has no model"))) {
        return read_status(false, &writer->failure, error);
    }
    ov2_status status =
        end_call(writer, !writer->format->end || writer->format->end(writer), error);
    if (status == OV2_OK) {
        refuse(writer, "is finished already");
    }
    return status;
}

void ov2_writer_free(ov2_writer *writer) {
    if (writer) {
        free(writer->out.held.items);
        free(writer->cases.held.items);
        free(writer->shelf.images.items);
        free(writer);
    }
}

ov2_status ov2_verdict_write(const ov2_verdict *verdict, ov2_format format, const ov2_sink *sink,
                             ov2_model_error *error) {
    ov2_writer *writer;
    ov2_status status = ov2_writer_create(format, sink, NULL, &writer, error);
    status = status == OV2_OK ? ov2_writer_add(writer, verdict, false, error) : status;
    status = status == OV2_OK ? ov2_writer_finish(writer, error) : status;
    ov2_writer_free(writer);
    return status;
}
