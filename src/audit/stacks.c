/* Tells deliberate copies from accidental overlaps, by their outlines: a mirrored copy is often cut
 * into other triangles than its original. */
#include "audit/fixed_point_sum.h"
#include "audit/islands.h"
#include "audit/uv_rules.h"
#include "base/interner.h"
#include "base/sort.h"

/* Lengths here are in texels. With evidence, outlines may be further apart than the tolerance. One
 * allowance is a share of the box's shorter side, up to what a texture's filtering blurs. The other
 * is for copies that were stacked by eye: a share of the mean thickness, twice the area over the
 * perimeter. That is a twentieth of a square's side, and keeps nested rings apart. */
static const double TOLERANCE = 0.5, NEAR_SHARE = 1.0 / 16, NEAR_TOLERANCE = 2,
                    THICKNESS_SHARE = 0.1;

/* Outlines are filed by their centres, in bins at least twice their tolerance wide. The tolerances
 * of two that coincide are taken to differ by at most this ratio. */
static const double SMALLEST_BIN = 4, TOLERANCE_RATIO = 1.3;

/* Beyond the near tolerance a match takes longer to find, so no more edges than this are tried. */
enum {
    MOST_LOOSE_EDGES = 1024
};

/* Among subislands whose centres all but match, only this many footprints are tried. That keeps a
 * heap of different ones from costing n squared; at worst a stack is then reported as an
 * overlap. */
enum {
    MOST_TRIED = 64
};

typedef struct edge {
    ov2_vec2 from, to;
} edge;

typedef struct outline {
    const edge *edges;
    size_t count;
    rect box;
    double tolerance;
    uint32_t subisland;
    uint32_t previous_in_bin; /* the footprint before this one in its bin */
} outline;

typedef struct matcher {
    const ov2_allocator *allocator;
    meter *meter;
    LIST(outline) footprints;
    interner bins;     /* of centres */
    index_list latest; /* by bin: its last footprint */
} matcher;

static double place_in_order(const edge *side) {
    ov2_vec2 doubled_middle = plus(side->from, side->to);
    return doubled_middle.x + 0.7548776662466927 * doubled_middle.y;
}

static int compare_edges(const void *a, const void *b) {
    return sign_of(place_in_order(a) - place_in_order(b));
}

/* Searches outwards from the edge that matched last. Edges are sorted, so in outlines that coincide
 * the next match is close by. */
static bool is_near(const outline *footprint, ov2_vec2 point, double tolerance, size_t *hint,
                    meter *own) {
    for (size_t step = 0; step < footprint->count && keep_going(own, MEDIUM_WORK / 2); step++) {
        size_t at =
            (*hint + (step % 2 ? step / 2 + 1 : footprint->count - step / 2)) % footprint->count;
        ov2_vec2 offset = minus(
            point, nearest_on_segment(point, footprint->edges[at].from, footprint->edges[at].to));
        if (dot(offset, offset) <= tolerance * tolerance) {
            *hint = at;
            return true;
        }
    }
    return false;
}

static bool lies_along(const outline *a, const outline *b, double tolerance, meter *own) {
    size_t hint = 0, stride = tolerance > NEAR_TOLERANCE ? 1 + a->count / MOST_LOOSE_EDGES : 1;
    for (size_t i = 0; i < a->count; i += stride) {
        const edge *side = &a->edges[i];
        if (!is_near(b, between(side->from, side->to, 0.5), tolerance, &hint, own) ||
            !is_near(b, side->from, tolerance, &hint, own) ||
            !is_near(b, side->to, tolerance, &hint, own)) {
            return false;
        }
    }
    return true;
}

static bool coincide(const outline *a, const outline *b, meter *own) {
    ov2_vec2 low = minus(a->box.low, b->box.low), high = minus(a->box.high, b->box.high);
    double tolerance = lesser(a->tolerance, b->tolerance);
    return greater(largest_part(low), largest_part(high)) <= tolerance &&
           lies_along(a, b, tolerance, own) && lies_along(b, a, tolerance, own);
}

