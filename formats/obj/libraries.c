/* Finds out from MTL files about the materials' looks and opacity. */
#include "formats/obj/contents.h"

#include "formats/named_file.h"
#include "formats/obj/library_names.h"
#include "formats/obj/lines.h"
#include "formats/obj/look.h"
#include "support/ascii.h"
#include "support/number.h"

#include <stdlib.h>
#include <string.h>

/* Only ever raised, so that of two definitions the textured one wins. */
typedef enum material_state {
    MATERIAL_UNDEFINED,
    MATERIAL_PLAIN,
    MATERIAL_MAYBE_TEXTURED
} material_state;

typedef struct material_notes {
    material_state state;
    bool has_dissolve, dissolves, has_transparency, has_alpha_map;
    mtl_look look;
} material_notes;

typedef struct library_search {
    const model_request *request;
    const name_table *material_names;
    material_notes *notes;
    pool *scratch;
    name_table files_read;
    bool out_of_memory;
} library_search;

static void raise_state(library_search *search, uint32_t material, material_state state) {
    if (material != OV2_NONE && search->notes[material].state < state) {
        search->notes[material].state = state;
    }
}

static void note_opacity(material_notes *notes, const char *keyword, char *rest) {
    double value;
    if (ascii_same(keyword, "d")) {
        rest = ascii_same_start(rest, "-halo", 5) ? obj_split_word(rest) : rest;
        notes->has_dissolve = true;
        notes->dissolves |= number_parse(rest, &value) && value < 1;
    } else if (ascii_same(keyword, "Tr")) {
        notes->has_transparency |= number_parse(rest, &value) && value > 0;
    } else if (ascii_same(keyword, "map_d")) {
        notes->has_alpha_map = true;
    }
}

/* Exporters disagree about which way Tr runs, so d comes first. */
static bool dissolves(const material_notes *notes) {
    return notes->has_dissolve ? notes->dissolves : notes->has_transparency;
}

static void read_library(library_search *search, const source *file, const char *name) {
    obj_lines lines;
    read_error error;
    uint32_t material = OV2_NONE;
    char *keyword = NULL;
    bool readable = obj_lines_open(&lines, file, OBJ_WHOLE_FILE, 0, &error);
    while (readable && (readable = obj_lines_next(&lines, &keyword)) && keyword) {
        char *rest = obj_split_word(keyword);
        if (ascii_same(keyword, "newmtl")) {
            name_table_find(search->material_names, rest, &material);
            raise_state(search, material, MATERIAL_PLAIN);
        } else if (mtl_is_map(keyword)) {
            raise_state(search, material, MATERIAL_MAYBE_TEXTURED);
        }
        if (material != OV2_NONE) {
            material_notes *notes = &search->notes[material];
            note_opacity(notes, keyword, rest);
            search->out_of_memory |=
                !mtl_look_note(&notes->look, search->request, name, keyword, rest);
        }
    }
    if (!readable && material != OV2_NONE) {
        search->notes[material].look.is_flawed = true;
    }
    if (!readable) {
        search->out_of_memory |= error.status == OV2_ERROR_MEMORY;
        raise_state(search, material, MATERIAL_MAYBE_TEXTURED);
    }
    obj_lines_close(&lines);
}

/* A file is read once, however often it is named. */
static bool find_library(void *context, const char *name) {
    library_search *search = context;
    named_file found;
    const char *found_by = named_file_seek(search->request, name, &found);
    uint32_t number;
    if (found_by && !name_table_find(&search->files_read, named_file_key(&found), &number)) {
        search->out_of_memory |=
            !name_table_add(&search->files_read, search->scratch, named_file_key(&found), &number);
        read_library(search, &found.file, found_by);
    }
    return found_by != NULL;
}

static bool search_libraries(library_search *search, const name_table *libraries) {
    for (size_t i = 0; i < libraries->names.count; i++) {
        char *names = pool_copy_text(search->scratch, name_table_name(libraries, i));
        if (!names) {
            return false;
        }
        obj_visit_library_names(names, find_library, search);
    }
    return !search->out_of_memory;
}

bool obj_read_libraries(const model_request *request, const obj_contents *contents,
                        ov2_material *materials) {
    size_t count = contents->material_names.names.count;
    library_search search = {request, &contents->material_names, .scratch = pool_create()};
    if (search.scratch) {
        search.notes = pool_allocate(search.scratch, count, sizeof *search.notes);
    }
    bool searched = search.notes && search_libraries(&search, &contents->libraries);
    for (size_t i = 0; search.notes && i < count; i++) {
        material_notes *notes = &search.notes[i];
        materials[i].untextured = notes->state == MATERIAL_PLAIN;
        materials[i].see_through = notes->has_alpha_map || dissolves(notes);
        searched = searched && mtl_look_apply(&notes->look, dissolves(notes), request,
                                              contents->memory, &materials[i]);
        free(notes->look.slots.items);
    }
    name_table_free(&search.files_read);
    pool_free(search.scratch);
    return searched;
}
