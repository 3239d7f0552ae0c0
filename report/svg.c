#include "report/svg.h"

#include "support/escape.h"

#include <math.h>
#include <stdint.h>

enum {
    LEAST_VISIBLE_PIXELS = 2,
    LEAST_GRID_PIXELS = 72,
    MOST_GRID_STEPS = 1000000,
    MOST_PIXELS = 1000000
};

/* From an extent's anchor. */
typedef struct offset {
    long double x, y;
} offset;

/* A shape as it is drawn: rings of corners, or with none, an ellipse. A capsule or a rounded box is
 * the corners of its core, and the radius that widens them. */
typedef struct outline {
    const wkt_shape *figure;
    size_t corner_count;
    ov2_vec2 center, radii;
    double degrees, cosine, sine, widening;
} outline;

static outline outline_of(const wkt_shape *figure) {
    const ov2_shape *shape = &figure->shape;
    outline line = {.figure = figure};
    switch (shape->kind) {
    case OV2_CIRCLE:
        line.center = shape->as.circle.center;
        line.radii = (ov2_vec2){shape->as.circle.radius, shape->as.circle.radius};
        break;
    case OV2_ELLIPSE:
        line.center = shape->as.ellipse.center;
        line.radii = shape->as.ellipse.radii;
        line.degrees = shape->as.ellipse.degrees;
        break;
    case OV2_BOX:
        line.corner_count = 4;
        line.center = shape->as.box.center;
        line.radii = (ov2_vec2){shape->as.box.size.x / 2, shape->as.box.size.y / 2};
        line.degrees = shape->as.box.degrees;
        break;
    case OV2_ROUNDED_BOX: {
        ov2_vec2 half = {shape->as.rounded_box.size.x / 2, shape->as.rounded_box.size.y / 2};
        line.corner_count = 4;
        line.center = shape->as.rounded_box.center;
        line.widening = fmin(shape->as.rounded_box.radius, fmin(half.x, half.y));
        line.radii = (ov2_vec2){half.x - line.widening, half.y - line.widening};
        line.degrees = shape->as.rounded_box.degrees;
        break;
    }
    case OV2_CAPSULE: {
        ov2_vec2 from = shape->as.capsule.from, to = shape->as.capsule.to;
        ov2_vec2 half = {to.x / 2 - from.x / 2, to.y / 2 - from.y / 2};
        line.corner_count = 2;
        line.center = (ov2_vec2){from.x + half.x, from.y + half.y};
        line.widening = shape->as.capsule.radius;
        line.radii.x = hypot(half.x, half.y);
        line.degrees = atan2(half.y, half.x) * (180 / PI);
        break;
    }
    case OV2_POLYGON:
        for (size_t ring = 0; ring < figure->ring_count; ring++) {
            line.corner_count += figure->ring_sizes[ring];
        }
        line.center = shape->as.polygon.position;
        line.degrees = shape->as.polygon.degrees;
        break;
    case OV2_POINT:
    case OV2_SEGMENT:
    case OV2_TRIANGLE:
        line.corner_count = (size_t)shape->kind;
        break;
    }
    line.degrees = fmod(line.degrees, 360);
    line.cosine = cos(line.degrees * (PI / 180));
    line.sine = sin(line.degrees * (PI / 180));
    return line;
}

/* Rounded to doubles, as the library's corners are. */
static ov2_vec2 corner_of(const outline *line, size_t index) {
    const ov2_shape *shape = &line->figure->shape;
    if (shape->kind <= OV2_TRIANGLE) {
        return shape->as.corners[index];
    }
    if (shape->kind == OV2_CAPSULE) {
        return index ? shape->as.capsule.to : shape->as.capsule.from;
    }
    ov2_vec2 own = shape->kind == OV2_POLYGON
                       ? line->figure->corners[index]
                       : (ov2_vec2){index % 3 ? line->radii.x : -line->radii.x,
                                    index < 2 ? -line->radii.y : line->radii.y};
    return (ov2_vec2){line->center.x + (own.x * line->cosine - own.y * line->sine),
                      line->center.y + (own.x * line->sine + own.y * line->cosine)};
}

static offset offset_of(ov2_vec2 anchor, ov2_vec2 point) {
    return (offset){(long double)point.x - anchor.x, (long double)point.y - anchor.y};
}

static offset farthest_on_ellipse(const outline *line, ov2_vec2 anchor, ov2_vec2 toward) {
    long double rx = line->radii.x, ry = line->radii.y;
    long double u = rx * (toward.x * line->cosine + toward.y * line->sine);
    long double v = ry * (toward.y * line->cosine - toward.x * line->sine);
    long double length = hypotl(u, v);
    offset center = offset_of(anchor, line->center);
    if (length == 0) {
        return center;
    }
    u = u / length * rx;
    v = v / length * ry;
    return (offset){center.x + (u * line->cosine - v * line->sine),
                    center.y + (u * line->sine + v * line->cosine)};
}

