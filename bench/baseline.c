/* The whole command with a baseline, on levels of 2,000 and 20,000 props with a fault each. */
#include "bench/process.h"
#include "bench/require.h"

enum {
    RUNS = 5,
    MOST_PROPS = 20000
};

#define MODEL "props.obj"
#define BASELINE "props.jsonl"
#define OUTPUT "output.txt"

typedef struct level {
    const char *name, *check;
    bool has_names; /* each prop's mesh has its own */
    /* What has happened since the baseline was written. */
    double move, scale;
    int status;
} level;

/* A prop is a poster on a wall. They stand in rows in one plane of x, and their UVs overlap in one
 * place. */
static void write_props(const level *kind, int count, double move, double scale) {
    FILE *out = fopen(MODEL, "w");
    for (int i = 0; out && i < 8 * count; i++) {
        int prop = i / 8, corner = i % 4;
        if (i % 8 == 0) {
            fprintf(out, "o Prop%d\n", kind->has_names ? prop : 0);
        }
        double side = i % 8 < 4 ? 1 : 0.4 * scale;
        double x = side * (corner == 1 || corner == 2), y = side * (corner >= 2);
        int row = prop / 100;
        fprintf(out, "v %f %f %f\nvt %f %f\n%s", x + move, y + 2 * (prop % 100), 2.0 * row, x / 2,
                y / 2, corner == 3 ? "f -4/-4 -3/-3 -2/-2 -1/-1\n" : "");
    }
    require(out && fclose(out) == 0, "a model could not be written");
}

static cost run_check(const char *program, const level *kind, const char *flag) {
    return run_program(
        (const char *[]){program, kind->check, "--jobs", "1", MODEL, flag, BASELINE, NULL}, OUTPUT);
}

static double seconds_for(const char *program, const level *kind, int count) {
    remove(BASELINE);
    write_props(kind, count, 0, 1);
    require(run_check(program, kind, "--write-baseline").status == 0, "no baseline was written");
    write_props(kind, count, kind->move, kind->scale);
    cost best = {0};
    for (int run = 0; run < RUNS; run++) {
        cost now = run_check(program, kind, "--baseline");
        require(now.status == kind->status, "the check gave the wrong exit status");
        best = least_cost(best, now);
    }
    return best.cpu;
}

int main(int argc, char **argv) {
    require(argc == 2, "give the path of overlap2d");
    static const level levels[] = {
        {"unchanged", "check", true, 0, 1, 0},  {"moved", "zfight", true, 2, 1, 1},
        {"unchanged", "check", false, 0, 1, 0}, {"moved", "zfight", false, 2, 1, 1},
        {"shrunk", "check", false, 0, 0.7, 0},  {"grown", "check", false, 0, 1.5, 1}};
    puts("\nwhole command with a baseline: CPU time for 2,000 props and 20,000");
    for (const level *kind = levels; kind < levels + sizeof levels / sizeof *levels; kind++) {
        double small = seconds_for(argv[1], kind, MOST_PROPS / 10);
        double large = seconds_for(argv[1], kind, MOST_PROPS);
        printf("  %-6s %-9s %-9s %6.3f s %6.3f s %5.1fx\n", kind->check, kind->name,
               kind->has_names ? "own names" : "one name", small, large, large / small);
    }
    return remove(MODEL) || remove(BASELINE) || remove(OUTPUT);
}
