/* Bodies that collide and push each other apart, with no clock. docs/world.md has the manual.
 *
 * A world is for one thread at a time. The same calls give the same bits on every platform. It
 * keeps its memory, so a frame like the last one allocates nothing. A call that fails changes
 * no body. Structs that start with `size` may grow: start from their defaults function. */
#ifndef OVERLAP2D_WORLD_H
#define OVERLAP2D_WORLD_H

#include "measures.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ov2_world ov2_world;

/* Never 0, and never given out twice by a world. That of a removed body is OV2_ERROR_STALE. */
typedef uint64_t ov2_body;

typedef struct ov2_body_settings {
    size_t size;
    /* Must have area, or be a segment of a pinned body. It is scaled, then turned, then moved to
     * the position. A polygon is not copied, and must outlive the body. */
    ov2_shape shape;
    ov2_vec2 position;
    double degrees;
    ov2_vec2 scale; /* (1, 1); negative mirrors */
    double weight;  /* 1; a heavier body moves less, and is given up later */
    double pace;    /* 1; its share of the options' max_step */
    /* 1 and all bits. Two bodies meet only if each one's mask has a bit of the other's layer. */
    uint32_t layer, mask;
    bool pinned; /* is never pushed */
    bool sensor; /* has contacts, but neither pushes nor is pushed */
    uint64_t user;
    /* The farthest that it may be from home; infinite. With no room that near it is unplaced. */
    double reach;
} ov2_body_settings;

/* The allocator may be NULL. *world is NULL after a failure. */
OV2_API ov2_status ov2_world_create(const ov2_allocator *allocator, ov2_world **world);

/* Accepts NULL. */
OV2_API void ov2_world_free(ov2_world *world);

/* Call as ov2_body_defaults(&settings, sizeof settings), then set the shape. */
OV2_API void ov2_body_defaults(ov2_body_settings *settings, size_t size);

/* The body's home is its position. */
OV2_API ov2_status ov2_body_add(ov2_world *world, const ov2_body_settings *settings, ov2_body *body,
                                ov2_error *error);
OV2_API ov2_status ov2_body_remove(ov2_world *world, ov2_body body);

/* To resize, turn or pin a body: get, change, set. Getting needs settings->size to be set. Setting
 * another position is as ov2_body_move. Setting what is already so disturbs nothing. */
OV2_API ov2_status ov2_body_get(const ov2_world *world, ov2_body body, ov2_body_settings *settings);
OV2_API ov2_status ov2_body_set(ov2_world *world, ov2_body body, const ov2_body_settings *settings,
                                ov2_error *error);

OV2_API ov2_status ov2_body_position(const ov2_world *world, ov2_body body, ov2_vec2 *position);

/* Puts the body there at once, and makes that its home. */
OV2_API ov2_status ov2_body_move(ov2_world *world, ov2_body body, ov2_vec2 position);

/* Where ov2_world_follow tries to keep the body. */
OV2_API ov2_status ov2_body_set_home(ov2_world *world, ov2_body body, ov2_vec2 home);

/* Where the last push is taking the body; its position, if it has arrived or was not pushed. */
OV2_API ov2_status ov2_body_target(const ov2_world *world, ov2_body body, ov2_vec2 *target);

/* As ov2_body_set_home and ov2_body_position, for many bodies. A failure changes nothing. */
OV2_API ov2_status ov2_world_set_homes(ov2_world *world, const ov2_body *bodies,
                                       const ov2_vec2 *homes, size_t count);
OV2_API ov2_status ov2_world_positions(const ov2_world *world, const ov2_body *bodies,
                                       ov2_vec2 *positions, size_t count);

typedef enum ov2_phase {
    OV2_BEGIN = 0,
    OV2_STAY = 1,
    OV2_END = 2
} ov2_phase;

/* Two bodies whose interiors meet, exactly; or met at the last update. A is the same of the two
 * throughout. */
typedef struct ov2_contact {
    ov2_body a, b; /* at the end, either may have been removed */
    uint64_t user_a, user_b;
    ov2_vec2 normal; /* the way out for A, as ov2_penetration_of; zero at the end */
    double depth;
    ov2_phase phase;
} ov2_contact;

/* Finds the contacts, and compares them with the last update's. It moves nothing. The world owns
 * *contacts until the next update, so bodies may be changed or removed while they are read. */
OV2_API ov2_status ov2_world_update(ov2_world *world, const ov2_contact **contacts, size_t *count);

/* The bodies that have a point in common with a shape (a point, say) and a layer in the mask. The
 * world owns *bodies until the next query. */
