#include "formats/csv/csv.h"

#include "support/ascii.h"
#include "support/list.h"
#include "support/utf8.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_QUOTED = 60
};

static const char no_break_space[] = "\xc2\xa0";

typedef struct scanner {
    const char *text;
    char *copy; /* as long as the text; each cell's value is put where the cell is */
    size_t at, line;
    char separator;
    list *cells; /* of csv_cell */
} scanner;

static size_t line_break_size(const char *text) {
    return text[0] == '\r' ? 1 + (text[1] == '\n') : text[0] == '\n';
}

static void advance(scanner *scan) {
    size_t size = line_break_size(scan->text + scan->at);
    scan->line += size > 0;
    scan->at += size ? size : 1;
}

static void skip_line(scanner *scan) {
    scan->at += strcspn(scan->text + scan->at, "\r\n");
    if (scan->text[scan->at]) {
        advance(scan);
    }
}

static bool at_cell_end(const scanner *scan) {
    char next = scan->text[scan->at];
    return !next || next == scan->separator || next == '\r' || next == '\n';
}

static void skip_padding(scanner *scan) {
    while (!at_cell_end(scan) && strchr(" \t", scan->text[scan->at])) {
        scan->at++;
    }
}

static void trim(const char *text, csv_cell *cell) {
    while (cell->start < cell->end) {
        bool wide = cell->end - cell->start >= 2;
        if (strchr(" \t\r\n", text[cell->start])) {
            cell->start++;
        } else if (strchr(" \t\r\n", text[cell->end - 1])) {
            cell->end--;
        } else if (wide && !memcmp(text + cell->start, no_break_space, 2)) {
            cell->start += 2;
        } else if (wide && !memcmp(text + cell->end - 2, no_break_space, 2)) {
            cell->end -= 2;
        } else {
            break;
        }
    }
}

static void copy_value(const scanner *scan, csv_cell *cell) {
    char *out = scan->copy + cell->start;
    cell->text = out;
    for (size_t at = cell->start; at < cell->end; at++) {
        *out++ = scan->text[at];
        at += cell->quoted && scan->text[at] == '"';
    }
    *out = '\0';
}

/* Returns what is wrong, or NULL. */
static const char *scan_quoted(scanner *scan, csv_cell *cell) {
    *cell = (csv_cell){.start = ++scan->at, .quoted = true};
    for (const char *text = scan->text; text[scan->at] != '"' || text[scan->at + 1] == '"';) {
        if (!text[scan->at]) {
            return "a quote is never closed";
        }
        scan->at += text[scan->at] == '"';
        advance(scan);
    }
    cell->end = scan->at++;
    skip_padding(scan);
    return at_cell_end(scan) ? NULL
                             : "text follows the closing quote; inside quotes, write a quote twice";
}

static const char *scan_cell(scanner *scan, csv_cell *cell) {
    skip_padding(scan);
    if (scan->text[scan->at] == '"') {
        return scan_quoted(scan, cell);
    }
    *cell = (csv_cell){.start = scan->at};
    while (!at_cell_end(scan)) {
        scan->at++;
    }
    cell->end = scan->at;
    return NULL;
}

/* The row's cells are the last of the scanner's, and last until it is used again. */
static bool scan_row(scanner *scan, csv_row *row, read_error *error) {
    *row = (csv_row){.line = scan->line};
    do {
        scan->at += row->cell_count++ > 0;
        csv_cell *cell = list_push(scan->cells, sizeof *cell);
        size_t line = scan->line;
        const char *fault = cell ? scan_cell(scan, cell) : "out of memory";
        if (fault) {
            read_fail(error, "line %zu, column %zu: %s", line, row->cell_count, fault);
            return false;
        }
        trim(scan->text, cell);
        copy_value(scan, cell);
        row->cells = cell + 1 - row->cell_count;
    } while (scan->text[scan->at] == scan->separator);
    skip_line(scan);
    return true;
}

size_t csv_find_column(const csv_row *header, const char *name, size_t from) {
    for (size_t i = from; i < header->cell_count; i++) {
        if (ascii_same(header->cells[i].text, name)) {
            return i;
        }
    }
    return CSV_ABSENT;
}

/* Excel's first line, sep=; or "sep=;". Returns 0 if there is none. */
static char declared_separator(const char *text) {
    text += text[0] == '"';
    bool declared = ascii_same_start(text, "sep=", 4) && text[4] > 0 && !strchr("\"\r\n", text[4]);
    return (char)(declared ? text[4] : '\0');
}

