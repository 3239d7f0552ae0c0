/* printf follows the host's locale, and has no portable way to be told otherwise. So each number is
 * printed by itself, and its decimal mark is put right. */
#include "support/output.h"
#include "support/utf8.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

enum {
    LONGEST_NUMBER = DBL_MAX_10_EXP + 64
};

/* A locale changes nothing in a number but its decimal mark, which may be several bytes. */
static void use_point(char *number) {
    char *mark = number + strspn(number, "-0123456789");
    size_t size = strcspn(mark, "0123456789eina");
    if (size > 0) {
        *mark = '.';
        memmove(mark + 1, mark + size, strlen(mark + size) + 1);
    }
}

typedef struct conversion {
    bool pads_with_zeros;
    char length, type; /* a length of 'q' is "ll" */
    int precision;     /* -1 for none */
    int width;         /* negative to pad on the right */
} conversion;

static int read_count(const char **format, va_list *arguments) {
    int count = 0;
    if (**format == '*') {
        ++*format;
        return va_arg(*arguments, int);
    }
    for (; **format >= '0' && **format <= '9'; ++*format) {
        count = 10 * count + (**format - '0');
    }
    return count;
}

static conversion read_conversion(const char **format, va_list *arguments) {
    char flag = **format;
    *format += flag == '-';
    conversion read = {.width = read_count(format, arguments), .precision = -1};
    if (**format == '.') {
        ++*format;
        read.precision = read_count(format, arguments);
    }
    size_t length_size = strspn(*format, "lzL");
    read.length = (char)(length_size == 2 ? 'q' : length_size ? **format : '\0');
    read.type = (*format)[length_size];
    *format += length_size + 1;
    read.width = flag == '-' ? -read.width : read.width;
    read.pads_with_zeros = flag == '0';
    return read;
}

static void put_padded(output *out, const conversion *how, const char *text) {
    int length = (int)(how->precision < 0 ? strlen(text) : strnlen(text, (size_t)how->precision));
    for (int i = length; i < how->width; i++) {
        out_char(out, ' ');
    }
    out_bytes(out, text, (size_t)length);
    for (int i = length; i < -how->width; i++) {
        out_char(out, ' ');
    }
}

/* NOLINTBEGIN(bugprone-branch-clone): the branches differ only in va_arg's type. */
static unsigned long long next_unsigned(char length, va_list *arguments) {
    return length == 'z'   ? va_arg(*arguments, size_t)
           : length == 'q' ? va_arg(*arguments, unsigned long long)
           : length == 'l' ? va_arg(*arguments, unsigned long)
                           : va_arg(*arguments, unsigned);
}

static long long next_signed(char length, va_list *arguments) {
    return length == 'q'   ? va_arg(*arguments, long long)
           : length == 'l' ? va_arg(*arguments, long)
                           : va_arg(*arguments, int);
}

static void put_number(output *out, const conversion *how, va_list *arguments) {
    char number[LONGEST_NUMBER];
    int width = how->width, precision = how->precision;
    if (how->type == 'd') {
        snprintf(number, sizeof number, "%*lld", width, next_signed(how->length, arguments));
    } else if (how->type == 'u' || how->type == 'x') {
        snprintf(number, sizeof number, how->type == 'u' ? "%*.*llu" : "%*.*llx", width,
                 how->pads_with_zeros ? width : 1, next_unsigned(how->length, arguments));
    } else if (how->length == 'L') {
        snprintf(number, sizeof number, "%.*Lg", precision, va_arg(*arguments, long double));
        use_point(number);
    } else {
        snprintf(number, sizeof number, how->type == 'f' ? "%.*f" : "%.*g", precision,
                 va_arg(*arguments, double));
        use_point(number);
    }
    out_text(out, number);
}
/* NOLINTEND(bugprone-branch-clone) */

static void put_formatted(output *out, const char *format, va_list *arguments) {
    for (;;) {
        size_t plain = strcspn(format, "%");
        out_bytes(out, format, plain);
        if (!format[plain]) {
            return;
        }
        format += plain + 1;
        conversion how = read_conversion(&format, arguments);
        if (how.type == 's') {
            put_padded(out, &how, va_arg(*arguments, const char *));
        } else if (how.type == 'c' || how.type == '%') {
            out_char(out, how.type == 'c' ? va_arg(*arguments, int) : '%');
        } else {
            put_number(out, &how, arguments);
        }
    }
}

void out_format(output *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    put_formatted(out, format, &arguments);
    va_end(arguments);
}

typedef struct fixed_text {
    char *end;
    size_t room;
} fixed_text;

static bool append_what_fits(void *user, const void *bytes, size_t size) {
    fixed_text *text = user;
    size_t kept = size < text->room ? size : text->room;
    memcpy(text->end, bytes, kept);
    text->end += kept;
    text->room -= kept;
    return true;
}

/* It allocates nothing, since it also words the failure to allocate. */
void format_text_list(char *text, size_t size, const char *format, va_list arguments) {
    char piece[OUTPUT_PIECE_SIZE];
    fixed_text to = {text, size - 1};
    output out = {.sink = {append_what_fits, &to}, .held = {piece, 0, sizeof piece}};
    va_list own;
    va_copy(own, arguments);
    put_formatted(&out, format, &own);
    va_end(own);
    out_flush(&out);
    *to.end = '\0';
    utf8_mend_end(text, size);
}

void format_text(char *text, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    format_text_list(text, size, format, arguments);
    va_end(arguments);
}
