/* The overlap is sampled on a square grid. A second difference of the image is 0 on a flat colour
 * and on a linear gradient, and large at an edge, in a pattern or in noise. It is taken only
 * between points that the faces cover, so the border of a swatch beside them does not count. */
#include "audit/uv_palette.h"

#include "audit/fixed_point_sum.h"
#include "audit/uv_sampling.h"

enum {
    WANTED_SAMPLES = 2048, /* in the overlap */
    /* The grid is made coarser where the faces would cover more points than these two allow. */
    SPARE_POINTS = 32768,
    POINTS_AN_ITEM = 16,
    MOST_ACROSS = 4096, /* points along a side; a row and a column then share 32 bits */
    ROW = 2 * MOST_ACROSS,
    FEWEST_TESTS = 16, /* with fewer, nothing is known */
    /* Of 255. Dithering and JPEG move a flat colour by two or three, which counts four times. */
    MOST_BEND = 12,
    /* One test in this many may fail on a plain image, and on a sparse one. A mark a twentieth as
     * wide as the overlap fails about one in 250, and an edge across it one in 45. */
    TESTS_FOR_A_FLAW = 1000,
    TESTS_FOR_AN_EDGE = 8
};

typedef struct sample_grid {
    ov2_vec2 origin; /* in UV, of row 0 and column 0, which no face reaches */
    double step;
    key_list points;    /* (ROW * row + column, layer), sorted */
    key_list materials; /* of the items, sorted */
} sample_grid;

static void fit_grid(const audit *run, const uv_group *group, const key_list *items, double area,
                     sample_grid *grid) {
    rect box = EMPTY_RECT;
    fixed_point_sum all = {0}, heights = {0};
    FOR_EACH_METERED (i, items->count, run->meter, 2 * MEDIUM_WORK) {
        convex_polygon outline = ov2_item_outline(group, key_member(items->items[i]));
        if (outline.count >= 3) {
            rect own = rect_around(outline.corners, outline.count);
            box = rect_union(box, own);
            add_fixed_point(&all, fabs(ring_area(outline.corners, outline.count)) *
                                      texels_per_tile(group));
            add_fixed_point(&heights, own.high.y - own.low.y);
        }
    }
    double most = SPARE_POINTS + POINTS_AN_ITEM * (double)items->count;
    double cell = greater(area / WANTED_SAMPLES, total_of(all) / most) / texels_per_tile(group);
    grid->step = greater(greater(sqrt(cell), total_of(heights) / (4 * most)),
                         largest_part(minus(box.high, box.low)) / MOST_ACROSS);
    /* The fraction keeps the points off the edges of boxes. */
    grid->origin = minus(box.low, (ov2_vec2){0.53 * grid->step, 0.53 * grid->step});
}

static uint32_t first_point_after(double place) {
    return (uint32_t)lesser(greater(floor(place) + 1, 1), ROW - 2);
}

static bool add_points(const audit *run, convex_polygon outline, uint32_t layer,
                       sample_grid *grid) {
    for (size_t c = 0; c < outline.count; c++) {
        outline.corners[c] = scaled(minus(outline.corners[c], grid->origin), 1 / grid->step);
    }
    rect box = rect_around(outline.corners, outline.count);
    uint32_t last_row = first_point_after(box.high.y);
    for (uint32_t row = first_point_after(box.low.y); row < last_row; row++) {
        double left = INFINITY, right = -INFINITY;
        for (size_t c = 0; c < outline.count; c++) {
            ov2_vec2 a = outline.corners[c], b = outline.corners[(c + 1) % outline.count];
            if ((a.y < row) != (b.y < row)) {
                ov2_vec2 low = a.y < b.y ? a : b, high = a.y < b.y ? b : a;
                double x = low.x + (high.x - low.x) * (row - low.y) / (high.y - low.y);
                left = lesser(left, x);
                right = greater(right, x);
            }
        }
        uint32_t end = first_point_after(right);
        for (uint32_t column = first_point_after(left); column < end; column++) {
            if (!keep_going(run->meter, 2 * LIGHT_WORK) ||
                !PUSH(run->allocator, &grid->points, make_key(ROW * row + column, layer))) {
                return false;
            }
        }
        if (!keep_going(run->meter, MEDIUM_WORK)) {
            return false;
        }
    }
    return true;
}

