#ifndef REPORT_JSON_REPORT_H
#define REPORT_JSON_REPORT_H

#include "report/verdict.h"
#include "support/json_writer.h"

/* A finding's keys, into an object that is open. Its lists of faces can be very long. */
void put_finding_keys(json_writer *json, const ov2_verdict *result, size_t number, bool with_faces);

/* The key "file_warnings", if the model has any. */
void put_file_warnings_key(json_writer *json, const ov2_model *loaded);

#endif
