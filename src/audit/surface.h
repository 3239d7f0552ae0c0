/* Every placed face of the scene as triangles in world space, and when two of them overlap. */
#ifndef OV2_AUDIT_SURFACE_H
#define OV2_AUDIT_SURFACE_H

#include "audit/audit.h"
#include "audit/convex_polygon.h"
#include "index/search.h"

typedef struct placed_triangle {
    vec3 corners[3]; /* counter-clockwise about the normal */
    vec3 normal;     /* of unit length */
    double area;     /* 0 if it is thinner than its rounding; it then contests and hides nothing */
    double gap;      /* a pair's is the larger of its two */
    uint64_t face;   /* (instance, face) */
    float width;     /* across its longest edge */
    float rounding;  /* the step to which its corners were stored */
} placed_triangle;

typedef struct surface {
    const checked_scene *scene;
    bool has_variants, double_sided;
    double camera_step; /* of the depth buffer at the viewing distance; 0 with no camera */
    placed_triangle *triangles;
    aabb *boxes; /* those of two triangles that contest overlap */
    uint8_t
        *directions; /* direction bits; two that contest share an axis, and a thin one has none */
    size_t count;
    vec3 low, high;   /* around the scene, without the ground */
    double usual_gap; /* for a scene of this size */
    double base_gap;  /* the least gap, had no camera or float32 noise widened it */
    double least_gap, widest_gap;
    double min_width; /* unless it was given, a pair's is its rounding if that is more */
    bool is_width_given;
    double min_cosine;
    double max_chord; /* between unit normals that count as parallel */
} surface;

/* Free it whether or not this succeeds. */
bool ov2_place_surface(audit *run, surface *placed);
void ov2_free_surface(const audit *run, surface *placed);

/* contest_bounds.c. Sets the gap, directions and box of some triangles of a surface. */
void ov2_set_contest_bounds(const surface *whole, size_t start, size_t end);

/* thin_triangles.c. Takes their area from triangles that are thinner than their rounding, and gives
 * the area of those (x) and of all (y). */
ov2_vec2 ov2_drop_thin_triangles(const surface *placed, size_t start, size_t end);

/* Warns, given the sum of those areas, if much of the surface went unchecked. */
bool ov2_report_thin_triangles(audit *run, const surface *placed, ov2_vec2 areas);

static inline unsigned direction_bit(int axis, bool down) {
    return 1u << (2 * axis + down);
}

/* The least and the greatest coordinate. */
static inline ov2_vec2 span_of_triangle(const placed_triangle *one, int axis) {
    double a = one->corners[0].at[axis], b = one->corners[1].at[axis], c = one->corners[2].at[axis];
    return (ov2_vec2){lesser(lesser(a, b), c), greater(greater(a, b), c)};
}

/* The options' ground is a triangle, of no instance, that reaches well past the scene. */
static inline bool is_ground(const placed_triangle *one) {
    return key_group(one->face) == OV2_NONE;
}

static inline ov2_variant variant_on(const surface *placed, const placed_triangle *one) {
    if (is_ground(one)) {
        return (ov2_variant){0};
    }
    const ov2_instance *instance = &placed->scene->instances[key_group(one->face)];
    const scene_mesh *mesh = &placed->scene->meshes[instance->mesh];
    return variant_of_face(mesh, key_member(one->face),
                           instance->variant.object ? instance->variant : mesh->given.variant);
}

static inline bool drawn_together(const surface *placed, const placed_triangle *a,
                                  const placed_triangle *b) {
    return !placed->has_variants || !never_together(variant_on(placed, a), variant_on(placed, b));
}

/* A face with no material, and the ground, give NULL. They are opaque. */
static inline const ov2_material *material_on(const surface *placed, const placed_triangle *one) {
    if (is_ground(one)) {
        return NULL;
    }
    const checked_scene *scene = placed->scene;
    uint32_t material = placed_material_of(scene, key_group(one->face), key_member(one->face));
    return material == OV2_NONE ? NULL : &scene->materials[material];
}

static inline bool is_double_sided(const surface *placed, const placed_triangle *one) {
    const ov2_material *material = material_on(placed, one);
    return (placed->double_sided && !is_ground(one)) || (material && material->double_sided);
}

