/* What the URI of a buffer or an image holds or names. */
#ifndef FORMATS_GLTF_URI_H
#define FORMATS_GLTF_URI_H

#include "formats/gltf/document.h"

/* Copies it without what the specification says to drop: blanks at the ends, and tabs and line ends
 * anywhere. */
void gltf_uri_tidy(const char *written, char *copy);

/* In place, into a name for image_visit_places. False if it can be no file's. */
bool gltf_uri_to_name(char *uri);

bool gltf_load_uri(gltf_document *document, const field *uri, gltf_bytes *out);

/* The image's number, even after a failure. */
uint32_t gltf_add_image_uri(gltf_document *document, const field *uri);

#endif
