#include "audit/islands.h"

#include "base/interner.h"
#include "base/union_find.h"

/* The corners of all triangles are numbered 3 * triangle + corner; so is the edge after each. */
static size_t next_corner(size_t corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

static size_t position_of(const audit *run, const uv_group *group, size_t corner) {
    const uv_source *source = &group->sources[corner / 3];
    return position_index(&run->scene.meshes[source->mesh], source->corners[corner % 3]);
}

/* Gives one number to corners that match in mesh, position and UV. Returns how many there are, or 0
 * after a failure. */
static size_t weld_corners(const audit *run, const uv_group *group, uint32_t *vertex_of) {
    interner vertices = {run->allocator, run->meter, .width = 6};
    /* Most corners repeat a recent one's position index, which spares them the hash table. */
    uint32_t slots = (uint32_t)group->count,
             *recent = PAGED_NONES(run->allocator, run->meter, slots);
    bool ok = recent != NULL;
    for (size_t corner = 0; ok && corner < 3 * group->count; corner++) {
        uint32_t mesh = group->sources[corner / 3].mesh;
        uint32_t index = (uint32_t)position_of(run, group, corner), last = recent[index % slots];
        ov2_vec2 uv = group->corners[corner];
        recent[index % slots] = (uint32_t)corner;
        if (last != OV2_NONE && group->sources[last / 3].mesh == mesh &&
            position_of(run, group, last) == index && same_point(group->corners[last], uv)) {
            vertex_of[corner] = vertex_of[last];
            ok = keep_going(run->meter, MEDIUM_WORK / 2);
            continue;
        }
        vec3 position = position_at(&run->scene.meshes[mesh].given.positions, index);
        double row[6] = {uv.x, uv.y, position.at[0], position.at[1], position.at[2], mesh};
        ok = (vertex_of[corner] = ov2_intern(&vertices, row)) != OV2_NONE;
    }
    ov2_release(run->allocator, recent);
    ov2_interner_free(&vertices);
    return ok ? vertices.count : 0;
}

/* Joins the triangles around one edge, given as keys of (any, corner). The edge outlines a
 * subisland unless triangles of that winding lie on both sides of it. */
static bool join_around(const audit *run, const uv_group *group, const uint32_t *vertex_of,
                        const uint64_t *uses, size_t count, uv_islands *found) {
    assert(count > 0);
    uint32_t first_use[2] = {OV2_NONE, OV2_NONE};
    unsigned directions[2] = {0, 0};
    for (size_t i = 0; i < count; i++) {
        uint32_t corner = key_member(uses[i]), triangle = corner / 3;
        sets_join(found->island_of, triangle, key_member(uses[0]) / 3);
        if (group->windings[triangle] != 0) {
            int winding = group->windings[triangle] > 0;
            first_use[winding] = first_use[winding] == OV2_NONE ? corner : first_use[winding];
            sets_join(found->subisland_of, triangle, first_use[winding] / 3);
            directions[winding] |= vertex_of[corner] < vertex_of[next_corner(corner)] ? 1 : 2;
        }
    }
    for (int winding = 0; winding < 2; winding++) {
        bool outlines = directions[winding] == 1 || directions[winding] == 2;
        if (outlines &&
            !PUSH_METERED(run->allocator, run->meter, &found->boundary, first_use[winding])) {
            return false;
        }
    }
    return true;
}

/* Sorts edges by their lower vertex into `edges`, as keys of (higher vertex, corner). Leaves in
 * `ends` where each lower vertex's edges end. */
static bool sort_edges(const uint32_t *vertex_of, size_t corner_count, size_t vertex_count,
                       uint32_t *ends, uint64_t *edges, meter *own) {
    FOR_EACH_METERED (corner, corner_count, own, 2 * LIGHT_WORK) {
        ends[fewer(vertex_of[corner], vertex_of[next_corner(corner)]) + 1]++;
    }
    for (size_t vertex = 0; vertex < vertex_count; vertex++) {
        ends[vertex + 1] += ends[vertex];
    }
    FOR_EACH_METERED (corner, corner_count, own, 2 * LIGHT_WORK) {
        uint32_t from = vertex_of[corner], to = vertex_of[next_corner(corner)];
        edges[ends[fewer(from, to)]++] = make_key(from > to ? from : to, (uint32_t)corner);
    }
    return !has_stopped(own);
}

static bool join_by_edges(const audit *run, const uv_group *group, const uint32_t *vertex_of,
                          size_t vertex_count, uv_islands *found) {
    uint32_t *ends = PAGED_ZEROED(run->allocator, run->meter, uint32_t, vertex_count + 1);
    uint64_t *edges = PAGED(run->allocator, run->meter, uint64_t, 3 * group->count);
    bool ok = ends && edges &&
              sort_edges(vertex_of, 3 * group->count, vertex_count, ends, edges, run->meter);
    for (size_t vertex = 0, first = 0; ok && vertex < vertex_count; first = ends[vertex++]) {
        key_list around = {edges + first, .count = ends[vertex] - first};
        ok = sort_keys(run, &around);
        for (size_t start = 0, end; ok && start < around.count; start = end) {
            end = group_end(&around, start);
            bool has_length = key_group(around.items[start]) != vertex;
            ok = !has_length ||
                 (count_pass(run->meter, end - start, MEDIUM_WORK / 2) &&
                  join_around(run, group, vertex_of, around.items + start, end - start, found));
        }
    }
    ov2_release(run->allocator, ends);
    ov2_release(run->allocator, edges);
    return ok;
}

static bool find_boxes(const audit *run, const uv_group *group, uv_islands *found) {
    found->boxes = ALLOCATE(run->allocator, rect, found->island_count);
    if (!found->boxes) {
        return false;
    }
    FOR_EACH_METERED (island, found->island_count, run->meter, 2 * LIGHT_WORK) {
        found->boxes[island] = EMPTY_RECT;
    }
    FOR_EACH_METERED (triangle, group->count, run->meter, MEDIUM_WORK / 2) {
        rect *box = &found->boxes[found->island_of[triangle]];
        *box = rect_union(*box, uv_box_of(group, triangle));
    }
    return !has_stopped(run->meter);
}

bool ov2_find_islands(const audit *run, const uv_group *group, uv_islands *found) {
    *found = (uv_islands){sets_create(run->allocator, group->count),
                          .subisland_of = sets_create(run->allocator, group->count)};
    uint32_t *vertex_of = ALLOCATE(run->allocator, uint32_t, 3 * group->count);
    bool ok = found->island_of && found->subisland_of && vertex_of;
    size_t vertex_count = ok ? weld_corners(run, group, vertex_of) : 0;
    ok = vertex_count > 0 && join_by_edges(run, group, vertex_of, vertex_count, found);
    ov2_release(run->allocator, vertex_of);
    if (!ok) {
        return false;
    }
    for (uint32_t triangle = 1; triangle < group->count; triangle++) {
        if (group->faces[triangle] == group->faces[triangle - 1]) {
            sets_join(found->island_of, triangle, triangle - 1);
        }
    }
    found->island_count = sets_number(found->island_of, group->count);
    found->subisland_count = sets_number(found->subisland_of, group->count);
    FOR_EACH_METERED (i, found->boundary.count, run->meter, 2 * LIGHT_WORK) {
        uint32_t corner = key_member(found->boundary.items[i]);
        found->boundary.items[i] = make_key(found->subisland_of[corner / 3], corner);
    }
    assert(found->island_count > 0 && found->island_count <= found->subisland_count);
    return sort_keys(run, &found->boundary) && find_boxes(run, group, found);
}

void ov2_free_islands(const audit *run, uv_islands *found) {
    ov2_release(run->allocator, found->island_of);
    ov2_release(run->allocator, found->subisland_of);
    ov2_release(run->allocator, found->boundary.items);
    ov2_release(run->allocator, found->boxes);
}
