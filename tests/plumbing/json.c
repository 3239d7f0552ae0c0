/* Our reader and writer of JSON, beside jansson. */
#include "support/json_reader.h"
#include "support/json_writer.h"
#include "tests/support/random.h"
#include "tests/support/unit.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static void assert_same(const json_value *ours, json_t *theirs) {
    static const json_type types[] = {JSON_NULL,   JSON_FALSE, JSON_TRUE,  JSON_REAL,
                                      JSON_STRING, JSON_ARRAY, JSON_OBJECT};
    assert_int_equal(types[ours->kind], json_typeof(theirs));
    assert_near(value_number(ours), json_number_value(theirs), 0);
    if (json_is_string(theirs)) {
        assert_string_equal(value_text(ours), json_string_value(theirs));
    }
    assert_int_equal(value_length(ours), json_array_size(theirs));
    for (size_t i = 0; i < value_length(ours); i++) {
        assert_same(value_item(ours, i), json_array_get(theirs, i));
    }
    assert_int_equal(value_key_count(ours), json_object_size(theirs));
    size_t number = 0;
    const char *key;
    json_t *member;
    json_object_foreach(theirs, key, member) {
        assert_string_equal(value_key(ours, number++), key);
        assert_same(value_member(ours, key), member);
    }
    assert_null(value_member(ours, "absent"));
}

static void write_value(json_writer *json, const char *key, const json_value *value) {
    if (value->kind == VALUE_ARRAY || value->kind == VALUE_OBJECT) {
        bool is_array = value->kind == VALUE_ARRAY;
        (is_array ? open_json_array : open_json_object)(json, key);
        for (size_t i = 0; i < value->count; i++) {
            write_value(json, value_key(value, i),
                        is_array ? &value->items[i] : &value->members[i].value);
        }
        (is_array ? close_json_array : close_json_object)(json);
    } else if (value->kind == VALUE_NUMBER) {
        put_json_number(json, key, value->number, 0);
    } else if (value->kind == VALUE_TRUE || value->kind == VALUE_FALSE) {
        put_json_flag(json, key, value->kind == VALUE_TRUE);
    } else {
        put_json_text(json, key, value_text(value));
    }
}

static json_t *read_by_jansson(const char *text, repeated_keys rule) {
    return json_loads(text,
                      JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL |
                          (rule == REFUSE_REPEATED_KEYS ? JSON_REJECT_DUPLICATES : 0),
                      NULL);
}

/* Returns whether it is JSON. */
static bool compare_readers(const char *text, repeated_keys rule) {
    pool *memory = pool_create();
    text_place place;
    read_error error;
    const json_value *ours = json_parse(text, rule, NULL, memory, &place, &error);
    json_t *theirs = read_by_jansson(text, rule);
    if (!ours != !theirs) {
        fail_msg("only %s reads %s", ours ? "ours" : "jansson", text);
    }
    if (ours) {
        assert_same(ours, theirs);
        output written = {0};
        write_value(&(json_writer){&written, .compact = strlen(text) % 2}, NULL, ours);
        json_t *again = read_by_jansson(out_gathered(&written), REFUSE_REPEATED_KEYS);
        assert_true(json_equal(again, theirs));
        json_decref(again);
        free(written.held.items);
    }
    json_decref(theirs);
    pool_free(memory);
    return ours;
}

static void draw_value(rng *random, int depth, output *out) {
    static const char *const leaves[] = {"null",
                                         "true",
                                         "false",
                                         "0",
                                         "-0.5",
                                         "12e3",
                                         "1E-2",
                                         "0.1e+1",
                                         "1e-999",
                                         "\"\"",
                                         "\"é\\n\"",
                                         "\"\\/\\\\\\\"\\u00e9\"",
                                         "123456789012345678901234567890"};
    int kind = depth > 0 ? random_int(random, 0, 2) : 0;
    if (kind == 0) {
        out_text(out, leaves[random_int(random, 0, (int)COUNT_OF(leaves) - 1)]);
        return;
    }
    out_text(out, kind == 1 ? "[" : "{\n");
    for (int left = random_int(random, 0, 5); left > 0; left--) {
        if (kind == 2) {
            out_format(out, "\"%c\" :", random_int(random, 'a', 'h'));
        }
        draw_value(random, depth - 1, out);
        out_text(out, left > 1 ? ", " : "");
    }
    out_text(out, kind == 1 ? "\t]" : "}");
}

/* A third of the texts are whole. The rest have an ASCII character changed, or dropped. */
TEST(reads_and_refuses_what_jansson_does) {
    static const char signs[] = "{}[],:\"\\ \n-+.01eEtn";
    rng random = {1};
    int valid = 0;
    for (int round = 0; round < 30000; round++) {
        output out = {0};
        draw_value(&random, 3, &out);
        char *text = out_gathered(&out), *at = text + random_int(&random, 0, (int)strlen(text) - 1);
        bool may_change = (uint8_t)*at < 0x80;
        if (may_change && round % 3 == 1) {
            *at = signs[random_int(&random, 0, (int)strlen(signs) - 1)];
        } else if (may_change && round % 3 == 2) {
            memmove(at, at + 1, strlen(at));
        }
        valid += compare_readers(text, round % 2 ? LAST_KEY_WINS : REFUSE_REPEATED_KEYS);
        free(text);
    }
    assert_in_range(valid, 8000, 22000);
    const char *const invalid[] = {"",    "[1 2]", "[1,,2]",  "[1.2.3]", "{\"a\"}",  "[1,]", "01",
                                   "+1",  ".5",    "5.",      "1e",      "1e999",    "nan",  "tru",
                                   "1 1", "\"a",   "\"\\x\"", "\"\t\"",  "\"\\u12\""};
    for (size_t i = 0; i < COUNT_OF(invalid); i++) {
        assert_false(compare_readers(invalid[i], LAST_KEY_WINS));
    }
    assert_true(compare_readers("\"\\ud83c\\udfb2\"", LAST_KEY_WINS));
}

TEST(takes_text_that_no_c_string_of_utf8_could_hold) {
    pool *memory = pool_create();
    text_place place;
    read_error error;
    const json_value *value = json_parse("\"\xe9\xe9 \\u0000 \\ud83c \\udfb2\"", LAST_KEY_WINS,
                                         NULL, memory, &place, &error);
    assert_string_equal(value_text(value), "éé \xef\xbf\xbd \xef\xbf\xbd \xef\xbf\xbd");
    pool_free(memory);
}

TEST(a_failure_gives_its_place_in_characters) {
    pool *memory = pool_create();
    text_place place;
    read_error error;
    assert_null(json_parse("{\r\n\"é\": [1 2]}", LAST_KEY_WINS, NULL, memory, &place, &error));
    assert_true(place.line == 2 && place.column == 9);
    assert_string_equal(error.message, "expected a comma or ], not 2]}");
    pool_free(memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_and_refuses_what_jansson_does),
        cmocka_unit_test(takes_text_that_no_c_string_of_utf8_could_hold),
        cmocka_unit_test(a_failure_gives_its_place_in_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
