/* Pairs each half-edge with its twin: the same edge, with the other's triangle on its other side.
 * Most are matched in a small hash table, which is several times faster than finding islands. */
#include "audit/uv_twins.h"

#include "base/union_find.h"

enum {
    LOOK_AHEAD = 8,       /* edges, which take about as long as a cache miss */
    MOST_SLOTS = 1 << 15, /* a table of these stays in the second cache */
    MOST_LOOKALIKES = 32  /* edges that are tried in one chain; only a stack makes so many */
};

/* A vertex's name is its number, if that fixes both its position and its UV, or else this bit and a
 * hash of its UV. Edges whose ends have the same numbers need no further look. */
static const uint32_t HASHED_NAME = 0x80000000u;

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
ALWAYS_INLINE bool join_if_twins(const matcher *work, uint32_t first, uint32_t second) {
    uv_edge a = read_uv_edge(work->run, work->group, first);
    uv_edge b = read_uv_edge(work->run, work->group, second);
    if (!same_point(a.ends[0], b.ends[1]) || !same_point(a.ends[1], b.ends[0]) ||
        a.mesh != b.mesh) {
        return false;
    }
    const scene_mesh *mesh = &work->run->scene.meshes[a.mesh];
    if (work->islands[first / 4] != work->islands[second / 4] &&
        same_position(mesh, a.corners[0], b.corners[1]) &&
        same_position(mesh, a.corners[1], b.corners[0])) {
        sets_join(work->islands, first / 4, second / 4);
    }
    return true;
}

/* Makes keys of (hash, edge). The hash is the same whichever way the edge runs, but for its lowest
 * bit, which tells that. */
static void hash_edges(const matcher *work, key_list *edges, meter *own) {
    count_pass(own, edges->count, MEDIUM_WORK);
    for (size_t i = 0; i < edges->count; i++) {
        uint32_t number = key_member(edges->items[i]);
        uv_edge edge = read_uv_edge(work->run, work->group, number);
        uint32_t from = hash_point(edge.ends[0]), to = hash_point(edge.ends[1]);
        bool rises = from != to ? from < to : comes_before(edge.ends[0], edge.ends[1]);
        edges->items[i] = make_key(2 * (from + to + edge.mesh) + rises, number);
    }
}

static size_t chain_of(uint64_t key, size_t count) {
    return (size_t)((uint64_t)(key_group(key) / 2) * count >> 31);
}

/* Trying a twin follows a trail of cache misses, if the faces are in no order. This takes a step of
 * it for each of three later edges. */
ALWAYS_INLINE void fetch_twins_ahead(const matcher *work, const uint64_t *keys, size_t count,
                                     const uint32_t *chains, size_t i) {
    __builtin_prefetch(&chains[chain_of(keys[i + 3 * LOOK_AHEAD], count)]);
    uint32_t first = chains[chain_of(keys[i + 2 * LOOK_AHEAD], count)];
    __builtin_prefetch(&keys[first == OV2_NONE ? i : first]);
    first = chains[chain_of(keys[i + LOOK_AHEAD], count)];
    uint32_t triangle = key_member(keys[first == OV2_NONE ? i : first]) / 4;
    __builtin_prefetch(&work->islands[triangle]);
    fetch_triangle(work->run, work->group, triangle);
}

