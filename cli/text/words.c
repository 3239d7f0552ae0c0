#include "cli/text/words.h"

#include "cli/escape.h"

enum {
    LONGEST_NAME = 64
};

void put_coloured(FILE *out, text_style style, const char *colour, const char *text) {
    if (style.colour) {
        fprintf(out, "\033[%sm%s\033[0m", colour, text);
    } else {
        fputs(text, out);
    }
}

/* Three digits, but never an exponent for a large number. */
void put_size(FILE *out, double size, const char *unit) {
    fprintf(out, size >= 100 && size < 1e15 ? "%.0f %s" : "%.3g %s", size, unit);
}

void put_area(FILE *out, double square_metres) {
    if (square_metres >= 0.01) {
        put_size(out, square_metres, "m²");
    } else if (square_metres >= 1e-4) {
        put_size(out, square_metres * 1e4, "cm²");
    } else {
        put_size(out, square_metres * 1e6, "mm²");
    }
}

void put_texels(FILE *out, double texels) {
    if (texels >= 1e9) {
        put_size(out, texels / 1e9, "billion texels");
    } else if (texels >= 1e6) {
        put_size(out, texels / 1e6, "million texels");
    } else {
        put_size(out, texels, "texels");
    }
}

void put_length(FILE *out, double metres) {
    put_size(out, metres >= 1 ? metres : metres * 1000, metres >= 1 ? "m" : "mm");
}

void put_quoted(FILE *out, const char *name) {
    fputc('"', out);
    put_for_terminal(out, name, LONGEST_NAME);
    fputc('"', out);
}

void put_name(FILE *out, const char *what, const char *name, uint32_t index) {
    fprintf(out, "%s ", what);
    if (name && *name) {
        put_quoted(out, name);
    } else {
        fprintf(out, "%u", (unsigned)index);
    }
}

void put_uv_set(FILE *out, const model *loaded, uint32_t set) {
    const char *name = uv_set_name(loaded, set);
    if (set > 0 || (name && loaded->uv_set_name_count > 1)) {
        fprintf(out, " in set %u", (unsigned)set);
        if (name && *name) {
            fputc(' ', out);
            put_quoted(out, name);
        }
    }
}
