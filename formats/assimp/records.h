/* The headings of an FBX's objects and connections, which Assimp's scene does not show. */
#ifndef FORMATS_ASSIMP_RECORDS_H
#define FORMATS_ASSIMP_RECORDS_H

#include "support/file.h"
#include "support/list.h"

#include <stdint.h>
#include <string.h>

enum {
    FBX_KEPT_VALUES = 3
};

typedef struct fbx_value {
    const char *text; /* in the file, with no NUL after it */
    size_t size;
    uint64_t number;
} fbx_value;

typedef struct fbx_record {
    fbx_value key, values[FBX_KEPT_VALUES];
} fbx_record;

/* Appends the records of a top-level section, as far as they are whole. False when out of memory.
 */
bool fbx_list_records(const file_data *file, const char *section, list *out);

static inline bool fbx_value_is(const fbx_value *value, const char *word) {
    return value->size == strlen(word) && memcmp(value->text, word, value->size) == 0;
}

#endif
