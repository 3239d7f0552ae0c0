/* A mesh so large that each step of the audit takes it in several stretches. */
#include "overlap2d/audit.h"
#include "tests/support/hooks.h"
#include "tests/support/unit.h"

#include <math.h>
#include <stdio.h>

enum {
    SIDE = 300,
    ACROSS = SIDE + 1,
    FACES = 1 + SIDE * SIDE,
    VERTICES = 3 + ACROSS * ACROSS,
    CORNERS = 3 + 4 * SIDE * SIDE
};

static double points[VERTICES][3];
static uint32_t indices[CORNERS], uv_indices[CORNERS], sizes[FACES], materials[FACES];
static ov2_report *report;
static ov2_error error;

static void set_point(size_t vertex, double x, double y) {
    points[vertex][0] = x / 512;
    points[vertex][1] = y / 512;
}

/* A lone triangle at (at, at), then a sheet of quads, which so lie across the stretches' ends. */
static void make_mesh(double at) {
    set_point(0, at + 0.25, at + 0.25);
    set_point(1, at + 0.75, at + 0.25);
    set_point(2, at + 0.25, at + 0.75);
    for (size_t i = 0; i < VERTICES - 3; i++) {
        size_t row = i / ACROSS;
        set_point(3 + i, (double)(i % ACROSS), (double)row);
    }
    for (uint32_t face = 0, corner = 0; face < FACES; face++) {
        uint32_t low = face == 0 ? 0 : 3 + (face - 1) / SIDE * ACROSS + (face - 1) % SIDE;
        uint32_t ring[] = {low, low + 1, face == 0 ? 2 : low + ACROSS + 1, low + ACROSS};
        sizes[face] = face == 0 ? 3 : 4;
        materials[face] = 0;
        for (uint32_t i = 0; i < sizes[face]; i++, corner++) {
            indices[corner] = uv_indices[corner] = ring[i];
        }
    }
}

static ov2_status audit_mesh(void) {
    ov2_vectors vectors = {points, VERTICES, sizeof *points, OV2_DOUBLE};
    ov2_uv_set set = {.coordinates = vectors, .indices = uv_indices};
    ov2_mesh mesh = {.size = sizeof mesh,
                     .positions = vectors,
                     .indices = indices,
                     .face_count = FACES,
                     .face_sizes = sizes,
                     .face_materials = materials,
                     .uv_sets = &set,
                     .uv_set_count = 1};
    ov2_material two[] = {{.size = sizeof *two}, {.size = sizeof *two}};
    ov2_scene scene = {.size = sizeof scene,
                       .meshes = &mesh,
                       .mesh_count = 1,
                       .materials = two,
                       .material_count = 2};
    ov2_audit_options options;
    ov2_audit_defaults(&options, sizeof options);
    options.checks = OV2_CHECK_UV;
    ov2_report_free(report);
    return ov2_audit(&scene, &options, &report, &error);
}

static void expect_group(size_t index, size_t faces, size_t islands) {
    assert_int_equal(ov2_report_uv_group(report, index)->face_count, faces);
    assert_int_equal(ov2_report_uv_group(report, index)->island_count, islands);
}

TEST(a_sheet_is_one_island_and_clean) {
    make_mesh(400);
    assert_int_equal(audit_mesh(), OV2_OK);
    expect_group(0, FACES, 2);
    assert_null(ov2_report_finding(report, 0));
}

TEST(an_overlap_is_found_in_any_stretch) {
    for (int at = 0; at < SIDE; at += SIDE / 2 - 1) {
        make_mesh(at);
        assert_int_equal(audit_mesh(), OV2_OK);
        assert_int_equal(ov2_report_summary(report)->uv_overlapping_faces, 2);
    }
}

/* One row of another material cuts the sheet in two. */
TEST(faces_are_grouped_by_material_and_by_having_uvs) {
    make_mesh(400);
    for (size_t i = 0; i < SIDE; i++) {
        materials[1 + 200 * SIDE + i] = 1;
    }
    assert_int_equal(audit_mesh(), OV2_OK);
    expect_group(0, FACES - SIDE, 3);
    expect_group(1, SIDE, 1);
    uv_indices[CORNERS - 1] = OV2_NONE;
    assert_int_equal(audit_mesh(), OV2_OK);
    expect_group(0, FACES - SIDE - 1, 3);
}

