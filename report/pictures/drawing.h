/* Faces as indexed triangles, in space or in UV, with only the points that they use. */
#ifndef REPORT_PICTURES_DRAWING_H
#define REPORT_PICTURES_DRAWING_H

#include "overlap2d/audit.h"
#include "support/list.h"

#include <float.h>
#include <math.h>

/* Bits 0 to 2 of a triangle's flags say that the edge after that corner is one of the face's. */
enum {
    STARTS_FACE = 8
};

typedef struct drawn_point {
    double at[3];
} drawn_point;

typedef struct drawn_triangle {
    uint32_t corners[3];
    uint32_t flags;
    uint32_t mesh, face;
    uint32_t mesh_corners[3]; /* among the corners of all the mesh's faces */
} drawn_triangle;

/* Faces in a row, of one mesh and material. */
typedef struct face_run {
    uint32_t mesh, material;
    uint32_t first_face, face_count;
    size_t first_corner;
} face_run;

/* Zeroed, it is empty. */
typedef struct drawing {
    list points;     /* drawn_point */
    list triangles;  /* drawn_triangle */
    list serials;    /* uint64_t: for each of the model's vectors, its last point's, plus 1 */
    uint64_t serial; /* of points[0], counting all that were ever drawn */
    list ring, cuts; /* of the face in hand */
} drawing;

drawn_point read_vector(const ov2_vectors *vectors, size_t width, size_t index);

/* Keeps the memory. */
void clear_drawing(drawing *drawn);
void free_drawing(drawing *drawn);

/* These two take a scene that the audit has accepted, and return false when out of memory. */
bool draw_mesh(drawing *drawn, const ov2_scene *scene, uint32_t mesh, const ov2_vectors *positions);

/* After the material's texture transform. Faces that lack the set are left out. */
bool draw_uvs(drawing *drawn, const ov2_scene *scene, const face_run *run, uint32_t set);

/* The first triangle of a face, or of a later one, if faces were drawn in order. */
size_t find_drawn_face(const drawing *drawn, uint32_t mesh, uint32_t face);

static inline bool is_drawn_face(const drawing *drawn, size_t triangle, uint32_t mesh,
                                 uint32_t face) {
    const drawn_triangle *triangles = drawn->triangles.items;
    return triangle < drawn->triangles.count && triangles[triangle].mesh == mesh &&
           triangles[triangle].face == face;
}

static inline float nearest_float(double value) {
    return (float)fmin(fmax(value, -FLT_MAX), FLT_MAX);
}

#endif
