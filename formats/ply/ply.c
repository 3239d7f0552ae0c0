#include "formats/ply/ply.h"

#include "formats/images/table.h"
#include "formats/ply/header.h"
#include "formats/texture_slots.h"
#include "model/attributes.h"
#include "model/building.h"
#include "model/rounding.h"
#include "support/bytes.h"
#include "support/file.h"
#include "support/number.h"
#include "support/output.h"
#include "support/utf8.h"

#include <math.h>
#include <stdlib.h>

typedef struct ply_reader {
    ply_header header;
    words text; /* its place serves binary data too */
    const char *end;
    work_meter *meter;
    const ply_element *element;
    size_t record;
    list positions, vertex_uvs, corner_uvs;          /* double */
    list indices, uv_indices, face_sizes, materials; /* uint32_t */
    list normals, colours, face_colours;             /* float[3] */
    list colour_indices;                             /* uint32_t, into the last of those */
    float linear_levels[UINT8_MAX + 1];              /* for each value of a colour's byte */
} ply_reader;

static bool fail_at_record(const ply_reader *reader, const char *cause) {
    static const char *const names[] = {"vertex", "face", "record"};
    char line[32] = "";
    if (reader->header.encoding == PLY_ASCII) {
        snprintf(line, sizeof line, "line %zu, ", reader->text.line);
    }
    read_fail(reader->text.error, "%s%s %zu: %s", line, names[reader->element->kind],
              reader->record, cause);
    return false;
}

static double decode(const ply_reader *reader, const uint8_t *bytes, const ply_type *type) {
    bool is_big = reader->header.encoding == PLY_BIG_ENDIAN;
    uint64_t bits = is_big ? bytes_big(bytes, type->size) : bytes_little(bytes, type->size);
    if (type->kind == PLY_REAL) {
        return type->size == 4 ? bytes_as_float((uint32_t)bits) : bytes_as_double(bits);
    }
    uint64_t sign = type->kind == PLY_SIGNED ? (UINT64_C(1) << 8 * type->size) / 2 : 0;
    return (double)(bits ^ sign) - (double)sign;
}

/* With no place for the value, it is passed over, and need not be finite. */
static bool read_value(ply_reader *reader, const ply_type *type, double *value) {
    words *text = &reader->text;
    bool is_text = reader->header.encoding == PLY_ASCII;
    if (is_text ? !words_remain(text) : (size_t)(reader->end - text->at) < type->size) {
        return fail_at_record(reader, "the file ends too soon");
    }
    if (is_text && value) {
        return words_number(text, value);
    }
    if (is_text) {
        words_skip(text);
        return true;
    }
    const uint8_t *bytes = (const uint8_t *)text->at;
    text->at += type->size;
    if (!value) {
        return true;
    }
    *value = decode(reader, bytes, type);
    return isfinite(*value) || fail_at_record(reader, "a number is NaN or infinite");
}

static bool is_index(double value, size_t count) {
    return value >= 0 && value < (double)count && value == floor(value);
}

static bool push_index(ply_reader *reader, list *indices, size_t index) {
    uint32_t *slot = list_push(indices, sizeof *slot);
    if (!slot) {
        return read_fail_memory(reader->text.error);
    }
    *slot = (uint32_t)index;
    return indices->count < OV2_NONE || fail_at_record(reader, "too much to number in 32 bits");
}

static bool push_numbers(ply_reader *reader, list *numbers, const double *values, size_t count) {
    if (!list_reserve(numbers, count, sizeof *values)) {
        return read_fail_memory(reader->text.error);
    }
    memcpy((double *)numbers->items + numbers->count, values, count * sizeof *values);
    numbers->count += count;
    return true;
}

static bool read_item(ply_reader *reader, const ply_property *property) {
    double value;
    if (property->role == PLY_UNUSED) {
        return read_value(reader, property->type, NULL);
    }
    if (!read_value(reader, property->type, &value)) {
        return false;
    }
    if (property->role == PLY_CORNER_UVS) {
        return push_numbers(reader, &reader->corner_uvs, &value, 1);
    }
    size_t vertex_count = reader->header.counts[PLY_VERTEX];
    if (!is_index(value, vertex_count)) {
        char cause[96];
        format_text(cause, sizeof cause, "vertex %.10g does not exist; the file has %zu", value,
                    vertex_count);
        return fail_at_record(reader, cause);
    }
    return push_index(reader, &reader->indices, (size_t)value);
}

/* A normal or a colour that is not a number is unknown, and no failure. A colour stored as a whole
 * number is scaled to run to 1. */
static bool read_evidence(ply_reader *reader, const ply_property *property, double *value) {
    const ply_type *type = property->type;
    bool is_text = reader->header.encoding == PLY_ASCII;
    const char *start = is_text && !words_remain(&reader->text) ? "" : reader->text.at;
    if (!read_value(reader, type, NULL)) {
        return false;
    }
    if (is_text) {
        *value = number_parse(start, value) == reader->text.at ? *value : NAN;
    } else {
        *value = decode(reader, (const uint8_t *)start, type);
    }
    if (property->role >= PLY_RED && type->kind != PLY_REAL) {
        *value /= type->size == 2 && type->kind == PLY_UNSIGNED ? UINT16_MAX : UINT8_MAX;
    }
    return true;
}

