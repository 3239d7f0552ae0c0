/* Steps that several readers share. Each gives false or NULL when out of memory. */
#ifndef MODEL_BUILDING_H
#define MODEL_BUILDING_H

#include "model/model.h"
#include "support/list.h"
#include "support/pool.h"

/* Gives a list's items to the pool, and empties the list. */
bool building_hand_over(pool *memory, list *items);

/* The indices 0, 1, 2... */
const uint32_t *building_count_up(pool *memory, size_t count);

/* For a format with no scene: one instance of each mesh, with `unit` metres to its unit. */
bool building_place_each_mesh(double unit, ov2_model *out);

/* Copies the names into the model's pool, from memory that will not last. "" becomes NULL. */
bool building_copy_names(ov2_model *out);

#endif
