/* Parts layers that meet at a point of one surface, as a surface that overlaps itself does.
 *
 * The fan of triangles around the point must then be cut along some edges, and no cut may leave a
 * slit to see through. Any edge can be cut that another layer lies over or under. One more can be,
 * if the layers slide apart along it, or lap there. The rest is Kruskal's algorithm, with the joins
 * that would bring two layers together left out. */

#include "repair/cuts.h"

/* Cosines. A slide may be five times as long as the offset that it gives. */
static const double LEAST_EASE = 0.2, AT_RIGHT_ANGLES = 0.001, FLAT_ENOUGH = 0.999;
/* The cosine of ten degrees. */
static const double SHARPEST_RIDGE = 0.985;
/* A lap is this many times as wide as it is high, so that only a ray within ten degrees of the
 * surface gets in. What lies within the gap is still narrower than a contest. */
static const double LAP = 5.7;

typedef struct fan_cutter {
    attempt *state;
    weld_point point;
    const aim *aims;
    uint32_t *fans;
    bool clashes[MOST_TO_CUT]; /* by corner: with some other of its fan */
    /* By corner, of the edge from it. */
    uint32_t across[MOST_TO_CUT]; /* the corner on its other side; itself if there is none */
    bool is_covered[MOST_TO_CUT];
} fan_cutter;

/* The sides of a sharp ridge can both go outward, by a long move of its crest. */
static bool need_cutting(const aim *a, const aim *b) {
    double alignment = dot3(a->normal, b->normal);
    return ov2_aims_clash(a, b) &&
           !(alignment < 0 && alignment > -SHARPEST_RIDGE && a->offset * b->offset > 0);
}

static vec3 direction_of_edge(const attempt *state, uint32_t edge) {
    return unit3(minus3(corner_at(state, next_corner(edge)), corner_at(state, edge)));
}

/* The least share of a move along the edge that goes towards parting the layers. It is 0 if some
 * other aim stands in the way. */
static double ease_of_sliding(const fan_cutter *cutter, vec3 along) {
    double ease = 1;
    const aim *first = NULL;
    for (uint32_t i = 0; i < cutter->point.count; i++) {
        const aim *own = &cutter->aims[i];
        double share = fabs(dot3(own->normal, along));
        if (own->need <= KEEPS_DISTANCE && (own->offset != 0 || share > AT_RIGHT_ANGLES)) {
            first = first ? first : own;
            bool is_parallel =
                fabs(dot3(own->normal, first->normal)) >= cutter->state->placed.min_cosine;
            ease = is_parallel ? lesser(ease, share) : 0;
        }
    }
    return ease;
}

