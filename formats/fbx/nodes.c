#include "formats/fbx/nodes.h"

typedef struct node_settings {
    fbx_transform transform;
    double visibility, inherits_visibility;
} node_settings;

typedef struct node_walk {
    fbx_document *doc;
    node_settings defaults;
    fbx_node *nodes;
    ov2_node *names;
    ov2_variant *levels;
    const fbx_link **visited; /* for each node, the link to the last child that was */
    uint32_t count;
} node_walk;

static void read_settings(fbx_document *doc, const fbx_record *properties, node_settings *out) {
    fbx_read_transform(doc, properties, &out->transform);
    fbx_get_numbers(doc, properties, "Visibility", &out->visibility, 1);
    fbx_get_numbers(doc, properties, "Visibility Inheritance", &out->inherits_visibility, 1);
}

static fbx_node *add_node(node_walk *walk, fbx_object *object, uint32_t parent) {
    object->number = walk->count++;
    walk->names[object->number] =
        (ov2_node){fbx_copy_text(walk->doc, walk->doc->out->memory, object->name), parent};
    fbx_node *node = &walk->nodes[object->number];
    *node = (fbx_node){.object = object, .geometric = AFFINE_IDENTITY};
    return node;
}

static void add_child(node_walk *walk, fbx_object *object, uint32_t parent_number) {
    fbx_node *parent = &walk->nodes[parent_number], *node = add_node(walk, object, parent_number);
    node_settings settings = walk->defaults;
    read_settings(walk->doc, fbx_properties_of(walk->doc, object->record), &settings);
    node->frame = fbx_child_frame(&parent->frame, &settings.transform);
    node->geometric = fbx_geometric_transform(&settings.transform);
    node->is_hidden =
        settings.visibility == 0 || (parent->is_hidden && settings.inherits_visibility != 0);
    if (fbx_is_text(parent->object->type, "LodGroup")) {
        walk->levels[object->number] = (ov2_variant){parent_number + 1, parent->child_count};
        walk->doc->out->node_levels = walk->levels;
    }
    parent->child_count++;
}

/* No recursion: a chain of nodes can be long. */
static void add_descendants(node_walk *walk, uint32_t top) {
    for (uint32_t at = top; at != walk->names[top].parent;) {
        const fbx_link *link =
            fbx_next_link(walk->doc, walk->nodes[at].object, walk->visited[at], FBX_NODE);
        if (link) {
            walk->visited[at] = link;
            add_child(walk, link->object, at);
        }
        at = link ? link->object->number : walk->names[at].parent;
    }
}

/* A node with no parent is a child of the root. One that is still not reached is under a loop. */
static void add_the_rest(node_walk *walk, const fbx_objects *objects) {
    fbx_object *end = objects->items + objects->count;
    for (fbx_object *object = objects->items + 1; object < end; object++) {
        if (object->kind == FBX_NODE && !object->holder) {
            add_child(walk, object, 0);
            add_descendants(walk, object->number);
        }
    }
    for (const fbx_object *object = objects->items; object < end; object++) {
        if (object->kind == FBX_NODE && object->number == OV2_NONE) {
            fbx_fail(walk->doc, object->record->key, "node \"%.*s\": its parents form a loop",
                     FBX_NAME(object));
        }
    }
}

const fbx_node *fbx_read_nodes(fbx_document *doc, const fbx_objects *objects) {
    size_t count = objects->counts[FBX_NODE];
    node_walk walk = {.doc = doc, .defaults = {FBX_NO_TRANSFORM, 1, 1}};
    walk.nodes = fbx_borrow(doc, count, sizeof *walk.nodes);
    walk.visited = fbx_borrow(doc, count, sizeof(const fbx_link *));
    walk.names = fbx_keep(doc, count, sizeof *walk.names);
    walk.levels = fbx_keep(doc, count, sizeof *walk.levels);
    if (!walk.nodes || !walk.visited || !walk.names || !walk.levels ||
        !fbx_read_root_frame(doc, &add_node(&walk, objects->items, OV2_NONE)->frame)) {
        return NULL;
    }
    read_settings(doc, fbx_find_template(doc, "Model"), &walk.defaults);
    add_descendants(&walk, 0);
    add_the_rest(&walk, objects);
    doc->out->names.nodes = walk.names;
    doc->out->names.node_count = count;
    return doc->failed ? NULL : walk.nodes;
}
