/* Reads a large file on the host's threads. If it is cached, the time goes on clearing fresh pages
 * and copying to them. */
#ifndef FORMATS_SHARED_READ_H
#define FORMATS_SHARED_READ_H

#include "formats/source.h"

/* Gives what source_view gives. */
bool shared_read_view(const source *file, const ov2_model_options *options, pool *memory,
                      const uint8_t **bytes, size_t *size, read_error *error);

#endif