OV2_API ov2_status ov2_world_query(ov2_world *world, const ov2_shape *shape, uint32_t mask,
                                   const ov2_body **bodies, size_t *count);

/* The first such body on a ray, within a distance that may be infinite. *body is 0 if there is
 * none. */
OV2_API ov2_status ov2_world_cast(ov2_world *world, ov2_vec2 from, ov2_vec2 direction,
                                  double max_distance, uint32_t mask, ov2_body *body, ov2_hit *hit);

/* The nearest such body to a shape, other than `ignored`, which may be 0. The distance is as
 * ov2_distance_of gives from the shape to the body, and its limit may be infinite. *body is 0 if
 * there is none. */
OV2_API ov2_status ov2_world_nearest(ov2_world *world, const ov2_shape *shape, double max_distance,
                                     uint32_t mask, ov2_body ignored, ov2_body *body,
                                     ov2_distance *distance);

/* As ov2_impact_of, for the first such body that blocks a shape's move. `ignored` may be 0. *body
 * is 0 if there is none. */
OV2_API ov2_status ov2_world_sweep(ov2_world *world, const ov2_shape *shape, ov2_vec2 move,
                                   uint32_t mask, ov2_body ignored, ov2_body *body,
                                   ov2_impact *impact);

typedef struct ov2_touch {
    ov2_body body;
    ov2_vec2 point, normal; /* the normal is a unit vector out of that body */
} ov2_touch;

/* Moves a body that has area, sliding along those that it meets, sensors aside. It never passes
 * through one, and seams between tiles do not stop it. Its end is its new home. The world owns
 * *touches, which are what it ran into, in order, until the next slide. */
OV2_API ov2_status ov2_body_slide(ov2_world *world, ov2_body body, ov2_vec2 move,
                                  const ov2_touch **touches, size_t *count);

/* As ov2_manifold_of and ov2_shared_area_of, for two bodies where they are, on any layers. */
OV2_API ov2_status ov2_body_manifold(const ov2_world *world, ov2_body a, ov2_body b,
                                     ov2_manifold *manifold);
OV2_API ov2_status ov2_body_shared_area(const ov2_world *world, ov2_body a, ov2_body b,
                                        double *area);

typedef enum ov2_axes {
    OV2_BOTH_AXES = 0,
    OV2_X_ONLY = 1,
    OV2_Y_ONLY = 2,
    /* One way only from home, to stack. */
    OV2_PLUS_X = 3,
    OV2_MINUS_X = 4,
    OV2_PLUS_Y = 5,
    OV2_MINUS_Y = 6
} ov2_axes;

typedef struct ov2_push_options {
    size_t size;
    double gap;         /* the least distance between bodies; 0 */
    ov2_vec2 low, high; /* the bounds that free bodies stay within; each side is infinite */
    ov2_axes axes;      /* along which bodies are pushed; both */
    double max_step;    /* the farthest that a step or follow moves a body; 1 */
    /* Scales the bound on the work of one step or follow, which is counted and not timed. What is
     * left over goes on in later calls. It may be infinite; 1 */
    double effort;
    /* In follow, a body moves with its home at any speed, and max_step limits only its moving
     * aside; false */
    bool ride;
    bool keep_order; /* on a locked axis, bodies keep the order of their homes; false */
} ov2_push_options;

typedef struct ov2_push_result {
    /* Bodies with no room. They stay where they are (follow takes them home), and the others pass
     * through them. The world owns the array until the next push. */
    const ov2_body *unplaced;
    size_t unplaced_count;
    size_t moved_count;
    /* All other bodies are clear of each other, and will stay still until something is changed. */
    bool settled;
} ov2_push_result;

OV2_API void ov2_push_defaults(ov2_push_options *options, size_t size);

/* Three ways to push bodies apart. The options and the result may be NULL.
 *   step     moves overlapping bodies a little away from each other, where they then stay
 *   solve    ends with no overlap, and the least sum of weight * move^2 that it can find
 *   follow   moves each body a little towards the free place nearest its home */
OV2_API ov2_status ov2_world_step(ov2_world *world, const ov2_push_options *options,
                                  ov2_push_result *result, ov2_error *error);
OV2_API ov2_status ov2_world_solve(ov2_world *world, const ov2_push_options *options,
                                   ov2_push_result *result, ov2_error *error);
OV2_API ov2_status ov2_world_follow(ov2_world *world, const ov2_push_options *options,
                                    ov2_push_result *result, ov2_error *error);

#ifdef __cplusplus
}
#endif
#endif
