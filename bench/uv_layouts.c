#include "bench/uv_layouts.h"

#include "bench/require.h"
#include "tests/support/crowds.h"

#include <jansson.h>

enum {
    GL_UNSIGNED_SHORT = 5123,
    GL_UNSIGNED_INT = 5125,
    GL_FLOAT = 5126
};

typedef struct glb_writer {
    const uv_layout *layout;
    FILE *data;
    json_t *views, *accessors;
    long view_start;
} glb_writer;

/* Makes a view and an accessor of what was written since the last. */
static json_int_t end_accessor(glb_writer *glb, const char *type, int component, size_t count) {
    json_int_t index = (json_int_t)json_array_size(glb->views);
    long end = ftell(glb->data);
    json_array_append_new(glb->views, json_pack("{sisIsI}", "buffer", 0, "byteOffset",
                                                (json_int_t)glb->view_start, "byteLength",
                                                (json_int_t)(end - glb->view_start)));
    json_array_append_new(glb->accessors,
                          json_pack("{sIsssisI}", "bufferView", index, "type", type,
                                    "componentType", component, "count", (json_int_t)count));
    glb->view_start = end;
    return index;
}

static size_t vertices_in_island(const uv_layout *layout) {
    return (layout->columns + 1) * (layout->rows + 1);
}

/* Islands lie a quad apart. */
static ov2_vec2 vertex_at(const uv_layout *layout, size_t vertex) {
    size_t island = vertex / vertices_in_island(layout), own = vertex % vertices_in_island(layout);
    size_t across = LAYOUT_COLUMNS / layout->columns, wide = layout->columns + 1;
    return sheet_vertex(island % across * wide + own % wide,
                        island / across * (layout->rows + 1) + own / wide, across * wide);
}

/* The vertex of each corner of a mesh. */
static uint32_t *list_corners(const uv_layout *layout, size_t triangles) {
    uint32_t *corners = malloc(3 * triangles * sizeof *corners);
    require(corners, "out of memory");
    size_t quads = layout->columns * layout->rows, wide = layout->columns + 1;
    rng random = {5};
    for (size_t i = 0; i < triangles; i++) {
        size_t quad = i / 2 % quads;
        size_t a = i / 2 / quads * vertices_in_island(layout) + quad / layout->columns * wide +
                   quad % layout->columns;
        size_t own[3] = {a, a + 1 + i % 2 * wide, a + wide + 1 - i % 2};
        size_t place = layout->is_shuffled ? random_bits(&random) % (i + 1) : i;
        for (size_t c = 0; c < 3; c++) {
            if (place != i) {
                corners[3 * i + c] = corners[3 * place + c];
            }
            corners[3 * place + c] = (uint32_t)own[c];
        }
    }
    return corners;
}

/* Positions are the UVs, with a z of 0. */
static json_int_t write_vectors(glb_writer *glb, size_t width, size_t first, const uint32_t *picked,
                                size_t count) {
    bool is_quantised = glb->layout->is_quantised;
    for (size_t i = 0; i < count; i++) {
        ov2_vec2 at = vertex_at(glb->layout, first + (picked ? picked[i] : i));
        if (is_quantised) {
            uint16_t numbers[4] = {(uint16_t)(at.x * UINT16_MAX), (uint16_t)(at.y * UINT16_MAX)};
            fwrite(numbers, sizeof *numbers, width + width % 2, glb->data);
        } else {
            fwrite((float[3]){(float)at.x, (float)at.y}, sizeof(float), width, glb->data);
        }
    }
    json_int_t index = end_accessor(glb, width == 3 ? "VEC3" : "VEC2",
                                    is_quantised ? GL_UNSIGNED_SHORT : GL_FLOAT, count);
    if (is_quantised) {
        json_object_set_new(json_array_get(glb->accessors, (size_t)index), "normalized",
                            json_true());
        json_object_set_new(json_array_get(glb->views, (size_t)index), "byteStride",
                            json_integer(width == 3 ? 8 : 4));
    }
    return index;
}

static json_t *write_mesh(glb_writer *glb, size_t mesh, const uint32_t *corners, size_t count) {
    const uv_layout *layout = glb->layout;
    size_t vertices = islands_in(layout) / layout->meshes * vertices_in_island(layout);
    const uint32_t *picked = layout->is_unindexed ? corners : NULL;
    json_int_t positions =
        write_vectors(glb, 3, mesh * vertices, picked, picked ? count : vertices);
    json_int_t uvs = write_vectors(glb, 2, mesh * vertices, picked, picked ? count : vertices);
    json_t *primitive =
        json_pack("{s{sIsI}}", "attributes", "POSITION", positions, "TEXCOORD_0", uvs);
    if (!picked) {
        bool is_small = vertices <= UINT16_MAX;
        for (size_t c = 0; c < count; c++) {
            /* The low half comes first, on the little-endian machines that this runs on. */
            fwrite(&corners[c], is_small ? 2 : 4, 1, glb->data);
        }
        json_int_t indices =
            end_accessor(glb, "SCALAR", is_small ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT, count);
        json_object_set_new(primitive, "indices", json_integer(indices));
    }
    return json_pack("{s[o]}", "primitives", primitive);
}

static json_t *write_meshes(glb_writer *glb) {
    const uv_layout *layout = glb->layout;
    size_t triangles = (size_t)2 * LAYOUT_COLUMNS * LAYOUT_ROWS / layout->meshes;
    uint32_t *corners = list_corners(layout, triangles);
    json_t *meshes = json_array(), *nodes = json_array(), *roots = json_array();
    for (size_t i = 0; i < layout->meshes; i++) {
        json_array_append_new(meshes, write_mesh(glb, i, corners, 3 * triangles));
        json_array_append_new(nodes, json_pack("{sI}", "mesh", (json_int_t)i));
        json_array_append_new(roots, json_integer((json_int_t)i));
    }
    free(corners);
    json_t *extensions = layout->is_quantised ? json_pack("[s]", "KHR_mesh_quantization") : NULL;
    return json_pack("{s{ss} s[{so}] so so so so s[{sI}] sO* so*}", "asset", "version", "2.0",
                     "scenes", "nodes", roots, "nodes", nodes, "meshes", meshes, "accessors",
                     glb->accessors, "bufferViews", glb->views, "buffers", "byteLength",
                     (json_int_t)glb->view_start, "extensionsUsed", extensions,
                     "extensionsRequired", extensions);
}

size_t write_uv_layout(const char *path, const uv_layout *layout) {
    glb_writer glb = {layout, tmpfile(), json_array(), json_array(), 0};
    FILE *out = fopen(path, "wb");
    require(glb.data && out, "a model could not be written");
    json_t *document = write_meshes(&glb);
    char *text = json_dumps(document, JSON_COMPACT);
    require(text, "out of memory");
    uint32_t text_size = (uint32_t)(json_dumpb(document, NULL, 0, JSON_COMPACT) + 3) / 4 * 4;
    uint32_t data_size = (uint32_t)glb.view_start, size = 28 + text_size + data_size;
    fputs("glTF", out);
    fwrite((uint32_t[]){2, size, text_size}, 4, 3, out);
    fprintf(out, "JSON%-*s", (int)text_size, text);
    fwrite(&data_size, 4, 1, out);
    fwrite("BIN", 4, 1, out);
    require(fseek(glb.data, 0, SEEK_SET) == 0, "a model could not be written");
    for (int byte; (byte = getc(glb.data)) != EOF;) {
        putc(byte, out);
    }
    require(fclose(out) == 0 && fclose(glb.data) == 0, "a model could not be written");
    free(text);
    json_decref(document);
    return size;
}
