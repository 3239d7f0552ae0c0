/* Which triangles overlap, among those that point the same way or those that are opposed. */
#ifndef OV2_AUDIT_OVERLAP_GRAPH_H
#define OV2_AUDIT_OVERLAP_GRAPH_H

#include "audit/overlap_search.h"

/* A component with too many overlaps to list. Which ones those are does not depend on the order of
 * the triangles. */
typedef struct heap {
    size_t first_triangle, triangle_count;
    size_t first_pair, pair_count; /* which connect it */
    bool is_flat;                  /* all of it is drawn together, and within one gap of a plane */
    bool has_contest;
} heap;

/* Zero it and set the first two members. */
typedef struct overlap_graph {
    const surface *placed;
    bool same_facing;
    key_list pairs;    /* all overlaps outside heaps, but for those that twins repeat */
    bool *lacks_twins; /* by triangle: some such pair of it was dropped */
    LIST(heap) heaps;
    index_list heap_triangles;
    key_list heap_pairs;
} overlap_graph;

/* From `pairs` as ov2_find_overlaps gave them. Counts the faces that contest. */
bool ov2_complete_graph(overlap_finder *finder, overlap_graph *graph, size_t *face_count);
void ov2_free_graph(const ov2_allocator *allocator, overlap_graph *graph);

static inline item_pair pair_from(uint64_t key) {
    return (item_pair){key_group(key), key_member(key)};
}

/* Such a pair is drawn from more sides than any other, so it cannot be left for another. */
static inline bool are_double_sided(const surface *placed, item_pair pair) {
    return is_double_sided(placed, &placed->triangles[pair.a]) &&
           is_double_sided(placed, &placed->triangles[pair.b]);
}

#endif
