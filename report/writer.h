/* What each format of report is given, and must supply. */
#ifndef REPORT_WRITER_H
#define REPORT_WRITER_H

#include "report/pictures/shelf.h"
#include "report/verdict.h"
#include "support/json_writer.h"

/* Its members point at one another, so it must not be moved. */
struct ov2_writer {
    const struct report_format *format;
    output out;
    bool colour, every_finding;
    const char *command; /* NULL unless the host is the command */
    read_error failure;  /* the first; with a status of OV2_OK while there is none */

    /* Of the verdicts before the one in hand. */
    size_t count, tally[OUTCOME_COUNT];
    size_t accepted_count, unmatched_count, ruled_count, excused_count;
    bool has_baseline;

    bool brief; /* what the host asked for the one in hand */
    bool last_was_long;
    json_writer json;
    output cases;        /* JUnit's totals come first, so its cases wait here */
    json_writer notices; /* SARIF's come last, so they wait in `cases` too */
    image_shelf shelf;
};

typedef struct report_format {
    const char *name;
    /* Each may be NULL but `add`. They return false when out of memory. */
    void (*begin)(ov2_writer *writer);
    bool (*add)(ov2_writer *writer, const ov2_verdict *result);
    bool (*end)(ov2_writer *writer);
    bool holds_one;
    uint32_t needed_checks; /* an empty picture would say that the model is clean */
    bool shows_regions;
} report_format;

extern const report_format text_format, json_format, json_lines_format, junit_format, html_format,
    svg_format, overlay_format, viewer_format, sarif_format;

#endif
