/* Which bodies have changed since each part of the world last looked, so that a frame's cost can
 * follow what moved. */
#ifndef OV2_WORLD_CHANGES_H
#define OV2_WORLD_CHANGES_H

#include "index/rect_forest.h"

/* Walls have a forest to themselves: a step needs only them, and they seldom move. */
typedef enum change_reader {
    FOR_WALL_FOREST,
    FOR_OTHER_FOREST,
    FOR_CONTACTS,
    FOR_PUSHING,
    CHANGE_READERS,
    FORESTS = FOR_CONTACTS
} change_reader;

/* How much a body's AABB says about it. */
typedef enum proxy_form {
    FORM_BOX, /* upright */
    FORM_SMALL,
    FORM_CURVED, /* and about its own position, so that its AABB is as close as rounding allows */
    FORM_OTHER
} proxy_form;

typedef enum tracing {
    NOT_TRACED,
    TRACED,
    UNTRACEABLE
} tracing;

/* The little that the broad phase reads about most bodies, kept apart to stay in cache. */
typedef struct proxy {
    uint32_t generation; /* as its record's */
    uint8_t form;
    uint8_t tracing; /* of its outline, since its forest last took it in */
    uint8_t forest;  /* that should have it */
    uint8_t unread;  /* a bit for each reader that lists it */
} proxy;

typedef struct change_log {
    LIST(proxy) proxies;              /* by slot */
    index_list slots[CHANGE_READERS]; /* each has room for all, so noting cannot fail */
} change_log;

static inline bool is_unread(const change_log *changes, change_reader reader, uint32_t slot) {
    return changes->proxies.items[slot].unread >> reader & 1;
}

static inline void note_for(change_log *changes, change_reader reader, uint32_t slot) {
    if (!is_unread(changes, reader, slot)) {
        changes->proxies.items[slot].unread |= (uint8_t)(1 << reader);
        changes->slots[reader].items[changes->slots[reader].count++] = slot;
    }
}

/* For a body that a push has moved. */
static inline void note_move(change_log *changes, uint32_t slot) {
    note_for(changes, (change_reader)changes->proxies.items[slot].forest, slot);
    note_for(changes, FOR_CONTACTS, slot);
}

/* For anything that the program does to one. */
static inline void note_change(change_log *changes, uint32_t slot) {
    note_move(changes, slot);
    note_for(changes, FOR_PUSHING, slot);
}

static inline void mark_as_read(change_log *changes, change_reader reader) {
    index_list *slots = &changes->slots[reader];
    for (size_t i = 0; i < slots->count; i++) {
        changes->proxies.items[slots->items[i]].unread &= (uint8_t) ~(1 << reader);
    }
    slots->count = 0;
}

#endif
