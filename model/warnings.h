/* What a reader forgave or could only approximate. Every report tells of it. */
#ifndef MODEL_WARNINGS_H
#define MODEL_WARNINGS_H

#include "model/model.h"

typedef struct model_warning {
    const char *message;
    size_t more;        /* of its kind came after it, and were not kept */
    const char *format; /* the same for all of one kind */
    struct model_warning *next;
} model_warning;

/* Gives the place, then the flaw and what was done about it, as in
 *
 *     mesh "Arm": its skin has dual quaternions, and was posed as a linear one
 *
 * Call it once for each place. Warnings of one format, which must be a literal, are one kind: the
 * first few are kept and the rest counted. The text may quote any bytes of the file. False when out
 * of memory. */
bool model_warn(ov2_model *model, const char *format, ...) __attribute__((format(printf, 2, 3)));

bool model_warn_list(ov2_model *model, const char *format, va_list arguments);

/* A host's own words, which are a kind to themselves. */
bool model_warn_as_given(ov2_model *model, const char *message);

/* Adds a member's to those of a joined model, each after the member's name. */
bool model_adopt_warnings(ov2_model *joined, const ov2_model *member);

/* Those that were only counted too. */
size_t model_count_warnings(const ov2_model *model);

#endif
