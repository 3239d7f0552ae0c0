/* The public index's answers, against asking about every pair. */
#include "base/vector.h"
#include "overlap2d/index.h"
#include "tests/support/crowds.h"
#include "tests/support/inputs.h"
#include "tests/support/unit.h"

enum {
    MOST = 500,
    MANY = 6000
};

static ov2_shape shapes[MANY];
static bool expected[MOST][MOST];

static ov2_index *index_of(size_t first, size_t count) {
    ov2_index *index;
    assert_int_equal(ov2_index_create(NULL, &index), OV2_OK);
    assert_int_equal(ov2_index_set(index, shapes + first, count, NULL), OV2_OK);
    return index;
}

static void ask_every_pair(size_t count, ov2_meeting meeting) {
    for (size_t a = 0; a < count; a++) {
        for (size_t b = a; b < count; b++) {
            ov2_status status = (meeting == OV2_INTERIORS ? ov2_interiors_meet : ov2_intersects)(
                &shapes[a], &shapes[b], &expected[a][b]);
            assert_int_equal(status, OV2_OK);
            expected[b][a] = expected[a][b];
        }
    }
}

typedef struct range {
    size_t first, count;
} range;

/* With no shapes in `b`, the pairs within `a`. */
static void check_pairs(range a, range b, ov2_meeting meeting) {
    static bool given[MOST][MOST];
    memset(given, 0, sizeof given);
    ov2_index *index = index_of(a.first, a.count);
    ov2_index *other = b.count ? index_of(b.first, b.count) : NULL;
    const ov2_pair *pairs;
    size_t count, wanted = 0, missed = 0;
    assert_int_equal(ov2_index_pairs(index, other, meeting, &pairs, &count, NULL), OV2_OK);
    for (size_t i = 0; i < count; i++) {
        given[pairs[i].a][pairs[i].b] = true;
    }
    b = other ? b : a;
    for (size_t i = 0; i < a.count; i++) {
        for (size_t k = other ? 0 : i + 1; k < b.count; k++) {
            wanted += expected[a.first + i][b.first + k];
            missed += expected[a.first + i][b.first + k] && !given[i][k];
        }
    }
    assert_int_equal(missed, 0);
    assert_int_equal(count, wanted);
    ov2_index_free(index);
    ov2_index_free(other);
}

static void check_queries(size_t total, ov2_meeting meeting) {
    ov2_index *index = index_of(0, total);
    for (size_t i = 0; i < total; i += 11) {
        uint32_t found[MOST];
        bool given[MOST] = {0};
        size_t count, wanted = 0;
        assert_int_equal(ov2_index_query(index, &shapes[i], meeting, found, MOST, &count, NULL),
                         OV2_OK);
        for (size_t k = 0; k < count; k++) {
            given[found[k]] = true;
        }
        for (size_t k = 0; k < total; k++) {
            wanted += expected[i][k];
        }
        assert_memory_equal(given, expected[i], total);
        assert_int_equal(count, wanted);
    }
    ov2_index_free(index);
}

static void check_everything(size_t count) {
    range less = {0, count * 2 / 5}, more = {less.count, count - less.count};
    for (ov2_meeting meeting = OV2_ANY_POINT; meeting <= OV2_INTERIORS; meeting++) {
        ask_every_pair(count, meeting);
        check_pairs((range){0, count}, (range){0}, meeting);
        check_pairs(less, more, meeting);
        check_pairs(more, less, meeting);
        check_queries(count, meeting);
    }
}

static ov2_shape crowd_triangle(crowd_kind kind, size_t count, size_t i) {
    return ov2_triangle(crowd_corner(kind, count, i, 0), crowd_corner(kind, count, i, 1),
                        crowd_corner(kind, count, i, 2));
}

TEST(points_segments_and_triangles_of_hard_numbers) {
    rng random = {1};
    for (family kind = 0; kind < FAMILY_COUNT; kind++) {
        for (size_t i = 0; i < 36; i += 2) {
            ov2_vec2 corners[6];
            draw_points(&random, kind, OV2_DOUBLE, corners, 6);
            shapes[i] = shape_of_corners(corners, random_int(&random, 1, 3));
            shapes[i + 1] = shape_of_corners(corners + 3, random_int(&random, 1, 3));
        }
        check_everything(36);
    }
}

TEST(crowds_of_triangles) {
    for (crowd_kind kind = 0; kind < CROWD_KINDS; kind++) {
        for (size_t i = 0; i < 130; i++) {
            shapes[i] = crowd_triangle(kind, 130, i);
        }
        check_everything(130);
    }
}

