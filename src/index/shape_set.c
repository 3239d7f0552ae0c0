#include "index/shape_set.h"

#include "shapes/kernel.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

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

#ifdef __SSE2__
ALWAYS_INLINE __m128 equal_parts(const ov2_vec2 *a, const ov2_vec2 *b) {
    return _mm_castpd_ps(_mm_cmpeq_pd(_mm_loadu_pd(&a->x), _mm_loadu_pd(&b->x)));
}

/* Of two pairs of corners: whether their x are equal, then their y, and so for the second pair. */
ALWAYS_INLINE __m128i side_by_side(__m128 first, __m128 second) {
    return _mm_castps_si128(_mm_shuffle_ps(first, second, _MM_SHUFFLE(2, 0, 2, 0)));
}
#endif

static bool share_a_corner(const corner_trio *a, const corner_trio *b) {
#ifdef __SSE2__
    __m128 equal[9];
#pragma GCC unroll 9
    for (int i = 0; i < 9; i++) {
        equal[i] = equal_parts(&a->at[i / 3], &b->at[i % 3]);
    }
    __m128i bytes = _mm_packs_epi16(
        _mm_packs_epi32(side_by_side(equal[0], equal[1]), side_by_side(equal[2], equal[3])),
        _mm_packs_epi32(side_by_side(equal[4], equal[5]), side_by_side(equal[6], equal[7])));
    int bits = _mm_movemask_epi8(bytes) | _mm_movemask_pd(_mm_castps_pd(equal[8])) << 16;
    return (bits & bits >> 1 & 0x15555) != 0;
#else
    bool same = false;
    for (int i = 0; i < 9; i++) {
        same |= same_point(a->at[i / 3], b->at[i % 3]);
    }
    return same;
#endif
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
    const shape_set first = *about->a, second = *about->b;
    question asked = about->asked;
    uint8_t open[RECT_BATCH];
    size_t open_count = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t a = pairs[i].a, b = pairs[i].b;
        unsigned shared_form = first.forms[a] & second.forms[b];
        if (shared_form == AS_RECT) {
            meets[i] = rects_meet(first.boxes[a], second.boxes[b]) &&
                       (asked == ASK_INTERSECTS || !only_touch(&first.boxes[a], &second.boxes[b]));
            continue;
        }
        if (shared_form != AS_CORNERS) {
            figure rooms[2];
            meets[i] = ov2_figure_answer(figure_of(&first, a, &rooms[0]),
                                         figure_of(&second, b, &rooms[1]), asked);
            continue;
        }
        /* These settle many neighbours in a mesh. */
        bool settled = asked == ASK_INTERSECTS
                           ? share_a_corner(&first.corners[a], &second.corners[b])
                           : only_touch(&first.boxes[a], &second.boxes[b]);
        meets[i] = asked == ASK_INTERSECTS;
        open[open_count] = (uint8_t)i;
        open_count += !settled;
    }
    if (open_count > 0) {
        run_kernel(about, pairs, open, open_count, meets);
    }
}
