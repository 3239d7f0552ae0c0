/* Holds the quick routines for common pairs to the exact tests, and to measures that are taken by
 * brute force in long doubles. OV2_TEST_EFFORT multiplies the cases. */
#include "measures/pairs/pairs.h"
#include "base/angle.h"
#include "measures/minkowski.h"
#include "measures/pairs/two_lanes.h"
#include "tests/measures/specimen.h"
#include "tests/support/unit.h"

#include <stdlib.h>

enum {
    OUTLINES = 24,
    BATCH = 300, /* a block and a ragged end */
    MOST_CORNERS = MOST_CORE_CORNERS + 1
};

typedef enum scene {
    ORDINARY,
    LATTICE,  /* halves, upright: ties and exact contacts */
    DECIMALS, /* tenths, upright: contacts to within a rounding */
    ALIGNED,  /* one angle for all, give or take a hair */
    SLIVERS,  /* sizes from 1 down to nothing */
    FAR_OFF,  /* up to 1e15 from (0, 0) */
    RESCALED, /* from 1e-70 to 1e70 */
    WOUND_UP, /* angles of many turns */
    SCENE_COUNT
} scene;

typedef struct stage {
    rng random;
    scene kind;
    double unit, degrees;
    ov2_vec2 origin;
    ov2_polygon *outlines[OUTLINES];
} stage;

static const ov2_shape_kind kinds[] = {OV2_BOX,     OV2_CIRCLE,  OV2_POLYGON, OV2_TRIANGLE,
                                       OV2_SEGMENT, OV2_CAPSULE, OV2_POINT,   OV2_ROUNDED_BOX};

static int rounds(int usual) {
    const char *effort = getenv("OV2_TEST_EFFORT");
    long factor = effort ? strtol(effort, NULL, 10) : 1;
    return factor > 1 && factor <= 10000 ? usual * (int)factor : usual;
}

static double draw_number(stage *at, int low, int high) {
    if (at->kind == LATTICE || at->kind == DECIMALS) {
        int parts = at->kind == LATTICE ? 2 : 10;
        return random_int(&at->random, low * parts, high * parts) / (double)parts;
    }
    return at->unit * random_real(&at->random, low, high);
}

static double draw_length(stage *at) {
    bool shrinks = at->kind == SLIVERS && random_int(&at->random, 0, 1);
    return draw_number(at, 0, 2) * (shrinks ? pow(10, random_real(&at->random, -20, 0)) : 1);
}

static double draw_angle(stage *at) {
    double quarters = 90 * random_int(&at->random, -5, 5);
    if (at->kind == LATTICE || at->kind == DECIMALS || random_int(&at->random, 0, 7) == 0) {
        return quarters;
    }
    if (at->kind == ALIGNED) {
        return at->degrees + quarters + pow(10, random_real(&at->random, -25, -3));
    }
    double most = at->kind == WOUND_UP ? pow(10, random_real(&at->random, 0, 15)) : 400;
    return random_real(&at->random, -most, most);
}

static ov2_vec2 draw_point(stage *at) {
    double x = draw_number(at, -1, 1), y = draw_number(at, -1, 1);
    return plus(at->origin, (ov2_vec2){x, y});
}

static ov2_vec2 draw_near(stage *at, ov2_vec2 point) {
    double length = draw_length(at), aside = at->kind == ALIGNED ? 0 : draw_length(at);
    return plus(point, turned((ov2_vec2){length, aside}, ov2_direction(draw_angle(at))));
}

/* Convex, with a hull of up to one corner too many, and at times far from its own origin. */
static ov2_polygon *draw_outline(stage *at, int number) {
    ov2_vec2 corners[MOST_CORNERS], half = {at->unit + draw_length(at), draw_length(at)};
    half.y = half.y > 0 ? half.y : at->unit;
    size_t count = number < 2 ? MOST_CORNERS - (size_t)number : 3 + (size_t)number % 8;
    for (size_t i = 0; i < count; i++) {
        double share = (double)i + (number % 3 ? random_real(&at->random, 0, 0.9) : 0);
        corners[i] = stretched(ov2_direction(360 * share / (double)count), half);
    }
    if (at->kind == LATTICE || at->kind == DECIMALS || number % 5 == 4) {
        count = 4 + (size_t)number % 2;
        corners_of_rect((rect){{0, 0}, half}, corners);
        corners[4] = (ov2_vec2){-at->unit, half.y / 2};
    }
    return polygon_of(corners, count);
}

