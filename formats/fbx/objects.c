/* From version 7 on an object is known by a number, and before that by its class and name. Both are
 * spelled as text here, so that one table serves. */
#include "formats/fbx/objects.h"

#include "model/warnings.h"
#include "support/name_table.h"

#include <stdlib.h>

enum {
    COST_OF_A_LINK_STEP = 16,
    LONGEST_ID = sizeof "-9223372036854775808"
};

typedef struct object_reader {
    fbx_document *doc;
    fbx_objects *objects;
    name_table ids;
    fbx_object **by_id; /* by the table's numbers */
    list spelling;      /* char */
} object_reader;

static fbx_kind kind_of(const fbx_record *record, fbx_value type) {
    static const struct {
        char key[16], type[20]; /* any type, if it is empty */
        fbx_kind kind;
    } kinds[] = {{"Model", "", FBX_NODE},
                 {"Geometry", "Mesh", FBX_GEOMETRY},
                 {"Geometry", "Shape", FBX_SHAPE},
                 {"Geometry", "Nurbs", FBX_SURFACE},
                 {"Geometry", "NurbsSurface", FBX_SURFACE},
                 {"Geometry", "TrimNurbsSurface", FBX_SURFACE},
                 {"Geometry", "Patch", FBX_SURFACE},
                 {"Material", "", FBX_MATERIAL},
                 {"Texture", "", FBX_TEXTURE},
                 {"LayeredTexture", "", FBX_LAYERED_TEXTURE},
                 {"Video", "", FBX_VIDEO},
                 {"Deformer", "Skin", FBX_SKIN},
                 {"Deformer", "Cluster", FBX_CLUSTER},
                 {"Deformer", "BlendShape", FBX_BLEND_SHAPE},
                 {"Deformer", "BlendShapeChannel", FBX_CHANNEL}};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (fbx_has_key(record, kinds[i].key) &&
            (!kinds[i].type[0] || fbx_is_text(type, kinds[i].type))) {
            return kinds[i].kind;
        }
    }
    return FBX_UNUSED;
}

/* As a text file has it. It lasts until the next call. */
static const char *spell_id(object_reader *reader, fbx_value id) {
    if (!list_reserve(&reader->spelling, id.length + LONGEST_ID, 1)) {
        fbx_fail_memory(reader->doc);
        return "";
    }
    char *text = reader->spelling.items;
    if (id.kind != FBX_TEXT) {
        format_text(text, LONGEST_ID, "%lld", (long long)id.id);
        return id.kind == FBX_NUMBER ? text : "";
    }
    size_t name_length = reader->doc->is_binary ? fbx_bare_name(reader->doc, id).length : id.length;
    size_t class_length = id.length - name_length; /* with its divider */
    if (class_length > 0) {
        memcpy(text, id.bytes + name_length + 2, class_length - 2);
        text[class_length - 2] = text[class_length - 1] = ':';
    }
    memcpy(text + class_length, id.bytes, name_length);
    text[id.length] = '\0';
    return text;
}

/* Where the object with that id is, or is to be put. NULL on failure. */
static fbx_object **place_of(object_reader *reader, const char *id) {
    uint32_t number;
    if (!name_table_add(&reader->ids, reader->doc->scratch, id, &number)) {
        fbx_fail_memory(reader->doc);
    }
    return reader->doc->failed ? NULL : &reader->by_id[number];
}

static fbx_object *find_object(object_reader *reader, fbx_value id) {
    uint32_t number;
    return name_table_find(&reader->ids, spell_id(reader, id), &number) ? reader->by_id[number]
                                                                        : NULL;
}

static fbx_object *add_object(fbx_objects *objects, fbx_kind kind, const fbx_record *record,
                              fbx_value name) {
    fbx_object *added = &objects->items[objects->count++];
    *added =
        (fbx_object){kind, OV2_NONE, record, .name = name.kind == FBX_TEXT ? name : fbx_text("")};
    objects->counts[kind]++;
    return added;
}

static void add_link(object_reader *reader, fbx_object *holder, fbx_object *held,
                     fbx_value property) {
    fbx_link *link = fbx_borrow(reader->doc, 1, sizeof *link);
    if (!link) {
        return;
    }
    *link = (fbx_link){held, property, NULL};
    *(holder->last_link ? &holder->last_link->next : &holder->first_link) = link;
    holder->last_link = link;
    if (holder->kind == FBX_NODE) {
        held->holder = held->holder ? held->holder : holder;
        reader->objects->placement_count += held->kind == FBX_GEOMETRY;
    }
}

