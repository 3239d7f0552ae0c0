/* Whether a patch of narrow regions is narrow as a whole. It is wide if some point has a long
 * enough chord through it in every direction, so a dense mesh is wide, and a bent hairline is not.
 */
#include "audit/patches.h"

enum {
    CHORDS = 8,
    MOST_POINTS = 32,
    /* A chord is sampled at 64 places, a bit each, over the least width to each side. */
    PLACES_IN_A_WIDTH = 32
};

/* Cosines of steps of 22.5 degrees, from 0 to 247.5. */
static const double COSINES[CHORDS + 4] = {1,  0.92388,  0.70711,  0.38268,
                                           0,  -0.38268, -0.70711, -0.92388,
                                           -1, -0.92388, -0.70711, -0.38268};

/* The places that a polygon covers, of those at whole steps from the origin. */
static uint64_t places_under(const convex_polygon *flat, double turn, ov2_vec2 step) {
    double first = -PLACES_IN_A_WIDTH, last = PLACES_IN_A_WIDTH - 1;
    for (size_t c = 0; c < flat->count; c++) {
        linear_function edge = left_of(flat->corners[c], flat->corners[(c + 1) % flat->count]);
        double base = turn * value_at(&edge, (ov2_vec2){0, 0}), rise = turn * dot(edge.slope, step);
        /* Clipping leaves edges that are too short to have a direction. */
        if (dot(edge.slope, edge.slope) <= 0x1p-40 * dot(step, step)) {
            continue;
        }
        if (rise > 0) {
            first = greater(first, -base / rise);
        } else if (rise < 0) {
            last = lesser(last, -base / rise);
        } else if (base < 0) {
            return 0;
        }
    }
    if (!(ceil(first) <= floor(last))) {
        return 0;
    }
    return UINT64_MAX << ((int)ceil(first) + PLACES_IN_A_WIDTH) &
           UINT64_MAX >> (PLACES_IN_A_WIDTH - 1 - (int)floor(last));
}

static bool is_long_chord(uint64_t places) {
    /* Overlaps that were too shallow to keep leave holes of a place or so. */
    places |= places << 1 & places >> 1;
    uint64_t holes = ~places, ahead = holes >> 32, behind = holes << 32;
    int length = (ahead ? __builtin_ctzll(ahead) : 32) + (behind ? __builtin_clzll(behind) : 32);
    return length > PLACES_IN_A_WIDTH;
}

/* The first chord crosses the region's longest edge, which is across any strip that it is cut
 * from. */
static frame frame_at_middle(const contest *found) {
    const convex_polygon *region = &found->region;
    ov2_vec2 longest = unit(longest_side(region));
    vec3 along = plus3(scaled3(found->axes.across, longest.x), scaled3(found->axes.up, longest.y));
    return (frame){out_of_frame(&found->axes, middle_of(region->corners, region->count)),
                   cross3(found->larger->normal, along), along};
}

static bool is_wide_at(const patch_map *map, const aabb *boxes, const patch *own, uint32_t region,
                       meter *counter) {
    contest found;
    find_region(map, region, &found);
    frame axes = frame_at_middle(&found);
    double width = found.min_width;
    aabb near = aabb_around(axes.origin, axes.origin, width);
    uint64_t chords[CHORDS] = {0};
    FOR_EACH_METERED (i, own->count, counter, LIGHT_WORK) {
        uint32_t other = key_member(own->regions[i]);
        if (!aabbs_overlap(&near, &boxes[other]) || !keep_going(counter, 2 * HEAVY_WORK)) {
            continue;
        }
        find_region(map, other, &found);
        convex_polygon flat = {.count = found.region.count};
        for (size_t c = 0; c < flat.count; c++) {
            flat.corners[c] = into_frame(&axes, corner_in_space(&found, c));
        }
        /* One that is seen edge on covers nothing. */
        double area = ring_area(flat.corners, flat.count);
        for (int k = 0; k < CHORDS && fabs(area) > found.area / 1024; k++) {
            ov2_vec2 step =
                scaled((ov2_vec2){COSINES[k], COSINES[k + 4]}, width / PLACES_IN_A_WIDTH);
            chords[k] |= places_under(&flat, area > 0 ? 1 : -1, step);
        }
    }
    bool is_wide = true;
    for (int k = 0; k < CHORDS; k++) {
        is_wide = is_wide && is_long_chord(chords[k]);
    }
    return is_wide;
}

bool ov2_is_narrow(const patch_map *map, const aabb *boxes, const patch *own, meter *counter) {
    double width = map->placed->min_width;
    if (own->is_sampled) {
        vec3 diagonal = minus3(own->high, own->low);
        return own->area < width * sqrt(dot3(diagonal, diagonal));
    }
    /* The least shape of some width is a triangle, of over half its square. */
    if (width == 0 || own->area < width * width / 2 || own->count == 1) {
        return width > 0;
    }
    bool is_wide = is_wide_at(map, boxes, own, own->largest, counter);
    size_t stride = chunks_in(own->count, MOST_POINTS);
    for (size_t i = stride / 2; !is_wide && i < own->count; i += stride) {
        is_wide = is_wide_at(map, boxes, own, key_member(own->regions[i]), counter);
    }
    return !is_wide;
}
