#include "support/json_patch.h"

#include "support/json_reader.h"

#include <string.h>

static const char blanks[] = " \t\r\n";

static size_t after_blanks(const char *text, size_t at) {
    return at + strspn(text + at, blanks);
}

static size_t after_string(const char *text, size_t at) {
    for (at++; text[at += strcspn(text + at, "\"\\")] == '\\';) {
        at += 2;
    }
    return at + 1;
}

static json_span value_at(const char *text, size_t start) {
    size_t at = start = after_blanks(text, start);
    if (!strchr("\"[{", text[at])) {
        return (json_span){start, at + strcspn(text + at, ",]} \t\r\n")};
    }
    size_t depth = 0;
    do {
        at += strcspn(text + at, "\"[]{}");
        depth += text[at] == '[' || text[at] == '{';
        depth -= text[at] == ']' || text[at] == '}';
        at = text[at] == '"' ? after_string(text, at) : at + 1;
    } while (depth > 0);
    return (json_span){start, at};
}

json_span json_root(const splicer *file) {
    return value_at(file->text.bytes, 0);
}

typedef struct member_spans {
    json_span key, value;
} member_spans;

/* From an object's brace, or from the end of a value in it. Zeroed if there is no more. */
static member_spans next_member(const char *text, size_t at) {
    at = after_blanks(text, at);
    if (text[at] == '}' || text[at = after_blanks(text, at + 1)] == '}') {
        return (member_spans){0};
    }
    json_span key = value_at(text, at);
    return (member_spans){key, value_at(text, after_blanks(text, key.end) + 1)};
}

static member_spans find_member(const splicer *file, json_span object, const char *key) {
    const char *text = file->text.bytes;
    member_spans found = {0};
    if (!object.end || text[object.start] != '{') {
        return found;
    }
    for (member_spans one = next_member(text, object.start); one.key.end;
         one = next_member(text, one.value.end)) {
        if (json_string_is(text + one.key.start, key)) {
            found = one;
        }
    }
    return found;
}

json_span json_find(const splicer *file, json_span object, const char *key) {
    return find_member(file, object, key).value;
}

json_span *json_items(const splicer *file, json_span array, size_t count, pool *memory) {
    json_span *items = pool_allocate(memory, count, sizeof *items);
    const char *text = file->text.bytes;
    for (size_t i = 0, at = array.start; items && array.end && i < count; i++) {
        items[i] = value_at(text, at + 1);
        at = after_blanks(text, items[i].end);
    }
    return items;
}

output *json_replace(splicer *file, json_span value) {
    return splice(file, value.start, value.end);
}

static size_t before_blanks(const char *text, size_t at) {
    while (strchr(blanks, text[at - 1])) {
        at--;
    }
    return at;
}

/* It is indented as the first child is. */
output *json_append(splicer *file, json_span array) {
    const char *text = file->text.bytes;
    size_t end = before_blanks(text, array.end - 1), inside = array.start + 1;
    output *out = splice(file, end, end);
    if (end > inside) {
        out_char(out, ',');
        out_bytes(out, text + inside, after_blanks(text, inside) - inside);
    }
    return out;
}

output *json_set(splicer *file, json_span object, const char *key) {
    json_span value = json_find(file, object, key);
    if (value.end) {
        return json_replace(file, value);
    }
    member_spans first = next_member(file->text.bytes, object.start);
    output *out = json_append(file, object);
    out_format(out, "\"%s\"%s", key, first.key.end ? "" : ":");
    out_bytes(out, file->text.bytes + first.key.end, first.value.start - first.key.end);
    return out;
}

void json_remove_member(splicer *file, json_span object, const char *key) {
    const char *text = file->text.bytes;
    member_spans found = find_member(file, object, key);
    if (!found.key.end) {
        return;
    }
    size_t sign = before_blanks(text, found.key.start) - 1;
    if (text[sign] == ',') {
        splice(file, before_blanks(text, sign), found.value.end);
    } else {
        splice(file, found.key.start, next_member(text, found.value.end).key.start);
    }
}

void json_remove_items(splicer *file, const json_span *items, const bool *removed, size_t count) {
    bool some_stay = false;
    for (size_t i = 0; i < count; i++) {
        if (removed[i] && some_stay) {
            splice(file, items[i - 1].end, items[i].end);
        } else if (removed[i]) {
            splice(file, items[i].start, items[i + 1].start);
        }
        some_stay |= !removed[i];
    }
}
