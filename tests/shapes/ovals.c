/* Circles and ellipses at and around tangency. */
#include "tests/shapes/checks.h"
#include "tests/shapes/draw.h"
#include "tests/support/unit.h"

static const long double degree = 3.14159265358979323846264338327950288L / 180;

/* Circles, with x stretched: an affine image, which keeps every relation. */
typedef struct stretch {
    rng *random;
    double x, y, origin;
} stretch;

static ov2_vec2 stretched(const stretch *by, double x, double y) {
    return (ov2_vec2){by->origin + by->x * x, by->y * y - by->origin};
}

static figure stretched_circle(const stretch *by, double x, double y, double radius) {
    ov2_vec2 center = stretched(by, x, y);
    return figure_of(by->x == by->y ? ov2_circle(center, by->y * radius)
                     : random_int(by->random, 0, 1)
                         ? ov2_ellipse(center, by->x * radius, by->y * radius, 180)
                         : ov2_ellipse(center, by->y * radius, by->x * radius, -90));
}

/* As it is, and then with A's center an ulp or two away. */
static void check_tangent(const stretch *by, double radius, figure b, ov2_relation expected,
                          int seen[]) {
    figure a = stretched_circle(by, 0, 0, radius);
    ov2_shape moved = a.shape;
    moved.as.corners[0].x = nudged(by->random, moved.as.corners[0].x, OV2_DOUBLE);
    moved.as.corners[0].y = nudged(by->random, moved.as.corners[0].y, OV2_DOUBLE);
    figure near = figure_of(moved);
    seen[check_against_oracle(&near, &b)]++;
    free_figure(&near);
    check_known(a, b, expected);
}

static figure upright_polygon(const ov2_vec2 *shell, const ov2_vec2 *hole) {
    rings outline = one_ring(shell, 4);
    if (hole) {
        add_ring(&outline, hole, 4);
    }
    figure made = polygon_figure(&outline, (ov2_vec2){0, 0}, 0);
    free_rings(&outline);
    return made;
}

/* x^2 + y^2 = r^2 */
static void check_triple(const stretch *by, double x, double y, double r, int seen[]) {
    ov2_vec2 inner[4], outer[4], far[4];
    for (int i = 0; i < 4; i++) {
        inner[i] = stretched(by, x, y);
        outer[i] = stretched(by, x + y, y - x);
        far[i] = stretched(by, 3 * x, 3 * y);
        double turned = -y;
        y = x;
        x = turned;
    }
    check_tangent(by, r, figure_of(ov2_point(inner[0])), OV2_TOUCHING, seen);
    check_tangent(by, r, figure_of(ov2_segment(outer[0], outer[1])), OV2_TOUCHING, seen);
    check_tangent(by, r, figure_of(ov2_segment(inner[0], far[0])), OV2_TOUCHING, seen);
    check_tangent(by, r, figure_of(ov2_segment(inner[0], inner[1])), OV2_CONTAINS, seen);
    check_tangent(by, r, figure_of(ov2_triangle(outer[0], outer[1], far[0])), OV2_TOUCHING, seen);
    check_tangent(by, r, upright_polygon(inner, NULL), OV2_CONTAINS, seen);
    check_tangent(by, r, upright_polygon(outer, NULL), OV2_WITHIN, seen);
    check_tangent(by, r, upright_polygon(far, outer), OV2_TOUCHING, seen);
    check_tangent(by, r, stretched_circle(by, 3 * x, 3 * y, 2 * r), OV2_TOUCHING, seen);
    check_tangent(by, r, stretched_circle(by, 2 * x, 2 * y, 3 * r), OV2_WITHIN, seen);
    check_tangent(by, 3 * r, stretched_circle(by, x, y, 2 * r), OV2_CONTAINS, seen);
}

TEST(pythagorean_tangents_are_exact) {
    rng random = {345};
    int seen[OV2_EQUAL + 1] = {0};
    for (int round = 0; round < rounds(120); round++) {
        double m = random_int(&random, 2, round % 2 ? 9 : 1 << 22);
        double n = random_int(&random, 1, (int)m - 1);
        double unit = ldexp(1, round % 3 ? 0 : random_int(&random, -1074, 960));
        stretch by = {&random, unit * (round % 4 < 2 ? 1 : random_int(&random, 2, 7)), unit,
                      round % 5 ? unit * m * m : unit * 0x1p52};
        check_triple(&by, m * m - n * n, 2 * m * n, m * m + n * n, seen);
    }
    for (int relation = 0; relation < OV2_EQUAL; relation++) {
        assert_true(seen[relation] > 20);
    }
}

