#include "report/text/words.h"

#include "support/escape.h"

enum {
    LONGEST_NAME = 64
};

void put_coloured(output *out, text_style style, const char *colour, const char *text) {
    if (style.colour) {
        out_format(out, "\033[%sm%s\033[0m", colour, text);
    } else {
        out_text(out, text);
    }
}

/* Three digits, but never an exponent for a large number. */
void put_size(output *out, double size, const char *unit) {
    out_format(out, size >= 100 && size < 1e15 ? "%.0f %s" : "%.3g %s", size, unit);
}

void put_area(output *out, double square_metres) {
    if (square_metres >= 0.01) {
        put_size(out, square_metres, "m²");
    } else if (square_metres >= 1e-4) {
        put_size(out, square_metres * 1e4, "cm²");
    } else {
        put_size(out, square_metres * 1e6, "mm²");
    }
}

void put_texels(output *out, double texels) {
    if (texels >= 1e9) {
        put_size(out, texels / 1e9, "billion texels");
    } else if (texels >= 1e6) {
        put_size(out, texels / 1e6, "million texels");
    } else {
        put_size(out, texels, "texels");
    }
}

void put_length(output *out, double metres) {
    put_size(out, metres >= 1 ? metres : metres * 1000, metres >= 1 ? "m" : "mm");
}

void put_quoted(output *out, const char *name) {
    out_char(out, '"');
    put_for_terminal(out, name, LONGEST_NAME);
    out_char(out, '"');
}

void put_name(output *out, const char *what, const char *name, uint32_t index) {
    out_format(out, "%s ", what);
    if (name && *name) {
        put_quoted(out, name);
    } else {
        out_format(out, "%u", (unsigned)index);
    }
}

void put_uv_set(output *out, const ov2_model *loaded, uint32_t set) {
    const char *name = uv_set_name(loaded, set);
    if (set > 0 || (name && loaded->names.uv_set_count > 1)) {
        out_format(out, " in set %u", (unsigned)set);
        if (name && *name) {
            out_char(out, ' ');
            put_quoted(out, name);
        }
    }
}
