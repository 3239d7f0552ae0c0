/* Tells deliberate copies from accidents, by outline: a mirrored copy is often cut into other
 * triangles than its original. */
#include "audit/islands.h"
#include "audit/steady_sum.h"
#include "base/interner.h"
#include "base/sort.h"

/* Lengths here are in texels. */
static const double TOLERANCE = 0.5, BIN = 4;

/* Among pieces whose centres all but match, only this many shapes are tried. That keeps a heap of
 * different ones from costing n squared; at worst a stack is then reported as an overlap. */
enum {
    MOST_RIVALS = 64
};

typedef struct edge {
    ov2_vec2 from, to;
} edge;

typedef struct outline {
    const edge *edges;
    size_t count;
    rect box;
    uint32_t piece;
    uint32_t rival; /* the shape before this one in its bin */
} outline;

typedef struct matcher {
    const ov2_allocator *allocator;
    meter *meter;
    LIST(outline) shapes;
    interner bins;     /* of centres */
    index_list latest; /* by bin: its last shape */
} matcher;

static double place_in_order(const edge *side) {
    ov2_vec2 doubled_middle = plus(side->from, side->to);
    return doubled_middle.x + 0.7548776662466927 * doubled_middle.y;
}

static int compare_edges(const void *a, const void *b) {
    return sign_of(place_in_order(a) - place_in_order(b));
}

/* Searches outwards from the last edge that served: sorted, like outlines match in step. */
static bool is_near(const outline *shape, ov2_vec2 point, size_t *hint, meter *own) {
    for (size_t step = 0; step < shape->count && keep_going(own, MEDIUM_WORK / 2); step++) {
        size_t at = (*hint + (step % 2 ? step / 2 + 1 : shape->count - step / 2)) % shape->count;
        ov2_vec2 offset =
            minus(point, nearest_on_segment(point, shape->edges[at].from, shape->edges[at].to));
        if (dot(offset, offset) <= TOLERANCE * TOLERANCE) {
            *hint = at;
            return true;
        }
    }
    return false;
}

static bool lies_along(const outline *a, const outline *b, meter *own) {
    size_t hint = 0;
    for (const edge *side = a->edges; side < a->edges + a->count; side++) {
        if (!is_near(b, between(side->from, side->to, 0.5), &hint, own) ||
            !is_near(b, side->from, &hint, own) || !is_near(b, side->to, &hint, own)) {
            return false;
        }
    }
    return true;
}

static bool coincide(const outline *a, const outline *b, meter *own) {
    ov2_vec2 low = minus(a->box.low, b->box.low), high = minus(a->box.high, b->box.high);
    return greater(largest_part(low), largest_part(high)) <= TOLERANCE && lies_along(a, b, own) &&
           lies_along(b, a, own);
}

/* The bin of the box's centre for `nudge` 0, and for each other below 4 a neighbour, where an
 * axis's bit says to cross the nearer border. False if that is further than the tolerance. */
static bool bin_of(rect box, unsigned nudge, double bin[2]) {
    for (int axis = 0; axis < 2; axis++) {
        /* The offset keeps round numbers, which layouts are full of, off the borders. */
        double at = coordinate(rect_center(box), axis) / BIN + 0.3;
        bin[axis] = floor(at);
        if (nudge >> axis & 1) {
            double past = at - bin[axis];
            if (lesser(past, 1 - past) > TOLERANCE / BIN) {
                return false;
            }
            bin[axis] += past < 0.5 ? -1 : 1;
        }
    }
    return true;
}

/* The first piece of the same shape, perhaps this one; OV2_NONE after a failure. */
static uint32_t match_outline(matcher *known, outline piece) {
    double bin[2];
    for (unsigned nudge = 0; nudge < 4; nudge++) {
        uint32_t found = bin_of(piece.box, nudge, bin) ? ov2_interned(&known->bins, bin) : OV2_NONE;
        uint32_t shape = found < known->latest.count ? known->latest.items[found] : OV2_NONE;
        for (int tried = 0; shape < known->shapes.count && tried < MOST_RIVALS; tried++) {
            if (coincide(&piece, &known->shapes.items[shape], known->meter)) {
                return known->shapes.items[shape].piece;
            }
            shape = known->shapes.items[shape].rival;
        }
    }
    bin_of(piece.box, 0, bin);
    uint32_t own = ov2_intern(&known->bins, bin);
    if (own == OV2_NONE ||
        (own >= known->latest.count && !PUSH(known->allocator, &known->latest, OV2_NONE))) {
        return OV2_NONE;
    }
    piece.rival = known->latest.items[own];
    known->latest.items[own] = (uint32_t)known->shapes.count;
    return PUSH(known->allocator, &known->shapes, piece) ? piece.piece : OV2_NONE;
}

/* Where the texture repeats, pieces are compared as they lie in their first tile. */
static outline trace_outline(const uv_group *group, const uint64_t *rim, size_t count, edge *edges,
                             meter *own) {
    rect box = EMPTY_RECT;
    FOR_EACH_METERED (i, count, own, MEDIUM_WORK) {
        size_t triangle = key_member(rim[i]) / 3, corner = key_member(rim[i]) % 3;
        edges[i] = (edge){uv_of(group, triangle, corner), uv_of(group, triangle, (corner + 1) % 3)};
        box = rect_with(rect_with(box, edges[i].from), edges[i].to);
    }
    ov2_vec2 tile = group->copies ? first_tile(box) : (ov2_vec2){0, 0};
    FOR_EACH_METERED (i, count, own, LIGHT_WORK) {
        edges[i] = (edge){in_texels(group, minus(edges[i].from, tile)),
                          in_texels(group, minus(edges[i].to, tile))};
    }
    ov2_sort(edges, count, sizeof *edges, compare_edges, own);
    box = (rect){in_texels(group, minus(box.low, tile)), in_texels(group, minus(box.high, tile))};
    return (outline){edges, count, box, key_group(rim[0]), OV2_NONE};
}