typedef struct long_vector {
    long double x, y;
} long_vector;

/* From the center to the point of the true ellipse that is farthest in a direction. */
static long_vector support(ov2_vec2 radii, double degrees, long double angle) {
    long double c = cosl(degrees * degree), s = sinl(degrees * degree);
    long double x = radii.x * cosl(angle - degrees * degree);
    long double y = radii.y * sinl(angle - degrees * degree), length = hypotl(x, y);
    x *= radii.x / length;
    y *= radii.y / length;
    return (long_vector){c * x - s * y, s * x + c * y};
}

static ov2_vec2 draw_radii(rng *random, double size, int most_halvings) {
    double x = size * random_real(random, 1, 2), y = size * random_real(random, 1, 2);
    return (ov2_vec2){x, ldexp(y, -random_int(random, 0, most_halvings))};
}

/* Needles, tiny against huge, and far from the origin; kissing from outside or from inside. */
TEST(turned_ellipses_near_tangency_match_the_oracle) {
    rng random = {346};
    int seen[OV2_EQUAL + 1] = {0};
    for (int round = 0; round < rounds(2000); round++) {
        double size = ldexp(1, round % 3 ? 0 : random_int(&random, -900, 900));
        int thinness = round % 4 ? 2 : 50, shrinking = random_int(&random, 0, round % 5 ? 3 : 50);
        ov2_vec2 large = draw_radii(&random, size, thinness);
        ov2_vec2 small = draw_radii(&random, ldexp(size, -shrinking), thinness);
        small.y = round % 11 ? small.y : small.x;
        double turn = random_real(&random, -180, 180), other_turn = random_real(&random, 0, 360);
        double far = round % 7 ? 0 : ldexp(size, random_int(&random, 0, 50));
        long double angle = random_real(&random, 0, 360) * degree;
        long double side = random_int(&random, 0, 1) ? 1 : -1;
        long double slack = 1 + ldexpl(random_int(&random, -1, 1), -random_int(&random, 25, 60));
        long_vector p = support(large, turn, angle), q = support(small, other_turn, angle);
        ov2_vec2 center = {(double)(far + slack * p.x + side * q.x),
                           (double)(far + slack * p.y + side * q.y)};
        figure a = figure_of(ov2_ellipse((ov2_vec2){far, far}, large.x, large.y, turn));
        figure b = figure_of(ov2_ellipse(center, small.x, small.y, other_turn));
        seen[check_against_oracle(&a, &b)]++;
    }
    assert_true(seen[OV2_DISJOINT] > 100 && seen[OV2_OVERLAPPING] > 100);
    assert_true(seen[OV2_CONTAINS] > 100);
}

/* With the C library's sine and cosine, so this holds the rounded axes to the true ellipse. */
TEST(ellipses_are_right_to_one_part_in_a_billion) {
    rng random = {347};
    for (int round = 0; round < rounds(400); round++) {
        ov2_vec2 radii = draw_radii(&random, 1, 12), center = {0, 0};
        double turn = random_real(&random, -720, 720);
        long double angle = random_real(&random, 0, 360) * degree;
        bool outside = round % 2;
        long_vector p = support(radii, turn, angle);
        long double scale = outside ? 1 + 1e-9L : 1 - 1e-9L;
        ov2_vec2 point = {(double)(scale * p.x), (double)(scale * p.y)};
        ov2_vec2 along = {(double)-sinl(angle), (double)cosl(angle)};
        ov2_shape ellipse = ov2_ellipse(center, radii.x, radii.y, turn);
        ov2_shape tangent = ov2_segment((ov2_vec2){point.x - along.x, point.y - along.y},
                                        (ov2_vec2){point.x + along.x, point.y + along.y});
        ov2_shape twin = ov2_ellipse((ov2_vec2){2 * point.x, 2 * point.y}, radii.x, radii.y, turn);
        ov2_relation deep = outside ? OV2_DISJOINT : OV2_OVERLAPPING;
        check_known(figure_of(ellipse), figure_of(ov2_point(point)),
                    outside ? OV2_DISJOINT : OV2_CONTAINS);
        check_known(figure_of(ellipse), figure_of(tangent), deep);
        check_known(figure_of(ellipse), figure_of(twin), deep);
    }
}

