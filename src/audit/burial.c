/* Chooses the places from which rays are cast: by area, in each region, and along each foot. */
#include "audit/burial.h"

#include "audit/feet.h"
#include "audit/layers.h"
#include "audit/shading.h"

enum {
    POINTS_BY_AREA = 24,
    RAYS_FROM_A_POINT = 4,
    FEW_REGIONS = 64, /* have their corners tried too */
    STRIDE = 61,      /* between regions, so that a search that is cut short has been all over */
    /* The triangles that a search may visit: for any patch, and for each of its regions. */
    LEAST_VISITS = 1 << 23,
    VISITS_FOR_A_REGION = 256,
    CHEAP_VISITS = 1 << 11,
    VISITS_IN_A_PILE = 1 << 15,
    CUBE_DIRECTIONS = 27, /* the middle among them */
    SHALLOW_PLACES = 6,   /* with none that is deep, show that there is no pile */
    MISSED_SAMPLES = 3    /* what n samples all miss is under 3/n of the whole, 19 times in 20 */
};

/* No camera fits under a face that is this near the lowest plane: in metres, and beside the scene's
 * diagonal. */
static const double LOW_CLEARANCE = 0.01, LOW_CLEARANCE_SHARE = 0.005;

typedef struct exposure_search {
    judge *state;
    patch_part part;
    size_t count;         /* of regions */
    size_t rays;          /* cast so far */
    size_t deep, shallow; /* places that lie in a pile of solids, and that do not */
    exposure *seen;
} exposure_search;

bool ov2_is_drawn_from(const surface *placed, const contest *found, double side) {
    assert(side == 1 || side == -1);
    bool alike = dot3(found->larger->normal, found->smaller->normal) > 0;
    return (side > 0 || is_double_sided(placed, found->larger)) &&
           ((side > 0) == alike || is_double_sided(placed, found->smaller));
}

static bool is_underside(const region_side *from) {
    const surface *placed = from->state->placed;
    const ov2_audit_options *options = &from->state->run->options;
    vec3 diagonal = minus3(placed->high, placed->low);
    double limit = lesser(placed->low.at[1], options->has_ground ? options->ground : INFINITY) +
                   lesser(LOW_CLEARANCE, LOW_CLEARANCE_SHARE * sqrt(dot3(diagonal, diagonal)));
    bool is_low = from->up.at[1] < -0.99;
    for (size_t c = 0; is_low && c < from->found->region.count; c++) {
        is_low = corner_in_space(from->found, c).at[1] <= limit;
    }
    return is_low;
}

/* Lists the sides of a region that count, and returns how many there are. */
static size_t list_sides(const exposure_search *search, const contest *found,
                         region_side sides[2]) {
    size_t count = 0;
    for (int side = 1; side >= -1; side -= 2) {
        sides[count] = side_of(search->state, found, side);
        count +=
            (search->part.all_sides || ov2_is_drawn_from(search->state->placed, found, side)) &&
            !(search->part.not_undersides && is_underside(&sides[count]));
    }
    return count;
}

/* False once the search must stop. */
static bool get_region(const exposure_search *search, size_t index, contest *found) {
    judge *state = search->state;
    if (search->part.overlaps) {
        ov2_find_contest(state->placed, search->part.overlaps->items[index].pair, found);
    } else {
        find_region(state->map, key_member(state->own->regions[index]), found);
    }
    return keep_going(state->meter, HEAVY_WORK);
}

static bool record(const exposure_search *search, const region_side *from, ov2_vec2 place) {
    *search->seen = (exposure){out_of_frame(&from->found->axes, place), from->up,
                               fabs(value_at(&from->found->height, place)), is_underside(from)};
    return true;
}

/* A place that would end a search is also held to be outside any pile. */
static bool is_open(exposure_search *search, const region_side *from, ov2_vec2 place, size_t rays) {
    search->rays += rays;
    return ov2_is_open_at(from, place, search->rays - rays, rays) &&
           !(search->seen && ov2_is_deep_at(from, place, search->rays - rays, false));
}

static bool lies_on(const placed_triangle *one, vec3 point, double gap) {
    vec3 weights = weights_at(one, point);
    return fabs(dot3(minus3(point, one->corners[0]), one->normal)) <= 2 * gap &&
           lesser(lesser(weights.at[0], weights.at[1]), weights.at[2]) >= 0;
}

