#include "audit/advice.h"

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
    case OV2_REASON_SAME_LOOK:
        return "Both surfaces are drawn alike, so nothing shows until one of them changes.";
    case OV2_REASON_UNDERSIDE:
        return "Seen only from below the model: harmless while it stands on the ground.";
    case OV2_REASON_SPECK:
        return "A speck, which shows only from very near.";
    case OV2_REASON_PALETTE:
        return "On a palette or a flat colour, where overlap is usual. Unwrap it before a bake.";
    case OV2_REASON_UNUSED:
        return "No texture samples this set: it matters once one does, or a lightmap.";
    case OV2_REASON_BAKED:
        return "Occlusion or light is baked through this set: give each face a place of its own.";
    case OV2_REASON_NONE:
        break;
    }
    return NULL;
}

static bool is_in_one_object(const ov2_finding *finding) {
    return finding->lists[0].instance == finding->lists[finding->list_count - 1].instance;
}

/* The wording for a profile, which may be NULL, comes before the usual one. */
typedef struct wording {
    const char *usual, *bake, *lightmap;
} wording;

static wording wording_of(const ov2_finding *finding) {
    switch (finding->kind) {
    case OV2_FINDING_UV_OVERLAP:
        return (wording){"Paint on one shows on the other: move them apart, or repack.",
                         .lightmap =
                             "Light on one shows on the other: move them apart, or repack."};
    case OV2_FINDING_UV_FOLD:
        return (wording){.usual = "Relax the island, or cut a seam and unwrap again."};
    case OV2_FINDING_UV_STACK:
        return (wording){"Usually deliberate. Move the copies by one tile before baking.",
                         "The copies bake over each other: move all but one by a whole tile.",
                         "The copies would share their light: give each a place of its own."};
    case OV2_FINDING_UV_DEGENERATE:
        return (wording){"Fine for a flat colour; a texture will streak.",
                         "Nothing is baked for these faces: unwrap them.",
                         "These faces get no light of their own: unwrap them."};
    case OV2_FINDING_UV_MISSING:
        return (wording){.usual = "Unwrap them, or check that the export includes UVs."};
    case OV2_FINDING_UV_PADDING:
        return (wording){.usual = "They bleed into each other: repack with more margin."};
    case OV2_FINDING_UV_RANGE:
        return (wording){"Fine for a tiling texture, not for a bake.",
                         "Only one tile is baked at a time: keep each island inside one.",
                         "A lightmap does not repeat: pack everything into the 0-1 square."};
    case OV2_FINDING_UV_FLIPPED:
        return (wording){
            "Usually deliberate. Text will read backwards.",
            .bake =
                "Normal maps can bake inverted here: flip the islands, unless they are copies."};
    case OV2_FINDING_ZFIGHT:
        return (wording){.usual = is_in_one_object(finding)
                                      ? "The mesh flickers against itself: delete the doubled "
                                        "faces, or trim them to meet."
                                      : "This flickers: delete one surface, or move them apart."};
    case OV2_FINDING_TOO_THIN:
        return (wording){.usual = "The file's numbers are too coarse to check these faces: move "
                                  "the model nearer the origin, or export more digits."};
    case OV2_FINDING_BACK_TO_BACK:
        break;
    }
    return (wording){.usual = "Harmless while back faces are culled."};
}

const char *ov2_advice_on(const ov2_finding *finding, ov2_profile profile) {
    const char *advice = advice_on_reason(finding->reason);
    if (advice) {
        return advice;
    }
    wording words = wording_of(finding);
    advice = profile == OV2_PROFILE_BAKE       ? words.bake
             : profile == OV2_PROFILE_LIGHTMAP ? words.lightmap
                                               : NULL;
    return advice ? advice : words.usual;
}
