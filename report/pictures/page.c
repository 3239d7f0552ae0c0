/* The page of --html: its start, then each model's report, then its end. */
#include "report/pictures/pack.h"
#include "report/pictures/page_text.h"
#include "report/writer.h"

#include <stdlib.h>

static void begin_page(ov2_writer *writer) {
    out_text(&writer->out, (const char *)page_before_reports);
}

bool put_pack_in_page(output *out, const ov2_verdict *result, pack_origin *origin) {
    output packed = {0};
    bool ok = pack_for_viewer(&packed, result, origin) && !packed.out_of_memory;
    if (ok) {
        out_format(out, "<script type=\"application/octet-stream\" data-status=\"%s\" data-path=\"",
                   outcome_name(result->status));
        put_for_xml(out, result->path, SIZE_MAX);
        out_text(out, "\">");
        put_base64(out, packed.held.items, packed.held.count);
        out_text(out, "</script>\n");
    }
    free(packed.held.items);
    return ok;
}

static bool add_to_page(ov2_writer *writer, const ov2_verdict *result) {
    return put_pack_in_page(&writer->out, result, &(pack_origin){0});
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
