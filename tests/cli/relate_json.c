#include "tests/cli/runner.h"

static json_t *measure(const char *a, const char *b) {
    assert_int_equal(run("overlap2d relate --json '%s' '%s'", a, b)->status, 0);
    json_t *root = output_json();
    assert_int_equal(json_integer_value(json_at(root, "schema_version")), 1);
    return root;
}

static double number_at(json_t *root, const char *path) {
    assert_true(json_is_number(json_at(root, path)));
    return json_number_value(json_at(root, path));
}

static void assert_vector(json_t *root, const char *path, double x, double y) {
    assert_int_equal(json_array_size(json_at(root, path)), 2);
    assert_near(number_at(json_at(root, path), "0"), x, 1e-9);
    assert_near(number_at(json_at(root, path), "1"), y, 1e-9);
}

static void assert_relation(json_t *root, const char *word) {
    assert_true(json_is_string(json_at(root, "relation")));
    assert_string_equal(json_string_value(json_at(root, "relation")), word);
}

/* The box's nearest corner is (6, 8), ten from the circle's centre. */
TEST(disjoint_shapes_have_a_distance_and_closest_points) {
    json_t *root = measure("CIRCLE (0 0 5)", "BOX (7 10 2 4)");
    assert_relation(root, "disjoint");
    assert_near(number_at(root, "distance"), 5, 1e-9);
    assert_vector(root, "closest/a", 3, 4);
    assert_vector(root, "closest/b", 6, 8);
    assert_null(json_at(root, "penetration"));
}

TEST(touching_shapes_have_a_common_point) {
    json_t *root = measure("CIRCLE (0 0 5)", "CIRCLE (6 8 5)");
    assert_relation(root, "touching");
    assert_near(number_at(root, "distance"), 0, 0);
    assert_vector(root, "closest/a", 3, 4);
    assert_vector(root, "closest/b", 3, 4);
}

TEST(shapes_whose_interiors_meet_have_a_way_out) {
    json_t *root = measure("CIRCLE (0 0 4)", "CIRCLE (3 4 3)");
    assert_relation(root, "overlapping");
    assert_near(number_at(root, "penetration/depth"), 2, 1e-9);
    assert_vector(root, "penetration/direction", -0.6, -0.8);
    assert_vector(root, "penetration/move", -1.2, -1.6);
    assert_null(json_at(root, "distance"));

    /* The hole is 2 away, and the outside 4. */
    root = measure("BOX (3 10 2 2)",
                   "POLYGON ((0 0, 20 0, 20 20, 0 20, 0 0), (4 4, 16 4, 16 16, 4 16, 4 4))");
    assert_relation(root, "within");
    assert_vector(root, "penetration/move", 2, 0);
}

TEST(numbers_are_short_and_lose_nothing) {
    assert_contains(
        run("overlap2d relate --json 'POINT (0.1 0.30000000000000004)' 'POINT (-0 1e22)'")->out,
        "\"closest\": {\"a\": [0.1, 0.30000000000000004], \"b\": [0, 1e22]}");
}

TEST(the_relation_stands_where_the_measures_give_up) {
    static const char *const cases[][3] = {
        {"CIRCLE (0 0 1e200)", "POINT (1 1)", "contains"},
        {"POINT (0 0)", "POINT (1e-200 0)", "disjoint"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *root = measure(cases[i][0], cases[i][1]);
        assert_relation(root, cases[i][2]);
        assert_contains(json_string_value(json_at(root, "unmeasured")), "too large or too small");
        assert_int_equal(json_object_size(root), 3);
    }
}

TEST(pairs_make_one_document_or_none) {
    put_text("pairs.tsv", "POINT (0 0)\tPOINT (3 4)\n\nPOINT (0 0.5)\tBOX (0 0 4 2)\n");
    run("overlap2d relate --json --pairs pairs.tsv");
    json_t *root = output_json();
    assert_near(number_at(root, "schema_version"), 1, 0);
    assert_int_equal(json_array_size(json_at(root, "pairs")), 2);
    assert_near(number_at(root, "pairs/0/distance"), 5, 1e-9);
    assert_near(number_at(root, "pairs/1/line"), 3, 0);
    assert_relation(json_at(root, "pairs/1"), "within");
    assert_vector(root, "pairs/1/penetration/move", 0, 0.5);

    assert_string_equal(run("overlap2d relate --json --pairs -")->out,
                        "{\"schema_version\": 1, \"pairs\": []}\n");
    put_text("pairs.tsv", "POINT (0 0)\tPOINT (3 4)\nPOINT (0 0)\tCIRCLE (0 0)\n");
    assert_refused("overlap2d relate --json --pairs pairs.tsv", "pairs.tsv: line 2: shape B: ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(disjoint_shapes_have_a_distance_and_closest_points),
        cmocka_unit_test(touching_shapes_have_a_common_point),
        cmocka_unit_test(shapes_whose_interiors_meet_have_a_way_out),
        cmocka_unit_test(numbers_are_short_and_lose_nothing),
        cmocka_unit_test(the_relation_stands_where_the_measures_give_up),
        cmocka_unit_test(pairs_make_one_document_or_none),
    };
    return RUN_IN_FOLDER(tests);
}
