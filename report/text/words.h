/* Sizes and names, as people read them. */
#ifndef REPORT_TEXT_WORDS_H
#define REPORT_TEXT_WORDS_H

#include "report/verdict.h"

typedef struct text_style {
    bool colour;
    bool every_finding;
    bool notes_fail;  /* so they are shown as errors are, not folded */
    bool brief;       /* just the verdict, and what was left out */
    bool has_totals;  /* which follow, with a hint for all the models */
    bool names_flags; /* hints are in the command's terms */
} text_style;

/* Where the lines under a finding start. */
#define INDENT "           "

void put_coloured(output *out, text_style style, const char *colour, const char *text);

void put_size(output *out, double size, const char *unit);
void put_texels(output *out, double texels);
void put_length(output *out, double metres);
void put_area(output *out, double square_metres);

void put_quoted(output *out, const char *name);

/* Such as `mesh "Wall"`, or `mesh 3` where it has no name. */
void put_name(output *out, const char *what, const char *name, uint32_t index);

/* Such as ` in set 1 "Lightmap"`; nothing for set 0, unless a name tells it from others. */
void put_uv_set(output *out, const ov2_model *loaded, uint32_t set);

#endif
