/* Meets the aims in turn, each by a step at right angles to those before it (Gram-Schmidt). The
 * corner of a box so slides along its sides, which stay in their planes. */
#include "repair/aims.h"

#include "base/sort.h"

/* How far a move may be, as a multiple of the largest offset. Planes that meet at a shallow angle
 * would send it far along them. */
static const double LONGEST_FOR_A_NEED = 6, LONGEST_FOR_A_WISH = 2;
/* An aim is met within this share of the largest offset, which tells the layers of a stack apart.
 */
static const double NEAR_ENOUGH = 0.02;
/* A normal with less than this squared length outside those before it adds no new direction. */
static const double SHALLOW = 0.25, PARALLEL = 1e-6;

static int compare_aims(const void *first, const void *second) {
    const aim *a = first, *b = second;
    if (a->need != b->need) {
        return a->need < b->need ? -1 : 1;
    }
    if (fabs(a->offset) != fabs(b->offset)) {
        return fabs(a->offset) > fabs(b->offset) ? -1 : 1;
    }
    return (a->owner > b->owner) - (a->owner < b->owner);
}

aimed_move ov2_meet_aims(aim *aims, size_t count, double room, meter *own) {
    aimed_move result = {.leader = OV2_NONE};
    double largest = 0;
    if (count == 0 || !ov2_sort(aims, count, sizeof *aims, compare_aims, own)) {
        return result;
    }
    for (size_t i = 0; i < count; i++) {
        result.leader = fabs(aims[i].offset) > largest ? aims[i].panel : result.leader;
        largest = greater(largest, fabs(aims[i].offset));
    }
    vec3 used[3];
    for (size_t i = 0, taken = 0; largest > 0 && i < count && taken < 3; i++) {
        vec3 across = aims[i].normal;
        for (size_t k = 0; k < taken; k++) {
            across = minus3(across, scaled3(used[k], dot3(across, used[k])));
        }
        double left = aims[i].offset - dot3(aims[i].normal, result.move),
               squared = dot3(across, across);
        bool is_met = fabs(left) <= NEAR_ENOUGH * largest && aims[i].need != CLOSES_SEAM;
        if (squared < (is_met ? SHALLOW : PARALLEL)) {
            continue;
        }
        vec3 move = plus3(result.move, scaled3(across, left / squared));
        double longest = aims[i].need <= CLOSES_SEAM ? LONGEST_FOR_A_NEED * largest
                         : taken == 0                ? INFINITY
                                                     : lesser(LONGEST_FOR_A_WISH * largest, room);
        if (dot3(move, move) <= greater(longest * longest, dot3(result.move, result.move))) {
            result.move = move;
            used[taken++] = unit3(across);
        }
    }
    for (size_t i = 0; i < count && aims[i].need <= KEEPS_DISTANCE; i++) {
        result.misses |=
            fabs(aims[i].offset - dot3(aims[i].normal, result.move)) > NEAR_ENOUGH * largest;
    }
    count_pass(own, count, MEDIUM_WORK);
    return result;
}

bool ov2_aims_clash(const aim *a, const aim *b) {
    double alignment = dot3(a->normal, b->normal);
    double left = fabs(b->offset - alignment * a->offset);
    double largest = greater(fabs(a->offset), fabs(b->offset));
    return a->need <= KEEPS_DISTANCE && b->need <= KEEPS_DISTANCE && left > NEAR_ENOUGH * largest &&
           left * left > 4 * largest * largest * (1 - alignment * alignment);
}
