/* Burial against answers that are known by construction, however the scene is cut, ordered, turned
 * or viewed. */
#include "tests/audit/solids.h"
#include "tests/support/random.h"

#include <string.h>

enum {
    CELLS = 4, /* along a floor */
    MOST_PLANKS = 40,
    MOST_BOXES = 300
};

static const double TURNED[12] = {0.36, 0.48, -0.8, 7, -0.8, 0.6, 0, -3, 0.48, 0.64, 0.6, 2};

static void shuffle_quads(rng *random) {
    for (size_t i = 1; i < stage.face_count; i++) {
        corner *one = stage.corners + 4 * i, spare[4];
        corner *other = stage.corners + 4 * (size_t)random_int(random, 0, (int)i);
        memcpy(spare, one, sizeof spare);
        memmove(one, other, sizeof spare);
        memcpy(other, spare, sizeof spare);
    }
}

static void add_crossing_floors(int along, int across) {
    for (int i = 0; i < along; i++) {
        add_quad((double)CELLS * i / along, 0, (double)CELLS / along, CELLS, 0);
    }
    for (int i = 0; i < across; i++) {
        add_quad(0, (double)CELLS * i / across, CELLS, (double)CELLS / across, 0);
    }
}

/* Four overlapping slabs, which leave a square hole. With a side under 0 they leave none. */
static void cover_all_but(double x, double y, double side) {
    add_box(-1, -1, -0.02, x, CELLS + 1, 0.02, 0);
    add_box(x + side, -1.1, -0.04, CELLS + 1, CELLS + 1.1, 0.04, 0);
    add_box(-1.2, -1.2, -0.06, CELLS + 1.2, y, 0.06, 0);
    add_box(-1.3, y + side, -0.08, CELLS + 1.3, CELLS + 1.3, 0.08, 0);
}

TEST(a_hole_in_a_cover_is_found_however_the_floors_are_cut) {
    static const double sides[] = {-0.1, 1, 0.1, 0.02};
    rng random = {1};
    for (int trial = 0; trial < 96; trial++) {
        double side = sides[trial % 4];
        double x = random_int(&random, 20, 290) / 100.0, y = random_int(&random, 20, 290) / 100.0;
        clear_stage(OV2_CHECK_ZFIGHT);
        add_crossing_floors(random_int(&random, 1, MOST_PLANKS),
                            random_int(&random, 1, MOST_PLANKS));
        cover_all_but(x, y, side);
        shuffle_quads(&random);
        add_instance(0, trial & 4 ? TURNED : NULL);
        stage.options.double_sided = trial & 8;
        if (trial & 16) {
            stage.options.camera = (ov2_camera){0.1, 100, 5, 16, false};
        }
        assert_int_equal(audit_stage()->errors, side > 0);
        const ov2_finding *finding = ov2_report_finding(stage.report, 0);
        if (side > 0 && !(trial & 4)) {
            assert_near(finding->place[0], x + side / 2, side / 2);
            assert_near(finding->place[1], y + side / 2, side / 2);
        }
    }
}

/* For boxes about the origin, by their half sizes in centimetres: whether two have a side at `at`
 * with a common corner that no box reaches past. */
static bool is_exposed(int (*halves)[3], int count, int axis, int at) {
    int u = (axis + 1) % 3, v = (axis + 2) % 3;
    for (int a = 0; a < count; a++) {
        for (int b = 0; b < a && halves[a][axis] == at; b++) {
            bool is_open = halves[b][axis] == at;
            for (int c = 0; is_open && c < count; c++) {
                is_open = halves[c][axis] <= at ||
                          (halves[c][u] < halves[a][u] && halves[c][u] < halves[b][u]) ||
                          (halves[c][v] < halves[a][v] && halves[c][v] < halves[b][v]);
            }
            if (is_open) {
                return true;
            }
        }
    }
    return false;
}

