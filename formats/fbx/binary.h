/* The binary encoding. */
#ifndef FORMATS_FBX_BINARY_H
#define FORMATS_FBX_BINARY_H

#include "formats/fbx/values.h"

bool fbx_is_binary(const file_data *file);

/* These two are for a file that is binary. The second gives 0 if its header is cut short. */
bool fbx_is_big_endian(const file_data *file);
uint32_t fbx_binary_version(const file_data *file);

bool fbx_parse_binary(fbx_document *doc);
fbx_value fbx_next_binary_value(fbx_cursor *cursor);
bool fbx_read_binary_array(fbx_document *doc, pool *memory, const fbx_record *record,
                           fbx_array *array);

#endif
