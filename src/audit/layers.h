/* Looks up the triangles of a patch that lie on one another. */
#ifndef OV2_AUDIT_LAYERS_H
#define OV2_AUDIT_LAYERS_H

#include "audit/judge.h"

enum {
    FEW_TRIANGLES = 12 /* are quicker to pair than to look up in the BVH */
};

/* Where a triangle is among the patch's; OV2_NONE if it is not. */
uint32_t ov2_place_in_patch(const patch *own, uint32_t triangle);

/* Whether two triangles overlap within their gap, however narrowly, and face as the patch's do. If
 * so, describes it. */
bool ov2_find_overlap(const judge *state, item_pair pair, contest *found);

/* Gets the triangles' places in the patch. False ends the search. */
typedef bool overlap_visitor(void *context, const contest *found, item_pair places);

/* Visits every overlap once. False if it did not get to the end, as in a heap, where it gives up
 * rather than take quadratic time. */
bool ov2_visit_overlaps(judge *state, overlap_visitor *visit, void *context);

/* Finds a point of a segment in a region's plane that two of the patch's triangles cover, with
 * their overlap. The segment may be one point. */
bool ov2_find_covered_twice(judge *state, const contest *near, ov2_vec2 from, ov2_vec2 to,
                            contest *found, vec3 *point);

#endif
