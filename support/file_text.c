/* The encoding and the lines of a text file. */
#include "support/file.h"

#include "support/utf8.h"

#include <stdlib.h>
#include <string.h>

enum {
    CTRL_Z = 0x1a,
    MOST_PADDING = 128 /* a CP/M record, which is where Ctrl-Z comes from */
};

static bool has_utf16_mark(const char *bytes) {
    return memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0;
}

/* Without a mark, the sign is that the first two characters are ASCII, each with a zero byte. */
bool file_is_utf16(const char *bytes, size_t size) {
    if (size >= 2 && has_utf16_mark(bytes)) {
        return true;
    }
    return size >= 4 && !bytes[0] != !bytes[1] && !bytes[0] == !bytes[2] && !bytes[1] == !bytes[3];
}

static uint32_t utf16_unit(const char *at, bool big_endian) {
    return (uint32_t)(uint8_t)at[!big_endian] << 8 | (uint8_t)at[big_endian];
}

static uint32_t next_utf16_character(const char **at, const char *end, bool big_endian) {
    uint32_t first = utf16_unit(*at, big_endian);
    *at += 2;
    if ((first & 0xf800) != 0xd800) {
        return first;
    }
    uint32_t second = *at < end ? utf16_unit(*at, big_endian) : 0;
    if (first >= 0xdc00 || (second & 0xfc00) != 0xdc00) {
        return UTF8_REPLACEMENT;
    }
    *at += 2;
    return 0x10000 + ((first & 0x3ff) << 10 | (second & 0x3ff));
}

static bool convert_utf16(file_data *data, read_error *error) {
    if (data->size % 2 != 0) {
        return read_fail(error, "the UTF-16 text ends in half a character");
    }
    char *text = calloc(data->size / 2 + 1, 3);
    if (!text) {
        return read_fail_memory(error);
    }
    bool big_endian = data->bytes[0] == '\xfe' || data->bytes[0] == '\0';
    const char *end = data->bytes + data->size;
    char *text_end = text;
    for (const char *at = data->bytes; at < end;) {
        text_end = utf8_encode(text_end, next_utf16_character(&at, end, big_endian));
    }
    free(data->bytes);
    *data = (file_data){text, (size_t)(text_end - text)};
    return true;
}

size_t file_line_of(const char *text, const char *at) {
    size_t line = 1;
    for (; text < at; text++) {
        line += file_ends_line(text);
    }
    return line;
}

bool file_check_text(const char *bytes, size_t size, size_t line, read_error *error) {
    const char *nul = memchr(bytes, '\0', size);
    return !nul || read_fail(error, "line %zu: a NUL byte; the file is damaged, or is not text",
                             line - 1 + file_line_of(bytes, nul));
}

char *file_take_line(char **text) {
    char *line = *text, *end = line + strcspn(line, "\r\n");
    *text = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
    *end = '\0';
    return line;
}

size_t file_unpadded_size(const char *bytes, size_t size) {
    size_t kept = size;
    for (size_t at = size; at > 0; at--) {
        char c = bytes[at - 1];
        if (c != '\0' && c != CTRL_Z && !strchr(" \t\r\n", c)) {
            break;
        }
        kept = c == '\0' || c == CTRL_Z ? at - 1 : kept;
    }
    return size - kept <= MOST_PADDING ? kept : size;
}

bool file_decode_text(file_data *data, read_error *error) {
    if (file_is_utf16(data->bytes, data->size) && !convert_utf16(data, error)) {
        return false;
    }
    data->size = file_unpadded_size(data->bytes, data->size);
    data->bytes[data->size] = '\0';
    size_t mark_size = utf8_mark_size(data->bytes);
    if (mark_size > 0) {
        data->size -= mark_size;
        memmove(data->bytes, data->bytes + mark_size, data->size + 1);
    }
    return file_check_text(data->bytes, data->size, 1, error);
}
