#include "tests/formats/gltf_layouts.h"

#include "support/bytes.h"
#include "support/escape.h"
#include "tests/formats/gltf_fixture.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum {
    VERTICES = 12,
    WIDEST = 4
};

typedef struct builder {
    rng *random;
    json_t *views, *accessors;
    uint8_t buffer[1 << 15];
    size_t size;
} builder;

/* The numbers of an accessor. */
typedef struct table {
    int type;
    size_t width, count;
    double numbers[VERTICES * WIDEST];
} table;

static int choose(builder *work, int count) {
    return random_int(work->random, 0, count - 1);
}

static json_int_t append(json_t *array, json_t *item) {
    assert_int_equal(json_array_append_new(array, item), 0);
    return (json_int_t)json_array_size(array) - 1;
}

static void set_whole(json_t *object, const char *key, json_int_t number) {
    json_object_set_new(object, key, json_integer(number));
}

static size_t size_of_component(const table *values) {
    int type = values->type % NORMALIZED;
    return type <= UINT8 ? 1 : type <= UINT16 ? 2 : 4;
}

static size_t padded(size_t size) {
    return (size + 3) / 4 * 4;
}

static void store(builder *work, const table *values, size_t start, size_t stride) {
    size_t size = size_of_component(values);
    for (size_t i = 0; i < values->count * values->width; i++) {
        uint32_t bits = (uint32_t)(int64_t)values->numbers[i];
        if (values->type == FLOAT) {
            memcpy(&bits, &(float){(float)values->numbers[i]}, sizeof bits);
        }
        bytes_set_little(work->buffer + start + i / values->width * stride +
                             i % values->width * size,
                         size, bits);
    }
}

static json_int_t add_view(builder *work, size_t length, size_t stride) {
    json_t *view = json_pack("{sisisi}", "buffer", 0, "byteOffset", (int)work->size, "byteLength",
                             (int)length);
    if (stride > 0) {
        set_whole(view, "byteStride", (json_int_t)stride);
    }
    work->size += padded(length);
    assert_true(work->size < sizeof work->buffer / 2);
    return append(work->views, view);
}

static json_int_t add_packed(builder *work, const table *values) {
    size_t stride = size_of_component(values) * values->width;
    store(work, values, work->size, stride);
    return add_view(work, stride * values->count, 0);
}

static json_t *describe(const table *values) {
    static const char *const shapes[] = {"", "SCALAR", "VEC2", "VEC3", "VEC4"};
    json_t *accessor =
        json_pack("{sisbsiss s[]s[] s{si}}", "componentType", values->type % NORMALIZED,
                  "normalized", values->type > NORMALIZED, "count", (int)values->count, "type",
                  shapes[values->width], "min", "max", "extras", "kept", 1);
    for (size_t axis = 0; axis < values->width; axis++) {
        double least = INFINITY, most = -INFINITY;
        for (size_t i = 0; i < values->count; i++) {
            least = fmin(least, values->numbers[i * values->width + axis]);
            most = fmax(most, values->numbers[i * values->width + axis]);
        }
        append(json_object_get(accessor, "min"), json_real(least));
        append(json_object_get(accessor, "max"), json_real(most));
    }
    return accessor;
}

static json_int_t add_plain(builder *work, const table *values) {
    json_t *accessor = describe(values);
    set_whole(accessor, "bufferView", add_packed(work, values));
    return append(work->accessors, accessor);
}

/* Each element is replaced, over zeros. */
static json_int_t add_sparse(builder *work, const table *values) {
    table numbers = {.type = UINT8, 1, values->count};
    for (size_t i = 0; i < values->count; i++) {
        numbers.numbers[i] = (double)i;
    }
    json_t *accessor = describe(values);
    json_int_t indices = add_packed(work, &numbers), replacements = add_packed(work, values);
    json_object_set_new(accessor, "sparse",
                        json_pack("{si s{sIsi} s{sI}}", "count", (int)values->count, "indices",
                                  "bufferView", indices, "componentType", UINT8, "values",
                                  "bufferView", replacements));
    return append(work->accessors, accessor);
}

