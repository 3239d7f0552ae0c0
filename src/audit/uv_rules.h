/* What a profile means for the UV check. */
#ifndef OV2_AUDIT_UV_RULES_H
#define OV2_AUDIT_UV_RULES_H

#include "audit/audit.h"

/* Whether the host takes the rules that came with evidence: groups that follow the textures, looser
 * stacks, and worse grades for what could not be checked. */
static inline bool has_evidence(const audit *run) {
    return run->options.evidence != 0 || run->options.profile == OV2_PROFILE_RENDER;
}

static inline ov2_severity by_profile(const audit *run, ov2_severity usual, ov2_severity bake,
                                      ov2_severity lightmap) {
    switch (run->options.profile) {
    case OV2_PROFILE_BAKE:
        return bake;
    case OV2_PROFILE_LIGHTMAP:
        return lightmap;
    case OV2_PROFILE_DEFAULT:
    case OV2_PROFILE_RENDER:
        break;
    }
    return usual;
}

/* The severity of a UV finding that has no reason for another. */
static inline ov2_severity usual_severity(const audit *run, ov2_finding_kind kind) {
    ov2_severity fault =
        run->options.profile == OV2_PROFILE_RENDER ? OV2_SEVERITY_WARNING : OV2_SEVERITY_ERROR;
    switch (kind) {
    case OV2_FINDING_UV_STACK:
    case OV2_FINDING_UV_MISSING:
        return by_profile(run, OV2_SEVERITY_NOTE, OV2_SEVERITY_ERROR, OV2_SEVERITY_ERROR);
    case OV2_FINDING_UV_PADDING:
        return by_profile(run, fault, OV2_SEVERITY_WARNING, OV2_SEVERITY_ERROR);
    case OV2_FINDING_UV_RANGE:
        return by_profile(run, OV2_SEVERITY_NOTE, OV2_SEVERITY_WARNING, OV2_SEVERITY_ERROR);
    case OV2_FINDING_UV_DEGENERATE:
        return by_profile(run, OV2_SEVERITY_NOTE, OV2_SEVERITY_WARNING, OV2_SEVERITY_WARNING);
    case OV2_FINDING_UV_FLIPPED:
        return by_profile(run, OV2_SEVERITY_NOTE, OV2_SEVERITY_WARNING, OV2_SEVERITY_NOTE);
    case OV2_FINDING_UV_OVERLAP:
    case OV2_FINDING_UV_FOLD:
        break;
    case OV2_FINDING_ZFIGHT:
    case OV2_FINDING_BACK_TO_BACK:
    case OV2_FINDING_TOO_THIN:
        assert(false && "a contest is graded by whether it is buried");
    }
    return fault;
}

static inline bool is_for_lightmap(const audit *run) {
    return run->options.profile == OV2_PROFILE_LIGHTMAP;
}

static inline bool is_for_baking(const audit *run) {
    return run->options.profile == OV2_PROFILE_BAKE || is_for_lightmap(run);
}

/* In texels; 0 if it is not checked. */
static inline double padding_wanted(const audit *run) {
    if (!is_wanted_kind(run, OV2_FINDING_UV_PADDING)) {
        return 0;
    }
    if (run->options.padding != OV2_AUTOMATIC) {
        return run->options.padding;
    }
    switch (run->options.profile) {
    case OV2_PROFILE_BAKE:
        return 4;
    case OV2_PROFILE_LIGHTMAP:
        return 2;
    case OV2_PROFILE_DEFAULT:
    case OV2_PROFILE_RENDER:
        break;
    }
    return 0;
}

/* Never OV2_SCOPE_DEFAULT. */
static inline ov2_scope scope_of(const audit *run, uint32_t set) {
    if (run->options.scope != OV2_SCOPE_DEFAULT) {
        return run->options.scope;
    }
    return set == 0 && !is_for_lightmap(run) ? OV2_SCOPE_MATERIAL : OV2_SCOPE_MESH;
}

#endif
