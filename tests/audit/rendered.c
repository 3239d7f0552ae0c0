/* The verdicts against a real rasteriser. */
#include "tests/audit/solids.h"
#include "tests/support/random.h"

#include <GL/osmesa.h>
#include <string.h>

enum {
    SIDE = 160,
    PIXELS = SIDE * SIDE,
    MOST_BOXES = 16
};

static const double NEAR = 0.5, FAR = 60;

typedef struct picture {
    uint8_t faces[PIXELS][4]; /* in the first byte, from 1 */

} picture;

static picture first, last;
static uint8_t canvas[PIXELS][4];
static double solids[MOST_BOXES][6];
static size_t solid_count;

static void add_solid(double x0, double y0, double z0, double x1, double y1, double z1) {
    memcpy(solids[solid_count++], (double[]){x0, y0, z0, x1, y1, z1}, sizeof *solids);
    add_box(x0, y0, z0, x1, y1, z1, 0);
}

/* With room for the near plane. */
static bool is_outside_solids(const double at[3]) {
    for (size_t i = 0; i < solid_count; i++) {
        bool inside = true;
        for (int axis = 0; axis < 3; axis++) {
            inside &=
                at[axis] > solids[i][axis] - 2 * NEAR && at[axis] < solids[i][3 + axis] + 2 * NEAR;
        }
        if (inside) {
            return false;
        }
    }
    return true;
}

/* Faces are drawn in either order. A tie goes to the one drawn first, so where the winner changes
 * with the order, two faces are at one depth. */
static void draw(bool backwards, picture *out) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (size_t i = 0; i < stage.face_count; i++) {
        size_t face = backwards ? stage.face_count - 1 - i : i;
        (stage.materials[stage.face_materials[face]].double_sided ? glDisable
                                                                  : glEnable)(GL_CULL_FACE);
        glColor3ub((GLubyte)(face + 1), 0, 0);
        glBegin(GL_TRIANGLE_FAN);
        for (size_t c = 0; c < 4; c++) {
            glVertex3dv(&stage.corners[4 * face + c].x);
        }
        glEnd();
    }
    glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, out->faces);
}

static void aim_at_origin(const double eye[3]) {
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glFrustum(-0.6 * NEAR, 0.6 * NEAR, -0.6 * NEAR, 0.6 * NEAR, NEAR, FAR);
    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
    glRotated(-57.29578 * atan2(hypot(eye[0], eye[1]), eye[2]), 1, 0, 0);
    glRotated(-90 - 57.29578 * atan2(eye[1], eye[0]), 0, 0, 1);
    glTranslated(-eye[0], -eye[1], -eye[2]);
}

static bool has_face(const ov2_finding *finding, uint32_t face) {
    for (size_t i = 0; i < finding->list_count; i++) {
        for (size_t k = 0; k < finding->lists[i].face_count; k++) {
            if (finding->lists[i].faces[k] == face) {
                return true;
            }
        }
    }
    return false;
}

/* The same two faces all round. Where faces merely cross, they tie only along a line. */
static bool is_away_from_edges(int pixel) {
    int x = pixel % SIDE, y = pixel / SIDE;
    bool alike = x > 0 && y > 0 && x < SIDE - 1 && y < SIDE - 1;
    for (int i = 0; i < 9 && alike; i++) {
        int other = pixel + (i / 3 - 1) * SIDE + i % 3 - 1;
        alike = first.faces[other][0] == first.faces[pixel][0] &&
                last.faces[other][0] == last.faces[pixel][0];
    }
    return alike;
}

/* Marks the findings that the view shows. Each tie must belong to an error. */
static void check_view(const double eye[3], bool *shown) {
    aim_at_origin(eye);
    draw(false, &first);
    draw(true, &last);
    for (int pixel = 0; pixel < PIXELS; pixel++) {
        uint32_t a = first.faces[pixel][0], b = last.faces[pixel][0];
        if (a == b || !is_away_from_edges(pixel)) {
            continue;
        }
        bool reported = false;
        const ov2_finding *finding;
        for (size_t i = 0; (finding = ov2_report_finding(stage.report, i)); i++) {
            if (has_face(finding, a - 1) && has_face(finding, b - 1) &&
                finding->severity == OV2_SEVERITY_ERROR) {
                reported = shown[i] = true;
            }
        }
        if (!reported) {
            fail_msg("faces %u and %u tie from (%g, %g, %g)", a - 1, b - 1, eye[0], eye[1], eye[2]);
        }
    }
}

typedef struct tally {
    size_t errors, errors_shown, buried;
} tally;

static void check_scene(rng *random, double reach, tally *total) {
    audit_stage();
    bool shown[256] = {false};
    for (int views = 0; views < 24;) {
        double eye[3];
        for (int axis = 0; axis < 3; axis++) {
            eye[axis] = random_real(random, -reach, reach);
        }
        if (is_outside_solids(eye)) {
            check_view(eye, shown);
            views++;
        }
    }
    const ov2_finding *finding;
    for (size_t i = 0; (finding = ov2_report_finding(stage.report, i)); i++) {
        total->errors += finding->severity == OV2_SEVERITY_ERROR;
        total->errors_shown += shown[i];
        total->buried += finding->reason == OV2_REASON_BURIED;
    }
}

/* On a lattice, many faces are flush: side by side, on top of each other, and inside other boxes.
 */
static void stage_blocks(rng *random, bool in_a_room) {
    clear_stage(OV2_CHECK_ZFIGHT);
    stage.materials[1].double_sided = true;
    solid_count = 0;
    for (int i = 0; i < 7; i++) {
        double box[6];
        for (int axis = 0; axis < 3; axis++) {
            box[axis] = random_int(random, -3, 1);
            box[3 + axis] = box[axis] + random_int(random, 1, 3);
        }
        stage.material = (uint32_t)random_int(random, 0, 1);
        add_solid(box[0], box[1], box[2], box[3], box[4], box[5]);
    }
    stage.material = 0;
    if (in_a_room) {
        add_box(-9, -9, -9, 9, 9, 9, INSIDE_OUT);
    }
}

TEST(what_ties_on_screen_is_an_error_and_what_is_buried_does_not_tie) {
    /* With 16 bits, rounding in the rasteriser seldom parts faces that are in one plane. */
    OSMesaContext context = OSMesaCreateContextExt(OSMESA_RGBA, 16, 0, 0, NULL);
    assert_true(context && OSMesaMakeCurrent(context, canvas, GL_UNSIGNED_BYTE, SIDE, SIDE));
    glEnable(GL_DEPTH_TEST);
    glDisable(GL_DITHER);
    rng random = {1};
    tally total = {0};
    for (int scene = 0; scene < 60; scene++) {
        stage_blocks(&random, scene % 2);
        check_scene(&random, 8, &total);
    }
    OSMesaDestroyContext(context);
    print_message("%zu errors, %zu of them seen to tie; %zu buried\n", total.errors,
                  total.errors_shown, total.buried);
    assert_true(total.buried > 50 && total.errors > 100);
    /* The others are too small for these views, or lie where large boxes cross. */
    assert_true(total.errors_shown > total.errors / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_ties_on_screen_is_an_error_and_what_is_buried_does_not_tie),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
