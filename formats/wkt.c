#include "formats/wkt.h"

#include "formats/list.h"
#include "formats/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct parser {
    const char *start, *at;
    read_error *error;
    list points; /* of ov2_vec2 */
} parser;

static bool fail(const parser *text, const char *cause) {
    size_t place = (size_t)(text->at - text->start) + 1;
    if (!*text->at) {
        return read_fail(text->error, "at the end: %s", cause);
    }
    return read_fail(text->error, "character %zu, at \"%.16s\": %s", place, text->at, cause);
}

static void skip_space(parser *text) {
    text->at += strspn(text->at, " \t\r\n");
}

static bool accept(parser *text, const char *token) {
    skip_space(text);
    bool found = strncasecmp(text->at, token, strlen(token)) == 0;
    text->at += found ? strlen(token) : 0;
    return found;
}

static bool open_bracket(parser *text) {
    return accept(text, "(") || fail(text, "expected \"(\"; EMPTY, Z and M shapes are not read");
}

static bool close_bracket(parser *text) {
    return accept(text, ")") || fail(text, "expected \")\"");
}

static bool read_number(parser *text, double *value) {
    skip_space(text);
    const char *end = number_parse(text->at, value);
    if (!end || !isfinite(*value) || !strchr(" \t\r\n,)", *end)) {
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

static bool read_shape(parser *text, ov2_shape *shape) {
    if (accept(text, "POINT")) {
        return read_points(text) && take_corners(text, OV2_POINT, "a POINT is one point", shape);
    }
    if (accept(text, "LINESTRING")) {
        return read_points(text) &&
               take_corners(text, OV2_SEGMENT, "a LINESTRING must have two points", shape);
    }
    if (accept(text, "TRIANGLE") || accept(text, "POLYGON")) {
        return open_bracket(text) && read_ring(text) && close_bracket(text) &&
               take_corners(text, OV2_TRIANGLE, "the shape must have three corners", shape);
    }
    return fail(text, "expected POINT, LINESTRING, TRIANGLE or POLYGON");
}

bool wkt_parse(const char *text, ov2_shape *shape, read_error *error) {
    parser state = {text, text, .error = error};
    bool ok = read_shape(&state, shape);
    skip_space(&state);
    free(state.points.items);
    return ok && (!*state.at || fail(&state, "expected nothing after the shape"));
}
