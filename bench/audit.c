/* The whole command, reading included: beside Blender, as models grow, and on two threads. */
#include "bench/models.h"
#include "bench/process.h"
#include "bench/require.h"

#include <string.h>

enum {
    RUNS = 5,
    MILLION = 1000000
};

#define SMALL "small.obj"
#define LARGE "large.obj"
#define LEVEL "level.glb"
#define MENDED "mended.glb"
#define OUTPUT "output.txt"

static const char *program;

/* Blender at its best: its C++ importer, no undo, and no window. */
static const char select_overlap[] =
    "import bpy, sys\n"
    "bpy.ops.wm.read_factory_settings(use_empty=True)\n"
    "bpy.context.preferences.edit.use_global_undo = False\n"
    "bpy.ops.wm.obj_import(filepath=sys.argv[-1])\n"
    "model = bpy.context.view_layer.objects.active = bpy.context.selected_objects[0]\n"
    "bpy.context.scene.tool_settings.use_uv_select_sync = True\n"
    "bpy.ops.object.mode_set(mode='EDIT')\n"
    "bpy.ops.uv.select_overlap()\n"
    "print('overlapping:', model.data.total_face_sel)\n";

static cost audit(cost best, const char *check, const char *jobs, const char *path, int status) {
    cost now = run_program((const char *[]){program, check, "--jobs", jobs, path, NULL}, OUTPUT);
    require(now.status == status, "the audit gave the wrong exit status");
    return least_cost(best, now);
}

static bool output_has(const char *words) {
    char text[4096] = {0};
    FILE *in = fopen(OUTPUT, "r");
    return in && fread(text, 1, sizeof text - 1, in) > 0 && fclose(in) == 0 && strstr(text, words);
}

static void print_cost(const char *name, cost spent) {
    printf("  %-42s %7.3f s %5.0f MB", name, spent.cpu, spent.megabytes);
}

/* The rivals take turns, so that a busy spell of the machine slows them all. */
static void race_on_sheet(bool has_level) {
    const char *blender[] = {"blender",
                             "-b",
                             "--factory-startup",
                             "-noaudio",
                             "-t",
                             "1",
                             "--python-exit-code",
                             "1",
                             "--python-expr",
                             select_overlap,
                             "--",
                             LARGE,
                             NULL};
    cost ours = {0}, theirs = {0}, level = {0};
    for (int run = 0; run < RUNS; run++) {
        ours = audit(ours, "uv", "1", LARGE, 0);
        require(output_has(" 0 overlapping"), "a clean sheet overlaps itself");
        level = has_level ? audit(level, "zfight", "1", LEVEL, 1) : level;
        if (run % 2 == 0) {
            theirs = least_cost(theirs, run_program(blender, OUTPUT));
            require(theirs.status == 127 || output_has("overlapping: 0\n"),
                    "Blender's answer differs");
        }
    }
    print_cost("uv on a sheet of 1,000,000", ours);
    if (theirs.status == 127) {
        puts("\n  skipped: Blender is absent");
    } else {
        putchar('\n');
        print_cost("Blender, import and uv.select_overlap", theirs);
        printf("  %.1fx the time, %.1fx the memory\n", theirs.cpu / ours.cpu,
               theirs.megabytes / ours.megabytes);
    }
    if (has_level) {
        print_cost("zfight on zdm2 placed 17 times", level);
        printf("  %.1fx uv on the sheet\n", level.cpu / ours.cpu);
    }
}

/* The option may be NULL. */
static void race_fix(const char *name, const char *option) {
    cost check = {0}, fix = {0};
    for (int run = 0; run < RUNS / 2; run++) {
        cost now = run_program(
            (const char *[]){program, "zfight", "--jobs", "1", LEVEL, option, NULL}, OUTPUT);
        require(now.status == 1, "the level has no z-fight");
        check = least_cost(check, now);
        now = run_program(
            (const char *[]){program, "fix", "--jobs", "1", LEVEL, "-o", MENDED, option, NULL},
            OUTPUT);
        require(now.status == 0 && remove(MENDED) == 0, "the level was not mended");
        fix = least_cost(fix, now);
    }
    print_cost(name, fix);
    printf("  %.1fx zfight\n", fix.cpu / check.cpu);
}

static void compare_threads(const char *check, const char *path, int status) {
    cost one = {0}, two = {0};
    for (int run = 0; run < 2 * RUNS; run++) {
        one = audit(one, check, "1", path, status);
        two = audit(two, check, "2", path, status);
    }
    printf("  %-6s %-10s %6.3f s, %6.3f s  %.2fx\n", check, path, one.wall, two.wall,
           one.wall / two.wall);
}

static void compare_sizes(crowd_kind kind, size_t most) {
    write_crowd(SMALL, kind, most / 10);
    write_crowd(LARGE, kind, most);
    printf("  %-8s %8zu", crowd_name(kind), most);
    for (int i = 0; i < 2; i++) {
        const char *check = i == 0 ? "uv" : "zfight";
        cost small = {0}, large = {0};
        for (int run = 0; run < RUNS; run++) {
            small = audit(small, check, "1", SMALL, kind >= CROWD_STACK);
            large = audit(large, check, "1", LARGE, kind >= CROWD_STACK);
        }
        printf("   %s %6.3f s %4.1fx %4.0f MB %4.1fx", check, large.cpu, large.cpu / small.cpu,
               large.megabytes, large.megabytes / small.megabytes);
    }
    putchar('\n');
}

int main(int argc, char **argv) {
    require(argc == 2, "give the path of overlap2d");
    program = argv[1];
    puts("\nwhole command, one thread: CPU time and peak memory");
    write_crowd(LARGE, CROWD_SHEET, MILLION);
    bool has_level = write_copies(LEVEL, SHARED_DIR "/models/zdm2.glb", 17, 100);
    if (!has_level) {
        puts("  skipped: zdm2.glb is absent");
    }
    race_on_sheet(has_level);
    if (has_level) {
        race_fix("fix on that level", NULL);
        race_fix("fix --strict on it", "--strict");
    }
    puts("wall time on one thread and on two");
    compare_threads("uv", LARGE, 0);
    compare_threads("zfight", LARGE, 0);
    if (has_level) {
        compare_threads("zfight", LEVEL, 1);
    }
    puts("each with its growth from a tenth of the triangles");
    compare_sizes(CROWD_SHEET, MILLION);
    compare_sizes(CROWD_SHEET, (size_t)10 * MILLION);
    for (crowd_kind kind = CROWD_FAN; kind <= CROWD_HEAP; kind++) {
        compare_sizes(kind, MILLION / 10);
    }
    remove(LEVEL);
    return remove(SMALL) || remove(LARGE) || remove(OUTPUT);
}
