/* A record is `Key: value, value {`, its children and `}`, or just `Key: value, value`. The values
 * may take any number of lines. A semicolon starts a comment. */
#include "formats/fbx/text.h"

#include "support/ascii.h"
#include "support/number.h"

#include <math.h>

enum {
    MOST_QUOTED = 30, /* bytes of a bad word, in a message */
    BYTES_BETWEEN_REPORTS = 1 << 16
};

static inline bool is_separator(char c) {
    return (uint8_t)c <= ' ' || c == ',';
}

static inline bool ends_word(char c) {
    return is_separator(c) || c == ';' || c == '"' || c == '{' || c == '}';
}

static inline const char *skip_to_value(const char *at, const char *end) {
    while (at < end && (is_separator(*at) || *at == ';')) {
        at += *at == ';' ? strcspn(at, "\r\n") : 1;
    }
    return at < end ? at : end;
}

static int quoted_length(const char *word) {
    int length = 0;
    while (length < MOST_QUOTED && word[length] && (length == 0 || !ends_word(word[length]))) {
        length++;
    }
    return length;
}

/* What lies between two marks is the last record's values. After a brace there may be none. */
static bool end_values(fbx_document *doc, bool has_key, const char *start, const char *end) {
    if (has_key) {
        fbx_root(doc)[doc->records.count - 1].values_end = end;
        return true;
    }
    const char *word = skip_to_value(start, end);
    return word == end ||
           (doc->records.count == 1 ? fbx_fail(doc, word, "this is not an FBX file")
                                    : fbx_fail(doc, word, "expected a key and a colon, not %.*s",
                                               quoted_length(word), word));
}

static bool fail_unclosed(fbx_document *doc, uint32_t open) {
    const fbx_record *record = fbx_root(doc) + open;
    return fbx_fail(doc, record->key, "%.*s has no closing brace; the file may be cut short",
                    FBX_KEY(record));
}

/* Only the marks are looked at, so the numbers of an array pass at the speed of strcspn. */
bool fbx_parse_text(fbx_document *doc) {
    const char *start = doc->file.bytes;
    uint32_t open = 0;
    bool has_key = false;
    for (const char *at = start; !doc->failed; at++) {
        at += strcspn(at, "\";:{}");
        if (*at == ';') {
            at += strcspn(at, "\r\n") - 1;
            continue;
        }
        if (*at == '"') {
            const char *quote = at;
            if (!(at = strchr(quote + 1, '"'))) {
                return end_values(doc, has_key, start, quote) &&
                       fbx_fail(doc, quote, "a string has no closing quotation mark");
            }
            continue;
        }
        const char *key = at;
        while (*at == ':' && key > start && !ends_word(key[-1])) {
            key--;
        }
        if (!end_values(doc, has_key, start, key)) {
            return false;
        }
        if (*at == '\0') {
            return open == 0 || fail_unclosed(doc, open);
        }
        if (*at == ':') {
            fbx_add_record(doc, (fbx_record){key, at + 1, at + 1, (uint32_t)(at - key), 0});
        } else if (*at == '{' && has_key) {
            fbx_enter_record(doc, &open);
        } else if (*at == '}' && open != 0) {
            fbx_leave_record(doc, &open);
        } else {
            fbx_fail(doc, at, "this %c belongs to no key", *at);
        }
        has_key = *at == ':';
        start = at + 1;
    }
    return false;
}

/* C libraries write "nan", "-nan(ind)" and "inf", and Microsoft's older ones "1.#QNAN". */
static bool is_non_number(const char *word) {
    word += *word == '-' || *word == '+';
    return ascii_same_start(word, "nan", 3) || ascii_same_start(word, "inf", 3) ||
           strncmp(word, "1.#", 3) == 0;
}

