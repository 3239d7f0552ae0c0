#include "tests/repair/seeded.h"

#include "tests/repair/workshop.h"
#include "tests/support/random.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum grouping {
    ONE_MESH,
    A_MESH_EACH,
    ONE_SHARED_MESH,
    MIXED
} grouping;

typedef struct recipe {
    rng random;
    grouping groups;
    uint32_t shared_mesh;
    double scale;
    bool has_junctions; /* the sides of boxes are cut, each in its own way */
    point origin, up;   /* where the origin and +z have been taken */
    double rounding;    /* of a height */
    double far_gap;     /* at its farthest point, as float32 noise has it */
} recipe;

/* Where a part was put. */
typedef struct part_place {
    uint32_t instance;
    size_t face;
} part_place;

static recipe start_recipe(uint64_t seed) {
    clear_shop();
    recipe own = {{seed}, .shared_mesh = OV2_NONE, .up = {{0, 0, 1}}};
    own.groups = (grouping)random_int(&own.random, ONE_MESH, MIXED);
    shop.welds = random_int(&own.random, 0, 1);
    shop.triangulates = random_int(&own.random, 0, 1);
    shop.has_floats = random_int(&own.random, 0, 1);
    own.scale = random_int(&own.random, 0, 1) ? 1 : pow(10, random_real(&own.random, -2, 1.5));
    return own;
}

static void add_cut_box(recipe *own, point low, point high) {
    shop.part++;
    for (int side = 0; side < 6; side++) {
        int axis = (side / 2 + random_int(&own->random, 1, 2)) % 3;
        int quarters = random_int(&own->random, 0, 3);
        point from = low, to = high;
        from.at[axis] = to.at[axis] = low.at[axis] + (high.at[axis] - low.at[axis]) * quarters / 4;
        add_side(from, high, side / 2, side % 2);
        if (quarters > 0) {
            add_side(low, to, side / 2, side % 2);
        }
    }
}

/* A box, or with no depth a sheet. Each has another material, so that none is a duplicate. */
static part_place add_part(recipe *own, point low, point size) {
    bool is_shared =
        own->groups == ONE_SHARED_MESH || (own->groups == MIXED && random_int(&own->random, 0, 1));
    point from = is_shared ? AT(0, 0, 0) : low, to = AT(1, 1, 1);
    for (int axis = 0; !is_shared && axis < 3; axis++) {
        to.at[axis] = low.at[axis] + size.at[axis];
    }
    if (is_shared ? own->shared_mesh == OV2_NONE
                  : own->groups != ONE_MESH || shop.before.mesh_count == 0) {
        uint32_t mesh = begin_mesh();
        own->shared_mesh = is_shared ? mesh : own->shared_mesh;
        if (!is_shared) {
            place_mesh(mesh, AT(0, 0, 0), AT(1, 1, 1));
        }
    }
    const test_mesh *mesh =
        &shop.before.meshes[is_shared ? own->shared_mesh : shop.before.mesh_count - 1];
    size_t face = is_shared ? 0 : mesh->face_count;
    shop.material = (shop.material + 1) % MATERIALS;
    if (face == mesh->face_count && size.at[2] == 0) {
        add_sheet(from.at[0], from.at[1], to.at[0] - from.at[0], to.at[1] - from.at[1], from.at[2]);
    } else if (face == mesh->face_count && own->has_junctions) {
        add_cut_box(own, from, to);
    } else if (face == mesh->face_count) {
        add_box(from, to);
    }
    if (is_shared) {
        place_mesh(own->shared_mesh, low,
                   AT(size.at[0], size.at[1], size.at[2] == 0 ? 1 : size.at[2]));
    }
    return (part_place){(uint32_t)shop.before.instance_count - 1, face};
}

static point taken_by(const double *m, point own) {
    point taken;
    for (int row = 0; row < 3; row++, m += 4) {
        taken.at[row] = m[0] * own.at[0] + m[1] * own.at[1] + m[2] * own.at[2] + m[3];
    }
    return taken;
}