static bool have_same_vertices(fbx_document *doc, const fbx_record *a, const fbx_record *b) {
    fbx_cursor left = fbx_values_of(doc, fbx_find(doc, a, "Vertices"));
    fbx_cursor right = fbx_values_of(doc, fbx_find(doc, b, "Vertices"));
    return left.at && right.at && left.end - left.at == right.end - right.at &&
           memcmp(left.at, right.at, (size_t)(left.end - left.at)) == 0;
}

/* Before version 7 a node's record holds its geometry. Each instance repeats it, under one name. */
static void add_own_geometry(object_reader *reader, fbx_object *node) {
    fbx_document *doc = reader->doc;
    fbx_value id = fbx_field(doc, node->record, "NodeAttributeName");
    fbx_object **place = id.kind == FBX_TEXT ? place_of(reader, spell_id(reader, id)) : NULL;
    fbx_object *geometry = place ? *place : NULL;
    if (!geometry || geometry->kind != FBX_GEOMETRY ||
        !have_same_vertices(doc, geometry->record, node->record)) {
        geometry = add_object(reader->objects, FBX_GEOMETRY, node->record, node->name);
    }
    if (place && !*place) {
        *place = geometry;
    }
    add_link(reader, node, geometry, (fbx_value){0});
}

static void read_object(object_reader *reader, const fbx_record *record) {
    fbx_document *doc = reader->doc;
    fbx_cursor values = fbx_values_of(doc, record);
    fbx_value id = fbx_next_value(&values);
    fbx_value name = id.kind == FBX_NUMBER ? fbx_next_value(&values) : id;
    fbx_value type = fbx_next_value(&values);
    fbx_kind kind = kind_of(record, type);
    const char *spelled = spell_id(reader, id);
    fbx_object **place = place_of(reader, spelled);
    if (!place) {
        return;
    }
    /* Old exporters write a texture once for each use, so only what has a place must be unique. */
    if (*place && (kind == FBX_NODE || kind == FBX_GEOMETRY || (*place)->kind == FBX_NODE ||
                   (*place)->kind == FBX_GEOMETRY)) {
        fbx_fail(doc, record->key, "there is already an object %.100s", spelled);
    }
    if (*place) {
        return;
    }
    fbx_object *object = *place =
        add_object(reader->objects, kind, record, fbx_bare_name(doc, name));
    object->type = type;
    if (kind == FBX_NODE && fbx_find(doc, record, "PolygonVertexIndex")) {
        add_own_geometry(reader, object);
    }
}

typedef struct connection {
    fbx_value ids[2], property;
    fbx_object *held, *holder; /* NULL if there is no such object */
    bool is_to_property;
} connection;

/* False for one from a property, which nothing here needs. */
static bool read_connection(object_reader *reader, const fbx_record *record, connection *out) {
    fbx_cursor values = fbx_values_of(reader->doc, record);
    fbx_value type = fbx_next_value(&values);
    out->is_to_property = fbx_is_text(type, "OP");
    out->ids[0] = fbx_next_value(&values);
    out->ids[1] = fbx_next_value(&values);
    out->property = out->is_to_property ? fbx_next_value(&values) : (fbx_value){0};
    out->held = find_object(reader, out->ids[0]);
    out->holder = find_object(reader, out->ids[1]);
    return out->is_to_property || fbx_is_text(type, "OO");
}

static void add_connection(object_reader *reader, connection made) {
    fbx_document *doc = reader->doc;
    fbx_object *held = made.held, *holder = made.holder;
    bool is_texture = held->kind == FBX_TEXTURE || held->kind == FBX_LAYERED_TEXTURE;
    if (held->kind == FBX_UNUSED || holder->kind == FBX_UNUSED || !held->record ||
        (made.is_to_property && !is_texture)) {
        return;
    }
    if (holder->kind == FBX_NODE && held->kind == FBX_NODE && held->holder) {
        if (held->holder != holder &&
            !model_warn(doc->out, "node \"%.*s\": it has several parents, and is under the first",
                        FBX_NAME(held))) {
            fbx_fail_memory(doc);
        }
        return;
    }
    /* Before version 7, a skin is connected to the node. */
    if (holder->kind == FBX_NODE && held->kind == FBX_SKIN) {
        holder = fbx_first_held(doc, holder, FBX_GEOMETRY);
    }
    if (holder) {
        add_link(reader, holder, held, made.property);
    }
}

/* Exporters leave connections to what they did not write. That is harmless unless a part of the
 * scene is lost by it. */
