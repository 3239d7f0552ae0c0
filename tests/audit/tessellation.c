/* A finding's area, width and burial depend neither on how surfaces are cut, nor on the faces'
 * order, nor on the plane that they lie in. */
#include "tests/audit/stage.h"
#include "tests/support/random.h"

#include <string.h>

#define TURN 6.283185307179586

enum {
    MOST_LAID = 18000
};

/* Faces wait here, so that they can be shuffled and tilted on their way to the stage. */
static struct {
    corner corners[4];
    size_t count;
} laid[MOST_LAID];
static size_t laid_count;

static void lay(const corner *corners, size_t count, bool reversed) {
    assert_true(laid_count < MOST_LAID);
    for (size_t c = 0; c < count; c++) {
        laid[laid_count].corners[reversed ? count - 1 - c : c] = corners[c];
    }
    laid[laid_count++].count = count;
}

static corner at(double x, double y, double z) {
    return (corner){x, y, z, 0, 0};
}

static void lay_tiles(double x, double y, double width, double height, int across, int down,
                      double z, bool reversed) {
    for (int i = 0; i < across; i++) {
        for (int k = 0; k < down; k++) {
            double left = x + width * i / across, right = x + width * (i + 1) / across;
            double low = y + height * k / down, high = y + height * (k + 1) / down;
            lay((corner[]){at(left, low, z), at(right, low, z), at(right, high, z),
                           at(left, high, z)},
                4, reversed);
        }
    }
}

/* Seed 0 keeps the order and the plane. */
static void stage_laid(uint64_t seed) {
    rng random = {seed};
    double spin = seed ? random_real(&random, 0, TURN) : 0;
    double tilt = seed % 3 == 1 ? TURN / 8 : seed ? random_real(&random, 0, TURN) : 0;
    clear_stage(OV2_CHECK_ZFIGHT);
    for (size_t left = laid_count; left > 0; left--) {
        size_t pick = seed ? (size_t)random_int(&random, 0, (int)left - 1) : left - 1;
        corner corners[4];
        for (size_t c = 0; c < laid[pick].count; c++) {
            corner flat = laid[pick].corners[c];
            double y = flat.x * sin(spin) + flat.y * cos(spin);
            corners[c] = at(flat.x * cos(spin) - flat.y * sin(spin),
                            y * cos(tilt) - flat.z * sin(tilt), y * sin(tilt) + flat.z * cos(tilt));
        }
        add_face(corners, laid[pick].count);
        laid[pick] = laid[left - 1];
    }
    laid_count = 0;
}

static void expect_only(ov2_finding_kind kind, ov2_severity severity, double area) {
    expect_finding_count(1);
    assert_near(expect_finding(0, kind, severity)->area, area, 1e-4 * area);
}

static const int PLANK_COUNTS[] = {1, 3, 20, 40, 200, 600};

TEST(crossing_planks_are_one_fault_of_the_whole_floor) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        for (size_t i = 0; i < COUNT_OF(PLANK_COUNTS); i++) {
            int planks = PLANK_COUNTS[i];
            lay_tiles(0, 0, 4, 4, planks, 1, 0, false);
            lay_tiles(0, 0, 4, 4, 1, planks, 0, seed == 3);
            stage_laid(seed);
            const ov2_summary *summary = audit_stage();
            assert_int_equal(seed == 3 ? summary->back_to_back_faces : summary->zfight_faces,
                             2 * planks);
            expect_only(seed == 3 ? OV2_FINDING_BACK_TO_BACK : OV2_FINDING_ZFIGHT,
                        seed == 3 ? OV2_SEVERITY_NOTE : OV2_SEVERITY_ERROR, 16);
            assert_int_equal(ov2_report_finding(stage.report, 0)->face_count, 2 * planks);
        }
    }
}

/* A box with no bottom, which sinks a little into the floor. */
static void lay_lid(double x, double y, double width, double height) {
    const corner rim[4] = {at(x, y, 0), at(x + width, y, 0), at(x + width, y + height, 0),
                           at(x, y + height, 0)};
    lay_tiles(x, y, width, height, 1, 1, 0.5, false);
    for (int c = 0; c < 4; c++) {
        corner a = rim[c], b = rim[(c + 1) % 4];
        lay((corner[]){at(a.x, a.y, -0.1), at(b.x, b.y, -0.1), at(b.x, b.y, 0.5),
                       at(a.x, a.y, 0.5)},
            4, false);
    }
}

TEST(planks_are_buried_only_if_all_of_them_are) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        for (size_t i = 0; i < COUNT_OF(PLANK_COUNTS); i++) {
            bool is_open = seed % 2;
            lay_tiles(0, 0, 4, 4, PLANK_COUNTS[i], 1, 0, false);
            lay_tiles(0, 0, 4, 4, 1, PLANK_COUNTS[i], 0, false);
            lay_lid(-0.1, -0.1, is_open ? 4.05 : 4.2, 4.2);
            stage_laid(seed);
            audit_stage();
            expect_only(OV2_FINDING_ZFIGHT, is_open ? OV2_SEVERITY_ERROR : OV2_SEVERITY_NOTE, 16);
        }
    }
}

