/* The picture of separate --svg. Pinned shapes are dark and unplaced ones hatched and dashed, so it
 * reads in grey too. */
#include "overlap2d/geometry.h"
#include "report/separate/separation.h"
#include "report/svg.h"
#include "support/path.h"
#include "support/utf8.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

enum {
    WIDTH = 1280,
    EDGE = 24,
    MARGIN = 16,
    HEADING = 44, /* above each panel */
    LEGEND = 52,
    LEAST_PANEL_HEIGHT = 120,
    MOST_PANEL_HEIGHT = 800,
    LARGEST_FONT = 13,
    SMALLEST_FONT = 7,
    SMALL_SHAPE_PIXELS = 12,
    MANY_MOVES = 150 /* more are drawn faintly */
};

static const char css[] =
    "text { font: 14px Helvetica, Arial, sans-serif; fill: #52606d }\n"
    ".heading { font-size: 20px; font-weight: bold; fill: #1f2933 }\n"
    ".plot { fill: #fafbfc; stroke: #d9dee4 }\n"
    ".clear, .overlapping, .pinned, .unplaced { stroke-linejoin: round }\n"
    ".clear { fill: #dce9fa; stroke: #2166c4 }\n"
    ".overlapping { fill: #f9b572; fill-opacity: 0.55; stroke: #c8540a }\n"
    ".pinned { fill: #3e4c59; fill-opacity: 1; stroke: #1f2933 }\n"
    ".unplaced { fill: url(#hatch); stroke: #c01c3c; stroke-dasharray: 4 2.5 }\n"
    ".bounds { fill: none; stroke: #52606d; stroke-width: 1.25; stroke-dasharray: 12 4 2 4 }\n"
    ".move { stroke: #1f2933; stroke-opacity: 0.4 }\n"
    ".home { fill: #1f2933; fill-opacity: 0.6 }\n"
    ".fine { stroke-width: 0.4 }\n"
    ".name { text-anchor: middle; fill: #1f2933 }\n"
    ".on-pinned { fill: #fff }\n"
    ".on-clear { stroke: #dce9fa; stroke-width: 3; stroke-linejoin: round; paint-order: stroke }\n"
    ".size13 { font-size: 13px }\n.size11 { font-size: 11px }\n"
    ".size9 { font-size: 9px }\n.size7 { font-size: 7px }\n";

static const char hatch[] =
    "<defs><pattern id=\"hatch\" width=\"6\" height=\"6\" patternUnits=\"userSpaceOnUse\">"
    "<rect width=\"6\" height=\"6\" fill=\"#ffe3e8\" fill-opacity=\"0.6\"/>"
    "<path d=\"M-1 1L1 -1M0 6L6 0M5 7L7 5\" stroke=\"#c01c3c\" stroke-opacity=\"0.55\"/>"
    "</pattern></defs>\n";

typedef enum look {
    LOOK_PINNED,
    LOOK_CLEAR,
    LOOK_OVERLAPPING,
    LOOK_UNPLACED,
    LOOK_COUNT
} look;

static const char *const look_names[LOOK_COUNT] = {"pinned", "clear", "overlapping", "unplaced"};

typedef struct panel {
    output *out;
    const separation *job;
    moment when;
    svg_view view;
    bool fine; /* the shapes are so small that full lines would hide them */
} panel;

static look look_of(const separation *job, size_t index, moment when) {
    const item_fate *fate = &job->fates[index];
    return job->shapes.items[index].pinned   ? LOOK_PINNED
           : when == AFTER && fate->unplaced ? LOOK_UNPLACED
           : fate->overlaps[when]            ? LOOK_OVERLAPPING
                                             : LOOK_CLEAR;
}

static bool has_bounds(const separation *job) {
    return isfinite(job->options.low.x);
}

static ov2_vec2 midway(ov2_vec2 a, ov2_vec2 b) {
    return (ov2_vec2){a.x / 2 + b.x / 2, a.y / 2 + b.y / 2};
}

static wkt_shape bounds_figure(const separation *job) {
    ov2_vec2 low = job->options.low, high = job->options.high;
    return (wkt_shape){.shape = ov2_box(midway(low, high), high.x - low.x, high.y - low.y, 0)};
}

/* In ems, and generous: the viewer chooses the font. */
static double text_width(const char *text) {
    double width = 0;
    for (size_t size; *text; text += size ? size : 1) {
        size = utf8_character_size(text);
        width += size > 2 || strchr("mwMW@%", *text) ? 1
                 : strchr(" .,:;'fijlrtI", *text)    ? 0.33
                 : *text >= 'A' && *text <= 'Z'      ? 0.74
                                                     : 0.58;
    }
    return width;
}

