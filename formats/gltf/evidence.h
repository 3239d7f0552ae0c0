/* What shows how a glTF is drawn: normals, vertex colours and the materials' looks. It is read
 * last, so that no flaw in it, and none of the allowance that it takes, can refuse the file. */
#ifndef FORMATS_GLTF_EVIDENCE_H
#define FORMATS_GLTF_EVIDENCE_H

#include "formats/gltf/mesh.h"

/* What the rest of the file says about a material. */
typedef struct gltf_material_use {
    double least_alpha;           /* of the vertex colours that it is drawn with */
    bool has_variants;            /* other materials may take its place */
    bool is_animated;             /* or may be */
    bool may_have_other_textures; /* from an extension outside it */
} gltf_material_use;

/* Fails only when out of memory. */
bool gltf_evidence_read(gltf_document *document, const gltf_mesh *meshes, ov2_material *materials);

#endif