static void expect_fault(ov2_status status, int face, const char *fault) {
    char expected[100];
    snprintf(expected, sizeof expected, "mesh 0, face %d: a position %s", face, fault);
    assert_int_equal(audit_mesh(), status);
    assert_string_equal(error.message, expected);
}

/* A quad is the first face to use its third corner. */
TEST(a_fault_is_found_in_any_stretch) {
    for (int face = FACES - 1; face > 0; face -= FACES / 4) {
        make_mesh(400);
        uint32_t *third = &indices[4 * face + 1];
        points[*third][0] = NAN;
        expect_fault(OV2_ERROR_NOT_FINITE, face, "coordinate is NaN or infinite");
        points[*third][0] = 0;
        *third = VERTICES;
        expect_fault(OV2_ERROR_ARGUMENT, face, "index is out of range");
    }
}

enum {
    PATCH = 20, /* quads along an island */
    TRIANGLES = 2 * 200 * 200
};

typedef struct storage {
    bool shares_vertices, is_shuffled, has_stray;
} storage;

/* Triangles of floats, in squares that touch in UV space but lie at different heights. Those with
 * no shared vertices have no indices either. Every other square is wound backwards. */
static void audit_patches(storage kind) {
    static float vertices[3 * TRIANGLES][3];
    static uint32_t corners[3 * TRIANGLES];
    size_t count = 0;
    for (size_t i = 0; i < 3 * TRIANGLES; i++) {
        size_t triangle = kind.is_shuffled ? i / 3 * 7919 % TRIANGLES : i / 3;
        size_t column = triangle / 2 % 200, row = triangle / 2 / 200;
        size_t patch = row / PATCH * 10 + column / PATCH, which = patch % 2 ? 2 - i % 3 : i % 3;
        size_t right = triangle % 2 ? which == 1 : which > 0,
               up = triangle % 2 ? which > 0 : which == 2;
        size_t own =
            (patch * (PATCH + 1) + row % PATCH + up) * (PATCH + 1) + column % PATCH + right;
        size_t vertex = kind.shares_vertices ? own : i;
        vertices[vertex][0] = (float)(column + right) / 256;
        vertices[vertex][1] = (float)(row + up) / 256;
        vertices[vertex][2] = (float)patch;
        corners[i] = (uint32_t)vertex;
        count = vertex < count ? count : vertex + 1;
    }
    /* The first triangle moves into one that is far from any outline. */
    for (size_t c = 0; kind.has_stray && c < 3; c++, count++) {
        size_t vertex = kind.shares_vertices ? count : c;
        vertices[vertex][0] = (c == 0 ? 190.5f : 190.75f) / 256;
        vertices[vertex][1] = (c == 2 ? 190.5f : 190.25f) / 256;
        corners[c] = (uint32_t)vertex;
    }
    ov2_vectors vectors = {vertices, kind.shares_vertices ? count : 3 * TRIANGLES, sizeof *vertices,
                           OV2_FLOAT};
    ov2_mesh mesh = {.size = sizeof mesh,
                     .positions = vectors,
                     .indices = kind.shares_vertices ? corners : NULL,
                     .face_count = TRIANGLES,
                     .uv_sets = &(ov2_uv_set){.coordinates = vectors},
                     .uv_set_count = 1};
    ov2_scene scene = {.size = sizeof scene, .meshes = &mesh, .mesh_count = 1};
    ov2_audit_options options;
    ov2_audit_defaults(&options, sizeof options);
    options.checks = OV2_CHECK_UV;
    ov2_report_free(report);
    assert_int_equal(ov2_audit(&scene, &options, &report, &error), OV2_OK);
}