static void add_interleaved(builder *work, const char *const *names, const table *tables,
                            size_t count, json_t *attributes) {
    size_t stride = 0, offset = 0, start = work->size;
    for (size_t i = 0; i < count; i++) {
        stride += padded(size_of_component(&tables[i]) * tables[i].width);
    }
    json_int_t view = add_view(work, stride * VERTICES, stride);
    for (size_t i = 0; i < count; i++) {
        json_t *accessor = describe(&tables[i]);
        store(work, &tables[i], start + offset, stride);
        set_whole(accessor, "bufferView", view);
        set_whole(accessor, "byteOffset", (json_int_t)offset);
        set_whole(attributes, names[i], append(work->accessors, accessor));
        offset += padded(size_of_component(&tables[i]) * tables[i].width);
    }
}

static table random_table(builder *work, int type, size_t width, size_t count) {
    table values = {.type = type, width, count};
    for (size_t i = 0; i < count * width; i++) {
        values.numbers[i] = (10 + choose(work, 100)) / (type == FLOAT ? 8.0 : 1);
    }
    return values;
}

static json_t *make_attributes(builder *work, int position_type) {
    static const char *const names[] = {"NORMAL",     "POSITION", "TEXCOORD_0",
                                        "TEXCOORD_1", "COLOR_0",  "_CAF\xc3\x89"};
    table tables[] = {{.type = FLOAT, 3, VERTICES},
                      random_table(work, position_type, 3, VERTICES),
                      random_table(work, FLOAT, 2, VERTICES),
                      random_table(work, NORMALIZED + UINT8, 2, VERTICES),
                      random_table(work, NORMALIZED + UINT8, 3, VERTICES),
                      random_table(work, FLOAT, 1, VERTICES)};
    for (size_t i = 0; i < VERTICES; i++) {
        tables[0].numbers[3 * i + (size_t)choose(work, 3)] = 1;
    }
    json_t *attributes = json_object();
    int storage = choose(work, 3);
    for (size_t i = 0; storage > 0 && i < COUNT_OF(names); i++) {
        if (storage == 2 && tables[i].type == FLOAT) {
            set_whole(attributes, names[i], add_sparse(work, &tables[i]));
        } else {
            add_interleaved(work, names + i, tables + i, 1, attributes);
        }
    }
    if (storage == 0) {
        add_interleaved(work, names, tables, COUNT_OF(names), attributes);
    }
    return attributes;
}

/* Other accessors, for the same bytes. */
static json_t *alias_attributes(builder *work, json_t *attributes) {
    json_t *aliases = json_object(), *number;
    const char *name;
    json_object_foreach(attributes, name, number) {
        json_t *accessor = json_array_get(work->accessors, (size_t)json_integer_value(number));
        set_whole(aliases, name, append(work->accessors, json_deep_copy(accessor)));
    }
    return aliases;
}

static json_int_t add_indices(builder *work) {
    static const int types[] = {UINT8, UINT16, UINT32};
    table indices = {
        .type = types[choose(work, 3)], 1, 3 * (size_t)(1 + choose(work, 5)), {0, 1, 2}};
    for (size_t i = 3; i < indices.count; i++) {
        indices.numbers[i] = choose(work, VERTICES);
    }
    return add_plain(work, &indices);
}

