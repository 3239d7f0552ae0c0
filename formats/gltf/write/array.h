/* The elements of an accessor, taken out to be changed and then stored again. */
#ifndef FORMATS_GLTF_WRITE_ARRAY_H
#define FORMATS_GLTF_WRITE_ARRAY_H

#include "formats/gltf/write/writer.h"

/* Each is its bufferView's target. */
typedef enum array_role {
    ARRAY_OF_INSTANCES = 0,
    ARRAY_OF_VERTICES = 34962,
    ARRAY_OF_INDICES = 34963
} array_role;

typedef struct gltf_array {
    array_role role;
    component_type type;
    gltf_shape shape;
    size_t count;
    uint8_t *bytes;              /* packed */
    const gltf_accessor *origin; /* NULL for a new one */
} gltf_array;

/* The least and the greatest number of a type; infinite for floats. */
void gltf_type_range(component_type type, double *least, double *most);

/* Gives zeros to an array whose members up to `count` are set. */
bool gltf_array_allocate(gltf_writer *writer, gltf_array *array);

/* Takes the elements that these vertices name, or all of them with NULL. */
bool gltf_array_take(gltf_writer *writer, const gltf_accessor *origin, array_role role,
                     const placed_vertex *vertices, size_t count, gltf_array *out);

/* Numbers are counted through all the elements, and are not yet divided. */
double gltf_array_number(const gltf_array *array, size_t at);
void gltf_array_set(gltf_array *array, size_t at, double number);

/* The origin becomes the array, for all who use it: in its own bytes if it can. */
bool gltf_array_put_back(gltf_writer *writer, const gltf_array *array);

/* Only this member gets the array. If others use the origin, it is a new accessor. */
bool gltf_array_put(gltf_writer *writer, const gltf_array *array, json_span owner, const char *key);

#endif
