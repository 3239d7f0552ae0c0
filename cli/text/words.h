/* Sizes and names, as people read them. */
#ifndef CLI_TEXT_WORDS_H
#define CLI_TEXT_WORDS_H

#include "cli/report.h"

/* Where the lines under a finding start. */
#define INDENT "           "

void put_coloured(FILE *out, text_style style, const char *colour, const char *text);

void put_size(FILE *out, double size, const char *unit);
void put_texels(FILE *out, double texels);
void put_length(FILE *out, double metres);
void put_area(FILE *out, double square_metres);

void put_quoted(FILE *out, const char *name);

/* Such as `mesh "Wall"`, or `mesh 3` where it has no name. */
void put_name(FILE *out, const char *what, const char *name, uint32_t index);

/* Such as ` in set 1 "Lightmap"`; nothing for set 0, unless a name tells it from others. */
void put_uv_set(FILE *out, const model *loaded, uint32_t set);

#endif
