/* Divides a crowd by a uniform grid, fitted to a sample so that strays do not stretch it. */
#include "base/quad.h"
#include "index/crowd.h"

enum {
    SAMPLE = 255,
    LOOK_AHEAD = 24,
    MEMBERS_IN_A_CELL = 24,
    MOST_CELLS = 1 << 16,
    USUAL_COPIES = 2, /* of the average member */
    MOST_COPIES = 3
};

/* Boxes beyond the ends fall into the end cells. */
typedef struct grid {
    quad origin, scale, last;
    size_t cells[3];
} grid;

/* The cells that a box reaches: the first, and how many more along each axis. */
typedef struct cell_range {
    uint16_t first, more[3];
} cell_range;

ALWAYS_INLINE whole_quad cell_at(const grid *layout, quad point) {
    quad cell = greater_quad((point - layout->origin) * layout->scale, quad_of(0));
    return __builtin_convertvector(lesser_quad(cell, layout->last), whole_quad);
}

ALWAYS_INLINE cell_range cells_of(const grid *layout, const search_box *box) {
    quad tail = load_quad((const char *)box + sizeof *box - sizeof tail);
    whole_quad low = cell_at(layout, load_quad(box));
    whole_quad more = cell_at(layout, (quad){tail[1], tail[2], tail[3], tail[0]}) - low;
    size_t first =
        ((size_t)low[2] * layout->cells[1] + (size_t)low[1]) * layout->cells[0] + (size_t)low[0];
    return (cell_range){(uint16_t)first, {(uint16_t)more[0], (uint16_t)more[1], (uint16_t)more[2]}};
}

static size_t cells_in(cell_range range) {
    return ((size_t)range.more[0] + 1) * ((size_t)range.more[1] + 1) * ((size_t)range.more[2] + 1);
}

typedef struct survey {
    const search_box *sample[SAMPLE];
    size_t count;
    double low[3], extent[3]; /* of the boxes' centres */
    double size[3];           /* of the average box, counting none as larger than the extent */
} survey;

static survey take_survey(const search_box *boxes, const crowd *all) {
    survey found;
    const search_box **sample = found.sample;
    size_t count = found.count = fewer(all->count / 4, SAMPLE);
    uint64_t seed = seed_of(all);
    for (size_t i = 0; i < count; i++) {
        sample[i] = &boxes[all->members[random_below(&seed, all->count)].item];
    }
    for (int axis = 0; axis < 3; axis++) {
        double low = FLT_MAX, high = -FLT_MAX, total = 0;
        for (size_t i = 0; i < count; i++) {
            double centre = ((double)sample[i]->low[axis] + sample[i]->high[axis]) / 2;
            low = fabs(centre) <= FLT_MAX ? lesser(centre, low) : low;
            high = fabs(centre) <= FLT_MAX ? greater(centre, high) : high;
        }
        for (size_t i = 0; i < count; i++) {
            total += lesser((double)sample[i]->high[axis] - sample[i]->low[axis], high - low);
        }
        found.low[axis] = low;
        found.extent[axis] = greater(high - low, 0);
        found.size[axis] = total / (double)count;
    }
    return found;
}

static size_t cell_count(const grid *layout) {
    return layout->cells[0] * layout->cells[1] * layout->cells[2];
}

/* Adds cells along the axis where they are most boxes wide, while they stay wider than boxes. */
static grid fit_grid(const survey *found, size_t most_cells) {
    grid layout = {.cells = {1, 1, 1}};
    for (;;) {
        int best = -1;
        double best_width = 1.5;
        for (int axis = 0; axis < 3; axis++) {
            double size = greater(found->size[axis], found->extent[axis] / MOST_CELLS);
            double width = found->extent[axis] / (double)(layout.cells[axis] + 1) / size;
            if (found->extent[axis] > 0x1p-100 && width > best_width) {
                best = axis;
                best_width = width;
            }
        }
        size_t cells = cell_count(&layout), step = best < 0 ? 0 : 1 + layout.cells[best] / 16;
        if (best < 0 || cells >= most_cells ||
            cells + cells / layout.cells[best] * step > MOST_CELLS) {
            break;
        }
        layout.cells[best] += step;
    }
    for (int axis = 0; axis < 3; axis++) {
        double cells = (double)layout.cells[axis];
        layout.origin[axis] = (float)found->low[axis];
        layout.scale[axis] = cells > 1 ? (float)(cells / found->extent[axis]) : 0;
        layout.last[axis] = (float)(cells - 1);
    }
    return layout;
}

/* Whether large boxes would be copied into too many cells, by the sample. */
static bool looks_too_fine(const grid *layout, const survey *found) {
    size_t total = 0;
    for (size_t i = 0; i < found->count; i++) {
        total += cells_in(cells_of(layout, found->sample[i]));
    }
    return total > USUAL_COPIES * found->count;
}

