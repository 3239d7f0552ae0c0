/* One primitive of a glTF mesh: its triangles, and the vertices that it adds to the mesh. */
#ifndef FORMATS_GLTF_PRIMITIVE_H
#define FORMATS_GLTF_PRIMITIVE_H

#include "formats/gltf/accessor.h"
#include "formats/gltf/flaws.h"

/* Its fields point at one another, so it must not be moved. */
typedef struct gltf_primitive {
    field object, attributes, targets;
    size_t mode;
    const draco_stream *decoded;     /* NULL unless it is compressed */
    size_t face_count;               /* 0 for points and lines; then nothing below is set */
    size_t first_face, first_vertex; /* within the mesh */
    size_t vertex_count;
    size_t stored_count;   /* elements in each attribute */
    gltf_accessor indices; /* with a count of 0 if there are none */
    uint32_t *picked;      /* the element that each vertex comes from; NULL if the same number */
} gltf_primitive;

bool gltf_primitive_open(gltf_document *document, const field *primitives, size_t index,
                         gltf_primitive *out);

/* Whether its part of the mesh's indices is its own, as they are stored, plus `first_vertex`. */
bool gltf_primitive_has_plain_faces(const gltf_primitive *primitive);

/* Writes the primitive's part of the mesh's indices. */
bool gltf_primitive_write_faces(const gltf_primitive *primitive, uint32_t *mesh_indices);

bool gltf_primitive_attribute(gltf_document *document, const gltf_primitive *primitive,
                              const char *name, gltf_shape shape, gltf_accessor *out);

/* The number of sets of an attribute such as "TEXCOORD_", counting any gaps. */
size_t gltf_primitive_set_count(const gltf_primitive *primitive, const char *prefix);

/* Adds the weighted morph targets of an attribute, times `scale`, to the mesh's values. */
bool gltf_primitive_morph(gltf_document *document, const gltf_primitive *primitive,
                          const char *name, gltf_shape shape, const double *weights, double scale,
                          double *mesh_values);

typedef struct gltf_set_name {
    char text[32];
} gltf_set_name;

gltf_set_name gltf_name_set(const char *prefix, size_t set);

static inline gltf_label_text gltf_primitive_mesh_label(const gltf_primitive *primitive) {
    return gltf_label(primitive->object.parent->parent);
}

static inline size_t gltf_primitive_element(const gltf_primitive *primitive, size_t vertex) {
    return primitive->picked ? primitive->picked[vertex] : vertex;
}

#endif
