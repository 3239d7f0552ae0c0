/* Short names for what the pictures show. They hold users' text, and are yet to be escaped. */
#ifndef REPORT_PICTURES_LABELS_H
#define REPORT_PICTURES_LABELS_H

#include "report/verdict.h"

typedef struct label {
    char text[512];
} label;

/* The node's name, else the mesh's, else the mesh's number. */
label part_label(const ov2_model *loaded, const ov2_face_list *part);

/* Its first few parts, such as "Wall, Poster" or "Rug and the ground". */
label parts_label(const ov2_model *loaded, const ov2_finding *finding);

/* Such as "Material Wood" or "Mesh Crate, set 1". */
label group_label(const ov2_model *loaded, const ov2_uv_group *group);

/* What the text report says of its size and place, and of what to do. */
label measures_label(const ov2_verdict *result, const ov2_finding *finding);
label advice_label(const ov2_verdict *result, const ov2_finding *finding);

/* Such as "12 cm2". */
label area_label(double square_metres);

/* What the text report says of the baseline or the rule that accepts it. */
label acceptance_label(const ov2_verdict *result, size_t finding);

/* Its severity, or "accepted". */
const char *grade_of(const ov2_verdict *result, size_t finding);

#endif
