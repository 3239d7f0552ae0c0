/* What a baseline accepts when a fault is measured, cut or grouped in another way. */
#include "tests/cli/audit_scenes.h"

#include <stdlib.h>

#define RELEASED ""
#define TODAYS ", \"rules\": 3"

static FILE *model, *known;

static void begin_model(void) {
    assert_non_null(model = fopen("a.obj", "w"));
}

/* Cut into a grid of quads. Its UVs are its x and y. */
static void add_sheet(const char *name, area place, double z, int cuts) {
    fprintf(model, "o %s\n", name);
    for (int i = 0; i < 4 * cuts * cuts; i++) {
        int column = i / 4 % cuts + (i % 4 == 1 || i % 4 == 2), row = i / 4 / cuts + (i % 4 >= 2);
        double x = place.x + place.width * column / cuts, y = place.y + place.height * row / cuts;
        fprintf(model, "v %.6f %.6f %.6f\nvt %.6f %.6f\n%s", x, y, z, x, y,
                i % 4 == 3 ? "f -4/-4 -3/-3 -2/-2 -1/-1\n" : "");
    }
}

static int status_of(const char *arguments) {
    assert_true(!model || fclose(model) == 0);
    assert_true(!known || fclose(known) == 0);
    model = known = NULL;
    return run("overlap2d %s a.obj --baseline known.jsonl --jsonl", arguments)->status;
}

static void record(const char *arguments) {
    assert_true(!model || fclose(model) == 0);
    model = NULL;
    assert_int_equal(run("overlap2d %s a.obj --write-baseline known.jsonl", arguments)->status, 0);
}

static void begin_baseline(void) {
    assert_non_null(known = fopen("known.jsonl", "w"));
    fputs("{\"overlap2d_baseline\": 1}\n", known);
}

static void add_fight(area box, double size, const char *severity, const char *more_keys) {
    fprintf(known,
            "{\"file\": \"a.obj\", \"kind\": \"zfight\", \"meshes\": [\"A\", \"B\"], "
            "\"materials\": [\"\"], \"low\": [%g, %g, 0], \"high\": [%g, %g, 0], \"area\": %g, "
            "\"severity\": \"%s\"%s}\n",
            box.x, box.y, box.x + box.width, box.y + box.height, size, severity, more_keys);
}

/* Two floors of planks 0.1 apart, which cross. */
static void put_planks(int count, double width) {
    begin_model();
    for (int i = 0; i < count; i++) {
        add_sheet("A", (area){0.1 * i, 0, width, 0.1 * count}, 0, 1);
    }
    for (int i = 0; i < count; i++) {
        add_sheet("B", (area){0, 0.1 * i, 0.1 * count, width}, 0, 1);
    }
}

TEST(a_released_entry_accepts_the_corrected_area_and_severity) {
    put_planks(40, 0.1);
    begin_baseline();
    add_fight((area){0, 0, 4, 4}, 0.4, "note", TODAYS);
    assert_int_equal(status_of("zfight"), 1);
    begin_baseline();
    add_fight((area){0, 0, 4, 4}, 0.4, "note", RELEASED);
    assert_int_equal(status_of("zfight"), 0);
    assert_json("findings/0/area", "16");
    put_planks(40, 0.1);
    add_sheet("Rug", (area){1, 1, 1, 1}, 0, 1);
    assert_int_equal(status_of("zfight"), 1);
    put_planks(44, 0.1);
    assert_int_equal(status_of("zfight"), 1);
}

/* Where the first plank of each floor crosses the others. That connects all the faces. */
static void list_first_crossings(double width, const char *more_keys) {
    begin_baseline();
    for (int i = 0; i < 79; i++) {
        area box = {i < 40 ? 0.1 * i : 0, i < 40 ? 0 : 0.1 * (i - 39), width, width};
        add_fight(box, width * width, "error", more_keys);
    }
}

TEST(released_entries_that_were_pieces_of_one_fault_accept_it) {
    for (int gapped = 0; gapped < 2; gapped++) {
        double width = gapped ? 0.07 : 0.1;
        put_planks(40, width);
        list_first_crossings(width, TODAYS);
        assert_int_equal(status_of("zfight"), 1);
        list_first_crossings(width, RELEASED);
        assert_int_equal(status_of("zfight"), 0);
        assert_json("baseline/unmatched", "0");
        put_planks(44, width);
        assert_int_equal(status_of("zfight"), 1);
    }
}

static void put_poster(area place, int cuts) {
    begin_model();
    add_sheet("A", (area){0, 0, 10, 10}, 0, cuts);
    add_sheet("B", place, 0, cuts);
}