static bool sample_items(const audit *run, const uv_group *group, const key_list *items,
                         double area, sample_grid *grid) {
    fit_grid(run, group, items, area, grid);
    bool ok = true;
    for (size_t i = 0; ok && grid->step > 0 && i < items->count; i++) {
        convex_polygon outline = ov2_item_outline(group, key_member(items->items[i]));
        ok = keep_going(run->meter, 2 * MEDIUM_WORK) &&
             (outline.count < 3 || add_points(run, outline, key_group(items->items[i]), grid));
    }
    return ok && sort_keys(run, &grid->points);
}

typedef struct loaded_texture {
    ov2_image image;
    ov2_texture sampler;
} loaded_texture;

static size_t texel_along(ov2_wrap wrap, double coordinate, uint32_t size) {
    return fewer((size_t)(wrapped_by(wrap, coordinate) * size), size - 1);
}

static const uint8_t *texel_at(const loaded_texture *map, ov2_vec2 uv) {
    const ov2_image *image = &map->image;
    return image->pixels +
           4 * (texel_along(map->sampler.wrap_v, uv.y, image->height) * image->width +
                texel_along(map->sampler.wrap_u, uv.x, image->width));
}

static bool bends(const loaded_texture *map, ov2_vec2 middle, ov2_vec2 reach) {
    const uint8_t *before = texel_at(map, minus(middle, reach)), *at = texel_at(map, middle),
                  *after = texel_at(map, plus(middle, reach));
    bool bent = false;
    for (int channel = 0; channel < 4; channel++) {
        int bend = before[channel] + after[channel] - 2 * at[channel];
        bent |= bend > MOST_BEND || bend < -MOST_BEND;
    }
    return bent;
}

/* A fine pattern may keep in step with one reach, but not with these three. */
static bool has_detail(const loaded_texture *map, ov2_vec2 middle, int axis, double step) {
    double texel = 1.0 / (axis ? map->image.height : map->image.width);
    const double reaches[] = {step, 0.382 * step, lesser(texel, step)};
    bool bent = !is_known_at(&map->sampler, middle);
    for (size_t i = 0; !bent && i < sizeof reaches / sizeof *reaches; i++) {
        bent = bends(map, middle, (ov2_vec2){axis ? 0 : reaches[i], axis ? reaches[i] : 0});
    }
    return bent;
}

/* The points that one cursor is asked about must ascend. */
static bool is_covered(const key_list *points, uint32_t point, size_t *cursor) {
    while (*cursor < points->count && key_group(points->items[*cursor]) < point) {
        ++*cursor;
    }
    return *cursor < points->count && key_group(points->items[*cursor]) == point;
}

/* At the points under `depth` layers or more. */
static paint judge_points(const audit *run, const sample_grid *grid, const loaded_texture *map,
                          size_t depth) {
    const key_list *points = &grid->points;
    size_t tests = 0, flaws = 0, cursors[2][2] = {{0}};
    for (size_t start = 0, end; start < points->count && keep_going(run->meter, HEAVY_WORK);
         start = end) {
        end = group_end(points, start);
        uint32_t point = key_group(points->items[start]), row = point / ROW;
        ov2_vec2 uv = plus(grid->origin, scaled((ov2_vec2){point % ROW, row}, grid->step));
        for (int axis = 0; end - start >= depth && axis < 2; axis++) {
            uint32_t apart = axis ? ROW : 1;
            if (is_covered(points, point - apart, &cursors[axis][0]) &&
                is_covered(points, point + apart, &cursors[axis][1])) {
                tests++;
                flaws += has_detail(map, uv, axis, grid->step);
            }
        }
    }
    return tests < FEWEST_TESTS                ? PAINT_UNKNOWN
           : flaws * TESTS_FOR_AN_EDGE > tests ? PAINT_DETAILED
           : flaws * TESTS_FOR_A_FLAW > tests  ? PAINT_SPARSE
                                               : PAINT_PLAIN;
}

