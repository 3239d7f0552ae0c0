/* A glTF file that is being patched. Nothing in it is renumbered: what is new goes at the ends of
 * its arrays and buffers. */
#ifndef FORMATS_GLTF_WRITE_WRITER_H
#define FORMATS_GLTF_WRITE_WRITER_H

#include "formats/gltf/mesh.h"
#include "formats/patch/patcher.h"
#include "support/json_patch.h"

typedef struct accessor_note {
    uint32_t uses;          /* by primitives, morph targets, animations, skins and instancing */
    uint32_t position_uses; /* those of them that are a primitive's POSITION */
    bool is_overlapped;     /* something else reads some of its bytes */
} accessor_note;

/* It must not be moved. Failures go to the document's fields. */
typedef struct gltf_writer {
    gltf_document document;
    ov2_model scratch; /* owns what the reader keeps */
    const ov2_model *model;
    pool *memory;

    /* The rest is set only for patching. */
    splicer text;
    json_span root, accessor_list, view_list;
    json_span *accessors, *buffers, *meshes, *nodes;
    accessor_note *notes;
    output *contents; /* of each buffer; empty until it is changed */
    size_t accessor_count, view_count;
} gltf_writer;

/* To be closed whether or not it succeeds. */
bool gltf_writer_open(gltf_writer *writer, const model_request *request, const ov2_model *model,
                      read_error *error);
void gltf_writer_close(gltf_writer *writer);

/* Zeroed, and freed with the writer. NULL on failure. */
void *gltf_writer_allocate(gltf_writer *writer, size_t count, size_t item_size);

static inline bool gltf_writer_fail_memory(gltf_writer *writer) {
    read_fail_memory(writer->document.root.error);
    return false;
}

bool gltf_find_limits(const model_request *request, const ov2_model *model, patch_limits *limits,
                      read_error *error);

/* Whether a primitive can be given other vertices than those that it has. */
bool gltf_can_renumber(gltf_document *document, const gltf_primitive *primitive);

bool gltf_note_accessors(gltf_writer *writer);
bool gltf_patch_meshes(gltf_writer *writer, const mesh_changes *changes);
bool gltf_patch_nodes(gltf_writer *writer, const double *const *instance_moves);

/* Gives the buffers that changed their new URIs, and has the other files follow the model. */
bool gltf_patch_uris(gltf_writer *writer, bundle *out);

/* The attributes of a node's EXT_mesh_gpu_instancing, or NULL. */
static inline const json_value *gltf_copies_of(const json_value *node) {
    return value_member(value_member(value_member(node, "extensions"), "EXT_mesh_gpu_instancing"),
                        "attributes");
}

#endif
