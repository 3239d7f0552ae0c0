/* What the parts of pack_for_viewer share. */
#ifndef CLI_PICTURES_PACKER_H
#define CLI_PICTURES_PACKER_H

#include "cli/pictures/drawing.h"
#include "cli/pictures/streams.h"
#include "cli/report.h"

typedef struct packer {
    const file_result *result;
    stream_writer streams;
    FILE *json;
    drawing drawn;
    drawn_point origin; /* points of the world are given from here, so that floats hold them */
} packer;

/* Each adds its keys, after a comma, and returns false when out of memory. */
bool pack_scene(packer *state); /* sets the origin */
bool pack_layouts(packer *state);

#endif
