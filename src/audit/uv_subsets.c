/* Finds the islands that are copies of a part of another, their original. Each edge of such an
 * island's outline is an edge of the original, with a face on the same side, however the inside is
 * cut. */
#include "audit/islands.h"

/* In texels. Twin edges have their ends this near, and no further than a share of their length, or
 * any edge would have a twin in a dense mesh. Edges are filed by the cell of their middle. */
static const double TWIN_TOLERANCE = 0.5, TWIN_SHARE = 0.125, CELL = 4;

/* In one cell. That keeps a heap from costing n squared; at worst a stack is then reported as an
 * overlap. */
enum {
    MOST_EDGES_TRIED = 64
};

typedef struct ranked_island {
    uint32_t island;
    uint32_t first_edge; /* among `edges`; the next island's is the end */
} ranked_island;

typedef struct subset_search {
    const audit *run;
    const uv_group *group;
    const uv_islands *islands;
    uv_stacks *stacks;
    const double *areas;       /* by subisland */
    LIST(ranked_island) order; /* the largest first */
    uint32_t *place_of;        /* by island: where it is in the order */
    uint8_t *sticks_out;       /* by island: some triangle of it overlaps nothing */
    index_list edges;          /* 3 * triangle + corner, of each original in order */
    key_list cells;            /* (hash of a cell, place in `edges`), sorted */
    key_list outlines;         /* (place in the order, place in `boundary`), sorted */
    index_list twins;          /* for each edge of the outline in hand: a subisland, or OV2_NONE */
} subset_search;

/* In texels, with its triangle on the left. */
typedef struct directed_edge {
    ov2_vec2 from, to;
} directed_edge;

static directed_edge edge_at(const uv_group *group, uint32_t corner) {
    size_t triangle = corner / 3;
    ov2_vec2 a = uv_of(group, triangle, corner % 3), b = uv_of(group, triangle, (corner + 1) % 3);
    ov2_vec2 middle = between(a, b, 0.5);
    ov2_vec2 tile = group->copies ? first_tile((rect){middle, middle}) : (ov2_vec2){0, 0};
    a = in_texels(group, shown_from(group, a, tile));
    b = in_texels(group, shown_from(group, b, tile));
    bool is_turned = is_mirrored_tile(group, 0, tile.x) != is_mirrored_tile(group, 1, tile.y);
    return (group->windings[triangle] > 0) != is_turned ? (directed_edge){a, b}
                                                        : (directed_edge){b, a};
}

static bool are_twins(directed_edge a, directed_edge b) {
    double reach = lesser(TWIN_TOLERANCE, TWIN_SHARE * largest_part(minus(a.to, a.from)));
    return greater(largest_part(minus(a.from, b.from)), largest_part(minus(a.to, b.to))) <= reach;
}

/* The cells that the middle of a twin may lie in, the edge's own first. Returns how many. */
static size_t cells_near(directed_edge side, uint32_t cells[4]) {
    double own[2], other[2];
    for (int axis = 0; axis < 2; axis++) {
        /* The offset keeps round numbers, which layouts are full of, off the borders. */
        double at = coordinate(between(side.from, side.to, 0.5), axis) / CELL + 0.3;
        own[axis] = floor(at);
        other[axis] = floor(at + (at - own[axis] < 0.5 ? -1 : 1) * TWIN_TOLERANCE / CELL);
    }
    size_t count = 0;
    for (unsigned nudge = 0; nudge < 4; nudge++) {
        if ((!(nudge & 1) || other[0] != own[0]) && (!(nudge & 2) || other[1] != own[1])) {
            cells[count++] = key_group(hash_number(hash_number(1, nudge & 1 ? other[0] : own[0]),
                                                   nudge & 2 ? other[1] : own[1]));
        }
    }
    return count;
}

/* The first twin from one place in `edges` up to another, or OV2_NONE. */
static uint32_t find_twin(const subset_search *search, uint32_t corner, uint32_t from,
                          uint32_t end) {
    directed_edge side = edge_at(search->group, corner);
    const key_list *filed = &search->cells;
    uint32_t cells[4], best = end;
    for (size_t c = 0, count = cells_near(side, cells); c < count; c++) {
        size_t low = 0, high = filed->count;
        while (low < high) {
            size_t middle = low + (high - low) / 2;
            bool is_before = filed->items[middle] < make_key(cells[c], from);
            low = is_before ? middle + 1 : low;
            high = is_before ? high : middle;
        }
        high = fewer(low + MOST_EDGES_TRIED, filed->count);
        for (size_t i = low; i < high && filed->items[i] < make_key(cells[c], best) &&
                             keep_going(search->run->meter, MEDIUM_WORK);
             i++) {
            uint32_t place = key_member(filed->items[i]);
            best =
                are_twins(side, edge_at(search->group, search->edges.items[place])) ? place : best;
        }
    }
    keep_going(search->run->meter, HEAVY_WORK);
    return best < end ? best : OV2_NONE;
}

