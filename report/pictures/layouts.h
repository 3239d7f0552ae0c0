/* Finds the faces and findings of each of a report's UV groups. */
#ifndef REPORT_PICTURES_LAYOUTS_H
#define REPORT_PICTURES_LAYOUTS_H

#include "report/pictures/drawing.h"
#include "report/verdict.h"

typedef struct layouts {
    const ov2_verdict *result;
    size_t group_count;
    list by_mesh, by_material; /* the same face_runs, in two orders */
    uint32_t *first_finding;   /* for each group, its worst, or OV2_NONE */
    uint32_t *next_finding;    /* for each finding, the next of its group */
} layouts;

/* This and the next two return false when out of memory. Free *out either way. */
bool find_layouts(const ov2_verdict *result, layouts *out);

/* In place of what was drawn before, with the faces in order. */
bool draw_layout(const layouts *all, size_t group, drawing *drawn);

/* Sets `triangles` to the numbers, as uint32_t, of those that the finding has in its layout. */
bool list_finding_triangles(const drawing *drawn, const ov2_finding *finding, list *triangles);

void free_layouts(layouts *all);

#endif
