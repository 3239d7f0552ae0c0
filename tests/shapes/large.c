/* Polygons of hundreds and thousands of corners, for which the library builds an index. */
#include "tests/shapes/checks.h"
#include "tests/shapes/draw.h"
#include "tests/shapes/lattice.h"
#include "tests/support/polygon_oracle.h"
#include "tests/support/unit.h"

#include <float.h>

static const ov2_vec2 origin = {0, 0};

static void scale_rings(rings *outline, double x, double y, double shift) {
    for (size_t i = 0; i < outline->corner_count; i++) {
        ov2_vec2 *at = &outline->corners[i];
        *at = (ov2_vec2){shift + x * at->x, shift + y * at->y};
    }
}

enum {
    LARGE_SORTS = 14
};

/* Every change of scale is exact or slight, so the rings stay sound. */
static figure draw_large(rng *random, int sort) {
    rings outline = sort % 2 == 0   ? (sort % 4 ? comb(random, random_int(random, 20, 150))
                                                : sieve(random, random_int(random, 4, 14)))
                    : sort % 4 == 1 ? spiky_star(random, (size_t)random_int(random, 50, 1200))
                                    : smooth_blob((size_t)random_int(random, 50, 3000));
    const struct {
        double x, y, shift;
        ov2_vec2 position;
        double degrees;
    } forms[LARGE_SORTS] = {
        {1, 1, 0, {0, 0}, 0},
        {1, 1, 0, {0, 0}, 0},
        {-1, 1, 0, {0, 0}, 0},
        {1, -1, 0, {0, 0}, 0},
        {1, 1, 0x1.8p52, {0, 0}, 0},
        {1, 1, 0, {0.1, -7}, random_real(random, 0, 360)},
        {DBL_TRUE_MIN, DBL_TRUE_MIN, 0, {0, 0}, 0},
        {DBL_MAX, DBL_MAX, 0, {0, 0}, 0},
        {1, 1, 0, {0x1p52, 3}, 90 * random_int(random, 0, 3)},
        {0x1p-600, 0x1p400, 0, {0, 0}, 0},
        {0.1, 0.1, 0, {1e6, 0.3}, random_real(random, 0, 360)},
        {1, 1, 0, {1e9, -1e9}, 0},
        {0x1p1017, 0x1p1017, -0x1p1022, {0, 0}, 0},
        {0x1p-1040, 0x1p-1040, 0, {0, 0}, 30},
    };
    scale_rings(&outline, forms[sort].x, forms[sort].y, forms[sort].shift);
    figure made = polygon_figure(&outline, forms[sort].position, forms[sort].degrees);
    free_rings(&outline);
    return made;
}

/* Shares of 1/64 fall where an index is likely to cut. */
static double draw_between(rng *random, double low, double high) {
    double share =
        random_int(random, 0, 1) ? random_real(random, 0, 1) : random_int(random, 0, 64) / 64.0;
    return (1 - share) * low + share * high;
}

TEST(points_on_and_beside_edges_are_located) {
    rng random = {1000};
    int seen[3] = {0};
    for (int round = 0; round < rounds(LARGE_SORTS); round++) {
        figure shape = draw_large(&random, round % LARGE_SORTS);
        ov2_vec2 points[201], low, high;
        bounds_of_rings(&shape.outline, &low, &high);
        for (size_t i = 0; i < COUNT_OF(points); i++) {
            setting scene = {.random = &random, .nudges = i % 2};
            points[i] = draw_boundary_point(&scene, &shape);
            points[i].x = i % 3 ? points[i].x : draw_between(&random, low.x, high.x);
            points[i].y = i % 4 ? points[i].y : draw_between(&random, low.y, high.y);
        }
        check_locations(&shape, points, COUNT_OF(points), seen);
        ov2_polygon_free(shape.polygon);
        assert_int_equal(ov2_polygon_create_compact(shape.given.corners, shape.given.sizes,
                                                    shape.given.count, NULL, &shape.polygon, NULL),
                         OV2_OK);
        shape.shape.as.polygon.outline = shape.polygon;
        check_locations(&shape, points, COUNT_OF(points), (int[3]){0});
        free_figure(&shape);
    }
    assert_true(seen[OV2_OUTSIDE] > 300 && seen[OV2_ON_BOUNDARY] > 300 && seen[OV2_INSIDE] > 300);
}

/* A small shape on or near a few neighbouring edges. */
static figure draw_probe(rng *random, const figure *large, ov2_shape_kind kind) {
    size_t first = (size_t)random_int(random, 0, (int)large->outline.corner_count - 4);
    figure part = {.outline = {large->outline.corners + first, (size_t[]){4}, 4, 1}};
    setting scene = {.random = random, .nudges = random_int(random, 0, 1)};
    ov2_vec2 at[3];
    for (int i = 0; i < 3; i++) {
        at[i] = draw_boundary_point(&scene, &part);
    }
    if (kind <= OV2_TRIANGLE) {
        return figure_of(shape_of_corners(at, (int)kind));
    }
    if (kind == OV2_POLYGON) {
        return polygon_figure(&(rings){at, (size_t[]){3}, 3, 1}, origin, 0);
    }
    ov2_vec2 center = {at[0].x / 2 + at[1].x / 2, at[0].y / 2 + at[1].y / 2};
    int halvings = random_int(random, 0, 1) ? 0 : random_int(random, 1, 8);
    double x = ldexp(fabs(at[0].x - center.x), -halvings), y = fabs(at[2].y - center.y) / 4;
    return figure_of(kind == OV2_BOX      ? ov2_box(center, x, y, 15 * halvings)
                     : kind == OV2_CIRCLE ? ov2_circle(center, x)
                                          : ov2_ellipse(center, x, y, 15 * halvings));
}

