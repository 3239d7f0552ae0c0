#include "formats/csv/layout.h"

#include "formats/csv/local_number.h"
#include "support/ascii.h"
#include "support/utf8.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_QUOTED = 40
};

/* The numbers come first. */
typedef enum column {
    COLUMN_X,
    COLUMN_Y,
    COLUMN_WIDTH,
    COLUMN_HEIGHT,
    COLUMN_ANGLE,
    COLUMN_WEIGHT,
    COLUMN_PINNED,
    COLUMN_SHAPE,
    COLUMN_COUNT
} column;

static const char *const column_names[COLUMN_COUNT] = {"x",     "y",      "width",  "height",
                                                       "angle", "weight", "pinned", "shape"};

typedef struct reader {
    const csv_table *table;
    const csv_row *row;
    size_t columns[COLUMN_COUNT], name_column;
    char mark;
    bool mark_given, mark_sure;
    size_t mark_line; /* of the number that shows the mark, or 0 */
    read_error *error;
} reader;

static const char *text_of(const reader *from, column which) {
    size_t index = from->columns[which];
    return index == CSV_ABSENT ? "" : from->row->cells[index].text;
}

static bool fail_at(const reader *from, column which, const char *cause) {
    return read_fail(from->error, "line %zu, column %s: %s", from->row->line, column_names[which],
                     cause);
}

static bool fail_value(const reader *from, column which, const char *cause) {
    read_error quoted;
    read_fail(&quoted, "\"%.*s\" %s", UTF8_EXCERPT(text_of(from, which), MOST_QUOTED), cause);
    return fail_at(from, which, quoted.message);
}

static bool find_columns(reader *from) {
    static const char *const naming_columns[] = {"id", "name", "label"};
    const csv_row *header = &from->table->header;
    for (int i = 0; i < COLUMN_COUNT; i++) {
        size_t first = from->columns[i] = csv_find_column(header, column_names[i], 0);
        size_t second =
            first == CSV_ABSENT ? first : csv_find_column(header, column_names[i], first + 1);
        if (second != CSV_ABSENT) {
            return read_fail(from->error, "line %zu: columns %zu and %zu are both called %s",
                             header->line, first + 1, second + 1, column_names[i]);
        }
    }
    from->name_column = CSV_ABSENT;
    for (int i = 0; i < 3 && from->name_column == CSV_ABSENT; i++) {
        from->name_column = csv_find_column(header, naming_columns[i], 0);
    }
    for (int i = COLUMN_WIDTH; i <= COLUMN_HEIGHT; i++) {
        if (from->columns[i] == CSV_ABSENT && from->columns[COLUMN_SHAPE] == CSV_ABSENT) {
            return read_fail(
                from->error,
                "line %zu: the header has no column %s; give width and height, or shape",
                header->line, column_names[i]);
        }
    }
    return true;
}

/* Where no number shows the mark, the separator hints at it: spreadsheets turn to semicolons where
 * the comma is taken. Only 1.234 between commas is common enough to be read on that hint. */
static void find_mark(reader *from) {
    for (size_t i = 0; i < from->table->row_count; i++) {
        from->row = &from->table->rows[i];
        for (int which = 0; which <= COLUMN_WEIGHT; which++) {
            from->mark = local_number_mark(text_of(from, (column)which));
            if (from->mark) {
                from->mark_sure = true;
                from->mark_line = from->row->line;
                return;
            }
        }
    }
    from->mark = from->table->separator == ';' ? ',' : '.';
    from->mark_sure = from->table->separator == ',';
}

static const char *mark_name(char mark) {
    return mark == '.' ? "point" : "comma";
}

static bool fail_number(const reader *from, column which) {
    const char *text = text_of(from, which);
    char own_mark = local_number_mark(text);
    if (!own_mark) {
        return *text ? fail_value(from, which, "is not a finite number")
                     : fail_at(from, which, "the cell is empty");
    }
    read_error cause;
    if (from->mark_given) {
        read_fail(&cause, "does not fit --decimal %s", mark_name(from->mark));
    } else {
        read_fail(&cause, "has a decimal %s, but line %zu has a decimal %s", mark_name(own_mark),
                  from->mark_line, mark_name(from->mark));
    }
    return fail_value(from, which, cause.message);
}

static bool read_number(const reader *from, column which, double *value) {
    const char *text = text_of(from, which);
    bool is_decimal = from->mark_sure && strchr(text, from->mark);
    if (!from->mark_given && !is_decimal && local_number_is_ambiguous(text)) {
        return fail_value(from, which,
                          "may be a decimal or thousands; say which mark is the decimal one with "
                          "--decimal point or --decimal comma");
    }
    return local_number_parse(text, from->mark, value) || fail_number(from, which);
}

