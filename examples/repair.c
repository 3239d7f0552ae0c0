/* Mends a mesh held in plain arrays: a poster that lies in the plane of its wall. */
#include <overlap2d/repair.h>

#include <stdio.h>

int main(void) {
    float positions[][3] = {
        {0, 0, 0}, {4, 0, 0}, {4, 3, 0}, {0, 3, 0}, /* the wall */
        {1, 1, 0}, {3, 1, 0}, {3, 2, 0}, {1, 2, 0}, /* the poster */
    };
    const uint32_t face_sizes[] = {4, 4};
    ov2_mesh mesh = {.size = sizeof mesh,
                     .positions = {.data = positions, .count = 8, .type = OV2_FLOAT},
                     .face_count = 2,
                     .face_sizes = face_sizes};
    ov2_scene scene = {.size = sizeof scene, .meshes = &mesh, .mesh_count = 1};

    /* This program can only move vertices. */
    ov2_mesh_limits limits = {.size = sizeof limits, .no_splits = true, .no_deletions = true};
    ov2_repair_options options = {.size = sizeof options, .meshes = &limits};

    ov2_plan *plan;
    ov2_error error;
    if (ov2_repair_plan(&scene, NULL, &options, &plan, &error) != OV2_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    const ov2_edit *edit;
    for (size_t i = 0; (edit = ov2_plan_edit(plan, i)); i++) {
        for (size_t n = 0; n < edit->count; n++) {
            for (size_t axis = 0; axis < 3; axis++) {
                positions[edit->vertices[n]][axis] = (float)edit->positions[3 * n + axis];
            }
        }
        printf("%s: %zu vertices\n", ov2_edit_reason_name(edit->reason), edit->count);
    }
    printf("the poster is %.2g mm off the wall, and %zu findings are left\n",
           1000 * (double)(positions[4][2] - positions[0][2]), ov2_plan_summary_of(plan)->left);
    ov2_plan_free(plan);
    return 0;
}
