/* The edges that outline a group's layout, and the triangles that they leave room to overlap. */
#ifndef OV2_AUDIT_UV_TWINS_H
#define OV2_AUDIT_UV_TWINS_H

#include "audit/uv_group.h"

typedef struct uv_twins {
    key_list unmatched;  /* (any, 4 * triangle + corner): edges for which no twin was found */
    size_t island_count; /* right if every triangle has area, and none overlaps */
} uv_twins;

/* From one of a triangle's corners to another, with the triangle on its left. */
typedef struct uv_edge {
    uint32_t triangle, from, to;
} uv_edge;

static inline uv_edge edge_in(const uv_group *group, uint64_t key) {
    uint32_t triangle = key_member(key) / 4, corner = key_member(key) % 4;
    assert(triangle < group->count && corner < 3 && group->windings[triangle] != 0);
    uint32_t next = (1u << corner) % 4; /* 1, 2, 0 */
    bool clockwise = group->windings[triangle] < 0;
    return (uv_edge){triangle, clockwise ? next : corner, clockwise ? corner : next};
}

/* Release found->unmatched whether or not this succeeds. */
bool ov2_match_twins(const audit *run, const uv_group *group, uv_twins *found);

/* uv_candidates.c. Lists, in order, triangles with area: among them are all that overlap another.
 * Sets their boxes. */
bool ov2_list_candidates(const audit *run, const uv_group *group, const key_list *unmatched,
                         index_list *candidates);

#endif
