/* Reads the statements of an OBJ file. */
#include "formats/obj/parser.h"

#include "formats/obj/header.h"
#include "model/attributes.h"
#include "support/number.h"
#include "support/utf8.h"

#include <math.h>
#include <string.h>

enum {
    MOST_QUOTED = 40
};

/* `#` ends the numbers of a statement, but not a name: 3ds Max writes "Material #25". */
static bool is_statement_end(char c) {
    return c == '\0' || c == '#';
}

static bool is_word_end(char c) {
    return c <= '#' && (obj_is_blank(c) || is_statement_end(c));
}

static bool describe_word(read_error *error, size_t line, const char *word, const char *fault) {
    size_t length = strcspn(word, " \t");
    return read_fail(error, "line %zu: \"%.*s\" %s", line,
                     length <= MOST_QUOTED ? (int)length : utf8_fitting_size(word, MOST_QUOTED),
                     word, fault);
}

static bool fail_at_word(obj_parser *parser, const char *word, const char *fault) {
    return describe_word(parser->error, parser->lines.number, word, fault);
}

static bool fail_at_line(obj_parser *parser, const char *cause) {
    return read_fail(parser->error, "line %zu: %s", parser->lines.number, cause);
}

/* Older Microsoft libraries print NaN and infinity as "1.#IND" and "1.#INF", which are not a number
 * and a comment. */
static bool ends_number(const char *end) {
    return *end == '#' ? end[-1] != '.' : is_word_end(*end);
}

/* Keeps the first `kept` numbers. Those after them must be numbers too. */
static bool read_numbers(obj_parser *parser, char *text, double *values, size_t kept,
                         size_t *count) {
    for (*count = 0; !is_statement_end(*text); ++*count) {
        double value;
        const char *end = number_parse(text, &value);
        if (end && *end == ',') {
            return fail_at_word(parser, text, "has a comma; OBJ numbers take a decimal point");
        }
        if (!end || !ends_number(end) || !isfinite(value)) {
            return fail_at_word(parser, text, "is not a finite number");
        }
        if (*count < kept) {
            values[*count] = value;
        }
        text = obj_skip_blanks(text + (end - text));
    }
    return true;
}

bool obj_pad_colours(obj_contents *contents, size_t count) {
    list *colours = &contents->colours;
    if (colours->count >= count) {
        return true;
    }
    if (!list_reserve(colours, count - colours->count, sizeof(float[3]))) {
        return false;
    }
    attribute_fill((float *)colours->items + 3 * colours->count, count - colours->count, NAN);
    colours->count = count;
    return true;
}

/* A fourth number is a weight. With six or seven, the fourth to the sixth are a colour. */
static bool read_position(obj_parser *parser, char *text) {
    obj_contents *contents = parser->contents;
    double *position = list_push(&contents->positions, sizeof(double[3])), values[6];
    if (!position) {
        return read_fail_memory(parser->error);
    }
    parser->kinds[OBJ_POSITION].defined++;
    size_t count;
    if (!read_numbers(parser, text, values, 6, &count)) {
        return false;
    }
    if (count < 3) {
        return fail_at_line(parser, "a vertex needs three numbers");
    }
    for (int i = 0; i < 3; i++) {
        position[i] = values[i];
    }
    if (count >= 6 && !obj_pad_colours(contents, contents->positions.count)) {
        return read_fail_memory(parser->error);
    }
    for (int i = 0; count >= 6 && i < 3; i++) {
        ((float *)contents->colours.items)[3 * (contents->colours.count - 1) + i] =
            (float)values[3 + i];
    }
    return true;
}

/* It is only evidence, so one that cannot be read is unknown, and no failure. */
static bool read_normal(obj_parser *parser, char *text) {
    float *normal = list_push(&parser->contents->normals, sizeof(float[3]));
    if (!normal) {
        return read_fail_memory(parser->error);
    }
    parser->kinds[OBJ_NORMAL].defined++;
    for (int i = 0; i < 3; i++) {
        double value;
        const char *end = number_parse(text, &value);
        if (!end || !ends_number(end)) {
            attribute_fill(normal, 1, NAN);
            break;
        }
        normal[i] = (float)value;
        text = obj_skip_blanks(text + (end - text));
    }
    return true;
}

