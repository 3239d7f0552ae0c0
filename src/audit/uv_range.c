/* Finds the faces that leave the unit square, or in a UDIM layout their tile. */
#include "audit/uv_review.h"

/* Rows run either way, as V does. */
enum {
    UDIM_COLUMNS = 10,
    UDIM_ROWS = 100
};

static bool is_in_udim_tile(rect box) {
    ov2_vec2 tile = first_tile(box);
    return !spans_tiles(box) && tile.x >= 0 && tile.x < UDIM_COLUMNS && fabs(tile.y) < UDIM_ROWS;
}

static rect island_box_at(const uv_review *review, size_t triangle) {
    return review->islands.boxes[review->islands.island_of[triangle]];
}

/* An island that crosses a border but would fit in a tile is misplaced in any kind of layout, so it
 * says nothing of which kind this is. */
static bool is_misplaced(rect box) {
    return spans_tiles(box) && largest_part(minus(box.high, box.low)) <= 1 + 2 * BORDER_SLACK;
}

static bool most_islands_are_in_tiles(const uv_review *review) {
    size_t whole = 0;
    FOR_EACH_METERED (i, review->islands.island_count, review->run->meter, MEDIUM_WORK) {
        whole += is_in_udim_tile(review->islands.boxes[i]);
    }
    return 2 * whole > review->islands.island_count;
}

/* Several tiles hold whole islands: most of the area or of the islands, and beyond the unit square
 * more than a stray island would. Lightmaps and repeating textures have one tile. */
static bool is_udim_layout(const uv_review *review) {
    if (is_for_lightmap(review->run) || review->run->options.wrap) {
        return false;
    }
    fixed_point_sum in_tiles = {0}, beyond = {0}, untiled = {0};
    rect used = EMPTY_RECT;
    FOR_EACH_METERED (i, review->group.count, review->run->meter, MEDIUM_WORK) {
        rect box = island_box_at(review, i);
        double area = texels_in(&review->group, i);
        if (is_in_udim_tile(box)) {
            used = rect_with(used, first_tile(box));
            add_fixed_point(&in_tiles, area);
            add_fixed_point(&beyond, is_in_unit_square(box) ? 0 : area);
        } else if (!is_misplaced(box)) {
            add_fixed_point(&untiled, area);
        }
    }
    return total_of(beyond) > 0 && 4 * total_of(beyond) >= total_of(in_tiles) &&
           !same_point(used.low, used.high) &&
           (total_of(in_tiles) > total_of(untiled) || most_islands_are_in_tiles(review));
}

bool ov2_check_range(const uv_review *review) {
    const audit *run = review->run;
    const uv_group *group = &review->group;
    if (!is_wanted_kind(run, OV2_FINDING_UV_RANGE) ||
        is_in_unit_square(box_of_totals(&review->totals))) {
        return true;
    }
    ov2_finding finding = {OV2_FINDING_UV_RANGE,
                           .severity = usual_severity(run, OV2_FINDING_UV_RANGE)};
    bool udim = is_udim_layout(review), ok = true;
    key_list triangles = {0};
    fixed_point_sum area = {0};
    double farthest = -1;
    for (size_t i = 0; ok && i < group->count && keep_going(run->meter, MEDIUM_WORK); i++) {
        if (udim ? is_in_udim_tile(island_box_at(review, i))
                 : is_in_unit_square(uv_box_of(group, i))) {
            continue;
        }
        add_fixed_point(&area, texels_in(group, i));
        for (size_t c = 0; c < 3; c++) {
            ov2_vec2 corner = uv_of(group, i, c);
            double out = largest_part(minus(corner, (ov2_vec2){0.5, 0.5}));
            if (out > farthest) {
                farthest = out;
                finding.place[0] = corner.x;
                finding.place[1] = corner.y;
            }
        }
        ok = PUSH(run->allocator, &triangles, i);
    }
    finding.area = total_of(area);
    ok = ok && ov2_add_uv_finding(review, finding, &triangles);
    ov2_release(run->allocator, triangles.items);
    return ok;
}
