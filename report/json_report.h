#ifndef REPORT_JSON_REPORT_H
#define REPORT_JSON_REPORT_H

#include "report/verdict.h"
#include "support/json_writer.h"

/* Where lines break: before a model's later keys, and before each finding and group. */
typedef struct line_breaks {
    const char *key, *item;
} line_breaks;

#define DOCUMENT_BREAKS ((line_breaks){"\n   ", "\n    "})
#define ONE_LINE_BREAKS ((line_breaks){" ", ""})

/* Leaves the document and its array of files open. */
void open_json_document(json_writer *json);

/* A model's keys, into an object that is open. */
bool put_model_keys(json_writer *json, const ov2_verdict *result, line_breaks breaks);

/* The name under `key`, and the index under that and "_index". */
void put_json_named(json_writer *json, const char *key, const char *name, uint32_t index);

/* A finding's keys, into an object that is open. Its lists of faces can be very long. */
void put_finding_keys(json_writer *json, const ov2_verdict *result, size_t number, bool with_faces);

/* The key "file_warnings", if the model has any. */
void put_file_warnings_key(json_writer *json, const ov2_model *loaded);

#endif
