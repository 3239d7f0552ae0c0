#include "measures/move_cells.h"

/* The part where dot(normal, move) >= height. If it has too many corners, it loses one. */
static move_cell clipped(const move_cell *whole, ov2_vec2 normal, double height) {
    move_cell part;
    part.count = 0;
    for (int i = 0; i < whole->count; i++) {
        ov2_vec2 from = whole->corners[i], to = whole->corners[i + 1 < whole->count ? i + 1 : 0];
        double above = dot(normal, from) - height, next_above = dot(normal, to) - height;
        if (above >= 0 && part.count < MOVE_CELL_CORNERS) {
            part.corners[part.count++] = from;
        }
        if ((above >= 0) != (next_above >= 0) && part.count < MOVE_CELL_CORNERS) {
            part.corners[part.count++] = between(from, to, above / (above - next_above));
        }
    }
    return part;
}

/* For a cell that does not have (0, 0) inside it. */
static void find_nearest(move_cell *part) {
    double least = INFINITY;
    for (int i = 0; i < part->count; i++) {
        ov2_vec2 near = nearest_on_segment((ov2_vec2){0, 0}, part->corners[i],
                                           part->corners[i + 1 < part->count ? i + 1 : 0]);
        if (dot(near, near) < least) {
            least = dot(near, near);
            part->nearest = near;
        }
    }
    part->distance = sqrt(least);
}

static bool is_nearer(const move_cell_queue *queue, size_t a, size_t b) {
    return queue->items[a].distance < queue->items[b].distance;
}

static void place_from_leaf(move_cell_queue *queue, size_t slot, const move_cell *part) {
    assert(slot < queue->count && queue->count <= queue->capacity);
    for (; slot > 0 && part->distance < queue->items[(slot - 1) / 2].distance;
         slot = (slot - 1) / 2) {
        queue->items[slot] = queue->items[(slot - 1) / 2];
    }
    queue->items[slot] = *part;
}

static void keep(move_cell_queue *queue, move_cell part) {
    find_nearest(&part);
    if (!(part.distance < queue->limit)) {
        return;
    }
    if (queue->count < queue->capacity) {
        place_from_leaf(queue, queue->count++, &part);
        return;
    }
    /* The farthest of the last few leaves is nearly the farthest of all. */
    size_t far = queue->count - 1;
    for (size_t i = far - fewer(queue->count / 2 - 1, 48); i < queue->count; i++) {
        far = is_nearer(queue, far, i) ? i : far;
    }
    queue->dropped = lesser(queue->dropped, greater(queue->items[far].distance, part.distance));
    if (part.distance < queue->items[far].distance) {
        place_from_leaf(queue, far, &part);
    }
}

void ov2_start_move_cells(move_cell_queue *queue, rect moves, double limit) {
    assert(queue->capacity >= 4);
    rect box = rect_common(moves, (rect){{-limit, -limit}, {limit, limit}});
    move_cell all = {.nearest = clamped((ov2_vec2){0, 0}, box), .count = 4};
    corners_of_rect(box, all.corners);
    all.distance = length_of(all.nearest);
    queue->items[0] = all;
    queue->count = !is_empty_rect(box);
    queue->limit = limit;
    queue->dropped = INFINITY;
}

bool ov2_take_move_cell(move_cell_queue *queue, move_cell *next) {
    if (queue->count == 0 || !(queue->items[0].distance < queue->limit)) {
        return false;
    }
    *next = queue->items[0];
    size_t last = --queue->count, slot = 0;
    for (size_t child = 1; child < last; slot = child, child = 2 * child + 1) {
        child += child + 1 < last && is_nearer(queue, child + 1, child);
        if (!is_nearer(queue, child, last)) {
            break;
        }
        queue->items[slot] = queue->items[child];
    }
    queue->items[slot] = queue->items[last];
    return true;
}

void ov2_cut_move_cell(move_cell_queue *queue, const move_cell *whole, half_plane *sides,
                       int count) {
    assert(count >= 0 && count <= MOST_SIDES);
    move_cell rest = *whole;
    queue->dropped = count ? queue->dropped : lesser(queue->dropped, whole->distance);
    while (count > 0 && rest.count > 0) {
        /* The side nearest the blocked move first, so that the likeliest part is the largest. */
        half_plane *low = sides;
        for (int i = 1; i < count; i++) {
            bool nearer = sides[i].height - low->height <
                          dot(minus(sides[i].normal, low->normal), whole->nearest);
            low = nearer ? &sides[i] : low;
        }
        keep(queue, clipped(&rest, low->normal, low->height));
        rest = clipped(&rest, opposite(low->normal), -low->height);
        *low = sides[--count];
    }
}
