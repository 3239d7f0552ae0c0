/* Writes small glTF files. JSON is given with ' in place of ". */
#ifndef TESTS_FORMATS_GLTF_FIXTURE_H
#define TESTS_FORMATS_GLTF_FIXTURE_H

#include "tests/formats/fixture.h"

enum {
    INT8 = 5120,
    UINT8 = 5121,
    INT16 = 5122,
    UINT16 = 5123,
    UINT32 = 5125,
    FLOAT = 5126,
    NORMALIZED = 1 << 16 /* added to one of the above */
};

#define ASSET "'asset':{'version':'2.0'}"
#define GLTF_PATH "model.gltf"

/* One mesh of these primitives. */
#define MESH(primitives) "'meshes':[{'primitives':[" primitives "]}]"
#define TRIANGLE_MESH MESH("{'attributes':{'POSITION':0}}")

/* Starts a new file. Its accessor 0 is the triangle (1, 0, 0), (0, 1, 0), (0, 0, 1). */
void begin_gltf(void);

/* Adds the next accessor, and a bufferView of the same number. Takes NUMBERS. */
void add_accessor(const char *type, int component, const double *values, size_t count);

/* Writes GLTF_PATH and model.bin. A member given here replaces a generated one of its name. */
void put_gltf(const char *members);
const ov2_model *load_gltf(const char *members);

void put_json(const char *path, const char *json);
void assert_gltf_fails(const char *members, const char *fragment);
void assert_each_gltf_fails(const bad_input *inputs, size_t count);

#endif