static void set_stage(stage *at, scene kind, uint64_t seed) {
    *at = (stage){{seed}, kind, .unit = 1};
    at->degrees = random_int(&at->random, 0, 1) * random_real(&at->random, 0, 90);
    at->unit = kind == RESCALED ? pow(10, random_real(&at->random, -70, 70)) : 1;
    if (kind == FAR_OFF) {
        at->origin = scaled(draw_point(at), pow(10, random_real(&at->random, 0, 15)));
    }
    for (int i = 0; i < OUTLINES; i++) {
        at->outlines[i] = draw_outline(at, i);
    }
}

static void clear_stage(stage *at) {
    for (int i = 0; i < OUTLINES; i++) {
        ov2_polygon_free(at->outlines[i]);
    }
}

static ov2_shape draw_shape(stage *at, ov2_shape_kind kind) {
    ov2_vec2 point = draw_point(at), second = draw_near(at, point), third = draw_near(at, point);
    double width = draw_length(at), height = draw_length(at), radius = draw_length(at) / 2;
    double degrees = draw_angle(at);
    /* A polygon that is thinner than the rounding of its corners has no certain answers. */
    const ov2_polygon *outline = at->outlines[random_int(&at->random, 0, OUTLINES - 1)];
    bool is_sound = outline->area > 0x1p-40 * (at->unit + largest_part(point)) * at->unit;
    const ov2_shape all[] = {ov2_point(point),
                             ov2_segment(point, second),
                             ov2_triangle(point, second, third),
                             ov2_box(point, width, height, degrees),
                             ov2_circle(point, radius),
                             ov2_ellipse(point, width, height, degrees),
                             is_sound ? ov2_polygon_at(outline, point, degrees) : ov2_point(point),
                             ov2_capsule(point, second, radius),
                             ov2_rounded_box(point, width, height, radius, degrees)};
    return all[kind - OV2_POINT];
}

typedef struct outline {
    long double x[MOST_CORNERS], y[MOST_CORNERS], radius;
    uint32_t count;
} outline;

static outline outline_of(const figure *shape) {
    if (shape->kind == FIGURE_ROUND) {
        return (outline){{shape->round.center.x}, {shape->round.center.y}, shape->round.radii.x, 1};
    }
    figure inner = shape->kind == FIGURE_ROUNDED ? core_of(shape) : *shape;
    outline made = {.radius = shape->kind == FIGURE_ROUNDED ? shape->rounded.radius : 0,
                    .count = corner_count(&inner)};
    for (uint32_t i = 0; i < made.count; i++) {
        made.x[i] = corner_of(&inner, i).x;
        made.y[i] = corner_of(&inner, i).y;
    }
    return made;
}

/* How far A must move along a direction to clear B, without the radii. */
static long double depth_along(const outline *a, const outline *b, long double x, long double y) {
    long double low = INFINITY, high = -INFINITY;
    for (uint32_t i = 0; i < a->count; i++) {
        long double height = x * a->x[i] + y * a->y[i];
        low = height < low ? height : low;
    }
    for (uint32_t i = 0; i < b->count; i++) {
        long double height = x * b->x[i] + y * b->y[i];
        high = height > high ? height : high;
    }
    return x == 0 && y == 0 ? INFINITY : (high - low) / sqrtl(x * x + y * y);
}

/* The least depth is across an edge, or along the line between two corners. Negative if apart. */
static double true_depth(const figure *first, const figure *second) {
    const outline both[2] = {outline_of(first), outline_of(second)}, *a = both, *b = both + 1;
    long double least = depth_along(a, b, 1, 0);
    for (const outline *one = a; one <= b; one++) {
        for (uint32_t i = 0, j = one->count - 1; i < one->count; j = i++) {
            long double x = one->y[i] - one->y[j], y = one->x[j] - one->x[i];
            least = fminl(least, fminl(depth_along(a, b, x, y), depth_along(a, b, -x, -y)));
        }
    }
    long double x = INFINITY, y = 0;
    for (uint32_t i = 0; i < a->count * b->count; i++) {
        long double dx = a->x[i % a->count] - b->x[i / a->count];
        long double dy = a->y[i % a->count] - b->y[i / a->count];
        if (dx * dx + dy * dy < x * x + y * y) {
            x = dx;
            y = dy;
        }
    }
    return (double)(fminl(least, depth_along(a, b, x, y)) + a->radius + b->radius);
}

