/* The z-fight counts against the rule itself, tried on every pair and clipped in 3D. */
#include "tests/audit/stage.h"
#include "tests/support/crowds.h"

#include <string.h>

typedef struct point {
    double x, y, z;
} point;

typedef struct polygon {
    point at[12];
    int count;
} polygon;

static point along(point a, point b, double factor) {
    return (point){a.x + factor * b.x, a.y + factor * b.y, a.z + factor * b.z};
}

static double dot(point a, point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static point cross(point a, point b) {
    return (point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static point edge(const polygon *shape, int i) {
    return along(shape->at[(i + 1) % shape->count], shape->at[i], -1);
}

static point area_vector(const polygon *shape) {
    point sum = {0, 0, 0};
    for (int i = 1; i + 1 < shape->count; i++) {
        sum = along(sum, cross(along(shape->at[i], shape->at[0], -1), edge(shape, i)), 0.5);
    }
    return sum;
}

static point unit(point a) {
    return along((point){0, 0, 0}, a, 1 / sqrt(dot(a, a)));
}

static polygon keep_below(polygon shape, point normal, double limit) {
    polygon kept = {.count = 0};
    for (int i = 0; i < shape.count; i++) {
        double here = limit - dot(shape.at[i], normal);
        double next = limit - dot(shape.at[(i + 1) % shape.count], normal);
        if (here >= 0) {
            kept.at[kept.count++] = shape.at[i];
        }
        if (here * next < 0) {
            kept.at[kept.count++] = along(shape.at[i], edge(&shape, i), here / (here - next));
        }
    }
    return kept;
}

static double least_width(const polygon *shape, point normal) {
    double least = INFINITY;
    for (int i = 0; i < shape->count; i++) {
        point across = unit(cross(normal, edge(shape, i)));
        double low = INFINITY, high = -INFINITY;
        for (int k = 0; k < shape->count; k++) {
            low = fmin(low, dot(across, shape->at[k]));
            high = fmax(high, dot(across, shape->at[k]));
        }
        least = high >= low ? fmin(least, high - low) : least;
    }
    return isfinite(least) ? least : 0;
}

static bool contests(const polygon *larger, const polygon *smaller, point normal) {
    double level = dot(larger->at[0], normal), gap = stage.options.gap;
    polygon part = keep_below(*smaller, normal, level + gap);
    part = keep_below(part, along(normal, normal, -2), gap - level);
    for (int i = 0; i < 3; i++) {
        point outwards = cross(edge(larger, i), normal);
        part = keep_below(part, outwards, dot(outwards, larger->at[i]));
    }
    return part.count > 2 &&
           (least_width(&part, normal) > stage.options.min_width ||
            fabs(dot(area_vector(&part), normal)) >= 0.5 * fabs(dot(area_vector(smaller), normal)));
}

enum {
    MOST = 900
};

static polygon triangles[MOST];

static void count_by_rule(size_t count, size_t totals[2]) {
    static bool marked[MOST][2];
    static point areas[MOST], normals[MOST];
    memset(marked, 0, sizeof marked);
    double min_cosine = cos(stage.options.max_angle * acos(-1) / 180);
    for (size_t a = 0; a < count; a++) {
        normals[a] = unit(areas[a] = area_vector(&triangles[a]));
        for (size_t b = 0; b < a; b++) {
            double cosine = dot(normals[a], normals[b]);
            size_t larger = dot(areas[a], areas[a]) > dot(areas[b], areas[b]) ? a : b;
            if (fabs(cosine) >= min_cosine && !(marked[a][cosine < 0] && marked[b][cosine < 0]) &&
                contests(&triangles[larger], &triangles[a + b - larger], normals[larger])) {
                marked[a][cosine < 0] = marked[b][cosine < 0] = true;
            }
        }
    }
    for (size_t i = 0; i < 2 * count; i++) {
        totals[i % 2] += marked[i / 2][i % 2];
    }
}

static point random_direction(rng *random) {
    point direction;
    direction.x = random_real(random, -1, 1);
    direction.y = random_real(random, -1, 1);
    direction.z = random_real(random, -1, 1);
    return unit(direction);
}

/* On the plane through the origin, each corner off it by up to the roughness. */
static void add_crowd(rng *random, crowd_kind kind, size_t count, point normal, double scale,
                      double roughness) {
    point across = unit(cross(normal, random_direction(random))), up = cross(normal, across);
    for (size_t i = 0; i < count; i++) {
        polygon *triangle = &triangles[stage.face_count];
        double lift = roughness * random_real(random, -30, 30) * (kind > CROWD_SLIVERS);
        corner corners[3];
        for (size_t c = 0; c < 3; c++) {
            ov2_vec2 flat = crowd_corner(kind, count, i, c);
            point at = along(along((point){0, 0, 0}, across, scale * (flat.x - 0.4)), up,
                             scale * (flat.y - 0.4));
            at = triangle->at[c] = along(at, normal, lift + roughness * random_real(random, -1, 1));
            corners[c] = (corner){at.x, at.y, at.z, 0, 0};
        }
        triangle->count = 3;
        add_face(corners, 3);
    }
}

TEST(crowds_on_tilted_planes_match_the_rule) {
    rng random = {11};
    size_t totals[2] = {0}, found[2] = {0}, faces = 0;
    for (int round = 0; round < 72; round++) {
        clear_stage(OV2_CHECK_ZFIGHT);
        stage.options.gap = pow(10, random_real(&random, -4, -2.5));
        stage.options.min_width = pow(10, random_real(&random, -3.5, -1));
        stage.options.max_angle = round % 5 ? 1 : 25;
        /* Counts do not need the findings, which take most of the time. */
        stage.options.ignored = round % 23 ? UINT32_MAX >> 21 : 0;
        /* Normals midway between axes are the ones that sorting by axis could lose. */
        point normal =
            round % 2 ? unit((point){1, -1, round % 4 - 1 ? 1 : 0}) : random_direction(&random);
        double roughness = round % 7 ? stage.options.gap * random_real(&random, 0, 1) : 0;
        add_crowd(&random, (crowd_kind)(round % 6), 600, normal, 1, roughness);
        double tilt = stage.options.max_angle / 60 * random_real(&random, 0, 1);
        normal =
            unit(along(along(normal, normal, round % 3 ? 0 : -2), random_direction(&random), tilt));
        size_t others = (size_t)random_int(&random, 3, MOST - 600);
        add_crowd(&random, (crowd_kind)(round / 6 % 6), others, normal,
                  random_real(&random, 0.05, 1), roughness);

        count_by_rule(stage.face_count, totals);
        const ov2_summary *summary = audit_stage();
        assert_int_equal(found[0] += summary->zfight_faces, totals[0]);
        assert_int_equal(found[1] += summary->back_to_back_faces, totals[1]);
        faces += stage.face_count;
    }
    assert_in_range(totals[0], faces / 10, faces * 9 / 10);
    assert_in_range(totals[1], faces / 20, faces * 9 / 10);
}

/* A fan about a point near the middle of its rim, or near the rim itself, on a tilted plane. */
static void add_fan(rng *random, size_t count, bool reversed) {
    point across = unit((point){1, 2, 0}), up = unit((point){-2, 1, 1});
    double x = random_real(random, -0.3, 0.3), hub = random_real(random, 0, 0.99);
    double start = random_real(random, 0, 7), radius = random_real(random, 0.6, 1);
    for (size_t i = 0; i < count; i++) {
        polygon *triangle = &triangles[stage.face_count];
        corner corners[3];
        for (size_t c = 0; c < 3; c++) {
            double angle = start + 6.28 * (double)(i + ((c == 1) == reversed)) / (double)count;
            double out = c ? radius : hub * radius;
            angle = c ? angle : start;
            point at = triangle->at[c] =
                along(along((point){0, 0, 0}, across, x + out * cos(angle)), up, out * sin(angle));
            corners[c] = (corner){at.x, at.y, at.z, 0, 0};
        }
        triangle->count = 3;
        add_face(corners, 3);
    }
}

/* They make a heap in which few pairs contest, so the search for those must miss none. */
TEST(slivers_about_as_wide_as_the_least_width_match_the_rule) {
    rng random = {3};
    size_t totals[2] = {0}, found[2] = {0}, faces = 0;
    for (int round = 0; round < 12; round++) {
        clear_stage(OV2_CHECK_ZFIGHT);
        stage.options.gap = 0.0001;
        stage.options.min_width = random_real(&random, 0.004, 0.016);
        add_fan(&random, MOST / 2, false);
        add_fan(&random, (size_t)random_int(&random, MOST / 4, MOST / 2), round % 2);
        count_by_rule(stage.face_count, totals);
        const ov2_summary *summary = audit_stage();
        assert_int_equal(found[0] += summary->zfight_faces, totals[0]);
        assert_int_equal(found[1] += summary->back_to_back_faces, totals[1]);
        faces += stage.face_count;
    }
    assert_in_range(totals[0] + totals[1], faces / 10, faces * 9 / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(crowds_on_tilted_planes_match_the_rule),
        cmocka_unit_test(slivers_about_as_wide_as_the_least_width_match_the_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