/* Whether a place in a region's plane is on what is being searched. */
static bool is_on_part(const exposure_search *search, const contest *near, ov2_vec2 place) {
    const overlap_list *overlaps = search->part.overlaps;
    const placed_triangle *triangles = search->state->placed->triangles;
    vec3 point = out_of_frame(&near->axes, place);
    contest there;
    if (!overlaps) {
        return ov2_find_covered_twice(search->state, near, place, place, &there, &point);
    }
    for (size_t i = 0; i < overlaps->count && can_afford(search->state, 1); i++) {
        item_pair pair = overlaps->items[i].pair;
        if (lies_on(&triangles[pair.a], point, near->gap) &&
            lies_on(&triangles[pair.b], point, near->gap)) {
            return true;
        }
    }
    return false;
}

/* An open place may be in a wide opening, in a strip that is too narrow to count, or on the very
 * rim of a part that is closed in. What lies to each side of it tells which. The step is askew, so
 * that it does not follow a rim. */
static bool is_in_wide_opening(exposure_search *search, const region_side *from, ov2_vec2 place,
                               ov2_vec2 across) {
    ov2_vec2 step = scaled(plus(across, scaled(perpendicular(across), 0.13)),
                           least_opening(search->state->placed) / 2);
    for (int way = -1; way <= 1; way += 2) {
        ov2_vec2 beside = plus(place, scaled(step, way));
        if (is_on_part(search, from->found, beside) &&
            is_open(search, from, beside, 2 * RAYS_FROM_A_POINT)) {
            return true;
        }
    }
    return false;
}

static ov2_vec2 way_across(const convex_polygon *region) {
    ov2_vec2 longest = longest_side(region);
    return perpendicular(unit(longest));
}

/* The region less a rim of the least opening, or of less if it is thin, which this tells. */
static bool find_inner_part(const surface *placed, const contest *found, convex_polygon *inner) {
    const convex_polygon *region = &found->region;
    double turn = ring_area(region->corners, region->count);
    double room = fabs(turn) / perimeter_of(region) / 2;
    double inset = lesser(greater(least_opening(placed), 0x1p-20 * room), room);
    convex_polygon parts[2] = {*region};
    for (size_t i = 0; i < region->count; i++) {
        linear_function edge =
            left_of(region->corners[i], region->corners[(i + 1) % region->count]);
        edge = turn > 0 ? edge : reversed(edge);
        double length = length_of(edge.slope);
        edge.base = length > inset / 1024 ? -inset * length : 0;
        edge.slope = length > inset / 1024 ? edge.slope : (ov2_vec2){0, 0};
        clip_convex(&parts[i % 2], edge, &parts[!(i % 2)]);
    }
    *inner = parts[region->count % 2].count >= 3 ? parts[region->count % 2] : *region;
    return 8 * room < least_opening(placed);
}

static long long budget_for(size_t regions) {
    return LEAST_VISITS + (long long)regions * VISITS_FOR_A_REGION;
}

/* Most searches are cheap, and asking would cost more than they do. */
static bool may_be_a_pile(const exposure_search *search) {
    return search->state->budget < budget_for(search->count) - CHEAP_VISITS &&
           search->shallow < 2 * search->deep + SHALLOW_PLACES;
}

/* Tries the middle of a region if `points` is 0, and otherwise so many that are spread over it.
 * With `corners`, those too. */
static bool look_at_region(exposure_search *search, const contest *found, size_t points,
                           bool corners, size_t rays) {
    region_side sides[2];
    size_t side_count = list_sides(search, found, sides);
    convex_polygon inner = {0};
    bool is_thin = side_count > 0 && find_inner_part(search->state->placed, found, &inner);
    size_t first = corners ? inner.count : 0;
    for (size_t i = 0; side_count > 0 && i < first + (points ? points : 1); i++) {
        ov2_vec2 place = i < first ? inner.corners[i]
                         : points  ? point_within(&inner, 7 * search->rays + 1)
                                   : middle_of(inner.corners, inner.count);
        bool is_deep = false;
        for (const region_side *from = sides; from < sides + side_count; from++) {
            bool is_asked = may_be_a_pile(search);
            is_deep = is_asked && ov2_is_deep_at(from, place, search->rays++,
                                                 is_deep && search->state->map->same_facing);
            if (is_deep) {
                search->deep++;
                continue;
            }
            search->shallow += is_asked;
            if (is_open(search, from, place, rays) &&
                (!is_thin || is_in_wide_opening(search, from, place, way_across(&found->region)))) {
                return record(search, from, place);
            }
        }
    }
    return false;
}

/* A flat patch's regions seen in the plane of its largest. */
typedef struct survey {
    double area, box_area; /* of all regions, added up */
    rect box;
    bool is_flat;
} survey;

