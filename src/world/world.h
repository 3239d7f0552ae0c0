#ifndef OV2_WORLD_WORLD_H
#define OV2_WORLD_WORLD_H

#include "world/modes/follow/state.h"
#include "world/modes/step/state.h"

typedef enum body_state {
    BODY_NEW, /* or put somewhere by hand */
    BODY_PLACED,
    BODY_UNPLACED
} body_state;

/* What a push remembers about a body for the next. */
typedef struct plan {
    body_state state;
    ov2_vec2 target;
} plan;

typedef struct record {
    ov2_body_settings settings;
    ov2_vec2 home;
    ov2_vec2 pushed_home; /* its home at the last push, from which it rides */
    plan last;
    step_body step;
    bool reshaped;       /* or changed in another way that matters, since follow last looked */
    uint32_t generation; /* odd while in use */
    uint32_t next_free;
} record;

typedef enum push_mode {
    PUSH_NONE,
    PUSH_STEP,
    PUSH_SOLVE,
    PUSH_FOLLOW
} push_mode;

typedef LIST(ov2_contact) contact_list;
typedef LIST(ov2_body) body_list;

struct ov2_world {
    ov2_allocator allocator;
    LIST(record) bodies; /* by slot, as the layout's arrays are */
    uint32_t first_free;
    layout solver;
    step_state step;

    /* For contacts and queries. */
    bool indexed;
    rect extent;
    index_list slots;
    LIST(rect) boxes;
    rect_index index;
    pair_list pairs;
    contact_list contacts, old_contacts;
    body_list found, unplaced;

    /* What the last push left. */
    push_mode mode;
    ov2_push_options options;
    bool changed; /* since then, in a way that matters to pushing */
    bool resting; /* the targets are final */

    following follow;
    size_t calls;
};

static inline bool is_in_use(const record *one) {
    return one->generation % 2;
}

static inline ov2_body handle_of(const ov2_world *world, uint32_t slot) {
    return make_key(world->bodies.items[slot].generation, slot);
}

static inline figure figure_in(const ov2_world *world, uint32_t slot) {
    return ov2_solid_at(&world->solver.solids.items[slot],
                        world->bodies.items[slot].settings.position);
}

/* Brings `index`, `slots`, `boxes` and `extent` up to date. False if memory runs out. */
bool ov2_index_bodies(ov2_world *world);

/* Replaces `slots` with those of the bodies whose AABBs meet or touch a box, which may be infinite.
 * Rely on no order. The list grows by the world's allocator; false if memory runs out. */
bool ov2_bodies_in(ov2_world *world, rect box, index_list *slots);

/* The nearest point to the target that is within the body's step. */
ov2_vec2 ov2_stride(const record *one, ov2_vec2 target, double max_step);

/* Where the body is once it has moved with its home. */
ov2_vec2 ov2_ride(const ov2_world *world, uint32_t slot);

/* Unless memory runs out, each updates the bodies' plans and the world's `resting`. */
void ov2_plan_step(ov2_world *world);
void ov2_plan_follow(ov2_world *world);

#endif
