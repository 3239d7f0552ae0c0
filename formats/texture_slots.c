#include "formats/texture_slots.h"

#include "support/hash.h"

#include <stdlib.h>

/* The colour comes first. */
static int compare_slots(const void *left, const void *right) {
    const texture_slot *a = left, *b = right;
    if (a->role != b->role) {
        return a->role < b->role ? -1 : 1;
    }
    return a->purpose != b->purpose ? (a->purpose > b->purpose) - (a->purpose < b->purpose)
                                    : (a->image > b->image) - (a->image < b->image);
}

static bool is_same_transform(const ov2_uv_transform *a, const ov2_uv_transform *b) {
    bool same = true;
    for (int i = 0; i < 6; i++) {
        same &= a->m[i] == b->m[i];
    }
    return same;
}

/* Exporters often give the colour's image as the ambient colour or the opacity too. Where the
 * colours are alike, so are those. */
static bool repeats(const texture_slot *slot, const texture_slot *colour) {
    return colour && slot != colour && !slot->is_relief && slot->image == colour->image &&
           slot->uv_set == colour->uv_set && slot->wrap_u == colour->wrap_u &&
           slot->wrap_v == colour->wrap_v &&
           is_same_transform(&slot->transform, &colour->transform);
}

/* Some renderers multiply a texture by the colour, and some put it in the colour's place. So the
 * colours must agree, but a dark one must not hide what the textures show. */
static void move_colour_to_finish(ov2_material *out) {
    for (int i = 0; i < 3; i++) {
        out->finish += out->colour[i] == 1 ? 0 : hash_number(hash_word(0, i), out->colour[i]);
        out->colour[i] = 1;
    }
}

bool texture_slots_apply(pool *memory, texture_slot *slots, size_t count, ov2_material *out) {
    if (count == 0) {
        return true;
    }
    ov2_texture *textures = pool_allocate(memory, count, sizeof *textures);
    ov2_uv_transform *transforms = pool_allocate(memory, count, sizeof *transforms);
    if (!textures || !transforms) {
        return false;
    }
    qsort(slots, count, sizeof *slots, compare_slots);
    const texture_slot *colour = slots->role == OV2_TEXTURE_COLOUR ? slots : NULL;
    bool has_own_mask = false;
    out->textures = textures;
    for (const texture_slot *slot = slots; slot < slots + count; slot++) {
        if (repeats(slot, colour)) {
            out->finish += hash_text(slot->purpose, "as the colour");
            out->opaque_alpha = slot->is_opacity ? 1 : out->opaque_alpha;
            continue;
        }
        has_own_mask |= slot->is_opacity;
        out->finish += slot->purpose;
        bool moves = !is_same_transform(&slot->transform, &NO_UV_TRANSFORM);
        transforms[out->texture_count] = slot->transform;
        textures[out->texture_count] = (ov2_texture){sizeof *textures,
                                                     slot->role,
                                                     slot->image,
                                                     slot->uv_set,
                                                     moves ? &transforms[out->texture_count] : NULL,
                                                     slot->wrap_u,
                                                     slot->wrap_v,
                                                     slot->tangent_space};
        out->texture_count++;
    }
    out->opaque_alpha = has_own_mask ? 0 : out->opaque_alpha;
    if (colour) {
        move_colour_to_finish(out);
    }
    return true;
}
