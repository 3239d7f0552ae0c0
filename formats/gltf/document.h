/* An open glTF file: its JSON, its buffers, and the memory that reading it may take. */
#ifndef FORMATS_GLTF_DOCUMENT_H
#define FORMATS_GLTF_DOCUMENT_H

#include "formats/gltf/field.h"
#include "formats/source.h"
#include "support/list.h"
#include "support/name_table.h"
#include "support/pool.h"

/* Of UVs, joints or weights. */
enum {
    GLTF_MOST_SETS = 32
};

typedef struct gltf_bytes {
    const uint8_t *data;
    size_t size;
} gltf_bytes;

typedef struct gltf_image {
    bool is_numbered;
    uint32_t number; /* in the request's table */
} gltf_image;

/* Its fields point at one another, so it must not be moved. */
typedef struct gltf_document {
    const model_request *request;
    field root, accessors, buffers, views, images, materials, meshes, nodes, scenes, skins;
    gltf_bytes binary_chunk;
    size_t binary_start;         /* where that is in the file */
    gltf_bytes *buffer_bytes;    /* each is loaded when it is first needed */
    gltf_bytes *decoded_views;   /* likewise */
    gltf_image *numbered_images; /* likewise */
    name_table buffer_file_keys;
    list buffer_files; /* gltf_bytes, numbered as those */
    list draco_primitives;
    ov2_model *warned; /* of what is forgiven; may be NULL */
    pool *kept;        /* the model's */
    pool *scratch;     /* freed with the document */
    uint64_t input_size, spent;
} gltf_document;

/* To be closed whether or not it succeeds. */
bool gltf_open(gltf_document *document, const model_request *request, const ov2_model *out,
               read_error *error);
void gltf_close(gltf_document *document);

/* Accessors can be reused, and need no data at all, so memory and repeated work come out of the
 * allowance. */
bool gltf_spend(gltf_document *document, const field *asker, size_t count, size_t item_size);

/* Zeroed, and paid for from the allowance. NULL after any failure, an earlier one too. */
void *gltf_keep(gltf_document *document, const field *asker, size_t count, size_t item_size);
void *gltf_borrow(gltf_document *document, const field *asker, size_t count, size_t item_size);

/* A copy of the object's name for the model, or NULL. */
const char *gltf_keep_name(gltf_document *document, const field *object);

#endif
