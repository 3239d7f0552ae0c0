#include "formats/ply/header.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

static const ply_type types[] = {
    {"char", "int8", 1, PLY_SIGNED},   {"uchar", "uint8", 1, PLY_UNSIGNED},
    {"short", "int16", 2, PLY_SIGNED}, {"ushort", "uint16", 2, PLY_UNSIGNED},
    {"int", "int32", 4, PLY_SIGNED},   {"uint", "uint32", 4, PLY_UNSIGNED},
    {"float", "float32", 4, PLY_REAL}, {"double", "float64", 8, PLY_REAL}};

static const struct {
    const char *name;
    ply_role role;
} roles[] = {{"x", PLY_X},
             {"y", PLY_Y},
             {"z", PLY_Z},
             {"s", PLY_U},
             {"t", PLY_V},
             {"u", PLY_U},
             {"v", PLY_V},
             {"texture_u", PLY_U},
             {"texture_v", PLY_V},
             {"texture_s", PLY_U},
             {"texture_t", PLY_V},
             {"nx", PLY_NX},
             {"ny", PLY_NY},
             {"nz", PLY_NZ},
             {"red", PLY_RED},
             {"green", PLY_GREEN},
             {"blue", PLY_BLUE},
             {"diffuse_red", PLY_RED},
             {"diffuse_green", PLY_GREEN},
             {"diffuse_blue", PLY_BLUE},
             {"red", PLY_FACE_RED},
             {"green", PLY_FACE_GREEN},
             {"blue", PLY_FACE_BLUE},
             {"texnumber", PLY_TEXTURE},
             {"vertex_indices", PLY_CORNERS},
             {"vertex_index", PLY_CORNERS},
             {"texcoord", PLY_CORNER_UVS}};

static bool fail_at_line(const words *text, const char *cause) {
    return read_fail(text->error, "line %zu: %s", text->line, cause);
}

static const ply_type *read_type(words *text) {
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        if (words_take(text, types[i].name) || words_take(text, types[i].other_name)) {
            return &types[i];
        }
    }
    words_fail_expected(text, "a number type");
    return NULL;
}

static ply_role read_role(words *text, const ply_element *element) {
    for (size_t i = 0; element->kind != PLY_OTHER && i < sizeof roles / sizeof *roles; i++) {
        bool of_face = roles[i].role >= PLY_TEXTURE;
        if (of_face == (element->kind == PLY_FACE) && words_take(text, roles[i].name)) {
            return roles[i].role;
        }
    }
    words_skip(text);
    return PLY_UNUSED;
}

static bool read_property(words *text, ply_header *header) {
    if (header->elements.count == 0) {
        return fail_at_line(text, "a property comes before any element");
    }
    ply_element *element = (ply_element *)header->elements.items + header->elements.count - 1;
    ply_property *property = list_push(&header->properties, sizeof *property);
    if (!property) {
        return read_fail_memory(text->error);
    }
    element->property_count++;
    bool is_list = words_take(text, "list");
    property->count_type = is_list ? read_type(text) : NULL;
    property->type = !is_list || property->count_type ? read_type(text) : NULL;
    if (!property->type) {
        return false;
    }
    ply_role role = read_role(text, element);
    role = is_list && ply_is_evidence(role) ? PLY_UNUSED : role;
    if (role != PLY_UNUSED && is_list != (role >= PLY_CORNERS)) {
        return fail_at_line(text, is_list ? "this property cannot be a list"
                                          : "this property must be a list");
    }
    /* Of two spellings, such as s and u, the first counts. */
    property->role = header->has[role] ? PLY_UNUSED : role;
    header->has[role] = true;
    return true;
}

