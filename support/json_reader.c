/* It is our own because no strict C reader is packaged for Windows and WebAssembly too. jsmn builds
 * anywhere, but even in its strict mode it takes [1 2], [1.2.3] and {"a"}. */
#include "support/json_reader.h"

#include "support/ascii.h"
#include "support/file.h"
#include "support/list.h"
#include "support/number.h"
#include "support/utf8.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_DEPTH = 2048,
    ESCAPE_SIZE = 6, /* of \uXXXX */
    MOST_QUOTED = 16,
    VALUES_BETWEEN_REPORTS = 1 << 14
};

typedef struct parser {
    const char *start, *at;
    repeated_keys rule;
    const ov2_progress *progress;
    size_t value_count;
    pool *memory;
    char *texts; /* where the next string goes, in a block with room for them all */
    list open;   /* json_member: the children so far of each array and object that is open */
    list order;  /* json_member *, for sorting an object's keys */
    read_error *error;
} parser;

static bool fail_expected(parser *state, const char *what) {
    if (!*state->at) {
        return read_fail(state->error, "expected %s, but the text ends", what);
    }
    size_t length = strcspn(state->at, "\r\n");
    return read_fail(state->error, "expected %s, not %.*s", what,
                     UTF8_EXCERPT(state->at, length < MOST_QUOTED ? length : MOST_QUOTED));
}

static char next_sign(parser *state) {
    while (*state->at == ' ' || *state->at == '\n' || *state->at == '\t' || *state->at == '\r') {
        state->at++;
    }
    return *state->at;
}

static bool take_sign(parser *state, char sign) {
    bool found = next_sign(state) == sign;
    state->at += found;
    return found;
}

/* -1 unless a \uXXXX is here. */
static int32_t escaped_unit(const char *at) {
    int32_t unit = at[0] == '\\' && at[1] == 'u' ? 0 : -1;
    for (int i = 2; unit >= 0 && i < ESCAPE_SIZE; i++) {
        unit = ascii_hex_value(at[i]) < 0 ? -1 : 16 * unit + ascii_hex_value(at[i]);
    }
    return unit;
}

static bool read_escape(parser *state) {
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = state->at[1] ? strchr(letters, state->at[1]) : NULL;
    if (letter) {
        *state->texts++ = meanings[letter - letters];
        state->at += 2;
        return true;
    }
    int32_t unit = escaped_unit(state->at);
    if (unit < 0) {
        return fail_expected(state, "an escape that JSON has");
    }
    state->at += ESCAPE_SIZE;
    int32_t low = (unit & 0xfc00) == 0xd800 ? escaped_unit(state->at) : -1;
    bool is_pair = low >= 0 && (low & 0xfc00) == 0xdc00;
    state->at += is_pair ? ESCAPE_SIZE : 0;
    uint32_t character = is_pair ? 0x10000 + (uint32_t)((unit & 0x3ff) << 10 | (low & 0x3ff))
                         : unit == 0 || (unit & 0xf800) == 0xd800 ? UTF8_REPLACEMENT
                                                                  : (uint32_t)unit;
    state->texts = utf8_encode(state->texts, character);
    return true;
}

static inline bool read_character(parser *state) {
    uint8_t byte = (uint8_t)*state->at;
    if (byte < ' ') {
        return byte ? read_fail(state->error, "a string has a line end or a control character")
                    : fail_expected(state, "a closing quote");
    }
    if (byte == '\\') {
        return read_escape(state);
    }
    size_t size = byte < 0x80 ? 0 : utf8_character_size(state->at);
    if (byte < 0x80) {
        *state->texts++ = *state->at++;
    } else if (size == 0) {
        state->texts = utf8_encode(state->texts, byte);
        state->at++;
    } else {
        memcpy(state->texts, state->at, size);
        state->texts += size;
        state->at += size;
    }
    return true;
}