typedef enum cap_cut {
    CENTRE_FAN,
    CORNER_FAN,
    ZIGZAG,
    CAP_CUTS
} cap_cut;

static corner on_rim(double x, double radius, int sides, int index) {
    double angle = TURN * (index % sides) / sides + x;
    return at(x + radius * cos(angle), radius * sin(angle), 0);
}

static void lay_cap(double x, double radius, int sides, cap_cut cut, bool reversed) {
    for (int i = 0; i < (cut == CENTRE_FAN ? sides : sides - 2); i++) {
        int first = cut == ZIGZAG ? i / 2 + i % 2 : i, last = sides - 1 - i / 2;
        corner a = cut == CENTRE_FAN ? at(x, 0, 0) : on_rim(x, radius, sides, sides - 1);
        corner b = on_rim(x, radius, sides, first), c = on_rim(x, radius, sides, first + 1);
        if (cut == ZIGZAG) {
            a = on_rim(x, radius, sides, last);
            c = i % 2 ? on_rim(x, radius, sides, last - 1) : c;
        }
        lay((corner[]){a, b, c}, 3, reversed);
    }
}

TEST(a_cap_within_another_is_contested_whole) {
    uint64_t seed = 0;
    for (int sides = 24; sides < 3000; sides *= 5) {
        for (int cuts = 0; cuts < CAP_CUTS * CAP_CUTS; cuts++, seed++) {
            double radius = seed % 2 ? 0.018 : 1;
            bool opposed = seed % 5 == 0;
            lay_cap(0, 1.5 * radius, sides, (cap_cut)(cuts % CAP_CUTS), false);
            lay_cap(seed % 4 < 2 ? 0 : 0.3 * radius, radius, sides, (cap_cut)(cuts / CAP_CUTS),
                    opposed);
            stage_laid(seed);
            audit_stage();
            double area = radius * radius * sides * sin(TURN / sides) / 2;
            expect_finding_count(1);
            const ov2_finding *found =
                expect_finding(0, opposed ? OV2_FINDING_BACK_TO_BACK : OV2_FINDING_ZFIGHT,
                               opposed ? OV2_SEVERITY_NOTE : OV2_SEVERITY_ERROR);
            assert_near(found->area, area, 0.01 * area);
        }
    }
}

enum {
    SIDE = 16
};

/* Clears the cells under two layers that touch this one, and counts them. */
static int clear_patch(int layers[SIDE][SIDE], int x, int y) {
    if (x < 0 || y < 0 || x >= SIDE || y >= SIDE || layers[x][y] < 2) {
        return 0;
    }
    layers[x][y] = 0;
    int cells = 1;
    for (int i = 0; i < 9; i++) {
        cells += clear_patch(layers, x + i % 3 - 1, y + i / 3 - 1);
    }
    return cells;
}

TEST(random_rectangles_match_a_count_of_cells) {
    rng random = {5};
    size_t patches = 0;
    for (uint64_t round = 0; round < 60; round++) {
        int layers[SIDE][SIDE] = {{0}};
        /* Strips make heaps, each of which is one finding, so only their area is known. */
        bool in_strips = round % 3 == 0;
        for (int i = 0; i < 7; i++) {
            int x = random_int(&random, 0, SIDE - 1), y = random_int(&random, 0, SIDE - 1);
            int width = random_int(&random, 1, SIDE - x), height = random_int(&random, 1, SIDE - y);
            int across = random_int(&random, 1, 5), down = random_int(&random, 1, 5);
            lay_tiles(x, y, width, height, in_strips && i % 2 ? 30 * across : across,
                      in_strips && i % 2 == 0 ? 30 * down : down, 0, false);
            for (int cell = 0; cell < width * height; cell++) {
                layers[x + cell % width][y + cell / width]++;
            }
        }
        stage_laid(round);
        size_t found = audit_stage()->errors, expected = 0;
        double area = 0, cells = 0;
        for (size_t i = 0; i < found; i++) {
            area += expect_finding(i, OV2_FINDING_ZFIGHT, OV2_SEVERITY_ERROR)->area;
        }
        for (int cell = 0; cell < SIDE * SIDE; cell++) {
            int size = clear_patch(layers, cell % SIDE, cell / SIDE);
            cells += size;
            expected += size > 0;
        }
        assert_near(area, cells, 1e-4 * cells);
        assert_in_range(found, in_strips ? expected > 0 : expected, expected);
        patches += expected;
    }
    assert_true(patches > 75);
}

