#ifndef REPORT_TEXT_FINDING_H
#define REPORT_TEXT_FINDING_H

#include "report/text/words.h"

/* The start of a line: the severity and the kind. */
void put_label(output *out, const ov2_finding *finding, text_style style);

/* Its size and place. */
void describe_finding(output *out, const ov2_model *loaded, const ov2_finding *finding);

/* False if nothing would be seen to change, wherever the camera goes. */
bool can_flicker(const ov2_finding *finding);

/* A sentence on the distance from which a contest flickers, and the gap that cures it. */
void describe_flicker(output *out, const ov2_camera *camera, const ov2_finding *finding);

/* What and where, then a line for each of its first few parts. */
void put_finding(output *out, const ov2_verdict *result, size_t number, text_style style);

/* The same with its advice, but with no label or indent, and no end to the last line. */
void put_paragraph(output *out, const ov2_verdict *result, const ov2_finding *finding);

/* Of a finding that is accepted: by what. */
void describe_acceptance(output *out, const ov2_verdict *result, size_t number);

#endif
