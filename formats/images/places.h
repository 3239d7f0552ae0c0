/* Where an image may be. The name that a model gives it is often one from the artist's machine, or
 * one that only an engine's search path makes sense of. */
#ifndef FORMATS_IMAGES_PLACES_H
#define FORMATS_IMAGES_PLACES_H

#include <stdbool.h>

/* Gets a name as named_file_find takes it. True ends the search. */
typedef bool (*place_visitor)(void *context, const char *name);

/* The likeliest come first. `library` is the file that gives the name, by its path from the model,
 * or "" for the model itself. True if the visitor ended the search. */
bool image_visit_places(const char *library, const char *name, place_visitor visit, void *context);

#endif
