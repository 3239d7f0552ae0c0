/* Why an overlap, fold or stack is graded other than as usual. */
#include "audit/uv_grading.h"
#include "audit/uv_sampling.h"

/* All the specks of a group make at most about 22 texels square, and on a small texture 1/32 of its
 * side. */
static const double SPECK_TEXELS = 500, SPECK_SHARE = 1.0 / 1024;

/* Palettes in public kits cover up to an eighth of their texture; trim sheets, far more. */
static const double PALETTE_SHARE = 0.15;

/* What the materials and islands of a finding say. */
typedef struct witnesses {
    bool untextured, unused;   /* all of them */
    bool coloured;             /* all take their colour from the set */
    bool spans_tiles;          /* some island */
    bool baked, kept_for_bake; /* some material */
    bool bake_repeats;         /* wherever something is baked, it tiles along with the paint */
} witnesses;

static witnesses hear_witnesses(const uv_review *review, const key_list *items) {
    const audit *run = review->run;
    uint32_t set = review->group.set;
    witnesses said = {.untextured = true, .unused = true, .coloured = true, .bake_repeats = true};
    const ov2_material *last = NULL;
    FOR_EACH_METERED (i, items->count, run->meter, MEDIUM_WORK) {
        uint32_t triangle = triangle_of(&review->group, key_member(items->items[i]));
        const ov2_material *material = material_at(run, &review->group, triangle);
        said.spans_tiles |= spans_tiles(review->islands.boxes[review->islands.island_of[triangle]]);
        if (i > 0 && material == last) {
            continue;
        }
        last = material;
        said.untextured &= material && material->untextured;
        said.unused &= leaves_unused(material, set);
        said.coloured &= texture_on(material, set, OV2_TEXTURE_COLOUR) != NULL;
        const ov2_texture *bake = texture_on(material, set, OV2_TEXTURE_BAKED);
        if (bake && weighs(run, OV2_REASON_BAKED)) {
            said.baked = true;
            said.kept_for_bake |= keeps_for_bake(material, set);
            said.bake_repeats &= paints_with(material, set) && follows_material(material, bake);
        }
    }
    return said;
}

static bool is_speck(const uv_review *review, double area) {
    return weighs(review->run, OV2_REASON_SPECK) &&
           area < lesser(SPECK_TEXELS, SPECK_SHARE * texels_per_tile(&review->group));
}

static grade grade_stack(const uv_review *review, double area, witnesses said) {
    if (!said.baked) {
        return (grade){OV2_SEVERITY_NOTE, OV2_REASON_NONE};
    }
    if (area < review->run->options.min_area) {
        return (grade){OV2_SEVERITY_NOTE, OV2_REASON_TINY};
    }
    return (grade){said.kept_for_bake ? OV2_SEVERITY_ERROR : OV2_SEVERITY_WARNING,
                   OV2_REASON_BAKED};
}

/* Those that need no image. Occlusion in a layout that tiles is the pattern's own, such as the
 * mortar of bricks, and was not baked from this model. */
static ov2_reason find_excuse(const uv_review *review, double speck_area, witnesses said) {
    const audit *run = review->run;
    bool is_for_paint = review->group.set == 0 || (has_evidence(run) && said.coloured);
    bool tiled =
        said.baked ? said.bake_repeats && review->tiles : said.spans_tiles || review->tiles;
    if (is_for_paint && said.untextured && !said.baked) {
        return OV2_REASON_UNTEXTURED;
    }
    if (is_for_paint && tiled) {
        return OV2_REASON_TILED;
    }
    if (said.unused && weighs(run, OV2_REASON_UNUSED)) {
        return OV2_REASON_UNUSED;
    }
    return is_speck(review, speck_area) ? OV2_REASON_SPECK : OV2_REASON_NONE;
}

/* Many islands are heaped on a little of the texture. That settles what the image leaves open. */
static bool is_laid_out_as_palette(const uv_review *review) {
    return review->facts.looks_shared &&
           review->facts.covered < PALETTE_SHARE * texels_per_tile(&review->group);
}

bool ov2_find_grade(const uv_review *review, ov2_finding_kind kind, double area, double speck_area,
                    const key_list *items, grade *given) {
    const audit *run = review->run;
    *given = (grade){usual_severity(run, kind), OV2_REASON_NONE};
    if (given->severity == OV2_SEVERITY_NOTE) {
        if (weighs(run, OV2_REASON_BAKED)) {
            *given = grade_stack(review, area, hear_witnesses(review, items));
        }
        return true;
    }
    if (area < run->options.min_area) {
        *given = (grade){OV2_SEVERITY_NOTE, OV2_REASON_TINY};
        return true;
    }
    if (is_for_baking(run)) {
        return true;
    }
    witnesses said = hear_witnesses(review, items);
    ov2_reason excuse = find_excuse(review, speck_area, said);
    if (excuse != OV2_REASON_NONE) {
        *given = (grade){OV2_SEVERITY_WARNING, excuse};
    } else if (said.baked && given->severity != OV2_SEVERITY_ERROR) {
        *given = (grade){OV2_SEVERITY_ERROR, OV2_REASON_BAKED};
    } else if (!said.baked && given->severity == OV2_SEVERITY_ERROR &&
               weighs(run, OV2_REASON_PALETTE) && is_wanted_kind(run, kind)) {
        paint under;
        if (!ov2_look_under(run, &review->group, review->images, items, area, &under)) {
            return false;
        }
        if (under == PAINT_PLAIN || (under != PAINT_DETAILED && is_laid_out_as_palette(review))) {
            *given = (grade){OV2_SEVERITY_WARNING, OV2_REASON_PALETTE};
        }
    }
    return true;
}
