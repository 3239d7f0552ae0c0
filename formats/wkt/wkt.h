/* Shapes as Well-Known Text, with BOX, CIRCLE and ELLIPSE added. */
#ifndef FORMATS_WKT_WKT_H
#define FORMATS_WKT_WKT_H

#include "overlap2d/shapes.h"
#include "support/read_error.h"

/* All but `shape` is zero unless it is an OV2_POLYGON. */
typedef struct wkt_shape {
    ov2_shape shape;
    ov2_polygon *outline;
    ov2_vec2 *corners; /* the shell's, then each hole's; no ring ends with its first again */
    size_t *ring_sizes;
    size_t ring_count;
} wkt_shape;

/* Reads and checks the one shape that a NUL-terminated text holds. An error names the character,
 * corner or edge at fault. On failure *out holds nothing to free. */
bool wkt_parse(const char *text, wkt_shape *out, read_error *error);

void wkt_free(wkt_shape *parsed);

#endif
