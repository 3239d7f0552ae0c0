/* Which patterns to include or exclude have matched a name, over a whole run. */
#ifndef CLI_AUDIT_PATTERNS_H
#define CLI_AUDIT_PATTERNS_H

#include "overlap2d/model.h"

typedef struct pattern_tally pattern_tally;

/* NULL when out of memory. */
pattern_tally *create_pattern_tally(void);

/* For a flag's pattern. False when out of memory. */
bool expect_pattern(pattern_tally *tally, const char *pattern);

/* Any thread may call this, with the options that the model was read with. A settings file's
 * patterns are for a whole project, so they are expected to match only in a folder. */
void tally_patterns(pattern_tally *tally, const ov2_model *model, const ov2_model_options *options,
                    bool is_in_folder);

void tell_of_idle_patterns(pattern_tally *tally);

/* Accepts NULL. */
void free_pattern_tally(pattern_tally *tally);

#endif