static bool read_element(words *text, ply_header *header) {
    ply_element *element = list_push(&header->elements, sizeof *element);
    if (!element) {
        return read_fail_memory(text->error);
    }
    *element = (ply_element){.kind = PLY_OTHER, .first_property = header->properties.count};
    bool holds_surface = words_take(text, "tristrips") || words_take(text, "range_grid");
    if (!holds_surface && words_take(text, "vertex")) {
        element->kind = PLY_VERTEX;
    } else if (!holds_surface && words_take(text, "face")) {
        element->kind = PLY_FACE;
    } else if (!holds_surface) {
        words_skip(text);
    }
    double count;
    if (!words_number(text, &count)) {
        return false;
    }
    if (count < 0 || count >= UINT32_MAX || count != floor(count)) {
        return fail_at_line(text, "the count is not a whole number under 2^32");
    }
    if (holds_surface && count > 0) {
        return fail_at_line(text,
                            "triangle strips and range grids are not supported; export faces");
    }
    element->count = (size_t)count;
    for (size_t i = 0; element->kind != PLY_OTHER && i + 1 < header->elements.count; i++) {
        if (((ply_element *)header->elements.items)[i].kind == element->kind) {
            return fail_at_line(text, "this element is declared twice");
        }
    }
    if (element->kind != PLY_OTHER) {
        header->counts[element->kind] = element->count;
    }
    return true;
}

static bool read_format(words *text, ply_header *header) {
    if (words_take(text, "binary_little_endian")) {
        header->encoding = PLY_LITTLE_ENDIAN;
    } else if (words_take(text, "binary_big_endian")) {
        header->encoding = PLY_BIG_ENDIAN;
    } else if (!words_take(text, "ascii")) {
        return words_fail_expected(text, "ascii, binary_little_endian or binary_big_endian");
    }
    return words_take(text, "1") || words_expect(text, "1.0");
}

static bool read_comment(words *text, pool *memory, ply_header *header) {
    words ahead = *text;
    if (!words_take(&ahead, "TextureFile") || ahead.line != text->line) {
        text->at += strcspn(text->at, "\r\n");
        return true;
    }
    *text = ahead;
    const char **name = list_push(&header->textures, sizeof *name);
    if (!name) {
        return read_fail_memory(text->error);
    }
    *name = words_rest_of_line(text, memory);
    return *name != NULL;
}

static bool read_statement(words *text, pool *memory, ply_header *header, bool *has_format) {
    if (words_take(text, "comment") || words_take(text, "obj_info")) {
        return read_comment(text, memory, header);
    }
    if (!*has_format) {
        *has_format = true;
        return words_expect(text, "format") && read_format(text, header);
    }
    if (words_take(text, "element")) {
        return read_element(text, header);
    }
    if (words_take(text, "property")) {
        return read_property(text, header);
    }
    /* Old exporters sign the header without the word "comment". */
    if (header->elements.count == 0 && words_remain(text)) {
        return read_comment(text, memory, header);
    }
    return words_fail_expected(text, "element, property or end_header");
}

static bool check_roles(const ply_header *header, read_error *error) {
    const bool *has = header->has;
    if (header->counts[PLY_VERTEX] > 0 && !(has[PLY_X] && has[PLY_Y] && has[PLY_Z])) {
        return read_fail(error, "the header gives a vertex no x, y or z");
    }
    return header->counts[PLY_FACE] == 0 || has[PLY_CORNERS] ||
           read_fail(error, "the header gives a face no vertex_indices");
}

bool ply_header_read(words *text, pool *memory, ply_header *header) {
    if (!words_take(text, "ply")) {
        return read_fail(text->error, "not a PLY file: it does not start with \"ply\"");
    }
    /* Binary data may start with a line feed, so the first line shows how long a line end is. */
    bool ends_with_cr_alone = text->at[0] == '\r' && text->at[1] != '\n';
    for (bool has_format = false; !has_format || !words_take(text, "end_header");) {
        if (!read_statement(text, memory, header, &has_format)) {
            return false;
        }
    }
    if (header->encoding != PLY_ASCII) {
        text->at += strspn(text->at, " \t");
        text->at += *text->at == '\r';
        text->at += *text->at == '\n' && !ends_with_cr_alone;
    }
    return check_roles(header, text->error);
}
