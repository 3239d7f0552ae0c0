/* What a profile means for the UV check. */
#ifndef OV2_AUDIT_UV_RULES_H
#define OV2_AUDIT_UV_RULES_H

#include "audit/audit.h"

/* The severity of a UV finding that has no reason for another. */
static inline ov2_severity usual_severity(const audit *run, ov2_finding_kind kind) {
    static const ov2_severity by_profile[][3] = {
        [OV2_FINDING_UV_OVERLAP] = {OV2_SEVERITY_ERROR, OV2_SEVERITY_ERROR, OV2_SEVERITY_ERROR},
        [OV2_FINDING_UV_FOLD] = {OV2_SEVERITY_ERROR, OV2_SEVERITY_ERROR, OV2_SEVERITY_ERROR},
        [OV2_FINDING_UV_STACK] = {OV2_SEVERITY_NOTE, OV2_SEVERITY_ERROR, OV2_SEVERITY_ERROR},
        [OV2_FINDING_UV_PADDING] = {OV2_SEVERITY_ERROR, OV2_SEVERITY_WARNING, OV2_SEVERITY_ERROR},
        [OV2_FINDING_UV_RANGE] = {OV2_SEVERITY_NOTE, OV2_SEVERITY_WARNING, OV2_SEVERITY_ERROR},
        [OV2_FINDING_UV_DEGENERATE] = {OV2_SEVERITY_NOTE, OV2_SEVERITY_WARNING,
                                       OV2_SEVERITY_WARNING},
        [OV2_FINDING_UV_FLIPPED] = {OV2_SEVERITY_NOTE, OV2_SEVERITY_WARNING, OV2_SEVERITY_NOTE},
        [OV2_FINDING_UV_MISSING] = {OV2_SEVERITY_NOTE, OV2_SEVERITY_ERROR, OV2_SEVERITY_ERROR}};
    return by_profile[kind][run->options.profile];
}

static inline bool is_for_lightmap(const audit *run) {
    return run->options.profile == OV2_PROFILE_LIGHTMAP;
}

/* In texels; 0 if it is not checked. */
static inline double padding_wanted(const audit *run) {
    static const double by_profile[] = {0, 4, 2};
    if (!is_wanted_kind(run, OV2_FINDING_UV_PADDING)) {
        return 0;
    }
    return run->options.padding == OV2_AUTOMATIC ? by_profile[run->options.profile]
                                                 : run->options.padding;
}

/* Never OV2_SCOPE_DEFAULT. */
static inline ov2_scope scope_of(const audit *run, uint32_t set) {
    if (run->options.scope != OV2_SCOPE_DEFAULT) {
        return run->options.scope;
    }
    return set == 0 && !is_for_lightmap(run) ? OV2_SCOPE_MATERIAL : OV2_SCOPE_MESH;
}

#endif
