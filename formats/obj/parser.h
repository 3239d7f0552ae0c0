/* The state of reading an OBJ file, or one part of it. */
#ifndef FORMATS_OBJ_PARSER_H
#define FORMATS_OBJ_PARSER_H

#include "formats/obj/contents.h"
#include "formats/obj/lines.h"

enum {
    OBJ_POSITION,
    OBJ_UV,
    OBJ_NORMAL,
    OBJ_INDEX_KINDS
};

/* One of the three kinds of thing that a face's corner refers to. */
typedef struct index_kind {
    uint64_t defined;
    uint64_t needed; /* by the faces so far */
    /* A face may come before its vertices. The highest such index is checked at the end. */
    uint64_t highest;
    size_t highest_line;
} index_kind;

typedef struct obj_parser {
    obj_lines lines;
    obj_contents *contents;
    obj_object *object; /* NULL before the first */
    uint32_t material, group;
    index_kind kinds[OBJ_INDEX_KINDS];
    size_t lines_before;
    bool has_faces;
    bool cleared_material;    /* with a usemtl that has no name */
    read_error first_unknown; /* with an empty message while there is none */
    read_error *error;
} obj_parser;

/* Goes on with the statements in some of the file's bytes. */
bool obj_parse_span(obj_parser *parser, const source *file, obj_span span);

/* One, as obj_lines_next gives it. */
bool obj_parse_statement(obj_parser *parser, char *keyword);

bool obj_select_object(obj_parser *parser, const char *name);

/* What cannot be known before the end. */
bool obj_check_whole_file(const obj_parser *parser);

#endif