/* Takes the twins out of keys that have been hashed, and keeps the rest in their order. */
static bool join_far_twins(const matcher *work, key_list *unmatched, meter *own) {
    const ov2_allocator *allocator = work->run->allocator;
    size_t count = unmatched->count, kept = 0;
    uint32_t *chains = PAGED_NONES(allocator, own, count),
             *later = ALLOCATE(allocator, uint32_t, count);
    uint64_t *keys = unmatched->items;
    bool ok = chains && later;
    FOR_EACH_METERED (i, ok ? count : 0, own, MEDIUM_WORK) {
        if (count > UV_CHUNK && i + 3 * LOOK_AHEAD < count) {
            fetch_twins_ahead(work, keys, count, chains, i);
        }
        uint32_t twin_hash = key_group(keys[i]) ^ 1, tries = 0;
        uint32_t *chain = &chains[chain_of(keys[i], count)], *link = chain;
        while (*link != OV2_NONE && ++tries <= MOST_LOOKALIKES &&
               !(key_group(keys[*link]) == twin_hash &&
                 join_if_twins(work, key_member(keys[*link]), key_member(keys[i])))) {
            link = &later[*link];
        }
        if (*link != OV2_NONE && tries <= MOST_LOOKALIKES) {
            keys[*link] = keys[i] = NO_EDGE;
            *link = later[*link];
        } else {
            later[i] = *chain;
            *chain = (uint32_t)i;
        }
    }
    FOR_EACH_METERED (i, count, own, 1) {
        keys[kept] = keys[i];
        kept += keys[i] != NO_EDGE;
    }
    unmatched->count = kept;
    ov2_release(allocator, chains);
    ov2_release(allocator, later);
    return ok && !has_stopped(own);
}

/* The triangles of a face start as one island. */
static void start_islands(const uv_group *group, size_t start, size_t end, uint32_t *islands) {
    for (size_t i = start, first = start; i < end; i++) {
        first = !group->is_plain && group->faces[i] == group->faces[first] ? first : i;
        islands[i] = (uint32_t)first;
    }
}

/* Numbers the vertices of a chunk's meshes one after another. */
typedef struct vertex_namer {
    uint32_t mesh;
    uint64_t first, end;
} vertex_namer;

/* Whether numbers will match most of its edges. A smooth mesh has half as many vertices as
 * triangles, and one whose faces share none has three times as many. */
static bool shares_vertices(const scene_mesh *mesh, uint32_t set) {
    return mesh->given.indices && !mesh->given.uv_sets[set].indices &&
           mesh->given.positions.count <= 2 * mesh->given.face_count;
}

/* Three names for each triangle of the batch. Returns whether they are numbers. */
static bool name_vertices(const matcher *work, const uv_batch *batch, vertex_namer *namer,
                          uint32_t *restrict names) {
    const uv_group *group = work->group;
    size_t count = 3 * (batch->end - batch->first);
    const scene_mesh *mesh = &work->run->scene.meshes[batch->mesh];
    if (group->is_plain && shares_vertices(mesh, group->set)) {
        if (namer->mesh != batch->mesh) {
            *namer =
                (vertex_namer){batch->mesh, namer->end, namer->end + mesh->given.positions.count};
        }
        if (namer->end <= HASHED_NAME) {
            const uint32_t *indices = mesh->given.indices + first_corner(mesh, batch->face);
            for (size_t c = 0; c < count; c++) {
                names[c] = (uint32_t)namer->first + indices[c];
            }
            return true;
        }
    }
    ov2_vec2 room[3 * UV_BATCH];
    const ov2_vec2 *corners = ov2_read_uv_batch(work->run, group, batch, room);
    for (size_t c = 0; c < count; c++) {
        names[c] = HASHED_NAME | (hash_point(corners[c]) & ~1u); /* never all ones, as in NO_EDGE */
    }
    return false;
}

/* The edges that wait for a twin. A newcomer takes the slot of any other. */
typedef struct edge_table {
    size_t slots;
    uint64_t *wanted; /* the names of the twin's ends; NO_EDGE in an empty slot */
    uint32_t *edges;
} edge_table;

/* What became of a batch's edges. Each is written whether or not it is counted, for a branch on
 * that could not be predicted. */
typedef struct batch_matches {
    uint64_t *twins, *displaced; /* the next place in each: (earlier, later), and (any, edge) */
} batch_matches;

ALWAYS_INLINE void offer_edge(const edge_table *table, uint32_t from, uint32_t to, uint32_t edge,
                              batch_matches *found) {
    /* In a regular mesh, edges that come in turn get slots in turn, and never clash. */
    uint32_t low = from < to ? from : to, span = from + to - 2 * low;
    size_t slot = (low + (span * 0x9e3779b1u >> 16)) & (table->slots - 1);
    uint64_t wanted = table->wanted[slot];
    uint32_t other = table->edges[slot];
    bool is_twin = wanted == make_key(from, to);
    table->wanted[slot] = make_key(to, from) | -(uint64_t)is_twin;
    table->edges[slot] = edge;
    *found->twins = make_key(other, edge);
    found->twins += is_twin;
    *found->displaced = other;
    found->displaced += (wanted != NO_EDGE) - is_twin;
}