static bool read_uv(obj_parser *parser, char *text) {
    double *uv = list_push(&parser->contents->uvs, sizeof(double[2]));
    if (!uv) {
        return read_fail_memory(parser->error);
    }
    parser->kinds[OBJ_UV].defined++;
    uv[1] = 0;
    size_t count;
    return read_numbers(parser, text, uv, 2, &count) &&
           (count >= 1 || fail_at_line(parser, "a texture coordinate needs a number"));
}

#define EACH_BYTE(value) (UINT64_C(0x0101010101010101) * (value))

/* Indices are most of a file, so up to seven digits are read as one word: neighbouring digits are
 * joined into pairs, then fours, then eights. Gives 0 for no digits, or for more. */
static inline uint64_t read_short_index(const char *text, size_t *length) {
    uint64_t word;
    memcpy(&word, text, OBJ_PADDING);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    word ^= EACH_BYTE('0');
    uint64_t not_digits = (word | (word + EACH_BYTE(0x80 - 10))) & EACH_BYTE(0x80);
    *length = not_digits ? (size_t)__builtin_ctzll(not_digits) / 8 : 0;
    if (*length == 0) {
        return 0;
    }
    word <<= 64 - 8 * *length;
    word = (word * (10 << 8 | 1) >> 8) & 0x00ff00ff00ff00ffu;
    word = (word * (100 << 16 | 1) >> 16) & 0x0000ffff0000ffffu;
    return word * (UINT64_C(10000) << 32 | 1) >> 32;
}

/* An index counted from 0, and the text after it: NULL if there is no index that could exist. */
typedef struct index_read {
    char *end;
    uint32_t index;
} index_read;

__attribute__((noinline)) static index_read read_any_index(char *text, index_kind *kind,
                                                           size_t line) {
    bool relative = *text == '-';
    uint64_t number = 0;
    for (text += relative || *text == '+'; *text >= '0' && *text <= '9' && number < OV2_NONE;) {
        number = number * 10 + (uint64_t)(*text++ - '0');
    }
    if (relative) {
        number = number > 0 && number <= kind->defined ? kind->defined + 1 - number : 0;
    }
    if (number > kind->defined && number > kind->highest) {
        kind->highest = number;
        kind->highest_line = line;
    }
    return (index_read){number > 0 && number < OV2_NONE ? text : NULL, (uint32_t)(number - 1)};
}

static inline index_read read_index(obj_parser *parser, char *text, index_kind *kind) {
    size_t length;
    uint64_t index = read_short_index(text, &length) - 1;
    index_read read = index < kind->defined ? (index_read){text + length, (uint32_t)index}
                                            : read_any_index(text, kind, parser->lines.number);
    kind->needed = read.index < kind->needed ? kind->needed : (uint64_t)read.index + 1;
    return read;
}

/* Reads v, v/t, v//n or v/t/n. Returns its end, or NULL. */
static inline char *read_corner(obj_parser *parser, char *text, uint32_t *position, uint32_t *uv,
                                uint32_t *normal) {
    index_read read = read_index(parser, text, &parser->kinds[OBJ_POSITION]);
    *position = read.index;
    *uv = *normal = OV2_NONE;
    if (read.end && *read.end == '/' && *++read.end != '/' && !is_word_end(*read.end)) {
        read = read_index(parser, read.end, &parser->kinds[OBJ_UV]);
        *uv = read.index;
    }
    if (read.end && *read.end == '/' && !is_word_end(*++read.end)) {
        read = read_index(parser, read.end, &parser->kinds[OBJ_NORMAL]);
        *normal = read.index;
    }
    return read.end && is_word_end(*read.end) ? read.end : NULL;
}