static double bin_width_for(double tolerance) {
    double width = SMALLEST_BIN;
    while (width < 2 * tolerance) {
        width *= 2;
    }
    return width;
}

/* The bin of the box's centre for `nudge` 0, and for each other below 4 a neighbour, where an
 * axis's bit says to cross the nearer border. False if that is further than the tolerance. The last
 * number is the width. */
static bool bin_of(const outline *subisland, double width, unsigned nudge, double bin[3]) {
    bin[2] = width;
    for (int axis = 0; axis < 2; axis++) {
        /* The offset keeps round numbers, which layouts are full of, off the borders. */
        double at = coordinate(rect_center(subisland->box), axis) / width + 0.3;
        bin[axis] = floor(at);
        if (nudge >> axis & 1) {
            double past = at - bin[axis];
            if (lesser(past, 1 - past) > subisland->tolerance / width) {
                return false;
            }
            bin[axis] += past < 0.5 ? -1 : 1;
        }
    }
    return true;
}

/* The first subisland of a footprint that coincides, among bins of one width; or OV2_NONE. */
static uint32_t find_in_bins(const matcher *known, const outline *subisland, double width) {
    for (unsigned nudge = 0; nudge < 4; nudge++) {
        double bin[3];
        uint32_t found =
            bin_of(subisland, width, nudge, bin) ? ov2_interned(&known->bins, bin) : OV2_NONE;
        uint32_t footprint = found < known->latest.count ? known->latest.items[found] : OV2_NONE;
        for (int tried = 0; footprint < known->footprints.count && tried < MOST_TRIED; tried++) {
            if (coincide(subisland, &known->footprints.items[footprint], known->meter)) {
                return known->footprints.items[footprint].subisland;
            }
            footprint = known->footprints.items[footprint].previous_in_bin;
        }
    }
    return OV2_NONE;
}

/* The first subisland of the same footprint, perhaps this one; OV2_NONE after a failure. */
static uint32_t match_outline(matcher *known, outline subisland) {
    double narrow = bin_width_for(subisland.tolerance / TOLERANCE_RATIO);
    double wide = bin_width_for(subisland.tolerance * TOLERANCE_RATIO), bin[3];
    uint32_t found = find_in_bins(known, &subisland, narrow);
    found = found == OV2_NONE && wide != narrow ? find_in_bins(known, &subisland, wide) : found;
    if (found != OV2_NONE) {
        return found;
    }
    bin_of(&subisland, bin_width_for(subisland.tolerance), 0, bin);
    uint32_t own = ov2_intern(&known->bins, bin);
    if (own == OV2_NONE ||
        (own >= known->latest.count && !PUSH(known->allocator, &known->latest, OV2_NONE))) {
        return OV2_NONE;
    }
    subisland.previous_in_bin = known->latest.items[own];
    known->latest.items[own] = (uint32_t)known->footprints.count;
    return PUSH_METERED(known->allocator, known->meter, &known->footprints, subisland)
               ? subisland.subisland
               : OV2_NONE;
}

static double tolerance_for(const audit *run, rect box, double area, double perimeter) {
    double side = lesser(box.high.x - box.low.x, box.high.y - box.low.y);
    double thickness = perimeter > 0 ? lesser(2 * area / perimeter, side) : 0;
    double loose = greater(lesser(NEAR_SHARE * side, NEAR_TOLERANCE), THICKNESS_SHARE * thickness);
    return has_evidence(run) ? greater(TOLERANCE, loose) : TOLERANCE;
}

