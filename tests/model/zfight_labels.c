/* The model-labelled z-fights of shipped assets: all that flicker are errors, and few others. */
#include "tests/model/helpers.h"

#include <stdio.h>

#define LIBRARY SHARED_DIR "/library"

typedef struct label {
    char file[256], kind[32], word[32];
    double place[3];
} label;

static bool read_label(FILE *in, label *row) {
    char numbers[128];
    if (fscanf(in, " %255[^\t]\t%31[^\t]\t%127[^\t]\t%*s %31s", row->file, row->kind, numbers,
               row->word) != 4) {
        return false;
    }
    char *at = numbers;
    for (int axis = 0; axis < 3; axis++) {
        row->place[axis] = strtod(at, &at);
    }
    return true;
}

/* Whether an error's box holds the place. Some finding's must. */
static bool is_an_error(const ov2_report *report, const label *row) {
    const double slack = 2e-4; /* places have seven digits */
    const ov2_finding *finding;
    for (size_t i = 0; (finding = ov2_report_finding(report, i)); i++) {
        bool holds = strcmp(ov2_finding_kind_name(finding->kind), row->kind) == 0;
        for (int axis = 0; axis < 3; axis++) {
            holds &= row->place[axis] >= finding->low[axis] - slack &&
                     row->place[axis] <= finding->high[axis] + slack;
        }
        if (holds) {
            return finding->severity == OV2_SEVERITY_ERROR;
        }
    }
    fail_msg("%s has no finding at %g %g %g", row->file, row->place[0], row->place[1],
             row->place[2]);
    return false;
}

static ov2_report *audit_file(const char *file) {
    char path[4096];
    snprintf(path, sizeof path, LIBRARY "/%s", file);
    ov2_model_options reading = {.size = sizeof reading, .image_folder = LIBRARY};
    ov2_audit_options options;
    ov2_audit_defaults(&options, sizeof options);
    options.checks = OV2_CHECK_ZFIGHT;
    options.evidence = OV2_ALL_EVIDENCE;
    ov2_model *model;
    ov2_report *report;
    assert_ok(ov2_model_read(path, &reading, &model, NULL));
    assert_ok(ov2_audit(ov2_model_scene(model), &options, &report, NULL));
    ov2_model_free(model);
    return report;
}

TEST(what_flickers_is_an_error_and_under_a_tenth_of_the_rest) {
    FILE *in = fopen(LIBRARY "/zfight_labels.tsv", "r");
    if (!in) {
        print_message("%s is absent\n", LIBRARY);
        skip();
    }
    label row, last;
    assert_true(read_label(in, &last)); /* the heading */
    ov2_report *report = NULL;
    size_t flickers = 0, others = 0, false_alarms = 0;
    for (; read_label(in, &row); last = row) {
        if (strcmp(row.file, last.file) != 0) {
            ov2_report_free(report);
            report = audit_file(row.file);
        }
        bool is_error = is_an_error(report, &row), does_flicker = strcmp(row.word, "flickers") == 0;
        if (does_flicker && !is_error) {
            fail_msg("%s flickers, but that is no error", row.file);
        }
        flickers += does_flicker;
        others += !does_flicker;
        false_alarms += !does_flicker && is_error;
    }
    assert_true(feof(in));
    fclose(in);
    ov2_report_free(report);
    print_message("%zu flicker; %zu of %zu others are errors\n", flickers, false_alarms, others);
    assert_true(flickers > 0 && 10 * false_alarms < others);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_flickers_is_an_error_and_under_a_tenth_of_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
