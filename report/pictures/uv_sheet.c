/* A report's UV layouts side by side, as SVG. */
#include "report/pictures/labels.h"
#include "report/pictures/layouts.h"
#include "report/pictures/uv_raster.h"
#include "report/writer.h"

#include <stdlib.h>

enum {
    SIDE = 512,
    PADDING = 16,
    MARGIN = 24,
    HEADING = 44,
    LINE = 22,
    MOST_COLUMNS = 3,
    MOST_PANELS = 24,
    MOST_LISTED = 4,
    MOST_RINGS = 200,
    PANEL_HEIGHT = HEADING + SIDE + (MOST_LISTED + 1) * LINE + MARGIN,
    /* Past these, layouts are sampled. */
    MOST_TRIANGLES_IN_PANEL = 16000,
    MOST_TRIANGLES = 40000
};

static const char style[] =
    "text{font:12px sans-serif;fill:#4a5365}\n"
    ".title{font-size:18px;font-weight:bold;fill:#19202e}\n"
    ".name{font-size:14px;font-weight:bold;fill:#19202e}\n"
    ".panel{fill:#f3f5f9}.tile{fill:#fff;stroke:#8993a6}\n"
    ".face{fill-opacity:.36}.edges{fill:none;stroke:#39445a;stroke-opacity:.55;stroke-width:.5}\n"
    ".clean{fill:#94a3bd;color:#cdd5e3}.note{fill:#2a7de1;color:#6fa9ee}\n"
    ".warning{fill:#e08a00;color:#eea22c}.error{fill:#dc2643;color:#dc2643}\n"
    ".accepted{fill:#6b7385}.sampled{fill:none;stroke:currentColor;shape-rendering:crispEdges}\n"
    ".pin{stroke:#fff;stroke-width:1.5}.ring{fill:none;stroke:#19202e}\n"
    ".number{fill:#fff;font-size:10px;font-weight:bold;text-anchor:middle}\n";

typedef struct sheet {
    output *out;
    const ov2_verdict *result;
    layouts all;
    drawing drawn;
    list triangles; /* of the finding in hand */
    size_t triangles_left;
    svg_view view; /* of the panel in hand */
} sheet;

static ov2_vec2 upright(const sheet *state, const double *uv) {
    return (ov2_vec2){uv[0], uv[1] * (state->result->loaded->v_points_down ? -1 : 1)};
}

static void extend_to(svg_extent *extent, ov2_vec2 point) {
    svg_extend(extent, &(wkt_shape){.shape = {.kind = OV2_POINT, .as.corners = {point}}});
}

/* Shows the unit square too, and turns the drawing's points into pixels. */
static void fit_layout(sheet *state, svg_frame frame) {
    drawn_point *points = state->drawn.points.items;
    double low[2] = {0, 0}, high[2] = {1, 1}, flip = upright(state, high).y;
    for (size_t i = 0; i < state->drawn.points.count; i++) {
        for (size_t axis = 0; axis < 2; axis++) {
            low[axis] = fmin(low[axis], points[i].at[axis]);
            high[axis] = fmax(high[axis], points[i].at[axis]);
        }
    }
    svg_extent extent = {0};
    extend_to(&extent, upright(state, low));
    extend_to(&extent, upright(state, high));
    state->view = svg_fit(&extent, frame, PADDING);
    for (size_t i = 0; i < state->drawn.points.count; i++) {
        ov2_vec2 at = svg_pixel(&state->view, (ov2_vec2){points[i].at[0], flip * points[i].at[1]});
        points[i] = (drawn_point){{at.x, at.y, 0}};
    }
}

static void put_tile(const sheet *state) {
    ov2_vec2 a = svg_pixel(&state->view, (ov2_vec2){0, 0});
    ov2_vec2 b = svg_pixel(&state->view, upright(state, (const double[]){1, 1}));
    svg_put_rect(state->out, (svg_frame){a.x, fmin(a.y, b.y), b.x - a.x, fabs(b.y - a.y)}, "tile");
}

static bool find_tiers(sheet *state, size_t group, uint8_t *tiers) {
    for (uint32_t i = state->all.first_finding[group]; i != OV2_NONE;
         i = state->all.next_finding[i]) {
        const ov2_finding *finding = ov2_report_finding(state->result->report, i);
        if (!is_sized_by_area(finding->kind)) {
            continue;
        }
        if (!list_finding_triangles(&state->drawn, finding, &state->triangles)) {
            return false;
        }
        uint8_t tier =
            (uint8_t)(TIER_NOTE + (is_accepted(state->result, i) ? 0 : finding->severity));
        for (size_t t = 0; t < state->triangles.count; t++) {
            uint8_t *worst = &tiers[((uint32_t *)state->triangles.items)[t]];
            *worst = tier > *worst ? tier : *worst;
        }
    }
    return true;
}

