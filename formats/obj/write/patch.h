/* The parts of patching an OBJ file. */
#ifndef FORMATS_OBJ_WRITE_PATCH_H
#define FORMATS_OBJ_WRITE_PATCH_H

#include "formats/obj/lines.h"
#include "formats/patch/patcher.h"
#include "support/splicer.h"

/* The statements of a text that is being spliced. */
typedef struct obj_walk {
    obj_lines lines;
    source file;
    char *statement;   /* a copy, as obj_lines_next gives it; NULL after the last */
    size_t start, end; /* of its lines in the text, with the last one's ending */
} obj_walk;

/* Close its lines whether or not it succeeds. */
bool obj_walk_open(obj_walk *walk, const splicer *text, work_meter *meter, read_error *error);
bool obj_walk_next(obj_walk *walk);

/* Where a place in the statement is in the text. */
size_t obj_walk_offset(const obj_walk *walk, const char *place);

bool obj_patch_geometry(splicer *text, const ov2_model *model, const model_changes *changes,
                        work_meter *meter, read_error *error);

/* Has the libraries, and their images, follow the model to another folder. */
bool obj_patch_libraries(splicer *text, bundle *out, read_error *error);

#endif
