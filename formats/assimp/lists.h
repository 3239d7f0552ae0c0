/* A DAE's lists of numbers, some of which Assimp misreads in silence. */
#ifndef FORMATS_ASSIMP_LISTS_H
#define FORMATS_ASSIMP_LISTS_H

#include "support/read_error.h"

/* Fails on an index that is negative, too large or no number. In place, drops the blanks that start
 * a list, and a skin's weights on joint -1. */
bool assimp_prepare_lists(char *text, read_error *error);

#endif
