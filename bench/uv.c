/* The whole `uv` command on clean GLBs, beside md5sum of the same file, and on two threads. */
#include "bench/process.h"
#include "bench/require.h"
#include "bench/uv_layouts.h"

#include <string.h>

enum {
    RUNS = 15
};

#define MODEL "layout.glb"
#define OUTPUT "layout.txt"

static const uv_layout layouts[] = {
    {"one sheet", LAYOUT_COLUMNS, LAYOUT_ROWS, .meshes = 1},
    {"50 islands", 100, 100, .meshes = 1},
    {"5,000 islands", 10, 10, .meshes = 1},
    {"one sheet, shuffled", LAYOUT_COLUMNS, LAYOUT_ROWS, 1, .is_shuffled = true},
    {"one sheet, unindexed", LAYOUT_COLUMNS, LAYOUT_ROWS, 1, .is_unindexed = true},
    {"50 meshes", 100, 100, .meshes = 50},
    {"50 meshes, quantised", 100, 100, 50, .is_quantised = true},
    {"5,000 meshes", 10, 10, .meshes = 5000}};

static cost least_with(cost best, const char *const *arguments) {
    cost now = run_program(arguments, OUTPUT);
    require(now.status == 0, "a program gave the wrong exit status");
    return least_cost(best, now);
}

static void require_clean(void) {
    char text[4096] = {0};
    FILE *in = fopen(OUTPUT, "r");
    require(in && fread(text, 1, sizeof text - 1, in) > 0 && fclose(in) == 0 &&
                strstr(text, " 1000000 faces") && strstr(text, " 0 overlapping"),
            "a clean layout was misread, or overlaps itself");
}

static void race_on(const char *program, const uv_layout *layout) {
    size_t bytes = write_uv_layout(MODEL, layout);
    cost hash = {0}, one = {0}, two = {0};
    for (int run = 0; run < RUNS; run++) {
        hash = least_with(hash, (const char *[]){"md5sum", MODEL, NULL});
        one = least_with(one, (const char *[]){program, "uv", "--jobs", "1", MODEL, NULL});
        require_clean();
        two = least_with(two, (const char *[]){program, "uv", "--jobs", "2", MODEL, NULL});
        require_clean();
    }
    printf("  %-22s %5.1f %8.1f %8.1f %7.2fx %6.0f %9.2fx\n", layout->name, (double)bytes / 0x1p20,
           hash.cpu * 1e3, one.cpu * 1e3, one.cpu / hash.cpu, one.megabytes, one.wall / two.wall);
}

int main(int argc, char **argv) {
    require(argc == 2, "give the path of overlap2d");
    puts("\nuv on clean GLBs of 1,000,000 triangles: CPU time, peak memory, and gain in wall time");
    puts("                          file   md5sum   uv, ms    ratio     MB  2 threads");
    for (size_t i = 0; i < sizeof layouts / sizeof *layouts; i++) {
        race_on(argv[1], &layouts[i]);
    }
    return remove(MODEL) || remove(OUTPUT);
}