/* From just after the opening quote. */
static bool read_string(parser *state, const char **out) {
    *out = state->texts;
    while (*state->at != '"') {
        if (!read_character(state)) {
            return false;
        }
    }
    state->at++;
    *state->texts++ = '\0';
    return true;
}

bool json_string_is(const char *quoted, const char *text) {
    read_error ignored;
    char character[4];
    parser state = {.at = quoted + 1, .error = &ignored};
    for (size_t size; *state.at != '"'; text += size) {
        state.texts = character;
        size = read_character(&state) ? (size_t)(state.texts - character) : 0;
        if (size == 0 || strncmp(text, character, size) != 0) {
            return false;
        }
    }
    return !*text;
}

static size_t count_digits(const char *at) {
    size_t count = 0;
    while (at[count] >= '0' && at[count] <= '9') {
        count++;
    }
    return count;
}

/* number_parse also takes +1, 01, .5 and 5., which JSON does not. */
static bool read_number(parser *state, json_value *out) {
    const char *digits = state->at + (*state->at == '-');
    size_t whole = count_digits(digits);
    if (whole == 0 || (whole > 1 && *digits == '0') ||
        (digits[whole] == '.' && count_digits(digits + whole + 1) == 0)) {
        return fail_expected(state, "a value");
    }
    out->kind = VALUE_NUMBER;
    const char *end = number_parse(state->at, &out->number);
    if (!isfinite(out->number)) {
        return fail_expected(state, "a number that a double can hold");
    }
    state->at = end;
    return true;
}

/* Members with one key stay in the order of the text. */
static int compare_members(const void *first, const void *second) {
    const json_member *a = *(json_member *const *)first, *b = *(json_member *const *)second;
    int order = strcmp(a->key, b->key);
    return order ? order : (a > b) - (a < b);
}

static bool sort_keys(parser *state, json_member *members, size_t count) {
    if (!list_reserve(&state->order, count, sizeof(json_member *))) {
        return read_fail_memory(state->error);
    }
    json_member **order = state->order.items;
    for (size_t i = 0; i < count; i++) {
        order[i] = &members[i];
    }
    qsort(order, count, sizeof(json_member *), compare_members);
    for (size_t i = 0; i < count; i++) {
        members[i].sorted = (uint32_t)(order[i] - members);
    }
    return true;
}

/* A repeated key keeps its first place, and takes its last value. */
static bool index_members(parser *state, json_member *members, uint32_t *count) {
    if (!sort_keys(state, members, *count)) {
        return false;
    }
    json_member *first = &members[members[0].sorted];
    for (size_t i = 1; i < *count; i++) {
        json_member *next = &members[members[i].sorted];
        if (strcmp(next->key, first->key) != 0) {
            first = next;
        } else if (state->rule == REFUSE_REPEATED_KEYS) {
            return read_fail(state->error, "duplicate key \"%.*s\"",
                             UTF8_EXCERPT(next->key, MOST_QUOTED));
        } else {
            first->value = next->value;
            next->key = NULL;
        }
    }
    uint32_t all = *count;
    *count = 0;
    for (size_t i = 0; i < all; i++) {
        members[*count] = members[i];
        *count += members[i].key != NULL;
    }
    return *count == all || sort_keys(state, members, *count);
}

/* Moves the last of the open children into the pool. */
static bool close_children(parser *state, size_t count, json_value *out) {
    bool is_object = out->kind == VALUE_OBJECT;
    state->open.count -= count;
    const json_member *children = (json_member *)state->open.items + state->open.count;
    void *kept = count < UINT32_MAX ? pool_allocate(state->memory, count,
                                                    is_object ? sizeof *children : sizeof *out)
                                    : NULL;
    if (!kept) {
        return read_fail_memory(state->error);
    }
    out->count = (uint32_t)count;
    if (is_object) {
        out->members = memcpy(kept, children, count * sizeof *children);
        return index_members(state, kept, &out->count);
    }
    for (size_t i = 0; i < count; i++) {
        ((json_value *)kept)[i] = children[i].value;
    }
    out->items = kept;
    return true;
}

