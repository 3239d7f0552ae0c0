/* Draws a UV layout of any size in a bounded amount of SVG, by sampling it at each pixel. */
#ifndef REPORT_PICTURES_UV_RASTER_H
#define REPORT_PICTURES_UV_RASTER_H

#include "report/pictures/drawing.h"
#include "report/svg.h"

/* How bad the worst overlap that a triangle takes part in is. */
typedef enum overlap_tier {
    TIER_CLEAN,
    TIER_NOTE, /* or accepted */
    TIER_WARNING,
    TIER_ERROR,
    TIER_COUNT
} overlap_tier;

extern const char *const tier_classes[TIER_COUNT];

/* The drawing's points are in pixels, and each triangle has a tier. A pixel gets the highest tier
 * that two triangles reach there. False when out of memory. */
bool put_uv_raster(output *out, svg_frame frame, const drawing *drawn, const uint8_t *tiers);

#endif
