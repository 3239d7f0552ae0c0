#include "overlap2d/audit.h"
#include "tests/support/unit.h"

#include <math.h>

/* A dart in the plane x = 7. Only the cut from its notch, corner 3, to its tip, corner 1, lies
 * inside it; a fan from corner 0 would not. */
TEST(a_concave_face_is_cut_inside_itself) {
    const double corners[] = {7, 0, 0, 7, 2, 4, 7, 4, 0, 7, 2, 1};
    uint32_t triangles[6];
    int uses[4] = {0};
    assert_int_equal(ov2_triangulate_face(corners, 4, triangles, NULL, NULL), OV2_OK);
    for (size_t i = 0; i < 6; i++) {
        assert_in_range(triangles[i], 0, 3);
        uses[triangles[i]]++;
    }
    assert_memory_equal(uses, ((int[]){1, 2, 1, 2}), sizeof uses);
}

static void *refuse(void *user, void *block, size_t size) {
    (void)user, (void)block, (void)size;
    return NULL;
}

TEST(bad_faces_and_a_lack_of_memory_are_errors) {
    double corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    uint32_t triangles[3];
    assert_int_equal(ov2_triangulate_face(corners, 2, triangles, NULL, NULL), OV2_ERROR_ARGUMENT);
    assert_int_equal(ov2_triangulate_face(NULL, 3, triangles, NULL, NULL), OV2_ERROR_ARGUMENT);
    assert_int_equal(
        ov2_triangulate_face(corners, 3, triangles, &(ov2_allocator){refuse, NULL}, NULL),
        OV2_ERROR_MEMORY);
    corners[8] = NAN;
    assert_int_equal(ov2_triangulate_face(corners, 3, triangles, NULL, NULL), OV2_ERROR_NOT_FINITE);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_concave_face_is_cut_inside_itself),
                                       cmocka_unit_test(bad_faces_and_a_lack_of_memory_are_errors)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
