/* Copies the source's own bytes, so that even text that is not valid in its encoding survives. */
#include "formats/csv/csv.h"

#include <string.h>

static bool is_utf16(const csv_table *table) {
    return file_is_utf16(table->source.bytes, table->source.size);
}

/* The bytes of the source that a stretch of the decoded text came from. */
static size_t source_size(const csv_table *table, size_t from, size_t to) {
    if (!is_utf16(table)) {
        return to - from;
    }
    size_t size = 0;
    for (size_t at = from; at < to; at++) {
        uint8_t byte = (uint8_t)table->decoded.bytes[at];
        size += byte >= 0xf0 ? 4 : (byte & 0xc0) == 0x80 ? 0 : 2;
    }
    return size;
}

static void copy_source(csv_writer *writer, size_t size) {
    out_bytes(writer->out, writer->table->source.bytes + writer->source_done, size);
    writer->source_done += size;
}

static void put_ascii(const csv_writer *writer, const char *text) {
    char first = writer->table->source.bytes[0];
    bool wide = is_utf16(writer->table), big_endian = first == '\xfe' || first == '\0';
    for (; *text; text++) {
        const char padded[3] = {'\0', *text, '\0'};
        out_bytes(writer->out, wide && big_endian ? padded : padded + 1, wide ? 2 : 1);
    }
}

void csv_replace(csv_writer *writer, const csv_cell *cell, const char *text) {
    const csv_table *table = writer->table;
    if (writer->source_done == 0) {
        size_t mark_size = table->source.size - source_size(table, 0, table->decoded.size);
        copy_source(writer, mark_size);
    }
    copy_source(writer, source_size(table, writer->decoded_done, cell->start));
    const char *quote = !cell->quoted && strchr(text, table->separator) ? "\"" : "";
    put_ascii(writer, quote);
    put_ascii(writer, text);
    put_ascii(writer, quote);
    writer->source_done += source_size(table, cell->start, cell->end);
    writer->decoded_done = cell->end;
}

void csv_finish(csv_writer *writer) {
    copy_source(writer, writer->table->source.size - writer->source_done);
}
