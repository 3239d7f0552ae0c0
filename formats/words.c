#include "formats/words.h"

#include "support/ascii.h"
#include "support/file.h"
#include "support/number.h"
#include "support/utf8.h"

#include <math.h>
#include <string.h>

enum {
    MOST_QUOTED = 40
};

static const char separators[] = " \t\r\n";

/* The bytes of a blank or a line end; 0 for anything else. A no-break space, in UTF-8 or Latin-1,
 * is a blank, and so is the Ctrl-Z that ends a DOS file. */
static size_t blank_size(const char *at) {
    char c = *at;
    if (c == '\xc2') {
        return at[1] == '\xa0' ? 2 : 0;
    }
    return c == ' ' || c == '\t' || c == '\r' || c == '\n' || c == '\xa0' || c == '\x1a';
}

static bool ends_word(const char *at) {
    return *at == '\0' || blank_size(at) > 0;
}

bool words_remain(words *text) {
    for (size_t size; (size = blank_size(text->at)) > 0; text->at += size) {
        text->line += file_ends_line(text->at);
    }
    return *text->at != '\0';
}

bool words_take(words *text, const char *word) {
    size_t length = strlen(word);
    bool found = words_remain(text) && ascii_same_start(text->at, word, length) &&
                 ends_word(text->at + length);
    text->at += found ? length : 0;
    return found;
}

bool words_expect(words *text, const char *word) {
    return words_take(text, word) || words_fail_expected(text, word);
}

void words_skip(words *text) {
    words_remain(text);
    while (!ends_word(text->at)) {
        text->at++;
    }
}

bool words_number(words *text, double *value) {
    const char *end = words_remain(text) ? number_parse(text->at, value) : NULL;
    if (!end || !ends_word(end) || !isfinite(*value)) {
        words_fail_expected(text, "a finite number");
        return false;
    }
    text->at = end;
    return true;
}

char *words_rest_of_line(words *text, pool *memory) {
    const char *start = text->at;
    while (*start != '\r' && *start != '\n' && blank_size(start) > 0) {
        start += blank_size(start);
    }
    size_t length = strcspn(start, "\r\n");
    text->at = start + length;
    while (length > 0 && strchr(" \t\x1a", start[length - 1])) {
        length--;
    }
    char *copy = pool_allocate(memory, length + 1, 1);
    if (!copy) {
        read_fail_memory(text->error);
        return NULL;
    }
    return memcpy(copy, start, length);
}

bool words_fail_expected(words *text, const char *what) {
    if (!words_remain(text)) {
        return read_fail(text->error, "line %zu: expected %s, but the file ends", text->line, what);
    }
    size_t length = strcspn(text->at, separators);
    return read_fail(text->error, "line %zu: expected %s, not \"%.*s\"", text->line, what,
                     utf8_fitting_size(text->at, length < MOST_QUOTED ? length : MOST_QUOTED),
                     text->at);
}