static offset farthest(const outline *line, ov2_vec2 anchor, ov2_vec2 toward) {
    if (line->corner_count == 0) {
        return farthest_on_ellipse(line, anchor, toward);
    }
    offset best = offset_of(anchor, corner_of(line, 0));
    for (size_t i = 1; i < line->corner_count; i++) {
        offset corner = offset_of(anchor, corner_of(line, i));
        if ((corner.x - best.x) * toward.x + (corner.y - best.y) * toward.y > 0) {
            best = corner;
        }
    }
    long double length = hypotl(toward.x, toward.y);
    long double share = length > 0 ? line->widening / length : 0;
    return (offset){best.x + share * toward.x, best.y + share * toward.y};
}

static void extend(svg_extent *extent, const outline *line) {
    if (!extent->started) {
        *extent = (svg_extent){.started = true,
                               .anchor = line->corner_count ? corner_of(line, 0) : line->center};
    }
    extent->left = fminl(extent->left, farthest(line, extent->anchor, (ov2_vec2){-1, 0}).x);
    extent->right = fmaxl(extent->right, farthest(line, extent->anchor, (ov2_vec2){1, 0}).x);
    extent->bottom = fminl(extent->bottom, farthest(line, extent->anchor, (ov2_vec2){0, -1}).y);
    extent->top = fmaxl(extent->top, farthest(line, extent->anchor, (ov2_vec2){0, 1}).y);
}

void svg_extend(svg_extent *extent, const wkt_shape *figure) {
    outline line = outline_of(figure);
    extend(extent, &line);
}

svg_view svg_fit(const svg_extent *extent, svg_frame frame, double margin) {
    long double pixel_size = fmaxl((extent->right - extent->left) / (frame.width - 2 * margin),
                                   (extent->top - extent->bottom) / (frame.height - 2 * margin));
    return (svg_view){*extent, frame, pixel_size > 0 ? 1 / pixel_size : LEAST_GRID_PIXELS * 1.5};
}

/* Finite, whatever it is given. */
static double in_pixels(const svg_view *view, long double length) {
    return (double)fminl(fmaxl(length * view->scale, -MOST_PIXELS), MOST_PIXELS);
}

static offset middle_of(const svg_extent *extent) {
    return (offset){(extent->left + extent->right) / 2, (extent->bottom + extent->top) / 2};
}

static ov2_vec2 pixel_of(const svg_view *view, offset point) {
    offset middle = middle_of(&view->extent);
    return (ov2_vec2){view->frame.x + view->frame.width / 2 + in_pixels(view, point.x - middle.x),
                      view->frame.y + view->frame.height / 2 - in_pixels(view, point.y - middle.y)};
}

ov2_vec2 svg_pixel(const svg_view *view, ov2_vec2 point) {
    return pixel_of(view, offset_of(view->extent.anchor, point));
}

ov2_vec2 svg_farthest_pixel(const svg_view *view, const wkt_shape *figure, ov2_vec2 direction) {
    outline line = outline_of(figure);
    direction.y = -direction.y;
    return pixel_of(view, farthest(&line, view->extent.anchor, direction));
}

void svg_begin(output *out, int width, int height, const char *title, const char *css) {
    out_format(out,
               "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
               "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
               "viewBox=\"0 0 %d %d\" role=\"img\">\n<title>",
               width, height, width, height);
    put_for_xml(out, title, SIZE_MAX);
    out_format(out, "</title>\n<style>\n%s</style>\n", css);
    out_text(out, "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n");
}

void svg_end(output *out) {
    out_text(out, "</svg>\n");
}

static void put_rings(output *out, const svg_view *view, const outline *line) {
    bool polygon = line->figure->shape.kind == OV2_POLYGON;
    size_t ring_count = polygon ? line->figure->ring_count : 1;
    out_text(out, "fill-rule=\"evenodd\" d=\"");
    for (size_t ring = 0, next = 0; ring < ring_count; ring++) {
        size_t size = polygon ? line->figure->ring_sizes[ring] : line->corner_count;
        for (size_t i = 0; i < size; i++) {
            ov2_vec2 pixel = svg_pixel(view, corner_of(line, next++));
            out_format(out, "%c%.2f %.2f", i ? 'L' : 'M', pixel.x, pixel.y);
        }
        out_text(out, size > 2 ? "Z" : "");
    }
    out_char(out, '"');
}

static void put_turn(output *out, const outline *line, ov2_vec2 center) {
    if (line->degrees != 0) {
        out_format(out, " transform=\"rotate(%.3f %.2f %.2f)\"", -line->degrees, center.x,
                   center.y);
    }
}

/* Viewers draw nothing for a radius of 0. */
static void put_ellipse(output *out, const svg_view *view, const outline *line) {
    ov2_vec2 center = svg_pixel(view, line->center);
    out_format(out, "cx=\"%.2f\" cy=\"%.2f\" rx=\"%.2f\" ry=\"%.2f\"", center.x, center.y,
               fmax(in_pixels(view, line->radii.x), 0.05),
               fmax(in_pixels(view, line->radii.y), 0.05));
    put_turn(out, line, center);
}

