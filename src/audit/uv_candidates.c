/* The number of triangles over a point is the winding number of their edges about it, and twins
 * cancel. So in a cell of a grid that no unmatched edge comes near, the unmatched edges alone say
 * how many triangles lie over it. Where that is 0 or 1, nothing overlaps, and no pair needs a look.
 *
 * This is exact: cells come from a map of the coordinates that keeps their order. */
#include "audit/uv_twins.h"

enum {
    TRIANGLES_IN_A_CELL = 4,
    MOST_CELLS_ACROSS = 512
};

typedef struct cell {
    size_t x, y;
} cell;

/* The tables are one wider and higher than the cells. */
typedef struct depth_grid {
    ov2_vec2 origin, scale;
    size_t across; /* of a table */
    double last;
} depth_grid;

ALWAYS_INLINE cell cell_at(const depth_grid *grid, ov2_vec2 point) {
    double x = (point.x - grid->origin.x) * grid->scale.x;
    double y = (point.y - grid->origin.y) * grid->scale.y;
    return (cell){(size_t)(int32_t)lesser(greater(x, 0), grid->last),
                  (size_t)(int32_t)lesser(greater(y, 0), grid->last)};
}

static ov2_vec2 corner_of(const uv_group *group, uint32_t triangle, uint32_t corner) {
    return group->corners[3 * (size_t)triangle + corner];
}

static depth_grid fit_grid(const uv_group *group, const key_list *unmatched, meter *own) {
    rect box = EMPTY_RECT;
    FOR_EACH_METERED (i, unmatched->count, own, MEDIUM_WORK) {
        uv_edge edge = edge_in(group, unmatched->items[i]);
        box = rect_with(box, corner_of(group, edge.triangle, edge.from));
    }
    double cells = floor(sqrt((double)group->count / TRIANGLES_IN_A_CELL + 1));
    cells = lesser(cells, MOST_CELLS_ACROSS);
    ov2_vec2 size = minus(box.high, box.low);
    ov2_vec2 scale = {cells / greater(size.x, 0x1p-500), cells / greater(size.y, 0x1p-500)};
    return (depth_grid){box.low, scale, (size_t)cells + 1, cells - 1};
}

/* Makes each entry the sum of those at and before it in both directions. Sums may wrap. */
static void add_up(uint32_t *table, size_t across) {
    for (size_t y = 0; y < across; y++) {
        uint32_t in_row = 0, *row = table + y * across;
        for (size_t x = 0; x < across; x++) {
            in_row += row[x];
            row[x] = in_row + (y > 0 ? (row - across)[x] : 0);
        }
    }
}

/* Once added up, `nearby` counts the edges whose boxes reach a cell. `depths` counts those that
 * cross the floor of its row to its left, which is its depth if none is nearby. */
static void note_edge(const depth_grid *grid, ov2_vec2 from, ov2_vec2 to, uint32_t *nearby,
                      uint32_t *depths) {
    rect box = rect_of_ends(from, to);
    cell low = cell_at(grid, box.low), high = cell_at(grid, box.high);
    size_t bottom = low.y * grid->across, top = (high.y + 1) * grid->across;
    nearby[bottom + low.x]++;
    nearby[bottom + high.x + 1]--;
    nearby[top + low.x]--;
    nearby[top + high.x + 1]++;
    uint32_t entering = to.y < from.y ? 1 : UINT32_MAX;
    depths[bottom + grid->across + low.x] += entering;
    depths[top + low.x] -= entering;
}

/* Leaves at (x, y) of `doubtful` how many cells before that, in both directions, are in doubt. */
static void find_doubtful(const depth_grid *grid, const uv_group *group, const key_list *unmatched,
                          uint32_t *doubtful, uint32_t *depths, meter *own) {
    FOR_EACH_METERED (i, unmatched->count, own, MEDIUM_WORK) {
        uv_edge edge = edge_in(group, unmatched->items[i]);
        note_edge(grid, corner_of(group, edge.triangle, edge.from),
                  corner_of(group, edge.triangle, edge.to), doubtful, depths);
    }
    size_t across = grid->across;
    add_up(doubtful, across);
    add_up(depths, across);
    for (size_t y = across; y-- > 0;) {
        for (size_t x = across; x-- > 0;) {
            size_t before = (y - 1) * across + x - 1;
            doubtful[y * across + x] = x > 0 && y > 0 && (doubtful[before] || depths[before] > 1);
        }
    }
    add_up(doubtful, across);
}

typedef struct candidate_filter {
    const uv_group *group;
    depth_grid grid;
    uint32_t *doubtful;
    uint32_t *candidates; /* each chunk lists its own from its first triangle's place */
    size_t *counts;
} candidate_filter;

static void filter_chunk(void *context, size_t start, size_t end, meter *own) {
    const candidate_filter work = *(const candidate_filter *)context;
    const depth_grid *grid = &work.grid;
    size_t count = 0;
    for (size_t i = start; i < end; i++) {
        rect box = box_of_triangle(work.group, i);
        cell low = cell_at(grid, box.low), high = cell_at(grid, box.high);
        const uint32_t *bottom = work.doubtful + low.y * grid->across;
        const uint32_t *top = work.doubtful + (high.y + 1) * grid->across;
        uint32_t in_doubt = top[high.x + 1] - top[low.x] - bottom[high.x + 1] + bottom[low.x];
        work.candidates[start + count] = (uint32_t)i;
        count += (in_doubt > 0) & (work.group->windings[i] != 0);
    }
    for (size_t i = start; i < start + count; i++) {
        uint32_t candidate = work.candidates[i];
        work.group->boxes[candidate] = aabb_of_rect(box_of_triangle(work.group, candidate));
    }
    work.counts[start / UV_CHUNK] = count;
    count_pass(own, end - start, MEDIUM_WORK / 2);
}

bool ov2_list_candidates(const audit *run, const uv_group *group, const key_list *unmatched,
                         index_list *candidates) {
    candidate_filter work = {group, .grid = fit_grid(group, unmatched, run->meter)};
    size_t entries = work.grid.across * work.grid.across;
    size_t chunks = chunks_in(group->count, UV_CHUNK);
    work.doubtful = PAGED_ZEROED(run->allocator, run->meter, uint32_t, 2 * entries);
    work.counts = ALLOCATE(run->allocator, size_t, chunks);
    bool ok = work.doubtful && work.counts && RESERVE(run->allocator, candidates, group->count);
    if (ok) {
        work.candidates = candidates->items;
        find_doubtful(&work.grid, group, unmatched, work.doubtful, work.doubtful + entries,
                      run->meter);
        ok = parallel_for(&run->lent, group->count, UV_CHUNK, filter_chunk, &work);
    }
    for (size_t i = 0; ok && i < chunks; i++) {
        memmove(candidates->items + candidates->count, candidates->items + i * UV_CHUNK,
                work.counts[i] * sizeof *candidates->items);
        candidates->count += work.counts[i];
    }
    ov2_release(run->allocator, work.doubtful);
    ov2_release(run->allocator, work.counts);
    return ok;
}
