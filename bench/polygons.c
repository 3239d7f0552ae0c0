/* A point in a prepared polygon, and polygon against polygon, beside GEOS, on one thread. */
#include "bench/race.h"
#include "overlap2d/geometry.h"
#include "tests/support/geos_peer.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    POINTS = 4096,
    MOST_OTHERS = 256
};

static rings outline;
static ov2_shape shape;
static ov2_polygon *other_polygons[MOST_OTHERS];
static ov2_vec2 points[POINTS];
static GEOSGeometry *their_shape, *their_points[POINTS], *their_others[MOST_OTHERS];
static const GEOSPreparedGeometry *prepared;
static uint8_t theirs[POINTS], ours[POINTS];
static size_t other_count;

static ov2_polygon *prepare(const rings *given) {
    ov2_polygon *polygon;
    ov2_error error;
    if (create_polygon(given, &polygon, &error) != OV2_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
    return polygon;
}

static void prepare_ours(const void *unused) {
    (void)unused;
    ov2_polygon_free(prepare(&outline));
}

/* GEOS builds an index at the first query that needs it, and for points at the second. */
static void prepare_theirs(const void *unused) {
    (void)unused;
    const GEOSPreparedGeometry *fresh = GEOSPrepare(their_shape);
    GEOSPreparedIntersects(fresh, their_points[0]);
    GEOSPreparedIntersects(fresh, their_points[0]);
    GEOSPreparedGeom_destroy(fresh);
}

static void validate_theirs(const void *unused) {
    (void)unused;
    GEOSisValid(their_shape);
}

static void locate_theirs(const void *unused) {
    (void)unused;
    for (size_t i = 0; i < POINTS; i++) {
        theirs[i] = (uint8_t)GEOSPreparedIntersects(prepared, their_points[i]);
    }
}

static void locate_singly(const void *unused) {
    (void)unused;
    for (size_t i = 0; i < POINTS; i++) {
        ov2_location location = OV2_OUTSIDE;
        ov2_locate(&shape, points[i], &location);
        ours[i] = (uint8_t)location;
    }
}

static void locate_batch(const void *unused) {
    (void)unused;
    ov2_batch batch = {OV2_POINT,  OV2_DOUBLE, POINTS,
                       &points->x, &points->y, .stride = sizeof *points};
    ov2_batch_locate(&shape, &batch, ours, NULL);
}

static void intersect_theirs(const void *unused) {
    (void)unused;
    for (size_t i = 0; i < other_count; i++) {
        theirs[i] = (uint8_t)GEOSPreparedIntersects(prepared, their_others[i]);
    }
}

static void intersect_ours(const void *shapes) {
    const ov2_shape *others = shapes;
    for (size_t i = 0; i < other_count; i++) {
        bool answer = false;
        ov2_intersects(&shape, &others[i], &answer);
        ours[i] = answer;
    }
}

static void report(const entrant *one, const entrant *peer, size_t count) {
    memset(ours, UINT8_MAX, count);
    one->work(one->setting);
    size_t hits = 0;
    for (size_t i = 0; i < count; i++) {
        if (ours[i] == UINT8_MAX || (ours[i] != 0) != theirs[i]) {
            fprintf(stderr, "%s disagrees with GEOS\n", one->name);
            exit(1);
        }
        hits += theirs[i];
    }
    printf("  %-18s %10.1f ns, GEOS %10.1f ns %6.1fx  (%zu%% meet)\n", one->name,
           one->seconds * 1e9 / (double)count, peer->seconds * 1e9 / (double)count,
           peer->seconds / one->seconds, 100 * hits / count);
}

static void compare(entrant peer, entrant first, entrant second, size_t count) {
    entrant all[] = {peer, first, second};
    race(all, 3);
    report(&all[1], all, count);
    report(&all[2], all, count);
}

/* Turned copies, placed so that the bounding boxes mostly overlap and about half the shapes do. */
static void compare_pairs(rng *random) {
    ov2_shape others[MOST_OTHERS], placed[MOST_OTHERS];
    other_count = outline.corner_count > 1000 ? MOST_OTHERS / 8 : MOST_OTHERS;
    for (size_t i = 0; i < other_count; i++) {
        double degrees = random_real(random, 0, 360), bearing = random_real(random, 0, 6.283);
        double distance = random_real(random, 1.2, 2), radians = degrees * 0.017453292519943295;
        double c = cos(radians), s = sin(radians);
        ov2_vec2 position = {distance * cos(bearing), distance * sin(bearing)};
        rings moved = copy_rings(&outline);
        for (ov2_vec2 *at = moved.corners; at < moved.corners + moved.corner_count; at++) {
            *at =
                (ov2_vec2){position.x + c * at->x - s * at->y, position.y + s * at->x + c * at->y};
        }
        other_polygons[i] = prepare(&moved);
        others[i] = ov2_polygon_at(other_polygons[i], (ov2_vec2){0, 0}, 0);
        placed[i] = ov2_polygon_at(shape.as.polygon.outline, position, degrees);
        their_others[i] = geos_of(&moved);
        free_rings(&moved);
    }
    compare((entrant){.work = intersect_theirs},
            (entrant){"polygon", intersect_ours, .setting = others},
            (entrant){"polygon, placed", intersect_ours, .setting = placed}, other_count);
    for (size_t i = 0; i < other_count; i++) {
        ov2_polygon_free(other_polygons[i]);
        GEOSGeom_destroy(their_others[i]);
    }
}

static void run_workload(const char *name, rings given, rng *random) {
    outline = given;
    ov2_polygon *polygon = prepare(&outline);
    shape = ov2_polygon_at(polygon, (ov2_vec2){0, 0}, 0);
    their_shape = geos_of(&outline);
    prepared = GEOSPrepare(their_shape);
    printf("%s, %zu corners\n", name, outline.corner_count);
    entrant preparing[] = {
        {.work = prepare_ours}, {.work = prepare_theirs}, {.work = validate_theirs}};
    race(preparing, 3);
    printf("  %-18s %10.1f us, GEOS %10.1f us and %.1f us to validate: %.2f times as long\n",
           "preparing", preparing[0].seconds * 1e6, preparing[1].seconds * 1e6,
           preparing[2].seconds * 1e6,
           preparing[0].seconds / (preparing[1].seconds + preparing[2].seconds));
    compare((entrant){.work = locate_theirs}, (entrant){"point, one call", .work = locate_singly},
            (entrant){"point, batch", .work = locate_batch}, POINTS);
    compare_pairs(random);
    fflush(stdout);
    GEOSPreparedGeom_destroy(prepared);
    GEOSGeom_destroy(their_shape);
    ov2_polygon_free(polygon);
    free_rings(&outline);
}

int main(void) {
    rng random = {8};
    initGEOS(NULL, NULL);
    /* The first is (0, 0), inside every shape, so that it makes GEOS build its index. */
    for (size_t i = 0; i < POINTS; i++) {
        points[i].x = i ? random_real(&random, -0.9, 0.9) : 0;
        points[i].y = i ? random_real(&random, -0.9, 0.9) : 0;
        their_points[i] = GEOSGeom_createPointFromXY(points[i].x, points[i].y);
    }
    const size_t sizes[] = {8, 100, 1000, 10000};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        run_workload("smooth blob", smooth_blob(sizes[i]), &random);
        run_workload("spiky star", spiky_star(&random, sizes[i]), &random);
    }
    for (size_t i = 0; i < POINTS; i++) {
        GEOSGeom_destroy(their_points[i]);
    }
    finishGEOS();
    return 0;
}
