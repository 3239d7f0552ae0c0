/* Looks at the textures under an overlap. Where they are flat or a smooth gradient, no paint is
 * there to show in the wrong place. */
#ifndef OV2_AUDIT_UV_PALETTE_H
#define OV2_AUDIT_UV_PALETTE_H

#include "audit/uv_group.h"

enum {
    HELD_IMAGES = 4 /* as many as a material commonly has */
};

typedef struct held_image {
    uint32_t number;
    bool is_loaded;
    ov2_image image;
} held_image;

/* The images that were last asked for, so that findings and groups can share them. Zero it. */
typedef struct image_cache {
    held_image held[HELD_IMAGES];
    size_t asked;
} image_cache;

void ov2_release_images(const audit *run, image_cache *images);

/* Over several images, the greatest holds. */
typedef enum paint {
    PAINT_PLAIN,
    PAINT_UNKNOWN, /* no image is named, or one cannot be had */
    PAINT_DETAILED
} paint;

/* The items are keys of (layer, item), and two layers cover `area` texels. */
bool ov2_look_under(const audit *run, const uv_group *group, image_cache *images,
                    const key_list *items, double area, paint *found);

#endif
