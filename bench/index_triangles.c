/* All pairs among triangles: a sheet beside CGAL, then crowds whose boxes tell nothing. */
#include "bench/index_peers.h"
#include "overlap2d/index.h"
#include "tests/support/crowds.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    MOST = 1000000,
    RUNS = 5
};

static ov2_vec2 corners[3 * MOST];
static ov2_shape shapes[MOST];

static void require(bool holds, const char *complaint) {
    if (!holds) {
        fprintf(stderr, "bench_index_triangles: %s\n", complaint);
        exit(1);
    }
}

static double milliseconds_since(clock_t start) {
    return 1e3 * (double)(clock() - start) / CLOCKS_PER_SEC;
}

static void make_crowd(crowd_kind kind, size_t count) {
    for (size_t i = 0; i < count; i++) {
        ov2_vec2 *at = corners + 3 * i;
        for (size_t c = 0; c < 3; c++) {
            at[c] = crowd_corner(kind, count, i, c);
        }
        shapes[i] = ov2_triangle(at[0], at[1], at[2]);
    }
    printf("%zu triangles, %s\n", count, crowd_name(kind));
}

/* Setting the index and finding the pairs. The first run also pays for fresh memory. */
static double time_index(size_t count, ov2_meeting meeting, pair_digest *found) {
    ov2_index *index;
    require(ov2_index_create(NULL, &index) == OV2_OK, "out of memory");
    double first = 0, best = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        const ov2_pair *pairs = NULL;
        size_t pair_count = 0;
        clock_t start = clock();
        require(ov2_index_set(index, shapes, count, NULL) == OV2_OK &&
                    ov2_index_pairs(index, NULL, meeting, &pairs, &pair_count, NULL) == OV2_OK,
                "the index failed");
        best = fmin(best, milliseconds_since(start));
        first = run == 0 ? best : first;
        *found = (pair_digest){0};
        for (size_t i = 0; i < pair_count; i++) {
            digest_pair(found, pairs[i].a, pairs[i].b);
        }
    }
    ov2_index_free(index);
    printf("  %-9s %6.1f ms (first run %.1f), %zu pairs\n",
           meeting == OV2_INTERIORS ? "interiors" : "any point", best, first, (size_t)found->count);
    return best;
}

static double time_cgal(size_t count, pair_digest expected) {
    cgal_load_triangles(corners, count);
    double best = INFINITY;
    for (ptrdiff_t cutoff = 250; cutoff <= 16000; cutoff *= 2) {
        clock_t start = clock();
        pair_digest found = cgal_all_pairs(cutoff);
        double time = milliseconds_since(start);
        require(found.count == expected.count && found.sum == expected.sum, "the pairs differ");
        printf("  CGAL      %6.1f ms with a cutoff of %td\n", time, cutoff);
        best = fmin(best, time);
    }
    return best;
}

int main(void) {
    pair_digest found;
    make_crowd(CROWD_SHEET, MOST);
    time_index(MOST, OV2_INTERIORS, &found);
    require(found.count == 0, "a sheet overlaps itself");
    double ours = time_index(MOST, OV2_ANY_POINT, &found);
    printf("  any point is %.1fx CGAL\n", time_cgal(MOST, found) / ours);
    for (crowd_kind kind = CROWD_FAN; kind <= CROWD_SLIVERS; kind++) {
        for (size_t count = MOST / 100; count < MOST; count *= 10) {
            make_crowd(kind, count);
            time_index(count, OV2_INTERIORS, &found);
            require(found.count == 0, "a clean crowd overlaps itself");
            if (kind == CROWD_SLIVERS) {
                time_index(count, OV2_ANY_POINT, &found);
            }
        }
    }
    return 0;
}
