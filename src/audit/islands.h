/* How the triangles of a UV group hang together, and which parts are copies of one another. */
#ifndef OV2_AUDIT_ISLANDS_H
#define OV2_AUDIT_ISLANDS_H

#include "audit/uv_group.h"

/* An island is triangles joined by edges that match in position and UV. A piece is as much of an
 * island as hangs together with one winding, so mirrored halves are two pieces. */
typedef struct uv_islands {
    uint32_t *island_of, *piece_of; /* by triangle */
    size_t island_count, piece_count;
    key_list rim; /* (piece, 3 * triangle + corner), sorted: the edges that outline each piece */
} uv_islands;

/* Pieces whose outlines coincide within half a texel have one shape. Islands made of the same
 * shapes are one family: copies of one another. Only islands that overlap something get either. */
typedef struct uv_stacks {
    uint32_t *shape_of;  /* by piece: the first piece of that shape */
    uint32_t *family_of; /* by island */
    size_t family_count;
} uv_stacks;

/* Free each result whether or not the call succeeds. */
bool ov2_find_islands(const audit *run, const uv_group *group, uv_islands *found);
void ov2_free_islands(const audit *run, uv_islands *found);

bool ov2_find_stacks(const audit *run, const uv_group *group, const uv_islands *islands,
                     const index_list *overlapping, uv_stacks *found);
void ov2_free_stacks(const audit *run, uv_stacks *found);

#endif