/* `earlier` is a primitive to share with, or NULL. */
static json_t *make_primitive(builder *work, json_t *earlier, int position_type) {
    json_t *attributes = json_object_get(earlier, "attributes");
    int sharing = earlier ? choose(work, 4) : 0;
    attributes = sharing == 0   ? make_attributes(work, position_type)
                 : sharing == 1 ? alias_attributes(work, attributes)
                                : json_deep_copy(attributes);
    json_t *primitive = json_pack("{sosi}", "attributes", attributes, "material", choose(work, 2));
    int indexing = choose(work, 4);
    if (indexing == 1 && json_object_get(earlier, "indices")) {
        json_object_set(primitive, "indices", json_object_get(earlier, "indices"));
    } else if (indexing > 0) {
        set_whole(primitive, "indices", add_indices(work));
    }
    if (choose(work, 3) == 0) {
        set_whole(primitive, "mode", 4 + choose(work, 3));
    }
    return primitive;
}

static json_t *make_mesh(builder *work, json_t **earlier, int position_type) {
    json_t *primitives = json_array();
    json_t *mesh = json_pack("{ss so}", "name", "a \"mesh\" ]}", "primitives", primitives);
    bool is_morphed = choose(work, 4) == 0, has_variants = choose(work, 4) == 0;
    for (int count = 1 + choose(work, 3); count > 0; count--) {
        json_t *primitive = *earlier = make_primitive(work, *earlier, position_type);
        append(primitives, primitive);
        if (is_morphed) {
            table shape = random_table(work, FLOAT, 3, VERTICES);
            json_int_t target = (choose(work, 2) ? add_sparse : add_plain)(work, &shape);
            json_object_set_new(primitive, "targets", json_pack("[{sI}]", "POSITION", target));
            json_object_set_new(mesh, "weights", json_pack("[f]", 0.5));
        }
        if (has_variants) {
            json_object_set_new(primitive, "extensions",
                                json_pack("{s{s[{sis[i]}]}}", "KHR_materials_variants", "mappings",
                                          "material", 2, "variants", 0));
        }
    }
    return mesh;
}

static void place_node(builder *work, json_t *node) {
    double x = choose(work, 9) / 4.0;
    int form = choose(work, 4);
    if (form == 1) {
        json_object_set_new(
            node, "matrix",
            json_pack("[iiii iiii iiii fiii]", 0, 2, 0, 0, -2, 0, 0, 0, 0, 0, -1, 0, x, 0, 3, 1));
    } else if (form > 1) {
        json_object_set_new(node, "rotation", json_pack("[fiif]", 0.6, 0, 0, 0.8));
        json_object_set_new(node, "scale", json_pack("[fff]", 0.5, 1.0, 1.5));
    }
    if (form == 3) {
        json_object_set_new(node, "translation", json_pack("[fii]", x, 1, 0));
    }
}

static json_t *make_copies(builder *work) {
    table values = random_table(work, FLOAT, 3, 3);
    return json_pack("{s{s{sI}}}", "EXT_mesh_gpu_instancing", "attributes",
                     choose(work, 2) ? "TRANSLATION" : "SCALE", add_plain(work, &values));
}

/* Node 0 is the root, node 1 has a lower level, and the last but one is animated. */
static json_t *make_nodes(builder *work, int mesh_count, int count) {
    json_t *nodes = json_array();
    for (int i = 0; i < count; i++) {
        json_t *node = json_pack("{si}", "mesh", i % mesh_count);
        append(nodes, node);
        if (i != count - 2) {
            place_node(work, node);
        }
        if (i == 1) {
            json_object_set_new(node, "extensions",
                                json_pack("{s{s[i]}}", "MSFT_lod", "ids", count - 1));
        } else if (choose(work, 4) == 0) {
            json_object_set_new(node, "extensions", make_copies(work));
        }
        if (i > 0 && i < count - 1) {
            json_t *parent = json_array_get(nodes, (size_t)choose(work, i));
            if (!json_object_get(parent, "children")) {
                json_object_set_new(parent, "children", json_array());
            }
            append(json_object_get(parent, "children"), json_integer(i));
        }
    }
    return nodes;
}

