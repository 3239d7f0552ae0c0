/* The images that verdicts have needed, loaded through the host. Only for the calling thread. */
#ifndef OV2_AUDIT_IMAGE_CACHE_H
#define OV2_AUDIT_IMAGE_CACHE_H

#include "audit/audit.h"

typedef struct cached_image {
    uint32_t number;
    bool is_missing;
    double least_alpha; /* negative until it is known */
    ov2_image image;    /* with no pixels while it is not held */
} cached_image;

/* Zero it and set the first member. */
typedef struct image_cache {
    const audit *run;
    LIST(cached_image) entries;
    size_t bytes;       /* held */
    bool failed;        /* for want of memory */
    double linear[256]; /* of each sRGB level; filled by the first load */
} image_cache;

/* False if either cannot be had. They last until the next call on the cache. */
bool ov2_load_images(image_cache *cache, const uint32_t numbers[2], ov2_image images[2]);

/* From 0 to 1; 0 if the image cannot be had. */
double ov2_least_alpha(image_cache *cache, uint32_t number);

/* Filtered bilinearly: the linear colour, or in tangent space a direction from -1 to 1. */
vec3 ov2_sample_image(const image_cache *cache, const ov2_image *image, const ov2_texture *texture,
                      ov2_vec2 uv);

static inline bool is_known_at(const ov2_texture *texture, ov2_vec2 uv) {
    return is_finite_point(uv) &&
           (texture->wrap_u != OV2_WRAP_UNKNOWN || (uv.x >= 0 && uv.x <= 1)) &&
           (texture->wrap_v != OV2_WRAP_UNKNOWN || (uv.y >= 0 && uv.y <= 1));
}

/* The coordinate from 0 to 1 that shows the same. */
static inline double wrapped_by(ov2_wrap wrap, double coordinate) {
    return wrap == OV2_WRAP_REPEAT   ? coordinate - floor(coordinate)
           : wrap == OV2_WRAP_MIRROR ? 1 - fabs(coordinate - 2 * floor(coordinate / 2) - 1)
                                     : lesser(greater(coordinate, 0), 1);
}

void ov2_free_image_cache(image_cache *cache);

#endif
