/* What relate finds out about two shapes, and the ways to show it. */
#ifndef REPORT_RELATE_PAIR_H
#define REPORT_RELATE_PAIR_H

#include "formats/wkt/wkt.h"
#include "overlap2d/geometry.h"
#include "overlap2d/measures.h"

typedef enum pair_measure {
    MEASURE_NONE, /* not asked for, or out of the library's range */
    MEASURE_DISTANCE,
    MEASURE_PENETRATION
} pair_measure;

typedef struct pair_answer {
    size_t line; /* of a --pairs file; otherwise 0 */
    ov2_relation relation;
    pair_measure measure;
    union {
        ov2_distance distance;
        ov2_penetration penetration;
    };
} pair_answer;

typedef struct shape_pair {
    const char *texts[2];
    wkt_shape figures[2];
    pair_answer answer;
} shape_pair;

/* Fills in the rest of a pair from its texts. The caller frees it either way. */
bool solve_pair(shape_pair *pair, bool measured, read_error *error);
void free_pair(shape_pair *pair);

/* Adds a pair_answer for each line of a text that has two shapes with a tab between them. */
bool relate_lines(char *text, bool measured, list *answers, read_error *error);

/* Each is a whole document. */
void print_pair_json(output *out, const pair_answer *answer);
void print_pairs_json(output *out, const pair_answer *answers, size_t count);

void draw_pair(output *out, const shape_pair *pair);

#endif
