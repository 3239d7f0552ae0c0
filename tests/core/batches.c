/* Every kernel that this CPU has, on every layout. */
#include "base/vector.h"
#include "shapes/kernel.h"
#include "tests/core/layouts.h"
#include "tests/support/inputs.h"
#include "tests/support/oracle.h"
#include "tests/support/unit.h"

#include <stdio.h>
#include <string.h>

static const kernel *kernel_at(size_t rank) {
#ifdef EMULATE_AVX512
    extern const kernel emulated_avx512;
    if (ov2_usable_kernel(1) && rank-- == 0) {
        return &emulated_avx512;
    }
#endif
    return ov2_usable_kernel(rank);
}

static storage rooms[2];
static ov2_shape firsts[PAIRS], seconds[PAIRS];
static uint8_t expected[PAIRS], answers[PAIRS + 1];

static void draw_pairs(family kind, ov2_number_type type, int first_corners, int second_corners) {
    rng random = {100u * kind + type};
    for (size_t i = 0; i < PAIRS; i++) {
        ov2_vec2 at[6];
        draw_points(&random, kind, type, at, 6);
        firsts[i] = shape_of_corners(at, first_corners);
        seconds[i] = shape_of_corners(i % 37 ? at + 3 : at, second_corners);
        expected[i] = (uint8_t)oracle_relate(&firsts[i], &seconds[i]);
    }
}

static void check_every_kernel(ov2_batch a, ov2_batch b) {
    for (size_t rank = 0; kernel_at(rank); rank++) {
        for (question asked = ASK_RELATION; asked <= ASK_INTERIORS_MEET; asked++) {
            memset(answers, 0x55, sizeof answers);
            assert_int_equal(ov2_batch_ask(kernel_at(rank), &a, &b, asked, answers, NULL), OV2_OK);
            for (size_t i = 0; i < PAIRS; i++) {
                int by_question[] = {expected[i], expected[i] != OV2_DISJOINT,
                                     expected[i] > OV2_TOUCHING};
                if (answers[i] != by_question[asked]) {
                    fail_msg("%s, question %d, pair %zu: %d", kernel_at(rank)->name, asked, i,
                             answers[i]);
                }
            }
            assert_int_equal(answers[PAIRS], 0x55);
        }
    }
}

static void check_single_pairs(void) {
    for (size_t rank = 0; kernel_at(rank); rank++) {
        for (size_t i = 0; i < 3 * PAIRS; i++) {
            question asked = (question)(i % 3);
            uint8_t answer = kernel_at(rank)->on_one_pair(firsts[i / 3].as.corners,
                                                          seconds[i / 3].as.corners, asked);
            assert_true((answer & UNDECIDED) || answer == answer_from(expected[i / 3], asked));
        }
    }
}

static triangle_run repeated(ov2_batch batch, size_t triangle) {
    size_t offset = 3 * triangle * batch.stride;
    return (triangle_run){(const char *)batch.x + offset, (const char *)batch.y + offset,
                          batch.stride, 0};
}

/* A rough pass gives way at the first hard pair. Here each pair fills a vector of its own. */
static void check_first_passes(ov2_number_type type) {
    ov2_batch a = store(&rooms[0], firsts, PAIRS, type, LAYOUT_PACKED);
    ov2_batch b = store(&rooms[1], seconds, PAIRS, type, LAYOUT_PACKED);
    for (size_t rank = 0; kernel_at(rank); rank++) {
        filter chosen =
            type == OV2_FLOAT ? kernel_at(rank)->on_floats : kernel_at(rank)->on_doubles;
        for (size_t i = 0; chosen.run && i < PAIRS; i++) {
            question asked = (question)(i % 3);
            triangle_run first = repeated(a, i), second = repeated(b, i);
            chosen.run(&first, &second, chosen.lanes, asked, answers);
            assert_true((answers[0] & UNDECIDED) || answers[0] == answer_from(expected[i], asked));
        }
    }
}

