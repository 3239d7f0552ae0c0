/* overlap2d separate. */
#include "cli/arguments.h"
#include "cli/streams.h"
#include "platform/program.h"
#include "report/separate/separation.h"
#include "support/escape.h"
#include "support/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char summary[] =
    "Usage: overlap2d separate IN.csv [-o OUT.csv] [options]\n"
    "\n"
    "Moves the shapes of a table as little as it can, so that none overlaps another, and gives\n"
    "back the same table with new x and y. - is standard input. The columns, by name:\n"
    "  x, y             the centre\n"
    "  width, height    a box; or\n"
    "  shape            any shape of overlap2d relate that has area, relative to x, y\n"
    "  angle            optional: degrees counter-clockwise about x, y\n"
    "  pinned           optional: 1 or TRUE never moves\n"
    "  weight           optional: a heavier shape moves less, and is given up later\n"
    "The exit status is 1 if a shape has no room, or the steps run out.\n";

static const char examples[] =
    "  overlap2d separate labels.csv -o tidy.csv --svg tidy.svg\n"
    "  overlap2d separate labels.csv --gap 4 --bounds 0,0,640,400\n"
    "  overlap2d separate labels.csv --axis +y --keep-order --reach 60\n"
    "  overlap2d separate labels.csv --axis y --steps 30 --max-step 1.1\n";

static const choice axis_choices[] = {{"x", OV2_X_ONLY},
                                      {"y", OV2_Y_ONLY},
                                      {"+x", OV2_PLUS_X},
                                      {"-x", OV2_MINUS_X},
                                      {"+y", OV2_PLUS_Y},
                                      {"-y", OV2_MINUS_Y},
                                      {0}};
static const choice mark_choices[] = {{"point", '.'}, {"comma", ','}, {0}};

typedef struct request {
    const char *input, *table, *picture, *bounds;
    double gap, axes, steps, max_step, decimal_mark, reach;
    bool keep_order;
} request;

static bool parse_bounds(const char *text, ov2_push_options *options) {
    double *values[] = {&options->low.x, &options->low.y, &options->high.x, &options->high.y};
    for (int i = 0; i < 4; i++) {
        text = number_parse(text + strspn(text, " "), values[i]);
        if (!text || !isfinite(*values[i]) || *text++ != (i < 3 ? ',' : '\0')) {
            return false;
        }
    }
    return options->low.x < options->high.x && options->low.y < options->high.y;
}

static const char *usage_mistake(const request *asked, int files) {
    if (files != 1) {
        return "separate takes one CSV file, or - for standard input";
    }
    if (asked->max_step > 0 && asked->steps == 0) {
        return "--max-step needs --steps";
    }
    if (asked->keep_order && asked->axes == OV2_BOTH_AXES) {
        return "--keep-order needs --axis";
    }
    if (!asked->picture) {
        return NULL;
    }
    if (is_standard_output(asked->picture) && is_standard_output(asked->table)) {
        return "the table and --svg cannot both go to standard output; add -o OUT.csv";
    }
    bool to_file = strcmp(asked->picture, "-") != 0;
    if (to_file && (is_same_file(asked->picture, asked->table) ||
                    is_same_file(asked->picture, asked->input))) {
        return "--svg would overwrite the table; give the picture a file of its own";
    }
    return NULL;
}

static bool set_options(const request *asked, ov2_push_options *options) {
    ov2_push_defaults(options, sizeof *options);
    options->gap = asked->gap;
    options->axes = (ov2_axes)asked->axes;
    options->keep_order = asked->keep_order;
    if (asked->max_step > 0) {
        options->max_step = asked->max_step;
    }
    if (asked->bounds && !parse_bounds(asked->bounds, options)) {
        complain("--bounds takes X0,Y0,X1,Y1 with X0 < X1 and Y0 < Y1, not \"%s\"", asked->bounds);
        return false;
    }
    return true;
}

/* Text in a cell must not command the terminal, and UTF-16 would be unreadable there. */
static void show_table(output *terminal, const void *shapes) {
    output table = {0};
    layout_write(&table, shapes);
    file_data copy = {out_gathered(&table), table.held.count};
    read_error error;
    if (copy.bytes && file_decode_text(&copy, &error)) {
        put_lines_for_terminal(terminal, copy.bytes);
    } else {
        complain("cannot show the table: out of memory");
    }
    free(copy.bytes ? copy.bytes : table.held.items);
}

