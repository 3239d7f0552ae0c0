#include "report/text/advice.h"

static const char *advice_on_reason(ov2_reason reason) {
    switch (reason) {
    case OV2_REASON_TINY:
        return "Too small to see.";
    case OV2_REASON_TILED:
        return "An island spans several tiles: fine for a tiling texture, not for a bake.";
    case OV2_REASON_UNTEXTURED:
        return "The material has no texture: this matters once it gets one, or a bake.";
    case OV2_REASON_DOUBLE_SIDED:
        return "Double-sided, so the backs flicker: turn on back-face culling, or delete one.";
    case OV2_REASON_BURIED:
        return "Buried inside solids, where no camera goes.";
    case OV2_REASON_GENERATED:
        return "Add a lightmap UV set, or have the engine generate one on import.";
    case OV2_REASON_NONE:
        break;
    }
    return NULL;
}

static bool is_in_one_object(const ov2_finding *finding) {
    return finding->lists[0].instance == finding->lists[finding->list_count - 1].instance;
}

const char *advice_on(const ov2_finding *finding, ov2_profile profile) {
    static const char *const usual[] = {
        [OV2_FINDING_UV_OVERLAP] = "Paint on one shows on the other: move them apart, or repack.",
        [OV2_FINDING_UV_FOLD] = "Relax the island, or cut a seam and unwrap again.",
        [OV2_FINDING_UV_STACK] = "Usually deliberate. Move the copies by one tile before baking.",
        [OV2_FINDING_UV_DEGENERATE] = "Fine for a flat colour; a texture will streak.",
        [OV2_FINDING_UV_MISSING] = "Unwrap them, or check that the export includes UVs.",
        [OV2_FINDING_UV_PADDING] = "They bleed into each other: repack with more margin.",
        [OV2_FINDING_UV_RANGE] = "Fine for a tiling texture, not for a bake.",
        [OV2_FINDING_UV_FLIPPED] = "Usually deliberate. Text will read backwards.",
        [OV2_FINDING_ZFIGHT] = "This flickers: delete one surface, or move them apart.",
        [OV2_FINDING_BACK_TO_BACK] = "Harmless while back faces are culled."};
    static const char *const by_profile[][sizeof usual / sizeof *usual] = {
        [OV2_PROFILE_BAKE] =
            {[OV2_FINDING_UV_STACK] =
                 "The copies bake over each other: move all but one by a whole tile.",
             [OV2_FINDING_UV_DEGENERATE] = "Nothing is baked for these faces: unwrap them.",
             [OV2_FINDING_UV_RANGE] =
                 "Only one tile is baked at a time: keep each island inside one.",
             [OV2_FINDING_UV_FLIPPED] =
                 "Normal maps can bake inverted here: flip the islands, unless they are copies."},
        [OV2_PROFILE_LIGHTMAP] = {
            [OV2_FINDING_UV_OVERLAP] =
                "Light on one shows on the other: move them apart, or repack.",
            [OV2_FINDING_UV_STACK] =
                "The copies would share their light: give each a place of its own.",
            [OV2_FINDING_UV_DEGENERATE] = "These faces get no light of their own: unwrap them.",
            [OV2_FINDING_UV_RANGE] =
                "A lightmap does not repeat: pack everything into the 0-1 square."}};
    const char *advice = advice_on_reason(finding->reason);
    if (!advice && finding->kind == OV2_FINDING_ZFIGHT && is_in_one_object(finding)) {
        return "The mesh flickers against itself: delete the doubled faces, or trim them to meet.";
    }
    advice = advice ? advice : by_profile[profile][finding->kind];
    return advice ? advice : usual[finding->kind];
}

const char *excuse_for(const ov2_finding *note) {
    static const char *const usual[] = {
        [OV2_FINDING_UV_OVERLAP] = " on another island",
        [OV2_FINDING_UV_FOLD] = " folded over",
        [OV2_FINDING_UV_STACK] = " in matching islands, usually on purpose",
        [OV2_FINDING_UV_DEGENERATE] = " with no UV area, fine for a flat colour",
        [OV2_FINDING_UV_MISSING] = " with no UVs to check",
        [OV2_FINDING_UV_PADDING] = " near another island",
        [OV2_FINDING_UV_RANGE] = " out of the 0-1 square, fine for a tiling texture",
        [OV2_FINDING_UV_FLIPPED] = " mirrored, usually on purpose",
        [OV2_FINDING_ZFIGHT] = " in one plane",
        [OV2_FINDING_BACK_TO_BACK] = ", harmless while back faces are culled"};
    return note->reason == OV2_REASON_TINY     ? ", on too small an area to see"
           : note->reason == OV2_REASON_BURIED ? ", buried where no camera goes"
                                               : usual[note->kind];
}
