#include "formats/csv/local_number.h"

#include <math.h>
#include <string.h>

enum {
    LONGEST_NUMBER = 1100 /* any double, written out in full */
};

static const char digits[] = "0123456789";
static const char typeset_minus[] = "\xe2\x88\x92";

static size_t thousands_sign_size(const char *text, char mark) {
    /* The last three are the no-break spaces, wide and narrow, and the typeset apostrophe. */
    const char *const signs[] = {mark == '.' ? "," : ".", " ",           "'", "\xc2\xa0",
                                 "\xe2\x80\xaf",          "\xe2\x80\x99"};
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++) {
        if (!strncmp(text, signs[i], strlen(signs[i]))) {
            return strlen(signs[i]);
        }
    }
    return 0;
}

/* Copies the digits before the decimal mark to *out, and returns what follows them. */
static const char *copy_whole_part(const char *text, char mark, char **out) {
    size_t count = strspn(text, digits);
    bool may_group = count >= 1 && count <= 3 && text[0] != '0';
    for (;;) {
        memcpy(*out, text, count);
        *out += count;
        text += count;
        size_t sign_size = thousands_sign_size(text, mark);
        count = strspn(text + sign_size, digits);
        if (!may_group || sign_size == 0 || count != 3) {
            return text;
        }
        text += sign_size;
    }
}

bool local_number_parse(const char *text, char mark, double *value) {
    char plain[LONGEST_NUMBER + 1], *out = plain;
    if (strlen(text) > LONGEST_NUMBER) {
        return false;
    }
    if (!strncmp(text, typeset_minus, strlen(typeset_minus))) {
        *out++ = '-';
        text += strlen(typeset_minus);
    } else if (*text == '-' || *text == '+') {
        *out++ = *text++;
    }
    text = copy_whole_part(text, mark, &out);
    memcpy(out, text, strlen(text) + 1);
    if (*out == '.' || *out == ',') {
        *out = *out == mark ? '.' : '?';
    }
    const char *end = number_parse(plain, value);
    return end && !*end && isfinite(*value);
}

char local_number_mark(const char *text) {
    double unused;
    bool point = local_number_parse(text, '.', &unused);
    bool comma = local_number_parse(text, ',', &unused);
    return (char)(point == comma ? '\0' : point ? '.' : ',');
}

bool local_number_is_ambiguous(const char *text) {
    double with_point, with_comma;
    return local_number_parse(text, '.', &with_point) &&
           local_number_parse(text, ',', &with_comma) && with_point != with_comma;
}

number_text local_number_format(double value, char mark, bool unambiguous) {
    number_text number = number_format(value);
    char *point = strchr(number.text, '.');
    if (point) {
        *point = mark;
    }
    if (unambiguous && local_number_is_ambiguous(number.text)) {
        memcpy(number.text + strlen(number.text), "0", 2);
    }
    return number;
}
