/* Builds one scene at a time, face by face, and audits it. */
#ifndef TESTS_AUDIT_STAGE_H
#define TESTS_AUDIT_STAGE_H

#include "overlap2d/audit.h"
#include "tests/support/unit.h"

enum {
    MOST_MESHES = 4,
    MOST_CORNERS = 60000
};

typedef struct corner {
    double x, y, z, u, v;
} corner;

typedef struct stage_data {
    ov2_scene scene;
    ov2_audit_options options;
    ov2_mesh meshes[MOST_MESHES];
    ov2_uv_set uv_sets[MOST_MESHES][2]; /* both the same coordinates; a mesh starts with one */
    ov2_material materials[3];
    ov2_instance instances[4];
    uint32_t material; /* of the faces to come */
    corner corners[MOST_CORNERS];
    uint32_t face_sizes[MOST_CORNERS / 3], face_materials[MOST_CORNERS / 3];
    size_t corner_count, face_count;
    ov2_report *report;
} stage_data;

extern stage_data stage;

/* An empty scene with one mesh begun. */
void clear_stage(uint32_t checks);
void begin_mesh(void);
void add_face(const corner *corners, size_t count);
#define FACE(...) add_face((corner[]){__VA_ARGS__}, COUNT_OF(((corner[]){__VA_ARGS__})))

/* A quad that faces +z if the width and height have one sign. Its UVs are its x and y. */
void add_quad(double x, double y, double width, double height, double z);

/* The transform is not copied. */
void add_instance(uint32_t mesh, const double *transform);

const ov2_summary *audit_stage(void);

/* The finding at this place in the report, which must be of this kind and severity. */
const ov2_finding *expect_finding(size_t index, ov2_finding_kind kind, ov2_severity severity);
void expect_finding_count(size_t count);

#endif
