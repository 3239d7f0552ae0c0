#include "report/relate/pair.h"

#include "support/file.h"

#include <string.h>

/* Beyond the range of the measures, the relation still stands. */
static ov2_status add_measure(const ov2_shape *a, const ov2_shape *b, pair_answer *answer) {
    bool apart = answer->relation < OV2_OVERLAPPING;
    ov2_status status = apart ? ov2_distance_of(a, b, &answer->distance)
                              : ov2_penetration_of(a, b, &answer->penetration);
    if (status == OV2_OK) {
        answer->measure = apart ? MEASURE_DISTANCE : MEASURE_PENETRATION;
    }
    return status == OV2_ERROR_LIMIT ? OV2_OK : status;
}

bool solve_pair(shape_pair *pair, bool measured, read_error *error) {
    for (int i = 0; i < 2; i++) {
        read_error cause;
        if (!wkt_parse(pair->texts[i], &pair->figures[i], &cause)) {
            return read_fail(error, "shape %c: %s", 'A' + i, cause.message);
        }
    }
    const ov2_shape *a = &pair->figures[0].shape, *b = &pair->figures[1].shape;
    ov2_status status = ov2_relate(a, b, &pair->answer.relation);
    if (status == OV2_OK && measured) {
        status = add_measure(a, b, &pair->answer);
    }
    return status == OV2_OK || read_fail(error, "%s", ov2_status_text(status));
}

void free_pair(shape_pair *pair) {
    wkt_free(&pair->figures[0]);
    wkt_free(&pair->figures[1]);
}

/* Ends the text at its first tab, and returns what followed; NULL if it has none. */
static char *split_at_tab(char *text) {
    char *tab = strchr(text, '\t');
    if (tab) {
        *tab++ = '\0';
    }
    return tab;
}

/* Spreadsheets put quotes around a cell with a comma. */
static const char *unquoted(char *cell) {
    size_t length = strlen(cell);
    if (length < 2 || cell[0] != '"' || cell[length - 1] != '"') {
        return cell;
    }
    cell[length - 1] = 0;
    return cell + 1;
}

static bool relate_line(char *line, bool measured, pair_answer *answer, read_error *error) {
    char *second = split_at_tab(line);
    if (!second) {
        return read_fail(error, "expected two shapes with a tab between them");
    }
    split_at_tab(second);
    shape_pair pair = {.texts = {unquoted(line), unquoted(second)}};
    bool ok = solve_pair(&pair, measured, error);
    *answer = pair.answer;
    free_pair(&pair);
    return ok;
}

bool relate_lines(char *text, bool measured, list *answers, read_error *error) {
    for (size_t number = 1; *text; number++) {
        char *line = file_take_line(&text);
        if (!line[strspn(line, " \t")]) {
            continue;
        }
        pair_answer *answer = list_push(answers, sizeof *answer);
        if (!answer) {
            return read_fail_memory(error);
        }
        read_error cause;
        if (!relate_line(line, measured, answer, &cause)) {
            return read_fail(error, "line %zu: %s", number, cause.message);
        }
        answer->line = number;
    }
    return true;
}
