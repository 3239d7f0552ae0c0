#include "formats/obj/look.h"

#include "formats/images/table.h"
#include "formats/obj/lines.h"
#include "support/ascii.h"
#include "support/hash.h"
#include "support/number.h"

#include <math.h>

enum {
    MOST_SLOTS = 32
};

static bool is_any_of(const char *keyword, const char *const *keywords) {
    while (*keywords && !ascii_same(keyword, *keywords)) {
        keywords++;
    }
    return *keywords != NULL;
}

bool mtl_is_map(const char *keyword) {
    static const char *const other_maps[] = {"bump", "decal", "disp", "norm", "refl", NULL};
    return is_any_of(keyword, other_maps) || ascii_same_start(keyword, "map_", 4);
}

/* Numbers count by their values, and words in any case. */
static uint64_t hash_token(uint64_t hash, const char *word) {
    double number;
    const char *end = number_parse(word, &number);
    if (end && !*end) {
        return hash_number(hash, number);
    }
    for (; *word; word++) {
        hash = hash_word(hash, (uint8_t)ascii_lower(*word));
    }
    return hash;
}

static bool starts_with_number(const char *text) {
    double ignored;
    const char *end = number_parse(text, &ignored);
    return end && obj_is_blank(*end);
}

/* Options come before the name. Each takes one word, and some take further numbers. Those other
 * than -clamp, -s and -o go into the slot's purpose. */
static char *read_options(char *text, texture_slot *slot) {
    while (*text == '-') {
        const char *option = text;
        text = obj_split_word(text);
        bool scales = ascii_same(option, "-s"), moves = ascii_same(option, "-o");
        for (size_t i = 0; i == 0 || starts_with_number(text); i++) {
            const char *word = text;
            text = obj_split_word(text);
            double number;
            if (ascii_same(option, "-clamp")) {
                /* Some renderers stretch the edge, and some show the bare material. */
                slot->wrap_u = slot->wrap_v =
                    ascii_same(word, "off") ? OV2_WRAP_REPEAT : OV2_WRAP_UNKNOWN;
            } else if (!scales && !moves) {
                slot->purpose += hash_token(hash_word(hash_token(0, option), i), word);
            } else if (i < 2 && number_parse(word, &number) && isfinite(number)) {
                slot->transform.m[scales ? 4 * i : 3 * i + 2] = number;
            }
        }
    }
    return text;
}

const char *mtl_map_name(char *rest) {
    texture_slot ignored = {0};
    return read_options(rest, &ignored);
}

static bool note_map(mtl_look *look, const model_request *request, const char *library,
                     const char *keyword, char *rest) {
    static const char *const reliefs[] = {"bump", "map_bump", "disp", "map_disp",
                                          "norm", "map_Kn",   NULL};
    if (look->slots.count == MOST_SLOTS) {
        look->is_flawed = true;
        return true;
    }
    texture_slot *slot = list_push(&look->slots, sizeof *slot), *slots = look->slots.items;
    if (!slot) {
        return false;
    }
    *slot = (texture_slot){.role = OV2_TEXTURE_OTHER,
                           .transform = NO_UV_TRANSFORM,
                           .tangent_space = is_any_of(keyword, reliefs),
                           .is_relief = is_any_of(keyword, reliefs),
                           .is_opacity = ascii_same(keyword, "map_d")};
    slot->image = image_table_add_named(request->images, library, read_options(rest, slot));
    if (!ascii_same(keyword, "map_Kd")) {
        slot->purpose = hash_token(slot->purpose, keyword);
        return true;
    }
    /* Readers differ in which of two they take. */
    look->is_flawed |= slots[look->measured].role == OV2_TEXTURE_COLOUR;
    slots[look->measured].role = OV2_TEXTURE_OTHER;
    look->measured = look->slots.count - 1;
    slot->role = OV2_TEXTURE_COLOUR;
    return true;
}

/* Gives 0 unless there are one or three, and nothing else. One stands for all three. */
static size_t read_triple(const char *text, double values[3]) {
    size_t count = 0;
    while (count < 3 && *text && *text != '#') {
        if (!(text = number_parse(text, &values[count])) || !isfinite(values[count++])) {
            return 0;
        }
        text += strspn(text, " \t");
    }
    if (count == 1) {
        values[1] = values[2] = values[0];
    }
    return count == 2 || (*text && *text != '#') ? 0 : count;
}

/* Readers disagree about what the others are when they are not given. */
static bool has_default(const char *keyword, const char *rest) {
    double values[3], usual = ascii_same(keyword, "Ke") ? 0 : 1;
    return (ascii_same(keyword, "Ke") || ascii_same(keyword, "Tf") || ascii_same(keyword, "Ni")) &&
           read_triple(rest, values) && values[0] == usual && values[1] == usual &&
           values[2] == usual;
}

bool mtl_look_note(mtl_look *look, const model_request *request, const char *library,
                   const char *keyword, char *rest) {
    static const char *const not_finish[] = {"newmtl", "d", "Tr", "", NULL};
    if (mtl_is_map(keyword)) {
        return note_map(look, request, library, keyword, rest);
    }
    if (ascii_same(keyword, "Kd")) {
        look->is_flawed |= look->has_colour || !read_triple(rest, look->colour);
        look->has_colour = true;
    } else if (*keyword != '#' && !is_any_of(keyword, not_finish) && !has_default(keyword, rest)) {
        uint64_t hash = hash_token(0, keyword);
        while (*rest && *rest != '#') {
            const char *word = rest;
            rest = obj_split_word(rest);
            hash = hash_token(hash, word);
        }
        look->finish += hash;
    }
    return true;
}

bool mtl_look_apply(mtl_look *look, bool dissolves, const model_request *request, pool *memory,
                    ov2_material *out) {
    texture_slot *slots = look->slots.items;
    size_t count = look->slots.count;
    if (request->options.texture_sizes && count > 0) {
        image_table_measure(request->images, slots[look->measured].image, out->texture_size);
    }
    bool has_colour_map = count > 0 && slots[look->measured].role == OV2_TEXTURE_COLOUR;
    out->has_colour = (look->has_colour || has_colour_map) && !look->is_flawed;
    out->finish = look->finish;
    for (int i = 0; i < 3; i++) {
        out->colour[i] = look->has_colour && out->has_colour ? look->colour[i] : 1;
    }
    for (size_t i = 0; i < count; i++) {
        slots[i].is_opacity &= !dissolves;
    }
    return texture_slots_apply(memory, slots, count, out);
}
