#include "formats/wkt/wkt.h"

#include "support/ascii.h"
#include "support/list.h"
#include "support/number.h"
#include "support/utf8.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_QUOTED = 16
};

typedef struct parser {
    const char *start, *at;
    read_error *error;
    list points;     /* of ov2_vec2 */
    list ring_sizes; /* of size_t */
} parser;

static bool fail(const parser *text, const char *cause) {
    size_t place = (size_t)(text->at - text->start) + 1;
    if (!*text->at) {
        return read_fail(text->error, "at the end: %s", cause);
    }
    return read_fail(text->error, "character %zu, at \"%.*s\": %s", place,
                     UTF8_EXCERPT(text->at, MOST_QUOTED), cause);
}

/* Text pasted from a web page has no-break spaces. */
static size_t space_size(const char *at) {
    return !strncmp(at, "\xc2\xa0", 2) ? 2 : strspn(at, " \t\r\n");
}

static void skip_space(parser *text) {
    for (size_t size; (size = space_size(text->at)) > 0;) {
        text->at += size;
    }
}

static bool next_is(parser *text, const char *token) {
    skip_space(text);
    return ascii_same_start(text->at, token, strlen(token));
}

static bool next_is_number(parser *text) {
    double unused;
    skip_space(text);
    return number_parse(text->at, &unused) != NULL;
}

static bool accept(parser *text, const char *token) {
    bool found = next_is(text, token);
    text->at += found ? strlen(token) : 0;
    return found;
}

static bool open_bracket(parser *text) {
    if (next_is(text, "EMPTY")) {
        return fail(text, "an EMPTY shape has no place, and is not read");
    }
    if (next_is(text, "Z") || next_is(text, "M")) {
        return fail(text, "Z and M shapes are not read; give only x and y");
    }
    return accept(text, "(") || fail(text, "expected \"(\"");
}

static bool close_bracket(parser *text) {
    return accept(text, ")") || fail(text, "expected \")\"");
}

static bool read_number(parser *text, double *value) {
    skip_space(text);
    const char *end = number_parse(text->at, value);
    if (!end || !isfinite(*value) || !(space_size(end) || strchr(",)", *end))) {
        return fail(text, "expected a finite number");
    }
    text->at = end;
    return true;
}

/* (x y, x y, ...) */
static bool read_points(parser *text) {
    if (!open_bracket(text)) {
        return false;
    }
    do {
        ov2_vec2 *point = list_push(&text->points, sizeof *point);
        if (!point) {
            return read_fail_memory(text->error);
        }
        if (!read_number(text, &point->x) || !read_number(text, &point->y)) {
            return false;
        }
    } while (accept(text, ","));
    if (next_is_number(text)) {
        return fail(text, "expected \",\" or \")\" after x and y; Z and M are not read");
    }
    return close_bracket(text);
}

/* Leaves off the last point, which repeats the first. */
static bool read_ring(parser *text) {
    size_t first = text->points.count;
    if (!read_points(text)) {
        return false;
    }
    const ov2_vec2 *points = text->points.items;
    size_t last = --text->points.count;
    if (last - first < 3 || points[first].x != points[last].x ||
        points[first].y != points[last].y) {
        text->at--;
        return fail(text, "a ring needs three corners or more, and then the first again");
    }
    size_t *size = list_push(&text->ring_sizes, sizeof *size);
    if (!size) {
        return read_fail_memory(text->error);
    }
    *size = last - first;
    return true;
}

static bool take_corners(const parser *text, ov2_shape_kind kind, const char *rule,
                         ov2_shape *shape) {
    if (text->points.count != (size_t)kind) {
        return read_fail(text->error, "%s, not %zu", rule, text->points.count);
    }
    *shape = (ov2_shape){.kind = kind};
    memcpy(shape->as.corners, text->points.items, text->points.count * sizeof(ov2_vec2));
    return true;
}

static bool take_triangle(const parser *text, ov2_shape *shape) {
    return take_corners(text, OV2_TRIANGLE, "a TRIANGLE must have three corners", shape);
}

/* The corner that text such as "2 of ring 0" names, and the one after it. */
static bool find_corners(const wkt_shape *rings, const char *text, ov2_vec2 *found) {
    static const char joint[] = " of ring ";
    char *end;
    size_t corner = strtoul(text, &end, 10), first = 0;
    if (end == text || strncmp(end, joint, strlen(joint)) != 0) {
        return false;
    }
    size_t ring = strtoul(end + strlen(joint), NULL, 10);
    if (ring >= rings->ring_count || corner >= rings->ring_sizes[ring]) {
        return false;
    }
    for (size_t i = 0; i < ring; i++) {
        first += rings->ring_sizes[i];
    }
    found[0] = rings->corners[first + corner];
    found[1] = rings->corners[first + (corner + 1) % rings->ring_sizes[ring]];
    return true;
}

/* Adds the coordinates of the edges that the library's message names, to save counting them. */
static bool fail_at_edges(const wkt_shape *rings, const char *message, read_error *error) {
    static const char word[] = "edge ";
    const char *joint = ":";
    read_fail(error, "%s", message);
    for (const char *at = strstr(message, word); at; at = strstr(at + 1, word)) {
        ov2_vec2 ends[2];
        if (find_corners(rings, at + strlen(word), ends)) {
            read_error so_far = *error;
            read_fail(error, "%s%s (%s %s, %s %s)", so_far.message, joint,
                      number_format(ends[0].x).text, number_format(ends[0].y).text,
                      number_format(ends[1].x).text, number_format(ends[1].y).text);
            joint = " and";
        }
    }
    return false;
}

