/* overlap2d relate. */
#include "cli/arguments.h"
#include "cli/escape.h"
#include "formats/file.h"
#include "formats/list.h"
#include "formats/wkt.h"

#include <stdlib.h>
#include <string.h>

static const char summary[] =
    "Usage: overlap2d relate A B\n"
    "       overlap2d relate --pairs FILE\n"
    "\n"
    "Prints, exactly, how shape A stands to shape B: disjoint, touching, overlapping, contains,\n"
    "within or equal. A shape is one of\n"
    "  POINT (x y)\n"
    "  LINESTRING (x y, x y)\n"
    "  TRIANGLE ((x y, x y, x y, x y))    the first corner again at the end; or POLYGON\n";

static const char examples[] =
    "  overlap2d relate 'POINT (1 1)' 'TRIANGLE ((0 0, 4 0, 0 4, 0 0))'        within\n"
    "  overlap2d relate 'LINESTRING (0 0, 2 0)' 'LINESTRING (1 0, 1 5)'        touching\n";

static bool relate_texts(const char *a, const char *b, ov2_relation *relation, read_error *error) {
    ov2_shape shapes[2];
    for (int i = 0; i < 2; i++) {
        read_error cause;
        if (!wkt_parse(i ? b : a, &shapes[i], &cause)) {
            return read_fail(error, "shape %c: %s", 'A' + i, cause.message);
        }
    }
    ov2_status status = ov2_relate(&shapes[0], &shapes[1], relation);
    return status == OV2_OK || read_fail(error, "%s", ov2_status_text(status));
}

/* Ends the text at its first such character, and returns what followed; NULL if it has none. */
static char *split_at(char *text, const char *characters) {
    char *end = text + strcspn(text, characters);
    if (!*end) {
        return NULL;
    }
    size_t length = end[0] == '\r' && end[1] == '\n' ? 2 : 1;
    *end = 0;
    return end + length;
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

static bool relate_line(char *line, list *relations, read_error *error) {
    char *second = split_at(line, "\t");
    if (!second) {
        return read_fail(error, "expected two shapes with a tab between them");
    }
    split_at(second, "\t");
    ov2_relation *relation = list_push(relations, sizeof *relation);
    return relation ? relate_texts(unquoted(line), unquoted(second), relation, error)
                    : read_fail_memory(error);
}

static bool relate_lines(char *text, list *relations, read_error *error) {
    for (size_t number = 1; text; number++) {
        char *line = text;
        text = split_at(line, "\r\n");
        read_error cause;
        if (line[strspn(line, " \t")] && !relate_line(line, relations, &cause)) {
            return read_fail(error, "line %zu: %s", number, cause.message);
        }
    }
    return true;
}

/* Prints nothing unless every line is good. */
static outcome relate_file(const char *path) {
    bool piped = !strcmp(path, "-");
    file_data data = {0};
    list relations = {0};
    read_error error;
    bool ok = (piped ? file_read_stream(stdin, &data, &error) : file_read(path, &data, &error)) &&
              file_decode_text(&data, &error) && relate_lines(data.bytes, &relations, &error);
    if (!ok) {
        complain("%s: %s", piped ? "standard input" : path, error.message);
    }
    for (size_t i = 0; ok && i < relations.count; i++) {
        puts(ov2_relation_name(((ov2_relation *)relations.items)[i]));
    }
    free(data.bytes);
    free(relations.items);
    return ok ? OUTCOME_FINE : OUTCOME_COULD_NOT;
}

outcome relate_command(int count, char **words) {
    const char *pairs = NULL;
    const option options[] = {{"--pairs", "FILE",
                               "read A<tab>B from each line, and print a word for each; - is stdin",
                               .text = &pairs},
                              {0}};
    int shapes;
    outcome result;
    if (!parse_arguments(&(syntax){summary, options, examples}, count, words, &shapes, &result)) {
        return result;
    }
    if (shapes != (pairs ? 0 : 2)) {
        complain("relate takes two shapes, each in quotes, or --pairs FILE");
        return OUTCOME_COULD_NOT;
    }
    if (pairs) {
        return relate_file(pairs);
    }
    ov2_relation relation = OV2_DISJOINT;
    read_error error;
    if (!relate_texts(words[1], words[2], &relation, &error)) {
        complain("%s", error.message);
        return OUTCOME_COULD_NOT;
    }
    puts(ov2_relation_name(relation));
    return OUTCOME_FINE;
}
