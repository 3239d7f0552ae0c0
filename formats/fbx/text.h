/* The text encoding, which Autodesk calls ASCII. */
#ifndef FORMATS_FBX_TEXT_H
#define FORMATS_FBX_TEXT_H

#include "formats/fbx/values.h"

bool fbx_parse_text(fbx_document *doc);
fbx_value fbx_next_text_value(fbx_cursor *cursor);
bool fbx_read_text_array(fbx_document *doc, pool *memory, const fbx_record *record,
                         fbx_array *array);

#define FBX_QUOTE "&quot;" /* the one escape that a text file has */

/* In place. */
void fbx_decode_quotes(char *text);

#endif
