/* Findings that no one entry accepts. Rounding may have joined several entries into one. And faults
 * that the first release listed may now be grouped and measured in another way. */
#include "report/baseline/matcher.h"

#include <string.h>

/* Beyond the first few, each entry that a finding looks at is charged for it, and is passed over
 * once it has been charged too often. That keeps a heap from costing n squared; at worst a finding
 * is then not accepted. */
enum {
    FREE_LOOKS = 64,
    MOST_CHARGES = 16
};

/* Areas are stored in four digits, so two that differ by less than this share are the same. */
static const double SAME_AREA = 0.002;

typedef struct joiner {
    matcher *state;
    bool (*is_wanted)(const entry *known, const entry *finding);
    size_t *parts; /* the entries that were gathered for the finding in hand */
    size_t count;
    size_t turn;      /* counts the findings that have been in hand */
    size_t *seen_in;  /* by entry: the last turn in which it was looked at */
    uint8_t *charges; /* by entry */
    size_t looks;
    bool *named; /* for each name in a set of the finding's */
    box *spans;  /* by entry: around the contests that meet it and share its names */
} joiner;

static void gather_part(entry_search *search, size_t number, double cost) {
    (void)cost;
    joiner *join = search->user;
    if (join->seen_in[number] == join->turn) {
        return;
    }
    join->seen_in[number] = join->turn;
    if (++join->looks > FREE_LOOKS && ++join->charges[number] > MOST_CHARGES) {
        join->state->index.rooms[number] = NO_ROOM;
    } else if (join->is_wanted(&join->state->match->entries[number], search->finding)) {
        join->parts[join->count++] = number;
    }
}

static void begin_pass(joiner *join, bool (*is_wanted)(const entry *, const entry *)) {
    join->is_wanted = is_wanted;
    memset(join->charges, 0, join->state->match->entry_count);
    reopen_entries(&join->state->index);
}

static void begin_turn(joiner *join) {
    join->turn++;
    join->count = join->looks = 0;
}

static void gather(joiner *join, const entry *finding, int kind,
                   double (*least_cost)(const entry *, const entry_bounds *)) {
    search_by_any_name(
        &join->state->index,
        &(entry_search){finding, kind, {0, 0}, least_cost, INFINITY, gather_part, join});
}

static const entry *part_at(const joiner *join, size_t i) {
    return &join->state->match->entries[join->parts[i]];
}

static bool parts_have_names(const joiner *join, const name_set *names, bool of_meshes) {
    size_t left = names->count;
    memset(join->named, 0, left * sizeof *join->named);
    for (size_t i = 0; left > 0 && i < join->count; i++) {
        const name_set *own = of_meshes ? &part_at(join, i)->meshes : &part_at(join, i)->materials;
        const name_set *fewer = own->count < names->count ? own : names;
        for (size_t n = 0; n < fewer->count; n++) {
            size_t place = place_of_name(names, fewer->names[n]);
            if (place < names->count && !join->named[place] && has_name(own, fewer->names[n])) {
                join->named[place] = true;
                left--;
            }
        }
    }
    return left == 0;
}

/* False unless the parts together have all the finding's names, and are no milder. */
static bool join_parts(const joiner *join, const entry *finding, extent *joined) {
    if (join->count == 0) {
        return false;
    }
    *joined = part_at(join, 0)->measures;
    for (size_t i = 1; i < join->count; i++) {
        loosen(joined, &part_at(join, i)->measures);
        joined->held = amount_plus(joined->held, part_at(join, i)->measures.held);
    }
    return is_no_worse(&finding->measures, joined) &&
           parts_have_names(join, &finding->meshes, true) &&
           parts_have_names(join, &finding->materials, false);
}

static double cost_as_part(const entry *finding, const entry_bounds *bounds) {
    return lies_in(&bounds->tightest.around, &finding->measures.around) ? 0 : INFINITY;
}

/* Whether the finding is its parts, though its box is larger. That of a UV overlap is around its
 * faces, which may now be cut more coarsely. The first release's box of a contest left out its
 * hairlines, and between three surfaces could miss more. */
