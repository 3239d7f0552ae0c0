/* Exact arithmetic, orientation and the sine and cosine. */
#include "base/angle.h"
#include "exact/big.h"
#include "tests/support/inputs.h"
#include "tests/support/oracle.h"
#include "tests/support/unit.h"

#include <float.h>
#include <gmp.h>

static void assert_big_is(const big *number, const mpq_t expected) {
    mpq_t value;
    mpq_init(value);
    mpz_import(mpq_numref(value), (size_t)number->length, -1, sizeof(uint32_t), 0, 0,
               number->limbs);
    if (number->exponent < 0) {
        mpq_div_2exp(value, value, -32L * number->exponent);
    } else {
        mpq_mul_2exp(value, value, 32L * number->exponent);
    }
    mpz_mul_si(mpq_numref(value), mpq_numref(value), number->sign);
    assert_true(mpq_equal(value, expected));
    mpq_clear(value);
}

/* ((a - b) * (a - b))^2 + a, with a and b up to the ends of the range. */
static void check_fourth_power(double a, double b) {
    big difference, square, fourth, term, sum;
    ov2_big_difference(&difference, a, b);
    ov2_big_multiply(&square, &difference, &difference);
    ov2_big_multiply(&fourth, &square, &square);
    ov2_big_set(&term, a);
    ov2_big_add(&sum, &fourth, &term);
    mpq_t x, y;
    mpq_inits(x, y, NULL);
    mpq_set_d(x, a);
    mpq_set_d(y, b);
    mpq_sub(y, x, y);
    assert_big_is(&difference, y);
    mpq_mul(y, y, y);
    mpq_mul(y, y, y);
    mpq_add(y, y, x);
    assert_big_is(&sum, y);
    mpq_clears(x, y, NULL);
}

TEST(big_numbers_match_rationals) {
    check_fourth_power(DBL_MAX, DBL_TRUE_MIN);
    check_fourth_power(DBL_TRUE_MIN, -DBL_MAX);
    check_fourth_power(DBL_MAX, -DBL_MAX);
    rng random = {1};
    for (int i = 0; i < 9000; i++) {
        ov2_vec2 pair;
        draw_points(&random, (family)(i % FAMILY_COUNT), OV2_DOUBLE, &pair, 1);
        check_fourth_power(pair.x, pair.y);
    }
}

TEST(orientation_matches_the_oracle) {
    rng random = {2};
    int seen[3] = {0};
    for (int i = 0; i < 90000; i++) {
        ov2_vec2 at[3];
        draw_points(&random, (family)(i % FAMILY_COUNT), OV2_DOUBLE, at, 3);
        int side;
        assert_int_equal(ov2_orient(at[0], at[1], at[2], &side), OV2_OK);
        assert_int_equal(side, oracle_orient(at[0], at[1], at[2]));
        seen[side + 1]++;
    }
    assert_true(seen[0] > 1000 && seen[1] > 1000 && seen[2] > 1000);
}

/* On y = x, with differences that all round: only the last stage can tell. */
TEST(orientation_sees_one_ulp_off_a_long_line) {
    ov2_vec2 from = {1e-30, 1e-30}, to = {1e30, 1e30};
    for (int offset = -1; offset <= 1; offset++) {
        int side;
        ov2_vec2 point = {0.1, offset ? nextafter(0.1, offset) : 0.1};
        assert_int_equal(ov2_orient(from, to, point, &side), OV2_OK);
        assert_int_equal(side, offset);
    }
}

TEST(directions_are_exact_at_right_angles_and_close_elsewhere) {
    static const ov2_vec2 axes[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (int quarter = -8; quarter <= 8; quarter++) {
        ov2_vec2 found = ov2_direction(90.0 * quarter), axis = axes[(quarter + 8) % 4];
        assert_true(found.x == axis.x && found.y == axis.y);
    }
    rng random = {3};
    for (int i = 0; i < 10000; i++) {
        double degrees = random_real(&random, -720, 720);
        long double radians = degrees * (acosl(-1) / 180);
        assert_true(fabsl(ov2_direction(degrees).x - cosl(radians)) <= 0x1p-52);
        assert_true(fabsl(ov2_direction(degrees).y - sinl(radians)) <= 0x1p-52);
    }
}

/* The steps that define the corners of turned shapes, written plainly. */
static ov2_vec2 defined_direction(double degrees) {
    double within_turn = fmod(degrees, 360), quarters = round(within_turn / 90);
    double rest = within_turn - 90 * quarters, radians = rest * 0.017453292519943295;
    ov2_vec2 direction = {1, 1};
    for (int k = 17; k >= 1; k -= 2) {
        direction.x = 1 - radians * radians / (k * (k + 1)) * direction.x;
        direction.y = 1 - radians * radians / ((k + 1) * (k + 2)) * direction.y;
    }
    direction.y = fabs(rest) == 45 ? copysign(direction.x, rest) : radians * direction.y;
    for (int turns = ((int)quarters + 4) % 4; turns > 0; turns--) {
        direction = (ov2_vec2){0 - direction.y, direction.x};
    }
    return direction;
}

TEST(directions_keep_their_bits) {
    rng random = {4};
    for (int i = 0; i < 100000; i++) {
        double degrees = 45 * random_int(&random, -20, 20);
        if (i % 4 == 1) {
            degrees = nextafter(degrees, random_real(&random, -1e4, 1e4));
        } else if (i % 4 > 1) {
            degrees += ldexp(random_real(&random, -1, 1), i % 4 == 2 ? 6 : i / 4 % 2000 - 1070);
        }
        ov2_vec2 found = ov2_direction(degrees), defined = defined_direction(degrees);
        assert_memory_equal(&found, &defined, sizeof found);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(big_numbers_match_rationals),
        cmocka_unit_test(orientation_matches_the_oracle),
        cmocka_unit_test(orientation_sees_one_ulp_off_a_long_line),
        cmocka_unit_test(directions_are_exact_at_right_angles_and_close_elsewhere),
        cmocka_unit_test(directions_keep_their_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