static bool interiors_meet(const ov2_shape *a, ov2_vec2 move, const ov2_shape *b) {
    ov2_shape moved = ov2_shape_moved(a, move);
    return relation_of(&moved, b) >= OV2_OVERLAPPING;
}

static void print_shape(const ov2_shape *shape) {
    const ov2_vec2 *at = shape->as.corners;
    print_error("kind %d: %a %a %a %a %a %a\n", shape->kind, at[0].x, at[0].y, at[1].x, at[1].y,
                at[2].x, at[2].y);
}

#define assert_of_pair(condition)       \
    do {                                \
        if (!(condition)) {             \
            print_shape(a);             \
            print_shape(b);             \
            fail_msg("%s", #condition); \
        }                               \
    } while (0)

static void check_penetration(const ov2_shape *a, const ov2_shape *b, ov2_penetration found,
                              double depth, double tolerance) {
    if (!interiors_meet(a, (ov2_vec2){0, 0}, b)) {
        assert_of_pair(found.depth == 0);
        assert_memory_equal(&found, &(ov2_penetration){0}, sizeof found);
        return;
    }
    assert_of_pair(found.depth > 0 && fabs(found.depth - depth) <= tolerance);
    assert_of_pair(fabs(length_of(found.direction) - 1) <= 1e-15);
    assert_of_pair(same_point(found.move, scaled(found.direction, found.depth)));
    assert_of_pair(!interiors_meet(a, found.move, b));
    assert_of_pair(!interiors_meet(a, scaled(found.direction, found.depth + tolerance / 50), b));
}

static void check_distance(const ov2_shape *a, const ov2_shape *b, ov2_distance found, double depth,
                           double tolerance) {
    assert_of_pair((found.length > 0) == (relation_of(a, b) == OV2_DISJOINT));
    assert_of_pair(fabs(found.length - greater(-depth, 0)) <= tolerance);
    assert_of_pair(fabs(length_of(minus(found.on_a, found.on_b)) - found.length) <= tolerance);
    assert_of_pair(is_near(a, found.on_a, tolerance) && is_near(b, found.on_b, tolerance));
}

/* Whether it was decided. */
static bool check_contact(const figure pair[2], double depth, double tolerance) {
    ov2_vec2 normal;
    double found;
    if (!ov2_core_contact(&pair[0], &pair[1], &normal, &found)) {
        return false;
    }
    assert_int_equal(found > 0, ov2_figure_answer(&pair[0], &pair[1], ASK_INTERIORS_MEET));
    assert_near(found, greater(depth, 0), tolerance);
    if (found > 0) {
        outline a = outline_of(&pair[0]), b = outline_of(&pair[1]);
        assert_near((double)(depth_along(&a, &b, normal.x, normal.y) + a.radius + b.radius), depth,
                    tolerance);
    }
    return true;
}

/* Two points at (0, 0) have no size, and yet must move to part. */
static double tolerance_for(const figure pair[2]) {
    rect both = rect_union(ov2_close_box(&pair[0]), ov2_close_box(&pair[1]));
    return 1e-13 * rect_magnitude(both) + 1e-300;
}

typedef struct tally {
    size_t pairs, penetrations, distances, contacts;
} tally;

static void check_cores(const ov2_shape *a, const ov2_shape *b, const figure pair[2], double depth,
                        tally *decided) {
    ov2_penetration move = {0};
    ov2_distance gap = {0};
    bool has_move = ov2_core_penetration(&ov2_pair_kernel_128, a, b, &move);
    bool has_gap = ov2_core_distance(&ov2_pair_kernel_128, a, b, &gap);
    if (has_move) {
        check_penetration(a, b, move, depth, tolerance_for(pair));
    }
    if (has_gap) {
        check_distance(a, b, gap, depth, tolerance_for(pair));
    }
    decided->penetrations += has_move;
    decided->distances += has_gap;
    ov2_penetration same_move = {0};
    ov2_distance same_gap = {0};
    assert_of_pair(ov2_core_penetration(fastest_pair_kernel(), a, b, &same_move) == has_move);
    assert_of_pair(ov2_core_distance(fastest_pair_kernel(), a, b, &same_gap) == has_gap);
    assert_memory_equal(&same_move, &move, sizeof move);
    assert_memory_equal(&same_gap, &gap, sizeof gap);
}

/* What the quick routines leave open goes to the general ones. */
static void check_public_calls(const ov2_shape *a, const ov2_shape *b, double depth,
                               double tolerance) {
    ov2_penetration move;
    ov2_distance gap;
    assert_int_equal(ov2_penetration_of(a, b, &move), OV2_OK);
    assert_int_equal(ov2_distance_of(a, b, &gap), OV2_OK);
    check_penetration(a, b, move, depth, tolerance);
    check_distance(a, b, gap, depth, tolerance);
}

static void check_pair(const ov2_shape *a, const ov2_shape *b, tally *decided) {
    figure pair[2];
    assert_int_equal(figure_pair(a, b, pair), OV2_OK);
    double depth = true_depth(&pair[0], &pair[1]), tolerance = tolerance_for(pair);
    check_public_calls(a, b, depth, tolerance);
    decided->pairs++;
    decided->contacts += check_contact(pair, depth, tolerance);
    if (!is_box_pair(a, b)) {
        check_cores(a, b, pair, depth, decided);
        return;
    }
    ov2_penetration move;
    ov2_distance gap;
    if (ov2_box_penetration(a, b, &move)) {
        check_penetration(a, b, move, depth, tolerance);
        decided->penetrations++;
    }
    if (ov2_box_distance(a, b, &gap)) {
        check_distance(a, b, gap, depth, tolerance);
        decided->distances++;
    }
}

/* Moves A to touch B, give or take from a rounding to a few thousand. */
static ov2_shape brought_to_touch(stage *at, const ov2_shape *a, const ov2_shape *b) {
    ov2_penetration move;
    ov2_distance gap;
    assert_int_equal(ov2_penetration_of(a, b, &move), OV2_OK);
    assert_int_equal(ov2_distance_of(a, b, &gap), OV2_OK);
    ov2_vec2 whole = move.depth > 0 ? move.move : minus(gap.on_b, gap.on_a);
    double miss = random_real(&at->random, -1, 1) * (at->unit + largest_part(at->origin));
    return ov2_shape_moved(
        a, plus(whole, scaled(unit(whole), ldexp(miss, random_int(&at->random, -56, -40)))));
}

TEST(what_is_decided_is_right) {
    for (scene kind = 0; kind < SCENE_COUNT; kind++) {
        tally drawn = {0}, touching = {0};
        for (int round = 0; round < rounds(12); round++) {
            stage at;
            set_stage(&at, kind, 1000u * (unsigned)round + kind);
            for (size_t i = 0; i < 4 * 64 + 100; i++) {
                size_t choices = i < 4 * 64 ? COUNT_OF(kinds) : 2;
                ov2_shape a = draw_shape(&at, kinds[i % choices]);
                ov2_shape b = draw_shape(&at, kinds[i / choices % choices]);
                check_pair(&a, &b, &drawn);
                a = brought_to_touch(&at, &a, &b);
                check_pair(&a, &b, &touching);
            }
            clear_stage(&at);
        }
        /* The answers would be right even if nothing were decided. */
        size_t least = drawn.pairs * (kind == ORDINARY || kind == RESCALED ? 97 : 60) / 100;
        assert_true(drawn.penetrations > least && drawn.distances > least &&
                    drawn.contacts > least);
        assert_true(touching.penetrations > touching.pairs / 10);
    }
}

/* So far off, the edge's normal passes for the direction to the corner. */
TEST(closest_points_just_past_a_corner_are_their_distance_apart) {
    ov2_shape card = ov2_rounded_box((ov2_vec2){0x1.2f8662b94a737p+33, -0x1.b88979781b5c8p+34},
                                     0x1.93656666eeba2p+0, 0x1.1c3f35850edecp+0,
                                     0x1.4b5369f459d4fp-1, -0x1.756cf6bb372bdp+8);
    ov2_shape coin =
        ov2_circle((ov2_vec2){0x1.2f8662b89ae78p+33, -0x1.b88979780606fp+34}, 0x1.3ef22a3eec82ap-1);
    tally decided = {0};
    check_pair(&card, &coin, &decided);
    assert_int_equal(decided.distances, 1);
}

TEST(stretched_and_mirrored_polygons_have_true_contacts) {
    stage at;
    set_stage(&at, ORDINARY, 1);
    int decided = 0, count = rounds(2000);
    for (int round = 0; round < count; round++) {
        figure pair[2];
        for (int side = 0; side < 2; side++) {
            placement place = {draw_point(&at), ov2_direction(draw_angle(&at)), draw_point(&at)};
            const ov2_polygon *drawn = at.outlines[random_int(&at.random, 1, OUTLINES - 1)];
            assert_int_equal(ov2_polygon_figure(drawn, &place, &pair[side]), OV2_OK);
        }
        decided += check_contact(pair, true_depth(&pair[0], &pair[1]), tolerance_for(pair));
    }
    assert_true(decided > count * 0.97);
    clear_stage(&at);
}

TEST(a_batch_has_the_bits_of_single_calls_on_every_kernel) {
    static ov2_shape a[BATCH], b[BATCH];
    static ov2_penetration expected[BATCH + 1], found[BATCH + 1];
    for (int round = 0; round < rounds(6 * SCENE_COUNT); round++) {
        stage at;
        set_stage(&at, (scene)(round % SCENE_COUNT), (uint64_t)round);
        size_t count = BATCH - (size_t)round % 23;
        memset(expected, 0x55, sizeof expected);
        for (size_t i = 0; i < count; i++) {
            ov2_shape *both[2] = {&a[i], &b[i]};
            for (int side = 0; side < 2; side++) {
                int kind = round % 3 ? random_int(&at.random, OV2_BOX, OV2_CIRCLE)
                                     : random_int(&at.random, OV2_POINT, OV2_ROUNDED_BOX);
                *both[side] = draw_shape(&at, (ov2_shape_kind)kind);
                if (kind == OV2_CIRCLE) {
                    memset(&both[side]->as.corners[1].y, 0xff, 3 * sizeof(double));
                }
            }
            a[i] = i % 3 ? a[i] : brought_to_touch(&at, &a[i], &b[i]);
            assert_int_equal(ov2_penetration_of(&a[i], &b[i], &expected[i]), OV2_OK);
        }
        for (size_t rank = 0; ov2_usable_kernel(rank); rank++) {
            const pair_kernel *tested = pair_kernel_like(ov2_usable_kernel(rank));
            memset(found, 0x55, sizeof found);
            assert_int_equal(ov2_batch_penetration_on(tested, a, b, count, found, NULL), OV2_OK);
            assert_memory_equal(found, expected, sizeof found);
        }
        clear_stage(&at);
    }
}

/* A batch would be right even if its kernel decided nothing. */
TEST(kernels_decide_ordinary_pairs) {
    stage at;
    set_stage(&at, ORDINARY, 3);
    for (int kinds_drawn = BOX_AND_BOX; kinds_drawn <= CIRCLE_AND_CIRCLE; kinds_drawn++) {
        ov2_shape a[MOST_LISTED], b[MOST_LISTED];
        ov2_penetration found[MOST_LISTED];
        uint8_t places[MOST_LISTED];
        for (int i = 0; i < MOST_LISTED; i++) {
            a[i] = draw_shape(&at, kinds[kinds_drawn / 2]);
            b[i] = draw_shape(&at, kinds[kinds_drawn % 2]);
            places[i] = (uint8_t)i;
        }
        box_list list = {a, b, found, places, MOST_LISTED};
        for (size_t rank = 0; ov2_usable_kernel(rank); rank++) {
            const pair_kernel *tested = pair_kernel_like(ov2_usable_kernel(rank));
            assert_in_range(__builtin_popcount(tested->on_boxes(&list, box_pairing_of(a, b))),
                            MOST_LISTED - 2, MOST_LISTED);
        }
    }
    clear_stage(&at);
}

TEST(bad_numbers_are_refused_wherever_they_are) {
    const double bad_numbers[] = {NAN, INFINITY, -INFINITY, -1, -5e-324, 1e80, 1e300};
    stage at;
    set_stage(&at, ORDINARY, 2);
    for (int round = 0; round < rounds(4000); round++) {
        ov2_shape shapes[2][8];
        for (int i = 0; i < 16; i++) {
            shapes[i / 8][i % 8] =
                draw_shape(&at, kinds[random_int(&at.random, 0, round % 2 * 6 + 1)]);
        }
        int pair = random_int(&at.random, 0, 7);
        ov2_shape *a = &shapes[0][pair], *b = &shapes[1][pair];
        ov2_shape *spoilt = random_int(&at.random, 0, 1) ? a : b;
        int field = random_int(&at.random, 0, spoilt->kind == OV2_POLYGON ? 2 : 5);
        ov2_vec2 *corner = &spoilt->as.corners[field / 2];
        *(field % 2 ? &corner->y : &corner->x) = bad_numbers[round % COUNT_OF(bad_numbers)];
        figure both[2];
        ov2_status expected = measurable_pair(a, b, both);
        ov2_penetration moves[8];
        assert_int_equal(ov2_penetration_of(a, b, moves), expected);
        assert_int_equal(ov2_distance_of(a, b, &(ov2_distance){0}), expected);
        assert_int_equal(ov2_batch_penetration(shapes[0], shapes[1], 8, moves, NULL), expected);
    }
    clear_stage(&at);
}

TEST(a_batch_names_the_pair_that_it_refuses) {
    ov2_shape a[20], b[20];
    ov2_penetration found[20];
    ov2_error error;
    for (int i = 0; i < 20; i++) {
        a[i] = b[i] = ov2_circle((ov2_vec2){i, 0}, 1);
    }
    b[11].as.circle.radius = -1;
    assert_int_equal(ov2_batch_penetration(a, b, 20, found, &error), OV2_ERROR_SHAPE);
    assert_string_equal(error.message, "shape B of pair 11: the circle's radius is negative");
    a[3].as.circle.radius = 1e80;
    assert_int_equal(ov2_batch_penetration(a, b, 20, found, &error), OV2_ERROR_LIMIT);
    assert_non_null(strstr(error.message, "pair 3 "));
    a[2].kind = 0;
    assert_int_equal(ov2_batch_penetration(a, b, 20, found, &error), OV2_ERROR_ARGUMENT);
    assert_non_null(strstr(error.message, "shape A of pair 2:"));
    assert_int_equal(ov2_batch_penetration(a, NULL, 20, found, &error), OV2_ERROR_ARGUMENT);
    assert_int_equal(ov2_batch_penetration(NULL, NULL, 0, NULL, &error), OV2_OK);
}

static void assert_move(ov2_shape a, ov2_shape b, double x, double y) {
    ov2_penetration found;
    assert_int_equal(ov2_penetration_of(&a, &b, &found), OV2_OK);
    assert_memory_equal(&found.move, &((ov2_vec2){x, y}), sizeof found.move);
}

TEST(upright_shapes_are_left_touching) {
    ov2_vec2 corners[4], origin = {0, 0};
    corners_of_rect((rect){{-1, -1}, {1, 1}}, corners);
    ov2_polygon *square = polygon_of(corners, 4);
    const ov2_shape all[] = {ov2_box(origin, 2, 2, 90), ov2_circle(origin, 1),
                             ov2_polygon_at(square, origin, 180),
                             ov2_rounded_box(origin, 2, 2, 0.25, 0),
                             ov2_capsule((ov2_vec2){0, -0.5}, (ov2_vec2){0, 0.5}, 1)};
    for (size_t i = 0; i < COUNT_OF(all) * COUNT_OF(all); i++) {
        const ov2_shape *a = &all[i % COUNT_OF(all)], *b = &all[i / COUNT_OF(all)];
        assert_move(ov2_shape_moved(a, (ov2_vec2){-1.5, 0}), *b, -0.5, 0);
        assert_move(*a, *b, 2, 0);
    }
    assert_move(ov2_box((ov2_vec2){0.9, 0}, 1, 1, 0), ov2_box(origin, 1, 1, 0), 1 - 0.9, 0);
    assert_move(ov2_circle((ov2_vec2){3, 4}, 5), ov2_circle(origin, 5), 3, 4);
    ov2_polygon_free(square);
}

TEST(the_quick_sine_and_cosine_keep_their_bound) {
    rng random = {3};
    for (int round = 0; round < rounds(50000); round++) {
        double degrees = random_real(&random, -45.001, 45.001);
        bits2 quarters;
        two_point found = two_quick_turn((double2){degrees, 0}, &quarters);
        long double radians = (degrees - 90 * nearbyint(degrees / 90)) * (acosl(-1) / 180);
        assert_true(fabsl(found.x[0] - cosl(radians)) <= 0x3p-53);
        assert_true(fabsl(found.y[0] - sinl(radians)) <= 0x3p-53);
        assert_true(found.x[1] == 1 && found.y[1] == 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_decided_is_right),
        cmocka_unit_test(closest_points_just_past_a_corner_are_their_distance_apart),
        cmocka_unit_test(stretched_and_mirrored_polygons_have_true_contacts),
        cmocka_unit_test(a_batch_has_the_bits_of_single_calls_on_every_kernel),
        cmocka_unit_test(kernels_decide_ordinary_pairs),
        cmocka_unit_test(bad_numbers_are_refused_wherever_they_are),
        cmocka_unit_test(a_batch_names_the_pair_that_it_refuses),
        cmocka_unit_test(upright_shapes_are_left_touching),
        cmocka_unit_test(the_quick_sine_and_cosine_keep_their_bound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
