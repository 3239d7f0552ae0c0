/* The reader of baselines, and the matching of what it reads with a model's findings. */
#include "tests/fuzz/targets.h"

#include <stdlib.h>

/* Two meshes in one place, whose UVs overlap. */
static ov2_verdict *audited(void) {
    static const char text[] =
        "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nvt 1 1\nusemtl M\n"
        "o A\nf 1/1 2/2 3/3\no B\nf 1/1 2/2 3/4\n";
    static ov2_model *model;
    static ov2_verdict *verdict;
    if (!verdict) {
        assert_int_equal(
            ov2_model_read_memory("a.obj", text, sizeof text - 1, NULL, NULL, &model, NULL),
            OV2_OK);
        assert_int_equal(ov2_model_audit(model, NULL, &verdict, NULL), OV2_OK);
        assert_int_equal(ov2_verdict_set_fail_on(verdict, OV2_FAIL_ON_NOTE), OV2_OK);
    }
    return verdict;
}

static void check_update_accepts_all(ov2_baseline *known) {
    output text = {0};
    ov2_sink sink = sink_into(&text);
    ov2_baseline *again;
    assert_int_equal(ov2_baseline_record(known, audited(), NULL), OV2_OK);
    assert_int_equal(ov2_baseline_write(known, &sink, NULL), OV2_OK);
    assert_int_equal(ov2_baseline_read_memory(NULL, text.held.items, text.held.count, &again, NULL),
                     OV2_OK);
    assert_int_equal(ov2_baseline_apply(again, audited(), NULL), OV2_OK);
    assert_int_equal(ov2_verdict_outcome(audited()), OV2_OUTCOME_PASSED);
    ov2_baseline_free(again);
    free(text.held.items);
}

bool fuzz_baseline(fuzz_input input) {
    ov2_baseline *known;
    read_error error;
    if (ov2_baseline_read_memory(NULL, input.bytes, input.size, &known, &error) != OV2_OK) {
        assert_explained(&error);
        return false;
    }
    assert_int_equal(ov2_baseline_apply(known, audited(), NULL), OV2_OK);
    if (input.thorough) {
        check_update_accepts_all(known);
    }
    ov2_baseline_free(known);
    return true;
}
