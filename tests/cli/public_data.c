/* Real models, against counts from a separate program, and the JTS test suite's relations. */
#include "tests/cli/runner.h"

#include <stdlib.h>
#include <string.h>

/* The caller frees it. */
static char *shared_file(const char *name) {
    const ran *result = run("cat \"$SHARED/%s\"", name);
    if (result->status != 0) {
        print_message("%s is absent; set OV2_SHARED_DIR to the public data's folder\n", name);
        skip();
    }
    return strdup(result->out);
}

/* A count, a range "a..b", or "-" for not known. */
static void check_count(const char *model_name, const char *key, const char *cell) {
    char *end;
    long least = strtol(cell, &end, 10), most = *end == '.' ? strtol(end + 2, NULL, 10) : least;
    json_t *count = json_object_get(json_at(output_json(), "files/0/summary"), key);
    long found = json_is_integer(count) ? (long)json_integer_value(count) : -1;
    if (strcmp(cell, "-") != 0 && (found < least || found > most)) {
        fail_msg("%s: %s is %ld, expected %s", model_name, key, found, cell);
    }
}

static bool needs_missing_library(const char *name) {
    return (strstr(name, "draco") && !OV2_HAS_DRACO) ||
           (strstr(name, "meshopt") && !OV2_HAS_MESHOPT);
}

TEST(models_have_their_expected_counts) {
    static const char *const keys[] = {"faces", "uv_overlapping_faces", "uv_degenerate_faces",
                                       "zfight_faces", "back_to_back_faces"};
    char *table = shared_file("models/expected.tsv");
    size_t checked = 0;
    strtok(table, "\n");
    for (char *line; (line = strtok(NULL, "\n"));) {
        char name[128], cells[5][32];
        assert_int_equal(sscanf(line, "%127s %31s %31s %31s %31s %31s", name, cells[0], cells[1],
                                cells[2], cells[3], cells[4]),
                         6);
        const ran *result = run(
            "overlap2d check --json --gap 0.0001 --min-width 0.001 \"$SHARED/models/%s\"", name);
        bool unsupported = needs_missing_library(name);
        assert_int_equal(result->status == 2, unsupported);
        for (size_t i = 0; !unsupported && i < COUNT_OF(keys); i++) {
            check_count(name, keys[i], cells[i]);
        }
        checked += !unsupported;
    }
    free(table);
    assert_true(checked >= 21);
}

static double summary_number(const char *key) {
    return json_number_value(json_object_get(json_at(output_json(), "files/0/summary"), key));
}

static double largest_overlap(void) {
    json_t *findings = json_at(output_json(), "files/0/findings");
    double largest = 0;
    for (size_t i = 0; i < json_array_size(findings); i++) {
        json_t *finding = json_array_get(findings, i);
        if (strcmp(json_string_value(json_object_get(finding, "kind")), "uv-overlap") == 0) {
            largest = fmax(largest, json_number_value(json_object_get(finding, "texels")));
        }
    }
    return largest;
}

/* The GLB has triangles where the others have polygons, and the OBJ has its UVs rounded. */
TEST(one_asset_tells_one_story_in_three_formats) {
    static const char *const extensions[] = {"glb", "obj", "fbx"};
    free(shared_file("models/expected.tsv"));
    double areas[3] = {0};
    for (size_t i = 0; i < 3; i++) {
        run("overlap2d check --json \"$SHARED/models/kaykit_stairs.%s\"", extensions[i]);
        assert_near(summary_number("zfight_faces"), 0, 0);
        assert_near(summary_number("back_to_back_faces"), 3, 0);
        assert_near(summary_number("uv_overlapping_faces") / summary_number("faces"), 2073 / 2537.0,
                    0.02);
        areas[i] = largest_overlap();
        assert_true(areas[i] > 0);
        assert_near(areas[i], areas[0], areas[0] / 100);
    }
}

static const char *converse(const char *word) {
    return !strcmp(word, "contains") ? "within" : !strcmp(word, "within") ? "contains" : word;
}

static void check_jts(const char *command, bool swapped) {
    char *table = shared_file("relate/jts.tsv"), *lines, *words;
    char *printed = run("%s", command)->out;
    size_t count = 0;
    for (char *line = strtok_r(table, "\n", &lines); line; line = strtok_r(NULL, "\n", &lines)) {
        char expected[16];
        assert_int_equal(sscanf(line, "%*[^\t] %*[^\t] %15s", expected), 1);
        const char *word = strtok_r(count++ ? NULL : printed, "\n", &words);
        if (!word || strcmp(word, swapped ? converse(expected) : expected) != 0) {
            fail_msg("line %zu gave %s: %s", count, word ? word : "nothing", line);
        }
    }
    free(table);
    assert_int_equal(count, 168);
}

TEST(jts_relations_hold_both_ways_round) {
    check_jts("overlap2d relate --pairs \"$SHARED/relate/jts.tsv\"", false);
    check_jts("awk -F '\\t' '{print $2 FS $1}' \"$SHARED/relate/jts.tsv\" | "
              "overlap2d relate --pairs -",
              true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(models_have_their_expected_counts),
        cmocka_unit_test(one_asset_tells_one_story_in_three_formats),
        cmocka_unit_test(jts_relations_hold_both_ways_round),
    };
    return RUN_IN_FOLDER(tests);
}