TEST(a_released_entry_still_catches_a_plain_fault_that_grows) {
    for (int cuts = 1; cuts <= 10; cuts += 9) {
        begin_baseline();
        add_fight((area){1, 1, 2, 1}, 2, "error", RELEASED);
        put_poster((area){1, 1, 2, 1}, cuts);
        assert_int_equal(status_of("zfight"), 0);
        put_poster((area){1, 1, 3, 1}, cuts);
        assert_int_equal(status_of("zfight"), 1);
        put_poster((area){1.5, 1, 2, 1}, cuts);
        assert_int_equal(status_of("zfight"), 1);
        begin_baseline();
        add_fight((area){1.5, 1, 2, 1}, 1, "error", RELEASED);
        assert_int_equal(status_of("zfight"), 1);
    }
}

TEST(a_released_entry_accepts_the_hairline_that_it_left_out) {
    for (int is_released = 0; is_released < 2; is_released++) {
        put_poster((area){1, 1, 2, 1}, 1);
        add_sheet("B", (area){3, 1, 4, 0.0005}, 0, 1);
        begin_baseline();
        add_fight((area){1, 1, 2, 1}, 2, "error", is_released ? RELEASED : TODAYS);
        assert_int_equal(status_of("zfight"), !is_released);
    }
}

/* Planks cross two rails. The second rail is new unless one of its crossings is listed. */
TEST(released_entries_accept_the_crossings_between_those_that_they_list) {
    for (int way = 0; way < 3; way++) {
        begin_model();
        begin_baseline();
        for (int i = 0; i < 41; i++) {
            add_sheet("A", (area){0.1 * i, 0, 0.05, 1}, 0, 1);
            add_fight((area){0.1 * i, 0, 0.05, 0.05}, 0.0025, "error", way ? RELEASED : TODAYS);
        }
        add_sheet("B", (area){0, 0, 5, 0.05}, 0, 1);
        add_sheet("B", (area){0, 0.5, 5, 0.05}, 0, 1);
        if (way < 2) {
            add_fight((area){0, 0.5, 0.05, 0.05}, 0.0025, "error", way ? RELEASED : TODAYS);
        }
        assert_int_equal(status_of("zfight"), way != 1);
    }
}

TEST(a_released_entry_accepts_the_crossings_that_it_has_split_into) {
    for (int is_released = 0; is_released < 2; is_released++) {
        put_planks(18, 0.05);
        begin_baseline();
        add_fight((area){0, 0, 1.75, 1.75}, 0.1, "error", is_released ? RELEASED : TODAYS);
        assert_int_equal(status_of("zfight"), !is_released);
        assert_json("summary/errors", "324");
    }
    put_planks(19, 0.05);
    assert_int_equal(status_of("zfight"), 1);
}

TEST(a_released_note_does_not_accept_what_double_sided_shows) {
    put_poster((area){3, 1, -2, 1}, 1);
    record("zfight");
    run("sed -i 's/, \"rules\": 3//' known.jsonl");
    assert_int_equal(status_of("zfight --fail-on note"), 0);
    assert_int_equal(status_of("zfight --double-sided"), 1);
}

TEST(a_released_overlap_accepts_the_stack_that_it_has_become) {
    begin_model();
    add_sheet("A", (area){0.25, 0.25, 0.5, 0.5}, 0, 1);
    add_sheet("A", (area){0.251, 0.25, 0.5, 0.5}, 1, 1);
    for (int is_released = 0; is_released < 2; is_released++) {
        begin_baseline();
        fprintf(known,
                "{\"file\": \"a.obj\", \"kind\": \"uv-overlap\", \"profile\": \"bake\", "
                "\"uv_set\": 0, \"meshes\": [\"A\"], \"materials\": [\"\"], \"low\": [0.25, 0.25], "
                "\"high\": [0.751, 0.75], \"area\": 0.2495, \"severity\": \"error\"%s}\n",
                is_released ? RELEASED : TODAYS);
        assert_int_equal(status_of("uv --profile bake --scope file"), !is_released);
        assert_json("findings/0/kind", "\"uv-stack\"");
    }
}

TEST(writing_renews_a_released_line_and_keeps_the_users_keys) {
    put_poster((area){1, 1, 2, 1}, 1);
    begin_baseline();
    add_fight((area){1, 1, 2, 1}, 2, "note", ", \"why\": {\"by\": [\"é\", 0.1, null, true]}");
    assert_int_equal(status_of("zfight"), 0);
    record("zfight");
    assert_contains(run("cat known.jsonl")->out, "\"severity\": \"error\", \"rules\": 3, "
                                                 "\"why\": {\"by\": [\"é\", 0.1, null, true]}}\n");
}

/* A z-fight and a UV overlap, an island out of range, and a mirrored one. */
static void put_faults(int cuts, double growth) {
    begin_model();
    add_sheet("A", (area){0, 0, 0.5, 0.5}, 0, cuts);
    add_sheet("A", (area){0.41 - growth, 0.11, 0.3, 0.3}, 0, cuts);
    add_sheet("Far", (area){2, 0, 0.5, 0.5}, 0, cuts);
    add_sheet("Mirrored", (area){0.9, 0.7, -0.2, 0.2}, 0, cuts);
}

