/* JUnit XML, as CI servers show it: a test for each model. */
#include "report/text/text_report.h"
#include "report/writer.h"
#include "support/file.h"

#include <stdlib.h>

static const char *suite_name(const ov2_writer *writer) {
    return writer->command ? writer->command : "check";
}

static bool put_report(ov2_writer *writer, const ov2_verdict *result) {
    output report = {0};
    print_text_report(
        &report, result,
        (text_style){.every_finding = writer->every_finding, .names_flags = writer->command});
    char *text = out_gathered(&report);
    for (char *rest = text; rest && *rest;) {
        put_for_xml(&writer->cases, file_take_line(&rest), SIZE_MAX);
        out_char(&writer->cases, '\n');
    }
    free(report.held.items);
    return !report.out_of_memory;
}

static bool add_case(ov2_writer *writer, const ov2_verdict *result) {
    output *out = &writer->cases;
    bool had_memory = true;
    out_format(out, "    <testcase classname=\"overlap2d.%s\" name=\"", suite_name(writer));
    put_for_xml(out, result->path, SIZE_MAX);
    out_text(out, "\">\n      ");
    if (!result->report) {
        out_format(out, "<%s message=\"",
                   result->status == OV2_OUTCOME_SKIPPED ? "skipped" : "error");
        put_for_xml(out, result->why_unchecked, SIZE_MAX);
        if (result->status == OV2_OUTCOME_SKIPPED) {
            out_text(out, "\"/>");
        } else {
            /* Some servers show only the body. */
            out_text(out, "\">");
            had_memory = put_report(writer, result);
            out_text(out, "</error>");
        }
    } else if (result->status == OV2_OUTCOME_FAILED) {
        out_text(out, "<failure message=\"");
        print_finding_counts(out, result);
        out_text(out, "\">");
        had_memory = put_report(writer, result);
        out_text(out, "</failure>");
    } else {
        out_text(out, "<system-out>");
        had_memory = put_report(writer, result);
        out_text(out, "</system-out>");
    }
    out_text(out, "\n    </testcase>\n");
    return had_memory && !out->out_of_memory;
}

static bool end_suite(ov2_writer *writer) {
    const size_t *tally = writer->tally;
    out_format(&writer->out,
               "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
               "  <testsuite name=\"overlap2d %s\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" "
               "skipped=\"%zu\">\n",
               suite_name(writer), writer->count, tally[OV2_OUTCOME_FAILED],
               tally[OV2_OUTCOME_UNREADABLE], tally[OV2_OUTCOME_SKIPPED]);
    out_bytes(&writer->out, writer->cases.held.items, writer->cases.held.count);
    out_text(&writer->out, "  </testsuite>\n</testsuites>\n");
    return true;
}

const report_format junit_format = {.name = "JUnit", .add = add_case, .end = end_suite};
