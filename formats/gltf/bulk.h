/* Copies a mesh's arrays whole, on the host's threads, where they are stored plainly. Most are.
 * The rest are read an element at a time, and so is an array with a fault, to find its place. */
#ifndef FORMATS_GLTF_BULK_H
#define FORMATS_GLTF_BULK_H

#include "formats/gltf/mesh.h"

/* An attribute of the primitives that have it, as floats. False, and `out` is unchanged, unless all
 * store plain and finite floats; ask field_ok whether something has failed. */
bool gltf_bulk_read_floats(gltf_document *document, const gltf_mesh *mesh, const char *name,
                           gltf_shape shape, ov2_vectors *out);

/* Writes the mesh's indices. */
bool gltf_bulk_write_faces(gltf_document *document, const gltf_mesh *mesh, uint32_t *indices);

#endif
