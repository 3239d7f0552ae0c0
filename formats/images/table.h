/* Numbers a model's images, and keeps what is needed to decode each when the audit asks. */
#ifndef FORMATS_IMAGES_TABLE_H
#define FORMATS_IMAGES_TABLE_H

#include "formats/source.h"
#include "support/name_table.h"

/* Zeroed but for its first two members, it is empty. */
typedef struct image_table {
    const model_request *request;
    ov2_model *model;
    list images;     /* stored_image, by number */
    name_table keys; /* of names, files and contents */
    list keyed;      /* keyed_image, numbered as those */
    bool out_of_memory;
} image_table;

/* Each of these gives an image's number, even if it cannot be had. Running out of memory shows in
 * image_table_finish. */

/* By image_visit_places. */
uint32_t image_table_add_named(image_table *table, const char *library, const char *name);

typedef struct embedded_image {
    const uint8_t *bytes; /* they must last while images are added */
    size_t size;
    uint64_t offset; /* where they are in the model's own file; 0 if they are not */
    bool is_kept;    /* the model's pool owns them */
} embedded_image;

uint32_t image_table_add_embedded(image_table *table, embedded_image image);

/* One that is like no other. */
uint32_t image_table_add_unknown(image_table *table);

/* Leaves `size` as it is if the image is missing or of an unknown kind. */
bool image_table_measure(image_table *table, uint32_t image, uint32_t size[2]);

/* Sets the scene's images, and frees the table. False when out of memory. */
bool image_table_finish(image_table *table);

#endif
