/* Boxes on the stage. */
#ifndef TESTS_AUDIT_SOLIDS_H
#define TESTS_AUDIT_SOLIDS_H

#include "tests/audit/stage.h"

enum {
    INSIDE_OUT = 1,
    NO_LID = 2
};

/* A transform that stands the stage up, as the audit takes y to be up. */
#define Z_TO_Y ((const double[12]){1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0})

/* Between two corners, facing outwards. Up is z. */
static inline void add_box(double x0, double y0, double z0, double x1, double y1, double z1,
                           int flags) {
    const double ends[3][2] = {{x0, x1}, {y0, y1}, {z0, z1}};
    for (int face = 0; face < (flags & NO_LID ? 5 : 6); face++) {
        int axis = face / 2, high = face % 2;
        corner corners[4];
        for (int i = 0; i < 4; i++) {
            int step = high != (flags & INSIDE_OUT) ? i : 3 - i;
            double at[3];
            at[axis] = ends[axis][high];
            at[(axis + 1) % 3] = ends[(axis + 1) % 3][step == 1 || step == 2];
            at[(axis + 2) % 3] = ends[(axis + 2) % 3][step >= 2];
            corners[i] = (corner){at[0], at[1], at[2], 0, 0};
        }
        add_face(corners, 4);
    }
}

/* Two floors in one plane, 2 by 2 about the origin. */
static inline void stage_doubled_floor(void) {
    clear_stage(OV2_CHECK_ZFIGHT);
    add_quad(-1, -1, 2, 2, 0);
    add_quad(-1, -1, 2, 2, 0);
}

#endif