static bool is_only_boxed_anew(const entry *finding, const extent *joined) {
    double more = finding->measures.held.size - joined->held.size;
    double same = SAME_AREA * joined->held.size;
    if (is_of_contest(finding)) {
        return joined->is_released && more <= same + finding->hairlines;
    }
    return is_uv_cover(finding) && fabs(more) < same;
}

static void accept_if_joined(joiner *join, size_t number) {
    matching *match = join->state->match;
    const entry *finding = &match->findings[number];
    begin_turn(join);
    gather(join, finding, finding->kind, cost_as_part);
    extent joined;
    if (!join_parts(join, finding, &joined) ||
        !((fits_in(finding->measures.held, most_amount(&joined, growth_of(finding))) &&
           lies_in(&finding->measures.around, &joined.around)) ||
          is_only_boxed_anew(finding, &joined))) {
        return;
    }
    for (size_t i = 0; i < join->count; i++) {
        size_t part = join->parts[i];
        accept_by(join->state, number, part);
        join->state->spent[part] = match->entries[part].measures.held;
        join->state->index.rooms[part] = NO_ROOM;
    }
}

static void find_joined(joiner *join) {
    matching *match = join->state->match;
    for (size_t i = 0; i < match->entry_count; i++) {
        join->state->index.rooms[i] = match->matched[i] ? NO_ROOM : (amount){0, 0};
    }
    begin_pass(join, is_named_by);
    for (size_t i = 0; i < match->finding_count; i++) {
        if (!match->accepted[i]) {
            accept_if_joined(join, i);
        }
    }
}

static double cost_as_released(const entry *finding, const entry_bounds *bounds) {
    box meeting = inside_out(&finding->measures.around);
    return bounds->loosest.is_released && lies_in(&meeting, &bounds->loosest.around) ? 0 : INFINITY;
}

static bool share_a_name(const name_set *a, const name_set *b) {
    const name_set *fewer = a->count < b->count ? a : b, *more = fewer == a ? b : a;
    bool shared = false;
    for (size_t i = 0; !shared && i < fewer->count; i++) {
        shared = has_name(more, fewer->names[i]);
    }
    return shared;
}

static bool share_names(const entry *known, const entry *finding) {
    return share_a_name(&known->meshes, &finding->meshes) &&
           share_a_name(&known->materials, &finding->materials);
}

/* What the first release called an overlap or a fold may be a stack of near or partial copies. */
static bool lends_size(const entry *known, int kind) {
    return known->kind == kind || kind == OV2_FINDING_UV_STACK;
}

/* What a released entry has left for findings of this kind. */
static amount room_left(const matcher *state, size_t number, int kind) {
    const entry *known = &state->match->entries[number];
    amount most = most_amount(&known->measures, MOST_GROWTH), spent = state->spent[number];
    if (known->kind != kind) {
        return lends_size(known, kind) ? most : (amount){0, 0};
    }
    if (!state->used_up[number]) {
        return (amount){fmax(most.size - spent.size, 0), 0};
    }
    double rest = known->measures.held.size - spent.size;
    return rest > SAME_AREA * spent.size ? (amount){MOST_GROWTH * rest, 0} : NO_ROOM;
}

/* An entry with a twin was measured rightly. */
static bool may_be_mismeasured(const joiner *join) {
    bool lacks_twin = false;
    for (size_t i = 0; i < join->count; i++) {
        lacks_twin |= !join->state->match->paired[join->parts[i]];
    }
    return lacks_twin;
}

/* Between three surfaces, the first release's box could miss a part of the area that it gave. So
 * the pieces of such an entry may reach beyond it, if they still span it and have not grown. */
static bool is_piece_boxed_anew(const joiner *join, const entry *finding) {
    double left = 0;
    for (size_t i = 0; i < join->count; i++) {
        size_t number = join->parts[i];
        const extent *known = &part_at(join, i)->measures;
        double room = join->state->index.rooms[number].size;
        double growth = most_amount(known, MOST_GROWTH).size - known->held.size;
        if (lies_in(&known->around, &join->spans[number])) {
            left += SAME_AREA * known->held.size +
                    (join->state->used_up[number] ? room / MOST_GROWTH : fmax(room - growth, 0));
        }
    }
    return finding->measures.held.size <= left;
}

