#include "formats/fbx/geometry.h"

#include "formats/fbx/layers.h"
#include "model/attributes.h"

#include <math.h>

static size_t face_of_corner(const ov2_mesh *mesh, size_t corner) {
    size_t face = 0;
    for (size_t size; corner >= (size = mesh->face_sizes ? mesh->face_sizes[face] : 3); face++) {
        corner -= size;
    }
    return face;
}

static bool count_faces(fbx_document *doc, fbx_geometry *geometry, const fbx_record *record) {
    size_t size = 0;
    for (size_t i = 0; i < geometry->polygon_vertex_count; i++) {
        size++;
        if (geometry->polygon_vertices[i] < 0) {
            geometry->polygon_count++;
            geometry->mesh->face_count += size >= 3;
            geometry->corner_count += size >= 3 ? size : 0;
            size = 0;
        }
    }
    return size == 0 ||
           fbx_fail(doc, record->key,
                    "mesh \"%s\", face %zu: PolygonVertexIndex does not end with a negative index",
                    geometry->name, geometry->mesh->face_count);
}

static bool read_faces(fbx_document *doc, fbx_geometry *geometry, const fbx_record *record) {
    ov2_mesh *mesh = geometry->mesh;
    bool has_ngons = geometry->corner_count > 3 * mesh->face_count;
    uint32_t *sizes = has_ngons ? fbx_keep(doc, mesh->face_count, sizeof *sizes) : NULL;
    uint32_t *indices = fbx_keep(doc, geometry->corner_count, sizeof *indices);
    if (!indices) {
        return false;
    }
    mesh->face_sizes = sizes;
    mesh->indices = indices;
    size_t face = 0;
    for (fbx_polygon polygon = {0}; fbx_next_face(geometry, &polygon); face++) {
        if (sizes) {
            sizes[face] = (uint32_t)polygon.size;
        }
        for (size_t i = 0; i < polygon.size; i++) {
            int32_t stored = geometry->polygon_vertices[polygon.first + i];
            uint32_t vertex = *indices++ = (uint32_t)(stored < 0 ? ~stored : stored);
            if (vertex >= mesh->positions.count) {
                return fbx_fail(doc, record->key,
                                "mesh \"%s\", face %zu: vertex %u does not exist; there are %zu",
                                geometry->name, face, vertex, mesh->positions.count);
            }
        }
    }
    return true;
}

/* A number that no face uses does no harm, and is made 0. */
static bool check_finite(fbx_document *doc, const fbx_geometry *geometry, const fbx_record *record,
                         fbx_array numbers, size_t width, const uint32_t *indices) {
    double *items = numbers.items;
    bool is_finite = true;
    for (size_t i = 0; i < numbers.count; i++) {
        is_finite &= isfinite(items[i]) != 0;
    }
    for (size_t corner = 0; !is_finite && corner < geometry->corner_count; corner++) {
        for (size_t i = 0; indices[corner] != OV2_NONE && i < width; i++) {
            if (!isfinite(items[width * indices[corner] + i])) {
                return fbx_fail(doc, record->key, "mesh \"%s\", face %zu: a %s is NaN or infinite",
                                geometry->name, face_of_corner(geometry->mesh, corner),
                                width == 3 ? "position" : "UV");
            }
        }
    }
    for (size_t i = 0; !is_finite && i < numbers.count; i++) {
        items[i] = isfinite(items[i]) ? items[i] : 0;
    }
    return true;
}

static bool check_width(fbx_document *doc, const fbx_geometry *geometry, const fbx_record *record,
                        fbx_array numbers, size_t width) {
    return !doc->failed &&
           (numbers.count % width == 0 ||
            fbx_fail(doc, record->key, "mesh \"%s\": %.*s has %zu numbers, not a multiple of %zu",
                     geometry->name, FBX_KEY(record), numbers.count, width));
}

static void read_uv_set(fbx_document *doc, const fbx_geometry *geometry, const fbx_record *layer,
                        ov2_uv_set *set) {
    const fbx_record *record = fbx_find(doc, layer, "UV");
    fbx_array uvs = fbx_read_array(doc, doc->out->memory, record, FBX_DOUBLES);
    if (uvs.count == 0 || !check_width(doc, geometry, record, uvs, 2)) {
        return;
    }
    const uint32_t *indices = fbx_map_corners(doc, geometry, layer, "UVIndex", uvs.count / 2);
    if (indices && check_finite(doc, geometry, record, uvs, 2, indices)) {
        *set = (ov2_uv_set){{uvs.items, uvs.count / 2, 0, OV2_DOUBLE}, indices, 0};
    }
}

