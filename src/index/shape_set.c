#include "index/shape_set.h"

#include "shapes/kernel.h"

static const figure *figure_of(const shape_set *set, uint32_t which, figure *room) {
    if (set->forms[which] == AS_FIGURE) {
        return &set->figures[which];
    }
    if (set->forms[which] == AS_CORNERS) {
        *room = ov2_small_figure(set->corners[which].at, 3);
    } else {
        room->kind = FIGURE_SMALL;
        room->box = set->boxes[which];
        room->small.count = 4;
        corners_of_rect(room->box, room->small.corners);
    }
    return room;
}

/* Interiors meet on the side of a tight box only if both shapes lie wholly on that line. */
static bool only_touch(const rect *a, const rect *b) {
    return ((a->high.x <= b->low.x) != (b->high.x <= a->low.x)) |
           ((a->high.y <= b->low.y) != (b->high.y <= a->low.y));
}

static void run_kernel(const inquiry *about, const ov2_pair *pairs, const uint8_t *open,
                       size_t count, uint8_t *meets) {
    corner_trio a[RECT_BATCH], b[RECT_BATCH];
    uint8_t answers[RECT_BATCH];
    /* Repeating the last pair is cheaper than leaving a vector part full. */
    size_t padded = count > 1 ? (count + 7) / 8 * 8 : count;
    for (size_t i = 0; i < padded; i++) {
        ov2_pair pair = pairs[open[fewer(i, count - 1)]];
        a[i] = about->a->corners[pair.a];
        b[i] = about->b->corners[pair.b];
    }
    ov2_batch first = {OV2_TRIANGLE, OV2_DOUBLE, padded,
                       &a->at->x,    &a->at->y,  .stride = sizeof(ov2_vec2)};
    ov2_batch second = first;
    second.x = &b->at->x;
    second.y = &b->at->y;
    ov2_batch_ask(ov2_usable_kernel(0), &first, &second, about->asked, answers, NULL);
    for (size_t i = 0; i < count; i++) {
        meets[open[i]] = answers[i];
    }
}

void ov2_answer_pairs(const inquiry *about, const ov2_pair *pairs, size_t count, uint8_t *meets) {
    assert(count <= RECT_BATCH);
    const shape_set first = *about->a, second = *about->b;
    question asked = about->asked;
    uint8_t open[RECT_BATCH] = {0};
    size_t open_count = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t a = pairs[i].a, b = pairs[i].b;
        unsigned shared_form = first.forms[a] & second.forms[b];
        if (shared_form == AS_RECT) {
            meets[i] = rects_meet(first.boxes[a], second.boxes[b]) &&
                       (asked == ASK_INTERSECTS || !only_touch(&first.boxes[a], &second.boxes[b]));
        } else if (shared_form == AS_CORNERS) {
            meets[i] = false;
            open[open_count] = (uint8_t)i;
            open_count += asked == ASK_INTERSECTS || !only_touch(&first.boxes[a], &second.boxes[b]);
        } else {
            figure rooms[2];
            meets[i] = ov2_figure_answer(figure_of(&first, a, &rooms[0]),
                                         figure_of(&second, b, &rooms[1]), asked);
        }
    }
    if (open_count > 0) {
        run_kernel(about, pairs, open, open_count, meets);
    }
}

size_t ov2_keep_meeting(const inquiry *about, ov2_pair *pairs, size_t count) {
    assert(count <= PAIRS_AT_ONCE);
    ov2_pair others[PAIRS_AT_ONCE];
    const ov2_pair *open = pairs;
    size_t kept = 0;
    if (about->asked == ASK_INTERSECTS && about->a->all_corners && about->b->all_corners) {
        kept = ov2_sift_shared_corners(about->a->corners, about->b->corners, pairs, count, others);
        open = others;
    }
    for (size_t left = count - kept, some; left > 0; left -= some, open += some) {
        uint8_t meets[RECT_BATCH];
        ov2_answer_pairs(about, open, some = fewer(left, RECT_BATCH), meets);
        for (size_t i = 0; i < some; i++) {
            pairs[kept] = open[i];
            kept += meets[i];
        }
    }
    return kept;
}
