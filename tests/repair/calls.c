/* The planner as a call: bad input, a lent report, failed allocations and the host's hooks. */
#include "tests/repair/workshop.h"
#include "tests/support/hooks.h"

#include <string.h>

static void expect_refusal(ov2_status status, const char *words) {
    ov2_plan *plan = (ov2_plan *)&shop;
    ov2_error error;
    assert_int_equal(
        ov2_repair_plan(scene_of(&shop.before), &shop.audit, &shop.options, &plan, &error), status);
    assert_null(plan);
    assert_non_null(strstr(error.message, words));
    add_wall_and_decal();
}

static bool refuse_to_choose(void *user, const ov2_scene *scene, const ov2_report *report,
                             bool *fails) {
    return !choose_all(user, scene, report, fails);
}

TEST(bad_input_is_named) {
    add_wall_and_decal();
    shop.options.size = 1;
    expect_refusal(OV2_ERROR_ARGUMENT, "repair options: size");
    shop.options.max_move = NAN;
    expect_refusal(OV2_ERROR_ARGUMENT, "max_move");
    shop.audit.max_angle = 90;
    expect_refusal(OV2_ERROR_ARGUMENT, "max_angle");
    shop.mesh_limits[0].step[1] = -1;
    expect_refusal(OV2_ERROR_ARGUMENT, "limits of mesh 0: step");
    shop.instance_limits[0].size = 0;
    expect_refusal(OV2_ERROR_ARGUMENT, "limits of instance 0: size");
    shop.before.meshes[0].vertices[2].at[0] = NAN;
    expect_refusal(OV2_ERROR_NOT_FINITE, "mesh 0");
    shop.options.filter.choose = refuse_to_choose;
    expect_refusal(OV2_ERROR_CANCELLED, "cancel");
    assert_int_equal(ov2_repair_plan(NULL, NULL, NULL, NULL, NULL), OV2_ERROR_ARGUMENT);
    assert_int_equal(ov2_repair_plan(NULL, NULL, NULL, &shop.plan, NULL), OV2_ERROR_ARGUMENT);
    assert_int_equal(ov2_repair_plan(scene_of(&shop.before), NULL, NULL, &shop.plan, NULL), OV2_OK);
    assert_int_equal(ov2_plan_summary_of(shop.plan)->mended, 1);
}

TEST(a_lent_report_is_used_if_it_is_of_the_scene) {
    ov2_report *report;
    add_wall_and_decal();
    assert_int_equal(ov2_audit(scene_of(&shop.before), &shop.audit, &report, NULL), OV2_OK);
    shop.options.before = report;
    mend_all();
    assert_ptr_equal(ov2_plan_before(shop.plan), report);
    assert_near(z_after(0, 1), 2 * GAP, 1e-12);
    shop.before.meshes[0].face_count = 1;
    shop.before.meshes[0].corner_count = 4;
    expect_refusal(OV2_ERROR_ARGUMENT, "before: finding 0");
    ov2_report_free(report);
}

/* It needs every kind of edit, and has a T-junction. */
static void add_varied_scene(int decals) {
    clear_shop();
    shop.welds = shop.has_uvs = true;
    begin_object();
    for (uint32_t i = 0; i < 3; i++) {
        shop.material = i / 2;
        add_sheet(0, 0, 1, 1, 0);
    }
    for (int i = 0; i < decals; i++) {
        add_sheet(0.25 + i * 0.001, 0.25 + i % 25 * 0.02, 0.01, 0.01, 0);
    }
    add_sheet(1, 0.25, 0.5, 0.5, 0);
    uint32_t mesh = begin_mesh();
    add_sheet(0, 0, 1, 1, 0);
    place_mesh(mesh, AT(3, 0, 0), AT(1, 1, 1));
    place_mesh(mesh, AT(3.5, 0.5, 0), AT(1, 1, 1));
}

TEST(any_allocation_may_fail) {
    add_varied_scene(1);
    ov2_plan_summary whole = *mend_all();
    assert_true(whole.split_vertices && whole.moved_vertices && whole.moved_instances &&
                whole.deleted_faces);
    for (size_t request = 1;; request++) {
        ledger book = {.fail_at = request};
        shop.audit.allocator = counting_allocator(&book);
        ov2_plan *plan;
        ov2_status status =
            ov2_repair_plan(scene_of(&shop.before), &shop.audit, &shop.options, &plan, NULL);
        assert_int_equal(status, book.requests < request ? OV2_OK : OV2_ERROR_MEMORY);
        ov2_plan_free(plan);
        assert_int_equal(book.live_blocks, 0);
        if (status == OV2_OK) {
            break;
        }
    }
}

typedef struct watch {
    size_t calls, cancel_at;
    double last;
} watch;

static bool note_progress(void *user, double done) {
    watch *seen = user;
    assert_true(done >= seen->last && done <= 1);
    seen->last = done;
    return ++seen->calls != seen->cancel_at;
}

TEST(hooks_change_nothing_and_can_cancel) {
    add_varied_scene(300);
    mend_all();
    size_t tasks = 0;
    ledger book = {0};
    watch seen = {0};
    shop.audit.allocator = counting_allocator(&book);
    shop.audit.scheduler = backwards_scheduler(&tasks);
    shop.audit.progress = (ov2_progress){note_progress, &seen};
    ov2_plan *plan;
    assert_int_equal(
        ov2_repair_plan(scene_of(&shop.before), &shop.audit, &shop.options, &plan, NULL), OV2_OK);
    assert_true(seen.last == 1 && seen.calls > 10);
    assert_memory_equal(ov2_plan_summary_of(plan), ov2_plan_summary_of(shop.plan),
                        sizeof(ov2_plan_summary));
    for (size_t i = 0; ov2_plan_edit(plan, i); i++) {
        const ov2_edit *a = ov2_plan_edit(plan, i), *b = ov2_plan_edit(shop.plan, i);
        assert_true(a->kind == b->kind && a->count == b->count);
        assert_memory_equal(a->positions, b->positions,
                            a->positions ? a->count * sizeof(point) : 0);
    }
    ov2_plan_free(plan);
    for (size_t call = 1, calls = seen.calls; call <= calls; call++) {
        seen = (watch){.cancel_at = call};
        assert_int_equal(
            ov2_repair_plan(scene_of(&shop.before), &shop.audit, &shop.options, &plan, NULL),
            OV2_ERROR_CANCELLED);
        assert_int_equal(seen.calls, call);
        assert_int_equal(book.live_blocks, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_input_is_named),
        cmocka_unit_test(a_lent_report_is_used_if_it_is_of_the_scene),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(hooks_change_nothing_and_can_cancel),
    };
    int status = cmocka_run_group_tests(tests, NULL, NULL);
    clear_shop();
    return status;
}
