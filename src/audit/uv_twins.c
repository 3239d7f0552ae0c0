/* Pairs each half-edge with its twin: the same edge, with the other's triangle on its other side.
 * Most are matched in a small hash table, which is several times faster than finding islands. */
#include "audit/uv_twins.h"

#include "base/union_find.h"

enum {
    BATCH = 256,        /* triangles */
    MOST_LOOKALIKES = 8 /* edges with one hash */
};

typedef struct matched_chunk {
    key_list unmatched;
    bool done;
} matched_chunk;

typedef struct matcher {
    const audit *run;
    const uv_group *group;
    uint32_t *islands;
    matched_chunk *chunks;
} matcher;

static const uint64_t NO_EDGE = UINT64_MAX;

/* Adding zero makes -0 hash as 0. */
static uint32_t hash_point(ov2_vec2 point) {
    uint64_t x = bits_of(point.x + 0.0), y = bits_of(point.y + 0.0);
    return key_group(((x ^ x >> 32) * 0x9e3779b97f4a7c15u + (y ^ y >> 32)) * 0xd6e8feb86659fd93u);
}

/* Keys of (hash, edge), whichever way each edge runs. Hashing ahead of the matching keeps it from
 * waiting for memory. Returns how many: a triangle with no area has none. */
static size_t hash_edges(const uv_group *group, size_t first, size_t end, uint64_t *keys) {
    size_t count = 0;
    for (size_t i = first; i < end; i++) {
        const ov2_vec2 *corners = group->corners + 3 * i;
        uint32_t a = hash_point(corners[0]), b = hash_point(corners[1]), c = hash_point(corners[2]);
        uint32_t mesh = group->sources[i].mesh, edge = 4 * (uint32_t)i;
        keys[count] = make_key(a + b + mesh, edge);
        keys[count + 1] = make_key(b + c + mesh, edge + 1);
        keys[count + 2] = make_key(c + a + mesh, edge + 2);
        count += group->windings[i] ? 3 : 0;
    }
    return count;
}

ALWAYS_INLINE bool same_position(const scene_mesh *mesh, size_t a, size_t b) {
    size_t first = position_index(mesh, a), second = position_index(mesh, b);
    if (first == second) {
        return true;
    }
    const ov2_vectors *positions = &mesh->given.positions;
    vec3 step = minus3(position_at(positions, first), position_at(positions, second));
    return step.at[0] == 0 && step.at[1] == 0 && step.at[2] == 0;
}

/* Joins the triangles if the edges match in position too. False if they are not twins. */
ALWAYS_INLINE bool join_if_twins(const audit *run, const uv_group *group, uint32_t *islands,
                                 uv_edge a, uv_edge b) {
    const uv_source *first = &group->sources[a.triangle], *second = &group->sources[b.triangle];
    const ov2_vec2 *own = group->corners + 3 * (size_t)a.triangle;
    const ov2_vec2 *other = group->corners + 3 * (size_t)b.triangle;
    if (!same_point(own[a.from], other[b.to]) || !same_point(own[a.to], other[b.from]) ||
        first->mesh != second->mesh) {
        return false;
    }
    const scene_mesh *mesh = &run->scene.meshes[first->mesh];
    if (islands[a.triangle] != islands[b.triangle] &&
        same_position(mesh, first->corners[a.from], second->corners[b.to]) &&
        same_position(mesh, first->corners[a.to], second->corners[b.from])) {
        sets_join(islands, a.triangle, b.triangle);
    }
    return true;
}

/* Sorts the keys, and takes the twins out of them. */
static bool join_far_twins(const audit *run, const uv_group *group, uint32_t *islands,
                           key_list *unmatched, meter *own) {
    if (!ov2_sort_keys_metered(run->allocator, own, unmatched)) {
        return false;
    }
    uint64_t *keys = unmatched->items;
    size_t kept = 0;
    FOR_EACH_METERED (i, unmatched->count, own, MEDIUM_WORK) {
        size_t end = fewer(i + MOST_LOOKALIKES, unmatched->count);
        for (size_t k = i + 1; k < end && keys[i] != NO_EDGE; k++) {
            if (keys[k] != NO_EDGE && key_group(keys[k]) == key_group(keys[i]) &&
                join_if_twins(run, group, islands, edge_in(group, keys[i]),
                              edge_in(group, keys[k]))) {
                keys[i] = keys[k] = NO_EDGE;
            }
        }
        keys[kept] = keys[i];
        kept += keys[i] != NO_EDGE;
    }
    unmatched->count = kept;
    return !has_stopped(own);
}

