#include "tests/support/rounded_oracle.h"

#include "tests/support/polygon_oracle.h"
#include "tests/support/whole.h"

static void set_whole_difference(mpz_t result, double a, double b, int power, mpz_t scratch) {
    set_whole(result, a, power);
    set_whole(scratch, b, power);
    mpz_sub(result, result, scratch);
}

/* The sign of the distance from the point to the edge, less |lengths.x - lengths.y|. The nearest
 * point is share / whole of the way along. */
static int compare_gap(ov2_vec2 point, ov2_vec2 from, ov2_vec2 to, ov2_vec2 lengths) {
    int power = power_dividing_point(point, power_dividing_point(lengths, COARSEST_POWER));
    power = power_dividing_point(from, power_dividing_point(to, power));
    mpz_t along[2], gap[2], share, whole, sum;
    mpz_inits(along[0], along[1], gap[0], gap[1], share, whole, sum, NULL);
    for (int i = 0; i < 2; i++) {
        set_whole_difference(along[i], i ? to.y : to.x, i ? from.y : from.x, power, sum);
        set_whole_difference(gap[i], i ? point.y : point.x, i ? from.y : from.x, power, sum);
        mpz_addmul(share, along[i], gap[i]);
        mpz_addmul(whole, along[i], along[i]);
    }
    if (mpz_sgn(share) <= 0 || mpz_cmp(share, whole) >= 0) {
        mpz_set_ui(share, mpz_sgn(share) > 0);
        mpz_set_ui(whole, 1);
    }
    for (int i = 0; i < 2; i++) {
        mpz_mul(gap[i], gap[i], whole);
        mpz_submul(gap[i], along[i], share);
    }
    set_whole_difference(share, lengths.x, lengths.y, power, sum);
    mpz_mul(share, share, whole);
    mpz_mul(sum, gap[0], gap[0]);
    mpz_addmul(sum, gap[1], gap[1]);
    mpz_submul(sum, share, share);
    int sign = mpz_sgn(sum);
    mpz_clears(along[0], along[1], gap[0], gap[1], share, whole, sum, NULL);
    return sign;
}

/* The least of compare_gap over the corners of one outline and the edges of another. */
static int least_gap(const rings *corners, const rings *edges, ov2_vec2 lengths) {
    int least = 1;
    for (size_t i = 0; i < corners->corner_count; i++) {
        for (size_t k = 0; k < edges->corner_count && least >= 0; k++) {
            int sign = compare_gap(corners->corners[i], edges->corners[k],
                                   edges->corners[next_corner(edges, k)], lengths);
            least = sign < least ? sign : least;
        }
    }
    return least;
}

/* For outlines that do not cross. */
static int compare_outlines(const rings *a, const rings *b, ov2_vec2 lengths) {
    int first = least_gap(a, b, lengths), second = first < 0 ? first : least_gap(b, a, lengths);
    return first < second ? first : second;
}

/* `core_contains` says whether A's core contains B's. */
static bool covers(widened a, widened b, bool core_contains) {
    ov2_vec2 radii = {a.radius, b.radius};
    if (a.radius < b.radius) {
        return core_contains && compare_outlines(a.core, b.core, radii) >= 0;
    }
    for (size_t i = 0; i < b.core->corner_count && !core_contains; i++) {
        rings corner = {&b.core->corners[i], (size_t[]){1}, 1, 1};
        if (least_gap(&corner, a.core, radii) > 0 &&
            oracle_relate_rings(&corner, a.core) == OV2_DISJOINT) {
            return false;
        }
    }
    return true;
}

ov2_relation oracle_relate_widened(widened a, widened b) {
    ov2_relation cores = oracle_relate_rings(a.core, b.core);
    int gap = cores != OV2_DISJOINT
                  ? -1
                  : compare_outlines(a.core, b.core, (ov2_vec2){a.radius, -b.radius});
    if (gap >= 0) {
        return gap > 0 ? OV2_DISJOINT : OV2_TOUCHING;
    }
    bool contains = covers(a, b, cores == OV2_CONTAINS), within = covers(b, a, cores == OV2_WITHIN);
    return contains ? (within ? OV2_EQUAL : OV2_CONTAINS) : within ? OV2_WITHIN : OV2_OVERLAPPING;
}
