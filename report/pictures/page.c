/* The page of --html: its start, then each model's report, then its end. */
#include "report/pictures/labels.h"
#include "report/pictures/pack.h"
#include "report/pictures/page_text.h"
#include "report/writer.h"

#include <stdlib.h>
#include <string.h>

static void begin_page(ov2_writer *writer) {
    out_text(&writer->out, (const char *)page_before_reports);
}

/* So that the overview need decode no model. Each entry is a run of findings that are alike. */
static void put_tally(output *out, const ov2_verdict *result) {
    if (!result->report) {
        out_text(out, "\" data-why=\"");
        put_for_xml(out, result->why_unchecked, SIZE_MAX);
        return;
    }
    out_text(out, "\" data-tally=\"");
    for (size_t first = 0, end; first < count_findings(result); first = end) {
        const ov2_finding *lead = ov2_report_finding(result->report, first), *next;
        for (end = first + 1; (next = ov2_report_finding(result->report, end)) &&
                              next->kind == lead->kind &&
                              strcmp(grade_of(result, end), grade_of(result, first)) == 0;) {
            end++;
        }
        out_format(out, "%s%s %s %zu", first ? "," : "", grade_of(result, first),
                   ov2_finding_kind_name(lead->kind), end - first);
    }
}

bool put_pack_in_page(output *out, const ov2_verdict *result, pack_origin *origin,
                      image_shelf *shelf) {
    output packed = {0};
    bool ok = pack_for_viewer(&packed, result, origin, shelf) && !packed.out_of_memory;
    if (ok) {
        out_format(out, "<script type=\"application/octet-stream\" data-status=\"%s\" data-path=\"",
                   outcome_name(result->status));
        put_for_xml(out, result->path, SIZE_MAX);
        put_tally(out, result);
        out_text(out, "\">");
        put_base64(out, packed.held.items, packed.held.count);
        out_text(out, "</script>\n");
    }
    free(packed.held.items);
    return ok;
}

static bool add_to_page(ov2_writer *writer, const ov2_verdict *result) {
    return put_pack_in_page(&writer->out, result, &(pack_origin){0}, &writer->shelf);
}

static bool end_page(ov2_writer *writer) {
    out_text(&writer->out, (const char *)page_after_reports);
    return true;
}

const report_format html_format = {.name = "HTML",
                                   .begin = begin_page,
                                   .add = add_to_page,
                                   .end = end_page,
                                   .shows_regions = true};
