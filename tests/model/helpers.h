/* Small models in memory, and their reports as text. */
#ifndef TESTS_MODEL_HELPERS_H
#define TESTS_MODEL_HELPERS_H

#include "overlap2d/model.h"
#include "tests/support/unit.h"

#include <stdlib.h>
#include <string.h>

#define assert_ok(call) assert_int_equal(call, OV2_OK)

/* A poster of 0.5 by 0.25 in the plane of its wall, with UVs that partly overlap the wall's. */
#define WALL_AND_POSTER                                                                    \
    "mtllib paint.mtl\nv 0 0 0\nv 4 0 0\nv 4 3 0\nv 0 3 0\nv 1 1 0\nv 1.5 1 0\n"           \
    "v 1.5 1.25 0\nv 1 1.25 0\nvt 0 0\nvt .5 0\nvt .5 .5\nvt 0 .5\nvt .25 .25\nvt 1 .25\n" \
    "vt 1 1\nvt .25 1\nusemtl Paint\no Wall\nf 1/1 2/2 3/3 4/4\no Poster\nf 5/5 6/6 7/7 8/8\n"

/* A glTF of one triangle, placed twice, whose buffer has this URI. */
#define TWO_TRIANGLES(uri)                                                                    \
    "{\"asset\":{\"version\":\"2.0\"},\"buffers\":[{\"byteLength\":36,\"uri\":\"" uri "\"}]," \
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],\"accessors\":[{\"bufferView\":0,"    \
    "\"componentType\":5126,\"type\":\"VEC3\",\"count\":3}],\"meshes\":[{\"primitives\":[{"   \
    "\"attributes\":{\"POSITION\":0}}]}],\"nodes\":[{\"mesh\":0,\"name\":\"A\"},{\"mesh\":0}]}"
#define TRIANGLE_BUFFER ((const float[9]){0, 0, 0, 1, 0, 0, 0, 1, 0})

/* One primitive, of a large triangle and a small one on it. */
#define DECAL_GLTF                                                                          \
    "{\"asset\":{\"version\":\"2.0\"},\"buffers\":[{\"byteLength\":72,\"uri\":\"a.bin\"}]," \
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":72}],\"accessors\":[{\"bufferView\":0,"  \
    "\"componentType\":5126,\"type\":\"VEC3\",\"count\":6}],\"meshes\":[{\"primitives\":[{" \
    "\"attributes\":{\"POSITION\":0}}]}],\"nodes\":[{\"mesh\":0}]}"
#define DECAL_BUFFER ((const float[18]){0, 0, 0, 4, 0, 0, 0, 4, 0, 1, 1, 0, 2, 1, 0, 1, 2, 0})

/* Zeroed, it is empty. A NUL follows the bytes. The caller frees them. */
typedef struct gathered {
    char *bytes;
    size_t size;
} gathered;

ov2_sink sink_into(gathered *text);

typedef struct named_bytes {
    const char *name;
    const void *bytes;
    size_t size;
} named_bytes;

/* Over a list that ends with a NULL name. */
ov2_file_finder finder_of(const named_bytes *files);

/* The options may be NULL. */
ov2_model *model_of_text(const char *name, const char *text, const ov2_model_options *options);

/* With the default options, and keep_regions. */
ov2_verdict *verdict_on(const ov2_model *model);

gathered report_on(const ov2_verdict *verdict, ov2_format format);

/* Frees the model. */
gathered json_of(ov2_model *model);

gathered read_whole(const char *path);

void assert_has(const char *text, const char *fragment);

#endif