static void put_table(output *out, const void *shapes) {
    layout_write(out, shapes);
}

static int write_table(FILE *out, void *shapes) {
    print_to(out, stream_is_terminal(out) ? show_table : put_table, shapes);
    return 0;
}

static void write_picture(output *out, const void *job) {
    draw_separation(out, job);
}

static void put_unplaced(output *out, const void *job) {
    name_unplaced(out, job);
}

static void report_separation(const separation *job) {
    char moves[192];
    describe_moves(job, moves, sizeof moves);
    complain("%s: %s", job->source_name, moves);
    if (!job->settled) {
        complain("%s: not settled%s", job->source_name,
                 job->most_steps ? "; give more --steps or a larger --max-step" : "");
    }
    if (job->unplaced_count) {
        complain("%s: no room for %zu shape%s:", job->source_name, job->unplaced_count,
                 plural(job->unplaced_count));
        print_to(stderr, put_unplaced, job);
    }
}

static outcome run_job(const request *asked, separation *job) {
    job->source_name = source_name(asked->input);
    file_data data;
    read_error error;
    if (!read_source(asked->input, &data, &error) ||
        !layout_parse(data, (char)asked->decimal_mark, &job->shapes, &error) ||
        !separate(job, &error)) {
        complain("%s: %s", job->source_name, error.message);
        return OUTCOME_COULD_NOT;
    }
    /* The table goes last, since it may replace the input: after a failure, a rerun is the same. */
    if ((asked->picture && !save_output(asked->picture, write_picture, job)) ||
        !save_file(asked->table, write_table, &job->shapes) || flush_standard_output() != 0) {
        return OUTCOME_COULD_NOT;
    }
    report_separation(job);
    return job->settled && job->unplaced_count == 0 ? OUTCOME_FINE : OUTCOME_BAD;
}

outcome separate_command(int count, char **words) {
    request asked = {.table = "-", .reach = INFINITY};
    const option options[] = {
        {"-o", "OUT.csv", "where the table goes, which may be IN.csv (standard output)",
         .text = &asked.table},
        {"--svg", "OUT.svg", "draw the layout before and after", .text = &asked.picture},
        {"--gap", "G", "the least distance between shapes (0)", .number = &asked.gap, .most = 1e30},
        {"--bounds", "X0,Y0,X1,Y1", "keep shapes that are not pinned inside this box",
         .text = &asked.bounds},
        {"--axis", "x|y|+x|-x|+y|-y", "move along one axis only; with a sign, one way only",
         .number = &asked.axes, .choices = axis_choices},
        {"--keep-order", NULL, "with --axis, no shape passes another", .given = &asked.keep_order},
        {"--reach", "D", "the farthest that a shape moves; beyond, it has no room",
         .number = &asked.reach, .most = 1e30},
        {"--steps", "N", "nudge shapes apart up to N times, as an animation would",
         .number = &asked.steps, .least = 1, .most = 1e9, .whole = true},
        {"--max-step", "D", "the farthest that a shape moves in one step (1)",
         .number = &asked.max_step, .least = 1e-30, .most = 1e30},
        {"--decimal", "point|comma", "the table's decimal mark (found from its numbers)",
         .number = &asked.decimal_mark, .choices = mark_choices},
        {0}};
    int files;
    outcome result;
    if (!parse_arguments(&(syntax){summary, options, examples}, count, words, &files, &result)) {
        return result;
    }
    asked.input = files ? words[1] : NULL;
    const char *mistake = usage_mistake(&asked, files);
    if (mistake) {
        complain("%s", mistake);
        return OUTCOME_COULD_NOT;
    }
    if (!check_spares_models("--svg", asked.picture) ||
        (!is_same_file(asked.table, asked.input) && !check_spares_models("-o", asked.table))) {
        return OUTCOME_COULD_NOT;
    }
    separation job = {.reach = asked.reach,
                      .most_steps = (size_t)asked.steps,
                      .for_picture = asked.picture != NULL};
    result = set_options(&asked, &job.options) ? run_job(&asked, &job) : OUTCOME_COULD_NOT;
    layout_free(&job.shapes);
    free(job.fates);
    return result;
}