/* Turns, scales and moves the whole scene: by its instances, or by its vertices as an export does.
 * Far from the origin the gap widens, so there the limit is raised to fifty of those gaps. */
static void finish_recipe(recipe *own) {
    bool turns = random_int(&own->random, 0, 1), is_baked = random_int(&own->random, 0, 1);
    double a = turns * random_real(&own->random, 0, 6), b = turns * random_real(&own->random, 0, 6);
    double away = random_int(&own->random, 0, 2) ? 0 : pow(10, random_real(&own->random, 0, 3));
    double whole[12] = {cos(a), -sin(a) * cos(b), sin(a) * sin(b),  away,
                        sin(a), cos(a) * cos(b),  -cos(a) * sin(b), -away / 3,
                        0,      sin(b),           cos(b),           away / 7};
    own->up = AT(whole[2], whole[6], whole[10]);
    for (int n = 0; n < 12; n++) {
        whole[n] *= n % 4 < 3 ? own->scale : fmin(own->scale, 1);
    }
    own->origin = taken_by(whole, AT(0, 0, 0));
    double farthest = whole[3] + 6 * own->scale;
    own->rounding = (shop.has_floats ? 0x1p-22 : 0x1p-44) * farthest;
    own->far_gap = 0x1p-21 * farthest;
    shop.options.max_move = away > 50 ? 50 * fmax(GAP, own->far_gap) : 0;
    for (size_t i = 0; i < shop.before.instance_count; i++) {
        test_mesh *mesh = &shop.before.meshes[shop.before.placed_meshes[i]];
        bool bakes = is_baked && shop.before.placed_meshes[i] != own->shared_mesh;
        double *m = shop.before.transforms[i], was[12];
        memcpy(was, m, sizeof was);
        for (int n = 0; !bakes && n < 12; n++) {
            const double *row = whole + n / 4 * 4;
            m[n] = row[0] * was[n % 4] + row[1] * was[4 + n % 4] + row[2] * was[8 + n % 4] +
                   (n % 4 == 3 ? row[3] : 0);
        }
        for (point *one = mesh->vertices; one < mesh->vertices + mesh->vertex_count; one++) {
            *one = bakes ? taken_by(whole, *one) : *one;
            for (int axis = 0; shop.has_floats && axis < 3; axis++) {
                /* GCC 12 drops the rounding if it may take two at once. */
                volatile float narrow = (float)one->at[axis];
                one->at[axis] = narrow;
            }
        }
    }
}

static double height_after(const recipe *own, part_place part, size_t corner) {
    point at = corner_of(&shop.after, part.instance, part.face, corner);
    double height = 0;
    for (int axis = 0; axis < 3; axis++) {
        height += (at.at[axis] - own->origin.at[axis]) * own->up.at[axis];
    }
    return height;
}

static double least_gap(void) {
    return ov2_report_summary(ov2_plan_before(shop.plan))->gap;
}

static void for_each_seed(void (*check)(uint64_t seed), uint64_t usual_count) {
    const char *first = getenv("OV2_SEED"), *count = getenv("OV2_ROUNDS");
    uint64_t seed = first ? strtoull(first, NULL, 10) : 1;
    for (uint64_t end = seed + (count ? strtoull(count, NULL, 10) : usual_count); seed < end;
         seed++) {
        if (count) {
            print_message("seed %llu\n", (unsigned long long)seed);
        }
        check(seed);
    }
}

static double eighths(recipe *own, int least, int most) {
    return random_int(&own->random, least, most) / 8.0;
}

