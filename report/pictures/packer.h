/* What the parts of pack_for_viewer share. */
#ifndef REPORT_PICTURES_PACKER_H
#define REPORT_PICTURES_PACKER_H

#include "report/pictures/drawing.h"
#include "report/pictures/streams.h"
#include "report/writer.h"

typedef struct packer {
    const ov2_verdict *result;
    stream_writer streams;
    json_writer *json;
    drawing drawn;
    drawn_point origin; /* points of the world are given from here, so that floats hold them */
    bool has_origin;
} packer;

/* Each adds its keys, and returns false when out of memory. */
bool pack_scene(packer *state); /* sets the origin, unless it has one */
bool pack_layouts(packer *state);

#endif
