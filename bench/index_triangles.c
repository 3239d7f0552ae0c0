/* All pairs among triangles: a sheet and real UV layouts beside CGAL, then crowds whose boxes tell
 * nothing. */
#include "bench/index_peers.h"
#include "bench/require.h"
#include "overlap2d/geometry.h"
#include "overlap2d/index.h"
#include "overlap2d/model.h"
#include "tests/support/crowds.h"

#include <time.h>
#include <unistd.h>

enum {
    MOST = 1000000,
    RUNS = 5
};

static ov2_vec2 corners[3 * MOST];
static ov2_shape shapes[MOST];

/* Milliseconds. */
typedef struct timings {
    double ours, first, interiors, peer;
    size_t triangles, pairs;
} timings;

static double milliseconds_since(clock_t start) {
    return 1e3 * (double)(clock() - start) / CLOCKS_PER_SEC;
}

static void make_shapes(size_t count) {
    for (size_t i = 0; i < count; i++) {
        shapes[i] = ov2_triangle(corners[3 * i], corners[3 * i + 1], corners[3 * i + 2]);
    }
}

static void make_crowd(crowd_kind kind, size_t count) {
    for (size_t i = 0; i < 3 * count; i++) {
        corners[i] = crowd_corner(kind, count, i / 3, i % 3);
    }
    make_shapes(count);
}

/* Setting the index and finding the pairs. */
static double time_index(ov2_index *index, size_t count, ov2_meeting meeting, pair_digest *found) {
    const ov2_pair *pairs = NULL;
    size_t pair_count = 0;
    clock_t start = clock();
    require(ov2_index_set(index, shapes, count, NULL) == OV2_OK &&
                ov2_index_pairs(index, NULL, meeting, &pairs, &pair_count, NULL) == OV2_OK,
            "the index failed");
    double time = milliseconds_since(start);
    *found = (pair_digest){0};
    for (size_t i = 0; i < pair_count; i++) {
        digest_pair(found, pairs[i].a, pairs[i].b);
    }
    return time;
}

/* The two take turns, so that a busy spell of the machine slows both. */
static void race_on_corners(size_t count, int rounds, timings *total) {
    ov2_index *index;
    require(ov2_index_create(NULL, &index) == OV2_OK, "out of memory");
    pair_digest ours, theirs;
    total->first += time_index(index, count, OV2_ANY_POINT, &ours);
    cgal_load_triangles(corners, count);
    timings best = {.ours = INFINITY, .interiors = INFINITY, .peer = INFINITY};
    for (int round = 0; round < rounds; round++) {
        for (ptrdiff_t cutoff = 125; cutoff <= 16000; cutoff *= 2) {
            best.interiors = fmin(best.interiors, time_index(index, count, OV2_INTERIORS, &ours));
            best.ours = fmin(best.ours, time_index(index, count, OV2_ANY_POINT, &ours));
            clock_t start = clock();
            theirs = cgal_all_pairs(cutoff);
            best.peer = fmin(best.peer, milliseconds_since(start));
            require(ours.count == theirs.count && ours.sum == theirs.sum, "the pairs differ");
        }
    }
    ov2_index_free(index);
    total->ours += best.ours;
    total->interiors += best.interiors;
    total->peer += best.peer;
    total->triangles += count;
    total->pairs += ours.count;
}

static void print_race(const char *name, timings total) {
    printf("  %-14s %8zu %8zu %8.1f %8.1f %5.1fx %8.1f %9.1f\n", name, total.triangles, total.pairs,
           total.peer, total.ours, total.peer / total.ours, total.first, total.interiors);
}

static ov2_vec2 uv_of_corner(const ov2_mesh *mesh, size_t corner) {
    const ov2_vectors *all = &mesh->uv_sets[0].coordinates;
    const uint32_t *indices = mesh->uv_sets[0].indices ? mesh->uv_sets[0].indices : mesh->indices;
    require(indices && all->stride == 0 && !mesh->face_sizes, "a mesh is not packed triangles");
    size_t at = 2 * (size_t)indices[corner];
    const float *narrow = all->data;
    const double *wide = all->data;
    return all->type == OV2_FLOAT ? (ov2_vec2){narrow[at], narrow[at + 1]}
                                  : (ov2_vec2){wide[at], wide[at + 1]};
}

/* Each mesh has a layout of its own. CGAL takes no triangle without area, so those are left out. */
static void race_on_model(const char *name, const char *path) {
    ov2_model *loaded;
    ov2_model_error error;
    if (access(path, R_OK) != 0) {
        printf("  %-14s skipped: %s is absent\n", name, path);
        return;
    }
    require(ov2_model_read(path, NULL, &loaded, &error) == OV2_OK, error.message);
    const ov2_scene *scene = ov2_model_scene(loaded);
    timings total = {0};
    for (size_t m = 0; m < scene->mesh_count; m++) {
        const ov2_mesh *mesh = &scene->meshes[m];
        size_t count = 0;
        for (size_t face = 0; face < mesh->face_count && count < MOST; face++) {
            ov2_vec2 *at = corners + 3 * count;
            for (size_t c = 0; c < 3; c++) {
                at[c] = uv_of_corner(mesh, 3 * face + c);
            }
            int side = 0;
            ov2_orient(at[0], at[1], at[2], &side);
            count += side != 0;
        }
        make_shapes(count);
        race_on_corners(count, 3, &total);
    }
    ov2_model_free(loaded);
    print_race(name, total);
}

static void time_tangle(crowd_kind kind, size_t count) {
    ov2_index *index;
    require(ov2_index_create(NULL, &index) == OV2_OK, "out of memory");
    make_crowd(kind, count);
    double best = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        pair_digest found;
        best = fmin(best, time_index(index, count, OV2_INTERIORS, &found));
        require(found.count == 0, "a clean crowd overlaps itself");
    }
    ov2_index_free(index);
    printf("  %-14s %8zu %52.1f\n", crowd_name(kind), count, best);
}

int main(void) {
    printf("\nall pairs, ms, kernel %s\n  %-13s %9s %8s %8s %8s %6s %8s %9s\n", ov2_kernel_name(),
           "", "triangles", "pairs", "CGAL", "ours", "", "first", "interiors");
    timings total = {0};
    make_crowd(CROWD_SHEET, MOST);
    race_on_corners(MOST, 1, &total);
    print_race("sheet", total);
    race_on_model("FlightHelmet", SHARED_DIR "/models/flighthelmet/FlightHelmet.gltf");
    race_on_model("SheenCloth", SHARED_DIR "/models/sheencloth/SheenCloth.gltf");
    time_tangle(CROWD_FAN, MOST / 10);
    time_tangle(CROWD_SLIVERS, MOST / 10);
    return 0;
}
