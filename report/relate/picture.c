/* The picture of relate --svg. A is plain and B is hatched and dashed, so it reads in grey too. */
#include "report/relate/pair.h"
#include "report/svg.h"

#include <math.h>
#include <stdint.h>

enum {
    WIDTH = 760,
    HEIGHT = 660,
    EDGE = 24,
    MARGIN = 56, /* leaves room for the labels */
    LABEL_REACH = 32,
    LABEL_RADIUS = 12,
    ARROW_HEAD = 12,
    LONGEST_TEXT = 84
};

static const svg_frame plot = {EDGE, 88, WIDTH - 2 * EDGE, 492};

static const char css[] =
    "text { font: 14px Helvetica, Arial, sans-serif; fill: #1f2933 }\n"
    ".heading { font-size: 26px; font-weight: bold }\n"
    ".caption { fill: #52606d }\n"
    ".source { font: 13px Menlo, Consolas, monospace }\n"
    ".plot { fill: #fafbfc; stroke: #d9dee4 }\n"
    ".grid { stroke: #e7ebef }\n"
    ".tick { font-size: 11px; fill: #6b7785 }\n"
    ".a, .b, .ghost, .measure { stroke-linejoin: round; stroke-linecap: round }\n"
    ".a { fill: #2166c4; fill-opacity: 0.2; stroke: #2166c4; stroke-width: 3 }\n"
    ".b { fill: url(#hatch); stroke: #c8540a; stroke-width: 2.5; stroke-dasharray: 9 6 }\n"
    ".ghost { fill: #2166c4; fill-opacity: 0.05; stroke: #2166c4; stroke-width: 1.5;\n"
    "  stroke-dasharray: 0.5 4.5 }\n"
    ".a.dot { fill-opacity: 1 }\n"
    ".b.dot { stroke-dasharray: none }\n"
    ".measure { fill: #1f2933; stroke: #1f2933; stroke-width: 2 }\n"
    ".spot { fill: #fff; stroke: #1f2933; stroke-width: 2 }\n"
    ".leader { stroke: #7b8794 }\n"
    ".badge-a { fill: #2166c4 }\n"
    ".badge-b { fill: #c8540a }\n"
    ".badge-ghost { fill: #7896c0 }\n"
    ".letter { font-weight: bold; fill: #fff; text-anchor: middle }\n";

static const char hatch[] =
    "<defs><pattern id=\"hatch\" width=\"8\" height=\"8\" patternUnits=\"userSpaceOnUse\">"
    "<rect width=\"8\" height=\"8\" fill=\"#f08c2e\" fill-opacity=\"0.1\"/>"
    "<path d=\"M-2 2L2 -2M0 8L8 0M6 10L10 6\" stroke=\"#c8540a\" stroke-opacity=\"0.4\"/>"
    "</pattern></defs>\n";

typedef struct role {
    const char *letter, *shape_class, *badge_class;
    double dot_radius;
} role;

/* A, B, and A at its parted place. */
static const role roles[3] = {
    {"A", "a", "badge-a", 5}, {"B", "b", "badge-b", 10}, {"A′", "ghost", "badge-ghost", 7}};

typedef struct picture {
    output *out;
    svg_view view;
    wkt_shape figures[3];
    size_t figure_count;
    ov2_vec2 taken[5]; /* pixels that a label keeps away from */
    size_t taken_count;
} picture;

static ov2_vec2 step_from(ov2_vec2 from, ov2_vec2 direction, double length) {
    return (ov2_vec2){from.x + direction.x * length, from.y + direction.y * length};
}

static double pixels_between(ov2_vec2 from, ov2_vec2 to) {
    return hypot(to.x - from.x, to.y - from.y);
}