static inline bool is_see_through(const surface *placed, const placed_triangle *one) {
    const ov2_material *material = material_on(placed, one);
    return material && material->see_through;
}

/* Float32 noise, as a share of the largest coordinate. */
#define NOISE 0x1p-21
/* What placing a corner in doubles may cost, as the same. */
#define PLACING_ERROR 0x1p-44

static inline double min_width_of(const surface *placed, const placed_triangle *one) {
    return placed->is_width_given ? placed->min_width : greater(placed->min_width, one->rounding);
}

/* The chord by which rounding may have turned its normal, where that matters. */
static inline double tilt_of(const surface *placed, const placed_triangle *one) {
    double rise = 2.0 * one->rounding;
    return rise > one->width * (placed->max_chord / 8) ? lesser(rise / one->width, 0.5) : 0;
}

/* Whether two triangles can overlap, given the magnitude of their normals' dot product. A dense
 * surface whose corners were rounded is rough, and must count as the plane that it was. Its
 * triangles still contest only if they are parallel as they are. */
static inline bool may_be_parallel(const surface *placed, const placed_triangle *a,
                                   const placed_triangle *b, double alignment) {
    if (alignment >= placed->min_cosine) {
        return true;
    }
    double tilt = lesser(tilt_of(placed, a) + tilt_of(placed, b), 0.5);
    double chord = placed->max_chord + tilt;
    return tilt > 0 && 2 - 2 * alignment <= chord * chord && alignment > 0.5;
}

/* An overlap shallower than this is no part of a patch. Patches take in far narrower overlaps than
 * contests, since a wide one may be cut into any number of them; this loses a hundredth at most. */
static inline double least_depth_of(const surface *placed, const placed_triangle *one) {
    return lesser(placed->min_width / 10, one->width / 128);
}

/* Axes at right angles in a triangle's plane. */
typedef struct frame {
    vec3 origin, across, up;
} frame;

static inline ov2_vec2 into_frame(const frame *axes, vec3 point) {
    vec3 offset = minus3(point, axes->origin);
    return (ov2_vec2){dot3(offset, axes->across), dot3(offset, axes->up)};
}

static inline vec3 out_of_frame(const frame *axes, ov2_vec2 point) {
    return plus3(axes->origin, plus3(scaled3(axes->across, point.x), scaled3(axes->up, point.y)));
}

/* Where two triangles lie within their gap, in the larger one's plane. */
typedef struct contest {
    const placed_triangle *larger, *smaller;
    frame axes;
    convex_polygon region;
    linear_function height; /* of the smaller above the larger */
    double area, gap, min_width;
    bool wide; /* more than the least width, in every direction */
} contest;

/* Describes where near-parallel triangles overlap, if anywhere, and says whether they contest it.
 */
bool ov2_find_contest(const surface *placed, item_pair pair, contest *found);

/* The same for any convex part of their plane, in the axes that the pair has. */
void ov2_describe_region(const surface *placed, item_pair pair, const ov2_vec2 *corners,
                         size_t count, contest *found);

static inline vec3 corner_in_space(const contest *found, size_t corner) {
    return out_of_frame(&found->axes, found->region.corners[corner]);
}

static inline vec3 edge_from(const placed_triangle *one, size_t corner) {
    return minus3(one->corners[(corner + 1) % 3], one->corners[corner % 3]);
}

/* A search for either kind of contest may give some of the other. */
typedef enum pair_kind {
    MAY_OVERLAP, /* by the quick tests */
    OVERLAPS,    /* within their gap, and deeper than their least depth */
    WIDE_CONTESTS,
    HALF_COVERS
} pair_kind;

/* Which pairs the search keeps: those that point the same way (1), opposite ways (-1) or either
 * (0). */
typedef struct contest_filter {
    const surface *placed;
    pair_kind kind;
    double facing;
} contest_filter;

/* For search_items, with a contest_filter as their context. contest.c, contest_cuts.c */
size_t ov2_test_contests(const void *context, const item_pair *pairs, size_t count, uint8_t *meets);
size_t ov2_cut_contests(const void *context, uint32_t model, size_t choice, const uint32_t *items,
                        size_t count, uint8_t *sides);

#endif