TEST(one_ellipse_written_in_other_ways_is_equal) {
    rng random = {348};
    for (int round = 0; round < rounds(270); round++) {
        ov2_vec2 center;
        draw_points(&random, (family)(round % FAMILY_COUNT), OV2_DOUBLE, &center, 1);
        ov2_vec2 r = draw_radii(&random, ldexp(1, random_int(&random, -1000, 1000)), 60);
        double turn = random_int(&random, -5760, 5760) / (round % 2 ? 16.0 : 1024.0);
        turn = round % 5 ? turn : 45 * random_int(&random, -8, 8);
        ov2_shape ellipse = ov2_ellipse(center, r.x, r.y, turn);
        const ov2_shape same[] = {ellipse, ov2_ellipse(center, r.x, r.y, turn + 180),
                                  ov2_ellipse(center, r.x, r.y, turn - 3600),
                                  ov2_ellipse(center, r.y, r.x, turn + 90),
                                  ov2_ellipse(center, r.y, r.x, turn - 90)};
        for (size_t i = 0; i < COUNT_OF(same); i++) {
            check_known(figure_of(ellipse), figure_of(same[i]), OV2_EQUAL);
        }
        check_known(figure_of(ov2_ellipse(center, r.x, r.x, turn)),
                    figure_of(ov2_circle(center, r.x)), OV2_EQUAL);
    }
}

/* The rims agree to third order at the end of an axis, where the circle has radius b^2 / a. */
TEST(circles_of_curvature_are_told_from_their_neighbours) {
    ov2_shape ellipse = ov2_ellipse((ov2_vec2){0, 0}, 4, 2, 0);
    const struct {
        ov2_shape circle;
        ov2_relation expected;
    } cases[] = {
        {ov2_circle((ov2_vec2){3, 0}, 1), OV2_CONTAINS},
        {ov2_circle((ov2_vec2){3 - 0x1p-50, 0}, 1 + 0x1p-50), OV2_OVERLAPPING},
        {ov2_circle((ov2_vec2){0, -6}, 8), OV2_WITHIN},
        {ov2_circle((ov2_vec2){0, -6 + 0x1p-49}, 8 - 0x1p-49), OV2_OVERLAPPING},
        {ov2_circle((ov2_vec2){0, 0}, 2), OV2_CONTAINS},
        {ov2_circle((ov2_vec2){0, 0}, 4), OV2_WITHIN},
        {ov2_circle((ov2_vec2){2, 0}, 2), OV2_OVERLAPPING},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        check_known(figure_of(ellipse), figure_of(cases[i].circle), cases[i].expected);
    }
}

/* From the point of the rim at an angle to the figure's core: 0 inside it. */
static long double gap_to_core(const oval *rim, long double angle, const rings *core) {
    long double c = cos((double)angle), s = sin((double)angle), least = INFINITY;
    bool inside = core->corner_count > 2;
    for (size_t i = 0; i < core->corner_count; i++) {
        ov2_vec2 from = core->corners[i], to = core->corners[next_corner(core, i)];
        long double x = rim->center.x - from.x + c * rim->u.x + s * rim->v.x, dx = to.x - from.x;
        long double y = rim->center.y - from.y + c * rim->u.y + s * rim->v.y, dy = to.y - from.y;
        long double share = (x * dx + y * dy) / (dx * dx + dy * dy);
        share = share < 0 ? 0 : share > 1 ? 1 : share;
        inside &= dx * y > dy * x;
        x -= share * dx;
        y -= share * dy;
        least = x * x + y * y < least ? x * x + y * y : least;
    }
    return inside ? 0 : sqrtl(least);
}

/* The greatest gap round the rim, or for a sign of -1 the least: every peak among samples, refined.
 */
static double extreme_gap(const oval *rim, const rings *core, int sign) {
    enum {
        SAMPLES = 180
    };
    long double gaps[SAMPLES], best = -INFINITY, step = 360 * degree / SAMPLES;
    for (int i = 0; i < SAMPLES; i++) {
        gaps[i] = sign * gap_to_core(rim, i * step, core);
    }
    for (int i = 0; i < SAMPLES; i++) {
        long double low = (i - 1) * step, high = (i + 1) * step;
        bool peaks =
            gaps[i] > gaps[(i + 1) % SAMPLES] && gaps[i] >= gaps[(i + SAMPLES - 1) % SAMPLES];
        for (int k = 0; k < 50 && peaks; k++) {
            long double first = (2 * low + high) / 3, second = (low + 2 * high) / 3;
            bool rises =
                sign * gap_to_core(rim, first, core) < sign * gap_to_core(rim, second, core);
            *(rises ? &low : &high) = rises ? first : second;
        }
        best = fmaxl(best, peaks ? sign * gap_to_core(rim, low, core) : gaps[i]);
    }
    return (double)(sign * best);
}

