/* What separate does to a layout, and the ways to show it. */
#ifndef REPORT_SEPARATE_SEPARATION_H
#define REPORT_SEPARATE_SEPARATION_H

#include "formats/csv/layout.h"
#include "overlap2d/world.h"

typedef enum moment {
    BEFORE,
    AFTER
} moment;

typedef struct item_fate {
    bool unplaced;
    bool overlaps[2]; /* at each moment; found only for a picture */
} item_fate;

typedef struct separation {
    const char *source_name;
    layout shapes;
    ov2_push_options options;
    double reach;      /* of every shape */
    size_t most_steps; /* 0 to solve in one call */
    bool for_picture;

    item_fate *fates; /* one for each item; the caller frees them */
    size_t steps_taken, moved_count, unplaced_count;
    double rms_move, largest_move;
    bool settled;
} separation;

/* Moves the layout's items, and fills in the members from `fates` on. */
bool separate(separation *job, read_error *error);

/* The item's shape where it is at that moment. Its angle's sine is libm's, so it is for showing. */
wkt_shape placed_figure(const layout_item *item, moment when);

/* Such as "moved 3 of 8 shapes: RMS move 2.5, largest 6". */
void describe_moves(const separation *job, char *text, size_t size);

/* The first few that have no room, on indented lines. */
void name_unplaced(output *out, const separation *job);

void draw_separation(output *out, const separation *job);

#endif
