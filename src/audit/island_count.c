/* Counts the islands of a clean group, several times faster than finding them. No edge there has
 * more than two triangles, so an edge is done with once it has met its twin, and most meet it while
 * they wait in a small table. */
#include "audit/islands.h"
#include "base/sets.h"

enum {
    BATCH = 256, /* triangles */
    MOST_WAITING = 1 << 16,
    MOST_LOOKALIKES = 8 /* edges with one hash */
};

static uint64_t hash_point(ov2_vec2 point) {
    return hash_step(bits_of(point.x + 0.0) * 0x9e3779b97f4a7c15u, bits_of(point.y + 0.0));
}

/* Of the edge after each corner of some triangles, whichever way it runs. Hashing ahead of the
 * matching keeps it from waiting for memory. */
static void hash_edges(const uv_group *group, size_t first, size_t count, uint32_t *hashes) {
    for (size_t i = 0; i < count; i++) {
        const ov2_vec2 *corners = group->corners + 3 * (first + i);
        uint64_t a = hash_point(corners[0]), b = hash_point(corners[1]), c = hash_point(corners[2]);
        uint32_t mesh = group->sources[first + i].mesh;
        hashes[3 * i] = key_group(a + b) + mesh;
        hashes[3 * i + 1] = key_group(b + c) + mesh;
        hashes[3 * i + 2] = key_group(c + a) + mesh;
    }
}

static inline bool same_position(const scene_mesh *mesh, size_t a, size_t b) {
    size_t first = position_index(mesh, a), second = position_index(mesh, b);
    if (first == second) {
        return true;
    }
    const ov2_vectors *positions = &mesh->given.positions;
    vec3 step = minus3(position_at(positions, first), position_at(positions, second));
    return step.at[0] == 0 && step.at[1] == 0 && step.at[2] == 0;
}

/* Joins the triangles if the edges match in position too. False if they do not even in UV. */
ALWAYS_INLINE bool join_if_twins(const audit *run, const uv_group *group, uint32_t *islands,
                                 uint32_t a, uint32_t b) {
    const uv_source *first = &group->sources[a / 3], *second = &group->sources[b / 3];
    const ov2_vec2 *own = group->corners + (a - a % 3), *other = group->corners + (b - b % 3);
    uint32_t a_from = a % 3, a_to = (a_from + 1) % 3, b_to = b % 3, b_from = (b_to + 1) % 3;
    if (!same_point(own[a_from], other[b_from])) {
        b_to = b_from;
        b_from = b % 3;
    }
    if (!same_point(own[a_from], other[b_from]) || !same_point(own[a_to], other[b_to]) ||
        first->mesh != second->mesh) {
        return false;
    }
    const scene_mesh *mesh = &run->scene.meshes[first->mesh];
    if (islands[a / 3] != islands[b / 3] &&
        same_position(mesh, first->corners[a_from], second->corners[b_from]) &&
        same_position(mesh, first->corners[a_to], second->corners[b_to])) {
        sets_join(islands, a / 3, b / 3);
    }
    return true;
}

/* Leaves in `single` keys of (hash, edge) for the edges that met no twin. */
static bool join_near_twins(const audit *run, const uv_group *group, uint32_t *islands,
                            key_list *single) {
    size_t slots = 16;
    while (slots < fewer(group->count, MOST_WAITING)) {
        slots *= 2;
    }
    uint64_t *waiting = ov2_allocate_filled(run->allocator, slots, sizeof *waiting, 0xff);
    bool ok = waiting != NULL;
    for (size_t first = 0; ok && first < group->count; first += BATCH) {
        uint32_t hashes[3 * BATCH];
        uint64_t matches[3 * BATCH];
        size_t count = fewer(BATCH, group->count - first), match_count = 0;
        hash_edges(group, first, count, hashes);
        ok = RESERVE(run->allocator, single, single->count + 6 * count) && single->items;
        for (size_t i = 0; ok && i < 3 * count; i++) {
            uint32_t edge = (uint32_t)(3 * first + i);
            uint64_t *slot = &waiting[hashes[i] & (slots - 1)], other = *slot;
            bool taken = other != UINT64_MAX, match = taken & (key_group(other) == hashes[i]);
            *slot = match ? UINT64_MAX : make_key(hashes[i], edge);
            matches[match_count] = make_key(key_member(other), edge);
            match_count += match;
            single->items[single->count] = other;
            single->count += taken & !match;
        }
        for (size_t i = 0; i < match_count; i++) {
            uint32_t a = key_group(matches[i]), b = key_member(matches[i]);
            if (!join_if_twins(run, group, islands, a, b)) {
                single->items[single->count++] = make_key(hashes[b - 3 * first], a);
                single->items[single->count++] = make_key(hashes[b - 3 * first], b);
            }
        }
    }
    for (size_t i = 0; ok && i < slots; i++) {
        ok = waiting[i] == UINT64_MAX || PUSH(run->allocator, single, waiting[i]);
    }
    ov2_release(run->allocator, waiting);
    return ok;
}

bool ov2_count_clean_islands(const audit *run, const uv_group *group, size_t *count) {
    uint32_t *islands = sets_create(run->allocator, group->count);
    key_list single = {0};
    bool ok = islands && join_near_twins(run, group, islands, &single) &&
              ov2_sort_keys(run->allocator, &single);
    for (size_t i = 0; ok && i < single.count; i++) {
        size_t end = fewer(i + MOST_LOOKALIKES, single.count);
        for (size_t k = i + 1; k < end && key_group(single.items[k]) == key_group(single.items[i]);
             k++) {
            join_if_twins(run, group, islands, key_member(single.items[i]),
                          key_member(single.items[k]));
        }
    }
    for (uint32_t triangle = 1; ok && triangle < group->count; triangle++) {
        if (group->faces[triangle] == group->faces[triangle - 1]) {
            sets_join(islands, triangle, triangle - 1);
        }
    }
    *count = ok ? sets_number(islands, group->count) : 0;
    ov2_release(run->allocator, islands);
    ov2_release(run->allocator, single.items);
    return ok;
}