/* `unmatched` must have room for two more edges for each of the batch's. */
static void join_in_batch(const matcher *work, const uv_batch *batch, vertex_namer *namer,
                          edge_table table, key_list *unmatched) {
    uint32_t names[3 * UV_BATCH];
    uint64_t twins[3 * UV_BATCH];
    bool are_numbers = name_vertices(work, batch, namer, names);
    batch_matches found = {twins, unmatched->items + unmatched->count};
    const uint32_t *own = names;
    const int8_t *windings = work->group->windings;
    for (uint32_t i = (uint32_t)batch->first, end = (uint32_t)batch->end; i < end; i++, own += 3) {
        uint32_t a = own[0], b = own[1], c = own[2];
        if (windings[i] > 0) {
            offer_edge(&table, a, b, 4 * i, &found);
            offer_edge(&table, b, c, 4 * i + 1, &found);
            offer_edge(&table, c, a, 4 * i + 2, &found);
        } else if (windings[i] < 0) {
            offer_edge(&table, b, a, 4 * i, &found);
            offer_edge(&table, c, b, 4 * i + 1, &found);
            offer_edge(&table, a, c, 4 * i + 2, &found);
        }
    }
    for (const uint64_t *pair = twins; pair < found.twins; pair++) {
        uint32_t earlier = key_group(*pair), later = key_member(*pair);
        if (are_numbers) {
            sets_join(work->islands, earlier / 4, later / 4);
        } else if (!join_if_twins(work, earlier, later)) {
            *found.displaced++ = earlier;
            *found.displaced++ = later;
        }
    }
    unmatched->count = (size_t)(found.displaced - unmatched->items);
}

/* Lists the keys of the edges that met no twin. It joins only the chunk's own triangles. */
static void join_in_chunk(void *context, size_t start, size_t end, meter *own) {
    const matcher *work = context;
    const ov2_allocator *allocator = work->run->allocator;
    const uv_group *group = work->group;
    start_islands(group, start, end, work->islands);
    key_list unmatched = {0};
    edge_table table = {.slots = 16};
    while (table.slots < fewer(end - start, MOST_SLOTS)) {
        table.slots *= 2;
    }
    table.wanted = ov2_allocate_filled(allocator, table.slots, sizeof *table.wanted, 0xff);
    table.edges = ALLOCATE_ZEROED(allocator, uint32_t, table.slots);
    bool ok = table.wanted && table.edges && count_pass(own, end - start, MEDIUM_WORK);
    vertex_namer namer = {.mesh = OV2_NONE};
    for (uv_batch batch = {.end = start}; ok && next_uv_batch(group, end, &batch);) {
        if ((ok =
                 RESERVE(allocator, &unmatched, unmatched.count + 6 * (batch.end - batch.first)))) {
            join_in_batch(work, &batch, &namer, table, &unmatched);
        }
    }
    for (size_t i = 0; ok && i < table.slots; i++) {
        ok = table.wanted[i] == NO_EDGE || PUSH(allocator, &unmatched, table.edges[i]);
    }
    ov2_release(allocator, table.wanted);
    ov2_release(allocator, table.edges);
    hash_edges(work, &unmatched, own);
    /* Unless the faces are in no order, many that are left are twins that lost their slots, or
     * whose ends have other numbers. Matching those costs less now, while they are in the cache. */
    if (ok && end - start < group->count && unmatched.count < 2 * (end - start)) {
        ok = join_far_twins(work, &unmatched, own);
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
        if (ok && !group->is_plain && group->faces[first] == group->faces[first - 1]) {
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
              join_far_twins(&(matcher){run, group, islands, NULL}, &found->unmatched, run->meter);
    found->island_count = ok ? sets_count(islands, group->count) : 0;
    ov2_release(run->allocator, islands);
    return ok;
}
