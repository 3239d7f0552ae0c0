/* How a material of an MTL file is drawn. */
#ifndef FORMATS_OBJ_LOOK_H
#define FORMATS_OBJ_LOOK_H

#include "formats/source.h"
#include "formats/texture_slots.h"
#include "support/list.h"

/* Zeroed, it is of a material with no statements. The owner frees the slots' items. */
typedef struct mtl_look {
    bool has_colour, is_flawed;
    double colour[3];
    uint64_t finish;
    list slots;      /* texture_slot */
    size_t measured; /* the slot of the colour, else the first */
} mtl_look;

bool mtl_is_map(const char *keyword);

/* The text after the options of a map statement. It writes to the text. */
const char *mtl_map_name(char *rest);

/* `library` is the MTL's path from the model. It writes to the text. False when out of memory. */
bool mtl_look_note(mtl_look *look, const model_request *request, const char *library,
                   const char *keyword, char *rest);

/* `dissolves` if the material is see-through whatever its maps say. False when out of memory. */
bool mtl_look_apply(mtl_look *look, bool dissolves, const model_request *request, pool *memory,
                    ov2_material *out);

#endif
