/* Takes away from a patch what cannot be seen, what looks alike and what faces the ground, and
 * grades what is left. */
#include "audit/zfight_verdict.h"

#include "audit/layers.h"
#include "audit/looks.h"

enum {
    SAMPLES_FOR_RANK = 8,
    SAMPLES_FOR_SPECK = 256,
    NEARLY_A_SPECK = 32 /* times its area; more could hide a speck's worth between samples */
};

/* A speck has less area than a square of this side, in metres and beside its object's diagonal. */
static const double SPECK_SIDE = 0.05, SPECK_SHARE = 0.005;
/* One that only trades a texture's grain for more of it may be larger in metres. What stands out
 * of that grain must be under this share of a usual speck. */
static const double FAINT_SPECK_SIDE = 0.2, STARK_SHARE = 0.25;
/* An object may have as many specks as fill a square of this many times that side. */
static const double SIDES_FOR_ALL_SPECKS = 4;

static size_t count_double_sided(const judge *state) {
    size_t count = 0;
    FOR_EACH_METERED (i, state->own->triangle_count, state->meter, MEDIUM_WORK) {
        count += is_double_sided(state->placed, triangle_of(state, i));
    }
    return count;
}

bool ov2_may_be_drawn(const judge *state) {
    return state->map->same_facing || count_double_sided(state) > 0;
}

typedef struct drawn_search {
    judge *state;
    overlap_list *drawn;
} drawn_search;

static bool add_if_drawn(void *context, const contest *found, item_pair places) {
    const drawn_search *search = context;
    judge *state = search->state;
    const uint64_t *triangles = state->own->triangles;
    overlap one = {{key_member(triangles[places.a]), key_member(triangles[places.b])}, 1, 1, 1};
    if (ov2_is_drawn_from(state->placed, found, 1) || ov2_is_drawn_from(state->placed, found, -1)) {
        state->failed |= !PUSH_METERED(state->run->allocator, state->meter, search->drawn, one);
    }
    return !state->failed;
}

/* A region's own triangles tell from where it is drawn, unless other layers differ in that. */
static patch_part drawn_part(judge *state, overlap_list *drawn) {
    size_t double_sided = count_double_sided(state);
    if (double_sided == 0 || double_sided == state->own->triangle_count) {
        return (patch_part){0};
    }
    return ov2_visit_overlaps(state, add_if_drawn, &(drawn_search){state, drawn})
               ? (patch_part){.overlaps = drawn}
               : (patch_part){.all_sides = true};
}

static double speck_side_on(const instance_bounds *object) {
    vec3 diagonal = minus3(object->high, object->low);
    return SPECK_SHARE * sqrt(dot3(diagonal, diagonal));
}

double ov2_area_for_specks(const instance_bounds *object) {
    double side = SIDES_FOR_ALL_SPECKS * lesser(speck_side_on(object), SPECK_SIDE);
    return side * side;
}

/* Its own object is the smallest that takes part, so a small sign on a large wall is no speck. */
static double speck_side(const judge *state) {
    double side = FAINT_SPECK_SIDE;
    FOR_EACH_METERED (i, state->own->triangle_count, state->meter, MEDIUM_WORK) {
        const placed_triangle *one = triangle_of(state, i);
        if (!is_ground(one)) {
            side = lesser(side, speck_side_on(&state->bounds[key_group(one->face)]));
        }
    }
    return side;
}

/* If it is one, sets how much it counts for among others. */
static bool is_speck(judge *state, patch_part part, visible_area area, double *counted) {
    double faint = speck_side(state), side = lesser(faint, SPECK_SIDE), limit = side * side;
    *counted =
        lesser(area.all, greater(area.all * limit / (faint * faint), area.stark / STARK_SHARE));
    if (!(*counted < limit) && area.all < NEARLY_A_SPECK * limit) {
        *counted = ov2_measure_exposure(state, part, SAMPLES_FOR_SPECK).at_most;
    }
    return *counted < limit;
}