bool obj_select_object(obj_parser *parser, const char *name) {
    obj_contents *contents = parser->contents;
    uint32_t number;
    if (!list_reserve(&contents->objects, 1, sizeof(obj_object)) ||
        !name_table_add(&contents->object_names, contents->memory, name, &number)) {
        read_fail_memory(parser->error);
        return false;
    }
    parser->object = (obj_object *)contents->objects.items + number;
    if (number == contents->objects.count) {
        *parser->object = (obj_object){0};
        contents->objects.count++;
    }
    return true;
}

/* Sets entry `at` of a list in which missing entries stand for `usual`. */
static inline bool set_if_unusual(list *numbers, size_t at, uint32_t value, uint32_t usual) {
    return value == usual ||
           (obj_pad_numbers(numbers, at, usual) && obj_push_number(numbers, value));
}

static bool read_corners(obj_parser *parser, char *text, size_t *corner_count) {
    obj_object *object = parser->object;
    size_t corners = 0, corners_with_uv = 0;
    for (; !is_statement_end(*text); corners++) {
        uint32_t position, uv, normal;
        char *end = read_corner(parser, text, &position, &uv, &normal);
        if (!end) {
            return fail_at_word(parser, text, "has an index that is malformed or out of range");
        }
        if (!set_if_unusual(&object->uv_indices, object->position_indices.count, uv, OV2_NONE) ||
            !set_if_unusual(&object->normal_indices, object->position_indices.count, normal,
                            OV2_NONE) ||
            !obj_push_number(&object->position_indices, position)) {
            return read_fail_memory(parser->error);
        }
        corners_with_uv += uv != OV2_NONE;
        text = obj_skip_blanks(end);
    }
    *corner_count = corners;
    return corners_with_uv == 0 || corners_with_uv == corners ||
           fail_at_line(parser, "only some corners of the face have texture coordinates");
}

static bool read_face(obj_parser *parser, char *text) {
    size_t corners = 0;
    if ((!parser->object && !obj_select_object(parser, "")) ||
        !read_corners(parser, text, &corners)) {
        return false;
    }
    if (corners < 3) {
        return fail_at_line(parser, "a face needs at least three corners");
    }
    obj_object *object = parser->object;
    if (object->position_indices.count >= OV2_NONE) {
        return fail_at_line(parser, "the object has too many corners to number in 32 bits");
    }
    parser->has_faces = true;
    size_t face = object->face_count++;
    return (obj_start_group_run(object, face, parser->group) &&
            set_if_unusual(&object->face_sizes, face, (uint32_t)corners, 3) &&
            set_if_unusual(&object->face_materials, face, parser->material, OV2_NONE)) ||
           read_fail_memory(parser->error);
}

static bool add_name(obj_parser *parser, name_table *table, const char *name, uint32_t *number) {
    *number = OV2_NONE;
    return !*name || name_table_add(table, parser->contents->memory, name, number) ||
           read_fail_memory(parser->error);
}

static bool is_one_of(const char *keyword, const char *const *keywords) {
    while (*keywords && strcmp(keyword, *keywords) != 0) {
        keywords++;
    }
    return *keywords != NULL;
}

/* Exporters add statements of their own, so a plausible keyword is let through if the file turns
 * out to have faces. */
static bool pass_over(obj_parser *parser, const char *keyword) {
    static const char *const without_faces[] = {
        "s",    "l",    "p",     "vp",     "mg",       "cstype",     "deg",       "bmat",
        "step", "curv", "curv2", "parm",   "trim",     "hole",       "scrv",      "sp",
        "end",  "con",  "lod",   "bevel",  "c_interp", "d_interp",   "ctech",     "stech",
        "res",  "cdc",  "csh",   "maplib", "usemap",   "shadow_obj", "trace_obj", NULL};
    static const char *const surfaces[] = {"surf", "bzp", "bsp", "cdp", NULL};
    static const char *const unknown = "is not an OBJ statement; is this an OBJ file?";
    if (is_one_of(keyword, without_faces)) {
        return true;
    }
    if (is_one_of(keyword, surfaces)) {
        return fail_at_line(parser, "free-form surfaces are not supported; export polygons");
    }
    if (strcmp(keyword, "call") == 0) {
        return fail_at_line(parser, "\"call\" is not supported; export the model as one file");
    }
    if (keyword[strspn(keyword, "abcdefghijklmnopqrstuvwxyz_")] != '\0') {
        return fail_at_word(parser, keyword, unknown);
    }
    if (!parser->first_unknown.message[0]) {
        describe_word(&parser->first_unknown, parser->lines.number, keyword, unknown);
    }
    return true;
}

