/* docs/command.md lists the keys. */
#include "report/relate/pair.h"
#include "support/json_writer.h"

static void put_vector(json_writer *json, const char *key, ov2_vec2 vector) {
    put_json_vector(json, key, (const double[]){vector.x, vector.y}, 2, 0);
}

static void put_answer(json_writer *json, const pair_answer *answer) {
    put_json_text(json, "relation", ov2_relation_name(answer->relation));
    switch (answer->measure) {
    case MEASURE_DISTANCE:
        put_json_number(json, "distance", answer->distance.length, 0);
        open_json_object(json, "closest");
        put_vector(json, "a", answer->distance.on_a);
        put_vector(json, "b", answer->distance.on_b);
        close_json_object(json);
        break;
    case MEASURE_PENETRATION:
        open_json_object(json, "penetration");
        put_json_number(json, "depth", answer->penetration.depth, 0);
        put_vector(json, "direction", answer->penetration.direction);
        put_vector(json, "move", answer->penetration.move);
        close_json_object(json);
        break;
    case MEASURE_NONE:
        put_json_text(json, "unmeasured", "the coordinates are too large or too small to measure");
        break;
    }
}

static json_writer begin_document(output *out) {
    json_writer json = {.out = out};
    open_json_object(&json, NULL);
    put_json_whole(&json, "schema_version", 1);
    return json;
}

static void end_document(json_writer *json) {
    close_json_object(json);
    out_char(json->out, '\n');
}

void print_pair_json(output *out, const pair_answer *answer) {
    json_writer json = begin_document(out);
    put_answer(&json, answer);
    end_document(&json);
}

void print_pairs_json(output *out, const pair_answer *answers, size_t count) {
    json_writer json = begin_document(out);
    open_json_array(&json, "pairs");
    for (size_t i = 0; i < count; i++) {
        put_json_gap(&json, "\n  ");
        open_json_object(&json, NULL);
        put_json_whole(&json, "line", answers[i].line);
        put_answer(&json, &answers[i]);
        close_json_object(&json);
    }
    close_json_array(&json);
    end_document(&json);
}