/* Tries the middle first. A concave shape may have its room elsewhere. */
static bool find_room(const ov2_shape *shape, ov2_vec2 size, ov2_vec2 *center) {
    static const double shares[] = {0.5, 0.35, 0.65, 0.2, 0.8};
    int tries = shape->kind == OV2_POLYGON || shape->kind == OV2_TRIANGLE ? 25 : 1;
    ov2_vec2 low, high;
    if (ov2_shape_bounds(shape, &low, &high) != OV2_OK) {
        return false;
    }
    for (int i = 0; i < tries && size.x < high.x - low.x && size.y < high.y - low.y; i++) {
        *center = (ov2_vec2){low.x + (high.x - low.x) * shares[i / 5],
                             low.y + (high.y - low.y) * shares[i % 5]};
        ov2_shape text_box = ov2_box(*center, size.x, size.y, 0);
        ov2_relation relation;
        if (ov2_relate(shape, &text_box, &relation) == OV2_OK && relation == OV2_CONTAINS) {
            return true;
        }
    }
    return false;
}

static void put_name(const panel *side, const layout_item *item, look under) {
    ov2_shape shape = placed_figure(item, side->when).shape;
    double ems = text_width(item->name) + 0.3;
    /* Among small shapes, the few names that would just fit are only specks. */
    int smallest = SMALLEST_FONT + (side->fine ? 2 : 0);
    for (int font = LARGEST_FONT; *item->name && font >= smallest; font -= 2) {
        double em = (double)(font / side->view.scale);
        ov2_vec2 center;
        if (find_room(&shape, (ov2_vec2){ems * em, em}, &center)) {
            char classes[48];
            format_text(classes, sizeof classes, "name size%d on-%s", font, look_names[under]);
            ov2_vec2 pixel = svg_pixel(&side->view, center);
            pixel.y += 0.35 * font;
            svg_put_text(side->out, pixel, classes, item->name, SIZE_MAX);
            return;
        }
    }
}

/* Shapes that overlap cover each other's names, which would otherwise be a tangle. */
static void put_shapes(const panel *side, look wanted) {
    const layout *shapes = &side->job->shapes;
    char classes[32];
    format_text(classes, sizeof classes, "%s%s", look_names[wanted], side->fine ? " fine" : "");
    for (size_t i = 0; i < shapes->count; i++) {
        if (look_of(side->job, i, side->when) == wanted) {
            wkt_shape figure = placed_figure(&shapes->items[i], side->when);
            svg_put_shape(side->out, &side->view, &figure, classes, 1);
            if (wanted >= LOOK_OVERLAPPING) {
                put_name(side, &shapes->items[i], wanted);
            }
        }
    }
}

static void put_names(const panel *side, look wanted) {
    for (size_t i = 0; i < side->job->shapes.count; i++) {
        if (look_of(side->job, i, side->when) == wanted) {
            put_name(side, &side->job->shapes.items[i], wanted);
        }
    }
}

static void put_move(output *out, ov2_vec2 from, ov2_vec2 to, bool fine) {
    svg_put_line(out, from, to, fine ? "move fine" : "move");
    if (!fine) {
        svg_put_circle(out, from, 1.75, "home");
    }
}

/* A shape may lie far from its x, y. */
static ov2_vec2 middle_pixel(const panel *side, const layout_item *item, moment when) {
    ov2_shape shape = placed_figure(item, when).shape;
    ov2_vec2 low = item->home, high = item->home;
    ov2_shape_bounds(&shape, &low, &high);
    return svg_pixel(&side->view, midway(low, high));
}

static void put_moves(const panel *side) {
    const layout *shapes = &side->job->shapes;
    for (size_t i = 0; i < shapes->count; i++) {
        ov2_vec2 from = middle_pixel(side, &shapes->items[i], BEFORE);
        ov2_vec2 to = middle_pixel(side, &shapes->items[i], AFTER);
        if (hypot(to.x - from.x, to.y - from.y) >= 1) {
            put_move(side->out, from, to, side->fine || side->job->moved_count > MANY_MOVES);
        }
    }
}

static void put_heading(const panel *side) {
    const separation *job = side->job;
    size_t overlapping = 0;
    for (size_t i = 0; i < job->shapes.count; i++) {
        overlapping += job->fates[i].overlaps[side->when];
    }
    char caption[256];
    if (side->when == BEFORE) {
        format_text(caption, sizeof caption, "%zu of %zu shapes overlap", overlapping,
                    job->shapes.count);
    } else {
        describe_moves(job, caption, sizeof caption);
    }
    svg_frame frame = side->view.frame;
    ov2_vec2 pixel = {frame.x, frame.y - 12};
    svg_put_text(side->out, pixel, "heading", side->when == BEFORE ? "Before" : "After", SIZE_MAX);
    pixel.x += side->when == BEFORE ? 78 : 62;
    svg_put_text(side->out, pixel, "caption", caption, SIZE_MAX);
}

