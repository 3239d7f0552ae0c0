/* An OBJ file that threads share reads as it does whole. */
#include "tests/formats/fixture.h"
#include "tests/formats/in_parts.h"
#include "tests/support/random.h"

#include <stdio.h>

static void put_statement(FILE *out, rng *random, bool awkward) {
    static const char *const usual[] = {"f 1 2 3",
                                        "f 3/1 2/2 1/1 2/2",
                                        "f 1//1 3//1 2//1",
                                        "f 2/2/1 \\\n3/1/1 1/1/1 ",
                                        "vn 0 0 1",
                                        "o A",
                                        "o B1",
                                        "g G1",
                                        "g G2 G1",
                                        "g",
                                        "o",
                                        "usemtl M1",
                                        "usemtl M2",
                                        "usemtl M3",
                                        "mtllib m.mtl",
                                        "# 1",
                                        ""};
    static const char *const rare[] = {
        "f -1 -2 -3", "f 1/-1 2/1 3/1", "f 1 2 6", "f 1/4 2/1 3/1", "f 1//3 2//1 3//1",
        "usemtl",     "extra 1",        "v 1 2",   "f 1 2 0"};
    int kind = random_int(random, 0, 19), number = random_int(random, 0, 99);
    if (kind < 3) {
        fprintf(out, kind ? "v %d 1 2" : "vt %d 1", number);
    } else {
        fputs(awkward && kind == 3 ? rare[number % COUNT_OF(rare)]
                                   : usual[number % COUNT_OF(usual)],
              out);
    }
}

TEST(random_statements_read_alike_in_any_number_of_parts) {
    rng random = {1};
    size_t read = 0, refused = 0;
    put_text("m.mtl", "newmtl M1\nKd 1 1 1\n");
    for (int round = 0; round < 2000; round++) {
        FILE *out = fopen("random.obj", "wb");
        assert_non_null(out);
        fputs("v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvn 0 0 1", out);
        for (int lines = random_int(&random, 10, 60); lines > 0; lines--) {
            fputs(round % 3 ? "\n" : "\r\n", out);
            put_statement(out, &random, round % 2);
        }
        assert_int_equal(fclose(out), 0);
        parts_outcome outcome =
            assert_same_in_parts("random.obj", (size_t)random_int(&random, 2, 9));
        read += outcome.read && outcome.tasks > 1;
        refused += !outcome.read && outcome.tasks > 1;
    }
    assert_true(read > 1000 && refused > 100);
}

TEST(long_lists_are_joined_in_several_tasks) {
    FILE *out = fopen("long.obj", "wb");
    assert_non_null(out);
    for (int i = 1; i <= 200000; i++) {
        fprintf(out, "v %d 1 2\r\n", i);
    }
    fputs("f 1 100000 200000\r\n", out);
    assert_int_equal(fclose(out), 0);
    parts_outcome outcome = assert_same_in_parts("long.obj", 2);
    assert_true(outcome.read && outcome.tasks > 2);
}

TEST(utf16_is_read_whole) {
    put_utf16("wide.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    parts_outcome outcome = assert_same_in_parts("wide.obj", 4);
    assert_true(outcome.read && outcome.tasks == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_statements_read_alike_in_any_number_of_parts),
        cmocka_unit_test(long_lists_are_joined_in_several_tasks),
        cmocka_unit_test(utf16_is_read_whole),
    };
    return RUN_IN_FOLDER(tests);
}
