/* Lines before rules 3 were written with other readers: an OBJ's header gave no unit, and Assimp
 * read FBX. */
#ifndef REPORT_BASELINE_EARLIER_READERS_H
#define REPORT_BASELINE_EARLIER_READERS_H

#include "report/baseline/match.h"

/* Puts copies in the place of the entries, in the terms of the model as it is read now. Their lines
 * stay as they are. False when out of memory. */
bool adapt_earlier_entries(pool *memory, const ov2_model *loaded, matching *match);

#endif
