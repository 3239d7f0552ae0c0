#ifndef REPORT_URI_H
#define REPORT_URI_H

#include "support/output.h"

/* A path as a URI: relative if it is under the working directory, or was given so. False when out
 * of memory. */
bool put_uri(output *out, const char *path);

#endif
