/* Draws shapes and text as SVG, with y up. Viewers work in floats, so every coordinate is turned
 * into pixels here. Looks are left to the caller's CSS classes. */
#ifndef REPORT_SVG_H
#define REPORT_SVG_H

#include "formats/wkt/wkt.h"
#include "support/output.h"

#define PI 3.14159265358979323846

/* What a picture must show. Zeroed, it is empty. Lengths are taken from a point of the first shape,
 * so that far-off shapes keep their detail, and as long doubles, so that none overflows. */
typedef struct svg_extent {
    bool started;
    ov2_vec2 anchor;
    long double left, right, bottom, top;
} svg_extent;

/* In pixels, with y down. */
typedef struct svg_frame {
    double x, y, width, height;
} svg_frame;

typedef struct svg_view {
    svg_extent extent;
    svg_frame frame;
    long double scale; /* pixels in a unit */
} svg_view;

/* Any ov2_shape but a polygon may be passed as (wkt_shape){shape}. To draw a polygon elsewhere,
 * pass a copy of its wkt_shape with another position and angle. */
void svg_extend(svg_extent *extent, const wkt_shape *figure);

/* Centres the extent in the frame, as large as the margin allows. */
svg_view svg_fit(const svg_extent *extent, svg_frame frame, double margin);

ov2_vec2 svg_pixel(const svg_view *view, ov2_vec2 point);

/* The pixel of the shape's farthest point in a direction of the picture, given as a unit vector. */
ov2_vec2 svg_farthest_pixel(const svg_view *view, const wkt_shape *figure, ov2_vec2 direction);

/* The title is escaped; the CSS is not. */
void svg_begin(output *out, int width, int height, const char *title, const char *css);
void svg_end(output *out);

/* One element. A shape too small to see is a dot of the radius given, with the class "dot" too. */
void svg_put_shape(output *out, const svg_view *view, const wkt_shape *figure,
                   const char *css_class, double dot_radius);

void svg_put_line(output *out, ov2_vec2 from_pixel, ov2_vec2 to_pixel, const char *css_class);
void svg_put_rect(output *out, svg_frame frame, const char *css_class);
void svg_put_circle(output *out, ov2_vec2 pixel, double radius, const char *css_class);

/* Escaped, and cut short after `most` characters. */
void svg_put_text(output *out, ov2_vec2 pixel, const char *css_class, const char *text,
                  size_t most);

/* Lines of the class "grid" at round coordinates, and their values in the class "tick". Draws
 * nothing so far from (0, 0) that the values would be too long to fit. */
void svg_put_grid(output *out, const svg_view *view);

#endif