static bool take_polygon(parser *text, wkt_shape *out) {
    *out = (wkt_shape){.corners = text->points.items,
                       .ring_sizes = text->ring_sizes.items,
                       .ring_count = text->ring_sizes.count};
    text->points = text->ring_sizes = (list){0};
    ov2_error fault;
    if (ov2_polygon_create(out->corners, out->ring_sizes, out->ring_count, NULL, &out->outline,
                           &fault) != OV2_OK) {
        return fail_at_edges(out, fault.message, text->error);
    }
    out->shape = ov2_polygon_at(out->outline, (ov2_vec2){0, 0}, 0);
    return true;
}

static bool read_polygon(parser *text, wkt_shape *out) {
    if (!open_bracket(text)) {
        return false;
    }
    do {
        if (!read_ring(text)) {
            return false;
        }
    } while (accept(text, ","));
    return close_bracket(text) &&
           (text->points.count == 3 ? take_triangle(text, &out->shape) : take_polygon(text, out));
}

/* From `least` to `most` numbers in brackets, with only spaces between them. */
static bool read_values(parser *text, size_t least, size_t most, const char *rule, double *values) {
    if (!open_bracket(text)) {
        return false;
    }
    for (size_t i = 0; i < most && !(i >= least && next_is(text, ")")); i++) {
        if (next_is(text, ",") || next_is(text, ")")) {
            return fail(text, rule);
        }
        if (!read_number(text, &values[i])) {
            return false;
        }
    }
    return accept(text, ")") || fail(text, rule);
}

static bool read_sized_shape(parser *text, ov2_shape *shape) {
    double v[6] = {0};
    bool read;
    if (accept(text, "BOX")) {
        read = read_values(text, 4, 5, "expected BOX (cx cy width height [degrees])", v);
        *shape = ov2_box((ov2_vec2){v[0], v[1]}, v[2], v[3], v[4]);
    } else if (accept(text, "CIRCLE")) {
        read = read_values(text, 3, 3, "expected CIRCLE (cx cy r)", v);
        *shape = ov2_circle((ov2_vec2){v[0], v[1]}, v[2]);
    } else if (accept(text, "ELLIPSE")) {
        read = read_values(text, 4, 5, "expected ELLIPSE (cx cy rx ry [degrees])", v);
        *shape = ov2_ellipse((ov2_vec2){v[0], v[1]}, v[2], v[3], v[4]);
    } else if (accept(text, "CAPSULE")) {
        read = read_values(text, 5, 5, "expected CAPSULE (x1 y1 x2 y2 r)", v);
        *shape = ov2_capsule((ov2_vec2){v[0], v[1]}, (ov2_vec2){v[2], v[3]}, v[4]);
    } else if (accept(text, "ROUNDEDBOX")) {
        read = read_values(text, 5, 6, "expected ROUNDEDBOX (cx cy width height r [degrees])", v);
        *shape = ov2_rounded_box((ov2_vec2){v[0], v[1]}, v[2], v[3], v[4], v[5]);
    } else {
        return fail(text, "expected POINT, LINESTRING, TRIANGLE, POLYGON, BOX, ROUNDEDBOX, CIRCLE, "
                          "ELLIPSE or CAPSULE");
    }
    ov2_error fault;
    return read && (ov2_shape_check(shape, &fault) == OV2_OK ||
                    read_fail(text->error, "%s", fault.message));
}

static bool read_shape(parser *text, wkt_shape *out) {
    ov2_shape *shape = &out->shape;
    if (accept(text, "POINT")) {
        return read_points(text) && take_corners(text, OV2_POINT, "a POINT is one point", shape);
    }
    if (accept(text, "LINESTRING")) {
        return read_points(text) &&
               take_corners(text, OV2_SEGMENT, "a LINESTRING must have two points", shape);
    }
    if (accept(text, "TRIANGLE")) {
        return open_bracket(text) && read_ring(text) && close_bracket(text) &&
               take_triangle(text, shape);
    }
    if (accept(text, "POLYGON")) {
        return read_polygon(text, out);
    }
    if (next_is(text, "MULTI") || next_is(text, "GEOMETRYCOLLECTION")) {
        return fail(text, "shapes of several parts are not read; give one part at a time");
    }
    return read_sized_shape(text, shape);
}

bool wkt_parse(const char *text, wkt_shape *out, read_error *error) {
    parser state = {text, text, .error = error};
    *out = (wkt_shape){0};
    bool ok = read_shape(&state, out);
    skip_space(&state);
    ok = ok && (!*state.at || fail(&state, "expected nothing after the shape"));
    free(state.points.items);
    free(state.ring_sizes.items);
    if (!ok) {
        wkt_free(out);
    }
    return ok;
}

void wkt_free(wkt_shape *parsed) {
    ov2_polygon_free(parsed->outline);
    free(parsed->corners);
    free(parsed->ring_sizes);
    *parsed = (wkt_shape){0};
}
