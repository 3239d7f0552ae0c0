#include "tests/shapes/checks.h"

#include "tests/support/unit.h"

#include <stdlib.h>

int rounds(int usual) {
    const char *effort = getenv("OV2_TEST_EFFORT");
    long factor = effort ? strtol(effort, NULL, 10) : 1;
    return factor > 1 && factor <= 10000 ? usual * (int)factor : usual;
}

static void expect(const char *call, const figure *a, const figure *b, ov2_status status,
                   int answer, int expected) {
    if (status != OV2_OK || answer != expected) {
        print_figure(a);
        print_figure(b);
        fail_msg("%s gives %d (%s), expected %d", call, answer, ov2_status_text(status), expected);
    }
}

static ov2_location location_for(ov2_relation to_point) {
    return to_point == OV2_DISJOINT   ? OV2_OUTSIDE
           : to_point == OV2_TOUCHING ? OV2_ON_BOUNDARY
                                      : OV2_INSIDE;
}

static void check_one_way(const figure *a, const figure *b, ov2_relation expected) {
    ov2_relation relation = OV2_DISJOINT;
    bool answer = false;
    ov2_status status = ov2_relate(&a->shape, &b->shape, &relation);
    expect("ov2_relate", a, b, status, (int)relation, (int)expected);
    status = ov2_intersects(&a->shape, &b->shape, &answer);
    expect("ov2_intersects", a, b, status, answer, expected != OV2_DISJOINT);
    status = ov2_interiors_meet(&a->shape, &b->shape, &answer);
    expect("ov2_interiors_meet", a, b, status, answer, expected >= OV2_OVERLAPPING);
    if (b->shape.kind == OV2_POINT) {
        ov2_location location = OV2_OUTSIDE;
        status = ov2_locate(&a->shape, b->shape.as.corners[0], &location);
        expect("ov2_locate", a, b, status, (int)location, (int)location_for(expected));
    }
}

void check_relation(const figure *a, const figure *b, ov2_relation expected) {
    check_one_way(a, b, expected);
    check_one_way(b, a, converse(expected));
}

ov2_relation check_against_oracle(const figure *a, const figure *b) {
    ov2_relation expected = oracle_relate_figures(a, b);
    check_relation(a, b, expected);
    return expected;
}

void check_known(figure a, figure b, ov2_relation expected) {
    expect("the oracle", &a, &b, OV2_OK, (int)oracle_relate_figures(&a, &b), (int)expected);
    check_relation(&a, &b, expected);
    free_figure(&a);
    free_figure(&b);
}

void check_locations(const figure *shape, const ov2_vec2 *points, size_t count, int seen[3]) {
    uint8_t *locations = resized(NULL, count, 1);
    ov2_batch batch = {OV2_POINT,  OV2_DOUBLE, count,
                       &points->x, &points->y, .stride = sizeof *points};
    assert_int_equal(ov2_batch_locate(&shape->shape, &batch, locations, NULL), OV2_OK);
    for (size_t i = 0; i < count; i++) {
        figure point = figure_of(ov2_point(points[i]));
        ov2_location expected = location_for(check_against_oracle(shape, &point));
        expect("ov2_batch_locate", shape, &point, OV2_OK, locations[i], (int)expected);
        seen[expected]++;
        free_figure(&point);
    }
    free(locations);
}
