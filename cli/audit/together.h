/* Audits all the files as one scene. */
#ifndef CLI_AUDIT_TOGETHER_H
#define CLI_AUDIT_TOGETHER_H

#include "cli/audit/batch.h"

/* Between the paths in the name of a scene. */
#define SCENE_JOINT " + "

/* Hands over each file that cannot take part, and then the scene of the rest. False when out of
 * memory. */
bool audit_together(const audit_settings *settings, const input *inputs, size_t count,
                    progress *bar, file_taker *take, void *context);

#endif
