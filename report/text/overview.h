/* The lines of a report that are about the whole file. */
#ifndef REPORT_TEXT_OVERVIEW_H
#define REPORT_TEXT_OVERVIEW_H

#include "report/text/words.h"

/* The counts, and how much of each UV layout is covered twice. */
void put_measures(output *out, const ov2_verdict *result, text_style style);

/* This and the next print nothing if there is nothing to say. */
void put_omissions(output *out, const ov2_model *loaded, text_style style);

/* How to accept the errors of a palette or a trim sheet. */
void put_sharing_hint(output *out, const ov2_verdict *result, text_style style);

#endif