/* Widens a box, which may be flat, and scales both shapes, which changes no relation. */
static void check_widened(ov2_shape box, double radius, ov2_shape ellipse, double scale,
                          ov2_relation expected) {
    ov2_vec2 size = box.as.box.size, center = ellipse.as.ellipse.center;
    ov2_vec2 radii = ellipse.as.ellipse.radii;
    figure a = figure_of(ov2_rounded_box((ov2_vec2){0, 0}, scale * (size.x + 2 * radius),
                                         scale * (size.y + 2 * radius), scale * radius,
                                         box.as.box.degrees));
    figure b = figure_of(ov2_ellipse((ov2_vec2){scale * center.x, scale * center.y},
                                     scale * radii.x, scale * radii.y, ellipse.as.ellipse.degrees));
    check_relation(&a, &b, expected);
    free_figure(&a);
    free_figure(&b);
}

/* Just either side of the radius at which a rounded shape first meets an ellipse, and of that at
 * which it first covers it. */
TEST(rounded_shapes_meet_and_cover_ellipses_at_the_right_radius) {
    const double hair = 1e-12;
    rng random = {63};
    int apart = 0, covered = 0;
    for (int round = 0; round < rounds(1200); round++) {
        double spread = round % 3 ? 4 : 1;
        double scale = ldexp(1, round % 5 ? 0 : random_int(&random, -900, 1000));
        double width = random_real(&random, 0.1, 4), height = random_real(&random, 0.1, 4);
        ov2_shape box =
            ov2_box((ov2_vec2){0, 0}, width, round % 2 * height, random_real(&random, 0, 360));
        ov2_vec2 center, radii;
        center.x = random_real(&random, -spread, spread);
        center.y = random_real(&random, -spread, spread);
        radii.x = random_real(&random, 0.2, 3);
        radii.y = round % 7 ? random_real(&random, 0.2, 3) : radii.x * (1 + 1e-7);
        figure core = figure_of(box);
        figure ellipse =
            figure_of(ov2_ellipse(center, radii.x, radii.y, random_real(&random, 0, 360)));
        double near = extreme_gap(&ellipse.rim, &core.outline, -1);
        double far = extreme_gap(&ellipse.rim, &core.outline, 1);
        if (oracle_relate_figures(&core, &ellipse) == OV2_DISJOINT && near > 1e-3) {
            check_widened(box, near - hair, ellipse.shape, scale, OV2_DISJOINT);
            check_widened(box, near + hair, ellipse.shape, scale, OV2_OVERLAPPING);
            apart++;
        }
        if (far > 1e-3) {
            check_widened(box, far - hair, ellipse.shape, scale, OV2_OVERLAPPING);
            check_widened(box, far + hair, ellipse.shape, scale, OV2_CONTAINS);
            covered++;
        }
        free_figure(&core);
        free_figure(&ellipse);
    }
    assert_true(apart > 300 && covered > 1000);
}

