/* The libraries that an OBJ names, and the images that they name. */
#include "formats/named_file.h"
#include "formats/obj/library_names.h"
#include "formats/obj/lines.h"
#include "formats/obj/look.h"
#include "formats/obj/obj.h"
#include "support/name_table.h"
#include "support/path.h"

#include <string.h>

typedef struct library_listing {
    const file_listing *listing;
    pool *scratch;
    name_table files_read;
    bool out_of_memory;
} library_listing;

static void list_images(library_listing *work, const source *library, const char *name) {
    obj_lines lines;
    read_error error = {0};
    char *keyword = NULL;
    bool opened = obj_lines_open(&lines, library, OBJ_WHOLE_FILE, 0, &error);
    while (opened && obj_lines_next(&lines, &keyword) && keyword) {
        char *rest = obj_split_word(keyword);
        if (mtl_is_map(keyword)) {
            listing_add_image(work->listing, name, mtl_map_name(rest));
        }
    }
    obj_lines_close(&lines);
    work->out_of_memory |= error.status == OV2_ERROR_MEMORY;
}

static bool list_library(void *context, const char *name) {
    library_listing *work = context;
    listing_add(work->listing, name);
    listing_add(work->listing, path_file_name(name));
    named_file found;
    const char *found_by = named_file_seek(work->listing->request, name, &found);
    uint32_t number;
    if (found_by && !name_table_find(&work->files_read, named_file_key(&found), &number)) {
        work->out_of_memory |=
            !name_table_add(&work->files_read, work->scratch, named_file_key(&found), &number);
        list_images(work, &found.file, found_by);
    }
    return found_by != NULL;
}

bool obj_list_files(const file_listing *listing, read_error *error) {
    library_listing work = {.listing = listing, .scratch = pool_create()};
    obj_lines lines;
    char *keyword = NULL;
    *error = (read_error){0};
    bool read = obj_lines_open(&lines, &listing->request->file, OBJ_WHOLE_FILE, 0, error);
    while (work.scratch && read && (read = obj_lines_next(&lines, &keyword)) && keyword) {
        if (*keyword == 'm') {
            char *rest = obj_split_word(keyword);
            if (strcmp(keyword, "mtllib") == 0) {
                obj_visit_library_names(rest, list_library, &work);
            }
        }
    }
    bool had_memory = work.scratch && !work.out_of_memory;
    obj_lines_close(&lines);
    name_table_free(&work.files_read);
    pool_free(work.scratch);
    return had_memory ? read || error->status == OV2_ERROR_FORMAT : read_fail_memory(error);
}