static void describe_measure(const pair_answer *answer, char *caption, size_t size) {
    if (answer->measure == MEASURE_NONE) {
        format_text(caption, size, "The coordinates are too large or too small to measure.");
    } else if (answer->measure == MEASURE_PENETRATION) {
        const ov2_penetration *way = &answer->penetration;
        double noise = way->depth * 1e-9;
        format_text(caption, size, "Depth %.6g. Moving A by (%.6g, %.6g), to A′, parts them.",
                    way->depth, fabs(way->move.x) > noise ? way->move.x : 0,
                    fabs(way->move.y) > noise ? way->move.y : 0);
    } else if (answer->relation == OV2_TOUCHING) {
        format_text(caption, size, "They meet at (%.15g, %.15g), but their interiors do not.",
                    answer->distance.on_a.x + 0.0, answer->distance.on_a.y + 0.0);
    } else {
        format_text(caption, size, "Distance %.6g, between the closest points.",
                    answer->distance.length);
    }
}

static void put_closest_points(picture *page, const ov2_distance *distance) {
    ov2_vec2 on_a = svg_pixel(&page->view, distance->on_a);
    ov2_vec2 on_b = svg_pixel(&page->view, distance->on_b);
    svg_put_line(page->out, on_a, on_b, "measure");
    svg_put_circle(page->out, on_a, 3.5, "spot");
    svg_put_circle(page->out, on_b, 3.5, "spot");
    page->taken[page->taken_count++] = on_a;
    page->taken[page->taken_count++] = on_b;
}

/* The arrow ends where the parted A rests against B. */
static void put_way_out(picture *page, const ov2_penetration *way) {
    ov2_vec2 ahead = {way->direction.x, -way->direction.y}, across = {-ahead.y, ahead.x};
    ov2_distance rest;
    ov2_vec2 tip =
        ov2_distance_of(&page->figures[2].shape, &page->figures[1].shape, &rest) == OV2_OK
            ? svg_pixel(&page->view, rest.on_a)
            : svg_farthest_pixel(&page->view, &page->figures[2], (ov2_vec2){-ahead.x, -ahead.y});
    double length = (double)(way->depth * page->view.scale);
    ov2_vec2 tail = step_from(tip, ahead, -length), neck = step_from(tip, ahead, -ARROW_HEAD);
    ov2_vec2 left = step_from(neck, across, 4.5), right = step_from(neck, across, -4.5);
    svg_put_line(page->out, tail, tip, "measure");
    out_format(page->out, "<path class=\"measure\" d=\"M%.2f %.2fL%.2f %.2fL%.2f %.2fZ\"/>\n",
               tip.x, tip.y, left.x, left.y, right.x, right.y);
    if (length > 2 * ARROW_HEAD) {
        svg_put_circle(page->out, tail, 3.5, "spot");
    }
    page->taken[page->taken_count++] = tail;
    page->taken[page->taken_count++] = tip;
}

static void put_badge(output *out, ov2_vec2 pixel, const role *part) {
    svg_put_circle(out, pixel, LABEL_RADIUS, part->badge_class);
    svg_put_text(out, (ov2_vec2){pixel.x, pixel.y + 5}, "letter", part->letter, SIZE_MAX);
}

/* How good a side of a shape is for its label: the shape stands out from the others there, and
 * nothing else is near. */
static double merit_of_side(const picture *page, size_t which, ov2_vec2 side) {
    ov2_vec2 edge = svg_farthest_pixel(&page->view, &page->figures[which], side);
    double lead = INFINITY, room = 3 * LABEL_REACH;
    for (size_t i = 0; i < page->figure_count; i++) {
        ov2_vec2 other = svg_farthest_pixel(&page->view, &page->figures[i], side);
        if (i != which) {
            lead = fmin(lead, (edge.x - other.x) * side.x + (edge.y - other.y) * side.y);
        }
    }
    for (size_t i = 0; i < page->taken_count; i++) {
        room = fmin(room, pixels_between(step_from(edge, side, LABEL_REACH), page->taken[i]));
    }
    return atan(lead / LABEL_REACH) + 2 * room / LABEL_REACH;
}

