/* Which rings make a polygon. */
#include "tests/shapes/checks.h"
#include "tests/shapes/draw.h"
#include "tests/shapes/lattice.h"
#include "tests/support/hooks.h"
#include "tests/support/polygon_oracle.h"
#include "tests/support/unit.h"

/* Returns whether the rings are accepted. */
static bool check_verdict(const rings *outline) {
    bool sound = oracle_is_polygon(outline);
    ov2_polygon *polygon;
    ov2_error error = {0};
    ov2_status status = create_polygon(outline, &polygon, &error);
    if (status != (sound ? OV2_OK : OV2_ERROR_SHAPE)) {
        print_rings(outline);
        fail_msg("the oracle %s these, but: %s", sound ? "accepts" : "refuses",
                 status == OV2_OK ? "accepted" : error.message);
    }
    assert_int_equal(polygon != NULL, sound);
    ov2_polygon_free(polygon);
    return sound;
}

/* A walk through sound polygons, which gets ever more tangled, and tries each step beside it. */
TEST(verdicts_on_the_lattice_match_the_oracle) {
    rng random = {20};
    int seen[2] = {0};
    for (int round = 0; round < rounds(100); round++) {
        int reach = 2 + round % 3;
        rings outline = grown_polygon(&random, reach, 0);
        for (int step = 0; step < 100; step++) {
            rings candidate = mutated(&random, &outline, reach);
            bool sound = check_verdict(&candidate);
            seen[sound]++;
            free_rings(sound ? &outline : &candidate);
            outline = sound ? candidate : outline;
        }
        free_rings(&outline);
    }
    assert_true(seen[false] > 1000 && seen[true] > 1000);
}

TEST(verdicts_on_hard_numbers_match_the_oracle) {
    rng random = {21};
    int seen[2] = {0};
    for (int round = 0; round < rounds(2700); round++) {
        setting scene = draw_setting(&random, (family)(round % FAMILY_COUNT));
        rings outline = draw_rings(&scene, NULL);
        seen[check_verdict(&outline)]++;
        free_rings(&outline);
    }
    assert_true(seen[false] > 200 && seen[true] > 200);
}

TEST(one_fault_in_a_large_polygon_is_found) {
    rng random = {22};
    int seen[2] = {0};
    for (int round = 0; round < rounds(120); round++) {
        rings outline = round % 2 ? sieve(&random, 6) : comb(&random, 25);
        for (size_t i = 0; i < outline.corner_count; i++) {
            outline.corners[i].x -= 12;
            outline.corners[i].y -= 12;
        }
        rings candidate = mutated(&random, &outline, 40);
        seen[check_verdict(&candidate)]++;
        free_rings(&candidate);
        free_rings(&outline);
    }
    assert_true(seen[false] > 10 && seen[true] > 10);
}

static void refuse_each_allocation(rings outline, ov2_status with_enough) {
    for (size_t fail_at = 1;; fail_at++) {
        ledger book = {.fail_at = fail_at};
        ov2_allocator allocator = counting_allocator(&book);
        ov2_polygon *polygon;
        ov2_error error;
        ov2_status status = ov2_polygon_create(outline.corners, outline.sizes, outline.count,
                                               &allocator, &polygon, &error);
        bool refused = book.requests >= fail_at;
        assert_int_equal(status, refused ? OV2_ERROR_MEMORY : with_enough);
        assert_true(status == OV2_OK || (!polygon && error.status == status));
        ov2_polygon_free(polygon);
        assert_int_equal(book.live_blocks, 0);
        if (!refused) {
            assert_true(fail_at > 1);
            break;
        }
    }
    free_rings(&outline);
}

TEST(running_out_of_memory_is_an_error_and_leaks_nothing) {
    rng random = {23};
    refuse_each_allocation(smooth_blob(5), OV2_OK);
    refuse_each_allocation(spiky_star(&random, 300), OV2_OK);
    refuse_each_allocation(sieve(&random, 8), OV2_OK);
    refuse_each_allocation(one_ring((ov2_vec2[]){{0, 0}, {1, 1}, {2, 2}}, 3), OV2_OK);
    rings crossed = smooth_blob(200);
    crossed.corners[0].x = -5;
    refuse_each_allocation(crossed, OV2_ERROR_SHAPE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(verdicts_on_the_lattice_match_the_oracle),
        cmocka_unit_test(verdicts_on_hard_numbers_match_the_oracle),
        cmocka_unit_test(one_fault_in_a_large_polygon_is_found),
        cmocka_unit_test(running_out_of_memory_is_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
