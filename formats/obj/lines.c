#include "formats/obj/lines.h"

#include "support/file.h"
#include "support/utf8.h"

#include <stdlib.h>
#include <string.h>

/* Small enough to stay in the cache between the read and the parse. */
enum {
    PIECE_SIZE = 1 << 16,
    /* A line feed to complete a CR LF, then the padding. */
    SPARE_SIZE = 1 + OBJ_PADDING
};

/* Appends to the text, and never stops between a CR and its LF. */
static bool read_piece(obj_lines *lines) {
    if (!list_reserve(&lines->text, PIECE_SIZE + SPARE_SIZE, 1)) {
        return read_fail_memory(lines->error);
    }
    char *piece = (char *)lines->text.items + lines->text.count;
    size_t size = source_take(&lines->stream, piece,
                              lines->unread < PIECE_SIZE ? (size_t)lines->unread : PIECE_SIZE);
    if (size == PIECE_SIZE && piece[size - 1] == '\r' && source_take_if(&lines->stream, '\n')) {
        piece[size++] = '\n';
    }
    memset(piece + size, 0, OBJ_PADDING);
    lines->text.count += size;
    lines->unread -= size;
    if (source_has_failed(&lines->stream)) {
        return read_fail_system(lines->error, "read");
    }
    if (size < PIECE_SIZE) {
        source_close(&lines->stream);
    }
    return meter_add(lines->meter, size, lines->error);
}

/* What looks like padding is so only at the end, which may be a piece further. */
static bool drop_padding(obj_lines *lines, size_t from) {
    list *text = &lines->text;
    size_t size = text->count - from;
    if (source_is_open(&lines->stream) &&
        file_unpadded_size((char *)text->items + from, size) < size && !read_piece(lines)) {
        return false;
    }
    if (!source_is_open(&lines->stream)) {
        text->count = from + file_unpadded_size((char *)text->items + from, text->count - from);
        memset((char *)text->items + text->count, 0, OBJ_PADDING);
    }
    return true;
}

/* Checks newly read text, and leaves the line feed as the only line ending in it. */
static bool prepare_text(obj_lines *lines, size_t from) {
    if (!drop_padding(lines, from)) {
        return false;
    }
    char *text = lines->text.items;
    if (!file_check_text(text + from, lines->text.count - from, lines->passed + 1, lines->error)) {
        return false;
    }
    for (char *at = text + from; (at = strchr(at, '\r')); at++) {
        *at = at[1] == '\n' ? ' ' : '\n';
    }
    return true;
}

/* UTF-16 is rare, so it is converted whole. */
static bool convert_whole_file(obj_lines *lines) {
    while (source_is_open(&lines->stream)) {
        if (!read_piece(lines)) {
            return false;
        }
    }
    file_data data = {lines->text.items, lines->text.count};
    bool decoded = file_decode_text(&data, lines->error);
    lines->text = (list){data.bytes, data.size, data.size + 1};
    if (!decoded) {
        return false;
    }
    if (!list_reserve(&lines->text, OBJ_PADDING, 1)) {
        return read_fail_memory(lines->error);
    }
    memset((char *)lines->text.items + lines->text.count, 0, OBJ_PADDING);
    return true;
}

bool obj_lines_open(obj_lines *lines, const source *file, obj_span span, size_t lines_before,
                    read_error *error) {
    *lines = (obj_lines){.meter = file->meter,
                         .unread = span.end - span.start,
                         .passed = lines_before,
                         .error = error};
    if (!source_open(file, &lines->stream, error)) {
        return false;
    }
    if (span.start > 0 && !source_seek(&lines->stream, span.start)) {
        return read_fail_system(error, "read");
    }
    if (!read_piece(lines)) {
        return false;
    }
    if (span.start == 0) {
        if (file_is_utf16(lines->text.items, lines->text.count) && !convert_whole_file(lines)) {
            return false;
        }
        lines->start = utf8_mark_size(lines->text.items);
    }
    return prepare_text(lines, 0);
}

void obj_lines_close(obj_lines *lines) {
    source_close(&lines->stream);
    free(lines->text.items);
}

static bool refill(obj_lines *lines) {
    size_t kept = lines->text.count - lines->start;
    if (lines->start > 0) {
        memmove(lines->text.items, (char *)lines->text.items + lines->start, kept);
    }
    lines->text.count = kept;
    lines->start = 0;
    return read_piece(lines) && prepare_text(lines, kept);
}

/* Moves *length, which counts from the statement's start, to the next line feed or the end. */
static bool find_line_end(obj_lines *lines, size_t *length) {
    for (;;) {
        const char *statement = (char *)lines->text.items + lines->start;
        size_t available = lines->text.count - lines->start;
        const char *feed = memchr(statement + *length, '\n', available - *length);
        *length = feed ? (size_t)(feed - statement) : available;
        if (feed || !source_is_open(&lines->stream)) {
            return true;
        }
        if (!refill(lines)) {
            return false;
        }
    }
}

/* A comment or a name must not swallow the next line. Either may end in a Windows folder, or in a
 * character of GBK, Big5 or Shift JIS whose second byte is that of a backslash. */
static bool is_continued(const char *line, const char *end) {
    if (end == line || end[-1] != '\\' || memchr(line, '#', (size_t)(end - line))) {
        return false;
    }
    const char *word = end - 1;
    while (word > line && !obj_is_blank(word[-1])) {
        word--;
    }
    bool is_first_word = word == line + strspn(line, " \t");
    return is_first_word || word + strspn(word, "0123456789+-./eE") == end - 1;
}

bool obj_lines_next(obj_lines *lines, char **statement) {
    lines->number = lines->passed + 1;
    for (size_t length = 0;; length++) {
        size_t line_start = length;
        if (!find_line_end(lines, &length)) {
            return false;
        }
        lines->passed++;
        char *first = (char *)lines->text.items + lines->start;
        char *end = first + length;
        bool has_feed = *end == '\n';
        while (end > first + line_start && obj_is_blank(end[-1])) {
            end--;
        }
        if (!has_feed || !is_continued(first + line_start, end)) {
            *end = '\0';
            lines->start += length + has_feed;
            *statement = has_feed || length > 0 ? obj_skip_blanks(first) : NULL;
            return true;
        }
        end[-1] = first[length] = ' ';
    }
}
