#include "tests/formats/fixture.h"

#include <stdio.h>

#define VERTICES "v 0 0 0\nv 1 0 0\nv 0 1 0\n"

static void assert_each_fails(const bad_input *inputs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        put_text("model.obj", inputs[i].text);
        assert_unreadable("model.obj", inputs[i].fragment);
    }
}

TEST(refuses_bad_numbers) {
    const bad_input inputs[] = {{"v 0 0 0\nv nan 0 0\n", "line 2: \"nan\" is not a finite number"},
                                {"v 0 1e999 0\n", "line 1: \"1e999\" is not a finite number"},
                                {"v 0 0 -1.#IND\n", "line 1: \"-1.#IND\" is not a finite number"},
                                {"vt 0 1.5x\n", "line 1: \"1.5x\" is not a finite number"},
                                {"v 0,5 1,5 2,5\n", "line 1: \"0,5\" has a comma"},
                                {"v 1 2\nv 3\n", "line 1: a vertex needs three numbers"},
                                {"vt\n", "line 1: a texture coordinate needs a number"}};
    assert_each_fails(inputs, COUNT_OF(inputs));
}

TEST(refuses_bad_faces) {
    const bad_input inputs[] = {
        {VERTICES "f 1 2 4\nf 1 2 3\n", "line 4: vertex 4 does not exist"},
        {VERTICES "f 1 2 1234567\n", "line 4: vertex 1234567 does not exist"},
        {VERTICES "f 1/1 2/1 3/1\n", "line 4: texture coordinate 1 does not exist"},
        {VERTICES "f 1//2 2//2 3//2\n", "line 4: normal 2 does not exist"},
        {VERTICES "f 0 1 2\n", "line 4: \"0\" has an index"},
        {VERTICES "f 1 2 -4\n", "line 4: \"-4\" has an index"},
        {VERTICES "f 1 2 -0\n", "line 4: \"-0\" has an index"},
        {VERTICES "f 1 2 4294967297\n", "line 4: \"4294967297\" has an index"},
        {VERTICES "f 1 2 18446744073709551617\n", "line 4: \"18446744073709551617\" has an index"},
        {VERTICES "f 1 2 3.0\n", "line 4: \"3.0\" has an index"},
        {VERTICES "f 1 2 3///\n", "line 4: \"3///\" has an index"},
        {VERTICES "f 1 2\n", "line 4: a face needs at least three corners"},
        {VERTICES "vt 0 0\nf 1/1 2/1 3", "line 5: only some corners"}};
    assert_each_fails(inputs, COUNT_OF(inputs));
}

TEST(refuses_geometry_that_it_would_leave_unchecked) {
    const bad_input inputs[] = {
        {VERTICES "f 1 2 3\ncstype bspline\nsurf 0 1 0 1 1 2 3\n", "line 6: free-form surfaces"},
        {"call other.obj\n", "line 1: \"call\" is not supported"},
        {VERTICES "f 1 2 3\nf1 2 3\n", "line 5: \"f1\" is not an OBJ statement"},
        {VERTICES "f 1 2 3\nF 1 2 3\n", "line 5: \"F\" is not an OBJ statement"}};
    assert_each_fails(inputs, COUNT_OF(inputs));
}

TEST(refuses_what_is_not_obj) {
    const bad_input inputs[] = {
        {"\n<!DOCTYPE html>\n<html></html>\n", "line 2: \"<!DOCTYPE\" is not an OBJ statement"},
        {"solid cube\nendsolid\n", "line 1: \"solid\" is not an OBJ statement"}};
    assert_each_fails(inputs, COUNT_OF(inputs));
    put_bytes("model.obj", "\x64\x86\x05\0\0\0\1", 8);
    assert_unreadable("model.obj", "line 1: a NUL byte");
}

TEST(counts_lines_through_continuations) {
    put_text("model.obj", "v 0 \\\r\n0 0\r\rv x 0 0\n");
    assert_unreadable("model.obj", "line 4:");
}

/* With lines of three bytes, some piece of the file ends between a CR and its LF. */
TEST(counts_lines_in_a_large_file) {
    FILE *stream = fopen("model.obj", "wb");
    for (int i = 0; i < 100000; i++) {
        fputs("#\r\n", stream);
    }
    fputs("f\r\n", stream);
    fclose(stream);
    assert_unreadable("model.obj", "line 100001:");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(refuses_bad_numbers),
        cmocka_unit_test(refuses_bad_faces),
        cmocka_unit_test(refuses_geometry_that_it_would_leave_unchecked),
        cmocka_unit_test(refuses_what_is_not_obj),
        cmocka_unit_test(counts_lines_through_continuations),
        cmocka_unit_test(counts_lines_in_a_large_file),
    };
    return RUN_IN_FOLDER(tests);
}
