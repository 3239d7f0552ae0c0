/* What came of mending one model. */
#ifndef REPORT_FIX_FIX_H
#define REPORT_FIX_FIX_H

#include "formats/patch/bundle.h"
#include "report/text/words.h"

/* A plan, the files that it gives, and their audit. */
typedef struct attempt {
    ov2_plan *plan; /* NULL if there was nothing to mend */
    bundle files;
    ov2_model *model;
    ov2_verdict *verdict;
} attempt;

/* What became of a finding that the model had. */
typedef struct fate {
    bool failed, is_left;
    const ov2_leftover *leftover; /* NULL unless the planner gave it up */
} fate;

struct ov2_fix {
    pool *memory;
    const char *destination;
    bool dry_run;
    ov2_model *model;
    ov2_verdict *before;
    attempt done;
    ov2_fixed_file *outputs;
    size_t output_count;

    fate *fates;       /* for each finding before */
    uint32_t *origins; /* for each finding after that fails: the one that it was, or OV2_NONE */
    size_t failed_count, mended_count, left_count;
};

size_t count_failures(const ov2_verdict *result);

/* Sets the members from `fates` on. False when out of memory. */
bool trace_findings(ov2_fix *fix);

/* Of a finding after: the planner's reason for leaving it, or NULL. */
const ov2_leftover *leftover_of(const ov2_fix *fix, size_t number);

/* A sentence on why a finding after is still there. */
void describe_obstacle(output *out, const ov2_fix *fix, size_t number, text_style style);

/* Such as `lifted 4 vertices of "Poster" by 0.2 mm, as a decal`. The edit may sum up several. */
void describe_edit(output *out, const ov2_fix *fix, const ov2_edit *edit);

/* A sentence on all the edits. */
void describe_plan(output *out, const ov2_fix *fix);

/* Sums up the edits of one kind and reason to one part, and if `by_finding`, for one finding. They
 * come in the order of their findings. The caller frees the list of ov2_edit. */
bool sum_up_edits(const ov2_fix *fix, bool by_finding, list *sums);

/* Each returns false when out of memory. */
bool put_fix_text(output *out, const ov2_fix *fix, text_style style);
bool put_fix_json(output *out, const ov2_fix *fix, bool on_one_line);
bool put_fix_page(output *out, const ov2_fix *fix);

#endif
