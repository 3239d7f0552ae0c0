/* What the steps of the review of one UV group share. */
#ifndef OV2_AUDIT_UV_REVIEW_H
#define OV2_AUDIT_UV_REVIEW_H

#include "audit/fixed_point_sum.h"
#include "audit/islands.h"
#include "audit/uv_palette.h"
#include "audit/uv_scopes.h"

/* Bits by face. The first four hold for the set in hand, the others for any set. */
enum {
    FACE_CLOCKWISE = 1,
    FACE_FLAT = 2,
    FACE_COUNTER_CLOCKWISE = 4,
    FACE_REPORTED = 8, /* it is flat, and in a finding already */
    FACE_OVERLAPS = 16,
    FACE_DEGENERATE = 32
};

/* The faces of a group that have one winding. */
typedef struct wound_faces {
    size_t count;
    fixed_point_sum area;
    rect box;
    ov2_vec2 place; /* in the largest */
    double largest;
} wound_faces;

/* Clockwise, flat and counter-clockwise: the one at i has the bit 1 << i. */
typedef struct winding_totals {
    wound_faces wound[3];
} winding_totals;

/* What the reviews of all groups share. */
typedef struct uv_shared {
    uint8_t *marks; /* FACE bits, among the faces of all meshes */
    uint32_t *smallest_instances;
    image_cache images;
} uv_shared;

typedef struct uv_review {
    audit *run;
    uint8_t *marks;
    image_cache *images;
    uv_group group;
    winding_totals totals;
    key_list overlapping; /* (component, item), sorted; overlaps connect a component */
    uv_islands islands;   /* only counted, where nothing needs more */
    bool tiles;           /* most of the area is in islands that span tiles */
    ov2_uv_group facts;
    /* Sets of islands that lie on one another, between which padding means nothing. */
    uint32_t *island_sets;
    bool is_in_task; /* and so begins no stage of progress */
} uv_review;

/* Of a review's progress, the share of its first half. */
#define MEASURING_SHARE 0.75

/* A group of the set in hand. Its review sets the last two. */
typedef struct listed_group {
    ov2_uv_group facts;
    face_runs faces;
    uint32_t number; /* in the report */
    winding_totals totals;
} listed_group;

/* uv_rounds.c. Reviews the groups in their order. Each face is that share of the progress. */
bool ov2_review_groups(audit *run, listed_group *groups, size_t count, uv_shared *shared,
                       double share_of_a_face);

/* A review has two halves. The first writes nothing that another group's reads, so several can run
 * at once. Free the review whether or not it succeeds. */
bool ov2_measure_group(uv_review *review, const face_runs *faces, const uv_shared *shared);
/* Adds the group and its findings to the report, but for flat and flipped faces, which the first
 * half has marked and added up. */
bool ov2_report_group(uv_review *review);
void ov2_free_review(uv_review *review);

/* Both halves, for a mesh whose faces have been reviewed in several groups. It is added to the
 * report only if faces of different groups overlap. */
bool ov2_review_parts(audit *run, ov2_uv_group facts, const face_runs *faces, uv_shared *shared,
                      const uv_scopes *scopes);

/* uv_unmapped.c: reports the faces that have UVs, but not in a set that their material samples. */
bool ov2_check_sampled_sets(audit *run, const uint8_t *marks);

/* Adds a finding about some of the group's triangles, which it sorts, and their islands. */
bool ov2_add_uv_finding(const uv_review *review, ov2_finding finding, key_list *triangles);

bool ov2_total_windings(uv_review *review);   /* uv_windings.c: `totals`, marks, windings */
bool ov2_measure_usage(uv_review *review);    /* uv_usage.c: `tiles`, and the rest of `facts` */
bool ov2_explain_overlaps(uv_review *review); /* uv_findings.c; it joins `island_sets` */
bool ov2_explain_parts(const uv_review *review, const uv_scopes *scopes,
                       bool *is_any); /* uv_parts.c */
bool ov2_check_collapsed(const uv_review *review);
bool ov2_check_range(const uv_review *review);
bool ov2_check_padding(const uv_review *review);

static inline void set_box(ov2_finding *finding, rect box) {
    finding->low[0] = box.low.x + 0.0;
    finding->low[1] = box.low.y + 0.0;
    finding->high[0] = box.high.x + 0.0;
    finding->high[1] = box.high.y + 0.0;
}

static inline rect box_of_totals(const winding_totals *totals) {
    return rect_union(rect_union(totals->wound[0].box, totals->wound[1].box), totals->wound[2].box);
}

static inline double area_of_totals(const winding_totals *totals) {
    return total_of(totals->wound[0].area) + total_of(totals->wound[2].area);
}

#endif