static void join_corners(const fan_cutter *cutter, uint32_t a, uint32_t b, bool must) {
    uint32_t *fans = cutter->fans, count = cutter->point.count;
    uint32_t kept = fans[a] < fans[b] ? fans[a] : fans[b],
             lost = fans[a] < fans[b] ? fans[b] : fans[a];
    for (uint32_t i = 0; !must && kept != lost && i < count; i++) {
        for (uint32_t k = 0; fans[i] == kept && cutter->clashes[i] && k < count; k++) {
            if (fans[k] == lost && need_cutting(&cutter->aims[i], &cutter->aims[k])) {
                return;
            }
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        fans[i] = fans[i] == lost ? kept : fans[i];
    }
}

static bool are_inseparable(attempt *state, uint32_t a, uint32_t b) {
    return triangle_at(state, a / 3)->face == triangle_at(state, b / 3)->face ||
           (instance_at(state, a / 3) == instance_at(state, b / 3) &&
            (mobility_at(state, a / 3) != MOVES_VERTICES ||
             (limits_of_mesh(state->job, mesh_at(state, a / 3))->no_splits &&
              vertex_at(state, a) == vertex_at(state, b))));
}

static uint32_t corner_of_member(const fan_cutter *cutter, uint32_t member) {
    return cutter->state->records.items[cutter->point.first + member].corner;
}

static bool has_clash_in_a_fan(fan_cutter *cutter, bool *clashes) {
    bool has_clash = false;
    for (uint32_t i = 0; i < cutter->point.count; i++) {
        clashes[i] = false;
        for (uint32_t k = 0; cutter->aims[i].need <= KEEPS_DISTANCE && k < cutter->point.count;
             k++) {
            clashes[i] |= cutter->fans[i] == cutter->fans[k] &&
                          need_cutting(&cutter->aims[i], &cutter->aims[k]);
        }
        has_clash |= clashes[i];
    }
    return spend(cutter->state, (size_t)cutter->point.count * cutter->point.count * LIGHT_WORK) &&
           has_clash;
}

/* With one more edge that may be cut, or OV2_NONE. False if some layers are still joined. */
static bool join_all_but_cuts(fan_cutter *cutter, uint32_t sliding) {
    attempt *state = cutter->state;
    uint32_t count = cutter->point.count;
    for (uint32_t i = 0; i < count; i++) {
        cutter->fans[i] = i;
    }
    for (uint32_t i = 0; i < count && spend(state, (size_t)count * MEDIUM_WORK); i++) {
        for (uint32_t k = 0; k < i; k++) {
            if (cutter->fans[i] != cutter->fans[k] &&
                are_inseparable(state, corner_of_member(cutter, i), corner_of_member(cutter, k))) {
                join_corners(cutter, i, k, true);
            }
        }
        if (!cutter->is_covered[i] && i != sliding) {
            join_corners(cutter, i, cutter->across[i], true);
        }
    }
    for (uint32_t i = 0; i < count && spend(state, (size_t)count * MEDIUM_WORK); i++) {
        if (i != sliding) {
            join_corners(cutter, i, cutter->across[i], false);
        }
    }
    bool still[MOST_TO_CUT];
    return !has_clash_in_a_fan(cutter, still);
}

/* Cuts the edge that runs most nearly the way in which the layers part. */
static bool find_slide(fan_cutter *cutter, vec3 *slide) {
    uint32_t best = OV2_NONE;
    double best_ease = LEAST_EASE;
    for (uint32_t i = 0; i < cutter->point.count && is_going(cutter->state); i++) {
        vec3 along = cutter->across[i] == i
                         ? *slide
                         : direction_of_edge(cutter->state, corner_of_member(cutter, i));
        double ease = cutter->across[i] == i ? 0 : ease_of_sliding(cutter, along);
        if (ease > best_ease && join_all_but_cuts(cutter, i)) {
            best = i;
            best_ease = ease;
            *slide = along;
        }
    }
    return best != OV2_NONE && join_all_but_cuts(cutter, best);
}

/* Of the layer in a corner's fan, along a direction. */
static double rise_of_fan(const fan_cutter *cutter, uint32_t member, vec3 up) {
    for (uint32_t i = 0; i < cutter->point.count; i++) {
        if (cutter->clashes[i] && cutter->fans[i] == cutter->fans[member]) {
            return cutter->aims[i].offset * dot3(cutter->aims[i].normal, up);
        }
    }
    return 0;
}

/* Cuts the shortest edge that has the layers' plane on both sides, and slides its upper side over
 * the lower, like a roof tile. */
static bool find_lap(fan_cutter *cutter, vec3 *slide) {
    attempt *state = cutter->state;
    uint32_t best = OV2_NONE;
    double shortest = INFINITY;
    for (uint32_t i = 0; i < cutter->point.count && is_going(state); i++) {
        uint32_t edge = corner_of_member(cutter, i), other = cutter->across[i];
        vec3 up = cutter->aims[i].normal, along = edge_from(triangle_at(state, edge / 3), edge % 3);
        if (other != i && length3(along) < shortest &&
            dot3(up, cutter->aims[other].normal) > FLAT_ENOUGH &&
            ease_of_sliding(cutter, up) > FLAT_ENOUGH && join_all_but_cuts(cutter, i)) {
            bool is_upper = rise_of_fan(cutter, i, up) > rise_of_fan(cutter, other, up);
            vec3 outward = unit3(cross3(along, up));
            *slide = unit3(plus3(up, scaled3(outward, is_upper ? LAP : -LAP)));
            best = i;
            shortest = length3(along);
        }
    }
    return best != OV2_NONE && join_all_but_cuts(cutter, best);
}

vec3 ov2_cut_fans(attempt *state, weld_point point, const aim *aims, uint32_t *fans) {
    assert(point.count <= MOST_TO_CUT);
    fan_cutter cutter = {state, point, aims, .fans = fans};
    vec3 slide = {{0, 0, 0}};
    if (!has_clash_in_a_fan(&cutter, cutter.clashes)) {
        return slide;
    }
    for (uint32_t i = 0; i < point.count; i++) {
        uint32_t other = cutter.across[i] =
            state->records.items[point.first + i].across - point.first;
        cutter.is_covered[i] =
            other != i && ov2_is_covered_seam(state, corner_of_member(&cutter, i),
                                              previous_corner(corner_of_member(&cutter, other)));
    }
    if (is_going(state) && !join_all_but_cuts(&cutter, OV2_NONE) && !find_slide(&cutter, &slide) &&
        !find_lap(&cutter, &slide)) {
        join_all_but_cuts(&cutter, OV2_NONE);
    }
    return slide;
}
