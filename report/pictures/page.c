/* The page of --html: its start, then each model's report, then its end. */
#include "report/pictures/pack.h"
#include "report/pictures/page_text.h"
#include "report/writer.h"

#include <stdlib.h>

static void put_base64(output *out, const unsigned char *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        uint32_t bits = 0;
        for (size_t i = 0; i < 3; i++) {
            bits = bits << 8 | (at + i < size ? bytes[at + i] : 0);
        }
        for (size_t i = 0; i < 4; i++) {
            out_char(out, at + i <= size ? digits[bits >> (18 - 6 * i) & 63] : '=');
        }
    }
}

static void begin_page(ov2_writer *writer) {
    out_text(&writer->out, (const char *)page_before_reports);
}

static bool add_to_page(ov2_writer *writer, const ov2_verdict *result) {
    output *out = &writer->out, packed = {0};
    bool ok = pack_for_viewer(&packed, result) && !packed.out_of_memory;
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

static bool end_page(ov2_writer *writer) {
    out_text(&writer->out, (const char *)page_after_reports);
    return true;
}

const report_format html_format = {.name = "HTML",
                                   .begin = begin_page,
                                   .add = add_to_page,
                                   .end = end_page,
                                   .shows_regions = true};
