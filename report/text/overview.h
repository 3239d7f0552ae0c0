/* The lines of a report that are about the whole file. */
#ifndef REPORT_TEXT_OVERVIEW_H
#define REPORT_TEXT_OVERVIEW_H

#include "report/text/words.h"

/* The counts, and how much of each UV layout is covered twice. */
void put_measures(output *out, const ov2_verdict *result, text_style style);

/* Ends a line. The count is that of count_strict_errors. */
void put_strict_hint(output *out, size_t count, text_style style);

/* The rest print nothing if there is nothing to say. */
void put_file_warnings(output *out, const ov2_model *loaded);
void put_header_unit(output *out, const ov2_model *loaded, text_style style);
void put_omissions(output *out, const ov2_model *loaded, text_style style);

/* The settings file, and the rules of it that acted. */
void put_settings(output *out, const ov2_verdict *result);

/* How to accept the errors of a palette or a trim sheet. */
void put_sharing_hint(output *out, const ov2_verdict *result, text_style style);

/* Whether it is an error that such advice is for. */
bool looks_shared_on_purpose(const ov2_verdict *result, size_t finding);

/* The advice for one group. `kinds` has a bit for each kind of those errors. */
void put_group_sharing_hint(output *out, const ov2_model *loaded, const ov2_uv_group *group,
                            uint32_t kinds, text_style style);

#endif