TEST(triangles_match_the_oracle) {
    for (size_t rank = 0; kernel_at(rank); rank++) {
        print_message("kernel %s%s\n", kernel_at(rank)->name,
                      kernel_at(rank) == ov2_usable_kernel(0) ? " (in use)" : "");
    }
    for (family kind = 0; kind < FAMILY_COUNT; kind++) {
        for (ov2_number_type type = OV2_DOUBLE; type <= OV2_FLOAT; type++) {
            draw_pairs(kind, type, 3, 3);
            for (layout form = 0; form < LAYOUT_COUNT; form++) {
                check_every_kernel(store(&rooms[0], firsts, PAIRS, type, form),
                                   store(&rooms[1], seconds, PAIRS, type, form));
            }
            check_single_pairs();
            check_first_passes(type);
            check_every_kernel(store(&rooms[0], firsts, PAIRS, type, LAYOUT_XZ),
                               store(&rooms[1], seconds, PAIRS, OV2_DOUBLE, LAYOUT_PACKED));
        }
    }
}

TEST(points_and_segments_match_the_oracle) {
    for (int kinds = 0; kinds < 8; kinds++) {
        draw_pairs(FAMILY_LATTICE, OV2_FLOAT, 1 + kinds / 3, 1 + kinds % 3);
        check_every_kernel(store(&rooms[0], firsts, PAIRS, OV2_FLOAT, LAYOUT_XZ),
                           store(&rooms[1], seconds, PAIRS, OV2_DOUBLE, LAYOUT_INDEXED));
    }
}

TEST(one_shape_meets_a_whole_batch) {
    draw_pairs(FAMILY_LATTICE, OV2_FLOAT, 3, 3);
    ov2_shape one = ov2_triangle((ov2_vec2){-2, -2}, (ov2_vec2){2, -1}, (ov2_vec2){0, 2});
    for (int swapped = 0; swapped < 2; swapped++) {
        for (size_t i = 0; i < PAIRS; i++) {
            expected[i] = (uint8_t)(swapped ? oracle_relate(&firsts[i], &one)
                                            : oracle_relate(&one, &firsts[i]));
        }
        for (layout form = 0; form < LAYOUT_COUNT; form++) {
            ov2_batch single = store(&rooms[0], &one, 1, OV2_FLOAT, form);
            ov2_batch many = store(&rooms[1], firsts, PAIRS, OV2_FLOAT, form);
            check_every_kernel(swapped ? many : single, swapped ? single : many);
        }
    }
}

/* B is A turned half round about a corner, and in every other pair drawn off: by a last bit, or so
 * far that only an x or a y is shared. */
TEST(only_an_equal_corner_is_shared) {
    static const ov2_vec2 wedge[3] = {{0, 0}, {2, 1}, {1, 2}};
    for (ov2_number_type type = OV2_DOUBLE; type <= OV2_FLOAT; type++) {
        double last_bit = type == OV2_FLOAT ? 0x1p-21 : 0x1p-50;
        const ov2_vec2 gaps[] = {{0, 0}, {last_bit, 0}, {0, last_bit}, {-2, 8}, {8, -1}};
        for (size_t gap = 0; gap < COUNT_OF(gaps); gap++) {
            for (size_t i = 0; i < PAIRS; i++) {
                ov2_vec2 a[3], b[3], hub = {5, 5}, off = gaps[i % 2 ? gap : 0];
                for (size_t c = 0; c < 3; c++) {
                    a[(c + i / 2) % 3] = plus(hub, wedge[c]);
                    b[(c + i / 6) % 3] = minus(minus(hub, off), wedge[c]);
                }
                firsts[i] = shape_of_corners(a, 3);
                seconds[i] = shape_of_corners(b, 3);
                expected[i] = i % 2 && gap > 0 ? OV2_DISJOINT : OV2_TOUCHING;
            }
            check_every_kernel(store(&rooms[0], firsts, PAIRS, type, LAYOUT_PACKED),
                               store(&rooms[1], seconds, PAIRS, type, LAYOUT_PACKED));
        }
    }
}

