/* The progress hook, and cancelling. bench/cancel.c measures the times. */
#include "tests/audit/hard_scenes.h"
#include "tests/support/hooks.h"
#include "tests/support/unit.h"

enum {
    CANCELS = 8 /* in each scene, with a scheduler and without */
};

/* Enough for dozens of calls in most scenes. */
static const double SCALE = 0.005;

typedef struct watch {
    size_t calls, cancel_at;
    double first, last;
    size_t steps; /* calls at which `done` grew */
    ledger book;
    size_t requests_at_cancel;
} watch;

static bool report(void *user, double done) {
    watch *seen = user;
    assert_true(done >= seen->last && done <= 1);
    seen->first = seen->calls == 0 ? done : seen->first;
    seen->steps += done > seen->last;
    seen->last = done;
    seen->requests_at_cancel = seen->book.requests;
    return ++seen->calls != seen->cancel_at;
}

static ov2_status watch_audit(hard_scene hard, bool scheduled, watch *seen, ov2_report **result,
                              ov2_error *error) {
    size_t tasks = 0;
    hard.options.progress = (ov2_progress){report, seen};
    hard.options.allocator = counting_allocator(&seen->book);
    hard.options.scheduler = scheduled ? backwards_scheduler(&tasks) : (ov2_scheduler){0};
    return ov2_audit(&hard.scene, &hard.options, result, error);
}

#define assert_same(a, b, member) assert_memory_equal(&(a)->member, &(b)->member, sizeof(a)->member)

static void expect_same_finding(const ov2_finding *a, const ov2_finding *b) {
    assert_true(a->kind == b->kind && a->severity == b->severity && a->reason == b->reason);
    assert_same(a, b, area);
    assert_same(a, b, place);
    assert_same(a, b, distance);
    assert_int_equal(a->triangle_count, b->triangle_count);
    assert_int_equal(a->list_count, b->list_count);
    for (size_t i = 0; i < a->list_count; i++) {
        assert_int_equal(a->lists[i].face_count, b->lists[i].face_count);
        assert_memory_equal(a->lists[i].faces, b->lists[i].faces,
                            a->lists[i].face_count * sizeof(uint32_t));
    }
}

static void expect_same_report(const ov2_report *a, const ov2_report *b) {
    const ov2_summary *first = ov2_report_summary(a), *second = ov2_report_summary(b);
    assert_same(first, second, uv_overlapping_faces);
    assert_same(first, second, zfight_faces);
    assert_same(first, second, back_to_back_faces);
    size_t count = first->errors + first->warnings + first->notes;
    assert_int_equal(second->errors + second->warnings + second->notes, count);
    for (size_t i = 0; i < count; i++) {
        expect_same_finding(ov2_report_finding(a, i), ov2_report_finding(b, i));
    }
}

/* Returns how often the hook was called. */
static size_t watch_whole_audit(hard_scene hard, bool scheduled, const ov2_report *expected) {
    watch seen = {0};
    ov2_report *watched;
    assert_int_equal(watch_audit(hard, scheduled, &seen, &watched, NULL), OV2_OK);
    assert_true(seen.first == 0 && seen.last == 1);
    assert_int_equal(seen.steps, seen.calls - 1);
    expect_same_report(expected, watched);
    ov2_report_free(watched);
    return seen.calls;
}

static void cancel_audit(hard_scene hard, bool scheduled, size_t call) {
    watch seen = {.cancel_at = call};
    ov2_report *result = (ov2_report *)&seen;
    ov2_error error;
    assert_int_equal(watch_audit(hard, scheduled, &seen, &result, &error), OV2_ERROR_CANCELLED);
    assert_null(result);
    assert_int_equal(error.status, OV2_ERROR_CANCELLED);
    assert_string_equal(error.message, "cancelled");
    assert_int_equal(seen.calls, call);
    assert_int_equal(seen.book.live_blocks, 0);
    /* A step may ask for its blocks before it counts any work, but no loop may go on. */
    assert_in_range(seen.book.requests - seen.requests_at_cancel, 0, 16);
}

TEST(a_hook_changes_no_report_and_may_cancel_at_any_call) {
    for (size_t index = 0; index < hard_scene_count(); index++) {
        hard_scene hard = build_hard_scene(index, SCALE);
        ov2_report *plain;
        assert_int_equal(ov2_audit(&hard.scene, &hard.options, &plain, NULL), OV2_OK);
        for (size_t scheduled = 0; scheduled < 2; scheduled++) {
            size_t calls = watch_whole_audit(hard, scheduled, plain);
            /* From the first call to the last; the scheduler's turn takes those between. */
            for (size_t i = scheduled; i <= CANCELS; i += 2) {
                cancel_audit(hard, scheduled, 1 + (calls - 1) * i / CANCELS);
            }
        }
        ov2_report_free(plain);
    }
}

/* A scene of this size takes far longer than the two milliseconds or so of two calls. */
TEST(the_hook_is_called_within_the_work_on_every_scene) {
    for (size_t index = 0; index < hard_scene_count(); index++) {
        watch seen = {.cancel_at = 4};
        ov2_report *result;
        assert_int_equal(watch_audit(build_hard_scene(index, 0.1), false, &seen, &result, NULL),
                         OV2_ERROR_CANCELLED);
        assert_true(seen.last < 1);
    }
}

/* What follows the first release's options in an old program's memory may be anything. */
TEST(options_of_the_first_release_have_no_hook) {
    hard_scene hard = build_hard_scene(0, 0);
    size_t alignment = _Alignof(ov2_audit_options), end = offsetof(ov2_audit_options, progress);
    watch seen = {.cancel_at = 1};
    hard.options.progress = (ov2_progress){report, &seen};
    hard.options.size = (end + alignment - 1) / alignment * alignment;
    hard.options.checks = OV2_CHECK_ZFIGHT;
    hard.options.gap = 0.25;
    ov2_report *result;
    assert_int_equal(ov2_audit(&hard.scene, &hard.options, &result, NULL), OV2_OK);
    assert_true(seen.calls == 0 && ov2_report_summary(result)->gap == 0.25);
    ov2_report_free(result);
    hard.options.size += 1;
    assert_int_equal(ov2_audit(&hard.scene, &hard.options, &result, NULL), OV2_ERROR_ARGUMENT);
}

TEST(a_bad_scene_is_refused_as_without_a_hook) {
    hard_scene hard = build_hard_scene(0, 0);
    hard.scene.material_count = 0;
    watch seen = {0};
    ov2_report *result;
    ov2_error error;
    assert_int_equal(watch_audit(hard, false, &seen, &result, &error), OV2_ERROR_ARGUMENT);
    assert_string_equal(error.message, "mesh 0, face 0: there is no material 0");
    assert_true(seen.last < 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hook_changes_no_report_and_may_cancel_at_any_call),
        cmocka_unit_test(the_hook_is_called_within_the_work_on_every_scene),
        cmocka_unit_test(options_of_the_first_release_have_no_hook),
        cmocka_unit_test(a_bad_scene_is_refused_as_without_a_hook),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    free_hard_scene();
    return failed;
}
