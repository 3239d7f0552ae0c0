/* The pairs that overlap, and how that has changed since the last update. */
#include "measures/mtv.h"
#include "measures/pairs/pairs.h"
#include "world/world.h"

#include <float.h>

enum {
    CONTACT_EFFORT = 2000,
    /* Once one body in this many has changed, sweeping them all is quicker than a search for each.
     */
    BODIES_FOR_EACH_SEARCH = 10
};

/* False if they do not overlap. */
static bool measure_boxes(rect a, rect b, ov2_contact *contact) {
    ov2_vec2 up = minus(b.high, a.low), down = minus(a.high, b.low);
    ov2_vec2 depth = {lesser(up.x, down.x), lesser(up.y, down.y)};
    contact->depth = lesser(depth.x, depth.y);
    contact->normal = depth.x <= depth.y ? (ov2_vec2){up.x <= down.x ? 1 : -1, 0}
                                         : (ov2_vec2){0, up.y <= down.y ? 1 : -1};
    return contact->depth > 0;
}

static bool measure_figures(figure a, figure b, ov2_contact *contact) {
    if (ov2_core_contact(&a, &b, &contact->normal, &contact->depth)) {
        return contact->depth > 0;
    }
    if (!ov2_figure_answer(&a, &b, ASK_INTERIORS_MEET)) {
        return false;
    }
    double tolerance = finest_tolerance(&a, &b);
    if (ov2_piece_count(&a) > 1 || ov2_piece_count(&b) > 1) {
        ov2_vec2 move = ov2_minimum_translation(
            &a, &b, &(mtv_query){{0, 0x1p16 * tolerance}, .effort = CONTACT_EFFORT});
        contact->normal = unit(move);
        contact->depth = length_of(move);
    } else {
        convex_pair hulls = hulls_of(&a, &b, tolerance);
        separation found = ov2_separation(&hulls, -INFINITY);
        contact->normal = found.normal;
        contact->depth = found.depth;
    }
    contact->depth = greater(contact->depth, DBL_TRUE_MIN);
    return true;
}

static rect box_in(const ov2_world *world, uint32_t slot) {
    return rect_moved(world->solver.movers.items[slot].box,
                      world->bodies.items[slot].settings.position);
}

/* Upright cards that overlap along a straight side, by more than rounding, meet as boxes do. */
static bool measure_cards(const ov2_world *world, uint32_t a, uint32_t b, ov2_contact *contact) {
    const mover *first = &world->solver.movers.items[a], *second = &world->solver.movers.items[b];
    if (!first->is_upright || !second->is_upright) {
        return false;
    }
    rect one = box_in(world, a), other = box_in(world, b);
    ov2_vec2 up = minus(other.high, one.low), down = minus(one.high, other.low);
    double along = greater(lesser(up.x, down.x), lesser(up.y, down.y));
    double slack = rounding_slack(rect_magnitude(rect_union(one, other)) +
                                  rect_magnitude(rect_union(first->box, second->box)));
    return along >= first->rounding + second->rounding && measure_boxes(one, other, contact) &&
           contact->depth > slack;
}

bool ov2_measure_contact(const ov2_world *world, uint32_t a, uint32_t b, ov2_contact *contact) {
    const mover *movers = world->solver.movers.items;
    return movers[a].is_box && movers[b].is_box
               ? measure_boxes(box_in(world, a), box_in(world, b), contact)
               : measure_cards(world, a, b, contact) ||
                     measure_figures(figure_in(world, a), figure_in(world, b), contact);
}

/* For two slots, the lesser first. */
static bool find_contact(const ov2_world *world, uint64_t slots, ov2_contact *contact) {
    uint32_t a = key_group(slots), b = key_member(slots);
    const mover *movers = world->solver.movers.items;
    if (!layers_meet(&movers[a], &movers[b]) || !ov2_measure_contact(world, a, b, contact)) {
        return false;
    }
    contact->a = handle_of(world, a);
    contact->b = handle_of(world, b);
    contact->user_a = world->bodies.items[a].settings.user;
    contact->user_b = world->bodies.items[b].settings.user;
    return true;
}

/* GCC drops a call that only prefetches. */
ALWAYS_INLINE void prefetch_pair(const ov2_world *world, uint64_t slots) {
    for (int i = 0; i < 2; i++) {
        uint32_t slot = i ? key_member(slots) : key_group(slots);
        prefetch_body(world, slot);
        __builtin_prefetch(&world->bodies.items[slot].settings.user);
    }
}

static uint64_t slots_of(const ov2_contact *contact) {
    return make_key(key_member(contact->a), key_member(contact->b));
}

static bool has_changed(const ov2_world *world, uint64_t slots) {
    return is_unread(&world->changes, FOR_CONTACTS, key_group(slots)) ||
           is_unread(&world->changes, FOR_CONTACTS, key_member(slots));
}

/* Goes through the old contacts up to one that is found now, and says whether that one is new.
 * Those between stay as they were if neither body has changed, and else end. */
