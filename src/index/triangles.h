#ifndef OV2_INDEX_TRIANGLES_H
#define OV2_INDEX_TRIANGLES_H

#include "index/search.h"

/* Triangles as items that meet when their interiors do. Triangle i is corners 3i to 3i + 2, finite
 * and with area; its box is flat_box of them. */
search_items ov2_triangle_items(const ov2_vec2 *corners, const aabb *boxes);

#endif