static void find_spans(joiner *join, int kind) {
    const matching *match = join->state->match;
    for (size_t i = 0; i < match->entry_count; i++) {
        join->spans[i] = EMPTY_BOX;
        join->state->index.rooms[i] = (amount){0, 0};
    }
    begin_pass(join, share_names);
    for (size_t i = 0; i < match->finding_count; i++) {
        const entry *finding = &match->findings[i];
        begin_turn(join);
        if (finding->kind == kind && is_of_contest(finding)) {
            gather(join, finding, kind, cost_as_released);
        }
        for (size_t part = 0; part < join->count; part++) {
            widen(&join->spans[join->parts[part]], &finding->measures.around);
        }
    }
}

static void accept_if_regrouped(joiner *join, size_t number) {
    matching *match = join->state->match;
    const entry *finding = &match->findings[number];
    begin_turn(join);
    gather(join, finding, finding->kind, cost_as_released);
    if (finding->kind == OV2_FINDING_UV_STACK) {
        gather(join, finding, OV2_FINDING_UV_FOLD, cost_as_released);
    }
    /* A fold takes in the faces of the copies that have joined its island's stack. */
    if (finding->kind == OV2_FINDING_UV_STACK || finding->kind == OV2_FINDING_UV_FOLD) {
        gather(join, finding, OV2_FINDING_UV_OVERLAP, cost_as_released);
    }
    amount *rooms = join->state->index.rooms;
    double room = 0, owed = finding->measures.held.size * MOST_GROWTH / growth_of(finding);
    for (size_t i = 0; i < join->count; i++) {
        room += rooms[join->parts[i]].size;
    }
    extent joined;
    if (!join_parts(join, finding, &joined)) {
        return;
    }
    bool is_inside = lies_in(&finding->measures.around, &joined.around);
    bool is_doubtful = may_be_mismeasured(join);
    /* Of a crossing of a few slivers, the first release may have listed only a corner. */
    join->state->is_listed[number] =
        is_doubtful && finding->has_only_fine_faces && !finding->is_finely_cut;
    /* Of a finely cut contest the first release may have measured only a part, but it had a region
     * on each of its faces. */
    bool is_reached = is_of_contest(finding) && lies_in(&finding->reached, &joined.around);
    if (!(is_inside && owed <= room) && !(is_reached && is_doubtful && finding->is_finely_cut) &&
        !(is_reached && is_piece_boxed_anew(join, finding))) {
        return;
    }
    for (size_t i = 0; i < join->count; i++) {
        rooms[join->parts[i]].size *= owed < room ? 1 - owed / room : 0;
        accept_by(join->state, number, join->parts[i]);
    }
}

static void find_regrouped(joiner *join, int kind) {
    matcher *state = join->state;
    const matching *match = state->match;
    bool has_begun = false;
    for (size_t i = 0; i < match->finding_count; i++) {
        if (match->accepted[i] || match->findings[i].kind != kind) {
            continue;
        }
        if (!has_begun) {
            find_spans(join, kind);
            for (size_t number = 0; number < match->entry_count; number++) {
                state->index.rooms[number] = room_left(state, number, kind);
            }
            begin_pass(join, share_names);
            has_begun = true;
        }
        accept_if_regrouped(join, i);
    }
}

bool match_joined(pool *memory, matcher *state) {
    const matching *match = state->match;
    size_t entries = match->entry_count, most_names = 0;
    for (size_t i = 0; i < match->finding_count; i++) {
        size_t names = match->findings[i].meshes.count + match->findings[i].materials.count;
        most_names = names > most_names ? names : most_names;
    }
    joiner join = {state,
                   .parts = pool_allocate(memory, entries, sizeof(size_t)),
                   .seen_in = pool_allocate(memory, entries, sizeof(size_t)),
                   .charges = pool_allocate(memory, entries, sizeof(uint8_t)),
                   .named = pool_allocate(memory, most_names, sizeof(bool)),
                   .spans = pool_allocate(memory, entries, sizeof(box))};
    if (!join.parts || !join.seen_in || !join.charges || !join.named || !join.spans) {
        return false;
    }
    find_joined(&join);
    for (int kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        find_regrouped(&join, kind);
    }
    return true;
}
