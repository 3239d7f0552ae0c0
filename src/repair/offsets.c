/* Chooses the offsets of all panels together.
 *
 * A greedy colouring, from the greatest panel down, says which of two rivals goes on top. That and
 * the order of the panels that are merely near become constraints. Each panel in turn, again from
 * the greatest, then takes the least offset that leaves room for the rest. */
#include "base/sort.h"
#include "base/union_find.h"
#include "repair/attempt.h"
#include "repair/bounds.h"

/* A panel with this share of its area contested would vanish if it lost. */
static const double COVERED_SHARE = 0.9;
/* Of the gap. Rivals that are farther apart than this already have an order. */
static const double LEVEL_SHARE = 0.25;

typedef struct offset_choice {
    attempt *state;
    panel *panels;
    uint32_t *by_rank;
    uint32_t *layers;   /* by panel: its colour */
    uint32_t *linked;   /* union-find of the panels that constraints connect */
    key_list contests;  /* of pairs, in the order in which they are required */
    index_list refused; /* panels */
    bound_network network;
} offset_choice;

static uint32_t lesser_panel(const offset_choice *choice, const panel_pair *pair) {
    return choice->panels[pair->a].rank > choice->panels[pair->b].rank ? pair->a : pair->b;
}

/* The lowest layer that no greater rival has, above those that would hide it. */
static uint32_t free_layer(const offset_choice *choice, const uint64_t *pairs, size_t count,
                           key_list *taken) {
    attempt *state = choice->state;
    uint32_t own = choice->by_rank[key_group(pairs[0])], layer = 0, lowest = OV2_NONE;
    double covered = 0, enough = COVERED_SHARE * choice->panels[own].area;
    taken->count = 0;
    for (size_t i = 0; i < count && spend(state, MEDIUM_WORK); i++) {
        const panel_pair *pair = &state->panel_pairs.items[key_member(pairs[i])];
        uint32_t other = choice->layers[pair->a == own ? pair->b : pair->a];
        layer = pair->area >= enough && other >= layer ? other + 1 : layer;
        lowest = other < lowest ? other : lowest;
        covered += pair->area;
        (void)KEEP(state, taken, other);
    }
    layer = covered >= enough && layer <= lowest ? lowest + 1 : layer;
    state->failed |= !sort_keys(&state->run, taken) && !has_stopped(state->job->meter);
    for (size_t i = 0; i < taken->count; i++) {
        layer += taken->items[i] == layer;
    }
    return layer;
}

/* Also lists the contests from the lowest layers up, and neighbouring layers first, so that most of
 * a stack's constraints already hold when they are added. */
static bool colour_panels(offset_choice *choice) {
    attempt *state = choice->state;
    key_list pairs = {0}, taken = {0};
    for (uint32_t i = 0; i < state->panel_pairs.count && spend(state, MEDIUM_WORK); i++) {
        const panel_pair *pair = &state->panel_pairs.items[i];
        if (pair->fault != OV2_NONE && !pair->is_opposed) {
            (void)KEEP(state, &pairs, make_key(choice->panels[lesser_panel(choice, pair)].rank, i));
        }
    }
    bool ok = is_going(state) && sort_keys(&state->run, &pairs);
    for (size_t start = 0, end; ok && start < pairs.count && is_going(state); start = end) {
        end = group_end(&pairs, start);
        choice->layers[choice->by_rank[key_group(pairs.items[start])]] =
            free_layer(choice, pairs.items + start, end - start, &taken);
    }
    for (uint32_t i = 0; ok && i < state->panel_pairs.count && spend(state, MEDIUM_WORK); i++) {
        const panel_pair *pair = &state->panel_pairs.items[i];
        uint32_t a = choice->layers[pair->a], b = choice->layers[pair->b];
        uint32_t upper = a > b ? a : b, apart = a > b ? a - b : b - a;
        if (pair->fault != OV2_NONE) {
            (void)KEEP(
                state, &choice->contests,
                make_key((uint32_t)(fewer(upper, UINT16_MAX) << 16 | fewer(apart, UINT16_MAX)), i));
        }
    }
    ov2_release(state->job->allocator, pairs.items);
    ov2_release(state->job->allocator, taken.items);
    return ok && is_going(state) && sort_keys(&state->run, &choice->contests);
}

/* Requires that b rise against a by at least this, or sink by it. */
static bool require_parting(offset_choice *choice, const panel_pair *pair, bool b_rises,
                            double by) {
    sets_join(choice->linked, pair->a, pair->b);
    return ov2_require_sum(&choice->network, term_of(pair->a, b_rises),
                           term_of(pair->b, b_rises == pair->is_opposed), by);
}

