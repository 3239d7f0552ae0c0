#include "formats/fbx/layers.h"

typedef enum mapping {
    BY_NOTHING,
    BY_CORNER,
    BY_VERTEX,
    BY_POLYGON,
    ALL_SAME
} mapping;

static mapping read_mapping(fbx_document *doc, const fbx_geometry *geometry,
                            const fbx_record *layer) {
    static const struct {
        char name[24];
        mapping meaning;
    } known[] = {
        {"ByPolygonVertex", BY_CORNER},      {"ByVertice", BY_VERTEX},  {"ByVertex", BY_VERTEX},
        {"ByControlPoint", BY_VERTEX},       {"ByPolygon", BY_POLYGON}, {"AllSame", ALL_SAME},
        {"NoMappingInformation", BY_NOTHING}};
    fbx_value name = fbx_field(doc, layer, "MappingInformationType");
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        if (fbx_is_text(name, known[i].name)) {
            return known[i].meaning;
        }
    }
    const char *text = fbx_copy_text(doc, doc->scratch, name);
    fbx_fail(doc, layer->key, "mesh \"%s\": %.*s cannot have the MappingInformationType \"%.40s\"",
             geometry->name, FBX_KEY(layer), text ? text : "");
    return BY_NOTHING;
}

/* The mapping of a layer whose array has so many entries. BY_NOTHING on failure. */
static mapping check_mapping(fbx_document *doc, const fbx_geometry *geometry,
                             const fbx_record *layer, size_t count) {
    mapping by = read_mapping(doc, geometry, layer);
    /* Some old exporters say ByPolygon of what they write for each corner. */
    by = by == BY_POLYGON && count == geometry->polygon_vertex_count ? BY_CORNER : by;
    size_t needed = by == BY_CORNER    ? geometry->polygon_vertex_count
                    : by == BY_VERTEX  ? geometry->mesh->positions.count
                    : by == BY_POLYGON ? geometry->polygon_count
                                       : by == ALL_SAME;
    if (count < needed) {
        fbx_fail(doc, layer->key, "mesh \"%s\": %.*s has %zu entries, and needs %zu",
                 geometry->name, FBX_KEY(layer), count, needed);
    }
    return doc->failed ? BY_NOTHING : by;
}

static inline size_t entry_of(const fbx_geometry *geometry, mapping by, const fbx_polygon *polygon,
                              size_t corner) {
    int32_t vertex = geometry->polygon_vertices[polygon->first + corner];
    return by == BY_CORNER    ? polygon->first + corner
           : by == BY_VERTEX  ? (size_t)(vertex < 0 ? ~vertex : vertex)
           : by == BY_POLYGON ? polygon->number
                              : 0;
}

const uint32_t *fbx_map_corners(fbx_document *doc, const fbx_geometry *geometry,
                                const fbx_record *layer, const char *index_key,
                                size_t value_count) {
    bool is_direct = fbx_is_text(fbx_field(doc, layer, "ReferenceInformationType"), "Direct");
    const fbx_record *record = is_direct ? NULL : fbx_find(doc, layer, index_key);
    fbx_array stored = fbx_read_array(doc, doc->scratch, record, FBX_INTEGERS);
    const int32_t *indices = stored.count > 0 ? stored.items : NULL;
    mapping by = check_mapping(doc, geometry, layer, indices ? stored.count : value_count);
    uint32_t *mapped =
        by == BY_NOTHING ? NULL : fbx_keep(doc, geometry->corner_count, sizeof *mapped);
    size_t face = 0, corner = 0;
    for (fbx_polygon polygon = {0}; mapped && fbx_next_face(geometry, &polygon); face++) {
        for (size_t i = 0; i < polygon.size; i++) {
            size_t entry = entry_of(geometry, by, &polygon, i);
            /* Maya gives -1, which is OV2_NONE, to the corners of a face that is not mapped. */
            uint32_t value = mapped[corner++] =
                indices ? (uint32_t)indices[entry] : (uint32_t)entry;
            if (value >= value_count && value != OV2_NONE) {
                fbx_fail(doc, layer->key,
                         "mesh \"%s\", face %zu: %s %d is out of range; there are %zu values",
                         geometry->name, face, index_key, (int32_t)value, value_count);
                return NULL;
            }
        }
    }
    pool_release(doc->scratch, stored.items);
    return mapped;
}

int32_t *fbx_map_faces(fbx_document *doc, const fbx_geometry *geometry, const fbx_record *layer,
                       const char *key) {
    fbx_array stored = fbx_read_array(doc, doc->scratch, fbx_find(doc, layer, key), FBX_INTEGERS);
    mapping by = stored.count > 0 ? check_mapping(doc, geometry, layer, stored.count) : BY_NOTHING;
    int32_t *mapped =
        by == BY_NOTHING ? NULL : fbx_borrow(doc, geometry->mesh->face_count, sizeof *mapped);
    size_t face = 0;
    for (fbx_polygon polygon = {0}; mapped && fbx_next_face(geometry, &polygon); face++) {
        mapped[face] = ((const int32_t *)stored.items)[entry_of(geometry, by, &polygon, 0)];
    }
    return mapped && fbx_spend(doc, geometry->polygon_vertex_count) ? mapped : NULL;
}
