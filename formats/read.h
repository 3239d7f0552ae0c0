#ifndef FORMATS_READ_H
#define FORMATS_READ_H

#include "formats/source.h"

/* What ov2_model_read and ov2_model_read_memory do, with the members of a request that they lack.
 * Fill in the file's path, and its bytes and size if it is in memory. */
bool read_model(model_request request, const ov2_model_options *options, ov2_model **model,
                read_error *error);

#endif