TEST(rounded_shapes_tangent_to_ellipses_are_exact) {
    const ov2_vec2 origin = {0, 0};
    const struct {
        ov2_shape rounded, ellipse;
        ov2_relation expected;
    } cases[] = {
        {ov2_rounded_box(origin, 20, 10, 2, 0), ov2_ellipse(origin, 10, 5, 0), OV2_CONTAINS},
        {ov2_rounded_box(origin, 20, 10, 5, 0), ov2_ellipse(origin, 5, 10, 90), OV2_CONTAINS},
        {ov2_rounded_box(origin, 20, 10, 5, 0), ov2_ellipse(origin, 10 + 0x1p-30, 5, 0),
         OV2_OVERLAPPING},
        {ov2_rounded_box(origin, 20, 10, 2, 0), ov2_ellipse(origin, 9, 5 + 0x1p-50, 0),
         OV2_OVERLAPPING},
        {ov2_rounded_box(origin, 20, 10, 2, 0), ov2_ellipse((ov2_vec2){1, 8}, 7, 3, 0),
         OV2_TOUCHING},
        {ov2_rounded_box(origin, 20, 10, 2, 0), ov2_ellipse((ov2_vec2){9, 8}, 7, 3, 0),
         OV2_DISJOINT},
        {ov2_rounded_box(origin, 20, 10, 5, 0), ov2_ellipse((ov2_vec2){17, 0}, 7, 3, 0),
         OV2_TOUCHING},
        {ov2_capsule((ov2_vec2){-6, 0}, (ov2_vec2){6, 0}, 2), ov2_ellipse(origin, 8, 4, 0),
         OV2_WITHIN},
        {ov2_capsule((ov2_vec2){-1e200, 0}, (ov2_vec2){1e200, 0}, 1),
         ov2_ellipse((ov2_vec2){1e100, 1 + 0x1p-52}, 1e-300, 0x1p-52, 0), OV2_TOUCHING},
        {ov2_capsule((ov2_vec2){-3, -4}, (ov2_vec2){-9, -4}, 5),
         ov2_ellipse((ov2_vec2){-2e-200, 0}, 1e-200, 1e-201, 0), OV2_CONTAINS},
        {ov2_capsule((ov2_vec2){-3, -4}, (ov2_vec2){-9, -4}, 5),
         ov2_ellipse((ov2_vec2){-2e-200, 0}, 1e-200, 2e-200, 0), OV2_OVERLAPPING},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        figure a = figure_of(cases[i].rounded), b = figure_of(cases[i].ellipse);
        check_relation(&a, &b, cases[i].expected);
        free_figure(&a);
        free_figure(&b);
    }
}

/* In every family of hard input, against what the exact relations of its discs and core imply. */
TEST(rounded_shapes_agree_with_their_parts_about_ellipses) {
    rng random = {64};
    int seen[OV2_EQUAL + 1] = {0};
    for (int round = 0; round < rounds(900); round++) {
        setting scene = draw_setting(&random, (family)(round % FAMILY_COUNT));
        figure ellipse = draw_figure(&scene, OV2_ELLIPSE, NULL);
        figure shape = draw_figure(&scene, round % 2 ? OV2_CAPSULE : OV2_ROUNDED_BOX, &ellipse);
        if (is_oval(&ellipse) && shape.radius > 0) {
            ov2_relation of_core = oracle_relate_oval_to_rings(&ellipse.rim, &shape.outline), found;
            bool meets = of_core != OV2_DISJOINT, touches = meets;
            bool contains = of_core == OV2_WITHIN, within = true;
            for (size_t i = 0; i < shape.outline.corner_count; i++) {
                oval disc = {shape.outline.corners[i], {shape.radius, 0}, {0, shape.radius}};
                ov2_relation part = oracle_relate_ovals(&disc, &ellipse.rim);
                touches |= part != OV2_DISJOINT;
                meets |= part >= OV2_OVERLAPPING;
                contains |= part == OV2_CONTAINS || part == OV2_EQUAL;
                within &= part >= OV2_WITHIN;
            }
            assert_int_equal(ov2_relate(&shape.shape, &ellipse.shape, &found), OV2_OK);
            check_relation(&shape, &ellipse, found);
            assert_true(found >= (meets ? OV2_OVERLAPPING : touches ? OV2_TOUCHING : OV2_DISJOINT));
            assert_true(!contains || found == OV2_CONTAINS || found == OV2_EQUAL);
            assert_int_equal(found >= OV2_WITHIN, within);
            seen[found]++;
        }
        free_figure(&ellipse);
        free_figure(&shape);
    }
    for (int relation = 0; relation < OV2_EQUAL; relation++) {
        assert_true(seen[relation] > 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pythagorean_tangents_are_exact),
        cmocka_unit_test(turned_ellipses_near_tangency_match_the_oracle),
        cmocka_unit_test(ellipses_are_right_to_one_part_in_a_billion),
        cmocka_unit_test(one_ellipse_written_in_other_ways_is_equal),
        cmocka_unit_test(circles_of_curvature_are_told_from_their_neighbours),
        cmocka_unit_test(rounded_shapes_meet_and_cover_ellipses_at_the_right_radius),
        cmocka_unit_test(rounded_shapes_tangent_to_ellipses_are_exact),
        cmocka_unit_test(rounded_shapes_agree_with_their_parts_about_ellipses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
