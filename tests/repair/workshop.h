/* Builds a scene, applies its plan as a host would, and checks the result with none of the
 * planner's code. */
#ifndef TESTS_REPAIR_WORKSHOP_H
#define TESTS_REPAIR_WORKSHOP_H

#include "overlap2d/repair.h"
#include "tests/support/unit.h"

enum {
    MESHES = 48,
    INSTANCES = 64,
    FACES = 640, /* of a mesh */
    CORNERS = 4 * FACES,
    MATERIALS = 24
};

/* Of any scene that is a metre across. */
#define GAP 1e-4

typedef struct point {
    double at[3];
} point;

typedef struct test_mesh {
    point vertices[CORNERS];
    uint32_t indices[CORNERS], sizes[FACES], materials[FACES];
    uint32_t parts[FACES]; /* corners of one part that coincide must go on doing so */
    bool is_deleted[FACES];
    double uvs[CORNERS][2]; /* by corner */
    size_t vertex_count, corner_count, face_count;
} test_mesh;

typedef struct test_scene {
    test_mesh meshes[MESHES];
    uint32_t placed_meshes[INSTANCES];
    double transforms[INSTANCES][12];
    size_t mesh_count, instance_count;
} test_scene;

typedef struct workshop_data {
    test_scene before, after;
    ov2_material materials[MATERIALS];
    ov2_audit_options audit;
    ov2_repair_options options;
    ov2_mesh_limits mesh_limits[MESHES];
    ov2_instance_limits instance_limits[INSTANCES];
    const double *skinning; /* of instance 0, which then has positions of its own */
    bool has_uvs, has_floats;
    /* Of the faces to come. */
    uint32_t material, part;
    bool welds, triangulates;
    ov2_plan *plan;
} workshop_data;

extern workshop_data shop;

void clear_shop(void);

/* The first is placed once, as it is. The second is not placed. Each returns its number. */
uint32_t begin_object(void);
uint32_t begin_mesh(void);
uint32_t place_mesh(uint32_t mesh, point origin, point scale);

void add_face(const point *corners, size_t count);
#define FACE(...) add_face((point[]){__VA_ARGS__}, COUNT_OF(((point[]){__VA_ARGS__})))
#define AT(x, y, z) ((point){{x, y, z}})

/* Each is a new part. The sheet faces +z. */
void add_sheet(double x, double y, double width, double height, double z);
void add_box(point low, point high);

/* The side of a box that faces up or down an axis, as more of the part in hand. */
void add_side(point low, point high, int axis, bool is_up);

/* Faces 0 and 1 of one object. */
void add_wall_and_decal(void);

/* It lasts until the next call. */
const ov2_scene *scene_of(const test_scene *own);

/* Plans, applies the plan to make `after`, and checks all that holds of any plan. */
const ov2_plan_summary *mend(void);

/* The same, where some findings fail and none may be left. */
const ov2_plan_summary *mend_all(void);

/* The same, where the one finding is left. */
void expect_left(ov2_obstacle obstacle);

/* In the world. */
point corner_of(const test_scene *own, size_t instance, size_t face, size_t corner);

/* Of a face's first corner, once the plan is applied. */
double z_after(size_t instance, size_t face);

/* A filter that fails every finding; if `user` points to an x, only those left of it. */
bool choose_all(void *user, const ov2_scene *scene, const ov2_report *report, bool *fails);

#endif
