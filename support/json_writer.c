#include "support/json_writer.h"

#include "support/escape.h"
#include "support/number.h"

static void begin_value(json_writer *json, const char *key) {
    bool is_spaced = json->needs_comma && !json->compact;
    out_text(json->out, json->needs_comma ? "," : "");
    out_text(json->out, json->gap ? json->gap : is_spaced ? " " : "");
    if (key) {
        put_as_json_string(json->out, key);
        out_text(json->out, json->compact ? ":" : ": ");
    }
    json->gap = NULL;
    json->needs_comma = true;
}

void put_json_gap(json_writer *json, const char *gap) {
    json->gap = gap;
}

static void put_bracket(json_writer *json, char bracket) {
    out_char(json->out, bracket);
    json->needs_comma = bracket == '}' || bracket == ']';
}

void open_json_object(json_writer *json, const char *key) {
    begin_value(json, key);
    put_bracket(json, '{');
}

void close_json_object(json_writer *json) {
    put_bracket(json, '}');
}

void open_json_array(json_writer *json, const char *key) {
    begin_value(json, key);
    put_bracket(json, '[');
}

void close_json_array(json_writer *json) {
    put_bracket(json, ']');
}

void put_json_null(json_writer *json, const char *key) {
    begin_value(json, key);
    out_text(json->out, "null");
}

void put_json_flag(json_writer *json, const char *key, bool flag) {
    begin_value(json, key);
    out_text(json->out, flag ? "true" : "false");
}

void put_json_whole(json_writer *json, const char *key, uint64_t whole) {
    begin_value(json, key);
    out_format(json->out, "%llu", (unsigned long long)whole);
}

void put_json_text(json_writer *json, const char *key, const char *text) {
    if (!text) {
        put_json_null(json, key);
        return;
    }
    begin_value(json, key);
    put_as_json_string(json->out, text);
}

void put_json_number(json_writer *json, const char *key, double number, int digits) {
    begin_value(json, key);
    if (digits > 0) {
        out_format(json->out, "%.*g", digits, number);
    } else {
        out_text(json->out, number_format(number).text);
    }
}

void put_json_vector(json_writer *json, const char *key, const double *numbers, size_t count,
                     int digits) {
    open_json_array(json, key);
    for (size_t i = 0; i < count; i++) {
        put_json_gap(json, i ? " " : "");
        put_json_number(json, NULL, numbers[i] + 0.0, digits);
    }
    close_json_array(json);
}