static json_t *make_animations(builder *work, int node) {
    table times = {.type = FLOAT, 1, 2, {0, 1}}, values = random_table(work, FLOAT, 3, 2);
    json_int_t input = add_plain(work, &times), moves = add_plain(work, &values);
    return json_pack("[{s[{sIsI}] s[{si s{siss}}]}]", "samplers", "input", input, "output", moves,
                     "channels", "sampler", 0, "target", "node", node, "path",
                     choose(work, 2) ? "translation" : "scale");
}

static json_t *make_document(builder *work) {
    static const int position_types[] = {FLOAT, FLOAT, FLOAT, INT8, UINT16, NORMALIZED + INT16};
    int position_type = position_types[choose(work, COUNT_OF(position_types))];
    int mesh_count = 1 + choose(work, 3), node_count = 4 + choose(work, 4);
    json_t *meshes = json_array(), *earlier = NULL;
    for (int i = 0; i < mesh_count; i++) {
        append(meshes, make_mesh(work, &earlier, position_type));
    }
    json_t *nodes = make_nodes(work, mesh_count, node_count);
    json_t *animations = make_animations(work, node_count - 2);
    return json_pack(
        "{s{ss} s[ssss] s[s] s{s{s[{ss}]}} s[{}{}{}] s[{s[i]}] sososososo s[{si}]}", "asset",
        "version", "2.0", "extensionsUsed", "KHR_mesh_quantization", "KHR_materials_variants",
        "EXT_mesh_gpu_instancing", "MSFT_lod", "extensionsRequired", "KHR_mesh_quantization",
        "extensions", "KHR_materials_variants", "variants", "name", "red", "materials", "scenes",
        "nodes", 0, "meshes", meshes, "nodes", nodes, "animations", animations, "accessors",
        work->accessors, "bufferViews", work->views, "buffers", "byteLength", (int)work->size);
}

static void put_word(output *out, size_t word) {
    uint8_t bytes[4];
    bytes_set_little(bytes, 4, word);
    out_bytes(out, bytes, 4);
}

/* It ends with a chunk of some other program's. */
static void put_glb(output *out, const builder *work, const char *json) {
    size_t size = padded(strlen(json));
    out_text(out, "glTF");
    put_word(out, 2);
    put_word(out, 12 + 8 + size + 8 + work->size + 12);
    put_word(out, size);
    out_format(out, "JSON%s%.*s", json, (int)(size - strlen(json)), "   ");
    put_word(out, work->size);
    out_bytes(out, "BIN", 4);
    out_bytes(out, work->buffer, work->size);
    put_word(out, 4);
    out_text(out, "XTRAkept");
}

const char *put_random_gltf(const char *stem, rng *random) {
    builder work = {.random = random, json_array(), json_array()};
    json_t *document = make_document(&work);
    output uri = {0}, file = {0};
    int container = choose(&work, 3);
    if (container == 1) {
        out_format(&uri, "%s.bin", stem);
        put_bytes(out_gathered(&uri), work.buffer, work.size);
    } else if (container == 2) {
        out_text(&uri, "data:application/octet-stream;base64,");
        put_base64(&uri, work.buffer, work.size);
    }
    if (container > 0) {
        json_object_set_new(json_array_get(json_object_get(document, "buffers"), 0), "uri",
                            json_string(out_gathered(&uri)));
    }
    static const size_t styles[] = {JSON_COMPACT, JSON_INDENT(2), JSON_ENSURE_ASCII,
                                    JSON_INDENT(1) | JSON_SORT_KEYS};
    char *json = json_dumps(document, styles[choose(&work, COUNT_OF(styles))]), path[64];
    if (container == 0) {
        put_glb(&file, &work, json);
    } else {
        out_text(&file, json);
    }
    const char *extension = container == 0 ? ".glb" : ".gltf";
    snprintf(path, sizeof path, "%s%s", stem, extension);
    put_bytes(path, file.held.items, file.held.count);
    free(json);
    free(uri.held.items);
    free(file.held.items);
    json_decref(document);
    return extension;
}
