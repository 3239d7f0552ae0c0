/* Small models for the tests of check, uv and zfight. */
#ifndef TESTS_CLI_AUDIT_SCENES_H
#define TESTS_CLI_AUDIT_SCENES_H

#include "tests/cli/runner.h"

#define DEMO "\"$PROJECT/examples/room.obj\""
#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
#define MAPPED TRIANGLE "vt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n"
#define FIGHTING TRIANGLE "f 1 2 3\nf 1 2 3\n"

typedef struct area {
    double x, y, width, height;
} area;

/* A mesh of one rectangle that faces +z. With no width in `uv`, it has no UVs. */
typedef struct panel {
    const char *name;
    area place;
    double z;
    area uv;
} panel;

#define PANELS(...) (const panel[]){__VA_ARGS__}, COUNT_OF(((const panel[]){__VA_ARGS__}))

/* An OBJ file, with one material. Each name has a vertex colour of its own, so that a z-fight
 * between two shows. */
void put_panels(const char *path, const panel *panels, size_t count);

/* As another exporter would: last mesh first, in triangles, with other vertex numbers, and with
 * every number a little off. */
void put_panels_again(const char *path, const panel *panels, size_t count);

/* What is at a path of the last output, with numbers in six digits; or "absent". */
void assert_json(const char *path, const char *expected);

void assert_lacks(const char *text, const char *fragment);

/* Skips the test unless the program is installed. */
void need_program(const char *name, const char *package);

#endif