static bool read_rare_statement(obj_parser *parser, const char *keyword, char *rest) {
    if (strcmp(keyword, "o") == 0) {
        parser->group = OV2_NONE;
        return obj_select_object(parser, rest);
    }
    if (strcmp(keyword, "g") == 0) {
        const char *names = strcmp(rest, "default") == 0 ? "" : rest;
        return add_name(parser, &parser->contents->group_names, names, &parser->group);
    }
    if (strcmp(keyword, "usemtl") == 0) {
        parser->cleared_material |= !*rest;
        return add_name(parser, &parser->contents->material_names, rest, &parser->material);
    }
    if (strcmp(keyword, "mtllib") == 0) {
        uint32_t library;
        return add_name(parser, &parser->contents->libraries, rest, &library);
    }
    if (strcmp(keyword, "fo") == 0) {
        return read_face(parser, rest);
    }
    if (strcmp(keyword, "s") == 0) {
        parser->contents->has_smoothing |= (*rest > '0' && *rest <= '9') || strcmp(rest, "on") == 0;
    }
    return pass_over(parser, keyword);
}

bool obj_parse_statement(obj_parser *parser, char *keyword) {
    if (is_statement_end(*keyword)) {
        parser->contents->has_polypaint |= strncmp(keyword, "#MRGB", strlen("#MRGB")) == 0;
        if (*keyword && parser->kinds[OBJ_POSITION].defined == 0 &&
            parser->contents->header_unit == 0) {
            parser->contents->header_unit = obj_unit_in_comment(keyword);
        }
        return true;
    }
    char *rest = obj_split_word(keyword);
    if (keyword[0] == 'f' && !keyword[1]) {
        return read_face(parser, rest);
    }
    if (keyword[0] == 'v' && !keyword[1]) {
        return read_position(parser, rest);
    }
    if (keyword[0] == 'v' && keyword[1] == 't' && !keyword[2]) {
        return read_uv(parser, rest);
    }
    if (keyword[0] == 'v' && keyword[1] == 'n' && !keyword[2]) {
        return read_normal(parser, rest);
    }
    return read_rare_statement(parser, keyword, rest);
}

bool obj_check_whole_file(const obj_parser *parser) {
    static const char *const names[OBJ_INDEX_KINDS] = {"vertex", "texture coordinate", "normal"};
    if (!parser->has_faces && parser->first_unknown.message[0]) {
        *parser->error = parser->first_unknown;
        return false;
    }
    for (int i = 0; i < OBJ_INDEX_KINDS; i++) {
        const index_kind *kind = &parser->kinds[i];
        if (kind->highest > kind->defined) {
            return read_fail(parser->error, "line %zu: %s %llu does not exist; the file has %llu",
                             kind->highest_line, names[i], (unsigned long long)kind->highest,
                             (unsigned long long)kind->defined);
        }
    }
    return true;
}

static bool read_statements(obj_parser *parser) {
    char *statement;
    while (obj_lines_next(&parser->lines, &statement)) {
        if (!statement) {
            return true;
        }
        if (!obj_parse_statement(parser, statement)) {
            return false;
        }
    }
    return false;
}

bool obj_parse_span(obj_parser *parser, const source *file, obj_span span) {
    bool parsed = obj_lines_open(&parser->lines, file, span, parser->lines_before, parser->error) &&
                  read_statements(parser);
    parser->lines_before = parser->lines.number - 1;
    obj_lines_close(&parser->lines);
    return parsed;
}
