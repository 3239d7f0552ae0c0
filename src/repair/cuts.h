#ifndef OV2_REPAIR_CUTS_H
#define OV2_REPAIR_CUTS_H

#include "repair/aims.h"
#include "repair/attempt.h"

enum {
    MOST_TO_CUT = 256 /* corners at one point */
};

/* Both arrays are by corner of the point. `fans` has the first corner of each one's fan, and gets
 * the same once those whose aims clash have been cut as far as is safe. Returns the unit
 * vector along which alone they may then move, or zero if they are free. */
vec3 ov2_cut_fans(attempt *state, weld_point point, const aim *aims, uint32_t *fans);

#endif
