/* A file's objects, and the connections that make a scene of them. */
#ifndef FORMATS_FBX_OBJECTS_H
#define FORMATS_FBX_OBJECTS_H

#include "formats/fbx/values.h"

typedef enum fbx_kind {
    FBX_UNUSED, /* by the audit */
    FBX_NODE,   /* which the file calls a Model */
    FBX_GEOMETRY,
    FBX_SURFACE, /* NURBS or a patch */
    FBX_MATERIAL,
    FBX_TEXTURE,
    FBX_LAYERED_TEXTURE,
    FBX_VIDEO, /* the file of a texture */
    FBX_SKIN,
    FBX_CLUSTER, /* one bone's part of a skin */
    FBX_BLEND_SHAPE,
    FBX_CHANNEL, /* one slider of a blend shape */
    FBX_SHAPE,
    FBX_KIND_COUNT
} fbx_kind;

typedef struct fbx_object {
    fbx_kind kind;
    uint32_t number; /* of the node, mesh, material or image that was made of it; else OV2_NONE */
    const fbx_record *record;                /* NULL for the root */
    fbx_value name, type;                    /* the name is bare; a type is such as "Mesh" */
    struct fbx_link *first_link, *last_link; /* to what it holds, in the file's order */
    const struct fbx_object *holder;         /* the first node that holds it */
    bool is_read;                            /* a geometry was, though it may have no faces */
} fbx_object;

typedef struct fbx_link {
    fbx_object *object;
    fbx_value property; /* of the holder, if the connection is to one */
    struct fbx_link *next;
} fbx_link;

typedef struct fbx_objects {
    fbx_object *items; /* the first is the root node */
    size_t count;
    size_t counts[FBX_KIND_COUNT];
    size_t placement_count; /* of geometries by nodes */
} fbx_objects;

bool fbx_read_objects(fbx_document *doc, fbx_objects *out);

/* The link after `last`, or the first after NULL, to an object of that kind; or NULL. */
const fbx_link *fbx_next_link(fbx_document *doc, const fbx_object *holder, const fbx_link *last,
                              fbx_kind kind);

/* NULL if it holds none. */
fbx_object *fbx_first_held(fbx_document *doc, const fbx_object *holder, fbx_kind kind);

/* The properties that objects with that key have unless they say otherwise; or NULL. */
const fbx_record *fbx_find_template(fbx_document *doc, const char *key);

/* The two arguments of a "%.*s" that quotes an object's name. */
#define FBX_NAME(object) \
    (int)((object)->name.length < 100 ? (object)->name.length : 100), (object)->name.bytes

#endif
