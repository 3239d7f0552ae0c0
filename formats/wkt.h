/* Shapes as Well-Known Text. */
#ifndef FORMATS_WKT_H
#define FORMATS_WKT_H

#include "formats/read_error.h"
#include "overlap2d/geometry.h"

/* Reads the one shape that a NUL-terminated text holds. An error names the character at fault. */
bool wkt_parse(const char *text, ov2_shape *shape, read_error *error);

#endif
