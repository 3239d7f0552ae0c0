/* Penetration, contact points and distance of pairs of shapes, against Box2D. An argument picks the
 * races whose names contain it. */
#include "measures/pairs/pairs.h"
#include "bench/pairs_box2d.h"
#include "bench/race.h"
#include "bench/require.h"
#include "tests/support/random.h"

#include <math.h>
#include <string.h>

enum {
    PAIRS = 4096,
    SIZES = 16 /* of each form */
};

/* Box2D works in floats, and clips contacts that are shallower than its slop. */
static const double PEER_ERROR = 0.005;

typedef enum form {
    BOX,
    UPRIGHT_BOX,
    CIRCLE,
    BOX_OR_CIRCLE,
    TRIANGLE,
    OCTAGON
} form;

typedef struct pairing {
    const char *name;
    form a, b;
    double spread; /* of B about A, along each axis */
} pairing;

static const pairing pairings[] = {
    {"two turned boxes", BOX, BOX, 1},
    {"two turned boxes, most apart", BOX, BOX, 4},
    {"two upright boxes", UPRIGHT_BOX, UPRIGHT_BOX, 1},
    {"a turned box and a circle", BOX, CIRCLE, 1},
    {"two circles", CIRCLE, CIRCLE, 1},
    {"boxes and circles", BOX_OR_CIRCLE, BOX_OR_CIRCLE, 1},
    {"two triangles", TRIANGLE, TRIANGLE, 0.7},
    {"two octagons", OCTAGON, OCTAGON, 1},
    {"two octagons, most apart", OCTAGON, OCTAGON, 4},
    {"an octagon and a turned box", OCTAGON, BOX, 1},
    {"an octagon and a circle", OCTAGON, CIRCLE, 1},
};

static ov2_shape shapes[2][PAIRS];
static peer_shape peers[2][PAIRS];
static ov2_polygon *octagons[SIZES];
static ov2_penetration penetrations[PAIRS], batched[PAIRS];
static ov2_distance distances[PAIRS];
static ov2_shape starts[PAIRS];
static ov2_vec2 moves[PAIRS];
static ov2_impact impacts[PAIRS];
static ov2_manifold manifolds[PAIRS];

static ov2_vec2 half_size(int size) {
    return (ov2_vec2){0.4 + 0.021 * size, 0.7 - 0.017 * (size * 7 % SIZES)};
}

static void inscribe(peer_shape *peer, int count, ov2_vec2 half) {
    peer->count = count;
    for (int i = 0; i < count; i++) {
        double angle = 2 * acos(-1) * i / count;
        peer->corners[i] = (ov2_vec2){half.x * cos(angle), half.y * sin(angle)};
    }
}

static void make_octagons(void) {
    for (int size = 0; size < SIZES; size++) {
        peer_shape ring;
        inscribe(&ring, 8, half_size(size));
        require(ov2_polygon_create(ring.corners, (size_t[]){8}, 1, NULL, &octagons[size], NULL) ==
                    OV2_OK,
                "an octagon");
    }
}

static ov2_vec2 placed_corner(const peer_shape *peer, int corner) {
    double angle = peer->degrees * acos(-1) / 180;
    ov2_vec2 local = peer->corners[corner];
    return (ov2_vec2){peer->position.x + cos(angle) * local.x - sin(angle) * local.y,
                      peer->position.y + sin(angle) * local.x + cos(angle) * local.y};
}

static ov2_shape draw_shape(rng *random, form kind, ov2_vec2 at, peer_shape *peer) {
    int size = random_int(random, 0, SIZES - 1);
    ov2_vec2 half = half_size(size);
    double degrees = kind == UPRIGHT_BOX ? 0 : random_real(random, 0, 360);
    *peer = (peer_shape){
        {{-half.x, -half.y}, {half.x, -half.y}, half, {-half.x, half.y}}, 4, 0, at, degrees};
    switch (kind) {
    case BOX_OR_CIRCLE:
        return draw_shape(random, random_int(random, 0, 1) ? BOX : CIRCLE, at, peer);
    case CIRCLE:
        *peer = (peer_shape){.count = 1, .radius = half.x, .position = at};
        return ov2_circle(at, half.x);
    case TRIANGLE:
        inscribe(peer, 3, half);
        return ov2_triangle(placed_corner(peer, 0), placed_corner(peer, 1), placed_corner(peer, 2));
    case OCTAGON:
        inscribe(peer, 8, half);
        return ov2_polygon_at(octagons[size], at, degrees);
    case BOX:
    case UPRIGHT_BOX:
        break;
    }
    return ov2_box(at, 2 * half.x, 2 * half.y, degrees);
}

static void draw_pairs(const pairing *drawn) {
    rng random = {1};
    for (size_t i = 0; i < PAIRS; i++) {
        ov2_vec2 at = {random_real(&random, -20, 20), random_real(&random, -20, 20)};
        shapes[0][i] = draw_shape(&random, drawn->a, at, &peers[0][i]);
        at.x += random_real(&random, -drawn->spread, drawn->spread);
        at.y += random_real(&random, -drawn->spread, drawn->spread);
        shapes[1][i] = draw_shape(&random, drawn->b, at, &peers[1][i]);
    }
    box2d_set_pairs(peers[0], peers[1], PAIRS);
}

static void find_penetrations(const void *unused) {
    (void)unused;
    for (size_t i = 0; i < PAIRS; i++) {
        ov2_penetration_of(&shapes[0][i], &shapes[1][i], &penetrations[i]);
    }
}

static void find_batch(const void *chosen) {
    require(ov2_batch_penetration_on(chosen, shapes[0], shapes[1], PAIRS, batched, NULL) == OV2_OK,
            "a batch");
}

