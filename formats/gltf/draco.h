/* KHR_draco_mesh_compression. */
#ifndef FORMATS_GLTF_DRACO_H
#define FORMATS_GLTF_DRACO_H

#include "formats/gltf/document.h"
#include "formats/gltf/draco_decoder.h"
#include "formats/worker/worker.h"

/* Decodes every primitive that has no plain data to fall back on. */
bool gltf_draco_decode_all(gltf_document *document);

/* NULL unless the primitive was decoded. */
const draco_stream *gltf_draco_stream(const gltf_document *document, size_t mesh, size_t primitive);

/* NULL unless there is a stream, and it holds the attribute. */
const draco_values *gltf_draco_attribute(const draco_stream *stream, const char *name);

/* Only in a build with Draco. */
extern const decoder draco_decoder;

#endif
