/* Meets the aims in turn, each by a step at right angles to those before it (Gram-Schmidt). The
 * corner of a box so slides along its sides, which stay in their planes. */
#include "repair/aims.h"

#include "base/sort.h"

enum {
    MOST_TO_EXCEED = 256,
    MOST_SWEEPS = 512
};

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

/* Hildreth's method. An aim of 0 is held on both sides. */
bool ov2_exceed_aims(const aim *aims, size_t count, double room, meter *own, vec3 *move) {
    double pushes[MOST_TO_EXCEED] = {0}, largest = 0;
    size_t needs = 0;
    for (; needs < count && aims[needs].need <= KEEPS_DISTANCE; needs++) {
        largest = greater(largest, fabs(aims[needs].offset));
        for (size_t k = 0; k < needs && needs < MOST_TO_EXCEED; k++) {
            if (dot3(aims[k].normal, aims[needs].normal) > 0 &&
                ov2_aims_clash(&aims[k], &aims[needs])) {
                return false;
            }
        }
    }
    *move = (vec3){{0, 0, 0}};
    for (int sweep = 0; needs <= MOST_TO_EXCEED && sweep < MOST_SWEEPS &&
                        dot3(*move, *move) <= room * room && count_pass(own, needs, MEDIUM_WORK);
         sweep++) {
        double change = 0;
        for (size_t i = 0; i < needs; i++) {
            double push = pushes[i] + aims[i].offset - dot3(aims[i].normal, *move);
            push = push * aims[i].offset < 0 ? 0 : push;
            *move = plus3(*move, scaled3(aims[i].normal, push - pushes[i]));
            change += fabs(push - pushes[i]);
            pushes[i] = push;
        }
        if (change <= NEAR_ENOUGH * largest) {
            return dot3(*move, *move) <= room * room;
        }
    }
    return false;
}

vec3 ov2_follow_wish(aim *aims, size_t count, vec3 wish, meter *own) {
    size_t needs = 0;
    for (size_t i = 0; i < count; i++) {
        aims[needs] = aims[i];
        aims[needs].offset -= dot3(aims[i].normal, wish);
        needs += aims[i].need <= KEEPS_DISTANCE;
    }
    return plus3(wish, ov2_meet_aims(aims, needs, 0, own).move);
}

bool ov2_aims_clash(const aim *a, const aim *b) {
    double alignment = dot3(a->normal, b->normal);
    double left = fabs(b->offset - alignment * a->offset);
    double largest = greater(fabs(a->offset), fabs(b->offset));
    return a->need <= KEEPS_DISTANCE && b->need <= KEEPS_DISTANCE && left > NEAR_ENOUGH * largest &&
           left * left > 4 * largest * largest * (1 - alignment * alignment);
}
