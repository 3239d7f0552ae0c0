/* The faces that stand on a region bound what is exposed of it, so every opening, however small,
 * lies just in front of where one meets the region: its foot. */
#ifndef OV2_AUDIT_FEET_H
#define OV2_AUDIT_FEET_H

#include "audit/rays.h"

/* Gets a segment that no standing face crosses. True ends the search. */
typedef bool foot_visitor(void *context, const region_side *from, ov2_vec2 start, ov2_vec2 end);

/* Visits the stretches in front of each foot that may be outside the solids. True if the visitor
 * ended it. */
bool ov2_visit_feet(const region_side *from, foot_visitor *visit, void *context);

#endif
