#include "report/fix/fix.h"
#include "support/sized.h"

#include <stdlib.h>

static const char *fault_in(const ov2_fix *fix, ov2_format format, const ov2_sink *sink,
                            const ov2_writer_options *given, ov2_writer_options *options) {
    if (!fix || !sink || !sink->write) {
        return "the fix, the sink or its function is NULL";
    }
    if (!take_sized(options, sizeof *options, SIZE_THROUGH(ov2_writer_options, command), given)) {
        return "options: size must be the struct's sizeof";
    }
    if (options->command && strcmp(options->command, "fix") != 0) {
        return "options: command must be \"fix\" or NULL";
    }
    if (format == OV2_FORMAT_HTML) {
        return fix->before->options.keep_regions
                   ? NULL
                   : "the HTML report needs an audit with keep_regions";
    }
    return format == OV2_FORMAT_TEXT || format == OV2_FORMAT_JSON || format == OV2_FORMAT_JSON_LINES
               ? NULL
               : "the format must be text, JSON, JSON Lines or HTML";
}

ov2_status ov2_fix_report(const ov2_fix *fix, ov2_format format, const ov2_sink *sink,
                          const ov2_writer_options *options, ov2_model_error *error) {
    read_error fault;
    ov2_writer_options settled = {0};
    const char *mistake = fault_in(fix, format, sink, options, &settled);
    if (mistake) {
        return read_status(read_fail_argument(&fault, mistake), &fault, error);
    }
    output out = {.sink = *sink};
    bool ok = true;
    if (format == OV2_FORMAT_TEXT) {
        ok = put_fix_text(&out, fix,
                          (text_style){.colour = settled.colour,
                                       .every_finding = settled.every_finding,
                                       .names_flags = settled.command});
    } else if (format == OV2_FORMAT_HTML) {
        ok = put_fix_page(&out, fix);
    } else {
        ok = put_fix_json(&out, fix, format == OV2_FORMAT_JSON_LINES);
    }
    ok = (ok && out_flush(&out)) || read_fail_output(&fault, &out);
    free(out.held.items);
    return read_status(ok, &fault, error);
}
