#ifndef CLI_TEXT_FINDING_H
#define CLI_TEXT_FINDING_H

#include "cli/report.h"

/* The start of a line: the severity and the kind. */
void put_label(FILE *out, const ov2_finding *finding, text_style style);

/* Its size and place. */
void describe_finding(FILE *out, const model *loaded, const ov2_finding *finding);

/* A sentence on the distance from which a contest flickers, and the gap that cures it. */
void describe_flicker(FILE *out, const ov2_camera *camera, const ov2_finding *finding);

/* What and where, then a line for each of its first few parts. */
void put_finding(FILE *out, const file_result *result, size_t number, text_style style);

#endif
