/* The public layouts: judged in rationals on the printed digits, and against the peers' moves. */
#include "tests/cli/runner.h"

#include <gmp.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_BOXES = 10000
};

typedef struct box {
    mpq_t low[2], high[2];
} box;

/* Such as -12.5 or 1.5e-7. */
static void read_decimal(mpq_t value, const char *text) {
    char digits[64];
    size_t length = 0, end = strcspn(text, "e");
    long power = text[end] ? strtol(text + end + 1, NULL, 10) : 0;
    for (size_t i = 0; i < end; i++) {
        if (text[i] == '.') {
            power -= (long)(end - i - 1);
        } else {
            digits[length++] = text[i];
        }
    }
    digits[length] = '\0';
    assert_int_equal(mpq_set_str(value, digits, 10), 0);
    mpz_ui_pow_ui(mpq_denref(value), 10, labs(power));
    if (power > 0) {
        mpz_mul(mpq_numref(value), mpq_numref(value), mpq_denref(value));
        mpz_set_ui(mpq_denref(value), 1);
    }
    mpq_canonicalize(value);
}

/* The cells x, y, width and height. */
typedef struct row {
    char cells[4][32];
} row;

static size_t read_rows(char *table, row *rows) {
    char *rest;
    size_t count = 0;
    assert_string_equal(strtok_r(table, "\r\n", &rest), "id,x,y,width,height");
    for (char *line; (line = strtok_r(NULL, "\r\n", &rest)); count++) {
        assert_true(count < MOST_BOXES);
        char(*cells)[32] = rows[count].cells;
        assert_int_equal(sscanf(line, "%*[^,],%31[^,],%31[^,],%31[^,],%31s", cells[0], cells[1],
                                cells[2], cells[3]),
                         4);
    }
    return count;
}

static void make_box(box *made, const row *from) {
    for (int axis = 0; axis < 2; axis++) {
        mpq_t center, half;
        mpq_inits(center, half, made->low[axis], made->high[axis], NULL);
        read_decimal(center, from->cells[axis]);
        read_decimal(half, from->cells[2 + axis]);
        mpq_div_2exp(half, half, 1);
        mpq_sub(made->low[axis], center, half);
        mpq_add(made->high[axis], center, half);
        mpq_clears(center, half, NULL);
    }
}

static int by_bottom(const void *a, const void *b) {
    return mpq_cmp(((const box *)a)->low[1], ((const box *)b)->low[1]);
}

static size_t overlapping_pairs(const row *rows, size_t count) {
    static box boxes[MOST_BOXES];
    for (size_t i = 0; i < count; i++) {
        make_box(&boxes[i], &rows[i]);
    }
    qsort(boxes, count, sizeof *boxes, by_bottom);
    size_t pairs = 0;
    for (box *a = boxes, *end = boxes + count; a < end; a++) {
        for (const box *b = a + 1; b < end && mpq_cmp(b->low[1], a->high[1]) < 0; b++) {
            pairs += mpq_cmp(a->low[0], b->high[0]) < 0 && mpq_cmp(b->low[0], a->high[0]) < 0;
        }
        mpq_clears(a->low[0], a->low[1], a->high[0], a->high[1], NULL);
    }
    return pairs;
}

/* The peers' figures have the mean shift removed. This does not, which is harsher. */
static double rms_move_of(const char *name) {
    static row before[MOST_BOXES], after[MOST_BOXES];
    size_t count = read_rows(run("cat \"$SHARED/layouts/%s.csv\"", name)->out, before);
    const ran *result = run("overlap2d separate \"$SHARED/layouts/%s.csv\"", name);
    assert_int_equal(result->status, 0);
    assert_int_equal(read_rows(result->out, after), count);
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        for (int axis = 0; axis < 2; axis++) {
            assert_string_equal(after[i].cells[2 + axis], before[i].cells[2 + axis]);
            squares +=
                pow(strtod(after[i].cells[axis], NULL) - strtod(before[i].cells[axis], NULL), 2);
        }
    }
    assert_true(overlapping_pairs(before, count) > 0);
    size_t left = overlapping_pairs(after, count);
    if (left > 0) {
        fail_msg("%s: %zu pairs overlap", name, left);
    }
    return sqrt(squares / (double)count);
}

TEST(layouts_end_clear_and_move_less_than_the_best_peer) {
    const ran *peers = run("tail -n +2 \"$SHARED/layouts/peers.tsv\"");
    if (peers->status != 0) {
        print_message("the layouts are absent; set OV2_SHARED_DIR to the public data's folder\n");
        skip();
    }
    char *table = strdup(peers->out), *rest;
    double logs = 0, worst = 0, count = 0;
    for (char *line = strtok_r(table, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        char name[64], best_peer_rms[32];
        assert_int_equal(sscanf(line, "%63s %*s %31s", name, best_peer_rms), 2);
        double ratio = rms_move_of(name) / strtod(best_peer_rms, NULL);
        print_message("%-20s %.3f\n", name, ratio);
        logs += log(ratio);
        worst = fmax(worst, ratio);
        count++;
    }
    free(table);
    print_message("%-20s %.3f\n", "geometric mean", exp(logs / count));
    assert_true(count >= 18);
    assert_true(exp(logs / count) <= 0.62);
    assert_true(worst <= 1.02);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layouts_end_clear_and_move_less_than_the_best_peer),
    };
    return RUN_IN_FOLDER(tests);
}
