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
    point up; /* where +z has been turned to */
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
    return own;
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
    } else if (face == mesh->face_count) {
        add_box(from, to);
    }
    if (is_shared) {
        place_mesh(own->shared_mesh, low,
                   AT(size.at[0], size.at[1], size.at[2] == 0 ? 1 : size.at[2]));
    }
    return (part_place){(uint32_t)shop.before.instance_count - 1, face};
}

/* Half of the scenes are turned as a whole, and half are stored as floats. */
static void finish_recipe(recipe *own) {
    double a = random_real(&own->random, 0, 6), b = random_real(&own->random, 0, 6);
    double turn[3][3] = {{cos(a), -sin(a) * cos(b), sin(a) * sin(b)},
                         {sin(a), cos(a) * cos(b), -cos(a) * sin(b)},
                         {0, sin(b), cos(b)}};
    bool turns = random_int(&own->random, 0, 1), as_floats = random_int(&own->random, 0, 1);
    for (size_t i = 0; turns && i < shop.before.instance_count; i++) {
        double *m = shop.before.transforms[i], was[12];
        memcpy(was, m, sizeof was);
        for (int n = 0; n < 12; n++) {
            m[n] = turn[n / 4][0] * was[n % 4] + turn[n / 4][1] * was[4 + n % 4] +
                   turn[n / 4][2] * was[8 + n % 4];
        }
        own->up = AT(turn[0][2], turn[1][2], turn[2][2]);
    }
    for (size_t i = 0; i < shop.before.mesh_count; i++) {
        shop.mesh_limits[i].as_floats = as_floats;
    }
}

static double height_after(const recipe *own, part_place part, size_t corner) {
    point at = corner_of(&shop.after, part.instance, part.face, corner);
    return at.at[0] * own->up.at[0] + at.at[1] * own->up.at[1] + at.at[2] * own->up.at[2];
}

static void for_each_seed(void (*check)(uint64_t seed), uint64_t usual_count) {
    const char *first = getenv("OV2_SEED"), *count = getenv("OV2_SCENES");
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
}

/* They overlap one another, and some start a little behind the wall. */
static void check_decals(uint64_t seed) {
    recipe own = start_recipe(seed);
    begin_object();
    add_box(AT(0, 0, -0.25), AT(2, 2, 0));
    part_place wall = {0, shop.triangulates ? 10 : 5}, decals[16];
    size_t count = (size_t)random_int(&own.random, 1, COUNT_OF(decals));
    for (size_t i = 0; i < count; i++) {
        double x = eighths(&own, 0, 12), y = eighths(&own, 0, 12), z = GAP * eighths(&own, -3, 3);
        double width = eighths(&own, 1, 4), height = eighths(&own, 1, 4);
        decals[i] = add_part(&own, AT(x, y, z), AT(width, height, 0));
    }
    finish_recipe(&own);
    assert_int_equal(mend_all()->deleted_faces, 0);
    for (size_t corner = 0; corner < 3; corner++) {
        assert_near(height_after(&own, wall, corner), 0, 1e-12);
        for (size_t i = 0; i < count; i++) {
            assert_true(height_after(&own, decals[i], corner) > GAP);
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
        assert_true(height_after(&own, layers[i], 0) > height_after(&own, layers[i - 1], 0) + GAP);
    }
    if (depth == 0) {
        assert_near(height_after(&own, layers[0], 0), 0, 1e-12);
        assert_near(height_after(&own, layers[count - 1], 0), 2 * GAP * (double)(count - 1),
                    GAP / 10);
    }
}

void stacks_end_in_order(void **state) {
    (void)state;
    for_each_seed(check_stack, 24);
}