/* False if it proves to be too fine, or after a cancel. */
static bool find_ranges(const grid *layout, const search_box *boxes, const crowd *all,
                        cell_range *ranges, meter *own) {
    const grid copy = *layout;
    uint64_t total = 0;
    FOR_EACH_METERED (i, all->count, own, 2 * LIGHT_WORK) {
        __builtin_prefetch(&boxes[all->members[fewer(i + LOOK_AHEAD, all->count - 1)].item]);
        ranges[i] = cells_of(&copy, &boxes[all->members[i].item]);
        total += cells_in(ranges[i]);
    }
    return total <= (uint64_t)MOST_COPIES * all->count && !has_stopped(own);
}

#define FOR_EACH_CELL(range, x, y, z)                     \
    for (size_t z = 0; (z) <= (range).more[2]; (z)++)     \
        for (size_t y = 0; (y) <= (range).more[1]; (y)++) \
            for (size_t x = 0; (x) <= (range).more[0]; (x)++)

ALWAYS_INLINE size_t cell_number(const grid *layout, cell_range range, size_t x, size_t y,
                                 size_t z) {
    return range.first + (z * layout->cells[1] + y) * layout->cells[0] + x;
}

ALWAYS_INLINE bool is_one_cell(cell_range range) {
    return (range.more[0] | range.more[1] | range.more[2]) == 0;
}

/* Sets where each part ends. False if the grid saves too little, or after a cancel. */
static bool count_members(const grid layout, const cell_range *ranges, size_t count,
                          division *parts, meter *own) {
    size_t *ends = parts->starts, total = 0;
    FOR_EACH_METERED (i, count, own, LIGHT_WORK) {
        if (is_one_cell(ranges[i])) {
            ends[ranges[i].first]++;
            continue;
        }
        FOR_EACH_CELL(ranges[i], x, y, z) {
            ends[cell_number(&layout, ranges[i], x, y, z)]++;
        }
    }
    double squares = 0;
    for (size_t cell = 0; cell <= parts->part_count; cell++) {
        squares += (double)ends[cell] * (double)ends[cell];
        ends[cell] = total += ends[cell];
    }
    return squares <= 0.7 * (double)count * (double)count && !has_stopped(own);
}

/* Fills each part from its end, which leaves `starts` at the starts. */
static void place_members(const grid layout, const cell_range *ranges, const crowd *all,
                          division *parts, meter *own) {
    uint32_t bits[3];
    for (int axis = 0; axis < 3; axis++) {
        bits[axis] = layout.cells[axis] > 1 ? claim_repeat_bit(parts) : 0;
    }
    FOR_EACH_METERED (placed, all->count, own, 2 * LIGHT_WORK) {
        size_t i = all->count - 1 - placed;
        if (is_one_cell(ranges[i])) {
            parts->members[--parts->starts[ranges[i].first]] = all->members[i];
            continue;
        }
        FOR_EACH_CELL(ranges[i], x, y, z) {
            member copy = all->members[i];
            copy.repeats |= (x > 0 ? bits[0] : 0) | (y > 0 ? bits[1] : 0) | (z > 0 ? bits[2] : 0);
            parts->members[--parts->starts[cell_number(&layout, ranges[i], x, y, z)]] = copy;
        }
    }
}

/* The finest grid that does not copy too much, and the members' ranges in it, unless it is one
 * cell. */
static grid choose_grid(const search_box *boxes, const crowd *all, cell_range *ranges, meter *own) {
    survey found = take_survey(boxes, all);
    for (size_t most_cells = all->count / MEMBERS_IN_A_CELL;;) {
        grid layout = fit_grid(&found, most_cells);
        size_t cells = cell_count(&layout);
        bool too_fine = looks_too_fine(&layout, &found);
        if (cells == 1 || (!too_fine && find_ranges(&layout, boxes, all, ranges, own))) {
            return layout;
        }
        most_cells = cells / (too_fine ? 2 : 8);
    }
}

division ov2_divide_by_grid(searcher *search, const crowd *all) {
    cell_range *ranges = ALLOCATE(search->allocator, cell_range, all->count);
    division parts = {.repeat_bits = all->repeat_bits};
    if (!ranges) {
        search->out_of_memory = true;
        return parts;
    }
    grid layout = choose_grid(search->items->boxes, all, ranges, search->meter);
    parts.part_count = cell_count(&layout);
    if (parts.part_count > 1) {
        parts.starts = ALLOCATE_ZEROED(search->allocator, size_t, parts.part_count + 1);
        search->out_of_memory |= !parts.starts;
    }
    if (parts.starts && count_members(layout, ranges, all->count, &parts, search->meter)) {
        parts.members =
            PAGED(search->allocator, search->meter, member, parts.starts[parts.part_count]);
        search->out_of_memory |= !parts.members;
    }
    if (parts.members) {
        place_members(layout, ranges, all, &parts, search->meter);
    } else {
        release_division(search, &parts);
    }
    ov2_release(search->allocator, ranges);
    return parts;
}
