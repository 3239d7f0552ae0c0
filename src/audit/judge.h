/* What one task needs to judge patches by what would be seen of them. */
#ifndef OV2_AUDIT_JUDGE_H
#define OV2_AUDIT_JUDGE_H

#include "audit/image_cache.h"
#include "audit/patches.h"

/* Of one placement. Its triangles are adjacent in the surface. */
typedef struct instance_bounds {
    vec3 low, high;
    size_t triangle_count;
} instance_bounds;

/* Images can be had only on the calling thread. A task guesses instead, and says that it did. */
typedef enum image_access {
    GUESS_THE_WORST,
    GUESS_THE_BEST,
    LOAD_IMAGES
} image_access;

typedef struct judge {
    const audit *run;
    const patch_map *map;
    const surface *placed;
    const bvh *tree;
    const instance_bounds *bounds; /* by instance; set for those that lie on a patch */
    meter *meter;
    const patch *own; /* in hand */
    image_cache *images;
    image_access access;
    bool guessed;
    bool all_opaque;  /* for a question about solids, and not about sight */
    bool failed;      /* for want of memory */
    long long budget; /* triangles that the search in hand may still visit */
} judge;

static inline const placed_triangle *triangle_of(const judge *state, size_t place) {
    assert(place < state->own->triangle_count);
    return &state->placed->triangles[key_member(state->own->triangles[place])];
}

/* Counts work against the search in hand. False once it must stop. */
static inline bool can_afford(judge *state, unsigned visits) {
    state->budget -= visits;
    return keep_going(state->meter, visits * MEDIUM_WORK) && state->budget >= 0;
}

/* Whether it hides what is behind it. */
static inline bool is_opaque(judge *state, const placed_triangle *one) {
    const ov2_material *material = material_on(state->placed, one);
    if (!material || !material->see_through || state->all_opaque) {
        return true;
    }
    if (!(material->opaque_alpha > 0) || state->run->options.evidence == 0) {
        return false;
    }
    const ov2_texture *texture = texture_for(material, OV2_TEXTURE_COLOUR);
    if (!texture) {
        return true;
    }
    if (state->access != LOAD_IMAGES) {
        state->guessed = true;
        return state->access == GUESS_THE_BEST;
    }
    return ov2_least_alpha(state->images, texture->image) >= material->opaque_alpha;
}

/* The nth point of a low-discrepancy sequence in the unit square. */
static inline ov2_vec2 evenly(size_t n) {
    double x = 0.31 + 0.7548776662466927 * (double)n, y = 0.17 + 0.5698402909980532 * (double)n;
    return (ov2_vec2){x - floor(x), y - floor(y)};
}

/* The nth of points that are spread evenly over a polygon. */
static inline ov2_vec2 point_within(const convex_polygon *whole, size_t n) {
    const ov2_vec2 *corners = whole->corners;
    ov2_vec2 choice = evenly(n);
    double left = choice.x * fabs(ring_area(corners, whole->count));
    for (size_t c = 2; c < whole->count; c++) {
        double area =
            fabs(cross(minus(corners[c - 1], corners[0]), minus(corners[c], corners[0]))) / 2;
        if (left < area) {
            return between(corners[0], between(corners[c - 1], corners[c], left / area),
                           sqrt(choice.y));
        }
        left -= area;
    }
    return middle_of(corners, whole->count);
}

static inline double perimeter_of(const convex_polygon *whole) {
    double length = 0;
    for (size_t c = 0; c < whole->count; c++) {
        length += length_of(minus(whole->corners[(c + 1) % whole->count], whole->corners[c]));
    }
    return length;
}

#endif
