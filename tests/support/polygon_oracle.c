#include "tests/support/polygon_oracle.h"

#include "tests/support/oracle.h"
#include "tests/support/slabs.h"
#include "tests/support/whole.h"

#include <math.h>
#include <stdlib.h>

static bool same_point(ov2_vec2 a, ov2_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

void bounds_of_rings(const rings *outline, ov2_vec2 *low, ov2_vec2 *high) {
    *low = *high = outline->corners[0];
    for (const ov2_vec2 *at = outline->corners; at < outline->corners + outline->corner_count;
         at++) {
        *low = (ov2_vec2){at->x < low->x ? at->x : low->x, at->y < low->y ? at->y : low->y};
        *high = (ov2_vec2){at->x > high->x ? at->x : high->x, at->y > high->y ? at->y : high->y};
    }
}

/* Ring i belongs to owner + i * owner_step. Returns the end of the list. */
static slab_edge *list_edges(const rings *outline, size_t owner, size_t owner_step,
                             slab_edge *edge) {
    const ov2_vec2 *at = outline->corners;
    if (outline->corner_count <= 2) {
        *edge = (slab_edge){at[0], at[outline->corner_count - 1], owner};
        return edge + 1;
    }
    for (size_t ring = 0; ring < outline->count; at += outline->sizes[ring++]) {
        for (size_t i = 0, before = outline->sizes[ring] - 1; i < outline->sizes[ring];
             before = i++) {
            *edge++ = (slab_edge){at[before], at[i], owner + ring * owner_step};
        }
    }
    return edge;
}

typedef struct samples {
    size_t corner_counts[2];
    bool meet, interiors_meet, sticks_out[2];
} samples;

/* One shape, at one place on a line. */
typedef struct passage {
    int winding, uprights;
    bool on_edge, on_end;
} passage;

static ov2_location location_of(passage here, size_t corner_count) {
    bool on_edge = here.on_edge || here.uprights > 0;
    if (corner_count > 2) {
        return on_edge ? OV2_ON_BOUNDARY : here.winding % 2 ? OV2_INSIDE : OV2_OUTSIDE;
    }
    return !on_edge ? OV2_OUTSIDE : corner_count == 2 && here.on_end ? OV2_ON_BOUNDARY : OV2_INSIDE;
}

static void take_sample(samples *seen, const passage here[2]) {
    ov2_location a = location_of(here[0], seen->corner_counts[0]);
    ov2_location b = location_of(here[1], seen->corner_counts[1]);
    seen->meet |= a != OV2_OUTSIDE && b != OV2_OUTSIDE;
    seen->interiors_meet |= a == OV2_INSIDE && b == OV2_INSIDE;
    seen->sticks_out[0] |= a != OV2_OUTSIDE && b == OV2_OUTSIDE;
    seen->sticks_out[1] |= a == OV2_OUTSIDE && b != OV2_OUTSIDE;
}

static bool sample_line(void *context, const mark *marks, size_t count, bool is_between) {
    (void)is_between;
    samples *seen = context;
    passage here[2] = {{0}, {0}};
    for (const mark *at = marks; at < marks + count; at++) {
        passage *own = &here[at->owner];
        *own = (passage){own->winding + at->winding, own->uprights + at->upright, true, at->is_end};
        if (!at->level_with_next) {
            take_sample(seen, here);
            here[0].on_edge = here[0].on_end = here[1].on_edge = here[1].on_end = false;
            take_sample(seen, here);
        }
    }
    return !(seen->interiors_meet && seen->sticks_out[0] && seen->sticks_out[1]);
}

ov2_relation oracle_relate_rings(const rings *a, const rings *b) {
    ov2_vec2 low[2], high[2];
    bounds_of_rings(a, &low[0], &high[0]);
    bounds_of_rings(b, &low[1], &high[1]);
    samples seen = {.corner_counts = {a->corner_count, b->corner_count}};
    slab_job job = {.low = {fmax(low[0].x, low[1].x), fmax(low[0].y, low[1].y)},
                    .high = {fmin(high[0].x, high[1].x), fmin(high[0].y, high[1].y)},
                    .visit = sample_line,
                    .context = &seen};
    if (job.low.x > job.high.x || job.low.y > job.high.y) {
        return OV2_DISJOINT;
    }
    /* Beyond the window there is one shape at most, so a false sample there repeats this. */
    for (int k = 0; k < 2; k++) {
        seen.sticks_out[k] = !same_point(low[k], job.low) || !same_point(high[k], job.high);
    }
    slab_edge *edges = resized(NULL, a->corner_count + b->corner_count, sizeof *edges);
    job.edges = edges;
    job.edge_count = (size_t)(list_edges(b, 1, 0, list_edges(a, 0, 0, edges)) - edges);
    visit_slabs(&job);
    free(edges);
    if (!seen.interiors_meet) {
        return seen.meet ? OV2_TOUCHING : OV2_DISJOINT;
    }
    if (seen.sticks_out[0]) {
        return seen.sticks_out[1] ? OV2_OVERLAPPING : OV2_CONTAINS;
    }
    return seen.sticks_out[1] ? OV2_WITHIN : OV2_EQUAL;
}

typedef struct ring_windings {
    size_t count;
    struct ring_winding {
        int here, inside; /* `inside` is 0 until the ring is first entered */
    } * of;
} ring_windings;

/* Each ring winds once, and one way, round what it encloses; a hole has the shell round it, and
 * no other hole. */
static bool windings_fit(ring_windings *windings) {
    int depth = 0;
    for (size_t ring = 0; ring < windings->count; ring++) {
        struct ring_winding *own = &windings->of[ring];
        if (own->here != 0) {
            if (abs(own->here) > 1 || own->inside == -own->here) {
                return false;
            }
            own->inside = own->here;
            depth += ring == 0 ? 1 : -1;
        }
    }
    return depth >= 0;
}

static bool line_is_sound(void *context, const mark *marks, size_t count, bool is_between) {
    ring_windings *windings = context;
    int uprights = 0;
    for (const mark *at = marks; at < marks + count; at++) {
        windings->of[at->owner].here += at->winding;
        uprights += at->upright;
        if (at->level_with_next ? is_between : uprights > 1 || !windings_fit(windings)) {
            return false;
        }
    }
    return true;
}

bool oracle_encloses_area(const rings *outline) {
    ring_windings windings = {outline->count, resized(NULL, outline->count, sizeof *windings.of)};
    slab_edge *edges = resized(NULL, outline->corner_count, sizeof *edges);
    slab_job job = {edges, (size_t)(list_edges(outline, 0, 1, edges) - edges),
                    .refuse_crossings = true, .visit = line_is_sound, .context = &windings};
    for (size_t ring = 0; ring < outline->count; ring++) {
        windings.of[ring] = (struct ring_winding){0};
    }
    bounds_of_rings(outline, &job.low, &job.high);
    bool sound = outline->corner_count > 2 && visit_slabs(&job);
    for (size_t ring = 0; ring < outline->count; ring++) {
        sound = sound && windings.of[ring].inside != 0;
    }
    free(edges);
    free(windings.of);
    return sound;
}

bool oracle_is_flat(const ov2_vec2 *corners, size_t count) {
    size_t second = 1;
    while (second < count && same_point(corners[second], corners[0])) {
        second++;
    }
    for (size_t i = second + 1; i < count; i++) {
        if (oracle_orient(corners[0], corners[second], corners[i]) != 0) {
            return false;
        }
    }
    return true;
}

bool oracle_is_polygon(const rings *outline) {
    return (outline->count == 1 && oracle_is_flat(outline->corners, outline->corner_count)) ||
           oracle_encloses_area(outline);
}

int oracle_winding(const ov2_vec2 *corners, size_t count) {
    int power = COARSEST_POWER;
    for (size_t i = 0; i < count; i++) {
        power = power_dividing_point(corners[i], power);
    }
    mpz_t area, x, y;
    mpz_inits(area, x, y, NULL);
    for (size_t i = 0; i < count; i++) {
        set_whole(x, corners[i].x, power);
        set_whole(y, corners[(i + 1) % count].y, power);
        mpz_addmul(area, x, y);
        set_whole(y, corners[(i + count - 1) % count].y, power);
        mpz_submul(area, x, y);
    }
    int sign = mpz_sgn(area);
    mpz_clears(area, x, y, NULL);
    return sign;
}
