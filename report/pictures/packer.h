/* What the parts of pack_for_viewer share. */
#ifndef REPORT_PICTURES_PACKER_H
#define REPORT_PICTURES_PACKER_H

#include "report/pictures/drawing.h"
#include "report/pictures/shelf.h"
#include "report/pictures/streams.h"
#include "report/writer.h"

enum {
    MATERIAL_DRAWN = 1,
    MATERIAL_AT_FAULT = 2 /* it is in an error or a warning */
};

typedef struct packer {
    const ov2_verdict *result;
    stream_writer streams;
    json_writer *json;
    drawing drawn;
    drawn_point origin; /* points of the world are given from here, so that floats hold them */
    bool has_origin;
    uint8_t *material_uses; /* for each material, bits of those above */
    list wanted_images;
    image_shelf *shelf;
} packer;

/* All that give a bool give false when out of memory. */

/* The steps, in their order. */
bool pack_remarks(packer *state);
bool find_materials_at_fault(packer *state);
bool pack_scene(packer *state); /* sets the origin, unless it has one */
bool pack_layouts(packer *state);
bool pack_materials(packer *state);
bool pack_images(packer *state);

/* For the mesh that is in `drawn`, whose points it splits. `materials` has one for each face, or
 * is NULL. */
bool put_shading(packer *state, const uint32_t *materials);

/* The material's first with that role that samples the set, or any set for OV2_NONE; or NULL. */
const ov2_texture *find_texture(const ov2_scene *scene, uint32_t material, ov2_texture_role role,
                                uint32_t set);

/* The keys for a material's colour, and for a texture of it unless that is NULL. */
bool put_paint(packer *state, uint32_t material, const ov2_texture *texture);

bool want_image(packer *state, uint32_t image, uint32_t material);

/* How to accept a palette's errors, whose kinds are given as bits. */
bool put_sharing_advice(packer *state, const ov2_uv_group *group, uint32_t kinds);

#endif