/* A list's value is its length. */
static bool read_property(ply_reader *reader, const ply_property *property, double *value) {
    if (ply_is_evidence(property->role)) {
        return read_evidence(reader, property, value);
    }
    if (!property->count_type) {
        return read_value(reader, property->type, property->role == PLY_UNUSED ? NULL : value);
    }
    if (!read_value(reader, property->count_type, value)) {
        return false;
    }
    if (!is_index(*value, OV2_NONE)) {
        return fail_at_record(reader, "the length of a list is not a whole number under 2^32");
    }
    for (size_t i = 0; i < (size_t)*value; i++) {
        if (!read_item(reader, property)) {
            return false;
        }
    }
    return true;
}

static bool has_vertex_uvs(const ply_header *header) {
    return header->has[PLY_U] && header->has[PLY_V];
}

/* Scans have millions of colours, and nearly all are bytes. */
static float linear_colour(ply_reader *reader, double value) {
    int level = value > 0 && value <= 1 ? (int)(value * UINT8_MAX + 0.5) : 0;
    if (value != (double)level / UINT8_MAX) {
        return attribute_linear(value);
    }
    float *known = &reader->linear_levels[level];
    *known = *known == 0 ? attribute_linear(value) : *known;
    return *known;
}

/* `first` is the first of three roles. Nothing is kept unless the file has all three. */
static bool keep_evidence(ply_reader *reader, list *vectors, const double *values, ply_role first) {
    const bool *has = &reader->header.has[first];
    if (!has[0] || !has[1] || !has[2]) {
        return true;
    }
    float *vector = list_push(vectors, sizeof(float[3]));
    for (int i = 0; vector && i < 3; i++) {
        double value = values[first + i];
        vector[i] = first == PLY_NX ? (float)value : linear_colour(reader, value);
    }
    return vector || read_fail_memory(reader->text.error);
}

static bool keep_face_colour(ply_reader *reader, const double *values, size_t corners) {
    bool kept = keep_evidence(reader, &reader->face_colours, values, PLY_FACE_RED);
    for (size_t i = 0; kept && reader->face_colours.count > 0 && i < corners; i++) {
        kept = push_index(reader, &reader->colour_indices, reader->face_colours.count - 1);
    }
    return kept;
}

static bool keep_vertex(ply_reader *reader, const double *values) {
    return push_numbers(reader, &reader->positions, &values[PLY_X], 3) &&
           keep_evidence(reader, &reader->normals, values, PLY_NX) &&
           keep_evidence(reader, &reader->colours, values, PLY_RED) &&
           (!has_vertex_uvs(&reader->header) ||
            push_numbers(reader, &reader->vertex_uvs, &values[PLY_U], 2));
}

static bool keep_face(ply_reader *reader, const double *values) {
    size_t corners = (size_t)values[PLY_CORNERS], uv_numbers = (size_t)values[PLY_CORNER_UVS];
    if (corners < 3) {
        return fail_at_record(reader, "a face needs at least three corners");
    }
    if (uv_numbers != 0 && uv_numbers != 2 * corners) {
        return fail_at_record(reader, "texcoord must have two numbers for each corner");
    }
    size_t first_uv = (reader->corner_uvs.count - uv_numbers) / 2;
    for (size_t i = 0; reader->header.has[PLY_CORNER_UVS] && i < corners; i++) {
        if (!push_index(reader, &reader->uv_indices, uv_numbers ? first_uv + i : OV2_NONE)) {
            return false;
        }
    }
    size_t textures = reader->header.textures.count;
    size_t texture =
        is_index(values[PLY_TEXTURE], textures) ? (size_t)values[PLY_TEXTURE] : OV2_NONE;
    return push_index(reader, &reader->face_sizes, corners) &&
           keep_face_colour(reader, values, corners) &&
           (textures == 0 || push_index(reader, &reader->materials, texture));
}

static bool read_record(ply_reader *reader) {
    const ply_element *element = reader->element;
    const ply_property *properties = reader->header.properties.items;
    double values[PLY_UNUSED + 1] = {0};
    for (size_t i = 0; i < element->property_count; i++) {
        const ply_property *property = &properties[element->first_property + i];
        if (!read_property(reader, property, &values[property->role])) {
            return false;
        }
    }
    return element->kind == PLY_OTHER ||
           (element->kind == PLY_VERTEX ? keep_vertex(reader, values) : keep_face(reader, values));
}