/* The answers would be right even if a filter decided nothing. */
TEST(filters_decide_random_pairs_and_shared_edges) {
    static ov2_vec2 corners[2][3 * 64];
    rng random = {6};
    for (size_t i = 0; i < 64; i++) {
        draw_points(&random, FAMILY_RANDOM, OV2_DOUBLE, corners[0] + 3 * i, 3);
        draw_points(&random, FAMILY_RANDOM, OV2_DOUBLE, corners[1] + 3 * i, 3);
        memcpy(corners[1] + 3 * i, corners[0] + 3 * i, i % 4 * sizeof(ov2_vec2));
    }
    triangle_run a = packed_run(corners[0]), b = packed_run(corners[1]);
    for (size_t rank = 0; kernel_at(rank); rank++) {
        assert_false(kernel_at(rank)->on_doubles.run(&a, &b, 64, ASK_RELATION, answers));
    }
}

TEST(a_number_that_is_not_finite_is_named_in_any_lane) {
    const double bad_numbers[] = {NAN, INFINITY, -INFINITY};
    for (ov2_number_type type = OV2_DOUBLE; type <= OV2_FLOAT; type++) {
        draw_pairs(FAMILY_RANDOM, type, 3, 3);
        for (size_t i = 0; i < 16 * 6; i++) {
            ov2_shape *victim = &seconds[i / 6], saved = *victim;
            ov2_vec2 *corner = &victim->as.corners[i % 3];
            *(i % 2 ? &corner->x : &corner->y) = bad_numbers[i % 5 % 3];
            ov2_batch a = store(&rooms[0], firsts, 32, type, LAYOUT_PACKED);
            ov2_batch b = store(&rooms[1], seconds, 32, type, LAYOUT_PACKED);
            *victim = saved;
            char message[80];
            snprintf(message, sizeof message, "batch B, shape %zu: a coordinate is NaN or infinite",
                     i / 6);
            for (size_t rank = 0; kernel_at(rank); rank++) {
                ov2_error error;
                assert_int_equal(
                    ov2_batch_ask(kernel_at(rank), &a, &b, (question)(i % 3), answers, &error),
                    OV2_ERROR_NOT_FINITE);
                assert_string_equal(error.message, message);
            }
        }
    }
}

TEST(public_calls_answer_and_check_their_arguments) {
    const float corners[] = {0, 0, 4, 0, 0, 4}, points[] = {1, 1, 2, 2, 3, 3};
    ov2_batch triangle = {OV2_TRIANGLE, OV2_FLOAT, 1, corners, corners + 1, .stride = 8};
    ov2_batch three = {OV2_POINT, OV2_FLOAT, 3, points, points + 1, .stride = 8}, other = three;
    ov2_error error;
    assert_int_equal(ov2_batch_relate(&triangle, &three, answers, &error), OV2_OK);
    assert_memory_equal(answers, ((uint8_t[]){OV2_CONTAINS, OV2_TOUCHING, OV2_DISJOINT}), 3);
    assert_int_equal(ov2_batch_intersects(&triangle, &three, answers, &error), OV2_OK);
    assert_memory_equal(answers, "\1\1\0", 3);
    assert_int_equal(ov2_batch_interiors_meet(&triangle, &three, answers, &error), OV2_OK);
    assert_memory_equal(answers, "\1\0\0", 3);

    other.count = 2;
    assert_int_equal(ov2_batch_relate(&three, &other, answers, &error), OV2_ERROR_ARGUMENT);
    assert_string_equal(error.message, "batch A has 3 shapes but batch B has 2");
    other.indices = (uint32_t[]){0, 3};
    other.vertex_count = 3;
    assert_int_equal(ov2_batch_relate(&other, &triangle, answers, &error), OV2_ERROR_ARGUMENT);
    assert_string_equal(error.message,
                        "batch A, shape 1: index 3 is not below the vertex count, 3");
    other.count = 0;
    assert_int_equal(ov2_batch_relate(&other, &triangle, NULL, &error), OV2_OK);
    three.stride = 2;
    assert_int_equal(ov2_batch_relate(&three, &triangle, answers, NULL), OV2_ERROR_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(triangles_match_the_oracle),
        cmocka_unit_test(points_and_segments_match_the_oracle),
        cmocka_unit_test(one_shape_meets_a_whole_batch),
        cmocka_unit_test(only_an_equal_corner_is_shared),
        cmocka_unit_test(filters_decide_random_pairs_and_shared_edges),
        cmocka_unit_test(a_number_that_is_not_finite_is_named_in_any_lane),
        cmocka_unit_test(public_calls_answer_and_check_their_arguments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
