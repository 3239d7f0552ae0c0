/* The pairs that overlap, and how that has changed since the last update. */
#include "measures/mtv.h"
#include "world/world.h"

#include <float.h>

enum {
    CONTACT_EFFORT = 2000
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

/* For places in the index, the lesser first. */
static bool find_contact(const ov2_world *world, uint64_t places, ov2_contact *contact) {
    uint32_t first = key_group(places), second = key_member(places);
    uint32_t a = world->slots.items[first], b = world->slots.items[second];
    const mover *movers = world->solver.movers.items;
    if (!layers_meet(&movers[a], &movers[b]) ||
        !(movers[a].is_box && movers[b].is_box
              ? measure_boxes(world->boxes.items[first], world->boxes.items[second], contact)
              : measure_figures(figure_in(world, a), figure_in(world, b), contact))) {
        return false;
    }
    contact->a = handle_of(world, a);
    contact->b = handle_of(world, b);
    contact->user_a = world->bodies.items[a].settings.user;
    contact->user_b = world->bodies.items[b].settings.user;
    return true;
}

static uint64_t slots_of(const ov2_contact *contact) {
    return make_key(key_member(contact->a), key_member(contact->b));
}

/* Ends the old contacts up to one that is found now, and says whether that one is new. */
static ov2_phase catch_up(const contact_list *old, size_t *seen, const ov2_contact *now,
                          contact_list *list) {
    for (; *seen < old->count && (!now || slots_of(&old->items[*seen]) <= slots_of(now));) {
        const ov2_contact *before = &old->items[(*seen)++];
        if (before->phase == OV2_END) {
            continue;
        }
        if (now && before->a == now->a && before->b == now->b) {
            return OV2_STAY;
        }
        list->items[list->count++] =
            (ov2_contact){before->a, before->b, before->user_a, before->user_b, .phase = OV2_END};
    }
    return OV2_BEGIN;
}

static bool sort_pairs(ov2_world *world, key_list *keys) {
    const ov2_allocator *allocator = &world->allocator;
    if (!ov2_index_bodies(world) || !ov2_rects_pairs(allocator, &world->index, &world->pairs) ||
        !RESERVE(allocator, keys, world->pairs.count)) {
        return false;
    }
    for (keys->count = 0; keys->count < world->pairs.count; keys->count++) {
        ov2_pair pair = world->pairs.items[keys->count];
        keys->items[keys->count] = make_key(pair.a, pair.b);
    }
    return ov2_sort_keys(&world->solver.scratch, keys);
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
        ov2_contact contact = {0};
        if (find_contact(world, keys->items[i], &contact)) {
            contact.phase = catch_up(&old, &seen, &contact, list);
            list->items[list->count++] = contact;
        }
    }
    catch_up(&old, &seen, NULL, list);
    world->contacts = *list;
    world->old_contacts = old;
    *contacts = world->contacts.items;
    *count = world->contacts.count;
    return OV2_OK;
}
