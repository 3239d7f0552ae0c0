#include "measures/blocker.h"

#include "base/keys.h"

enum {
    USUAL_SIDES = 12
};

static bool visit_pieces(walk *base, item_run a, item_run b) {
    /* A leaf of a tree of pieces holds one. */
    assert(a.end == a.begin + 1 && b.end == b.begin + 1);
    piece_walk *self = (piece_walk *)base;
    convex_pair pair = {ov2_piece(self->a, a.begin), ov2_piece(self->b, b.begin), base->shift,
                        self->tolerance, self->gap};
    return self->visit(self, &pair, make_key(a.begin, b.begin));
}

void ov2_walk_pieces(piece_walk *self) {
    if (ov2_piece_count(self->a) == 1 && ov2_piece_count(self->b) == 1) {
        visit_pieces(&self->base, (item_run){0, 1}, (item_run){0, 1});
        return;
    }
    placed_tree a = ov2_piece_tree(self->a), b = ov2_piece_tree(self->b);
    a.padding += self->gap;
    self->base.visit = visit_pieces;
    ov2_walk(&self->base, &a, &b);
}

typedef struct blocker_search {
    piece_walk base;
    blocker *found;
    bool any;
    int wanted;
    size_t tried;
} blocker_search;

static bool try_pieces(piece_walk *self, const convex_pair *pair, uint64_t number) {
    (void)number;
    blocker_search *state = (blocker_search *)self;
    separation deepest = ov2_separation(pair, state->found->deepest.depth);
    state->tried++;
    if (deepest.depth > state->found->deepest.depth) {
        *state->found = (blocker){*pair, deepest};
        state->any = true;
    }
    return !state->any || --state->wanted > 0;
}

size_t ov2_find_blocker(const figure *a, const figure *b, ov2_vec2 shift, clearance room,
                        int wanted, blocker *found) {
    walk base = {.reach = greater(room.margin, 0), .shift = shift};
    blocker_search state = {
        {base, a, b, room.gap, fabs(room.margin) / 8, try_pieces}, found, .wanted = wanted};
    ov2_walk_pieces(&state.base);
    return state.tried;
}

ov2_vec2 ov2_nearest_free_move(const half_plane *planes, int count, ov2_vec2 wanted,
                               ov2_vec2 fallback, double slack) {
    ov2_vec2 best = fallback;
    for (int i = 0; i < count; i++) {
        ov2_vec2 normal = planes[i].normal, along = perpendicular(normal);
        double low = -INFINITY, high = INFINITY;
        for (int k = 0; k < count; k++) {
            double slope = dot(planes[k].normal, along);
            double need = planes[k].height - planes[i].height * dot(planes[k].normal, normal);
            if (fabs(slope) < 0x1p-40) {
                low = need > slack ? INFINITY : low;
            } else {
                low = slope > 0 ? greater(low, need / slope) : low;
                high = slope < 0 ? lesser(high, need / slope) : high;
            }
        }
        if (low <= high && low < INFINITY) {
            ov2_vec2 move = plus(scaled(normal, planes[i].height),
                                 scaled(along, lesser(greater(dot(wanted, along), low), high)));
            best = length_of(minus(move, wanted)) < length_of(minus(best, wanted)) ? move : best;
        }
    }
    return best;
}

/* A side of a polygon inscribed in the blocker's Minkowski difference: from `start` to the next
 * side's. */
typedef struct inner_side {
    ov2_vec2 asked_along, start, normal;
    double height; /* above the move being tried */
    bool final;    /* the difference does not bulge past it */
} inner_side;

static void aim_side(inner_side *side, const inner_side *next, double noise) {
    ov2_vec2 along = minus(next->start, side->start);
    side->final = largest_part(along) <= noise;
    side->normal = side->final ? unit(plus(side->asked_along, next->asked_along))
                               : unit((ov2_vec2){along.y, 0 - along.x});
    side->height = dot(side->normal, side->start);
}

/* Expands the polygon as EPA does, at its lowest sides first. Returns their number, or 0 if the
 * move cannot be enclosed. */
static int expand_polygon(const blocker *found, double margin, inner_side *sides) {
    double noise = fabs(margin) / 4;
    ov2_vec2 normal = found->deepest.normal;
    int count = 4;
    for (int i = 0; i < count; i++, normal = perpendicular(normal)) {
        sides[i] = (inner_side){normal, .start = ov2_clearing_move(&found->pair, normal)};
    }
    for (int i = 0; i < count; i++) {
        aim_side(&sides[i], &sides[(i + 1) % count], noise);
    }
    for (;;) {
        int low = -1;
        for (int i = 0; i < count; i++) {
            low = !sides[i].final && (low < 0 || sides[i].height < sides[low].height) ? i : low;
        }
        if (low < 0 ||
            (count >= USUAL_SIDES &&
             sides[low].height > found->deepest.depth - fabs(found->deepest.depth + margin) / 2)) {
            return count;
        }
        if (count == MOST_SIDES) {
            return 0;
        }
        inner_side added = {sides[low].normal,
                            .start = ov2_clearing_move(&found->pair, sides[low].normal)};
        if (dot(added.start, added.asked_along) <= sides[low].height + noise) {
            sides[low].final = true;
            continue;
        }
        memmove(sides + low + 2, sides + low + 1, (count++ - low - 1) * sizeof *sides);
        sides[low + 1] = added;
        aim_side(&sides[low], &sides[low + 1], noise);
        aim_side(&sides[low + 1], &sides[(low + 2) % count], noise);
    }
}

int ov2_enclose(const blocker *found, double margin, ov2_vec2 move, half_plane sides[MOST_SIDES]) {
    inner_side inner[MOST_SIDES];
    int count = expand_polygon(found, margin, inner);
    for (int i = 0; i < count; i++) {
        ov2_vec2 normal = inner[i].normal;
        sides[i] = (half_plane){normal, inner[i].height + margin + dot(normal, move)};
    }
    return count;
}