static survey survey_regions(const exposure_search *search, const contest *largest) {
    survey all = {0, 0, EMPTY_RECT, true};
    double flatness = search->state->placed->base_gap;
    contest found;
    for (size_t i = 0; i < search->count && get_region(search, i, &found); i++) {
        rect box = EMPTY_RECT;
        for (size_t c = 0; all.is_flat && c < found.region.count; c++) {
            vec3 corner = corner_in_space(&found, c);
            double rise = dot3(minus3(corner, largest->axes.origin), largest->larger->normal);
            all.is_flat = fabs(rise) <= flatness &&
                          fabs(value_at(&found.height, found.region.corners[c])) <= flatness;
            box = rect_with(box, into_frame(&largest->axes, corner));
        }
        all.area += found.area;
        all.box_area += (box.high.x - box.low.x) * (box.high.y - box.low.y);
        all.box = rect_union(all.box, box);
    }
    return all;
}

static bool look_by_area(exposure_search *search, double area) {
    double passed = 0.5; /* samples' worth of area */
    contest found;
    for (size_t i = 0; area > 0 && i < search->count && get_region(search, i, &found); i++) {
        double before = passed;
        passed += POINTS_BY_AREA * (found.area / area);
        size_t points = (size_t)(floor(passed) - floor(before));
        if (points > 0 && look_at_region(search, &found, points, false, RAYS_FROM_A_POINT / 2)) {
            return true;
        }
    }
    return false;
}

/* A foot may touch a region only at a corner. */
static bool is_short(const region_side *from, ov2_vec2 start, ov2_vec2 end) {
    return length_of(minus(end, start)) < least_opening(from->state->placed);
}

static ov2_vec2 way_along(ov2_vec2 start, ov2_vec2 end) {
    return length_of(minus(end, start)) > 0 ? unit(minus(end, start)) : (ov2_vec2){1, 0};
}

static bool look_from_foot(void *context, const region_side *from, ov2_vec2 start, ov2_vec2 end) {
    ov2_vec2 middle = between(start, end, 0.5);
    return is_open(context, from, middle, RAYS_FROM_A_POINT) &&
           (!is_short(from, start, end) ||
            is_in_wide_opening(context, from, middle, way_along(start, end))) &&
           record(context, from, middle);
}

/* For the box around a flat patch, where an open stretch need not be on the patch. */
static bool look_from_foot_near(void *context, const region_side *from, ov2_vec2 start,
                                ov2_vec2 end) {
    exposure_search *search = context;
    contest there;
    vec3 point;
    if (!is_open(search, from, between(start, end, 0.5), RAYS_FROM_A_POINT) ||
        !ov2_find_covered_twice(search->state, from->found, start, end, &there, &point)) {
        return false;
    }
    region_side over =
        side_of(search->state, &there, dot3(there.larger->normal, from->up) > 0 ? 1 : -1);
    ov2_vec2 place = into_frame(&there.axes, point);
    return is_open(search, &over, place, 2 * RAYS_FROM_A_POINT) &&
           is_in_wide_opening(search, from, into_frame(&from->found->axes, point),
                              way_along(start, end)) &&
           record(search, &over, place);
}

static bool look_from_feet(exposure_search *search, const contest *found, foot_visitor *visit) {
    region_side sides[2];
    size_t count = list_sides(search, found, sides);
    return (count > 0 && ov2_visit_feet(&sides[0], visit, search)) ||
           (count > 1 && ov2_visit_feet(&sides[1], visit, search));
}

/* Goes through the regions, trying either points in them or their feet. */
static bool look_at_each(exposure_search *search, bool feet) {
    bool few = search->count <= FEW_REGIONS;
    contest found;
    for (size_t first = 0; first < fewer(STRIDE, search->count); first++) {
        for (size_t i = first;
             i < search->count && search->state->budget >= 0 && get_region(search, i, &found);
             i += STRIDE) {
            if (feet ? look_from_feet(search, &found, look_from_foot)
                     : look_at_region(search, &found, 0, few, few ? 2 : 1)) {
                return true;
            }
        }
    }
    return false;
}

/* Of regions that reach as far, the one that lies farther out as a whole has a little more. */
static double reach_of_region(const contest *found, vec3 direction) {
    ov2_vec2 flat = {dot3(found->axes.across, direction), dot3(found->axes.up, direction)};
    double most = -INFINITY, least = INFINITY;
    for (size_t c = 0; c < found->region.count; c++) {
        most = greater(most, dot(found->region.corners[c], flat));
        least = lesser(least, dot(found->region.corners[c], flat));
    }
    return dot3(found->axes.origin, direction) + most - (most - least) / 1024;
}

/* A pile is seen only from outside, and nearly all the area of a patch in one is inside. So this
 * tries the regions that lie farthest out, towards each face, edge and corner of a cube. */
