/* Stretches of an outline as functions of x: the area under them, and where they cross. */
#ifndef OV2_MEASURES_CURVES_H
#define OV2_MEASURES_CURVES_H

#include "base/vector.h"

/* y = through.y + slope * d + bulge * sqrt(1 - (d / reach)^2), where d = x - through.x. That is a
 * line if the bulge is 0, and otherwise the top or the bottom of an ellipse. */
typedef struct curve {
    ov2_vec2 through;
    double slope, bulge, reach;
} curve;

double ov2_area_under(const curve *one, double from, double to);

enum {
    MOST_CURVE_CUTS = 10
};

/* Writes places between `from` and `to`, among which are all those where the curves cross. Returns
 * their number. */
int ov2_curve_cuts(const curve *a, const curve *b, double from, double to,
                   double cuts[MOST_CURVE_CUTS]);

#endif