TEST(triangles_give_one_answer_however_they_are_stored) {
    for (int i = 0; i < 8; i++) {
        storage kind = {i & 1, i & 2, i & 4};
        audit_patches(kind);
        expect_group(0, TRIANGLES, 100 + kind.has_stray);
        assert_int_equal(ov2_report_summary(report)->uv_overlapping_faces, 2 * kind.has_stray);
        /* A quad is 8 texels across. */
        assert_near(ov2_report_uv_group(report, 0)->covered, 32.0 * (TRIANGLES - kind.has_stray),
                    1e-3);
    }
}

enum {
    MESHES = 1030 /* more than are measured at once */
};

/* Each mesh is two triangles. Those of every third overlap by a quarter of one. */
static ov2_status audit_small_meshes(size_t count, ledger *book, size_t *tasks) {
    static const float shapes[2][6][3] = {
        {{0, 0}, {0.5f, 0}, {0, 0.5f}, {0.25f, 0}, {0.75f, 0}, {0.25f, 0.5f}},
        {{0, 0}, {0.5f, 0}, {0, 0.5f}, {0.5f, 0}, {0.5f, 0.5f}, {0, 0.5f}}};
    static ov2_mesh meshes[MESHES];
    static ov2_uv_set sets[MESHES];
    for (size_t i = 0; i < count; i++) {
        sets[i].coordinates = (ov2_vectors){shapes[i % 3 != 0], 6, sizeof **shapes, OV2_FLOAT};
        meshes[i] = (ov2_mesh){.size = sizeof *meshes,
                               .positions = sets[i].coordinates,
                               .face_count = 2,
                               .uv_sets = &sets[i],
                               .uv_set_count = 1};
    }
    ov2_scene scene = {.size = sizeof scene, .meshes = meshes, .mesh_count = count};
    ov2_audit_options options;
    ov2_audit_defaults(&options, sizeof options);
    options.checks = OV2_CHECK_UV;
    options.scheduler = backwards_scheduler(tasks);
    options.allocator = book ? counting_allocator(book) : (ov2_allocator){0};
    ov2_report_free(report);
    return ov2_audit(&scene, &options, &report, &error);
}

TEST(small_groups_are_shared_among_threads_and_keep_their_order) {
    size_t tasks = 0;
    assert_int_equal(audit_small_meshes(MESHES, NULL, &tasks), OV2_OK);
    assert_int_equal(tasks, MESHES);
    for (size_t i = 0; i < MESHES; i++) {
        expect_group(i, 2, i % 3 ? 1 : 2);
        assert_int_equal(ov2_report_uv_group(report, i)->mesh, i);
        assert_near(ov2_report_uv_group(report, i)->covered_twice, i % 3 ? 0 : 512 * 512 / 2.0,
                    1e-3);
    }
    assert_int_equal(ov2_report_summary(report)->errors, (MESHES + 2) / 3);
    for (size_t i = 0; i < (MESHES + 2) / 3; i++) {
        const ov2_finding *finding = ov2_report_finding(report, i);
        assert_int_equal(finding->uv_group, finding->lists[0].mesh);
    }
}

TEST(any_allocation_of_a_round_may_fail) {
    static ledger book;
    ov2_status status = OV2_ERROR_MEMORY;
    for (size_t refused = 1; status != OV2_OK; refused++) {
        book = (ledger){.fail_at = refused};
        status = audit_small_meshes(4, &book, &(size_t){0});
        assert_int_equal(status, book.requests >= refused ? OV2_ERROR_MEMORY : OV2_OK);
        assert_true(status == OV2_OK || book.live_blocks == 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sheet_is_one_island_and_clean),
        cmocka_unit_test(an_overlap_is_found_in_any_stretch),
        cmocka_unit_test(faces_are_grouped_by_material_and_by_having_uvs),
        cmocka_unit_test(a_fault_is_found_in_any_stretch),
        cmocka_unit_test(triangles_give_one_answer_however_they_are_stored),
        cmocka_unit_test(small_groups_are_shared_among_threads_and_keep_their_order),
        cmocka_unit_test(any_allocation_of_a_round_may_fail),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    ov2_report_free(report);
    return failed;
}