static void put_corner(const sheet *state, char command, uint32_t point) {
    const double *at = ((const drawn_point *)state->drawn.points.items)[point].at;
    out_format(state->out, "%c%.1f %.1f", command, at[0], at[1]);
}

/* Each face is an element of its own, so that the colour deepens where faces overlap. */
static void put_faces(const sheet *state, const uint8_t *tiers, int tier) {
    const drawn_triangle *triangles = state->drawn.triangles.items;
    size_t count = state->drawn.triangles.count;
    out_format(state->out, "<g class=\"face %s\">\n", tier_classes[tier]);
    for (size_t i = 0; i < count; i++) {
        if (tiers[i] != tier) {
            continue;
        }
        out_text(state->out, triangles[i].flags & STARTS_FACE ? "<path d=\"" : "");
        for (size_t c = 0; c < 3; c++) {
            put_corner(state, c ? ' ' : 'M', triangles[i].corners[c]);
        }
        out_text(state->out,
                 i + 1 == count || triangles[i + 1].flags & STARTS_FACE ? "\"/>\n" : "");
    }
    out_text(state->out, "</g>\n");
}

static void put_edges(const sheet *state) {
    const drawn_triangle *triangles = state->drawn.triangles.items;
    out_text(state->out, "<path class=\"edges\" d=\"M0 0");
    for (size_t i = 0; i < state->drawn.triangles.count; i++) {
        for (size_t c = 0; c < 3; c++) {
            if (triangles[i].flags >> c & 1) {
                if (c == 0 || !(triangles[i].flags >> (c - 1) & 1)) {
                    put_corner(state, 'M', triangles[i].corners[c]);
                }
                put_corner(state, ' ', triangles[i].corners[(c + 1) % 3]);
            }
        }
        out_text(state->out, i % 8 == 7 ? "\n" : "");
    }
    out_text(state->out, "\"/>\n");
}

static bool put_layout(sheet *state, size_t group) {
    size_t count = state->drawn.triangles.count;
    uint8_t *tiers = calloc(count + 1, 1);
    bool ok = tiers && find_tiers(state, group, tiers);
    if (ok && count <= MOST_TRIANGLES_IN_PANEL && count <= state->triangles_left) {
        state->triangles_left -= count;
        for (int tier = TIER_CLEAN; tier < TIER_COUNT; tier++) {
            put_faces(state, tiers, tier);
        }
        put_edges(state);
    } else if (ok) {
        ok = put_uv_raster(state->out, state->view.frame, &state->drawn, tiers);
    }
    free(tiers);
    return ok;
}

static void put_pin(const sheet *state, ov2_vec2 at, uint32_t finding) {
    char text[32];
    format_text(text, sizeof text, "pin %s", grade_of(state->result, finding));
    svg_put_circle(state->out, at, finding < 99 ? 8 : 11, text);
    format_text(text, sizeof text, "%u", (unsigned)finding + 1);
    svg_put_text(state->out, (ov2_vec2){at.x, at.y + 3.5}, "number", text, SIZE_MAX);
}

static void put_listed(const sheet *state, uint32_t index, ov2_vec2 line) {
    const ov2_finding *finding = ov2_report_finding(state->result->report, index);
    char text[sizeof(label) + 64];
    put_pin(state, svg_pixel(&state->view, upright(state, finding->place)), index);
    put_pin(state, (ov2_vec2){line.x - 16, line.y - 4}, index);
    format_text(text, sizeof text, "%s %s: %s", grade_of(state->result, index),
                ov2_finding_kind_name(finding->kind), measures_label(state->result, finding).text);
    svg_put_text(state->out, line, "listed", text, 80);
}

