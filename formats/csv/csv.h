/* Tables as spreadsheets save them. The file's bytes are kept, so that a few cells can be changed
 * and all else written back as it was. */
#ifndef FORMATS_CSV_CSV_H
#define FORMATS_CSV_CSV_H

#include "support/file.h"
#include "support/output.h"
#include "support/pool.h"

#include <stdint.h>

#define CSV_ABSENT SIZE_MAX

typedef struct csv_cell {
    const char *text;  /* with no quotes or spaces around it, and "" made one quote */
    size_t start, end; /* of that text, in the table's decoded text */
    bool quoted;
} csv_cell;

typedef struct csv_row {
    size_t line; /* on which it starts, from 1 */
    const csv_cell *cells;
    size_t cell_count;
} csv_row;

typedef struct csv_table {
    char separator;
    csv_row header;
    const csv_row *rows; /* none is blank, and each has a cell for every column with a name */
    size_t row_count;
    file_data source, decoded;
    pool *memory;
} csv_table;

/* Takes over the data. The header is the first row with both the columns named, and that row shows
 * the separator. The caller frees the table either way. */
bool csv_parse(file_data data, const char *const key_columns[2], csv_table *table,
               read_error *error);

void csv_free(csv_table *table);

/* The first column from `from` on that has this name, in any case; or CSV_ABSENT. */
size_t csv_find_column(const csv_row *header, const char *name, size_t from);

/* Writes the source again, in its own encoding. Start from {out, table}. */
typedef struct csv_writer {
    output *out;
    const csv_table *table;
    size_t decoded_done, source_done;
} csv_writer;

/* Cells must come in the order of the file. The text is ASCII, with no quote or line break. */
void csv_replace(csv_writer *writer, const csv_cell *cell, const char *text);
void csv_finish(csv_writer *writer);

#endif
