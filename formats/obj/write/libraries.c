/* Takes an OBJ's material libraries, and their images, to another folder. */
#include "formats/named_file.h"
#include "formats/obj/library_names.h"
#include "formats/obj/look.h"
#include "formats/obj/write/patch.h"
#include "support/path.h"

#include <stdlib.h>
#include <string.h>

typedef struct library_carrier {
    bundle *out;
    splicer *text;
    obj_walk walk;
    bool failed;
    read_error *error;
} library_carrier;

/* `name` is within the walk's statement. Sets *is_changed. */
static bool respell(library_carrier *work, const char *library, const char *name,
                    bool *is_changed) {
    size_t at = obj_walk_offset(&work->walk, name);
    detour way;
    if (!bundle_find_detour(work->out, library, name, name, &way)) {
        return read_fail_memory(work->error);
    }
    if (way.prefix) {
        out_text(splice(work->text, at, at + way.dropped), way.prefix);
    }
    *is_changed = way.prefix;
    return true;
}

static bool carry_images(library_carrier *work, const char *library) {
    obj_walk *walk = &work->walk;
    bool ok = obj_walk_open(walk, work->text, work->out->request->file.meter, work->error);
    while (ok && (ok = obj_walk_next(walk)) && walk->statement) {
        char *rest = obj_split_word(walk->statement);
        if (mtl_is_map(walk->statement)) {
            const char *name = mtl_map_name(rest);
            bool is_changed;
            path_use_slashes(rest + (name - rest));
            ok = bundle_carry_image(work->out, library, name, work->error) &&
                 respell(work, library, name, &is_changed);
        }
    }
    obj_lines_close(&walk->lines);
    return ok;
}

static bool add_respelled(library_carrier *work, const char *name) {
    output copy = {0};
    if (!splicer_write(work->text, &copy) || !pool_adopt(work->out->memory, copy.held.items)) {
        free(copy.held.items);
        return read_fail_memory(work->error);
    }
    return bundle_add_copy(work->out, name, copy.held.items, copy.held.count, work->error);
}

static bool carry_library(bundle *out, const named_file *found, const char *name,
                          read_error *error) {
    const uint8_t *bytes;
    size_t size;
    read_error cause;
    if (!source_view(&found->file, out->memory, &bytes, &size, &cause)) {
        return read_fail_from(error, &cause, "\"%s\": %s", name, cause.message);
    }
    splicer text;
    library_carrier work = {.out = out, .text = &text, .error = error};
    /* The reader passes over a library that is not text, so it is copied as it is. */
    bool ok = splicer_open(&text, bytes, size, error) ? carry_images(&work, name)
                                                      : error->status == OV2_ERROR_FORMAT;
    ok = ok && (text.splices.count > 0 ? add_respelled(&work, name)
                                       : bundle_add_copy(out, name, bytes, size, error));
    ok = ok && (!text.added.out_of_memory || read_fail_memory(error));
    splicer_close(&text);
    return ok;
}

static bool visit_library(void *context, const char *name) {
    library_carrier *work = context;
    named_file found;
    const char *found_by = named_file_seek(work->out->request, name, &found);
    bool is_changed = false;
    uint32_t number;
    if (work->failed) {
        return true;
    }
    if (!found_by || named_file_leaves_folder(found_by)) {
        work->failed = !respell(work, "", name, &is_changed);
    } else if (!name_table_find(&work->out->names, found_by, &number)) {
        work->failed = !carry_library(work->out, &found, found_by, work->error);
    }
    /* Otherwise each word of the name is tried too. */
    return found_by || is_changed || named_file_leaves_folder(name);
}

bool obj_patch_libraries(splicer *text, bundle *out, read_error *error) {
    library_carrier work = {.out = out, .text = text, .error = error};
    obj_walk *walk = &work.walk;
    bool ok = obj_walk_open(walk, text, out->request->file.meter, error);
    while (ok && (ok = obj_walk_next(walk)) && walk->statement) {
        char *rest = obj_split_word(walk->statement);
        if (!strcmp(walk->statement, "mtllib")) {
            obj_visit_library_names(rest, visit_library, &work);
            ok = !work.failed;
        }
    }
    obj_lines_close(&walk->lines);
    return ok;
}
