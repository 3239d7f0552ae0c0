/* What separate says in words. */
#include "report/separate/separation.h"
#include "support/escape.h"

enum {
    MOST_NAMED = 20,
    NAMES_A_LINE = 4,
    LONGEST_NAME = 32
};

/* Four digits, but no exponent for a length that a layout may well have. */
static int digits_for(double length) {
    return length < 9999 ? 4 : 8;
}

void describe_moves(const separation *job, char *text, size_t size) {
    size_t count = job->shapes.count;
    char steps[48] = "";
    if (job->most_steps) {
        format_text(steps, sizeof steps, " in %zu step%s", job->steps_taken,
                    plural(job->steps_taken));
    }
    if (job->moved_count == 0) {
        format_text(text, size, "moved none of %zu shape%s", count, plural(count));
        return;
    }
    format_text(text, size, "moved %zu of %zu shape%s%s: RMS move %.*g, largest %.*g",
                job->moved_count, count, plural(count), steps, digits_for(job->rms_move),
                job->rms_move, digits_for(job->largest_move), job->largest_move);
}

static void put_item(output *out, const layout_item *item) {
    if (!*item->name) {
        out_format(out, "line %zu", item->line);
        return;
    }
    out_char(out, '"');
    put_for_terminal(out, item->name, LONGEST_NAME);
    out_format(out, "\" (line %zu)", item->line);
}

void name_unplaced(output *out, const separation *job) {
    size_t count = job->unplaced_count, named = 0;
    for (size_t i = 0; i < job->shapes.count && named < MOST_NAMED; i++) {
        if (job->fates[i].unplaced) {
            out_text(out, named == 0 ? "  " : named % NAMES_A_LINE ? ", " : ",\n  ");
            put_item(out, &job->shapes.items[i]);
            named++;
        }
    }
    if (named < count) {
        out_format(out, "\n  and %zu more; --svg shows them all", count - named);
    }
    out_char(out, '\n');
}
