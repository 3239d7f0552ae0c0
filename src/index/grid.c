/* Divides a bucket by a uniform grid, fitted to a sample so that outliers do not stretch it. */
#include "base/float4.h"
#include "index/bucket.h"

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
    float4 origin, scale, last;
    size_t cells[3];
} grid;

/* The cells that a box reaches: the first, and how many more along each axis. */
typedef struct cell_range {
    uint16_t first, more[3];
} cell_range;

ALWAYS_INLINE int4 cell_at(const grid *fitted, float4 point) {
    float4 cell = greater_float4((point - fitted->origin) * fitted->scale, float4_of(0));
    return __builtin_convertvector(lesser_float4(cell, fitted->last), int4);
}

ALWAYS_INLINE cell_range cells_of(const grid *fitted, const aabb *box) {
    float4 tail = load_float4((const char *)box + sizeof *box - sizeof tail);
    int4 low = cell_at(fitted, load_float4(box));
    int4 more = cell_at(fitted, (float4){tail[1], tail[2], tail[3], tail[0]}) - low;
    size_t first =
        ((size_t)low[2] * fitted->cells[1] + (size_t)low[1]) * fitted->cells[0] + (size_t)low[0];
    return (cell_range){(uint16_t)first, {(uint16_t)more[0], (uint16_t)more[1], (uint16_t)more[2]}};
}

static size_t cells_in(cell_range range) {
    return ((size_t)range.more[0] + 1) * ((size_t)range.more[1] + 1) * ((size_t)range.more[2] + 1);
}

typedef struct box_sample {
    const aabb *sample[SAMPLE];
    size_t count;
    double low[3], extent[3]; /* of the boxes' centres */
    double size[3];           /* of the average box, counting none as larger than the extent */
} box_sample;

static box_sample sample_boxes(const aabb *boxes, const bucket *all) {
    box_sample found;
    const aabb **sample = found.sample;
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

static size_t cell_count(const grid *fitted) {
    return fitted->cells[0] * fitted->cells[1] * fitted->cells[2];
}

/* Adds cells along the axis where they are most boxes wide, while they stay wider than boxes. */
static grid fit_grid(const box_sample *found, size_t most_cells) {
    grid fitted = {.cells = {1, 1, 1}};
    for (;;) {
        int best = -1;
        double best_width = 1.5;
        for (int axis = 0; axis < 3; axis++) {
            double size = greater(found->size[axis], found->extent[axis] / MOST_CELLS);
            double width = found->extent[axis] / (double)(fitted.cells[axis] + 1) / size;
            if (found->extent[axis] > 0x1p-100 && width > best_width) {
                best = axis;
                best_width = width;
            }
        }
        size_t cells = cell_count(&fitted), step = best < 0 ? 0 : 1 + fitted.cells[best] / 16;
        if (best < 0 || cells >= most_cells ||
            cells + cells / fitted.cells[best] * step > MOST_CELLS) {
            break;
        }
        fitted.cells[best] += step;
    }
    for (int axis = 0; axis < 3; axis++) {
        double cells = (double)fitted.cells[axis];
        fitted.origin[axis] = (float)found->low[axis];
        fitted.scale[axis] = cells > 1 ? (float)(cells / found->extent[axis]) : 0;
        fitted.last[axis] = (float)(cells - 1);
    }
    return fitted;
}

/* Whether large boxes would be copied into too many cells, by the sample. */
static bool looks_too_fine(const grid *fitted, const box_sample *found) {
    size_t total = 0;
    for (size_t i = 0; i < found->count; i++) {
        total += cells_in(cells_of(fitted, found->sample[i]));
    }
    return total > USUAL_COPIES * found->count;
}

/* False if it proves to be too fine, or after a cancel. */
static bool find_ranges(const grid *fitted, const aabb *boxes, const bucket *all,
                        cell_range *ranges, meter *own) {
    const grid copy = *fitted;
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

ALWAYS_INLINE size_t cell_number(const grid *fitted, cell_range range, size_t x, size_t y,
                                 size_t z) {
    return range.first + (z * fitted->cells[1] + y) * fitted->cells[0] + x;
}

ALWAYS_INLINE bool is_one_cell(cell_range range) {
    return (range.more[0] | range.more[1] | range.more[2]) == 0;
}

/* Sets where each part ends. False if the grid saves too little, or after a cancel. */
static bool count_members(const grid fitted, const cell_range *ranges, size_t count,
                          division *parts, meter *own) {
    size_t *ends = parts->starts, total = 0;
    FOR_EACH_METERED (i, count, own, LIGHT_WORK) {
        if (is_one_cell(ranges[i])) {
            ends[ranges[i].first]++;
            continue;
        }
        FOR_EACH_CELL(ranges[i], x, y, z) {
            ends[cell_number(&fitted, ranges[i], x, y, z)]++;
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
static void place_members(const grid fitted, const cell_range *ranges, const bucket *all,
                          division *parts, meter *own) {
    uint32_t bits[3];
    for (int axis = 0; axis < 3; axis++) {
        bits[axis] = fitted.cells[axis] > 1 ? claim_repeat_bit(parts) : 0;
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
            parts->members[--parts->starts[cell_number(&fitted, ranges[i], x, y, z)]] = copy;
        }
    }
}

/* The finest grid that does not copy too much, and the members' ranges in it, unless it is one
 * cell. */
static grid choose_grid(const aabb *boxes, const bucket *all, cell_range *ranges, meter *own) {
    box_sample found = sample_boxes(boxes, all);
    for (size_t most_cells = all->count / MEMBERS_IN_A_CELL;;) {
        grid fitted = fit_grid(&found, most_cells);
        size_t cells = cell_count(&fitted);
        bool too_fine = looks_too_fine(&fitted, &found);
        if (cells == 1 || (!too_fine && find_ranges(&fitted, boxes, all, ranges, own))) {
            return fitted;
        }
        most_cells = cells / (too_fine ? 2 : 8);
    }
}

division ov2_divide_by_grid(searcher *search, const bucket *all) {
    cell_range *ranges = ALLOCATE(search->allocator, cell_range, all->count);
    division parts = {.repeat_bits = all->repeat_bits};
    if (!ranges) {
        search->out_of_memory = true;
        return parts;
    }
    grid fitted = choose_grid(search->items->boxes, all, ranges, search->meter);
    parts.part_count = cell_count(&fitted);
    /* A cell's number must fit a cell_range. */
    assert(parts.part_count <= MOST_CELLS);
    if (parts.part_count > 1) {
        parts.starts = ALLOCATE_ZEROED(search->allocator, size_t, parts.part_count + 1);
        search->out_of_memory |= !parts.starts;
    }
    if (parts.starts && count_members(fitted, ranges, all->count, &parts, search->meter)) {
        parts.members =
            PAGED(search->allocator, search->meter, member, parts.starts[parts.part_count]);
        search->out_of_memory |= !parts.members;
    }
    if (parts.members) {
        place_members(fitted, ranges, all, &parts, search->meter);
        assert(parts.starts[0] == 0 || has_stopped(search->meter));
    } else {
        release_division(search, &parts);
    }
    ov2_release(search->allocator, ranges);
    return parts;
}