static bool look_at_outermost(exposure_search *search, long long budget) {
    double farthest[CUBE_DIRECTIONS] = {0};
    size_t regions[CUBE_DIRECTIONS] = {0};
    contest found;
    for (size_t i = 0; i < search->count && get_region(search, i, &found); i++) {
        for (int way = 0; way < CUBE_DIRECTIONS; way++) {
            int x = way % 3 - 1, y = way / 3 % 3 - 1, z = way / 9 - 1;
            double reach = reach_of_region(&found, (vec3){{x, y, z}});
            if (i == 0 || reach > farthest[way]) {
                farthest[way] = reach;
                regions[way] = i;
            }
        }
    }
    for (int way = 0; way < CUBE_DIRECTIONS && get_region(search, regions[way], &found); way++) {
        search->state->budget = budget / CUBE_DIRECTIONS;
        if (look_at_region(search, &found, 0, true, 2) ||
            look_from_feet(search, &found, look_from_foot)) {
            return true;
        }
    }
    return false;
}

/* Where regions overlap or are slivers, one search of the box around them all meets each foot once,
 * and theirs would meet it many times. It also covers what sampled regions leave out. */
static bool look_from_all_feet(exposure_search *search, const contest *largest, const survey *all) {
    ov2_vec2 size = minus(all->box.high, all->box.low);
    if (search->part.overlaps || search->state->placed->has_variants || !all->is_flat ||
        (all->box_area <= size.x * size.y && !search->state->own->is_sampled)) {
        return look_at_each(search, true);
    }
    contest whole = *largest;
    whole.region.count = 4;
    corners_of_rect(all->box, whole.region.corners);
    whole.height = (linear_function){.base = 0};
    return look_from_feet(search, &whole, look_from_foot_near);
}

burial ov2_find_exposure(judge *state, patch_part part, exposure *seen) {
    exposure_search search = {state, part, part.overlaps ? part.overlaps->count : state->own->count,
                              .seen = seen};
    contest largest;
    find_region(state->map, state->own->largest, &largest);
    state->budget = budget_for(search.count);
    if (!part.overlaps && look_at_region(&search, &largest, 0, false, RAYS_FROM_A_POINT)) {
        return EXPOSED;
    }
    survey all = survey_regions(&search, &largest);
    if (look_by_area(&search, all.area)) {
        return EXPOSED;
    }
    /* In a pile of solids each face stands on many patches and crosses many others, so a full
     * search would take quadratic time. */
    bool is_pile = search.deep > search.shallow;
    long long budget = is_pile ? VISITS_IN_A_PILE : budget_for(search.count);
    if (is_pile && search.count > FEW_REGIONS && look_at_outermost(&search, 4 * budget)) {
        return EXPOSED;
    }
    state->budget = budget;
    if (look_at_each(&search, false)) {
        return EXPOSED;
    }
    bool is_finished = state->budget >= 0;
    state->budget = budget;
    if (look_from_all_feet(&search, &largest, &all)) {
        return EXPOSED;
    }
    return is_pile || (is_finished && state->budget >= 0) ? BURIED : BURIED_WHERE_TRIED;
}

visible_area ov2_measure_exposure(judge *state, patch_part part, size_t samples) {
    exposure_search search = {state, part,
                              .count = part.overlaps ? part.overlaps->count : state->own->count};
    double area = 0, differing = 0, stark = 0, weighted = 0;
    contest found;
    region_side sides[2];
    for (size_t i = 0; i < search.count && get_region(&search, i, &found); i++) {
        double drawn = list_sides(&search, &found, sides) > 0 ? found.area : 0;
        area += drawn;
        differing += drawn * (part.overlaps ? part.overlaps->items[i].share : 1);
        stark += drawn * (part.overlaps ? part.overlaps->items[i].stark : 1);
        weighted += drawn * (part.overlaps ? part.overlaps->items[i].unlikeness : 1);
    }
    double passed = 0.5, open = 0;
    for (size_t i = 0, n = 0; n < samples && i < search.count && get_region(&search, i, &found);
         i++) {
        size_t count = list_sides(&search, &found, sides);
        passed += count > 0 && area > 0 ? (double)samples * (found.area / area) : 0;
        for (; n < (size_t)passed; n++) {
            ov2_vec2 place = point_within(&found.region, n);
            open += is_open(&search, &sides[0], place, RAYS_FROM_A_POINT / 2) ||
                    (count > 1 && is_open(&search, &sides[1], place, RAYS_FROM_A_POINT / 2));
        }
    }
    double whole = state->own->area, once = area > whole ? whole / area : 1;
    return (visible_area){
        lesser(differing, whole), lesser(stark, whole),
        lesser(lesser(differing, whole), area * (open + MISSED_SAMPLES) / (double)samples),
        weighted * once * greater(open, 0.5) / (double)samples};
}
