/* The one writer of JSON. Each call adds a value to what is open: in an object under `key`, and
 * elsewhere with a key of NULL. */
#ifndef SUPPORT_JSON_WRITER_H
#define SUPPORT_JSON_WRITER_H

#include "support/output.h"

/* Start from {out}, or {out, .compact = true}. */
typedef struct json_writer {
    output *out;
    bool compact;     /* no space follows a comma or a colon */
    bool needs_comma; /* what is open has a value already */
    const char *gap;  /* see put_json_gap */
} json_writer;

/* Puts this white space before the next value, in place of the usual. */
void put_json_gap(json_writer *json, const char *gap);

void open_json_object(json_writer *json, const char *key);
void close_json_object(json_writer *json);
void open_json_array(json_writer *json, const char *key);
void close_json_array(json_writer *json);

void put_json_null(json_writer *json, const char *key);
void put_json_flag(json_writer *json, const char *key, bool flag);
void put_json_whole(json_writer *json, const char *key, uint64_t whole);

/* NULL is null. Bytes that are not UTF-8 are read as Latin-1. */
void put_json_text(json_writer *json, const char *key, const char *text);

/* With 0 digits, it has the fewest that lose nothing. */
void put_json_number(json_writer *json, const char *key, double number, int digits);

/* An array, with spaces even in compact JSON, and with no -0. */
void put_json_vector(json_writer *json, const char *key, const double *numbers, size_t count,
                     int digits);

#endif
