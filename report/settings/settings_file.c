#include "report/settings/settings_file.h"

#include "support/json_reader.h"
#include "support/utf8.h"

#include <string.h>

enum {
    SETTINGS_VERSION = 1,
    MOST_QUOTED = 40
};

typedef struct reader {
    const char *text;
    pool *memory;
    read_error *error;
    size_t counted, line; /* the line at one offset, so that rules need not count from the start */
} reader;

static size_t line_of(reader *state, const json_member *member) {
    if (member->offset < state->counted) {
        state->counted = 0;
        state->line = 1;
    }
    state->line += file_line_of(state->text + state->counted, state->text + member->offset) - 1;
    state->counted = member->offset;
    return state->line;
}

static bool fail_at(reader *state, const json_member *member, const char *why) {
    return read_fail(state->error, "line %zu: \"%.*s\" %s", line_of(state, member),
                     UTF8_EXCERPT(member->key, MOST_QUOTED), why);
}

static bool fail_value(reader *state, const json_member *member, const json_value *value,
                       const char *wanted) {
    static const char *const others[] = {[VALUE_NULL] = "null",
                                         [VALUE_FALSE] = "false",
                                         [VALUE_TRUE] = "true",
                                         [VALUE_ARRAY] = "a list",
                                         [VALUE_OBJECT] = "an object"};
    char why[sizeof state->error->message];
    if (value->kind == VALUE_TEXT) {
        format_text(why, sizeof why, "takes %s, not the text \"%.*s\"", wanted,
                    UTF8_EXCERPT(value->text, MOST_QUOTED));
    } else if (value->kind == VALUE_NUMBER) {
        format_text(why, sizeof why, "takes %s, not %.10g", wanted, value->number);
    } else {
        format_text(why, sizeof why, "takes %s, not %s", wanted, others[value->kind]);
    }
    return fail_at(state, member, why);
}

static bool expect(reader *state, const json_member *member, value_kind kind, const char *wanted) {
    return member->value.kind == kind || fail_value(state, member, &member->value, wanted);
}

/* One value stands for a list of one. */
static size_t count_items(const json_member *member) {
    return member->value.kind == VALUE_ARRAY ? member->value.count : 1;
}

static const json_value *item_of(const json_member *member, size_t index) {
    return member->value.kind == VALUE_ARRAY ? &member->value.items[index] : &member->value;
}

/* A choice such as the 24 of depth_bits is written as a number. */
static bool read_value(reader *state, const json_member *member, const json_value *value,
                       const value_range *range, double *out) {
    char word[32];
    format_text(word, sizeof word, "%.17g", value_number(value));
    bool fits =
        value->kind == VALUE_NUMBER
            ? range_take_number(range, value->number, out) || range_take_word(range, word, out)
            : value->kind == VALUE_TEXT && range_take_word(range, value->text, out);
    return fits || fail_value(state, member, value, range_describe(range).text);
}

static bool read_kinds(reader *state, const json_member *member, uint32_t *bits) {
    choice kinds[FINDING_KIND_COUNT + 1];
    value_range range = range_of_kinds(kinds);
    for (size_t i = 0; i < count_items(member); i++) {
        double kind = 0;
        if (!read_value(state, member, item_of(member, i), &range, &kind)) {
            return false;
        }
        *bits |= 1u << (unsigned)kind;
    }
    return true;
}

static bool read_patterns(reader *state, const json_member *member, pattern_list *out) {
    const char **items = pool_allocate(state->memory, count_items(member), sizeof *items);
    if (!items) {
        return read_fail_memory(state->error);
    }
    *out = (pattern_list){items, count_items(member)};
    for (size_t i = 0; i < out->count; i++) {
        if (!(items[i] = value_text(item_of(member, i)))) {
            return fail_value(state, member, item_of(member, i), "a pattern or a list of them");
        }
    }
    return true;
}

static bool read_files(reader *state, const json_member *member, pattern_list *out) {
    bool ok = read_patterns(state, member, out);
    for (size_t i = 0; ok && i < out->count; i++) {
        ok = (*out->items[i] && !strchr(out->items[i], '\\')) ||
             fail_value(state, member, item_of(member, i), "a path with forward slashes");
    }
    return ok;
}

static bool read_uv_sets(reader *state, const json_member *member, rule *out) {
    uint32_t *sets = pool_allocate(state->memory, count_items(member), sizeof *sets);
    if (!sets) {
        return read_fail_memory(state->error);
    }
    out->uv_sets = sets;
    out->uv_set_count = count_items(member);
    for (size_t i = 0; i < out->uv_set_count; i++) {
        double set = 0;
        if (!read_value(state, member, item_of(member, i), &option_forms[OPTION_UV_SET].range,
                        &set)) {
            return false;
        }
        sets[i] = (uint32_t)set;
    }
    return true;
}

static bool fail_unknown_option(reader *state, const json_member *member) {
    char why[sizeof state->error->message] = "is not an option of a settings file, which are";
    for (int id = 0; id < OPTION_COUNT; id++) {
        size_t length = strlen(why);
        format_text(why + length, sizeof why - length, "%s %s", id ? "," : "",
                    option_forms[id].name);
    }
    return fail_at(state, member, why);
}