/* Where the texture repeats, subislands are compared as they lie in their first tile. */
static outline trace_outline(const audit *run, const uv_group *group, const uint64_t *boundary,
                             size_t count, double area, edge *edges) {
    meter *own = run->meter;
    rect box = EMPTY_RECT;
    FOR_EACH_METERED (i, count, own, MEDIUM_WORK) {
        size_t triangle = key_member(boundary[i]) / 3, corner = key_member(boundary[i]) % 3;
        edges[i] = (edge){uv_of(group, triangle, corner), uv_of(group, triangle, (corner + 1) % 3)};
        box = rect_with(rect_with(box, edges[i].from), edges[i].to);
    }
    ov2_vec2 tile = group->copies ? first_tile(box) : (ov2_vec2){0, 0};
    fixed_point_sum perimeter = {0};
    FOR_EACH_METERED (i, count, own, MEDIUM_WORK) {
        edges[i] = (edge){in_texels(group, shown_from(group, edges[i].from, tile)),
                          in_texels(group, shown_from(group, edges[i].to, tile))};
        ov2_vec2 along = minus(edges[i].to, edges[i].from);
        add_fixed_point(&perimeter, sqrt(dot(along, along)));
    }
    ov2_sort(edges, count, sizeof *edges, compare_edges, own);
    box = shown_box(group, box, tile);
    box = (rect){in_texels(group, box.low), in_texels(group, box.high)};
    return (outline){edges,
                     count,
                     box,
                     tolerance_for(run, box, area, total_of(perimeter)),
                     key_group(boundary[0]),
                     OV2_NONE};
}

typedef struct subisland_facts {
    fixed_point_sum area;
    uint64_t fingerprint; /* of its triangles, in any order */
} subisland_facts;

static subisland_facts *study_subislands(const audit *run, const uv_group *group,
                                         const uv_islands *islands) {
    subisland_facts *subislands =
        PAGED_ZEROED(run->allocator, run->meter, subisland_facts, islands->subisland_count);
    FOR_EACH_METERED (triangle, subislands ? group->count : 0, run->meter, MEDIUM_WORK) {
        subisland_facts *subisland = &subislands[islands->subisland_of[triangle]];
        add_fixed_point(&subisland->area, texels_in(group, triangle));
        subisland->fingerprint += hash_corners(group->corners + 3 * triangle, 3);
    }
    return subislands;
}

/* Keys of (fingerprint, where its boundary starts) for the subislands of marked islands. A
 * subisland joins the first footprint that is near enough, so their order must not be that of the
 * faces. */
static bool order_subislands(const audit *run, const uv_islands *islands,
                             const subisland_facts *subislands, const uv_stacks *found,
                             key_list *order) {
    const key_list *boundary = &islands->boundary;
    bool ok = true;
    for (size_t start = 0; ok && start < boundary->count; start = group_end(boundary, start)) {
        uint64_t first = boundary->items[start];
        ok = found->family_of[islands->island_of[key_member(first) / 3]] == OV2_NONE ||
             PUSH(run->allocator, order,
                  make_key(key_group(subislands[key_group(first)].fingerprint), (uint32_t)start));
        ok = ok && keep_going(run->meter, MEDIUM_WORK / 2);
    }
    return ok && sort_keys(run, order);
}

/* Sets the footprint of each subisland in a marked island, and lists keys of (island,
 * footprint). */
static bool find_footprints(const audit *run, const uv_group *group, const uv_islands *islands,
                            const subisland_facts *subislands, uv_stacks *found,
                            key_list *contents) {
    const key_list *boundary = &islands->boundary;
    matcher known = {run->allocator, run->meter, .bins = {run->allocator, run->meter, .width = 3}};
    edge *edges = ALLOCATE(run->allocator, edge, boundary->count);
    key_list order = {0};
    bool ok = edges && order_subislands(run, islands, subislands, found, &order);
    for (uint32_t rank = 0; ok && rank < order.count; rank++) {
        size_t start = key_member(order.items[rank]);
        uint32_t island = islands->island_of[key_member(boundary->items[start]) / 3];
        double area = total_of(subislands[key_group(boundary->items[start])].area);
        outline subisland = trace_outline(run, group, boundary->items + start,
                                          group_end(boundary, start) - start, area, edges + start);
        uint32_t footprint =
            keep_going(run->meter, HEAVY_WORK) ? match_outline(&known, subisland) : OV2_NONE;
        found->footprint_of[subisland.subisland] = footprint;
        found->rank_of[subisland.subisland] = rank;
        ok = footprint != OV2_NONE && PUSH(run->allocator, contents, make_key(island, footprint));
    }
    ov2_release(run->allocator, edges);
    ov2_release(run->allocator, order.items);
    ov2_release(run->allocator, known.footprints.items);
    ov2_release(run->allocator, known.latest.items);
    ov2_interner_free(&known.bins);
    return ok && sort_keys(run, contents);
}