static bool read_value(parser *state, int depth, json_value *out);

static bool read_key(parser *state, const char **key) {
    return (take_sign(state, '"') || fail_expected(state, "a key in quotes")) &&
           read_string(state, key) && (take_sign(state, ':') || fail_expected(state, "a colon"));
}

static bool read_children(parser *state, int depth, json_value *out) {
    if (depth == MOST_DEPTH) {
        return read_fail(state->error, "maximum parsing depth reached");
    }
    bool is_object = *state->at++ == '{';
    char closer = is_object ? '}' : ']';
    out->kind = is_object ? VALUE_OBJECT : VALUE_ARRAY;
    if (take_sign(state, closer)) {
        return true;
    }
    size_t before = state->open.count;
    do {
        next_sign(state);
        json_member child = {.offset = (uint32_t)(state->at - state->start)};
        if ((is_object && !read_key(state, &child.key)) ||
            !read_value(state, depth + 1, &child.value)) {
            return false;
        }
        json_member *place = list_push(&state->open, sizeof child);
        if (!place) {
            return read_fail_memory(state->error);
        }
        *place = child;
    } while (take_sign(state, ','));
    return (take_sign(state, closer) ||
            fail_expected(state, is_object ? "a comma or }" : "a comma or ]")) &&
           close_children(state, state->open.count - before, out);
}

static bool read_value(parser *state, int depth, json_value *out) {
    static const char *const words[] = {
        [VALUE_NULL] = "null", [VALUE_FALSE] = "false", [VALUE_TRUE] = "true"};
    if (++state->value_count % VALUES_BETWEEN_REPORTS == 0 &&
        !file_report_progress(state->progress, 0, state->error)) {
        return false;
    }
    char sign = next_sign(state);
    if (sign == '{' || sign == '[') {
        return read_children(state, depth, out);
    }
    if (take_sign(state, '"')) {
        out->kind = VALUE_TEXT;
        return read_string(state, &out->text);
    }
    for (int kind = VALUE_NULL; kind <= VALUE_TRUE; kind++) {
        if (sign == words[kind][0] && !strncmp(state->at, words[kind], strlen(words[kind]))) {
            out->kind = (value_kind)kind;
            state->at += strlen(words[kind]);
            return true;
        }
    }
    return read_number(state, out);
}

/* The end of the text is told as the place of its last character. */
static text_place place_of(const char *text, const char *at) {
    text_place place = {file_line_of(text, at), *at != '\0'};
    while (at > text && !file_ends_line(--at)) {
        place.column += ((uint8_t)*at & 0xc0) != 0x80;
    }
    return place;
}

const json_value *json_parse(const char *text, repeated_keys rule, const ov2_progress *progress,
                             pool *memory, text_place *place, read_error *error) {
    /* Latin-1 doubles in size. Pages that are never touched cost nothing. */
    parser state = {
        text,          text, rule, progress, 0, memory, pool_allocate(memory, strlen(text), 2),
        .error = error};
    json_value *root = pool_allocate(memory, 1, sizeof *root);
    bool read = root && state.texts
                    ? read_value(&state, 0, root) &&
                          (!next_sign(&state) || fail_expected(&state, "the end of the text"))
                    : read_fail_memory(error);
    free(state.open.items);
    free(state.order.items);
    if (!read) {
        *place = place_of(text, state.at);
    }
    return read ? root : NULL;
}

const json_value *value_member(const json_value *object, const char *key) {
    for (size_t low = 0, high = value_key_count(object); low < high;) {
        size_t middle = low + (high - low) / 2;
        const json_member *member = &object->members[object->members[middle].sorted];
        int order = strcmp(member->key, key);
        if (order == 0) {
            return &member->value;
        }
        low = order < 0 ? middle + 1 : low;
        high = order < 0 ? high : middle;
    }
    return NULL;
}
