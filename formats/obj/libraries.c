/* Finds out from MTL files about the materials' textures and opacity. */
#include "formats/obj/contents.h"

#include "formats/images/table.h"
#include "formats/named_file.h"
#include "formats/obj/lines.h"
#include "support/ascii.h"
#include "support/number.h"
#include "support/path.h"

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
    const char *map; /* the colour's image, else the first, as a path from the model */
} material_notes;

typedef struct library_search {
    const model_request *request;
    const name_table *material_names;
    material_notes *notes;
    pool *scratch;
    name_table files_read;
    bool out_of_memory;
} library_search;

static bool is_map(const char *keyword) {
    static const char *const other_maps[] = {"bump", "decal", "disp", "norm", "refl"};
    for (size_t i = 0; i < sizeof other_maps / sizeof *other_maps; i++) {
        if (ascii_same(keyword, other_maps[i])) {
            return true;
        }
    }
    return ascii_same_start(keyword, "map_", 4);
}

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
static bool is_see_through(const material_notes *notes) {
    return notes->has_alpha_map ||
           (notes->has_dissolve ? notes->dissolves : notes->has_transparency);
}

/* Options come before the name. Each takes one word, and some take further numbers. */
static char *skip_map_options(char *text) {
    while (*text == '-') {
        text = obj_split_word(obj_split_word(text));
        double ignored;
        for (const char *end; (end = number_parse(text, &ignored)) && obj_is_blank(*end);) {
            text = obj_split_word(text);
        }
    }
    return text;
}

static void note_map(library_search *search, material_notes *notes, const char *library,
                     const char *keyword, char *rest) {
    if (!notes->map || ascii_same(keyword, "map_Kd")) {
        notes->map = path_beside(search->scratch, library, skip_map_options(rest));
        search->out_of_memory |= !notes->map;
    }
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
        } else if (is_map(keyword)) {
            raise_state(search, material, MATERIAL_MAYBE_TEXTURED);
        }
        if (material != OV2_NONE) {
            note_opacity(&search->notes[material], keyword, rest);
        }
        if (material != OV2_NONE && is_map(keyword)) {
            note_map(search, &search->notes[material], name, keyword, rest);
        }
    }
    if (!readable) {
        search->out_of_memory |= error.status == OV2_ERROR_MEMORY;
        raise_state(search, material, MATERIAL_MAYBE_TEXTURED);
    }
    obj_lines_close(&lines);
}

/* A file is read once, however often it is named. */
static bool find_library(library_search *search, const char *name) {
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

/* Blanks part names but also occur in them, so a name runs to its ".mtl". Returns the next one. */
static char *split_name(char *names) {
    for (char *dot = names; (dot = strchr(dot, '.')); dot++) {
        if (ascii_same_start(dot, ".mtl", 4) && obj_is_blank(dot[4])) {
            return obj_split_word(dot);
        }
    }
    return names + strlen(names);
}

static void read_named_libraries(library_search *search, char *names) {
    for (char *quote = names; (quote = strchr(quote, '"'));) {
        *quote = ' ';
    }
    path_use_slashes(names);
    for (char *name = obj_skip_blanks(names); *name;) {
        char *next_name = split_name(name);
        if (!find_library(search, name)) {
            for (char *word = name; *word;) {
                char *next_word = obj_split_word(word);
                find_library(search, word);
                word = next_word;
            }
        }
        name = next_name;
    }
}

static bool search_libraries(library_search *search, const name_table *libraries) {
    for (size_t i = 0; i < libraries->names.count; i++) {
        char *names = pool_copy_text(search->scratch, name_table_name(libraries, i));
        if (!names) {
            return false;
        }
        read_named_libraries(search, names);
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
    for (size_t i = 0; searched && i < count; i++) {
        materials[i].untextured = search.notes[i].state == MATERIAL_PLAIN;
        materials[i].see_through = is_see_through(&search.notes[i]);
        if (request->options.texture_sizes && search.notes[i].map) {
            image_table_measure(request->images,
                                image_table_add_named(request->images, "", search.notes[i].map),
                                materials[i].texture_size);
        }
    }
    name_table_free(&search.files_read);
    pool_free(search.scratch);
    return searched;
}