static void put_rounded(output *out, const svg_view *view, const outline *line) {
    ov2_vec2 center = svg_pixel(view, line->center);
    double radius = fmax(in_pixels(view, line->widening), 0.05);
    ov2_vec2 half = {in_pixels(view, line->radii.x) + radius,
                     in_pixels(view, line->radii.y) + radius};
    out_format(out, "x=\"%.2f\" y=\"%.2f\" width=\"%.2f\" height=\"%.2f\" rx=\"%.2f\"",
               center.x - half.x, center.y - half.y, 2 * half.x, 2 * half.y, radius);
    put_turn(out, line, center);
}

void svg_put_shape(output *out, const svg_view *view, const wkt_shape *figure,
                   const char *css_class, double dot_radius) {
    outline line = outline_of(figure);
    svg_extent own = {0};
    extend(&own, &line);
    if (in_pixels(view, fmaxl(own.right - own.left, own.top - own.bottom)) < LEAST_VISIBLE_PIXELS) {
        char classes[128];
        format_text(classes, sizeof classes, "%s dot", css_class);
        svg_put_circle(out, svg_pixel(view, own.anchor), dot_radius, classes);
        return;
    }
    bool rounded = line.widening > 0;
    const char *element = rounded ? "rect" : line.corner_count ? "path" : "ellipse";
    out_format(out, "<%s class=\"%s\" ", element, css_class);
    (rounded ? put_rounded : line.corner_count ? put_rings : put_ellipse)(out, view, &line);
    out_text(out, "/>\n");
}

void svg_put_line(output *out, ov2_vec2 from_pixel, ov2_vec2 to_pixel, const char *css_class) {
    out_format(out, "<line class=\"%s\" x1=\"%.2f\" y1=\"%.2f\" x2=\"%.2f\" y2=\"%.2f\"/>\n",
               css_class, from_pixel.x, from_pixel.y, to_pixel.x, to_pixel.y);
}

void svg_put_rect(output *out, svg_frame frame, const char *css_class) {
    out_format(out, "<rect class=\"%s\" x=\"%.2f\" y=\"%.2f\" width=\"%.2f\" height=\"%.2f\"/>\n",
               css_class, frame.x, frame.y, frame.width, frame.height);
}

void svg_put_circle(output *out, ov2_vec2 pixel, double radius, const char *css_class) {
    out_format(out, "<circle class=\"%s\" cx=\"%.2f\" cy=\"%.2f\" r=\"%.2f\"/>\n", css_class,
               pixel.x, pixel.y, radius);
}

void svg_put_text(output *out, ov2_vec2 pixel, const char *css_class, const char *text,
                  size_t most) {
    out_format(out, "<text class=\"%s\" x=\"%.2f\" y=\"%.2f\">", css_class, pixel.x, pixel.y);
    put_for_xml(out, text, most);
    out_text(out, "</text>\n");
}

/* 1, 2 or 5 times a power of ten. */
static long double round_step(long double least) {
    long double power = powl(10, floorl(log10l(least))), ratio = least / power;
    return power * (ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
}

static void put_grid_lines(output *out, const svg_view *view, long double step, long double middle,
                           bool upright) {
    svg_frame frame = view->frame;
    double length = upright ? frame.width : frame.height;
    long double reach = length / 2 / view->scale;
    long last = (long)floorl((middle + reach) / step);
    for (long i = (long)ceill((middle - reach) / step); i <= last; i++) {
        double along = length / 2 + in_pixels(view, step * (long double)i - middle);
        ov2_vec2 from = {frame.x + (upright ? along : 0),
                         frame.y + frame.height - (upright ? 0 : along)};
        ov2_vec2 to = {upright ? from.x : frame.x + frame.width, upright ? frame.y : from.y};
        svg_put_line(out, from, to, "grid");
        char value[32];
        format_text(value, sizeof value, "%.8Lg", step * (long double)i);
        bool has_room = along > 20 && along < length - (upright ? LEAST_GRID_PIXELS : 20);
        if (has_room) {
            svg_put_text(out, (ov2_vec2){from.x + 4, from.y - 5}, "tick", value, SIZE_MAX);
        }
    }
}

void svg_put_grid(output *out, const svg_view *view) {
    long double step = round_step(LEAST_GRID_PIXELS / view->scale);
    offset middle = middle_of(&view->extent);
    long double x = view->extent.anchor.x + middle.x, y = view->extent.anchor.y + middle.y;
    if (fabsl(x / step) < MOST_GRID_STEPS && fabsl(y / step) < MOST_GRID_STEPS) {
        put_grid_lines(out, view, step, x, true);
        put_grid_lines(out, view, step, y, false);
    }
}