/* Sets go by the numbers of their layers, which need not come in order. */
static bool read_uv_sets(fbx_document *doc, fbx_geometry *geometry) {
    const fbx_record *layers[FBX_MOST_UV_SETS], *whole = geometry->object->record;
    double numbers[FBX_MOST_UV_SETS];
    size_t count = 0;
    for (const fbx_record *at = NULL; (at = fbx_find_next(doc, whole, at, "LayerElementUV"));) {
        if (count == FBX_MOST_UV_SETS) {
            return fbx_fail(doc, at->key, "mesh \"%s\" has more than %d UV sets", geometry->name,
                            FBX_MOST_UV_SETS);
        }
        double number = fbx_first_value(doc, at).number;
        size_t place = count++;
        for (; place > 0 && numbers[place - 1] > number; place--) {
            numbers[place] = numbers[place - 1];
            layers[place] = layers[place - 1];
        }
        numbers[place] = number;
        layers[place] = at;
    }
    ov2_uv_set *sets = fbx_keep(doc, count, sizeof *sets);
    geometry->set_names = fbx_borrow(doc, count, sizeof *geometry->set_names);
    geometry->mesh->uv_sets = sets;
    for (size_t i = 0; sets && geometry->set_names && i < count; i++) {
        read_uv_set(doc, geometry, layers[i], &sets[i]);
        geometry->set_names[i] =
            fbx_copy_text(doc, doc->out->memory, fbx_field(doc, layers[i], "Name"));
        if (sets[i].coordinates.count > 0) {
            geometry->mesh->uv_set_count = i + 1;
        }
    }
    return !doc->failed;
}

typedef struct attribute_keys {
    const char *layer, *values, *indices;
    size_t width;
} attribute_keys;

/* It is only evidence, so a flaw makes it unknown. */
static ov2_attribute read_attribute(fbx_document *doc, const fbx_geometry *geometry,
                                    attribute_keys keys) {
    ov2_attribute read = {0};
    fbx_start_forgiving(doc);
    const fbx_record *layer = fbx_find(doc, geometry->object->record, keys.layer);
    const fbx_record *record = fbx_find(doc, layer, keys.values);
    fbx_array numbers = fbx_read_array(doc, doc->out->memory, record, FBX_FLOATS);
    size_t count = numbers.count / keys.width;
    if (numbers.count > 0 && check_width(doc, geometry, record, numbers, keys.width) &&
        (read.indices = fbx_map_corners(doc, geometry, layer, keys.indices, count))) {
        read.values = (ov2_vectors){numbers.items, count, 0, OV2_FLOAT};
    }
    return fbx_stop_forgiving(doc) ? attribute_unknown() : read;
}

/* From sRGB with alpha, in place. */
static void make_linear(fbx_document *doc, const ov2_vectors *colours) {
    enum {
        COST_OF_A_COLOUR = 32
    };
    float *numbers = (float *)colours->data;
    for (size_t i = 0; numbers && i < colours->count && fbx_spend(doc, COST_OF_A_COLOUR); i++) {
        for (size_t channel = 0; channel < 3; channel++) {
            numbers[3 * i + channel] = attribute_linear(numbers[4 * i + channel]);
        }
    }
}

bool fbx_read_geometry(fbx_document *doc, fbx_geometry *geometry) {
    ov2_mesh *mesh = geometry->mesh;
    *mesh = (ov2_mesh){.size = sizeof *mesh};
    const fbx_record *polygons = fbx_find(doc, geometry->object->record, "PolygonVertexIndex");
    fbx_array indices = fbx_read_array(doc, doc->scratch, polygons, FBX_INTEGERS);
    geometry->polygon_vertices = indices.items;
    geometry->polygon_vertex_count = indices.count;
    if (!count_faces(doc, geometry, polygons) || mesh->face_count == 0) {
        return !doc->failed;
    }
    const fbx_record *vertices = fbx_find(doc, geometry->object->record, "Vertices");
    fbx_array positions = fbx_read_array(doc, doc->out->memory, vertices, FBX_DOUBLES);
    mesh->positions = (ov2_vectors){positions.items, positions.count / 3, 0, OV2_DOUBLE};
    if (!check_width(doc, geometry, vertices, positions, 3) ||
        !read_faces(doc, geometry, polygons) ||
        !check_finite(doc, geometry, vertices, positions, 3, mesh->indices) ||
        !read_uv_sets(doc, geometry)) {
        return false;
    }
    mesh->normals = read_attribute(
        doc, geometry, (attribute_keys){"LayerElementNormal", "Normals", "NormalsIndex", 3});
    mesh->colours = read_attribute(
        doc, geometry, (attribute_keys){"LayerElementColor", "Colors", "ColorIndex", 4});
    make_linear(doc, &mesh->colours.values);
    return !doc->failed;
}