/* Rounding flips slivers in one copy and not in the next, so specks do not count, unless the island
 * is nothing else. A family is named by a hash of its footprints. */
static uint32_t family_with(interner *families, const subisland_facts *subislands,
                            const uint64_t *contents, size_t count) {
    uint64_t all = 0, large = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t footprint = key_member(contents[i]);
        all = hash_step(all + 1, footprint);
        large = total_of(subislands[footprint].area) < SLIVER_TEXELS
                    ? large
                    : hash_step(large + 1, footprint);
    }
    uint64_t hash = large ? large : all;
    return ov2_intern(families, (double[]){key_group(hash), key_member(hash)});
}

static bool join_subsets(const audit *run, const uv_group *group, const uv_islands *islands,
                         const key_list *overlapping, const subisland_facts *subislands,
                         uv_stacks *found) {
    double *areas = PAGED(run->allocator, run->meter, double, islands->subisland_count);
    FOR_EACH_METERED (i, areas ? islands->subisland_count : 0, run->meter, LIGHT_WORK) {
        areas[i] = total_of(subislands[i].area);
    }
    bool ok = areas && !has_stopped(run->meter) &&
              ov2_join_subsets(run, group, islands, overlapping, areas, found);
    ov2_release(run->allocator, areas);
    return ok;
}

bool ov2_find_stacks(const audit *run, const uv_group *group, const uv_islands *islands,
                     const key_list *overlapping, uv_stacks *found) {
    *found = (uv_stacks){PAGED_NONES(run->allocator, run->meter, islands->subisland_count),
                         PAGED_NONES(run->allocator, run->meter, islands->subisland_count),
                         PAGED_NONES(run->allocator, run->meter, islands->island_count), 0};
    subisland_facts *subislands = study_subislands(run, group, islands);
    bool ok = found->footprint_of && found->rank_of && found->family_of && subislands;
    FOR_EACH_METERED (i, ok ? overlapping->count : 0, run->meter, 2 * LIGHT_WORK) {
        uint32_t triangle = triangle_of(group, key_member(overlapping->items[i]));
        found->family_of[islands->island_of[triangle]] = 0;
    }
    key_list contents = {0};
    interner families = {run->allocator, run->meter, .width = 2};
    ok = ok && find_footprints(run, group, islands, subislands, found, &contents);
    for (size_t start = 0, end; ok && start < contents.count; start = end) {
        end = group_end(&contents, start);
        uint32_t family = family_with(&families, subislands, contents.items + start, end - start);
        ok = (found->family_of[key_group(contents.items[start])] = family) != OV2_NONE;
    }
    found->family_count = families.count;
    /* Where each island is a lone triangle, none has parts. */
    if (has_evidence(run) && families.count > 1 && islands->island_count < group->count) {
        ok = ok && join_subsets(run, group, islands, overlapping, subislands, found);
    }
    ov2_interner_free(&families);
    ov2_release(run->allocator, contents.items);
    ov2_release(run->allocator, subislands);
    return ok;
}

void ov2_free_stacks(const audit *run, uv_stacks *found) {
    ov2_release(run->allocator, found->footprint_of);
    ov2_release(run->allocator, found->rank_of);
    ov2_release(run->allocator, found->family_of);
}
