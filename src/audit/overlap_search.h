/* Searches the placed triangles for pairs, among those whose normals are near each axis in turn. */
#ifndef OV2_AUDIT_OVERLAP_SEARCH_H
#define OV2_AUDIT_OVERLAP_SEARCH_H

#include "audit/surface.h"

/* Scratch space. */
typedef struct overlap_finder {
    const audit *run;
    const surface *placed;
    uint32_t *items;
    uint32_t *marks; /* by triangle */
    key_list found;
} overlap_finder;

/* Free it whether or not this succeeds. */
bool ov2_start_overlap_finder(const audit *run, const surface *placed, overlap_finder *finder);
void ov2_free_overlap_finder(overlap_finder *finder);

/* Adds the keys of overlapping triangles that point the same way, and of those that are opposed. A
 * heap may lack some, and then has a key of (triangle, triangle). */
bool ov2_find_overlaps(overlap_finder *finder, key_list *alike, key_list *opposed);

typedef struct triangle_set {
    const uint32_t *triangles;
    size_t count;
    bool same_facing; /* of the pairs that are wanted */
} triangle_set;

/* Replaces `pairs` with the sorted keys of all overlaps, or with none if there are too many. */
bool ov2_list_every_overlap(overlap_finder *finder, triangle_set among, size_t most,
                            key_list *pairs);

/* Sets the flag, by triangle, of each that contests another of the set. */
bool ov2_flag_contests(overlap_finder *finder, triangle_set among, bool *contests);

#endif
