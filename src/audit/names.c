/* The words that reports use. */
#include "overlap2d/audit.h"

const char *ov2_finding_kind_name(ov2_finding_kind kind) {
    switch (kind) {
    case OV2_FINDING_UV_OVERLAP:
        return "uv-overlap";
    case OV2_FINDING_UV_FOLD:
        return "uv-fold";
    case OV2_FINDING_UV_STACK:
        return "uv-stack";
    case OV2_FINDING_UV_DEGENERATE:
        return "uv-degenerate";
    case OV2_FINDING_UV_MISSING:
        return "uv-missing";
    case OV2_FINDING_ZFIGHT:
        return "zfight";
    case OV2_FINDING_BACK_TO_BACK:
        return "back-to-back";
    case OV2_FINDING_UV_PADDING:
        return "uv-padding";
    case OV2_FINDING_UV_RANGE:
        return "uv-range";
    case OV2_FINDING_UV_FLIPPED:
        return "uv-flipped";
    case OV2_FINDING_TOO_THIN:
        return "too-thin";
    }
    return "unknown";
}

const char *ov2_severity_name(ov2_severity severity) {
    switch (severity) {
    case OV2_SEVERITY_NOTE:
        return "note";
    case OV2_SEVERITY_WARNING:
        return "warning";
    case OV2_SEVERITY_ERROR:
        return "error";
    }
    return "unknown";
}

const char *ov2_reason_name(ov2_reason reason) {
    switch (reason) {
    case OV2_REASON_NONE:
        return "none";
    case OV2_REASON_TINY:
        return "tiny";
    case OV2_REASON_TILED:
        return "tiled";
    case OV2_REASON_UNTEXTURED:
        return "untextured";
    case OV2_REASON_DOUBLE_SIDED:
        return "double-sided";
    case OV2_REASON_BURIED:
        return "buried";
    case OV2_REASON_GENERATED:
        return "generated";
    case OV2_REASON_SAME_LOOK:
        return "same-look";
    case OV2_REASON_UNDERSIDE:
        return "underside";
    case OV2_REASON_SPECK:
        return "speck";
    case OV2_REASON_PALETTE:
        return "palette";
    case OV2_REASON_UNUSED:
        return "unused";
    case OV2_REASON_BAKED:
        return "baked";
    }
    return "unknown";
}

const char *ov2_contest_cause_name(ov2_contest_cause cause) {
    switch (cause) {
    case OV2_CONTEST_NONE:
        return "none";
    case OV2_CONTEST_COPLANAR_PARTS:
        return "coplanar-parts";
    case OV2_CONTEST_DECAL:
        return "decal";
    case OV2_CONTEST_DUPLICATE_FACES:
        return "duplicate-faces";
    case OV2_CONTEST_DUPLICATE_OBJECT:
        return "duplicate-object";
    case OV2_CONTEST_INNER_FACES:
        return "inner-faces";
    case OV2_CONTEST_DOUBLED_BACKS:
        return "doubled-backs";
    case OV2_CONTEST_FOLDED:
        return "folded";
    case OV2_CONTEST_GROUND:
        return "ground";
    }
    return "unknown";
}
