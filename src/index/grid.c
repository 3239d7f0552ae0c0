/* Divides a crowd by a uniform grid, fitted to a sample so that strays do not stretch it. */
#include "index/crowd.h"

enum {
    SAMPLE = 255,
    MEMBERS_IN_A_CELL = 24,
    MOST_CELLS = 1 << 16,
    MOST_COPIES = 3 /* of the average member */
};

/* Boxes beyond the ends fall into the end cells. */
typedef struct grid {
    float origin[3], scale[3], last[3];
    size_t cells[3];
} grid;

typedef struct cell_range {
    size_t low[3], high[3];
} cell_range;

static size_t cell_along(const grid *layout, int axis, float at) {
    float cell = (at - layout->origin[axis]) * layout->scale[axis];
    cell = cell > 0 ? cell : 0;
    return (size_t)(int32_t)(cell < layout->last[axis] ? cell : layout->last[axis]);
}

ALWAYS_INLINE cell_range cells_of(const grid *layout, const search_box *box) {
    cell_range range;
    for (int axis = 0; axis < 3; axis++) {
        range.low[axis] = cell_along(layout, axis, box->low[axis]);
        range.high[axis] = cell_along(layout, axis, box->high[axis]);
    }
    return range;
}

typedef struct survey {
    double low[3], extent[3]; /* of the boxes' centres */
    double size[3];           /* of the average box, counting none as larger than the extent */
} survey;

static survey take_survey(const search_box *boxes, const crowd *all) {
    const search_box *sample[SAMPLE];
    size_t count = fewer(all->count / 4, SAMPLE);
    uint64_t seed = seed_of(all);
    for (size_t i = 0; i < count; i++) {
        sample[i] = &boxes[all->members[random_below(&seed, all->count)].item];
    }
    survey found;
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
        if (best < 0 || layout.cells[0] * layout.cells[1] * layout.cells[2] >= most_cells) {
            break;
        }
        layout.cells[best] += 1 + layout.cells[best] / 16;
    }
    for (int axis = 0; axis < 3; axis++) {
        double cells = (double)layout.cells[axis];
        layout.origin[axis] = (float)found->low[axis];
        layout.scale[axis] = cells > 1 ? (float)(cells / found->extent[axis]) : 0;
        layout.last[axis] = (float)(cells - 1);
    }
    return layout;
}

#define FOR_EACH_CELL(range, x, y, z)                                  \
    for (size_t z = (range).low[2]; (z) <= (range).high[2]; (z)++)     \
        for (size_t y = (range).low[1]; (y) <= (range).high[1]; (y)++) \
            for (size_t x = (range).low[0]; (x) <= (range).high[0]; (x)++)

static size_t cell_number(const grid *layout, size_t x, size_t y, size_t z) {
    return (z * layout->cells[1] + y) * layout->cells[0] + x;
}

/* False if large boxes would be copied into too many cells. */
static bool count_members(const grid *layout, const search_box *boxes, const crowd *all,
                          size_t *counts) {
    size_t total = 0;
    for (size_t i = 0; i < all->count && total <= MOST_COPIES * all->count; i++) {
        cell_range range = cells_of(layout, &boxes[all->members[i].item]);
        FOR_EACH_CELL(range, x, y, z) {
            counts[cell_number(layout, x, y, z)]++;
            total++;
        }
    }
    return total <= MOST_COPIES * all->count;
}

/* Turns counts into where each part ends. False if the grid saves too little. */
static bool sum_counts(division *parts, size_t crowd_count) {
    double squares = 0;
    size_t total = 0;
    for (size_t cell = 0; cell <= parts->part_count; cell++) {
        squares += (double)parts->starts[cell] * (double)parts->starts[cell];
        parts->starts[cell] = total += parts->starts[cell];
    }
    return squares <= 0.7 * (double)crowd_count * (double)crowd_count;
}

/* Fills each part from its end, which leaves `starts` at the starts. */
static void place_members(const grid *layout, const search_box *boxes, const crowd *all,
                          division *parts) {
    uint32_t bits[3];
    for (int axis = 0; axis < 3; axis++) {
        bits[axis] = layout->cells[axis] > 1 ? claim_repeat_bit(parts) : 0;
    }
    for (size_t i = all->count; i-- > 0;) {
        cell_range range = cells_of(layout, &boxes[all->members[i].item]);
        FOR_EACH_CELL(range, x, y, z) {
            member copy = all->members[i];
            copy.repeats |= (x > range.low[0] ? bits[0] : 0) | (y > range.low[1] ? bits[1] : 0) |
                            (z > range.low[2] ? bits[2] : 0);
            parts->members[--parts->starts[cell_number(layout, x, y, z)]] = copy;
        }
    }
}

division ov2_divide_by_grid(searcher *search, const crowd *all) {
    const search_box *boxes = search->items->boxes;
    survey found = take_survey(boxes, all);
    size_t most_cells = fewer(all->count / MEMBERS_IN_A_CELL, MOST_CELLS);
    for (;;) {
        grid layout = fit_grid(&found, most_cells);
        size_t cells = layout.cells[0] * layout.cells[1] * layout.cells[2];
        if (cells == 1) {
            return (division){0};
        }
        division parts = {NULL, ALLOCATE_ZEROED(search->allocator, size_t, cells + 1), cells,
                          all->repeat_bits};
        search->out_of_memory |= !parts.starts;
        if (parts.starts && !count_members(&layout, boxes, all, parts.starts)) {
            release_division(search, &parts);
            most_cells = cells / 8;
            continue;
        }
        if (parts.starts && sum_counts(&parts, all->count)) {
            parts.members = ALLOCATE(search->allocator, member, parts.starts[cells]);
            search->out_of_memory |= !parts.members;
        }
        if (parts.members) {
            place_members(&layout, boxes, all, &parts);
        } else {
            release_division(search, &parts);
        }
        return parts;
    }
}
