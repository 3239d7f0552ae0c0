/* Checks a scene again with each of its other sets of materials. */
#ifndef OV2_AUDIT_MATERIAL_VARIANTS_H
#define OV2_AUDIT_MATERIAL_VARIANTS_H

#include "audit/audit.h"

/* The report holds what the meshes' own materials gave, and is not yet finished. It gains the
 * errors and warnings that only a variant shows, with their UV groups. */
bool ov2_audit_material_variants(audit *run);

#endif
