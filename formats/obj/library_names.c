#include "formats/obj/library_names.h"

#include "formats/obj/lines.h"
#include "support/ascii.h"
#include "support/path.h"

#include <string.h>

/* Blanks part names but also occur in them, so a name runs to its ".mtl". Returns the next one. */
static char *split_name(char *names) {
    for (char *dot = names; (dot = strchr(dot, '.')); dot++) {
        if (ascii_same_start(dot, ".mtl", 4) && obj_is_blank(dot[4])) {
            return obj_split_word(dot);
        }
    }
    return names + strlen(names);
}

void obj_visit_library_names(char *names, bool (*visit)(void *context, const char *name),
                             void *context) {
    for (char *quote = names; (quote = strchr(quote, '"'));) {
        *quote = ' ';
    }
    path_use_slashes(names);
    for (char *name = obj_skip_blanks(names); *name;) {
        char *next_name = split_name(name);
        if (!visit(context, name)) {
            for (char *word = name; *word;) {
                char *next_word = obj_split_word(word);
                visit(context, word);
                word = next_word;
            }
        }
        name = next_name;
    }
}
