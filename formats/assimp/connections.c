#include "formats/assimp/connections.h"

#include "formats/assimp/prepare.h"
#include "formats/assimp/records.h"
#include "model/allowance.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct object {
    uint64_t id;
    bool is_node, is_geometry;
    bool lacks_parent, lacks_geometry; /* until a sound connection gives it one */
} object;

static int compare_ids(const void *left, const void *right) {
    const object *a = left, *b = right;
    return (a->id > b->id) - (a->id < b->id);
}

/* One more than the records, for the root: node 0, which no file lists. */
static void index_objects(const fbx_record *records, size_t count, object *objects) {
    for (size_t i = 0; i < count; i++) {
        bool is_node = fbx_value_is(&records[i].key, "Model");
        bool is_geometry = fbx_value_is(&records[i].key, "Geometry");
        bool is_mesh = fbx_value_is(&records[i].values[2], "Mesh");
        objects[i] = (object){records[i].values[0].number, is_node, is_geometry,
                              is_node || (is_geometry && is_mesh), is_node && is_mesh};
    }
    objects[count] = (object){.is_node = true};
    qsort(objects, count + 1, sizeof *objects, compare_ids);
}

/* End 1 is the child and end 2 the parent. NULL if it does not exist, or if a property is joined.
 */
static object *find_end(const fbx_record *link, int end, object *objects, size_t count) {
    object wanted = {.id = link->values[end].number};
    return fbx_value_is(&link->values[0], "OO")
               ? bsearch(&wanted, objects, count, sizeof *objects, compare_ids)
               : NULL;
}

static bool fail_lost(const file_data *file, const fbx_record *link, int absent_end,
                      const object *left, read_error *error) {
    bool is_binary = assimp_is_binary_fbx(file);
    return read_fail(
        error, "%s %zu: object %" PRIu64 " does not exist, which leaves %s %" PRIu64 " with no %s",
        is_binary ? "byte" : "line",
        is_binary ? (size_t)(link->key.text - file->bytes)
                  : file_line_of(file->bytes, link->key.text),
        link->values[absent_end].number, left->is_node ? "node" : "geometry", left->id,
        absent_end == 1 ? "geometry"
        : left->is_node ? "parent"
                        : "node");
}

static bool check_links(const file_data *file, const list *connections, object *objects,
                        size_t count, read_error *error) {
    const fbx_record *links = connections->items;
    for (size_t i = 0; i < connections->count; i++) {
        object *child = find_end(&links[i], 1, objects, count);
        object *parent = find_end(&links[i], 2, objects, count);
        if (child && parent && parent->is_node) {
            child->lacks_parent = false;
            parent->lacks_geometry &= !child->is_geometry;
        }
    }
    for (size_t i = 0; i < connections->count; i++) {
        const object *child = find_end(&links[i], 1, objects, count);
        const object *parent = find_end(&links[i], 2, objects, count);
        if (child && !parent && child->lacks_parent) {
            return fail_lost(file, &links[i], 2, child, error);
        }
        if (parent && !child && parent->lacks_geometry) {
            return fail_lost(file, &links[i], 1, parent, error);
        }
    }
    return true;
}

bool assimp_check_connections(const file_data *file, read_error *error) {
    list records = {0}, connections = {0};
    bool listed = fbx_list_records(file, "Objects", &records) &&
                  fbx_list_records(file, "Connections", &connections);
    object *objects = listed ? calloc(records.count + 1, sizeof *objects) : NULL;
    if (objects) {
        index_objects(records.items, records.count, objects);
    }
    bool sound = objects ? check_links(file, &connections, objects, records.count + 1, error)
                         : allowance_fail(error, "");
    free(objects);
    free(records.items);
    free(connections.items);
    return sound;
}