typedef struct piece_facts {
    steady_sum area;
    uint64_t fingerprint; /* of its triangles, in any order */
} piece_facts;

static piece_facts *study_pieces(const audit *run, const uv_group *group,
                                 const uv_islands *islands) {
    piece_facts *pieces =
        PAGED_ZEROED(run->allocator, run->meter, piece_facts, islands->piece_count);
    FOR_EACH_METERED (triangle, pieces ? group->count : 0, run->meter, MEDIUM_WORK) {
        piece_facts *piece = &pieces[islands->piece_of[triangle]];
        add_steadily(&piece->area, texels_in(group, triangle));
        piece->fingerprint += hash_corners(group->corners + 3 * triangle, 3);
    }
    return pieces;
}

/* Keys of (fingerprint, where its rim starts) for the pieces of marked islands. A piece joins the
 * first shape that is near enough, so their order must not be that of the faces. */
static bool order_pieces(const audit *run, const uv_islands *islands, const piece_facts *pieces,
                         const uv_stacks *found, key_list *order) {
    const key_list *rim = &islands->rim;
    bool ok = true;
    for (size_t start = 0; ok && start < rim->count; start = group_end(rim, start)) {
        uint64_t first = rim->items[start];
        ok = found->family_of[islands->island_of[key_member(first) / 3]] == OV2_NONE ||
             PUSH(run->allocator, order,
                  make_key(key_group(pieces[key_group(first)].fingerprint), (uint32_t)start));
        ok = ok && keep_going(run->meter, MEDIUM_WORK / 2);
    }
    return ok && sort_keys(run, order);
}

/* Sets the shape of each piece in a marked island, and lists keys of (island, shape). */
static bool find_shapes(const audit *run, const uv_group *group, const uv_islands *islands,
                        const piece_facts *pieces, uv_stacks *found, key_list *contents) {
    const key_list *rim = &islands->rim;
    matcher known = {run->allocator, run->meter, .bins = {run->allocator, run->meter, .width = 2}};
    edge *edges = ALLOCATE(run->allocator, edge, rim->count);
    key_list order = {0};
    bool ok = edges && order_pieces(run, islands, pieces, found, &order);
    for (uint32_t rank = 0; ok && rank < order.count; rank++) {
        size_t start = key_member(order.items[rank]);
        uint32_t island = islands->island_of[key_member(rim->items[start]) / 3];
        outline piece = trace_outline(group, rim->items + start, group_end(rim, start) - start,
                                      edges + start, run->meter);
        uint32_t shape =
            keep_going(run->meter, HEAVY_WORK) ? match_outline(&known, piece) : OV2_NONE;
        found->shape_of[piece.piece] = shape;
        found->rank_of[piece.piece] = rank;
        ok = shape != OV2_NONE && PUSH(run->allocator, contents, make_key(island, shape));
    }
    ov2_release(run->allocator, edges);
    ov2_release(run->allocator, order.items);
    ov2_release(run->allocator, known.shapes.items);
    ov2_release(run->allocator, known.latest.items);
    ov2_interner_free(&known.bins);
    return ok && sort_keys(run, contents);
}

/* Rounding flips slivers in one copy and not in the next, so specks do not count, unless the island
 * is nothing else. A family is named by a hash of its shapes. */
static uint32_t family_with(interner *families, const piece_facts *pieces, const uint64_t *contents,
                            size_t count) {
    uint64_t all = 0, large = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t shape = key_member(contents[i]);
        all = hash_step(all + 1, shape);
        large = total_of(pieces[shape].area) < TOLERANCE ? large : hash_step(large + 1, shape);
    }
    uint64_t hash = large ? large : all;
    return ov2_intern(families, (double[]){key_group(hash), key_member(hash)});
}

bool ov2_find_stacks(const audit *run, const uv_group *group, const uv_islands *islands,
                     const key_list *overlapping, uv_stacks *found) {
    *found = (uv_stacks){PAGED_NONES(run->allocator, run->meter, islands->piece_count),
                         PAGED_NONES(run->allocator, run->meter, islands->piece_count),
                         PAGED_NONES(run->allocator, run->meter, islands->island_count), 0};
    piece_facts *pieces = study_pieces(run, group, islands);
    bool ok = found->shape_of && found->rank_of && found->family_of && pieces;
    FOR_EACH_METERED (i, ok ? overlapping->count : 0, run->meter, 2 * LIGHT_WORK) {
        uint32_t triangle = triangle_of(group, key_member(overlapping->items[i]));
        found->family_of[islands->island_of[triangle]] = 0;
    }
    key_list contents = {0};
    interner families = {run->allocator, run->meter, .width = 2};
    ok = ok && find_shapes(run, group, islands, pieces, found, &contents);
    for (size_t start = 0, end; ok && start < contents.count; start = end) {
        end = group_end(&contents, start);
        uint32_t family = family_with(&families, pieces, contents.items + start, end - start);
        ok = (found->family_of[key_group(contents.items[start])] = family) != OV2_NONE;
    }
    found->family_count = families.count;
    ov2_interner_free(&families);
    ov2_release(run->allocator, contents.items);
    ov2_release(run->allocator, pieces);
    return ok;
}

void ov2_free_stacks(const audit *run, uv_stacks *found) {
    ov2_release(run->allocator, found->shape_of);
    ov2_release(run->allocator, found->rank_of);
    ov2_release(run->allocator, found->family_of);
}