/* Whole sizes and quarter turns on a lattice, so that many only touch and some have no area. */
static ov2_shape draw_shape(rng *random, const ov2_polygon *outline, int side) {
    ov2_vec2 at[3];
    for (int c = 0; c < 3; c++) {
        at[c].x = random_int(random, 0, c ? 3 : side);
        at[c].y = random_int(random, 0, c ? 3 : side);
    }
    double degrees = 45 * random_int(random, 0, 4);
    switch (random_int(random, OV2_POINT, OV2_ROUNDED_BOX)) {
    case OV2_POINT:
        return ov2_point(at[0]);
    case OV2_SEGMENT:
        return ov2_segment(at[0], plus(at[0], at[1]));
    case OV2_TRIANGLE:
        return ov2_triangle(at[0], plus(at[0], at[1]), minus(at[0], at[2]));
    case OV2_BOX:
        return ov2_box(at[0], 2 * at[1].x, 2 * at[1].y, degrees);
    case OV2_CIRCLE:
        return ov2_circle(at[0], at[1].x);
    case OV2_ELLIPSE:
        return ov2_ellipse(at[0], at[1].x, at[1].y, degrees);
    case OV2_CAPSULE:
        return ov2_capsule(at[0], plus(at[0], at[1]), at[2].x / 2);
    case OV2_ROUNDED_BOX:
        return ov2_rounded_box(at[0], 2 * at[1].x, 2 * at[1].y, at[2].x / 2, degrees);
    default:
        return ov2_polygon_at(outline, at[0], degrees);
    }
}

static ov2_polygon *make_ell(void) {
    static const ov2_vec2 corners[] = {{0, 0}, {3, 0}, {3, 1}, {1, 1}, {1, 3}, {0, 3}};
    ov2_polygon *outline;
    assert_int_equal(ov2_polygon_create(corners, &(size_t){6}, 1, NULL, &outline, NULL), OV2_OK);
    return outline;
}

TEST(every_kind_of_shape) {
    rng random = {2};
    ov2_polygon *ell = make_ell();
    for (size_t i = 0; i < 300; i++) {
        shapes[i] = draw_shape(&random, ell, 20);
    }
    check_everything(300);
    ov2_polygon_free(ell);
}

/* Nearly all boxes overlap and few shapes do, so the sweep gives way to cuts. */
TEST(slivers_with_other_shapes_on_their_edges) {
    rng random = {3};
    ov2_polygon *ell = make_ell();
    for (size_t i = 0; i < MOST; i++) {
        double step = random_int(&random, 0, 200);
        ov2_vec2 foot = {step, -step}, head = {step + 900, 900 - step};
        ov2_shape small = draw_shape(&random, ell, 2);
        const ov2_shape choices[] = {ov2_triangle(foot, head, plus(foot, (ov2_vec2){1, -1})),
                                     ov2_triangle(foot, head, plus(head, (ov2_vec2){-1, 1})),
                                     ov2_segment(foot, head),
                                     ov2_box(between(foot, head, 0.5), 1200, 0.5, 45),
                                     ov2_shape_moved(&small, between(foot, head, 0.25))};
        shapes[i] = choices[i % COUNT_OF(choices)];
    }
    check_everything(MOST);
    ov2_polygon_free(ell);
}

static size_t count_pairs(ov2_index *index, ov2_meeting meeting) {
    const ov2_pair *pairs;
    size_t count;
    assert_int_equal(ov2_index_pairs(index, NULL, meeting, &pairs, &count, NULL), OV2_OK);
    return count;
}

TEST(large_fans_and_slivers) {
    for (crowd_kind kind = CROWD_FAN; kind <= CROWD_SLIVERS; kind++) {
        for (size_t i = 0; i < MANY; i++) {
            shapes[i] = crowd_triangle(kind, MANY, i);
        }
        ov2_index *index = index_of(0, MANY);
        assert_int_equal(count_pairs(index, OV2_INTERIORS), 0);
        if (kind == CROWD_SLIVERS) {
            /* In the order of a triangle strip, each touches the next two. */
            assert_int_equal(count_pairs(index, OV2_ANY_POINT), 2 * MANY - 3);
        }
        ov2_index_free(index);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_segments_and_triangles_of_hard_numbers),
        cmocka_unit_test(crowds_of_triangles),
        cmocka_unit_test(every_kind_of_shape),
        cmocka_unit_test(slivers_with_other_shapes_on_their_edges),
        cmocka_unit_test(large_fans_and_slivers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
