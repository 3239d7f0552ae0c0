#include "audit/advice.h"

static const char *advice_on_reason(ov2_reason reason) {
    switch (reason) {
    case OV2_REASON_TINY:
        return "Too small to see.";
    case OV2_REASON_TILED:
        return "An island spans several tiles: fine for a tiling texture, not for a bake.";
    case OV2_REASON_UNTEXTURED:
        return "The material has no texture: this matters once it gets one, or a bake.";
    case OV2_REASON_BURIED:
        return "Buried inside solids, where no camera goes.";
    case OV2_REASON_GENERATED:
        return "Add a lightmap UV set, or have the engine generate one on import.";
    case OV2_REASON_SPECK:
        return "A speck, which shows only from very near.";
    case OV2_REASON_PALETTE:
        return "On a palette or a flat colour, where overlap is usual. Unwrap it before a bake.";
    case OV2_REASON_UNUSED:
        return "No texture samples this set: it matters once one does, or a lightmap.";
    case OV2_REASON_BAKED:
        return "Occlusion or light is baked through this set: give each face a place of its own.";
    case OV2_REASON_SAME_LOOK:
    case OV2_REASON_UNDERSIDE:
    case OV2_REASON_DOUBLE_SIDED:
    case OV2_REASON_NONE:
        break;
    }
    return NULL;
}

/* What would be seen of a contest that is drawn. */
typedef enum outlook {
    FLICKERS,
    MAY_FLICKER,
    LOOKS_ALIKE,
    FACES_DOWN,
    IS_A_SPECK
} outlook;

/* Advice is static text, so each mend is spelled out after each outlook. */
#define MEND(seen, text)                                                                  \
    ((const char *const[]){[FLICKERS] = "This flickers. " text,                           \
                           [MAY_FLICKER] = "This flickers if the textures differ. " text, \
                           [LOOKS_ALIKE] = "Drawn alike for now. " text,                  \
                           [FACES_DOWN] = "Seen only from below. " text,                  \
                           [IS_A_SPECK] = "Seen only from very near. " text}[seen])

static outlook outlook_of(const ov2_finding *finding, bool is_unsure) {
    return finding->reason == OV2_REASON_UNDERSIDE ? FACES_DOWN
           : finding->reason == OV2_REASON_SPECK   ? IS_A_SPECK
           : finding->visibility == 0              ? LOOKS_ALIKE
           : is_unsure                             ? MAY_FLICKER
                                                   : FLICKERS;
}

const char *ov2_advice_on_contest(const ov2_finding *finding, bool is_unsure) {
    outlook seen = outlook_of(finding, is_unsure);
    switch (finding->cause) {
    case OV2_CONTEST_DECAL:
        return MEND(seen, "Lift the decal off the surface, or give it a depth bias.");
    case OV2_CONTEST_DUPLICATE_FACES:
        return MEND(seen, "The faces are there twice: delete one copy.");
    case OV2_CONTEST_DUPLICATE_OBJECT:
        return MEND(seen, "The object is there twice: remove one, or exclude alternatives.");
    case OV2_CONTEST_INNER_FACES:
        return MEND(seen, "Double-sided parts touch: delete the inner faces, or cull backs.");
    case OV2_CONTEST_DOUBLED_BACKS:
        return MEND(seen, "Double-sided faces have copies for backs: cull, or delete those.");
    case OV2_CONTEST_FOLDED:
        return MEND(seen, "A face is folded over itself: cut it into triangles anew.");
    case OV2_CONTEST_GROUND:
        return MEND(seen, "It lies in the ground plane: lift it, or sink it.");
    case OV2_CONTEST_COPLANAR_PARTS:
    case OV2_CONTEST_NONE:
        break;
    }
    return MEND(seen, "Parts overlap in one plane: nudge one, or trim them to meet.");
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
    case OV2_FINDING_TOO_THIN:
        return (wording){.usual = "The file's numbers are too coarse to check these faces: move "
                                  "the model nearer the origin, or export more digits."};
    case OV2_FINDING_ZFIGHT:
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