TEST(small_shapes_at_the_boundary_match_the_oracle) {
    rng random = {1001};
    int seen[OV2_EQUAL + 1] = {0};
    for (int round = 0; round < rounds(LARGE_SORTS); round++) {
        figure shape = draw_large(&random, round % LARGE_SORTS);
        for (int i = 0; i < 36; i++) {
            figure probe = draw_probe(&random, &shape, (ov2_shape_kind)(OV2_SEGMENT + i % 6));
            if (!probe.overflows) {
                seen[check_against_oracle(&shape, &probe)]++;
            }
            free_figure(&probe);
        }
        free_figure(&shape);
    }
    for (int relation = 0; relation <= OV2_CONTAINS; relation++) {
        assert_true(seen[relation] > 10);
    }
}

static rings frame_around(const rings *hole) {
    rings frame = one_ring((ov2_vec2[]){{-2, -2}, {2, -2}, {2, 2}, {-2, 2}}, 4);
    add_ring(&frame, hole->corners, hole->corner_count);
    return frame;
}

/* Both are placed alike, so shared corners stay shared. */
static void check_placed(const rings *a, const rings *b, double degrees, ov2_relation expected) {
    ov2_vec2 position = {degrees / 7, degrees};
    figure first = polygon_figure(a, position, degrees);
    figure second = polygon_figure(b, position, degrees);
    check_relation(&first, &second, expected);
    free_figure(&first);
    free_figure(&second);
}

/* Too large for the oracle, but moving a corner along its ray has a known effect, so long as it
 * leaves the nearly radial edges by more than the rounding of a placed corner. */
TEST(one_corner_among_thousands_decides) {
    rng random = {1002};
    for (int round = 0; round < rounds(4); round++) {
        size_t count = (size_t)random_int(&random, 1000, round % 2 ? 1500 : 4000);
        rings shape = round % 2 ? spiky_star(&random, count) : smooth_blob(count);
        rings frame = frame_around(&shape), other = copy_rings(&shape);
        double degrees = round % 4 < 2 ? 0 : random_real(&random, 0, 360);
        size_t in = (size_t)random_int(&random, 0, (int)count - 1), out = (in + count / 3) % count;
        rings dent = {other.corners + in, .corner_count = 1};
        rings bump = {other.corners + out, .corner_count = 1};
        check_placed(&shape, &other, degrees, OV2_EQUAL);
        check_placed(&frame, &other, degrees, OV2_TOUCHING);
        scale_rings(&dent, 1 - 1e-9, 1 - 1e-9, 0);
        check_placed(&shape, &other, degrees, OV2_CONTAINS);
        scale_rings(&bump, 1 + 1e-9, 1 + 1e-9, 0);
        check_placed(&shape, &other, degrees, OV2_OVERLAPPING);
        scale_rings(&other, 1 - 1e-7, 1 - 1e-7, 0);
        check_placed(&frame, &other, degrees, OV2_DISJOINT);
        other.corners[out] = shape.corners[out];
        check_placed(&frame, &other, degrees, OV2_TOUCHING);
        scale_rings(&bump, 1 + 1e-9, 1 + 1e-9, 0);
        check_placed(&frame, &other, degrees, OV2_OVERLAPPING);
        free_rings(&shape);
        free_rings(&frame);
        free_rings(&other);
    }
}

TEST(one_hole_among_hundreds_decides) {
    rng random = {1003};
    for (int round = 0; round < rounds(4); round++) {
        rings all = sieve(&random, 12), fewer = {0};
        size_t missing = (size_t)random_int(&random, 1, (int)all.count - 1);
        for (size_t ring = 0; ring < all.count; ring++) {
            if (ring != missing) {
                add_ring(&fewer, all.corners + 4 * ring, 4);
            }
        }
        rings plug = one_ring(all.corners + 4 * missing, 4);
        check_placed(&all, &all, 0, OV2_EQUAL);
        check_placed(&fewer, &all, 0, OV2_CONTAINS);
        check_placed(&all, &plug, 0, OV2_TOUCHING);
        check_placed(&fewer, &plug, 0, OV2_CONTAINS);
        free_rings(&all);
        free_rings(&fewer);
        free_rings(&plug);
    }
}

TEST(large_pairs_match_the_oracle) {
    rng random = {1004};
    int seen[OV2_EQUAL + 1] = {0};
    for (int round = 0; round < rounds(40); round++) {
        rings outline = round % 2 ? comb(&random, 20) : spiky_star(&random, 80);
        /* Combs turned to face each other, in step or out of it, and stars that graze. */
        ov2_vec2 position = lattice_point(&random, 2);
        position.x = round % 2 ? position.x + 40 : position.x / 16 + 1.7;
        position.y = round % 2 ? random_int(&random, 38, 80) : position.y / 8;
        figure a = polygon_figure(&outline, origin, 0);
        figure b =
            polygon_figure(&outline, position, round % 2 ? 180 : random_real(&random, 0, 360));
        seen[check_against_oracle(&a, &b)]++;
        free_figure(&a);
        free_figure(&b);
        free_rings(&outline);
    }
    assert_true(seen[OV2_DISJOINT] > 2 && seen[OV2_TOUCHING] > 2 && seen[OV2_OVERLAPPING] > 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_on_and_beside_edges_are_located),
        cmocka_unit_test(small_shapes_at_the_boundary_match_the_oracle),
        cmocka_unit_test(one_corner_among_thousands_decides),
        cmocka_unit_test(one_hole_among_hundreds_decides),
        cmocka_unit_test(large_pairs_match_the_oracle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