static ov2_phase catch_up(const ov2_world *world, size_t *seen, const ov2_contact *now,
                          contact_list *list) {
    const contact_list *old = &world->contacts;
    for (; *seen < old->count && (!now || slots_of(&old->items[*seen]) <= slots_of(now));) {
        const ov2_contact *before = &old->items[(*seen)++];
        if (before->phase == OV2_END) {
            continue;
        }
        if (now && before->a == now->a && before->b == now->b) {
            return OV2_STAY;
        }
        ov2_contact *next = &list->items[list->count++];
        if (has_changed(world, slots_of(before))) {
            *next = (ov2_contact){before->a, before->b, before->user_a, before->user_b,
                                  .phase = OV2_END};
        } else {
            *next = *before;
            next->phase = OV2_STAY;
        }
    }
    return OV2_BEGIN;
}

static bool sweep_all_bodies(ov2_world *world, key_list *keys) {
    const ov2_allocator *allocator = &world->allocator;
    if (!RESERVE(allocator, &world->slots, world->bodies.count) ||
        !RESERVE(allocator, &world->boxes, world->bodies.count)) {
        return false;
    }
    size_t count = 0;
    for (uint32_t slot = 0; slot < world->bodies.count; slot++) {
        prefetch_body(world, (uint32_t)fewer(slot + BODIES_AHEAD, world->bodies.count - 1));
        if (world->changes.proxies.items[slot].generation % 2) {
            world->slots.items[count] = slot;
            world->boxes.items[count++] = ov2_proxy_box(world, slot);
        }
    }
    if (!ov2_rects_set(allocator, &world->index, world->boxes.items, count) ||
        !ov2_rects_pairs(allocator, &world->index, &world->pairs) ||
        !RESERVE(allocator, keys, world->pairs.count)) {
        return false;
    }
    for (size_t i = 0; i < world->pairs.count; i++) {
        ov2_pair pair = world->pairs.items[i];
        uint64_t key = make_key(world->slots.items[pair.a], world->slots.items[pair.b]);
        keys->items[keys->count] = key;
        keys->count += has_changed(world, key);
    }
    return true;
}

static bool search_around_body(ov2_world *world, uint32_t slot, key_list *keys) {
    index_list *near = &world->slots;
    rect box = ov2_proxy_box(world, slot);
    near->count = 0;
    for (int i = 0; i < FORESTS; i++) {
        ov2_forest_find(&world->forests[i], box, world->solver.movers.items[slot].mask, near);
    }
    if (!RESERVE(&world->allocator, keys, keys->count + near->count)) {
        return false;
    }
    for (size_t i = 0; i < near->count; i++) {
        uint32_t other = near->items[i];
        keys->items[keys->count] = slot < other ? make_key(slot, other) : make_key(other, slot);
        keys->count += slot < other || !is_unread(&world->changes, FOR_CONTACTS, other);
    }
    return true;
}

static bool search_around_changes(ov2_world *world, key_list *keys) {
    const index_list *changed = &world->changes.slots[FOR_CONTACTS];
    bool fine =
        changed->count == 0 ||
        (refresh_forests(world) && RESERVE(&world->allocator, &world->slots, world->bodies.count));
    for (size_t i = 0; i < changed->count && fine; i++) {
        uint32_t slot = changed->items[i];
        fine = !is_in_use(&world->bodies.items[slot]) || search_around_body(world, slot, keys);
    }
    return fine;
}

/* The pairs whose AABBs meet, and of which a body has changed. */
static bool sort_pairs(ov2_world *world, key_list *keys) {
    size_t changed = world->changes.slots[FOR_CONTACTS].count;
    keys->count = 0;
    return (changed > world->bodies.count / BODIES_FOR_EACH_SEARCH
                ? sweep_all_bodies(world, keys)
                : search_around_changes(world, keys)) &&
           ov2_sort_keys(&world->solver.scratch, keys);
}

ov2_status ov2_world_update(ov2_world *world, const ov2_contact **contacts, size_t *count) {
    if (!world || !contacts || !count) {
        return OV2_ERROR_ARGUMENT;
    }
    key_list *keys = &world->solver.keys;
    contact_list old = world->contacts, *list = &world->old_contacts;
    if (!sort_pairs(world, keys) || !RESERVE(&world->allocator, list, keys->count + old.count)) {
        return OV2_ERROR_MEMORY;
    }
    size_t seen = list->count = 0;
    for (size_t i = 0; i < keys->count; i++) {
        prefetch_pair(world, keys->items[fewer(i + BODIES_AHEAD, keys->count - 1)]);
        ov2_contact contact = {0};
        if (find_contact(world, keys->items[i], &contact)) {
            contact.phase = catch_up(world, &seen, &contact, list);
            list->items[list->count++] = contact;
        }
    }
    catch_up(world, &seen, NULL, list);
    mark_as_read(&world->changes, FOR_CONTACTS);
    world->contacts = *list;
    world->old_contacts = old;
    *contacts = world->contacts.items;
    *count = world->contacts.count;
    return OV2_OK;
}
