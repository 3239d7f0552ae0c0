/* A layer element gives a value to each corner, vertex or polygon of a geometry, or one to all. It
 * does so directly, or through an array of indices. */
#ifndef FORMATS_FBX_LAYERS_H
#define FORMATS_FBX_LAYERS_H

#include "formats/fbx/geometry.h"

/* Among all the file's, with points and lines. */
typedef struct fbx_polygon {
    size_t number, first, size;
} fbx_polygon;

/* Steps through the polygons that are faces. Start with a zeroed one. */
static inline bool fbx_next_face(const fbx_geometry *geometry, fbx_polygon *polygon) {
    do {
        polygon->number += polygon->size > 0;
        polygon->first += polygon->size;
        if (polygon->first == geometry->polygon_vertex_count) {
            return false;
        }
        polygon->size = 1;
        while (geometry->polygon_vertices[polygon->first + polygon->size - 1] >= 0) {
            polygon->size++;
        }
    } while (polygon->size < 3);
    return true;
}

/* For each corner of each face, which of the layer's values it has, or OV2_NONE. The model keeps
 * them. NULL if the layer maps nothing, or on failure. */
const uint32_t *fbx_map_corners(fbx_document *doc, const fbx_geometry *geometry,
                                const fbx_record *layer, const char *index_key, size_t value_count);

/* For each face, its number in the layer's array with that key. NULL as above. */
int32_t *fbx_map_faces(fbx_document *doc, const fbx_geometry *geometry, const fbx_record *layer,
                       const char *key);

#endif
