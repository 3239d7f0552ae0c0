/* Files in a temporary folder, which is the working directory while the tests run. */
#ifndef TESTS_FORMATS_FIXTURE_H
#define TESTS_FORMATS_FIXTURE_H

#include "formats/read.h"
#include "tests/support/unit.h"

int fixture_enter(void **state);
int fixture_leave(void **state);
#define RUN_IN_FOLDER(tests) cmocka_run_group_tests(tests, fixture_enter, fixture_leave)

void put_bytes(const char *path, const void *bytes, size_t size);
void put_text(const char *path, const char *text);
void put_utf16(const char *path, const char *ascii);
void put_folder(const char *path);

/* The command, for the `worker` option. */
extern const char *const fixture_worker;

/* The model lasts until the next is loaded. These fill in the size and the worker. */
const ov2_model *load(const char *path);
const ov2_model *load_with(const char *path, const ov2_model_options *options);
const ov2_model *load_in_units(const char *path, double unit);

/* Asserts that reading fails, with a message that contains the fragment. */
void assert_unreadable(const char *path, const char *fragment);

typedef struct bad_input {
    const char *text;
    const char *fragment;
} bad_input;

size_t count_corners(const ov2_mesh *mesh);

#define NUMBERS(...) (const double[]){__VA_ARGS__}, COUNT_OF(((const double[]){__VA_ARGS__}))

/* Each takes NUMBERS, compared exactly. The last two give the vector at each corner of each face
 * in turn; NAN stands for a corner with no UV. */
void assert_numbers(const double *actual, const double *expected, size_t count);
void assert_indices(const uint32_t *actual, const double *expected, size_t count);
void assert_corner_positions(const ov2_mesh *mesh, const double *expected, size_t count);
void assert_corner_uvs(const ov2_mesh *mesh, size_t set, const double *expected, size_t count);

/* Normals or colours at each corner in turn, to a float's precision. NO_VECTOR stands for a corner
 * with none, and UNKNOWN_VECTOR for one that is not known. */
#define NO_VECTOR INFINITY
#define UNKNOWN_VECTOR NAN
void assert_corner_attribute(const ov2_mesh *mesh, const ov2_attribute *attribute,
                             const double *expected, size_t count);

/* Where an instance puts a vertex in the world. */
void assert_placed(const ov2_model *loaded, size_t instance, size_t vertex, double x, double y,
                   double z);

#endif
