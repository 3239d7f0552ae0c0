/* Counts the islands of a clean group, several times faster than finding them. No edge there has
 * more than two triangles, so an edge is done with once it has met its twin, and most meet it while
 * they wait in a small table. */
#include "audit/islands.h"
#include "base/sets.h"

enum {
    MOST_WAITING = 1 << 14,
    MOST_LOOKALIKES = 8 /* edges with one hash */
};

static uint64_t hash_point(ov2_vec2 point) {
    return hash_step(bits_of(point.x + 0.0) * 0x9e3779b97f4a7c15u, bits_of(point.y + 0.0));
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
    for (uint32_t triangle = 0; ok && triangle < group->count; triangle++) {
        const ov2_vec2 *corners = group->corners + 3 * (size_t)triangle;
        uint64_t ends[4] = {hash_point(corners[0]), hash_point(corners[1]), hash_point(corners[2])};
        ends[3] = ends[0];
        if (triangle > 0 && group->faces[triangle] == group->faces[triangle - 1]) {
            sets_join(islands, triangle, triangle - 1);
        }
        for (uint32_t c = 0; ok && c < 3; c++) {
            uint32_t hash = key_group(ends[c] + ends[c + 1]) + group->sources[triangle].mesh;
            uint64_t *slot = &waiting[hash & (slots - 1)], other = *slot;
            *slot = make_key(hash, 3 * triangle + c);
            if (other == UINT64_MAX) {
                continue;
            }
            if (key_group(other) == hash &&
                join_if_twins(run, group, islands, key_member(other), 3 * triangle + c)) {
                *slot = UINT64_MAX;
            } else {
                ok = PUSH(run->allocator, single, other);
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
    *count = ok ? sets_number(islands, group->count) : 0;
    ov2_release(run->allocator, islands);
    ov2_release(run->allocator, single.items);
    return ok;
}