TEST(width_is_that_of_the_whole_patch) {
    static const int cuts[][2] = {{1, 1}, {1, 12}, {300, 1}, {300, 7}};
    for (uint64_t seed = 0; seed < 16; seed++) {
        /* Two arms of an L, to each side of the least width of 1 mm. */
        double width = seed / 4 % 2 ? 0.0012 : 0.0008;
        const int *cut = cuts[seed % 4];
        lay_tiles(-1, -1, 2, 2, 3, 3, 0, false);
        lay_tiles(0, 0, 0.2, width, cut[0], cut[1], 0, false);
        lay_tiles(0.2 - width, width, width, 0.2, cut[1], cut[0], 0, false);
        stage_laid(seed / 8 ? seed : 0);
        audit_stage();
        if (width > 0.001) {
            expect_only(OV2_FINDING_ZFIGHT, OV2_SEVERITY_ERROR, 0.4 * width);
        } else {
            expect_only(OV2_FINDING_ZFIGHT, OV2_SEVERITY_NOTE, 0.4 * width);
        }
    }
}

TEST(a_dense_sheet_that_is_shifted_a_little_keeps_its_area) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        double shift = 0.00002 * (double)(1 + seed * seed);
        lay_tiles(0, 0, 0.02, 0.02, 40, 40, 0, false);
        lay_tiles(shift, shift / 3, 0.02, 0.02, 40, 40, 0, false);
        lay_tiles(1, 1, 1, 1, 1, 1, 0, false);
        stage_laid(seed);
        audit_stage();
        expect_finding_count(1);
        double area = (0.02 - shift) * (0.02 - shift / 3);
        assert_near(expect_finding(0, OV2_FINDING_ZFIGHT, OV2_SEVERITY_ERROR)->area, area,
                    0.01 * area);
    }
}

TEST(an_opposed_heap_counts_only_where_both_facings_lie) {
    for (uint64_t seed = 0; seed < 3; seed++) {
        lay_tiles(0, 0, 4, 4, 150, 1, 0, false);
        lay_tiles(0, 0, 4, 4, 170, 1, 0, false);
        lay_tiles(0, 1, 4, 1, 1, 150, 0, true);
        stage_laid(seed);
        audit_stage();
        expect_finding_count(2);
        assert_near(expect_finding(0, OV2_FINDING_ZFIGHT, OV2_SEVERITY_ERROR)->area, 16, 0.01);
        assert_near(expect_finding(1, OV2_FINDING_BACK_TO_BACK, OV2_SEVERITY_NOTE)->area, 4, 0.001);
    }
}

TEST(both_sides_of_a_lined_tube_count) {
    enum {
        SIDES = 400
    };
    for (int i = 0; i < 2 * SIDES; i++) {
        /* The lining is turned by half a side, which leaves it 0.03 mm away. */
        double from = TURN * (i / 2.0) / SIDES, to = from + TURN / SIDES;
        lay((corner[]){at(cos(from), sin(from), 0), at(cos(to), sin(to), 0),
                       at(cos(to), sin(to), 1), at(cos(from), sin(from), 1)},
            4, i % 2);
    }
    stage_laid(2);
    audit_stage();
    expect_finding_count(1);
    assert_near(expect_finding(0, OV2_FINDING_BACK_TO_BACK, OV2_SEVERITY_NOTE)->area, TURN, 0.01);
}

/* Ten kilometres out, floats are a millimetre apart and the gap is five. */
TEST(a_dense_sheet_that_rounding_has_roughened_keeps_its_area) {
    for (int cells = 1; cells < 100; cells *= 9) {
        lay_tiles(-2, -2, 4, 4, 1, 1, 0, false);
        lay_tiles(0, 0, 0.5, 0.5, cells, cells, 0, false);
        stage_laid((uint64_t)cells);
        for (corner *one = stage.corners; one < stage.corners + stage.corner_count; one++) {
            *one = at((float)(one->x + 1e4), (float)(one->y + 1e4), (float)(one->z + 1e4));
        }
        stage.meshes[0].rounding = 0x1p-10;
        audit_stage();
        expect_finding_count(1);
        assert_near(expect_finding(0, OV2_FINDING_ZFIGHT, OV2_SEVERITY_ERROR)->area, 0.25, 0.01);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(crossing_planks_are_one_fault_of_the_whole_floor),
        cmocka_unit_test(planks_are_buried_only_if_all_of_them_are),
        cmocka_unit_test(a_cap_within_another_is_contested_whole),
        cmocka_unit_test(random_rectangles_match_a_count_of_cells),
        cmocka_unit_test(width_is_that_of_the_whole_patch),
        cmocka_unit_test(a_dense_sheet_that_is_shifted_a_little_keeps_its_area),
        cmocka_unit_test(a_dense_sheet_that_rounding_has_roughened_keeps_its_area),
        cmocka_unit_test(an_opposed_heap_counts_only_where_both_facings_lie),
        cmocka_unit_test(both_sides_of_a_lined_tube_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