/* Nothing is reserved on the header's word, so a count cannot ask for more than the file holds. */
static bool read_data(ply_reader *reader) {
    for (size_t i = 0; i < reader->header.elements.count; i++) {
        reader->element = (const ply_element *)reader->header.elements.items + i;
        size_t count = reader->element->property_count > 0 ? reader->element->count : 0;
        for (reader->record = 0; reader->record < count; reader->record++) {
            const char *start = reader->text.at;
            if (!read_record(reader) ||
                !meter_add(reader->meter, (uint64_t)(reader->text.at - start),
                           reader->text.error)) {
                return false;
            }
        }
    }
    while (!words_remain(&reader->text) && reader->text.at < reader->end) {
        reader->text.at++;
    }
    return reader->text.at == reader->end ||
           read_fail(reader->text.error, "there is more data than the header declares");
}

static bool build_uv_set(const ply_reader *reader, pool *memory, ov2_mesh *mesh) {
    bool by_corner = reader->corner_uvs.count > 0;
    const list *uvs = by_corner ? &reader->corner_uvs : &reader->vertex_uvs;
    ov2_uv_set *set = pool_allocate(memory, 1, sizeof *set);
    if (set && uvs->count > 0) {
        set->coordinates = (ov2_vectors){uvs->items, uvs->count / 2, 0, OV2_DOUBLE};
        set->indices = by_corner ? reader->uv_indices.items : NULL;
        mesh->uv_sets = set;
        mesh->uv_set_count = 1;
    }
    return set != NULL;
}

static bool build_mesh(const ply_reader *reader, ov2_model *out) {
    ov2_mesh *mesh = pool_allocate(out->memory, 1, sizeof *mesh);
    out->names.meshes = pool_allocate(out->memory, 1, sizeof(const char *));
    if (!mesh || !out->names.meshes) {
        return false;
    }
    *mesh = (ov2_mesh){
        .size = sizeof *mesh,
        .positions = {reader->positions.items, reader->positions.count / 3, 0, OV2_DOUBLE},
        .face_count = reader->face_sizes.count,
        .face_sizes = reader->face_sizes.items,
        .indices = reader->indices.items,
        .face_materials = reader->materials.items};
    const list *colours = reader->face_colours.count ? &reader->face_colours : &reader->colours;
    mesh->normals.values =
        (ov2_vectors){reader->normals.items, reader->normals.count, 0, OV2_FLOAT};
    mesh->colours = (ov2_attribute){{colours->items, colours->count, 0, OV2_FLOAT},
                                    reader->colour_indices.items};
    if (reader->face_colours.count && reader->colours.count) {
        mesh->colours = attribute_unknown(); /* viewers differ in which they draw */
    }
    out->scene.meshes = mesh;
    out->scene.mesh_count = mesh->face_count > 0;
    if (reader->header.encoding == PLY_ASCII) {
        rounding_find_in_digits(out, OV2_DOUBLE);
    }
    return build_uv_set(reader, out->memory, mesh);
}

static bool build_materials(const list *textures, const model_request *request, ov2_model *out) {
    ov2_material *materials = pool_allocate(out->memory, textures->count, sizeof *materials);
    out->names.materials = textures->items;
    out->scene.materials = materials;
    out->scene.material_count = textures->count;
    for (size_t i = 0; materials && i < textures->count; i++) {
        materials[i] =
            (ov2_material){.size = sizeof *materials, .has_colour = true, .colour = {1, 1, 1}};
        texture_slot slot = {
            .image = image_table_add_named(request->images, "", out->names.materials[i]),
            .transform = NO_UV_TRANSFORM};
        if (request->options.texture_sizes) {
            image_table_measure(request->images, slot.image, materials[i].texture_size);
        }
        if (!texture_slots_apply(out->memory, &slot, 1, &materials[i])) {
            return false;
        }
    }
    return materials != NULL;
}

bool ply_read(const model_request *request, ov2_model *out, read_error *error) {
    file_data file;
    if (!source_read(&request->file, &file, error)) {
        return false;
    }
    if (file_is_utf16(file.bytes, file.size) && !file_decode_text(&file, error)) {
        free(file.bytes);
        return false;
    }
    ply_reader reader = {.text = {file.bytes + utf8_mark_size(file.bytes), 1, error},
                         .end = file.bytes + file.size,
                         .meter = request->file.meter};
    ply_header *header = &reader.header;
    bool read = ply_header_read(&reader.text, out->memory, header) && read_data(&reader) &&
                ((build_mesh(&reader, out) && build_materials(&header->textures, request, out) &&
                  building_place_each_mesh(request->options.unit, out)) ||
                 read_fail_memory(error));
    list *kept[] = {&reader.positions,
                    &reader.vertex_uvs,
                    &reader.corner_uvs,
                    &reader.indices,
                    &reader.uv_indices,
                    &reader.face_sizes,
                    &reader.materials,
                    &header->textures,
                    &reader.normals,
                    &reader.colours,
                    &reader.face_colours,
                    &reader.colour_indices,
                    NULL};
    for (list **items = kept; *items; items++) {
        read = read && (building_hand_over(out->memory, *items) || read_fail_memory(error));
        free((*items)->items);
    }
    free(header->elements.items);
    free(header->properties.items);
    free(file.bytes);
    return read;
}