static void excuse(patch_verdict *verdict, ov2_reason reason) {
    verdict->severity = OV2_SEVERITY_WARNING;
    verdict->reason = reason;
}

/* The whole patch is quicker to search than its overlaps, of which a heap has very many. */
static bool shows_only_below(judge *state, patch_part part, exposure *place) {
    exposure elsewhere;
    patch_part whole = {.all_sides = true, .not_undersides = true};
    return (part.overlaps && ov2_find_exposure(state, whole, &elsewhere) == BURIED) ||
           ov2_find_exposure(state, part, place) == BURIED;
}

/* For a part that is exposed at the verdict's place. `area` is the part's. */
static void weigh_place_and_size(judge *state, patch_part part, visible_area area,
                                 patch_verdict *verdict) {
    part.not_undersides = weighs(state->run, OV2_REASON_UNDERSIDE);
    if (part.not_undersides && verdict->place.is_underside &&
        shows_only_below(state, part, &verdict->place)) {
        excuse(verdict, OV2_REASON_UNDERSIDE);
    } else if (weighs(state->run, OV2_REASON_SPECK) &&
               is_speck(state, part, area, &verdict->speck_area)) {
        excuse(verdict, OV2_REASON_SPECK);
    }
}

static patch_verdict verdict_on(judge *state, patch_part part, exposure place) {
    patch_verdict verdict = {OV2_SEVERITY_NOTE, OV2_REASON_BURIED, .place = place};
    if (part.overlaps && part.overlaps->count == 0) {
        verdict.reason = OV2_REASON_NONE;
        return verdict;
    }
    if (ov2_find_exposure(state, part, &verdict.place) != EXPOSED) {
        return verdict;
    }
    verdict.severity = OV2_SEVERITY_ERROR;
    verdict.reason = state->map->same_facing ? OV2_REASON_NONE : OV2_REASON_DOUBLE_SIDED;

    /* Looks rank a finding even where they may not excuse it. */
    bool excuses = weighs(state->run, OV2_REASON_SAME_LOOK), shows = true;
    overlap_list unlike = {0};
    patch_part showing = part;
    if (state->run->options.evidence != 0 && ov2_list_unlike(state, &unlike)) {
        showing = (patch_part){.overlaps = &unlike};
        shows = unlike.count > 0 && ov2_find_exposure(state, showing, &verdict.place) != BURIED;
    }
    visible_area area = {0};
    if (shows) {
        area = ov2_measure_exposure(state, showing, SAMPLES_FOR_RANK);
        verdict.visibility = area.weighted;
    }
    if (!excuses) {
        weigh_place_and_size(state, part,
                             (visible_area){.all = state->own->area, .stark = state->own->area},
                             &verdict);
    } else if (shows) {
        weigh_place_and_size(state, showing, area, &verdict);
    } else {
        excuse(&verdict, OV2_REASON_SAME_LOOK);
    }
    ov2_release(state->run->allocator, unlike.items);
    return verdict;
}

void ov2_judge_patch(judge *state, patch_verdict *verdict) {
    overlap_list drawn = {0};
    patch_part part = drawn_part(state, &drawn);
    exposure place = verdict->place;
    state->guessed = false;
    *verdict = verdict_on(state, part, place);
    verdict->is_guess = state->guessed;
    if (state->guessed && verdict->severity == OV2_SEVERITY_ERROR) {
        assert(state->access == GUESS_THE_WORST);
        state->access = GUESS_THE_BEST;
        patch_verdict best = verdict_on(state, part, place);
        /* If it fails whatever the images hold, it is placed and ranked by what is known. */
        bool fails = best.severity == OV2_SEVERITY_ERROR;
        *verdict = fails && best.visibility > 0 ? best : *verdict;
        verdict->is_unsure = fails && best.visibility == 0 && verdict->visibility > 0;
        verdict->needs_images = !fails;
        state->access = GUESS_THE_WORST;
    }
    ov2_release(state->run->allocator, drawn.items);
}