static uint32_t corner_in(const subset_search *search, uint64_t outline_key) {
    return key_member(search->islands->boundary.items[key_member(outline_key)]);
}

/* Rounding flips slivers in one copy and not in the next, so those need no twins. */
static bool is_sliver(const subset_search *search, uint32_t corner) {
    return search->areas[search->islands->subisland_of[corner / 3]] < SLIVER_TEXELS;
}

/* Fills in `twins`. */
static bool lies_on(subset_search *search, const key_list *outline, const ranked_island *original) {
    for (size_t i = 0; i < outline->count; i++) {
        uint32_t corner = corner_in(search, outline->items[i]);
        uint32_t twin = find_twin(search, corner, original[0].first_edge, original[1].first_edge);
        if (twin == OV2_NONE && (!is_sliver(search, corner) || has_stopped(search->run->meter))) {
            return false;
        }
        search->twins.items[i] =
            twin == OV2_NONE ? twin : search->islands->subisland_of[search->edges.items[twin] / 3];
    }
    return true;
}

/* Its subislands rank after all others, so that the original's stand for their footprints. */
static void join_original(const subset_search *search, const key_list *outline, uint32_t original) {
    uv_stacks *stacks = search->stacks;
    stacks->family_of[search->order.items[key_group(outline->items[0])].island] =
        stacks->family_of[original];
    for (size_t i = 0; i < outline->count; i++) {
        uint32_t own = search->islands->subisland_of[corner_in(search, outline->items[i]) / 3];
        if (search->twins.items[i] != OV2_NONE) {
            stacks->footprint_of[own] = stacks->footprint_of[search->twins.items[i]];
            stacks->rank_of[own] |= LAST_RANKS;
        }
    }
}

/* One that does not depend on the order of faces; OV2_NONE if the island is all slivers. */
static uint32_t least_edge(const subset_search *search, const key_list *outline) {
    uint32_t least = OV2_NONE;
    ov2_vec2 least_middle = {0, 0};
    FOR_EACH_METERED (i, outline->count, search->run->meter, MEDIUM_WORK) {
        uint32_t corner = corner_in(search, outline->items[i]);
        directed_edge side = edge_at(search->group, corner);
        ov2_vec2 middle = plus(side.from, side.to);
        if (!is_sliver(search, corner) &&
            (least == OV2_NONE || comes_before(middle, least_middle))) {
            least = corner;
            least_middle = middle;
        }
    }
    return least;
}

/* Tries the larger islands that have a twin of one of its edges. */
static void find_original(subset_search *search, const key_list *outline) {
    const ranked_island *own = &search->order.items[key_group(outline->items[0])];
    uint32_t probe = least_edge(search, outline), from = 0;
    for (int tried = 0; probe != OV2_NONE && tried < MOST_EDGES_TRIED / 4; tried++) {
        uint32_t twin = find_twin(search, probe, from, own->first_edge);
        if (twin == OV2_NONE) {
            return;
        }
        uint32_t island = search->islands->island_of[search->edges.items[twin] / 3];
        const ranked_island *original = &search->order.items[search->place_of[island]];
        if (search->stacks->family_of[island] == search->stacks->family_of[own->island]) {
            return;
        }
        if (lies_on(search, outline, original)) {
            join_original(search, outline, island);
            return;
        }
        from = original[1].first_edge;
    }
}

/* By their largest subisland, since mirrored halves would count twice, and then by its rank. */
static bool order_islands(subset_search *search) {
    const audit *run = search->run;
    const uv_islands *islands = search->islands;
    key_list sizes = {0};
    uint32_t *island_by_rank =
        PAGED(run->allocator, run->meter, uint32_t, islands->subisland_count);
    bool ok = island_by_rank != NULL;
    for (size_t start = 0; ok && start < islands->boundary.count;
         start = group_end(&islands->boundary, start)) {
        uint64_t first = islands->boundary.items[start];
        uint32_t rank = search->stacks->rank_of[key_group(first)], bits;
        float area = round_up(search->areas[key_group(first)]);
        memcpy(&bits, &area, sizeof bits);
        if (rank != OV2_NONE) {
            island_by_rank[rank] = islands->island_of[key_member(first) / 3];
            ok = keep_going(run->meter, MEDIUM_WORK) &&
                 PUSH(run->allocator, &sizes, make_key(~bits, rank));
        }
    }
    ok = ok && sort_keys(run, &sizes);
    for (size_t i = 0; ok && i < sizes.count; i++) {
        uint32_t island = island_by_rank[key_member(sizes.items[i])];
        if (search->place_of[island] == OV2_NONE) {
            search->place_of[island] = (uint32_t)search->order.count;
            ok = keep_going(run->meter, MEDIUM_WORK) &&
                 PUSH(run->allocator, &search->order, (ranked_island){island, 0});
        }
    }
    ov2_release(run->allocator, sizes.items);
    ov2_release(run->allocator, island_by_rank);
    return ok && PUSH(run->allocator, &search->order, (ranked_island){OV2_NONE, 0});
}

