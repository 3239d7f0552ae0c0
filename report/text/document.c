/* The text reports of several models, and their totals. */
#include "report/text/overview.h"
#include "report/text/text_report.h"
#include "report/writer.h"

static text_style style_of(const ov2_writer *writer) {
    return (text_style){.colour = writer->colour,
                        .every_finding = writer->every_finding,
                        .names_flags = writer->command};
}

/* A report of many lines has a blank line on each side. */
static bool add_model(ov2_writer *writer, const ov2_verdict *result) {
    if (writer->command && result->status == OV2_OUTCOME_UNREADABLE) {
        return true;
    }
    text_style style = style_of(writer);
    style.notes_fail = result->fail_on == OV2_FAIL_ON_NOTE;
    style.brief = writer->brief && !style.every_finding && has_nothing_to_mend(result);
    style.has_totals = writer->count > 0;
    bool is_long = result->report && !style.brief;
    out_text(&writer->out, writer->count > 0 && (is_long || writer->last_was_long) ? "\n" : "");
    print_text_report(&writer->out, result, style);
    writer->last_was_long = is_long;
    return true;
}

static bool put_totals(ov2_writer *writer) {
    output *out = &writer->out;
    const size_t *tally = writer->tally;
    if (writer->count < 2) {
        return true;
    }
    out_format(out, "\n%zu files: %zu passed, %zu failed, %zu could not be checked", writer->count,
               tally[OV2_OUTCOME_PASSED], tally[OV2_OUTCOME_FAILED], tally[OV2_OUTCOME_UNREADABLE]);
    if (tally[OV2_OUTCOME_SKIPPED]) {
        out_format(out, ", %zu skipped", tally[OV2_OUTCOME_SKIPPED]);
    }
    if (writer->has_baseline) {
        out_format(out, "\nBaseline: %zu finding%s accepted", writer->accepted_count,
                   plural(writer->accepted_count));
    }
    if (writer->unmatched_count) {
        out_text(out, "; ");
        print_unmatched_count(out, writer->unmatched_count, style_of(writer));
    }
    out_char(out, '\n');
    if (writer->ruled_count > 0) {
        out_format(out, "Rules: %zu finding%s accepted\n", writer->ruled_count,
                   plural(writer->ruled_count));
    }
    if (writer->excused_count > 0) {
        put_strict_hint(out, writer->excused_count, style_of(writer));
    }
    return true;
}

const report_format text_format = {.name = "text", .add = add_model, .end = put_totals};