/* The end of a word that is a number, or else NULL. */
static inline const char *parse_number(const char *word, double *number) {
    const char *end = number_parse(word, number);
    if (end && ends_word(*end)) {
        return end;
    }
    if (!is_non_number(word)) {
        return NULL;
    }
    *number = NAN;
    for (end = word; !ends_word(*end);) {
        end++;
    }
    return end;
}

static uint64_t parse_id(const char *word) {
    uint64_t id = 0;
    for (const char *at = word + (*word == '-'); *at >= '0' && *at <= '9'; at++) {
        id = id * 10 + (uint64_t)(*at - '0');
    }
    return *word == '-' ? 0 - id : id;
}

fbx_value fbx_next_text_value(fbx_cursor *cursor) {
    const char *at = cursor->at = skip_to_value(cursor->at, cursor->end);
    if (at == cursor->end) {
        return (fbx_value){0};
    }
    fbx_value value = {.kind = FBX_TEXT, .bytes = at};
    if (*at == '"') {
        value.length = strcspn(++value.bytes, "\"");
        cursor->at = value.bytes + value.length + 1;
        return value;
    }
    if (parse_number(at, &value.number)) {
        value.kind = FBX_NUMBER;
        value.id = parse_id(at);
    }
    while (!ends_word(at[value.length])) {
        value.length++;
    }
    cursor->at += value.length;
    return value;
}

void fbx_decode_quotes(char *text) {
    char *out = text;
    while (*text) {
        bool is_quote = *text == '&' && strncmp(text, FBX_QUOTE, strlen(FBX_QUOTE)) == 0;
        *out++ = *(is_quote ? "\"" : text);
        text += is_quote ? strlen(FBX_QUOTE) : 1;
    }
    *out = '\0';
}

/* No fewer than there are. */
static size_t count_words(fbx_cursor values) {
    size_t count = 1;
    for (const char *at = values.at; values.end - at > 1; at++) {
        count += is_separator(at[0]) > is_separator(at[1]);
    }
    return count;
}

/* Only the count shows a line that was lost, or numbers with decimal commas. It is not held against
 * normals, colours or materials, whose length is checked against the faces. */
static bool check_count(fbx_document *doc, const fbx_record *record, const char *star,
                        size_t count) {
    double stated;
    if (doc->is_forgiving || !parse_number(star + 1, &stated) || stated == (double)count) {
        return true;
    }
    return fbx_fail(doc, record->key, "%.*s should have %.*s numbers, and has %zu%s",
                    FBX_KEY(record), quoted_length(star + 1), star + 1, count,
                    (double)count > stated ? "; a decimal comma would cause that" : "");
}

/* From version 7 on, an array is `Key: *count { a: numbers }`. */
bool fbx_read_text_array(fbx_document *doc, pool *memory, const fbx_record *record,
                         fbx_array *array) {
    fbx_cursor values = fbx_values_of(doc, record);
    const char *first = values.at ? skip_to_value(values.at, values.end) : "";
    bool has_count = *first == '*';
    if (has_count) {
        values = fbx_values_of(doc, fbx_find(doc, record, "a"));
    }
    if (!values.at) {
        return has_count && check_count(doc, record, first, 0);
    }
    if (!fbx_reserve_array(doc, memory, record, count_words(values), array)) {
        return false;
    }
    const char *reported = values.at;
    for (const char *at = values.at; (at = skip_to_value(at, values.end)) < values.end;) {
        double number;
        const char *end = parse_number(at, &number);
        if (!end || !fbx_append_number(array, number)) {
            return fbx_fail(doc, at, "%.*s: %.*s is not a %s", FBX_KEY(record), quoted_length(at),
                            at, end ? "whole number of 32 bits" : "number");
        }
        at = end;
        if (at - reported > BYTES_BETWEEN_REPORTS) {
            if (!fbx_advance(doc, (uint64_t)(at - reported))) {
                return false;
            }
            reported = at;
        }
    }
    return (!has_count || check_count(doc, record, first, array->count)) &&
           fbx_advance(doc, (uint64_t)(values.end - reported));
}
