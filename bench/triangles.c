/* Do two triangles have a common point? Each kernel beside CGAL, on one thread. */
#include "bench/cgal_peer.h"
#include "bench/race.h"
#include "shapes/kernel.h"
#include "tests/support/crowds.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST = 1000000,
    MOST_ENTRANTS = 9, /* CGAL twice, three kernels on two types, and the single call */
    IN_CACHE = 4096,
    SHEET = 2 * 700 * 700
};

typedef enum workload {
    RANDOM,
    NEIGHBOURS,
    NEAR_TOUCHING
} workload;

static ov2_vec2 doubles[2][3 * MOST];
static float floats[2][6 * MOST];
static ov2_shape shapes[MOST][2];
static uint8_t theirs[MOST], ours[MOST];
static size_t count;

static void make_pair(workload kind, rng *random, size_t i) {
    ov2_vec2 *a = doubles[0] + 3 * i, *b = doubles[1] + 3 * i;
    size_t first = (size_t)random_int(random, 1500, SHEET - 1500);
    size_t second =
        first + 1400 * (size_t)random_int(random, 0, 1) + (size_t)random_int(random, 1, 3);
    for (size_t c = 0; c < 3; c++) {
        a[c] = kind == NEIGHBOURS ? crowd_corner(CROWD_SHEET, SHEET, first, c)
                                  : crowd_corner(CROWD_HEAP, 0, 2 * i, c);
        b[c] = kind == NEIGHBOURS ? crowd_corner(CROWD_SHEET, SHEET, second, c)
                                  : crowd_corner(CROWD_HEAP, 0, 2 * i + 1, c);
    }
    if (kind == NEAR_TOUCHING) {
        /* B's tip is rounded onto an edge of A, and the rest of it points away. */
        double share = random_real(random, 0.1, 0.9);
        b[0] = (ov2_vec2){a[0].x + share * (a[1].x - a[0].x), a[0].y + share * (a[1].y - a[0].y)};
        for (size_t c = 1; c < 3; c++) {
            b[c] = (ov2_vec2){b[0].x + a[c - 1].x - a[2].x, b[0].y + a[c - 1].y - a[2].y};
        }
    }
    /* The other workloads are rounded to floats, so that both types get the same question. */
    for (size_t k = 0; k < 6 && kind != NEAR_TOUCHING; k++) {
        ov2_vec2 *corner = k < 3 ? &a[k] : &b[k - 3];
        /* Volatile, or GCC 12's vectorizer drops the rounding. */
        volatile float *copy = floats[k / 3] + 6 * i + 2 * (k % 3);
        copy[0] = (float)corner->x;
        copy[1] = (float)corner->y;
        *corner = (ov2_vec2){copy[0], copy[1]};
    }
    shapes[i][0] = ov2_triangle(a[0], a[1], a[2]);
    shapes[i][1] = ov2_triangle(b[0], b[1], b[2]);
}

static void run_cgal(const void *unused) {
    (void)unused;
    cgal_intersect_pairs(theirs);
}

static void run_cgal_on_unjoined(const void *unused) {
    (void)unused;
    cgal_intersect_unjoined_pairs(ours);
}

static void run_batch(const kernel *chosen, ov2_number_type type) {
    ov2_batch sides[2];
    for (int k = 0; k < 2; k++) {
        sides[k] = type == OV2_FLOAT
                       ? (ov2_batch){OV2_TRIANGLE, type,          count,
                                     floats[k],    floats[k] + 1, .stride = 2 * sizeof(float)}
                       : (ov2_batch){OV2_TRIANGLE,   type,           count,
                                     &doubles[k]->x, &doubles[k]->y, .stride = sizeof(ov2_vec2)};
    }
    ov2_batch_ask(chosen, &sides[0], &sides[1], ASK_INTERSECTS, ours, NULL);
}

static void run_doubles(const void *chosen) {
    run_batch(chosen, OV2_DOUBLE);
}

static void run_floats(const void *chosen) {
    run_batch(chosen, OV2_FLOAT);
}

/* On shapes made beforehand, as CGAL's are. */
static void run_single_calls(const void *unused) {
    (void)unused;
    for (size_t i = 0; i < count; i++) {
        bool answer = false;
        ov2_intersects(&shapes[i][0], &shapes[i][1], &answer);
        ours[i] = answer;
    }
}

static void report(const entrant *one, const entrant *peer) {
    const char *kernel_name = one->setting ? ((const kernel *)one->setting)->name : "";
    memset(ours, 2, count);
    one->work(one->setting);
    if (memcmp(ours, theirs, count) != 0) {
        fprintf(stderr, "%s %s disagrees with CGAL\n", kernel_name, one->name);
        exit(1);
    }
    printf("  %-25s %-8s %7.1f ns %6.1fx\n", one->name, kernel_name,
           one->seconds * 1e9 / (double)count, peer->seconds / one->seconds);
}

static void run_workload(const char *title, workload kind, size_t pairs) {
    rng random = {kind};
    count = pairs;
    for (size_t i = 0; i < count; i++) {
        make_pair(kind, &random, i);
    }
    cgal_load_pairs(doubles[0], doubles[1], count);
    entrant entrants[MOST_ENTRANTS] = {{"CGAL Epick", .work = run_cgal}}, *next = entrants + 1;
    const kernel *chosen;
    for (size_t rank = 0; (chosen = ov2_usable_kernel(rank)); rank++) {
        *next++ = (entrant){"doubles", run_doubles, .setting = chosen};
        if (kind != NEAR_TOUCHING) {
            *next++ = (entrant){"floats", run_floats, .setting = chosen};
        }
    }
    *next++ = (entrant){"one call", .work = run_single_calls};
    if (kind == NEIGHBOURS) {
        *next++ = (entrant){"CGAL, past shared corners", .work = run_cgal_on_unjoined};
    }
    race(entrants, (size_t)(next - entrants));
    printf("%s, %zu pairs\n  %-34s %7.1f ns\n", title, count, entrants->name,
           entrants->seconds * 1e9 / (double)count);
    for (const entrant *one = entrants + 1; one < next; one++) {
        report(one, entrants);
    }
}

int main(void) {
    run_workload("random", RANDOM, IN_CACHE);
    run_workload("mesh neighbours", NEIGHBOURS, IN_CACHE);
    fflush(stdout);
    run_workload("random", RANDOM, MOST);
    run_workload("mesh neighbours", NEIGHBOURS, MOST);
    run_workload("within 2 ulps of touching", NEAR_TOUCHING, IN_CACHE);
    return 0;
}
