/* The report for people, on one model. */
#ifndef REPORT_TEXT_TEXT_REPORT_H
#define REPORT_TEXT_TEXT_REPORT_H

#include "report/text/words.h"

void print_text_report(output *out, const ov2_verdict *result, text_style style);

/* The outcome and the counts, to the end of the line. */
void put_verdict(output *out, const ov2_verdict *result, text_style style);

/* Such as "1 error, 0 warnings, 2 notes", leaving out what is accepted. */
void print_finding_counts(output *out, const ov2_verdict *result);

void print_unmatched_count(output *out, size_t count, text_style style);

/* Whether the model passed, with only notes, excused warnings and what is accepted. */
bool has_nothing_to_mend(const ov2_verdict *result);

#endif
