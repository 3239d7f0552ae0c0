/* The step to which a mesh's positions were stored. Too large a one would hide faults, so these err
 * towards small. docs/formats.md has the rules. */
#ifndef MODEL_ROUNDING_H
#define MODEL_ROUNDING_H

#include "model/model.h"

/* For a format that states its step. The mesh's positions are packed doubles. */
void rounding_set(ov2_mesh *mesh, double step);

/* For positions that were stored as float32, and have no other step. */
void rounding_set_for_floats(ov2_mesh *mesh);

/* For a format of text, from the digits of all the model's positions. `parsed_as` is the type that
 * they passed through. */
void rounding_find_in_digits(ov2_model *loaded, ov2_number_type parsed_as);

#endif
