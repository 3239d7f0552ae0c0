/* How the time of ov2_world_solve grows with ten times the input, on the layouts hardest for it. */
#include "bench/race.h"
#include "bench/require.h"
#include "tests/world/layouts.h"

#include <stdio.h>

enum {
    ISLANDS = 20,
    GROWTH = 10,
    MOST_TIME_RATIO = 15
};

typedef enum layout_kind {
    COASTLINES,
    CONCAVE_HEAP,
    BOX_HEAP,
    LONGER_TIMELINE,
    DEEPER_TIMELINE,
    COLUMN
} layout_kind;

static const struct {
    const char *name;
    size_t size;
} layouts[] = {{"20 coastlines, by corners", 100},
               {"concave shapes on one spot", 30},
               {"boxes on one spot", 3000},
               {"timeline 4 deep, y only", 1000},
               {"timeline of one length, y only", 1000},
               {"column 90% full, y only", 1000}};

typedef struct problem {
    size_t count;
    ov2_body_settings *bodies;
    ov2_polygon *outlines[ISLANDS];
    ov2_push_options options;
} problem;

static ov2_polygon *new_cup(void) {
    static const ov2_vec2 corners[] = {{-6, -4}, {6, -4}, {6, 4},  {3, 4},
                                       {3, 0},   {-3, 0}, {-3, 4}, {-6, 4}};
    ov2_polygon *cup = NULL;
    ov2_polygon_create(corners, &(size_t){8}, 1, NULL, &cup, NULL);
    return cup;
}

static problem new_problem(layout_kind kind, size_t size) {
    rng random = {1};
    problem made = {.count = kind == COASTLINES ? ISLANDS : size};
    made.bodies = calloc(made.count, sizeof *made.bodies);
    require(made.bodies, "out of memory");
    ov2_push_defaults(&made.options, sizeof made.options);
    made.options.axes = kind >= LONGER_TIMELINE ? OV2_Y_ONLY : OV2_BOTH_AXES;
    made.outlines[0] = kind == CONCAVE_HEAP ? new_cup() : NULL;
    for (size_t i = 0; i < made.count; i++) {
        ov2_body_settings *body = &made.bodies[i];
        ov2_body_defaults(body, sizeof *body);
        switch (kind) {
        case COASTLINES:
            draw_island(&random, ISLANDS, made.outlines[i] = new_island(i, size), body);
            break;
        case CONCAVE_HEAP:
            body->shape =
                ov2_polygon_at(made.outlines[0], body->position, random_real(&random, 0, 360));
            break;
        case BOX_HEAP:
            draw_label(&random, body);
            break;
        case LONGER_TIMELINE:
            draw_event(&random, size, 4, body);
            break;
        case DEEPER_TIMELINE:
            draw_event(&random, size, (double)size / 25, body);
            break;
        case COLUMN:
            draw_entry(&random, size, 0.9, body);
            break;
        }
    }
    return made;
}

static void free_problem(problem *old) {
    for (size_t i = 0; i < ISLANDS; i++) {
        ov2_polygon_free(old->outlines[i]);
    }
    free(old->bodies);
}

static void solve(const void *setting) {
    const problem *given = setting;
    ov2_world *world;
    require(ov2_world_create(NULL, &world) == OV2_OK, "cannot make a world");
    for (size_t i = 0; i < given->count; i++) {
        ov2_body body;
        require(ov2_body_add(world, &given->bodies[i], &body, NULL) == OV2_OK, "cannot add a body");
    }
    ov2_push_result result;
    require(ov2_world_solve(world, &given->options, &result, NULL) == OV2_OK, "cannot solve");
    require(result.unplaced_count == 0, "a body is unplaced");
    ov2_world_free(world);
}

int main(void) {
    printf("Solving %d times the input, which should take under %d times as long\n", GROWTH,
           MOST_TIME_RATIO);
    for (layout_kind kind = COASTLINES; kind <= COLUMN; kind++) {
        size_t size = layouts[kind].size;
        problem small = new_problem(kind, size), large = new_problem(kind, GROWTH * size);
        entrant both[] = {{.work = solve, .setting = &small}, {.work = solve, .setting = &large}};
        race(both, 2);
        printf("%-32s %5zu: %6.3f s  %6zu: %6.3f s  %5.1f times\n", layouts[kind].name, size,
               both[0].seconds, GROWTH * size, both[1].seconds, both[1].seconds / both[0].seconds);
        free_problem(&small);
        free_problem(&large);
    }
    return 0;
}
