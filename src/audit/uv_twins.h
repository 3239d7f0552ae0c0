/* The edges that outline a group's layout, and the triangles that they leave room to overlap. */
#ifndef OV2_AUDIT_UV_TWINS_H
#define OV2_AUDIT_UV_TWINS_H

#include "audit/uv_reading.h"

typedef struct uv_twins {
    key_list unmatched;  /* (any, number for read_uv_edge): edges for which no twin was found */
    size_t island_count; /* right if every triangle has area, and none overlaps */
} uv_twins;

/* Release found->unmatched whether or not this succeeds. */
bool ov2_match_twins(const audit *run, const uv_group *group, uv_twins *found);

/* uv_candidates.c. Lists, in order, triangles with area: among them are all that overlap another.
 */
bool ov2_list_candidates(const audit *run, const uv_group *group, const key_list *unmatched,
                         index_list *candidates);

#endif
