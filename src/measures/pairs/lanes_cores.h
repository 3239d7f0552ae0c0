/* The separating axis test of two cores, an edge in each lane. It is a part of lanes.h. */

/* What the error bound depends on. */
typedef struct NAME(core_sizes) {
    REALS placed, local; /* the largest coordinate, and the largest |x| + |y| before turning */
    REALS shortest;      /* the least square of an edge */
} NAME(core_sizes);

HELPER double NAME(greatest)(REALS a) {
    double most = a[0];
    UNROLLED
    for (int i = 1; i < LANES; i++) {
        most = greater(most, a[i]);
    }
    return most;
}

HELPER REALS NAME(read)(const double *at) {
    REALS loaded;
    memcpy(&loaded, at, sizeof loaded);
    return loaded;
}

HELPER void NAME(write)(double *at, REALS a) {
    memcpy(at, &a, sizeof a);
}

/* From the corners as they were given, so that even a tiny edge has a true normal. */
HELPER void NAME(find_edges)(const convex_core *given, uint32_t first, POINT *from, POINT *normal,
                             NAME(core_sizes) * sizes) {
    const void *starts[LANES], *ends[LANES];
    UNROLLED
    for (uint32_t lane = 0; lane < LANES; lane++) {
        bool is_last = first + lane + 1 >= given->count;
        starts[lane] = given->corners + (is_last ? given->count - 1 : first + lane);
        ends[lane] = given->corners + (is_last ? 0 : first + lane + 1);
    }
    POINT to;
    NAME(load)(starts, &from->x, &from->y);
    NAME(load)(ends, &to.x, &to.y);
    ov2_vec2 scale = given->place.scale;
    POINT outward = {(to.y - from->y) * scale.y, (from->x - to.x) * scale.x};
    REALS square = NAME(dot)(outward, outward), factor = given->winding / NAME(sqrt)(square);
    *normal = (POINT){outward.x * factor, outward.y * factor};
    sizes->shortest = NAME(min)(sizes->shortest, square);
}

HELPER void NAME(place_core)(const convex_core *given, placed_core *restrict placed,
                             NAME(core_sizes) * sizes) {
    const placement *place = &given->place;
    POINT axis = {NAME(all)(place->axis.x), NAME(all)(place->axis.y)};
    for (size_t i = 0; i < given->count; i += LANES) {
        POINT from, normal;
        if (given->blocks) {
            const edge_block *block = &given->blocks[i / EDGES_IN_A_BLOCK];
            size_t lane = i % EDGES_IN_A_BLOCK;
            from = (POINT){NAME(read)(block->x + lane), NAME(read)(block->y + lane)};
            normal =
                (POINT){NAME(read)(block->normal_x + lane), NAME(read)(block->normal_y + lane)};
        } else {
            NAME(find_edges)(given, (uint32_t)i, &from, &normal, sizes);
        }
        POINT local = {from.x * place->scale.x, from.y * place->scale.y};
        POINT corner = NAME(turned)(local, axis);
        corner = (POINT){corner.x + place->origin.x, corner.y + place->origin.y};
        normal = NAME(turned)(normal, axis);
        NAME(write)(placed->x + i, corner.x);
        NAME(write)(placed->y + i, corner.y);
        NAME(write)(placed->normal_x + i, normal.x);
        NAME(write)(placed->normal_y + i, normal.y);
        sizes->placed = NAME(max)(
            sizes->placed, NAME(max)(NAME(abs)(corner.x), NAME(abs)(corner.y)) + given->radius);
        sizes->local = NAME(max)(sizes->local, NAME(abs)(local.x) + NAME(abs)(local.y));
    }
}

/* How far the other core's corners all lie outside each edge of a vector of them. */
HELPER REALS NAME(gaps_of)(const placed_core *own, uint32_t first, const placed_core *other,
                           uint32_t other_count) {
    POINT normal = {NAME(read)(own->normal_x + first), NAME(read)(own->normal_y + first)};
    REALS least = normal.x * other->x[0] + normal.y * other->y[0];
    for (size_t i = 1; i < other_count; i++) {
        least = NAME(min)(least, normal.x * other->x[i] + normal.y * other->y[i]);
    }
    return least -
           NAME(dot)(normal, (POINT){NAME(read)(own->x + first), NAME(read)(own->y + first)});
}

HELPER bool NAME(run_cores)(const convex_core cores[2], placed_core placed[2], best_edge *best) {
    NAME(core_sizes) sizes = {NAME(all)(0), NAME(all)(0), NAME(all)(1)};
    NAME(place_core)(&cores[0], &placed[0], &sizes);
    NAME(place_core)(&cores[1], &placed[1], &sizes);
    double magnitude = NAME(greatest)(sizes.placed), local = NAME(greatest)(sizes.local);
    best->size = greater(magnitude, local);
    /* The square of an edge must not underflow. */
    if (!(magnitude > LEAST_PAIR_SIZE && magnitude < MOST_PAIR_SIZE && local <= 2 * magnitude) ||
        NAME(mask)(NAME(less)(sizes.shortest, NAME(all)(0x1p-900)))) {
        return false;
    }

    REALS gaps[2][MOST_CORE_CORNERS / LANES], widest = NAME(all)(-INFINITY);
    uint32_t edge_counts[2];
    UNROLLED
    for (int side = 0; side < 2; side++) {
        edge_counts[side] = cores[side].count > 1 ? cores[side].count : 0;
        for (uint32_t i = 0; i < edge_counts[side]; i += LANES) {
            gaps[side][i / LANES] =
                NAME(gaps_of)(&placed[side], i, &placed[!side], cores[!side].count);
            widest = NAME(max)(widest, gaps[side][i / LANES]);
        }
    }
    /* The first of those that tie, whatever the width. Adding zero turns -0 into 0. */
    best->gap = NAME(greatest)(widest) + 0;
    uint64_t ties = (uint64_t)1 << 63;
    UNROLLED
    for (int side = 0; side < 2; side++) {
        for (uint32_t i = 0; i < edge_counts[side]; i += LANES) {
            ties |= (uint64_t)NAME(mask)(NAME(equal)(gaps[side][i / LANES], NAME(all)(best->gap)))
                    << (side * MOST_CORE_CORNERS + i);
        }
    }
    int place = __builtin_ctzll(ties);
    best->owner = place / MOST_CORE_CORNERS;
    best->edge = (uint32_t)place % MOST_CORE_CORNERS;
    return true;
}