TEST(todays_baseline_does_not_depend_on_how_surfaces_are_cut) {
    static const int cuts[] = {1, 3, 16};
    for (size_t written = 0; written < COUNT_OF(cuts); written++) {
        remove("known.jsonl");
        put_faults(cuts[written], 0);
        record("check");
        for (size_t checked = 0; checked < COUNT_OF(cuts); checked++) {
            put_faults(cuts[checked], 0);
            assert_int_equal(status_of("check --fail-on note"), 0);
            assert_json("baseline", "{\"accepted\": 4, \"unmatched\": 0}");
            put_faults(cuts[checked], 0.05);
            assert_int_equal(status_of("check"), 1);
            assert_json("baseline", "{\"accepted\": 2, \"unmatched\": 2}");
        }
    }
}

TEST(more_faces_with_no_uvs_are_a_new_fault) {
    put_text("a.obj", TRIANGLE "f 1 2 3\n");
    record("uv");
    put_text("a.obj", TRIANGLE "v 0.5 0.5 0\nf 1 2 4\nf 1 4 3\n");
    assert_int_equal(status_of("uv"), 0);
    put_text("a.obj", TRIANGLE "v 1 1 0\nf 1 2 3\nf 2 4 3\n");
    assert_int_equal(status_of("uv"), 1);
}

/* Posters of many sizes with one name, so that only the index's trees tell them apart. */
static void put_street(int changed, double factor, double shift) {
    begin_model();
    for (int i = 0; i < 300; i++) {
        int number = shift == 0 ? i : 299 - i, row = number / 20;
        area place = {3 * (number % 20) + shift, 3 * row, 2, 2};
        add_sheet("A", place, 0, 1);
        place.width = (0.5 + number * 7 % 11 / 20.0) * (number == changed ? factor : 1);
        add_sheet("B", place, 0, 1);
    }
}

TEST(among_many_entries_each_finding_has_its_own) {
    remove("known.jsonl");
    put_street(0, 1, 0);
    record("zfight");
    put_street(123, 0.5, 0.0005);
    assert_int_equal(status_of("zfight"), 0);
    assert_json("baseline", "{\"accepted\": 300, \"unmatched\": 0}");
    put_street(123, 1.5, 0.0005);
    assert_int_equal(status_of("zfight"), 1);
    assert_json("baseline", "{\"accepted\": 299, \"unmatched\": 1}");
    put_street(0, 1, 1.5);
    assert_int_equal(status_of("zfight"), 1);
    assert_json("baseline", "{\"accepted\": 0, \"unmatched\": 300}");
}

TEST(pieces_of_a_released_entry_may_pass_its_box_unless_they_grow_or_move) {
    static const struct {
        area second;
        const char *keys;
        int status;
    } ways[] = {{{3, 1, 2, 1}, RELEASED, 0},
                {{3, 1, 2, 1}, TODAYS, 1},
                {{3, 1, 2.3, 1}, RELEASED, 1},
                {{3, 1.5, 2, 1}, RELEASED, 1}};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        put_poster((area){1, 1.5, 1, 0.5}, 1);
        add_sheet("B", ways[i].second, 0, 1);
        begin_baseline();
        add_fight((area){1, 1, 3, 1}, 2.5, "error", ways[i].keys);
        assert_int_equal(status_of("zfight"), ways[i].status);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_released_entry_accepts_the_corrected_area_and_severity),
        cmocka_unit_test(released_entries_that_were_pieces_of_one_fault_accept_it),
        cmocka_unit_test(a_released_entry_still_catches_a_plain_fault_that_grows),
        cmocka_unit_test(a_released_entry_accepts_the_hairline_that_it_left_out),
        cmocka_unit_test(released_entries_accept_the_crossings_between_those_that_they_list),
        cmocka_unit_test(a_released_entry_accepts_the_crossings_that_it_has_split_into),
        cmocka_unit_test(a_released_note_does_not_accept_what_double_sided_shows),
        cmocka_unit_test(a_released_overlap_accepts_the_stack_that_it_has_become),
        cmocka_unit_test(writing_renews_a_released_line_and_keeps_the_users_keys),
        cmocka_unit_test(todays_baseline_does_not_depend_on_how_surfaces_are_cut),
        cmocka_unit_test(more_faces_with_no_uvs_are_a_new_fault),
        cmocka_unit_test(among_many_entries_each_finding_has_its_own),
        cmocka_unit_test(pieces_of_a_released_entry_may_pass_its_box_unless_they_grow_or_move),
    };
    return RUN_IN_FOLDER(tests);
}