/* On a coarse grid, so that they share planes, edges and corners. */
static void check_boxes(uint64_t seed) {
    recipe own = start_recipe(seed);
    shop.audit.double_sided = random_int(&own.random, 0, 3) == 0;
    own.has_junctions = random_int(&own.random, 0, 2) == 0;
    add_part(&own, AT(0, 0, 0), AT(1, 1, 1));
    for (int i = random_int(&own.random, 1, 14); i > 0; i--) {
        point low, size;
        for (int axis = 0; axis < 3; axis++) {
            low.at[axis] = 4 * eighths(&own, 0, 3);
            size.at[axis] = 4 * eighths(&own, 1, 3);
        }
        add_part(&own, low, size);
    }
    finish_recipe(&own);
    assert_int_equal(mend()->left, 0);
}

void boxes_end_clean(void **state) {
    (void)state;
    for_each_seed(check_boxes, 60);
    /* Each has a T-junction that is hard to keep shut: under another layer, or on a tilted edge. */
    static const uint64_t hard[] = {777160, 801136, 801430, 801730, 802573};
    for (size_t i = 0; i < COUNT_OF(hard); i++) {
        check_boxes(hard[i]);
    }
}

/* They overlap one another, and some start a little behind the wall. */
static void check_decals(uint64_t seed) {
    recipe own = start_recipe(seed);
    begin_object();
    add_box(AT(0, 0, -0.25), AT(2, 2, 0));
    part_place wall = {0, shop.triangulates ? 10 : 5}, decals[16];
    size_t count = (size_t)random_int(&own.random, 1, COUNT_OF(decals));
    for (size_t i = 0; i < count; i++) {
        double x = eighths(&own, 0, 12), y = eighths(&own, 0, 12);
        double z = GAP / fmax(own.scale, 1) * eighths(&own, -3, 3);
        double width = eighths(&own, 1, 4), height = eighths(&own, 1, 4);
        decals[i] = add_part(&own, AT(x, y, z), AT(width, height, 0));
    }
    finish_recipe(&own);
    assert_int_equal(mend_all()->deleted_faces, 0);
    for (size_t corner = 0; corner < 3; corner++) {
        assert_near(height_after(&own, wall, corner), 0, own.rounding);
        for (size_t i = 0; i < count; i++) {
            assert_true(height_after(&own, decals[i], corner) > least_gap());
        }
    }
}

void decals_end_on_top(void **state) {
    (void)state;
    for_each_seed(check_decals, 40);
}

/* Sheets or boxes, each within the last or the same as it, in any order in the scene. */
static void check_stack(uint64_t seed) {
    recipe own = start_recipe(seed);
    size_t count = seed % 4 == 0 ? 20 : (size_t)random_int(&own.random, 2, 20), order[20] = {0};
    double depth = random_int(&own.random, 0, 1),
           shrink = random_int(&own.random, 0, 2) ? 1.0 / 64 : 0;
    double inset = random_int(&own.random, 0, 1) ? shrink / 2 : 0;
    for (size_t i = 0; i < count; i++) {
        size_t other = shrink > 0 ? (size_t)random_int(&own.random, 0, (int)i) : i;
        order[i] = order[other];
        order[other] = i;
    }
    part_place layers[20];
    for (size_t i = 0; i < count; i++) {
        double n = (double)order[i];
        layers[order[i]] = add_part(&own, AT(n * inset, n * inset, -depth),
                                    AT(1 - n * shrink, 1 - n * shrink, depth));
        layers[order[i]].face += depth == 0 ? 0 : shop.triangulates ? 10 : 5;
    }
    finish_recipe(&own);
    mend_all();
    /* A box that moves whole cannot win at both ends. */
    for (size_t i = 1; i < count && (depth == 0 || own.groups <= A_MESH_EACH); i++) {
        assert_true(height_after(&own, layers[i], 0) >
                    height_after(&own, layers[i - 1], 0) + least_gap());
    }
    if (depth == 0) {
        assert_near(height_after(&own, layers[0], 0), 0, own.rounding);
        assert_true(height_after(&own, layers[count - 1], 0) <
                    (2.1 * fmax(least_gap(), own.far_gap) + own.rounding) * (double)(count - 1));
    }
}

void stacks_end_in_order(void **state) {
    (void)state;
    for_each_seed(check_stack, 24);
}