static void check_dangling(object_reader *reader, const fbx_record *record, connection made) {
    const fbx_object *left = made.held ? made.held : made.holder;
    const char *lack = NULL;
    if (!left || !left->record || made.is_to_property || (made.held && made.holder)) {
        return;
    }
    if (made.held && !left->holder) {
        lack = left->kind == FBX_NODE ? "parent" : left->kind == FBX_GEOMETRY ? "node" : NULL;
    } else if (made.holder && left->kind == FBX_NODE && fbx_is_text(left->type, "Mesh") &&
               !fbx_first_held(reader->doc, left, FBX_GEOMETRY)) {
        lack = "geometry";
    }
    if (lack) {
        fbx_fail(reader->doc, record->key,
                 "object %.100s does not exist, which leaves %s \"%.*s\" with no %s",
                 spell_id(reader, made.ids[made.held ? 1 : 0]),
                 left->kind == FBX_NODE ? "node" : "geometry", FBX_NAME(left), lack);
    }
}

static void read_connections(object_reader *reader) {
    fbx_document *doc = reader->doc;
    const fbx_record *section = fbx_find(doc, fbx_root(doc), "Connections");
    if (!section || (section->descendants == 0 && reader->objects->counts[FBX_NODE] > 1)) {
        fbx_fail(doc, NULL, "there are no Connections; the file may be cut short");
    }
    bool dangles = false;
    connection made;
    for (const fbx_record *at = NULL; (at = fbx_find_next(doc, section, at, NULL));) {
        if (!read_connection(reader, at, &made)) {
            continue;
        }
        dangles |= !made.held || !made.holder;
        if (made.held && made.holder) {
            add_connection(reader, made);
        }
    }
    for (const fbx_record *at = NULL; dangles && (at = fbx_find_next(doc, section, at, NULL));) {
        if (read_connection(reader, at, &made)) {
            check_dangling(reader, at, made);
        }
    }
}

static void add_root(object_reader *reader) {
    fbx_object *root = add_object(reader->objects, FBX_NODE, NULL, fbx_text("RootNode"));
    const char *const ids[] = {"0", "Model::Scene"};
    for (size_t i = 0; i < 2; i++) {
        fbx_object **place = place_of(reader, ids[i]);
        if (place) {
            *place = root;
        }
    }
}

bool fbx_read_objects(fbx_document *doc, fbx_objects *out) {
    const fbx_record *section = fbx_find(doc, fbx_root(doc), "Objects");
    if (!section) {
        return fbx_fail(doc, NULL,
                        "there is no Objects section; the file is cut short, or is not FBX");
    }
    /* The root has two ids, and a node may hold a geometry. */
    size_t most = 2;
    for (const fbx_record *at = NULL; (at = fbx_find_next(doc, section, at, NULL));) {
        most += fbx_has_key(at, "Model") ? 2 : 1;
    }
    *out = (fbx_objects){.items = fbx_borrow(doc, most, sizeof *out->items)};
    object_reader reader = {doc, out, .by_id = fbx_borrow(doc, most, sizeof(fbx_object *))};
    if (!out->items || !reader.by_id) {
        return false;
    }
    add_root(&reader);
    for (const fbx_record *at = NULL; (at = fbx_find_next(doc, section, at, NULL));) {
        read_object(&reader, at);
    }
    read_connections(&reader);
    name_table_free(&reader.ids);
    free(reader.spelling.items);
    return !doc->failed;
}

const fbx_link *fbx_next_link(fbx_document *doc, const fbx_object *holder, const fbx_link *last,
                              fbx_kind kind) {
    for (const fbx_link *link = last ? last->next : holder->first_link;
         link && fbx_spend(doc, COST_OF_A_LINK_STEP); link = link->next) {
        if (link->object->kind == kind) {
            return link;
        }
    }
    return NULL;
}

fbx_object *fbx_first_held(fbx_document *doc, const fbx_object *holder, fbx_kind kind) {
    const fbx_link *link = fbx_next_link(doc, holder, NULL, kind);
    return link ? link->object : NULL;
}

const fbx_record *fbx_find_template(fbx_document *doc, const char *key) {
    const fbx_record *section = fbx_find(doc, fbx_root(doc), "Definitions");
    for (const fbx_record *at = NULL; (at = fbx_find_next(doc, section, at, "ObjectType"));) {
        if (fbx_is_text(fbx_first_value(doc, at), key)) {
            return fbx_properties_of(doc, fbx_find(doc, at, "PropertyTemplate"));
        }
    }
    return NULL;
}
