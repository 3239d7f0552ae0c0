/* Joins a patch's triangles into sheets, and keeps the largest sheets that do not overlap. */
#include "audit/causes.h"
#include "audit/layers.h"
#include "base/sort.h"
#include "base/union_find.h"

/* Open addressing, by 64-bit hashes that are taken to be unique. */
typedef struct slot {
    uint64_t hash;
    uint32_t value; /* OV2_NONE while it is free */
} slot;

typedef struct sheet {
    double area, object_size;
    uint32_t root;
} sheet;

typedef struct side_choice {
    judge *state;
    size_t count; /* of triangles, which the arrays below are by */
    slot *slots;
    size_t slot_count;
    uint32_t *copy;    /* how many earlier triangles have its corners */
    uint32_t *sheets;  /* union-find */
    uint32_t *rank;    /* of its sheet, from the largest */
    key_list overlaps; /* (rank, rank of a larger sheet) */
    uint8_t *sides;
} side_choice;

static slot *slot_for(const side_choice *choice, uint64_t hash) {
    size_t at = (size_t)(hash_step(hash, 0) % choice->slot_count);
    while (choice->slots[at].value != OV2_NONE && choice->slots[at].hash != hash) {
        at = at + 1 < choice->slot_count ? at + 1 : 0;
    }
    choice->slots[at].hash = hash;
    return &choice->slots[at];
}

/* Returns whether most triangles have a twin. */
static bool number_copies(const side_choice *choice) {
    size_t alone = 0;
    FOR_EACH_METERED (i, choice->count, choice->state->meter, 2 * MEDIUM_WORK) {
        const vec3 *corners = triangle_of(choice->state, i)->corners;
        slot *last = slot_for(choice, hash_point(corners[0]) + hash_point(corners[1]) +
                                          hash_point(corners[2]));
        choice->copy[i] = ++last->value;
        alone += choice->copy[i] == 0;
        alone -= choice->copy[i] == 1;
    }
    return 4 * alone < choice->count;
}

/* Neighbours run along their edge in opposite ways. Copies join only those of their own number, so
 * that a doubled surface is two sheets. */
static void join_sheets(const side_choice *choice) {
    FOR_EACH_METERED (i, choice->count, choice->state->meter, HEAVY_WORK) {
        const placed_triangle *one = triangle_of(choice->state, i);
        uint64_t layer =
            make_key(key_group(one->face), choice->state->map->same_facing ? choice->copy[i] : 0);
        uint64_t ends[3] = {hash_point(one->corners[0]), hash_point(one->corners[1]),
                            hash_point(one->corners[2])};
        for (int c = 0; c < 3; c++) {
            uint64_t from = ends[c], to = ends[(c + 1) % 3];
            /* Opposed faces run round an edge that they share as neighbours do. */
            bool is_up = one->normal.at[longest_axis(one->normal)] > 0;
            uint64_t salt = hash_step(layer, !choice->state->map->same_facing && is_up);
            uint32_t other = slot_for(choice, hash_step(hash_step(salt, to), from))->value;
            if (other != OV2_NONE) {
                sets_join(choice->sheets, (uint32_t)i, other);
            } else {
                slot_for(choice, hash_step(hash_step(salt, from), to))->value = (uint32_t)i;
            }
        }
    }
}

static int compare_sheets(const void *first, const void *second) {
    const sheet *a = first, *b = second;
    if (a->area != b->area) {
        return a->area > b->area ? -1 : 1;
    }
    if (a->object_size != b->object_size) {
        return a->object_size > b->object_size ? -1 : 1;
    }
    return (a->root > b->root) - (a->root < b->root);
}

/* Returns how many sheets there are, or 0 after a failure. */
static size_t rank_sheets(const side_choice *choice) {
    judge *state = choice->state;
    size_t count = sets_number(choice->sheets, choice->count);
    sheet *all = PAGED_ZEROED(state->run->allocator, state->meter, sheet, count);
    if (!all) {
        return 0;
    }
    FOR_EACH_METERED (i, choice->count, state->meter, MEDIUM_WORK) {
        const placed_triangle *one = triangle_of(state, i);
        sheet *own = &all[choice->sheets[i]];
        own->area += is_ground(one) ? INFINITY : one->area;
        if (!is_ground(one)) {
            const instance_bounds *bounds = &state->bounds[key_group(one->face)];
            vec3 diagonal = minus3(bounds->high, bounds->low);
            own->object_size = dot3(diagonal, diagonal);
        }
    }
    FOR_EACH_METERED (i, count, state->meter, LIGHT_WORK) {
        all[i] = (sheet){roughly(all[i].area), roughly(all[i].object_size), (uint32_t)i};
    }
    bool ok = !has_stopped(state->meter) &&
              ov2_sort(all, count, sizeof *all, compare_sheets, state->meter);
    uint32_t *ranks = choice->copy; /* by sheet; the copies are done with */
    FOR_EACH_METERED (i, ok ? count : 0, state->meter, LIGHT_WORK) {
        ranks[all[i].root] = (uint32_t)i;
    }
    FOR_EACH_METERED (i, ok ? choice->count : 0, state->meter, LIGHT_WORK) {
        choice->rank[i] = ranks[choice->sheets[i]];
    }
    ov2_release(state->run->allocator, all);
    return ok && !has_stopped(state->meter) ? count : 0;
}