TEST(in_a_pile_of_boxes_just_the_outermost_contests_show) {
    static int halves[MOST_BOXES][3];
    rng random = {2};
    size_t exposed = 0, buried = 0;
    for (int count = 20; count <= MOST_BOXES; count += 70) {
        clear_stage(OV2_CHECK_ZFIGHT);
        stage.options.double_sided = true;
        for (int i = 0; i < count; i++) {
            double half[3];
            for (int axis = 0; axis < 3; axis++) {
                halves[i][axis] = random_int(&random, 1, 50);
                half[axis] = halves[i][axis] / 100.0;
            }
            add_box(-half[0], -half[1], -half[2], half[0], half[1], half[2], 0);
        }
        audit_stage();
        const ov2_finding *finding;
        for (size_t i = 0; (finding = ov2_report_finding(stage.report, i)); i++) {
            int axis = fabs(finding->normal[0]) > 0.5 ? 0 : fabs(finding->normal[1]) > 0.5 ? 1 : 2;
            int at = (int)lround(100 * fabs(finding->place[axis]));
            bool is_error = finding->severity == OV2_SEVERITY_ERROR;
            bool is_flat = finding->high[axis] - finding->low[axis] < 1e-6;
            if (is_flat && is_error != is_exposed(halves, count, axis, at)) {
                fail_msg("%d boxes: the side at %d on axis %d is misjudged", count, at, axis);
            }
            exposed += is_flat && is_error;
            buried += is_flat && !is_error;
        }
    }
    assert_true(exposed > 10 && buried > 10);
}

/* Their other sides, which are nearly all of what they contest, are buried. */
TEST(a_pile_shows_the_sides_that_all_its_boxes_share) {
    rng random = {3};
    for (int trial = 0; trial < 4; trial++) {
        clear_stage(OV2_CHECK_ZFIGHT);
        for (int i = 0; i < 2 * MOST_BOXES; i++) {
            double x = random_int(&random, 1, 60) / 50.0, y = random_int(&random, 1, 60) / 50.0;
            add_box(0, 0, 0, x, y, random_int(&random, 1, 60) / 50.0, 0);
        }
        add_box(0, 0, 0, 1.3, 1.3, 1.3, 0);
        add_instance(0, trial % 2 ? TURNED : NULL);
        assert_true(audit_stage()->errors > 0);
    }
}

/* Rounded as a file would store it, so that cuts of different boxes nearly meet. */
static void add_cut_box(const double low[3], const double size[3], int cuts) {
    for (int n = 0; n < 6 * cuts * cuts; n++) {
        int axis = n % 3, high = n / 3 % 2, row = n / 6 / cuts, column = n / 6 % cuts;
        corner corners[4];
        for (int i = 0; i < 4; i++) {
            int step = high ? i : 3 - i, steps[3];
            steps[axis] = high * cuts;
            steps[(axis + 1) % 3] = column + (step == 1 || step == 2);
            steps[(axis + 2) % 3] = row + (step >= 2);
            float at[3];
            for (int k = 0; k < 3; k++) {
                at[k] = (float)(low[k] + size[k] * steps[k] / cuts);
            }
            corners[i] = (corner){at[0], at[1], at[2], 0, 0};
        }
        add_face(corners, 4);
    }
}

/* Each side of such a contest is inside one of its two boxes. */
TEST(where_boxes_touch_is_buried_though_its_rim_is_in_the_open) {
    size_t contests = 0;
    for (uint64_t seed = 1; seed <= 150; seed++) {
        rng random = {seed};
        clear_stage(OV2_CHECK_ZFIGHT);
        stage.options.double_sided = true;
        for (int box = 0; box < 6; box++) {
            double low[3], size[3];
            for (int axis = 0; axis < 3; axis++) {
                low[axis] = 0.25 * random_int(&random, 0, 3);
                size[axis] = 0.25 * random_int(&random, 1, 4);
            }
            add_cut_box(low, size, random_int(&random, 1, 3));
        }
        audit_stage();
        const ov2_finding *finding;
        for (size_t i = 0; (finding = ov2_report_finding(stage.report, i)); i++) {
            if (finding->kind == OV2_FINDING_BACK_TO_BACK) {
                assert_int_equal(finding->severity, OV2_SEVERITY_NOTE);
                contests++;
            }
        }
    }
    assert_true(contests > 150);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hole_in_a_cover_is_found_however_the_floors_are_cut),
        cmocka_unit_test(in_a_pile_of_boxes_just_the_outermost_contests_show),
        cmocka_unit_test(a_pile_shows_the_sides_that_all_its_boxes_share),
        cmocka_unit_test(where_boxes_touch_is_buried_though_its_rim_is_in_the_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
