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

/* The linear colour, filtered bilinearly. The image repeats. */
vec3 ov2_sample_image(const image_cache *cache, const ov2_image *image, ov2_vec2 uv);

void ov2_free_image_cache(image_cache *cache);

#endif
