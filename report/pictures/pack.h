/* Packs a model and its report for the viewer: streams of numbers, a NUL, and then JSON that names
 * each stream by its offset. web/viewer/data.js has the keys. */
#ifndef REPORT_PICTURES_PACK_H
#define REPORT_PICTURES_PACK_H

#include "report/pictures/drawing.h"
#include "report/pictures/shelf.h"
#include "report/verdict.h"

/* Points are given from here. The first pack sets it, and those that share it line up. */
typedef struct pack_origin {
    drawn_point point;
    bool is_set;
} pack_origin;

/* Contested regions are there if the audit had keep_regions. False when out of memory. */
bool pack_for_viewer(output *out, const ov2_verdict *result, pack_origin *origin,
                     image_shelf *shelf);

/* The same, as an element of the page. */
bool put_pack_in_page(output *out, const ov2_verdict *result, pack_origin *origin,
                      image_shelf *shelf);

#endif
