/* Usage: compare RELEASED TODAY
 * Names the first place where today's transcript breaks with the release's. */
#include "tests/compatibility/json_promise.h"

#include <ctype.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_TRANSCRIPT = 1 << 20
};

static bool read_text(const char *path, char *text) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return false;
    }
    size_t size = fread(text, 1, LONGEST_TRANSCRIPT, file);
    fclose(file);
    return size > 0 && size < LONGEST_TRANSCRIPT;
}

static json_t *take_json(const char **text) {
    json_error_t error;
    json_t *document = json_loads(*text, JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES, &error);
    *text += error.position;
    return document;
}

static bool take_documents(const char **released, const char **today) {
    json_t *old = take_json(released), *now = take_json(today);
    const char *fault = old ? broken_key(old, now) : "the document";
    bool kept = !fault;
    if (!kept) {
        printf("Missing or changed: %s\n", fault);
    }
    json_decref(old);
    json_decref(now);
    return kept;
}

static bool starts_number(const char *text) {
    return isdigit((unsigned char)text[*text == '-']);
}

static double take_number(const char **text) {
    char *end;
    double number = strtod(*text, &end);
    *text = end;
    return number;
}

/* Numbers may differ a little, since a layout's clearance is not promised. */
static bool take_lines(const char **released, const char **today) {
    while (**released) {
        if (starts_number(*released) && starts_number(*today)) {
            if (!(fabs(take_number(released) - take_number(today)) <= 1e-3)) {
                return false;
            }
        } else if (**released != **today) {
            return false;
        } else {
            ++*today;
            if (*(*released)++ == '\n') {
                break;
            }
        }
    }
    return true;
}

static void print_until(const char *label, const char *text, const char *end) {
    const char *stop = strstr(text, end);
    printf("%s%.*s\n", label, (int)(stop ? (size_t)(stop - text) : strlen(text)), text);
}

int main(int count, char **words) {
    static char texts[2][LONGEST_TRANSCRIPT];
    if (count != 3 || !read_text(words[1], texts[0]) || !read_text(words[2], texts[1])) {
        fputs("usage: compare RELEASED TODAY, two files of under 1 MiB and not empty\n", stderr);
        return 2;
    }
    const char *released = texts[0], *today = texts[1], *command = released;
    while (*released) {
        const char *was = released, *is = today;
        command = *was == '$' ? was : command;
        bool is_json = *was == '{';
        if (!(is_json ? take_documents : take_lines)(&released, &today)) {
            print_until("", command, "\n");
            print_until("The release: ", was, is_json ? "\n? " : "\n");
            print_until("Today:       ", is, is_json ? "\n? " : "\n");
            return 1;
        }
    }
    return 0;
}
