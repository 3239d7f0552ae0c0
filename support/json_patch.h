/* Edits JSON where it stands, so that its layout and its other numbers stay. The text must be one
 * that json_parse accepts. */
#ifndef SUPPORT_JSON_PATCH_H
#define SUPPORT_JSON_PATCH_H

#include "support/pool.h"
#include "support/splicer.h"

/* Where a value is in the text. Zeroed, it is absent, and so are its members. */
typedef struct json_span {
    size_t start, end;
} json_span;

json_span json_root(const splicer *file);

/* The last with this key. */
json_span json_find(const splicer *file, json_span object, const char *key);

/* Those of an array of `count` items. NULL when out of memory. */
json_span *json_items(const splicer *file, json_span array, size_t count, pool *memory);

/* Each of these three gives the output to write the new value to. */
output *json_replace(splicer *file, json_span value);

/* Adds the member if there is none. An empty object can gain only one. */
output *json_set(splicer *file, json_span object, const char *key);

/* The array must have an item already. */
output *json_append(splicer *file, json_span array);

/* At most one from an object, and not its only one. */
void json_remove_member(splicer *file, json_span object, const char *key);

/* Some item must stay. */
void json_remove_items(splicer *file, const json_span *items, const bool *removed, size_t count);

#endif