static bool read_option(reader *state, const json_member *member, option_values *out) {
    option_id id = find_option(member->key);
    if (id == OPTION_COUNT) {
        return fail_unknown_option(state, member);
    }
    out->given[id] = true;
    switch (option_forms[id].type) {
    case OPTION_TYPE_SWITCH:
        out->values[id] = member->value.kind == VALUE_TRUE;
        return member->value.kind == VALUE_TRUE ||
               expect(state, member, VALUE_FALSE, "true or false");
    case OPTION_TYPE_KINDS: {
        uint32_t bits = 0;
        bool ok = read_kinds(state, member, &bits);
        out->values[id] = bits;
        return ok;
    }
    case OPTION_TYPE_PATTERNS:
        return read_patterns(state, member, id == OPTION_INCLUDE ? &out->include : &out->exclude);
    case OPTION_TYPE_VALUE:
        break;
    }
    return read_value(state, member, &member->value, &option_forms[id].range, &out->values[id]);
}

static bool read_options(reader *state, const json_member *member, option_values *out) {
    bool ok = expect(state, member, VALUE_OBJECT, "an object");
    for (size_t i = 0; ok && i < member->value.count; i++) {
        ok = read_option(state, &member->value.members[i], out);
    }
    return ok;
}

static bool is_key(const json_member *member, const char *key) {
    return !strcmp(member->key, key);
}

static bool read_rule_member(reader *state, const json_member *member, rule *out) {
    if (is_key(member, "options")) {
        return read_options(state, member, &out->options);
    }
    if (is_key(member, "accept")) {
        out->accepts = true;
        return expect(state, member, VALUE_TRUE, "only true");
    }
    if (is_key(member, "why")) {
        out->note.why = value_text(&member->value);
        return expect(state, member, VALUE_TEXT, "a text");
    }
    bool ok = is_key(member, "file")       ? read_files(state, member, &out->files)
              : is_key(member, "mesh")     ? read_patterns(state, member, &out->meshes)
              : is_key(member, "material") ? read_patterns(state, member, &out->materials)
              : is_key(member, "uv_set")   ? read_uv_sets(state, member, out)
              : is_key(member, "kind")
                  ? read_kinds(state, member, &out->kinds)
                  : fail_at(state, member,
                            "is not a key of a rule, which are file, mesh, material, uv_set, "
                            "kind, accept, options and why");
    return ok && (count_items(member) > 0 || fail_at(state, member, "is an empty list"));
}

static bool read_rule(reader *state, const json_value *object, rule *out) {
    out->note.line = line_of(state, object->members);
    for (size_t i = 0; i < object->count; i++) {
        if (!read_rule_member(state, &object->members[i], out)) {
            return false;
        }
    }
    bool has_options = value_member(object, "options");
    bool picks_findings =
        out->meshes.count || out->materials.count || out->uv_set_count || out->kinds;
    const char *fault =
        out->accepts == has_options ? "needs either \"accept\": true or \"options\""
        : has_options && picks_findings
            ? "has \"options\", which hold for whole files, so \"file\" is its only condition"
        : !picks_findings && !out->files.count ? "has no condition, such as \"file\""
                                               : NULL;
    return !fault || read_fail(state->error, "line %zu: rule %zu %s", out->note.line,
                               out->note.number, fault);
}

static bool read_rules(reader *state, const json_member *member, settings_file *out) {
    if (!expect(state, member, VALUE_ARRAY, "a list")) {
        return false;
    }
    rule *rules = pool_allocate(state->memory, member->value.count, sizeof *rules);
    bool ok = rules || read_fail_memory(state->error);
    for (size_t i = 0; rules && ok && i < member->value.count; i++) {
        const json_value *object = &member->value.items[i];
        rules[i].note.number = i + 1;
        ok = value_key_count(object) > 0
                 ? read_rule(state, object, &rules[i])
                 : fail_value(state, member, object, "a list of objects with keys");
    }
    out->rules = rules;
    out->rule_count = member->value.count;
    return ok;
}

/* It comes first, since a later version may have keys that this one would call mistakes. */
static bool check_version(reader *state, const json_value *root) {
    for (size_t i = 0; i < value_key_count(root); i++) {
        const json_member *member = &root->members[i];
        if (!is_key(member, "version")) {
            continue;
        }
        if (value_number(&member->value) > SETTINGS_VERSION) {
            return fail_at(state, member, "is later than 1, and needs a newer overlap2d") ||
                   read_mark(state->error, OV2_ERROR_UNSUPPORTED, OV2_CAUSE_OTHER);
        }
        return value_number(&member->value) == SETTINGS_VERSION ||
               fail_value(state, member, &member->value, "the number 1");
    }
    return read_fail(state->error, "line 1: settings are an object that has \"version\": 1");
}

bool parse_settings(pool *memory, file_data *text, settings_file *out, read_error *error) {
    *out = (settings_file){0};
    if (!file_decode_text(text, error)) {
        return false;
    }
    text_place place;
    read_error inner;
    const json_value *root =
        json_parse(text->bytes, REFUSE_REPEATED_KEYS, NULL, memory, &place, &inner);
    if (!root) {
        return read_fail_from(error, &inner, "line %zu: %s", place.line, inner.message);
    }
    reader state = {text->bytes, memory, error, .line = 1};
    bool ok = check_version(&state, root);
    for (size_t i = 0; ok && i < root->count; i++) {
        const json_member *member = &root->members[i];
        ok =
            is_key(member, "options") ? read_options(&state, member, &out->options)
            : is_key(member, "rules")
                ? read_rules(&state, member, out)
                : is_key(member, "version") ||
                      fail_at(&state, member,
                              "is not a key of the settings, which are version, options and rules");
    }
    return ok;
}
