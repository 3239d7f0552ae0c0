#include "support/utf8.h"

#include <stdbool.h>
#include <string.h>

static size_t encoded_size(uint32_t code_point) {
    return 1 + (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
}

char *utf8_encode(char *out, uint32_t code_point) {
    static const uint8_t lead_bits[] = {0x00, 0xc0, 0xe0, 0xf0};
    size_t size = encoded_size(code_point);
    for (size_t i = size - 1; i > 0; i--) {
        out[i] = (char)(0x80 | (code_point & 0x3f));
        code_point >>= 6;
    }
    out[0] = (char)(lead_bits[size - 1] | code_point);
    return out + size;
}

static size_t announced_size(uint8_t lead) {
    return 1 + (lead >= 0xc0) + (lead >= 0xe0) + (lead >= 0xf0);
}

size_t utf8_character_size(const char *text) {
    const uint8_t *bytes = (const uint8_t *)text;
    if (bytes[0] < 0x80) {
        return 1;
    }
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8) {
        return 0;
    }
    size_t size = announced_size(bytes[0]);
    uint32_t code_point = bytes[0] & (0x7fu >> size);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return 0;
        }
        code_point = code_point << 6 | (bytes[i] & 0x3f);
    }
    bool surrogate = code_point >= 0xd800 && code_point < 0xe000;
    return !surrogate && code_point <= 0x10ffff && encoded_size(code_point) == size ? size : 0;
}

int utf8_fitting_size(const char *text, size_t most) {
    size_t size = strnlen(text, most);
    for (size_t back = 1; size == most && back <= size && back < 4; back++) {
        uint8_t byte = (uint8_t)text[size - back];
        if ((byte & 0xc0) != 0x80) {
            return (int)(announced_size(byte) > back ? size - back : size);
        }
    }
    return (int)size;
}

void utf8_mend_end(char *buffer, size_t size) {
    buffer[utf8_fitting_size(buffer, size - 1)] = '\0';
}

size_t utf8_mark_size(const char *text) {
    return strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}