/* Where a sheet lies on itself, the smaller triangle is the one to move. */
static bool add_overlap(void *context, const contest *found, item_pair places) {
    (void)found;
    side_choice *choice = context;
    judge *state = choice->state;
    uint32_t a = choice->rank[places.a], b = choice->rank[places.b];
    choice->sides[places.b] |= a == b;
    state->failed |= a != b && !PUSH_METERED(state->run->allocator, state->meter, &choice->overlaps,
                                             a > b ? make_key(a, b) : make_key(b, a));
    return !state->failed;
}

/* The regions' own pairs show which sheets overlap, though not all that do. */
static bool add_overlaps_of_regions(side_choice *choice) {
    judge *state = choice->state;
    const placed_triangle *triangles = state->placed->triangles;
    bool ok = true;
    for (size_t i = 0; ok && i < state->own->count; i++) {
        contest found;
        find_region(state->map, key_member(state->own->regions[i]), &found);
        item_pair places = {ov2_place_in_patch(state->own, (uint32_t)(found.larger - triangles)),
                            ov2_place_in_patch(state->own, (uint32_t)(found.smaller - triangles))};
        ok = keep_going(state->meter, HEAVY_WORK) &&
             (places.a == OV2_NONE || places.b == OV2_NONE || add_overlap(choice, &found, places));
    }
    return ok;
}

/* A sheet is kept unless it overlaps a larger one that is. In a heap, only the largest is. */
static bool mark_moved_sheets(side_choice *choice, size_t sheet_count) {
    judge *state = choice->state;
    uint32_t *moved = choice->sheets; /* by rank; the sheets are done with */
    bool has_all = sheet_count > 2 && (state->tree->primitives || choice->count <= FEW_TRIANGLES) &&
                   ov2_visit_overlaps(state, add_overlap, choice);
    if (state->failed || (sheet_count == 1 && !add_overlaps_of_regions(choice)) ||
        (has_all &&
         !ov2_sort_keys_metered(state->run->allocator, state->meter, &choice->overlaps))) {
        return false;
    }
    FOR_EACH_METERED (i, sheet_count, state->meter, LIGHT_WORK) {
        moved[i] = !has_all && i > 0;
    }
    FOR_EACH_METERED (i, has_all ? choice->overlaps.count : 0, state->meter, LIGHT_WORK) {
        uint64_t key = choice->overlaps.items[i];
        moved[key_group(key)] |= !moved[key_member(key)];
    }
    FOR_EACH_METERED (i, choice->count, state->meter, LIGHT_WORK) {
        choice->sides[i] |= (uint8_t)moved[choice->rank[i]];
    }
    return !has_stopped(state->meter);
}

bool ov2_choose_sides(judge *state, uint8_t *sides, bool *are_twins) {
    const ov2_allocator *allocator = state->run->allocator;
    size_t count = state->own->triangle_count;
    side_choice choice = {state, count, .slot_count = 4 * count + 1, .sides = sides};
    choice.slots =
        ov2_allocate_paged_filled(allocator, state->meter, choice.slot_count, sizeof(slot), 0xff);
    choice.copy = ALLOCATE(allocator, uint32_t, count);
    choice.rank = ALLOCATE(allocator, uint32_t, count);
    choice.sheets = sets_create(allocator, count);
    bool ok = choice.slots && choice.copy && choice.rank && choice.sheets;
    memset(sides, 0, count);
    if (ok) {
        *are_twins = number_copies(&choice);
        memset(choice.slots, 0xff, choice.slot_count * sizeof(slot));
        join_sheets(&choice);
    }
    size_t sheet_count = ok && !has_stopped(state->meter) ? rank_sheets(&choice) : 0;
    ok = sheet_count > 0 && mark_moved_sheets(&choice, sheet_count);
    ov2_release(allocator, choice.slots);
    ov2_release(allocator, choice.copy);
    ov2_release(allocator, choice.rank);
    ov2_release(allocator, choice.sheets);
    ov2_release(allocator, choice.overlaps.items);
    return ok;
}