static bool require_space(offset_choice *choice, const panel_pair *pair, bool b_rises,
                          double space) {
    return require_parting(choice, pair, b_rises, b_rises ? space - pair->low : space + pair->high);
}

static bool is_tight_pair(const offset_choice *choice, const panel_pair *pair) {
    return choice->panels[pair->a].is_tight || choice->panels[pair->b].is_tight;
}

/* Panels that are clear of each other keep their order and stay clear. Parts that touch do not draw
 * apart, which would uncover what is between them; but where room is tight, that comes last. */
static void keep_bystanders(offset_choice *choice, bool is_last) {
    attempt *state = choice->state;
    for (size_t i = 0; i < state->panel_pairs.count && spend(state, MEDIUM_WORK); i++) {
        const panel_pair *pair = &state->panel_pairs.items[i];
        bool is_tight = is_tight_pair(choice, pair);
        double apart = greater(pair->low, -pair->high);
        if (pair->fault == OV2_NONE && apart > pair->gap && !is_last) {
            require_space(choice, pair, pair->low > 0,
                          lesser(apart, space_for(state, pair, is_tight)));
        } else if (pair->fault == OV2_NONE && apart <= pair->gap && pair->is_opposed &&
                   is_tight == is_last) {
            require_parting(choice, pair, false, 0);
        }
    }
}

static void keep_bodies_rigid(offset_choice *choice) {
    for (uint32_t i = 0; i < choice->state->panels.count && spend(choice->state, MEDIUM_WORK);
         i++) {
        uint32_t other = choice->panels[i].same_as;
        if (other != OV2_NONE) {
            panel_pair pair = {
                other, i,
                .is_opposed = dot3(choice->panels[i].normal, choice->panels[other].normal) < 0};
            require_parting(choice, &pair, true, 0);
            require_parting(choice, &pair, false, 0);
        }
    }
}

static bool is_decal_pair(const offset_choice *choice, const panel_pair *pair) {
    return choice->state->faults->items[pair->fault].finding->cause == OV2_CONTEST_DECAL &&
           pair->area >= COVERED_SHARE * choice->panels[lesser_panel(choice, pair)].area;
}

/* Opposed panels each go forward, into the solid that the other bounds. */
static bool should_b_rise(const offset_choice *choice, const panel_pair *pair) {
    const surface *placed = &choice->state->placed;
    double middle = (pair->low + pair->high) / 2;
    if (pair->is_opposed) {
        return middle > 2 * pair->gap;
    }
    /* A camera's gap takes in surfaces that were plainly meant to be apart. */
    double close = placed->camera_step > 0 ? lesser(pair->gap, placed->usual_gap) : pair->gap;
    bool is_covered = pair->area >= COVERED_SHARE * choice->panels[lesser_panel(choice, pair)].area;
    return fabs(middle) > (is_covered ? close : LEVEL_SHARE * close)
               ? middle > 0
               : choice->layers[pair->b] > choice->layers[pair->a];
}

static ov2_obstacle obstacle_to(const offset_choice *choice, const panel_pair *pair) {
    const panel *a = &choice->panels[pair->a], *b = &choice->panels[pair->b];
    if (a->body != OV2_NONE && a->body == b->body) {
        return OV2_OBSTACLE_FIXED;
    }
    /* The later an obstacle is in its list, the more it says. */
    return a->bound_by > b->bound_by ? a->bound_by : b->bound_by;
}

static void require_contest(offset_choice *choice, const panel_pair *pair) {
    attempt *state = choice->state;
    panel *a = &choice->panels[pair->a], *b = &choice->panels[pair->b];
    const open_fault *fault = &state->faults->items[pair->fault];
    bool is_tight = is_tight_pair(choice, pair), b_rises = should_b_rise(choice, pair);
    bool is_decal = is_decal_pair(choice, pair);
    /* What moves whole cannot win on both its sides. */
    bool may_swap = !is_decal && (is_tight || a->body != OV2_NONE || b->body != OV2_NONE);
    double space = space_for(state, pair, is_tight);
    if (require_space(choice, pair, b_rises, space) ||
        (may_swap && require_space(choice, pair, !b_rises, space))) {
        panel *lesser_one = &choice->panels[lesser_panel(choice, pair)],
              *other = lesser_one == a ? b : a;
        if (lesser_one->why.finding == OV2_NONE || lesser_one->why.reason == OV2_EDIT_MAKES_WAY) {
            lesser_one->why = (motive){fault->origin, is_decal ? OV2_EDIT_DECAL : OV2_EDIT_LESSER};
        }
        if (other->why.finding == OV2_NONE) {
            other->why = (motive){fault->origin, OV2_EDIT_MAKES_WAY};
        }
    } else if (is_tight) {
        state->job->obstacles[fault->origin] = (uint8_t)obstacle_to(choice, pair);
    } else {
        (void)KEEP(state, &choice->refused, pair->a);
    }
}