/* Tries each line by itself, so that nothing in a title, such as a stray quote, matters. */
static bool find_header(scanner *scan, const char *const keys[2], csv_row *header,
                        read_error *error) {
    const char declared[] = {declared_separator(scan->text), '\0'};
    const char *first = scan->text + strspn(scan->text, " \t\r\n");
    size_t length = strcspn(first, "\r\n");
    read_fail(error, "no header row has the columns %s and %s; the file starts \"%.*s\"", keys[0],
              keys[1], UTF8_EXCERPT(first, length < MOST_QUOTED ? length : MOST_QUOTED));
    for (bool explained = false; scan->text[scan->at]; skip_line(scan)) {
        for (const char *separator = *declared ? declared : ",;\t|"; *separator; separator++) {
            scanner trial = *scan;
            trial.separator = *separator;
            trial.cells->count = 0;
            read_error ignored;
            if (!scan_row(&trial, header, &ignored)) {
                continue;
            }
            bool has_first = csv_find_column(header, keys[0], 0) != CSV_ABSENT;
            bool has_second = csv_find_column(header, keys[1], 0) != CSV_ABSENT;
            if (has_first && has_second) {
                *scan = trial;
                return true;
            }
            if (!explained && (has_first || has_second)) {
                explained = true;
                read_fail(error, "line %zu: the header has no column %s", scan->line,
                          keys[has_first]);
            }
        }
    }
    return *first ? false : read_fail(error, "the file is empty");
}

static size_t filled_width(const csv_row *row) {
    size_t width = row->cell_count;
    while (width > 0 && !*row->cells[width - 1].text) {
        width--;
    }
    return width;
}

/* A cell too many or too few may have shifted the others. So only a separator that ends just the
 * header, or every row but the header, is let pass. */
static bool check_width(const csv_table *table, const csv_row *row, size_t first_width,
                        read_error *error) {
    size_t width = table->header.cell_count;
    if (row->cell_count == width ||
        (row->cell_count == first_width && first_width >= filled_width(&table->header) &&
         filled_width(row) <= width)) {
        return true;
    }
    bool split = row->cell_count > width && table->separator == ',';
    return read_fail(error, "line %zu: %zu cell%s, but the header on line %zu has %zu%s", row->line,
                     row->cell_count, row->cell_count == 1 ? "" : "s", table->header.line, width,
                     split ? "; a cell with a comma in it needs quotes" : "");
}

static bool scan_rows(scanner *scan, csv_table *table, list *rows, read_error *error) {
    table->separator = scan->separator;
    while (scan->text[scan->at]) {
        csv_row *row = list_push(rows, sizeof *row);
        if (!row) {
            return read_fail_memory(error);
        }
        if (!scan_row(scan, row, error)) {
            return false;
        }
        table->header.cells = scan->cells->items;
        if (filled_width(row) == 0) {
            scan->cells->count -= row->cell_count;
            rows->count--;
        } else if (!check_width(table, row, ((csv_row *)rows->items)->cell_count, error)) {
            return false;
        }
    }
    /* The cells have stopped moving. */
    const csv_cell *next = table->header.cells + table->header.cell_count;
    csv_row *all = rows->items;
    for (size_t i = 0; i < rows->count; i++) {
        all[i].cells = next;
        next += all[i].cell_count;
    }
    table->row_count = rows->count;
    return true;
}

static bool decode(csv_table *table, read_error *error) {
    const file_data *source = &table->source;
    table->decoded = (file_data){calloc(source->size + 1, 1), source->size};
    if (!table->decoded.bytes) {
        read_fail_memory(error);
        return false;
    }
    if (!strncmp(source->bytes, "PK\3\4", 4) || !strncmp(source->bytes, "\xd0\xcf\x11\xe0", 4)) {
        return read_fail(error, "this is a workbook or an archive; save the sheet as CSV");
    }
    memcpy(table->decoded.bytes, source->bytes, source->size + 1);
    return file_decode_text(&table->decoded, error);
}

bool csv_parse(file_data data, const char *const key_columns[2], csv_table *table,
               read_error *error) {
    *table = (csv_table){.source = data, .memory = pool_create()};
    if (!decode(table, error)) {
        return false;
    }
    char *copy = table->memory ? pool_allocate(table->memory, table->decoded.size + 1, 1) : NULL;
    if (!copy) {
        return read_fail_memory(error);
    }
    list cells = {0}, rows = {0};
    scanner scan = {table->decoded.bytes, copy, .line = 1, .cells = &cells};
    bool ok = find_header(&scan, key_columns, &table->header, error) &&
              scan_rows(&scan, table, &rows, error);
    table->header.cells = cells.items;
    table->rows = rows.items;
    return ok;
}

void csv_free(csv_table *table) {
    free((void *)table->header.cells);
    free((void *)table->rows);
    free(table->source.bytes);
    free(table->decoded.bytes);
    pool_free(table->memory);
    *table = (csv_table){0};
}
