#include "formats/stl/stl.h"

#include "formats/words.h"
#include "model/building.h"
#include "model/rounding.h"
#include "support/bytes.h"
#include "support/file.h"
#include "support/utf8.h"

#include <math.h>
#include <stdlib.h>

enum {
    COUNT_OFFSET = 80,
    HEADER_SIZE = 84,
    FACET_SIZE = 50,
    NORMAL_SIZE = 12,
    FACETS_IN_A_BATCH = 1024
};

typedef struct stl_reader {
    pool *memory;
    work_meter *meter;
    list triangles; /* double[9], of the solid being read */
    list meshes, names;
    read_error *error;
    bool is_text;
} stl_reader;

static bool finish_solid(stl_reader *reader, const char *name) {
    size_t count = reader->triangles.count;
    if (count == 0) {
        return true;
    }
    if (count >= OV2_NONE / 3) {
        return read_fail(reader->error, "too many facets to number in 32 bits");
    }
    ov2_mesh *mesh = list_push(&reader->meshes, sizeof *mesh);
    const char **name_slot = list_push(&reader->names, sizeof *name_slot);
    if (!mesh || !name_slot) {
        return read_fail_memory(reader->error);
    }
    *name_slot = *name ? name : NULL;
    *mesh = (ov2_mesh){.size = sizeof *mesh,
                       .positions = {reader->triangles.items, 3 * count, 0, OV2_DOUBLE},
                       .face_count = count,
                       .indices = building_count_up(reader->memory, 3 * count)};
    return (mesh->indices && building_hand_over(reader->memory, &reader->triangles)) ||
           read_fail_memory(reader->error);
}

static uint32_t declared_facets(const file_data *file) {
    return bytes_little32((const uint8_t *)file->bytes + COUNT_OFFSET);
}

/* Padding is harmless, but room for another facet means that the count is wrong. */
static size_t stored_facets(const file_data *file) {
    return (file->size - HEADER_SIZE) / FACET_SIZE;
}

static bool read_binary(stl_reader *reader, const file_data *file) {
    if (file->size < HEADER_SIZE) {
        return read_fail(reader->error, "not an STL file: it neither starts with \"solid\" nor "
                                        "has the 84 bytes of a binary header");
    }
    size_t count = stored_facets(file);
    if (declared_facets(file) != count) {
        return read_fail(reader->error, "the binary STL's header says %u facets, and it has %zu",
                         declared_facets(file), count);
    }
    if (!list_reserve(&reader->triangles, count, sizeof(double[9]))) {
        return read_fail_memory(reader->error);
    }
    double *numbers = reader->triangles.items;
    for (size_t facet = 0; facet < count; facet++) {
        const uint8_t *corners =
            (const uint8_t *)file->bytes + HEADER_SIZE + facet * FACET_SIZE + NORMAL_SIZE;
        if (facet % FACETS_IN_A_BATCH == 0 &&
            !meter_add(reader->meter, FACETS_IN_A_BATCH * FACET_SIZE, reader->error)) {
            return false;
        }
        for (int i = 0; i < 9; i++) {
            *numbers = bytes_as_float(bytes_little32(corners + 4 * i));
            if (!isfinite(*numbers++)) {
                return read_fail(reader->error, "facet %zu: a vertex is NaN or infinite", facet);
            }
        }
    }
    reader->triangles.count = count;
    return finish_solid(reader, "");
}

/* The normal is not read: the winding decides, and exporters write "nan" for a sliver's. */
static bool read_facet(words *text, double corners[9]) {
    if (words_take(text, "normal")) {
        for (int i = 0; i < 3; i++) {
            words_skip(text);
        }
    }
    bool read = words_expect(text, "outer") && words_expect(text, "loop");
    for (int i = 0; read && i < 9; i++) {
        read = (i % 3 != 0 || words_expect(text, "vertex")) && words_number(text, &corners[i]);
    }
    return read && words_expect(text, "endloop") && words_expect(text, "endfacet");
}

static bool read_solid(stl_reader *reader, words *text) {
    const char *name =
        words_expect(text, "solid") ? words_rest_of_line(text, reader->memory) : NULL;
    if (!name) {
        return false;
    }
    while (words_take(text, "facet")) {
        double *corners = list_push(&reader->triangles, sizeof(double[9]));
        if (!corners) {
            return read_fail_memory(reader->error);
        }
        if (!read_facet(text, corners) || !meter_add(reader->meter, FACET_SIZE, reader->error)) {
            return false;
        }
    }
    if (!words_take(text, "endsolid")) {
        return words_fail_expected(text, "facet or endsolid");
    }
    return words_rest_of_line(text, reader->memory) && finish_solid(reader, name);
}

/* A binary header may start with "solid" too, but the count after it has a zero byte. */
static bool read_solids(stl_reader *reader, file_data *file) {
    if (file->size >= HEADER_SIZE && declared_facets(file) == stored_facets(file)) {
        return read_binary(reader, file);
    }
    if (file_is_utf16(file->bytes, file->size) && !file_decode_text(file, reader->error)) {
        return false;
    }
    words text = {file->bytes + utf8_mark_size(file->bytes), 1, reader->error}, first = text;
    if (memchr(file->bytes, '\0', file_unpadded_size(file->bytes, file->size)) ||
        !words_take(&first, "solid")) {
        return read_binary(reader, file);
    }
    reader->is_text = true;
    while (words_remain(&text)) {
        if (!read_solid(reader, &text)) {
            return false;
        }
    }
    return true;
}

bool stl_read(const model_request *request, ov2_model *out, read_error *error) {
    stl_reader reader = {.memory = out->memory, .meter = request->file.meter, .error = error};
    file_data file;
    bool read = source_read(&request->file, &file, error) && read_solids(&reader, &file);
    out->scene.meshes = reader.meshes.items;
    out->scene.mesh_count = reader.meshes.count;
    out->names.meshes = reader.names.items;
    if (read && reader.is_text) {
        rounding_find_in_digits(out, OV2_DOUBLE);
    }
    for (size_t i = 0; read && !reader.is_text && i < reader.meshes.count; i++) {
        rounding_set_for_floats((ov2_mesh *)reader.meshes.items + i);
    }
    read = read && ((building_hand_over(out->memory, &reader.meshes) &&
                     building_hand_over(out->memory, &reader.names) &&
                     building_place_each_mesh(request->options.unit, out)) ||
                    read_fail_memory(error));
    free(file.bytes);
    free(reader.triangles.items);
    free(reader.meshes.items);
    free(reader.names.items);
    return read;
}