static void require_all(offset_choice *choice) {
    attempt *state = choice->state;
    bound_network *network = &choice->network;
    network->edges.count = choice->refused.count = 0;
    FOR_EACH_METERED (i, state->panels.count, state->job->meter, MEDIUM_WORK) {
        choice->panels[i].why.finding = OV2_NONE;
        network->least[2 * i] = choice->panels[i].least;
        network->least[2 * i + 1] = -choice->panels[i].most;
        network->first_edge[2 * i] = network->first_edge[2 * i + 1] = OV2_NONE;
    }
    keep_bodies_rigid(choice);
    keep_bystanders(choice, false);
    for (size_t i = 0; i < choice->contests.count && spend(state, HEAVY_WORK); i++) {
        require_contest(choice, &state->panel_pairs.items[key_member(choice->contests.items[i])]);
    }
    keep_bystanders(choice, true);
}

/* Where a contest found no room, all that is linked to it is packed tight. */
static void tighten_refused(offset_choice *choice) {
    meter *own = choice->state->job->meter;
    FOR_EACH_METERED (i, choice->refused.count, own, MEDIUM_WORK) {
        choice->panels[sets_root(choice->linked, choice->refused.items[i])].is_tight = true;
    }
    FOR_EACH_METERED (i, choice->state->panels.count, own, MEDIUM_WORK) {
        choice->panels[i].is_tight |=
            choice->panels[sets_root(choice->linked, (uint32_t)i)].is_tight;
    }
}

static void take_least_offsets(offset_choice *choice) {
    attempt *state = choice->state;
    bound_network *network = &choice->network;
    for (size_t rank = 0; rank < state->panels.count && spend(state, MEDIUM_WORK); rank++) {
        uint32_t index = choice->by_rank[rank];
        double least = network->least[2 * index], most = -network->least[2 * index + 1];
        double offset = lesser(greater(0, least), most);
        offset = fabs(offset) <= 4 * network->slack ? 0 : offset;
        /* With sums as well as differences, a range may hold values that leave no room. */
        if (!ov2_require_value(network, index, offset) &&
            ov2_require_value(network, index, (least + most) / 2)) {
            offset = (least + most) / 2;
        }
        choice->panels[index].offset = offset;
    }
}

/* A panel that is in no contest makes way for one that is linked to it. */
static void share_motives(offset_choice *choice) {
    attempt *state = choice->state;
    for (int pass = 0; pass < 2; pass++) {
        FOR_EACH_METERED (i, state->panels.count, state->job->meter, MEDIUM_WORK) {
            motive *own = &choice->panels[i].why;
            motive *shared = &choice->panels[sets_root(choice->linked, (uint32_t)i)].why;
            motive *to = pass == 0 ? shared : own, *from = pass == 0 ? own : shared;
            *to = to->finding == OV2_NONE ? (motive){from->finding, OV2_EDIT_MAKES_WAY} : *to;
            choice->panels[i].offset =
                pass == 1 && own->finding == OV2_NONE ? 0 : choice->panels[i].offset;
        }
    }
}

bool ov2_choose_offsets(attempt *state) {
    const repair *job = state->job;
    size_t count = state->panels.count;
    offset_choice choice = {
        state,
        state->panels.items,
        ALLOCATE(job->allocator, uint32_t, count),
        PAGED_ZEROED(job->allocator, job->meter, uint32_t, count),
        sets_create(job->allocator, count),
        .network = {job->allocator, job->meter, .slack = 0x1p-16 * state->placed.usual_gap}};
    bool ok = ov2_start_bounds(&choice.network, count) && choice.by_rank && choice.layers &&
              choice.linked;
    FOR_EACH_METERED (i, ok ? count : 0, job->meter, LIGHT_WORK) {
        choice.by_rank[choice.panels[i].rank] = (uint32_t)i;
    }
    if (ok && is_going(state) && (ok = colour_panels(&choice))) {
        require_all(&choice);
        if (choice.refused.count > 0) {
            tighten_refused(&choice);
            require_all(&choice);
        }
        take_least_offsets(&choice);
        share_motives(&choice);
    }
    ok = ok && !choice.network.failed;
    ov2_free_bounds(&choice.network);
    ov2_release(job->allocator, choice.by_rank);
    ov2_release(job->allocator, choice.layers);
    ov2_release(job->allocator, choice.linked);
    ov2_release(job->allocator, choice.contests.items);
    ov2_release(job->allocator, choice.refused.items);
    return ok && is_going(state);
}
