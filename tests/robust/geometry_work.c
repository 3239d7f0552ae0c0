#include "overlap2d/geometry.h"
#include "overlap2d/index.h"
#include "overlap2d/measures.h"
#include "tests/robust/workloads.h"

enum {
    PAIRS = 4 * KINDS * KINDS,
    TRIANGLES = 2000,
    MEASURED = 1000,
    INDEXED = 600
};

static void mix_measures(trial *run, const ov2_shape *a, const ov2_shape *b, ov2_vec2 direction) {
    ov2_distance apart;
    ov2_penetration deep;
    ov2_hit hit;
    MUST(run, ov2_distance_of(a, b, &apart));
    MUST(run, ov2_penetration_of(a, b, &deep));
    MUST(run, ov2_cast_ray(a, (ov2_vec2){-1, -1}, direction, &hit));
    MIX(run, apart.length, apart.on_a.x, apart.on_a.y, apart.on_b.x, apart.on_b.y);
    MIX(run, deep.depth, deep.move.x, deep.move.y, hit.distance, hit.normal.x, hit.normal.y);
    ov2_manifold met;
    ov2_impact impact;
    double area;
    MUST(run, ov2_manifold_of(a, b, &met));
    MUST(run, ov2_impact_of(a, direction, b, &impact));
    MUST(run, ov2_shared_area_of(a, b, &area));
    MIX(run, met.points[0].on_a.x, met.points[1].on_b.y, impact.fraction, impact.normal.x, area);
}

void relate_pairs(trial *run) {
    rng random = {1};
    ov2_polygon *comb = new_comb(run);
    for (int i = 0; i < PAIRS; i++) {
        ov2_shape a = any_shape(&random, 1, OV2_POINT + i % KINDS, comb);
        ov2_shape b = any_shape(&random, 2, OV2_POINT + i / KINDS % KINDS, comb);
        ov2_relation relation;
        MUST(run, ov2_relate(&a, &b, &relation));
        mix(run, relation);
        mix_measures(run, &a, &b, any_point(&random, 1));
        ov2_intersection common = {0};
        if (a.kind <= OV2_TRIANGLE && b.kind <= OV2_TRIANGLE) {
            MUST(run, ov2_intersection_of(&a, &b, &common));
        }
        for (size_t c = 0; c < common.count; c++) {
            MIX(run, common.area, common.corners[c].x, common.corners[c].y);
        }
    }
    ov2_polygon_free(comb);
}

void relate_batches(trial *run) {
    rng random = {2};
    static ov2_vec2 corners[3 * TRIANGLES + 3];
    for (size_t i = 0; i < sizeof corners / sizeof *corners; i++) {
        corners[i] = any_point(&random, 2);
    }
    ov2_batch a = {OV2_TRIANGLE, OV2_DOUBLE,  TRIANGLES,
                   &corners->x,  &corners->y, .stride = sizeof *corners};
    ov2_batch b = a;
    b.x = &corners[3].x;
    b.y = &corners[3].y;
    uint8_t relations[TRIANGLES];
    MUST(run, ov2_batch_relate(&a, &b, relations, NULL));
    for (size_t i = 0; i < TRIANGLES; i++) {
        mix(run, relations[i]);
    }
}

/* Convex shapes, which the pair kernels measure. The first half are boxes and circles. */
void measure_batches(trial *run) {
    static const ov2_shape_kind kinds[] = {OV2_BOX,      OV2_CIRCLE,  OV2_POLYGON,
                                           OV2_TRIANGLE, OV2_CAPSULE, OV2_ROUNDED_BOX};
    static const ov2_vec2 corners[] = {{0, -0.7}, {0.4, -0.7}, {0.9, 0.1}, {0.3, 0.8}, {-0.6, 0.2}};
    static ov2_shape shapes[2][MEASURED];
    static ov2_penetration ways[MEASURED];
    rng random = {4};
    ov2_polygon *pentagon;
    MUST(run, ov2_polygon_create(corners, (size_t[]){5}, 1, &run->allocator, &pentagon, NULL));
    for (int i = 0; i < 2 * MEASURED; i++) {
        ov2_shape_kind kind = kinds[random_int(&random, 0, i < MEASURED ? 1 : 5)];
        shapes[i % 2][i / 2] = any_shape(&random, 2, kind, pentagon);
    }
    MUST(run, ov2_batch_penetration(shapes[0], shapes[1], MEASURED, ways, NULL));
    for (size_t i = 0; i < MEASURED; i++) {
        ov2_distance apart;
        MUST(run, ov2_distance_of(&shapes[0][i], &shapes[1][i], &apart));
        MIX(run, apart.length, apart.on_a.x, apart.on_a.y, apart.on_b.x, apart.on_b.y);
        MIX(run, ways[i].depth, ways[i].direction.x, ways[i].direction.y, ways[i].move.x,
            ways[i].move.y);
    }
    ov2_polygon_free(pentagon);
}

static void mix_pairs(trial *run, ov2_index *index, const ov2_index *other) {
    const ov2_pair *pairs;
    size_t count;
    MUST(run, ov2_index_pairs(index, other, OV2_INTERIORS, &pairs, &count, NULL));
    require(count > 0, "some shapes meet");
    for (size_t i = 0; i < count; i++) {
        MIX(run, pairs[i].a, pairs[i].b);
    }
}

void search_index(trial *run) {
    rng random = {3};
    ov2_polygon *comb = new_comb(run);
    ov2_index *indexes[2];
    static ov2_shape shapes[INDEXED];
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < INDEXED; i++) {
            shapes[i] = any_shape(&random, 40, OV2_POINT + i % KINDS, comb);
        }
        MUST(run, ov2_index_create(&run->allocator, &indexes[side]));
        MUST(run, ov2_index_set(indexes[side], shapes, INDEXED, NULL));
    }
    mix_pairs(run, indexes[0], NULL);
    mix_pairs(run, indexes[0], indexes[1]);
    ov2_index_free(indexes[0]);
    ov2_index_free(indexes[1]);
    ov2_polygon_free(comb);
}
