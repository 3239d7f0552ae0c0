#include "shapes/triangulate.h"
#include "tests/support/oracle.h"
#include "tests/support/random.h"
#include "tests/support/unit.h"

enum {
    MOST = 400,
    SIDE = 7
};

static double doubled_area(ov2_vec2 a, ov2_vec2 b, ov2_vec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* Clipping ears keeps the sum of winding numbers. So if no triangle is turned over, they cover the
 * ring once and nothing else. The corners are whole numbers, which makes the sums exact. */
static void check_one_way(const ov2_vec2 *ring, size_t count) {
    uint32_t triangles[3 * MOST];
    assert_true(ov2_triangulate(&(ov2_allocator){0}, &(meter){0}, ring, count, triangles));
    double whole = 0, covered = 0;
    for (size_t i = 0; i + 2 < count; i++) {
        whole += doubled_area(ring[0], ring[i + 1], ring[i + 2]);
    }
    for (const uint32_t *at = triangles; at < triangles + 3 * (count - 2); at += 3) {
        double area = doubled_area(ring[at[0]], ring[at[1]], ring[at[2]]);
        assert_true(area * whole >= 0);
        covered += area;
    }
    assert_true(covered == whole);
}

static void check_ring(const ov2_vec2 *ring, size_t count) {
    for (size_t start = 0; start < 2 * count; start++) {
        ov2_vec2 turned[MOST];
        for (size_t i = 0; i < count; i++) {
            turned[start % 2 ? count - 1 - i : i] = ring[(start / 2 + i) % count];
        }
        check_one_way(turned, count);
    }
}

#define CHECK_RING(...) check_ring((ov2_vec2[]){__VA_ARGS__}, COUNT_OF(((ov2_vec2[]){__VA_ARGS__})))

TEST(awkward_rings_are_covered_once) {
    CHECK_RING({0, 0}, {4, 0}, {1, 1}, {0, 4});
    CHECK_RING({0, 0}, {1, 0}, {2, 0}, {2, 0}, {2, 2}, {1, 1}, {0, 2}, {0, 1});
    /* A spike outwards, a slit inwards, a keyhole, and two squares that meet at a corner. */
    CHECK_RING({0, 0}, {-3, -3}, {0, 0}, {4, 0}, {4, 4}, {0, 4});
    CHECK_RING({0, 0}, {2, 0}, {2, 3}, {2, 0}, {4, 0}, {4, 4}, {0, 4});
    CHECK_RING({0, 0}, {6, 0}, {6, 6}, {0, 6}, {0, 0}, {2, 2}, {2, 4}, {4, 4}, {4, 2}, {2, 2});
    CHECK_RING({0, 0}, {1, 0}, {1, 1}, {2, 1}, {2, 2}, {1, 2}, {1, 1}, {0, 1});
    CHECK_RING({0, 0}, {1, 1}, {3, 3}, {2, 2});
}

static bool edges_clash(const ov2_vec2 *ring, size_t count) {
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < i; k++) {
            ov2_shape a = ov2_segment(ring[i], ring[(i + 1) % count]),
                      b = ov2_segment(ring[k], ring[k + 1]);
            bool adjacent = k + 1 == i || (k == 0 && i + 1 == count);
            if (oracle_relate(&a, &b) > (adjacent ? OV2_TOUCHING : OV2_DISJOINT)) {
                return true;
            }
        }
    }
    return false;
}

TEST(simple_lattice_rings_are_covered_once) {
    rng random = {7};
    for (int round = 0; round < 40; round++) {
        ov2_vec2 ring[MOST] = {{0, 0}, {SIDE, 0}, {0, SIDE}}, grown[MOST];
        size_t count = 3;
        for (int attempt = 0; attempt < 80; attempt++) {
            size_t at = (size_t)random_int(&random, 0, (int)count);
            for (size_t i = 0; i < count; i++) {
                grown[i + (i >= at)] = ring[i];
            }
            grown[at].x = random_int(&random, 0, SIDE);
            grown[at].y = random_int(&random, 0, SIDE);
            if (!edges_clash(grown, count + 1)) {
                count++;
                for (size_t i = 0; i < count; i++) {
                    ring[i] = grown[i];
                }
                check_ring(ring, count);
            }
        }
        assert_true(count > 6);
    }
}

TEST(a_ring_that_crosses_itself_still_gets_its_triangles) {
    rng random = {8};
    for (size_t count = 4; count < MOST; count += 1 + count / 8) {
        ov2_vec2 ring[MOST];
        uint32_t triangles[3 * MOST];
        bool used[MOST] = {0};
        for (size_t i = 0; i < count; i++) {
            ring[i].x = random_int(&random, 0, SIDE);
            ring[i].y = random_int(&random, 0, SIDE);
        }
        assert_true(ov2_triangulate(&(ov2_allocator){0}, &(meter){0}, ring, count, triangles));
        for (size_t i = 0; i < 3 * (count - 2); i++) {
            assert_true(triangles[i] < count);
            used[triangles[i]] = true;
        }
        for (size_t i = 0; i < count; i++) {
            assert_true(used[i]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(awkward_rings_are_covered_once),
        cmocka_unit_test(simple_lattice_rings_are_covered_once),
        cmocka_unit_test(a_ring_that_crosses_itself_still_gets_its_triangles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
