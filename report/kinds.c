/* What reports need to know of each outcome, profile and kind of finding. */
#include "report/verdict.h"

#include <string.h>

const char *outcome_name(ov2_outcome outcome) {
    switch (outcome) {
    case OV2_OUTCOME_PASSED:
        return "passed";
    case OV2_OUTCOME_FAILED:
        return "failed";
    case OV2_OUTCOME_SKIPPED:
        return "skipped";
    case OV2_OUTCOME_UNREADABLE:
        break;
    }
    return "unreadable";
}

const char *profile_name(int profile) {
    switch ((ov2_profile)profile) {
    case OV2_PROFILE_BAKE:
        return "bake";
    case OV2_PROFILE_LIGHTMAP:
        return "lightmap";
    case OV2_PROFILE_RENDER:
        return "render";
    case OV2_PROFILE_DEFAULT:
        break;
    }
    return "default";
}

typedef struct kind_traits {
    bool is_uv, is_sized_by_area;
} kind_traits;

/* A kind that is added here must also be counted in FINDING_KIND_COUNT. */
static kind_traits traits_of(ov2_finding_kind kind) {
    switch (kind) {
    case OV2_FINDING_UV_OVERLAP:
    case OV2_FINDING_UV_FOLD:
    case OV2_FINDING_UV_STACK:
        return (kind_traits){.is_uv = true, .is_sized_by_area = true};
    case OV2_FINDING_ZFIGHT:
    case OV2_FINDING_BACK_TO_BACK:
        return (kind_traits){.is_sized_by_area = true};
    case OV2_FINDING_TOO_THIN:
        return (kind_traits){0};
    case OV2_FINDING_UV_DEGENERATE:
    case OV2_FINDING_UV_MISSING:
    case OV2_FINDING_UV_PADDING:
    case OV2_FINDING_UV_RANGE:
    case OV2_FINDING_UV_FLIPPED:
        break;
    }
    return (kind_traits){.is_uv = true};
}

bool is_sized_by_area(ov2_finding_kind kind) {
    return traits_of(kind).is_sized_by_area;
}

bool is_uv_kind(ov2_finding_kind kind) {
    return traits_of(kind).is_uv;
}

bool is_contest(ov2_finding_kind kind) {
    return is_sized_by_area(kind) && !is_uv_kind(kind);
}

size_t find_part_to_mend(const ov2_finding *finding) {
    const uint8_t *sides = finding->sides;
    for (size_t i = 0; sides && i < finding->list_count; sides += finding->lists[i++].face_count) {
        if (memchr(sides, 1, finding->lists[i].face_count)) {
            return i;
        }
    }
    return 0;
}

bool is_excused(const ov2_finding *finding) {
    switch (finding->reason) {
    case OV2_REASON_SAME_LOOK:
    case OV2_REASON_UNDERSIDE:
    case OV2_REASON_SPECK:
    case OV2_REASON_PALETTE:
    case OV2_REASON_UNUSED:
        return finding->severity == OV2_SEVERITY_WARNING;
    case OV2_REASON_NONE:
    case OV2_REASON_TINY:
    case OV2_REASON_TILED:
    case OV2_REASON_UNTEXTURED:
    case OV2_REASON_DOUBLE_SIDED:
    case OV2_REASON_BURIED:
    case OV2_REASON_GENERATED:
    case OV2_REASON_BAKED:
        break;
    }
    return false;
}
