/* Whether a camera outside the solids can see a patch, or some part of one. */
#ifndef OV2_AUDIT_BURIAL_H
#define OV2_AUDIT_BURIAL_H

#include "audit/judge.h"

/* Where two triangles overlap, and how unlike they look there. */
typedef struct overlap {
    item_pair pair;
    float share;      /* of its area that differs */
    float stark;      /* the share that differs by more than a texture's grain */
    float unlikeness; /* from 0 to 1, on average */
} overlap;

typedef LIST(overlap) overlap_list;

/* What to look at: the whole patch in hand, or some overlaps in it. */
typedef struct patch_part {
    const overlap_list *overlaps; /* NULL for the whole */
    bool all_sides;               /* are taken to be drawn */
    bool not_undersides;          /* which can be seen only from below the scene */
} patch_part;

/* A place that can be seen, and the normal on the side from which it is. */
typedef struct exposure {
    vec3 place, normal;
    double distance; /* between the surfaces */
    bool is_underside;
} exposure;

typedef enum burial {
    EXPOSED,
    BURIED,
    BURIED_WHERE_TRIED /* the search was too long to finish */
} burial;

/* Whether both triangles are drawn on the larger one's front (1) or back (-1). */
bool ov2_is_drawn_from(const surface *placed, const contest *found, double side);

/* After a cancel the answer means nothing. */
burial ov2_find_exposure(judge *state, patch_part part, exposure *seen);

/* Square metres of a part, with each spot counted at most once. */
typedef struct visible_area {
    double all;      /* that differs and is drawn, buried or not */
    double stark;    /* of that, what differs by more than a texture's grain */
    double at_most;  /* that differs and can be seen, allowing for chance */
    double weighted; /* that can be seen, times how unlike it looks */
} visible_area;

/* From so many samples. The part must be known to be exposed. */
visible_area ov2_measure_exposure(judge *state, patch_part part, size_t samples);

#endif