/* An overlap that slips between the points is judged by the whole of its faces. */
static paint judge_image(const audit *run, const sample_grid *grid, const loaded_texture *map) {
    paint found = judge_points(run, grid, map, 2);
    return found == PAINT_UNKNOWN ? judge_points(run, grid, map, 1) : found;
}

static paint worse_paint(paint a, paint b) {
    return a > b ? a : b;
}

/* A texture with a transform of its own is a layer of detail, and is taken for one unseen. */
static paint judge_textures(const audit *run, const ov2_material *material, uint32_t set,
                            ov2_texture_role role, const sample_grid *grid, image_cache *images) {
    paint found = PAINT_PLAIN;
    for (size_t i = 0; found != PAINT_DETAILED && i < material->texture_count; i++) {
        const ov2_texture *texture = &material->textures[i];
        if (texture->uv_set != set || texture->role != role || has_stopped(run->meter)) {
            continue;
        }
        if (!follows_material(material, texture)) {
            return PAINT_DETAILED;
        }
        ov2_image loaded[2] = {{0}};
        bool is_loaded =
            ov2_load_images(images, (uint32_t[]){texture->image, texture->image}, loaded);
        loaded_texture map = {loaded[0], *texture};
        /* The option to wrap takes an unknown mode to repeat, and has moved the faces to suit. */
        if (run->options.wrap) {
            map.sampler.wrap_u = known_wrap(texture->wrap_u);
            map.sampler.wrap_v = known_wrap(texture->wrap_v);
        }
        found = worse_paint(found, is_loaded ? judge_image(run, grid, &map) : PAINT_UNKNOWN);
    }
    return found;
}

/* The colour comes first, as it mostly settles the matter. */
static paint judge_materials(const audit *run, uint32_t set, const sample_grid *grid,
                             image_cache *images) {
    paint found = PAINT_PLAIN;
    size_t count = grid->materials.count;
    for (size_t i = 0; found != PAINT_DETAILED && i < 2 * count; i++) {
        uint64_t number = grid->materials.items[i < count ? i : i - count];
        const ov2_material *material = &run->scene.materials[number];
        ov2_texture_role role = i < count ? OV2_TEXTURE_COLOUR : OV2_TEXTURE_OTHER;
        found = worse_paint(found, judge_textures(run, material, set, role, grid, images));
    }
    return found;
}

/* Lists those that paint with the set. Of one that may, nothing is known. */
static bool list_materials(const audit *run, const uv_group *group, const key_list *items,
                           key_list *materials, paint *found) {
    const ov2_material *last = NULL;
    FOR_EACH_METERED (i, items->count, run->meter, MEDIUM_WORK) {
        uint32_t triangle = triangle_of(group, key_member(items->items[i]));
        const ov2_material *material = material_at(run, group, triangle);
        if (!paints_with(material, group->set)) {
            *found = leaves_unused(material, group->set) ? *found : PAINT_UNKNOWN;
        } else if (material != last &&
                   !PUSH(run->allocator, materials, (uint64_t)(material - run->scene.materials))) {
            return false;
        }
        last = material;
    }
    return sort_keys(run, materials);
}

bool ov2_look_under(const audit *run, const uv_group *group, image_cache *images,
                    const key_list *items, double area, paint *found) {
    sample_grid grid = {0};
    *found = PAINT_PLAIN;
    bool ok = !run->scene.images.load || list_materials(run, group, items, &grid.materials, found);
    if (grid.materials.count == 0) {
        *found = PAINT_UNKNOWN;
    } else if (ok && (ok = sample_items(run, group, items, area, &grid))) {
        *found = worse_paint(*found, judge_materials(run, group->set, &grid, images));
    }
    ov2_release(run->allocator, grid.points.items);
    ov2_release(run->allocator, grid.materials.items);
    return ok && !images->failed && !has_stopped(run->meter);
}
