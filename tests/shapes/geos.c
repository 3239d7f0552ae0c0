/* Agreement with GEOS on lattices, where its arithmetic is to be trusted. */
#include "tests/shapes/checks.h"
#include "tests/shapes/lattice.h"
#include "tests/support/geos_peer.h"
#include "tests/support/polygon_oracle.h"
#include "tests/support/unit.h"

#include <string.h>

static const ov2_vec2 origin = {0, 0};

/* The DE-9IM matrix has rows for A's interior, boundary and exterior, and columns for B's. */
static ov2_relation relation_of_matrix(const char *matrix) {
    if (matrix[0] == 'F') {
        bool apart = matrix[1] == 'F' && matrix[3] == 'F' && matrix[4] == 'F';
        return apart ? OV2_DISJOINT : OV2_TOUCHING;
    }
    bool a_covers = matrix[6] == 'F' && matrix[7] == 'F';
    bool b_covers = matrix[2] == 'F' && matrix[5] == 'F';
    return a_covers   ? (b_covers ? OV2_EQUAL : OV2_CONTAINS)
           : b_covers ? OV2_WITHIN
                      : OV2_OVERLAPPING;
}

/* GEOS refuses some of the ways in which rings may touch. */
static const rings *polygon_for_both(rng *random) {
    for (;;) {
        const rings *outline = stock_polygon(random);
        GEOSGeometry *theirs = geos_of(outline);
        bool valid = GEOSisValid(theirs) == 1;
        GEOSGeom_destroy(theirs);
        if (valid) {
            return outline;
        }
    }
}

/* Frees B. */
static void compare(const figure *a, figure b, int seen[]) {
    GEOSGeometry *first = geos_of(&a->outline), *second = geos_of(&b.outline);
    char *matrix = GEOSRelate(first, second);
    assert_non_null(matrix);
    ov2_relation expected = relation_of_matrix(matrix);
    check_relation(a, &b, expected);
    seen[expected]++;
    GEOSFree(matrix);
    GEOSGeom_destroy(first);
    GEOSGeom_destroy(second);
    free_figure(&b);
}

static ov2_vec2 any_corner(rng *random, const rings *outline) {
    return outline->corners[random_int(random, 0, (int)outline->corner_count - 1)];
}

TEST(relations_agree) {
    rng random = {9};
    int polygons[OV2_EQUAL + 1] = {0}, segments[OV2_EQUAL + 1] = {0}, points[OV2_EQUAL + 1] = {0};
    for (int round = 0; round < rounds(600); round++) {
        const rings *outline = polygon_for_both(&random);
        figure a = polygon_figure(outline, origin, 0);
        ov2_vec2 position = lattice_point(&random, round % 11), point = lattice_point(&random, 4);
        double degrees = 90 * random_int(&random, 0, 3);
        compare(&a, polygon_figure(polygon_for_both(&random), position, degrees), polygons);
        size_t last_size = outline->sizes[outline->count - 1];
        rings last = {outline->corners + outline->corner_count - last_size, &last_size, last_size,
                      1};
        compare(&a, polygon_figure(&last, origin, 0), polygons);
        rings shell = {outline->corners, outline->sizes, outline->sizes[0], 1};
        compare(&a, polygon_figure(&shell, origin, 0), polygons);
        compare(&a, figure_of(ov2_box(point, 1, 2, degrees)), polygons);
        compare(&a, figure_of(ov2_segment(point, position)), segments);
        ov2_vec2 corner = any_corner(&random, outline);
        compare(&a, figure_of(ov2_segment(corner, any_corner(&random, outline))), segments);
        compare(&a, figure_of(ov2_point(point)), points);
        free_figure(&a);
    }
    for (int relation = 0; relation <= OV2_EQUAL; relation++) {
        assert_true(polygons[relation] > 10);
        assert_true(relation > OV2_CONTAINS || segments[relation] > 10);
    }
    assert_true(points[OV2_DISJOINT] > 10 && points[OV2_TOUCHING] > 10 &&
                points[OV2_CONTAINS] > 10);
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

TEST(validity_agrees_but_for_rings_that_touch) {
    rng random = {10};
    int accepted = 0, refused = 0;
    for (int round = 0; round < rounds(4000); round++) {
        rings outline = mutated(&random, stock_polygon(&random), 4);
        GEOSGeometry *theirs = geos_of(&outline);
        char *reason = GEOSisValidReason(theirs);
        ov2_polygon *ours;
        ov2_status status = create_polygon(&outline, &ours, NULL);
        bool is_flat = outline.count == 1 && oracle_is_flat(outline.corners, outline.corner_count);
        bool valid = starts_with(reason, "Valid");
        if (valid || !(is_flat || starts_with(reason, "Ring Self-intersection") ||
                       starts_with(reason, "Interior is disconnected"))) {
            if (status != (valid ? OV2_OK : OV2_ERROR_SHAPE)) {
                print_rings(&outline);
                fail_msg("%s, but GEOS says: %s", ov2_status_text(status), reason);
            }
            accepted += valid;
            refused += !valid;
        }
        ov2_polygon_free(ours);
        GEOSFree(reason);
        GEOSGeom_destroy(theirs);
        free_rings(&outline);
    }
    assert_true(accepted > 500 && refused > 500);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(relations_agree),
        cmocka_unit_test(validity_agrees_but_for_rings_that_touch),
    };
    initGEOS(NULL, NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    finishGEOS();
    return failures;
}
