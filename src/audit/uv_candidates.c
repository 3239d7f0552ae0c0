/* The number of triangles over a point is the winding number of their edges about it, and twins
 * cancel. So in a cell of a grid that no unmatched edge comes near, the unmatched edges alone say
 * how many triangles lie over it. Where that is 0 or 1, nothing overlaps, and no pair needs a look.
 *
 * This is exact: cells come from a map of the coordinates that keeps their order. */
#include "audit/uv_twins.h"

enum {
    TRIANGLES_IN_A_CELL = 4,
    MOST_CELLS_ACROSS = 512,
    TRIANGLES_AT_ONCE = 16 /* most lie near the last, so that one look clears them all */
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

static depth_grid fit_grid(const audit *run, const uv_group *group, const key_list *unmatched) {
    rect box = EMPTY_RECT;
    FOR_EACH_METERED (i, unmatched->count, run->meter, MEDIUM_WORK) {
        box = rect_with(box, read_uv_edge(run, group, key_member(unmatched->items[i])).ends[0]);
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
static void find_doubtful(const audit *run, const depth_grid *grid, const uv_group *group,
                          const key_list *unmatched, uint32_t *doubtful, uint32_t *depths) {
    FOR_EACH_METERED (i, unmatched->count, run->meter, MEDIUM_WORK) {
        uv_edge edge = read_uv_edge(run, group, key_member(unmatched->items[i]));
        note_edge(grid, edge.ends[0], edge.ends[1], doubtful, depths);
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
    const audit *run;
    const uv_group *group;
    depth_grid grid;
    uint32_t *doubtful;
    uint32_t *candidates; /* each chunk lists its own from its first triangle's place */
    size_t *counts;
} candidate_filter;

ALWAYS_INLINE bool is_in_doubt(const candidate_filter *work, rect box) {
    const depth_grid *grid = &work->grid;
    cell low = cell_at(grid, box.low), high = cell_at(grid, box.high);
    const uint32_t *bottom = work->doubtful + low.y * grid->across;
    const uint32_t *top = work->doubtful + (high.y + 1) * grid->across;
    return top[high.x + 1] - top[low.x] - bottom[high.x + 1] + bottom[low.x] > 0;
}

static void filter_chunk(void *context, size_t start, size_t end, meter *own) {
    const candidate_filter work = *(const candidate_filter *)context;
    size_t count = 0;
    ov2_vec2 room[3 * UV_BATCH];
    for (uv_batch batch = {.end = start}; next_uv_batch(work.group, end, &batch);) {
        const ov2_vec2 *corners = ov2_read_uv_batch(work.run, work.group, &batch, room);
        for (size_t first = batch.first; first < batch.end; first += TRIANGLES_AT_ONCE) {
            size_t stop = fewer(first + TRIANGLES_AT_ONCE, batch.end);
            const ov2_vec2 *next = corners + 3 * (first - batch.first);
            bool some_may_be = is_in_doubt(&work, box_of_corners(next, stop - first));
            for (size_t i = first; some_may_be && i < stop; i++, next += 3) {
                work.candidates[start + count] = (uint32_t)i;
                count +=
                    is_in_doubt(&work, box_of_corners(next, 1)) & (work.group->windings[i] != 0);
            }
        }
    }
    work.counts[start / UV_CHUNK] = count;
    count_pass(own, end - start, MEDIUM_WORK / 2);
}

bool ov2_list_candidates(const audit *run, const uv_group *group, const key_list *unmatched,
                         index_list *candidates) {
    candidate_filter work = {run, group, .grid = fit_grid(run, group, unmatched)};
    size_t entries = work.grid.across * work.grid.across;
    size_t chunks = chunks_in(group->count, UV_CHUNK);
    work.doubtful = PAGED_ZEROED(run->allocator, run->meter, uint32_t, 2 * entries);
    work.counts = ALLOCATE(run->allocator, size_t, chunks);
    bool ok = work.doubtful && work.counts && RESERVE(run->allocator, candidates, group->count);
    if (ok) {
        work.candidates = candidates->items;
        find_doubtful(run, &work.grid, group, unmatched, work.doubtful, work.doubtful + entries);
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