/* Lists keys of (place in the order, triangle) for those that overlap, and sets `sticks_out`. */
static bool list_triangles(subset_search *search, const key_list *overlapping, key_list *listed) {
    const audit *run = search->run;
    const uv_group *group = search->group;
    uint8_t *overlaps = PAGED_ZEROED(run->allocator, run->meter, uint8_t, group->count);
    FOR_EACH_METERED (i, overlaps ? overlapping->count : 0, run->meter, 2 * LIGHT_WORK) {
        overlaps[triangle_of(group, key_member(overlapping->items[i]))] = 1;
    }
    bool ok = overlaps != NULL;
    for (uint32_t triangle = 0; ok && triangle < group->count; triangle++) {
        uint32_t island = search->islands->island_of[triangle], place = search->place_of[island];
        search->sticks_out[island] |=
            !overlaps[triangle] && group->windings[triangle] && !is_sliver(search, 3 * triangle);
        ok = keep_going(run->meter, MEDIUM_WORK / 2) &&
             (!overlaps[triangle] || place == OV2_NONE ||
              PUSH(run->allocator, listed, make_key(place, triangle)));
    }
    ov2_release(run->allocator, overlaps);
    return ok && sort_keys(run, listed);
}

static bool list_outlines(subset_search *search) {
    const key_list *boundary = &search->islands->boundary;
    FOR_EACH_METERED (i, boundary->count, search->run->meter, MEDIUM_WORK / 2) {
        uint32_t island = search->islands->island_of[key_member(boundary->items[i]) / 3];
        uint32_t place = search->place_of[island];
        if (place != OV2_NONE && !search->sticks_out[island] &&
            !PUSH(search->run->allocator, &search->outlines, make_key(place, (uint32_t)i))) {
            return false;
        }
    }
    return sort_keys(search->run, &search->outlines);
}

static bool file_triangle(subset_search *search, uint32_t triangle) {
    const audit *run = search->run;
    bool ok = keep_going(run->meter, HEAVY_WORK);
    for (uint32_t corner = 3 * triangle; ok && corner < 3 * triangle + 3; corner++) {
        uint32_t cells[4];
        cells_near(edge_at(search->group, corner), cells);
        ok = PUSH_METERED(run->allocator, run->meter, &search->cells,
                          make_key(cells[0], (uint32_t)search->edges.count)) &&
             PUSH_METERED(run->allocator, run->meter, &search->edges, corner);
    }
    return ok;
}

/* One island of each family may be an original, unless it is a lone triangle, which has no parts.
 */
static bool file_originals(subset_search *search, const key_list *triangles) {
    const audit *run = search->run;
    uint8_t *is_filed =
        PAGED_ZEROED(run->allocator, run->meter, uint8_t, search->stacks->family_count);
    bool ok = is_filed != NULL;
    for (size_t place = 0, next = 0; ok && place < search->order.count; place++) {
        ranked_island *one = &search->order.items[place];
        one->first_edge = (uint32_t)search->edges.count;
        if (next == triangles->count || key_group(triangles->items[next]) != place) {
            continue;
        }
        size_t end = group_end(triangles, next);
        uint8_t *filed = &is_filed[search->stacks->family_of[one->island]];
        bool is_original = !*filed && (end - next > 1 || search->sticks_out[one->island]);
        for (; ok && is_original && next < end; next++) {
            ok = file_triangle(search, key_member(triangles->items[next]));
        }
        *filed |= is_original;
        next = end;
        ok = ok && keep_going(run->meter, MEDIUM_WORK);
    }
    ov2_release(run->allocator, is_filed);
    return ok && sort_keys(run, &search->cells);
}

bool ov2_join_subsets(const audit *run, const uv_group *group, const uv_islands *islands,
                      const key_list *overlapping, const double *areas, uv_stacks *stacks) {
    subset_search search = {
        run,
        group,
        islands,
        stacks,
        areas,
        .place_of = PAGED_NONES(run->allocator, run->meter, islands->island_count),
        .sticks_out = PAGED_ZEROED(run->allocator, run->meter, uint8_t, islands->island_count)};
    key_list triangles = {0};
    bool ok = search.place_of && search.sticks_out && order_islands(&search) &&
              list_triangles(&search, overlapping, &triangles) && list_outlines(&search) &&
              (search.outlines.count == 0 || file_originals(&search, &triangles));
    for (size_t start = 0, end; ok && search.cells.count > 0 && start < search.outlines.count;
         start = end) {
        end = group_end(&search.outlines, start);
        ok = !has_stopped(run->meter) && RESERVE(run->allocator, &search.twins, end - start);
        if (ok) {
            find_original(&search,
                          &(key_list){search.outlines.items + start, .count = end - start});
        }
    }
    void *blocks[] = {search.order.items, search.place_of,    search.sticks_out,
                      search.edges.items, search.cells.items, search.outlines.items,
                      search.twins.items, triangles.items};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        ov2_release(run->allocator, blocks[i]);
    }
    return ok && !has_stopped(run->meter);
}