static bool read_positive(const reader *from, column which, double *value) {
    return read_number(from, which, value) &&
           (*value > 0 || fail_value(from, which, "must be more than 0"));
}

/* A spreadsheet saves its truth values in its own language. */
static bool read_pinned(const reader *from, bool *pinned) {
    static const char *const words[][2] = {{"false", "true"},
                                           {"no", "yes"},
                                           {"falsch", "wahr"},
                                           {"faux", "vrai"},
                                           {"falso", "verdadero"}};
    const char *text = text_of(from, COLUMN_PINNED);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        *pinned = ascii_same(text, words[i][1]);
        if (*pinned || ascii_same(text, words[i][0])) {
            return true;
        }
    }
    double value = 0;
    bool is_number = !*text || local_number_parse(text, from->mark, &value);
    *pinned = value == 1;
    return (is_number && (value == 0 || value == 1)) ||
           fail_value(from, COLUMN_PINNED, "is not 0, 1, TRUE or FALSE");
}

static bool read_figure(const reader *from, wkt_shape *figure) {
    const char *text = text_of(from, COLUMN_SHAPE);
    if (*text) {
        read_error cause;
        return wkt_parse(text, figure, &cause) || fail_at(from, COLUMN_SHAPE, cause.message);
    }
    if (from->columns[COLUMN_WIDTH] == CSV_ABSENT || from->columns[COLUMN_HEIGHT] == CSV_ABSENT) {
        return fail_at(from, COLUMN_SHAPE, "the cell is empty");
    }
    figure->shape = ov2_box((ov2_vec2){0, 0}, 0, 0, 0);
    return read_positive(from, COLUMN_WIDTH, &figure->shape.as.box.size.x) &&
           read_positive(from, COLUMN_HEIGHT, &figure->shape.as.box.size.y);
}

static bool read_item(const reader *from, layout_item *item) {
    bool named = from->name_column != CSV_ABSENT;
    *item = (layout_item){named ? from->row->cells[from->name_column].text : "", from->row->line,
                          .weight = 1};
    bool ok = read_number(from, COLUMN_X, &item->home.x) &&
              read_number(from, COLUMN_Y, &item->home.y) && read_figure(from, &item->figure) &&
              read_pinned(from, &item->pinned) &&
              (!*text_of(from, COLUMN_ANGLE) || read_number(from, COLUMN_ANGLE, &item->degrees)) &&
              (!*text_of(from, COLUMN_WEIGHT) || read_positive(from, COLUMN_WEIGHT, &item->weight));
    item->position = item->home;
    return ok;
}

bool layout_parse(file_data data, char decimal_mark, layout *out, read_error *error) {
    *out = (layout){0};
    reader from = {&out->table, .mark = decimal_mark, .mark_given = decimal_mark != 0,
                   .error = error};
    if (!csv_parse(data, column_names, &out->table, error) || !find_columns(&from)) {
        return false;
    }
    if (!from.mark_given) {
        find_mark(&from);
    }
    out->decimal_mark = from.mark;
    out->x_column = from.columns[COLUMN_X];
    out->y_column = from.columns[COLUMN_Y];
    out->items = calloc(out->table.row_count + 1, sizeof *out->items);
    if (!out->items) {
        return read_fail_memory(error);
    }
    while (out->count < out->table.row_count) {
        from.row = &out->table.rows[out->count];
        if (!read_item(&from, &out->items[out->count++])) {
            return false;
        }
    }
    return true;
}

/* What is written must read back with no --decimal. */
static void write_change(csv_writer *writer, const layout *shapes, size_t row, bool is_x) {
    const layout_item *item = &shapes->items[row];
    double value = is_x ? item->position.x : item->position.y;
    if (value != (is_x ? item->home.x : item->home.y)) {
        bool usual = shapes->table.separator == ',' && shapes->decimal_mark == '.';
        const csv_cell *cells = shapes->table.rows[row].cells;
        csv_replace(writer, &cells[is_x ? shapes->x_column : shapes->y_column],
                    local_number_format(value, shapes->decimal_mark, !usual).text);
    }
}

void layout_write(output *out, const layout *shapes) {
    csv_writer writer = {.out = out, .table = &shapes->table};
    bool x_first = shapes->x_column < shapes->y_column;
    for (size_t row = 0; row < shapes->count; row++) {
        write_change(&writer, shapes, row, x_first);
        write_change(&writer, shapes, row, !x_first);
    }
    csv_finish(&writer);
}

void layout_free(layout *shapes) {
    for (size_t i = 0; i < shapes->count; i++) {
        wkt_free(&shapes->items[i].figure);
    }
    free(shapes->items);
    csv_free(&shapes->table);
    *shapes = (layout){0};
}
