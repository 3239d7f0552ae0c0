#ifndef OV2_WORLD_WORLD_H
#define OV2_WORLD_WORLD_H

#include "shapes/quad.h"
#include "world/bodies/changes.h"
#include "world/modes/follow/state.h"
#include "world/modes/step/state.h"

/* More than any distance between two bodies. */
#define WIDEST_WORLD (8 * FARTHEST)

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
    uint32_t follower; /* its number in follow, if that follower says so too */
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
    change_log changes;
    rect_forest forests[FORESTS];
    LIST(rounded_quad) outlines; /* by slot */
    LIST(tree_entry) entries;    /* this and the next four are scratch */
    index_list slots;
    LIST(rect) boxes;
    rect_index index;
    pair_list pairs;
    contact_list contacts, old_contacts;
    body_list found, unplaced;
    index_list obstacles; /* of a sweep or a slide */
    LIST(ov2_touch) touches;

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
    return make_key(world->changes.proxies.items[slot].generation, slot);
}

static inline ov2_status check_handle(const ov2_world *world, ov2_body handle) {
    uint32_t slot = key_member(handle);
    return !world ? OV2_ERROR_ARGUMENT
           : slot < world->bodies.count && handle == handle_of(world, slot) && key_group(handle) % 2
               ? OV2_OK
               : OV2_ERROR_STALE;
}

static inline figure figure_in(const ov2_world *world, uint32_t slot) {
    return ov2_solid_at(&world->solver.solids.items[slot],
                        world->bodies.items[slot].settings.position);
}

enum {
    BODIES_AHEAD = 8 /* how early a loop asks for a body */
};

/* Records are large, so a loop over thousands would otherwise wait for each. */
ALWAYS_INLINE void prefetch_body(const ov2_world *world, uint32_t slot) {
    __builtin_prefetch(&world->bodies.items[slot].settings.position);
    __builtin_prefetch(&world->solver.movers.items[slot]);
}

/* A body's AABB, grown by more than any rounding in placing it or measuring from it. */
rect ov2_proxy_box(const ov2_world *world, uint32_t slot);

/* These bring one forest or both up to date. False if memory runs out. */
bool ov2_refresh_forest(ov2_world *world, change_reader forest);

static inline bool refresh_forests(ov2_world *world) {
    const index_list *unread = world->changes.slots;
    return (unread[FOR_WALL_FOREST].count == 0 || ov2_refresh_forest(world, FOR_WALL_FOREST)) &&
           (unread[FOR_OTHER_FOREST].count == 0 || ov2_refresh_forest(world, FOR_OTHER_FOREST));
}

/* A forest's order depends on when it was refreshed, which must not show in any result. */
static inline void sort_found_slots(ov2_world *world, index_list *slots) {
    rect_forest *forests = world->forests;
    ov2_forest_sort(&forests[forests[1].members.count > forests[0].members.count], slots);
}

/* Replaces `slots` with those of the bodies that have a layer and whose proxies' boxes meet a box,
 * which may be infinite, in order. The list grows by the world's allocator; false if memory runs
 * out. */
bool ov2_bodies_in(ov2_world *world, rect box, index_list *slots);

/* Sets a contact's normal and depth. False if the interiors do not meet. */
bool ov2_measure_contact(const ov2_world *world, uint32_t a, uint32_t b, ov2_contact *contact);

/* The nearest point to the target that is within the body's step. */
ov2_vec2 ov2_stride(const record *one, ov2_vec2 target, double max_step);

/* Where the body is once it has moved with its home. */
ov2_vec2 ov2_ride(const ov2_world *world, uint32_t slot);

/* Before a push: says whether it skips the fixed bodies. If so, lists the movable ones, and reads
 * the fixed ones that have changed; or all, afresh. False if memory runs out. */
bool ov2_sort_out_bodies(ov2_world *world, bool afresh);

/* A step's part in that. The first forgets how walls had changed, and makes room for the second to
 * note it; false if memory runs out. */
bool ov2_calm_walls(ov2_world *world);
void ov2_notice_fixed(ov2_world *world, uint32_t slot);

/* Unless memory runs out, each updates the bodies' plans and the world's `resting`. */
void ov2_plan_step(ov2_world *world);
void ov2_plan_follow(ov2_world *world);

#endif
