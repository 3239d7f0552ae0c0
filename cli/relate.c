/* overlap2d relate. */
#include "cli/arguments.h"
#include "cli/streams.h"
#include "report/relate/pair.h"

#include <stdlib.h>

static const char summary[] =
    "Usage: overlap2d relate [--json] [--svg OUT.svg] A B\n"
    "       overlap2d relate [--json] --pairs FILE\n"
    "\n"
    "Prints, exactly, how shape A stands to shape B: disjoint, touching, overlapping, contains,\n"
    "within or equal. A shape is one of\n"
    "  POINT (x y)\n"
    "  LINESTRING (x y, x y)\n"
    "  TRIANGLE ((x y, x y, x y, x y))       a ring ends with its first corner again\n"
    "  POLYGON ((x y, ...), (x y, ...))      the shell, then any holes\n"
    "  BOX (cx cy width height [degrees])    degrees turn counter-clockwise, with y up\n"
    "  CIRCLE (cx cy r)\n"
    "  ELLIPSE (cx cy rx ry [degrees])\n"
    "  CAPSULE (x1 y1 x2 y2 r)               all within r of a segment\n"
    "  ROUNDEDBOX (cx cy width height r [degrees])\n";

static const char examples[] =
    "  overlap2d relate 'POINT (1 1)' 'TRIANGLE ((0 0, 4 0, 0 4, 0 0))'        within\n"
    "  overlap2d relate 'CIRCLE (0 0 2)' 'CIRCLE (3 4 3)'                      touching\n"
    "  overlap2d relate --json 'CIRCLE (0 0 1)' 'BOX (5 0 2 2)'                distance 3\n"
    "  overlap2d relate --svg pair.svg 'CIRCLE (0 0 2)' 'BOX (3 1 4 2 30)'\n";

static void put_words(output *out, const void *context) {
    const list *answers = context;
    for (size_t i = 0; i < answers->count; i++) {
        out_format(out, "%s\n", ov2_relation_name(((pair_answer *)answers->items)[i].relation));
    }
}

static void put_all_as_json(output *out, const void *context) {
    const list *answers = context;
    print_pairs_json(out, answers->items, answers->count);
}

static void put_as_json(output *out, const void *answer) {
    print_pair_json(out, answer);
}

/* Prints nothing unless every line is good. */
static bool relate_file(const char *path, bool json) {
    file_data data = {0};
    list answers = {0};
    read_error error;
    bool ok = read_source(path, &data, &error) && file_decode_text(&data, &error) &&
              relate_lines(data.bytes, json, &answers, &error);
    if (ok) {
        print_to(stdout, json ? put_all_as_json : put_words, &answers);
    } else {
        complain("%s: %s", source_name(path), error.message);
    }
    free(data.bytes);
    free(answers.items);
    return ok;
}

static void write_picture(output *out, const void *pair) {
    draw_pair(out, pair);
}

static bool relate_two(const char *a, const char *b, bool json, const char *svg) {
    shape_pair pair = {.texts = {a, b}};
    read_error error;
    bool ok = solve_pair(&pair, json || svg, &error);
    if (!ok) {
        complain("%s", error.message);
    }
    ok = ok && (!svg || save_output(svg, write_picture, &pair));
    if (ok && json) {
        print_to(stdout, put_as_json, &pair.answer);
    } else if (ok && !(svg && is_standard_output(svg))) {
        puts(ov2_relation_name(pair.answer.relation));
    }
    free_pair(&pair);
    return ok;
}

static const char *usage_mistake(int shapes, const char *pairs, bool json, const char *svg) {
    if (shapes != (pairs ? 0 : 2)) {
        return "relate takes two shapes, each in quotes, or --pairs FILE";
    }
    if (svg && pairs) {
        return "--svg draws one pair, so it cannot go with --pairs";
    }
    if (svg && json && is_standard_output(svg)) {
        return "--svg and --json cannot both go to standard output";
    }
    return NULL;
}

outcome relate_command(int count, char **words) {
    const char *pairs = NULL, *svg = NULL;
    bool json = false;
    const option options[] = {
        {"--pairs", "FILE", "read A<tab>B from each line, and print a word for each; - is stdin",
         .text = &pairs},
        {"--json", NULL, "add the distance and closest points, or the move that parts A from B",
         .given = &json},
        {"--svg", "OUT.svg", "draw the pair; - is stdout", .text = &svg},
        {0}};
    int shapes;
    outcome result;
    if (!parse_arguments(&(syntax){summary, options, examples}, count, words, &shapes, &result)) {
        return result;
    }
    const char *mistake = usage_mistake(shapes, pairs, json, svg);
    if (mistake) {
        complain("%s", mistake);
        return OUTCOME_COULD_NOT;
    }
    bool ok = check_spares_models("--svg", svg) &&
              (pairs ? relate_file(pairs, json) : relate_two(words[1], words[2], json, svg));
    return ok ? OUTCOME_FINE : OUTCOME_COULD_NOT;
}