/* The triangles of a face start as one island. */
static void start_islands(const uv_group *group, size_t start, size_t end, uint32_t *islands) {
    for (size_t i = start, first = start; i < end; i++) {
        first = group->faces[i] == group->faces[first] ? first : i;
        islands[i] = (uint32_t)first;
    }
}

/* Lists the keys of the edges that met no twin. It joins only the chunk's own triangles. */
static void join_in_chunk(void *context, size_t start, size_t end, meter *own) {
    const matcher *work = context;
    const audit *run = work->run;
    const uv_group *group = work->group;
    start_islands(group, start, end, work->islands);
    key_list unmatched = {0};
    size_t slots = 16;
    while (slots < end - start) {
        slots *= 2;
    }
    uint64_t *waiting = ov2_allocate_filled(run->allocator, slots, sizeof *waiting, 0xff);
    bool ok = waiting && count_pass(own, end - start, 2 * MEDIUM_WORK);
    for (size_t first = start; ok && first < end; first += BATCH) {
        uint64_t keys[3 * BATCH], displaced[3 * BATCH];
        size_t count = hash_edges(group, first, fewer(first + BATCH, end), keys);
        size_t clashes = 0;
        for (size_t i = 0; i < count; i++) {
            uint64_t key = keys[i], *slot = &waiting[key_group(key) & (slots - 1)], other = *slot;
            *slot = key | -(uint64_t)(key_group(other) == key_group(key) && other != NO_EDGE);
            keys[clashes] = key;
            displaced[clashes] = other;
            clashes += other != NO_EDGE;
        }
        ok = RESERVE(run->allocator, &unmatched, unmatched.count + 2 * clashes);
        for (size_t i = 0; ok && i < clashes; i++) {
            if (key_group(keys[i]) != key_group(displaced[i])) {
                unmatched.items[unmatched.count++] = displaced[i];
            } else if (!join_if_twins(run, group, work->islands, edge_in(group, displaced[i]),
                                      edge_in(group, keys[i]))) {
                unmatched.items[unmatched.count++] = displaced[i];
                unmatched.items[unmatched.count++] = keys[i];
            }
        }
    }
    for (size_t i = 0; ok && i < slots; i++) {
        ok = waiting[i] == NO_EDGE || PUSH(run->allocator, &unmatched, waiting[i]);
    }
    ov2_release(run->allocator, waiting);
    /* If few are left, most are twins that lost their slots. Matching those costs less now, while
     * they are in the cache. */
    if (ok && end - start < group->count && unmatched.count < UV_CHUNK / 4) {
        ok = join_far_twins(run, group, work->islands, &unmatched, own);
    }
    work->chunks[start / UV_CHUNK] = (matched_chunk){unmatched, ok};
}

static bool join_near_twins(const audit *run, const uv_group *group, uint32_t *islands,
                            key_list *unmatched) {
    size_t count = chunks_in(group->count, UV_CHUNK);
    matcher work = {run, group, islands,
                    PAGED_ZEROED(run->allocator, run->meter, matched_chunk, count)};
    if (!work.chunks) {
        return false;
    }
    bool ok = parallel_for(&run->lent, group->count, UV_CHUNK, join_in_chunk, &work) &&
              work.chunks[0].done;
    *unmatched = work.chunks[0].unmatched;
    for (size_t i = 1; i < count; i++) {
        uint32_t first = (uint32_t)(i * UV_CHUNK);
        if (ok && group->faces[first] == group->faces[first - 1]) {
            sets_join(islands, first, first - 1);
        }
        const key_list *more = &work.chunks[i].unmatched;
        ok = ok && work.chunks[i].done && append_keys(run->allocator, run->meter, unmatched, more);
        ov2_release(run->allocator, more->items);
    }
    ov2_release(run->allocator, work.chunks);
    return ok;
}

bool ov2_match_twins(const audit *run, const uv_group *group, uv_twins *found) {
    *found = (uv_twins){0};
    uint32_t *islands = ALLOCATE(run->allocator, uint32_t, group->count);
    bool ok = islands && join_near_twins(run, group, islands, &found->unmatched) &&
              join_far_twins(run, group, islands, &found->unmatched, run->meter);
    found->island_count = ok ? sets_count(islands, group->count) : 0;
    ov2_release(run->allocator, islands);
    return ok;
}
