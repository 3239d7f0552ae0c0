/* Looks at the textures under an overlap. Where they are flat or a smooth gradient, no paint is
 * there to show in the wrong place. */
#ifndef OV2_AUDIT_UV_PALETTE_H
#define OV2_AUDIT_UV_PALETTE_H

#include "audit/image_cache.h"
#include "audit/uv_group.h"

/* Over several images, the greatest holds. */
typedef enum paint {
    PAINT_PLAIN,
    PAINT_UNKNOWN, /* no image is named, or one cannot be had */
    PAINT_SPARSE,  /* plain but for a few edges, as between swatches */
    PAINT_DETAILED
} paint;

/* The items are keys of (layer, item), and two layers cover `area` texels. */
bool ov2_look_under(const audit *run, const uv_group *group, image_cache *images,
                    const key_list *items, double area, paint *found);

#endif