static void find_distances(const void *unused) {
    (void)unused;
    for (size_t i = 0; i < PAIRS; i++) {
        ov2_distance_of(&shapes[0][i], &shapes[1][i], &distances[i]);
    }
}

static void find_manifolds(const void *unused) {
    (void)unused;
    for (size_t i = 0; i < PAIRS; i++) {
        ov2_manifold_of(&shapes[0][i], &shapes[1][i], &manifolds[i]);
    }
}

/* Returns how many pairs overlap. */
static size_t compare_answers(void) {
    size_t overlapping = 0;
    for (size_t i = 0; i < PAIRS; i++) {
        double depth = penetrations[i].depth, length = distances[i].length;
        require(depth == batched[i].depth, "the batch differs from one call");
        require(fabs(length - box2d_distance(i)) < PEER_ERROR, "a distance differs from Box2D's");
        require(depth + length < PEER_ERROR || (box2d_touches(i) == (depth > 0) &&
                                                box2d_touches(i) == (manifolds[i].count > 0)),
                "a contact differs from Box2D's");
        overlapping += depth > 0;
    }
    return overlapping;
}

static void print_ours(const entrant *ours, const entrant *peer) {
    printf(" %6.1f %5.2f", ours->seconds * 1e9 / PAIRS, peer->seconds / ours->seconds);
}

static void race_pairing(const pairing *drawn) {
    enum {
        COLD,
        WARM,
        DISTANCE,
        COLLIDE,
        MANIFOLD,
        PENETRATION,
        BATCHES
    };
    entrant all[BATCHES + 3] = {{.work = box2d_cold_distances}, {.work = box2d_warm_distances},
                                {.work = find_distances},       {.work = box2d_collide},
                                {.work = find_manifolds},       {.work = find_penetrations}};
    draw_pairs(drawn);
    size_t count = BATCHES;
    for (; is_box_pair(shapes[0], shapes[1]) && ov2_usable_kernel(count - BATCHES); count++) {
        all[count] =
            (entrant){.work = find_batch, pair_kernel_like(ov2_usable_kernel(count - BATCHES))};
    }
    race(all, count);
    find_batch(fastest_pair_kernel());
    printf("%-29s %6zu%% | %6.1f %6.1f", drawn->name, 100 * compare_answers() / PAIRS,
           all[COLD].seconds * 1e9 / PAIRS, all[WARM].seconds * 1e9 / PAIRS);
    print_ours(&all[DISTANCE], &all[all[COLD].seconds < all[WARM].seconds ? COLD : WARM]);
    printf(" | %6.1f", all[COLLIDE].seconds * 1e9 / PAIRS);
    for (size_t i = MANIFOLD; i < count; i++) {
        print_ours(&all[i], &all[COLLIDE]);
    }
    puts("");
}

static void find_impacts(const void *unused) {
    (void)unused;
    for (size_t i = 0; i < PAIRS; i++) {
        ov2_impact_of(&starts[i], moves[i], &shapes[1][i], &impacts[i]);
    }
}

/* Each A comes to its place from a random side, from so far that it starts clear of B. */
static void race_sweeps(const pairing *drawn) {
    rng random = {2};
    draw_pairs(drawn);
    for (size_t i = 0; i < PAIRS; i++) {
        double angle = random_real(&random, 0, 2 * acos(-1)), length = 3 + 2 * drawn->spread;
        moves[i] = (ov2_vec2){length * cos(angle), length * sin(angle)};
        starts[i] = ov2_shape_moved(&shapes[0][i], opposite(moves[i]));
    }
    box2d_set_moves(moves);
    entrant both[] = {{.work = box2d_sweep}, {.work = find_impacts}};
    race(both, 2);
    size_t hits = 0, alike = 0;
    for (size_t i = 0; i < PAIRS; i++) {
        hits += impacts[i].found;
        alike += fabs(impacts[i].fraction - box2d_fraction(i)) < 4 * PEER_ERROR;
    }
    /* Box2D stops a skin short, which changes a graze by much. */
    require(alike > PAIRS * 9 / 10, "the sweeps differ from Box2D's");
    printf("%-29s %6zu%% | %6.1f", drawn->name, 100 * hits / PAIRS, both[0].seconds * 1e9 / PAIRS);
    print_ours(&both[1], &both[0]);
    puts("");
}

static void race_all(void (*run)(const pairing *), const char *wanted) {
    for (size_t i = 0; i < sizeof pairings / sizeof *pairings; i++) {
        if (strstr(pairings[i].name, wanted)) {
            run(&pairings[i]);
        }
    }
}

int main(int count, char **arguments) {
    make_octagons();
    puts("Pairs of shapes: nanoseconds a pair, and times as fast as Box2D");
    printf("%37s | %-26s | %19s %12s %12s\n", "", "distance", "manifold", "penetration", "batches");
    printf("%37s | %6s %6s %12s | %6s %12s %12s", "overlap", "Box2D", "warm", "one call", "Box2D",
           "one call", "one call");
    for (size_t rank = 0; ov2_usable_kernel(rank); rank++) {
        printf(" %12s", ov2_usable_kernel(rank)->name);
    }
    puts("");
    const char *wanted = count < 2 ? "" : arguments[1];
    race_all(race_pairing, wanted);
    printf("%-29s %7s | %6s %12s\n", "Sweeps", "hit", "Box2D", "one call");
    race_all(race_sweeps, wanted);
    for (int size = 0; size < SIZES; size++) {
        ov2_polygon_free(octagons[size]);
    }
    return 0;
}
