/* How unlike two triangles are drawn, where they lie on one another. */
#ifndef OV2_AUDIT_LOOKS_H
#define OV2_AUDIT_LOOKS_H

#include "audit/burial.h"

/* Lists the overlaps of the patch in hand that are not known to look alike. False if they cannot
 * all be had, and the whole patch must be taken to differ. */
bool ov2_list_unlike(judge *state, overlap_list *unlike);

#endif
