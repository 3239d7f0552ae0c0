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

/* Normals come from the corners as they were given, so that even a tiny edge has a true one. */
HELPER void NAME(place_core)(const convex_core *given, placed_core *placed,
                             NAME(core_sizes) * sizes) {
    const placement *place = &given->place;
    POINT axis = {NAME(all)(place->axis.x), NAME(all)(place->axis.y)};
    const ov2_vec2 *first = given->corners, *last = first + given->count - 1;
    for (uint32_t i = 0; i < given->count; i += LANES) {
        const void *starts[LANES], *ends[LANES];
        UNROLLED
        for (uint32_t lane = 0; lane < LANES; lane++) {
            bool is_last = i + lane + 1 >= given->count;
            starts[lane] = is_last ? last : first + i + lane;
            ends[lane] = is_last ? first : first + i + lane + 1;
        }
        POINT from, to;
        NAME(load)(starts, &from.x, &from.y);
        POINT local = {from.x * place->scale.x, from.y * place->scale.y};
        POINT corner = NAME(turned)(local, axis);
        corner = (POINT){corner.x + place->origin.x, corner.y + place->origin.y};
        NAME(write)(placed->x + i, corner.x);
        NAME(write)(placed->y + i, corner.y);
        sizes->placed = NAME(max)(
            sizes->placed, NAME(max)(NAME(abs)(corner.x), NAME(abs)(corner.y)) + given->radius);
        sizes->local = NAME(max)(sizes->local, NAME(abs)(local.x) + NAME(abs)(local.y));
        if (given->count == 1) {
            return;
        }
        NAME(load)(ends, &to.x, &to.y);
        POINT outward = {(to.y - from.y) * place->scale.y, (from.x - to.x) * place->scale.x};
        REALS square = NAME(dot)(outward, outward), factor = given->winding / NAME(sqrt)(square);
        POINT normal = NAME(turned)((POINT){outward.x * factor, outward.y * factor}, axis);
        NAME(write)(placed->normal_x + i, normal.x);
        NAME(write)(placed->normal_y + i, normal.y);
        sizes->shortest = NAME(min)(sizes->shortest, square);
    }
}

/* How far the other core's corners all lie outside each edge of a vector of them. */
HELPER REALS NAME(gaps_of)(const placed_core *own, uint32_t first, const placed_core *other,
                           uint32_t other_count) {
    POINT normal = {NAME(read)(own->normal_x + first), NAME(read)(own->normal_y + first)};
    REALS least = NAME(all)(INFINITY);
    for (uint32_t i = 0; i < other_count; i += 2) {
        least =
            NAME(min)(least, NAME(min)(normal.x * other->x[i] + normal.y * other->y[i],
                                       normal.x * other->x[i + 1] + normal.y * other->y[i + 1]));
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
