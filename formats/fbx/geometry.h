/* A geometry, as one of the model's meshes. */
#ifndef FORMATS_FBX_GEOMETRY_H
#define FORMATS_FBX_GEOMETRY_H

#include "formats/fbx/objects.h"

enum {
    FBX_MOST_UV_SETS = 32
};

typedef struct fbx_geometry {
    const fbx_object *object;
    const char *name; /* for messages; never NULL */
    ov2_mesh *mesh;
    size_t corner_count;
    /* Points and lines are not faces, but layers count them. */
    const int32_t *polygon_vertices; /* the file's; the last of each polygon is complemented */
    size_t polygon_count, polygon_vertex_count;
    const char **set_names; /* for each UV set; a name may be NULL */

    struct fbx_slots *slots; /* of materials, once it is placed */
    const double *morphed;   /* its positions after its blend shapes; NULL if none moves them */
    bool is_placed;
} fbx_geometry;

/* Fills in the mesh but for its materials. It may have no faces. Set the first three members. */
bool fbx_read_geometry(fbx_document *doc, fbx_geometry *geometry);

#endif