static void put_panel(const panel *side) {
    out_format(side->out, "<g id=\"%s\">\n", side->when == BEFORE ? "before" : "after");
    put_heading(side);
    svg_put_rect(side->out, side->view.frame, "plot");
    if (has_bounds(side->job)) {
        wkt_shape bounds = bounds_figure(side->job);
        svg_put_shape(side->out, &side->view, &bounds, "bounds", 1);
    }
    put_shapes(side, LOOK_PINNED);
    put_shapes(side, LOOK_CLEAR);
    if (side->when == AFTER) {
        put_moves(side);
    }
    put_names(side, LOOK_PINNED);
    put_names(side, LOOK_CLEAR);
    put_shapes(side, LOOK_OVERLAPPING);
    put_shapes(side, LOOK_UNPLACED);
    out_text(side->out, "</g>\n");
}

/* Writes beside the sample at the pen, and moves the pen on. */
static void put_key(output *out, ov2_vec2 *pen, const char *text) {
    svg_put_text(out, (ov2_vec2){pen->x + 36, pen->y + 5}, "key", text, SIZE_MAX);
    pen->x += 64 + 14 * text_width(text);
}

static svg_frame sample_at(ov2_vec2 pen) {
    return (svg_frame){pen.x, pen.y - 8, 28, 16};
}

/* Of only what the picture has. */
static void put_legend(output *out, const separation *job, ov2_vec2 pen) {
    bool used[LOOK_COUNT] = {false};
    for (size_t i = 0; i < job->shapes.count; i++) {
        used[look_of(job, i, BEFORE)] = used[look_of(job, i, AFTER)] = true;
    }
    char no_room[48];
    format_text(no_room, sizeof no_room, "no room (%zu)", job->unplaced_count);
    out_text(out, "<g id=\"legend\">\n");
    for (int i = 0; i < LOOK_COUNT; i++) {
        if (used[i]) {
            svg_put_rect(out, sample_at(pen), look_names[i]);
            put_key(out, &pen, i == LOOK_UNPLACED ? no_room : look_names[i]);
        }
    }
    if (job->moved_count) {
        put_move(out, (ov2_vec2){pen.x + 2, pen.y}, (ov2_vec2){pen.x + 28, pen.y}, false);
        put_key(out, &pen, "moved from the dot");
    }
    if (has_bounds(job)) {
        svg_put_rect(out, sample_at(pen), "bounds");
        put_key(out, &pen, "bounds");
    }
    out_text(out, "</g>\n");
}

static svg_extent extent_of(const separation *job) {
    svg_extent extent = {0};
    for (size_t i = 0; i < 2 * job->shapes.count; i++) {
        wkt_shape figure = placed_figure(&job->shapes.items[i / 2], i % 2 ? AFTER : BEFORE);
        svg_extend(&extent, &figure);
    }
    if (has_bounds(job)) {
        wkt_shape bounds = bounds_figure(job);
        svg_extend(&extent, &bounds);
    }
    return extent;
}

static bool mostly_small(const layout *shapes, const svg_view *view) {
    size_t small = 0;
    for (size_t i = 0; i < shapes->count; i++) {
        ov2_vec2 low, high;
        small += ov2_shape_bounds(&shapes->items[i].figure.shape, &low, &high) == OV2_OK &&
                 fmin(high.x - low.x, high.y - low.y) * view->scale < SMALL_SHAPE_PIXELS;
    }
    return 2 * small > shapes->count;
}

void draw_separation(output *out, const separation *job) {
    svg_extent extent = extent_of(job);
    long double across = extent.right - extent.left, up = extent.top - extent.bottom;
    bool stacked = across > 1.5 * up;
    svg_frame first = {EDGE, HEADING + 4, stacked ? WIDTH - 2 * EDGE : (WIDTH - 3 * EDGE) / 2.0, 0};
    long double wanted = across > 0 ? (first.width - 2 * MARGIN) * up / across + 2 * MARGIN : 0;
    first.height = (double)ceill(fminl(fmaxl(wanted, LEAST_PANEL_HEIGHT), MOST_PANEL_HEIGHT));
    svg_frame second = first;
    second.x += stacked ? 0 : first.width + EDGE;
    second.y += stacked ? first.height + HEADING : 0;
    double bottom = second.y + second.height;

    char title[512];
    format_text(title, sizeof title, "%.*s, before and after separation",
                UTF8_EXCERPT(path_file_name(job->source_name), 255));
    svg_begin(out, WIDTH, (int)bottom + LEGEND, title, css);
    out_text(out, hatch);
    svg_view view = svg_fit(&extent, first, MARGIN);
    bool fine = mostly_small(&job->shapes, &view);
    put_panel(&(panel){out, job, BEFORE, view, fine});
    put_panel(&(panel){out, job, AFTER, svg_fit(&extent, second, MARGIN), fine});
    put_legend(out, job, (ov2_vec2){EDGE, bottom + LEGEND / 2.0});
    svg_end(out);
}
