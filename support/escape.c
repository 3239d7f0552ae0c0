#include "support/escape.h"

#include "platform/files.h"
#include "support/ascii.h"
#include "support/utf8.h"

#include <stdbool.h>
#include <string.h>

static uint32_t next_character(const char **text) {
    const unsigned char *bytes = (const unsigned char *)*text;
    size_t size = utf8_character_size(*text);
    *text += size ? size : 1;
    uint32_t character = size > 1 ? bytes[0] & 0xffu >> (size + 1) : bytes[0];
    for (size_t i = 1; i < size; i++) {
        character = character << 6 | (bytes[i] & 0x3fu);
    }
    return character;
}

/* Those that move the cursor, start an escape sequence or reorder the line. */
static bool is_control(uint32_t character) {
    return character < 0x20 || (character >= 0x7f && character < 0xa0) ||
           (character >= 0x2028 && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069);
}

static void put_character(output *out, uint32_t character) {
    if (is_control(character)) {
        out_format(out, "\\u%04x", (unsigned)character);
    } else {
        char bytes[4];
        out_bytes(out, bytes, (size_t)(utf8_encode(bytes, character) - bytes));
    }
}

void put_for_terminal(output *out, const char *text, size_t most) {
    for (size_t count = 0; *text && count < most; count++) {
        put_character(out, next_character(&text));
    }
    out_text(out, *text ? "..." : "");
}

void put_lines_for_terminal(output *out, const char *text) {
    while (*text) {
        uint32_t character = next_character(&text);
        if (character == '\t' || character == '\n') {
            out_char(out, (int)character);
        } else if (character != '\r') {
            put_character(out, character);
        } else if (*text != '\n') {
            out_char(out, '\n');
        }
    }
}

void put_for_xml(output *out, const char *text, size_t most) {
    for (size_t count = 0; *text && count < most; count++) {
        uint32_t character = next_character(&text);
        if (character < 0x80 && strchr("<>&\"'", (int)character)) {
            out_format(out, "&#%u;", (unsigned)character);
        } else {
            bool forbidden = character == 0xfffe || character == 0xffff;
            put_character(out, forbidden ? UTF8_REPLACEMENT : character);
        }
    }
    out_text(out, *text ? "..." : "");
}

void put_as_json_string(output *out, const char *text) {
    out_char(out, '"');
    while (*text) {
        uint32_t character = next_character(&text);
        out_text(out, character == '"' || character == '\\' ? "\\" : "");
        put_character(out, character);
    }
    out_char(out, '"');
}

const char *copy_as_utf8(pool *memory, const char *text) {
    char *copy = pool_allocate(memory, strlen(text) + 1, 2);
    for (char *end = copy; end && *text;) {
        end = utf8_encode(end, next_character(&text));
    }
    return copy;
}

/* A colon in a relative path would be taken for the end of a scheme. */
void put_percent_encoded(output *out, const char *path, size_t root_length) {
    for (size_t i = 0; path[i]; i++) {
        char letter = ascii_lower(path[i]);
        uint8_t byte = (uint8_t)path[i];
        if (path_is_separator(letter)) {
            out_char(out, '/');
        } else if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') ||
                   strchr("-._~", letter) || (letter == ':' && i < root_length)) {
            out_char(out, byte);
        } else {
            out_format(out, "%%%c%c", "0123456789ABCDEF"[byte >> 4], "0123456789ABCDEF"[byte & 15]);
        }
    }
}

void put_base64(output *out, const unsigned char *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        uint32_t bits = 0;
        for (size_t i = 0; i < 3; i++) {
            bits = bits << 8 | (at + i < size ? bytes[at + i] : 0);
        }
        for (size_t i = 0; i < 4; i++) {
            out_char(out, at + i <= size ? digits[bits >> (18 - 6 * i) & 63] : '=');
        }
    }
}
