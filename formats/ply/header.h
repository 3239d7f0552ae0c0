/* What a PLY's header says about the data after it. */
#ifndef FORMATS_PLY_HEADER_H
#define FORMATS_PLY_HEADER_H

#include "formats/words.h"
#include "support/list.h"

typedef struct ply_type {
    const char *name, *other_name;
    size_t size;
    enum {
        PLY_SIGNED,
        PLY_UNSIGNED,
        PLY_REAL
    } kind;
} ply_type;

/* Those from PLY_TEXTURE on are a face's, and the last two are lists. */
typedef enum ply_role {
    PLY_X,
    PLY_Y,
    PLY_Z,
    PLY_U,
    PLY_V,
    PLY_NX,
    PLY_NY,
    PLY_NZ,
    PLY_RED,
    PLY_GREEN,
    PLY_BLUE,
    PLY_TEXTURE,
    PLY_FACE_RED,
    PLY_FACE_GREEN,
    PLY_FACE_BLUE,
    PLY_CORNERS,
    PLY_CORNER_UVS,
    PLY_UNUSED
} ply_role;

static inline bool ply_is_evidence(ply_role role) {
    return role >= PLY_NX && role <= PLY_FACE_BLUE && role != PLY_TEXTURE;
}

typedef struct ply_property {
    ply_role role;
    const ply_type *type;
    const ply_type *count_type; /* NULL unless it is a list */
} ply_property;

typedef struct ply_element {
    enum {
        PLY_VERTEX,
        PLY_FACE,
        PLY_OTHER
    } kind;
    size_t count;
    size_t first_property, property_count;
} ply_element;

/* The owner frees the lists' items. */
typedef struct ply_header {
    enum {
        PLY_ASCII,
        PLY_LITTLE_ENDIAN,
        PLY_BIG_ENDIAN
    } encoding;
    list elements, properties;
    list textures; /* const char *, from MeshLab's "comment TextureFile" */
    size_t counts[PLY_OTHER];
    bool has[PLY_UNUSED + 1];
} ply_header;

/* Leaves the text at the first byte of the data. */
bool ply_header_read(words *text, pool *memory, ply_header *header);

#endif