static void put_label(picture *page, size_t which) {
    ov2_vec2 best = {0, 0};
    double best_merit = -INFINITY;
    for (int degrees = 225; degrees < 225 + 360; degrees += 30) {
        ov2_vec2 side = {cos(degrees * (PI / 180)), sin(degrees * (PI / 180))};
        double merit = merit_of_side(page, which, side);
        if (merit > best_merit + 1e-6) {
            best = side;
            best_merit = merit;
        }
    }
    ov2_vec2 edge = svg_farthest_pixel(&page->view, &page->figures[which], best);
    ov2_vec2 label = step_from(edge, best, LABEL_REACH);
    svg_put_line(page->out, edge, label, "leader");
    put_badge(page->out, label, &roles[which]);
    page->taken[page->taken_count++] = label;
}

static void put_source(output *out, size_t which, const char *text) {
    char line[4 * LONGEST_TEXT];
    size_t length = 0;
    for (; *text && length + 1 < sizeof line; text++) {
        line[length++] = (char)(*text < ' ' ? ' ' : *text); /* WKT that parses is ASCII */
    }
    line[length] = '\0';
    double y = plot.y + plot.height + 26 + 30 * (double)which;
    put_badge(out, (ov2_vec2){EDGE + LABEL_RADIUS, y}, &roles[which]);
    svg_put_text(out, (ov2_vec2){EDGE + 34, y + 4.5}, "source", line, LONGEST_TEXT);
}

static void begin_page(output *out, const pair_answer *answer) {
    static const char *const headings[] = {[OV2_DISJOINT] = "A and B are disjoint",
                                           [OV2_TOUCHING] = "A and B are touching",
                                           [OV2_OVERLAPPING] = "A and B are overlapping",
                                           [OV2_CONTAINS] = "A contains B",
                                           [OV2_WITHIN] = "A is within B",
                                           [OV2_EQUAL] = "A and B are equal"};
    char caption[160];
    describe_measure(answer, caption, sizeof caption);
    svg_begin(out, WIDTH, HEIGHT, headings[answer->relation], css);
    out_text(out, hatch);
    svg_put_text(out, (ov2_vec2){EDGE, 44}, "heading", headings[answer->relation], SIZE_MAX);
    svg_put_text(out, (ov2_vec2){EDGE, 70}, "caption", caption, SIZE_MAX);
    svg_put_rect(out, plot, "plot");
}

void draw_pair(output *out, const shape_pair *pair) {
    const pair_answer *answer = &pair->answer;
    picture page = {.out = out,
                    .figures = {pair->figures[0], pair->figures[1], pair->figures[0]},
                    .figure_count = 2};
    if (answer->measure == MEASURE_PENETRATION) {
        page.figures[2].shape = ov2_shape_moved(&pair->figures[0].shape, answer->penetration.move);
        page.figure_count = 3;
    }
    svg_extent extent = {0};
    svg_extend(&extent, &page.figures[0]);
    svg_extend(&extent, &page.figures[1]);
    /* Two equal points part by the least step there is, which is not worth magnifying. */
    if (extent.left < extent.right || extent.bottom < extent.top) {
        svg_extend(&extent, &page.figures[2]);
    }
    page.view = svg_fit(&extent, plot, MARGIN);

    begin_page(out, answer);
    svg_put_grid(out, &page.view);
    for (size_t i = 0; i < page.figure_count; i++) {
        svg_put_shape(out, &page.view, &page.figures[i], roles[i].shape_class, roles[i].dot_radius);
    }
    if (answer->measure == MEASURE_PENETRATION) {
        put_way_out(&page, &answer->penetration);
    } else if (answer->measure == MEASURE_DISTANCE) {
        put_closest_points(&page, &answer->distance);
    }
    for (size_t i = 0; i < page.figure_count; i++) {
        put_label(&page, i);
    }
    put_source(out, 0, pair->texts[0]);
    put_source(out, 1, pair->texts[1]);
    svg_end(out);
}