/* The worst few are numbered and listed below the layout; other errors and warnings are ringed. */
static void put_findings(const sheet *state, size_t group) {
    uint32_t listed[MOST_LISTED];
    size_t count = 0;
    for (uint32_t i = state->all.first_finding[group]; i != OV2_NONE;
         i = state->all.next_finding[i], count++) {
        const ov2_finding *finding = ov2_report_finding(state->result->report, i);
        if (count < MOST_LISTED) {
            listed[count] = i;
        } else if (count < MOST_RINGS && finding->severity > OV2_SEVERITY_NOTE &&
                   !is_accepted(state->result, i)) {
            svg_put_circle(state->out, svg_pixel(&state->view, upright(state, finding->place)), 4,
                           "ring");
        }
    }
    ov2_vec2 line = {state->view.frame.x + 28, state->view.frame.y + SIDE + LINE};
    if (count > MOST_LISTED) {
        char text[48];
        format_text(text, sizeof text, "and %zu more", count - MOST_LISTED);
        svg_put_text(state->out, (ov2_vec2){line.x, line.y + MOST_LISTED * LINE}, "more", text,
                     SIZE_MAX);
    }
    /* The worst is drawn last, on top. */
    for (size_t i = count < MOST_LISTED ? count : MOST_LISTED; i-- > 0;) {
        put_listed(state, listed[i], (ov2_vec2){line.x, line.y + (double)i * LINE});
    }
}

static bool put_panel(sheet *state, size_t index, ov2_vec2 corner) {
    const ov2_uv_group *group = ov2_report_uv_group(state->result->report, index);
    if (!draw_layout(&state->all, index, &state->drawn)) {
        return false;
    }
    svg_frame frame = {corner.x, corner.y + HEADING, SIDE, SIDE};
    fit_layout(state, frame);
    char facts[128];
    format_text(facts, sizeof facts, "Faces: %zu. Islands: %zu. Covered twice: %.3g%%.",
                group->face_count, group->island_count, 100 * share_covered_twice(group));
    svg_put_text(state->out, (ov2_vec2){corner.x, corner.y + 18}, "name",
                 group_label(state->result->loaded, group).text, 56);
    svg_put_text(state->out, (ov2_vec2){corner.x, corner.y + 35}, "facts", facts, SIZE_MAX);
    svg_put_rect(state->out, frame, "panel");
    put_tile(state);
    if (!put_layout(state, index)) {
        return false;
    }
    put_findings(state, index);
    return true;
}

/* Groups in the order of their worst findings, then the clean ones. */
static size_t choose_groups(const sheet *state, size_t *chosen) {
    size_t count = 0;
    const ov2_finding *finding;
    for (size_t i = 0;
         count < MOST_PANELS && (finding = ov2_report_finding(state->result->report, i)); i++) {
        if (finding->uv_group < state->all.group_count &&
            state->all.first_finding[finding->uv_group] == i) {
            chosen[count++] = finding->uv_group;
        }
    }
    for (size_t group = 0; count < MOST_PANELS && group < state->all.group_count; group++) {
        if (state->all.first_finding[group] == OV2_NONE) {
            chosen[count++] = group;
        }
    }
    return count;
}

static bool put_panels(sheet *state) {
    size_t chosen[MOST_PANELS], count = choose_groups(state, chosen);
    size_t columns = count == 4 ? 2 : count > MOST_COLUMNS ? MOST_COLUMNS : count + !count;
    size_t rows = (count + columns - 1) / columns, top = MARGIN + HEADING;
    svg_begin(state->out, (int)(MARGIN + columns * (SIDE + MARGIN)),
              (int)(top + rows * PANEL_HEIGHT), state->result->path, style);
    char note[128] = "No UV layouts were checked.";
    if (count > 0) {
        format_text(note, sizeof note, "%zu of %zu UV layouts, worst first. v points %s.", count,
                    state->all.group_count, state->result->loaded->v_points_down ? "down" : "up");
    }
    svg_put_text(state->out, (ov2_vec2){MARGIN, MARGIN + 10}, "title", state->result->path,
                 46 * columns);
    svg_put_text(state->out, (ov2_vec2){MARGIN, MARGIN + 29}, "summary", note, SIZE_MAX);
    for (size_t i = 0; i < count; i++) {
        size_t x = MARGIN + i % columns * (SIDE + MARGIN), y = top + i / columns * PANEL_HEIGHT;
        if (!put_panel(state, chosen[i], (ov2_vec2){(double)x, (double)y})) {
            return false;
        }
    }
    svg_end(state->out);
    return true;
}

static bool put_uv_sheet(ov2_writer *writer, const ov2_verdict *result) {
    sheet state = {&writer->out, result, .triangles_left = MOST_TRIANGLES};
    bool ok = find_layouts(result, &state.all) && put_panels(&state);
    free_layouts(&state.all);
    free_drawing(&state.drawn);
    free(state.triangles.items);
    return ok;
}

const report_format svg_format = {
    .name = "SVG", .add = put_uv_sheet, .holds_one = true, .needed_checks = OV2_CHECK_UV};
