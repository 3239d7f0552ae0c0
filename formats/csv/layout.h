/* A table of shapes and their places. docs/command.md lists the columns. */
#ifndef FORMATS_CSV_LAYOUT_H
#define FORMATS_CSV_LAYOUT_H

#include "formats/csv/csv.h"
#include "formats/wkt/wkt.h"

typedef struct layout_item {
    const char *name; /* "" if it has none */
    size_t line;
    wkt_shape figure;        /* about (0, 0) */
    ov2_vec2 home, position; /* as read, and as it will be written */
    double degrees, weight;
    bool pinned;
} layout_item;

typedef struct layout {
    layout_item *items; /* one for each row of the table */
    size_t count;
    csv_table table;
    size_t x_column, y_column;
    char decimal_mark;
} layout;

/* Takes over the data. A decimal mark of 0 is found from the numbers. The caller frees the layout
 * either way. */
bool layout_parse(file_data data, char decimal_mark, layout *out, read_error *error);

/* The file as it was, but for each x or y that is no longer the home's. */
void layout_write(output *out, const layout *shapes);

void layout_free(layout *shapes);

#endif
