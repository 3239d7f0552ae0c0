/* Bodies in a world, and a judge of them that uses only the tests on single pairs. */
#ifndef TESTS_WORLD_SCENE_H
#define TESTS_WORLD_SCENE_H

#include "overlap2d/geometry.h"
#include "overlap2d/world.h"
#include "tests/support/random.h"

enum {
    MOST_BODIES = 3000,
    OUTLINES = 3,
    PUSHES = 3
};

typedef struct scene {
    ov2_world *world;
    ov2_push_options options;
    ov2_push_result result;
    size_t count;
    ov2_body bodies[MOST_BODIES];
    ov2_body_settings given[MOST_BODIES]; /* shapes carry their own angles, and are not scaled */
    ov2_polygon *outlines[OUTLINES];
} scene;

typedef ov2_status push_call(ov2_world *, const ov2_push_options *, ov2_push_result *, ov2_error *);

extern push_call *const pushes[PUSHES];

/* Gives the block a `push` and a new `stage`. */
#define FOR_EACH_PUSH()                                                   \
    for (push_call *const *push = pushes; push < pushes + PUSHES; push++) \
        for (scene *stage = new_scene(NULL); stage; free_scene(stage), stage = NULL)

/* One of a scene's outlines, scaled. The caller frees it. */
ov2_polygon *new_outline(size_t index, ov2_vec2 scale);

/* The allocator may be NULL. */
scene *new_scene(const ov2_allocator *allocator);
void free_scene(scene *stage);

ov2_body_settings body_at(ov2_shape shape, double x, double y);
ov2_body_settings box_at(double x, double y, double width, double height);
ov2_body add_body(scene *stage, ov2_body_settings settings);

/* Bounds them in a square that they fill by that share; one in twelve is pinned. Unless mixed, all
 * are upright boxes. Mixed ones are turned, concave and round too. */
void add_crowd(scene *stage, rng *random, size_t count, double fill, bool mixed);

ov2_vec2 position_of(const scene *stage, size_t index);
ov2_shape shape_of(const scene *stage, size_t index);
bool is_unplaced(const scene *stage, size_t index);

/* One call, which must move no body more than its step. */
void push_once(scene *stage, push_call *push);

/* Calls until the result is settled, which must be within `most` calls, then checks that it stays
 * so. */
int push_until_settled(scene *stage, push_call *push, int most);

/* Placed bodies keep the gap, the bounds and the lock; pinned ones have not moved. */
void assert_clear(const scene *stage);

/* No body is away from its given position if it would be well clear of everything there. */
void assert_none_could_be_home(const scene *stage);

#endif
