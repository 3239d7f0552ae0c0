#ifndef FORMATS_OBJ_SPLIT_H
#define FORMATS_OBJ_SPLIT_H

#include "formats/obj/lines.h"

enum {
    OBJ_PARTS_FOR_A_THREAD = 4 /* at most */
};

/* Cuts a file between statements into spans that cover it, for as many of the threads as can have
 * `least_size` bytes each. Returns how many. A file that cannot be read is one span. */
size_t obj_split(const source *file, uint64_t least_size, size_t threads, obj_span *spans);

#endif
