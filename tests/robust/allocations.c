/* Refuses one allocation at a time. The audit makes thousands, so there it is the first from each
 * place in the code; with the argument `all`, it is every one of the small scenes'. */
#include "tests/robust/workloads.h"
#include "tests/support/hooks.h"
#include "tests/support/unit.h"
#include "tests/world/scene.h"

#include <execinfo.h>

enum {
    PLACE_DEPTH = 4, /* src/base/memory.c takes up to three of these */
    MOST_PLACES = 2000,
    BODIES = 7
};

static bool thorough;

static struct {
    void *callers[PLACE_DEPTH];
    size_t request;
} places[MOST_PLACES];
static size_t place_count;

static void *resize_and_note_place(void *user, void *block, size_t size) {
    ledger *book = user;
    if (size > 0) {
        assert_true(place_count < MOST_PLACES);
        void **callers = places[place_count].callers;
        /* A sanitizer adds a frame of its own. */
        void *frames[2 + PLACE_DEPTH] = {0};
        backtrace(frames, COUNT_OF(frames));
        memcpy(callers, frames + (frames[1] == __builtin_return_address(0) ? 1 : 2),
               sizeof places->callers);
        places[place_count].request = book->requests + 1;
        size_t same = 0;
        while (memcmp(places[same].callers, callers, sizeof places->callers) != 0) {
            same++;
        }
        place_count += same == place_count;
    }
    return counting_allocator(book).resize(book, block, size);
}

/* Exactly one call reports a refusal, and nothing leaks. */
static uint64_t hash_with(workload *work, ov2_allocator allocator) {
    const ledger *book = allocator.user;
    size_t tasks = 0;
    trial run = {allocator, .scheduler = backwards_scheduler(&tasks)};
    work(&run);
    assert_int_equal(run.memory_errors, book->fail_at > 0);
    assert_int_equal(book->live_blocks, 0);
    return run.hash;
}

static void refuse_in_turn(workload *work, bool keeps_state) {
    bool is_large = work == audit_city_surfaces || work == audit_city_uvs || work == audit_sheet;
    bool every_one = keeps_state || (thorough && !is_large);
    ledger clean = {0};
    size_t known = place_count;
    uint64_t expected = hash_with(work, (ov2_allocator){resize_and_note_place, &clean});
    size_t count = every_one ? clean.requests : place_count - known;
    assert_true(clean.requests > 0);
    for (size_t i = 0; i < count; i++) {
        ledger starved = {.fail_at = every_one ? i + 1 : places[known + i].request};
        uint64_t hash = hash_with(work, counting_allocator(&starved));
        assert_true(hash == expected || !keeps_state);
    }
    print_message("refused %zu of %zu\n", count, clean.requests);
}

TEST(the_audit_gives_up_cleanly) {
    refuse_in_turn(audit_lightmaps, false);
    refuse_in_turn(audit_village, false);
    refuse_in_turn(audit_with_evidence, false);
    refuse_in_turn(audit_planks, false);
    refuse_in_turn(audit_for_baking, false);
    refuse_in_turn(audit_city_surfaces, false);
    refuse_in_turn(audit_city_uvs, false);
    refuse_in_turn(audit_sheet, false);
    assert_true(place_count > 100);
}

TEST(a_second_try_gives_the_same_answers) {
    refuse_in_turn(triangulate_comb, true);
    refuse_in_turn(search_index, true);
    refuse_in_turn(find_contacts, true);
}

/* A push may forget where it was sending bodies, so its end is judged, not compared. */
static bool survives_refusal(push_call *push, size_t refused, double fill) {
    ledger book = {0};
    ov2_allocator allocator = counting_allocator(&book);
    scene *stage = new_scene(&allocator);
    add_crowd(stage, &(rng){8}, BODIES, fill, true);
    book.fail_at = book.requests + refused;
    ov2_status status = OV2_OK;
    for (int call = 0; status == OV2_OK && !stage->result.settled; call++) {
        assert_true(call < 2000);
        ov2_vec2 before[BODIES];
        for (size_t i = 0; i < stage->count; i++) {
            before[i] = position_of(stage, i);
        }
        status = push(stage->world, &stage->options, &stage->result, NULL);
        assert_int_equal(status, book.requests >= book.fail_at ? OV2_ERROR_MEMORY : OV2_OK);
        for (size_t i = 0; i < stage->count && status != OV2_OK; i++) {
            ov2_vec2 after = position_of(stage, i);
            assert_memory_equal(&after, &before[i], sizeof after);
        }
    }
    push_until_settled(stage, push, 2000);
    assert_clear(stage);
    assert_true(fill < 1 ? stage->result.unplaced_count == 0 : stage->result.unplaced_count > 0);
    free_scene(stage);
    assert_int_equal(book.live_blocks, 0);
    return status != OV2_OK;
}

TEST(mixed_shapes_are_pushed_clear_after_a_refusal) {
    for (size_t run = 0; run < 2 * PUSHES; run++) {
        size_t refused = 1;
        while (survives_refusal(pushes[run / 2], refused, run % 2 ? 1.5 : 0.3)) {
            refused++;
        }
        assert_true(refused > 5);
        print_message("refused %zu\n", refused - 1);
    }
}

int main(int count, char **arguments) {
    thorough = count > 1 && strcmp(arguments[1], "all") == 0;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_audit_gives_up_cleanly),
        cmocka_unit_test(a_second_try_gives_the_same_answers),
        cmocka_unit_test(mixed_shapes_are_pushed_clear_after_a_refusal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
