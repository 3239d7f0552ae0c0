/* Reuse and compression let a few bytes describe any amount of geometry. So what a model may ask
 * for grows with its size. docs/formats.md states the figures. */
#ifndef MODEL_ALLOWANCE_H
#define MODEL_ALLOWANCE_H

#include "model/model.h"

/* It ends a message, so that the command can add its cure. */
#define ALLOWANCE_EXCEEDED "too much geometry for the size of the file"

/* Fails with that, after the words given. */
bool allowance_fail(read_error *error, const char *lead);

/* An input size whose allowance nothing exhausts. */
#define ALLOWANCE_UNLIMITED (UINT64_C(1) << 40)

/* For reading or decoding. */
uint64_t allowance_of_bytes(uint64_t input_size);
uint64_t allowance_of_seconds(uint64_t input_size);

/* These fail if the audit would have to hold too many faces: for any check, and to place them for
 * the z-fight check. Call them once meshes are excluded. */
bool allowance_check_stored(const ov2_model *loaded, read_error *error);
bool allowance_check_placed(const ov2_model *loaded, read_error *error);

#endif
