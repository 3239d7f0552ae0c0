/* Writes values for the terminal, JSON and XML, so that a user's text stays text. Bytes that are
 * not UTF-8 are read as Latin-1. */
#ifndef SUPPORT_ESCAPE_H
#define SUPPORT_ESCAPE_H

#include "support/output.h"
#include "support/pool.h"

/* With control characters spelled out, and cut short after `most` characters. */
void put_for_terminal(output *out, const char *text, size_t most);

/* As put_for_terminal, but whole, and keeping tabs and the ends of lines. */
void put_lines_for_terminal(output *out, const char *text);

/* In quotes, for json_writer. */
void put_as_json_string(output *out, const char *text);

/* As put_for_terminal, for the content or an attribute of an XML element. */
void put_for_xml(output *out, const char *text, size_t most);

/* A path, for a URI. A colon stays only within its root. */
void put_percent_encoded(output *out, const char *path, size_t root_length);

void put_base64(output *out, const unsigned char *bytes, size_t size);

/* The text that a JSON reader gets back from put_json_text. NULL when out of memory. */
const char *copy_as_utf8(pool *memory, const char *text);

static inline const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

#endif
